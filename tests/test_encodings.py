"""Text is read and written with a named encoding, as Windows' default is not UTF-8."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def unnamed(source):
    """The calls that leave the encoding to the system. ruff sees only paths whose type it knows."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            keywords = {each.arg for each in call.keywords}
            place = {"read_text": 0, "write_text": 1}.get(getattr(call.func, "attr", ""))
            runs_a_program = "text" in keywords and ast.unparse(call.func).startswith("subprocess.")
            if "encoding" not in keywords and (place == len(call.args) or runs_a_program):
                yield call


def test_every_call_names_its_encoding():
    folders = ("cardkit", "tests", "scripts", "benchmarks")
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    paths = [path for path in paths if re.search(rb"(read|write)_text|\btext=", path.read_bytes())]
    found = [f"{path}:{call.lineno}" for path in paths for call in unnamed(path.read_bytes())]
    assert found == []


def test_a_call_that_names_none_is_seen():
    source = "a.read_text(); a.write_text(b); subprocess.run(c, text=True); a.read_text('utf-8')"
    assert len(list(unnamed(source))) == 3
