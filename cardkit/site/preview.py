"""A web server for trying a built site on this machine."""

import mimetypes
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cardkit.core.errors import InputError

_FIRST_PORT = 8000
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def correct_file_types() -> None:
    """Some Windows registries call a script plain text, and a browser then will not run it."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)


class _Files(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):  # A user may leave a page in the middle of a download.
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # On Windows, reusing an address means taking a port that another program is listening on.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def preview_server(folder: Path) -> ThreadingHTTPServer:
    """On the usual port if that is free, as a browser keeps progress by address."""
    if not (folder / "jupyter-lite.json").is_file():
        raise InputError(f"There is no site in {folder}. Build it first, without --try.")
    correct_file_types()
    handler = partial(_Files, directory=folder)
    try:
        return _Server(("127.0.0.1", _FIRST_PORT), handler)
    except OSError:
        return _Server(("127.0.0.1", 0), handler)
