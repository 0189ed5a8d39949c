"""Scoring formulas: what they give, what they refuse, and that none can run code or take long."""

from pathlib import Path

import pytest

import cardkit
from cardkit import InputError, own_trumps, rage
from cardkit.core.options import scoring_option
from cardkit.files.rule_sets import parse_rules, rules_text
from tests.caps import needs_caps, run_capped
from tests.coached_games import played

OFF = rage.Rules(scoring="10 + bid if made else -off")


def points(formula, bid=2, tricks=4, **table):
    return rage.score(bid=bid, tricks=tricks, rules=rage.Rules(scoring=formula), **table)


def test_the_named_systems_give_the_scores_that_the_guide_shows():
    guide = (Path(__file__).parents[2] / "docs/guide/scoring.md").read_text(encoding="utf-8")
    systems = scoring_option(rage.Rules).language.systems
    found = [tuple(points(text, 2, n, cards=10) for n in (2, 4)) for text in systems.values()]
    assert found == [(12, -2), (40, -20), (12, 0), (14, -4), (12, 0)]
    for (name, text), (made, missed) in zip(systems.items(), found, strict=True):
        assert f"| {name} | `{text}` | {made} | {missed} |" in guide
    for name, text in scoring_option(own_trumps.Rules).language.systems.items():
        score = own_trumps.score(taken=9, left=1, rules=own_trumps.Rules(scoring=text))
        assert f"| {name} | `{text}` | {score} |" in guide


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("10 + BID If Made ELSE -Off", -2),
        ("-off ^ 2", -4),
        ("2 ^ off + 1", 5),
        ("3 \N{MULTIPLICATION SIGN} tricks \N{MINUS SIGN} bid", 10),
        ("tricks\N{SUPERSCRIPT TWO}+1", 17),
        ("5 if tricks = 4 else 0", 5),
        ("5 if bid <= 2 and tricks >= 4 and off != 0 and not made else 0", 5),
        ("= 010 +\N{NO-BREAK SPACE}\n tricks", 14),
        ("bid / 3 * 3", 2),
        ("2 ** -1 * 2 * bid", 2),
        ("-tricks // 3 + tricks % 3", -1),
        ("max(0, 10 - 3 * off, min(bid, 1)) + abs(bid - tricks)", 6),
        ("1 < bid < tricks", 1),
        ("tricks * bid // bid if bid else 0", 4),
    ],
)
def test_a_formula_means_what_a_pupil_means(formula, expected):
    assert (points(formula), type(points(formula))) == (expected, int)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("10 + bids", "no name 'bids'. Did you mean 'bid'"),
        ("10 if made els 0", "Did you mean 'else'"),
        ("taken - left", "no name 'taken'"),
        ("10 if made", "POINTS if TEST else OTHER"),
        ("if made then 10 else 0", "POINTS if TEST else OTHER"),
        ("(10 + bid", "brackets do not match"),
        ("10 +", "stops before its end"),
        ("10 bid", "sign missing"),
        ("2bid", r"write \* and not '2bid'"),
        ("10 x bid", r"write \* and not 'x'"),
        ("2(bid)", r"To multiply, write \*"),
        ("0.5 * bid", "whole numbers only"),
        ("0,5 * bid", "comma belongs only"),
        ("max(bid)", "two or more"),
        ("abs", "needs brackets"),
        ("max(*bid, 1)", "cannot be read"),
        ("max(1, 2, **bid)", "cannot be read"),
        ("bid << 2", "cannot be read"),
        ("bid.real", "cannot hold '.'"),
        ("'a' * 9", "cannot hold"),
        ("open(1)", "no name 'open'"),
        ("lambda bid, tricks: bid", "not a function"),
        ("1" + " + 1" * 50, "at most 200 characters"),
        ("tricks // bid", "With a bid of 0 and 0 tricks taken, the formula divides by 0"),
        ("1 // (cards - 3)", r"\(3 cards\), the formula divides by 0"),
        ("1 // (players - 11)", r"\(11 players\)"),
        ("tricks / 2", "a bid of 0 and 1 trick taken, the formula gives 0.5"),
        ("10 ** tricks", "6 tricks taken, the formula goes beyond 100,000"),
        ("9 ** 9 ** 9 ** 9", "far too large"),
        ("2 ** 300 % 7", "far too large"),
        ("4 ** (1 / 2)", "not a whole number"),
        (lambda bid, tricks: bid, r'not a Python function.*scoring="10 \+ bid if made'),
        (None, "written as text"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(formula, cause):
    with pytest.raises(InputError, match=cause):
        rage.Rules(scoring=formula)


def test_only_the_cases_that_the_rules_can_meet_are_checked():
    rules = rage.Rules(scoring="60 / cards + 12 / players", hand_sizes=[5, 4], max_players=4)
    assert rage.score(bid=0, tricks=0, cards=5, players=3, rules=rules) == 16
    with pytest.raises(InputError, match="5 players"):
        rules.replace(max_players=5)
    with pytest.raises(InputError, match="7 cards"):
        rage.position(["? " * 7] * 2, rules=rules)
    with pytest.raises(InputError, match="give cards= and players="):
        rage.score(bid=0, tricks=0, rules=rules)


def test_a_check_that_would_take_long_is_refused_at_once():
    with pytest.raises(InputError, match="would take too long"):
        rage.Rules(scoring="cards + players + bid + tricks + off", hand_sizes=range(1, 101))


def test_a_round_adds_bonus_mad_and_challenges_and_cites_the_formula():
    rules = OFF.replace(sweep_doubles=True)
    game = rage.position(["R9 R8", "bonus mad", "R1 R2"], "G5", bids=[0, 0, 0], rules=rules)
    game = game.play("R9", "bonus", "R1", "challenge 1 by 2", "R8", "mad", "R2")
    assert game.scores == (-2 + 5 - 5, 10, 10 - 10)
    cited = [event.rule.id for event in game.events if "score" in event.rule.id]
    assert cited == ["rage.score-formula"] * 3


def test_the_rulebook_states_the_formula_and_none_of_the_usual_points():
    book = {rule.id: rule for rule in rage.rulebook(OFF)}
    assert OFF.scoring in book["rage.score-formula"].text
    assert "Bid 2, took 4: -2." in book["rage.score-miss"].text
    assert {book[f"rage.score-{name}"].basis for name in ("exact", "miss", "formula")} == {"house"}


@pytest.mark.parametrize(
    "rules",
    [OFF.replace(hand_sizes=[2]), own_trumps.Rules(scoring="players * taken - left", rounds=1)],
    ids=repr,
)
def test_a_formula_travels_in_files(rules, tmp_path):
    package = rage if isinstance(rules, rage.Rules) else own_trumps
    game = played(package.new_game(3, 1, rules))
    cardkit.save(game, tmp_path / "game.json")
    assert cardkit.load(tmp_path / "game.json") == game
    assert parse_rules(rules_text(rules).encode()) == rules
    assert parse_rules(f'scoring = "{rules.scoring}"'.encode()) == package.Rules(
        scoring=rules.scoring
    )


FUZZ = """
import random
from cardkit import InputError, rage

luck, accepted = random.Random(1), 0
atoms = "bid tricks made off cards players 0 1 2 9 99999999".split()
signs = "+ - * / // % ** ^ = < >= != and or <<".split()
junk = atoms + signs + "( ) , if else not abs min max . [ ] : ; # _ 0x1 1e9 1j is >> <> ! ~".split()

def grown(depth):
    if depth == 0 or luck.random() < 0.2:
        return luck.choice(atoms)
    forms = ["({} %s {})" % luck.choice(signs)] * 4 + ["-{}", "max({}, {})", "({} if {} else {})"]
    return luck.choice(forms).format(*(grown(depth - 1) for _ in range(3)))

texts = ["(" * 99 + "1" + ")" * 99, "-" * 199 + "1", "9**" * 66 + "9", "9" * 200, "not " * 49 + "1"]
texts += [grown(4) for _ in range(800)]
texts += [luck.choice(["", " "]).join(luck.choices(junk, k=n % 9 + 1)) for n in range(4000)]
texts += ["1 +" + chr(luck.randrange(0x11000)) + "1" for _ in range(2000)]
for text in texts:
    try:
        rules = rage.Rules(scoring=text, hand_sizes=[3], max_players=3)
    except InputError:
        continue
    accepted += 1
    assert abs(rage.score(bid=1, tricks=2, cards=3, players=3, rules=rules)) <= 100_000
assert accepted > 300, accepted
"""


@pytest.mark.slow
@needs_caps
def test_fuzzing_under_a_cap_gives_only_our_own_errors():
    run_capped(FUZZ, "-W", "error")
