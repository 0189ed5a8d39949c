"""The ladder: short games that each add one thing, and how far the learner has climbed it."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.players import DEFAULT_NAMES
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.learner import names_with_me
from cardkit.files.plain_json import Record
from cardkit.files.shelf import from_data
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


@dataclass(frozen=True)
class Climbed:
    """How far a game's ladder has been climbed: "played" or "won", by the key of a level."""

    game: str
    outcomes: dict[str, str]

    def __post_init__(self) -> None:
        if not set(self.outcomes.values()) <= set(_OUTCOMES):
            raise ValueError

    @property
    def title(self) -> str:
        won = list(self.outcomes.values()).count("won")
        return f"Short games of {describe(self.game).title}: {won} won"

    def with_best_of(self, other: "Climbed") -> "Climbed":
        won = {key: outcome for key, outcome in self.outcomes.items() if outcome == "won"}
        return Climbed(self.game, self.outcomes | other.outcomes | won)


def kept_ladders() -> Kept[Climbed]:
    """The key is a game's name, as in ``kept_ladders().start_again("rage")``."""
    old = [OldFiles("ladder", _old_ladders)]
    return Kept(Climbed, "ladder", title=lambda it: it.title, merge=Climbed.with_best_of, old=old)


def _old_ladders(data: Record, _name: str) -> Iterator[tuple[str, Climbed]]:
    for game, outcomes in data.items():
        yield game, Climbed(game, from_data(outcomes, dict[str, str]))


class Climb:
    """The learner's place on the ladder of the game whose rules are ``box``. No level is locked."""

    def __init__(self, box: RuleSet) -> None:
        self._box, self._kind = box, describe(box)
        self._ladder = self._kind.feature(Ladder)
        self.levels = tuple(self._ladder.levels(box))
        self._kept = kept_ladders()
        climbed = self._kept.get(self._kind.name)
        self.outcomes: dict[str, str] = climbed.outcomes if climbed else {}

    @property
    def problem(self) -> str:
        return self._kept.problem

    @property
    def suggested(self) -> Level | None:
        """The highest level tried, until it is won, and then the next. None at the top."""
        tried = [level for level in self.levels if level.key in self.outcomes]
        if not tried:
            return self.levels[0]
        return self.after(tried[-1]) if self.outcomes[tried[-1].key] == "won" else tried[-1]

    def level(self, key: object) -> Level | None:
        return next((level for level in self.levels if level.key == key), None)

    def name(self, level: Level) -> str:
        return f"Level {self.levels.index(level) + 1}: {level.title}"

    def after(self, level: Level) -> Level | None:
        return next(iter(self.levels[self.levels.index(level) + 1 :]), None)

    def deal(self, level: Level) -> tuple[Game, Seating]:
        """Fresh cards, with the learner in the first seat."""
        count = self._kind.nearest_player_count(self._box, level.players)
        names = names_with_me(DEFAULT_NAMES[:count])
        game = self._ladder.deal(level, self._box, names, read_seed(None))
        return game, Seating((None, *[level.bot] * (count - 1)), level.cheats)

    def record(self, level: Level, game: Game) -> None:
        """Note a finished game. A win is never taken away."""
        name = self._kind.name
        new = Climbed(name, {level.key: "won" if 0 in game.winners else "played"})
        self.outcomes = self._kept.update(
            lambda it: it.with_best_of(new), name, default=new
        ).outcomes
