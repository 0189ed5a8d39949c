"""The learner's progress: the steps done, their stars, and first answers by rule and date."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

from cardkit.core.game import Game
from cardkit.files.disk import home
from cardkit.files.store import Record, Store
from cardkit.learn.course.index import Lesson, Step, step_key, step_keys

_ANSWERS_KEPT = 20
"""For each rule. Older ones say little about what the learner knows now."""


class FirstAnswer(NamedTuple):
    day: date
    right: bool


@dataclass(frozen=True)
class Done:
    """The keys of the steps that are done, and of those done at the first try (``stars``).

    ``answers`` has each rule id's latest first answers, oldest first. ``latest`` is the key of
    the step that was done last. ``problem`` says why the file cannot be used, if so.
    """

    keys: frozenset[str]
    stars: frozenset[str] = frozenset()
    answers: Mapping[str, tuple[FirstAnswer, ...]] = field(default_factory=dict)
    latest: str = ""
    problem: str = ""

    def count(self, *lessons: Lesson) -> int:
        return sum(step.key in self.keys for lesson in lessons for step in lesson.steps)

    def count_stars(self, *lessons: Lesson) -> int:
        return sum(step.key in self.stars for lesson in lessons for step in lesson.steps)

    def next_step(self, *lessons: Lesson) -> Step | None:
        """The first step not done after the latest (or furthest) one that is, or else the first
        skipped. So a hand that was left out does not hold a learner at lesson 1."""
        row = [step for lesson in lessons for step in lesson.steps]
        done = [(step.key == self.latest, n) for n, step in enumerate(row) if step.key in self.keys]
        _, at = max(done, default=(False, 0))
        return next((step for step in row[at:] + row[:at] if step.key not in self.keys), None)


class Watcher(Protocol):
    def _catch_up(self) -> None:
        """Redraw, if what is stored about the learner has changed."""


_WATCHERS: WeakKeyDictionary[Watcher, tuple[Path, bool]] = WeakKeyDictionary()


def watch(widget: Watcher, *, every_step: bool = False) -> None:
    """Keep a widget up to date with what others in this kernel do: a reset, a new name or box,
    and with ``every_step`` each step that is done."""
    _WATCHERS[widget] = home(), every_step


def unwatch(widget: Watcher) -> None:
    _WATCHERS.pop(widget, None)


def tell_watchers(*, just_a_step: bool = False) -> None:
    here = home()
    for widget, (folder, every_step) in list(_WATCHERS.items()):
        if folder == here and (every_step or not just_a_step):
            widget._catch_up()


def _keys(data: Record, name: str) -> frozenset[str]:
    keys = data.get(name, [])
    if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
        raise TypeError
    return frozenset(keys)


def _first_answer(day: str, right: object) -> FirstAnswer:
    if not isinstance(right, bool):
        raise TypeError
    return FirstAnswer(date.fromisoformat(day), right)


def _read(data: Record, problem: str = "") -> Done:
    answers = {
        rule_id: tuple(sorted((_first_answer(*row) for row in rows), key=lambda each: each.day))
        for rule_id, rows in data.get("answers", {}).items()
    }
    latest = str(data.get("latest", ""))
    return Done(_keys(data, "done"), _keys(data, "stars"), answers, latest, problem)


def _merged(ours: Record, theirs: Record) -> Record:
    """Progress from two devices, added together. Adding the same twice changes nothing."""
    answers = dict(ours.get("answers", {}))
    for rule_id, rows in theirs.get("answers", {}).items():
        known = answers.get(rule_id, [])
        both = [*known, *(row for row in rows if row not in known)]
        answers[rule_id] = sorted(both, key=lambda row: row[0])[-_ANSWERS_KEPT:]
    keys = {name: sorted(_keys(ours, name) | _keys(theirs, name)) for name in ("done", "stars")}
    return theirs | ours | keys | {"answers": answers}


def _store() -> Store:
    return Store("progress", check=_read, merge=_merged)


def _update(change: Callable[[Record], Record]) -> str:
    store = _store()
    store.update(lambda data: data | change(data))
    return store.problem


def read_progress() -> Done:
    store = _store()
    return _read(store.read(), store.problem)


def mark_done(key: str, *, star: bool = False) -> str:
    """Remember a puzzle or a hand. Returns a sentence if it could not be saved."""
    names = ("done", "stars") if star else ("done",)
    latest: Record = {"latest": key} if key in step_keys() else {}
    problem = _update(lambda data: latest | {n: sorted({*data.get(n, ()), key}) for n in names})
    tell_watchers(just_a_step=True)
    return problem


def record_answer(rule_ids: Iterable[str], right: bool) -> str:
    """Remember today's first answer to a question on these rules. Returns as ``mark_done``."""
    row, rule_ids = [date.today().isoformat(), right], list(rule_ids)

    def added(data: Record) -> Record:
        old = data.get("answers", {})
        return {"answers": old | {id: [*old.get(id, ()), row][-_ANSWERS_KEPT:] for id in rule_ids}}

    return _update(added)


def table_key(game: Game) -> str:
    return step_key(game.restart(), "table")


def reset_progress() -> None:
    _store().reset()
    tell_watchers()
