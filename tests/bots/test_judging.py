"""The judge, checked as ``benchmarks/coach.py`` does at length, and the measuring of habits."""

from statistics import fmean

import pytest

from benchmarks import coach
from cardkit import InputError, bots, own_trumps, rage
from cardkit.bots.judging import Judgement
from cardkit.core.estimate import around, mean_of
from cardkit.play.review.account import audits, mistakes, split
from tests.coached_games import played


def account(game, seat=0):
    return audits(game, seat)[0].finish()


def test_stated_chances_match_what_happens():
    pairs = coach.forecasts(coach.rage_rounds(80, sizes=[1, 2]), coach.SHREWD)
    pairs.sort()
    halves = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
    for half in halves:
        spread = sum(chance * (1 - chance) for chance, _ in half) ** 0.5
        assert abs(sum(made - chance for chance, made in half)) <= 3 * spread
    unsure, sure = (fmean(made for _, made in half) for half in halves)
    assert sure > unsure + 0.15


def test_planted_blunders_are_found_and_harmless_moves_are_not():
    seen = coach.plant_blunders(coach.rage_rounds(8, sizes=[2]), effort=1.5)
    assert len(seen.found) >= 4
    assert all(seen.found)
    assert len(seen.alarms) >= 6
    assert not any(seen.alarms)


def test_a_blunder_in_own_trumps_is_found():
    hands = ["R7 R10 O14 B6 B11", "B7 B13 G6 G11 O9 O13", "B8 B14 O7 G8 R14 O11"]
    game = own_trumps.position(hands, leader=1).play("B7", "B8", "B11", "B13", "B14")
    wasteful = mistakes([account(played(game.play("R7+R10")))])
    thrifty = mistakes([account(played(game.play("R7+O14")))])
    assert game in [each.before for each in wasteful]
    assert game not in [each.before for each in thrifty]


def test_a_move_is_judged_on_what_was_known_and_not_on_how_it_turned_out():
    def round_with(rival, bid):
        game = rage.position(["G14", rival, "R2"], "G5").play(bid)
        return account(played(game))

    fair, unlucky = round_with("B3", "bid 1"), round_with("G15", "bid 1")
    assert fair.decisions[0].judgement == unlucky.decisions[0].judgement
    assert not mistakes([unlucky])
    assert split([unlucky]).luck < -10 < 0 <= split([fair]).luck
    fluke = round_with("G15", "bid 0")
    assert fluke.points == 10
    assert mistakes([fluke])
    assert split([fluke]).play < -10 < 10 < split([fluke]).luck


def test_luck_averages_nothing_even_for_a_bad_player():
    rounds = coach.accounts(coach.rage_rounds(24, sizes=[1]), bots.make("random", 1))
    luck = mean_of([each.luck for each in rounds])
    assert abs(luck.value) < 3 * luck.error
    assert fmean(each.play.value for each in rounds) < -3
    assert split(rounds).result == sum(each.points for each in rounds)


def test_the_slips_in_the_play_outs_do_not_pass_for_good_cards():
    game = played(own_trumps.new_game(2, 1, own_trumps.Rules(rounds=1)))
    found = account(game)
    assert found.deal < found.dealt - found.par


@pytest.mark.parametrize(
    ("cost", "error", "is_mistake"), [(3, 0.5, True), (3, 1.5, False), (0.9, 0, False)]
)
def test_a_mistake_must_be_both_sure_and_worth_a_word(cost, error, is_mistake):
    assert (
        Judgement(None, None, around(cost, error), around(0, 0), 0, 0, 0).is_mistake == is_mistake
    )


def test_a_renege_is_judged_and_a_lost_challenge_is_no_bad_luck():
    game = rage.position(["R9 B1", "R12 Y1"], "G5", bids=[1, 0])
    game = game.play("R9", "renege Y1", "challenge 1 by 0", "B1", "R12")
    cheat, accuser = account(game, 1), account(game, 0)
    assert [str(each.judgement.move) for each in cheat.decisions] == ["renege Y1"]
    assert [str(each.judgement.move) for each in accuser.decisions] == ["R9"]
    assert (cheat.challenges, accuser.challenges) == (-10, 0)
    assert split([cheat]).result == game.scores[1]


DEALS = [rage.new_game(3, seed, rage.Rules(hand_sizes=[2])) for seed in range(30)]


def test_a_habit_is_worth_what_the_engine_says():
    steady = bots.make("steady")

    def greedy(view):
        return "bid 2" if view.is_bidding else steady(view)

    gaps = [
        coach.finish(game, n % 3, greedy, steady).scores[n % 3] - played(game).scores[n % 3]
        for n, game in enumerate(DEALS)
    ]
    gains = bots.try_habits({"greedy": greedy, "none": lambda view: None}, DEALS).gains
    assert gains["greedy"][0] == pytest.approx(fmean(gaps))
    assert gains["none"] == (0, 0)


@pytest.mark.parametrize(
    ("habits", "games", "cause"),
    [
        ({"wild": lambda view: "bid 9"}, DEALS, "The habit 'wild' chose 'bid 9'"),
        ({"text": "bid 0"}, DEALS, "Give habits as"),
        ({"none": lambda view: None}, DEALS[0], "two or more games"),
        ({"none": lambda view: None}, [played(DEALS[0])] * 2, "each with a round to play"),
    ],
)
def test_a_bad_habit_is_named(habits, games, cause):
    with pytest.raises(InputError, match=cause):
        bots.try_habits(habits, games)


def test_a_renege_that_gains_less_than_a_challenge_costs_is_a_mistake():
    game = rage.position(["R9 B1", "R2 Y1"], "G5", bids=[1, 0]).play("R9", "renege Y1")
    found = account(played(game), 1)
    [mistake] = mistakes([found])
    assert mistake.judgement.cost.value == pytest.approx(10, abs=2)
    assert abs(found.play.value) < 2
