"""What cardkit relies on that its libraries do not promise. A failure names the module to mend."""

import inspect
import re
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
    source = scripts_of("@jupyter-widgets/jupyterlab-manager")
    assert all(name in source for name in ('"./index"', "KernelWidgetManager:", "WidgetRenderer:"))


def test_the_kernel_is_the_one_worker_and_loads_pyodide_from_the_address_given():
    """For ``site/static/lite.js`` and ``python.js``."""
    source = scripts_of("@jupyterlite/pyodide-kernel-extension")
    assert re.search(r'new Worker\(\w+,\{type:"module"\}\)', source)
    assert re.search(r"\{pyodideUrl:(\w+),.{0,30}\{loadPyodide:\w+\}=await \w+\(\1\)", source)


def test_anywidget_drops_messages_where_a_surface_looks_for_it():
    """For ``ui/jupyter.js``."""
    assert "_handle_comm_msg" in scripts_of("anywidget")


def scripts_of(name):
    return "".join(path.read_text(encoding="utf-8") for path in extension(name).rglob("*.js"))


def extension(name):
    return next(filter(Path.is_dir, (Path(each, name) for each in jupyter_path("labextensions"))))
