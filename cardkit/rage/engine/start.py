"""The two ways to start: a whole game from a deal code, or one round from a position."""

from collections.abc import Sequence
from itertools import chain

from cardkit.core.cards import Card
from cardkit.core.chance import Chance, read_seed
from cardkit.core.errors import IllegalMove, InputError, quoted, whole_number
from cardkit.core.options import read_rules
from cardkit.core.players import names_for_hands, read_names
from cardkit.core.tabletop import Setting, deal_out
from cardkit.core.words import capital, listed
from cardkit.rage.engine.cards import EVERY_KIND, deck, hand_sizes
from cardkit.rage.engine.game import Game, Stated, Layout, Script, start
from cardkit.rage.engine.rulebook import book
from cardkit.rage.engine.rules import CLASSIC, Rules


def new_game(
    players: int | Sequence[str] = 4, seed: int | None = None, rules: Rules | str | None = None
) -> Game:
    """A whole game. ``players`` is a count or a list of names; ``seed`` is the deal code.

    >>> game = new_game(players=["Zoë", "Ben", "Cleo"], seed=7)
    >>> game.legal_moves()[:3]
    (bid 0, bid 1, bid 2)
    """
    rules = read_rules(rules, CLASSIC)
    names = read_names(players, rules.min_players, rules.max_players)
    seed = read_seed(seed)
    cards, count, layouts = deck(rules).cards, len(names), []
    for number, size in enumerate(hand_sizes(rules, count)):
        shuffled = Chance(seed, number).shuffled(cards)
        hands = deal_out(shuffled[: size * count], count, first=number)
        layouts.append(Layout(tuple(map(EVERY_KIND.sort, hands)), tuple(shuffled[size * count :])))
    return start(Setting(names, rules, len(layouts), 0, book(rules)), Script(tuple(layouts), seed))


def position(
    hands: Sequence[str | Sequence[Card | str]],
    trump: str | Card | None = None,
    stock: str | Sequence[Card | str] | None = None,
    bids: Sequence[int] | None = None,
    leader: int = 0,
    rules: Rules | str | None = None,
    seed: int = 0,
    names: Sequence[str] | None = None,
) -> Game:
    """A game of one round, from the cards given.

    ``trump`` is the face-up card, or None for no trump. ``stock`` is listed top first; without
    it, the unused cards are shuffled by ``seed``. Without ``bids``, the game starts with bidding.

    >>> game = position(hands=["R7", "G9", "out"], trump="G5", bids=[1, 0, 0])
    >>> game.play("R7", "G9", "out").scores
    (11, 10, 10)
    """
    rules = read_rules(rules, CLASSIC)
    seats = names_for_hands(hands, names, rules.min_players, rules.max_players)
    leader = whole_number("leader", leader, 0, len(seats) - 1)
    chance = Chance(read_seed(seed))
    held = tuple(EVERY_KIND.sort(EVERY_KIND.read_many(hand)) for hand in hands)
    size = len(held[0])
    if not size or any(len(hand) != size for hand in held):
        raise InputError(
            "Every hand needs the same number of cards, at least 1, "
            f"but these hold {listed(str(len(hand)) for hand in held)}."
        )
    card = None if trump is None else EVERY_KIND.read(trump)
    if card and not card.colour:
        raise InputError(f"{capital(card.name)} cannot be trump. Give a number card, such as G5.")
    pile = () if stock is None else EVERY_KIND.read_many(stock)
    unused = deck(rules).leftover(chain(*held, pile, [card] if card else []))
    layout = Layout(held, tuple(chance.shuffled(unused)) if stock is None else pile)
    script = Script((layout,), given=Stated(card, _read_bids(bids, seats, size)))
    try:
        return start(Setting(seats, rules, 1, leader, book(rules)), script)
    except IllegalMove as error:
        raise InputError(f"These bids are impossible. {error}") from None


def _read_bids(bids: object, names: Sequence[str], size: int) -> tuple[int, ...]:
    if bids is None:
        return ()
    if not isinstance(bids, list | tuple) or len(bids) != len(names):
        raise InputError(f"bids must be a list of {len(names)}, one a seat, not {quoted(bids)}.")
    return tuple(whole_number(f"{n}'s bid", b, 0, size) for n, b in zip(names, bids, strict=True))
