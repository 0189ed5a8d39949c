"""Saving, loading and resuming at the table."""

import pytest

import cardkit
from cardkit import own_trumps, rage
from cardkit.files.saved_games import to_text
from cardkit.widgets import Table
from tests.clicking import click, labels, settle, text, upload

GAME = rage.new_game(3, 7)


def kept(home):
    return sorted(home.rglob("*.json"))


def started(bid="2", **options):
    table = Table(GAME, **options)
    click(table, bid)
    return table


def test_save_and_load_keep_the_game_and_who_plays(monkeypatch):
    table, files = Table(GAME, humans=[0, 2], bots="random"), []
    monkeypatch.setattr(table._surface, "send", lambda _, buffers: files.extend(buffers))
    click(table, "Show Ada's cards", "2", "Save")
    other = Table(own_trumps)
    upload(other, "evening.json", files[0])
    assert other.game == table.game
    assert other._play.match.seating.players == (None, "random", None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (to_text(GAME)[:200], "evening.json cannot be loaded"),
        (to_text(GAME, {"humans": [9]}), "'table' cannot be used"),
        (to_text(GAME, {"bots": {"a": 1}}), "'table' cannot be used"),
        (to_text(GAME, {"bots_renege": "no"}), "True or False"),
        (to_text(GAME, {"stand_ins": [3]}), "A stand-in's seat"),
    ],
    ids=["cut off", "seat", "bots", "switch", "stand-in"],
)
def test_a_bad_file_is_a_message_and_the_game_goes_on(content, cause):
    table = started()
    upload(table, "evening.json", content.encode())
    assert cause in text(table)
    settle(table)
    assert len(table.game.moves) == 3


@pytest.mark.parametrize("given", [rage, GAME], ids=["set-up", "the same deal"])
def test_a_game_is_resumed_after_the_kernel_dies(given, cardkit_home):
    lost = started()
    settle(lost)
    table = Table(given)
    click(table, "Resume")
    assert table.game == lost.game
    click(table, labels(table, barred=False)[0])
    assert [cardkit.load(path) for path in kept(cardkit_home)] == [table.game]


def test_two_tables_keep_their_own_games(cardkit_home):
    tables = [started("1"), started("2")]
    assert len(kept(cardkit_home)) == 2
    assert all(table.game in map(cardkit.load, kept(cardkit_home)) for table in tables)


@pytest.mark.parametrize("button", ["Resume", "Yes, delete this game"])
def test_a_game_that_another_tab_has_played_on_is_not_destroyed(button, cardkit_home):
    first = Table(GAME, humans=[0, 1, 2])
    click(first, "Show Ada's cards", "1")
    second = Table(rage)
    click(first, "Show Ben's cards", "1")
    click(second, button)
    if button == "Resume":
        click(second, "Show Ben's cards", "5")
    assert first.game in map(cardkit.load, kept(cardkit_home))


def test_lessons_unplayed_games_and_finished_games_leave_no_file(cardkit_home):
    Table(GAME)
    started(commentary=True)
    started(on_finish=print)
    started(autosave=False)
    click(Table(rage.position(hands=["R7 R8", "B2 B3"], trump="G5")), "1")
    assert kept(cardkit_home) == []
    table = Table(rage.new_game(2, 1, rage.Rules(hand_sizes=[1])))
    click(table, "0")
    assert len(kept(cardkit_home)) == 1
    settle(table)
    click(table, labels(table)[0])
    settle(table)
    assert kept(cardkit_home) == []


def test_a_damaged_file_is_named_and_stays_until_it_is_discarded(cardkit_home):
    started()
    [path] = kept(cardkit_home)
    path.write_text("{")
    table = Table(rage)
    assert f"{path.name} cannot be loaded" in text(table)
    assert path.read_text() == "{"
    click(table, "Yes, delete this game")
    assert kept(cardkit_home) == []


def test_a_folder_that_cannot_be_written_never_stops_the_game(cardkit_home):
    cardkit_home.mkdir(parents=True, exist_ok=True)
    (cardkit_home / "unfinished").write_text("in the way")
    table = started()
    settle(table)
    assert "not being kept" in text(table)
    assert len(table.game.moves) == 3


def test_a_resumed_game_says_where_steady_stands_in_for_a_function():
    lost = started(bots=["random", lambda view: view.legal_moves()[0]])
    assert "now plays for" not in text(lost)
    table = Table(rage)
    click(table, "Resume")
    assert "the steady bot now plays for Cleo." in text(table)


def test_a_resumed_game_waits_for_a_look_before_a_bot_moves():
    lost = started()
    table = Table(rage)
    click(table, "Resume")
    settle(table)
    assert table.game == lost.game
    click(table, "Continue")
    assert len(table.game.moves) == 2
