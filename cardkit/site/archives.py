"""The Python that the site runs: Pyodide, and archives of only what the lessons use."""

import hashlib
import importlib.metadata
import io
import json
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cardkit.site.in_browser import ON_DEMAND
from cardkit.site.notebooks import files_in
from cardkit.site.tools import call, download

Files = dict[str, bytes]

# At the versions that Pyodide was tested with.
_DOWNLOADED = ["ipython"]
# From this environment, so that each matches the front end that JupyterLite copies from it.
_INSTALLED = ["anywidget", "comm", "ipywidgets", "jinja2", "markupsafe", "psygnal"]
_INSTALLED += ["attrs", "cattrs", "lazy_loader", "simpleeval", "typing_extensions"]
# The kernel would fetch each of these with piplite, one at a time, unless told that it has them.
_EXPECTED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
_UNUSED = re.compile(
    r"""
    (^|/)(tests|__pycache__|labextension|nbextension|_pyinstaller_util)/
    | \.(so|pyd|c|pyc)$ | ^(?!cardkit/).*\.pyi$
    | \.data/ | ^\.\. | \.dist-info/(RECORD|direct_url.json)$
    | ^pygments/lexers/(?!__init__|_mapping|python|special|diff)
    | ^(pydoc_data|turtledemo|prompt_toolkit|wcwidth|cattr)/
    | ^cattrs/preconf/(?!__init__|json)
    """,
    re.VERBOSE,
)
# The kernel imports these two, and with them a terminal and an installer that no page can use.
_STAND_INS = {"IPython/terminal/embed.py": b"embed = None", "piplite/piplite.py": b"install = None"}
# What pupils have no use for, and `printables`, which works out the answer keys.
_KEPT_OFF = re.compile(r"notebooks/|cli/|site/(?!__init__|in_browser)|classroom/printables/")
_AT_THE_START = ("stdlib", "jupyter", "cardkit")
_KEPT_VERSIONS = 12
_HERE = Path(__file__).parent


def pack_python(folder: Path, cache: Path) -> dict[str, Any]:
    """Fill the site's ``pyodide`` folder. Returns the kernel's settings, relative to the site."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    pyodide = download(cache, _DOWNLOADED)
    kernel_wheels = (folder.parent / "extensions/@jupyterlite").rglob("*.whl")
    wheels = [*pyodide.glob("*.whl"), *(w for w in kernel_wheels if "widgetsnb" not in w.name)]
    sources = {
        "stdlib": _unzipped([pyodide / "python_stdlib.zip"]),
        "jupyter": _unzipped(wheels) | _installed(_INSTALLED) | _STAND_INS,
        "cardkit": cardkit_files(),
        **{name: _installed(parts) for name, parts in ON_DEMAND.items()},
    }
    compiled = _compiled(sources, pyodide)
    folder.mkdir()
    # Many hosts do not know .mjs for a script. Under its version, a file can be kept for good.
    runtime = {
        name: f"{PYODIDE_VERSION}/{name.replace('.mjs', '.js')}"
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    }
    (folder / PYODIDE_VERSION).mkdir()
    for name, copy in runtime.items():
        shutil.copyfile(pyodide / name, folder / copy)
    for name, archive in compiled.items():
        # With a hash in its name, a browser cannot keep an old archive after a rebuild.
        shutil.copyfile(archive, folder / (f"{name}.zip" if name in ON_DEMAND else archive.name))
    (folder / "empty.zip").write_bytes(_zipped({}))
    files = dict.fromkeys(_EXPECTED, "empty.zip")
    files |= {"cardkit": compiled["cardkit"].name}
    lock = {
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "packages": {name: _lock_entry(name, folder / file) for name, file in files.items()},
    }
    large = [runtime["pyodide.asm.wasm"], *(compiled[name].name for name in _AT_THE_START)]
    return {
        "pyodideUrl": "./extensions/cardkit/python.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            # These four are for static/python.js, and the rest for Pyodide.
            "loaderUrl": f"./pyodide/{runtime['pyodide.mjs']}",
            "runtimeUrl": f"./pyodide/{runtime['pyodide.asm.mjs']}",
            "libraries": compiled["jupyter"].name,
            "downloads": [
                {"url": f"./pyodide/{name}", "bytes": (folder / name).stat().st_size}
                for name in large
            ],
            "indexURL": f"./pyodide/{PYODIDE_VERSION}/",
            "lockFileContents": lock,
            "packageBaseUrl": "./pyodide/",
            "packages": list(files),
            "stdLibURL": f"./pyodide/{compiled['stdlib'].name}",
        },
    }


def cardkit_files() -> Files:
    """The files of this package that go to a pupil's browser."""
    package = _HERE.parent
    names = (name.as_posix() for name in files_in(package))
    return {f"cardkit/{n}": (package / n).read_bytes() for n in names if not _KEPT_OFF.match(n)}


def _lock_entry(name: str, file: Path) -> dict[str, Any]:
    return {
        "name": name,
        "version": "0",
        "file_name": file.name,
        "install_dir": "site",
        "package_type": "package",
        "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
        "imports": [],
        "depends": [],
    }


def _unzipped(archives: Iterable[Path]) -> Files:
    files: Files = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    return files


def _installed(distributions: Iterable[str]) -> Files:
    return {
        file.as_posix(): file.read_binary()
        for name in distributions
        for file in importlib.metadata.files(name) or ()
        if not _UNUSED.search(file.as_posix())
    }


def _zipped(files: Files) -> bytes:
    """The same bytes for the same files, whenever they are packed."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            if not _UNUSED.search(name):
                archive.writestr(zipfile.ZipInfo(name), files[name])
    return data.getvalue()


def _compiled(sources: dict[str, Files], pyodide: Path) -> dict[str, Path]:
    """Each archive as bytecode. They are kept beside Pyodide, as compiling them all is slow."""
    # The folder's name has Pyodide's version, and bytecode suits only the Python that wrote it.
    compiler = pyodide.name.encode() + (_HERE / "precompile.py").read_bytes()
    compiled = {}
    with tempfile.TemporaryDirectory(dir=pyodide) as scratch:
        for name, files in sources.items():
            data = _zipped(files)
            digest = hashlib.sha256(compiler + data).hexdigest()[:12]
            compiled[name] = pyodide / f"{name}-{digest}.zip"
            if compiled[name].exists():
                compiled[name].touch()
            else:
                Path(scratch, compiled[name].name).write_bytes(data)
        if drafts := sorted(Path(scratch).iterdir()):
            call("run Pyodide with Node.js", "node", _HERE / "precompile.mjs", pyodide, *drafts)
        for draft in drafts:
            draft.replace(pyodide / draft.name)
            # The newest few stay, as a build of another version may be about to copy one.
            versions = pyodide.glob(f"{draft.name.rpartition('-')[0]}-*.zip")
            for old in sorted(versions, key=os.path.getmtime)[:-_KEPT_VERSIONS]:
                old.unlink(missing_ok=True)
    return compiled
