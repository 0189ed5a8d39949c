"""All that is public in a game of Own Trumps."""

from itertools import takewhile
from typing import NamedTuple

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.events import Dealt, Event
from cardkit.core.game import Open
from cardkit.core.tabletop import Setting
from cardkit.core.tally import ScoreSheet
from cardkit.core.trail import Trail
from cardkit.own_trumps.engine.events import CardsPlayed, StackFound, StackTaken
from cardkit.own_trumps.engine.rules import Rules


class Tabletop(NamedTuple):
    """``led`` is None until a round's first card. ``passes`` counts those in a row.
    ``just_taken`` is the stack that the latest move gave away, if it did."""

    setting: Setting[Rules]
    trumps: tuple[Colour, ...]
    scores: tuple[int, ...]
    sheet: ScoreSheet
    events: Trail[Event]
    round: int = 0
    to_act: int | None = None
    held: tuple[int, ...] = ()
    taken: tuple[int, ...] = ()
    stack: Cards = ()
    led: Colour | None = None
    passes: int = 0
    just_taken: StackTaken | None = None

    @property
    def scored(self) -> bool:
        return len(self.sheet) == self.round

    @property
    def top(self) -> Card | None:
        return self.stack[-1] if self.stack else None

    @property
    def opens_with_one(self) -> bool:
        """Whether the next card starts a stack all by itself."""
        return not self.stack and (self.led is None or self.setting.rules.after_pass == "any")

    @property
    def since_deal(self) -> list[Event]:
        """This round's events, oldest first."""
        latest_first = reversed(self.events.items())
        return list(takewhile(lambda event: not isinstance(event, Dealt), latest_first))[::-1]

    @property
    def played(self) -> list[Card]:
        """Every card that has been on a stack in this round."""
        laid = (each for each in self.since_deal if isinstance(each, CardsPlayed | StackFound))
        return [*self.setting.gone, *(card for each in laid for card in each.cards)]


class OnOwnTable(Open):
    """What lies on the table, for a game and for each of its views."""

    __slots__ = ()

    _table: Tabletop
    rules: Rules
    _round_rules: Rules

    @property
    def events(self) -> tuple[Event, ...]:
        return self._table.events.items()

    @property
    def trumps(self) -> tuple[Colour, ...]:
        """Each seat's trump colour."""
        return self._table.trumps

    @property
    def stack(self) -> Cards:
        """The stack on the table, bottom card first."""
        return self._table.stack

    @property
    def led_colour(self) -> Colour | None:
        """The colour last led, in which no new stack may start."""
        return self._table.led

    @property
    def cards_taken(self) -> tuple[int, ...]:
        """How many cards each seat has taken this round."""
        return self._table.taken

    @property
    def cards_held(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._table.held
