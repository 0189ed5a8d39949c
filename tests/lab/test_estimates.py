"""Intervals hold the truth as often as they say, and read well."""

import math

import numpy as np
import pytest

from cardkit import InputError, lab
from cardkit.core.estimate import ratio_of
from cardkit.lab.estimates import share

TRIES = 2000


def coverage(make, truth):
    luck = np.random.default_rng(1)
    return sum(truth in make(luck) for _ in range(TRIES)) / TRIES


@pytest.mark.parametrize("count", [2, 5, 40])
def test_a_means_interval_holds_the_truth_95_times_in_100(count):
    assert 0.935 < coverage(lambda luck: lab.estimate(luck.normal(7, 3, count)), 7) < 0.965


@pytest.mark.parametrize("chance", [0.03, 0.5])
def test_so_does_a_shares(chance):
    assert 0.93 < coverage(lambda luck: lab.estimate(luck.random(200) < chance), chance) < 0.98


def test_so_does_a_rare_share_of_wins():
    assert 0.93 < coverage(lambda luck: share(luck.binomial(3, 0.03, 40) / 3), 0.03) < 0.99


def test_so_does_a_ratios_when_the_rounds_of_a_game_go_together():
    def make(luck):
        rounds = luck.integers(0, 4, 150)
        return ratio_of(rounds * luck.normal(2, 5, 150), rounds)

    assert 0.93 < coverage(make, 2) < 0.965


@pytest.mark.parametrize(("count", "printed"), [(6, 2.571), (11, 2.228), (31, 2.042)])
def test_the_width_is_students(count, printed):
    values = np.arange(count)
    found = lab.estimate(values)
    error = values.std(ddof=1) / math.sqrt(count)
    assert (found.high - found.value) / error == pytest.approx(printed, abs=0.001)


def test_little_evidence_is_not_passed_off_as_certainty():
    assert lab.estimate([3]).high == math.inf
    assert share([1.0] * 10).low < 0.75
    assert repr(lab.estimate([False] * 100)) == "0.0% (0.0% to 3.7%)"


@pytest.mark.parametrize("bad", [[], "12", None, [1, None], [1, math.nan], [[1], [1, 2]], 3])
def test_only_numbers_can_be_averaged(bad):
    with pytest.raises(InputError, match="list of numbers"):
        lab.estimate(bad)


def test_a_whole_table_of_scores_is_not_taken_for_independent_games():
    with pytest.raises(InputError, match=r"scores\[:, 0\]"):
        lab.estimate(np.zeros((10, 4)))


def test_an_estimate_takes_a_format_and_a_generator():
    found = lab.Estimate(0.5, 0.25, 0.75)
    assert f"{found:.0%}" == "50% (25% to 75%)"
    assert f"{found:>20}" == repr(found).rjust(20)
    assert lab.estimate(n for n in range(5)) == lab.estimate(range(5))
