"""A real JupyterLab on localhost, for the tests and for taking screenshots.

with chromium() as browser, jupyter_lab() as server, Lab(browser, server) as lab:
    lab.open("start_here.ipynb", width=360).screenshot(path="phone.png")
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import requests
from playwright.sync_api import Browser, Page

from cardkit.site import JUPYTER
from scripts.refresh_notebooks import KERNEL
from tests.browser.chromium import PATIENCE_MS, new_page
from tests.notebook_files import code, write_notebook

ROOT = Path(__file__).resolve().parents[2]
_SETTINGS = {
    "apputils-extension/themes": {"adaptive-theme": True},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
    # Otherwise the cells that are out of sight are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}
_DRIVER = Path(__file__).with_name("lab.js")


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    folder: Path

    def api(self, method: str, path: str) -> requests.Response:
        headers = {"Authorization": f"token {self.token}"}
        return requests.request(method, f"{self.url}api/{path}", headers=headers, timeout=120)

    def use_environment(self, variables: Mapping[str, str]) -> None:
        """Kernels that start from now on get these environment variables."""
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        spec = {"argv": argv, "env": dict(variables), **KERNEL}
        _write_json(self.folder / "data/kernels/python3/kernel.json", spec)


def _write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")


@contextmanager
def jupyter_lab() -> Iterator[Server]:
    """A server with its own token, settings and files. It reads nothing of the user's."""
    with tempfile.TemporaryDirectory(prefix="cardkit-lab-", ignore_cleanup_errors=True) as scratch:
        folder, token = Path(scratch), secrets.token_hex(16)
        (folder / "files").mkdir()
        for plugin, values in _SETTINGS.items():
            settings = folder / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
            _write_json(settings, values)
        # What installing cardkit gives to any JupyterLab, as this checkout has it.
        extension = folder / "data/labextensions/cardkit"
        shutil.copytree(JUPYTER / "labextensions/cardkit/static", extension / "static")
        shutil.copyfile(JUPYTER / "installed.package.json", extension / "package.json")
        environment = os.environ | {
            "CARDKIT_HOME": str(folder / "home"),
            "IPYTHONDIR": str(folder / "ipython"),
            "JUPYTER_CONFIG_DIR": str(folder / "config"),
            "JUPYTER_DATA_DIR": str(folder / "data"),
            "JUPYTER_RUNTIME_DIR": str(folder / "runtime"),
            "JUPYTER_PREFER_ENV_PATH": "0",
            "JUPYTER_TOKEN": token,
            "PYTHONPATH": str(ROOT),
        }
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
            f"--ServerApp.root_dir={folder / 'files'}",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
            "--LabApp.extension_manager=readonly",
        ]
        log = folder / "server.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            yield Server(_address(process, folder / "runtime", log), token, folder)
        finally:
            process.terminate()
            process.wait()


def _address(process: subprocess.Popen, runtime: Path, log: Path) -> str:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        try:
            url = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["url"]
            requests.get(f"{url}api", timeout=60).raise_for_status()
        except (StopIteration, ValueError, requests.ConnectionError):
            time.sleep(0.1)
        else:
            return url
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")


class Lab:
    """One test's use of the server: its own copy of the notebooks, its pages and its kernels."""

    def __init__(self, browser: Browser, server: Server, home: Path | None = None) -> None:
        self._browser, self._server = browser, server
        self._pages: list[Page] = []
        self.folder = server.folder / "files" / secrets.token_hex(4)
        self.home = home or server.folder / f"home-{self.folder.name}"
        self.folder.mkdir()
        if (ROOT / "notebooks").is_dir():
            shutil.copytree(ROOT / "notebooks", self.folder, dirs_exist_ok=True)

    def open(
        self,
        notebook: str,
        *,
        run: bool = True,
        home: Path | None = None,
        env: Mapping[str, str] | None = None,
        **page_options,
    ) -> Page:
        """Open a notebook, such as "rage/play.ipynb", and run it. Options are ``new_page``'s."""
        self._server.use_environment({"CARDKIT_HOME": str(home or self.home), **(env or {})})
        page = new_page(self._browser, **page_options)
        self._pages.append(page)
        page.add_init_script(path=_DRIVER)
        workspace = f"{self._server.url}lab/workspaces/{secrets.token_hex(4)}"
        page.goto(f"{workspace}/tree/{self.folder.name}/{notebook}?token={self._server.token}")
        page.wait_for_function("labDriver.ready()")
        page.evaluate("labDriver.clearTheSides()")
        if run:
            self.run_all(page)
        return page

    def cells(self, *sources: str, **options) -> Page:
        """Open and run a new notebook of these code cells. Options are those of ``open``."""
        name = f"scratch_{secrets.token_hex(4)}.ipynb"
        write_notebook(self.folder / name, *map(code, sources))
        return self.open(name, **options)

    def run_all(self, page: Page) -> None:
        """Run every cell, wait for the widgets, and fail on a traceback."""
        page.wait_for_function("labDriver.ready()")
        errors = page.evaluate("labDriver.runAll()")
        assert not errors, "\n".join(errors)
        page.wait_for_function("labDriver.drawn()")

    def restart(self, page: Page) -> None:
        """Restart the kernel and run every cell again."""
        page.evaluate("labDriver.restart()")
        self.run_all(page)

    def close(self) -> None:
        """Close the pages and stop their kernels. More may be opened afterwards."""
        while self._pages:
            self._pages.pop().context.close()
        for session in self._server.api("GET", "sessions").json():
            if session["path"].startswith(self.folder.name):
                self._server.api("DELETE", f"sessions/{session['id']}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
