"""The chance experiment: the same card for every pupil, and different hidden cards."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from cardkit.classroom.links import Link
from cardkit.core.cards import Card, Cards
from cardkit.core.chance import key
from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.game import Game
from cardkit.core.scene import Face
from cardkit.core.words import counted
from cardkit.lab.one_card import CardGroup, Holding, OneCard

DEALS = 20
MOST_PUPILS = 99
MOST_PLAYERS = 6
_MOST_TALLIES = 500
_MOST_TRIES = 10_000
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


@dataclass(frozen=True, slots=True)
class DealResult:
    """One deal: the others' cards in playing order, and whether you ``took`` the trick."""

    game: Game
    others: Cards
    took: bool

    @property
    def why(self) -> str:
        return _why(self.game)


@dataclass(frozen=True, slots=True)
class WinCount:
    """The deals that a pupil, or a class, won."""

    wins: int
    tries: int

    @property
    def share(self) -> Estimate:
        return proportion(self.wins / self.tries, self.tries)


def _why(game: Game) -> str:
    return next(str(event) for event in game.events if event.pauses)


class Experiment:
    """The round that a link describes; by default, the game's example for two players.

    >>> from cardkit import rage
    >>> experiment = Experiment(Link(rage.Rules()))
    >>> experiment.situation, experiment.exact
    ('2 players, one card each. You hold red 9 and play first. Green is trump.', Fraction(83, 106))
    """

    def __init__(self, link: Link) -> None:
        self.link, self.rules, self.seat = link, link.rules, link.seat
        self.odds = link.game.feature(OneCard)
        self.card = link.card or self.odds.example[0]
        self.trump = link.trump or self.odds.example[1]
        self.players = whole_number("The number of players", link.players or 2, 2, MOST_PLAYERS)
        self._held = Holding(self.rules, self.card, self.trump, self.players, self.seat)

    @property
    def situation(self) -> str:
        return (
            f"{self.players} players, one card each. You hold {self.card.name} and play "
            f"{_PLACES[self.seat]}. {(self.trump.colour or '').title()} is trump."
        )

    def face(self, card: Card) -> Face:
        return self.link.game.face(card, self.rules)

    @cached_property
    def exact(self) -> Fraction:
        return self.odds.chance(self._held)

    @cached_property
    def cases(self) -> tuple[CardGroup, ...]:
        """The count by hand, of an experiment ``for_two``."""
        return self.odds.cases(self._held)

    @property
    def unseen(self) -> int:
        return sum(len(case.cards) for case in self.cases)

    def for_two(self) -> Experiment:
        return Experiment(replace(self.link, players=2, seat=min(self.seat, 1)))

    def explain(self, case: CardGroup) -> str:
        """What happens against one of a case's cards, in the engine's words."""
        if case.verdict == "depends":
            return f"It depends on the new trump: you win with a chance of {case.chance}."
        game = self.odds.played(replace(self._held, players=2), against=case.cards[-1:])
        example = f"Say you are {game.names[self.seat]}, against {case.cards[-1].name}."
        return f"{example} {_why(game)}"

    def result(self, pupil: int, deal: int) -> DealResult:
        pupil = whole_number("Your number", pupil, 1, MOST_PUPILS)
        game = self.odds.played(self._held, key(self.link.code, pupil * DEALS + deal))
        start = game.restart()
        others = (start.view(seat).hand[0] for seat in range(self.players) if seat != self.seat)
        return DealResult(game, tuple(others), self.odds.took(game, self.seat))


def read_tallies(text: str) -> tuple[WinCount, ...]:
    """Each pupil's wins out of ``DEALS``, or out of a number of their own.

    >>> [(each.wins, each.tries) for each in read_tallies("15, 17  8/10; 3 of 4")]
    [(15, 20), (17, 20), (8, 10), (3, 4)]
    """
    if len(text) > 12 * _MOST_TALLIES:
        raise InputError(f"That is too long. There is room for {_MOST_TALLIES} tallies.")
    words = re.sub(r" ?(/|out of|of) ?", "/", " ".join(re.split(r"[\s,;]+", text.lower()))).split()
    if len(words) > _MOST_TALLIES:
        raise InputError(f"There is room for {_MOST_TALLIES} tallies, not {len(words)}.")
    counts = []
    for place, word in enumerate(words, 1):
        found = re.fullmatch(r"([0-9]{1,6})(?:/([0-9]{1,6}))?", word)
        if not found:
            raise InputError(
                f"Tally {place} is {quoted(word)}. Type a number of wins, such as 15, or 8/10."
            )
        tries = whole_number(f"The deals in tally {place}", int(found[2] or DEALS), 1, _MOST_TRIES)
        if int(found[1]) > tries:
            raise InputError(
                f"Tally {place} has {found[1]} wins in {counted(tries, 'deal')}. "
                "Is a space missing?"
            )
        counts.append(WinCount(int(found[1]), tries))
    return tuple(counts)
