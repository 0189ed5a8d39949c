"""The ladder of short games, where a newcomer starts."""

import json
import shutil
from pathlib import Path

import pytest

from cardkit import own_trumps, rage
from cardkit.core.descriptor import describe
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.box import choose_rules
from cardkit.files.kept import ARRIVED
from cardkit.files.learner import choose_name
from cardkit.play.table.ladder import Climb, Ladder, kept_ladders
from cardkit.widgets import Table
from tests.clicking import click, downloaded, labels, play_on, play_out, text
from tests.play.test_kept_games import put_sample

SAMPLE = Path(__file__).with_name("samples") / "ladder_v1.json"
WON = rage.position(["R9", "R1"], bids=[1, 1]).play("R9", "R1")
LOST = rage.position(["R9", "R1"], bids=[0, 0]).play("R9", "R1")


def deals(box, seed):
    ladder = describe(box).feature(Ladder)
    names = ["Ada", "Ben", "Cleo", "Dev"]
    return [ladder.deal(level, box, names[: level.players], seed) for level in ladder.levels(box)]


@pytest.mark.parametrize("seed", range(5))
def test_rage_adds_one_kind_of_card_at_a_time_and_deals_it_to_the_learner(seed):
    games, kinds = deals(rage.Rules(), seed), ["bonus", "mad", "change", "out", "wild"]
    for count, game in enumerate(games):
        in_deck = {card.action for card in describe(game).deck(game.rules) if not card.colour}
        assert in_deck == set(kinds[:count])
    for kind, game in zip(kinds, games[1:], strict=False):
        assert kind in [card.action for card in game.hands[0]]


@pytest.mark.parametrize("seed", range(5))
def test_own_trumps_adds_one_colour_at_a_time(seed):
    games = deals(own_trumps.Rules(), seed)
    assert [sum(map(len, game.hands)) for game in games[:4]] == [18, 26, 36, 36]
    for count, game in zip((2, 3, 4), games, strict=False):
        assert len({card.colour for hand in game.hands for card in hand}) == count
        assert len({card.colour for card in game.hands[0]}) == count
        in_play = {card.colour for card in game.hands[0]}
        assert {card.colour for card in game.view(0).unseen} == in_play, "The coach knows it too."


@pytest.mark.slow
@pytest.mark.parametrize("game", [rage, own_trumps])
def test_a_newcomer_climbs_every_level_and_arrives_at_a_whole_game(game, monkeypatch):
    monkeypatch.setattr("cardkit.bots.roster._EXPERT_EFFORT", 0.02)
    choose_name("Zoë")
    table = Table(game)
    click(table, "Play now")
    levels = Climb(game.Rules()).levels
    for number, level in enumerate(levels, 1):
        assert f"Level {number}: {level.title}. {level.about}" in text(table)
        assert "Zoë" in text(table)
        assert (b'"bots_renege": true' in downloaded(table, "Save")[1]) == level.cheats
        play_out(table)
        assert len(table.game.moves) < 80
        click(table, "Next level" if level != levels[-1] else "Whole game")
    click(table, "Play now")
    assert table.game.rules == game.Rules()
    assert list(Climb(game.Rules()).outcomes) == [level.key for level in levels]


def test_play_now_stays_at_a_level_until_it_is_won_and_a_win_is_never_lost():
    climb = Climb(rage.Rules())
    first, second, *_, top = climb.levels
    for game, suggested in ((LOST, first), (WON, second), (LOST, second)):
        climb.record(first, game)
        assert Climb(rage.Rules()).suggested == suggested
    climb.record(top, WON)
    table = Table(rage)
    assert "Short games" in labels(table)
    click(table, "Play now")
    assert table.game.rules == rage.Rules()


def test_a_level_follows_the_box():
    choose_rules(rage.Rules.preset("amigo").replace(bonus_points=7, mad_cards=0, min_players=4))
    table = Table(rage)
    assert not [label for label in labels(table) if "Mad" in label]
    click(table, "Level 2: Bonus")
    assert "gets 7 points" in text(table)
    assert (len(table.game.names), table.game.rules.out_lasts) == (4, "trick")


@pytest.mark.parametrize("game", [rage, own_trumps])
def test_a_level_is_resumed_as_that_level(game):
    lost = Table(game)
    click(lost, "Play now")
    play_on(lost)
    assert lost.game.moves
    table = Table(game)
    assert labels(table).index("Resume") < labels(table).index("Play now")
    click(table, "Resume")
    assert "Level 1" in text(table)
    play_out(table)
    assert "Next level" in labels(table)


@pytest.mark.parametrize(
    "table",
    [
        lambda: Table(rage.Rules(miss_points=0)),
        lambda: Table(rage, bots="steady"),
        lambda: Table(rage, humans=[0, 1]),
        lambda: Table(rage, autosave=False),
    ],
)
def test_a_table_that_was_given_rules_or_players_has_no_ladder(table):
    click(opened := table(), "Play now")
    assert len(opened.game.hands[0]) == 10


def test_the_first_stored_format_opens_and_another_devices_wins_are_added(cardkit_home):
    (cardkit_home / ARRIVED / "ladder").mkdir(parents=True)
    shutil.copy(SAMPLE, cardkit_home / "ladder.json")
    assert {"Level 1: Number cards, won", "Level 2: Bonus, played"} <= set(labels(Table(rage)))
    theirs = json.loads(SAMPLE.read_bytes()) | {
        "data": {"rage": {"numbers": "played", "bonus": "won"}}
    }
    (cardkit_home / ARRIVED / "ladder/a.json").write_bytes(json.dumps(theirs).encode())
    assert Climb(rage.Rules()).outcomes == {"numbers": "won", "bonus": "won"}
    assert Climb(own_trumps.Rules()).outcomes == {"two-colours": "won"}


def test_the_kept_record_opens(cardkit_home):
    put_sample("kept_ladder_v1.json")
    assert {"Level 1: Number cards, won", "Level 2: Bonus, played"} <= set(labels(Table(rage)))


def test_starting_again_outlasts_an_earlier_backup_and_can_be_undone():
    climb = Climb(rage.Rules())
    climb.record(climb.levels[0], WON)
    backup = save_backup().content
    kept_ladders().start_again("rage")
    load_backup(backup)
    assert "Level 1: Number cards" in labels(Table(rage))
    kept = kept_ladders()
    kept.bring_back(kept.earlier("rage")[0])
    assert "Level 1: Number cards, won" in labels(Table(rage))


@pytest.mark.parametrize("data", [{"rage": []}, {"rage": {"numbers": 1}}, {"rage": {"out": []}}])
def test_a_damaged_record_is_named_and_left_as_it_is(cardkit_home, data):
    content = json.dumps(json.loads(SAMPLE.read_bytes()) | {"data": data}).encode()
    cardkit_home.mkdir(parents=True, exist_ok=True)
    (cardkit_home / "ladder.json").write_bytes(content)
    table = Table(rage)
    assert "ladder.json is damaged" in text(table)
    click(table, "Play now")
    play_out(table)
    assert "ladder.json is damaged" in text(table)
    assert (cardkit_home / "ladder.json").read_bytes() == content
