"""The labs on the site and in JupyterLab: guesses, sliders, files, and an interrupted run."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import serious_faults

PANELS = (
    "from cardkit import own_trumps, rage\nfrom cardkit.widgets.labs import *",
    "ScoreExplorer(rage, bid=3, tricks=4)",
    "WhatToBid(rage, 'G15 G14', 'G5')",
    "OneCardRound(rage)",
    "BreakEven(rage)",
    "HouseRules(rage, rage.Rules(miss_points=0), games=100)",
    "FirstSeat(own_trumps, games=100)",
    "from cardkit import plots\nplots.spread([1, 2, 2])",
)


def press(within, *labels):
    for label in labels:
        within.get_by_role("button", name=label, exact=True).click()


def test_every_panel_works_on_a_dark_phone(lab):
    page = lab.cells(*PANELS, width=360, dark=True, height=2000)
    score, bid, one_card, even, house, seat = page.locator(".ck-lab").all()

    press(score, "-1")
    expect(score).to_contain_text("Well judged")
    score.get_by_role("slider", name="Tricks taken").press("ArrowLeft")
    expect(score.locator(".ck-chart")).to_have_attribute("aria-label", re.compile("square has 13"))

    press(bid, "Bid 2", "Pick cards", "green 13")
    expect(bid).to_contain_text("Bid 3: it is worth")
    press(bid, "Pause")
    press(one_card, "About 80%")
    expect(one_card).to_contain_text("so they agree")
    even.get_by_role("slider").fill("50")
    expect(even).to_contain_text("At a chance of 1/2")
    press(seat, "Just show me")
    expect(seat).to_contain_text("The first seat wins")

    press(house, "About 15", "All the figures", "Find a position where they disagree")
    expect(house).to_contain_text("The scores are")
    assert serious_faults(page) == []
    press(house, "Back to the verdicts")
    with page.expect_download() as download:
        press(house, "Save it")
    saved = download.value.path().read_bytes()
    assert b"miss_points = 0" in saved
    with page.expect_file_chooser() as chooser:
        press(house, "Load rules")
    edited = saved.replace(b"mad_points = -5", b"mad_points = -9")
    chooser.value.set_files({"name": "ours.toml", "mimeType": "text/plain", "buffer": edited})
    expect(house).to_contain_text("“Points for a Mad” goes from -5 to -9")

    assert serious_faults(page) == []
    for box in page.locator(".ck-lab, .ck-lab-findings .ck-scroll").all():
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth + 1")


LINKED = """
from ipywidgets import HBox, IntSlider, Label, VBox, dlink, link
from cardkit import rage
from cardkit.widgets.labs import BreakEven, ScoreExplorer

explorer, even = ScoreExplorer(rage, bid=3, tricks=4, guess=False), BreakEven(rage)
stock, seen = IntSlider(3, max=10, description="Stock bid"), Label()
link((stock, "value"), (explorer, "bid"))
dlink((explorer, "rules"), (even, "rules"))
explorer.observe(lambda change: setattr(seen, "value", f"Seen {change.new}."), "points")
VBox([stock, seen, HBox([explorer, even])])
"""


def test_our_widgets_are_observed_linked_and_laid_out_as_stock_ones_are(lab):
    page = lab.cells(LINKED, width=1200, height=1600)
    explorer, even = page.locator(".ck-lab").all()
    stock, ours = (
        page.locator(".widget-slider .noUi-handle"),
        explorer.get_by_role("slider", name="Bid").first,
    )

    stock.press("ArrowRight")
    expect(ours).to_have_value("4")
    expect(page.get_by_text("Seen 14.")).to_be_visible()
    # Steps that come faster than Python answers them still end on the last.
    ours.evaluate("""slider => [5, 6, 7, 8].forEach((value) => {
        slider.value = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
    })""")
    expect(page.locator(".widget-slider .widget-readout")).to_have_text("8")
    expect(page.get_by_text("Seen -1.")).to_be_visible()
    explorer.get_by_label("Rules", exact=True).select_option("fundex")
    expect(even.get_by_label("Rules", exact=True)).to_have_value("fundex")

    left, right = explorer.bounding_box(), even.bounding_box()
    assert left["y"] == right["y"]
    assert right["x"] - (left["x"] + left["width"]) >= 8


INTERACT = """
from ipywidgets import interact, Output, VBox
from cardkit import plots, rage
from cardkit.widgets import HandPicker, RulesForm, Table

def count(rules, hand):
    return plots.bars({"cards": len(hand), "miss": rules.miss_points}, "Counted")

interact(count, rules=RulesForm(rage), hand=HandPicker(rage, "R9 G2"));
"""
FOLLOWED = """
table, chart = Table(rage.position(hands=["B7", "G9"], trump="G5", bids=[0, 1])), Output()

def redraw(change=None):
    with chart:
        chart.clear_output(wait=True)
        plots.totals(table.game).show()

table.observe(redraw, "game")
redraw()
VBox([table, chart])
"""


def test_a_figure_follows_our_value_widgets_and_a_table(lab):
    page = lab.cells(INTERACT, FOLLOWED, width=900, height=2400)
    box = page.locator(".widget-interact")
    figure = box.locator(".jp-OutputArea img")  # A second picture would fail each expectation.
    expect(figure).to_have_attribute("alt", "Counted. cards: 2. miss: -5.")
    press(box, "red 3", "Change an option")
    expect(figure).to_have_attribute("alt", "Counted. cards: 3. miss: -5.")
    miss = box.get_by_label("Points for a missed bid")
    miss.fill("-1")
    miss.press("Enter")
    expect(figure).to_have_attribute("alt", "Counted. cards: 3. miss: -1.")
    assert miss.bounding_box()["height"] == 40, "the form brings its styles"

    totals = page.get_by_role("img", name="Running totals")
    expect(totals).not_to_have_attribute("alt", re.compile("Ben, 1"))
    press(page.locator(".ck-hand"), "blue 7")
    expect(totals).to_have_attribute("alt", re.compile("Ben, 1: 11"))


def test_the_labs_are_live_on_the_site_beside_their_saved_figures(site):
    page = site.open("labs/house_rules.html", width=390, height=664)
    house = page.locator(".ck-lab").first
    expect(house.get_by_label("Formula", exact=True)).to_be_in_viewport()
    expect(house.locator(".ck-verdict").last).to_be_in_viewport()
    press(house, "Pause")
    expect(house).to_contain_text("Paused")
    expect(page.get_by_role("img", name="Bids follow the scoring")).to_be_attached()
    assert house.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    press(house, "Play a game with it")
    expect(house.get_by_text("How many tricks will you take?").first).to_be_in_viewport()

    site.go(page, "labs/win_chances.html")
    chances = page.locator(".ck-panel").first
    expect(chances).to_contain_text("Ben (80) is the favourite")
    chances.get_by_label("Ada", exact=True).fill("300")
    chances.get_by_label("Ada", exact=True).press("Enter")
    expect(chances).to_contain_text("Ada (300) cannot be caught")
    assert serious_faults(page) == []


def test_interrupt_keeps_a_tournaments_results(lab):
    page = lab.cells(
        "from cardkit import lab, rage\n"
        "def mine(view):\n    return view.legal_moves()[0]\n"
        "lab.tournament(rage.Rules(hand_sizes=[3]), [mine, 'steady'], deals=100_000)",
        run=False,
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    output = page.locator(".jp-OutputArea")
    expect(output).to_contain_text(re.compile(r"[1-9][\d,]* of 100,000 deals"))
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(output).to_contain_text("each played 2 ways (interrupted)")
    expect(output).not_to_contain_text("Traceback")
    expect(output.get_by_role("progressbar")).to_have_count(0)
