"""How every widget is built: traits, one stack of screens, and one loop for long work."""

from functools import partial
from inspect import signature

import ipywidgets
import pytest
import traitlets

from cardkit import InputError, rage, widgets
from cardkit.draw.controls import After, Button, Slider
from cardkit.draw.pages import Message, Text, row
from cardkit.ui.panel import Panel, State, Work
from cardkit.widgets import classroom, labs
from tests.clicking import announced, click, labels, settle, shown, slide, text, tick


class Counter(Panel):
    count = State[int](0)
    doubled = State[int](0, read_only=True)

    def __init__(self, layout=None):
        self.work = None
        self.reset = ipywidgets.Button(description="Reset")
        self.reset.on_click(self._window.guarded(lambda _: self._set(0)))
        super().__init__(layout)

    @traitlets.validate("count")
    def _check(self, proposal):
        if proposal.value not in range(3):
            raise InputError("Count to <b>2</b> at most.")
        return proposal.value

    @traitlets.observe("count")
    def _counted(self, change):
        self.set_trait("doubled", 2 * change.new)

    def _set(self, count):
        self.count = count

    def _begin(self):
        self.work = Work(6 // each for each in (3, 2, 1 - self.count))

    def _page(self):
        return [
            Message(f"{self.count} and {self.doubled}"),
            row(
                Button("More", partial(self._set, self.count + 1)),
                Slider("Count", self._set, self.count, 0, 2),
                Button("Another", lambda: self._window.open(Counter(), "Back to the first")),
                Button("Work", self._begin),
            ),
            self.reset,
            self.work and [Text(f"Got {self.work.latest}"), self.work.timer],
        ]

    def _summary(self):
        return "Counter"


def test_a_click_a_slider_a_stock_control_and_an_assignment_take_the_same_path():
    counter, seen = Counter(), []
    counter.observe(lambda change: seen.append(change.new), "doubled")
    click(counter, "More")
    counter.count = 2
    assert text(counter).startswith("2 and 4")
    assert announced(counter) == "2 and 4"
    slide(counter, "Count", 1)
    click(counter, "Reset")
    assert seen == [2, 4, 2, 0]


def test_linked_panels_follow_each_other():
    first, second = Counter(), Counter()
    traitlets.link((first, "count"), (second, "count"))
    click(second, "More")
    assert text(first).startswith("1 and 2")


@pytest.mark.parametrize(("name", "value"), [("count", 3), ("count", None), ("doubled", 2)])
def test_a_refused_value_changes_nothing(name, value):
    before = text(counter := Counter())
    with pytest.raises(InputError):
        setattr(counter, name, value)
    assert (counter.count, counter.doubled, text(counter)) == (0, 0, before)


def test_an_error_in_a_handler_is_a_message_until_the_next_click():
    click(counter := Counter(), "More", "More", "More")
    assert text(counter).endswith("Count to <b>2</b> at most.")
    click(counter, "Reset")
    assert "at most" not in text(counter)


def test_a_page_may_say_where_the_error_goes():
    class Long(Counter):
        def _page(self):
            return [self._window.trouble(), super()._page()]

    click(counter := Long(), "More", "More", "More")
    assert text(counter).startswith("Count to <b>2</b> at most.")
    assert text(counter).count("at most") == 1


def test_screens_share_one_stack_with_one_back():
    click(counter := Counter(), "More", "More", "Another", "More", "Another")
    assert labels(counter).count("Back to the first") == 1
    for words in ("0 and 0", "1 and 2"):
        assert words in text(counter)
        click(counter, "Back to the first")
    assert text(counter).startswith("2 and 4")


def test_work_goes_a_step_at_a_time_and_waits_behind_another_screen():
    click(counter := Counter(), "Work")
    assert tick(counter) and "Got 2" in text(counter)
    click(counter, "Another")
    assert not tick(counter)
    click(counter, "Back to the first")
    settle(counter)
    assert "Got 6" in text(counter)


def test_a_timer_that_fails_is_not_rung_again():
    class Failing(Counter):
        def _page(self):
            return After(0, lambda: 1 / 0)

    assert [tick(failing := Failing()), tick(failing)] == [True, False]
    assert "Something went wrong (ZeroDivisionError" in text(failing)


def test_a_button_that_is_turned_into_html_too_early_fails():
    with pytest.raises(RuntimeError, match="too early"):
        _ = Button("Go", print).html


def test_a_panel_takes_a_layout():
    assert Counter({"width": "50%"}).layout.width == "50%"
    with pytest.raises(InputError, match="layout must be"):
        Counter("wide")


def test_a_panel_is_text_a_still_and_a_live_view():
    bundle = Counter()._repr_mimebundle_()
    assert bundle["text/plain"] == "Counter"
    assert bundle["text/html"].startswith('<img src="data:image/svg+xml;base64,')
    assert "application/vnd.jupyter.widget-view+json" in bundle


@pytest.mark.parametrize("package", [widgets, labs, classroom])
def test_every_public_widget_takes_a_layout(package):
    public = [getattr(package, name) for name in package.__all__]
    kinds = [each for each in public if isinstance(each, type)]
    assert kinds
    assert [each for each in kinds if "layout" not in signature(each).parameters] == []


def test_no_hidden_hand_is_sent_to_the_browser():
    game = rage.position(["B9 G2", "P14 R15"], "R3", bids=[1, 1])
    sent = str([each.get_state() for each in shown(widgets.Table(game))])
    assert "blue 9" in sent
    assert "purple 14" not in sent and "P14" not in sent
