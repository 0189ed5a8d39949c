"""``shrewd`` plays for the scoring in force, and the chances that it bids by are true."""

from statistics import fmean

import pytest

from benchmarks.shrewd import gain
from cardkit import InputError, bots, lab, own_trumps, rage
from cardkit.bots.kernel import Kernel
from cardkit.core.descriptor import describe
from cardkit.core.options import scoring_option
from cardkit.rage.kernel.lookup import MEASURED_CARDS, MEASURED_PLAYERS, chances
from tests import tiny_game

SHREWD = bots.make("shrewd")


def move(game, bot=SHREWD):
    return str(bot(game.view(game.to_act)))


def test_it_keeps_a_sure_trump_for_the_one_trick_that_it_needs():
    hands = ["R2 R3", "R4 R5", "R6 R7", "G15 B12"]
    game = rage.position(hands, "G5", bids=[0, 0, 0, 1]).play("R2", "R4", "R6")
    assert (move(game), move(game, bots.make("steady"))) == ("B12", "G15")


def test_with_its_best_bid_barred_it_does_not_bid_0_on_the_top_trump():
    hands, rules = ["? ?", "? ?", "? ?", "G15 B1"], rage.Rules(bids="uneven")
    game = rage.position(hands, "G5", bids=[1, 0, 0, None], rules=rules)
    assert (move(game), move(game, bots.make("steady"))) == ("bid 2", "bid 0")
    advice = bots.hint(game.view(3))
    assert advice.summary.startswith("You may not bid 1, so bid 2")
    assert "a bid of 1 is barred" in advice.why


@pytest.mark.parametrize("bot", ["shrewd", "expert"])
@pytest.mark.parametrize(("scoring", "card"), [("", "R2"), ("tricks", "R15"), ("off", "R15")])
def test_it_plays_for_the_score_and_not_for_the_bid(bot, scoring, card):
    rules = rage.Rules(scoring=scoring)
    game = rage.position(["R9 B1 B2", "R15 R2 Y0"], "G5", bids=[1, 0], rules=rules).play("R9")
    assert move(game, bots.make(bot)) == card


def test_in_own_trumps_it_gives_a_stack_away_only_if_cards_taken_are_bad():
    def reply(scoring):
        rules = own_trumps.Rules(scoring=scoring)
        return move(own_trumps.position(["B6 R9", "B9 O6 O7"], rules=rules).play("B6"))

    assert (reply(""), reply("-taken")) == ("B9", "O6+O7")


def bids(rules, seated):
    kernel = describe(rules).feature(Kernel)
    found = kernel.play(rules, seated, range(40), details=True)
    width, step = kernel.width(rules, 4, details=True), len(kernel.columns)
    return [bid for at in range(0, len(found), width) for bid in found[at + 9 : at + width : step]]


def test_its_bids_follow_the_scoring_and_steadys_do_not():
    scorings = [{"scoring": "10 * bid if made else 0"}, {}, {"zero_bid_points": 100}]
    rules = [rage.Rules(hand_sizes=[5], **each) for each in scorings]
    never, classic, rich = (fmean(b == 0 for b in bids(each, ["shrewd"] * 4)) for each in rules)
    assert never == 0 < classic < rich - 0.2
    assert bids(rules[0], ["steady"] * 4) == bids(rules[2], ["steady"] * 4)


def test_the_dull_strategies_step_round_a_barred_bid():
    rules = rage.Rules(hand_sizes=[2], bids="uneven")
    assert bids(rules, ["greedy", "zero", "zero", "zero"])[:4] == [2, 0, 0, 1]
    assert bids(rules, ["zero", "zero", "zero", "greedy"])[:4] == [0, 0, 0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("package", [rage, own_trumps])
def test_it_beats_steady_under_each_named_system(package):
    for text in ("", *scoring_option(package.Rules).language.systems.values()):
        found = gain(package.Rules(scoring=text), 4, deals=2000)
        assert found.low > (0.8 if package is rage and not text else 0), text


@pytest.mark.slow
def test_it_beats_steady_at_other_tables_and_with_hands_larger_than_were_measured():
    for players in (2, 7, 11):
        assert gain(rage.Rules(), players, deals=4000).low > 0
    assert gain(rage.Rules(hand_sizes=[25]), 3, deals=3000).low > 0


def test_each_row_of_chances_is_whole():
    for players in MEASURED_PLAYERS:
        for cards in range(1, MEASURED_CARDS + 1):
            rows = [row for by_aim in chances(players, cards) for row in by_aim]
            assert {sum(row) for row in rows} == {100}
            assert max(map(len, rows)) <= cards + 1


@pytest.mark.slow
def test_the_script_remakes_the_shipped_chances():
    pytest.importorskip("numba")
    from scripts.measure_chances import measure

    for players, cards in ((2, 7), (4, 3), (11, 10)):
        assert measure(players, cards) == chances(players, cards)


def test_a_report_says_that_steady_does_not_adapt():
    rules = rage.Rules(hand_sizes=[1])
    for run in (lab.simulate, lab.tournament):
        assert "steady does not adapt" in repr(run(rules, ["shrewd", "steady"], 3))
        assert "adapt" not in repr(run(rules, ["shrewd", "random"], 3))


def test_a_game_with_no_kernel_is_refused_by_name():
    with pytest.raises(InputError, match="High Card has no quick simulator"):
        SHREWD(tiny_game.new_game(seed=1).view(0))
