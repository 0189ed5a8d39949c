"""Turns an archive of Python sources into bytecode. ``precompile.mjs`` runs it inside Pyodide.

Compiling is most of what a pupil's browser would otherwise do while it starts Python.
"""

import importlib.util
import io
import marshal
import sys
import zipfile
from pathlib import PurePosixPath

# These use their own docstrings, or are looked for as files and shown in tracebacks.
_WITH_DOCSTRINGS = ("_pyodide/", "pyodide/", "cardkit/")
_WITH_SOURCE = ("cardkit/",)
_UNCHECKED_HASH = (1).to_bytes(4, "little")


def precompile(archive: bytes) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(result, "w") as new:

        def put(name: object, data: bytes) -> None:
            new.writestr(zipfile.ZipInfo(str(name)), data, zipfile.ZIP_DEFLATED, compresslevel=9)

        for name in old.namelist():
            data, path = old.read(name), PurePosixPath(name)
            if path.suffix != ".py":
                put(name, data)
            elif name.startswith(_WITH_SOURCE):
                cached = f"__pycache__/{path.stem}.{sys.implementation.cache_tag}.pyc"
                put(name, data)
                put(path.parent / cached, _bytecode(name, data))
            else:
                put(path.with_suffix(".pyc"), _bytecode(name, data))
    return result.getvalue()


def _bytecode(name: str, source: bytes) -> bytes:
    level = 0 if name.startswith(_WITH_DOCSTRINGS) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    header = importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)
