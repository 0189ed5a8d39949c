"""Plots show the data they are given, with words that stay words."""

import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from cardkit import InputError, lab, own_trumps, plots, rage

AWKWARD = ["$x$", "$\\nonsense{$", "_hidden", "<b>Zoë</b>"]
ONE, TWO = lab.Estimate(1, 0.5, 1.5), lab.Estimate(-2, -3, -1.5)


def words(figure):
    return [text for text in figure.findobj(Text) if text.get_text()]


@pytest.mark.parametrize("draw", [plots.intervals, plots.bars])
def test_names_stay_text(draw, tmp_path):
    figure = draw({name: dict.fromkeys(AWKWARD, ONE) for name in AWKWARD}, "$a^$", "$b^$")
    figure.savefig(tmp_path / "plot.png")
    for name in AWKWARD:
        shown = [text for text in words(figure) if text.get_text() == name]
        assert len(shown) >= 2, "once on the axis and once in the legend"
        assert not any(text.get_parse_math() for text in shown)
        assert name in figure.alt


def test_each_interval_is_drawn_from_low_to_high():
    (axes,) = plots.intervals({"a": ONE, "b": TWO}).axes
    assert [line[:, 0].tolist() for line in axes.collections[0].get_segments()] == [
        [0.5, 1.5],
        [-3, -1.5],
    ]
    (axes,) = plots.bars({"a": ONE, "b": TWO}).axes
    assert [bar.get_height() for bar in axes.patches] == [1, -2]
    assert axes.collections[0].get_segments()[1][:, 1].tolist() == [-3, -1.5]


def test_series_differ_in_more_than_colour():
    series = {"one": {"a": ONE}, "two": {"a": TWO}}
    assert {"o", "s"} <= {line.get_marker() for line in plots.intervals(series).axes[0].lines}
    assert len({bar.get_hatch() for bar in plots.bars(series).axes[0].patches}) == 2


@pytest.mark.parametrize(
    "scores", [[[3, 3], [3, 3]], [0.5, 0.25], np.arange(-500, 500).reshape(-1, 4), [-7], [4, 9, 5]]
)
def test_a_spread_holds_every_score(scores):
    _band, line = plots.spread(scores).axes[0].patches
    assert line.get_data().values.sum() == pytest.approx(1)


def test_a_small_map_shows_its_figures_and_a_large_one_a_scale():
    small = plots.score_map(lab.score_map(rage, cards=1))
    assert [text.get_text() for text in small.axes[0].texts] == ["10", "-5", "-4", "11"]
    (scale,) = plots.score_map(lab.score_map(own_trumps)).axes[0].child_axes
    assert scale.get_ylabel() == "Points"


def test_a_plot_shows_itself_as_a_png_with_alt_text():
    figure = plots.intervals({"once": lab.estimate([3]), "張": ONE}, "Who?")
    data, metadata = figure._repr_mimebundle_()
    assert isinstance(figure, Figure)
    assert set(data) == {"image/png", "text/html", "text/plain"}
    assert f'alt="{figure.alt}"' in data["text/html"]
    assert "張: 1.0 (0.5 to 1.5)" in metadata["image/png"]["alt"]


def test_a_whole_result_given_for_its_figures_is_named_in_one_line():
    with pytest.raises(InputError, match=r"\.scores, not a Simulation\.$"):
        plots.spread(lab.simulate(rage, games=2))


def test_a_script_without_pyplot_never_loads_it():
    code = (
        "import sys; from cardkit import plots; plots.spread([1, 2])._repr_mimebundle_(); "
        "sys.exit('matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("draw", [plots.intervals, plots.bars, plots.spread, plots.score_map])
@pytest.mark.parametrize("bad", [{}, None, "scores", {"a": {}}, [[[1]]]])
def test_other_data_is_refused(draw, bad):
    with pytest.raises(InputError, match="Expected"):
        draw(bad)


BY_BID = {1: lab.Estimate(0.2, 0.1, 0.3), 2: lab.Estimate(0.4, 0.3, 0.5)}


def test_a_reference_and_a_mark_need_no_name():
    (line,) = plots.intervals(BY_BID, reference=0.25).axes[0].lines[-1:]
    assert list(line.get_xdata()) == [0.25, 0.25]
    first, second = plots.bars(BY_BID, 2026, mark=2).axes[0].patches
    assert first.get_facecolor() != second.get_facecolor()


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.intervals(BY_BID, reference="fair"), "reference must be a number"),
        (lambda: plots.intervals(BY_BID, reference=(0.25, "fair")), "reference must be a number"),
        (lambda: plots.intervals(BY_BID, reference=float("nan")), "reference must be a number"),
        (lambda: plots.bars(BY_BID, mark=7), "mark must be the key of a bar"),
        (lambda: plots.bars(BY_BID, mark=("best", [2])), "mark must be the key of a bar"),
        (lambda: plots.bars(BY_BID, None), "title must be text"),
        (lambda: plots.bars(BY_BID, across=["Bid"]), "across must be text"),
        (lambda: plots.intervals(BY_BID, BY_BID), "title must be text"),
        (lambda: plots.spread([1, 2], label=["x"]), "label must be text"),
        (lambda: plots.score_map(lab.score_map(rage), b"x"), "title must be text"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(draw, message):
    with pytest.raises(InputError, match=message):
        draw()
