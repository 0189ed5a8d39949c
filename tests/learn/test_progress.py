import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from cardkit import InputError, learn, own_trumps, rage
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.learner import choose_name
from cardkit.learn.course import progress as stored
from cardkit.learn.course.index import lessons, steps
from cardkit.learn.course.progress import mark_done, read_progress
from cardkit.play.table.ladder import Climb
from cardkit.widgets import Progress, Puzzle, Table, Tonight
from tests import solving
from tests.clicking import click, come_back, labels, play_out, settle, text

SAMPLES = Path(__file__).with_name("samples")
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
    assert "Next: Take a trick yourself" in text(before)
    assert "Start Own Trumps" in text(before)


def test_progress_is_not_in_the_saved_output():
    def saved(widget):
        bundle = widget._repr_mimebundle_()
        return bundle["text/plain"], bundle["text/html"]

    before = saved(Progress())
    solve()
    assert saved(Progress()) == before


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
    (cardkit_home / "progress.json").write_text(
        record({"done": ["gone/1", steps()[1].key]}), encoding="utf-8"
    )
    solve()
    assert read_progress().keys == {"gone/1", steps()[0].key, steps()[1].key}


@pytest.mark.parametrize(
    "content",
    [
        *("", "{", "[]", record({"done": "abc"}), record({"done": [1]}), record({}, 2)),
        *(record({"stars": 1}), record({"answers": []}), record({"answers": {"a": [["b", True]]}})),
        *(record({"answers": {"a": [["2026-01-01", 1]]}}), record({"answers": {"a": [[]]}})),
    ],
)
def test_a_damaged_or_newer_file_stops_nothing_and_is_left_alone(cardkit_home, content):
    cardkit_home.mkdir(exist_ok=True)
    path = cardkit_home / "progress.json"
    path.write_text(content, encoding="utf-8")
    said = text(solve())
    assert "Yes!" in said
    assert "left as it is" in said
    assert "left as it is" in text(Progress())
    assert "Next: Take a trick yourself" in text(Progress())
    assert path.read_text(encoding="utf-8") == content


def test_a_home_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / "file" / "home"))
    said = text(solve())
    assert "Yes!" in said
    assert "nothing is saved" in said


@pytest.fixture
def sleep(monkeypatch):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(days=1)

    return lambda: monkeypatch.setattr(stored, "date", Tomorrow)


@pytest.mark.parametrize("miss", [["Show me"], ["Cleo"], ["Cleo", "Ben", "Play it again", "Ben"]])
def test_a_star_is_for_the_first_try_and_is_won_another_day_but_not_by_a_reload(miss, sleep):
    click(Puzzle(FIRST_TRICK, goal=learn.who_takes_it), *miss)
    assert "first try" not in text(solve())
    assert (len(read_progress().keys), read_progress().stars) == (1, set())
    sleep()
    assert "Solved first try" in text(solve())
    click(Puzzle(FIRST_TRICK, goal=learn.who_takes_it), "Cleo", "Ben")
    assert read_progress().stars == {steps()[0].key}


@pytest.mark.parametrize(("first", "stars"), [(["red 9"], 1), (["0", "red 9", "Try again"], 0)])
def test_touching_a_card_before_the_bid_costs_no_star_but_a_wrong_bid_does(first, stars):
    puzzle = Puzzle(rage.position(hands=["R9", "R2"]), goal=learn.make_your_bid)
    solving.press(puzzle, [*first, "1", "red 9"])
    assert len(read_progress().stars) == stars


def play_a_hand(bid):
    """Ada takes the only trick."""
    table = Table(rage.position(hands=["R9", "R2", "R3"]), on_finish=learn.mark_played)
    settle(table)
    assert "Next" not in labels(table)
    click(table, bid)
    play_out(table)
    assert "Next" in labels(table)
    return len(read_progress().keys), len(read_progress().stars)


def test_a_hand_earns_its_star_by_going_well_at_the_first_try(sleep):
    assert play_a_hand("0") == (1, 0)
    assert play_a_hand("1") == (1, 0)
    sleep()
    assert play_a_hand("1") == (1, 1)


@pytest.mark.parametrize(("hand", "stars"), [("B14", 1), ("B14 O6 G8 R7", 0)])
def test_without_bids_a_hand_earns_its_star_by_scoring(hand, stars):
    game = own_trumps.position(hands=[hand, "B9 O7"], trumps="RG")
    learn.mark_played(game.play("B14", "pass", "pass"))
    assert (len(read_progress().keys), len(read_progress().stars)) == (1, stars)


def test_a_reset_clears_the_ladder_and_undoing_it_brings_that_back():
    climb = Climb(rage.Rules())
    climb.record(climb.levels[0], FIRST_TRICK.play("R7", "R12", "R4"))
    click(Progress(), "Reset my progress", "Yes, forget it all")
    assert Climb(rage.Rules()).outcomes == {}
    click(Progress(), "Undo the reset")
    assert Climb(rage.Rules()).outcomes == climb.outcomes != {}


def test_the_misses_of_version_2_still_open(cardkit_home):
    shutil.copytree(SAMPLES / "kept_v2", cardkit_home / "kept")
    assert stored.kept_progress().get().missed == {steps()[0].key: date(2026, 12, 30)}


def test_first_answers_are_kept_by_rule_and_day_and_show_me_is_a_miss():
    for buttons in (["Cleo", "Ada", "Ben"], ["Ben"], ["Show me"]):
        click(Puzzle(FIRST_TRICK, goal=learn.who_takes_it, teaches="rage.win-led"), *buttons)
    click(Puzzle(FIRST_TRICK, goal=learn.who_takes_it, teaches="rage.lead", one_try=True), "Ben")
    today = date.today()
    expected = ((today, False), (today, True), (today, False))
    assert read_progress().answers == {"rage.win-led": expected}


def test_a_reset_reaches_open_puzzles_here_and_in_another_kernel(cardkit_home):
    puzzle = solve()
    click(Progress(), "Reset my progress", "Yes, forget it all")
    assert "Solved" not in text(puzzle)
    click(puzzle, "Ben")
    shutil.rmtree(cardkit_home / "kept")
    come_back(puzzle)
    assert "Solved" not in text(puzzle)


def test_an_ending_counts_the_stars_as_they_are_won(sleep):
    ending, (first, *rest) = Progress("rage/01_tricks"), lessons()[0].steps
    click(first.run(), "Cleo", "Ben")
    assert "1 of 5 solved Still to do: Take a trick yourself and 3 more" in text(ending)
    for step in rest:
        solving.solve(step.run())
    assert "Lesson complete! 4 stars for first tries" in text(ending)
    sleep()
    solving.solve(first.run())
    assert "Perfect!" in text(ending)


def test_the_first_evening_has_an_ending_of_its_own():
    skipped, *rest = (step for each in lessons() if not each.further for step in each.steps)
    for step in rest:
        mark_done(step.key)
    ending = Progress("rage/11_guided_round")
    assert f"To finish the first evening, go back to {skipped.title}" in text(ending)
    choose_name("<b>Zoë")
    mark_done(skipped.key, star=True)
    assert "You can play Rage! Well done, <b>Zoë." in text(ending)
    assert "with 1 star. Your first round Following colour" in text(ending)
    assert "Next: Catch a cheat" in text(Progress())


def test_continue_goes_on_from_the_step_that_was_done_last():
    assert "Continue" not in text(Progress(brief=True))
    keys = {step.title: step.key for step in steps()}
    for done, onward in [
        ("Name your card", "A Wild that loses"),
        ("Take a stack", "Play a tiny round"),
        ("Follow the colour", "When you cannot follow"),
        ("Catch a cheat", "A wrong challenge"),
    ]:
        mark_done(keys[done])
        assert f"Continue: {onward}" in text(Progress(brief=True))


def test_the_records_of_this_version_still_open(cardkit_home):
    shutil.copytree(SAMPLES / "home_v1", cardkit_home, dirs_exist_ok=True)
    done = read_progress()
    assert (done.count(*lessons()), done.count_stars(*lessons())) == (2, 1)
    assert done.answers["rage.win-led"] == ((date(2026, 12, 24), False), (date(2026, 12, 25), True))
    assert "Welcome back, Zoë! Continue: The winner leads" in text(Progress(brief=True))
    assert "Follow the colour 3 of 8" in text(Tonight(rage))


def test_progress_from_another_device_is_added_once(cardkit_home, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "home_v1", cardkit_home, dirs_exist_ok=True)
    theirs, backup = read_progress(), save_backup().content
    monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / "other"))
    mark_done("rage/ours", star=True)
    for _ in range(2):
        load_backup(backup)
        ours = read_progress()
        assert (ours.keys, ours.stars) == (
            theirs.keys | {"rage/ours"},
            theirs.stars | {"rage/ours"},
        )
        assert ours.answers == theirs.answers


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"lesson": "rage/01_trick"}, "Did you mean 'rage/01_tricks'"),
        ({"lesson": 3}, "no lesson 3"),
        ({"lesson": "rage/01_tricks", "brief": True}, "not both"),
    ],
)
def test_bad_arguments_are_named(given, message):
    with pytest.raises(InputError, match=message):
        Progress(**given)


def test_a_reset_is_undone_after_a_reload_and_what_was_done_since_stays():
    mark_done("rage/before", star=True)
    assert "Undo the reset" not in labels(Progress())
    click(Progress(), "Reset my progress", "Yes, forget it all")
    mark_done("rage/since")
    click(reloaded := Progress(), "Undo the reset")
    assert (read_progress().keys, read_progress().stars) == (
        {"rage/before", "rage/since"},
        {"rage/before"},
    )
    assert "Undo the reset" not in labels(reloaded)


@pytest.mark.parametrize("released", [False, True])
def test_an_older_backup_does_not_undo_a_reset(cardkit_home, released):
    path = cardkit_home / "progress.json"
    path.write_text(record({"done": ["rage/1"]}), encoding="utf-8")
    if not released:
        read_progress()
    backup = save_backup().content
    path.write_text(record({"done": ["rage/1", "rage/2"]}), encoding="utf-8")
    click(Progress(), "Reset my progress", "Yes, forget it all")
    load_backup(backup)
    assert not read_progress().keys
    mark_done("rage/3")
    assert read_progress().keys == {"rage/3"}


def test_another_devices_own_progress_is_added_after_a_reset(tmp_path, monkeypatch):
    mark_done("rage/theirs")
    backup = save_backup().content
    monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / "other"))
    mark_done("rage/ours")
    click(Progress(), "Reset my progress", "Yes, forget it all")
    load_backup(backup)
    assert read_progress().keys == {"rage/theirs"}
