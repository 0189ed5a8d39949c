"""A puzzle without its widget: a position, a goal, and the question that they make together.

An answer is a row of *steps*: moves in notation, or the labels of buttons. A question keeps no
state, so anything can ask what would come of any steps.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from cardkit.core.errors import InputError
from cardkit.core.rule import Rule
from cardkit.core.scene import Picked, Scene
from cardkit.learn.situation import Situation

Steps = tuple[str, ...]


@dataclass(frozen=True)
class Verdict:
    """Whether an answer meets the goal, why, and the rule that decided it, if one did."""

    right: bool
    reason: str = ""
    rule: Rule | None = None


@dataclass(frozen=True)
class Frame:
    """A moment on the way to a reply. One that ``pauses`` needs a longer look."""

    scene: Scene
    caption: str
    pauses: bool = False


@dataclass(frozen=True)
class Reply:
    """What comes of the latest step. Without a ``verdict`` the puzzle goes on, after ``news``.

    A step that is ``undone`` changed nothing, so the learner simply chooses again.
    """

    verdict: Verdict | None = None
    news: str = ""
    story: tuple[str, ...] = ()
    undone: bool = False


@dataclass(frozen=True)
class Answer:
    """One way to answer. ``label`` says it in words: "play red 7", "Ben", "13"."""

    steps: Steps
    label: str
    right: bool
    reason: str
    rule: Rule | None


class Question(ABC):
    """``kind`` is "play" (make moves), "choose" (press a button) or "pick" (select cards)."""

    kind: str

    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    @abstractmethod
    def scene(self, steps: Steps = (), picked: Picked = ()) -> Scene:
        """The table after these steps. The ``move`` of each of its clicks is a next step."""

    @abstractmethod
    def reply(self, steps: Steps) -> Reply:
        """What comes of the last of these steps; with none, how the question opens."""

    @abstractmethod
    def options(self, steps: Steps = ()) -> Sequence[str]:
        """Every next step that a learner can click, right or wrong."""

    @abstractmethod
    def solution(self, steps: Steps = ()) -> Steps | None:
        """A right answer that starts with these steps, if there is one."""

    @abstractmethod
    def clue(self, steps: Steps = ()) -> str:
        """A hint that narrows down the next step."""

    def frames(self, steps: Steps) -> tuple[Frame, ...]:
        """What to show, one by one, between the last step and its reply."""
        return ()

    def label(self, steps: Steps) -> str:
        return ", then ".join(steps)

    def judge(self, *steps: str) -> Answer | None:
        """These steps as an answer, or None if the puzzle is not over yet."""
        if (verdict := self.reply(steps).verdict) is None:
            return None
        return Answer(steps, self.label(steps), verdict.right, verdict.reason, verdict.rule)

    def answers(self, steps: Steps = ()) -> Iterator[Answer]:
        """Every answer that can be given, each with its verdict and its reason."""
        for step in self.options(steps):
            if answer := self.judge(*steps, step):
                yield answer
            else:
                yield from self.answers((*steps, step))


@dataclass(frozen=True, repr=False)
class Goal:
    """What a puzzle asks for. ``ask`` is its wording when the author gives none.

    ``bids`` and ``points`` are shown only if the goal needs them. The learner sits at the
    seat to act if the goal is ``in_turn``, and otherwise at the first seat.
    """

    name: str
    ask: str
    question: Callable[[Situation], Question]
    bids: bool = False
    points: bool = False
    open_hands: bool = True
    in_turn: bool = True

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise InputError(f"This goal is ready as it is: write goal={self.name}, with no brackets.")

    def __repr__(self) -> str:
        return self.name
