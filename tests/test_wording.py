"""A page does not know whether it has a mouse or a finger, so it says neither "click" nor "tap"."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEVICE_WORD = re.compile(r"\b(tap|click)s?( |[.,]$)", re.IGNORECASE | re.MULTILINE)


def _strings(code: str) -> Iterator[str]:
    nodes = list(ast.walk(ast.parse(code)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return (str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)


def _words_on_screens() -> Iterator[tuple[Path, str]]:
    for path in ROOT.glob("cardkit/**/*.py"):
        if DEVICE_WORD.search(code := path.read_text(encoding="utf-8")):
            yield from ((path, text) for text in _strings(code))
    for path in ROOT.glob("cardkit/**/*.html"):
        yield path, re.sub(r"(?s){#.*?#}", "", path.read_text(encoding="utf-8"))
    for path in ROOT.glob("notebooks/**/[!.]*.ipynb"):
        yield from ((path, "".join(c["source"])) for c in json.loads(path.read_bytes())["cells"])


def test_no_screen_says_tap_or_click():
    found = {path for path, text in _words_on_screens() if DEVICE_WORD.search(text)}
    assert sorted(path.relative_to(ROOT).as_posix() for path in found) == []
