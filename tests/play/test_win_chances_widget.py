"""“Can I still win?”, on its own and as the table and the score pad open it."""

import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.lab.sampling import play_on_engine
from cardkit.lab.standings import Standings
from cardkit.play.win_chances.board import ChancesBoard
from cardkit.play.win_chances.widget import WinChances
from tests.clicking import announced, control, html, settle, text


def test_a_first_answer_narrows_to_that_of_the_function():
    panel = WinChances(rage, [57, 66, 50], 1, names=["<b>Al", "Bo", "Cy"])
    assert "finished this game 300 times" in text(panel)
    settle(panel)
    chance = lab.win_chances(rage, [57, 66, 50], 1)[0].value
    assert f"<b>Al (57) can still win {chance:.0%} 9 points behind Bo." in text(panel)
    assert f"<b>Al can still win: {chance:.0%}." in announced(panel)
    assert "Has to score at least 10 more than Bo. One way: <b>Al makes" in text(panel)


def test_the_totals_the_table_and_the_rounds_can_be_changed():
    panel = WinChances(own_trumps)
    control(panel, "Players").value = 4
    control(panel, "Dev").value = 200
    assert "Dev (200) cannot be caught 100%" in text(panel)
    control(panel, "Rounds left").value = 0
    assert "Dev (200) has won" in text(panel)
    control(panel, "Names").value = "Mum, Ada,"
    assert "Mum (0) shares the win 50%" in text(panel)
    control(panel, "Names").value = "Mum, mum"
    assert "are one name" in text(panel)
    control(panel, "Names").value = "Mum, Ada"
    control(panel, "Ada").value = 10**12
    assert "A total must be" in text(panel)
    assert "Who can still win?" not in html(panel)


@pytest.mark.parametrize(
    ("totals", "left", "headline"),
    [
        ([0, 0, 200], 1, "Cleo cannot be caught."),
        ([50, 58, 50], 1, "Ben is the favourite, but it is not over."),
        ([0, 0, 0], 10, "It is too close to call."),
        ([9, 9, 0], 0, "Ada and Ben share the win."),
    ],
)
def test_one_sentence_sums_it_up(totals, left, headline):
    assert headline in text(WinChances(rage, totals, left))


def test_a_game_has_its_chances_charted_from_the_start_to_the_winner():
    game = play_on_engine(rage.Rules(hand_sizes=[2, 1]), ["steady"] * 3, 1)
    board = ChancesBoard(Standings.of(game))
    (winner,) = game.winners
    assert f"{game.names[winner]} ({game.scores[winner]}) has won 100%" in text(board)
    assert "After round 0 to 2" in html(board)


def test_a_game_that_has_just_begun_has_no_chart():
    assert "At the start, with 10 rounds to go" in text(panel := WinChances(rage.new_game(seed=1)))
    assert "round by round" not in text(panel)


def test_a_position_has_no_rounds_to_come():
    with pytest.raises(InputError, match="single round"):
        WinChances(rage.position(["R1", "R2"], "G5"))
