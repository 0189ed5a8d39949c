"""Each refusal and event cites the right rule, in words that are true of the cards at hand."""

import pytest

from cardkit import own_trumps
from cardkit.own_trumps import Rules


def start(*hands, **options):
    """Ada's trump is red and Ben's is green."""
    return own_trumps.position(hands, rules=Rules(**options))


BLUE = start("B9", "B6 B7 O6 O7 R8 G6").play("B9")
STRICT = start("G9", "G6 B6", trump_must_beat_own_colour=True).play("G9")


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        (BLUE, "B7", "beat: Blue 7 is lower than blue 9, so it does not beat it."),
        (BLUE, "O7", "beat: Orange 7 cannot beat blue 9: only a higher blue card can."),
        (BLUE, "G6", "trump: Green 6 is your trump. To trump with it, put a second card on top."),
        (BLUE, "B6+B7", "new-stack: Blue is the colour last led"),
        (BLUE, "O7+O6", "new-stack: The lower card goes first: orange 6, then orange 7."),
        (BLUE, "O6+R8", "new-stack: Orange 6 is not your trump"),
        (start("G9", "G6 B6").play("G9"), "G6", "beat: Green 6 is lower than green 9"),
        (STRICT, "G6", "trump-any-rank: In this game a trump must beat its own colour"),
        (
            start("B9", "G6 O6", trump_must_beat_own_colour=True).play("B9"),
            "G6",
            "trump: Green 6 is your trump",
        ),
        (
            start("B9 O6", "O7").play("B9", "pass"),
            "O6",
            "after-pass: Orange 6 cannot start a stack alone. After a pass you need two cards of "
            "one colour, and not red (your trump) or blue (last led).",
        ),
        (
            start("R9 O6", "O7").play("R9", "pass"),
            "O6",
            "after-pass: Orange 6 cannot start a stack alone. After a pass you need two cards of "
            "one colour, and not red (your trump).",
        ),
        (start("B9", "O7").play("B9", "pass", "pass"), "pass", "winner: The last round"),
    ],
)
def test_a_refusal(game, move, words):
    refusal = game.why_not(move)
    assert f"{refusal.rule.id[4:]}: {refusal}".startswith(words)


def test_a_round_told_from_start_to_end():
    game = start("B6 R6 G14 R7", "B7 G6 G7 O6 O7 O8", lone_trump=True, after_pass="any")
    game = game.play("B6", "B7", "R6+G14", "G6+O8", "R7", "O6+O7", "pass", "G7", "pass", "pass")
    assert [f"{event.rule.id[4:]}: {event}" for event in game.events] == [
        "deal: Ben deals round 1.",
        "lead: Ada starts a stack with blue 6.",
        "beat: Ben beats blue 6 with blue 7.",
        "trump: Ada trumps blue 7 with red 6, and puts green 14 on top.",
        "trump-any-rank: Ben trumps green 14 with green 6, and puts orange 8 on top.",
        "trump-needs-two: Ada trumps orange 8 with a last card, red 7.",
        "new-stack: Ben starts a new stack with orange 6 and orange 7.",
        "take: Ada takes the stack of 7 cards, because Ben started a new one.",
        "empty-hand: Ada has no cards, and passes.",
        "pass: Ben takes the stack of 2 cards, because Ada passed.",
        "after-pass: Ben starts a stack with green 7.",
        "empty-hand: Ada has no cards, and passes.",
        "pass: Ben takes the stack of 1 card, because Ada passed.",
        "empty-hand: Ben has no cards, and passes.",
        "round-end: Everyone has passed in a row, so round 1 is over.",
        "score: Ada took 7 cards, had none left, and scores 7 points.",
        "score: Ben took 3 cards, had none left, and scores 3 points.",
        "winner: Ada wins with 7 points.",
    ]


def test_a_last_trump_that_beats_is_one_move_and_a_plain_beat():
    game = start("G9", "G10", lone_trump=True).play("G9")
    assert repr(game.legal_moves()) == "(G10,)"


def test_a_deal_tells_of_each_six_that_moves_and_of_no_other():
    game = own_trumps.new_game(2, seed=1)
    assert list(map(str, game.events)) == [
        "Ben deals round 1, 18 cards each.",
        "Ada hands green 6 to Ben, whose trump is green.",
    ]


def test_between_rounds_the_next_dealer_can_only_deal():
    game = own_trumps.new_game(3, seed=1, rules=Rules(free_pass=True)).play("pass", "pass", "pass")
    assert (game.to_act, repr(game.legal_moves())) == (0, "(deal,)")
    assert game.why_not("pass").rule.id == "own.rounds"
    assert game.events[-4].rule.id == "own.round-end"
    again = game.play("deal", "pass", "pass", "pass")
    assert again.scores == tuple(a.total + b.total for a, b in zip(*again.score_sheet, strict=True))


def test_a_player_who_is_stuck_just_passes():
    assert repr(start("B9", "O7").play("B9", "pass").events[2]) == "<own.pass: Ben passes.>"
