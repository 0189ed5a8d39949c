"""Judge tricks from the written rules alone, and make a ruling where they are silent."""

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.links import Link
from cardkit.classroom.panels import KeptPanel
from cardkit.classroom.rulings.dilemmas import DealtDilemma, cases
from cardkit.core.scene import Scene
from cardkit.core.words import listed
from cardkit.draw.scenes import draw_scene
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render
from cardkit.files.store import Record


class ReadTheRules(KeptPanel):
    """The cases are judged by the classic rules; the deal code chooses their cards.

    >>> from cardkit import rage
    >>> ReadTheRules(rage)
    What do the rules say? The biggest number, Twins, ...
    """

    _activity = _kept_as = "rulings"

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._cases = cases(link.game, link.code)
        self._at = 0
        self._answers: dict[int, str] = {}
        self._rulings: dict[int, int] = {}
        self._draw()
        return (self._surface,)

    def _record(self) -> Record:
        places = range(len(self._cases))
        return {
            "at": self._at,
            "answers": [self._answers.get(place) for place in places],
            "rulings": [self._rulings.get(place) for place in places],
        }

    def _resume(self, work: Record) -> None:
        self._at = range(len(self._cases) + 1).index(work["at"])
        for place, case in enumerate(self._cases):
            if work["answers"][place] in case.options:
                self._answers[place] = work["answers"][place]
            if (ruling := work["rulings"][place]) is not None:
                self._rulings[place] = range(len(case.readings)).index(ruling)
        self._draw()

    def _act(self, act: str) -> None:
        match act.split(":"):
            case ["answer", option]:
                self._answers[self._at] = self._cases[self._at].options[int(option)]
            case ["rule", reading]:
                self._rulings[self._at] = int(reading)
            case ["go", step]:
                self._at += int(step)
        self._draw()
        self._keep()

    def _draw(self) -> None:
        case = self._cases[self._at] if self._at < len(self._cases) else None
        answer = self._answers.get(self._at)
        page = render(
            "classroom/rulings/rulings.html",
            cases=self._cases,
            at=self._at,
            case=case,
            table=draw_scene(self._scene(case), live=False).html if case else "",
            answer=answer,
            rulings=self._rulings,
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
