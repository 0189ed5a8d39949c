"""The strategy notebooks' advice agrees with the measurements saved in them.

nbval holds those outputs to the code. This holds the words to the outputs.
"""

import json
import re
from pathlib import Path

import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
GAINS, LOSES, UNCLEAR = "gains", "loses", "unclear"

SAID = {
    "rage": {
        "Bid one more": LOSES,
        "Bid one fewer": LOSES,
        "Count trumps and Wilds": UNCLEAR,
        "Count cards of 11 or more": LOSES,
        "Throw the lowest card": LOSES,
        "Lead the highest card": LOSES,
    },
    "own_trumps": {
        "Trump whenever you can": LOSES,
        "Beat with your highest card": UNCLEAR,
        "Start a new stack whenever you can": LOSES,
        "Give up 6 or more to save a trump": LOSES,
        "Put a second trump on top": LOSES,
    },
}


@pytest.mark.parametrize("game", SAID)
def test_each_piece_of_advice_is_what_was_measured(game):
    cells = json.loads((NOTEBOOKS / game / "strategy.ipynb").read_bytes())["cells"]
    outputs = ["".join(out["data"]["text/plain"]) for c in cells for out in c.get("outputs", ())]
    rows = re.findall(r"^(.+): \S+ \((\S+) to (\S+)\)$", "\n".join(outputs), re.MULTILINE)
    measured = {
        habit: GAINS if float(low) > 0 else LOSES if float(high) < 0 else UNCLEAR
        for habit, low, high in rows
    }
    assert measured == SAID[game]
