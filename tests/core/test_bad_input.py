"""Bad input names its cause and the nearest valid choice."""

import pickle
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import IllegalMove, InputError, bots, own_trumps, rage

RAGE = rage.position(hands=["R7 G3", "R9 B2"], trump="G5", bids=[1, 0])
OWN = own_trumps.position(hands=["B7 B12", "B9 G6"])

CASES = [
    (lambda: RAGE.play("R17"), "no card 'R17'. The nearest is R15"),
    (lambda: RAGE.play("wlid"), "The nearest is wild"),
    (lambda: RAGE.play("gren 3"), "The nearest is G3"),
    (lambda: RAGE.play("bdi 3"), "The nearest is 'bid'"),
    (lambda: RAGE.play("bid three"), "Moves look like"),
    (lambda: RAGE.play("wild=R17"), "The nearest is R16"),
    (lambda: RAGE.play("R7=R16"), "Only a Wild is declared"),
    (lambda: RAGE.play("R7 G3"), "Expected one card"),
    (lambda: RAGE.play("challenge 5 by 0"), "from 0 to 1, not 5"),
    (lambda: RAGE.play("challenge 0 by 5"), "from 0 to 1, not 5"),
    (lambda: RAGE.play("R" * 10**6), "is not a move"),
    (lambda: RAGE.play(OWN.legal_moves()[0]), "is not a move"),
    (lambda: RAGE.view(-1), "The nearest is 0"),
    (lambda: OWN.play("B5"), "The nearest is B6"),
    (lambda: OWN.play("Y7"), "R (red), G (green), B (blue) and O (orange)"),
    (lambda: OWN.play("pas"), "The nearest is 'pass'"),
    (lambda: OWN.play("B7+B12+B9"), "one card or two"),
    (lambda: rage.Rules(mis_points=0), "Did you mean 'miss_points'"),
    (lambda: rage.Rules().replace(mis_points=0), "Did you mean 'miss_points'"),
    (lambda: rage.Rules(bids="hiden"), "Did you mean 'hidden'"),
    (lambda: rage.Rules(mad_points=5), "Did you mean -5"),
    (lambda: rage.Rules(bonus_points=2.5), "whole number"),
    (lambda: rage.Rules(wild_cards=True), "whole number"),
    (lambda: rage.Rules(sweep_doubles="no"), "True or False"),
    (lambda: rage.Rules(hand_sizes=[]), "a list of 1 to 100"),
    (lambda: rage.Rules(hand_sizes=range(1, 10**9)), "a list of 1 to 100"),
    (lambda: rage.Rules(hand_sizes=[3, 0]), "The nearest is 1"),
    (lambda: rage.Rules(min_players=5, max_players=4), "more than max_players"),
    (lambda: rage.Rules("fundex"), "Rules.preset"),
    (lambda: rage.Rules.preset("fundx"), "Did you mean 'fundex'"),
    (lambda: own_trumps.Rules(rounds=0), "The nearest is 1"),
    (lambda: rage.new_game(players=12), "The nearest is 11"),
    (lambda: rage.new_game(players=2, rules="amigo"), "The nearest is 3"),
    (lambda: rage.new_game(players="Ann"), "number of players"),
    (lambda: rage.new_game(players=["Ann", " Ann"]), "Two players are called 'Ann'"),
    (lambda: rage.new_game(players=["Ann", ""]), "A name is blank"),
    (lambda: rage.new_game(players=["Ann", "B\x00"]), "cannot be shown"),
    (lambda: rage.new_game(players=["Ann", "B" * 61]), "longer than 60"),
    (lambda: rage.new_game(seed=-1), "deal code"),
    (lambda: rage.new_game(seed=10**5000), "a huge number"),
    (lambda: rage.new_game(rules=own_trumps.Rules()), "another game's rules"),
    (lambda: own_trumps.new_game(players=5), "The nearest is 4"),
    (lambda: own_trumps.new_game(3, trumps="RG"), "need 3 trump colours"),
    (lambda: own_trumps.new_game(2, trumps="RR"), "One could take green"),
    (lambda: own_trumps.new_game(2, trumps="RY"), "no trump colour 'Y'"),
    (lambda: own_trumps.position(["B7", "B7"]), "Blue 7 is there 2 times"),
    (lambda: own_trumps.position(["", ""]), "Every hand is empty"),
    (lambda: own_trumps.score(taken=30, left=7), "The nearest is 6"),
    (lambda: rage.position("R7 R9"), "one hand for each player"),
    (lambda: rage.position(["R7", "R9"], trump="R7"), "Red 7 is there 2 times"),
    (lambda: rage.position(["R7", "R9"], stock="R9"), "Red 9 is there 2 times"),
    (lambda: rage.position(["wild", "wild", "wild"]), "3 times, but the deck has 2"),
    (lambda: rage.position(["R7 R8", "R9"]), "these hold 2 and 1"),
    (lambda: rage.position(["", ""]), "at least 1"),
    (lambda: rage.position(["R7", "R9"], trump="out"), "An Out cannot be trump"),
    (lambda: rage.position(["R7", "R9"], bids=[2, 0]), "Ada's bid"),
    (lambda: rage.position(["R7", "R9"], bids=[1]), "a list of 2"),
    (lambda: rage.position(["R7", "R9"], leader=2), "The nearest is 1"),
    (lambda: rage.position(["R7", "R9"], names=["A", "B", "C"]), "2 hands but 3 names"),
    (lambda: rage.position(["R7", "R9"], bids=[1, 0], rules=rage.Rules(bids="uneven")), "add up"),
    (lambda: rage.score(bid=-1, tricks=0), "The nearest is 0"),
    (lambda: rage.score(bid=1, tricks=3, cards=2), "The nearest is 2"),
    (lambda: rage.score(bid=1, tricks=2, rules=rage.Rules(sweep_doubles=True)), "give cards="),
    (lambda: rage.score(bid=3, tricks=1, cards=2), "bid must be a whole number from 0 to 2"),
    (lambda: rage.score(bid=0, tricks=0, cards=0), "cards must be"),
    (lambda: bots.make("expret"), "Did you mean 'expert'"),
    (lambda: bots.make("steady")(RAGE), "game.view(seat)"),
    (lambda: bots.make("steady")(RAGE.view(1)), "not Ben's turn"),
]


@pytest.mark.parametrize(("attempt", "words"), CASES, ids=[words for _, words in CASES])
def test_the_error_names_the_cause(attempt, words):
    with pytest.raises(InputError, match=re.escape(words)):
        attempt()


@pytest.mark.parametrize("typed", ["R7", "r7", "red 7", "7 red", " Red  7 ", "red7"])
def test_a_card_may_be_typed_in_several_ways(typed):
    assert RAGE.play(typed) == RAGE.play(RAGE.hands[0][0])
    assert rage.position([f"{typed}, g3", ["R9", "2 blue"]], "G5", bids=[1, 0]) == RAGE


def test_both_errors_are_value_errors_and_cross_processes():
    with pytest.raises(ValueError, match="you must play red") as raised:
        RAGE.play("R7", "B2")
    assert pickle.loads(pickle.dumps(raised.value)).refusal == raised.value.refusal
    assert isinstance(raised.value, IllegalMove)
    assert issubclass(InputError, ValueError)


def test_a_misspelt_name_in_the_package_gets_the_nearest():
    run = subprocess.run([sys.executable, "-c", "import cardkit; cardkit.sav"], capture_output=True)
    assert b"Did you mean: 'save'" in run.stderr


WORDS = st.lists(
    st.sampled_from(
        [
            *[
                "R7",
                "g15",
                "B",
                "16",
                "wild",
                "out",
                "mad",
                "red",
                "=",
                "+",
                ",",
                "bid",
                "renege",
                "challenge",
                "by",
                "0",
                "-1",
                "²",
                "٣",
            ]
        ]
    ),
    max_size=4,
).map(" ".join)
JUNK = st.recursive(
    WORDS | st.none() | st.integers() | st.floats() | st.booleans() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=1),
    max_leaves=4,
)
GOOD = {
    rage.position: {
        "hands": ["R1", "R2"],
        **dict.fromkeys(["trump", "stock", "bids", "rules", "names"]),
        **{"leader": 0, "seed": 0},
    },
    own_trumps.position: {"hands": ["R6", "R7"], "trumps": None, "leader": 0, "rules": None},
    rage.new_game: {"players": 2, "seed": 1, "rules": None},
    own_trumps.new_game: {"players": 2, "seed": 1, "trumps": None},
    rage.Rules: {"bids": "open", "hand_sizes": [1], "mad_points": -1, "sweep_doubles": True},
    rage.score: {"bid": 1, "tricks": 1, "cards": None, "rules": None},
    RAGE.why_not: {"move": "R7"},
    OWN.why_not: {"move": "B7"},
}


@settings(max_examples=800)
@given(reader=st.sampled_from(list(GOOD)), junk=JUNK, data=st.data())
def test_junk_in_any_argument_raises_only_our_error(reader, junk, data):
    arguments = GOOD[reader] | {data.draw(st.sampled_from(list(GOOD[reader]))): junk}
    try:
        reader(**arguments)
    except InputError as error:
        assert 10 < len(str(error)) < 600


def test_a_range_is_no_list_of_names_however_long():
    with pytest.raises(InputError, match="number of players"):
        rage.new_game(players=range(10**20))


def test_playing_loads_nothing_heavy():
    script = (
        "import sys; from cardkit import rage, own_trumps, bots;"
        "print(rage.new_game(), file=sys.stderr); print(*sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], capture_output=True, check=True
    )
    loaded = {name.partition(".")[0] for name in run.stdout.decode().split()}
    assert "cardkit" in loaded
    assert not loaded & {"numpy", "matplotlib", "numba", "IPython", "ipywidgets", "jinja2"}
