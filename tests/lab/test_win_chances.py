"""The chances of winning: what is settled is exact, and the rest comes true as often as it says."""

from itertools import product

import numpy as np
import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.core.descriptor import describe
from cardkit.game_night.score_pad.chances import standings
from cardkit.game_night.score_pad.evening import Cell, Evening
from cardkit.lab.contracts import Endgame
from cardkit.lab.endings import Endings
from cardkit.lab.sampling import SKILLED, play_on_engine, sample
from cardkit.lab.standings import Standings

PLAIN = rage.Rules(bonus_cards=0, mad_cards=0)


def played(standings, endings=400):
    found = Endings(standings)
    found.wanted = endings
    list(found.play())
    return found


def test_the_chances_add_up_and_follow_the_seed():
    chances = lab.win_chances(rage, [57, 66, 61], 1)
    assert sum(each.value for each in chances) == pytest.approx(1)
    assert chances == lab.win_chances(rage, np.array([57, 66, 61]), 1, seed=0)
    assert chances != lab.win_chances(rage, [57, 66, 61], 1, seed=1)


def test_a_finished_game_is_exact_and_a_tie_is_split():
    chances = lab.win_chances(own_trumps, [9, 4, 9], 0)
    assert [(each.low, each.high) for each in chances] == [(0.5, 0.5), (0, 0), (0.5, 0.5)]


def test_sixteen_points_can_be_made_up_with_one_card_and_seventeen_cannot():
    # A made bid of 1 scores 11, and a missed one -5.
    level = played(Standings.read(PLAIN, [0, 16], 1))
    assert level.verdict(0) == "can still win"
    assert "to share the win: Ada makes a bid of 1 (+11) while Ben bids 1 but" in level.explanation(
        0
    )
    gone = played(Standings.read(PLAIN, [0, 17], 1))
    assert [gone.verdict(seat) for seat in (0, 1)] == ["cannot win any more", "cannot be caught"]
    assert [(each.low, each.high) for each in gone.chances()] == [(0, 0), (1, 1)]


def test_what_was_never_seen_is_not_called_impossible():
    endings = played(Standings.read(PLAIN, [0, 70, 60], 4), 50)
    assert endings.verdict(0) == "has only a slim chance"
    assert played(endings.standings, 400).verdict(0) == "would need a miracle"
    assert endings.chances()[0].high > 0


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (rage.Rules(hand_sizes=[1]), 2),
        (rage.Rules.preset("amigo").replace(hand_sizes=[1], bonus_cards=12, mad_cards=12), 3),
        (rage.Rules(hand_sizes=[2], sweep_doubles=True, trick_points=9), 3),
        (own_trumps.Rules(rounds=1), 2),
        (own_trumps.Rules(rounds=1, free_pass=True), 4),
    ],
)
def test_no_round_swings_further_than_the_bound(rules, players):
    games = sample(rules, ["random"] * players, 0, range(600))
    endgame = describe(rules).feature(Endgame)
    widest = max(max(game.scores) - min(game.scores) for game in games)
    assert widest <= endgame.swing(rules, players, 0) <= 3 * widest
    for own, rivals in product(range(players), range(players + 1)):
        if rivals + bool(own) <= players:
            most = max(own * max(g.scores) - sum(sorted(g.scores)[:rivals]) for g in games)
            assert most <= endgame.swing(rules, players, 0, own, rivals)


@pytest.mark.parametrize("rules", [PLAIN.replace(hand_sizes=[2, 1]), own_trumps.Rules(rounds=2)])
def test_the_chances_are_those_of_whole_games_seat_by_seat(rules):
    """Whoever starts the last round has an edge or a handicap, so the seats must line up."""
    last = [game.by_round("points")[1] for game in sample(rules, [SKILLED] * 3, 5, range(900))]
    chances = played(Standings.read(rules, [0, 0, 0], 1), 900).chances()
    for seat, chance in enumerate(chances):
        real = np.mean([(each[seat] == max(each)) / list(each).count(max(each)) for each in last])
        assert chance.value == pytest.approx(real, abs=0.05)


def evening(rules, cards, *rounds, starts=(), away=()):
    """Each round is a (bid, tricks) for each of Ann, Bo and Cy."""
    cells = {
        Cell(round, seat, column): number
        for round, entries in enumerate(rounds, 1)
        for seat, entry in enumerate(entries)
        for column, number in zip(("bid", "tricks"), entry, strict=False)
    }
    return Evening(rules, ("Ann", "Bo", "Cy"), cards, cells, frozenset(away), starts)


def test_someone_who_leaves_during_a_round_plays_only_that_one():
    gone = {(round, 0) for round in range(2, 8)}
    endings = played(standings(evening(PLAIN, (1,) * 7, [(1,)], away=gone)), 200)
    assert endings.chances()[0].value < 0.02
    assert "Plays 1 of the rounds that are left." in endings.explanation(0)


def test_a_leaver_is_charted_as_she_stood_until_she_left():
    ahead = [(1, 1), (1, 0), (1, 0)]
    gone = {(round, 0) for round in range(3, 11)}
    sheet = evening(PLAIN, (1,) * 10, ahead, ahead, [(), (1, 1), (0, 0)], away=gone)
    start, first, second, after_leaving = played(standings(sheet), 200).over_time().values()
    assert 0.2 < start[0] < first[0] < second[0]
    assert second[0] > 0.6
    assert after_leaving[0] < 0.02


def test_a_latecomer_has_no_chance_before_she_comes_and_then_counts_her_start():
    level = [(), (1, 1), (0, 0)]
    sheet = evening(PLAIN, (1, 1, 1), level, level, starts=(99, 0, 0), away={(1, 0), (2, 0)})
    endings = played(standings(sheet), 20)
    assert [each[0] for each in endings.over_time().values()] == [0, 0, 1]
    assert endings.verdict(0) == "cannot be caught"


@pytest.mark.parametrize(
    ("starts", "verdict"),
    [
        ((50, 38, 38), "cannot be caught"),  # A made bid of 1 scores 11.
        ((50, 39, 39), "is the favourite|can still win"),
        ((50, 56, 0), "cannot win any more"),  # A missed bid loses 5.
        ((50, 55, 0), "can still win"),
    ],
)
def test_what_is_settled_for_someone_who_has_gone_home_is_exact(starts, verdict):
    now = Standings(PLAIN.replace(hand_sizes=[1, 1]), "ABC", [starts], [(0, 1, 2), (1, 2)])
    endings = played(now)
    assert endings.verdict(0) in verdict.split("|")
    if verdict == "cannot be caught":
        assert "At most 11 can be made up on A" in endings.explanation(1)


def test_two_who_can_each_be_caught_may_not_both_be():
    # With two cards, Ada gains at most 25 on the one who takes the Mad, but 17 on one who does not.
    rules = rage.Rules(hand_sizes=[2], bonus_cards=0, mad_cards=1, mad_points=-10)
    assert played(Standings.read(rules, [0, 24, 0], 1), 20).chances()[0].high > 0
    both = played(Standings.read(rules, [0, 24, 24], 1), 20)
    assert both.verdict(0) == "cannot win any more"
    assert "no way to catch Ben and Cleo together" in both.explanation(0)


def test_a_tie_goes_to_the_most_bids_made_where_the_rules_say_so():
    rounds = [[(1, 0), (1, 1), (1, 0)]] * 2
    # Ann ends the second round 16 behind Bo, so at best she draws level, with fewer bids made.
    shared, broken = (
        played(
            standings(evening(PLAIN.replace(tie_break=rule), (1, 1, 1), *rounds, starts=(16, 0, 0)))
        )
        for rule in ("shared", "most_exact_bids")
    )
    assert shared.verdict(0) == "can still win"
    assert [broken.verdict(0), broken.verdict(1)] == ["cannot win any more", "cannot be caught"]
    assert "A tie goes to whoever made the most bids." in broken.explanation(0)


def test_the_bids_that_are_still_to_be_made_break_a_tie_too():
    shared, broken = (
        played(Standings.read(PLAIN.replace(tie_break=rule), [0, 16], 1)).chances()[0].value
        for rule in ("shared", "most_exact_bids")
    )
    assert broken == pytest.approx(2 * shared)
    assert shared > 0


def test_a_game_and_its_views_know_the_bids_made_so_far():
    rules = rage.Rules.preset("fundex").replace(hand_sizes=[3, 2, 1])
    game = play_on_engine(rules, ["steady"] * 3, 1)
    rows = lab.rows(game, by="round")
    made = [sum(r["bid"] == r["tricks"] for r in rows if r["seat"] == s) for s in range(3)]
    assert Standings.of(game).ties_after(3) == Standings.of(game.view(1)).ties_after(3) == made


@pytest.mark.parametrize(
    ("totals", "left", "message"),
    [
        ("57 80", 3, "must be a list with one total for each player"),
        ([57], 3, "players"),
        ([57, 8.5], 3, "A total must be a whole number"),
        ([57, 80], 11, "In a game of 10 rounds"),
        ([57, 80], -1, "rounds_left"),
        ([0] * 10**5, 1, "players"),
    ],
)
def test_impossible_standings_are_refused(totals, left, message):
    with pytest.raises(InputError, match=message):
        lab.win_chances(rage, totals, left)
