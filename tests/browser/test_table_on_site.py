"""The table in the browser's own Python, on a phone."""

from playwright.sync_api import expect

import cardkit
from tests.browser.chromium import serious_faults
from tests.browser.playing import answered, button, play_until
from tests.browser.site import wait_until_live


def test_a_game_is_loaded_played_with_a_hint_and_resumed_after_a_reload(site, tmp_path):
    rules = cardkit.rage.Rules(hand_sizes=[2, 1])
    cardkit.save(cardkit.rage.new_game(3, 1, rules), tmp_path / "short.json")
    page = site.open("rage/play.html", width=360, dark=True)
    table = page.locator(".ck-panel").first
    with page.expect_file_chooser() as chooser:
        button(table, "Load").click()
    chooser.value.set_files(tmp_path / "short.json")
    answered(table, button(table, "Fast").click)
    answered(table, button(table, "Hint").click)
    expect(table.get_by_role("alert")).to_have_count(0)
    play_until(table, ".ck-result")
    assert serious_faults(page) == []

    page.reload()
    wait_until_live(page)
    button(table, "Resume").click()
    expect(table.locator(".ck-prompt")).to_have_text("Round 1 is over.")
