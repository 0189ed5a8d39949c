"""Write the lesson plans, worksheets, answer keys, slides and score sheets into a folder."""

import argparse
import hashlib
from pathlib import Path

from cardkit.cli._notebooks import shipped
from cardkit.core.errors import InputError
from cardkit.files.storage import write_atomically
from cardkit.printables.pack import whole_pack

_SEAL = b"\n<!-- cardkit print %b -->\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="not a folder that pupils can see")
    parser.add_argument(
        "--pupils", type=int, default=30, metavar="N", help="versions of each worksheet (30)"
    )
    parser.add_argument("--code", type=int, default=1, metavar="N", help="the deal code (1)")
    parser.add_argument(
        "--site", default="", metavar="URL", help="your site's address, for QR codes on the plans"
    )
    parser.add_argument(
        "--plans", type=Path, metavar="DIR", help="your own copy of the classroom notebooks"
    )


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    files = whole_pack(args.plans or shipped() / "classroom", args.pupils, args.code, args.site)
    for name in files:
        if (folder / name).exists() and not _is_ours((folder / name).read_bytes()):
            raise InputError(
                f"{folder / name} was edited, or not made by this command, so nothing was written. "
                "Choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_atomically(folder / name, _sealed(text.encode()))
    print(
        f"Wrote {len(files)} files. Open {folder / 'index.html'} in a browser, and print from it."
    )
    print("They include the answer keys, so keep the folder off the pupils' site.")
    return 0


def _sealed(page: bytes) -> bytes:
    """A page that ends with its own hash can be told from one that a teacher has changed."""
    return page + _SEAL % hashlib.sha256(page).hexdigest()[:16].encode()


def _is_ours(file: bytes) -> bool:
    return file == _sealed(file[: -len(_sealed(b""))])
