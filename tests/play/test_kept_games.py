"""Every game at a table is kept, listed, and resumed where it was left."""

import json
import time
from pathlib import Path

import pytest

from cardkit import own_trumps, rage
from cardkit.files import shelf
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.saved_games import to_record, to_text
from cardkit.play.match.kept_games import Autosave, KeptGames
from cardkit.play.table.widget import resumed_table
from cardkit.ui.surface import only_surface
from cardkit.widgets import Table
from tests.clicking import click, labels, play_out, settle, text
from tests.coached_games import played

TESTS = Path(__file__).parent.parent
GAME = rage.new_game(3, 7)
SHORT = rage.new_game(2, 1, rage.Rules(hand_sizes=[1]))


def put_sample(name, folder="play"):
    shelf.add(shelf.as_copy(shelf.read_json(TESTS / folder / "samples" / name)))


def kept():
    games = KeptGames(rage)
    return [games.value(entry).load().game for entry in games.entries()]


def started(bid="2", game=GAME, **options):
    click(table := Table(game, **options), bid)
    return table


def old_backup(name, game):
    files = [{"name": name, "content": to_record(game)}]
    return json.dumps({"format": "cardkit-backup", "version": 1, "files": files}).encode()


@pytest.mark.parametrize("given", [rage, GAME], ids=["set-up", "the same deal"])
def test_a_game_is_resumed_after_the_kernel_dies(given):
    settle(lost := started())
    click(table := Table(given), "Resume")
    assert table.game == lost.game
    click(table, labels(table, barred=False)[0])
    assert kept() == [table.game]


def test_two_tables_keep_their_own_games():
    first, second = started("1"), started("2")
    assert kept() == [second.game, first.game]


def test_two_tabs_that_play_on_differently_both_keep_their_game():
    click(first := Table(GAME, humans=[0, 1, 2]), "Show Ada's cards", "1")
    click(second := Table(rage), "Resume")
    click(first, "Show Ben's cards", "1")
    click(second, "Show Ben's cards", "5")
    assert set(kept()) == {first.game, second.game}


def test_a_game_that_another_tab_has_played_on_is_not_deleted():
    first = started()
    click(second := Table(rage), "Your games", "Delete")
    settle(first)
    click(second, "Delete for good")
    assert kept() == [first.game]


def test_lessons_and_unplayed_games_are_not_kept():
    Table(GAME)
    started(commentary=True)
    started(on_finish=print)
    started(autosave=False)
    click(Table(rage.position(hands=["R7 R8", "B2 B3"], trump="G5")), "1")
    assert kept() == []


def test_a_game_that_ends_twice_is_kept_once():
    play_out(table := Table(SHORT))
    click(table, "Undo", "Undo", "1")
    play_out(table)
    assert kept() == [table.game]
    assert "Resume" not in labels(Table(rage))


def test_no_game_is_dropped_and_a_list_plays_none_of_them(monkeypatch):
    games = [played(rage.new_game(["Ben", "Zoë"], seed, SHORT.rules)) for seed in range(31)]
    for game in games:
        Autosave.new(game).keep(game, {"humans": [1]}, "")
    with monkeypatch.context() as patch:
        patch.delattr("cardkit.play.match.kept_games.from_record")
        click(table := Table(rage), "Your games", *["Older"] * 5)
    ben, zoe = games[0].scores
    assert f"Rage game, finished: Ben {ben}, Zoë {zoe}" in text(table)
    click(table, "Open", "Review my play")
    assert "Review for Zoë" in text(table)
    click(table, "Back to the table", "Replay", "Back to the table")
    assert table.game == games[0]
    click(table, "New game", "Delete", "Delete for good")
    assert kept() == games[:0:-1]


def test_an_earlier_unfinished_game_is_opened_from_the_list():
    tables = [started(str(bid)) for bid in range(7)]
    click(table := Table(rage), "Your games", "Older", "Open")
    assert table.game == tables[0].game


def test_a_backup_does_not_bring_a_finished_game_back_to_resume():
    started("0", SHORT)
    backup = save_backup().content
    click(table := Table(rage), "Resume")
    play_out(table)
    load_backup(backup)
    assert "Resume" not in labels(Table(rage))
    assert kept() == [table.game]


def test_nor_does_a_tab_that_was_left_behind_and_a_look_at_the_end_changes_nothing():
    behind = started("0", SHORT)
    click(table := Table(rage), "Resume")
    play_out(table)
    click(behind, "Slow")
    assert kept() == [behind.game, table.game]
    assert "Resume" not in labels(Table(rage))
    before = list(KeptGames(rage).entries())
    click(lobby := Table(rage), "Your games")
    surface = only_surface(lobby)
    surface.replay([act for act in surface.showing.acts if "open_kept" in act][-1])
    assert lobby.game == table.game
    assert list(KeptGames(rage).entries()) == before


@pytest.mark.parametrize("finished_by", ["this version", "a release"])
def test_nor_does_an_old_backup(finished_by):
    play_out(table := Table(SHORT, autosave=finished_by == "this version"))
    if finished_by == "a release":
        load_backup(old_backup("finished/rage/1700000000000-ffffffff.json", table.game))
    load_backup(old_backup("unfinished/rage/1-0a1b2c3d.json", SHORT.play(table.game.moves[0])))
    assert "Resume" not in labels(Table(rage))
    assert "Resume" not in labels(Table(SHORT))
    assert kept()[0] == table.game


def test_the_releases_games_open_whole_with_their_dates(cardkit_home):
    ended, begun = played(SHORT), own_trumps.new_game(seed=3)
    files = {
        "finished/rage/1700000000000-0a1b2c3d.json": to_text(ended),
        "unfinished/rage/7-1a1b2c3d.json": to_text(GAME.play("bid 2"), {"humans": [1]}),
        "unfinished/own_trumps/3-2a1b2c3d.json": to_text(begun),
    }
    for name, content in files.items():
        (cardkit_home / name).parent.mkdir(parents=True)
        (cardkit_home / name).write_text(content, encoding="utf-8")
    click(table := Table(rage), "Your games")
    assert time.strftime("%b %Y, %H:%M", time.localtime(1_699_999_999)) in text(table)
    assert kept() == [GAME.play("bid 2"), ended]
    click(table, "Resume", "3")
    click(table := Table(own_trumps), "Resume")
    assert table.game == begun


def test_the_kept_record_opens():
    put_sample("kept_game_v1.json")
    click(table := Table(rage), "Resume")
    assert table.game == SHORT.play("bid 0")


def test_a_game_under_house_rules_is_found_by_its_rules():
    lost = started("0", SHORT)
    started()
    assert resumed_table(SHORT.rules).game == lost.game
    assert resumed_table(rage.Rules(miss_points=0)) is None


def test_a_damaged_file_is_named_and_stays_until_it_is_deleted(cardkit_home):
    started()
    [path] = cardkit_home.glob("kept/games/rage/*.json")
    path.write_text("{", encoding="utf-8")
    table = Table(rage)
    assert f"{path.name} is damaged" in text(table)
    assert path.read_text(encoding="utf-8") == "{"
    click(table, "Your games", "Delete", "Delete for good")
    assert not path.exists()


def test_a_folder_that_cannot_be_written_never_stops_the_game(cardkit_home):
    (cardkit_home / "kept").write_text("in the way", encoding="utf-8")
    settle(table := started())
    assert "nothing is saved" in text(table)
    assert len(table.game.moves) == 3
