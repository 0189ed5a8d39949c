"""What ``cardkit lab`` and ``cardkit app`` share: one user, on this machine, with a token."""

import logging
import os
import secrets
import threading
import webbrowser
from pathlib import Path

from cardkit.core.errors import InputError, whole_number
from cardkit.files.disk import home
from cardkit.site.notebooks import copy_course, shipped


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
        print("Leave this window open while you play. Press Ctrl+C here to stop.", flush=True)
        # Tornado's remarks on Jupyter's own defaults are nothing that a player can act on.
        logging.getLogger("tornado").setLevel(logging.ERROR)
        if self._browse:
            # Not Jupyter's redirecting file, which sandboxed browsers (Snap, ChromeOS) cannot read.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
