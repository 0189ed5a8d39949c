"""Wrong beliefs, the questions that tell them apart, and the diagnosis."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.check_up import is_told_the_truth, sit, step_meaning
from cardkit import own_trumps, rage
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe, shipped_games
from cardkit.learn.check_up.contract import Beliefs
from cardkit.learn.check_up.diagnosis import MOST_QUESTIONS, Diagnosis
from cardkit.learn.check_up.probes import cures, deal_probes, probes_on
from tests.playing import rule_sets

RAGE, AMIGO, OWN = rage.Rules(), rage.Rules.preset("amigo"), own_trumps.Rules()
each_game = pytest.mark.parametrize("rules", [RAGE, OWN], ids=["rage", "own_trumps"])


@cache
def start(rules):
    return Diagnosis.start(deal_probes(rules, seed=1))


def beliefs(game):
    topics = describe(game).feature(Beliefs).topics
    return {belief.name: belief for topic in topics for belief in topic.beliefs}


def trick(cards, **position):
    moves = cards.split()
    hands = [move.partition("=")[0] for move in moves]
    return rage.position(hands, "G5", bids=[0] * len(hands), **position).play(*moves)


def facing(first, second, hand):
    hands = [f"{first.partition('=')[0]} P1 P2", f"{second} P3 P4", hand]
    return rage.position(hands, "G5", bids=[0, 0, 0]).play(first, second)


def two_tricks_and_a_bonus(bid):
    game = rage.position(["R9 R8", "R1 R2", "bonus B1"], "G5", bids=[bid, 0, 0])
    return game.play("R9", "R1", "bonus", "R8", "R2", "B1")


def own(moves, *hands):
    return own_trumps.position(hands).play(*moves.split())


@pytest.mark.parametrize(
    ("game", "name", "expected"),
    [
        (facing("R7", "R9", "R2 G3 B4"), "any-card", "R2 G3 B4"),
        (facing("R7", "R9", "R2 G3 B4"), "trump-any-time", "R2 G3"),
        (facing("R7", "R9", "Y2 G3 B4"), "must-trump", "G3"),
        (facing("R7", "R9", "R2 R12 B4"), "must-beat", "R12"),
        (facing("R7", "B9", "R2 G3 B4"), "follow-last", "B4"),
        (facing("R7", "R9", "R2 G3 B9"), "match-number", "R2 B9"),
        (facing("R7", "R9", "R2 wild out"), "wild-any-time", "R2 wild"),
        (facing("R7", "R9", "R2 wild out"), "actions-any-time", "R2 wild out"),
        (facing("mad", "R9", "R2 G3 B4"), "action-lead-frees", "R2 G3 B4"),
        (facing("wild=R7", "R9", "wild G3 B4"), "two-wilds", "wild G3 B4"),
        (trick("R7 R12 B15"), "highest-number", 2),
        (trick("R7 G2 B15"), "trump-must-be-higher", 0),
        (trick("R7 wild=R2"), "wild-always-wins", 1),
        (trick("R7 G9 out"), "old-trump-counts", 1),
        (trick("R9 wild=R9"), "later-twin-wins", 1),
        (two_tricks_and_a_bonus(bid=1), "miss-earns-no-tricks", -5 + 5),
        (two_tricks_and_a_bonus(bid=1), "more-is-fine", 2 + 10 + 5),
        (two_tricks_and_a_bonus(bid=0), "miss-by-the-trick", 2 - 10 + 5),
        (two_tricks_and_a_bonus(bid=1), "miss-is-free", 2 + 5),
        (two_tricks_and_a_bonus(bid=1), "bonus-needs-the-bid", 2 - 5),
        (two_tricks_and_a_bonus(bid=2), "made-earns-no-tricks", 10 + 5),
        (trick("R2 R9"), "zero-scores-nothing", 0),
        (own("B9", "B9", "B7 O13"), "any-higher-card", "O13"),
        (own("B9", "B9", "B12 G6"), "must-beat", "B12"),
        (own("B9", "B9", "G6 G12"), "trump-must-be-higher", "G12"),
        (own("B9", "B9", "R6 O7"), "anyones-trump", "R6"),
        (own("B9", "B9", "G6"), "lone-trump", "G6"),
        (own("B9", "B9", "B12 O7 O8"), "new-stack-last-resort", "B12"),
        (own("B9", "B9", "B6 B7"), "new-stack-in-led-colour", "B6"),
        (own("B9 G6+O14", "B9 B6 B7", "G6 O14"), "top-card-leads", "B6"),
        (own("B9 pass", "B9 O7", "O6"), "one-card-after-a-pass", "O7"),
        (own("B7 B9 pass", "B7 O8", "B9 R9", "O6"), "passer-takes", 2),
        (own("B7 B9 O6+O7", "B7 O8", "B9 R9", "O6 O7"), "starter-takes", 2),
        (own("B7 B9 pass", "B7 O8", "B9 R9", "O6"), "leader-takes", 0),
        (own("B14 G6+R9 pass", "B14 O8", "G6 R9", "O6"), "highest-takes", 0),
        (own("B7 B9 pass", "B7 O8", "B9 R9", "O6"), "taker-goes-next", 1),
        (own("B7", "B7", "B9"), "going-out-ends-it", None),
        (own("B7", "B7 O8", "", "B9"), "empty-hand-is-out", 2),
        (own("B7 pass pass", "B7 O8 G9", "O6"), "left-cards-are-free", 1),
        (own("B7 pass pass", "B7 O8 G9", "O6"), "never-below-zero", 0),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_belief_answers_as_its_holder_would(game, name, expected):
    answer = beliefs(game)[name].answer(game)
    if isinstance(expected, str):
        assert set(map(str, answer)) == set(expected.split())
    else:
        assert answer == expected


OTHER_BOXES = [
    AMIGO,
    rage.Rules.preset("fundex").replace(actions_any_time=True),
    OWN.replace(led_colour="top", after_pass="any", free_pass=True, lone_trump=True),
]


@pytest.mark.parametrize("rules", [RAGE, OWN, *OTHER_BOXES], ids=repr)
def test_the_holder_of_each_belief_gets_its_cure_wrong_and_hears_it_denied(rules):
    for belief in start(rules).held:
        for cure in cures(start(rules).unasked, belief)[:2]:
            step = step_meaning(cure, belief.answer(cure.game))
            judged = cure.question.judge(step)
            assert not judged.right
            assert cure.why_wrong(step) == f"{belief.denial} {judged.reason}"


@each_game
def test_trying_a_rule_catches_every_wrong_belief_about_it(rules):
    for rule_id in {belief.rule for belief in start(rules).held}:
        probes = probes_on(rule_id, rules, seed=1)
        for belief in (each for each in start(rules).held if each.rule == rule_id):
            assert any(belief.answer(probe.game) != probe.truth for probe in probes)


@pytest.mark.parametrize(
    ("rules", "true_here"),
    [
        (RAGE, "actions-wait one-wild earlier-twin-wins miss-costs"),
        (AMIGO, "actions-wait two-wilds later-twin-wins miss-costs"),
        (
            rage.Rules.preset("fundex").replace(actions_any_time=True),
            "wild-any-time actions-any-time one-wild earlier-twin-wins miss-is-free "
            "miss-by-the-trick",
        ),
        (OWN, "bottom-card-leads pair-after-a-pass must-play"),
        (
            OWN.replace(led_colour="top", after_pass="any", free_pass=True, lone_trump=True),
            "top-card-leads one-card-after-a-pass free-pass lone-trump",
        ),
    ],
    ids=repr,
)
def test_what_is_true_in_a_box_is_no_misunderstanding_and_all_else_is_tested(rules, true_here):
    tested = {belief.name for belief in start(rules).held}
    assert set(beliefs(rules)) - tested == set(true_here.split())


@each_game
def test_some_question_tells_any_two_beliefs_apart(rules):
    cases = start(rules).unasked
    for one, other in combinations(start(rules).held, 2):
        assert any(case.astray.get(one, case) != case.astray.get(other, case) for case in cases)


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
@settings(max_examples=3, deadline=None)
@given(data=st.data())
def test_the_puzzle_accepts_the_engines_answer_and_offers_every_beliefs(game, data):
    cases = deal_probes(data.draw(rule_sets(game)), data.draw(st.integers(0, 999)))
    for case in cases[::4]:
        (step,) = case.question.solution()
        assert case.meaning(step) == case.truth
        offered = {case.meaning(each): each for each in case.question.options()}
        for answer in case.astray.values():
            judged = case.question.judge(offered[answer])
            assert not judged.right
            assert judged.reason


@each_game
def test_questions_are_fresh_unless_the_seed_is_the_same(rules):
    games = [case.game for case in start(rules).unasked]
    assert games == [case.game for case in deal_probes(rules, seed=1)]
    assert games[0] not in [case.game for case in deal_probes(rules, seed=2)]


@each_game
def test_simulated_learners_who_slip_one_time_in_ten_are_told_the_truth(rules):
    chance, held = Chance(1), list(start(rules).held)
    for learners in ([[belief] for belief in held] * 3, [[]] * 60):
        ends = [sit(start(rules), holds, chance, slips=0.1) for holds in learners]
        assert max(len(end.given) for end in ends) <= MOST_QUESTIONS == 15
        assert sum(map(is_told_the_truth, ends, learners)) >= 0.9 * len(learners)


def test_two_beliefs_are_both_named():
    holds = [beliefs(rage)["must-trump"], beliefs(rage)["more-is-fine"]]
    found = sit(start(RAGE), holds, Chance(1), slips=0)
    assert {belief.rule for belief in found.named} == {"rage.void", "rage.score-miss"}
    assert set(found.named) <= {belief for each in found.given for belief in each.beliefs}


@each_game
def test_a_guesser_gets_no_all_clear(rules):
    found = sit(start(rules), [], Chance(1), slips=1)
    assert not found.all_clear
    assert all(slip.probe.why_wrong(slip.step) and slip.lesson for slip in found.unexplained)
