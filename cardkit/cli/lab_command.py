"""Open the course in JupyterLab, on your own copy of the notebooks."""

import argparse

from cardkit.cli.server_options import add_arguments, local_server
from cardkit.site.jupyter_lab import serve

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    serve(local_server(args))
    return 0
