"""The lab panels, used by their labels."""

import re
import subprocess
import sys

import ipywidgets
import numpy as np
import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.explore.seats_and_trumps import SeatTally, TrumpTally
from cardkit.lab.sampling import Outcome
from cardkit.widgets.labs import (
    BreakEven,
    FirstSeat,
    HouseRules,
    OneCardRound,
    ScoreExplorer,
    TrumpWorth,
    WhatToBid,
)
from tests.clicking import announced, click, control, html, labels, settle, slide, text, tick
from tests.explore.controls import choose


def test_the_answer_waits_for_a_guess():
    panel = ScoreExplorer(rage, bid=3, tricks=4, bonus=1)
    assert "a bid of 3, 4 tricks and 1 Bonus. What do you score?" in text(panel)
    assert "Total" not in text(panel)
    click(panel, "+9")
    assert "You guessed: +9. The score is +4." in text(panel)
    assert "4 tricks +4 bid missed -5 1 Bonus +5 Total 4" in text(panel)


def test_a_right_guess_is_praised_until_something_changes():
    panel = ScoreExplorer(own_trumps, taken=9, left=4)
    click(panel, "+5")
    assert "Well judged" in text(panel)
    slide(panel, "Points for a card left", -3)
    assert "Well judged" not in text(panel)
    assert "scores -3 points: 9 cards taken (+9) and 4 cards left (-12)" in text(panel)


def test_sliders_move_the_sum_and_limit_each_other():
    panel = ScoreExplorer(rage, guess=False)
    slide(panel, "Cards dealt to each", 2)
    slide(panel, "Points for a made bid", 20)
    assert "2 tricks +2 bid made +20 Total 22" in text(panel)
    slide(panel, "Mad cards taken", 1)
    slide(panel, "Tricks taken", 0)
    assert "comes only with a trick" in text(panel)
    click(panel, "Start again")
    assert "Total -1" in text(panel)


PANELS = [ScoreExplorer, WhatToBid, OneCardRound, HouseRules, FirstSeat, TrumpWorth, BreakEven]


@pytest.mark.parametrize("kind", PANELS)
def test_every_panel_has_rules_a_result_and_a_layout(kind):
    panel, seen = kind(rage.Rules(hand_sizes=[6]), layout={"width": "50%"}), []
    assert panel.layout.width == "50%"
    panel.observe(lambda change: seen.append(change.new), "rules")
    before = panel.rules, panel.result, text(panel)
    for name, value in [("rules", own_trumps), ("rules", None), ("rules", "x"), ("result", 1)]:
        with pytest.raises(InputError):
            setattr(panel, name, value)
    assert (panel.rules, panel.result, text(panel)) == before
    panel.rules = rules = rage.Rules(hand_sizes=[6], scoring="7 * bid if made else -off")
    if kind is HouseRules:
        click(panel, "Test it")
    assert seen == [rules]
    assert panel.result not in (None, before[1])
    assert kind is OneCardRound or control(panel, "Formula").value == rules.scoring


@pytest.mark.parametrize("kind", [WhatToBid, OneCardRound, FirstSeat, TrumpWorth])
def test_the_players_on_offer_follow_the_rules(kind):
    panel, results = kind(rage.Rules(hand_sizes=[6], max_players=5), players=4), []
    panel.observe(lambda change: results.append(change.new), "result")
    panel.rules = rage.Rules(hand_sizes=[6], max_players=3)
    players = control(panel, "Players")
    assert (players.options, players.value) == ((2, 3), 3)
    assert results == [panel.result]
    panel.rules = rage.Rules(hand_sizes=[6])
    choose(panel, "Players", 6)
    if kind in (WhatToBid, OneCardRound):
        choose(panel, "You bid" if kind is WhatToBid else "You play", "6th")
    assert panel.result is not None


def test_the_cards_on_offer_follow_the_deck():
    panel = OneCardRound(rage.Rules(mad_cards=0), "wild", guess=False)
    panel.rules = rage.Rules(miss_points=0)
    assert control(panel, "Your card").label == "a Wild"
    panel.rules = rage.Rules(wild_cards=0)
    assert "a Wild" not in dict(control(panel, "Your card").options)
    assert "a Mad" in dict(control(panel, "Your card").options)
    assert panel.result is not None


def test_there_is_no_result_before_the_guess_or_for_an_impossible_table():
    panel = OneCardRound(rage, "G12", "G5")
    assert panel.result is None
    click(panel, "Just show me")
    assert announced(panel) == ""
    settle(panel)
    assert (str(panel.result.chance), panel.result.deals) == ("101/106", 400)
    assert "they agree" in announced(panel)
    choose(panel, "You play", "3rd")
    assert panel.result is None


def test_a_stock_slider_is_linked_to_a_setting():
    explorer, stock, seen = ScoreExplorer(rage, bid=3, tricks=4), ipywidgets.IntSlider(4), []
    assert explorer.points == -1
    ipywidgets.link((stock, "value"), (explorer, "bid"))
    assert (explorer.points, "Total 14" in text(explorer)) == (14, True)
    explorer.observe(
        lambda _: seen.append((explorer.cards, explorer.bid, explorer.tricks, explorer.points)),
        ["cards", "bid", "tricks", "points", "result"],
    )
    slide(explorer, "Cards dealt to each", 2)
    assert (stock.value, set(seen)) == (2, {(2, 2, 2, 12)})
    seen.clear()
    explorer.cards = 1
    assert (stock.value, set(seen)) == (1, {(1, 1, 1, 11)})
    explorer.mad, explorer.tricks = 1, 0
    assert (explorer.points, explorer.result) == (None, None)


@pytest.mark.parametrize(("name", "value"), [("left", 99), ("taken", "9"), ("points", 3)])
def test_a_refused_setting_changes_nothing(name, value):
    before = text(explorer := ScoreExplorer(own_trumps, taken=9, left=4, guess=False))
    with pytest.raises(InputError, match=name):
        setattr(explorer, name, value)
    assert (explorer.taken, explorer.left, explorer.points, text(explorer)) == (9, 4, 5, before)


def test_the_settings_follow_the_rules():
    explorer = ScoreExplorer(rage, bid=2, tricks=2, exact_points=15)
    explorer.rules = rage.Rules(scoring="players * bid if made else -off")
    explorer.players = 6
    assert explorer.points == 12
    with pytest.raises(InputError, match="exact_points"):
        explorer.exact_points = 5
    explorer.rules = "classic"
    assert (explorer.exact_points, explorer.points) == (10, 12)


def test_a_hand_can_be_picked_or_dealt(monkeypatch):
    monkeypatch.setattr("cardkit.lab.bids._EFFORT", 0.5)
    panel = WhatToBid(rage, "G15 R2", "G5")
    click(panel, "Bid 1", "Pick cards", "green 14", "Wild", "red 2")
    settle(panel)
    assert "Bid 3: it is worth" in text(panel)
    assert "green 5" not in labels(panel)
    choose(panel, "Show tricks for", "a bid of 0")
    assert "Playing for 0" in text(panel)
    click(panel, "Pick trump", "Blue", "blue 1")
    settle(panel)
    assert "Trump blue 1" in text(panel)
    assert "Bid 3: it is worth" not in text(panel)
    assert "green 14 green 15 Wild" in text(panel)
    click(panel, "Deal another hand")
    assert "green 14 green 15 Wild" not in text(panel)


def test_the_earlier_bids_are_told_and_read_as_a_hint_reads_them(monkeypatch):
    monkeypatch.setattr("cardkit.lab.bids._EFFORT", 0.5)
    panel = WhatToBid(rage, "R4", "R9", seat=2)
    assert "Before you, they bid 0 and 0. What would you bid?" in text(panel)
    click(panel, "Bid 1")
    settle(panel)
    assert panel.result.best == 1
    choose(panel, "1st bid", "1")
    choose(panel, "2nd bid", "1")
    settle(panel)
    assert panel.result.best == 0
    assert "Before you, they bid 1 and 1." in text(panel)
    choose(panel, "2nd bid", "2")
    assert "With 1 card each, nobody can bid 2." in text(panel)
    settle(counted := OneCardRound(rage, "R4", "R9", players=4, seat=2, guess=False))
    assert "so bid 1. That is before you hear the earlier bids." in text(counted)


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
    settle(panel)
    for said in ("Well judged", "of the 106 unseen cards, you beat 101", "101/106", "they agree"):
        assert said in text(panel)
    click(panel, "Deal 400 more")
    settle(panel)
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
    slide(panel, "Chance of taking the trick", percent + 1)
    assert "so bid 1" in text(panel)
    assert exact not in text(panel)
    slide(panel, "Chance of taking the trick", percent)
    assert f"You found it. At a chance of {exact} " in text(panel)
    assert str(panel.result.break_even) == exact


def test_a_long_fraction_is_not_printed():
    panel = OneCardRound(rage, "R9", "G5", players=5, guess=False)
    assert not re.search(r"\d{5}/", text(panel))
    assert "counts every case, and the chance comes to" in text(panel)


@pytest.mark.parametrize(
    ("formula", "said"),
    [("5 * bid", "a bid of 1 is better whatever"), ("tricks", "makes no difference")],
)
def test_a_formula_may_have_no_break_even_chance(formula, said):
    assert said in text(BreakEven(rage.Rules(scoring=formula)))


def test_the_score_explorer_follows_a_formula_as_it_is_typed():
    panel = ScoreExplorer(rage, bid=2, tricks=2, guess=False)
    choose(panel, "Scoring", "Your own formula")
    choose(panel, "Formula", "players * bid if made else -off")
    slide(panel, "Players", 6)
    assert "Total 12" in text(panel)
    assert "Points for a made bid" not in text(panel)
    own = lab.score_map(own_trumps.Rules(scoring="taken - 3 * left"), taken=9, left=1)
    assert own.tally.total == 6


def test_the_first_seat_is_judged_by_its_interval():
    panel = FirstSeat(own_trumps, players=3, games=100)
    click(panel, "A fair share")
    assert "So far the nearest answer is" in text(panel)
    settle(panel)
    seats = lab.compare(own_trumps, own_trumps, ["shrewd"] * 3, 100).seats["original"]
    assert f"The first seat wins {seats['1st']} of the games" in text(panel)
    for said in ("Well judged", "no clear edge", "Every seat starts 1 round."):
        assert said in text(panel)


def bars(panel, title):
    """The figure beside each bar of a chart, by its label."""
    alt = re.search(f'aria-label="{title}([^"]*)"', html(panel))[1]
    return {label: float(value) for label, value in re.findall(r"\. (\w[\w ]*): (-?[\d.]*\d)", alt)}


def number_after(panel, words):
    """The number that follows these words."""
    return float(re.search(rf"{words} (-?[\d.]*\d)", text(panel))[1])


def test_a_trump_s_worth_is_the_slope_of_its_chart():
    settle(panel := TrumpWorth(own_trumps, players=2, games=100, guess=False))
    (fewest, low), *_, (most, high) = bars(panel, "Points by trumps held").items()
    slope = (high - low) / (int(most) - int(fewest))
    assert number_after(panel, "one more trump goes with") == pytest.approx(slope, abs=0.1)
    assert panel.result.worth.low > 0


def test_every_other_headline_is_a_figure_of_its_chart(monkeypatch):
    monkeypatch.setattr("cardkit.lab.bids._EFFORT", 0.2)
    settle(seat := FirstSeat(own_trumps, 2, games=100, guess=False))
    assert number_after(seat, "The first seat wins") == bars(seat, "Who wins")["1st"]
    assert number_after(seat, "starts a round scores") == bars(seat, "One round")["1st"]

    settle(bid := WhatToBid(rage, "G15 R2", "G5", guess=False))
    worth = bars(bid, "What each bid")
    best = max(worth, key=worth.get)
    assert number_after(bid, f"Bid {best}: it is worth") == pytest.approx(worth[best], abs=0.06)

    settle(card := OneCardRound(rage, "G12", "G5", guess=False))
    dealt = bars(card, "Your chance")["400 deals"]
    assert number_after(card, "you took the trick") == pytest.approx(dealt, abs=0.5)

    score = ScoreExplorer(rage, bid=3, tricks=4, guess=False)
    assert f"square has {number_after(score, 'outlined square scores'):.0f}." in html(score)

    slide(even := BreakEven(rage), "Chance of taking the trick", 25)
    for bid in (0, 1):
        at_25 = re.search(rf"Bid {bid}: \S+, (\S+),", html(even))[1]
        assert number_after(even, f"a bid of {bid} scores") == float(at_25)


def test_a_planted_worth_of_a_trump_is_found():
    luck, tally = np.random.default_rng(2), TrumpTally()
    for trumps in luck.integers(0, 5, (3000, 6)):
        points = 3 * trumps + luck.normal(0, 4, 6)
        tally.note(Outcome((0, 0), (1, 1), {"trumps": trumps, "points": points}))
    assert 3 in tally.worth_of_one(0, 4)
    assert tally.worth_of_one(0, 4).error < 0.15
    assert 12 in tally.points_by_count()[4]


def test_a_planted_edge_follows_the_lead_round_the_table():
    tally = SeatTally(3)
    tally.note(Outcome((6, 3, 3), (1, 0, 0), {"points": [3, 0, 0, 0, 3, 0, 0, 0, 3, 3, 0, 0]}))
    assert tally.edges == [[2], [-1], [-1]]


def test_a_simulation_answers_at_once_and_can_be_paused():
    panel = FirstSeat(own_trumps, guess=False)
    assert "From 20 games" in text(panel)
    click(panel, "Pause")
    assert not tick(panel)
    click(panel, "Go on")
    assert tick(panel)
    assert "From 20 games" not in text(panel)


@pytest.mark.slow
def test_no_panel_needs_numpy_or_starts_a_compile():
    code = """
import sys
from cardkit import lab, rage, widgets
from cardkit.widgets import labs
from tests.clicking import tick
panels = [labs.BreakEven(rage), widgets.WinChances(rage)]
panels += [getattr(labs, name)(rage, guess=False) for name in set(labs.__all__) - {"BreakEven"}]
for panel in panels:
    tick(panel)
    panel._repr_mimebundle_()
lab.rows(rage.new_game(seed=1))
print(*{"numpy", "matplotlib", "numba", "PIL"} & sys.modules.keys())
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert (ran.stderr, ran.stdout) == ("", "\n")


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
