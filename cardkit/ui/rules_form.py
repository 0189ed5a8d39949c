"""Stock controls for choosing a rule set: an edition, a way to score, and then any option."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any

import ipywidgets
import traitlets
from markupsafe import Markup

from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import InputError, quoted
from cardkit.core.formula import Language
from cardkit.core.options import (
    Option,
    RuleSet,
    edition_name,
    options,
    overridden,
    preset_name,
    presets,
    read_rules,
    scoring_option,
    worked_scores,
)
from cardkit.core.words import capital
from cardkit.draw.pages import Message, Page
from cardkit.draw.stills import text_still
from cardkit.ui.panel import Layout, Panel, Shown, State

_HOUSE = "house rules"
_USUAL, _OWN = "As usual", "Your own formula"


def field(control: ipywidgets.Widget) -> ipywidgets.Widget:
    """Put a control's label above it, where it has room on a phone."""
    return control.add_class("ck-field")


def fields(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    """Controls side by side, wrapping as they must."""
    return ipywidgets.Box(controls).add_class("ck-fields")


def yes_or_no(label: str, value: bool = False) -> ipywidgets.Dropdown:
    options = [("no", False), ("yes", True)]
    return ipywidgets.Dropdown(description=label, options=options, value=value)


def _control(option: Option) -> ipywidgets.Widget:
    match option.default:
        case bool():
            return yes_or_no(option.label)
        case int():
            return ipywidgets.IntText(description=option.label)
        case str():
            choices = [(each.replace("_", " "), each) for each in option.choices]
            return ipywidgets.Dropdown(description=option.label, options=choices)
    return ipywidgets.Text(description=option.label, continuous_update=False)


def _numbers(text: str) -> list[int | str]:
    """Words that are not numbers are passed on, so that the option's own error names them."""
    words = re.findall(r"[^\s,]+", text)
    return [int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else word for word in words]


class _Sums(Page, template="ui/formula_box.html"):
    sums: Sequence[tuple[str, int]]
    problem: str


class _Help(Page, template="ui/formula_help.html"):
    language: Language


class RulesForm(Panel, ipywidgets.ValueWidget):  # type: ignore[misc]
    """Choose a rule set, starting from ``rules`` or a game's classic ones. It suits ``interact``.

    ``value`` is the rule set, which you may observe, link or set. While the controls hold something
    impossible, the form says why and ``value`` stays as it was.

    >>> from cardkit import rage
    >>> form = RulesForm(rage)
    >>> form.value = "fundex"
    >>> form.value == rage.Rules.preset("fundex")
    True
    """

    value = State[RuleSet]()
    description = State[str]("")
    problem = State[str]("")
    formula_problem = State[str]("")

    def __init__(
        self,
        rules: RuleSet | ModuleType,
        _on_change: Callable[[], object] | None = None,
        *,
        label: str = "",
        button: str = "Change an option",
        layout: Layout = None,
    ) -> None:
        # A panel that holds a form passes ``_on_change``, and shows any ``problem`` itself. It is
        # called after each change that a person makes, except for a half-typed formula.
        if _on_change is not None and not callable(_on_change):
            raise InputError(f"RulesForm takes one rule set, and not also {quoted(_on_change)}.")
        self._first = self._rules = self._house = rules = rules_of(rules)
        self._on_change, self._is_part = _on_change or (lambda: None), _on_change is not None
        self._label, self._button = str(label), str(button)
        self._is_filling = self._is_typing = self._shows_options = False
        scoring = scoring_option(rules)
        self._language = scoring.language if scoring else None
        self._systems = {_USUAL: "", **(self._language.systems if self._language else {})}
        systems = ipywidgets.Dropdown(description="Scoring", options=[*self._systems, _OWN])
        self._system = self._watched(systems, self._choose_system)
        self._edition = self._watched(ipywidgets.Dropdown(), self._choose_edition)
        self._controls: dict[str, ipywidgets.Widget] = {}
        self._more = ipywidgets.Button()
        self._more.on_click(self._switch_options)
        self._top, self._options = fields(), fields()
        self.rules = rules
        self.observe(lambda _: self.follow(self.value), "value")
        super().__init__(layout)

    @traitlets.validate("value")
    def _check_value(self, proposal: traitlets.Bunch) -> RuleSet:
        return read_rules(proposal.value, self._first)

    def _page(self) -> Shown:
        name = self.description.replace("_", " ") or "rules"
        self._edition.description = self._label or capital(name)
        self._more.description = "Hide the options" if self._shows_options else self._button
        scoring = [self._system] if self._language else []
        if self._formula or self._is_typing:
            scoring.append(self._formula_box)
            sums = _Sums(worked_scores(self._rules), self.formula_problem)
            self._formula_box.children[1].value = str(sums.html)
        self._top.children = (self._edition, *scoring, self._more)
        unused = overridden(self._rules)
        listed = [control for name, control in self._controls.items() if name not in unused]
        self._options.children = listed if self._shows_options else ()
        return [self._top, self._options, None if self._is_part else Message(self.problem, "bad")]

    def _summary(self) -> str:
        return f"<RulesForm: {describe(self._first).title}, {edition_name(self._first)}>"

    def _still(self) -> Markup:
        title = f"{describe(self._first).title}: {edition_name(self._first)}"
        return text_still(title, buttons=[self._button])

    @property
    def rules(self) -> RuleSet:
        """What the controls hold. Unlike ``value``, it raises InputError if that is impossible."""
        values = {
            name: _numbers(control.value) if isinstance(control, ipywidgets.Text) else control.value
            for name, control in self._controls.items()
        }
        if self._formula or self._is_typing:
            values["scoring"] = self._formula_box.children[0].value
        return self._rules.replace(**values)

    @rules.setter
    def rules(self, rules: RuleSet) -> None:
        self._fill(rules, typing=False)

    def follow(self, rules: RuleSet) -> None:
        """Show these rules. If they came from this form, what is being typed is left alone."""
        if rules != self._rules:
            self.rules = rules

    @property
    def _formula(self) -> str:
        return getattr(self._rules, "scoring", "")

    @cached_property
    def _formula_box(self) -> ipywidgets.VBox:
        """The text to type in; worked scores, or what is wrong with it; and help."""
        assert self._language
        text = ipywidgets.Text(description="Formula", placeholder=self._language.example)
        guide = ipywidgets.HTML(str(_Help(self._language).html))
        parts = [self._watched(text, self._type_formula), ipywidgets.HTML(), guide]
        return ipywidgets.VBox(parts).add_class("ck-formula")

    def _watched(
        self, control: ipywidgets.Widget, handler: Callable[[Any], object]
    ) -> ipywidgets.Widget:
        """The handler gets each value that a person gives the control."""
        control.observe(lambda change: self._is_filling or handler(change.new), "value")
        return field(control)

    def _fill(self, rules: RuleSet, *, typing: bool) -> None:
        """While somebody is ``typing`` a formula, its box stays open and its text is left alone."""
        self._rules, self._is_typing, self._is_filling = rules, typing, True
        if (name := preset_name(rules)) is None:
            self._house = rules
        if name is None or not self._edition.options:
            self._edition.options = presets(rules) if name else (*presets(rules), _HOUSE)
        self._edition.value = name or _HOUSE
        for option, control in self._controls.items():
            value = getattr(rules, option)
            control.value = " ".join(map(str, value)) if isinstance(value, tuple) else value
        names = {formula: name for name, formula in self._systems.items()}
        self._system.value = _OWN if typing else names.get(self._formula, _OWN)
        if self._formula and not typing:
            self._formula_box.children[0].value = self._formula
        self._is_filling = False
        with self._window.changing():
            self.problem = self.formula_problem = ""
            self.value = rules

    def _choose_edition(self, name: str) -> None:
        self.rules = self._house if name == _HOUSE else self._rules.preset(name)
        self._on_change()

    def _choose_system(self, name: str) -> None:
        if name == _OWN:
            self._begin_typing(self._formula)
            return
        try:
            self.rules = self._rules.replace(scoring=self._systems[name])
        except InputError:  # It cannot be checked with so many hand sizes. The box says so.
            self._begin_typing(self._systems[name])
        else:
            self._on_change()

    def _begin_typing(self, text: str) -> None:
        self._fill(self._rules, typing=True)
        self._formula_box.children[0].value = text

    def _type_formula(self, _text: str) -> None:
        try:
            self._fill(self.rules, typing=True)
        except InputError as error:
            self.formula_problem = str(error)
        else:
            self._on_change()

    def _change_option(self, _value: object) -> None:
        try:
            self.rules = self.rules
        except InputError as error:
            self.problem = str(error)
        self._on_change()

    def _switch_options(self, _button: object) -> None:
        self._shows_options = not self._shows_options
        # Made only now: most people never look, and each control slows the page's loading.
        if not self._controls:
            self._controls = {
                option.name: self._watched(_control(option), self._change_option)
                for option in options(self._rules)
                if not option.language
            }
            self._fill(self._rules, typing=self._is_typing)
        self._window.draw()
