"""Python's half of the surface: late, doubled and lost messages."""

from functools import partial

import pytest

from cardkit.draw.controls import After, Button, FileButton
from cardkit.draw.pages import Text, row
from cardkit.ui.panel import Panel
from cardkit.ui.surface import only_surface
from tests.clicking import click, from_browser, synced, text


class Listener(Panel):
    def __init__(self, waits=False):
        self.heard, self.waits = [], waits
        super().__init__()

    def hear(self, *what):
        self.heard.append(":".join(map(str, what)))

    def _page(self):
        return row(
            Button("A", partial(self.hear, "a")),
            Button("B", partial(self.hear, "b & c")),
            Button("Off", partial(self.hear, "off"), enabled=False),
            Button("Next", partial(self.hear, len(self.heard))),
            None if self.heard else FileButton("Open", self.hear, ".txt", 10),
            After(1, partial(self.hear, "time")) if self.waits else None,
            Text("<b>Zoë</b>"),
        )


def send_before_any_answer(panel, *acts, repeat=False):
    surface = only_surface(panel)
    serial = synced(surface, "_frame")["serial"]
    for act in acts:
        from_browser(surface, {"act": f"hear:{act}", "serial": serial, "repeat": repeat})


@pytest.fixture
def sent(monkeypatch):
    """Starts to list the frames that a panel's surface sends."""

    def listen(panel):
        frames, comm = [], only_surface(panel).comm
        monkeypatch.setattr(comm, "send", lambda data, **_: frames.append(data["state"]["_frame"]))
        return frames

    return listen


def test_a_double_click_is_dropped_but_another_quick_click_is_not():
    send_before_any_answer(panel := Listener(), "a", "a", "b & c")
    click(panel, "A")
    assert panel.heard == ["a", "b & c", "a"]


def test_every_click_of_a_repeating_button_counts():
    send_before_any_answer(panel := Listener(), "a", "a", "a", repeat=True)
    assert panel.heard == ["a"] * 3


def test_a_late_click_counts_only_if_its_button_still_means_the_same():
    send_before_any_answer(panel := Listener(), "gone", "off", "a", "0")
    assert panel.heard == ["a"]


def test_a_file_is_heard_although_its_button_has_gone():
    click(panel := Listener(), "A")
    from_browser(only_surface(panel), {"act": "hear", "file": "f.txt"}, b"1")
    assert panel.heard == ["a", "f.txt:b'1'"]


def test_a_timer_rings_once_for_two_views_and_not_after_a_redraw():
    surface = only_surface(panel := Listener(waits=True))
    first = {"timer": synced(surface, "_timer")["serial"]}
    from_browser(surface, first)
    from_browser(surface, first)
    second = {"timer": synced(surface, "_timer")["serial"]}
    click(panel, "A")
    from_browser(surface, second)
    assert panel.heard == ["time", "a"]


def test_a_page_that_missed_the_answer_to_its_timer_is_sent_it_again(sent):
    surface = only_surface(panel := Listener(waits=True))
    from_browser(surface, ring := {"timer": synced(surface, "_timer")["serial"]})
    frames = sent(panel)
    from_browser(surface, ring | {"again": True})
    assert frames == [synced(surface, "_frame")]


def test_a_page_that_missed_the_answer_to_a_click_is_sent_it_at_the_next(sent):
    surface = only_surface(panel := Listener())
    stale = {"act": "hear:a", "serial": synced(surface, "_frame")["serial"], "repeat": False}
    from_browser(surface, stale)
    frames = sent(panel)
    from_browser(surface, stale)
    assert (panel.heard, frames) == (["a"], [synced(surface, "_frame")])


def test_plain_text_is_never_taken_for_html():
    assert text(Listener()).endswith("<b>Zoë</b>")
