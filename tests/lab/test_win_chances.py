"""The chances of winning: what is settled is exact, and the rest comes true as often as it says."""

import numpy as np
import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.core.descriptor import describe
from cardkit.lab.contracts import Endgame
from cardkit.lab.endings import Endings
from cardkit.lab.sampling import SKILLED, sample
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
    widest = max(max(game.scores) - min(game.scores) for game in games)
    assert widest <= describe(rules).feature(Endgame).swing(rules, players, 0) <= 3 * widest


@pytest.mark.parametrize("rules", [PLAIN.replace(hand_sizes=[2, 1]), own_trumps.Rules(rounds=2)])
def test_the_chances_are_those_of_whole_games_seat_by_seat(rules):
    """Whoever starts the last round has an edge or a handicap, so the seats must line up."""
    last = [game.by_round("points")[1] for game in sample(rules, [SKILLED] * 3, 5, range(900))]
    chances = played(Standings.read(rules, [0, 0, 0], 1), 900).chances()
    for seat, chance in enumerate(chances):
        real = np.mean([(each[seat] == max(each)) / list(each).count(max(each)) for each in last])
        assert chance.value == pytest.approx(real, abs=0.05)


def test_someone_who_has_gone_home_keeps_their_total():
    now = Standings(PLAIN.replace(hand_sizes=[2, 1]), ("A", "B", "C"), [(10, 50, 10)], away=(1,))
    assert [each.value for each in played(now).chances()] == [0, 1, 0]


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
