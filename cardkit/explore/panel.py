"""The base of the lab panels: it asks for a guess, then shows controls and findings.

A simulation's findings come a batch at a time, so the first answer is quick, the intervals narrow
on screen, and a click between two batches is answered.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from types import ModuleType
from typing import Any

import ipywidgets
import traitlets
from markupsafe import Markup

from cardkit.bots.roster import STEADY_NOTE
from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import InputError, whole_number
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Chart
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Text, row, stack
from cardkit.draw.stills import text_still
from cardkit.lab.arguments import read_pair
from cardkit.lab.reports import ordinal
from cardkit.ui.panel import Layout, Panel, Shown, State, Work
from cardkit.ui.rules_form import RulesForm, field

_GAMES = (500, 2000, 10_000)
_STILL_WIDTH = 420


class Lead(Page, template="explore/lead.html"):
    """A paragraph whose first words are bold."""

    bold: str
    text: str = ""


class Folded(Page, template="explore/folded.html"):
    """Parts and a list of sentences, which are hidden until the ``title`` is clicked."""

    title: str
    parts: Sequence[Page] = ()
    sentences: Sequence[str] = ()


@dataclass(frozen=True)
class GuessPrompt:
    """``choices`` gives the number that each button stands for. ``shown`` goes above them, and
    ``correction`` names the right choice after a wrong guess."""

    text: str
    choices: Mapping[str, float]
    shown: Page | None = None
    correction: str = "The nearest answer is: {}."


@dataclass(frozen=True)
class Section:
    """Sentences, with the chart or the table behind them. The first of ``rows`` has headings."""

    sentences: Sequence[str] = ()
    chart: Chart | None = None
    rows: Sequence[Sequence[object]] = ()
    heading: str = ""


@dataclass(frozen=True)
class Findings:
    """A ``result``, put into words and charts. ``basis`` says what it rests on, and ``done`` is how
    much of the work that is, from 0 to 1. The choice nearest to any of ``answers`` is a good guess.
    """

    result: Any
    sections: Sequence[Section]
    basis: str
    answers: Sequence[float] = ()
    done: float = 1


class _Progress(Page, template="explore/progress.html"):
    done: float
    pause: Button
    timer: Page | None


class _Board(Page, template="explore/findings.html"):
    found: Findings
    reply: Message
    is_working: bool
    progress: Page | None

    @property
    def spoken(self) -> str:
        said = (each for section in self.found.sections for each in section.sentences)
        return "" if self.is_working else " ".join([self.reply.text, *said]).strip()


def simulated(what: str, bot: str = "") -> str:
    """The basis of findings that come from a simulation."""
    caution = f" {STEADY_NOTE}" if bot == "steady" else ""
    luck = "Brackets and whiskers show how far luck may have moved a figure (95%)."
    return f"From {what}. {luck}{caution}"


class LabPanel(Panel):
    """``rules`` can be read and set. ``result`` has the figures on show, and is None without any.

    A subclass calls ``_begin_with`` first and ``super().__init__`` last. It writes ``_find`` and
    ``_body``, and calls ``_changed`` when there is something new to find.
    """

    rules = State[RuleSet]()
    result = State[Any](None, allow_none=True, read_only=True)

    _rules_label = "Rules"
    _is_offering = False

    def __init__(self, title: str, question: GuessPrompt | None, layout: Layout) -> None:
        self._heading, self._question = Text(title, "heading"), question
        self._guess = self._problem = ""
        self._work: Work[Findings | None] = Work(())
        self._is_asking = question is not None
        if not question:
            self._start()
        if self._problem:  # An impossible request is an error in the cell that made it.
            raise InputError(self._problem)
        self.observe(self._follow_rules, "rules")
        super().__init__(layout, css="ck-lab")

    def _find(self) -> Iterator[Findings]:
        """Ever better answers for the controls as they stand. InputError if they are impossible."""
        raise NotImplementedError

    def _body(self) -> Shown:
        """What is on show after the guess: the ``_heading``, controls and ``_findings``."""
        raise NotImplementedError

    def _begin_with(self, rules: RuleSet | ModuleType) -> None:
        self._given = self.rules = rules_of(rules)
        self._game = describe(self.rules)

    @cached_property
    def _offers(self) -> dict[ipywidgets.Dropdown, Callable[[], Iterable[Any]]]:
        return {}

    @traitlets.validate("rules")
    def _check_rules(self, proposal: traitlets.Bunch) -> RuleSet:
        return read_pair(self._given, proposal.value)[1]

    @cached_property
    def _form(self) -> RulesForm:
        return RulesForm(self.rules, self._window.guarded(self._read_form), label=self._rules_label)

    def _read_form(self) -> None:
        if not self._form.problem:
            self.rules = self._form.rules

    def _take(self, rules: RuleSet) -> None:
        """Use these rules in place of whatever is in the form."""
        self._form.rules = self.rules = rules

    def _follow_rules(self, _change: object) -> None:
        self._form.follow(self.rules)
        self._on_new_rules()

    def _on_new_rules(self) -> None:
        self._changed()

    def _dropdown(
        self, label: str, options: Callable[[], Iterable[Any]], value: object
    ) -> ipywidgets.Dropdown:
        """The ``options`` are asked for again at each change, so they can follow the rules."""
        control = ipywidgets.Dropdown(description=label, options=list(options()), value=value)
        control.observe(self._window.guarded(self._chosen), "value")
        self._offers[control] = options
        return field(control)

    def _chosen(self, _change: object) -> None:
        if not self._is_offering:
            self._changed()

    def _offer_again(self) -> None:
        """A choice that has gone gives way to the nearest number, or else to the first choice."""
        for control, options in self._offers.items():
            if (offered := tuple(options())) != tuple(control.options):
                values = [each[1] if type(each) is tuple else each for each in offered]
                was, self._is_offering = control.value, True
                control.options = offered
                control.value = min(values, key=lambda it: _distance(it, was))
                self._is_offering = False

    def _tables(self) -> Sequence[int]:
        """The numbers of players to choose from."""
        return self._game.player_counts(self.rules)

    def _players_dropdown(self, players: object) -> ipywidgets.Dropdown:
        counts = self._tables()
        chosen = whole_number("The number of players", players, counts[0], counts[-1])
        return self._dropdown("Players", self._tables, chosen)

    def _seat_dropdown(self, label: str, seat: int) -> ipywidgets.Dropdown:
        return self._dropdown(
            label, lambda: [(ordinal(n + 1), n) for n in range(self._tables()[-1])], seat
        )

    def _games_dropdown(self, games: object) -> ipywidgets.Dropdown:
        chosen = whole_number("games", games, 100, 200_000)
        choices = [(f"{each:,}", each) for each in sorted({*_GAMES, chosen})]
        return self._dropdown("Games", lambda: choices, chosen)

    def _changed(self, guess: str = "") -> None:
        """The question was about the panel as it began, so a change drops it and any old guess."""
        self._guess, self._is_asking = guess, False
        self._start()

    def _start(self) -> None:
        self._problem, self._work = "", Work(self._steps())
        self._work.step()

    def _steps(self) -> Iterator[Findings | None]:
        try:
            self._offer_again()
            for found in self._find():
                self.set_trait("result", found.result)
                yield found
        except InputError as error:
            self._problem = str(error)
            self.set_trait("result", None)
            yield None

    def _pause(self) -> None:
        self._work.is_paused = not self._work.is_paused

    def _page(self) -> Shown:
        if not (self._is_asking and (question := self._question)):
            return self._body()
        guesses = [
            Button(each, partial(self._changed, each), "primary") for each in question.choices
        ]
        return stack(
            self._heading,
            Lead("Guess first.", question.text),
            question.shown,
            row(*guesses, Button("Just show me", self._changed, "quiet")),
            css="ck-box ck-lab-guess",
        )

    def _findings(self) -> Page:
        """The findings, or else what is wrong with the controls."""
        return Message(self._form.problem, "bad") if self._form.problem else self._board()

    def _board(self) -> Page:
        if not (found := self._work.latest):
            return Message(self._problem, "bad")
        is_working = found.done < 1 and not self._work.is_paused
        return _Board(found, self._reply(found), is_working, self._progress(found))

    def _progress(self, found: Findings) -> Page | None:
        """It holds the timer, so the work goes on only while it is on show."""
        if found.done == 1:
            return None
        timer = self._work.timer
        pause = Button("Pause", self._pause, "quiet") if timer else Button("Go on", self._pause)
        return _Progress(found.done, pause, timer)

    def _reply(self, found: Findings) -> Message:
        """What to say of the guess."""
        if not (self._guess and self._question and found.answers):
            return Message("")
        choices, guessed = self._question.choices, f"You guessed: {self._guess}."
        right = [
            min(choices, key=lambda label: abs(choices[label] - answer)) for answer in found.answers
        ]
        if found.done < 1:
            return Message(f"{guessed} So far the nearest answer is: {right[0]}.")
        if self._guess in right:
            return Message(f"{guessed} Well judged!", "good")
        return Message(f"{guessed} {self._question.correction.format(right[0])}")

    def _summary(self) -> str:
        return f"<{type(self).__name__}: {self._heading.text}>"

    def _still(self) -> Markup:
        """Never the finished simulation, which would hold up the page that shows it."""
        title, found = self._heading.text, self._work.latest
        if self._question:
            lines = [f"Guess first. {self._question.text}"]
            return text_still(title, lines, buttons=list(self._question.choices))
        chart = next((each.chart for each in found.sections if each.chart), None) if found else None
        return chart.still(_STILL_WIDTH) if chart else text_still(title)


def _distance(one: object, other: object) -> int:
    return abs(one - other) if isinstance(one, int) and isinstance(other, int) else one != other
