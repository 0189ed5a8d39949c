"""The review works in slices, leads back to each mistake, and spoils no round in progress."""

import pytest

from cardkit import InputError, own_trumps, rage
from cardkit.files.saved_games import from_record, to_record
from cardkit.play.review import account
from cardkit.widgets import Review
from tests import tiny_game
from tests.clicking import click, labels, settle, text, tick
from tests.coached_games import played

NAMES = ["<b>Zoë</b>", "Ben"]
GRABBED = rage.position(["R9 B1", "R8 R12"], "G5", bids=[1, 0], names=NAMES).play(
    "R9", "R12", "R8", "B1"
)


def bidding_high(game, rounds):
    """For so many rounds, seat 0 bids every trick, unless it leads: then it might get them."""
    while len(game.score_sheet) < rounds:
        greedy = game.is_bidding and game.to_act == 0 and game.round > 1
        game = game.play(f"bid {game.cards_dealt}") if greedy else played(game, moves=1)
    return game


START = rage.new_game(4, 8, rage.Rules(hand_sizes=(1, 3, 2)))
MIDWAY = played(bidding_high(START, 2), moves=6)


def reviewed(game, seat=0):
    review = Review(game, seat)
    settle(review)
    return review


def test_a_mistake_is_explained_and_can_be_put_right():
    review = reviewed(GRABBED, "Ben")
    assert "You chose to play red 12. It was better to play red 8." in text(review)
    click(review, "Go back to round 1, trick 1", "red 8")
    assert "You play red 8" in text(review)
    click(review, "Play it out")
    assert "Red 12 On show Red 8" in text(review)
    click(review, "Back to the review")
    assert "On show" not in text(review)
    assert "What cost you most" in text(review)


def test_in_another_try_the_others_move_by_themselves_and_keep_their_cards_hidden():
    start = rage.position(["R2 B3", "G9 G8", "G7 Y1"], "G5")
    review = reviewed(played(start.play("bid 2")))
    click(review, next(label for label in labels(review) if label.startswith("Go back")))
    assert "green 9" not in text(review)
    click(review, "0")
    assert not {"0", "1", "2"} & set(labels(review))
    settle(review)
    assert {"red 2", "blue 3"} <= set(labels(review))
    click(review, "Try again", "1", "Play it out")
    assert "Bid 2 Bid 0 On show Bid 1" in text(review)
    click(review, "Sandbox")
    assert "green 9" in labels(review)


def test_the_work_is_done_in_slices_and_none_before_the_page_is_shown(monkeypatch):
    judged, judge = set(), account.judge
    monkeypatch.setattr(account, "judge", lambda *given: judged.add(given) or judge(*given))
    review, counts = Review(bidding_high(START, 3)), [0]
    before = repr(review)
    assert not judged
    assert "going over your moves" in text(review)
    while tick(review):
        counts.append(len(judged))
    assert set(counts) == set(range(len(judged) + 1))
    assert len(judged) >= 3
    assert repr(review) == before


def test_an_interrupted_slice_is_done_again(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(account, "judge", interrupted)
        settle(review := Review(GRABBED, 1))
    settle(review)
    assert text(review) == text(reviewed(GRABBED, 1))


def test_it_opens_on_the_last_round_midway_and_on_all_of_them_at_the_end():
    review = reviewed(MIDWAY)
    assert f"round 2 All rounds 1 2 You scored {MIDWAY.score_sheet[1][0].total}." in text(review)
    click(review, "All rounds")
    settle(review)
    assert f"You scored {MIDWAY.scores[0]}." in text(review)
    game = bidding_high(START, 3)
    assert "The score, round by round" in text(Review(game))
    assert f"You scored {game.scores[0]}." in text(reviewed(game))


def test_nothing_depends_on_the_round_in_progress_even_when_playing_on():
    record = to_record(START)
    record["deals"][2]["hands"].reverse()
    twin = played(bidding_high(from_record(record).game, 2), moves=2)
    one, other = reviewed(MIDWAY), reviewed(twin)
    for review in (one, other):
        click(review, "All rounds")
        settle(review)
    assert text(one) == text(other)
    for review in (one, other):
        click(review, next(label for label in labels(review) if label.startswith("Go back")))
    assert text(one) == text(other)
    click(one, "Play it out")
    assert "Round 3" not in text(one)
    assert "Next" not in labels(one)


def test_a_renege_is_said_to_be_judged_as_challenged():
    game = rage.position(["R9 B1", "R2 Y1"], "G5", bids=[1, 0]).play("R9", "renege Y1", "B1", "R2")
    assert "This counts the 10 points that a challenge would cost." in text(reviewed(game, 1))


def test_own_trumps_is_reviewed():
    hands = ["R7 B11 O8 O9", "B7 B13 G6", "B8 B14 O7"]
    game = played(own_trumps.position(hands, leader=1), "random", seed=3)
    words = text(reviewed(game))
    assert f"Your score {game.scores[0]}" in words
    assert "Luck of the deal" not in words


def test_with_nothing_to_judge_it_says_so():
    assert "No round is over yet" in text(reviewed(START))
    forced = rage.position(["R9", "R8"], bids=[1, 0], names=NAMES).play("R9", "R8")
    assert "Review for <b>Zoë</b>" in text(reviewed(forced))
    assert "Every move was forced" in text(reviewed(forced))
    assert "no clear mistake" in text(reviewed(played(GRABBED.restart().play("R9")), 1))


@pytest.mark.parametrize(
    ("game", "seat", "cause"),
    [
        (GRABBED.view(0), 0, "Expected a game"),
        (GRABBED, 2, "nearest is 1"),
        (tiny_game.new_game(seed=1), 0, "no coach for"),
    ],
    ids=["a view", "no such seat", "third game"],
)
def test_bad_input_is_named(game, seat, cause):
    with pytest.raises(InputError, match=cause):
        Review(game, seat)
