"""The ladder: short games that each add one thing, and how far the learner has climbed it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.players import DEFAULT_NAMES
from cardkit.files.learner import names_with_me
from cardkit.files.store import Record, Store
from cardkit.play.match.seating import Seating

_OUTCOMES = ("played", "won")


@dataclass(frozen=True)
class Level:
    """One short game. ``key`` is stored, so it never changes. ``about`` says what is new in it.
    With ``cheats``, bots renege and anyone may challenge."""

    key: str
    title: str
    about: str
    players: int
    bot: str = "random"
    cheats: bool = False


class Ladder(Feature[R, G, V]):
    """A game's levels, each of which takes up to about three minutes."""

    module: ClassVar[str] = "ladder"
    missing: ClassVar[str] = "There are no short games of {game} yet."

    @abstractmethod
    def levels(self, box: R) -> Sequence[Level]:
        """The levels, easiest first, described by the rules of the learner's box."""

    @abstractmethod
    def deal(self, level: Level, box: R, names: Sequence[str], seed: int) -> G:
        """A game of that level, in which the first seat meets whatever is new in it."""


class Climb:
    """The learner's place on the ladder of the game whose rules are ``box``. No level is locked."""

    def __init__(self, box: RuleSet) -> None:
        self._box, self._kind = box, describe(box)
        self._ladder = self._kind.feature(Ladder)
        self.levels = tuple(self._ladder.levels(box))
        self._store = Store("ladder", check=_check, merge=_best_of)
        self.outcomes: dict[str, str] = self._store.read().get(self._kind.name, {})

    @property
    def problem(self) -> str:
        return self._store.problem

    @property
    def suggested(self) -> Level | None:
        """The highest level tried, until it is won, and then the next. None at the top."""
        tried = [level for level in self.levels if level.key in self.outcomes]
        if not tried:
            return self.levels[0]
        return self.after(tried[-1]) if self.outcomes[tried[-1].key] == "won" else tried[-1]

    def level(self, key: object) -> Level | None:
        return next((level for level in self.levels if level.key == key), None)

    def number(self, level: Level) -> int:
        return self.levels.index(level) + 1

    def after(self, level: Level) -> Level | None:
        return next(iter(self.levels[self.number(level) :]), None)

    def deal(self, level: Level) -> tuple[Game, Seating]:
        """Fresh cards, with the learner in the first seat."""
        counts = self._kind.player_counts(self._box)
        count = min(counts, key=lambda count: abs(count - level.players))
        names = names_with_me(DEFAULT_NAMES[:count])
        game = self._ladder.deal(level, self._box, names, read_seed(None))
        return game, Seating((None, *[level.bot] * (count - 1)), level.cheats)

    def record(self, level: Level, game: Game) -> None:
        """Note a finished game. A win is never taken away."""
        outcome = {self._kind.name: {level.key: "won" if 0 in game.winners else "played"}}
        self.outcomes = self._store.update(lambda data: _best_of(data, outcome))[self._kind.name]


def _check(data: Record) -> None:
    if any(outcome not in _OUTCOMES for levels in data.values() for outcome in levels.values()):
        raise ValueError


def _best_of(ours: Record, theirs: Record) -> Record:
    best = {game: dict(levels) for game, levels in ours.items()}
    for game, levels in theirs.items():
        known = best.setdefault(game, {})
        for key, outcome in levels.items():
            known[key] = max(outcome, known.get(key, outcome), key=_OUTCOMES.index)
    return best
