"""Following colour, action cards, and who takes a trick."""

import pytest

from cardkit import rage
from cardkit.rage import Rules


def start(*hands, trump="G5", stock=None, rules=None, **options):
    rules = rules or Rules(**options)
    return rage.position(hands, trump, stock, bids=[0] * len(hands), rules=rules)


def trick(cards, **keywords):
    """A one-card round, played out."""
    moves = cards.split()
    return start(*(move.partition("=")[0] for move in moves), **keywords).play(*moves)


def taker(game):
    return game.tricks_taken.index(1) if any(game.tricks_taken) else None


def cited(game):
    return [event.rule.id for event in game.events]


def legal(game):
    return " ".join(dict.fromkeys(str(move).partition("=")[0] for move in game.legal_moves()))


@pytest.mark.parametrize(
    ("rules", "trump", "cards", "seat", "rule"),
    [
        ("classic", "G5", "R7 R12 B15", 1, "win-led"),
        ("classic", "G5", "R7 R12 G0", 2, "win-trump"),
        ("classic", "G5", "R15 wild=R16", 1, "win-led"),
        ("classic", "G5", "R9 wild=R9", 0, "wild-tie"),
        ("classic", "G5", "R7 G9 out", 0, "win-led"),
        ("classic", "G5", "mad bonus", None, "colourless"),
        ("fundex", "R5", "bonus O7 R15", 2, "win-trump"),
        ("fundex", "R5", "out Y5 wild=Y16", 2, "win-led"),
        ("classic", "G5", "R7 G1 G9 G3", 2, "win-trump"),
        ("classic", "G5", "G15 wild=R16", 0, "win-trump"),
        ("classic", "G5", "mad B2 R15", 1, "win-led"),
        ("classic", None, "R0 G15", 0, "win-led"),
        ("classic", "G5", "wild=R0 wild mad", 0, "win-led"),
        ("amigo", "G5", "R9 wild=R9 R2", 1, "wild-tie"),
        ("amigo", "G5", "wild=G16 wild=G16 G15", 1, "wild-tie"),
        ("amigo", "G5", "mad bonus bonus", 0, "colourless"),
    ],
)
def test_who_takes_the_trick(rules, trump, cards, seat, rule):
    game = trick(cards, trump=trump, rules=rules)
    assert taker(game) == seat
    assert [event.rule.id for event in game.events if event.pauses] == [f"rage.{rule}"]


def test_change_buries_the_old_trump_and_then_the_action_cards_it_turns():
    game = trick("R7 G9 B2 change", stock="mad B4 Y1")
    assert taker(game) == 2
    assert repr(game.stock) == "(Y1, G5, mad)"
    assert "Green 5 and a Mad go under the stock. Blue 4 is turned up" in str(game.events[-7])


def test_change_may_turn_the_same_card():
    game = trick("R7 change", stock="out")
    assert (str(game.trump_card), repr(game.stock)) == ("G5", "(out,)")


def test_with_no_number_card_a_change_finds_no_trump():
    game = trick("R7 change", trump=None, stock="mad out")
    assert (game.trump, repr(game.stock)) == (None, "(mad, out)")
    assert "rage.no-trump-card" in cited(game)


def test_no_trump_is_not_an_out():
    assert taker(trick("R7 B2 change", trump=None, stock="B4")) == 1


def test_a_bonus_goes_to_the_taker_even_after_a_missed_bid():
    assert trick("bonus O7 R15", trump="R5", rules="fundex").scores == (5, 5, 1 + 5)


def test_nobody_takes_a_colourless_trick_and_its_leader_leads_again():
    game = rage.position(["bonus R1", "mad R2"], "G5", bids=[0, 0], leader=1).play("mad", "bonus")
    assert (game.to_act, game.tricks_taken) == (1, (0, 0))
    assert game.play("R2", "R1").scores == (10, -4)


def test_a_leader_who_takes_a_colourless_trick_takes_its_points():
    assert trick("mad mad", colourless_trick="leader").scores == (1 - 5 - 10, 10)


def test_nobody_is_winning_before_the_lead():
    assert start("R1", "R2", colourless_trick="leader").winning is None


def test_the_taker_leads_next():
    game = start("R7 B1", "R9 B2", "R8 B3").play("R7", "R9", "R8")
    assert game.to_act == 1
    assert cited(game.play("B2"))[-1] == "rage.next-lead"


def test_you_must_follow_even_with_a_trump_or_an_action_card():
    game = start("B9 B1 B2 B3", "B4 G15 wild out").play("B9")
    assert legal(game) == "B4"
    assert game.why_not("G15").rule.id == "rage.follow"
    assert str(game.why_not("G15")).startswith("Blue was led and you hold blue 4")
    for move in ("out", "wild=B16", "wild"):
        assert game.why_not(move).rule.id == "rage.action-follow"


def test_actions_any_time_frees_only_the_action_cards():
    game = start("B9 B1 B2 B3", "B4 G15 wild out", actions_any_time=True).play("B9")
    assert legal(game) == "B4 out wild"


def test_a_void_player_may_play_anything():
    assert legal(start("B9 B1 B2 B3", "R4 G15 mad mad").play("B9")) == "R4 G15 mad"


def test_a_card_you_do_not_hold_is_refused():
    assert str(start("B9", "R4").why_not("R4")) == "You do not hold red 4. You may play blue 9."


def test_the_first_card_with_a_colour_sets_the_led_colour():
    game = start("mad R1", "wild B2", "B3 R3").play("mad")
    assert (game.led_colour, legal(game)) == (None, "B2 wild")
    assert legal(game.play("wild=R0")) == "R3"
    assert legal(game.play("B2")) == "B3"


def test_a_wild_may_be_any_colour_from_0_to_16_and_must_say_which():
    game = start("wild wild", "R1 R2")
    assert set(map(str, game.legal_moves())) == {
        f"wild={c}{n}" for c in "ROYGBP" for n in range(17)
    }
    assert game.why_not("wild").rule.id == "rage.wild"


def test_a_second_wild_is_refused_unless_allowed():
    hands = ("wild R1", "wild B2")
    game = start(*hands).play("wild=R3")
    assert legal(game) == "B2"
    assert game.why_not("wild=R16").rule.id == game.why_not("wild").rule.id == "rage.second-wild"
    assert legal(start(*hands, second_wild="allowed").play("wild=R3")) == "B2 wild"


def test_a_hand_of_wilds_plays_one_undeclared():
    game = start("wild R1", "wild wild", wild_cards=3).play("wild=R0")
    assert repr(game.legal_moves()) == "(wild,)"
    assert game.why_not("wild=R16").rule.id == "rage.last-wild"
    assert game.play("wild").tricks_taken == (1, 0)


def test_out_lasts_the_round_and_kills_a_later_change():
    game = start("R7 change", "out G2", stock="B4").play("R7", "out", "change")
    assert (game.trump, game.trump_card, repr(game.stock)) == (None, None, "(B4,)")
    assert cited(game)[-1] == "rage.change-after-out"


def test_change_after_out_buries_the_card_set_aside_first():
    game = trick("out change", stock="mad B4", change_after_out=True)
    assert (game.trump, repr(game.stock)) == ("blue", "(G5, mad)")


def test_an_out_that_lasts_a_trick_is_followed_by_one_new_trump():
    hands = ("G7 R1", "out R2", "change R3", "out R4")
    game = start(*hands, stock="B4 Y1", out_lasts="trick").play("G7", "out", "change")
    assert game.trump is None
    game = game.play("out")
    assert (game.trump, repr(game.stock)) == ("blue", "(Y1, G5)")


def test_no_second_trump_is_turned_if_a_change_already_has():
    game = start("out R1", "change R2", stock="B4 Y1", out_lasts="trick", change_after_out=True)
    assert game.play("out", "change").trump == "blue"


def test_the_trump_turned_after_a_trick_does_not_decide_it():
    game = start("R7 R1", "B9 B1", "out Y2", stock="B4", out_lasts="trick").play("R7", "B9", "out")
    assert (game.tricks_taken, game.trump) == ((1, 0, 0), "blue")


def test_a_view_tells_whether_a_card_would_be_winning():
    view = start("R7 R1 R2", "G9 G1 G2", "G10 G3 out").play("R7", "G9").view(2)
    assert [view.would_win(card) for card in view.playable] == [False, True, False]
    assert view.winning == 1


def test_only_the_seat_to_act_has_playable_cards_and_only_a_card_can_win():
    game = rage.position(["out B1", "out B2", "G1 Y2", "R1 R2"], "G5", bids=[0] * 4, leader=3)
    assert game.view(0).playable == ()
    assert not game.view(3).would_win("bid 1")
    assert game.view(3).would_win("R1")


def test_wilds_any_time_frees_the_wilds_alone_whatever_they_are_declared():
    game = start("B9 B1 B2 B3", "B4 G15 wild out", wilds_any_time=True).play("B9")
    assert [str(card) for card in game.view(1).playable] == ["B4", "wild"]
    assert "must play blue or a Wild" in str(game.why_not("out"))
    assert "not a renege" in str(game.why_not("renege wild=G16"))
    assert "at any time" in str(game.play("wild=G16").why_not("challenge 1 by 0"))
    assert game.play("renege out", "challenge 1 by 0").scores == (0, -10)
