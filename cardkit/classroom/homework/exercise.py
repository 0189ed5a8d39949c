"""One question of a homework: what a ``Puzzle`` needs to ask it, and the engine to mark it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from markupsafe import Markup

from cardkit.classroom.homework.codes import CodedStep
from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.learn.course.index import Lesson, step_key
from cardkit.learn.puzzles.move_goals import play_legally, pose, read_goal
from cardkit.learn.puzzles.number_goals import Typing
from cardkit.learn.puzzles.personal import under_rules
from cardkit.learn.puzzles.question import Answer, Question

_POSING = ("teaches", "seat", "replies", "open_hands")


@dataclass(frozen=True, eq=False)
class Exercise:
    """``arguments`` are a ``Puzzle``'s, and ``text`` is Markdown to be read first.

    The ``title`` heads the exercise's column of marks. One that ``varies`` has other cards for each
    pupil, and one without ``cards`` has nothing to put on a projector.
    """

    title: str
    arguments: Mapping[str, Any]
    text: str = ""
    varies: bool = False
    cards: bool = True

    @property
    def position(self) -> Game:
        position: Game = self.arguments["position"]
        return position

    @property
    def ask(self) -> str:
        return self.arguments.get("ask", "").strip() or read_goal(self.arguments["goal"]).ask

    @cached_property
    def key(self) -> str:
        return step_key(self.position, read_goal(self.arguments["goal"]).name)

    @cached_property
    def question(self) -> Question:
        posing = {name: self.arguments[name] for name in _POSING if name in self.arguments}
        return pose(self.position, self.arguments["goal"], **posing)

    def under(self, rules: RuleSet) -> "Exercise":
        """A lesson's step as the course asks it of someone whose box has these rules."""
        if position := under_rules(self.question, rules):
            changed = replace(self, arguments={**self.arguments, "position": position})
            with suppress(InputError):  # These rules leave it with no answer.
                if changed.question.solution():
                    return changed
        return self

    @cached_property
    def prose(self) -> Markup:
        """The text as HTML. A link leads to a lesson, so only its words are kept."""
        if not self.text:
            return Markup()
        import mistune  # The site fetches it when it is first imported.

        class WithoutLinks(mistune.HTMLRenderer):
            def link(self, text: str, url: str, title: str | None = None) -> str:
                return text

        return Markup(mistune.create_markdown(renderer=WithoutLinks(escape=True))(self.text))


def puzzle_arguments(
    position: Game, ask: str = "", goal: object = play_legally, teaches: object = (), **more: object
) -> dict[str, Any]:
    """Stands in for ``Puzzle``, and gives its arguments by name."""
    return {"position": position, "ask": ask, "goal": goal, "teaches": teaches, **more}


def exercises_of(lesson: Lesson) -> list[Exercise]:
    """A lesson's puzzles. A hand that is played at a table has no answer, and is left out."""
    return [
        Exercise(step.title, step.run(Puzzle=puzzle_arguments), step.text)
        for step in lesson.steps
        if step.code
    ]


def coded(question: Question, steps: Sequence[str]) -> tuple[CodedStep, ...]:
    """An answer's steps, as a code holds them. Raises ValueError if they could not be clicked."""
    if isinstance(question, Typing):
        return tuple(steps)
    places = range(len(steps))
    return tuple(question.options(tuple(steps[:place])).index(steps[place]) for place in places)


def judged(question: Question, given: Sequence[CodedStep]) -> Answer:
    """The engine's verdict on steps from a code. Raises InputError unless they are one answer."""
    steps: tuple[str, ...] = ()
    try:
        for place, step in enumerate(given, 1):
            if isinstance(step, str) != isinstance(question, Typing):
                break
            steps += (step if isinstance(step, str) else question.options(steps)[step],)
            if answer := question.judge(*steps):
                if place == len(given):
                    return answer
                break
    except (IndexError, IllegalMove):
        pass
    raise InputError("These steps are no answer to the question.")
