"""All that is public in a game of Rage."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.events import Event
from cardkit.core.game import Open
from cardkit.core.tabletop import Setting
from cardkit.core.tally import ScoreSheet
from cardkit.rage.engine.events import Challenged
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import leaders
from cardkit.rage.engine.tricks import Played, Taken, Trick, leaves_colour


class Trump(NamedTuple):
    """The face-up card, and what is known of the stock beside it.

    While ``out``, the card is set aside. ``seen`` is the bottom of the stock, top first.
    A position may have ``named`` the colour and no card.
    """

    card: Card | None = None
    out: bool = False
    stock_size: int = 0
    seen: Cards = ()
    named: Colour | None = None

    @property
    def colour(self) -> Colour | None:
        return None if self.out else self.card.colour if self.card else self.named


class Aside(NamedTuple):
    """An event that the tricks do not show: trump turned or cancelled, or a challenge.

    It came when ``cards`` had been played in the round, before or after their trick was ``taken``.
    """

    cards: int
    taken: bool
    event: Event


class Round(NamedTuple):
    """The record of a round, but for the trick in hand. A hidden bid is None until it is scored.

    ``challenged`` holds the seats whose card in the latest trick has been challenged.
    A trick that was taken before a position began has no cards.
    """

    number: int
    size: int
    bids: tuple[int | None, ...]
    bidders_left: int
    trump: Trump
    tricks: tuple[Taken, ...] = ()
    challenged: tuple[int, ...] = ()
    asides: tuple[Aside, ...] = ()

    @property
    def challenges_lost(self) -> list[int]:
        """By seat."""
        lost = [0] * len(self.bids)
        for aside in self.asides:
            if isinstance(aside.event, Challenged):
                lost[aside.event.loser] += 1
        return lost

    @property
    def plays(self) -> list[Played]:
        """The cards of the finished tricks, in order."""
        return [played for taken in self.tricks for played in taken.trick.plays]

    def taken_by(self, seat: int) -> list[Trick]:
        return [taken.trick for taken in self.tricks if taken.seat == seat]


@dataclass(frozen=True)
class Finished:
    """A scored round. Its events are ``told`` once, when somebody first asks for them."""

    record: Round
    told: list[Event] = field(default_factory=list, compare=False, repr=False)


class Standing(NamedTuple):
    """What the rounds so far add up to."""

    scores: tuple[int, ...]
    bids_made: tuple[int, ...]
    sheet: ScoreSheet = ()
    finished: tuple[Finished, ...] = ()


class Tabletop(NamedTuple):
    setting: Setting[Rules]
    standing: Standing
    now: Round
    trick: Trick
    to_act: int | None

    @property
    def round(self) -> int:
        return self.now.number

    @property
    def scores(self) -> tuple[int, ...]:
        return self.standing.scores

    @property
    def sheet(self) -> ScoreSheet:
        return self.standing.sheet

    @property
    def scored(self) -> bool:
        return len(self.standing.sheet) == self.now.number

    @property
    def plays(self) -> list[Played]:
        """Every card played in this round, in order."""
        return [*self.now.plays, *self.trick.plays]

    @property
    def latest_trick(self) -> Trick:
        """The trick being played or, until the next is led, the one just finished."""
        return self.trick if self.trick.plays or not self.now.tricks else self.now.tricks[-1].trick

    @property
    def in_last_trick(self) -> bool:
        """Whether the latest trick is the round's last."""
        return len(self.now.tricks) + bool(self.trick.plays) == self.now.size

    def challengeable(self) -> tuple[Played, ...]:
        if self.in_last_trick:
            return ()
        return tuple(
            played
            for played in self.latest_trick.plays
            if leaves_colour(played.card, played.owed, self.setting.rules)
            and played.seat not in self.now.challenged
        )

    def leaders(self) -> tuple[int, ...]:
        return leaders(self.setting.rules, self.scores, self.standing.bids_made)


class OnRageTable(Open):
    """What lies on the table, for a game and for each of its views."""

    __slots__ = ()

    _table: Tabletop
    rules: Rules
    _round_rules: Rules

    @property
    def trump(self) -> Colour | None:
        """The trump colour in force."""
        return self._table.now.trump.colour

    @property
    def trump_card(self) -> Card | None:
        """The face-up card; None when there is no trump, or a position gave only its colour."""
        return self._table.now.trump.card if self.trump else None

    @property
    def is_bidding(self) -> bool:
        return self._table.now.bidders_left > 0

    @property
    def cards_dealt(self) -> int:
        """How many cards each player was dealt this round, and so how many tricks it has."""
        return self._table.now.size

    @property
    def trick(self) -> tuple[Played, ...]:
        """The cards in the trick so far, each with ``seat``, ``card`` and ``counts_as``."""
        return self._table.trick.plays

    @property
    def led_colour(self) -> Colour | None:
        return self._table.trick.led_colour

    @property
    def winning(self) -> int | None:
        """The seat that would take the trick as it stands."""
        return self._table.trick.taker(self.trump, self.rules)

    @property
    def tricks_taken(self) -> tuple[int, ...]:
        """This round's tricks, by seat."""
        takers = [taken.seat for taken in self._table.now.tricks]
        return tuple(map(takers.count, range(len(self.names))))

    @property
    def cards_held(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        left = self.cards_dealt - len(self._table.now.tricks)
        played = {play.seat for play in self.trick}
        return tuple(left - (seat in played) for seat in range(len(self.names)))

    @property
    def winners(self) -> tuple[int, ...]:
        return self._table.leaders() if self.is_over else ()


def bids_made(game: OnRageTable) -> list[list[bool]]:
    """For each finished round, whether each seat made its bid."""
    rounds = (each.record for each in game._table.standing.finished)
    return [[bid == len(it.taken_by(seat)) for seat, bid in enumerate(it.bids)] for it in rounds]
