"""What the teacher and the pupils do, on the site and in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from cardkit import own_trumps, rage
from cardkit.classroom.chance.experiment import DEALS, Experiment
from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.house_rule.trial import short_contest
from cardkit.classroom.links import Link, read_link
from cardkit.classroom.printables.pack import for_games, for_lessons
from cardkit.classroom.rulings.dilemmas import cases
from cardkit.files.spreadsheets import grids
from cardkit.site.notebooks import shipped
from cardkit.widgets.classroom import HandIn
from tests.browser.chromium import serious_faults
from tests.browser.site import wait_until_live, wait_until_stored
from tests.classroom.pupils import (
    answer,
    answer_check_up,
    buttons,
    do_homework,
    sit_down,
    step_of,
    steps_for,
)
from tests.clicking import click


def press(page, *names):
    """By keyboard, and waiting each time for the answer to be drawn."""
    for name in names:
        button = page.get_by_role("button", name=name, exact=True).first
        expect(button).to_be_enabled()
        surface = button.evaluate_handle("node => node.closest('.ck-surface')")
        serial = surface.evaluate("node => node.dataset.serial")
        button.press("Enter")
        page.wait_for_function(
            "([node, old]) => node.dataset.serial !== old", arg=[surface, serial]
        )


def check(page):
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def whole_table_is_on_show(page):
    for part in (".ck-telling", ".ck-projector .ck-felt"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def cards_in(page, selector):
    cards = page.locator(f"{selector} .ck-card")
    expect(cards.first).to_be_visible()
    return cards.evaluate_all("cards => cards.map(card => card.ariaLabel)")


def test_one_link_gives_one_deal_on_the_site_and_in_jupyterlab(site, lab):
    page = site.open("classroom/share.html", height=720)
    page.get_by_label("Activity").select_option(label="Lesson 2: One card, one chance")
    expect(page.get_by_label("The pupils' card")).to_be_visible()
    press(page, "Show it large")
    expect(page.locator(".ck-qr")).to_be_in_viewport(ratio=1)
    page.get_by_label("Activity").select_option(label="Play the same deal")
    expect(page.get_by_label("The pupils' card")).to_be_hidden()
    page.get_by_label("Deal code").fill("4711")
    page.get_by_label("Players").fill("3")
    page.get_by_role("combobox", name="Rules").focus()
    page.get_by_role("combobox", name="Rules").select_option("amigo")
    link = page.get_by_role("link", name=re.compile("deal=4711&players=3&rules=amigo"))
    address = link.get_attribute("href")
    assert address.startswith(f"{site.url}classroom/play.html?")
    check(page)
    query = address.partition("?")[2]
    site.go(page, address.removeprefix(site.url))
    pupils_hand = cards_in(page, ".ck-hand")
    site.go(page, f"classroom/projector.html?{query}")
    on_site = cards_in(page, ".ck-shown")
    site.go(page, "classroom/projector.html?game=own_trumps&deal=4711")
    other_game = cards_in(page, ".ck-shown")

    notebook = lab.open("classroom/projector.ipynb")
    for pasted, deal, seen in [
        (address, rage.new_game(3, 4711, "amigo"), on_site),
        ("game=own_trumps&deal=4711", own_trumps.new_game(seed=4711), other_game),
    ]:
        press(notebook, "Change the deal")
        notebook.get_by_label("Link or deal code").fill(pasted)
        notebook.keyboard.press("Enter")
        expect(notebook.get_by_label("Link or deal code")).to_be_hidden()
        expect(notebook.locator(".ck-shown .ck-card")).to_have_count(len(seen))
        face = Link(deal.rules).game.face
        dealt = [face(card, deal.rules).name for hand in deal.hands for card in hand]
        assert cards_in(notebook, ".ck-shown") == seen == dealt
    assert pupils_hand == on_site[:10]


def test_a_teacher_runs_the_projector_by_clicker_and_types_tallies(site):
    page = site.open("classroom/projector.html?deal=7", width=1280, height=720)
    press(page, "Next")
    for _ in range(7):
        page.keyboard.press("PageDown")
    expect(page.locator(".ck-question")).to_contain_text("Who takes the trick?")
    expect(page.locator(".ck-projector")).to_be_in_viewport(ratio=0.99)
    press(page, "5 more for Ada")
    check(page)
    page.keyboard.press("PageDown")
    expect(page.locator(".ck-telling")).to_contain_text("of 5 were right")
    page.keyboard.press("PageUp")
    expect(page.locator(".ck-question")).to_be_visible()
    whole_table_is_on_show(page)
    assert page.locator(".ck-shown .ck-card").first.bounding_box()["width"] >= 60
    page.keyboard.press("h")
    expect(page.locator(".ck-shown")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(page.locator(".ck-question")).to_be_hidden()
    page.keyboard.press("a")
    expect(page.locator(".ck-question")).to_have_text("Who takes the next trick?")

    site.go(page, "classroom/projector.html?players=8")
    press(page, *["Next"] * 15)
    whole_table_is_on_show(page)

    site.go(page, "classroom/five_minutes.html")
    press(page, *["Next", "Next", "Next", "Reveal"] * 3)
    expect(page.locator(".ck-result")).to_contain_text("+11")
    page.evaluate("addEventListener('keydown', event => { window.lastKey = event }, true)")
    page.keyboard.press("PageDown")
    assert page.evaluate("lastKey.defaultPrevented")
    whole_table_is_on_show(page)

    page.set_viewport_size({"width": 1366, "height": 650})
    site.go(page, "classroom/rulings.html")
    press(page, "On the projector")
    expect(page.locator(".ck-judging")).to_be_in_viewport(ratio=0.99)

    site.go(page, "classroom/tally.html?deal=1")
    page.get_by_label("Each pupil's wins").fill("15 17 12")
    expect(page.get_by_text("3 pupils won 44 of 60 deals")).to_be_visible()
    press(page, "Show the exact chance")
    expect(page.get_by_text("The exact chance is 83/106")).to_be_visible()
    check(page)


def test_a_pupil_does_all_three_lessons_on_a_phone(site):
    page = site.open("classroom/rulings.html?deal=7", width=360, height=700, dark=True)
    dealt = cases(rage, 7)
    for case in dealt:
        if case is not dealt[0]:
            expect(page.locator(".ck-felt")).to_be_in_viewport(ratio=0.99)
        press(page, case.right[0], *(each.ruling for each in case.readings if each.ruling))
        expect(page.locator(".ck-message.ck-good")).to_contain_text(case.explanation)
        if case is dealt[-1]:
            check(page)
        press(page, "Your rulings" if case is dealt[-1] else "Next case")

    site.go(page, "classroom/chance.html?deal=7")
    page.get_by_label("Your number").fill("12")
    press(page, "14", "Deal", "Deal", "Deal")
    wait_until_stored(page, "deals.:3")
    page.reload()
    wait_until_live(page)
    press(page, "Deal the rest")
    wins = sum(Experiment(Link(rage.Rules(), 7)).result(12, deal).took for deal in range(DEALS))
    expect(page.get_by_text(f"You won {wins} of 20.")).to_be_visible()
    press(page, *["I win", "I do not win"] * 2, "I do not win", *["I win"] * 3)
    expect(page.get_by_text("Your chance is exactly 83/106")).to_be_visible()
    press(page, *["Less often"] * 3)
    expect(page.locator(".ck-message", has_text="At a chance of 1/2")).to_be_visible()
    check(page)

    site.go(page, "classroom/house_rule.html?deal=7")
    press(page, *["Points for a made 0: lower"] * 5, "Careful", "Test it")
    expected = short_contest(rage.Rules(zero_bid_points=5), 7).share("Zero").value
    expect(page.locator(".ck-lab-log tbody").nth(1).locator("td").nth(1)).to_have_text(
        f"{expected:.0%}"
    )
    expect(page.locator(".ck-chart").first).to_be_in_viewport(ratio=0.9)
    assert page.locator(".ck-lab").evaluate("box => box.scrollWidth <= box.clientWidth")
    check(page)

    site.go(page, "classroom/chance.html?deal=%3Cimg%20src=x%3E")
    expect(page.locator(".ck-message.ck-bad").first).to_contain_text("not '<img src=x>'")


def turn_page(page, link):
    old = page.query_selector("#page")
    link.click()
    old.wait_for_element_state("hidden")
    wait_until_live(page)


def signs(page):
    return page.locator(".ck-seal").evaluate_all("seals => seals.map(seal => seal.ariaLabel)")


def test_a_class_link_holds_from_page_to_page_and_a_typed_one_takes_its_place(site):
    page = site.open("classroom/chance.html?game=rage&deal=7&mc_cid=1f&seat=1.")
    expect(page.locator(".ck-seal")).to_have_count(2)
    pupils = signs(page)[0]
    turn_page(page, page.locator("a[rel=next]"))
    press(page, "Show the exact chance")
    expect(page.get_by_text("The exact chance is 19/106")).to_be_visible()
    assert signs(page) == [pupils]

    turn_page(page, page.locator("a[rel=prev]"))
    press(page, "Change the deal")
    page.get_by_label("Link or deal code").fill("deal=9&card=B3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("You hold blue 3 and play first")).to_have_count(2)
    expect(page).to_have_url(re.compile(r"deal=9.*card=B3"))

    site.go(page, "classroom/play.html?deal=4711&players=3")
    hand = cards_in(page, ".ck-hand")
    turn_page(page, page.get_by_role("link", name="the rules in five minutes", exact=True))
    turn_page(page, page.locator("a[rel=prev]"))
    assert cards_in(page, ".ck-hand") == hand

    site.go(page, "classroom/share.html")
    page.get_by_label("Activity").select_option(label="Lesson 2: The class's tallies")
    expect(page).to_have_url(re.compile("players=3.*activity=tally"))
    press(page, "Show it large")
    for part in (".ck-qr", ".ck-address"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    lines = "p => p.clientHeight / parseFloat(getComputedStyle(p).lineHeight)"
    assert page.locator(".ck-address").evaluate(lines) < 3.5
    turn_page(page, page.locator("a[rel=next]"))
    page.go_back()
    expect(page.get_by_label("Activity")).to_have_value("Lesson 2: The class's tallies")


def test_a_bookmarked_lesson_leads_to_its_marks_and_lends_nothing_to_the_next(site):
    page = site.open("classroom/share.html?game=rage&deal=7&players=4&activity=rulings")
    expect(page).to_have_url(re.compile("exit_question=1"))
    for name in ("the marks page", "Next →"):
        turn_page(page, page.get_by_role("link", name=name))
        expect(page.get_by_text("the exit question of “What do the rules say?”")).to_be_visible()
        turn_page(page, page.locator("a[rel=prev]"))
    page.get_by_label("Activity").select_option(label="Lesson 2: One card, one chance")
    expect(page.get_by_text("Deal code 7 · 2 players · Classic rules")).to_be_visible()


def test_homework_goes_from_the_share_page_to_a_phone_and_back_to_the_marks(site):
    teacher = site.open("classroom/share.html", height=720)
    teacher.get_by_label("Activity").select_option(label="Homework")
    teacher.get_by_label("Deal code").fill("4711")
    teacher.get_by_role("button", name=re.compile(r"^1\. ")).click()
    link = teacher.get_by_role("link", name=re.compile("deal=4711.*lessons=1&check_up=yes"))
    address = link.get_attribute("href")
    marks = teacher.get_by_role("link", name="mark this homework").get_attribute("href")
    check(teacher)

    page = teacher  # One kernel serves both, as a start is slow.
    page.set_viewport_size({"width": 390, "height": 664})
    site.go(page, address.removeprefix(site.url))
    twin = HandIn(rage, link=address)  # The same questions, to know what to press.
    sit_down(twin, "Zoë")
    exercises = Assignment.of(read_link(address, Link(rage.Rules()))).exercises("Zoë")
    page.get_by_label("Your name or number").fill("Zoë")
    page.keyboard.press("Enter")
    for number, exercise in enumerate(exercises, 1):
        answer(twin, number != 1)
        click(twin, "Next")
        expect(page.get_by_text(f"Question {number} of")).to_be_visible()
        press(page, *buttons(exercise.question, steps_for(exercise.question, number != 1)))
        expect(page.get_by_role("button", name="Next", exact=True)).to_be_visible()
        if number == 1:
            check(page)
            wait_until_stored(page, "0 rage")
            page.reload()
            wait_until_live(page)
            page.get_by_label("Your name or number").fill("Zoë")
            page.keyboard.press("Enter")
            press(page, "Yes, go on")
        else:
            press(page, "Next")
    number = 0
    while twin.attempt:
        number, probe = number + 1, twin.attempt.probe
        answer_check_up(twin, "highest-number")
        expect(page.get_by_text(f"Check-up: {number} of")).to_be_visible()
        press(page, *buttons(probe.question, (step_of(probe, "highest-number"),)))
    expect(page.locator(".ck-homework-code")).to_have_text(twin.code)
    check(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save it as a file").click()

    teacher.set_viewport_size({"width": 1280, "height": 720})
    site.go(teacher, marks.removeprefix(site.url))
    other = do_homework(twin, "=Ben")
    teacher.get_by_label("The pupils' codes").fill(f"> {other[:50]}\n> {other[50:]}\n{other[:30]}")
    press(teacher, "Mark them")
    with teacher.expect_file_chooser() as chooser:
        teacher.get_by_role("button", name="Open files").click()
    chooser.value.set_files(saved.value.path())
    expect(teacher.get_by_role("heading", name="2 pupils")).to_be_visible()
    expect(teacher.get_by_text("line 3 (perhaps =Ben) is cut off")).to_be_visible()
    finding = teacher.locator(".ck-marks-finding").first
    expect(finding).to_contain_text("The highest number wins")
    check(teacher)
    with teacher.expect_download() as sheet:
        teacher.get_by_role("button", name="Save as a spreadsheet").click()
    rows = grids(sheet.value.path().read_bytes())[0].rows
    assert [(row[0], row[4]) for row in rows[1:]] == [("=Ben", "1"), ("Zoë", "0")]
    finding.get_by_role("button").click()
    expect(teacher.locator(".ck-projector .ck-felt")).to_be_in_viewport()
    expect(teacher.get_by_text("Is this true?")).to_be_in_viewport(ratio=0.99)
    expect(teacher.get_by_text("Zoë")).to_have_count(0)
    told = teacher.locator(".ck-telling").text_content()
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".ck-telling")).not_to_have_text(told)


def test_plans_and_keys_are_not_on_the_site(built_site):
    pages = {path.stem for path in built_site.glob("classroom/*.html")}
    assert "chance" in pages
    assert not [name for name in pages if name.startswith(("plan", "printables"))]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_prints_on_one_page_and_each_plan_on_two(browser, paper):
    lessons = for_lessons(shipped() / "classroom", 30, 1, "school.example")
    pages = {"Worksheets": 30, "Answer key": 1, "Score sheet": 1, "Rules": 1, "Plan": 2}
    with browser.new_page() as page:
        for each in lessons + for_games():
            if each.title in pages:
                page.set_content(each.make())
                printed = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
                assert printed == pages[each.title], each.file
