"""Set a lab panel's stock controls by their labels."""

from tests.clicking import control, text


def choose(panel, label, value):
    found = control(panel, label)
    is_a_label = hasattr(found, "options") and isinstance(value, str)
    setattr(found, "label" if is_a_label else "value", value)
    assert "Something went wrong" not in text(panel)
