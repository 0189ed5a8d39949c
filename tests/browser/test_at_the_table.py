"""Play tonight, the referee, the rulebook and the check-up, clicked through in JupyterLab."""

import re

import pytest
from playwright.sync_api import Locator, expect

from cardkit import own_trumps, rage
from cardkit.core.descriptor import describe
from cardkit.game_night.tonight.contract import QuickStart
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import deal_probes
from cardkit.learn.course.index import steps
from cardkit.learn.rulebook.summary import summary_page
from tests.browser.chromium import new_page, serious_faults
from tests.sitting import clicks_for, step_of
from tests.solving import buttons_for

_SERIALS = (
    "root => [...root.querySelectorAll('.ck-surface')].map(each => each.dataset.serial).join()"
)


def panel(page, number: int = 0) -> Locator:
    return page.locator(".jp-OutputArea-output:has(.ck-surface)").nth(number)


def press(within: Locator, *labels: str) -> None:
    """By keyboard, which also shows that no button needs a pointer."""
    for label in labels:
        before = within.evaluate(_SERIALS)
        button = within.get_by_role("button", name=label, exact=True).first
        expect(button).to_be_enabled()
        button.press("Enter")
        within.page.wait_for_function(
            f"([root, before]) => ({_SERIALS})(root) !== before",
            arg=[within.element_handle(), before],
        )


def check_access(page) -> None:
    """Nothing is wider than its widget, and axe-core finds nothing serious."""
    spill = "all => all.filter(each => each.scrollWidth > each.clientWidth + 6).length"
    assert page.locator(".ck-surface").evaluate_all(spill) == 0
    assert serious_faults(page) == []


def leads_to(lab, link: Locator) -> str:
    """The notebook that a link in a game's folder names, which must exist."""
    path = (lab.folder / "rage" / link.get_attribute("href").partition("#")[0]).resolve(strict=True)
    return path.relative_to(lab.folder.resolve()).as_posix()


def solve_the_puzzles(tonight: Locator, game) -> None:
    quick_start = describe(game).feature(QuickStart)
    own = {step.title: step for step in steps() if step.notebook.startswith(describe(game).name)}
    for title in (*quick_start.steps, quick_start.round):
        expect(tonight.get_by_role("heading", name=title)).to_be_visible()
        question = own[title].run().question
        for label in buttons_for(question, question.solution()):
            expect(tonight.get_by_role("button", name="Hint")).to_be_enabled()
            press(tonight, label)
        expect(tonight).to_contain_text("Yes!")
        press(tonight, "Next")


def test_a_family_gets_from_the_box_to_a_first_deal_on_a_phone(lab):
    page = lab.open("rage/tonight.ipynb", width=360, height=740, reduced_motion="reduce")
    tonight = panel(page)
    press(tonight, "Another number", "One more Out")
    check_access(page)
    press(tonight, "16 cards", "Next")
    solve_the_puzzles(tonight, rage)
    expect(tonight).to_contain_text("3 to 8 people can play")
    press(tonight, "Next")
    expect(tonight).to_contain_text("Amigo rules · 3 to 8 players")
    check_access(page)
    with page.expect_download() as download:
        press(tonight, "Save this page to print")
    assert "Amigo rules" in download.value.path().read_text(encoding="utf-8")
    assert (
        leads_to(lab, tonight.get_by_role("link", name="Referee", exact=True))
        == "rage/referee.ipynb"
    )
    assert (
        leads_to(lab, tonight.get_by_role("link", name="Score pad", exact=True))
        == "rage/score_pad.ipynb"
    )


def test_the_other_widgets_in_the_dark_on_a_phone(lab):
    page = lab.cells(
        "from cardkit import own_trumps, rage\n"
        "from cardkit.widgets import CheckUp, Referee, Rulebook, Tonight",
        "Tonight(own_trumps)",
        "Referee(own_trumps)",
        "Rulebook(rage)",
        "CheckUp(rage, seed=1)",
        width=360,
        dark=True,
        reduced_motion="reduce",
    )
    tonight, referee, rulebook, check_up = (panel(page, number) for number in range(4))
    press(referee, "Green", "Orange", "orange 8", "Blue", "orange 10", "orange 13")
    verdict = "Allowed. The player before you takes the stack."
    expect(referee.locator(".ck-verdict")).to_have_text(verdict)
    press(check_up, "Start")
    check_access(page)

    solve_the_puzzles(tonight, own_trumps)
    press(rulebook, "Our rulings", "Amigo", "What differs")
    expect(rulebook).to_contain_text("16 action cards, 112 in all.")
    now = Diagnosis.start(deal_probes(rage.Rules(), seed=1))
    while case := now.next_probe:
        press(check_up, *clicks_for(case, "must-trump"))
        now = now.answered(step_of(case, "must-trump"))
    belief = "You may think: If you cannot follow, you must trump."
    expect(check_up.get_by_role("row", name=belief)).to_be_visible()
    check_access(page)
    press(check_up, "Mend it with a puzzle")
    expect(check_up.locator(".ck-hand button").first).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_summary_prints_on_one_sheet(browser, paper):
    longest = rage.Rules.preset("amigo").replace(
        sweep_doubles=True, bids="uneven", actions_any_time=True, tie_break="most_exact_bids"
    )
    page = new_page(browser)
    for rules in (rage.Rules(), rage.Rules.preset("fundex"), longest, own_trumps.Rules()):
        page.set_content(summary_page(rules))
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.context.close()
