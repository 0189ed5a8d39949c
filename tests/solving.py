"""Turn a puzzle's answers into the buttons that a person would press."""

from cardkit.core.scene import Picked
from cardkit.learn.puzzles.question import Question, Steps
from cardkit.widgets import Puzzle
from tests.clicking import click, settle


def _route(question: Question, done: Steps, step: str) -> list[str]:
    routes: list[tuple[Picked, list[str]]] = [((), [])]
    for picked, route in routes:
        scene = question.scene(done, picked)
        buttons = [(spot.face.name, spot.click) for spot in scene.hand if spot.click]
        for label, meant in buttons + [(choice.label, choice.click) for choice in scene.choices]:
            if meant.move == step:
                return [*route, label]
            if meant.move is None and all(meant.picked != seen for seen, _ in routes):
                routes.append((meant.picked, [*route, label]))
    raise AssertionError(f"No clicks lead to {step!r}.")


def buttons_for(question: Question, steps: Steps) -> list[str]:
    return [label for n, step in enumerate(steps) for label in _route(question, steps[:n], step)]


def wrong_then_right(question: Question) -> tuple[list[str], list[str]]:
    """The buttons for a wrong answer, and those that go on from there to a right one."""
    wrong = next(answer for answer in question.answers() if not answer.right)
    right = buttons_for(question, question.solution())
    if question.kind == "pick":
        # The first wrong answer picks nothing, so there is nothing to put back.
        return buttons_for(question, wrong.steps), right
    if not question.reply(wrong.steps).undone:
        right = ["Try again", *right]
    elif wrong.steps[:-1]:
        right = ["Start again", *right]
    return buttons_for(question, wrong.steps), right


def press(puzzle: Puzzle, buttons: list[str]) -> None:
    for label in buttons:
        click(puzzle, label)
        settle(puzzle)


def solve(puzzle: Puzzle) -> None:
    press(puzzle, buttons_for(puzzle.question, puzzle.question.solution()))


def still(widget) -> tuple[str, str]:
    """What a saved notebook shows of a widget."""
    bundle = widget._repr_mimebundle_()
    return bundle["text/plain"], bundle["text/html"]
