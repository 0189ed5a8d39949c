"""The table in real JupyterLab."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.chromium import serious_faults
from tests.browser.lab import Lab
from tests.browser.playing import answered, button, from_menu, play_until

HAND = ".ck-hand .ck-spot"
BOTH_LEAD = 'hands=["R15 R14 R13 R12", "R1 R2 R3 R4"], trump="G5", bids=[4, 0]'
TABLES = {
    "rage": 'Table(rage.new_game(3, 4, rage.Rules(hand_sizes=[3, 1])), pace="fast")',
    "own_trumps": 'Table(own_trumps.new_game(4, 2), pace="fast")',
    "eleven": 'Table(rage.new_game(11, 2, rage.Rules(hand_sizes=[1])), pace="fast")',
    # With open hands and two people, the next hand appears under the pointer at once.
    "double": f"Table(rage.position({BOTH_LEAD}), humans=[0, 1], open_hands=True)",
    "wild": 'Table(rage.position(hands=["R2 wild", "B1 B2"], bids=[1, 1], names=NAMES))',
    "twin": f"twin = Table(rage.position({BOTH_LEAD}), bots=lowest); twin",
    "other twin": "twin",
    "set-up": "Table(own_trumps.Rules())",
}


def open_tables(lab, **options):
    """One page of many tables, which also shows that they do not disturb each other."""
    page = lab.cells(
        "from cardkit import rage, own_trumps\nfrom cardkit.widgets import Table\n"
        "NAMES = ['<b>Zoë</b>', 'Ben']\nlowest = lambda view: view.hand[0]",
        *TABLES.values(),
        **options,
    )
    # A cell has finished before its widget is drawn, and a table that is drawn late moves the rest.
    expect(page.locator(".ck-felt")).to_have_count(len(TABLES))
    return {name: page.locator(".ck-panel").nth(place) for place, name in enumerate(TABLES)}


@pytest.fixture(scope="module")
def tables(browser, lab_server):
    with Lab(browser, lab_server) as lab:
        yield open_tables(lab)


def show_options(table):
    button(table, "Classic rules, and the deal code").click()
    button(table, "Change an option").click()
    expect(button(table, "Hide the options")).to_be_visible()


def fits(table):
    return table.evaluate(
        """(table) => [...table.querySelectorAll("button, select, input, .ck-card, .ck-plaque")]
            .map((part) => part.getBoundingClientRect())
            .every((box) => box.left >= 0 && box.right <= table.getBoundingClientRect().right)"""
    )


def words_covered(page):
    """Labels and notes that lie under a crown, and facts that stick out of their plaque."""
    return page.evaluate(
        """() => {
            const all = (selector) => [...document.querySelectorAll(selector)];
            const box = (part) => part.getBoundingClientRect();
            const meet = (a, b) =>
                a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            const under = all(".ck-label, .ck-note").filter((words) =>
                all(".ck-rosette").some((crown) => meet(box(crown), box(words))));
            const out = all(".ck-plaque .ck-chip").filter((chip) =>
                box(chip).right > box(chip.closest(".ck-plaque")).right);
            return [...under, ...out].map((part) => part.textContent);
        }"""
    )


@pytest.mark.parametrize("game", ["rage", "own_trumps"])
def test_a_whole_game_by_clicking_with_a_restart_halfway(lab, game):
    page = lab.open(f"{game}/play.ipynb", reduced_motion="reduce", height=1200)
    table = page.locator(".ck-panel").first
    button(table, "Whole game").click()
    expect(table.locator(".ck-set-seat").first).to_be_visible()
    while table.locator(".ck-set-seat").count() > 2:
        answered(table, button(table, "One player fewer").click)
    button(table, "Player 1: Ada, A person").click()
    table.get_by_label("Player 1", exact=True).fill("<b>Zoë</b>")
    button(table, "Classic rules, and the deal code").click()
    table.get_by_label("Deal code", exact=True).fill("7")
    button(table, "Play now").click()
    expect(table.locator(".ck-mine .ck-name")).to_contain_text("<b>Zoë</b>")
    answered(table, lambda: from_menu(table, "Fast"))
    play_until(table, ".ck-result")
    felt = table.locator(".ck-felt")
    # A page that was changed move by move must equal one that is drawn afresh.
    parts = felt.locator(".ck-head, .ck-seats, .ck-middle, .ck-mine, .ck-hand, .ck-result")
    first_round = parts.all_text_contents()

    lab.restart(page)
    button(table, "Resume").click()
    expect(parts).to_have_text(first_round)
    expect(table.locator("[data-act='set_pace:fast']")).to_have_attribute("aria-pressed", "true")
    play_until(table, ".ck-victory")

    with page.expect_download() as download:
        from_menu(table, "Save")
    played = cardkit.load(download.value.path())
    assert (played.is_over, played.seed) == (True, 7)
    expect(table.locator(".ck-victory")).to_contain_text(played.names[played.winners[0]])
    expect(table.locator(".ck-sheet tfoot td")).to_have_text(list(map(str, played.scores)))
    assert serious_faults(page) == []


@pytest.mark.parametrize("game", ["rage", "own_trumps"])
def test_a_round_by_keyboard_alone(tables, game):
    table = tables[game]
    cell = table.page.locator(".jp-Cell").filter(has=table.page.get_by_text(TABLES[game]))
    cell.focus()
    for _ in range(30):
        table.page.keyboard.press("Tab")
        if table.locator("[data-focus]:focus").count():
            break
    play_until(table, ".ck-result", keys=True)
    expect(table.locator("[aria-live]")).to_contain_text("Round 1 is over.")
    table.page.keyboard.press("u")
    expect(table.locator(".ck-result")).to_have_count(0)


def test_a_double_click_plays_one_card(tables):
    table = tables["double"]
    answered(table, lambda: from_menu(table, "What has happened"))
    played = table.locator(".ck-log li", has_text=re.compile("leads|plays"))
    button(table, "red 13").dblclick()
    expect(played).to_have_count(1)

    # Here the second click is sent from inside the page, the moment that the redraw is done.
    table.evaluate(
        """(table) => new MutationObserver((_, observer) => {
            observer.disconnect();
            const card = table.querySelector(".ck-hand button");
            const second = new MouseEvent("click", { bubbles: true, detail: 2 });
            Object.defineProperty(second, "timeStamp", { value: firstClick + 300 });
            card.dispatchEvent(second);
        }).observe(table.querySelector(".ck-surface"), { attributeFilter: ["data-serial"] })"""
    )
    table.evaluate(
        "(table) => (table.onmouseup = (event) => (window.firstClick = event.timeStamp))"
    )
    answered(table, button(table, "red 2").click)
    answered(table, lambda: from_menu(table, "Score sheet"))
    expect(played).to_have_count(2)


def test_the_focus_follows_a_wild_and_cards_move_unless_asked_not_to(tables):
    table = tables["wild"]
    keyboard = table.page.keyboard
    table.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.moved = [];
            Element.prototype.animate = function (...how) {
                // A button that waits for its answer is dimmed, and does not move.
                if (how[1].id !== "ck-waiting") moved.push(this.dataset.key);
                return animate.apply(this, how);
            };
        }"""
    )
    answered(table, lambda: from_menu(table, "Step"))
    button(table, "red 2").focus()
    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    expect(button(table, "Red")).to_be_focused()
    keyboard.press("Enter")
    expect(button(table, "0")).to_be_focused()
    keyboard.press("Enter")
    expect(table.locator("[aria-live]")).to_contain_text("<b>Zoë</b> leads a Wild")
    assert "wild-0-0" in table.evaluate("() => moved.splice(0)")

    table.page.emulate_media(reduced_motion="reduce")
    answered(table, button(table, "Continue").click)
    assert table.evaluate("() => moved") == []
    table.page.emulate_media(reduced_motion="no-preference")


def test_two_views_of_one_table_show_one_game(tables):
    button(tables["twin"], "red 15").click()
    game = cardkit.rage.position(hands=["R15 R14", "R1 R2"], trump="G5", bids=[2, 0])
    for view in ("twin", "other twin"):
        expect(tables[view].locator(".ck-felt .ck-message")).to_have_text(
            " ".join(map(str, game.play("R15", "R1").events[-2:]))
        )
        expect(tables[view].locator(HAND)).to_have_count(3)


def test_loading_a_file_and_refusing_a_huge_one(tables, tmp_path: Path):
    table = tables["set-up"]

    def load(path):
        with table.page.expect_file_chooser() as chooser:
            button(table, "Load").click()
        chooser.value.set_files(path)

    (tmp_path / "film.json").write_bytes(b" " * 30_000_000)
    load(tmp_path / "film.json")
    expect(table.locator(".ck-bad")).to_contain_text("too large")
    expect(table.locator("[aria-live]").first).to_contain_text("too large")
    cardkit.save(cardkit.rage.new_game(seed=1), tmp_path / "evening.json")
    load(tmp_path / "evening.json")
    expect(table.locator(HAND)).to_have_count(10)
    from_menu(table, "New game")
    expect(button(table, "Play now")).to_be_visible()


def test_the_menu_works_by_keyboard_and_closes_itself(tables):
    table = tables["eleven"]
    keyboard, sheet = table.page.keyboard, button(table, "Score sheet")
    table.locator(".ck-menu > summary").focus()
    for keys, is_open in (("Enter", True), ("Escape", False), ("Enter Tab Enter", False)):
        for key in keys.split():
            keyboard.press(key)
        expect(sheet).to_be_visible(visible=is_open)
    expect(table.locator(".ck-sheet")).to_be_in_viewport()
    expect(table.locator(".ck-menu > summary")).to_be_focused()


@pytest.mark.parametrize(("width", "height"), [(390, 664), (1366, 650)])
def test_a_newcomers_table_comes_into_view_whole(lab, width, height):
    page = lab.open("rage/play.ipynb", width=width, height=height, reduced_motion="reduce")
    table = page.locator(".ck-panel").first
    for name in ("Play now", "Hint"):
        answered(table, button(table, name).click)
        expect(table.locator(".ck-felt")).to_be_in_viewport(ratio=0.99)


def test_every_table_is_accessible(tables):
    show_options(tables["set-up"])
    assert serious_faults(tables["set-up"].page) == []


def test_a_dark_phone_holds_eleven_players(lab):
    # A page of its own: a window that is made narrow may keep its wide layout for a while.
    tables = open_tables(lab, width=360, height=740, dark=True, reduced_motion="reduce")
    page = tables["eleven"].page
    show_options(tables["set-up"])
    play_until(tables["eleven"], ".ck-victory")
    assert [name for name, table in tables.items() if not fits(table)] == []
    assert words_covered(page) == []
    assert serious_faults(page) == []


def test_on_a_phone_a_review_opens_in_sight(lab):
    page = lab.cells(
        "from cardkit import rage\nfrom cardkit.widgets import Table\n"
        "Table(rage.position(['R9', 'R8', 'R7', 'R6'], bids=[0] * 4).play('R9', 'R8', 'R7', 'R6'))",
        "print('\\n' * 100)",
        width=360,
        height=500,
        reduced_motion="reduce",
    )
    button(page, "Review my play").click()
    expect(button(page, "Back to the table")).to_be_in_viewport()
    expect(page.get_by_text("Review for Ada")).to_be_in_viewport()


def test_a_link_in_a_widget_opens_a_tab_and_an_unrun_notebook_shows_its_still(lab):
    page = lab.cells(
        "from markupsafe import Markup\n"
        "from cardkit.draw.pages import Text\nfrom cardkit.ui.panel import Panel\n"
        "class Link(Panel):\n    _summary = lambda self: 'A link'\n"
        "    _page = lambda self: Text(Markup('<a href=rage/play.ipynb>Go</a>'))\nLink()"
    )
    page.evaluate("window.neverReloaded = true")
    page.get_by_role("link", name="Go", exact=True).click()
    still = page.get_by_role("img", name=re.compile("Your hand: "))
    expect(still).to_have_js_property("naturalWidth", 680)
    assert page.evaluate("window.neverReloaded")
    expect(page.locator(".jp-CodeCell.jp-mod-trusted").filter(has=still)).to_have_count(0)
