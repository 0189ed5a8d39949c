"""JupyterLite, cut down to what the site's pages use: the kernel and the widgets.

This module and ``static/lite.js`` rely on how JupyterLite is laid out inside.
"""

import json
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from cardkit.core.errors import InputError
from cardkit.site import JUPYTER, STATIC
from cardkit.site.archives import pack_python
from cardkit.site.tools import cached, call

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_WIDGETS = "@jupyter-widgets/jupyterlab-manager"
_EXTENSIONS = (_KERNEL, _WIDGETS, "anywidget")
_MADE_FROM = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "jupyterlab-widgets", "anywidget")
_BUILT_IN = (
    "@jupyterlab/rendermime-extension",
    "@jupyterlab/services-extension",
    "@jupyterlite/services-extension",
)


def _build(folder: Path) -> None:
    call(
        "build JupyterLite",
        *(sys.executable, "-m", "jupyterlite_core", "build", "--apps=repl"),
        *("--no-sourcemaps", "--no-unused-shared-packages", f"--output-dir={folder}"),
        cwd=folder.parent,
    )
    for name in _EXTENSIONS:
        if not (folder / "extensions" / name).is_dir():
            raise InputError(f"Building the site needs the JupyterLab extension {name}.")


def add_jupyterlite(site: Path, cache: Path) -> None:
    """Put JupyterLite, Pyodide and the pages' scripts into the site's folder."""
    whole = cached(cache / "-".join(["jupyterlite", *map(version, _MADE_FROM)]), _build)
    config = json.loads((whole / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    application = json.loads((whole / "repl/package.json").read_bytes())["jupyterlab"]
    for part in ("build", *(f"extensions/{name}" for name in _EXTENSIONS)):
        shutil.copytree(whole / part, site / part)

    ours = site / "extensions/cardkit"
    shutil.copytree(STATIC, ours, ignore=shutil.ignore_patterns("*.ts", "app.js", "service_*"))
    shutil.copyfile(JUPYTER / "labextensions/cardkit/static/entry.js", ours / "entry.js")
    built_in = [*application["extensions"], *application["mimeExtensions"]]
    settings = {
        "appVersion": config["appVersion"],
        "baseUrl": "./",
        "fullStaticUrl": "./build",
        "fullLabextensionsUrl": "./extensions",
        "cardkitBundleUrl": f"./build/repl/bundle.js?v={config['appVersion']}",
        "federated_extensions": [
            *(each for each in config["federated_extensions"] if each["name"] in _EXTENSIONS),
            {"name": "cardkit", "load": "entry.js", "extension": "./lite.js"},
        ],
        "disabledExtensions": [
            *(name for name in built_in if name not in _BUILT_IN),
            "@jupyterlab/json-lines-extension",
            f"{_WIDGETS}:plugin",
        ],
        "litePluginSettings": {f"{_KERNEL}:kernel": pack_python(site / "pyodide", cache)},
    }
    whole_config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (site / "jupyter-lite.json").write_text(json.dumps(whole_config), encoding="utf-8")
