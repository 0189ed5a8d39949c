"""The lab panels, used by their labels."""

import ipywidgets
import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.explore import panel as _lab_panel
from cardkit.lab.compiling import COMPILING
from cardkit.lab.patterns import worth_of_one
from cardkit.ui.surface import Surface
from cardkit.widgets.labs import (
    BreakEven,
    FirstSeat,
    HouseRules,
    OneCardRound,
    ScoreExplorer,
    TrumpWorth,
    WhatToBid,
)
from tests.clicking import click, labels, settle, shown, slide, text

FREE_MISS = rage.Rules(miss_points=0)


def choose(panel, label, value, nth=0):
    controls = [w for w in shown(panel) if getattr(w, "description", "") == label]
    control = controls[nth]
    if isinstance(control, ipywidgets.Dropdown) and value in control._options_labels:
        control.label = value
    else:
        control.value = value
    assert "Something went wrong" not in text(panel)


def move(panel, name, value):
    slide(panel, name, value)
    settle(panel)


def test_the_answer_waits_for_a_guess():
    panel = ScoreExplorer(rage, bid=3, tricks=4, bonus=1)
    assert "a bid of 3, 4 tricks and 1 Bonus. What do you score?" in text(panel)
    assert "Total" not in text(panel)
    click(panel, "+9")
    assert "You guessed: +9. The best guess was: +4." in text(panel)
    assert "4 tricks +4 bid missed -5 1 Bonus +5 Total 4" in text(panel)


def test_a_right_guess_is_praised_until_something_changes():
    panel = ScoreExplorer(own_trumps, taken=9, left=4)
    click(panel, "+5")
    assert "Well judged" in text(panel)
    move(panel, "left_points", -3)
    assert "Well judged" not in text(panel)
    assert "scores -3 points: 9 cards taken (+9) and 4 cards left (-12)" in text(panel)


def test_sliders_move_the_sum_and_limit_each_other():
    panel = ScoreExplorer(rage, guess=False)
    move(panel, "cards", 2)
    move(panel, "exact_points", 20)
    assert "2 tricks +2 bid made +20 Total 22" in text(panel)
    move(panel, "mad", 1)
    move(panel, "tricks", 0)
    assert "comes only with a trick" in text(panel)
    click(panel, "Start again")
    assert "Total -1" in text(panel)


def test_a_hand_can_be_picked_or_dealt():
    panel = WhatToBid(rage, "G15 R2", "G5")
    click(panel, "Bid 1", "Pick cards", "green 14", "action cards", "Wild", "red 2")
    settle(panel)
    assert "Bid 3: it is worth" in text(panel)
    assert "green 5" not in labels(panel)
    choose(panel, "Show tricks for", "a bid of 0")
    assert "Playing for 0" in text(panel)
    click(panel, "Pick trump", "blue", "blue 1")
    settle(panel)
    assert "Trump blue 1" in text(panel)
    assert "Bid 3: it is worth" not in text(panel)
    assert "green 14 green 15 Wild" in text(panel)
    click(panel, "Deal another hand")
    assert "green 14 green 15 Wild" not in text(panel)


def test_an_impossible_hand_is_a_message():
    panel = WhatToBid(rage, "G15", "G5", guess=False)
    choose(panel, "You bid", "6th")
    assert "With 4 players, you bid 4th at the latest." in text(panel)
    click(panel, "Pick cards", "green 15")
    settle(panel)
    assert "Your hand is empty" in text(panel)


def test_counting_the_fraction_and_the_simulation_agree():
    panel = OneCardRound(rage, "G12", "G5")
    click(panel, "About 95%")
    for said in ("Well judged", "of the 106 unseen cards, you beat 101", "101/106", "they agree"):
        assert said in text(panel)
    click(panel, "Deal 400 more")
    assert "In 800 simulated deals" in text(panel)
    choose(panel, "Players", 4)
    assert "too many cases to count by hand" in text(panel)
    choose(panel, "Your card", "green 5")
    assert "Green 5 is there 2 times" in text(panel)


@pytest.mark.parametrize(
    ("edition", "percent", "exact"), [("classic", 50, "1/2"), ("fundex", 33, "1/3")]
)
def test_the_learner_finds_the_break_even_chance(edition, percent, exact):
    panel = BreakEven(rage)
    choose(panel, "Rules", edition)
    move(panel, "chance", percent + 1)
    assert "so bid 1" in text(panel)
    assert exact not in text(panel)
    move(panel, "chance", percent)
    assert f"You found it! The break-even chance is exactly {exact}." in text(panel)


def test_house_rules_say_what_the_comparison_found():
    panel = HouseRules(rage, FREE_MISS, games=200)
    click(panel, "Just show me")
    found = lab.compare(rage, FREE_MISS, games=200)
    assert f"The winner changes in {found.winner_changes}" in text(panel)
    assert all(f"{label} {each.original}" in text(panel) for label, each in found.measures.items())


def test_the_table_follows_the_rules_and_a_bad_option_is_a_message():
    panel = HouseRules(rage, players=2, games=100)
    assert "The two rule sets are the same" in text(panel)
    choose(panel, "Changed rules", "amigo")
    assert "between 3 steady bots" in text(panel)
    panel._house._more.click()
    choose(panel, "Points for a missed bid", 5)
    assert "Did you mean -5?" in text(panel)


def test_a_disagreement_is_shown_on_the_table_and_can_be_played():
    panel = HouseRules(own_trumps, own_trumps.Rules(free_pass=True), games=100, guess=False)
    click(panel, "Find a position where they disagree", "Under the changed rules")
    assert "Ada may not pass" in text(panel)
    assert "Ada may pass" in text(panel)
    click(panel, "Play it under the changed rules")
    assert "Pass" in labels(panel, barred=False)


def test_it_says_when_no_disagreement_was_found():
    plain = rage.Rules(wild_cards=0, hand_sizes=[2])
    panel = HouseRules(plain, plain.replace(wild_tie="last"), games=100, guess=False)
    click(panel, "Find a position where they disagree")
    assert "No position was found" in text(panel)


def test_rules_are_saved_and_loaded(monkeypatch):
    sent = []
    monkeypatch.setattr(Surface, "download", lambda _, name, content, mime: sent.append(content))
    click(HouseRules(rage, FREE_MISS, games=100, guess=False), "Save the changed rules")
    panel = HouseRules(rage, games=100)
    panel._files._handle_custom_msg({"file": "ours.toml"}, [memoryview(sent[0].encode())])
    assert panel.rules == FREE_MISS
    panel._files._handle_custom_msg({"file": "<b>.toml"}, [memoryview(b"game = 'own_trumps'")])
    assert "<b>.toml: It holds rules for Own Trumps" in text(panel)
    assert panel.rules == FREE_MISS


def test_the_first_seat_is_judged_by_its_interval():
    panel = FirstSeat(own_trumps.Rules(rounds=1), players=2, games=40_000)
    click(panel, "Less than a fair share")
    assert "Well judged" in text(panel)
    assert "so it has a handicap" in text(panel)
    panel = FirstSeat(own_trumps, players=3, games=500, guess=False)
    assert "no clear edge" in text(panel)
    assert "Every seat starts 1 round." in text(panel)


@pytest.mark.parametrize("game", [rage, own_trumps])
def test_a_trump_is_worth_something_in_both_games(game):
    worth = worth_of_one(lab.simulate(game, ["steady"] * 3, 2000, details=True), "trumps")
    assert worth.low > 0
    assert f"goes with {worth} more points" in text(TrumpWorth(game, games=2000, guess=False))


def test_compiling_happens_behind_a_message(monkeypatch):
    panel, seen = FirstSeat(own_trumps, games=100), []

    def compiling(rules, on_compile):
        on_compile()
        seen.append(text(panel))

    monkeypatch.setattr(_lab_panel, "is_ready", lambda rules: False)
    monkeypatch.setattr(_lab_panel, "prepare", compiling)
    click(panel, "Just show me")
    assert COMPILING in seen[0]
    assert COMPILING not in text(panel)


def test_the_still_is_a_small_png_and_its_figures_are_in_the_text():
    data, metadata = OneCardRound(rage)._repr_mimebundle_()
    assert "text/html" not in data
    assert len(data["image/png"]) < 60_000
    assert "83/106" in data["text/plain"]
    assert "83/106" in metadata["image/png"]["alt"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: WhatToBid(own_trumps), "Nobody bids in Own Trumps"),
        (lambda: WhatToBid(rage, "R7 R7"), "Red 7 is there 2 times"),
        (lambda: WhatToBid(rage, "R7", "wild"), "cannot be trump"),
        (lambda: OneCardRound(rage, players=9), "nearest is 6"),
        (lambda: HouseRules(rage, own_trumps), "one game"),
        (lambda: FirstSeat(own_trumps, players=5), "nearest is 4"),
        (lambda: ScoreExplorer(rage, bids=1), "Did you mean 'bid'"),
    ],
)
def test_a_panel_that_cannot_be_is_refused_at_once(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_seats_edge_is_shown_beside_its_edge_under_the_original_rules():
    changed = rage.Rules(miss_points=0)
    before = lab.compare(rage, changed).seats["original"]["4th"]
    panel = HouseRules(rage, changed, guess=False)
    assert f"against {before} under the original" in text(panel)
    assert labels(panel).count("Change an option") == 1
