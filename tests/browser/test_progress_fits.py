"""The check-up's results, a finished hand and the end of a course are each on one screen."""

from cardkit import learn, own_trumps, rage
from cardkit.files.learner import choose_name
from cardkit.learn.check_up.probes import beliefs_of
from cardkit.learn.course.index import lessons
from cardkit.learn.course.progress import mark_done
from cardkit.widgets import CheckUp, Progress, Table
from tests.browser.fitting import LONG_NAMES, misfits, screen
from tests.clicking import click, play_out
from tests.sitting import clicks_for
from tests.solving import buttons_for, press


def sat(*beliefs):
    """Each question is answered by the first of these beliefs that gets it wrong."""
    click(check_up := CheckUp(own_trumps, seed=len(beliefs) + 1), "Start")
    while probe := check_up.probe:
        astray = {belief.name for belief in probe.astray}
        click(check_up, *clicks_for(probe, next((b for b in beliefs if b in astray), "")))
    return check_up


def guessed():
    click(check_up := CheckUp(own_trumps, seed=2), "Start")
    while probe := check_up.probe:
        wrong = [each.steps for each in probe.question.answers() if not each.right]
        steps = min(wrong, key=lambda each: len(probe.beliefs_behind(*each)))
        press(check_up, buttons_for(probe.question, steps))
    return check_up


def test_results_and_endings_fit(browser):
    choose_name(LONG_NAMES[0])
    result = ".ck-answers", ".ck-findings .ck-button"
    screens = {
        "clear": screen(sat(), *result),
        "muddled": screen(guessed(), *result, ".ck-look-again"),
    }
    check_up = sat("passer-takes", beliefs_of(own_trumps)[0].name)
    screens["two mix-ups"] = screen(check_up, *result, ".ck-mix-up + .ck-mix-up")
    click(check_up, "Mend it with a puzzle")
    for button in ("Next", "Done"):
        click(check_up, *clicks_for(check_up.series.probe), button)
    screens["mended"] = screen(check_up, *result)

    play_out(table := Table(rage.position(hands=["R9", "R2", "R3"]), on_finish=learn.mark_played))
    screens["hand"] = screen(table, ".ck-result", ".ck-choices button:not(.ck-next)")

    for lesson in lessons():
        if lesson.game == "rage" and not lesson.further:
            for step in lesson.steps:
                mark_done(step.key, star=bool(step.code))
    screens["lesson"] = screen(Progress("rage/05_scoring"), ".ck-ending")
    screens["evening"] = screen(Progress("rage/11_guided_round"), ".ck-learned")
    assert misfits(browser, screens) == []
