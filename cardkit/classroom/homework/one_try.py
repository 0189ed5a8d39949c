"""A homework's puzzle. Its steps so far can be kept, so that a reload takes none of them back."""

from collections.abc import Callable

from cardkit.classroom.homework.exercise import Exercise
from cardkit.learn.puzzles.attempt import Attempt
from cardkit.learn.puzzles.question import Answer, Steps
from cardkit.learn.puzzles.widget import Puzzle


class OneTry(Puzzle):
    def __init__(
        self,
        exercise: Exercise,
        on_step: Callable[[Steps], object],
        on_answer: Callable[[Answer], object],
    ) -> None:
        super().__init__(**exercise.arguments, one_try=True, on_answer=on_answer)
        with self._window.changing():
            self._attempt = Attempt(self.question, self._answered, on_step, one_try=True)

    def go_on_from(self, begun: Steps) -> None:
        with self._window.changing():
            self._attempt.go_on_from(begun)
