"""A pytest plugin that fits nbval to notebooks as JupyterLab saves them.

``cardkit check`` and our own test suite both run notebooks through it.
"""

import math
import tempfile
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty
from typing import Any

import pytest
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

Message = dict[str, Any]

_SHOWN = ("stream", "display_data", "execute_result")
_PICTURE = r'<img src="data:image/{}[^>]*? alt="([^"]*)"[^>]*>'
# What differs from one run to the next, and what is compared in its place.
_VARYING = {
    _PICTURE.format("png"): r"A picture: \1",
    r"\bat 0x[0-9a-fA-F]+": "at an address",
    r"\bT_[0-9a-f]{5}": "T_table",  # The id of a styled pandas table.
    r"(?m)^(CPU times|Wall time): .*|^.* per loop \(mean .*": "A timing",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--nbval-exact",
        action="store_true",
        help="also compare card art, warnings, and cells that were saved with no output",
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    return [
        Notebook.from_parent(parent, path=file_path) if isinstance(each, IPyNbFile) else each
        for each in (yield)
    ]


def blank_stock_widget(data: dict[str, Any]) -> None:
    """A widget with no still is saved as its ``repr``, which changes as people use it."""
    if WIDGET_VIEW in data and "text/html" not in data:
        data["text/plain"] = "A widget shows here when the notebook is run."


class Notebook(IPyNbFile):  # type: ignore[misc]
    """Runs in an empty ``CARDKIT_HOME``, and compares only what a cell would be saved with."""

    def collect(self) -> Iterator[IPyNbCell]:
        is_exact = self.config.option.nbval_exact
        self.sanitize_patterns.update(_VARYING)
        if not is_exact:
            self.sanitize_patterns[_PICTURE.format("svg")] = r"A picture: \1"
            self.skip_compare += ("stderr", "image/svg+xml", "application/pdf")
        for item in super().collect():
            item.output_timeout = 60  # nbval's 5 seconds are too few for a busy machine.
            for output in item.cell.outputs:
                blank_stock_widget(output.get("data", {}))
            if item.cell.outputs:
                item.cell.execution_count = item.cell.execution_count or 0
            elif not is_exact:
                item.options["check"] = False
            yield item

    def setup(self) -> None:
        self._waiting: deque[Message] = deque()
        self._scratch = tempfile.TemporaryDirectory(prefix="cardkit-", ignore_cleanup_errors=True)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CARDKIT_HOME", f"{self._scratch.name}/home")
            patch.setenv("IPYTHONDIR", f"{self._scratch.name}/ipython")
            super().setup()
        self.kernel.await_reply = self._await_reply
        # nbval keeps no history, without which IPython ignores a semicolon at the end of a cell.
        self.kernel.execute_cell_input = partial(self.kernel.kc.execute, stop_on_error=False)

    def teardown(self) -> None:
        super().teardown()
        self._scratch.cleanup()

    def get_kernel_message(self, timeout: float | None = None, stream: str = "iopub") -> Message:
        if not self._waiting:
            self._waiting.extend(_left_on_show(self._rest_of_cell(timeout)))
        return self._waiting.popleft()

    def _rest_of_cell(self, timeout: float | None) -> Iterator[Message]:
        """After an error, nbval reads what is left from the kernel itself."""
        while True:
            yield (message := self.kernel.get_message("iopub", timeout))
            is_idle = message["content"].get("execution_state") == "idle"
            if is_idle or message["msg_type"] == "error":
                return

    def _await_reply(self, msg_id: str, timeout: float) -> None:
        """nbval would wait out the whole timeout for a kernel that has died."""
        for _ in range(math.ceil(timeout)):
            with suppress(Empty):
                RunningKernel.await_reply(self.kernel, msg_id, timeout=1)
                return
            if not self.kernel.is_alive():
                raise RuntimeError("The kernel died.")
        raise Empty


def _left_on_show(messages: Iterable[Message]) -> list[Message]:
    """A cell's messages, without what was cleared, replaced or taken by an ``Output`` widget.

    ``interact`` draws in such a widget. An error is kept wherever it shows, so that it fails.
    """
    kept: list[Message] = []
    capturing: set[str] = set()
    clears_next = False
    for message in messages:
        kind, content = message["msg_type"], message["content"]
        if kind == "comm_msg" and "msg_id" in (state := content["data"].get("state", {})):
            (capturing.add if state["msg_id"] else capturing.discard)(content["comm_id"])
        elif kind == "update_display_data":
            for earlier in kept:
                if earlier["content"].get("transient") == content["transient"]:
                    earlier["content"]["data"] = content["data"]
        elif kind not in (*_SHOWN, "clear_output"):
            kept.append(message)
        elif not capturing:
            if clears_next or (kind == "clear_output" and not content["wait"]):
                kept = [each for each in kept if each["msg_type"] not in _SHOWN]
            clears_next = kind == "clear_output" and content["wait"]
            if kind in _SHOWN:
                blank_stock_widget(content.get("data", {}))
                kept.append(message)
    return kept
