"""Games as rows of data: the three kinds agree with each other and with the engine."""

import itertools

import pandas as pd
import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.core.game import history
from cardkit.lab.sampling import play_on_engine

SHORT = rage.Rules(hand_sizes=[3, 2])


def table(source, by):
    return pd.DataFrame(lab.rows(source, by))


def test_a_play_says_what_was_trump_and_who_won():
    game = rage.position(["R7 B1", "wild B2", "out B3"], "G5", bids=[1, 0, 2])
    plays = lab.rows(game.play("R7", "wild=R16", "out", "B2"))
    assert plays[1] == {
        **{"game": 0, "round": 1, "trick": 1, "turn": 2, "seat": 1, "player": "Ben"},
        **{"card": "wild", "colour": "red", "number": 16, "led": "red", "trump": None},
        **{"is_trump": False, "bid": 0, "won": True},
    }
    assert (plays[2]["colour"], plays[2]["number"]) == (None, None)
    assert (plays[3]["trick"], plays[3]["won"]) == (2, None)


def test_a_position_in_mid_round_goes_on_from_its_tricks_and_totals():
    game = rage.position(["R7", "R9"], "green", bids=[1, 2], taken=[1, 1], scores=[40, 5])
    game = game.play("R7", "R9")
    assert [row["trick"] for row in lab.rows(game, "trick")] == [3]
    rounds = [(row["bid"], row["tricks"], row["total"]) for row in lab.rows(game, "round")]
    assert rounds == [(1, 1, 51), (2, 2, 17)]


def test_rage_s_plays_tricks_and_rounds_agree():
    games = [play_on_engine(SHORT, ["random"] * 3, code) for code in range(10)]
    plays, tricks, rounds = (table(games, by) for by in ("play", "trick", "round"))
    assert (len(plays), len(tricks), len(rounds)) == (150, 50, 60)
    each = plays.groupby(["game", "round", "seat"])
    assert each["won"].sum().tolist() == rounds["tricks"].tolist()
    assert each["bid"].first().tolist() == rounds["bid"].tolist()
    assert plays[plays["won"]]["seat"].tolist() == tricks["winner"].dropna().tolist()
    assert rounds[rounds["round"] == 2]["total"].tolist() == [n for g in games for n in g.scores]


def test_own_trumps_stacks_hold_the_cards_played_on_them():
    games = [play_on_engine(own_trumps.Rules(), ["random"] * 3, code) for code in range(5)]
    plays, stacks, rounds = (table(games, by) for by in ("play", "trick", "round"))
    played = plays.groupby(["game", "round", "trick"])["card"].agg(" ".join)
    assert played.tolist() == stacks["cards"].tolist()
    assert stacks["size"].sum() == rounds["taken"].sum()


@pytest.mark.parametrize("rules", [SHORT, own_trumps.Rules(rounds=2)])
def test_an_unfinished_game_gives_the_rounds_that_are_scored(rules):
    whole = play_on_engine(rules, ["steady"] * 2, 1)
    for game in history(whole):
        assert lab.rows(game, "round") == lab.rows(whole, "round")[: 2 * len(game.score_sheet)]


@pytest.mark.parametrize("rules", [SHORT, own_trumps.Rules(scoring="taken - 3 * left")])
def test_a_simulation_gives_the_same_rounds_with_or_without_details(rules):
    bots = ["shrewd", "random"]
    kept, replayed = (lab.simulate(rules, bots, 4, details=each) for each in (True, False))
    assert lab.rows(kept, "round") == lab.rows(replayed, "round")
    assert {row["player"] for row in lab.rows(kept)} == set(bots)


def test_what_cannot_be_rows_is_refused():
    def steady(view):
        return view.legal_moves()[-1]

    mine = lab.simulate(SHORT, [steady, "steady"], 3, details=True, workers=1)
    assert len(lab.rows(mine, "round")) == 12
    for source, by, message in [
        (mine, "play", "does not keep your own bots"),
        (lab.simulate(rage, games=10_000), "play", "Simulate at most 9,090"),
        (rage.new_game(seed=1), "tricks", "Did you mean 'trick'"),
        ("games", "play", "rows takes a game"),
        ([rage.new_game(seed=1).view(0)], "play", "rows takes a game"),
    ]:
        with pytest.raises(InputError, match=message):
            lab.rows(source, by)


def test_endless_games_are_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr("cardkit.lab.data_rows.MOST_ROWS", 20)
    game = play_on_engine(SHORT, ["steady"] * 2, 1)
    assert len(lab.rows([game, game])) == 20
    with pytest.raises(InputError, match="more than 20 rows"):
        lab.rows(itertools.repeat(game))
