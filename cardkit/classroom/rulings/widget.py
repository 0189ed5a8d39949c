"""Judge tricks from the written rules alone, and make a ruling where they are silent."""

from dataclasses import dataclass, field, replace
from typing import Self

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.keeping import ClassActivity, Work
from cardkit.classroom.links import Link
from cardkit.classroom.rulings.dilemmas import DealtDilemma, cases
from cardkit.core.errors import whole_number
from cardkit.core.scene import Scene
from cardkit.core.words import counted, listed
from cardkit.draw.old_scenes import draw_scene
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render
from cardkit.files.plain_json import Record


@dataclass(frozen=True)
class Judged(Work):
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


class ReadTheRules(ClassActivity[Judged]):
    """The cases are judged by the classic rules; the deal code chooses their cards.

    >>> from cardkit import rage
    >>> ReadTheRules(rage)
    What do the rules say? The biggest number, Twins, ...
    """

    _activity = _kept_as = "rulings"
    _record, _kept_title = Judged, "Reading the rules"

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._cases = cases(link.game, link.code)
        return (self._surface,)

    def _resume(self) -> None:
        whole_number("The case", self._work.at, 0, len(self._cases))
        for number, ruling in self._work.rulings.items():
            whole_number("A ruling", ruling, 0, len(self._cases[int(number) - 1].readings) - 1)
        self._draw()

    def _act(self, act: str) -> None:
        at, case = self._work.at, str(self._work.at + 1)
        match act.split(":"):
            case ["answer", option]:
                answer = {case: self._cases[at].options[int(option)]}
                self._change(lambda work: replace(work, at=at, answers=work.answers | answer))
            case ["rule", reading]:
                ruling = {case: int(reading)}
                self._change(lambda work: replace(work, at=at, rulings=work.rulings | ruling))
            case ["go", step]:
                self._change(lambda work: replace(work, at=at + int(step)))
        self._draw()

    def _draw(self) -> None:
        at = self._work.at
        case = self._cases[at] if at < len(self._cases) else None
        answer = self._work.answers.get(str(at + 1))
        page = render(
            "classroom/rulings/rulings.html",
            cases=self._cases,
            at=at,
            case=case,
            table=draw_scene(self._scene(case), live=False).html if case else "",
            answer=answer,
            rulings={int(number) - 1: each for number, each in self._work.rulings.items()},
        )
        said = "" if not case else case.explanation if answer else f"{case.title}. {case.question}"
        self._surface.show(page, self._act, announce=said)

    def _scene(self, case: DealtDilemma) -> Scene:
        number = self._cases.index(case) + 1
        return Scene(f"Case {number} of {len(self._cases)}: {case.title}", piles=case.piles)

    def _about(self) -> str:
        return f"What do the rules say? {listed(case.title for case in self._cases)}"

    def _picture(self) -> Markup:
        first = self._cases[0]
        return scene_still(self._scene(first), message=first.question)
