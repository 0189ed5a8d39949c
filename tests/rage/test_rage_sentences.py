"""Each refusal and event cites the right rule, in words that are true of the cards at hand."""

import pytest

from cardkit import rage
from cardkit.rage import Rules


def start(*hands, stock="B4 Y1", trump="G5", **options):
    return rage.position(hands, trump, stock, [0] * len(hands), rules=Rules(**options))


def told(game, *moves):
    """What these moves bring about, without the scores."""
    news = game.play(*moves).events[len(game.events) :]
    return [f"{e.rule.id[5:]}: {e}" for e in news if not hasattr(e, "points")]


LED = start("R7 B1 B2", "R9 G7 O1", "Y2 Y3 out").play("R7")
FREE = start("R7 B1 B2", "R9 O1 mad", actions_any_time=True).play("R7")
BIDDING = rage.position(["R1 R2", "B1 B2"], rules=Rules(bids="uneven"))
FOLLOW = "follow: Red was led and you hold red 9, so you must play red"


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        (LED, "O1", f"{FOLLOW}."),
        (LED, "G7", f"{FOLLOW}. Even a trump has to wait."),
        (FREE, "O1", f"{FOLLOW} or an action card."),
        (start("R7 R8", "R9 O1", actions_any_time=True).play("R7"), "O1", f"{FOLLOW}."),
        (start("wild R8", "R9 O1").play("wild=R1"), "O1", f"{FOLLOW}."),
        (LED, "R1", "follow: You do not hold red 1. You may play red 9."),
        (start("R7", "B1").play("R7"), "R1", "void: You do not hold red 1. You may play blue 1."),
        (start("R7", "B1"), "R1", "lead: You do not hold red 1. You may play red 7."),
        (start("R7", "B1").play("R7", "B1"), "R7", "winner: The last round has been scored"),
        (
            BIDDING,
            "bid 7",
            "bid: You hold 2 cards, so a bid is from 0 to 2, not 7. "
            "The nearest bid you may make is 2.",
        ),
        (BIDDING.play("bid 2"), "bid 0", "bid: You bid last, and 0 would make the bids add up"),
        (BIDDING.play("bid 0"), "bid 2", "bid: You bid last, and 2 would make the bids add up"),
        (LED, "challenge 0 by 1", "challenge-window: Ada played red 7 before there was a colour"),
        (LED, "challenge 2 by 1", "challenge-window: Cleo has no card in this trick"),
        (
            start("R7", "mad").play("R7", "mad"),
            "challenge 1 by 0",
            "challenge-window: This is the last trick",
        ),
        (
            start("R7", "B1", actions_any_time=True).play("R7", "B1"),
            "challenge 1 by 0",
            "challenge-window: This is the last trick",
        ),
        (
            LED.play("renege O1", "challenge 1 by 0", "Y2"),
            "challenge 1 by 2",
            "challenge-window: Ben has already been challenged",
        ),
    ],
)
def test_a_refusal(game, move, words):
    refusal = game.why_not(move)
    said = f"{refusal.rule.id[5:]}: {refusal}"
    assert said == words if words.endswith(".") else said.startswith(words)


def test_a_number_card_can_be_challenged_when_action_cards_are_free():
    assert FREE.play("renege O1", "challenge 1 by 0").scores == (0, -10)


def test_an_ordinary_trick():
    assert told(start("R7 B1", "R9 B2", "Y2 Y3"), "R7", "R9", "Y2", "B2") == [
        "lead: Ada leads red 7.",
        "follow: Ben plays red 9.",
        "void: Cleo plays yellow 2 instead of red.",
        "win-led: Ben takes the trick with red 9, the highest card of the led colour.",
        "next-lead: Ben leads blue 2.",
    ]


def test_action_cards_that_cannot_win():
    assert told(start("mad", "R9", "bonus", "change"), "mad", "R9", "bonus", "change") == [
        "action-lead: Ada leads a Mad, which sets no colour.",
        "action-lead: Ben plays red 9, which makes red the led colour.",
        "no-win: Cleo plays a Bonus instead of red.",
        "no-colour: Dev plays a Change instead of red.",
        "change: Green 5 goes under the stock. Blue 4 is turned up, so blue is trump.",
        "win-led: Ben takes the trick with red 9, the only red.",
        "mad: Ben gets a Mad with it: -5 when we score.",
        "bonus: Ben gets a Bonus with it: +5 when we score.",
    ]


def test_wilds():
    assert told(start("wild", "wild"), "wild=G0", "wild") == [
        "wild: Ada leads a Wild as green 0.",
        "last-wild: Ben has only Wilds left, and plays one with no colour.",
        "win-trump: Ada takes the trick with a Wild as green 0, the only trump in it.",
    ]


def test_outs_and_what_follows_them():
    assert told(start("out", "out", "mad", "change"), "out", "out", "mad", "change")[1:] == [
        "out: Green is no longer trump: the Out lasts until this round ends.",
        "action-lead: Ben plays an Out.",
        "out: No trump: the Out lasts until this round ends.",
        "action-lead: Cleo plays a Mad.",
        "action-lead: Dev plays a Change.",
        "change-after-out: The Change does nothing, because an Out has cancelled trump.",
        "colourless: No card has a colour, so nobody takes the trick that Ada led.",
    ]
    revived = told(start("out", "change", change_after_out=True), "out", "change")
    assert revived[3].startswith("change-after-out: Green 5 goes under the stock.")


def test_a_trump_is_turned_after_an_outs_trick_but_not_after_the_last():
    game = start("R7 R8", "out B1", out_lasts="trick")
    assert [line.partition(":")[0] for line in told(game, "R7", "out")[-2:]] == ["win-led", "out"]
    assert game.play("R7", "B1", "R8", "out").trump is None


def test_the_opening_of_a_round():
    game = rage.new_game(2, seed=7, rules=Rules(hand_sizes=[53]))
    assert [event.rule.id for event in game.events] == ["rage.rounds", "rage.trump"]
    assert told(game, "bid 3") == ["bid: Ada bids 3."]


def test_the_scores():
    game = start("R7 bonus", "R9 B1").play("R7", "R9", "B1", "bonus")
    assert [f"{event.rule.id}: {event}" for event in game.events[-4:]] == [
        "rage.score-exact: Ada made a bid of 0, and scores 10 points.",
        "rage.score-miss: Ben bid 0 but took 2, and loses 3 points.",
        "rage.bonus: Ben took 1 Bonus, and scores 5 points.",
        "rage.winner: Ada wins with 10 points.",
    ]


def test_everyone_has_seen_the_cards_that_went_under_the_stock():
    game = start("change R1", "change R2", stock="mad B4 Y1 Y2 Y3").play("change", "change")
    assert repr(game.view(0)._table.now.trump.seen) == "(G5, mad, B4)"


def test_a_position_starts_with_no_moves_and_remembers_them_as_typed():
    moves = ["wild=R1", "renege B1", "challenge 1 by 0", "R2"]
    game = start("wild R2", "B1 R9")
    assert game.moves == ()
    assert list(map(str, game.play(*moves).moves)) == moves


def test_bids_are_told_in_turn_and_hidden_ones_stay_hidden_in_the_log():
    game = rage.position(["R1", "R2", "R3"], leader=1)
    assert told(game, "bid 1", "bid 0") == ["bid: Ben bids 1.", "bid: Cleo bids 0."]
    scored = start("R1", "R2", bids="hidden").play("R1", "R2")
    assert "Ben writes down a secret bid." in map(str, scored.view(0).events)


def test_a_broken_tie_says_what_broke_it():
    game = start("R9", "R1", tie_break="most_exact_bids", miss_points=0, zero_bid_points=1)
    won = game.play("R9", "R1").events[-1]
    assert str(won) == "Ben wins with 1 point, with 1 bid made to break the tie."


def test_a_second_bonus_in_a_trick_is_called_another():
    game = rage.position(["R7", "bonus", "bonus", "mad"], "G5", bids=[1, 0, 0, 0])
    events = map(str, game.play("R7", "bonus", "bonus", "mad").events)
    assert [each.partition(":")[0] for each in events if "when we score" in each] == [
        "Ada gets a Bonus with it",
        "Ada gets another Bonus too",
        "Ada gets a Mad with it",
    ]
