"""``lab.solve``: what it gives, shows and refuses. tests/bots/test_solver.py checks the values."""

import re
import sys

import pytest

from cardkit import lab, own_trumps, rage
from cardkit.bots.solver import Search
from cardkit.core.errors import IllegalMove, InputError
from cardkit.lab import reports
from cardkit.widgets import Replay
from tests import tiny_game
from tests.bots.test_solver import blunder_in_waiting
from tests.clicking import click


def test_ben_is_sure_to_win_by_20():
    game = blunder_in_waiting()
    answer = lab.solve(game)
    assert (answer.value, answer.moves["O14"], answer.moves["g13+o12"]) == (20, 20, -24)
    assert set(answer.moves) == set(game.legal_moves())
    ada, ben = game.play(*answer.line).scores
    assert ben - ada == 20
    for shown in (repr(answer), answer._repr_html_()):
        assert "Ben can be sure of a lead of 20" in shown
        assert "A best line: Ben O14, Ada " in shown
        assert "interval" not in shown


def test_the_line_can_be_stepped_through():
    game = blunder_in_waiting()
    replay = Replay(game.play(*lab.solve(game).line), open_hands=True)
    click(replay, "Next")
    assert replay.game == game.play("O14")


def test_each_bid_is_solved_and_the_line_bids_for_everyone():
    answer = lab.solve(rage.position(["G15 G14", "R2 B3", "Y1 Y2"], trump="G5"))
    assert {str(bid): it for bid, it in answer.moves.items()} == {
        "bid 2": 12,
        "bid 0": -3,
        "bid 1": -3,
    }
    assert [str(move)[:3] for move in answer.line].count("bid") == 3


def test_the_stock_is_known_too():
    def value(stock):
        game = rage.position(["change R1", "B9 B2"], "R5", stock, bids=[0, 0])
        return lab.solve(game).value

    assert (value("R3"), value("B3")) == (-4, 10)


def test_a_lead_over_two_opponents_can_be_a_half():
    answer = lab.solve(own_trumps.position(["B14", "O6", "O7 G6"]))
    assert answer.value == 2.5


def test_a_move_that_is_not_legal_has_no_value():
    moves = lab.solve(rage.position(["R9 B1", "R8 B2"], "G5", bids=[1, 0]).play("R9")).moves
    with pytest.raises(IllegalMove, match="you must play red"):
        moves["B2"]
    with pytest.raises(InputError, match="Only honest moves"):
        moves["renege B2"]


@pytest.mark.parametrize("game", [own_trumps.new_game(2, 1), rage.new_game(11, 1)])
def test_a_whole_deal_is_refused_before_any_search(game, monkeypatch):
    monkeypatch.delattr(Search, "moves")
    with pytest.raises(InputError, match=r"hold (36|99) cards.* manages about \d\d\. Play on"):
        lab.solve(game)


def test_a_search_that_runs_out_is_refused_too(monkeypatch):
    monkeypatch.setattr(Search, "is_hopeless", False)
    with pytest.raises(InputError, match=r"budget of 100 positions manages about \d"):
        lab.solve(own_trumps.new_game(2, 1), effort=0.0001)


def test_moves_that_are_all_as_good_are_any_move():
    assert "any move" in repr(lab.solve(rage.position(["G9 G8", "R1 R2"], "G5", bids=[2, 0])))
    assert "any move" not in repr(lab.solve(rage.position(["G9", "R1"], "G5", bids=[1, 0])))


def test_progress_shows_and_an_interrupt_ends_the_search(monkeypatch, capsys):
    """The clock runs fast, and the interrupt comes while the bar is being moved on."""
    ticks = iter(range(5))

    def clock():
        if (now := next(ticks, None)) is None:
            raise KeyboardInterrupt
        return 10 * now

    monkeypatch.setattr(reports, "time", type("Clock", (), {"monotonic": clock}))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with pytest.raises(KeyboardInterrupt):
        lab.solve(own_trumps.new_game(2, 1), effort=1000)
    # How far it has got depends on whether an earlier test has compiled the search.
    assert re.search(r"\r[1-9][\d,]* of 1,000,000,000 positions", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("game", "effort", "cause"),
    [
        (rage.Rules(), 1, "needs a game"),
        (rage.new_game().view(0), 1, "not one seat's view"),
        (rage.position(["R1", "R2"], "G5", bids=[0, 1]).play("R1", "R2"), 1, "Round 1 is over"),
        (rage.new_game(), 0, "effort must be above 0"),
        (rage.new_game(), float("nan"), "effort must be above 0"),
        (tiny_game.new_game(), 1, "no solver for High Card"),
    ],
)
def test_what_cannot_be_solved_says_why(game, effort, cause):
    with pytest.raises(InputError, match=cause):
        lab.solve(game, effort=effort)
