"""The options that ``cardkit lab`` and ``cardkit app`` share."""

import argparse
from pathlib import Path

from cardkit.site.serving import LocalServer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--notebooks",
        type=Path,
        metavar="FOLDER",
        help="where your copy of the notebooks is kept (default: in CARDKIT_HOME)",
    )
    parser.add_argument(
        "--port", type=int, default=8888, metavar="N", help="the first port to try (8888)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def local_server(args: argparse.Namespace) -> LocalServer:
    return LocalServer(args.notebooks, args.port, browse=not args.no_browser)
