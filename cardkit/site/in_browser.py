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
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

# Packages that few pages use. Each is fetched when it is first imported.
ON_DEMAND = {
    "charset_normalizer": ["charset_normalizer"],
    "mistune": ["mistune"],
    "openpyxl": ["openpyxl", "et_xmlfile"],
    "segno": ["segno"],
    "tomli_w": ["tomli_w"],
}

_PACKED = "cardkit-2"
_Send = Callable[[dict[str, Any]], object]


def pack(path: Path) -> str:
    """A file as the browser stores it: with its time, which orders lists, and deflated."""
    return f"{_PACKED} {path.stat().st_mtime} {zlib.compress(path.read_bytes()).decode('latin-1')}"


def unpack(text: str) -> tuple[bytes, float | None]:
    """A file's bytes and time. Text of version 1, or damaged text, is read as bare bytes."""
    data = text.encode("latin-1", errors="replace")
    if text.startswith(f"{_PACKED} "):
        with suppress(ValueError, zlib.error):
            _, changed, deflated = data.split(b" ", 2)
            return zlib.decompress(deflated), float(changed)
    return data, None


class Mirror:
    """Keeps a folder and the browser's storage alike. A file that is gone travels as None."""

    def __init__(self, folder: Path, send: _Send) -> None:
        self._folder, self._send = folder, send
        self._known: dict[str, str | None] = {}
        self._touched: set[str] = set()

    def receive(self, files: dict[str, str | None], room: int) -> None:
        self.flush()
        os.environ["CARDKIT_ROOM"] = str(room)
        for name, text in files.items():
            path = self._folder / name
            self._known[name] = text if isinstance(text, str) else None  # Pyodide has its own null.
            if not isinstance(text, str):
                path.unlink(missing_ok=True)
                continue
            data, changed = unpack(text)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            if changed is not None:
                os.utime(path, (changed, changed))

    def notice(self, event: str, arguments: tuple[Any, ...]) -> bool:
        """Whether an audit event calls for a ``flush``. Saves are atomic, so each is a rename."""
        if event not in ("os.rename", "os.remove"):
            return False
        for path in (Path(os.fsdecode(each)) for each in arguments if not isinstance(each, int)):
            if path.is_relative_to(self._folder):
                self._touched.add(path.relative_to(self._folder).as_posix())
        return bool(self._touched)

    def flush(self) -> None:
        """Send what has changed here, and what each file held before."""
        files, was = {}, {}
        while self._touched:
            name = self._touched.pop()
            text = pack(self._folder / name) if (self._folder / name).is_file() else None
            if text != self._known.get(name):
                files[name], was[name], self._known[name] = text, self._known.get(name), text
        if files:
            self._send({"files": files, "was": was})


class _FetchOnImport:
    """Fetches an ``ON_DEMAND`` package. It blocks, as the import may be in a click's handler."""

    def __init__(self, send: _Send) -> None:
        self._send = send

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name not in ON_DEMAND:
            return None
        request = importlib.import_module("js").XMLHttpRequest.new()
        url = f"{os.environ['CARDKIT_SITE']}pyodide/{name}.zip"
        request.open("GET", url, False)
        request.responseType = "arraybuffer"
        try:
            request.send()
            archive = zipfile.ZipFile(io.BytesIO(request.response.to_bytes()))
        except Exception as error:
            self._send({"failed": url})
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
        if mirror.notice(event, arguments):
            asyncio.get_event_loop().call_soon(mirror.flush)

    channel.on_msg(on_message)
    sys.addaudithook(on_event)
    sys.meta_path.append(_FetchOnImport(channel.send))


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
