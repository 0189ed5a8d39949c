"""The one-card round: its exact chances, and the same round dealt and played."""

from fractions import Fraction

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.chance import Chance, read_seed
from cardkit.core.errors import InputError, whole_number
from cardkit.core.options import read_rules
from cardkit.core.parts.odds import Case, OneCard
from cardkit.core.words import capital
from cardkit.rage._cards import BONUS, EVERY_KIND, MAD, WILD, deck
from cardkit.rage._game import Game
from cardkit.rage._moves import Play
from cardkit.rage._parts.counting import Count, best_wild
from cardkit.rage._rules import CLASSIC, Rules
from cardkit.rage._scoring import score
from cardkit.rage._setup import position

ASSUMPTIONS = (
    "Every card that you cannot see is equally likely to be in any other hand. "
    "The other bids tell you nothing.",
    "A Wild is played to win: as 16 of trump or, with no trump, of the led colour "
    "(with neither, of the colour that was turned up).",
    "A Change turns a new trump from the cards that nobody holds, and an Out cancels trump.",
    "Points for Bonus and Mad are left out. They are the same whatever you bid.",
)


def _read(
    card: Card | str, trump: Card | str, rules: Rules, seen: Cards | str = ()
) -> tuple[Card, Card, Cards]:
    card, trump = EVERY_KIND.read(card), EVERY_KIND.read(trump)
    if not trump.colour:
        raise InputError(f"{capital(trump.name)} cannot be trump. Give a number card, such as G5.")
    return card, trump, deck(rules).leftover([card, trump, *EVERY_KIND.read_many(seen)])


def _read_table(seat: int, players: int, rules: Rules) -> tuple[int, int]:
    # Two players are allowed under any rules: that is the case that can be counted by hand.
    players = whole_number("The number of players", players, 2, rules.max_players)
    return whole_number("A seat", seat, 0, players - 1), players


def chance(
    card: Card | str,
    trump: Card | str,
    *,
    seat: int = 0,
    players: int = 2,
    rules: Rules | str | None = None,
    seen: Cards | str = (),
) -> Fraction:
    """The chance of taking the trick. ``seen`` are cards known to be in nobody's hand.

    >>> chance("G12", "G5")
    Fraction(101, 106)
    """
    rules = read_rules(rules, CLASSIC)
    card, trump, unseen = _read(card, trump, rules, seen)
    seat, players = _read_table(seat, players, rules)
    if sum(1 for each in unseen if each.colour) < players:
        raise InputError(f"At least {players} number cards must be left unseen.")
    return Count(card, trump, unseen, rules).chance(seat, players)


def cases(
    card: Card | str, trump: Card | str, *, seat: int = 0, rules: Rules | str | None = None
) -> tuple[Case, ...]:
    """What the other of two players may hold.

    >>> for case in cases("R9", "G5"):
    ...     print(case.label, len(case.cards), case.chance)
    a lower red 9 1
    a higher red 6 0
    another colour 64 1
    a trump (green) 15 0
    a Wild 2 0
    a Change 3 1
    an Out 3 1
    a Bonus or a Mad 4 1
    """
    rules = read_rules(rules, CLASSIC)
    card, trump, unseen = _read(card, trump, rules)
    seat, _ = _read_table(seat, 2, rules)
    count = Count(card, trump, unseen, rules)
    groups: dict[str, list[Card]] = {}
    for other in sorted(unseen, key=lambda each: not each.colour or each.colour is not card.colour):
        groups.setdefault(_label(other, card, trump), []).append(other)
    return tuple(
        Case(label, tuple(cards), count.against(cards[0], seat)) for label, cards in groups.items()
    )


def _label(other: Card, card: Card, trump: Card) -> str:
    if not other.colour:
        return "a Bonus or a Mad" if other in (BONUS, MAD) else other.name
    if other.colour is card.colour:
        return f"a {'higher' if other.number > card.number else 'lower'} {other.colour}"
    return f"a trump ({other.colour})" if other.colour is trump.colour else "another colour"


def played(
    card: Card | str,
    trump: Card | str,
    *,
    seat: int = 0,
    players: int = 2,
    rules: Rules | str | None = None,
    seed: int = 0,
    bid: int = 1,
    against: Cards = (),
) -> Game:
    """One such round, to its end. The others bid 1 with a trump or a Wild."""
    rules = read_rules(rules, CLASSIC)
    card, trump, unseen = _read(card, trump, rules, against)
    seat, players = _read_table(seat, players, rules)
    cards = [*against, *Chance(read_seed(seed)).shuffled(unseen)]
    held = [*cards[:seat], card, *cards[seat : players - 1]]
    game = position(
        [[each] for each in held],
        trump,
        stock=cards[players - 1 :],
        bids=[
            bid if place == seat else int(each == WILD or each.colour is trump.colour)
            for place, each in enumerate(held)
        ],
        rules=rules.replace(min_players=2, bids="open"),
    )
    return play_out(game)


def play_out(game: Game) -> Game:
    """Play each seat's one card, as ``ASSUMPTIONS`` says."""
    first_trump = game.trump
    for (card,) in game.hands:
        declares = card == WILD and not game._table.trick.bars_wild(game.rules)
        declared = best_wild(game.trump, game.led_colour, first_trump) if declares else None
        game = game.play(Play(card, declared))
    return game


def points(rules: Rules, bid: int, tricks: int) -> int:
    return score(bid=bid, tricks=tricks, cards=1, rules=rules)


def break_even(rules: Rules | str | None = None) -> Fraction | None:
    """
    >>> break_even("classic"), break_even("fundex")
    (Fraction(1, 2), Fraction(1, 3))
    """
    rules = read_rules(rules, CLASSIC)
    risked = points(rules, 0, 0) - points(rules, 1, 0)
    gained = points(rules, 1, 1) - points(rules, 0, 1)
    return Fraction(risked, risked + gained) if risked + gained else None


PART = OneCard(
    assumptions=ASSUMPTIONS,
    rule_ids=("rage.deck", "rage.win-led", "rage.win-trump", "rage.no-win", "rage.no-colour"),
    example=(Card(Colour.RED, 9), Card(Colour.GREEN, 5)),
    example_note="A Wild is played to beat you.",
    chance=chance,
    cases=cases,
    played=played,
    took=lambda game, seat: game.tricks_taken[seat] == 1,
    points=points,
    break_even=break_even,
)
