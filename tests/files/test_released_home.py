"""What a user of the first release has stored still opens, whole. The samples never change."""

import shutil
from pathlib import Path

import pytest

from cardkit import rage
from cardkit.files.box import my_rules
from cardkit.learn.course.index import lessons
from cardkit.learn.course.progress import read_progress
from cardkit.widgets import classroom
from tests.clicking import text


@pytest.fixture(autouse=True)
def released_home(cardkit_home):
    shutil.copytree(Path(__file__).parent / "samples/home_v1", cardkit_home, dirs_exist_ok=True)


def test_every_step_of_a_finished_course_is_still_done():
    """A step is known by its cards and goal, so changing those needs a migration."""
    done = read_progress()
    assert done.count(*lessons()) == len(done.keys) > 100


def test_the_box_is_still_the_same_edition():
    assert my_rules(rage) == rage.Rules.preset("amigo")


@pytest.mark.parametrize(
    ("activity", "shows"),
    [
        (classroom.ReadTheRules, "Case 2 of 5"),
        (classroom.ChanceExperiment, "Won 1 of 2"),
        (classroom.CountTheCases, "a higher red 6 0"),
        (classroom.ClassTally, "2 pupils won 32 of 40"),
        (classroom.HouseRuleTest, "made 0 (usually 10)"),
    ],
)
def test_class_work_comes_back(activity, shows):
    assert shows in text(activity(rage, link="7"))
