"""Whatever a stored record holds, its widget opens, within a cap on time and memory."""

import copy
import json
import random
import shutil
from pathlib import Path

import pytest

from cardkit import own_trumps, rage
from cardkit.files.disk import home
from cardkit.files.shelf import path_of
from cardkit.widgets import CheckUp, Practice, Progress, Puzzle, Sandbox, ScorePad, Table, Tonight
from cardkit.widgets.classroom import (
    ChanceExperiment,
    HandIn,
    HouseRuleTest,
    Marks,
    Projector,
    ReadTheRules,
)
from cardkit.widgets.labs import HouseRules
from tests.caps import needs_caps, run_capped
from tests.classroom.test_homework import puzzles
from tests.clicking import click, labels, settle, text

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


def projector():
    return Projector(rage, link="deal=7&hand_sizes=2.1")


def of_rage(widget, **more):
    return lambda: widget(rage, **more)


def table():
    widget = Table(rage)
    click(widget, *[each for each in labels(widget) if each in ("Resume", "Your games")][:1])
    return widget


# For each kind: the widgets that read it, and its samples, of this release and of earlier ones.
RECORDS = {
    "progress": ([Progress, puzzle, practice], "learn/samples/home_v1/progress.json"),
    "learner": ([Progress, puzzle], "learn/samples/home_v1/learner.json"),
    "tonight": ([of_rage(Tonight)], "learn/samples/home_v1/tonight.json"),
    "box": ([puzzle], "files/samples/home_v1/box.json"),
    "ladder": ([of_rage(Table)], "play/samples/ladder_v1.json"),
    "evenings/rage": ([of_rage(ScorePad)], "game_night/samples/evenings_v2.json"),
    "sandbox": ([of_rage(Sandbox)], "learn/sandbox_lines_v1.json"),
    "house_rules": ([of_rage(HouseRules)], "explore/house_rules_v1.json"),
    "classwork/projector": ([projector], "classroom/samples/projector_lines_v1.json"),
    "homework": ([lambda: HandIn(puzzles())], "classroom/samples/homework_v1.json"),
    "classwork/marks": ([marks], "classroom/samples/marks_v1.json"),
    "classwork/rulings": ([of_rage(ReadTheRules, link="7")], None),
    "classwork/chance": ([of_rage(ChanceExperiment, link="7")], None),
    "classwork/house_rule": ([of_rage(HouseRuleTest, link="7")], None),
    "marks": ([marks], None),
    "games/rage": ([table], None),
    "check_ups/own_trumps": ([lambda: CheckUp(own_trumps)], None),
}


def samples(kind):
    """Where each sample of this kind belongs, and what it holds."""
    if old := RECORDS[kind][1]:
        yield home() / f"{kind}.json", (TESTS / old).read_bytes()
    for path in sorted(TESTS.glob("*/samples/**/*.json")):
        record = json.loads(path.read_bytes())
        if isinstance(record, dict) and record.get("kind") == kind:
            yield path_of(kind, record["key"]), path.read_bytes()


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def fuzz(kind, tries):
    luck, found = random.Random(1), list(samples(kind))
    for _ in range(tries):
        path, content = luck.choice(found)
        record = json.loads(content)
        holder, key = luck.choice(list(places(record["data"])))
        holder[key] = copy.deepcopy(luck.choice(JUNK))
        shutil.rmtree(home())
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(record), encoding="utf-8")
        widget = luck.choice(RECORDS[kind][0])()
        assert "Something went wrong" not in text(widget), (kind, record)
        widget.close()


@pytest.mark.slow
@needs_caps
@pytest.mark.parametrize("half", [0, 1])
def test_any_value_in_any_place_leaves_the_widget_working(half):
    """Starting a process costs as much as fuzzing a kind, so each takes half of the kinds."""
    kinds = list(RECORDS)[half::2]
    run_capped(f"from tests.test_damaged_records import fuzz\nfor kind in {kinds}: fuzz(kind, 40)")
