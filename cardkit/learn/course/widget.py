"""The course at a glance: what is done, and what is next."""

from dataclasses import dataclass

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.words import counted
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.learn.course.index import Lesson, lessons
from cardkit.learn.course.progress import read_progress, reset_progress
from cardkit.ui.panel import Panel
from cardkit.ui.surface import Surface


@dataclass(frozen=True)
class _GameCourse:
    game: str
    title: str
    lessons: tuple[Lesson, ...]


def _courses() -> list[_GameCourse]:
    return [
        _GameCourse(
            game, describe(game).title, tuple(each for each in lessons() if each.game == game)
        )
        for game in dict.fromkeys(lesson.game for lesson in lessons())
    ]


class Progress(Panel):
    """Each game's lessons, with the steps done and a link to the next. Its links work from a
    notebook that lies beside ``start_here``."""

    def __init__(self) -> None:
        self._surface = Surface()
        super().__init__(self._surface)
        self._draw()

    def _summary(self) -> str:
        parts = (f"{each.title}, {counted(len(each.lessons), 'lesson')}" for each in _courses())
        return f"Progress: {'; '.join(parts)}"

    def _still(self) -> Markup:
        lines = [
            f"{course.title}: " + " · ".join(lesson.title for lesson in course.lessons)
            for course in _courses()
        ]
        return text_still("Your progress shows here", lines)

    def _pressed(self, act: str) -> None:
        if act == "forget":
            reset_progress()
        said = "Your progress has been reset." if act == "forget" else ""
        self._draw(asking=act == "reset", said=said)

    def _draw(self, *, asking: bool = False, said: str = "") -> None:
        page = render(
            "learn/course/progress.html",
            courses=_courses(),
            done=read_progress(),
            asking=asking,
            said=said,
        )
        self._surface.show(page, self._pressed, announce="Are you sure?" if asking else said)
