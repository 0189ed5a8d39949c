import json

import pytest

from cardkit import own_trumps, rage
from cardkit.files.box import choose_rules, my_rules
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
    path.write_text(content)
    store = Store("notes")
    store.update(lambda data: data | {"a": 1})
    assert Store("notes").read() == {"a": 1}
    assert why in store.problem
    assert path.read_text() == content
    store.reset()
    assert (cardkit_home / "notes.unreadable-1.json").read_text() == content
    assert json.loads(path.read_text())["data"] == {}


def test_a_home_that_cannot_be_written_keeps_changes_in_memory(cardkit_home, monkeypatch):
    (cardkit_home / "file").touch()
    monkeypatch.setenv("CARDKIT_HOME", str(cardkit_home / "file" / "home"))
    store = Store("notes")
    store.update(lambda data: data | {"a": 1})
    assert store.read() == {"a": 1}
    assert "nothing is saved" in store.problem


def test_each_games_box_is_remembered():
    assert choose_rules(rage.Rules.preset("amigo")) == ""
    assert (my_rules(rage), my_rules(own_trumps)) == (
        rage.Rules.preset("amigo"),
        own_trumps.Rules(),
    )


def test_a_box_of_version_1_opens_and_an_impossible_one_gives_classic(cardkit_home):
    stored = '{"format": "cardkit-box", "version": 1, "data": {"rage": {"miss_points": 0}}}'
    (cardkit_home / "box.json").write_text(stored)
    assert my_rules(rage) == rage.Rules(miss_points=0)
    (cardkit_home / "box.json").write_text(stored.replace("miss", "mess"))
    assert my_rules(rage) == rage.Rules()
