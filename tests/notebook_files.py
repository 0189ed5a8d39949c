"""Small notebooks for tests to work on."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell, new_notebook

from scripts.refresh_notebooks import KERNEL

__all__ = ["code", "write_notebook"]


def write_notebook(path: Path, *cells: str | nbformat.NotebookNode, **settings: object) -> Path:
    """Text that starts with ``#`` is Markdown, and other text is code."""
    made = [
        (new_markdown_cell if cell.startswith("#") else code)(cell)
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "cardkit": settings}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=made, metadata=metadata), path)
    return path
