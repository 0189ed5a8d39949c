"""Work outlives a reload, a full disk, a second tab and a backup, and is never dropped unasked."""

import errno
import json
import os
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

import filelock
import pytest

from cardkit import InputError, rage
from cardkit.core.options import RuleSet
from cardkit.files import shelf
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.kept import Kept, OldFiles, everything


@dataclass(frozen=True)
class Notes:
    done: tuple[int, ...] = ()


def split(data, _name):
    return [(key, Notes(tuple(done))) for key, done in data.items()]


def notes(**more):
    old = [OldFiles("notes", split)]
    return Kept(Notes, "notes", title=lambda each: f"{len(each.done)} done", old=old, **more)


def add(number, kept=None, key=""):
    return (kept or notes()).update(lambda old: Notes((*old.done, number)), key, default=Notes())


def copies(kept):
    return [kept.value(entry).done for entry in kept.entries()]


def only_file(home):
    (path,) = home.glob("kept/notes/*.json")
    return path


def old_file(data):
    return {"format": "cardkit-notes", "version": 1, "data": data}


@pytest.fixture
def move(tmp_path, monkeypatch):
    return lambda device: monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / device))


def test_two_tabs_add_to_each_others_work():
    first, second = notes(), notes()
    add(1, first), add(2, second), add(3, first)
    assert copies(second) == [(1, 2, 3)]
    assert not first.problem


def test_a_stale_tab_that_saves_its_whole_state_leaves_the_other_tabs_copy():
    first, second = notes(), notes()
    first.save(Notes((1,)))
    second.get()
    first.save(Notes((1, 2)))
    second.save(Notes((1, 3)))
    second.save(Notes((1, 3, 4)))
    assert copies(notes()) == [(1, 3, 4), (1, 2)]


def test_nothing_is_dropped_and_a_page_of_the_list_opens_only_its_own_files(monkeypatch):
    kept = notes()
    for number in range(120):
        kept.save(Notes((number,)), f"week {number}")
    assert copies(kept) == [(number,) for number in reversed(range(120))]
    opened, really_open = [], Path.open
    monkeypatch.setattr(Path, "open", lambda p, *args: opened.append(p) or really_open(p, *args))
    assert [each.key for each in islice(kept.entries(), 2)] == ["week 119", "week 118"]
    assert len(opened) == 2
    kept.save(Notes((0, 1)), "week 0")
    assert len(set(opened)) == 4  # The record, and its draft.


def test_every_start_again_can_be_undone_after_a_reload():
    add(1), notes().start_again(), add(2), notes().start_again()
    kept = notes()
    assert kept.get() is None
    assert kept.bring_back(kept.earlier()[1]) == notes().get() == Notes((1,))
    assert kept.bring_back(kept.earlier()[0]) == Notes((2,))
    assert copies(kept) == [(2,), (1,)]


def test_delete_takes_one_record_and_not_one_that_has_changed_since_it_was_listed():
    add(1, key="a"), add(2, key="b")
    newer, older = everything()
    add(3, key="b")
    older.delete()
    with pytest.raises(InputError, match="has changed"):
        newer.delete()
    assert copies(notes()) == [(2, 3)]


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda text: text[:-5], "cut off"),
        (lambda text: "[" * 100_000, "nested"),
        (lambda text: text + " " * 4_000_000, "larger than 4 MB"),
        (lambda text: text.replace("cardkit-kept", "other"), "Its format is 'other'"),
        (lambda text: text.replace("[1]", '["1"]'), "of the wrong kind"),
        (lambda text: text.replace('"done"', '"dome"'), "of the wrong kind"),
    ],
    ids=["cut off", "deep", "huge", "another format", "another type", "another entry"],
)
def test_a_damaged_file_is_named_and_never_written_over(cardkit_home, damage, why):
    add(1)
    path = only_file(cardkit_home)
    path.write_text(damaged := damage(path.read_text("utf-8")), "utf-8")
    kept = notes()
    assert kept.get() is None
    assert why in kept.problem
    add(2, kept)
    assert why in kept.problem
    assert notes().get() == Notes((2,))
    assert damaged in [each.path.read_text("utf-8") for each in kept.entries()]


def test_a_title_with_half_a_character_can_still_be_sent_to_the_page():
    Kept(str, "names", title=str).save("a\ud800")
    assert next(everything()).title == "a?"


def test_a_newer_cardkits_file_is_left_where_it_is(cardkit_home):
    add(1)
    path = only_file(cardkit_home)
    path.write_text(newer := path.read_text("utf-8").replace('"version":1', '"version":2'), "utf-8")
    add(2, kept := notes())
    assert "newer cardkit" in kept.problem
    assert (kept.get(), path.read_text("utf-8")) == (Notes((2,)), newer)


def test_a_home_that_cannot_be_written_keeps_changes_in_memory(cardkit_home, monkeypatch, move):
    (cardkit_home / "file").touch()
    monkeypatch.setenv("CARDKIT_HOME", str(cardkit_home / "file" / "home"))
    add(1), notes().start_again(), add(2, kept := notes())
    assert "nothing is saved" in kept.problem
    assert copies(kept) == [(2,), (1,)]
    backup = save_backup().content
    move("phone")
    load_backup(backup)
    assert copies(notes()) == [(2,), (1,)]


@pytest.mark.parametrize("step", ["open", "replace"])
def test_a_passing_error_loses_nothing(cardkit_home, monkeypatch, step):
    def fail(*args):
        raise OSError(errno.EIO, "Input/output error")

    add(1, kept := notes())
    with monkeypatch.context() as broken:
        broken.setattr(Path, step, fail)
        assert add(2, kept) == Notes((1, 2))
        assert "Input/output error" in kept.problem
    assert (kept.get(), kept.problem) == (Notes((1, 2)), "")
    assert json.loads(only_file(cardkit_home).read_bytes())["data"] == {"done": [1, 2]}
    assert list(cardkit_home.rglob("*.tmp")) == []


@pytest.mark.parametrize("error", [NotImplementedError(), OSError(errno.ENOLCK, "No locks")])
def test_a_disk_without_locks_saves(cardkit_home, monkeypatch, error):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(filelock.FileLock, "acquire", fail)
    add(1, kept := notes())
    assert not kept.problem
    assert json.loads(only_file(cardkit_home).read_bytes())["data"] == {"done": [1]}


def test_nothing_is_written_while_another_program_holds_the_lock(cardkit_home, monkeypatch):
    def time_out(*args, **kwargs):
        raise filelock.Timeout("lock")

    add(1, kept := notes())
    with monkeypatch.context() as held:
        held.setattr(filelock.FileLock, "acquire", time_out)
        add(2, kept)
        assert "another program is holding it" in kept.problem
        assert json.loads(only_file(cardkit_home).read_bytes())["data"] == {"done": [1]}
        with pytest.raises(InputError, match="Another program is holding"):
            load_backup(save_backup().content)
    assert (kept.get(), kept.problem) == (Notes((1, 2)), "")


def test_a_load_keeps_a_damaged_file_that_is_in_its_way(cardkit_home):
    add(1)
    backup = save_backup().content
    only_file(cardkit_home).write_bytes(b"{oops")
    load_backup(backup)
    assert notes().get() == Notes((1,))
    assert b"{oops" in [each.path.read_bytes() for each in everything()]


def test_the_copy_that_another_tab_left_in_the_browser_is_taken_in(cardkit_home):
    add(1)
    path = only_file(cardkit_home)
    (waiting := cardkit_home / "arrived/kept/notes" / path.stem).mkdir(parents=True)
    path.rename(waiting / "1.json")
    shelf.add(shelf.Copy("notes", "", 1, "", 5.0, {"ours": 1}, {"done": [2]}))
    assert copies(notes()) == [(1,), (2,)]
    assert list(waiting.iterdir()) == []


def test_an_edit_is_later_than_a_copy_from_a_device_whose_clock_is_ahead():
    tomorrow = time.time() + 86_400
    shelf.add(shelf.Copy("notes", "", 1, "", tomorrow, {"theirs": 1}, {"done": [1]}))
    add(2)
    assert next(everything()).copy.changed > tomorrow


def test_storage_that_is_nearly_full_says_so_and_still_saves_and_deletes(monkeypatch):
    monkeypatch.setenv("CARDKIT_ROOM", "5000")
    add(1, kept := notes())
    assert "nearly full" in kept.problem
    next(kept.entries()).delete()
    assert copies(kept) == []


def test_a_record_never_grows_too_large_to_be_read(cardkit_home):
    add(1, kept := notes())
    kept.save(Notes((10**50,) * 90_000))
    assert "larger than 4 MB" in kept.problem
    assert json.loads(only_file(cardkit_home).read_bytes())["data"] == {"done": [1]}


def test_a_rule_set_is_a_field_like_any_other():
    @dataclass(frozen=True)
    class Choice:
        rules: RuleSet

    chosen = Choice(rage.Rules(hand_sizes=(3, 2), scoring="bid"))
    Kept(Choice, "choice", title=str).save(chosen)
    assert Kept(Choice, "choice", title=str).get() == chosen


@pytest.mark.parametrize(("data", "kind"), [("ab", tuple[str, ...]), ("b", Literal["a"])])
def test_a_value_of_the_wrong_shape_is_damage(data, kind):
    with pytest.raises(shelf.DAMAGE):
        shelf.from_data(data, kind)


def test_processes_that_write_at_once_lose_no_update():
    counting = (
        "from cardkit.files.kept import Kept\nprint(flush=True); input()\n"
        "for _ in range(60): Kept(int, 'count', title=str).update(lambda n: n + 1, default=0)"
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
    assert Kept(int, "count", title=str).get() == 120


def test_the_draft_of_a_killed_process_is_cleared_away_but_not_one_in_use(cardkit_home):
    (folder := cardkit_home / "kept/notes").mkdir(parents=True)
    stale, fresh = (folder / f".cardkit-{name * 8}.tmp" for name in "ab")
    stale.touch()
    fresh.touch()
    os.utime(stale, (0, 0))
    add(1)
    assert list(folder.glob("*.tmp")) == [fresh]


def test_an_old_file_is_split_in_order_and_its_backup_never_displaces_later_work(cardkit_home):
    (cardkit_home / "notes.json").write_text(json.dumps(old_file({"a": [1], "b": [2]})), "utf-8")
    same = save_backup().content
    assert copies(notes()) == [(2,), (1,)]
    assert not (cardkit_home / "notes.json").exists()
    add(3, key="a")
    load_backup(same)
    assert copies(notes()) == [(1, 3), (2,)]
    files = [{"name": "notes.json", "content": old_file({"a": [9]})}]
    load_backup(json.dumps({"format": "cardkit-backup", "version": 1, "files": files}).encode())
    assert notes().get("a") == Notes((1, 3))
    assert (9,) in copies(notes())


def test_an_old_file_stays_until_its_records_are_on_disk(cardkit_home):
    (path := cardkit_home / "notes.json").write_text(json.dumps(old_file({"a": [1]})), "utf-8")
    (in_the_way := cardkit_home / "kept").touch()
    assert copies(notes()) == [(1,)]
    assert path.exists()
    in_the_way.unlink()
    assert copies(notes()) == [(1,)]
    assert not path.exists()


def test_a_misshapen_old_file_is_named_listed_and_left(cardkit_home):
    (path := cardkit_home / "notes.json").write_text(json.dumps(old_file({"a": 1})), "utf-8")
    add(1, kept := notes())
    assert "notes.json is damaged" in kept.problem
    assert [each.title for each in kept.entries()] == ["notes.json, which cannot be read", "1 done"]
    assert json.loads(path.read_bytes()) == old_file({"a": 1})
    with pytest.raises(InputError, match="of the wrong kind"):
        kept.value(next(kept.entries()))


def test_records_that_only_grow_are_merged_and_a_start_again_is_not_undone(move):
    def growing():
        return notes(merge=lambda ours, theirs: Notes(tuple(sorted({*ours.done, *theirs.done}))))

    add(1)
    backup = save_backup().content
    move("phone")
    add(2)
    load_backup(backup)
    unmerged = save_backup().content
    assert growing().get() == Notes((1, 2))
    assert copies(growing()) == [(1, 2)]
    growing().start_again()
    add(3)
    load_backup(unmerged)
    assert growing().get() == Notes((3,))


@pytest.mark.parametrize("seed", range(10))
def test_on_two_devices_no_load_undoes_later_work_and_no_work_is_lost(move, seed):
    """Each edit adds a new number, so a copy came from another exactly if it starts with it."""
    luck, backups, made = random.Random(seed), [], set()

    def standing():
        return {key: (notes().get(key) or Notes()).done for key in "ab"}

    for number in range(60):
        move(luck.choice(["phone", "laptop"]))
        key, before, there = luck.choice("ab"), standing(), copies(notes())
        match luck.choice(["edit", "edit", "edit", "save", "load", "load", "again", "back"]):
            case "edit":
                made.add(add(number, key=key).done)
            case "save":
                backups.append(save_backup().content)
            case "again":
                notes().start_again(key)
            case "back" if earlier := notes().earlier(key):
                notes().bring_back(luck.choice(earlier))
            case "load" if backups:
                own = save_backup().content
                load_backup(backup := luck.choice(backups))
                after = standing(), copies(notes())
                load_backup(backup), load_backup(own)
                assert (standing(), copies(notes())) == after
                times = {
                    tuple((each["data"] or {"done": []})["done"]): each["changed"]
                    for file in (own, backup)
                    for each in sorted(json.loads(file)["copies"], key=lambda c: c["changed"])
                    if each["key"] == key
                }
                if before[key] and after[0][key] != before[key]:
                    ours = [c for c in json.loads(own)["copies"] if c["key"] == key]
                    assert times[after[0][key]] > max(each["changed"] for each in ours)
        now = copies(notes())
        assert all(any(each[: len(old)] == old for each in now) for old in there)

    for here, away in [("phone", "laptop"), ("laptop", "phone")]:
        move(away)
        backup = save_backup().content
        move(here)
        load_backup(backup)
    on_laptop = standing()
    assert all(any(each[: len(old)] == old for each in copies(notes())) for old in made)
    move("phone")
    assert standing() == on_laptop
