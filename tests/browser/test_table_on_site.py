"""The table in the browser's own Python, on a phone."""

import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.chromium import serious_faults
from tests.browser.playing import answered, button, from_menu, play_until
from tests.browser.site import wait_until_live


def test_a_game_is_loaded_played_with_a_hint_and_resumed_after_a_reload(site, tmp_path):
    rules = cardkit.rage.Rules(hand_sizes=[2, 1])
    cardkit.save(cardkit.rage.new_game(3, 1, rules), tmp_path / "short.json")
    page = site.open("rage/play.html", width=360, dark=True)
    table = page.locator(".ck-panel").first
    with page.expect_file_chooser() as chooser:
        button(table, "Load").click()
    chooser.value.set_files(tmp_path / "short.json")
    answered(table, lambda: from_menu(table, "Fast"))
    answered(table, button(table, "Hint").click)
    expect(table.get_by_role("alert")).to_have_count(0)
    play_until(table, ".ck-result")
    assert serious_faults(page) == []

    page.reload()
    wait_until_live(page)
    button(table, "Resume").click()
    expect(table.locator(".ck-prompt")).to_have_text("Round 1 is over.")


@pytest.mark.parametrize(("width", "height"), [(390, 664), (1366, 650)])
def test_a_newcomer_plays_a_level_in_full_view_and_finds_it_after_a_reload(site, width, height):
    page = site.open("rage/play.html", width=width, height=height, reduced_motion="reduce")
    table = page.locator(".ck-panel").first
    answered(table, button(table, "Play now").click)
    answered(table, lambda: from_menu(table, "Fast"))
    answered(table, button(table, "Hint").click)
    table.get_by_text("Why?").click()
    expect(table.locator(".ck-felt details[open]")).to_be_in_viewport(ratio=0.99)
    answered(table, table.locator(".ck-advised").click)
    for moment in (".ck-choices", ".ck-hand .ck-barred, .ck-result", ".ck-result", ".ck-victory"):
        play_until(table, moment)
        for part in (".ck-felt", ".ck-toolbar"):
            expect(table.locator(part)).to_be_in_viewport(ratio=0.99)

    page.reload()
    wait_until_live(page)
    expect(table.locator(".ck-level-won, .ck-level-played")).to_have_count(1)
    button(table, "Your games").click()
    expect(button(table, "Open")).to_be_in_viewport()
    assert serious_faults(page) == []
    button(table, "Open").click()
    button(table, "Review my play").click()
    expect(page.get_by_text("Review for Ada")).to_be_in_viewport()
    button(table, "Back to the table").click()
    answered(table, lambda: from_menu(table, "Open in the sandbox"))
    for name in ("Back to the table", "Share"):
        expect(button(table, name)).to_be_in_viewport(ratio=0.99)
