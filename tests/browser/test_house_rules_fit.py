"""The formula and its three verdicts are on screen together."""

from cardkit import rage
from cardkit.widgets.labs import HouseRules
from tests.browser.fitting import misfits, screen
from tests.clicking import click, settle
from tests.explore.controls import choose, front_door

FORMULA, VERDICTS = ".ck-formula input", ".ck-verdict"


def test_the_house_rule_lab_fits(browser):
    panel, screens = front_door(), {}
    screens["first verdicts"] = screen(panel, FORMULA, VERDICTS, ".ck-verdict-key")
    choose(panel, "Formula", "10 + bid if mad else 0")
    screens["faulty formula"] = screen(panel, FORMULA, ".ck-formula-problem")
    choose(panel, "Formula", "tricks - bid")
    screens["new formula"] = screen(panel, FORMULA, "[data-act='test:False']")

    short = rage.Rules(hand_sizes=[4, 3, 2, 1])
    settle(panel := HouseRules(short, short.replace(scoring="tricks - bid"), 4, 100, guess=False))
    screens["last verdicts"] = screen(panel, FORMULA, VERDICTS)
    click(panel, "All the figures")
    screens["all the figures"] = screen(panel, ".ck-back")
    assert misfits(browser, screens) == []
