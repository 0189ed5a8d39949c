"""One file carries all that a user has to another device, and never undoes later work."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardkit import InputError, rage
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.box import choose_rules, my_rules
from cardkit.files.disk import home
from cardkit.files.kept import Kept
from cardkit.learn.course.progress import read_progress
from cardkit.site.in_browser import pack
from cardkit.widgets import Progress, ScorePad, Table
from tests.clicking import click, text, upload
from tests.files.test_kept import Notes, add, notes

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "backup_v1.json").read_bytes()


def holding(name, content):
    files = [{"name": name, "content": content}]
    return json.dumps({"format": "cardkit-backup", "version": 1, "files": files}).encode()


def len_of(name):
    return f"{len(name)} letters"


@pytest.fixture
def move(tmp_path, monkeypatch):
    return lambda device: monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / device))


@pytest.mark.parametrize("version", [1, 2])
def test_a_backup_of_each_version_opens(version):
    buttons = Progress()
    upload(buttons, "mine.json", (SAMPLES / f"backup_v{version}.json").read_bytes())
    assert "items from mine.json" in text(buttons)
    assert len(read_progress().keys) > 100
    assert "Start Rage" not in text(buttons)
    assert my_rules(rage) == rage.Rules.preset("amigo")
    assert text(ScorePad(rage)).startswith("Zoë 14 Ben 10 Mary Ann 25")
    click(table := Table(rage), "Resume")
    assert len(table.game.moves) == 2


def test_what_was_loaded_and_not_yet_looked_at_is_saved_again(move):
    load_backup(SAMPLE)
    again = save_backup().content
    move("third")
    load_backup(again)
    assert my_rules(rage) == rage.Rules.preset("amigo")


def test_a_damaged_file_is_named_and_what_was_done_since_is_saved(cardkit_home, move):
    (cardkit_home / "notes.json").write_bytes(b"{")
    add(1)
    buttons = Progress()
    click(buttons, "Save progress")
    assert "We could not read notes.json" in text(buttons)
    backup = save_backup().content
    move("phone")
    load_backup(backup)
    assert notes().get() == Notes((1,))


@pytest.mark.parametrize(
    ("version", "done", "why"), [(1, 1, "is damaged"), (2, [], "by a newer cardkit")]
)
def test_a_record_that_cannot_be_added_does_no_harm(version, done, why):
    add(1)
    record = {"format": "cardkit-notes", "version": version, "data": {"": done}}
    load_backup(holding("notes.json", record))
    kept = notes()
    assert kept.get() == Notes((1,))
    assert why in kept.problem


def test_a_backup_that_was_changed_is_refused():
    add(41)
    with pytest.raises(InputError, match="changed or damaged"):
        load_backup(save_backup().content.replace(b"[41]", b"[42]"))


GAME = {"format": "cardkit-game"}
REFUSED = {
    "It is empty": b"",
    "cut off": SAMPLE[:-20],
    "newer cardkit": SAMPLE.replace(b'"version": 1', b'"version": 3', 1),
    "one saved game": json.dumps(GAME).encode(),
    "not a file of progress": b"[]",
    "is not a file of progress": b"round,player,bid,tricks\n1,Ada,2,2\n",
    "'../a/b.json', which is not": holding("../a/b.json", GAME),
    "'notebooks/rage/a.json', which is not": holding("notebooks/rage/a.json", GAME),
    "'progress.json', which is not": holding("progress.json", GAME),
}


@pytest.mark.parametrize(("words", "content"), REFUSED.items(), ids=REFUSED)
def test_a_file_that_is_no_backup_says_why_and_changes_nothing(cardkit_home, words, content):
    buttons = Progress()
    upload(buttons, "mine.json", content)
    assert words in text(buttons)
    assert list(cardkit_home.iterdir()) == []


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(InputError, match="larger than 100 MB"):
        load_backup(bytes(100_000_001))


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(0, 1), st.integers(0, 9), st.sampled_from([b"", b'"', b"[", b"1e999", b"/", b"0"]))
def test_a_mangled_backup_raises_only_our_error_and_damages_nothing(where, dropped, added):
    at = int(where * len(SAMPLE))
    try:
        load_backup(SAMPLE[:at] + added + SAMPLE[at + dropped :])
    except InputError as error:
        assert len(str(error)) < 400
    read_progress()
    assert read_progress().problem == ""


def test_brackets_in_a_name_are_not_taken_for_nesting(move):
    Kept(str, "names", title=len_of).save(name := ':-[ \\"' * 600)
    backup = save_backup().content
    move("phone")
    load_backup(backup)
    assert Kept(str, "names", title=len_of).get() == name


def test_a_backup_too_big_for_the_browser_brings_the_newest_of_each_kind_and_leaves_room(
    move, monkeypatch
):
    choose_rules(rage.Rules.preset("amigo"))
    luck, kept = random.Random(1), Kept(str, "names", title=len_of)
    for number in range(40):
        kept.save(luck.randbytes(10_000).hex(), str(number))
    backup = save_backup().content
    move("phone")
    monkeypatch.setenv("CARDKIT_ROOM", "600000")
    upload(buttons := Progress(), "mine.json", backup)
    assert sum(2 * len(pack(path)) for path in home().rglob("*.json")) < 450_000
    keys = [int(each.key) for each in kept.entries()]
    assert keys[:3] == [39, 38, 37]
    assert f"no room for {40 - len(keys)} older items" in text(buttons)
    assert my_rules(rage) == rage.Rules.preset("amigo")
    upload(buttons, "mine.json", backup)
    upload(buttons, "mine.json", backup)
    assert len(list(kept.entries())) == 40
    assert "no room" not in text(buttons)


def test_nesting_that_would_kill_a_browsers_python_is_refused_before_it_is_parsed():
    with pytest.raises(InputError, match="nested too deep"):
        load_backup(b'{"a":' * 600 + b"1" + b"}" * 600)
