"""Own Trumps' score sheet, for a game played with real cards."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardkit.game_night.score_pad.contract import Column, Doubt, Entry, SheetLayout
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.scoring import itemise

_CARDS = len(DECK.cards)


def _doubts(rules: Rules, cards: int, entries: Sequence[Entry]) -> Iterator[Doubt]:
    sums = list(accumulate(entry["taken"] + entry["left"] for entry in entries))
    text = f"The cards taken and left add up to {sums[-1]}, but the deck has {_CARDS}."
    if sums[-1] > _CARDS:
        yield Doubt(
            text, fatal=True, seat=next(s for s, so_far in enumerate(sums) if so_far > _CARDS)
        )
    elif sums[-1] < _CARDS:
        yield Doubt(text)


SHEET_PART = SheetLayout(
    columns=(
        Column("taken", "Taken", "How many cards did {name} take?", also_called=("cards taken",)),
        Column("left", "Left", "How many are left in {name}'s hand?", also_called=("cards left",)),
    ),
    cards=lambda rules, players: (_CARDS // players,) * rules.rounds,
    with_cards=lambda rules, cards: rules.replace(rounds=len(cards)),
    most=lambda cards: _CARDS,
    tally=lambda rules, cards, entry: itemise(taken=entry["taken"], left=entry["left"]),
    doubts=_doubts,
    short_game=(_CARDS,),
)
