"""Hint, review and replay, clicked in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import OUTPUTS, serious_faults

CELLS = (
    """
from cardkit import bots, rage
from cardkit.widgets import Replay, Table

steady = bots.make("steady")
game = rage.new_game(["<b>Zoë</b>", "Ben", "Cleo"], seed=1, rules=rage.Rules(hand_sizes=[2, 1]))
while not game.is_over:
    game = game.play(steady(game.view(game.to_act)))
""",
    'duck = rage.position(["R8 R12", "R9 B1"], "G5", bids=[0, 1], leader=1).play("R9")',
    'Table(duck, pace="fast")',
    "Replay(game)",
)


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def overflows(page):
    surfaces = page.locator(".ck-surface")
    return surfaces.evaluate_all("all => all.some(one => one.scrollWidth > one.clientWidth + 1)")


@pytest.mark.parametrize(("width", "dark"), [(1280, False), (360, True)])
def test_ignore_a_hint_then_review_go_back_and_replay(lab, width, dark):
    page = lab.cells(*CELLS, width=width, height=3000, dark=dark, reduced_motion="reduce")
    table, replay = page.locator(OUTPUTS).nth(0), page.locator(OUTPUTS).nth(1)

    button(table, "Hint").click()
    expect(table.get_by_label("The coach's hint")).to_contain_text("red 8 stays under red 9")
    assert serious_faults(page) == []
    assert not overflows(page)

    for label in ("red 12", "red 8", "Review my play"):
        button(table, label).click()
    expect(table).to_contain_text("It was better to play red 8.")
    # Every widget loads every style sheet, and another's class once made this bar a box.
    expect(table.locator(".ck-review-bar span").first).to_have_css("border-top-width", "0px")
    assert serious_faults(page) == []
    assert not overflows(page)

    button(table, "Go back to round 1, trick 1").press("Enter")
    expect(table).to_contain_text("Try to play red 8.")
    button(table, "red 8").click()
    expect(table).to_contain_text("Ben takes the trick with red 9")
    button(table, "Back to the review").click()
    expect(button(table, "Go back to round 1, trick 1")).to_be_focused()

    button(replay, "Next").click()
    expect(replay).to_contain_text("<b>Zoë</b> bids")
    for key, step in [("ArrowRight", 2), ("PageDown", 10), ("End", 16), ("ArrowLeft", 15)]:
        page.keyboard.press(key)
        expect(replay).to_contain_text(f"Move {step} of 16")
    slider = replay.get_by_role("slider")
    expect(slider).to_have_value("15")
    slider.fill("4")
    expect(replay).to_contain_text("Move 4 of 16")
    slider.press("ArrowRight")
    expect(replay).to_contain_text("Move 5 of 16")
    button(replay, "All hands open").click()
    expect(replay.get_by_label("Ben's hand")).to_be_visible()
