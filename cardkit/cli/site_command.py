"""Build the course as a static site, which runs in each pupil's browser."""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

from cardkit.core.words import counted
from cardkit.files.disk import home
from cardkit.site.lite import add_jupyterlite
from cardkit.site.notebooks import shipped
from cardkit.site.offline import add_offline_files
from cardkit.site.preview import preview_server
from cardkit.site.publish import draft_of, pupils_course, write_pages
from cardkit.site.recordings import add_recordings
from cardkit.site.tools import check_tools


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
    parser.add_argument(
        "--try",
        dest="serve",
        action="store_true",
        help="build nothing, but serve the site that is in DIR to this machine",
    )


def run(args: argparse.Namespace) -> int:
    if args.serve:
        with preview_server(args.folder) as server:
            address = f"http://127.0.0.1:{server.server_port}/"
            print(f"The site is at {address} until you press Ctrl+C.", flush=True)
            server.serve_forever()
    course = pupils_course(args.notebooks or shipped(), args.add)
    with draft_of(args.folder) as site:
        check_tools()
        print("Building the site. The first time, this downloads about 10 MB.", flush=True)
        add_jupyterlite(site, home().resolve() / "site-downloads")
        write_pages(course, site)
        add_recordings(site)
        add_offline_files(site)
    print(f"Built {counted(len(course), 'page')} in {args.folder}. Any web host can serve it.")
    # run.py's environment is not on the PATH, so the command names its Python.
    command = [sys.executable, "-m", "cardkit", "site", str(args.folder), "--try"]
    print("To try it here:", (subprocess.list2cmdline if os.name == "nt" else shlex.join)(command))
    return 0
