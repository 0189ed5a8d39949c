"""The check of fit finds each kind of fault, and passes over what only looks like one."""

from cardkit import rage
from cardkit.widgets import Table
from tests.browser.fitting import Screen, misfits, screen

PHONE = {"phone": (390, 664)}
ON_TOP = '<p>Ada</p><p style="margin-top: -34px">Ben</p>'


def test_each_kind_of_fault_is_found(browser):
    screens = {
        "low": Screen('<p style="margin: 700px 0 0; height: 20px">Bid</p>', ("p",)),
        "gone": Screen("<p hidden>Bid</p>", ("p",)),
        "scrolled": Screen('<div style="overflow: auto"><p style="width: 500px">Bid</div>', ("p",)),
        "wide": Screen('<p style="margin-left: 375px">Christopher</p>', ()),
        "names": Screen(ON_TOP, ()),
        "card": Screen(
            '<p style="margin: 0 0 -18px">Stack</p><svg class="ck-card" aria-label="red 7">', ()
        ),
    }
    assert misfits(browser, screens, sizes=PHONE) == [
        'low, phone: "Bid" ends 56 px below the fold',
        "gone, phone: nothing shows for p",
        'scrolled, phone: "Bid" is cut off',
        'wide, phone: "Christopher" runs off the side',
        'names, phone: "Ada" overlaps "Ben"',
        'card, phone: "Stack" overlaps "red 7"',
    ]


def test_what_is_hidden_and_a_fan_of_cards_are_no_fault(browser):
    screens = {
        "for a screen reader": Screen(f'<div class="ck-unseen">{ON_TOP}</div>', ()),
        "folded": Screen(f"<details><summary>Why?</summary>{ON_TOP}</details>", ("summary",)),
        "table": screen(Table(rage.new_game(4, 1), autosave=False), ".ck-felt"),
    }
    assert misfits(browser, screens) == []
