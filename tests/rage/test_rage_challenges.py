"""Reneging, and calling it."""

import pytest

from cardkit import rage
from cardkit.rage import Rules


def start(*hands, **options):
    return rage.position(hands, "G5", bids=[0] * len(hands), rules=Rules(**options))


LED = start("R7 B1 B2", "R9 G7 wild", "Y1 Y2 out").play("R7")


def refused_by(game, move):
    return game.why_not(move).rule.id


def test_a_renege_must_be_asked_for_and_is_never_listed():
    assert refused_by(LED, "G7") == "rage.follow"
    assert LED.why_not("renege G7") is LED.why_not("renege wild=G16") is None
    assert repr(LED.legal_moves()) == "(R9,)"


def test_a_renege_is_refused_for_a_legal_card_or_one_not_held():
    assert refused_by(LED, "renege R9") == "rage.renege"
    assert refused_by(LED.play("R9"), "renege Y1") == "rage.renege"
    assert "do not hold" in str(LED.why_not("renege G8"))
    assert refused_by(LED, "renege wild") == "rage.wild"


def test_a_renege_never_gets_round_the_second_wild():
    game = start("wild B1", "wild R9").play("wild=R1")
    assert (
        refused_by(game, "renege wild=R16") == refused_by(game, "renege wild") == "rage.second-wild"
    )


def test_a_caught_renege_loses_ten_at_once_and_its_card_still_wins():
    game = LED.play("renege G7", "challenge 1 by 0")
    assert (game.scores, game.to_act) == ((0, -10, 0), 2)
    assert str(game.events[-1]).endswith("Ben did hold red, and loses 10 points.")
    assert game.play("Y1").tricks_taken == (0, 1, 0)


def test_a_wrong_challenge_costs_the_challenger_once():
    game = start("R7 B1", "G7 B2", challenge_points=-3).play("R7", "G7", "challenge 1 by 0")
    assert game.scores == (-3, 0)
    game = game.play("B2", "B1")
    assert game.scores == (7, -3)
    assert [tally.total for tally in game.score_sheet[0]] == [7, -3]


def test_a_wild_declared_in_the_led_colour_can_be_challenged():
    assert LED.play("renege wild=R16", "challenge 1 by 2").scores == (0, -10, 0)


def test_each_card_can_be_challenged_once_until_the_next_lead():
    game = LED.play("renege G7", "Y1", "challenge 1 by 0")
    assert refused_by(game, "challenge 1 by 2") == "rage.challenge-window"
    assert game.why_not("challenge 2 by 1") is None
    game = game.play("R9")
    assert refused_by(game, "challenge 2 by 1") == "rage.challenge-window"


def test_a_player_can_be_challenged_again_in_the_next_trick():
    game = start("R7 R8 R9", "B1 B2 B3").play("R7", "B1", "challenge 1 by 0", "R8", "B2")
    assert game.play("challenge 1 by 0").scores == (-20, 0)


@pytest.mark.parametrize(
    ("game", "move", "rule"),
    [
        (LED, "challenge 0 by 1", "rage.challenge-window"),
        (LED, "challenge 1 by 0", "rage.challenge-window"),
        (LED.play("R9"), "challenge 1 by 0", "rage.challenge"),
        (LED.play("renege G7"), "challenge 1 by 1", "rage.challenge"),
        (start("mad B1", "R1 B2").play("mad", "R1"), "challenge 1 by 0", "rage.challenge-window"),
        (start("R7", "B1", "B2").play("R7", "B1"), "challenge 1 by 0", "rage.challenge-window"),
        (start("R7", "B1").play("R7", "B1"), "challenge 1 by 0", "rage.challenge-window"),
        (
            start("R7 R8", "R1 wild", actions_any_time=True).play("R7", "wild=G16"),
            "challenge 1 by 0",
            "rage.challenge",
        ),
    ],
)
def test_what_cannot_be_challenged(game, move, rule):
    assert refused_by(game, move) == rule
    assert move not in map(str, game.view(int(move[-1])).out_of_turn_moves())


def test_only_the_cheat_sees_an_unchallenged_renege():
    cheated = LED.play("renege G7")
    honest = start("R7 B1 B2", "P9 G7 wild", "Y1 Y2 out").play("R7", "G7")
    assert cheated.view(0) == honest.view(0)
    assert cheated.view(0).events == honest.view(0).events
    assert cheated.events[-1].rule.id == cheated.view(1).events[-1].rule.id == "rage.renege"


def test_a_card_is_challenged_once_but_its_player_can_be_again_in_the_next_trick():
    game = rage.position(["R9 R8 R7", "B1 B2 B3", "R1 R2 R3"], "G5", bids=[3, 0, 0])
    game = game.play("R9", "B1", "challenge 1 by 0", "R1")
    assert game.why_not("challenge 1 by 2").rule.id == "rage.challenge-window"
    assert game.play("R8", "B2", "challenge 1 by 2").scores == (-10, 0, -10)
