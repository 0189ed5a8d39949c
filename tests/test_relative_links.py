"""Every relative link in the notebooks and the docs leads to a file, and to a heading in it."""

import html
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest

from cardkit.site.notebooks import files_in
from cardkit.site.pages import markdown, read_cell

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
DOCUMENTS = [
    *ROOT.glob("*.md"),
    *sorted((ROOT / "docs").rglob("*.md")),
    *(NOTEBOOKS / name for name in files_in(NOTEBOOKS, "*.ipynb")),
]


@cache
def rendered(path: Path) -> str:
    if path.suffix != ".ipynb":
        return markdown(path.read_text(encoding="utf-8"))
    cells = [read_cell(*each) for each in enumerate(nbformat.read(path, as_version=4).cells)]
    outputs = [output.markup or "" for cell in cells for output in cell.outputs]
    return "".join([cell.prose or "" for cell in cells] + outputs)


def anchors(path: Path) -> set[str]:
    ids = {html.unescape(found) for found in re.findall(r'\bid="([^"]*)"', rendered(path))}
    as_on_github = {re.sub(r"[^\w-]", "", each.lower()) for each in ids}
    return ids if path.suffix == ".ipynb" else as_on_github


def broken_links(path: Path, within: Path) -> list[str]:
    broken = []
    for link in re.findall(r'<(?:a|img)\b[^>]*?\b(?:href|src)="([^"]*)"', rendered(path)):
        url = urlsplit(html.unescape(link))
        if url.scheme:
            continue
        target = (path.parent / unquote(url.path)).resolve() if url.path else path
        found = target.exists() and target.is_relative_to(within)
        if not found or (url.fragment and unquote(url.fragment) not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_resolve(path):
    # A user's copy of the notebooks has nothing else of the project beside it.
    assert broken_links(path, NOTEBOOKS if path.suffix == ".ipynb" else ROOT) == []


def test_a_missing_file_and_a_missing_heading_are_seen(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# Who leads?\n[a](#who-leads) [b](a.md#who-deals) [c](b.md) [d](..)", encoding="utf-8"
    )
    assert broken_links(page, tmp_path) == ["a.md#who-deals", "b.md", ".."]
