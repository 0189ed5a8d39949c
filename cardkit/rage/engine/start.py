"""The two ways to start: a whole game from a deal code, or one round from a position."""

from collections.abc import Sequence
from itertools import pairwise

from cardkit.core.cards import COLOUR_WORDS, Card, Cards, without
from cardkit.core.chance import Chance, read_seed
from cardkit.core.errors import IllegalMove, InputError, whole_number
from cardkit.core.options import read_rules
from cardkit.core.players import names_for_hands, read_names
from cardkit.core.positions import (
    AsGiven,
    Remembered,
    fill_in,
    first_leader,
    known_cards,
    one_for_each,
    read_remembered,
    read_taken,
    read_totals,
)
from cardkit.core.tabletop import Setting
from cardkit.core.words import capital, counted, listed
from cardkit.rage.engine.cards import EVERY_KIND, deck
from cardkit.rage.engine.formulas import check_formula
from cardkit.rage.engine.game import Game, Layout, Script, Stated, deals, start
from cardkit.rage.engine.rulebook import book
from cardkit.rage.engine.rules import CLASSIC, Rules
from cardkit.rage.engine.tabletop import Trump

CANCELLED = "cancelled"
"""A position's trump once an Out has been played."""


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
    layouts = deals(rules, len(names), seed)
    return start(Setting(names, rules, len(layouts), 0, book(rules)), Script(layouts, seed))


def position(
    hands: Sequence[str | Sequence[Card | str]],
    trump: str | Card | None = None,
    stock: str | Sequence[Card | str] | None = None,
    bids: Sequence[int | None] | None = None,
    leader: int = 0,
    rules: Rules | str | None = None,
    seed: int = 0,
    names: Sequence[str] | None = None,
    *,
    taken: Sequence[int] | None = None,
    scores: Sequence[int] | None = None,
    dealer: int | None = None,
    gone: str | Sequence[Card | str] | None = None,
) -> Game:
    """A game of one round, or of what is left of one, from the cards given.

    A "?" is an unknown card, drawn by ``seed`` from those not named. ``trump`` is the face-up
    card, or just its colour, or "cancelled" after an Out, or None for no trump. ``stock`` is listed
    top first; without it, the unused cards are shuffled by ``seed``. The bidding starts with
    ``leader``, and goes on at the first bid that is None. ``taken`` counts the tricks so far in
    this round, and ``scores`` are the totals before it. The ``dealer`` sits on the leader's right,
    but once a trick has been taken may be any seat. Everyone has seen the cards that are
    ``gone`` leave play.

    >>> game = position(hands=["R7", "G9", "out"], trump="G5", bids=[1, 0, 0])
    >>> game.play("R7", "G9", "out").scores
    (11, 10, 10)
    >>> game = position(["G15 B12", "? ?", "? ?"], "green", bids=[2, 0, 1], taken=[1, 0, 1])
    >>> game.cards_dealt, game.legal_moves()
    (4, (G15, B12))
    """
    rules = read_rules(rules, CLASSIC)
    seats = names_for_hands(hands, names, rules.min_players, rules.max_players)
    leader = whole_number("leader", leader, 0, len(seats) - 1)
    chance = Chance(read_seed(seed))
    held = [read_remembered(EVERY_KIND, hand) for hand in hands]
    if not held[0] or any(len(hand) != len(held[0]) for hand in held):
        raise InputError(
            "Every hand needs the same number of cards, at least 1, "
            f"but these hold {listed(str(len(hand)) for hand in held)}."
        )
    face_up = _read_trump(trump, rules)
    pile = None if stock is None else read_remembered(EVERY_KIND, stock)
    tricks = read_taken(taken, seats, "trick", len(deck(rules).cards) // len(seats))
    seen = EVERY_KIND.sort(EVERY_KIND.read_many("" if gone is None else gone))
    layout = _lay_out(rules, chance, held, pile, face_up, sum(tricks), seen)
    size = len(held[0]) + sum(tricks)
    if rules.scoring:  # A position may have a size that the rules never deal.
        check_formula(rules.scoring, frozenset({(size, len(seats), 1)}), 1)
    made = _read_bids(bids, seats, size)
    _check_bidding(made, seats, leader)
    if None in made and (any(tricks) or face_up.out):
        raise InputError(
            f"{'A trick has been taken' if any(tricks) else 'An Out has been played'}, so everyone "
            f"has bid. Give {seats[made.index(None)]}'s bid."
        )
    first = first_leader(dealer, leader, len(seats), under_way=any(tricks))
    stated = Stated(face_up, made, tricks, read_totals(scores, seats), leader)
    as_given = AsGiven(tuple(held), (None,) * len(layout.stock) if pile is None else pile)
    script = Script((layout,), given=stated, as_given=as_given)
    try:
        return start(Setting(seats, rules, 1, first, book(rules), seen), script)
    except IllegalMove as error:
        raise InputError(f"These bids are impossible. {error}") from None


def _read_trump(given: object, rules: Rules) -> Trump:
    word = given.strip().lower() if isinstance(given, str) else ""
    if given is None or word in COLOUR_WORDS:
        return Trump(named=COLOUR_WORDS.get(word))
    if word == CANCELLED:
        if not rules.out_cards:
            raise InputError("This deck has no Out, so trump cannot have been cancelled.")
        if rules.out_lasts == "trick":
            raise InputError(
                "In this game an Out lasts for one trick, so no trick starts with trump cancelled."
            )
        return Trump(out=True)
    card = EVERY_KIND.read(given)
    if not card.colour:
        raise InputError(
            f"{capital(card.name)} cannot be trump. Give a number card, such as G5, or a colour."
        )
    return Trump(card)


def _lay_out(
    rules: Rules,
    chance: Chance,
    hands: Sequence[Remembered],
    stock: Remembered | None,
    trump: Trump,
    earlier_tricks: int,
    seen: Cards,
) -> Layout:
    """Draw the unknown cards, and set aside a trump card and earlier tricks that nobody names."""
    rows = [*hands, stock or ()]
    spare = tuple(chance.shuffled(deck(rules).leftover(known_cards([*rows, (trump.card,), seen]))))
    if trump.named:
        face_up = next((card for card in spare if card.colour is trump.named), None)
        if face_up is None:
            raise InputError(
                f"{capital(trump.named)} cannot be trump: every {trump.named} card is somewhere "
                "else, so none can have been turned up."
            )
        spare = without(spare, face_up)
    (*held, pile), spare = fill_in(rows, spare)
    gone = max(0, earlier_tricks * len(hands) - len(seen))
    if gone > len(spare):
        raise InputError(
            f"The {counted(earlier_tricks, 'trick')} taken so far would hold {gone} cards, "
            f"but the deck has only {len(spare)} more."
        )
    return Layout(tuple(map(EVERY_KIND.sort, held)), spare[gone:] if stock is None else pile)


def _read_bids(bids: object, names: Sequence[str], size: int) -> tuple[int | None, ...]:
    pairs = one_for_each("bids", [None] * len(names) if bids is None else bids, names)
    return tuple(None if b is None else whole_number(f"{n}'s bid", b, 0, size) for n, b in pairs)


def _check_bidding(bids: Sequence[int | None], names: Sequence[str], leader: int) -> None:
    for before, after in pairwise([*range(leader, len(names)), *range(leader)]):
        if bids[before] is None and bids[after] is not None:
            raise InputError(
                f"{names[after]} has bid, but {names[before]} bids before {names[after]}. "
                f"Give {names[before]}'s bid too."
            )
