"""The learner's progress: the steps done, their stars, and first answers by rule and date."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.files.disk import home
from cardkit.files.kept import Entry, Kept, OldFiles
from cardkit.files.shelf import from_data
from cardkit.learn.course.index import Lesson, Step, lessons, step_key, step_keys

if TYPE_CHECKING:
    from cardkit.play.table.ladder import Climbed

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
    comm: object
    """None once the widget is closed."""

    def _catch_up(self) -> None:
        """Redraw, if what is stored about the learner has changed."""


_WATCHERS: WeakKeyDictionary[Watcher, tuple[Path, bool]] = WeakKeyDictionary()


def watch(widget: Watcher, *, every_step: bool = False) -> None:
    """Keep a widget up to date with what others in this kernel do: a reset, a new name or box,
    and with ``every_step`` each step that is done."""
    _WATCHERS[widget] = home(), every_step


def tell_watchers(*, just_a_step: bool = False) -> None:
    here = home()
    for widget, (folder, every_step) in list(_WATCHERS.items()):
        if widget.comm and folder == here and (every_step or not just_a_step):
            widget._catch_up()


@dataclass(frozen=True)
class _Stored:
    """What a ``Done`` is read from. The keys are sorted, so that equal progress is equal data.

    ``missed`` has the last day on which each step's first try failed.
    """

    done: tuple[str, ...] = ()
    stars: tuple[str, ...] = ()
    latest: str = ""
    answers: dict[str, tuple[FirstAnswer, ...]] = field(default_factory=dict)
    missed: dict[str, date] = field(default_factory=dict)


def _merged(ours: _Stored, theirs: _Stored) -> _Stored:
    """Both added together. Adding the same twice changes nothing."""
    answers = dict(ours.answers)
    for rule_id, rows in theirs.answers.items():
        known = answers.get(rule_id, ())
        both = [*known, *(row for row in rows if row not in known)]
        answers[rule_id] = tuple(sorted(both, key=lambda row: row.day)[-_ANSWERS_KEPT:])
    return _Stored(
        tuple(sorted({*ours.done, *theirs.done})),
        tuple(sorted({*ours.stars, *theirs.stars})),
        ours.latest or theirs.latest,
        answers,
        dict(sorted([*ours.missed.items(), *theirs.missed.items()])),
    )


def _title(stored: _Stored) -> str:
    steps, stars = counted(len(stored.done), "step"), counted(len(stored.stars), "star")
    return f"Your progress: {steps}, {stars}"


def kept_progress() -> Kept[_Stored]:
    old = OldFiles("progress", lambda data, _: [("", from_data(data, _Stored))])
    return Kept(_Stored, "progress", title=_title, merge=_merged, old=[old], version=2)


def kept_levels() -> "Kept[Climbed]":
    # Imported when wanted: the front page should not wait for the table.
    from cardkit.play.table.ladder import kept_ladders

    return kept_ladders()


def _update(change: Callable[[_Stored], _Stored]) -> str:
    kept = kept_progress()
    kept.update(change, default=_Stored())
    return kept.problem


def read_progress() -> Done:
    kept = kept_progress()
    now = kept.get() or _Stored()
    return Done(frozenset(now.done), frozenset(now.stars), now.answers, now.latest, kept.problem)


def mark_done(key: str, *, star: bool = False) -> str:
    """Remember a puzzle or a hand. One that was missed today gets no ``star``.
    Returns a sentence if it could not be saved."""

    def added(stored: _Stored) -> _Stored:
        stars = (key,) if star and stored.missed.get(key) != date.today() else ()
        return _merged(_Stored((key,), stars, key if key in step_keys() else ""), stored)

    problem = _update(added)
    tell_watchers(just_a_step=True)
    return problem


def mark_missed(key: str) -> str:
    """Put a step's star off until another day. Returns as ``mark_done``."""
    return _update(lambda stored: replace(stored, missed=stored.missed | {key: date.today()}))


def record_answer(rule_ids: Iterable[str], right: bool) -> str:
    """Remember today's first answer to a question on these rules. Returns as ``mark_done``."""
    row = FirstAnswer(date.today(), right)

    def added(stored: _Stored) -> _Stored:
        new = {id: (*stored.answers.get(id, ()), row)[-_ANSWERS_KEPT:] for id in rule_ids}
        return replace(stored, answers=stored.answers | new)

    return _update(added)


def table_key(game: Game) -> str:
    return step_key(game.restart(), "table")


def reset_progress() -> None:
    """Put the progress and the ladders aside, from where ``undo_reset`` brings them back."""
    kept, levels = kept_progress(), kept_levels()
    climbed = [each.key for each in levels.entries() if each.stands]
    if climbed or kept.get():
        # Even if it is empty, so that ``last_reset`` has only this record to look at.
        kept.update(lambda stored: stored, default=_Stored())
        kept.start_again()
    for game in climbed:
        levels.start_again(game)
    tell_watchers()


def _put_aside(kept: Kept[Any], key: str = "") -> Entry | None:
    return next((each for each in kept.earlier(key) if each.copy and each.copy.put_aside), None)


def last_reset() -> Entry | None:
    return _put_aside(kept_progress())


def undo_reset() -> None:
    """What was done since the reset stays done. Raises InputError."""
    if entry := last_reset():
        kept_progress().bring_back(entry)
    levels = kept_levels()
    for game in {lesson.game for lesson in lessons()}:
        if entry := _put_aside(levels, game):
            levels.bring_back(entry)
    tell_watchers()
