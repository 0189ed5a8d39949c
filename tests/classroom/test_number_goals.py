from fractions import Fraction

import pytest

from cardkit import InputError, own_trumps, rage
from cardkit.learn.puzzles.number_goals import what_chance, what_number
from cardkit.widgets import Puzzle
from tests.clicking import click, text

GAME = rage.position(["R9", "B2"], trump="G5", bids=[1, 0])


def verdict(goal, typed):
    puzzle = Puzzle(GAME, goal=goal)
    click(puzzle, *typed, "Check")
    return next(
        (word for word in ("Yes!", "too high", "too low", "rough") if word in text(puzzle)), ""
    )


@pytest.mark.parametrize("value", [Fraction(83, 106), 83 / 106])
@pytest.mark.parametrize(
    ("typed", "said"),
    [
        *((right, "Yes!") for right in ("83/106", "166/212", "78%", "78.3%", ".78", "0.783")),
        *((high, "too high") for high in ("84/106", "79%", "0.784", "4/5")),
        *((low, "too low") for low in ("39/50", "78.0%", "0")),
        ("0.8", "rough"),
        *((nothing, "") for nothing in ("", "78", "83/", "1/0", "1.2.3", "%", "200%")),
    ],
)
def test_a_chance_is_right_as_any_equal_fraction_or_rightly_rounded(value, typed, said):
    assert verdict(what_chance(lambda _: value), typed) == said


@pytest.mark.parametrize(
    ("value", "typed", "said"),
    [
        (11, "11", "Yes!"),
        (11, "11.0", "Yes!"),
        (11, "11.04", "too high"),
        (-5, "-5", "Yes!"),
        (-5, "5", "too high"),
        (Fraction(798, 106), "7.5", "Yes!"),
        (Fraction(798, 106), "8", "rough"),
        (0.1 + 0.2, "3/10", "Yes!"),
    ],
)
def test_a_number(value, typed, said):
    assert verdict(what_number(lambda _: value), typed) == said


def test_a_slip_can_be_deleted_and_the_answer_comes_with_its_reason():
    game = own_trumps.position(["B7 O8 O9", "B9 R6"])
    puzzle = Puzzle(game, "How many cards?", what_number(lambda g: len(g.view(0).hand), "Count."))
    click(puzzle, "3", "3", "Delete")
    assert "Your answer: 3 " in text(puzzle)
    click(puzzle, "Check")
    assert "Yes! It is 3. Count." in text(puzzle)
    assert [(each.label, each.right) for each in puzzle.answers()] == [
        ("2", False),
        ("3", True),
        ("4", False),
    ]


@pytest.mark.parametrize("found", [None, "3", True, 1.5, -0.1, float("nan"), float("inf"), 1j])
def test_a_function_that_gives_no_chance_is_named(found):
    with pytest.raises(InputError, match="must return a number from 0 to 1"):
        Puzzle(GAME, goal=what_chance(lambda _: found))


def test_a_function_that_fails_or_is_missing_is_named():
    with pytest.raises(InputError, match="failed: ZeroDivisionError"):
        Puzzle(GAME, goal=what_number(lambda _: 1 / 0))
    with pytest.raises(InputError, match="needs a function"):
        what_number(7)
    with pytest.raises(InputError, match="needs a value in brackets"):
        Puzzle(GAME, goal=what_number)
