from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit.draw.chart import Axis, Bar, Point, bar_chart, line_chart


def plot(chart, tag):
    page = ElementTree.fromstring(chart.html())
    return list(page.find(".//svg[@class='ck-chart-plot']").iter(tag))


@given(st.lists(st.integers(-(10**7), 10**7).map(lambda n: n / 1000), max_size=5))
def test_an_axis_holds_zero_and_every_value(values):
    axis = Axis.covering(values)
    assert 0 in axis.ticks
    assert len(axis.ticks) <= 7
    assert all(0 <= axis.at(value) <= 100 for value in values)


def test_bars_start_at_zero_and_go_either_way():
    bars = plot(bar_chart("Points", {"up": 2, "down": -2}), "rect")
    assert [(bar.get("x"), bar.get("width")) for bar in bars] == [
        ("50.0%", "50.0%"),
        ("0.0%", "50.0%"),
    ]


def test_the_interval_and_the_exact_value_stand_where_they_belong():
    chart = bar_chart("Won", {"class": Bar(0.4, (0.3, 0.6), Fraction(9, 20))}, percent=True)
    assert ("30.0%", "60.0%") in [(line.get("x1"), line.get("x2")) for line in plot(chart, "line")]
    assert plot(chart, "svg")[-1].get("x") == "45.0%"
    assert chart.alt == "Won. class: 40% (30% to 60%), exact 45%."


def test_a_marked_point_lies_on_its_line():
    chart = line_chart("Scores", {"Ada": [0, 11, 6]}, points=[Point(1, 11, "1")])
    (ring,) = plot(chart, "circle")
    assert (ring.get("cx"), ring.get("cy")) in [
        (n.get("x2"), n.get("y2")) for n in plot(chart, "line")
    ]


def test_lines_differ_without_colour():
    page = ElementTree.fromstring(line_chart("S", {n: [0, 1] for n in "abcdefghijk"}).html())
    looks = [
        (key.find(".//line").get("stroke-dasharray"), key.find(".//path").get("d"))
        for key in page.iter("span")
    ]
    assert len(set(looks)) == 11


@pytest.mark.parametrize("lines", [{}, {"Ada": []}, {"Ada": [0]}, {"<b>Zoë</b>": [0, 0]}])
def test_empty_charts_and_odd_names_are_drawn(lines):
    for chart in (line_chart("Scores", lines), bar_chart("Scores", dict.fromkeys(lines, 0))):
        assert "<b>" not in chart.html() + chart.still()
        assert all(
            name in "".join(ElementTree.fromstring(chart.html()).itertext()) for name in lines
        )
