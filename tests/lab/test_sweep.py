"""``lab.sweep``, and its plots."""

import itertools
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from cardkit import InputError, lab, own_trumps, plots, rage
from cardkit.lab import reports, sweeps, trial_runs
from tests.lab.interrupting import interrupting_at

SHORT = rage.Rules(hand_sizes=[4, 3, 2, 1])


@pytest.fixture(scope="module")
def grid():
    return lab.sweep(SHORT, zero_bid_points=np.array([0, 10, 100]), miss_points=[0, -5], games=400)


def test_every_combination_has_a_flat_row(grid):
    table = pd.DataFrame(grid.rows).set_index("name")
    assert list(zip(table.zero_bid_points, table.miss_points, strict=True)) == list(
        itertools.product([0, 10, 100], [0, -5])
    )
    row, found = (
        table.loc["zero_bid_points=100, miss_points=0"],
        grid["zero_bid_points=100, miss_points=0"],
    )
    assert found.rules == SHORT.replace(zero_bid_points=100, miss_points=0)
    for name, each in found.measures.items():
        assert list(row[[name, f"{name}_low", f"{name}_high"]]) == [each.value, each.low, each.high]
    assert (row.is_gamed, row.plan) == (True, "always bid 0")
    assert "yes: always bid 0" in repr(grid)


def test_a_row_depends_on_neither_its_neighbours_nor_workers_nor_parts(grid, monkeypatch):
    monkeypatch.setattr(trial_runs, "ROUNDS_A_TASK", 333)
    alone = lab.sweep({"ours": SHORT}, games=400, workers=1)["ours"]
    assert alone.measures == grid["zero_bid_points=10, miss_points=-5"].measures


def test_without_the_compiler_it_plays_the_same_in_processes(monkeypatch):
    compiled = lab.sweep(SHORT, miss_points=[0, -5], games=20).rows
    monkeypatch.setattr(trial_runs, "prepare", lambda rules: False)
    assert lab.sweep(SHORT, miss_points=[0, -5], games=20, workers=2).rows == compiled


def test_named_rule_sets_lists_and_tables():
    named = lab.sweep(
        {"<b>": SHORT, "free": SHORT.replace(miss_points=0)}, players=[2, 3], games=10
    )
    assert list(named) == ["<b>, players=2", "<b>, players=3", "free, players=2", "free, players=3"]
    assert [each.players for each in named.values()] == [2, 3, 2, 3]
    assert "<b>" not in named._repr_html_()
    listed = lab.sweep([own_trumps, own_trumps.Rules(rounds=1)], games=10)
    assert list(listed) == ["Rules()", "Rules(rounds=1)"]
    assert "bids_made" not in listed.rows[0]
    assert lab.sweep([SHORT, SHORT.replace(max_players=3)], games=2)[repr(SHORT)].players == 3


def test_the_best_is_not_gamed_and_is_measured_again(grid):
    most = max(grid.values(), key=lambda each: each.measures["final_score"].value)
    best = grid.best("final_score")
    assert most.is_gamed
    assert best.name == "zero_bid_points=10, miss_points=0"
    assert best.rules == grid[best.name].rules
    assert best.measures["final_score"] != grid[best.name].measures["final_score"]
    assert best.measures == grid.best("final_score").measures
    assert ["fresh deals" in repr(each) for each in (best, grid[best.name])] == [True, False]
    assert all(f">{each.question} " in best._repr_html_() for each in best.verdicts.values())
    assert grid.best("final_score", least=True).name == "zero_bid_points=0, miss_points=-5"


def test_a_best_that_fresh_deals_show_to_be_gamed_is_passed_over():
    lottery = SHORT.replace(scoring="10 * bid ** 3 if made else 0")
    sweeps = (
        lab.sweep({"lottery": lottery, "usual": SHORT}, games=60, seed=seed) for seed in range(40)
    )
    lucky = (each for each in sweeps if not (each["lottery"].is_gamed or each["usual"].is_gamed))
    assert any(each.best("gap").name == "usual" for each in lucky)


def test_there_may_be_no_best(grid):
    with pytest.raises(InputError, match="Every one of these rule sets is gamed"):
        lab.sweep(SHORT, scoring=["bid", "-bid"], games=20).best("skill")
    with pytest.raises(InputError, match="Did you mean 'comebacks'"):
        grid.best("comeback")
    with pytest.raises(KeyError, match="Did you mean 'skill'"):
        grid.best("skill").measures["skil"]


def test_an_interrupt_keeps_the_finished_rows(grid, monkeypatch):
    monkeypatch.setattr(trial_runs, "progress_bar", interrupting_at(801))
    found = lab.sweep(SHORT, zero_bid_points=[0, 10, 100], miss_points=[0, -5], games=400)
    assert (found.interrupted, grid.interrupted) == (True, False)
    assert found.rows == grid.rows[:2]
    assert "2 rule sets of 6 (interrupted)" in repr(found)
    with pytest.raises(KeyboardInterrupt, match="No game was finished"):
        lab.sweep(SHORT, games=900, workers=1)


def test_an_interrupt_in_the_first_rule_set_keeps_its_games(monkeypatch):
    monkeypatch.setattr(trial_runs, "progress_bar", interrupting_at(51))
    found = lab.sweep({"ours": SHORT}, games=100, workers=2)
    assert (found.interrupted, found["ours"].games) == (True, 50)
    assert not found["ours"].verdicts["skill"].is_final


def test_it_shows_its_progress_unless_told_not_to(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(reports, "_QUIET_SECONDS", 0)
    lab.sweep(SHORT, miss_points=[0, -5], games=10, progress=False)
    assert not capsys.readouterr().err
    lab.sweep(SHORT, miss_points=[0, -5], games=10)
    assert "0 of 20 games" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        (SHORT, {"exact_points": range(101), "trick_points": range(100)}, "at most 10,000.*10,100"),
        (SHORT, {"exact_points": itertools.count()}, "at most 10,000"),
        (itertools.repeat(SHORT), {}, "at most 10,000"),
        (SHORT, {"mis_points": [0]}, "Did you mean 'miss_points'"),
        (SHORT, {"miss_points": [0, 5]}, "Did you mean -5"),
        (SHORT, {"miss_points": 0}, r"a list of values to try, such as \[0\]"),
        (SHORT, {"scoring": "bid"}, r"such as \['bid'\]"),
        (SHORT, {"scoring": ["bid", "bid +"]}, "formula"),
        (SHORT, {"miss_points": []}, "empty"),
        (SHORT.replace(scoring="bid"), {"miss_points": [0, -5]}, "takes the place of miss_points"),
        (SHORT, {"max_players": [8, 3], "players": 4}, "max_players=3.*from 2 to 3"),
        (SHORT, {"games": 1}, "games must be"),
        (SHORT, {"games": 1_000_001}, "nearest is 1000000"),
        (rage.position(["R1", "R2"], trump="G5"), {}, "not from a position"),
        ({}, {}, "no rule set"),
        ({"ours": "tricks - bid"}, {}, "Expected a rule set"),
        ([rage, own_trumps], {}, "for one game"),
    ],
)
def test_what_cannot_be_swept_is_refused_before_any_game(rules, options, message, monkeypatch):
    monkeypatch.delattr(sweeps, "run_trials")
    with pytest.raises(InputError, match=message):
        lab.sweep(rules, **options)


def test_one_option_is_drawn_as_lines():
    found = lab.sweep(SHORT, zero_bid_points=[20, 0, 5], miss_points=[0], games=20)
    (line,) = plots.sweep(found, "bids_made").axes[0].lines
    rows = sorted((row["zero_bid_points"], row["bids_made"]) for row in found.rows)
    assert line.get_xydata().tolist() == [list(each) for each in rows]
    assert len(plots.sweep(found).axes[0].lines) == 3


def test_two_options_are_drawn_as_a_heat_map(grid):
    axes = Figure().add_subplot()
    assert plots.sweep(grid, "comebacks", ax=axes) is axes.figure
    table = pd.DataFrame(grid.rows).comebacks.to_numpy().reshape(3, 2)
    assert axes.images[0].get_array().tolist() == table.tolist()
    assert axes.get_ylabel() == "Points for a made 0"


def test_gamed_rule_sets_are_hatched_in_every_kind_of_plot(grid):
    def hatched(found):
        figure = plots.sweep(found, "final_score")
        (axes,) = figure.axes
        assert "Hatched rule sets are gamed." in axes.get_xlabel()
        assert "100" in figure.alt.partition("Gamed: ")[2]
        return [each.get_bbox().corners().mean(axis=0).tolist() for each in axes.patches]

    gamed = [each.is_gamed for each in grid.values()]
    assert hatched(grid) == [[at % 2, at // 2] for at in range(6) if gamed[at]]
    assert hatched(lab.sweep(SHORT, zero_bid_points=[0, 100], games=200)) == [[100, 0.5]]
    named = {f"{n} for 0": SHORT.replace(zero_bid_points=n) for n in (0, 100)}
    assert hatched(lab.sweep(named, games=200)) == [[0.5, 1]]


def test_one_measure_is_drawn_against_another(grid):
    name, found = next(iter(grid.items()))
    said = f"{name}: {found.measures['skill']} against {found.measures['comebacks']}."
    figure = plots.sweep(grid, "skill", against="comebacks")
    assert said in figure.alt
    spots = [(it.measures["comebacks"].value, it.measures["skill"].value) for it in grid.values()]
    assert [text.get_text() for text in figure.axes[0].texts[:3]] == ["0, 0", "0, -5", "10, 0"]
    assert "points for a made 0, points for a missed bid" in figure.axes[0].get_xlabel()
    assert [text.xy for text in figure.axes[0].texts] == spots
    assert [text.get_text() for text in figure.legends[0].texts] == ["gamed"]


def test_named_rule_sets_are_drawn_as_dots_and_three_options_are_too_many():
    found = lab.sweep({"usual": SHORT, "free": SHORT.replace(miss_points=0)}, games=10)
    assert f"free: {found['free'].measures['skill']}" in plots.sweep(found, "skill").alt
    cube = lab.sweep(SHORT, [2, 3], 2, miss_points=[0, -5], sweep_doubles=[False, True])
    with pytest.raises(InputError, match="room for two"):
        plots.sweep(cube)
