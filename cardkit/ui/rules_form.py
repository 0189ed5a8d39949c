"""Stock controls for choosing a rule set: an edition, and then any option."""

import re
from collections.abc import Callable
from contextlib import suppress

import ipywidgets

from cardkit.core.errors import InputError
from cardkit.core.options import Option, RuleSet, options, preset_name, presets

_HOUSE = "house rules"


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


class RulesForm(ipywidgets.VBox):  # type: ignore[misc]
    """Reading ``rules`` raises InputError while the controls hold something impossible.

    ``on_change`` is called, with no arguments, after each change that a person makes.
    """

    def __init__(
        self,
        rules: RuleSet,
        on_change: Callable[[], object] | None = None,
        *,
        label: str = "Rules",
        button: str = "Change an option",
    ) -> None:
        super().__init__()
        self._on_change, self._button = on_change, button
        self._filling = False
        self._controls: dict[str, ipywidgets.Widget] = {}
        self._edition = field(ipywidgets.Dropdown(description=label))
        self._more = ipywidgets.Button(description=button)
        self._options = fields()
        self.children = (fields(self._edition, self._more), self._options)
        self.rules = rules
        self._edition.observe(self._choose_edition, "value")
        self._more.on_click(self._show_options)

    @property
    def rules(self) -> RuleSet:
        values = {
            name: _numbers(control.value) if isinstance(control, ipywidgets.Text) else control.value
            for name, control in self._controls.items()
        }
        return self._rules.replace(**values)

    @rules.setter
    def rules(self, rules: RuleSet) -> None:
        self._rules, self._filling = rules, True
        name = preset_name(rules)
        if name is None:
            self._house = rules
        if name is None or not self._edition.options:
            self._edition.options = presets(rules) if name else (*presets(rules), _HOUSE)
        self._edition.value = name or _HOUSE
        for option, control in self._controls.items():
            value = getattr(rules, option)
            control.value = " ".join(map(str, value)) if isinstance(value, tuple) else value
        self._filling = False

    def _choose_edition(self, _change: object) -> None:
        if not self._filling:
            name = self._edition.value
            self.rules = self._house if name == _HOUSE else self._rules.preset(name)
            if self._on_change:
                self._on_change()

    def _change_option(self, _change: object) -> None:
        if self._filling:
            return
        # Whoever reads ``rules`` next gets the error, and has a place to show it.
        with suppress(InputError):
            self.rules = self.rules
        if self._on_change:
            self._on_change()

    def _show_options(self, _button: object) -> None:
        # Made only now: most people never look, and each control slows the page's loading.
        if not self._controls:
            for option in options(self._rules):
                control = self._controls[option.name] = field(_control(option))
                control.description = option.label
                control.observe(self._change_option, "value")
            self.rules = self._rules
        self._options.children = () if self._options.children else tuple(self._controls.values())
        self._more.description = "Hide the options" if self._options.children else self._button
