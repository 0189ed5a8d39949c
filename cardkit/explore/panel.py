"""The base of the lab panels: it asks for a guess, then shows controls and findings.

A simulation's findings come a batch at a time, so the first answer is quick, the intervals narrow
on screen, and a click between two batches is answered.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import ipywidgets
from markupsafe import Markup

from cardkit.bots.roster import STEADY_NOTE
from cardkit.core.errors import InputError, whole_number
from cardkit.draw.chart import Chart
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.ui import rules_form
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface

_SLIDER_REST = 0.08
_GAMES = (500, 2000, 10_000)
_STILL_WIDTH = 420


@dataclass(frozen=True)
class GuessPrompt:
    """``choices`` gives the number that each button stands for. ``shown`` goes above them, and
    ``correction`` names the right choice after a wrong guess."""

    text: str
    choices: Mapping[str, float]
    shown: Markup = field(default_factory=Markup)
    correction: str = "The nearest answer is: {}."


@dataclass(frozen=True)
class Section:
    """Sentences, with the chart or the table behind them. The first of ``rows`` has headings."""

    sentences: Sequence[str] = ()
    chart: Chart | None = None
    rows: Sequence[Sequence[object]] = ()
    heading: str = ""
    note: str = ""


@dataclass(frozen=True)
class Findings:
    """``basis`` says what they rest on, and ``done`` is how much of the work that is, from 0 to 1.

    The choice nearest to any of ``answers`` is a right guess.
    """

    sections: Sequence[Section]
    basis: str
    answers: Sequence[float] = ()
    done: float = 1


def simulated(what: str, bot: str = "") -> str:
    """The basis of findings that come from a simulation."""
    caution = f" {STEADY_NOTE}" if bot == "steady" else ""
    luck = "Brackets and whiskers show how far luck may have moved a figure (95%)."
    return f"From {what}. {luck}{caution}"


class LabPanel(Panel):
    """A subclass checks its arguments, calls ``super().__init__`` last, and writes ``_find``.

    ``controls`` go above the findings and ``extras`` below.
    """

    def __init__(
        self,
        title: str,
        question: GuessPrompt | None,
        controls: Sequence[ipywidgets.Widget],
        extras: Sequence[ipywidgets.Widget] = (),
    ) -> None:
        super().__init__()
        self.add_class("ck-lab")
        self._title, self._question, self._guess = title, question, ""
        self._head, self._board = Surface(), Surface()
        self._everything = (self._head, *controls, self._board, *extras)
        self._found: Findings | None = None
        self._problem, self._is_paused = "", False
        self._in_view = 0  # A subclass counts this up to have the findings scrolled into view.
        if question:
            page = render("explore/guess.html", title=title, question=question)
            self._head.show(page, self._guessed)
            self._lay_out(self._head)
        else:
            self._open()
            self._start()  # Here, an impossible request is an error in the cell that made it.

    def _find(self) -> Iterator[Findings]:
        """Ever better answers for the controls as they stand. InputError if they are impossible."""
        raise NotImplementedError

    def _dropdown(self, label: str, options: Iterable[Any], value: object) -> ipywidgets.Dropdown:
        control = ipywidgets.Dropdown(description=label, options=list(options), value=value)
        control.observe(self._guarded(lambda _: self._changed()), "value")
        return rules_form.field(control)

    def _games_dropdown(self, games: object) -> ipywidgets.Dropdown:
        chosen = whole_number("games", games, 100, 200_000)
        choices = [(f"{each:,}", each) for each in sorted({*_GAMES, chosen})]
        return self._dropdown("Games", choices, chosen)

    def _changed(self) -> None:
        self._guess = ""
        self._restart()

    def _changing(self) -> None:
        """A slider sends every step of a drag, so wait until it rests before drawing."""
        self._board.after(_SLIDER_REST, self._changed)

    def _guessed(self, act: str) -> None:
        self._guess = act.partition(":")[2]
        self._restart()
        self._open()

    def _open(self) -> None:
        self._head.show(render("explore/head.html", title=self._title))
        self._lay_out(*self._everything)

    def _restart(self) -> None:
        try:
            self._start()
        except InputError as error:
            self._found, self._problem = None, str(error)
            self._show_findings()

    def _start(self) -> None:
        self._steps, self._problem, self._is_paused = self._find(), "", False
        self._step()

    def _step(self) -> None:
        self._found = next(self._steps, None)
        self._show_findings()

    def _above_findings(self) -> Markup:
        """Buttons that bring the findings into view have to share their surface. See ``_press``."""
        return Markup()

    def _press(self, act: str) -> None:
        self._is_paused = act == "pause"
        self._show_findings()

    def _show_findings(self) -> None:
        found = self._found
        is_working = bool(found and found.done < 1 and not self._is_paused)
        reply, tone = self._reply(found) if found else (self._problem, "bad")
        page = render(
            "explore/findings.html",
            above=self._above_findings(),
            found=found,
            is_working=is_working,
            reply=reply,
            tone=tone,
            in_view=self._in_view,
        )
        said = [each for section in found.sections for each in section.sentences] if found else []
        announce = "" if is_working else " ".join([reply, *said]).strip()
        self._board.show(page, self._press, announce=announce)
        if is_working:
            self._board.after(0, self._step)

    def _reply(self, found: Findings) -> tuple[str, str]:
        """What to say of the guess, and in what tone."""
        if not (self._guess and self._question and found.answers):
            return "", "info"
        choices, guessed = self._question.choices, f"You guessed: {self._guess}."
        right = [
            min(choices, key=lambda label: abs(choices[label] - answer)) for answer in found.answers
        ]
        if found.done < 1:
            return f"{guessed} So far the nearest answer is: {right[0]}.", "info"
        if self._guess in right:
            return f"{guessed} Well judged!", "good"
        return f"{guessed} {self._question.correction.format(right[0])}", "info"

    def _summary(self) -> str:
        return f"<{type(self).__name__}: {self._title}>"

    def _still(self) -> Markup:
        """Never the finished simulation, which would hold up the page that shows it."""
        if self._question:
            lines = [f"Guess first. {self._question.text}"]
            return text_still(self._title, lines, buttons=list(self._question.choices))
        charts = (each.chart for each in (self._found.sections if self._found else ()))
        chart = next(filter(None, charts), None)
        return chart.still(_STILL_WIDTH) if chart else text_still(self._title)
