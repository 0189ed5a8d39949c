"""Open the course in JupyterLab, on your own copy of the notebooks."""

import argparse
from pathlib import Path

from cardkit.site.serving import LocalServer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """``cardkit app`` has the same options."""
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


def run(args: argparse.Namespace) -> int:
    from cardkit.site.jupyter_lab import serve

    serve(local_server(args))
    return 0
