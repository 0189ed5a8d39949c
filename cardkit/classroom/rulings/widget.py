"""Judge tricks from the written rules alone, and make a ruling where they are silent."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from markupsafe import Markup

from cardkit.classroom.classwork import ClassActivity, Classwork
from cardkit.classroom.links import Link
from cardkit.classroom.rulings.dilemmas import DealtDilemma, cases
from cardkit.core.errors import whole_number
from cardkit.core.scene import Scene
from cardkit.core.words import counted, listed
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, row
from cardkit.draw.scenes import Felt
from cardkit.draw.stills import scene_still
from cardkit.files.plain_json import Record


@dataclass(frozen=True)
class Judged(Classwork):
    """The case that a pair is ``at``, with its ``answers`` and ``rulings`` by the case's number."""

    at: int = 0
    answers: dict[str, str] = field(default_factory=dict)
    rulings: dict[str, int] = field(default_factory=dict)

    @property
    def progress(self) -> str:
        return f"{counted(len(self.answers), 'case')} judged" if self.answers else ""

    @classmethod
    def from_old(cls, data: Record, query: str) -> Self:
        by_case = {
            name: {str(case): each for case, each in enumerate(data[name], 1) if each is not None}
            for name in ("answers", "rulings")
        }
        return super().from_old(data | by_case, query)


class _Case(Page, template="classroom/rulings/case.html"):
    """``rulings`` has a button for each of the case's readings. On a phone the judgement is kept
    in view, and on the projector the whole case."""

    case: DealtDilemma
    table: Felt
    answer: str | None
    answers: list[Button]
    is_ruled: bool
    rulings: list[Button]
    steps: Page
    is_projected: bool

    @property
    def spoken(self) -> str:
        return f"{self.case.title}. {self.case.question}"

    @property
    def verdict(self) -> Message:
        if self.answer not in self.case.right:
            return Message(f"Not quite. {self.case.explanation}", "bad")
        praise = "Well read." if self.answer == self.case.right[0] else "That is a fair reading."
        return Message(f"{praise} {self.case.explanation}", "good")


class _Rulings(Page, template="classroom/rulings/rulings.html"):
    """Each doubtful case, with the number of the reading that was chosen."""

    ruled: list[tuple[DealtDilemma, int | None]]
    steps: Page


class ReadTheRules(ClassActivity[Judged]):
    """The cases are judged by the classic rules; the deal code chooses their cards.

    >>> from cardkit import rage
    >>> ReadTheRules(rage)
    What do the rules say? The biggest number, Twins, ...
    """

    _activity = _kept_as = "rulings"
    _record, _kept_title = Judged, "Reading the rules"
    _can_project = True

    def _begin(self, link: Link) -> None:
        self._cases = cases(link.game, link.code)

    def _resume(self) -> None:
        whole_number("The case", self._work.at, 0, len(self._cases))
        for number, ruling in self._work.rulings.items():
            whole_number("A ruling", ruling, 0, len(self._cases[int(number) - 1].readings) - 1)

    def _answer(self, at: int, option: str) -> None:
        answer = {str(at + 1): option}
        self._change(lambda work: replace(work, at=at, answers=work.answers | answer))

    def _rule(self, at: int, reading: int) -> None:
        ruling = {str(at + 1): reading}
        self._change(lambda work: replace(work, at=at, rulings=work.rulings | ruling))

    def _go(self, step: int) -> None:
        at = self._work.at + step
        self._change(lambda work: replace(work, at=at))

    def _body(self) -> Page:
        work, at, left = self._work, self._work.at, len(self._cases) - self._work.at
        back = Button(
            "Back", partial(self._go, -1), enabled=at > 0, focus=not left, hotkey="PageUp"
        )
        if not left:
            ruled = [(case, work.rulings.get(str(n))) for n, case in enumerate(self._cases, 1)]
            return _Rulings([each for each in ruled if each[0].readings[1:]], row(back))
        case = self._cases[at]
        answer, ruling = work.answers.get(str(at + 1)), work.rulings.get(str(at + 1))
        label = "Next case" if left > 1 else "Your rulings"
        on = Button(label, partial(self._go, 1), "primary", enabled=bool(answer), hotkey="PageDown")
        return _Case(
            case,
            Felt(self._scene(case)),
            answer,
            answers=[
                Button(
                    o, partial(self._answer, at, o), pressed=o == answer, focus=not (n or answer)
                )
                for n, o in enumerate(case.options)
            ],
            is_ruled=ruling is not None,
            rulings=[
                Button(each.ruling, partial(self._rule, at, n), pressed=n == ruling)
                for n, each in enumerate(case.readings)
            ],
            steps=row(back, on),
            is_projected=self._is_projected,
        )

    def _scene(self, case: DealtDilemma) -> Scene:
        number = self._cases.index(case) + 1
        return Scene(f"Case {number} of {len(self._cases)}: {case.title}", piles=case.piles)

    def _about(self) -> str:
        return f"What do the rules say? {listed(case.title for case in self._cases)}"

    def _picture(self) -> Markup:
        first = self._cases[0]
        return scene_still(self._scene(first), message=first.question)
