"""Saving, loading and resuming at the table."""

import re

import pytest

from cardkit import own_trumps, rage
from cardkit.files.rule_sets import rules_text
from cardkit.files.saved_games import to_text
from cardkit.widgets import Table
from tests.clicking import click, control, downloaded, html, play_on, play_out, settle, text, upload
from tests.play.test_table import seating

GAME = rage.new_game(3, 7)


def started(bid="2", **options):
    table = Table(GAME, **options)
    click(table, bid)
    return table


def test_save_and_load_keep_the_game_and_who_plays():
    table = Table(GAME, humans=[0, 2], bots="random")
    click(table, "Show Ada's cards", "2")
    other = Table(own_trumps)
    upload(other, *downloaded(table, "Save"))
    assert other.game == table.game
    assert seating(other) == ([0, 2], ["random"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (to_text(GAME)[:200], "evening.json cannot be loaded"),
        (to_text(GAME, {"humans": [9]}), "'table' cannot be used"),
        (to_text(GAME, {"bots": {"a": 1}}), "'table' cannot be used"),
        (to_text(GAME, {"bots_renege": "no"}), "True or False"),
        (to_text(GAME, {"stand_ins": [3]}), "A stand-in's seat"),
        (to_text(GAME, {"pace": ["fast"]}), "'table' cannot be used"),
        ("miss_points = 'lots'", "miss_points"),
        (rules_text(own_trumps.Rules()), "rules for Own Trumps, not for Rage"),
    ],
    ids=["cut off", "seat", "bots", "switch", "stand-in", "pace", "rule", "other game's rules"],
)
def test_a_bad_file_is_a_message_and_the_game_goes_on(content, cause):
    table = started()
    upload(table, "evening.json", content.encode())
    assert cause in text(table)
    settle(table)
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


def test_a_resumed_game_has_its_pace_and_offers_no_hopeless_challenge():
    lost = Table(rage.new_game(4, 7))
    while lost.game.to_act != 0 or not lost.game.view(0).out_of_turn_moves():
        assert not lost.game.is_over
        play_on(lost)
    click(lost, "Slow")
    table = Table(rage)
    click(table, "Resume")
    assert table.game == lost.game
    assert re.search(r'aria-pressed="true"[^>]*>Slow<', html(table))
    assert "Challenge" not in text(table)


def test_play_again_and_the_set_up_keep_a_loaded_games_players():
    game = own_trumps.new_game(["Mum", "Zoë"], 3, own_trumps.Rules(rounds=1), trumps="OB")
    table = Table(own_trumps)
    upload(table, "evening.json", to_text(game, {"humans": [1], "bots": "random"}).encode())
    play_out(table)
    click(table, "Play again")
    again = table.game
    assert (again.names, again.trumps, again.rules) == (game.names, game.trumps, game.rules)
    assert again.seed != game.seed
    click(table, "New game", "Play now")
    assert (table.game.names, table.game.trumps) == (game.names, game.trumps)
    assert seating(table) == ([1], ["random"])


def test_another_games_file_does_not_take_over_the_page():
    table = Table(rage)
    upload(table, "other.json", to_text(own_trumps.new_game(seed=1)).encode())
    assert table.game == own_trumps.new_game(seed=1)
    click(table, "New game", "Play now")
    assert table.game.rules == rage.Rules()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ours.toml", rules_text(rage.Rules(miss_points=0)).encode()),
        ("ours.txt", "# Ours\r\nmiss_points = 0\r\n".encode("utf-16")),
    ],
    ids=["saved", "typed"],
)
def test_a_rule_set_is_loaded_into_the_set_up(name, content):
    table = Table(rage)
    upload(table, name, content)
    assert f"The rules in {name} are loaded" in text(table)
    click(table, "Play now")
    assert table.game.rules == rage.Rules(miss_points=0)


def test_the_set_up_refuses_two_names_that_differ_only_in_case():
    table = Table(rage.Rules())
    click(table, "Player 2: Ben, Shrewd bot")
    control(table, "Player 2").value = "ada"
    click(table, "Play now")
    assert table.game is None
    assert "'Ada' and 'ada' are one name" in text(table)
