"""Which steps of the course, and which other puzzles, this user has done."""

from dataclasses import dataclass

from cardkit.core.game import Game
from cardkit.files.store import Record, Store
from cardkit.learn.course.index import Lesson, Step, step_key


@dataclass(frozen=True)
class Done:
    """The keys of the steps that are done. ``problem`` says why the file cannot be used, if so."""

    keys: frozenset[str]
    problem: str = ""

    def count(self, *lessons: Lesson) -> int:
        return sum(step.key in self.keys for lesson in lessons for step in lesson.steps)

    def next_step(self, *lessons: Lesson) -> Step | None:
        """The first step not done after the furthest one that is, or else the first skipped.
        So a hand that was left out does not hold a learner at lesson 1."""
        row = [step for lesson in lessons for step in lesson.steps]
        furthest = max((n for n, step in enumerate(row) if step.key in self.keys), default=0)
        return next((s for s in row[furthest:] + row[:furthest] if s.key not in self.keys), None)


def _check(data: Record) -> None:
    done = data.get("done", [])
    if not isinstance(done, list) or not all(isinstance(key, str) for key in done):
        raise TypeError


def _store() -> Store:
    return Store("progress", check=_check)


def read_progress() -> Done:
    store = _store()
    return Done(frozenset(store.read().get("done", ())), store.problem)


def mark_done(key: str) -> str:
    """Remember a puzzle or a hand. Returns a sentence if it could not be saved."""
    store = _store()
    store.update(lambda data: data | {"done": sorted({*data.get("done", ()), key})})
    return store.problem


def table_key(game: Game) -> str:
    return step_key(game.restart(), "table")


def reset_progress() -> None:
    _store().reset()
