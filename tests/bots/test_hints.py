"""Hints rank the moves, own up to close calls, and depend on nothing that is hidden."""

from functools import partial

import pytest
from hypothesis import assume, given, settings
from markupsafe import Markup

from cardkit import IllegalMove, InputError, bots, own_trumps, rage
from cardkit.bots.expert import best_move
from cardkit.bots.hints import can_hint, ranking
from cardkit.bots.judging import judge
from cardkit.core.chance import Chance
from cardkit.files.saved_games import from_record, to_record
from cardkit.learn import play_well
from cardkit.learn.puzzles.move_goals import pose
from tests import tiny_game
from tests.coached_games import any_game

DUCK = rage.position(["R9 B1", "R8 R12"], "G5", bids=[1, 0], names=["<b>Zoë</b>", "Ben"]).play("R9")
ALIKE = rage.position(["R9 B1", "R3 R4"], "G5", bids=[1, 0]).play("R9")
STACK = own_trumps.position(["B7 O8", "B14 G6 O6"], names=["<b>Zoë</b>", "Ben"]).play("B7")


def test_options_are_ranked_and_the_first_is_the_experts_move():
    game = rage.new_game(4, 7, rage.Rules(hand_sizes=[3]))
    advice = bots.hint(game.view(0))
    points = [option.points for option in advice.options]
    assert points == sorted(points, reverse=True)
    assert {option.move for option in advice.options} == set(game.legal_moves())
    assert advice.move == best_move(game.view(0), seed=0)
    assert all(0 <= option.chance <= 1 for option in advice.options)


def test_a_certain_outcome_is_given_exactly():
    game = rage.position(["R9", "R12"], "G5", bids=[0, 1]).play("R9")
    [option] = bots.hint(game.view(1)).options
    assert (option.points, option.margin, option.chance) == (11, 0, 1)


def test_close_calls_are_called_close_and_clear_ones_are_not():
    close, clear = bots.hint(ALIKE.view(1)), bots.hint(DUCK.view(1))
    assert close.is_close
    assert not clear.is_close
    for shown in (repr, lambda advice: advice.html, lambda advice: advice._repr_html_()):
        assert "close call" in shown(close)
        assert "close" not in shown(clear)


def test_own_trumps_has_a_lead_and_no_bid_and_names_stay_text():
    advice = bots.hint(STACK.view(1))
    assert {option.chance for option in advice.options} == {None}
    assert ">Lead<" in advice.html
    assert "&lt;b&gt;Zoë" in advice.html
    assert "<b>Zoë" not in f"{advice.html}{advice._repr_html_()}"


def disguised(game, chance):
    """A game that differs in its deal code, its later deals, and wherever else it can."""
    seat, record = game.to_act, to_record(game)
    record["deal_code"] ^= 1
    for deal in record["deals"][game.round :]:
        deal["hands"].reverse()
    twin = from_record(record).game
    for _ in range(12):
        trial = to_record(twin.restart())
        deal = trial["deals"][game.round - 1]
        piles = [pile.split() for pile in [*deal["hands"], deal.get("stock", "")]]
        places = [(pile, n) for pile in piles if pile is not piles[seat] for n in range(len(pile))]
        (one, here), (other, there) = chance.choice(places), chance.choice(places)
        one[here], other[there] = other[there], one[here]
        *deal["hands"], stock = map(" ".join, piles)
        deal.update({"stock": stock} if "stock" in deal else {})
        try:
            swapped = from_record(trial).game.play(*game.moves)
        except IllegalMove:
            continue
        twin = swapped if swapped.view(seat).events == game.view(seat).events else twin
    return twin


@settings(max_examples=6, deadline=None)
@given(any_game().filter(lambda game: not game.round_is_over))
def test_games_that_a_seat_cannot_tell_apart_give_the_same_hint(game):
    twin = disguised(game, Chance(game.seed))
    assume(twin.hands != game.hands)
    one, other = (bots.hint(each.view(game.to_act)) for each in (game, twin))
    assert (one.options, one.why, one.html) == (other.options, other.why, other.html)


def test_a_hidden_bid_and_an_unchallenged_renege_change_no_hint():
    def after(hand, bid, card):
        game = rage.position(["R9 R2 B1", hand], "G5", rules=rage.Rules(bids="hidden"))
        return bots.hint(game.play("bid 1", bid, "R9", card).view(0))

    assert after("Y1 Y2 G15", "bid 0", "Y1") == after("Y1 R15 R14", "bid 3", "renege Y1")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (DUCK, "Expected one seat's view"),
        (DUCK.view(0), "not <b>Zoë</b>'s turn"),
        (DUCK.play("R8", "B1", "R12").view(0), "Round 1 is over"),
        (tiny_game.new_game(seed=1).view(0), "no coach for High Card"),
    ],
    ids=["a game", "out of turn", "round over", "third game"],
)
def test_a_hint_that_cannot_be_given_says_why(given, cause):
    with pytest.raises(InputError, match=cause):
        bots.hint(given)
    assert given is DUCK or not can_hint(given)


def test_the_coach_grades_a_puzzle_and_accepts_a_close_call():
    right, wrong = pose(DUCK, play_well).answers()
    assert (right.right, wrong.right) == (True, False)
    assert "stays under red 9" in right.reason
    assert "make your bid 0% of the time" in wrong.reason
    answers = list(pose(ALIKE, play_well).answers())
    assert all(answer.right for answer in answers)
    assert sum("close call" in answer.reason for answer in answers) == 1


def test_a_hint_leads_with_one_sentence_and_keeps_every_figure_behind_a_tap():
    for game, sentence in [
        (DUCK, "Play red 8, to lose this trick on purpose."),
        (own_trumps.position(["B7 O8", "B14 R6"]).play("B7"), "Play blue 14, which beats blue 7."),
    ]:
        advice = bots.hint(game.view(1))
        open_part = advice.html.partition("<details>")[0]
        assert Markup(open_part).striptags() == advice.summary == sentence


@pytest.mark.parametrize("cards", [3, 10])
def test_a_hint_and_the_review_give_a_bid_the_same_chance(cards):
    view = rage.new_game(4, 7, rage.Rules(hand_sizes=[cards])).view(0)
    options = bots.hint(view).options
    for option in (options[0], options[1], options[-1]):
        judged = judge(view, option.move)
        assert (judged.chance, judged.best_chance) == (option.chance, options[0].chance)


@pytest.mark.parametrize("aim", ["points", "win"])
@pytest.mark.parametrize(
    "remembered",
    [
        partial(
            rage.position,
            ["G15 B12 change", "? ? ?", "R1 ? ?"],
            "green",
            bids=[2, 0, 1],
            taken=[1, 0, 1],
        ),
        partial(own_trumps.position, ["B7 O8 O9", "? ? ?"], taken=[4, 6], scores=[3, 1]),
    ],
    ids=["rage", "own_trumps"],
)
def test_a_hint_never_depends_on_how_unknown_cards_were_filled_in(remembered, aim):
    one, other = remembered(seed=1), remembered(seed=2)
    assert one.hands != other.hands
    first = bots.hint(one.view(0), aim)
    ranking.cache_clear()
    assert bots.hint(other.view(0), aim).html == first.html


def test_tricks_taken_before_a_position_count():
    game = rage.position(["R9", "R12"], "green", bids=[1, 3], taken=[0, 2]).play("R9")
    [option] = bots.hint(game.view(1)).options
    assert (option.points, option.chance) == (13, 1)


def test_playing_to_win_takes_a_risk_that_playing_for_points_would_not():
    # Ben is 14 ahead, so a made 0 will hardly do. A made 1 is less likely, but usually enough.
    rules = rage.Rules(scoring="(25 if bid else 10) if made else -4")
    game = rage.position(
        ["R0", "?", "?", "?", "?"], "G5", scores=[0, 14, -50, -50, -50], rules=rules
    )
    points, win = bots.hint(game.view(0)), bots.hint(game.view(0), aim="win")
    assert (str(points.move), str(win.move)) == ("bid 0", "bid 1")
    assert "For points alone you would bid 0" in win.summary
    assert win.options[0].win > win.options[1].win
    assert {each.move: each.chance for each in win.options} == {
        each.move: each.chance for each in points.options
    }
    assert points.options[0].win is None


@pytest.mark.parametrize(
    ("scores", "chance", "said"),
    [((0, 0), 1, "the same here"), ((1, 0), 0.5, "the same here"), ((2, 0), 0, "no way to win")],
)
def test_a_certain_ending_is_given_exactly_and_a_tie_is_split(scores, chance, said):
    game = rage.position(["R9", "R12"], "G5", bids=[0, 1], scores=scores).play("R9")
    advice = bots.hint(game.view(1), aim="win")
    assert advice.options[0].win == chance
    assert said in advice.summary


def test_playing_to_win_heeds_the_tie_break_and_own_trumps_totals():
    rules = rage.Rules(tie_break="most_exact_bids")
    game = rage.position(["R9", "R12"], "G5", bids=[1, 1], scores=[16, 0], rules=rules).play("R9")
    assert bots.hint(game.view(1), aim="win").options[0].win == 1
    for totals, chance in (([0, 50], 1), ([50, 0], 0)):
        game = own_trumps.position(["B7 O8", "B14 G6"], scores=totals).play("B7")
        assert bots.hint(game.view(1), aim="win").options[0].win == chance


def test_before_the_last_round_it_plays_for_points_and_says_so():
    view = rage.new_game(2, 1, rage.Rules(hand_sizes=[1, 1])).view(0)
    advice = bots.hint(view, aim="win")
    assert advice.options == bots.hint(view).options
    assert "Before the last round" in advice.summary
    with pytest.raises(InputError, match="Did you mean 'win'"):
        bots.hint(view, aim="winn")
