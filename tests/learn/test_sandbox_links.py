"""A position leaves the sandbox as a link, and a puzzle as a link and as Python."""

import base64
import json
import re
import zlib
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError, own_trumps, rage
from cardkit.files.addresses import LONGEST
from cardkit.files.learner import choose_name
from cardkit.play.sandbox.codes import code_in, from_code, shared, to_code
from cardkit.play.sandbox.contract import sandboxing
from cardkit.widgets import Sandbox, Table
from tests.clicking import click, control, html, labels, settle, text
from tests.coached_games import any_game, played
from tests.play.test_sandbox import LAST_NIGHT

NAMES = ['<b>"Zoë"</b>', "Ben"]
RULES = rage.Rules(scoring="10 + bid if made else -off")
DUCK = rage.position(["R8 R12", "R9 B1"], "green", bids=[0, 1], leader=1, names=NAMES, rules=RULES)
DUCK = DUCK.play("R9")
BEAT = own_trumps.position(["B12", "O6"], stack="B6 B9", taken=[4, 6])
WILD = rage.position(["wild wild change change R3 B4", "? ? ? ? ? ?"], "green", bids=[1, 1])
SAMPLES = json.loads((Path(__file__).parent / "position_codes_v1.json").read_bytes())
SAMPLE_2 = json.loads((Path(__file__).parent / "position_codes_v2.json").read_bytes())
COLOUR_ALONE = json.loads((Path(__file__).parent / "position_codes_v2_colour.json").read_bytes())


@pytest.fixture(autouse=True)
def site(monkeypatch):
    monkeypatch.setenv("CARDKIT_SITE", "https://school.example/cards/")


def copied(sandbox):
    return [unescape(it) for it in re.findall('data-copy="([^"]*)"', html(sandbox))]


def packed(record):
    data = zlib.compress(record if isinstance(record, bytes) else json.dumps(record).encode())
    return f"v1-{base64.urlsafe_b64encode(data).decode().rstrip('=')}z"


def unpacked(code):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(f"{code[3:-1]}==")))


def test_a_link_opens_the_same_position_with_its_unknown_cards(monkeypatch):
    sandbox = Sandbox(rage)
    click(sandbox, "Wild", "Mad", "Share")
    [link] = copied(sandbox)
    assert link.startswith("https://school.example/cards/rage/sandbox.html?position=v1-")
    monkeypatch.setenv("QUERY_STRING", link.partition("?")[2])
    opened = Sandbox(rage)
    assert opened.game == sandbox.game
    click(opened, "Set up")
    assert labels(opened).count("Ben's hand: unknown card") == 2
    assert Sandbox(own_trumps).game is None
    assert Sandbox(DUCK).game == DUCK


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(any_game())
def test_any_round_comes_back_from_its_code(game):
    back = from_code(to_code(game)).game
    assert (back.hands, back.scores, back.rules) == (game.hands, game.scores, game.rules)
    assert game.round_is_over or back.legal_moves() == game.legal_moves()


def test_the_largest_table_fits_a_link_and_more_is_refused():
    game = played(rage.new_game(11, 1), moves=109)
    assert len(to_code(game)) < LONGEST / 2
    names = [
        base64.b64encode(zlib.compress(str(7**n).encode()))[:60].decode() for n in range(80, 91)
    ]
    names = [
        "".join(chr(0x4E00 + ord(c) * 97 % 9000 + n) for c in it) for n, it in enumerate(names)
    ]
    with pytest.raises(InputError, match="too large for a link"):
        to_code(played(rage.new_game(names, 1), moves=109))


@pytest.mark.parametrize("name", SAMPLES)
def test_each_code_of_version_1_opens(name):
    sample = SAMPLES[name]
    position = from_code(sample["code"])
    assert (str(position.game.hands), position.goal) == (sample["hands"], sample["goal"])


def test_a_code_of_version_2_opens():
    game = from_code(SAMPLE_2["code"]).game
    assert (str(game.hands), game.dealer) == (SAMPLE_2["hands"], SAMPLE_2["dealer"])


def test_a_code_of_version_2_with_only_a_changes_colour_opens():
    game = from_code(COLOUR_ALONE["code"]).game
    assert (str(game.hands), str(game.trump_card)) == (COLOUR_ALONE["hands"], COLOUR_ALONE["trump"])


@pytest.mark.parametrize("way", [(), ("Set up",)])
def test_share_shows_and_shares_the_entered_position_unless_another_is_picked(way):
    click(sandbox := Sandbox(rage), *LAST_NIGHT)
    entered = sandbox.game
    click(sandbox, "Play it out")
    end = sandbox.game
    click(sandbox, *way, "Share")
    assert from_code(code_in(copied(sandbox)[0])).game == entered
    assert "yellow 3 green 15 blue 12" in text(sandbox)
    click(sandbox, "The finished round")
    assert from_code(code_in(copied(sandbox)[0])).game.scores == end.scores
    assert "yellow 3 green 15 blue 12" not in text(sandbox)
    click(sandbox, "Make it a puzzle", "Find a good move.")
    assert "The round is over" in text(sandbox)


def test_a_link_from_a_table_does_not_carry_the_stored_name():
    choose_name("Zoë")
    click(table := Table(rage.new_game(2, 1)), "Open in the sandbox", "Share")
    assert "Zoë" in text(table)
    assert from_code(code_in(copied(table)[0])).game.names == ("Ada", "Ben")


@pytest.mark.parametrize("wrap", ["{}", "position={}.", "<https://a.example/?x=1&amp;position={}>"])
def test_a_link_is_read_as_people_paste_it(wrap):
    code = to_code(DUCK)
    assert code_in(wrap.format(f"{code[:40]}\r\n {code[40:]}")) == code


@pytest.mark.parametrize(
    ("game", "goal", "answer"),
    [(DUCK, "Do not take this trick.", "red 8"), (BEAT, "Take this stack.", "blue 12")],
)
def test_a_puzzle_is_a_link_for_pupils_and_python_for_a_notebook(game, goal, answer):
    sandbox = Sandbox(game)
    click(sandbox, "Share", "Make it a puzzle", goal)
    link, python = copied(sandbox)
    *lines, last = python.splitlines()
    exec("\n".join(lines), names := {})
    from_python, from_link = eval(last, names), Sandbox(game.rules, link=link)
    assert repr(from_python) == repr(from_link)
    assert "Ask the coach" not in labels(from_link)
    click(from_link, answer)
    settle(from_link)
    assert "ck-message ck-good" in html(from_link)


@pytest.mark.parametrize(
    ("game", "goal", "cause"),
    [
        (rage.position(["R1", "R9"], bids=[1, 0]), "Take this trick.", "cannot be solved"),
        (rage.new_game(seed=1), "Score as many points as you can.", "hands of up to 6 cards"),
        (WILD, "Score as many points as you can.", "too many ways to play this round out"),
    ],
)
def test_a_goal_that_does_not_fit_says_why(game, goal, cause):
    sandbox = Sandbox(game)
    click(sandbox, "Share", "Make it a puzzle", goal)
    assert cause in text(sandbox)
    assert "Copy the Python" not in labels(sandbox)


@pytest.mark.parametrize("game", [DUCK, BEAT])
def test_every_goal_that_is_offered_makes_a_puzzle(game):
    for goal, question in sandboxing(game).goals.items():
        link = to_code(shared(game)._replace(goal=goal))
        assert question in text(Sandbox(game.rules, link=link))


def test_away_from_the_site_it_asks_for_the_address(monkeypatch):
    monkeypatch.delenv("CARDKIT_SITE")
    sandbox = Sandbox(DUCK)
    click(sandbox, "Share")
    assert "needs the address" in text(sandbox)
    control(sandbox, "Your site's address").value = "school.example"
    assert copied(sandbox)[0].startswith("https://school.example/rage/sandbox.html")


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (f"position={to_code(DUCK)[:-20]}", "cut off"),
        (f"position={to_code(DUCK)[:50]}{to_code(DUCK)[54:]}", "cut off or mistyped"),
        (to_code(DUCK).replace("v1", "v3", 1), "newer cardkit"),
        (to_code(BEAT), "a position in Own Trumps, not in Rage"),
        (packed(b" " * 1_000_000), "cut off"),
        (packed(unpacked(to_code(DUCK)) | {"goal": "__import__"}), "no goal '__import__'"),
        (packed(unpacked(to_code(DUCK)) | {"moves": "B2"}), "moves cannot be made"),
        ("deal=7", "holds no position"),
        ("x" * 2001, "at most 2000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_link_says_why(link, cause):
    sandbox = Sandbox(rage, link=link)
    assert cause in text(sandbox)
    assert sandbox.game is None


ODD = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=8)
    | st.sampled_from(["?", "? ? ?", "R7", "wild=R16", "change", "green", "-1", "77", "9999999"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner),
    max_leaves=4,
)
SLOTS = ["trump", "trick", "stock", "bid0", "took1", "total0", "hand1", "stack", "led", "trump0"]


@pytest.mark.slow
@settings(max_examples=120, deadline=None)
@given(st.sampled_from([DUCK, BEAT]), st.data())
def test_any_value_in_any_place_raises_only_our_error(game, data):
    record = unpacked(to_code(game))
    record["entries"] |= data.draw(st.dictionaries(st.sampled_from(SLOTS), ODD, max_size=2))
    record |= data.draw(st.dictionaries(st.sampled_from(list(record)), ODD, max_size=1))
    sandbox = Sandbox(game.rules, link=packed(record))
    if "Set up" in labels(sandbox):
        click(sandbox, "Set up")
    assert sandbox.game is not None or "ck-message" in html(sandbox)
