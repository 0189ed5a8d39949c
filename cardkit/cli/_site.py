"""Build the course as a static site, which runs in each pupil's browser."""

import argparse
import shutil
from collections import Counter
from pathlib import Path, PurePosixPath

from cardkit.cli._notebooks import shipped
from cardkit.cli._web.course import Notebook, in_order, notebook_files, read_notebook
from cardkit.cli._web.lite import add_jupyterlite
from cardkit.cli._web.pages import CONTENTS, Pages
from cardkit.cli._web.publish import draft_of
from cardkit.cli._web.tools import check_tools
from cardkit.core.errors import InputError
from cardkit.core.words import counted
from cardkit.files.storage import home

_ADDED = "our_class"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new folder, or an earlier site")
    parser.add_argument(
        "--add",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a notebook of your own, or a folder of them; may be given again",
    )
    parser.add_argument(
        "--notebooks",
        type=Path,
        metavar="FOLDER",
        help="build from this copy of the course, not from the one that comes with cardkit",
    )


def run(args: argparse.Namespace) -> int:
    course = pupils_course(args.notebooks or shipped(), args.add)
    with draft_of(args.folder) as site:
        check_tools()
        print("Building the site. The first time, this downloads about 10 MB.", flush=True)
        add_jupyterlite(site, home().resolve() / "site-downloads")
        write_pages(course, site)
    print(f"Built {counted(len(course), 'page')} in {args.folder}. Any web host can serve it.")
    print(f'To try it here: python3 -m http.server --bind 127.0.0.1 --directory "{args.folder}"')
    return 0


def pupils_course(folder: Path, added: list[Path]) -> list[Notebook]:
    """The notebooks that go on the site, in order."""
    files = _found(folder, "") + [each for path in added for each in _found(path, _ADDED)]
    names = Counter(str(name).casefold() for _, name in files)
    names["index.ipynb"] += 1
    for file, name in files:
        if names[str(name).casefold()] > 1:
            raise InputError(f"The site already has a page called {name.stem}. Rename {file}.")
    notebooks = (read_notebook(file, name) for file, name in files)
    return in_order(each for each in notebooks if not each.is_for_teachers)


def _found(path: Path, under: str) -> list[tuple[Path, PurePosixPath]]:
    if path.is_file():
        return [(path, PurePosixPath(under, path.name))]
    if files := notebook_files(path, under):
        return files
    raise InputError(f"There is no notebook at {path}.")


def write_pages(course: list[Notebook], site: Path) -> None:
    pages = Pages(course, on_site=True)
    texts = {str(pages.address(notebook)): pages.page(notebook) for notebook in course}
    # GitHub Pages would otherwise hide the files whose names start with an underscore.
    texts |= {CONTENTS: pages.contents(), ".nojekyll": ""}
    for name in [*pages.attached, *texts]:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
    for name, file in pages.attached.items():
        shutil.copyfile(file, site / name)
    for name, text in texts.items():
        (site / name).write_text(text, encoding="utf-8")
