"""Saving, loading and resuming at the table."""

import itertools

import pytest

import cardkit
from cardkit import own_trumps, rage
from cardkit.files.rule_sets import rules_text
from cardkit.files.saved_games import to_text
from cardkit.widgets import Table
from tests.clicking import click, control, labels, play_on, play_out, settle, text, upload

GAME = rage.new_game(3, 7)


def kept(home):
    return sorted(home.glob("unfinished/*/*.json"))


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


def test_lessons_and_unplayed_or_finished_games_leave_no_unfinished_one(cardkit_home):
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
    path.write_text("{", encoding="utf-8")
    table = Table(rage)
    assert f"{path.name} cannot be loaded" in text(table)
    assert path.read_text(encoding="utf-8") == "{"
    click(table, "Yes, delete this game")
    assert kept(cardkit_home) == []


def test_a_folder_that_cannot_be_written_never_stops_the_game(cardkit_home):
    cardkit_home.mkdir(parents=True, exist_ok=True)
    (cardkit_home / "unfinished").write_text("in the way", encoding="utf-8")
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


def one_card_game(seed, players=2):
    return rage.new_game(players, seed, rage.Rules(hand_sizes=[1]))


def finished(home):
    return [cardkit.load(path) for path in sorted(home.glob("finished/rage/*.json"))]


def test_the_last_twenty_finished_games_are_kept_with_review_and_replay(cardkit_home, monkeypatch):
    monkeypatch.setattr("time.time_ns", itertools.count(10**18, 10**9).__next__)
    for seed in range(22):
        play_out(last := Table(one_card_game(seed, ["Ben", "Zoë"]), humans="Zoë"))
    assert [game.seed for game in finished(cardkit_home)] == list(range(2, 22))
    table = Table(rage)
    click(table, "Past games (20)", "Review")
    settle(table)
    assert f"You scored {last.game.scores[1]}." in text(table)
    assert "Review for Zoë" in text(table)
    click(table, "Back to the past games", "Replay")
    assert table._aside.game == last.game.restart()


def test_a_game_that_ends_twice_is_kept_once(cardkit_home):
    play_out(table := Table(one_card_game(1)))
    click(table, "Undo", "Undo", "1")
    play_out(table)
    assert (finished(cardkit_home), kept(cardkit_home)) == ([table.game], [])


def test_a_damaged_past_game_is_named_and_a_strangers_file_is_left_alone(cardkit_home):
    play_out(Table(one_card_game(1)))
    [path] = cardkit_home.glob("finished/rage/*.json")
    path.write_bytes(b"{")
    path.with_name("mine.json").write_bytes(b"{}")
    table = Table(rage)
    click(table, "Past games (1)")
    assert f"{path.name} cannot be loaded" in text(table)


def test_a_resumed_game_has_its_pace_and_offers_no_hopeless_challenge():
    lost = Table(rage.new_game(4, 7))
    while lost.game.to_act != 0 or not lost.game.view(0).out_of_turn_moves():
        assert not lost.game.is_over
        play_on(lost)
    click(lost, "Slow")
    table = Table(rage)
    click(table, "Resume")
    assert (table.game, table._settings.pace) == (lost.game, "slow")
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
    assert table._play.match.seating.players == ("random", None)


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
    control(table, "Players").value = 2
    click(table, "Play now")
    assert table.game.rules == rage.Rules(miss_points=0)


def test_watchers_hear_of_each_new_game():
    table, seen = Table(GAME), []
    table._on_begin.append(lambda: seen.append(table.game))
    click(table, "2", "New game", "Play now")
    assert seen == [None, table.game]
