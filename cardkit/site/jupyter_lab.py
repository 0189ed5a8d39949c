"""JupyterLab, set up to open on the course and run it."""

import hashlib
import json
import logging
import tempfile
from pathlib import Path
from typing import Any

from cardkit.files.disk import home
from cardkit.site import JUPYTER
from cardkit.site.notebooks import FIRST, files_in, shipped
from cardkit.site.serving import LocalServer

_FIRST_PAGE = f"lab/tree/{FIRST}"


def _cells_digest(notebook: Path) -> str:
    """The same sum as ``cellsDigest`` in the extension's ``autorun.js``."""
    cells = json.loads(notebook.read_bytes())["cells"]
    texts = (cell["cell_type"] + "\0" + "".join(cell["source"]) for cell in cells)
    # Running the last cell adds an empty one below it.
    joined = "\0".join(text for text in texts if text != "code\0")
    return hashlib.sha256(joined.encode()).hexdigest()


def settings(under: str = "") -> dict[str, Any]:
    """Jupyter's configuration, here and on Binder: start on the first notebook, and run it.

    ``under`` is the course's folder within the server's, such as ``notebooks/``.
    """
    course = shipped()
    unedited = [_cells_digest(course / name) for name in files_in(course, "*.ipynb")]
    page = {"cardkitNotebooks": unedited, "buildCheck": False}
    return {
        "ServerApp": {"tornado_settings": {"page_config_data": page}},
        "LabApp": {
            "default_url": f"/lab/tree/{under}{FIRST}",
            # So that a link inside a widget can open its notebook in a tab.
            "expose_app_in_browser": True,
            "extension_manager": "readonly",
            "extra_labextensions_path": [str(JUPYTER / "labextensions")],
        },
    }


def serve(local: LocalServer) -> None:
    # Jupyter warns of its own use of old settings, which is nothing that a player can act on.
    logging.captureWarnings(True)
    from jupyterlab.labapp import LabApp

    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch) / "jupyter_server_config.json"
        config.write_text(json.dumps(settings()), encoding="utf-8")
        server = LabApp.initialize_server(
            [
                f"--config={config}",
                f"--ServerApp.root_dir={local.folder}",
                f"--ServerApp.ip={local.HOST}",
                f"--ServerApp.port={local.port}",
                f"--IdentityProvider.token={local.token}",
                "--ServerApp.open_browser=False",
                "--ServerApp.allow_root=True",
                "--ServerApp.answer_yes=True",
                "--ServerApp.log_level=ERROR",
                "--LabApp.log_level=ERROR",
                # Our open tabs and hidden side bars stay out of the user's own JupyterLab.
                f"--LabApp.workspaces_dir={home() / 'workspaces'}",
                *local.kernel_options(),
            ]
        )
    # The server only listens once its loop runs, and a browser that came sooner would be refused.
    server.io_loop.add_callback(local.announce, server.port, _FIRST_PAGE)
    server.start()
