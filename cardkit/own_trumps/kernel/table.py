"""A round of Own Trumps on small integers: the record, and how cards and moves are numbered.

A card is ``10 * colour + number - 5``, so a hand is one mask with a free bit below each colour.
Card 0 is no card. A move is ``64 * first + second``, which makes a pass 0.
"""

from dataclasses import dataclass

from cardkit.bots.kernel import Seats, cells
from cardkit.core.game import Move
from cardkit.own_trumps.engine.cards import COLOURS, DECK, LOWEST, MOST_PLAYERS
from cardkit.own_trumps.engine.moves import Play
from cardkit.own_trumps.engine.rules import Rules

NO_CARD = PASS = 0
ALONE = 1 << NO_CARD
NO_COLOUR = -1
DECK_SIZE = len(DECK.cards)

ONE_COLOUR = 0b1111111110
SIXES = sum(1 << 10 * colour + 1 for colour in range(len(COLOURS)))
FREE_BITS = SIXES << 9

CARD_NUMBERS = {
    card: 10 * (place // 9) + card.number - LOWEST + 1 for place, card in enumerate(DECK.cards)
}
_CARDS = {number: card for card, number in CARD_NUMBERS.items()}


@dataclass(slots=True, kw_only=True)
class PackedTable(Seats):
    # The rules.
    trump_must_beat_own_colour: int
    lone_trump: int
    top_sets_led: int
    free_pass: int
    any_after_pass: int
    trumps: list[int] = cells(MOST_PLAYERS)

    # For ``shrewd``: roughly what some more cards taken gain, and as many more cards left cost.
    per_taken: int = 0
    per_left: int = 0

    # The round. ``stack`` counts its cards, and ``passes`` those in a row.
    stack: int = 0
    top: int = NO_CARD
    led: int = NO_COLOUR
    passes: int = 0

    hands: list[int] = cells(MOST_PLAYERS)
    taken: list[int] = cells(MOST_PLAYERS)
    deck: list[int] = cells(DECK_SIZE)


def empty_table(rules: Rules, players: int) -> PackedTable:
    return PackedTable(
        players=players,
        trump_must_beat_own_colour=rules.trump_must_beat_own_colour,
        lone_trump=rules.lone_trump,
        top_sets_led=rules.led_colour == "top",
        free_pass=rules.free_pass,
        any_after_pass=rules.after_pass == "any",
        rounds=rules.rounds,
        trumps=list(range(MOST_PLAYERS)),
    )


def encode(move: Move) -> int:
    assert isinstance(move, Play)
    first, second, *_ = *(CARD_NUMBERS[card] for card in move.cards), NO_CARD, NO_CARD
    return 64 * first + second


def decode(move: int) -> Play:
    return Play(tuple(_CARDS[card] for card in divmod(move, 64) if card))


def of_colour(colour: int) -> int:
    return ONE_COLOUR << 10 * colour


def above(card: int) -> int:
    """The cards that beat this one."""
    return ONE_COLOUR << card - card % 10 & -2 << card


def lowest_of_each_colour(cards: int) -> int:
    """Take 1 from every colour at once. The free bits stop one colour borrowing from the next."""
    return cards & ~((cards | FREE_BITS) - SIXES)
