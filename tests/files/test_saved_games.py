"""Saved games come back the same, and a bad file is told apart by its cause."""

import copy
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardkit
from cardkit import InputError, own_trumps, rage
from cardkit.core.chance import Chance
from cardkit.files import saved_games as saved
from tests import tiny_game
from tests.coached_games import any_game, played

SAMPLES = Path(__file__).parent / "saved_games"
RAGE = (SAMPLES / "v1_rage.json").read_text(encoding="utf-8")
OWN = (SAMPLES / "v1_own_trumps.json").read_text(encoding="utf-8")
POSITION = (SAMPLES / "v1_rage_position.json").read_text(encoding="utf-8")
RECORDS = [json.loads(path.read_bytes()) for path in sorted(SAMPLES.glob("*.json"))]


def refusal(content):
    with pytest.raises(InputError) as caught:
        saved.from_text(content)
    return str(caught.value)


def edited(record, path, value):
    record = inner = copy.deepcopy(record)
    for step in path[:-1]:
        inner = inner[step]
    if value is ...:
        del inner[path[-1]]
    else:
        inner[path[-1]] = value(inner[path[-1]]) if callable(value) else value
    return json.dumps(record)


@settings(max_examples=120, deadline=None)
@given(any_game())
def test_any_game_comes_back_the_same(game):
    back = saved.from_text(saved.to_text(game)).game
    assert back == game
    assert back.events == game.events


@pytest.mark.parametrize(
    "game",
    [
        rage.position(["R7 G3 wild", "R9 B2 mad"], trump="G5", bids=[1, 0], leader=1).play("B2"),
        rage.position(["R7", "change"], stock="", names=["Zoë", '"=1+1"']).play("bid 1"),
        rage.position(["R7", "R9"], "R1", bids=[0, 1], rules=rage.Rules(bids="hidden"), seed=5),
        own_trumps.position(["B7 B12", "", "G6"], trumps="OGB", leader=2).play("G6"),
    ],
)
def test_a_position_comes_back_the_same(game, tmp_path):
    cardkit.save(game, tmp_path / "position.json")
    assert cardkit.load(tmp_path / "position.json") == game


@pytest.mark.parametrize(
    ("name", "scores", "is_over"),
    [
        ("v1_rage", (-8, -8, -18), True),
        ("v1_rage_position", (0, 0), False),
        ("v1_own_trumps", (1, 16, 5), False),
        ("v1_own_trumps_position", (2, 1), True),
        ("v2_rage_position", (52, 55, 9), True),
        ("v2_own_trumps_position", (17, 8), True),
        ("v3_rage_position", (0, 0, 0), False),
        ("v3_own_trumps_position", (0, 0), False),
        ("v4_rage_position", (0, 0), False),
        ("v5_rage_position", (0, 0), False),
        ("v5_own_trumps_position", (0, 0), False),
    ],
)
def test_each_stored_format_still_loads(name, scores, is_over):
    game = cardkit.load(SAMPLES / f"{name}.json")
    assert (game.scores, game.is_over) == (scores, is_over)


def test_the_format_has_not_changed_without_a_new_version():
    for path in SAMPLES.glob(f"v{saved.VERSION}_*.json"):
        assert saved.to_text(cardkit.load(path)) == path.read_text(encoding="utf-8")
    assert saved.VERSION in {record["version"] for record in RECORDS}


def test_a_file_does_not_depend_on_the_shuffle(monkeypatch):
    game = saved.from_text(OWN).game
    monkeypatch.setattr(Chance, "shuffled", lambda self, items: list(items))
    assert played(saved.from_text(OWN).game) == played(game)


def test_the_tables_own_settings_are_kept():
    table = {"humans": [0, 2], "bots": ["expert", None], "pace": 0.5}
    assert saved.from_text(saved.to_text(rage.new_game(seed=1), table)).table == table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_loads_as_editors_save_it(encoding, newline):
    content = RAGE.replace("\n", newline).encode(encoding)
    assert saved.from_text(content).game.names == ("Zoë", "<b>Ben</b>", "Cleo")


def test_a_file_loads_with_its_keys_in_any_order():
    assert saved.from_text(json.dumps(json.loads(RAGE), sort_keys=True)) == saved.from_text(RAGE)


@pytest.mark.parametrize("text", [RAGE, json.dumps(json.loads(POSITION))], ids=["ours", "one line"])
def test_a_file_cut_off_anywhere_says_so(text):
    whole = text.rstrip().encode()
    for size in range(1, len(whole)):
        assert "cut off" in refusal(whole[:size]), whole[:size][-30:]
    assert "cut off" in refusal(whole[:500] + bytes(300))


@pytest.mark.parametrize(
    ("text", "path", "value", "cause"),
    [
        (RAGE, ["version"], 6, "newer cardkit, in format version 6"),
        (RAGE, ["version"], True, "'version' must be a whole number"),
        (RAGE, ["format"], "chess", "not a saved game"),
        (RAGE, ["game"], "rag", "Did you mean 'rage'"),
        (RAGE, ["game"], "os", "There is no game 'os'"),
        (RAGE, ["notes"], "", "an entry too many"),
        (RAGE, ["moves"], ..., "has no 'moves'"),
        (RAGE, ["players"], 3, "'players' must be a list"),
        (RAGE, ["players", 1], "Zoë", "Two players are called"),
        (RAGE, ["players", 1], ..., "'hands' must list 2 items"),
        (RAGE, ["rules", "miss_points"], ..., "'rules' has no 'miss_points'"),
        (RAGE, ["rules", "miss_points"], "-5", "rules are impossible. miss_points must be"),
        (RAGE, ["rules", "miss_points"], 0, "changed: its result gives 'scores'"),
        (RAGE, ["rules", "wild_cards"], 3, "round 1 is impossible. It lacks a Wild"),
        (RAGE, ["deal_code"], None, "'deal_code' must be a whole number"),
        (RAGE, ["deals", 1], ..., "'deals' must list 2 items"),
        (RAGE, ["deals", 1, "hands", 0], "R1", "Zoë is dealt 1 card instead of 2"),
        (RAGE, ["deals", 1, "stock"], lambda stock: f"{stock} R7", "Red 7 is there 2 times"),
        (RAGE, ["deals", 0, "stock"], "R77", "There is no card 'R77'"),
        (RAGE, ["moves", 0], "bid 9", "Move 1, 'bid 9', cannot be made in round 1, at Zoë's turn"),
        (RAGE, ["moves", 4], "__import__('os')", "Move 5"),
        (RAGE, ["moves", 4], 7, "7 is not a move"),
        (RAGE, ["moves", -1], ..., "gives 'moves' as 26, but it lists 25 moves"),
        (RAGE, ["moves"], lambda moves: [*moves, "deal"], "the game is over"),
        (RAGE, ["result", "scores", 0], 99, "its moves and rules score -8, -8 and -18"),
        (RAGE, ["result", "over"], 1, "gives 'over' as 1"),
        (RAGE, ["table"], [], "'table' must be"),
        (OWN, ["trumps", 0], "green", "Two players have green"),
        (OWN, ["deals", 1, "hands"], lambda hands: [hands[0]] * 3, "round 2 is impossible"),
        (POSITION, ["deal_code"], 7, "both a 'deal_code' and a 'position'"),
        (POSITION, ["position", "trump"], "R7", "position is impossible. Red 7 is there 2 times"),
        (POSITION, ["position", "bids"], [4, 0], "Ada's bid must be"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and value[:1] != "{" else "",
)
def test_an_edit_is_named(text, path, value, cause):
    assert cause in refusal(edited(json.loads(text), path, value))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"round,player,bid", "not JSON"),
        (b"[]", "not a saved game"),
        (b" " * (saved.LARGEST + 1), "too large"),
        (b"[" * 1_000_000, "nested"),
        (b'["' + b'\\"' * 900_000, "cut off"),
        (b"9" * 5000, "too many digits"),
        (RAGE.replace('"version": 1', '"version": NaN'), "NaN"),
        (RAGE.replace('"version": 1', '"version": 1, "version": 1'), "'version' is there twice"),
        (RAGE.replace('"rage",', '"rage"'), "not valid JSON at line 5"),
        (RAGE.replace('"Cleo"]', '"Cleo"'), "not valid JSON at line 6"),
        (RAGE.encode("cp1252"), "Line 5 is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_file_that_is_not_sound_json_is_named(content, cause):
    assert cause in refusal(content)


def places(value, path=()):
    inner = value.items() if isinstance(value, dict) else ()
    for step, each in enumerate(value[:4]) if isinstance(value, list) else inner:
        yield (*path, step)
        yield from places(each, (*path, step))


def loads_or_is_refused(content):
    try:
        game = saved.from_text(content).game
    except InputError as error:
        str(error).encode()
    else:
        assert saved.from_text(saved.to_text(game)).game == game


def test_any_value_in_any_place_raises_only_our_error():
    odd = [..., None, True, -1, 2, 10**40, 0.5, "", "R7", "wild", "²", "\ud800", [], [[]], {"": 1}]
    # The versions between these have no entry of their own.
    for record in (each for each in RECORDS if each["version"] in (1, saved.VERSION)):
        for path in places(record):
            for value in odd:
                loads_or_is_refused(edited(record, path, value))


@settings(max_examples=300, deadline=None)
@given(st.sampled_from([RAGE, OWN, POSITION]), st.floats(0, 1), st.integers(0, 4), st.binary())
def test_any_damage_raises_only_our_error(text, where, lost, junk):
    whole = text.encode()
    at = int(where * len(whole))
    loads_or_is_refused(whole[:at] + junk + whole[at + lost :])


def test_a_long_game_is_well_within_the_size_limit():
    rules = rage.Rules(max_players=16, hand_sizes=(10,) * 5)
    game = played(rage.new_game(16, 1, rules), cheating=True)
    assert len(saved.to_text(game).encode()) * 20 < saved.LARGEST


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    folder = tmp_path / "games"
    folder.mkdir()
    cardkit.save(rage.new_game(seed=1), folder / "evening.json")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        cardkit.save(rage.new_game(seed=2), folder / "evening.json")
    assert [cardkit.load(path).seed for path in folder.iterdir()] == [1]


def test_a_bad_path_or_game_is_named(tmp_path):
    game, path = rage.new_game(seed=1), tmp_path / "evening.json"
    cardkit.save(game, path)
    for call, cause in [
        (lambda: cardkit.load(tmp_path / "evning.json"), "Did you mean evening.json"),
        (lambda: cardkit.load(tmp_path), "It is a folder"),
        (lambda: cardkit.load(tmp_path / ("x" * 999)), "cannot be loaded"),
        (lambda: cardkit.load(3), "Expected a file's name"),
        (lambda: cardkit.save(game, tmp_path), "It is a folder"),
        (lambda: cardkit.save(game, tmp_path / "no" / "such.json"), "There is no folder"),
        (lambda: cardkit.save(path, game), "Only a game can be saved"),
        (lambda: cardkit.save(game.view(0), path), "Only a game can be saved"),
        (lambda: cardkit.save(tiny_game.new_game(), path), "High Card cannot be saved yet"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()
    assert cardkit.load(path) == game
