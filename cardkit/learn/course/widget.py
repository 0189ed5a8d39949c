"""``Progress``: the map of the course, the greeting with Continue, and a lesson's ending."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import ipywidgets
from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, read_switch, unknown
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.words import counted
from cardkit.draw.controls import Button, OnReturn
from cardkit.draw.pages import Message, Page, Text, row, stack
from cardkit.draw.stills import text_still
from cardkit.files.kept import Kept
from cardkit.files.learner import choose_name, my_name
from cardkit.learn.course import progress
from cardkit.learn.course.index import Lesson, Step, lessons
from cardkit.learn.course.progress import Done
from cardkit.learn.puzzles.contract import Teaching
from cardkit.ui.panel import Layout, Panel, Shown

if TYPE_CHECKING:
    from cardkit.ui.backup_buttons import BackupButtons


@dataclass(frozen=True)
class _GameCourse:
    game: str
    title: str
    evening: tuple[Lesson, ...]
    further: tuple[Lesson, ...]

    def next_step(self, done: Done) -> Step | None:
        """The first evening comes first, unless the learner has just chosen to go further."""
        ahead = any(step.key == done.latest for each in self.further for step in each.steps)
        first, second = (self.further, self.evening) if ahead else (self.evening, self.further)
        return done.next_step(*first) or done.next_step(*second)


class _Map(Page, template="learn/course/map.html"):
    courses: list[_GameCourse]
    done: Done


class _Ending(Page, template="learn/course/ending.html"):
    lesson: Lesson
    course: _GameCourse
    done: Done
    name: str

    @property
    def has_bids(self) -> bool:
        return describe(self.course.game).feature(Teaching).has_bids


class _Greeting(Page, template="learn/course/greeting.html"):
    """``course`` is the one to continue, if any has been begun."""

    name: str
    course: _GameCourse | None
    done: Done
    button: Button
    stand_in: str = DEFAULT_NAMES[0]


def _course(game: str) -> _GameCourse:
    own = [lesson for lesson in lessons() if lesson.game == game]
    evening = tuple(lesson for lesson in own if not lesson.further)
    return _GameCourse(game, describe(game).title, evening, tuple(own[len(evening) :]))


def _courses() -> list[_GameCourse]:
    return [_course(game) for game in dict.fromkeys(lesson.game for lesson in lessons())]


def _course_begun(done: Done) -> _GameCourse | None:
    begun = [each for each in _courses() if done.count(*each.evening, *each.further)]
    return min(begun, key=lambda each: not done.latest.startswith(f"{each.game}/"), default=None)


def _read_lesson(given: object) -> Lesson:
    named = {lesson.notebook.removesuffix(".ipynb"): lesson for lesson in lessons()}
    if not isinstance(given, str) or given not in named:
        raise unknown("lesson", given, named)
    return named[given]


def _merging() -> dict[str, Kept[Any]]:
    return {"progress": progress.kept_progress(), "ladder": progress.kept_levels()}


class Progress(Panel):
    """A map of each game's lessons, with the steps done, their stars and a link to the next.

    With ``brief`` it is one line: the learner's name, which can be changed, and Continue. The
    links of both work from a notebook that lies beside ``start_here``. Given a ``lesson``, it is
    that lesson's ending.

    >>> Progress("rage/03_trump")
    Progress: Trump, 4 steps
    """

    def __init__(
        self, lesson: str | None = None, *, brief: bool = False, layout: Layout = None
    ) -> None:
        self._lesson = None if lesson is None else _read_lesson(lesson)
        self._brief = read_switch("brief", brief)
        if self._lesson and brief:
            raise InputError("Progress shows a lesson's ending or is brief, but not both.")
        self._is_naming = self._is_asking = False
        self._said = ""
        super().__init__(layout)
        progress.watch(self, every_step=True)

    def _summary(self) -> str:
        if self._lesson:
            return f"Progress: {self._lesson.title}, {counted(len(self._lesson.steps), 'step')}"
        if self._brief:
            return "Progress: your name, and where to continue"
        sizes = ((each.title, len(each.evening + each.further)) for each in _courses())
        return "Progress: " + "; ".join(f"{title}, {counted(n, 'lesson')}" for title, n in sizes)

    def _still(self) -> Markup:
        if self._lesson:
            return text_still("☆ " * len(self._lesson.steps), ["A star for each first try."])
        if self._brief:
            return text_still("Your name and your next step show here")
        lines = [
            f"{course.title}: " + " · ".join(lesson.title for lesson in course.evening)
            for course in _courses()
        ]
        return text_still("Your progress shows here", lines)

    def _catch_up(self) -> None:
        self._said = ""
        self._window.draw()

    def _page(self) -> Shown:
        done, on_return = progress.read_progress(), OnReturn(self._catch_up)
        problem = Message(done.problem, "bad")
        if lesson := self._lesson:
            return [_Ending(lesson, _course(lesson.game), done, my_name()), problem, on_return]
        if self._brief:
            name = my_name()
            label = "Change name" if name else "Use my name"
            button = Button(label, self._ask_name, "quiet", focus=True)
            greeting = _Greeting(name, _course_begun(done), done, button)
            page = stack(greeting, Message(self._said, "bad"), on_return)
            return [page, self._name_form if self._is_naming else None]
        courses = _Map(_courses(), done)
        return stack(problem, courses, self._reset_row(), self._backup.page(), on_return)

    def _reset_row(self) -> Page:
        if self._is_asking:
            return row(
                Text("Forget every step, star and level, in every game?"),
                Button("Yes, forget it all", self._reset),
                Button("No, keep it", partial(self._ask, False), "primary", focus=True),
            )
        # When a line of the open list is deleted, the focus stays by that list.
        focus = not self._backup.is_open
        return row(
            Button("Reset my progress", partial(self._ask, True), "quiet", focus=focus),
            Button("Undo the reset", self._undo, "quiet") if progress.last_reset() else None,
            Text(self._said, "soft"),
        )

    def _ask(self, is_asking: bool) -> None:
        self._is_asking = is_asking
        self._said = ""
        self._window.say("Are you sure?" if is_asking else "")

    def _reset(self) -> None:
        progress.reset_progress()
        self._is_asking, self._said = False, "Your progress has been reset."
        self._window.say(self._said)

    def _undo(self) -> None:
        progress.undo_reset()
        self._said = "Your progress is back."
        self._window.say(self._said)

    @cached_property
    def _backup(self) -> "BackupButtons":
        # Imported when wanted: every lesson has an ending, and should not wait for this.
        from cardkit.ui.backup_buttons import BackupButtons

        return BackupButtons(self._window, progress.tell_watchers, _merging)

    @cached_property
    def _name_form(self) -> ipywidgets.HBox:
        field = ipywidgets.Text(my_name(), description="Your name")
        save = ipywidgets.Button(description="That's me", button_style="primary")
        keep = self._window.guarded(lambda _: self._keep_name(field.value))
        save.on_click(keep)
        # Enter in the field. Its value is sent as it is typed, so that Save never misses any.
        field.on_msg(lambda _, content, __: content.get("event") == "submit" and keep(None))
        return ipywidgets.HBox([field.add_class("ck-field"), save]).add_class("ck-fields")

    def _ask_name(self) -> None:
        self._is_naming = True
        self._window.later(self._name_form.children[0].focus)

    def _keep_name(self, name: str) -> None:
        problem = choose_name(name)
        progress.tell_watchers()
        self._is_naming, self._said = False, problem
        self._window.focus()
