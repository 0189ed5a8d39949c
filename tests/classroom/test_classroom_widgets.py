import re
from pathlib import Path

import ipywidgets
import pytest
import segno

import cardkit
from cardkit import InputError, own_trumps, rage
from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.chance.experiment import DEALS, Experiment, read_tallies
from cardkit.classroom.house_rule import trial
from cardkit.classroom.links import Link, read_link
from cardkit.classroom.rulings.dilemmas import SILENT, cases
from cardkit.draw.qr import qr_svg
from cardkit.widgets.classroom import (
    ChanceExperiment,
    ClassTable,
    ClassTally,
    CountTheCases,
    HouseRuleTest,
    Marks,
    Projector,
    ReadTheRules,
    ShareLink,
    WhichBid,
)
from tests import tiny_game
from tests.clicking import click, control, downloaded, html, labels, shown, text

LINKED = [
    ChanceExperiment,
    ClassTable,
    ClassTally,
    CountTheCases,
    HouseRuleTest,
    Projector,
    ReadTheRules,
]


def fill(widget, label, value):
    controls = (each for each in shown(widget) if not isinstance(each, ipywidgets.Button))
    next(c for c in controls if getattr(c, "description", "").startswith(label)).value = value


@pytest.mark.parametrize("kind", LINKED)
def test_a_bad_link_says_why_and_a_deal_code_mends_it(kind, monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "deal=<b>7</b>")
    widget = kind(rage)
    assert "This link cannot be used" in text(widget)
    assert "'<b>7</b>'" in text(widget)
    assert labels(widget) in ([], ["Change an option", "Deal"])
    assert "cannot be used" in widget._repr_mimebundle_()["text/html"]
    fill(widget, "Link or deal code", "4711")
    assert "Deal code 4711" in text(widget)


@pytest.mark.parametrize(
    ("kind", "link", "says"),
    [
        (ChanceExperiment, "game=own_trumps", "Own Trumps is never played that way"),
        (ChanceExperiment, "card=G5", "2 times"),
        (ClassTally, "trump=wild", "cannot be trump"),
        (ClassTally, "players=11", "nearest is 6"),
        (HouseRuleTest, "max_players=3", "3"),
        (Projector, "max_players=3", "This link cannot be used"),
    ],
)
def test_a_link_that_does_not_suit_the_activity_is_a_message(kind, link, says):
    assert says in text(kind(rage, link=link))


@pytest.mark.parametrize(
    "game",
    [
        rage.Rules(hand_sizes=[2, 1]),
        own_trumps.position(["B7 B12 O8 O9 R6", "B9 G6 O10 O13"]),
        tiny_game,
    ],
)
def test_the_projector_steps_to_the_end_and_back(game):
    projector = Projector(game)
    start, questions = projector.game, 0
    while not projector.game.is_over:
        questions += "Reveal" in labels(projector)
        click(projector, "Reveal" if "Reveal" in labels(projector) else "Next")
    assert questions
    while "Back" in labels(projector):
        click(projector, "Back")
    assert projector.game == start


def test_the_class_is_asked_before_anything_gives_the_result_away():
    game = rage.position(
        ["R7", "R12", "G0"], "G5", bids=[1, 0, 0], names=["<b>Zoë</b>", "Ben", "Cleo"]
    )
    projector = Projector(game)
    click(projector, "Next", "Next", "Next")
    assert "Cleo will play green 0. Who takes the trick?" in text(projector)
    assert not re.search("inning|takes the trick with", html(projector))
    click(
        projector, "5 more for Ben", "5 more for Cleo", "1 fewer for Cleo", "1 more for <b>Zoë</b>"
    )
    click(projector, "1 fewer for Nobody", "Reveal")
    assert "4 of 10 were right." in text(projector)
    assert "Cleo takes the trick with green 0" in text(projector)
    click(projector, "Back")
    assert "Ben 5" in text(projector)


def test_asking_early_reveals_the_next_result_and_pausing_can_be_turned_off():
    projector = Projector(own_trumps.position(["B7 O8", "R9 O6"], "RG").play("B7"))
    click(projector, "Ask the class", "1 more for Ada", "Reveal")
    assert "1 of 1 was right. Ben passes. Ada takes the stack" in text(projector)
    click(projector, "Start again", "Ask before each result", "Next", "Next")
    assert len(projector.game.moves) == 2


def test_closed_hands_are_not_in_the_page():
    projector = Projector(rage.position(["R7", "B12"], "G5"))
    for choice, seen in [
        ("Hands closed", []),
        ("Only Ada", ["red 7"]),
        ("Hands open", ["red 7", "blue 12"]),
    ]:
        click(projector, choice)
        assert [card for card in ("red 7", "blue 12") if card in text(projector)] == seen


def test_the_projector_skips_rounds_and_deals_another_game():
    projector = Projector(rage, link="hand_sizes=2.1")
    click(projector, "Skip the round")
    assert (projector.game.round, projector.game.is_bidding) == (2, True)
    click(projector, "Skip the round")
    assert projector.game.is_over
    click(projector, "Change the deal")
    fill(projector, "Game", Link(own_trumps.Rules()).game)
    fill(projector, "Players", 9)
    click(projector, "Deal")
    assert "nearest is 4" in text(projector)
    fill(projector, "Players", 2)
    fill(projector, "Deal code", 7)
    click(projector, "Deal")
    assert projector.game == own_trumps.new_game(2, seed=7)


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_every_activity_has_a_link(activity):
    share = ShareLink(own_trumps, activity, site="school.example")
    fill(share, "Deal code", 7)
    assert share.address in text(share).replace("? ", "?")
    assert f"/classroom/{activity}.html?" in share.address
    assert read_link(share.address, Link(rage.Rules())).code == 7


def test_a_link_that_would_fail_for_the_pupils_is_never_shown():
    share = ShareLink(rage, "chance")
    assert "Type your site's address" in text(share)
    fill(share, "Your site", "school.example")
    fill(share, "The pupils' card", "green 5")
    assert "2 times" in text(share)
    assert "https://" not in text(share)
    fill(share, "The pupils' card", "12 blue")
    fill(share, "Their turn", 2)
    assert "You hold blue 12 and play second" in repr(ChanceExperiment(rage, link=share.address))


def test_the_link_is_copied_and_its_qr_code_saved():
    share = ShareLink(rage, site="school.example")
    assert downloaded(share, "Save the QR code") == (
        "class-link.svg",
        qr_svg(share.address).encode(),
    )
    click(share, "Copy the link")
    assert "Copied" in labels(share)
    fill(share, "Deal code", 7)
    assert "Copied" not in labels(share)


@pytest.mark.parametrize("kind", [*LINKED, Marks, ShareLink, WhichBid])
def test_a_classroom_widget_takes_a_layout(kind):
    assert kind(rage, layout={"width": "50%"}).layout.width == "50%"


def test_the_qr_code_is_drawn_module_for_module():
    address = Link(rage.Rules(), 4711).address("school.example", "play")
    runs = (map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)", qr_svg(address)))
    drawn = {(x + step, y) for x, y, length in runs for step in range(length)}
    rows = segno.make_qr(address, error="m").matrix
    assert drawn == {(x + 4, y + 4) for y, row in enumerate(rows) for x, on in enumerate(row) if on}


@pytest.mark.parametrize("version", range(12))
def test_the_cases_are_doubtful_just_where_the_written_rules_are_silent(version):
    for case in cases(rage, 5, version):
        takers = {reading.taker for reading in case.readings}
        assert all(rule.basis == "stated" for rule in case.quotes)
        assert (case.rule.basis == "stated") == (len(takers) == 1) == (SILENT not in case.right)
        assert any(event.rule == case.rule for event in case.readings[0].game.events)


def test_a_pupil_reads_rules_and_rules_where_they_are_silent():
    lesson = ReadTheRules(rage)
    assert "Next case" not in labels(lesson)
    click(lesson, SILENT)
    assert "Not quite. The written rules decide it." in text(lesson)
    for case in cases(rage, 1):
        click(lesson, case.right[0])
        assert "Well read." in text(lesson)
        if len(case.readings) > 1:
            click(lesson, case.readings[1].ruling)
            assert all(reading.why in text(lesson) for reading in case.readings)
        click(lesson, "Next case" if "Next case" in labels(lesson) else "Your rulings")
    assert "Twins. Of two cards alike, the last is higher." in text(lesson)


def test_pupils_share_a_hand_but_not_the_hidden_cards():
    experiment = Experiment(read_link("players=3&seat=1&card=B3", Link(rage.Rules())))
    deals = [[experiment.result(pupil, deal) for deal in range(DEALS)] for pupil in range(1, 9)]
    assert {str(each.game.restart().hands[1]) for row in deals for each in row} == {"(B3,)"}
    assert len({each.others for row in deals for each in row}) > 150


def test_the_experiment_asks_for_a_number_and_a_guess_and_gives_a_tally():
    experiment = ChanceExperiment(rage)
    fill(experiment, "Your number", "100")
    assert "from 1 to 99" in text(experiment)
    fill(experiment, "Your number", " 07")
    click(experiment, "12", "Deal", "Deal", "Deal", "Deal the rest")
    wins = sum(Experiment(Link(rage.Rules())).result(7, deal).took for deal in range(DEALS))
    assert f"You won {wins} of 20." in text(experiment)


def test_counting_the_cases_explains_a_wrong_answer_and_ends_in_the_fraction():
    count = CountTheCases(rage, link="card=G2&seat=1")
    click(count, "I do not win")
    assert "Look again. Say you are Ben, against green 1. Ben takes the trick" in text(count)
    click(count, "I win", "I do not win", "I win", "I do not win", "I win", "I win", "I win")
    assert "You win against 92 of the 106 cards. Your chance is exactly 46/53" in text(count)


def test_tallies_stand_beside_the_exact_chance_and_survive_a_reload():
    tally = ClassTally(rage)
    fill(tally, "Each pupil", "15, 17 8/10")
    assert "3 pupils won 40 of 50 deals: 80%." in text(tally)
    assert "83/106" not in text(tally)
    click(tally, "Show the exact chance")
    assert "83/106" in text(tally)
    fill(tally, "Each pupil", "15, 17 8/10 1514")
    assert "Tally 4 has 1514 wins in 20 deals" in text(tally)
    fill(tally, "Each pupil", "15, 17 8/10 1514 12")
    reloaded = ClassTally(rage)
    assert (
        control(reloaded, "Each pupil's wins out of 20, with spaces between").value
        == "15, 17 8/10 1514 12"
    )
    fill(reloaded, "Each pupil", "15, 17 8/10")
    assert "40 of 50" in text(ClassTally(rage))
    assert "40 of 50" not in text(ClassTally(rage, link="card=B3"))


@pytest.mark.parametrize(
    "typed", ["-3", "1.5", "3/0", "x", "3/", "1 " * 501, "1" * 10**6], ids=lambda t: t[:5]
)
def test_tallies_that_cannot_be_are_refused(typed):
    with pytest.raises(InputError):
        read_tallies(typed)


def test_the_break_even_chance_can_be_found_for_each_edition():
    bids = WhichBid(rage)
    assert "A bid of 1 scores more" in text(bids)
    click(bids, *["Less often"] * 3)
    assert "You found it. At a chance of 1/2" in text(bids)
    click(bids, "Fundex", "Less often")
    assert "You found it" not in text(bids)
    click(bids, "Less often")
    assert "At a chance of 1/3" in text(bids)


def test_a_question_asked_over_the_last_trick_says_that_it_means_the_next():
    projector = Projector(rage.position(["R7 B2", "R9 B3"], "G5", bids=[1, 1]))
    click(projector, "Next", "Next", "Reveal", "Ask the class")
    assert "Who takes the next trick?" in text(projector)
    assert "Change the deal" not in labels(projector)


def test_no_other_widgets_styles_reach_the_classrooms_classes():
    # Every widget loads every style sheet, so a name used twice restyles the other's tables.
    package = Path(cardkit.__file__).parent
    classes = {
        path.relative_to(package).as_posix(): set(
            re.findall(r"\.(ck-[\w-]+)", path.read_text("utf-8"))
        )
        for path in package.rglob("*.css")
        if path.parent.name != "static" and ".print" not in path.name
    }
    ours = classes.pop("classroom/classroom.css")
    for shared in (
        "draw/styles/base.css",
        "draw/styles/felt.css",
        "ui/form.css",
        "draw/styles/chart.css",
    ):
        ours -= classes.pop(shared)
    ours.discard("ck-qr")  # It is drawn by draw.qr, and each widget sizes it inside its own box.
    assert {name: ours & theirs for name, theirs in classes.items() if ours & theirs} == {}


def test_a_trial_is_a_fair_test():
    usual, changed = (
        [trial.short_game(r, 1, n) for n in range(4)]
        for r in (rage.Rules(), rage.Rules(miss_points=0))
    )
    assert [game.restart().hands for game in usual] == [game.restart().hands for game in changed]
    assert len({game.names[0] for game in usual}) == 4
