"""What cardkit relies on that its libraries do not promise. A failure names the module to mend."""

import inspect
import zipfile
from pathlib import Path

import pytest
from jupyter_core.paths import jupyter_path
from voila.app import Voila


@pytest.mark.parametrize("name", ["init_handlers", "launch_browser", "themes_dir"])
def test_voila_uses_what_the_app_overrides(name):
    """For ``site/app.py``."""
    assert hasattr(Voila, name)
    assert f"self.{name}" in inspect.getsource(Voila)


def test_the_sites_kernel_sends_through_the_method_that_we_patch():
    """For ``site/in_browser.py``."""

    with zipfile.ZipFile(next(extension("@jupyterlite").rglob("pyodide_kernel-*.whl"))) as wheel:
        source = wheel.read("pyodide_kernel/comm.py").decode()
    assert "comm.create_comm = Comm" in source
    assert "def publish_msg(self, msg_type, data=None" in source


def test_the_widget_manager_exports_what_the_pages_build_their_own_from():
    """For ``site/static/lite.js``."""
    scripts = extension("@jupyter-widgets/jupyterlab-manager").rglob("*.js")
    source = "".join(path.read_text(encoding="utf-8") for path in scripts)
    assert all(name in source for name in ('"./index"', "KernelWidgetManager:", "WidgetRenderer:"))


def extension(name):
    return next(filter(Path.is_dir, (Path(each, name) for each in jupyter_path("labextensions"))))
