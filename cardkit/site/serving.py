"""What ``cardkit lab`` and ``cardkit app`` share: one user, on this machine, with a token."""

import atexit
import logging
import os
import secrets
import tempfile
import threading
import webbrowser
from functools import partial
from pathlib import Path

from cardkit.core.errors import InputError, whole_number
from cardkit.draw.pages import Page
from cardkit.files.disk import home
from cardkit.site.notebooks import copy_course, shipped

_SNAP = Path("/snap/bin")
_OPENING_SECONDS = 120


class LocalServer:
    """The address, token and folder of notebooks for one run of a Jupyter server."""

    HOST = "127.0.0.1"

    def __init__(self, notebooks: Path | None, port: int, *, browse: bool) -> None:
        self.port = whole_number("The port", port, 1, 65535)
        self.token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
        self.folder: Path = (notebooks or home() / "notebooks").expanduser().resolve()
        self._browse = browse
        if self.folder.is_file():
            raise InputError(f"{self.folder} is a file. Name a folder for the notebooks.")
        for name in copy_course(shipped(), self.folder):
            print(f"Kept your own {name.as_posix()}. Rename it to get the newer one.")
        # Kernels run elsewhere, and must be the Python that has cardkit, whatever else is set up.
        os.environ["CARDKIT_HOME"] = str(home().resolve())
        os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"

    @staticmethod
    def kernel_options() -> list[str]:
        """Encrypt what goes to the kernels, so that others on this machine cannot listen in."""
        import zmq

        return ["--MappingKernelManager.transport_encryption=auto"] if zmq.has("curve") else []

    def announce(self, port: int, page: str) -> None:
        """Say where the server is, and open a browser on it."""
        url = f"http://{self.HOST}:{port}/{page}?token={self.token}"
        print(f"Your notebooks are in {self.folder}\ncardkit is running at {url}")
        print("If no page opens, copy that address into your browser.")
        print("Leave this window open while you play. Press Ctrl+C here to stop.", flush=True)
        # Tornado's remarks on Jupyter's own defaults are nothing that a player can act on.
        logging.getLogger("tornado").setLevel(logging.ERROR)
        if self._browse:
            opening = _opening_page(url).as_uri()
            threading.Thread(target=webbrowser.open, args=[opening], daemon=True).start()


class _Redirect(Page, template="site/templates/opening.html"):
    url: str


def _opening_page(url: str) -> Path:
    """A private file that redirects to ``url``, to keep the token off the command line."""
    # A browser from Snap can read neither /tmp nor a hidden folder, such as the usual home.
    folder = Path.home() if _SNAP.is_dir() else home()
    folder.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(prefix="cardkit-opening-", suffix=".html", dir=folder)
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(_Redirect(url).html)
    remove = partial(Path(name).unlink, missing_ok=True)
    atexit.register(remove)
    later = threading.Timer(_OPENING_SECONDS, remove)
    later.daemon = True
    later.start()
    return Path(name).resolve()
