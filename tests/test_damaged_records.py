"""Whatever a stored record holds, its widget opens, within a cap on time and memory."""

import copy
import json
import random
from pathlib import Path

import pytest

from cardkit import rage
from cardkit.files.disk import home
from cardkit.widgets import Practice, Progress, Puzzle, Sandbox, ScorePad, Table, Tonight
from cardkit.widgets.classroom import HandIn, Marks, Projector
from cardkit.widgets.labs import HouseRules
from tests.caps import needs_caps, run_capped
from tests.classroom.test_homework import puzzles
from tests.clicking import click, settle, text

TESTS = Path(__file__).parent
JUNK = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    "x",
    "0001-01-01",
    "é" * 5000,
    [],
    [[]],
    [1],
    {},
    {"a": {}},
]


def practice():
    click(widget := Practice(rage, seed=1), "Start")
    return widget


def puzzle():
    game = rage.position(["B9 G2", "B4 R15"], "R3", bids=[1, 1]).play("B9")
    click(widget := Puzzle(game, teaches="rage.follow"), "blue 4")
    return widget


def marks():
    settle(widget := Marks(puzzles()))
    return widget


RECORDS = {
    "progress.json": ("learn/samples/home_v1/progress.json", Progress, puzzle, practice),
    "learner.json": ("learn/samples/home_v1/learner.json", Progress, puzzle),
    "tonight.json": ("learn/samples/home_v1/tonight.json", lambda: Tonight(rage)),
    "box.json": ("files/samples/home_v1/box.json", puzzle),
    "ladder.json": ("play/samples/ladder_v1.json", lambda: Table(rage)),
    "evenings/rage.json": ("game_night/samples/evenings_v2.json", lambda: ScorePad(rage)),
    "sandbox.json": ("learn/sandbox_lines_v1.json", lambda: Sandbox(rage)),
    "house_rules.json": ("explore/house_rules_v1.json", lambda: HouseRules(rage)),
    "classwork/projector.json": (
        "classroom/samples/projector_lines_v1.json",
        lambda: Projector(rage, link="deal=7&hand_sizes=2.1"),
    ),
    "homework.json": ("classroom/samples/homework_v1.json", lambda: HandIn(puzzles())),
    "classwork/marks.json": ("classroom/samples/marks_v1.json", marks),
}


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def fuzz(name, tries):
    (sample, *widgets), luck = RECORDS[name], random.Random(1)
    (home() / name).parent.mkdir(parents=True, exist_ok=True)
    for _ in range(tries):
        record = json.loads((TESTS / sample).read_bytes())
        holder, key = luck.choice(list(places(record["data"])))
        holder[key] = copy.deepcopy(luck.choice(JUNK))
        (home() / name).write_text(json.dumps(record), encoding="utf-8")
        widget = luck.choice(widgets)()
        assert "Something went wrong" not in text(widget), record
        widget.close()


@pytest.mark.slow
@needs_caps
@pytest.mark.parametrize("name", RECORDS)
def test_any_value_in_any_place_leaves_the_widget_working(name):
    run_capped(f"from tests.test_damaged_records import fuzz; fuzz({name!r}, 60)")
