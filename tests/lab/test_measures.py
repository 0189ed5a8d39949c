"""The measures of a rule set, and the verdicts on rules whose answer is known by reasoning."""

import subprocess
import sys
from pathlib import Path

import pytest

from cardkit import lab, own_trumps, rage
from cardkit.bots.kernel import Kernel, deal_code, run
from cardkit.core.descriptor import describe
from cardkit.lab import figures
from cardkit.lab.measures import Setting, Trial, in_steps
from cardkit.lab.sampling import play_on_engine

SHORT = rage.Rules(hand_sizes=[3, 2, 1])
WIZARD = "20 + 10 * bid if made else -10 * off"


def measured(rules, **more):
    (found,) = lab.sweep(rules, **more).values()
    return found


@pytest.mark.parametrize(
    ("scoring", "plan"),
    [
        # One bid is paid at least as well as any other, whatever happens.
        ("20 if bid = 1 else (10 + bid if made else -off)", "always bid 1"),
        ("tricks - bid", "always bid 0"),
        ("tricks + bid", "always bid every trick"),
        ("bid", "always bid every trick"),
        ("50 if bid = 0 else (10 if made else 0)", "always bid 0"),
        # The bid counts for nothing.
        ("tricks", "always bid 0"),
        ("-tricks", "always bid 0"),
        ("0", "always bid 0"),
        # No one bid will do, but the round says which to make.
        (
            "50 if bid = round % 2 else (10 if made else 0)",
            "bid 1 in rounds 1, 3, 5, 7 and 9; bid 0 in rounds 2, 4, 6, 8 and 10",
        ),
        (
            "50 if bid = cards // 4 else tricks",
            "bid 2 in rounds 1 to 3; bid 1 in rounds 4 to 7; bid 0 in rounds 8 to 10",
        ),
        (
            "50 if bid = min(cards, players) else -off",
            "bid 4 in rounds 1 to 7; bid 3 in round 8; bid 2 in round 9; bid 1 in round 10",
        ),
    ],
)
def test_a_scoring_that_needs_no_look_at_the_cards_is_gamed(scoring, plan):
    found = measured(rage.Rules(scoring=scoring), games=400)
    assert (found.is_gamed, found.dull_plan) == (True, plan)
    assert str(found.verdicts["dull_plan"]).startswith("Yes. ")
    assert plan in repr(found)
    assert found.measures["dull_plan"].value == pytest.approx(1 / 4)
    assert found.measures["bid_variety"].value == 0 or "bid" not in scoring


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("scoring", ["", WIZARD])
def test_classic_and_wizard_are_not_gamed_and_reward_skill(scoring, players):
    found = measured(rage.Rules(scoring=scoring), players=players, games=1500)
    assert not found.is_gamed
    assert [found.verdicts[name].answer for name in ("skill", "dull_plan")] == ["Yes.", "No."]


@pytest.mark.parametrize(
    "scoring", ["10 + bid if made else -10 * off", "-off * off + 5 * tricks * made"]
)
def test_a_scoring_that_pays_for_knowing_your_hand_is_not_gamed(scoring):
    assert measured(rage.Rules(scoring=scoring)).verdicts["dull_plan"].answer == "No."


@pytest.mark.parametrize("scoring", ["20 if bid = 1 else (10 + bid if made else -off)", "bid"])
def test_knowing_the_scoring_does_not_pass_for_skill(scoring):
    assert measured(rage.Rules(scoring=scoring)).verdicts["skill"].answer == "No."
    plain = measured(rage.Rules(scoring=scoring, bonus_cards=0, mad_cards=0), games=100)
    assert plain.measures["skill"].value == 1 / 4


def test_the_last_rounds_matter_as_far_as_they_score():
    early, late = (f"(10 + bid if made else -off) * (round {way} 5)" for way in ("<=", ">"))
    first, second = lab.sweep(
        rage.Rules(bonus_cards=0, mad_cards=0),
        scoring=[early, f"tricks * (round <= 5) + 100 * {late}"],
        games=400,
    ).values()
    assert (first.measures["comebacks"].value, first.verdicts["comebacks"].answer) == (0, "No.")
    assert second.measures["comebacks"].low > 1 / 2
    assert second.verdicts["comebacks"].answer == "Yes."


def test_a_barred_plan_gives_way_to_a_legal_bid():
    rules, codes = SHORT.replace(bids="uneven"), range(40)
    games = (
        describe(rage)
        .feature(Kernel)
        .play(rules, ["dull"] * 2, codes, details=True, plan=[0, 1, 1])
    )
    bids = [list(games[at + 5 : at + 40 : 6]) for at in range(0, len(games), 40)]
    assert bids == [[0, 0, 0, 1, 1, 1]] * 40


@pytest.mark.parametrize("players", [2, 3, 4])
def test_own_trumps_is_not_gamed(players):
    found = measured(own_trumps, players=players, games=1000)
    assert found.verdicts["dull_plan"].answer == "No."
    assert found.measures["skill"].low > 1 / players


def test_own_trumps_is_gamed_if_keeping_cards_pays_and_passing_is_free():
    found = measured(own_trumps.Rules(scoring="left", free_pass=True), games=100)
    assert (found.is_gamed, found.dull_plan) == (True, "always pass")


def test_the_odd_one_out_changes_seats_as_if_each_game_were_set_up_alone():
    kernel, bots = describe(rage).feature(Kernel), ["zero", "shrewd", "steady"]
    games = kernel.play(SHORT, bots, range(7), turned=2)
    for code in range(7):
        turn = (code + 2) % 3
        game = play_on_engine(SHORT, bots[turn:] + bots[:turn], code)
        assert tuple(games[6 * code :][:3]) == game.scores


def test_a_plan_is_measured_on_deals_that_did_not_choose_it(monkeypatch):
    kernel, searched, tested = describe(rage).feature(Kernel), set(), set()
    play = kernel.play

    def watched(self, rules, bots, codes, details=False, **more):
        if "dull" in bots:
            (searched if details else tested).update(codes)
        return play.__func__(self, rules, bots, codes, details=details, **more)

    monkeypatch.setattr(type(kernel), "play", watched)
    Trial(Setting(SHORT, 3, 30, seed=5)).finish()
    assert tested == {deal_code(5, number) for number in range(30)}
    assert searched
    assert not searched & tested


@pytest.mark.parametrize("rules", [SHORT, own_trumps.Rules(rounds=2)], ids=repr)
def test_steps_sweep_and_compare_give_the_same_figures(rules):
    trial, found = (
        Trial(Setting(rules, 3, 50, seed=4)),
        measured(rules, players=3, games=50, seed=4, workers=3),
    )
    while trial.done < 1:
        trial.play(7)
    assert (trial.result().measures, trial.result().dull_plan) == (found.measures, found.dull_plan)
    compared = lab.compare(rules, rules, ["shrewd"] * 3, 50, 4).measures.values()
    assert [each.changed for each in compared] == list(found.measures.values())


def test_an_early_verdict_says_so_and_no_waits_for_the_search():
    trial = Trial(Setting(rage.Rules(), 2, 2000))
    assert 0 < next(in_steps([trial])) < 0.01
    assert all("too early" in str(each) for each in trial.result().verdicts.values())
    trial = Trial(Setting(own_trumps.Rules(), 2, 2000))
    trial.play(150)
    early = trial.result().verdicts["dull_plan"]
    assert early.found.high < early.line
    assert not early.is_sure


def test_a_verdict_that_luck_could_overturn_is_not_called_sure():
    verdict = measured(rage.Rules(scoring="10 * bid if made else 0"), games=200).verdicts[
        "dull_plan"
    ]
    assert verdict.line in verdict.found
    assert verdict.answer.startswith("Probably")


def test_the_lesson_plan_has_the_verdict_that_its_class_will_see():
    short = rage.Rules(hand_sizes=[4, 3, 2, 1], bonus_cards=0, mad_cards=0)
    found = measured(short, games=200, seed=1)
    plan = Path(__file__).parents[2] / "notebooks/classroom/plan_3_house_rule.ipynb"
    assert (found.dull_plan, found.verdicts["dull_plan"].answer) == ("always bid 0", "No.")
    assert f"0 wins only {found.measures['dull_plan'].value:.0%}" in plan.read_text("utf-8")


def figures_of(rounds, won):
    """Each round has (points, bid, tricks) for each seat."""
    game = [*(0 for _ in won), *won, *(n for each in rounds for seat in each for n in seat)]
    return run(
        figures.work_out, game, len(rounds), 3, 1, 1, 2, [0] * len(won), results=figures.FIGURES
    )


@pytest.mark.parametrize(
    ("points", "won", "changes", "comeback"),
    [
        ([[1, 0], [1, 0]], [1, 0], 0, 0),
        ([[1, 1], [0, 1]], [0, 1], 0, 0),
        ([[1, 0], [0, 1]], [1, 1], 0, 0),
        ([[1, 0], [0, 2]], [0, 1], 1, 1),
        ([[1, 0], [0, 1], [1, 0]], [1, 0], 0, 0),
        ([[1, 0], [0, 2], [2, 0]], [1, 0], 2, 0),
        ([[0, 1]], [0, 1], 0, 0),
    ],
)
def test_drawing_level_is_neither_a_new_leader_nor_being_behind(points, won, changes, comeback):
    found = figures_of([[(each, 0, 0) for each in row] for row in points], won)
    assert (found[figures.LEAD_CHANGES], found[figures.COMEBACK]) == (changes, comeback)


def test_the_figures_of_a_game_worked_by_hand():
    rounds = [[(10, 0, 0), (-4, 0, 1), (15, 5, 5)], [(11, 1, 1), (-5, 1, 0), (-5, 1, 0)]]
    assert list(figures_of(rounds, [1, 0, 0])) == [0b001, 22, 30, 1, 1, 8, 3, 2, 2, 3, 0, 0, 1]


def test_the_measures_are_the_same_without_numpy():
    script = (
        "import sys; sys.modules['numpy'] = None; from cardkit import rage;"
        "from cardkit.lab.measures import Setting, Trial;"
        f"print(Trial(Setting(rage.{SHORT!r}, 4, 40)).finish().result())"
    )
    plain = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True
    )
    assert plain.stdout.strip() == repr(measured(SHORT, games=40))
