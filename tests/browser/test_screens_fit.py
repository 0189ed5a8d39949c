"""The sandbox, the set-up, the score sheet and the review's second try, with six long names."""

from cardkit import own_trumps, rage
from cardkit.core.game import history
from cardkit.draw.templating import stylesheet
from cardkit.play.sandbox.codes import shared, to_code
from cardkit.widgets import Review, Sandbox, Table
from tests.browser.chromium import new_page
from tests.browser.fitting import LONG_NAMES, misfits, screen
from tests.clicking import click, control, labels, settle, text
from tests.coached_games import played

TO_PLAY = (".ck-sandbox-steps", ".ck-felt")
HANDS = ["R9 R2 G3", "R5 B1 B4", "Y7 Y8 R1", "P2 P9 O4", "O6 O7 G1", "B9 Y1 P4"]
ENDING = rage.position(HANDS, "G5", bids=[2, 0, 1, 0, 1, 0], names=LONG_NAMES)


def test_the_sandbox_fits(browser, monkeypatch):
    monkeypatch.setenv("CARDKIT_SITE", "https://school.example/")
    box = Sandbox(dealt := rage.new_game(LONG_NAMES, 7))
    screens = {"bidding": screen(box, *TO_PLAY)}
    box.game = played(dealt, moves=9)
    click(box, "Sure scores")
    screens["out of reach"] = screen(box, *TO_PLAY)
    box.game = ENDING
    screens["marks"] = screen(box, *TO_PLAY, ".ck-mark")
    click(box, "Ask the coach")
    screens["coach"] = screen(box, *TO_PLAY)
    click(box, "Play it out")
    screens["finished"] = screen(box, *TO_PLAY)
    click(box, "Start", "red 2", "Start", "red 9", "Start", "green 3", "Play it out")
    screens["finished lines"] = screen(box, *TO_PLAY, ".ck-lines")
    click(box, "Share", "Make it a puzzle", "Find a good move.")
    screens["share"] = screen(box, ".ck-sandbox-link button")
    puzzle = Sandbox(rage, link=to_code(shared(ENDING)._replace(goal="play_well")))
    screens["shared puzzle"] = screen(puzzle, ".ck-heading", ".ck-felt")
    box = Sandbox(rage.position(["G9 R2", "R5 B1", "Y1 G2"], "G5", names=LONG_NAMES[:3]))
    click(box, "Sure scores")
    screens["marked bids"] = screen(box, *TO_PLAY, ".ck-mark")
    screens["eighteen cards"] = screen(Sandbox(own_trumps.new_game(LONG_NAMES[:2], 7)), *TO_PLAY)
    assert misfits(browser, screens) == []


def test_six_open_hands_can_be_read_on_a_phone(browser):
    with new_page(browser, width=390) as page:
        shown = screen(Sandbox(rage.new_game(6, 7))).html
        page.set_content(f"<style>{stylesheet()}</style>{shown}")
        sizes = page.locator(".ck-shown .ck-card").evaluate_all(
            "all => all.map(c => c.clientWidth)"
        )
    assert len(sizes) == 60
    assert min(sizes) >= 50


def test_own_trumps_stacks_fit(browser):
    game, screens = played(own_trumps.new_game(LONG_NAMES[1:5], 7), moves=30), {}
    taken = [state for state in history(game) if "Old stack" in text(Sandbox(state))]
    for state in (taken[0], taken[-1], game):
        name = f"stack {len(state.moves)}"
        screens[name] = screen(Table(state, humans=state.actor, autosave=False), ".ck-felt")
        screens[f"open {name}"] = screen(Sandbox(state), *TO_PLAY)
    assert misfits(browser, screens) == []


def test_a_small_old_stack_has_room_for_its_label(browser):
    game = own_trumps.position(["O6", "B12 G8"], stack="B9", names=LONG_NAMES[:2]).play("pass")
    with new_page(browser, width=390) as page:
        page.set_content(f"<style>{stylesheet()}</style>{screen(Sandbox(game)).html}")
        old, new = (label.bounding_box() for label in page.locator(".ck-label").all())
    assert old["height"] == new["height"]


def test_the_set_up_fits(browser):
    screens = {}
    for game, players in ((rage, 6), (own_trumps, 4)):
        click(table := Table(game), "Whole game")
        while f"{players} players" not in screen(table).html:
            click(table, "One player more")
        for seat, name in enumerate(LONG_NAMES[:players], 1):
            click(table, next(it for it in labels(table) if it.startswith(f"Player {seat}:")))
            control(table, f"Player {seat}").value = name
        screens[f"set-up for {players}"] = screen(table, ".ck-felt", ".ck-seat-choices")
    assert misfits(browser, screens) == []


def test_the_end_of_a_game_and_another_try_fit(browser):
    start = rage.new_game(LONG_NAMES, 3, rage.Rules(hand_sizes=[3, 2, 2, 1, 1, 1, 1, 1, 1, 1]))
    game = played(start, "random", seed=1)
    click(table := Table(game, autosave=False), "Score sheet")
    screens = {"the end": screen(table, ".ck-felt", ".ck-standing")}
    sheet = screen(table, ".ck-sheet td")
    alone = sheet._replace(
        html=f"<style>.ck-felt {{ display: none !important }}</style>{sheet.html}"
    )
    screens["score sheet"] = alone
    settle(review := Review(played(start.play("bid 3"), moves=23), start.actor))
    screens["review"] = screen(review, ".ck-review-mistake button[data-focus]")
    click(review, next(label for label in labels(review) if label.startswith("Go back")))
    screens["another try"] = screen(review, ".ck-review-try")
    click(review, "0", "Play it out")
    screens["after the try"] = screen(review, ".ck-review-try")
    assert misfits(browser, screens) == []
