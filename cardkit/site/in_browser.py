"""The site's Python half. It runs in the pupil's browser, and talks to ``static/lite.js``.

This is the only module that patches ``comm``, which it does as JupyterLite's kernel sets it up.
"""

import asyncio
import importlib
import importlib.machinery
import io
import os
import sys
import sysconfig
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Packages that few pages use. Each is fetched when it is first imported.
ON_DEMAND = {
    "charset_normalizer": ["charset_normalizer"],
    "openpyxl": ["openpyxl", "et_xmlfile"],
    "segno": ["segno"],
    "tomli_w": ["tomli_w"],
}


class Mirror:
    """Keeps a folder and the browser's storage alike. Bytes travel as Latin-1 text."""

    def __init__(self, folder: Path, send: Callable[[dict[str, Any]], object]) -> None:
        self._folder, self._send = folder, send
        self._known: dict[str, str] = {}

    def receive(self, write: dict[str, str], remove: list[str]) -> None:
        for name, text in write.items():
            path = self._folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode("latin-1", errors="replace"))
            self._known[name] = text
        for name in remove:
            (self._folder / name).unlink(missing_ok=True)
            self._known.pop(name, None)

    def flush(self) -> None:
        files = {
            path.relative_to(self._folder).as_posix(): path.read_bytes().decode("latin-1")
            for path in self._folder.rglob("*")
            if path.is_file()
        }
        write = {name: text for name, text in files.items() if self._known.get(name) != text}
        remove = [name for name in self._known if name not in files]
        was = {name: self._known[name] for name in write if name in self._known}
        self._known = files
        if write or remove:
            self._send({"write": write, "remove": remove, "was": was})


class _FetchOnImport:
    """A last finder of modules. It blocks, since the import may be inside a click's handler."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name not in ON_DEMAND:
            return None
        request = importlib.import_module("js").XMLHttpRequest.new()
        request.open("GET", f"{os.environ['CARDKIT_SITE']}pyodide/{name}.zip", False)
        request.responseType = "arraybuffer"
        try:
            request.send()
            archive = zipfile.ZipFile(io.BytesIO(request.response.to_bytes()))
        except Exception as error:
            raise ImportError(f"{name} could not be fetched. Check your connection.") from error
        archive.extractall(sysconfig.get_path("purelib"))
        importlib.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(name)


def _send_none_as_null() -> None:
    """JupyterLite drops each None from a widget's messages, so the page keeps the old value."""
    comm: Any = importlib.import_module("comm")
    null = importlib.import_module("pyodide.ffi").jsnull
    publish = comm.create_comm.publish_msg

    def nulled(value: object) -> object:
        if isinstance(value, dict):
            return {key: nulled(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [nulled(each) for each in value]
        return null if value is None else value

    def publish_msg(self: object, msg_type: str, data: object = None, **rest: object) -> None:
        publish(self, msg_type, nulled(data or {}), **rest)

    comm.create_comm.publish_msg = publish_msg


def listen() -> None:
    """Wait for the page to open its channel."""
    import comm

    _send_none_as_null()
    # Pupils cannot see the code, so a slip in a teacher's notebook is one line and no traceback.
    importlib.import_module("IPython").get_ipython().InteractiveTB.set_mode("Minimal")
    # Imported now, so that it is there to answer the page's widget manager.
    importlib.import_module("ipywidgets")
    os.environ["CARDKIT_HOME"] = "/cardkit"
    sys.meta_path.append(_FetchOnImport())
    comm.get_comm_manager().register_target("cardkit.page", _opened)


def _opened(channel: Any, first: dict[str, Any]) -> None:
    mirror = Mirror(Path(os.environ["CARDKIT_HOME"]), channel.send)
    mirror.receive(**first["content"]["data"])

    def on_message(message: dict[str, Any]) -> None:
        data = message["content"]["data"]
        if "query" in data:
            _turn_page(**data)
        elif "steps" in data:
            _replay(**data)
        else:
            mirror.receive(**data)

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        # Every save ends in one of these, as it is atomic.
        if event in ("os.rename", "os.remove"):
            asyncio.get_event_loop().call_soon(mirror.flush)

    channel.on_msg(on_message)
    sys.addaudithook(on_event)


def _replay(widget: str, steps: list[str]) -> None:
    """Have a live widget take the steps that were played on its recording."""
    from ipywidgets import widget_serialization

    from cardkit.ui.surface import only_surface

    found = widget_serialization["from_json"](f"IPY_MODEL_{widget}", None)
    for step in steps:
        if surface := only_surface(found):
            surface.replay(step)


def _turn_page(query: str, site: str) -> None:
    importlib.import_module("ipywidgets").Widget.close_all()
    importlib.import_module("IPython").get_ipython().reset(new_session=False)
    os.environ.update(QUERY_STRING=query, CARDKIT_SITE=site)
