import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardkit.files.store import Store


def test_two_stores_add_to_each_others_work():
    first, second = Store("notes"), Store("notes")
    first.update(lambda data: data | {"a": 1})
    second.update(lambda data: data | {"b": 2})
    assert first.read() == {"a": 1, "b": 2}
    assert not first.problem


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("{", "cut off"),
        ("[" * 100_000, "nested more than 20 deep"),
        ('{"format": "other", "version": 1, "data": {}}', "Its format is 'other'"),
        ('{"format": "cardkit-notes", "version": 1, "data": []}', "of the wrong kind"),
        ('{"format": "cardkit-notes", "version": 2, "data": {}}', "newer cardkit"),
    ],
    ids=["cut off", "deep", "another format", "another shape", "newer"],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(cardkit_home, content, why):
    path = cardkit_home / "notes.json"
    path.write_text(content, "utf-8")
    store = Store("notes")
    store.update(lambda data: data | {"a": 1})
    assert Store("notes").read() == {"a": 1}
    assert why in store.problem
    assert path.read_text("utf-8") == content
    store.reset()
    assert (cardkit_home / "notes.unreadable-1.json").read_text("utf-8") == content
    assert json.loads(path.read_text("utf-8"))["data"] == {}


def test_a_home_that_cannot_be_written_keeps_changes_in_memory(cardkit_home, monkeypatch):
    (cardkit_home / "file").touch()
    monkeypatch.setenv("CARDKIT_HOME", str(cardkit_home / "file" / "home"))
    store = Store("notes")
    store.update(lambda data: data | {"a": 1})
    assert store.read() == {"a": 1}
    assert "nothing is saved" in store.problem


def add(key):
    return lambda data: data | {"done": [*data.get("done", []), key]}


def test_what_was_done_while_a_file_was_damaged_is_added_once_it_is_mended(cardkit_home):
    for hand in range(10):
        Store("notes").update(add(hand))
    path = cardkit_home / "notes.json"
    sound = path.read_bytes()
    path.write_bytes(sound[:-1])
    Store("notes").update(add(10))
    path.write_bytes(sound)
    Store("notes").update(add(11))
    assert json.loads(path.read_bytes())["data"]["done"] == list(range(12))


@pytest.mark.parametrize("step", ["open", "replace"])
def test_a_passing_error_loses_nothing(monkeypatch, step):
    def fail(*args):
        raise OSError(errno.EIO, "Input/output error")

    store = Store("notes")
    store.update(add(1))
    with monkeypatch.context() as broken:
        broken.setattr(Path, step, fail)
        assert store.update(add(2)) == {"done": [1, 2]}
        assert "Input/output error" in store.problem
    assert store.read() == {"done": [1, 2]}
    assert not store.problem
    assert json.loads(store.path.read_bytes())["data"] == {"done": [1, 2]}
    assert list(store.path.parent.glob("*.tmp")) == []


def test_a_change_that_raises_changes_nothing(cardkit_home):
    (cardkit_home / "notes.json").write_bytes(b"{")
    with pytest.raises(KeyError):
        Store("notes").update(lambda data: data["missing"])
    (cardkit_home / "notes.json").unlink()
    assert Store("notes").update(add(1)) == {"done": [1]}


def test_a_record_never_grows_too_large_to_be_read():
    store = Store("notes")
    store.update(add(1))
    store.update(add("x" * 4_000_000))
    assert "larger than 4 MB" in store.problem
    assert json.loads(store.path.read_bytes())["data"] == {"done": [1]}


def test_processes_that_write_at_once_lose_no_update():
    counting = (
        "from cardkit.files.store import Store\nprint(flush=True); input()\n"
        "for _ in range(60): Store('notes').update(lambda data: {'n': data.get('n', 0) + 1})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", counting], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", counting], **pipes) as second,
    ):
        for each in (first, second):
            each.stdout.readline()
        for each in (first, second):
            each.stdin.write(b"\n")
            each.stdin.flush()
    assert Store("notes").read() == {"n": 120}


def test_the_draft_of_a_killed_process_is_cleared_away_but_not_one_in_use(cardkit_home):
    stale, fresh = (cardkit_home / f".cardkit-{name * 8}.tmp" for name in "ab")
    stale.touch()
    fresh.touch()
    os.utime(stale, (0, 0))
    Store("notes").update(add(1))
    assert list(cardkit_home.glob("*.tmp")) == [fresh]
