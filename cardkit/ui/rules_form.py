"""Stock controls for choosing a rule set: an edition, a way to score, and then any option."""

import re
from collections.abc import Callable, Sequence
from types import ModuleType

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
    control.add_class("ck-field")
    return control


def fields(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    """Controls side by side, wrapping as they must."""
    box = ipywidgets.Box(controls)
    box.add_class("ck-fields")
    return box


def _control(option: Option) -> ipywidgets.Widget:
    match option.default:
        case bool():
            return ipywidgets.Dropdown(options=[("no", False), ("yes", True)])
        case int():
            return ipywidgets.IntText()
        case str():
            return ipywidgets.Dropdown(options=[(c.replace("_", " "), c) for c in option.choices])
    return ipywidgets.Text(continuous_update=False)


def _numbers(text: str) -> list[int | str]:
    """Words that are not numbers are passed on, so that the option's own error names them."""
    words = re.findall(r"[^\s,]+", text)
    return [int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else word for word in words]


class _Sums(Page, template="ui/formula_box.html"):
    sums: Sequence[tuple[str, int]]
    problem: str


class _Help(Page, template="ui/formula_help.html"):
    language: Language


class FormulaBox(ipywidgets.VBox):  # type: ignore[misc]
    """A box to type a scoring formula in, with worked scores or a message under it."""

    def __init__(self, language: Language, on_typing: Callable[[object], None]) -> None:
        self.text = field(ipywidgets.Text(description="Formula", placeholder=language.example))
        self.text.observe(on_typing, "value")
        self._sums = ipywidgets.HTML()
        guide = ipywidgets.HTML(str(_Help(language).html))
        super().__init__([self.text, self._sums, guide])
        self.add_class("ck-formula")

    def show(self, rules: RuleSet, problem: str = "") -> None:
        self._sums.value = str(_Sums(worked_scores(rules), problem).html)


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
        self._first = self._rules = rules = rules_of(rules)
        self._on_change, self._is_part = _on_change, _on_change is not None
        self._label, self._button = str(label), str(button)
        self._filling = self._shows_options = False
        self._controls: dict[str, ipywidgets.Widget] = {}
        self._edition = field(ipywidgets.Dropdown())
        self._more = ipywidgets.Button(description=self._button)
        self._options = fields()
        self._scoring = scoring_option(rules)
        self._language = self._scoring.language if self._scoring else None
        self._formula: FormulaBox | None = None
        systems = self._language.systems if self._language else {}
        self._system = field(
            ipywidgets.Dropdown(description="Scoring", options=[_USUAL, *systems, _OWN])
        )
        self._top = fields()
        self.rules = rules
        self._edition.observe(self._choose_edition, "value")
        self._system.observe(self._choose_system, "value")
        self._more.on_click(self._show_options)
        self.observe(lambda _: self.follow(self.value), "value")
        super().__init__(layout)

    @traitlets.validate("value")
    def _check_value(self, proposal: traitlets.Bunch) -> RuleSet:
        return read_rules(proposal.value, self._first)

    def _page(self) -> Shown:
        self._edition.description = self._label or capital(
            self.description.replace("_", " ") or "rules"
        )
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
        if self._formula:
            values["scoring"] = self._formula.text.value
        return self._rules.replace(**values)

    @rules.setter
    def rules(self, rules: RuleSet) -> None:
        self._fill(rules, typing=False)

    def follow(self, rules: RuleSet) -> None:
        """Show these rules. If they came from this form, what is being typed is left alone."""
        if rules != self._rules:
            self.rules = rules

    def _fill(self, rules: RuleSet, *, typing: bool) -> None:
        """While somebody is ``typing`` a formula, its box stays open and its text is left alone."""
        self._rules, self._filling, self.problem = rules, True, ""
        name = preset_name(rules)
        if name is None:
            self._house = rules
        if name is None or not self._edition.options:
            self._edition.options = presets(rules) if name else (*presets(rules), _HOUSE)
        self._edition.value = name or _HOUSE
        for option, control in self._controls.items():
            value = getattr(rules, option)
            control.value = " ".join(map(str, value)) if isinstance(value, tuple) else value
        self._fill_scoring(typing)
        self._list_options()
        self._filling, self.formula_problem = False, ""
        self.value = rules

    def _fill_scoring(self, typing: bool) -> None:
        text = getattr(self._rules, "scoring", "")
        if self._language and self._scoring:
            names = {formula: name for name, formula in self._language.systems.items()}
            self._system.value = _OWN if typing else names.get(text, _OWN if text else _USUAL)
            if (text or typing) and not self._formula:
                self._formula = FormulaBox(self._language, self._type_formula)
        if self._formula:
            self._formula.show(self._rules)
            if not typing:
                self._formula.text.value = text
        box = [self._formula] if text or typing else []
        system = [self._system] if self._language else []
        self._top.children = (self._edition, *system, *box, self._more)

    def _choose_system(self, _change: object) -> None:
        if self._filling or not self._language:
            return
        if self._system.value == _OWN:
            self._fill(self._rules, typing=True)
            return
        text = self._language.systems.get(self._system.value, "")
        try:
            self.rules = self._rules.replace(scoring=text)
        except InputError:  # It cannot be checked with so many hand sizes. The box says so.
            self._fill(self._rules, typing=True)
            assert self._formula
            self._formula.text.value = text
        else:
            self._changed()

    def _type_formula(self, _change: object) -> None:
        if self._filling or not self._formula:
            return
        try:
            self._fill(self.rules, typing=True)
        except InputError as error:
            self._formula.show(self._rules, str(error))
            self.formula_problem = str(error)
        else:
            self._changed()

    def _changed(self) -> None:
        if self._on_change:
            self._on_change()

    def _choose_edition(self, _change: object) -> None:
        if not self._filling:
            name = self._edition.value
            self.rules = self._house if name == _HOUSE else self._rules.preset(name)
            self._changed()

    def _change_option(self, _change: object) -> None:
        if self._filling:
            return
        try:
            self.rules = self.rules
        except InputError as error:
            self.problem = str(error)
        self._changed()

    def _show_options(self, _button: object) -> None:
        # Made only now: most people never look, and each control slows the page's loading.
        if not self._controls:
            for option in options(self._rules):
                if option.language:
                    continue
                control = self._controls[option.name] = field(_control(option))
                control.description = option.label
                control.observe(self._change_option, "value")
            self._fill(self._rules, typing=self._system.value == _OWN)
        self._shows_options = not self._shows_options
        self._list_options()

    def _list_options(self) -> None:
        """Those that the formula overrides are left out."""
        has_formula = bool(getattr(self._rules, "scoring", ""))
        unused = self._scoring.overrides if self._scoring and has_formula else ()
        listed = [control for name, control in self._controls.items() if name not in unused]
        self._options.children = listed if self._shows_options else ()
        self._more.description = "Hide the options" if self._shows_options else self._button
