"""Where a seat can know every card, the hint, the review and the expert are exact, and say so."""

import re

import pytest

from cardkit import bots, lab, own_trumps, rage
from cardkit.bots.foresight import foresee
from cardkit.bots.hints import ranking
from cardkit.bots.judging import judge
from cardkit.core.game import history
from cardkit.learn import play_well
from cardkit.learn.puzzles.move_goals import pose
from cardkit.play.review.hindsight import hindsight
from cardkit.widgets import Review
from tests.clicking import settle, text
from tests.coached_games import played


def on_the_rest(hands, top="O13", **more):
    """The last seat is to play, on a blue-led stack of all the cards that nobody holds."""
    rest = [
        card for card in map(str, own_trumps.deck()) if card not in [*" ".join(hands).split(), top]
    ]
    stack = [*sorted(rest, key=lambda card: card[0] != "B"), top]
    return own_trumps.position(hands, "RGO"[: len(hands)], len(hands) - 1, stack=stack, **more)


HANDS = ["R12 B14 O8 O9 O10", "G13 B7 B8 O12 O14"]
TRAP = on_the_rest(HANDS)


def reviewed(game, seat):
    settle(review := Review(game, seat))
    return text(review)


def test_the_hint_does_not_hope_for_a_mistake():
    advice = bots.hint(TRAP.view(1))
    assert (str(advice.move), advice.is_exact) == ("O14", True)
    assert advice.summary == "Play orange 14, which beats orange 13. This is sure to win by 20."
    assert {str(each.move): each.points for each in advice.options}["G13+O12"] == -24
    assert {each.margin for each in advice.options} == {0}
    for shown in (repr(advice), advice.html, advice._repr_html_()):
        assert "This is sure to win by 20." in shown
    assert "averages" not in advice.html


def test_the_expert_the_review_and_a_puzzle_agree():
    assert {str(bots.make("expert", seed)(TRAP.view(1))) for seed in range(3)} == {"O14"}
    words = reviewed(played(TRAP.play("G13+O12"), "shrewd"), 1)
    assert "5 cards in hand: 44 points of your lead" in words
    assert "It was better to play orange 14." in words

    after = TRAP.play("G13+O12")
    assert (
        judge(TRAP.view(1), after.moves[-1]).points
        == after.play(*lab.solve(after).line).scores[1]
        < 10
    )
    assert "This is sure to win by 20." in words
    assert "no clear mistake" in reviewed(played(TRAP, "expert"), 1)
    answer = pose(TRAP, play_well).judge("G13+O12")
    assert "Against best play that gives up 44 points of your lead." in answer.reason


@pytest.mark.parametrize(("scores", "win"), [((19, 0), 1), ((20, 0), 0.5), ((21, 0), 0)])
def test_playing_to_win_is_exact_too_and_the_promise_is_only_for_the_round(scores, win):
    advice = bots.hint(on_the_rest(HANDS, scores=scores).view(1), aim="win")
    assert (str(advice.move), advice.is_exact, advice.options[0].win) == ("O14", True, win)
    assert "sure to win by 20 in this round." in advice.summary


@pytest.mark.parametrize("players", [2, 3])
def test_an_exact_hint_is_the_answer_on_the_true_cards_and_its_promise_is_kept(players):
    exact = 0
    for seed in range(6):
        start = own_trumps.new_game(players, seed, own_trumps.Rules(rounds=1))
        for game in history(played(start, "shrewd"))[:-1]:
            if (
                sum(game.cards_held) > 7
                or not (advice := bots.hint(game.view(game.actor))).is_exact
            ):
                continue
            exact += 1
            assert {each.move: each.points for each in advice.options} == lab.solve(game).moves
            seat = game.actor
            while not game.is_over:
                game = played(game, "expert" if game.to_act == seat else "random", moves=1)
            lead = (players * game.scores[seat] - sum(game.scores)) / (players - 1)
            assert lead >= advice.options[0].points
    assert exact >= 5


def test_before_the_ending_two_players_look_ahead_to_the_best_reply(monkeypatch):
    """Even where it is not solved, the trap is seen for what it is."""
    monkeypatch.setattr("cardkit.own_trumps.solver.OwnTrumpsSolver.reach", lambda *_: 0)
    found = foresee(TRAP.view(1))
    values = {str(move): value for move, value in found.values.items()}
    assert found.error > 0
    assert next(iter(values)) == "O14"
    assert values["G13+O12"] < 0 < values["O14"]


def test_a_look_ahead_ranks_every_move_and_promises_nothing():
    game = own_trumps.new_game(2, seed=3)
    view = game.play(game.legal_moves()[0]).view(1)
    advice = bots.hint(view)
    points = [each.points for each in advice.options]
    assert {each.move for each in advice.options} == set(view.legal_moves())
    assert points == sorted(points, reverse=True)
    assert not advice.is_exact
    assert "sure" not in advice.summary
    assert "with the best reply to each" in advice.html
    assert not judge(view, advice.move).is_mistake


def test_a_hint_with_a_card_hidden_is_not_exact():
    for game in (
        own_trumps.position(HANDS, "RG", 1, stack="B6 O13"),
        on_the_rest(["R12 B14", "O8 O9 O10", "G13 B7 B8 O12 O14"]),
        rage.position(["R9 B1", "R8 R12"], "G5", bids=[1, 0]).play("R9"),
    ):
        advice = bots.hint(game.view(game.actor))
        assert not advice.is_exact
        assert "sure" not in advice.summary


def test_a_pass_can_tell_a_third_player_every_card():
    """Cleo passed on green 7, so both higher greens are Ben's."""
    hands = ["R14 R13", "G9 G12", "B6"]
    assert bots.hint(on_the_rest(hands, top="G7").play("pass").view(0)).is_exact
    hands[1] = "G9 R12"
    assert not bots.hint(on_the_rest(hands, top="G7").play("pass").view(0)).is_exact


@pytest.mark.parametrize("bids", ["open", "hidden"])
def test_in_rage_with_the_whole_stock_seen_the_other_hand_is_known(bids):
    rules = rage.Rules(wild_cards=1, hand_sizes=[53], bids=bids)
    game = played(rage.new_game(2, 1, rules), moves=2 + 98)
    advice = bots.hint(game.view(game.actor))
    assert advice.is_exact
    assert advice.options[0].points == lab.solve(game).value
    assert f"This is sure to score {advice.options[0].points}." in advice.summary
    assert advice.options[0].chance in (0, 1)


def test_the_last_card_of_a_round_is_exact_even_as_a_wild():
    game = rage.position(["R9", "wild"], "G5", bids=[0, 1]).play("R9")
    advice = bots.hint(game.view(1))
    assert [(each.points, each.chance) for each in advice.options] == [(11, 1), (-5, 0)]
    [odd] = (move for move in game.legal_moves() if str(move) == "wild=R3")
    assert (judge(game.view(1), odd).cost.value, ranking(game.view(1)).is_exact) == (16, True)


def test_the_review_says_whether_a_missed_bid_could_have_been_made():
    game = rage.position(["R9 B1 Y2", "R8 R12 Y7"], "G5", bids=[2, 0])
    grabbed = game.play("Y2", "Y7", "R8", "R9", "B1", "R12")
    assert "With every card in sight" not in reviewed(grabbed, 0)
    assert "The others could have stopped your bid of 0, however you" in reviewed(grabbed, 1)
    game = rage.position(["R9 B1", "R12 R2"], "G5", bids=[0, 2], leader=1)
    words = reviewed(game.play("R2", "R9", "B1", "R12"), 1)
    assert "You could have made sure of your bid of 2: at trick 1, play red 12." in words


def test_hindsight_is_apart_from_the_judgement_of_play():
    """Ben holds no blue and no trump, so whatever Ada leads takes both tricks."""
    game = rage.position(["R15 B14", "R2 Y3"], "G5", bids=[1, 0])
    words = reviewed(played(game, "expert"), 0)
    assert "no clear mistake" in words
    assert "The others could have stopped your bid of 1" in words


def test_hindsight_says_how_far_back_it_could_see(monkeypatch):
    monkeypatch.setattr("cardkit.play.review.hindsight.HINT_WORK", 50)
    game = played(rage.new_game(4, 3, rage.Rules(hand_sizes=[6])).play("bid 4"))
    assert re.fullmatch(
        r"From trick \d on, the others could have stopped your bid of 4. Before that .* to tell.",
        list(hindsight(history(game), 0))[-1],
    )
