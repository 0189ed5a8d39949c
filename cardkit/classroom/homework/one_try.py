"""A homework's puzzle. Its steps so far can be kept, so that a reload takes none of them back."""

from collections.abc import Callable

from cardkit.classroom.homework.exercise import Exercise
from cardkit.core.scene import Picked
from cardkit.learn.puzzles.question import Answer, Steps
from cardkit.learn.puzzles.widget import Puzzle


class OneTry(Puzzle):
    """``on_step`` hears the steps so far, each time that they are not yet a whole answer."""

    def __init__(
        self,
        exercise: Exercise,
        on_step: Callable[[Steps], object],
        on_answer: Callable[[Answer], object],
    ) -> None:
        self._on_step = on_step
        super().__init__(**exercise.arguments, one_try=True, on_answer=on_answer)

    def go_on_from(self, begun: Steps) -> None:
        """Show the table after these steps, unless they are not the start of an answer."""
        question = self._question
        if begun != self._steps and all(
            step in question.options(begun[:place]) and not question.judge(*begun[: place + 1])
            for place, step in enumerate(begun)
        ):
            self._steps, self._picked, self._reply = begun, (), question.reply(begun)
            self._draw()

    def _step(self, step: str, picked: Picked = ()) -> None:
        super()._step(step, picked)
        if self._reply.verdict is None:
            self._on_step(self._steps)
