"""``Progress``: the map of the course, the greeting with Continue, and a lesson's ending."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import ipywidgets
from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, read_switch, unknown
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.words import counted
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.kept import Kept
from cardkit.files.learner import choose_name, my_name
from cardkit.learn.course import progress
from cardkit.learn.course.index import Lesson, Step, lessons
from cardkit.learn.course.progress import Done
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface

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
    # Imported when wanted: the front page should not wait for the table.
    from cardkit.play.table.ladder import kept_ladders

    return {"progress": progress.kept_progress(), "ladder": kept_ladders()}


class Progress(Panel):
    """A map of each game's lessons, with the steps done, their stars and a link to the next.

    With ``brief`` it is one line: the learner's name, which can be changed, and Continue. The
    links of both work from a notebook that lies beside ``start_here``. Given a ``lesson``, it is
    that lesson's ending.

    >>> Progress("rage/03_trump")
    Progress: Trump, 4 steps
    """

    def __init__(self, lesson: str | None = None, *, brief: bool = False) -> None:
        self._lesson = None if lesson is None else _read_lesson(lesson)
        self._brief = read_switch("brief", brief)
        if self._lesson and brief:
            raise InputError("Progress shows a lesson's ending or is brief, but not both.")
        self._surface = Surface()
        self._name_form: ipywidgets.HBox | None = None
        self._backup: BackupButtons | None = None
        super().__init__(self._surface)
        if not (self._lesson or brief):
            # Imported when wanted: every lesson has an ending, and should not wait for this.
            from cardkit.ui import backup_buttons

            self._backup = backup_buttons.BackupButtons(progress.tell_watchers, _merging)
            self._lay_out(self._surface, self._backup)
        self._draw()
        progress.watch(self, every_step=True)

    def close(self) -> None:
        progress.unwatch(self)
        super().close()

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
        if self._drawn_for != self._stored():
            self._draw()
        if self._backup:
            self._backup.catch_up()

    def _stored(self) -> tuple[Done, str, bool]:
        """The progress, the name, and whether there is a reset to undo."""
        return progress.read_progress(), my_name(), bool(progress.last_reset())

    def _pressed(self, act: str) -> None:
        match act:
            case "refresh":
                self._catch_up()
            case "name":
                self._ask_name()
            case "forget":
                progress.reset_progress()
                self._draw(said="Your progress has been reset.")
            case "undo":
                progress.undo_reset()
                self._draw(said="Your progress is back.")
            case _:
                self._draw(asking=act == "reset")

    def _ask_name(self) -> None:
        if self._name_form is None:
            field = ipywidgets.Text(my_name(), description="Your name")
            save = ipywidgets.Button(description="That's me", button_style="primary")
            keep = self._guarded(lambda _: self._keep_name(field.value))
            save.on_click(keep)
            # Enter in the field. Its value is sent as it is typed, so that Save never misses any.
            field.on_msg(lambda _, content, __: content.get("event") == "submit" and keep(None))
            self._name_form = ipywidgets.HBox([field.add_class("ck-field"), save])
            self._name_form.add_class("ck-fields")
        self._lay_out(self._surface, self._name_form)
        self._name_form.children[0].focus()

    def _keep_name(self, name: str) -> None:
        problem = choose_name(name)
        self._lay_out(self._surface)
        progress.tell_watchers()
        self._draw(said=problem)
        self._surface.focus()

    def _draw(self, *, asking: bool = False, said: str = "") -> None:
        self._drawn_for = done, name, can_undo = self._stored()
        if lesson := self._lesson:
            course = _course(lesson.game)
            page = render("learn/course/ending.html", lesson=lesson, course=course, done=done)
        elif self._brief:
            page = render(
                "learn/course/greeting.html",
                name=name,
                stand_in=DEFAULT_NAMES[0],
                course=_course_begun(done),
                done=done,
                said=said,
            )
        else:
            page = render(
                "learn/course/map.html",
                courses=_courses(),
                done=done,
                asking=asking,
                said=said,
                can_undo=can_undo,
            )
        self._surface.show(page, self._pressed, announce="Are you sure?" if asking else said)
