"""A value too large, deep or odd to print is still refused with our own error."""

from functools import reduce

import numpy as np
import pytest

from cardkit import InputError, own_trumps, rage

OUTSIZED = {
    "a list of a huge number": [10**5000],
    "a deep list": reduce(lambda inner, _: [inner], range(20_000), []),
    "an array": np.zeros((2, 2), dtype=int),
}
READERS = {
    "move": rage.new_game(seed=1).play,
    "hand": lambda given: own_trumps.position([given, "R7"]),
    "seed": lambda given: rage.new_game(seed=given),
    "option": lambda given: rage.Rules(miss_points=given),
}


@pytest.mark.parametrize("given", OUTSIZED.values(), ids=OUTSIZED)
@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_it_is_refused_in_one_short_line(read, given):
    with pytest.raises(InputError, match=r"^.{10,300}$"):
        read(given)


def test_a_hand_of_a_million_cards_is_not_read_card_by_card():
    with pytest.raises(InputError, match="No deck has 1,000,000 cards"):
        rage.position([["R7"] * 10**6, "R8"])


def test_a_bid_of_a_fraction_is_told_what_a_bid_is():
    with pytest.raises(InputError, match="whole number of tricks"):
        rage.new_game(seed=1).play("bid 2.5")
