"""The ways in: a local server's token, Binder's links, and trying a built site."""

import mimetypes
import os
import queue
import runpy
import socket
import threading
import tomllib
import webbrowser
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
import requests
from packaging.requirements import Requirement
from traitlets.config import Config

from cardkit.cli import main
from cardkit.site import preview, serving
from cardkit.site.archives import _INSTALLED, ON_DEMAND

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("has_snap", [False, True])
def test_the_token_is_not_on_the_browsers_command_line(has_snap, tmp_path, monkeypatch, capsys):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(serving, "_SNAP", tmp_path if has_snap else tmp_path / "missing")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    local = serving.LocalServer(None, 8888, browse=True)
    local.announce(8888, "lab")
    given = opened.get(timeout=30)
    page = Path(url2pathname(urlsplit(given).path))
    assert local.token not in given
    assert f"url=http://127.0.0.1:8888/lab?token={local.token}" in page.read_text(encoding="utf-8")
    assert os.name == "nt" or page.stat().st_mode & 0o077 == 0
    assert page.parent.samefile(tmp_path) == has_snap
    assert local.token in capsys.readouterr().out


def test_binder_names_notebooks_from_the_top_of_the_repository():
    config = Config()
    runpy.run_path(str(ROOT / "binder/jupyter_server_config.py"), {"get_config": lambda: config})
    assert "root_dir" not in config.ServerApp
    assert (ROOT / config.LabApp.default_url.removeprefix("/lab/tree/")).is_file()


def test_a_site_can_be_tried_where_the_system_calls_a_script_plain_text(tmp_path, monkeypatch):
    monkeypatch.setattr(preview, "_FIRST_PORT", 0)
    for name in ("jupyter-lite.json", "site.js"):
        (tmp_path / name).touch()
    mimetypes.add_type("text/plain", ".js")
    with preview.preview_server(tmp_path) as server:
        threading.Thread(target=server.handle_request).start()
        reply = requests.get(f"http://127.0.0.1:{server.server_port}/site.js", timeout=30)
    assert reply.headers["Content-Type"] == "text/javascript"


def test_on_windows_a_port_in_use_is_not_shared(tmp_path, monkeypatch):
    monkeypatch.setattr(preview, "_FIRST_PORT", 0)
    monkeypatch.setattr(preview, "sys", SimpleNamespace(platform="win32"))
    (tmp_path / "jupyter-lite.json").touch()
    with preview.preview_server(tmp_path) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def test_only_a_site_is_served(tmp_path, capsys):
    assert main(["site", str(tmp_path), "--try"]) == 1
    assert "There is no site in" in capsys.readouterr().err


def test_all_that_is_published_is_pinned_to_a_version_that_the_project_allows():
    lines = (ROOT / ".github/site-versions.txt").read_text(encoding="utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    front_end = ["jupyterlab-widgets", "jupyterlite-core", "jupyterlite-pyodide-kernel"]
    copied = [*_INSTALLED, *(name for parts in ON_DEMAND.values() for name in parts)]
    assert set(pins) == {name.replace("_", "-") for name in copied + front_end}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = map(Requirement, project["dependencies"] + project["optional-dependencies"]["site"])
    assert all(pins[each.name] in each.specifier for each in wanted if each.name in pins)
