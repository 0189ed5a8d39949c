"""The front page's list of all that is kept, and what it says of a loaded file."""

import shutil
from pathlib import Path

import pytest

from cardkit import rage
from cardkit.files.backup import save_backup
from cardkit.files.box import choose_rules, my_rules
from cardkit.files.kept import Kept
from cardkit.files.learner import choose_name, my_name
from cardkit.learn.course.progress import mark_done, read_progress, reset_progress
from cardkit.widgets import Progress
from tests.clicking import click, labels, text, upload


@pytest.fixture
def move(tmp_path, monkeypatch):
    return lambda device: monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / device))


def load(backup):
    upload(page := Progress(), "mine.json", backup)
    return page


def test_the_list_is_behind_one_button_and_each_line_has_its_own_delete():
    mark_done("rage/1"), choose_name("Zoë")
    page = Progress()
    assert "Your name" not in text(page)
    click(page, "Kept work")
    assert "Your progress: 1 step, 0 stars" in text(page)
    click(page, "Delete", "Keep it", "Delete", "Delete for good")
    assert "Deleted “Your name: Zoë”" in text(page)
    assert (my_name(), read_progress().keys) == ("", {"rage/1"})


def test_records_of_two_kinds_with_one_key_are_both_listed():
    for kind in ("wins/rage", "losses/rage"):
        Kept(str, kind, title=str).save(kind)
    click(page := Progress(), "Kept work")
    assert labels(page).count("Delete") == 2


def test_nearly_full_is_said_once_whether_or_not_the_list_is_open(monkeypatch):
    monkeypatch.setenv("CARDKIT_ROOM", "10")
    page = Progress()
    assert text(page).count("nearly full") == 1
    click(page, "Kept work")
    assert text(page).count("nearly full") == 1


def test_a_load_says_what_it_did_and_the_other_devices_copy_can_be_brought_back(move):
    mark_done("rage/1"), choose_name("Zoë"), choose_rules(rage.Rules.preset("amigo"))
    backup = save_backup().content
    move("phone")
    mark_done("rage/2"), choose_name("Al")
    page = load(backup)
    assert "Added 3 items from mine.json. The two devices differ on 1 item," in text(page)
    assert my_name() == "Al"
    click(page, "Kept work", "Bring back")
    assert my_name() == "Zoë"
    assert "mine.json has nothing newer" in text(load(backup))
    click(page, "Bring back")
    assert my_name() == "Al"


def test_a_reset_on_the_other_device_is_said_and_bringing_back_adds_to_later_steps(move):
    mark_done("rage/1")
    first = save_backup().content
    reset_progress()
    second = save_backup().content
    move("phone")
    load(first)
    page = load(second)
    assert "The other device started 1 item again." in text(page)
    mark_done("rage/2")
    click(page, "Kept work", "Bring back")
    assert read_progress().keys == {"rage/1", "rage/2"}


def test_files_of_an_earlier_release_are_listed_and_a_damaged_one_can_be_deleted(cardkit_home):
    shutil.copy(Path(__file__).parent / "samples/home_v1/tonight.json", cardkit_home)
    (cardkit_home / "progress.json").write_bytes(b"{")
    click(page := Progress(), "Kept work")
    assert "All that an earlier cardkit kept in tonight.json" in text(page)
    click(page, "Delete", "Delete for good")
    assert "is damaged" not in text(page)


def test_the_frozen_records_open(cardkit_home):
    shutil.copytree(Path(__file__).parent / "samples/kept_v1", cardkit_home / "kept")
    done = read_progress()
    assert (len(done.keys), len(done.stars), len(done.answers["rage.win-led"])) == (2, 1, 2)
    assert (my_name(), my_rules(rage)) == ("Zoë", rage.Rules.preset("amigo"))
