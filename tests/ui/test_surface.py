"""Python's half of the surface, and the panel."""

import ipywidgets
from markupsafe import Markup

from cardkit import InputError
from cardkit.ui.panel import Panel
from cardkit.ui.surface import Surface
from tests.clicking import click, text

PAGE = Markup(
    '<button data-act="a">A</button><button data-act="b &amp; c">B</button>'
    '<button data-act="off" disabled>Off</button>'
)


def listening():
    surface, heard = Surface(), []

    def hear(act):
        heard.append(act)
        surface.show(PAGE, hear)

    surface.show(PAGE, hear)
    return surface, heard


def send_before_any_answer(surface, *acts, repeat=False):
    serial = surface._frame["serial"]
    for act in acts:
        surface._handle_custom_msg({"act": act, "serial": serial, "repeat": repeat}, [])


def test_an_echo_is_dropped_but_another_quick_click_is_not():
    surface, heard = listening()
    send_before_any_answer(surface, "a", "a", "b & c")
    click(surface, "A")
    assert heard == ["a", "b & c", "a"]


def test_every_click_of_a_repeating_button_counts():
    surface, heard = listening()
    send_before_any_answer(surface, "a", "a", "a", repeat=True)
    assert heard == ["a"] * 3


def test_only_what_is_on_show_can_be_clicked():
    surface, heard = listening()
    send_before_any_answer(surface, "gone", "off")
    assert heard == []


def test_a_timer_rings_once_for_two_views_and_not_after_a_redraw():
    surface, rung = Surface(), []
    surface.after(1, lambda: (rung.append(1), surface.after(1, lambda: rung.append(2))))
    first = {"timer": surface._timer["serial"]}
    surface._handle_custom_msg(first, [])
    surface._handle_custom_msg(first, [])
    second = {"timer": surface._timer["serial"]}
    surface.show(PAGE)
    surface._handle_custom_msg(second, [])
    assert rung == [1]


def test_a_page_that_missed_the_answer_to_its_timer_is_sent_it_again(monkeypatch):
    surface, sent = Surface(), []
    surface.after(1, lambda: surface.show(PAGE))
    ring = {"timer": surface._timer["serial"]}
    surface._handle_custom_msg(ring, [])
    monkeypatch.setattr(surface, "_send", lambda message, buffers=None: sent.append(message))
    surface._handle_custom_msg(ring | {"again": True}, [])
    assert [message["state"]["_frame"]["html"] for message in sent] == [PAGE]


def test_a_page_that_missed_the_answer_to_a_click_is_sent_it_at_the_next(monkeypatch):
    (surface, heard), sent = listening(), []
    stale = {"act": "a", "serial": surface._frame["serial"], "repeat": False}
    surface._handle_custom_msg(stale, [])
    monkeypatch.setattr(surface, "_send", lambda message, buffers=None: sent.append(message))
    surface._handle_custom_msg(stale, [])
    assert heard == ["a"]
    assert [message["state"]["_frame"] for message in sent] == [surface._frame]


def test_plain_text_is_never_taken_for_html():
    surface = Surface()
    surface.show("<b>Zoë</b>")
    assert text(surface) == "<b>Zoë</b>"


def test_an_error_in_a_handler_is_a_message_until_the_next_page():
    surface = Surface()
    surface.show(PAGE, lambda act: 1 / 0)
    send_before_any_answer(surface, "a")
    assert "Something went wrong (ZeroDivisionError" in text(surface)
    surface.show(PAGE)
    assert "wrong" not in text(surface)


class Picky(Panel):
    def __init__(self):
        self.refusals = ["No <b>such</b> card."]
        button = ipywidgets.Button(description="Go")
        button.on_click(self._guarded(self._go))
        super().__init__(button)

    def _go(self, _button):
        if self.refusals:
            raise InputError(self.refusals.pop())

    def _summary(self):
        return "Picky"


def test_a_panel_shows_an_error_until_the_next_step():
    panel = Picky()
    click(panel, "Go")
    assert text(panel) == "No <b>such</b> card."
    click(panel, "Go")
    assert text(panel) == ""


def test_a_panel_is_text_a_still_and_a_live_view():
    bundle = Picky()._repr_mimebundle_()
    assert bundle["text/plain"] == "Picky"
    assert bundle["text/html"].startswith('<img src="data:image/svg+xml;base64,')
    assert "application/vnd.jupyter.widget-view+json" in bundle
