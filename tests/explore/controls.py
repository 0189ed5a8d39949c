"""Set a lab panel's stock controls by their labels, and open the lab as the front door does."""

import re

import nbformat

from scripts.refresh_notebooks import NOTEBOOKS
from tests.clicking import control, text


def choose(panel, label, value):
    found = control(panel, label)
    is_a_label = hasattr(found, "options") and isinstance(value, str)
    setattr(found, "label" if is_a_label else "value", value)
    assert "Something went wrong" not in text(panel)


def front_door():
    """The first panel on the page that "New scoring" leads to."""
    door = (NOTEBOOKS / "start_here.ipynb").read_text(encoding="utf-8")
    page = nbformat.read(NOTEBOOKS / re.search(r"\[New scoring\]\((.*?)\)", door)[1], 4)
    _introduction, imports, panel, *_ = page.cells
    exec(imports.source, names := {})
    return eval(panel.source, names)
