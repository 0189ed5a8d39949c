"""Open the course already running, with its code hidden, for one learner or a projector."""

import argparse
import os

from cardkit.cli.lab_command import add_arguments, local_server
from cardkit.site import JUPYTER

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    local = local_server(args)
    # Where Voila finds the page template. It reads this as it is imported.
    searched = [str(JUPYTER), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, searched))
    from cardkit.site.app import serve

    serve(local)
    return 0
