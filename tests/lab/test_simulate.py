import sys

import numpy as np
import pytest

from cardkit import InputError, bots, lab, own_trumps, rage
from cardkit.bots.kernel import deal_code
from cardkit.core.descriptor import describe
from cardkit.lab import reports, runs
from tests import tiny_game
from tests.lab.interrupting import interrupting_at

SHORT = rage.Rules(hand_sizes=[4, 2, 1], tie_break="most_exact_bids")
MIXED = ["steady", "random", "steady"]


def same(one, other):
    assert one.rounds.keys() == other.rounds.keys()
    pairs = [(one.codes, other.codes), (one.scores, other.scores), (one.won, other.won)]
    pairs += [(one.rounds[name], other.rounds[name]) for name in one.rounds]
    return all(np.array_equal(*pair) for pair in pairs)


def test_a_deal_code_replays_its_game_on_the_engine():
    result = lab.simulate(rage.Rules(), ["steady"] * 4, games=3, seed=9, details=True)
    assert result.codes.tolist() == [deal_code(9, game) for game in range(3)]
    game = rage.new_game(4, seed=int(result.codes[2]))
    trumps = [sum(card.colour is game.trump for card in hand) for hand in game.hands]
    while not game.is_over:
        game = game.play(bots.make("steady")(game.view(game.to_act)))
    assert tuple(result.scores[2]) == game.scores
    assert tuple(np.flatnonzero(result.won[2])) == game.winners
    assert result.rounds["trumps"][2, 0].tolist() == trumps
    assert [tally.summary for tally in game.score_sheet[4]] == [
        f"bid {bid}, took {tricks}"
        for bid, tricks in zip(
            result.rounds["bid"][2, 4], result.rounds["tricks"][2, 4], strict=True
        )
    ]


@pytest.mark.parametrize("rules", [SHORT, own_trumps.Rules(after_pass="any")], ids=repr)
def test_a_function_on_the_engine_gives_what_its_twin_gives_in_the_kernel(rules):
    def by_hand(view):
        return bots.make("steady")(view)

    on_engine = lab.simulate(rules, [by_hand, *MIXED[1:]], games=16, seed=3, details=True)
    assert same(on_engine, lab.simulate(rules, MIXED, games=16, seed=3, details=True))
    assert on_engine.bots == ("by_hand", "random", "steady")
    assert np.array_equal(on_engine.rounds["points"].sum(axis=1), on_engine.scores)


def test_results_depend_on_neither_workers_nor_chunks(monkeypatch):
    whole = lab.simulate(SHORT, MIXED, games=250, seed=1, details=True, workers=1)
    monkeypatch.setattr(runs, "ROUNDS_A_TASK", 300)
    monkeypatch.setattr(runs, "_ROUNDS_AN_UNCOMPILED_TASK", 300)
    assert same(whole, lab.simulate(SHORT, MIXED, 250, 1, details=True, workers=3))


def test_a_long_run_shows_its_progress_unless_told_not_to(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(reports, "_QUIET_SECONDS", 0)
    lab.compare(SHORT, "fundex", games=20, progress=False)
    assert "games" not in capsys.readouterr().err
    lab.compare(SHORT, "fundex", games=20)
    assert "0 of 20 games" in capsys.readouterr().err


def test_rounds_that_were_not_kept_say_how_to_get_them():
    with pytest.raises(KeyError, match="details=True"):
        lab.simulate(SHORT, games=2).rounds["bid"]
    with pytest.raises(KeyError, match="Did you mean 'bid'"):
        lab.simulate(SHORT, games=2, details=True).rounds["bids"]


def test_other_rules_and_bots_meet_the_same_deals_and_other_seeds_do_not():
    one = lab.simulate(SHORT, MIXED, games=500, seed=1, details=True)
    other = lab.simulate(SHORT.replace(miss_points=0), ["random"] * 3, 500, 1, details=True)
    assert np.array_equal(one.rounds["trumps"], other.rounds["trumps"])
    assert len({*one.codes, *lab.simulate(SHORT, MIXED, games=500, seed=2).codes}) == 1000


@pytest.mark.parametrize("first", ["steady", bots.make("steady")], ids=["kernel", "engine"])
def test_an_interrupt_keeps_the_finished_games_and_spoils_nothing(first, monkeypatch, recwarn):
    with monkeypatch.context() as patch:
        patch.setattr(runs, "progress_bar", interrupting_at(1))
        cut = lab.simulate(SHORT, [first, "random"], 200_000, details=True, workers=2)
    whole = lab.simulate(SHORT, ["steady", "random"], len(cut.scores), details=True)
    assert (cut.interrupted, whole.interrupted) == (True, False)
    assert same(cut, whole)
    assert "games (interrupted)" in repr(cut)
    assert not recwarn


def test_an_interrupt_stops_a_comparison(monkeypatch):
    monkeypatch.setattr(runs, "progress_bar", interrupting_at(1))
    with pytest.raises(KeyboardInterrupt):
        lab.compare(SHORT, "fundex", games=50_000)


def test_shrewd_plays_unless_told_otherwise():
    assert lab.simulate(SHORT, games=1).bots == ("shrewd",) * 4
    assert lab.simulate(SHORT.replace(max_players=3), games=1).bots == ("shrewd",) * 3
    assert set(lab.simulate(tiny_game, games=1).bots) == {"steady"}


def cards_played(games, seat):
    rows = [row for row in lab.rows(games) if row["seat"] == seat]
    return [[r["card"] for r in rows if r["game"] == game] for game in range(len(games.codes))]


def test_from_a_position_the_named_cards_stay_and_the_unknown_ones_are_drawn_afresh():
    position = rage.position(["G15 G14", "B1 ?"], "G5", bids=[3, 0], taken=[1, 0], scores=[50, 0])
    games = lab.simulate(position, games=30, details=True)
    assert all(sorted(hand) == ["G14", "G15"] for hand in cards_played(games, 0))
    theirs = cards_played(games, 1)
    assert all("B1" in hand and "G5" not in hand for hand in theirs)
    assert len({card for hand in theirs for card in hand}) > 20
    assert np.median(games.rounds["tricks"][:, 0, 0]) == 3
    assert [row["total"] for row in lab.rows(games, by="round")] == games.scores.ravel().tolist()


def test_what_the_moves_have_shown_is_not_drawn_again():
    position = rage.position(["R9 change R3", "? ? ?"], "green", bids=[1, 0], seed=2)
    position = position.play("R9", position.hands[1][0], "change")
    assert position.moves[1].card.colour != "red"
    for code in range(30):
        again = position._redrawn(code)
        assert (again.moves, again.trump_card) == (position.moves, position.trump_card)
        assert all(card.colour != "red" for card in again.hands[1])
    assert len({position._redrawn(code).hands for code in range(30)}) > 20


def test_an_own_trumps_position_is_played_from_too():
    position = own_trumps.position(["B7 B12 O8", "? ? ?"], stack="B6 B9", taken=[4, 6]).play("B12")
    games = lab.simulate(position, games=20, details=True)
    assert ((games.rounds["taken"] + games.rounds["left"]).sum(axis=2) == 18).all()
    assert len({tuple(hand) for hand in cards_played(games, 1)}) > 5


@pytest.mark.parametrize("rules", [SHORT, own_trumps.Rules()], ids=repr)
def test_a_dealt_game_keeps_this_rounds_cards_and_deals_the_later_rounds_afresh(rules):
    game = describe(rules).new_game(2, 7, rules)
    points = lab.simulate(game, games=12, details=True).rounds["points"]
    assert (points[:, 0] == points[0, 0]).all()
    assert (points[:, 1] != points[0, 1]).any()


def test_a_game_with_no_kernel_runs_on_the_engine():
    result = lab.simulate(tiny_game.Rules(), ["steady", "random"], games=5, details=True)
    assert result.scores.shape == (5, 2)
    assert np.array_equal(result.rounds["points"].sum(axis=1), result.scores)


def test_a_package_stands_for_its_classic_rules_and_the_result_says_what_it_is():
    result = lab.simulate(own_trumps, ["steady", "random"], games=10)
    assert result.rules == own_trumps.Rules()
    assert repr(result).startswith("Own Trumps: 10 simulated games")
    assert f"random  {lab.estimate(result.scores[:, 1])}" in repr(result)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"rules": "classic"}, "such as rage.Rules()"),
        ({"rules": rage.Rules}, "such as rage.Rules()"),
        ({"bots": ["stedy"] * 4}, "Did you mean 'steady'"),
        ({"bots": ["steady"] * 12}, "nearest is 11"),
        ({"rules": rage.new_game(seed=1).view(0)}, "view.rules"),
        ({"rules": rage.position(["R1", "R2"], bids=[0, 0]).play("R1", "R2")}, "is over"),
        ({"rules": rage.position(["R1", "R2"]), "bots": MIXED}, "has 2 players"),
        ({"games": 0}, "nearest is 1"),
        ({"games": 1e6}, "whole number"),
        ({"games": 10**12}, "games must be"),
        ({"games": 50_000_000, "details": True}, "at a time"),
        ({"seed": -1}, "deal code"),
        ({"workers": 0}, "workers"),
    ],
)
def test_bad_input_is_named(given, message):
    with pytest.raises(InputError, match=message):
        lab.simulate(**{"rules": rage.Rules()} | given)
