"""A formula typed on a phone, and a hint that plays to win."""

from playwright.sync_api import expect

from tests.browser.chromium import OUTPUTS, serious_faults

CELLS = (
    """
from cardkit import rage
from cardkit.widgets import Table

rules = rage.Rules(scoring="(25 if bid else 10) if made else -4")
behind = rage.position(["R0", *"????"], "G5", scores=[0, 14, -50, -50, -50], rules=rules)
""",
    "Table(behind)",
    "from cardkit.widgets import ScorePad\nScorePad(rage)",
)


def test_type_a_formula_and_ask_how_to_win(lab):
    page = lab.cells(*CELLS, width=390, height=2000, reduced_motion="reduce")
    table, pad = page.locator(OUTPUTS).nth(0), page.locator(OUTPUTS).nth(1)
    pad.get_by_label("Scoring").select_option("Your own formula")
    box = pad.get_by_label("Formula", exact=True)
    box.press_sequentially("10 + bid if mad", delay=30)
    expect(pad).to_contain_text("Did you mean 'made'?")
    box.press_sequentially("e else -off ^ 3", delay=30)
    expect(pad.get_by_label("Worked scores")).to_contain_text("Bid 2, took 4 -8")
    expect(box).to_have_value("10 + bid if made else -off ^ 3")
    pad.get_by_text("What a formula can say").click()

    table.get_by_role("button", name="Hint").click()
    expect(table).to_contain_text("Bid 0, and try to lose every trick.")
    table.get_by_role("button", name="Play to win").click()
    hint = table.get_by_label("The coach's hint")
    expect(hint).to_contain_text("For points alone you would bid 0")
    expect(hint.get_by_role("table")).to_be_hidden()
    hint.get_by_text("Why?").click()
    expect(hint.get_by_role("table")).to_contain_text("Game won")
    assert serious_faults(page) == []
