import json

import pytest

from cardkit import learn, rage
from cardkit.learn.course.index import lessons, steps
from cardkit.learn.course.progress import mark_done, read_progress
from cardkit.widgets import Progress, Puzzle
from tests.clicking import click, text

FIRST_TRICK = rage.position(hands=["R7", "R12", "R4"], bids=[0, 0, 0])


def solve(ask=""):
    puzzle = Puzzle(FIRST_TRICK, ask=ask, goal=learn.who_takes_it)
    click(puzzle, "Ben")
    return puzzle


def test_a_solved_step_is_remembered_however_it_is_worded():
    before = Progress()
    assert "Start Rage" in text(before)
    solve("One wording")
    assert "Solved" in text(Puzzle(FIRST_TRICK, ask="Another", goal=learn.who_takes_it))
    returned = {"act": "refresh", "serial": before._surface._frame["serial"], "repeat": True}
    before._surface._handle_custom_msg(returned, [])
    assert "Next: Take a trick yourself" in text(before)
    assert "Start Own Trumps" in text(before)


def test_progress_is_not_in_the_saved_output():
    fresh = Progress()
    solve()
    assert (repr(Progress()), Progress()._still()) == (repr(fresh), fresh._still())


def test_a_skipped_step_comes_round_again_and_then_the_check_up():
    skipped, *rest = (step for each in lessons() if each.game == "rage" for step in each.steps)
    for step in rest:
        mark_done(step.key)
    assert f"Next: {skipped.title}" in text(Progress())
    mark_done(skipped.key)
    assert "All done! Try the check-up" in text(Progress())


@pytest.mark.parametrize("one_try", [False, True])
def test_a_puzzle_outside_the_course_stays_solved_unless_it_has_one_try(one_try):
    game = rage.position(hands=["R1", "R2"], bids=[0, 0])
    click(Puzzle(game, one_try=one_try), "red 1")
    assert ("Solved" in text(Puzzle(game))) != one_try
    assert "Start Rage" in text(Progress())


def test_a_reset_asks_first():
    solve()
    progress = Progress()
    click(progress, "Reset my progress", "No, keep it")
    assert read_progress().keys
    click(progress, "Reset my progress", "Yes, forget it all")
    assert not read_progress().keys
    assert "has been reset" in text(progress)


def record(data, version=1):
    return json.dumps({"format": "cardkit-progress", "version": version, "data": data})


def test_a_stored_file_is_read_and_steps_of_another_version_are_kept(cardkit_home):
    cardkit_home.mkdir(exist_ok=True)
    (cardkit_home / "progress.json").write_text(record({"done": ["gone/1", steps()[1].key]}))
    solve()
    assert read_progress().keys == {"gone/1", steps()[0].key, steps()[1].key}


@pytest.mark.parametrize(
    "content", ["", "{", "[]", record({"done": "abc"}), record({"done": [1]}), record({}, 2)]
)
def test_a_damaged_or_newer_file_stops_nothing_and_is_left_alone(cardkit_home, content):
    cardkit_home.mkdir(exist_ok=True)
    path = cardkit_home / "progress.json"
    path.write_text(content)
    said = text(solve())
    assert "Yes!" in said
    assert "nothing is saved" in said
    assert "nothing is saved" in text(Progress())
    assert "Next: Take a trick yourself" in text(Progress())
    assert path.read_text() == content


def test_a_home_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / "file" / "home"))
    said = text(solve())
    assert "Yes!" in said
    assert "nothing is saved" in said
