"""`lab.check` on an exercise of one's own."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from cardkit import InputError, lab, rage

GAME = rage.position(["R7 G3", "R9 B2"], trump="G5", bids=[1, 0])


def off(bid, tricks):
    return abs(tricks - bid)


def test_the_first_case_that_goes_wrong_is_named_whether_it_differs_or_raises():
    def mine(bid, tricks):
        return (tricks - bid) * bid // bid

    def said(*cases):
        return repr(lab.check(mine, against=off, cases=cases))

    assert said((1, 2), (1, 5)) == "Solved: right in all 2 cases."
    assert said((1, 2), (3, 1), (0, 5)) == (
        "Not yet. Case 2 is mine(3, 1). It returned -2, but the answer is 2."
    )
    assert said((0, 5), (3, 1)).startswith("Not yet. Case 1 is mine(0, 5). It raised ZeroDivision")


@pytest.mark.parametrize(
    ("answer", "right", "agrees"),
    [
        (0.1 + 0.2, 0.3, True),
        (1 / 3, Fraction(1, 3), True),
        (0.33, Fraction(1, 3), False),
        (10**12 + 1, 10**12, False),
        (float("nan"), float("nan"), True),
        ("1", 1, False),
        (["R7", "G3"], rage.position(["R7 G3", "R9 B2"]).hands[0], True),
        (GAME.legal_moves()[0], GAME.legal_moves()[0].card, True),
        ([1, 2], [1, 2, 3], False),
        ({"a": 0.1 + 0.2}, {"a": 0.3}, True),
        ({"a": 1, "b": 2}, {"a": 1}, False),
        (np.array([1, 2]), [1, 2], True),
        (np.array([1, 2]), 1, False),
        (pd.Series({"a": 1}), pd.Series({"a": 1}), True),
        (pd.DataFrame({"a": [1]}), pd.DataFrame({"a": [2]}), False),
        (iter([1, 2]), [1, 2], True),
    ],
)
def test_what_counts_as_the_same_answer(answer, right, agrees):
    assert bool(lab.check(lambda: answer, against=lambda: right, cases=[()])) is agrees


def test_a_case_may_be_one_argument_which_no_call_can_spoil():
    cases = [[3, 1, 2]]
    assert lab.check(lambda cards: cards.pop(), against=lambda cards: cards.pop(), cases=cases)
    assert cases == [[3, 1, 2]]
    views = (GAME.view(seat) for seat in (0, 1))
    assert lab.check(lambda view: 2, against=lambda view: len(view.hand), cases=views)


def test_only_a_function_that_never_answers_is_called_blank():
    assert "dots" in repr(lab.check(lambda n: None, against=abs, cases=[0, 1]))
    assert "returned None" in repr(lab.check(lambda n: n or None, against=abs, cases=[0, 1]))


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "give against= and cases="),
        ({"against": off}, "cases must be a list"),
        ({"cases": [(1, 2)]}, "against must be a function"),
        ({"against": off, "cases": []}, "any function would pass"),
        ({"against": off, "cases": [(1, 2), 3]}, r"Case 2 is off\(3\). The solution itself raised"),
    ],
)
def test_a_faulty_exercise_is_refused(given, said):
    with pytest.raises(InputError, match=said):
        lab.check(off, **given)
