"""Own Trumps' score sheet, for a game played with real cards."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardkit.core.tally import Tally
from cardkit.game_night.score_pad.contract import Doubt, Entry, SheetColumn, SheetLayout
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.scoring import itemise
from cardkit.own_trumps.engine.view import View

_CARDS = len(DECK.cards)


class OwnTrumpsSheet(SheetLayout[Rules, Game, View]):
    columns = (
        SheetColumn(
            "taken", "Taken", "How many cards did {name} take?", also_called=("cards taken",)
        ),
        SheetColumn(
            "left", "Left", "How many are left in {name}'s hand?", also_called=("cards left",)
        ),
    )
    short_game = (_CARDS,)

    def cards(self, rules: Rules, players: int) -> tuple[int, ...]:
        return (_CARDS // players,) * rules.rounds

    def with_cards(self, rules: Rules, cards: Sequence[int]) -> Rules:
        return rules.replace(rounds=len(cards))

    def dealt(self, rules: Rules, cards: int, players: int) -> int:
        return _CARDS // players

    def most(self, cards: int) -> int:
        return _CARDS

    def tally(self, rules: Rules, cards: int, entry: Entry, players: int | None = None) -> Tally:
        # A sheet may hold more or fewer players than the game has, which only a formula minds.
        table = players if "players" in rules.scoring.lower() else None
        return itemise(taken=entry["taken"], left=entry["left"], players=table, rules=rules)

    def doubts(self, rules: Rules, cards: int, entries: Sequence[Entry]) -> Iterator[Doubt]:
        sums = list(accumulate(entry["taken"] + entry["left"] for entry in entries))
        text = f"The cards taken and left add up to {sums[-1]}, but the deck has {_CARDS}."
        if sums[-1] > _CARDS:
            yield Doubt(
                text, fatal=True, seat=next(s for s, so_far in enumerate(sums) if so_far > _CARDS)
            )
        elif sums[-1] < _CARDS:
            yield Doubt(text)
