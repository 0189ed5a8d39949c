"""Plots take what a matplotlib user has, draw where they are told, and are shown once."""

from fractions import Fraction

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from cardkit import InputError, lab, plots, rage
from scripts.refresh_notebooks import run

OF_VALUES = [plots.bars, plots.intervals, plots.lines, plots.spread, plots.score_map]
ROUND = rage.position(hands=["R7", "G9"], trump="G5", bids=[0, 1], scores=[5, 0]).play("R7", "G9")


def drawn(axes):
    return [line.get_xydata().tolist() for line in axes.lines]


@pytest.mark.parametrize(
    "values",
    [
        [1, 0.5],
        (1, Fraction(1, 2)),
        np.array([1, 0.5]),
        {"a": 1, "b": 0.5},
        pd.Series([1, 0.5], index=["a", "b"]),
        pd.DataFrame({"ours": [1, 0.5]}),
    ],
    ids=lambda values: type(values).__name__,
)
def test_plain_numbers_are_drawn_with_no_word_of_intervals(values):
    figure = plots.bars(values)
    assert [bar.get_height() for bar in figure.axes[0].patches] == [1, 0.5]
    assert "95%" not in figure.alt + figure.axes[0].get_xlabel()
    assert figure.title == ""
    assert drawn(plots.lines(values).axes[0]) == [[[0, 1], [1, 0.5]]]
    assert drawn(plots.intervals(values).axes[0]) == [[[1, 0], [0.5, 1]]]


def test_a_series_brings_its_names_and_its_gaps():
    values = pd.Series([4, None, 2], pd.Index([10, 5, 0], name="bid"), "Int64", name="points")
    (axes,) = plots.lines(values).axes
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("bid", "points")
    np.testing.assert_equal(drawn(axes), [[[0, 2], [5, np.nan], [10, 4]]])


def test_a_line_of_estimates_lies_in_their_band():
    (axes,) = plots.lines({0: lab.Estimate(1, 0, 3), 5: lab.Estimate(2, 1, 4)}).axes
    corners = {tuple(each) for each in axes.collections[0].get_paths()[0].vertices}
    assert corners == {(0, 0), (0, 3), (5, 1), (5, 4)}


@pytest.mark.parametrize("draw", OF_VALUES)
def test_drawing_on_given_axes_changes_nothing_else(draw):
    figure, (ours, other) = plt.subplots(1, 2, figsize=(3, 2), facecolor="black")
    ours.set_title("Mine")
    other.set_title("$x^2$")
    settings, place = dict(plt.rcParams), ours.get_position().bounds
    assert draw({"a": [1, 2], "b": [3, 4]}, ax=ours) is figure
    assert ours.has_data()
    assert (ours.get_title(), ours.get_position().bounds) == ("Mine", place)
    assert (figure.axes, figure.legends, figure.texts) == ([ours, other], [], [])
    assert (figure.get_layout_engine(), figure.get_figheight()) == (None, 2)
    assert other.title.get_parse_math()
    assert plt.gca() is other
    assert dict(plt.rcParams) == settings


@pytest.mark.parametrize("draw", [plots.bars, plots.lines, plots.score_map])
def test_words_stay_text_on_given_axes_and_those_that_share_them(draw):
    figure, (ours, _) = plt.subplots(1, 2, sharex=True, sharey=True, figsize=(3, 2))
    bad = "$\\nonsense{$"
    draw({bad: {bad: 1}}, bad, ax=ours)
    figure.draw_without_rendering()
    assert sum(text.get_text() == bad for text in figure.findobj(Text)) >= 3


def test_a_second_plot_on_the_same_axes_looks_different_and_joins_the_legend():
    _, axes = plt.subplots()
    plots.lines({"exact": [1, 1]}, ax=axes)
    plots.lines({"simulated": [0, 2]}, ax=axes)
    assert len({line.get_color() for line in axes.lines}) == 2
    assert [text.get_text() for text in axes.get_legend().texts] == ["exact", "simulated"]


def test_twelve_series_are_told_apart_and_a_thirteenth_leaves_no_figure():
    with pytest.raises(InputError, match="tell 12 series apart, not 13"):
        plots.lines({name: [1, 2] for name in range(13)})
    assert plt.get_fignums() == []
    lines = plots.lines({name: [1, 2] for name in range(12)}).axes[0].lines
    assert len({each.get_color() for each in lines}) == len({e.get_marker() for e in lines}) == 12


def test_totals_are_the_same_from_a_game_its_rows_and_their_frame():
    rows = lab.rows(ROUND, by="round")
    for source in (ROUND, ROUND.view(0), rows, pd.DataFrame(rows)):
        assert drawn(plots.totals(source).axes[0]) == [[[0, 5], [1, 15]], [[0, 0], [1, 11]]]
    assert drawn(plots.totals([]).axes[0]) == []


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.bars([1], ax=plt.subplots(1, 2)[1]), "ax must be one matplotlib Axes"),
        (lambda: plots.bars(pd.Series([1, 2], index=["a", "a"])), "'a' has two values"),
        (lambda: plots.bars(range(10**12)), "room for 120 values"),
        (lambda: plots.lines([1, float("inf")]), "no room for inf"),
        (lambda: plots.lines({"a": ["1"]}), "Expected numbers"),
        (lambda: plots.totals(lab.rows(ROUND)), "a player, a round and a total"),
        (lambda: plots.totals(lab.rows([ROUND, ROUND], by="round")), "one game's rows"),
    ],
)
def test_what_cannot_be_drawn_is_named(draw, message):
    with pytest.raises(InputError, match=message):
        draw()


@pytest.mark.slow
def test_a_notebook_shows_each_figure_once(tmp_path):
    axes = "plt.subplots(figsize=(2, 1))[1]"
    cells = [
        "from cardkit import plots\nfrom ipywidgets import interact\nplots.bars([1])",
        "import matplotlib.pyplot as plt\nfigure = plots.bars([1])\nplt.show()",
        "figure",
        "plots.bars([1]).show()",
        f"plots.bars([1], ax={axes})",
        "interact(lambda n: plots.bars([n]), n=1);",
        "@interact(n=1)\ndef draw(n):\n    plots.bars([n])",
        f"interact(lambda n: plots.bars([n], ax={axes}), n=1);",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    run(notebook, tmp_path)
    (widgets,) = notebook.metadata.widgets.values()
    outputs = [cell.outputs for cell in notebook.cells[:5]]
    outputs += [w["state"]["outputs"] for w in widgets["state"].values() if "outputs" in w["state"]]
    assert [sum("image/png" in each["data"] for each in shown) for shown in outputs] == [1] * 8
    assert [len(cell.outputs) for cell in notebook.cells] == [1] * 8
