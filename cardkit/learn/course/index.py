"""The course's lessons and steps, for pages that have no notebook file to read.

``course.json`` is made from the notebooks by ``scripts/index_course.py``.
"""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import differences

INDEX = Path(__file__).with_name("course.json")


@dataclass(frozen=True)
class Step:
    """``notebook`` is a path from the notebooks' root. Progress is stored under ``key``."""

    notebook: str
    title: str
    teaches: tuple[str, ...]
    key: str

    @property
    def link(self) -> str:
        """From the notebooks' root, with the heading as JupyterLab spells it."""
        return f"{self.notebook}#{self.title.replace(' ', '-')}"


@dataclass(frozen=True)
class Lesson:
    game: str
    number: int
    notebook: str
    title: str
    steps: tuple[Step, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    """Every lesson, game by game, in teaching order."""
    found = []
    for row in json.loads(INDEX.read_text(encoding="utf-8")):
        notebook = row["notebook"]
        game, _, name = notebook.partition("/")
        steps = (Step(notebook, s["title"], tuple(s["teaches"]), s["key"]) for s in row["steps"])
        found.append(Lesson(game, int(name[:2]), notebook, row["title"], tuple(steps)))
    return tuple(found)


def steps() -> list[Step]:
    return [step for lesson in lessons() for step in lesson.steps]


@cache
def step_keys() -> frozenset[str]:
    return frozenset(step.key for step in steps())


def step_for(rule_id: str) -> Step | None:
    """The step that first teaches a rule. A game without lessons has none."""
    return next((step for step in steps() if rule_id in step.teaches), None)


def step_key(position: Game, goal: str) -> str:
    """A step's name in the progress file. It comes from the cards and the goal, so a step can be
    reworded, retitled or moved to another lesson, and still be done."""
    start, rules = position.restart(), position.rules
    hands = [start.view(seat).hand for seat in range(len(start.names))]
    facts = (hands, position.moves, sorted(differences(rules, type(rules)()).items()), goal)
    return f"{describe(position).name}/{hashlib.sha256(repr(facts).encode()).hexdigest()[:10]}"
