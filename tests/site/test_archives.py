"""Which of cardkit's files go to a pupil's browser."""

import ast
import inspect
from pathlib import Path

import cardkit
from cardkit.cli import print_command
from cardkit.site import archives
from cardkit.site.archives import cardkit_files

SHIPPED = cardkit_files()


def test_what_makes_worksheets_and_answer_keys_stays_off_the_site():
    # Found through the command that prints them, so that moving them cannot fool this test.
    folder = Path(inspect.getfile(print_command.for_lessons)).parent
    secret = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    assert {"worksheets.py", "key.html"} <= set(secret)
    assert [name for name, data in secret.items() if data in SHIPPED.values()] == []


def test_the_same_sources_get_another_address_under_another_pyodide(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "call", lambda *_: None)
    names = set()
    for folder in (tmp_path / "pyodide-1", tmp_path / "pyodide-2"):
        folder.mkdir()
        names.add(archives._compiled({"ours": {"a.py": b""}}, folder)["ours"].name)
    assert len(names) == 2


def test_each_lazy_package_has_the_stub_that_it_reads():
    lazy = [name for name, data in SHIPPED.items() if b".attach_stub(" in data]
    assert "cardkit/__init__.py" in lazy
    assert [name for name in lazy if f"{name}i" not in SHIPPED] == []


def test_no_module_on_the_site_starts_by_importing_one_that_is_kept_off():
    root = Path(cardkit.__file__).parents[1]
    wanted = {
        f"{node.module.replace('.', '/')}.py"
        for name, data in SHIPPED.items()
        if name.endswith(".py")
        for node in ast.parse(data).body
        if isinstance(node, ast.ImportFrom) and node.module.startswith("cardkit.")
    }
    assert {name for name in wanted if (root / name).exists()} <= set(SHIPPED)
