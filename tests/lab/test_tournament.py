"""Tournaments: fair seats, honest intervals, and bots as people write them."""

import importlib
import os
import random
import sys
import threading
from collections import Counter
from concurrent.futures import Future
from random import choice

import numpy as np
import pandas as pd
import pytest

from cardkit import InputError, bots, lab, own_trumps, rage
from cardkit.lab import runs
from tests import tiny_game
from tests.lab.interrupting import interrupting_at

SHORT = rage.Rules(hand_sizes=[4, 3])


def first_move(view):
    return view.legal_moves()[0]


def test_every_bot_has_every_seat_on_every_deal():
    table = pd.DataFrame(lab.tournament(SHORT, [first_move, "steady", "random"], deals=6).rows)
    assert list(table) == ["deal", "code", "rotation", "seat", "bot", "points", "win"]
    assert len(table) == 6 * 3 * 3
    assert (table.groupby(["deal", "bot", "seat"]).size() == 1).all()
    assert (table.groupby("deal").code.nunique() == 1).all()
    assert table.groupby(["deal", "rotation"]).win.sum().tolist() == pytest.approx([1] * 18)


def test_a_row_replays_on_the_engine():
    rows = lab.tournament(SHORT, [first_move, "steady"], deals=1, seed=5).rows[:2]
    game = rage.new_game(2, rows[0]["code"], SHORT)
    players = [first_move if row["bot"] == "first_move" else bots.make() for row in rows]
    while not game.is_over:
        game = game.play(players[game.to_act](game.view(game.to_act)))
    assert game.scores == tuple(row["points"] for row in rows)


def test_each_bot_gets_each_neighbour():
    names = dict.fromkeys("abcd", "random")
    seated = [row["bot"] for row in lab.tournament(own_trumps, names, deals=90).rows]
    tables = [seated[at : at + 4] for at in range(0, len(seated), 16)]
    left_of_a = Counter(table[(table.index("a") + 1) % 4] for table in tables)
    assert min(left_of_a[name] for name in "bcd") > 18


def test_the_luck_of_the_cards_cancels_between_equal_bots():
    result = lab.tournament(rage, {"one": "steady", "two": "steady"}, deals=20)
    assert result.points["one"].high - result.points["one"].low > 5
    assert result.lead("one", over="two") == lab.Estimate(0, 0, 0)
    assert "too close to call" in repr(result)


def test_intervals_count_a_deal_once():
    result = lab.tournament(SHORT, ["steady", "random", "random"], deals=50)
    by_deal = pd.DataFrame(result.rows).pivot_table("points", "deal", "bot")
    assert result.points["random"].low == pytest.approx(lab.estimate(by_deal.random).low)
    lead = lab.estimate(by_deal.steady - by_deal.random)
    assert result.lead("steady", over="random").low == pytest.approx(lead.low)
    assert f"steady beats random by {lead} points" in repr(result)


def test_the_kernel_and_the_engine_give_one_tournament(monkeypatch):
    line_up = ["steady", "random", "random"]
    in_kernel = lab.tournament(SHORT, line_up, deals=5).rows
    monkeypatch.setattr(runs, "runs_in_kernel", lambda *_: False)
    assert lab.tournament(SHORT, line_up, deals=5).rows == in_kernel


def awkward_bots():
    """Each holds something that differs from one process, or one game, to the next."""
    calls, own, modern = [], random.Random(1), np.random.default_rng(1)

    def counting(view):
        calls.append(1)
        return view.legal_moves()[len(calls) % len(view.legal_moves())]

    def lucky(view):
        luck = random.randrange(9) + np.random.randint(9) + own.randrange(9) + modern.integers(9)
        return view.legal_moves()[(luck + choice(range(9))) % len(view.legal_moves())]

    def unordered(view):
        return next(iter({str(move) for move in view.legal_moves()}))

    class Remembering:
        seen = 0

        def __call__(self, view):
            type(self).seen += 1
            return view.legal_moves()[self.seen % len(view.legal_moves())]

    return [counting, lucky, unordered, Remembering(), bots.make("random", seed=3)]


def test_results_do_not_depend_on_the_workers():
    line_up, state = awkward_bots(), random.getstate()
    one, two, three = (lab.tournament(SHORT, line_up, 8, workers=n).rows for n in (1, 2, 3))
    assert one == two == three
    assert random.getstate() == state
    assert line_up[3].seen == 0


def test_a_bots_own_generator_does_not_give_every_game_the_same_luck():
    own = random.Random(1)

    def first_toss_decides(view):
        if view.is_bidding and own.random() < 0.5:
            raise RuntimeError("tails")
        return view.legal_moves()[0]

    def survives(seed):
        try:
            lab.simulate(rage.Rules(hand_sizes=[1]), [first_toss_decides, "steady"], 1, seed)
        except lab.BotError:
            return False
        return True

    assert {survives(seed) for seed in range(3, 9)} == {True, False}


def test_a_bot_from_the_users_own_file_starts_each_game_afresh(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(
        "TURNS = []\n"
        "def forgetful(view):\n"
        "    TURNS.append(1)\n"
        "    assert len(TURNS) <= 9, 'remembers an earlier game'\n"
        "    return view.legal_moves()[0]\n",
        encoding="utf-8",
    )
    monkeypatch.syspath_prepend(tmp_path)
    bot = importlib.import_module("my_bots").forgetful
    assert lab.tournament(SHORT, [bot, "steady"], deals=10).deals == 10


def test_a_bot_that_raises_leaves_the_position_to_replay():
    def second_card(view):
        return view.legal_moves()[0] if view.is_bidding else view.playable[1]

    with pytest.raises(lab.BotError, match="second_card raised IndexError") as caught:
        lab.tournament(SHORT, [second_card, "steady"], deals=3)
    error = caught.value
    assert error.view == error.game.view(error.seat)
    assert "in second_card, line" in "".join(error.__notes__)
    assert len(caught.traceback) == 2, "this test's call and one of ours"
    with pytest.raises(IndexError):
        second_card(error.view)


def reneging(view):
    barred = [card for card in view.hand if card.colour and card not in view.playable]
    return f"renege {barred[0]}" if view.trick and barred else view.legal_moves()[0]


def speaking_for_another(view):
    suspects = [move.seat for move in view.out_of_turn_moves()]
    third = 3 - view.seat - sum(suspects[:1])
    return f"challenge {suspects[0]} by {third}" if suspects else view.legal_moves()[0]


TEMPTED = rage.position(["R9 B1", "R2 G9"], "G5", stock="", bids=[1, 1])


@pytest.mark.parametrize("verdict", [None, "challenge 1 by 0"])
def test_a_bot_may_renege_and_another_may_challenge_it(verdict):
    def watchful(view):
        return view.legal_moves()[0]

    watchful.challenge = lambda view: verdict
    played = lab.simulate(TEMPTED.play("R9"), [watchful, reneging], games=1)
    ended = TEMPTED.play("R9", "renege G9", *filter(None, [verdict]), "R2", "B1")
    assert tuple(played.scores[0]) == ended.scores


@pytest.mark.parametrize("cheat", [reneging, bots.make("shrewd", reneges=True)])
def test_our_bots_challenge_at_a_table_with_a_cheat_even_one_that_did_not_say_so(cheat):
    rules = rage.Rules(challenge_points=-1000)
    hands = ["R15 B1 B2 B3 B4 B5 B6 B7 B8 B9", "R2 G9 G1 G2 G3 G4 G6 G7 G8 G10"]
    tempted = rage.position(hands, "G5", bids=[0, 10], rules=rules).play("R15")
    assert lab.simulate(tempted, ["shrewd", cheat], games=40).scores[:, 1].min() < -900


def test_among_honest_bots_nobody_challenges():
    rules = rage.Rules(hand_sizes=[9], challenge_points=-1000)
    rows = lab.tournament(rules, [first_move, bots.make("random"), "shrewd"], deals=15).rows
    assert min(row["points"] for row in rows) > -100


def test_a_tournament_from_a_position_gives_each_bot_each_hand():
    position = rage.position(["G15", "?"], "G5", stock="", bids=[1, 1], scores=[100, 0])
    rows = lab.tournament(position, ["shrewd", "random"], deals=2).rows
    assert {(row["bot"], row["points"] > 50) for row in rows if row["seat"] == 0} == {
        ("shrewd", True),
        ("random", True),
    }


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view: "bid 9", "returned 'bid 9'. You hold 4 cards"),
        (lambda view: None, "Is a `return` missing"),
        (speaking_for_another, "not its move to make"),
    ],
)
def test_an_illegal_move_is_named_with_its_reason(bot, message):
    with pytest.raises(lab.BotError, match=message) as caught:
        lab.tournament(SHORT, [bot, "steady", "steady"], deals=20)
    assert caught.value.game.to_act == caught.value.seat


def test_interrupt_keeps_the_deals_that_were_finished(monkeypatch):
    whole = lab.tournament(SHORT, [first_move, "steady", "steady"], deals=5)
    monkeypatch.setattr(runs, "progress_bar", interrupting_at(5))
    cut = lab.tournament(SHORT, [first_move, "steady", "steady"], deals=10_000)
    assert (cut.interrupted, cut.deals, whole.interrupted) == (True, 5, False)
    assert cut.rows == whole.rows
    assert "(interrupted)" in repr(cut)


def test_an_interrupt_before_any_deal_ends_a_looping_bot_and_says_so(monkeypatch):
    def looping(view):
        while True:
            pass

    def interrupt(_future):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Future, "result", interrupt)
        with pytest.raises(KeyboardInterrupt, match="loop for ever"):
            lab.tournament(SHORT, [looping, "steady"], deals=2, workers=1)
    assert lab.tournament(SHORT, [first_move, "steady"], deals=2, workers=1).deals == 2


def test_a_bot_that_ends_its_process_gives_our_error_and_spoils_nothing():
    with pytest.raises(InputError, match="ended suddenly"):
        lab.tournament(SHORT, [lambda view: os._exit(1), "steady"], deals=2, workers=1)
    assert "1 deal, each" in repr(lab.tournament(SHORT, [first_move, "steady"], 1, workers=1))


def test_names_are_kept_apart_and_stay_text():
    twins = [lambda view: view.legal_moves()[0], lambda view: view.legal_moves()[-1]]
    assert set(lab.tournament(SHORT, twins, deals=2).points) == {"lambda", "lambda 2"}
    shown = lab.tournament(SHORT, {"<b>Zoë</b>": "steady", "Ben": "random"}, 2)._repr_html_()
    assert "&lt;b&gt;Zoë" in shown


def test_a_third_game_needs_nothing_more():
    assert lab.tournament(tiny_game, [first_move, "random"], deals=3).deals == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((rage, ["steady"]), "from 2 to 11"),
        ((rage, ["stedy", "random"]), "Did you mean 'steady'"),
        ((rage, "steady"), "one for each seat"),
        ((rage, [3, "steady"]), "function from a view"),
        ((rage, ["steady"] * 2, 10**9), "nearest is 100000"),
        (("classic", ["steady"] * 2), "Expected a rule set"),
        ((rage, [lambda view, lock=threading.Lock(): 0, "steady"]), "cannot be copied"),  # noqa: B008
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        lab.tournament(*arguments)


def test_the_lines_that_a_bot_error_suggests_run_as_they_are(monkeypatch):
    def forgetful(view):
        return None

    with pytest.raises(lab.BotError) as caught:
        lab.tournament(rage.Rules(hand_sizes=[1]), ["random", forgetful], deals=2)
    monkeypatch.setattr(sys, "last_value", caught.value, raising=False)
    _, play_on, _ = caught.value.__notes__[-1].strip().split("\n\n")
    exec(play_on, prompt := {})
    assert prompt["error"] is caught.value
