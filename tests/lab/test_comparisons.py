"""Comparing rule sets, the patterns in a simulation, bids, and the map of scores."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest

from cardkit import InputError, bots, lab, own_trumps, plots, rage
from tests import tiny_game


def test_the_same_rules_differ_in_nothing():
    same = lab.compare(rage, rage, games=50)
    assert same.winner_changes.value == 0
    assert all(each.difference.high == each.difference.low == 0 for each in same.measures.values())
    assert "The two rule sets are the same" in repr(same)
    unmet = lab.compare(rage, rage.Rules(challenge_points=0), games=50)
    assert "never met the difference" in repr(unmet)


def test_the_measures_are_those_of_the_engines_games():
    rules = rage.Rules(hand_sizes=[5, 4, 3, 2], miss_points=0)
    result = lab.compare(rage.Rules(hand_sizes=rules.hand_sizes), rules, ["steady"] * 3, games=6)
    games, steady = [], bots.make("steady")
    for code in result.changed.codes:
        game = rage.new_game(3, int(code), rules)
        while not game.is_over:
            game = game.play(steady(game.view(game.to_act)))
        games.append(game)
    tallies = [tally for game in games for row in game.score_sheet for tally in row]
    found = {label: each.changed.value for label, each in result.measures.items()}
    expected = {
        "Final score": np.mean([game.scores for game in games]),
        "Gap from first to last": np.mean([max(g.scores) - min(g.scores) for g in games]),
        "Bids made": np.mean(["bid made" in repr(tally) for tally in tallies]),
        "Wins for the first seat": np.mean([(0 in g.winners) / len(g.winners) for g in games]),
    }
    assert {label: found[label] for label in expected} == pytest.approx(expected)


def test_pairing_narrows_the_interval_of_a_difference():
    result = lab.compare(rage, rage.Rules(exact_points=11), ["steady"] * 4, games=200)
    score = result.measures["Final score"]
    width = score.difference.high - score.difference.low
    assert score.difference.low > 0
    assert width < (score.original.high - score.original.low) / 3


def test_it_says_when_the_deals_cannot_be_the_same():
    assert "luck of a new deal" in repr(lab.compare(rage, rage.Rules(mad_cards=3), games=20))
    assert "luck of a new deal" not in repr(lab.compare(rage, rage.Rules(mad_points=0), games=20))


def test_own_trumps_watches_the_cards_left():
    result = lab.compare(own_trumps, own_trumps.Rules(after_pass="any"), games=100)
    table = pd.DataFrame(result.rows).set_index(["measure", "of"])
    assert table.loc[("Cards left in a hand", "difference")].high < 0


def test_a_position_is_not_taken_for_its_rules():
    with pytest.raises(InputError, match="not from a position"):
        lab.compare(rage.position(["R1", "R2"], trump="G5"), "fundex")


def test_a_game_without_a_kernel_is_told_that_it_cannot_be_measured():
    with pytest.raises(InputError, match="High Card cannot be measured"):
        lab.compare(tiny_game, tiny_game)
    with pytest.raises(InputError, match="High Card has no quick simulator"):
        lab.sweep(tiny_game, workers=1)


def test_too_many_games_are_refused_before_any_is_played(monkeypatch):
    monkeypatch.delattr("cardkit.lab.comparison.simulated")
    with pytest.raises(InputError, match="nearest is 1000000"):
        lab.compare(rage, "fundex", games=1_000_001)


def test_rules_that_share_no_table_are_refused():
    with pytest.raises(InputError, match="no table can play both"):
        lab.compare(rage.Rules(max_players=3), rage.Rules(min_players=5))


def test_by_default_the_bots_play_for_the_scoring():
    result = lab.compare(rage, rage.Rules(zero_bid_points=25), games=300)
    assert result.measures["Bids made"].difference.high < -0.05
    assert "Can the changed rules be gamed? Yes." in repr(result)
    assert "It is to always bid 0." in repr(result)


def test_a_bids_points_follow_from_its_chances():
    rules = rage.Rules(bonus_cards=0, mad_cards=0)
    game = rage.position(hands=["G15 R9 B2", "R1 R2 R3", "Y1 Y2 Y3"], trump="G5", rules=rules)
    odds = lab.bid_odds(game, effort=1)
    for bid, chances in odds.tricks.items():
        expected = sum(p.value * rage.score(bid=bid, tricks=n) for n, p in chances.items())
        assert odds.points[bid].value == pytest.approx(expected)
    assert odds.points[odds.best].value == max(each.value for each in odds.points.values())
    assert f"Bid {odds.best}: it is worth {odds.points[odds.best]}" in repr(odds)


def test_only_a_seat_about_to_bid_has_odds():
    with pytest.raises(InputError, match="Ben is not about to bid"):
        lab.bid_odds(rage.new_game(seed=1).view(1))
    with pytest.raises(InputError, match="Nobody bids in Own Trumps"):
        lab.bid_odds(own_trumps.new_game(seed=1))


def test_each_square_of_the_map_is_the_engines_score():
    rules = rage.Rules.preset("fundex").replace(sweep_doubles=True)
    found = lab.score_map(rules, cards=4, mad=1, challenges=1, exact_points=7)
    assert found.points[0] == (None,) * 5
    for tricks in range(1, 5):
        round_ = {"tricks": tricks, "mad": 1, "challenges": 1, "cards": 4}
        assert found.points[tricks] == tuple(
            rage.score(bid=bid, rules=rules.replace(exact_points=7), **round_) for bid in range(5)
        )


def test_own_trumps_map_leaves_out_more_cards_than_there_are():
    found = lab.score_map(own_trumps, taken=4, left=2, left_points=-3)
    assert (found.tally.total, found.points[0][36], found.points[1][36]) == (-2, 36, None)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"trick": 1}, "Did you mean 'tricks'"), ({"cards": 2, "bid": 3}, "nearest is 2")],
)
def test_a_map_refuses_what_cannot_be(settings, message):
    with pytest.raises(InputError, match=message):
        lab.score_map(rage, **settings)


def test_a_comparison_says_what_was_changed_and_takes_a_preset_by_name():
    result = lab.compare(rage, "fundex", games=20)
    assert result.changed.rules == rage.Rules.preset("fundex")
    assert "“Points for a missed bid” goes from -5 to 0" in repr(result)
    with pytest.raises(InputError, match="Did you mean 'fundex'"):
        lab.compare(rage, "fundx")


@pytest.mark.parametrize("package", [lab, plots], ids=["lab", "plots"])
def test_help_shows_signatures_that_can_be_read(package):
    for name in package.__all__:
        if inspect.isfunction(function := getattr(package, name)):
            assert not re.search(r"cardkit\.|numpy\.|: '?object", str(inspect.signature(function)))


def test_a_fresh_seed_is_still_one_seed_for_both_rule_sets():
    result = lab.compare(rage, "fundex", games=5, seed=None)
    assert result.original.codes.tolist() == result.changed.codes.tolist()
