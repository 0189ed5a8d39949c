"""The base of the lab panels: it asks for a guess, then shows controls and findings."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import ipywidgets
from markupsafe import Markup
from PIL.Image import Image

from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render
from cardkit.lab.compiling import COMPILING, is_ready, prepare
from cardkit.lab.reports import Report
from cardkit.plots.figure import Plot, bundle, picture, png, poster
from cardkit.ui import rules_form
from cardkit.ui.panel import Panel
from cardkit.ui.surface import Surface

_SLIDER_REST = 0.08


@dataclass(frozen=True)
class GuessPrompt:
    """``choices`` gives the number that each button stands for. ``shown`` goes above them."""

    text: str
    choices: Mapping[str, float]
    shown: Markup = field(default_factory=Markup)


@dataclass(frozen=True)
class Findings:
    """The choice nearest to any of ``answers`` is a right guess."""

    report: Report
    plots: Sequence[Plot]
    answers: Sequence[float] = ()


class LabPanel(Panel):
    """A subclass checks its arguments, calls ``super().__init__`` last, and writes ``_find``.

    ``controls`` go above the findings and ``extras`` below. ``simulates`` names the rules whose
    kernel must be compiled first.
    """

    def __init__(
        self,
        title: str,
        question: GuessPrompt | None,
        controls: Sequence[ipywidgets.Widget],
        extras: Sequence[ipywidgets.Widget] = (),
        simulates: RuleSet | None = None,
    ) -> None:
        super().__init__()
        self.add_class("ck-lab")
        self._title, self._question, self._simulates = title, question, simulates
        self._head, self._board = Surface(), Surface()
        self._everything = (self._head, *controls, self._board, *extras)
        self._found: tuple[Findings, list[Image]] | None = None
        if question:
            page = render("explore/guess.html", title=title, question=question)
            self._head.show(page, self._guessed)
            self._lay_out(self._head)
        else:
            self._drawn()  # Here, an impossible request is an error in the cell that made it.
            self._open()

    def _find(self) -> Findings:
        """The answer for the controls as they stand. Raises InputError if they are impossible."""
        raise NotImplementedError

    def _dropdown(self, label: str, options: Iterable[Any], value: object) -> ipywidgets.Dropdown:
        control = ipywidgets.Dropdown(description=label, options=list(options), value=value)
        control.observe(self._guarded(lambda _: self._changed()), "value")
        return rules_form.field(control)

    def _changed(self) -> None:
        self._found = None
        self._say()
        self._show_findings()

    def _changing(self) -> None:
        """A slider sends every step of a drag, so wait until it rests before drawing."""
        self._found = None
        self._board.after(_SLIDER_REST, self._changed)

    def _guessed(self, act: str) -> None:
        assert self._question
        self._say("Working it out…")
        self._open()
        choices = self._question.choices
        guess = act.removeprefix("guess:")
        if guess in choices and self._found:
            right = [
                min(choices, key=lambda label: abs(choices[label] - answer))
                for answer in self._found[0].answers
            ]
            if guess in right:
                self._say(f"You guessed: {guess}. Well judged!", "good")
            else:
                self._say(f"You guessed: {guess}. The best guess was: {right[0]}.")

    def _open(self) -> None:
        self._show_findings()
        self._lay_out(*self._everything)
        self._say()

    def _say(self, text: str = "", tone: str = "info") -> None:
        page = render("explore/head.html", title=self._title, text=text, tone=tone)
        self._head.show(page, announce=text)

    def _show_findings(self) -> None:
        self._board.add_class("ck-lab-busy")
        try:
            if self._simulates and not is_ready(self._simulates):
                self._say("Loading the simulator…")
                prepare(self._simulates, lambda: self._say(COMPILING))
                self._say()
            findings, pictures = self._drawn()
        except InputError as error:
            self._board.show(render("message.html", text=str(error), tone="bad"))
            return
        finally:
            self._board.remove_class("ck-lab-busy")
        plots = [(png(each), plot.alt) for each, plot in zip(pictures, findings.plots, strict=True)]
        page = render("explore/findings.html", report=findings.report, plots=plots)
        self._board.show(page, announce=" ".join(findings.report.sentences))

    def _drawn(self) -> tuple[Findings, list[Image]]:
        if not self._found:
            findings = self._find()
            self._found = findings, [picture(plot) for plot in findings.plots]
        return self._found

    def _summary(self) -> str:
        return f"<{type(self).__name__}: {self._title}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The still is a PNG, which nbval leaves alone; the figures in it are in the text."""
        live = ipywidgets.VBox._repr_mimebundle_(self, **kwargs)
        if os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
            return live  # Voila saves no still, and would show nothing until the compiling ended.
        try:
            findings, pictures = self._drawn()
        except InputError:
            return live
        report = findings.report
        heading = f"Guess first. {self._question.text}" if self._question else self._title
        still = poster(heading, pictures, [*report.sentences, f"{report.title}."])
        alt = " ".join([heading, *(plot.alt for plot in findings.plots), *report.sentences])
        data, metadata = bundle(still, f"{self!r}\n{report}", alt)
        return live | data, metadata
