"""Voila, serving the same pages as the site, with a kernel on this machine behind each.

Voila documents none of the methods that ``_Course`` overrides. No other module imports it.
"""

import importlib.resources
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web
from voila.app import Voila

from cardkit.core.errors import InputError
from cardkit.site import STATIC
from cardkit.site.course import in_order, notebook_files, read_notebook
from cardkit.site.notebooks import FIRST
from cardkit.site.pages import Pages
from cardkit.site.preview import correct_file_types
from cardkit.site.serving import LocalServer

_PAGES = "/voila/render/"
# The pages follow the device's theme themselves, and nothing may be asked of the internet.
_UNWANTED = [
    "@voila-dashboards/voila:theme",
    "@voila-dashboards/voila:theme-manager",
    "@jupyterlab/mathjax-extension",
    "@jupyterlab/mathjax2-extension",
]
_NOT_FOR_VOILA = ["cardkit", "@jupyterlite/pyodide-kernel-extension"]


def _pages(folder: Path) -> Pages:
    """Read for each request, so that an edit shows on reloading. A damaged notebook is left out."""
    notebooks = []
    for file, name in notebook_files(folder):
        with suppress(InputError):
            notebooks.append(read_notebook(file, name))
    return Pages(in_order(notebooks), on_site=False)


class _Contents(JupyterHandler):
    @web.authenticated
    def get(self) -> None:
        folder = Path(self.contents_manager.root_dir)
        if self.request.path == _PAGES:
            self.finish(_pages(folder).contents())
        else:
            self.redirect(_PAGES + FIRST if (folder / FIRST).is_file() else _PAGES)


def _add_page(request: Any, notebook: Any, cwd: str) -> None:
    pages = _pages(Path(request.contents_manager.root_dir))
    name = PurePosixPath(request.path_args[0])
    found = next((each for each in pages.course if each.name == name), None)
    if found is None:
        raise web.HTTPError(404)
    # Reading this sets the cookie without which a page may not stop its kernel as it is left.
    _ = request.xsrf_token
    notebook.metadata["cardkit_page"] = pages.page(found)


def _trim_front_end(config: dict[str, Any], **_: object) -> dict[str, Any]:
    return config | {"disabledExtensions": _UNWANTED}


class _Course(Voila):  # type: ignore[misc]
    local: LocalServer

    @property
    def themes_dir(self) -> str:
        """Voila would look beside our template, as that is first on its path."""
        return str(importlib.resources.files("jupyterlab") / "themes")

    def init_handlers(self) -> list[Any]:
        return [
            (f"(?:/|/voila/tree.*|{_PAGES})", _Contents),
            ("/cardkit/(.*)", web.StaticFileHandler, {"path": str(STATIC)}),
            *super().init_handlers(),
        ]

    def launch_browser(self) -> None:
        """Voila calls this once it has a port. Voila's version would leave out the token."""
        self.local.announce(self.port, "")


def serve(local: LocalServer) -> None:
    correct_file_types()
    server = _Course.instance()
    server.local = local
    server.initialize(
        [
            str(local.folder),
            f"--Voila.ip={local.HOST}",
            f"--Voila.port={local.port}",
            f"--Voila.token={local.token}",
            "--Voila.log_level=ERROR",
            "--Voila.open_browser=True",
            "--template=cardkit",
            "--show_tracebacks=True",
            "--VoilaConfiguration.allow_template_override=NO",
            "--VoilaConfiguration.allow_theme_override=NO",
            # A page stops its kernel as it is left, but a browser that crashes cannot.
            "--MappingKernelManager.cull_idle_timeout=3600",
            *local.kernel_options(),
        ]
    )
    # Without this, an error page fails for want of an icon.
    server.tornado_settings["static_path"] = str(STATIC)
    server.voila_configuration.extension_denylist = _NOT_FOR_VOILA
    server.voila_configuration.prelaunch_hook = _add_page
    server.voila_configuration.page_config_hook = _trim_front_end
    server.start()
