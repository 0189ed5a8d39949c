"""Set a lab panel's stock controls by their labels."""

import ipywidgets

from tests.clicking import shown, text


def choose(panel, label, value):
    control = next(each for each in shown(panel) if getattr(each, "description", "") == label)
    if isinstance(control, ipywidgets.Dropdown) and value in control._options_labels:
        control.label = value
    else:
        control.value = value
    assert "Something went wrong" not in text(panel)
