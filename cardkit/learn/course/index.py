"""The course's lessons and steps, for pages that have no notebook file to read.

``course.json`` is made from the notebooks by ``scripts/index_course.py``.
"""

import ast
import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import differences

INDEX = Path(__file__).with_name("course.json")


@dataclass(frozen=True)
class Step:
    """``notebook`` is a path from the notebooks' root. Progress is stored under ``key``.

    ``text`` is the Markdown under the step's heading. ``code`` makes its puzzle, imports included;
    a hand that is played at a table has none.
    """

    notebook: str
    title: str
    teaches: tuple[str, ...]
    key: str
    text: str
    code: str

    @property
    def anchor(self) -> str:
        """The heading's id, as JupyterLab spells it."""
        return self.title.replace(" ", "-")

    @property
    def link(self) -> str:
        """From the notebooks' root."""
        return f"{self.notebook}#{self.anchor}"

    def run(self, **replaced: object) -> Any:
        """The step's puzzle. Each of ``replaced`` stands in for the imported name that it has."""
        return run_cell(self.code, **replaced)


@dataclass(frozen=True)
class Lesson:
    """``number`` counts a game's lessons from 1. Those that go ``further`` follow the rest."""

    game: str
    number: int
    notebook: str
    title: str
    further: bool
    steps: tuple[Step, ...]


def run_cell(code: str, names: dict[str, Any] | None = None, /, **replaced: object) -> Any:
    """Run one of our own cells among these ``names``, and give the value of its last line, if any.

    Each of ``replaced`` stands in for the name that it has, even if the cell imports that name.
    """
    names = {} if names is None else names
    value = None
    for statement in ast.parse(code).body:
        run = eval if isinstance(statement, ast.Expr) else exec
        value = run(ast.unparse(statement), names)
        names |= replaced
    return value


def _step(lesson: dict[str, Any], row: dict[str, Any]) -> Step:
    code = f"{lesson['imports']}\n{row['cell']}" if row["cell"] else ""
    teaches = tuple(row["teaches"])
    return Step(lesson["notebook"], row["title"], teaches, row["key"], row["text"], code)


@cache
def lessons() -> tuple[Lesson, ...]:
    """Every lesson, game by game, in teaching order."""
    found: list[Lesson] = []
    for row in json.loads(INDEX.read_text(encoding="utf-8")):
        game = row["notebook"].partition("/")[0]
        number = 1 + sum(lesson.game == game for lesson in found)
        steps = tuple(_step(row, each) for each in row["steps"])
        found.append(Lesson(game, number, row["notebook"], row["title"], row["further"], steps))
    return tuple(found)


def steps() -> list[Step]:
    return [step for lesson in lessons() for step in lesson.steps]


@cache
def step_keys() -> frozenset[str]:
    return frozenset(step.key for step in steps())


def step_for(rule_id: str) -> Step | None:
    """The step that best teaches a rule: the first that is chiefly about it, or else the first
    that teaches it at all. A game without lessons has none."""
    teaching = (step for step in steps() if rule_id in step.teaches)
    return min(teaching, key=lambda step: step.teaches[0] != rule_id, default=None)


def step_key(position: Game, goal: str) -> str:
    """A step's name in the progress file. It comes from the cards and the goal, so a step can be
    reworded, retitled or moved to another lesson, and still be done."""
    start, rules = position.restart(), position.rules
    hands = [start.view(seat).hand for seat in range(len(start.names))]
    facts = (hands, position.moves, sorted(differences(rules, type(rules)()).items()), goal)
    return f"{describe(position).name}/{hashlib.sha256(repr(facts).encode()).hexdigest()[:10]}"
