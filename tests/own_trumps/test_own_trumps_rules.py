"""Each rule of Own Trumps, as a hand that a player could read."""

import pytest

from cardkit import InputError, bots, own_trumps
from cardkit.own_trumps import Rules


def start(*hands, **options):
    """Ada's trump is red, Ben's green and Cleo's blue."""
    return own_trumps.position(hands, rules=Rules(**options))


def legal(game):
    return set(map(str, game.legal_moves()))


def refused_by(game, move):
    return game.why_not(move).rule.id


def test_a_whole_round():
    game = own_trumps.position(["B7 B12 O8 O9 R6", "B9 G6 O10 O13"], trumps="RG", leader=0)
    for move, stack, led, taken, rule in [
        ("B7", "B7", "blue", (0, 0), "own.lead"),
        ("B9", "B7 B9", "blue", (0, 0), "own.beat"),
        ("R6+O8", "B7 B9 R6 O8", "blue", (0, 0), "own.trump"),
        ("O10+O13", "O10 O13", "orange", (4, 0), "own.take"),
        ("pass", "", "orange", (4, 2), "own.pass"),
        ("pass", "", "orange", (4, 2), "own.winner"),
    ]:
        assert move != "pass" or legal(game) == {"pass"}
        game = game.play(move)
        assert " ".join(map(str, game.stack)) == stack
        assert (game.led_colour, game.cards_taken, game.events[-1].rule.id) == (led, taken, rule)
    assert (game.scores, game.winners) == ((2, 1), (0,))


def test_the_opening_is_any_one_card():
    game = start("R6 B7 B8", "G6")
    assert legal(game) == {"R6", "B7", "B8"}
    assert refused_by(game, "B7+B8") == "own.lead"


def test_beating_needs_the_top_cards_colour_and_a_higher_number():
    game = start("B9", "B8 B10 O14").play("B9")
    assert legal(game) == {"B10"}
    assert refused_by(game, "B8") == refused_by(game, "O14") == "own.beat"


def test_you_may_beat_or_trump_in_your_own_colour():
    assert legal(start("G9", "G10 B6").play("G9")) == {"G10", "G10+B6"}


def test_a_trump_takes_any_other_card_on_top_and_another_players_trump_is_plain():
    game = start("B9", "G6 G7 R14").play("B9")
    assert legal(game) == {"G6+G7", "G6+R14", "G7+G6", "G7+R14"}
    assert refused_by(game, "G6") == "own.trump"
    assert refused_by(game, "G6+G6") == "own.deck"
    assert "do not hold blue 6" in str(game.why_not("G6+B6"))


def test_a_low_trump_goes_on_its_own_colour_unless_it_must_beat_it():
    hands = ("G9", "G6 G10 B6")
    assert "G6+B6" in legal(start(*hands).play("G9"))
    strict = start(*hands, trump_must_beat_own_colour=True).play("G9")
    assert legal(strict) == {"G10", "G10+G6", "G10+B6"}
    assert refused_by(strict, "G6+B6") == "own.trump-any-rank"
    assert "G6+B6" in legal(start("O9", "G6 B6", trump_must_beat_own_colour=True).play("O9"))


def test_a_last_trump_goes_alone_only_under_lone_trump_and_on_a_stack():
    assert refused_by(start("B9", "G6").play("B9"), "G6") == "own.trump-needs-two"
    assert legal(start("B9", "G6", lone_trump=True).play("B9")) == {"G6"}
    assert legal(start("B9", "G6 O7", lone_trump=True).play("B9")) == {"G6+O7"}
    assert legal(start("B9 R6", "O7", lone_trump=True).play("B9", "pass")) == {"pass"}
    both = start("G9", "G6", lone_trump=True, trump_must_beat_own_colour=True)
    assert legal(both.play("G9")) == {"pass"}


def test_a_new_stack_is_a_rising_pair_of_a_free_colour():
    game = start("B14", "B6 B7 O6 O7 R8").play("B14")
    assert legal(game) == {"O6+O7"}
    for move in ("B6+B7", "O7+O6", "O6+R8"):
        assert refused_by(game, move) == "own.new-stack"


@pytest.mark.parametrize(("led_colour", "pair"), [("bottom", "O6+O7"), ("top", "B6+B7")])
def test_the_colour_last_led_outlasts_its_stack(led_colour, pair):
    game = own_trumps.position(
        ["B14 B6 B7 O6 O7", "G6 O14", "G7"], trumps="RGO", rules=Rules(led_colour=led_colour)
    ).play("B14", "G6+O14", "pass")
    assert legal(game) == {pair}
    assert refused_by(game, ({"O6+O7", "B6+B7"} - {pair}).pop()) == "own.led-colour"


def test_the_stack_goes_to_the_seat_before():
    game = start("O6", "O7", "R6 R7").play("O6", "O7")
    assert game.play("R6+R7").cards_taken == (0, 2, 0)
    assert start("O6", "O7", "R6").play("O6", "O7", "pass").cards_taken == (0, 2, 0)


def test_nobody_who_can_play_may_pass_unless_passing_is_free():
    assert refused_by(start("B6", "B7").play("B6"), "pass") == "own.pass"
    assert legal(start("B6", "B7", free_pass=True).play("B6")) == {"B7", "pass"}


def test_after_a_pass_only_a_new_stack_will_do_or_else_any_one_card():
    hands = ("B14 O6 O7 R6 R7", "B6")
    game = start(*hands).play("B14", "pass")
    assert legal(game) == {"O6+O7"}
    assert refused_by(game, "O6") == refused_by(game, "R6+R7") == "own.after-pass"
    game = start(*hands, after_pass="any").play("B14", "pass")
    assert legal(game) == {"O6", "O7", "R6", "R7"}
    assert refused_by(game, "O6+O7") == "own.after-pass"
    assert game.play("R6").led_colour == "red"


def test_if_the_opener_passes_the_next_seat_opens_with_one_card():
    game = start("", "B6 B7")
    assert refused_by(game, "B6") == "own.empty-hand"
    assert legal(game.play("pass")) == {"B6", "B7"}


def test_the_round_ends_only_on_passes_in_a_row():
    game = start("O14 G6 G7", "R6", "O6").play("O14", "pass", "pass", "G6+G7", "pass", "pass")
    assert not game.is_over
    assert refused_by(game, "deal") == "own.round-end"
    assert game.play("pass").scores == (3, -1, -1)


def test_equal_totals_share_the_win():
    game = start("B6", "B7", free_pass=True).play("pass", "pass")
    assert (game.winners, game.events[-1].rule.id) == ((0, 1), "own.tie")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_three_rounds_with_sixes_handed_over_and_the_deal_moving_left(players):
    game, bot, starts = own_trumps.new_game(players, seed=3), bots.make("random"), []
    while not game.is_over:
        if game.led_colour is None:
            starts.append(game)
        game = game.play(bot(game.view(game.to_act)))
    assert [each.to_act for each in starts] == [n % players for n in range(3)]
    assert game.trumps == ("red", "green", "blue", "orange")[:players]
    for each, dealt in zip(starts, game._script.deals, strict=True):
        assert {len(hand) for hand in dealt} == {36 // players}
        for seat, hand in enumerate(each.hands):
            kept = {c for c in dealt[seat] if c.number > 6 or c.colour not in game.trumps}
            assert set(hand) == kept | {(game.trumps[seat], 6, "")}


def test_a_position_hands_over_no_sixes():
    assert repr(start("G6", "R6").hands) == "((G6,), (R6,))"


@pytest.mark.parametrize("trumps", ["OB", "ob", "orange, blue", "O B", ["orange", "B"]])
def test_trump_colours_may_be_typed_in_several_ways(trumps):
    assert own_trumps.new_game(2, trumps=trumps).trumps == ("orange", "blue")


def test_the_rule_ids_and_their_bases():
    by_basis = {
        "stated": "deck trumps deal sixes lead beat trump new-stack take pass score rounds winner",
        "inferred": "spare-sixes trump-any-rank trump-needs-two empty-hand round-end",
        "house": "led-colour after-pass dealer tie",
    }
    assert {rule.id: rule.basis for rule in own_trumps.rulebook()} == {
        f"own.{name}": basis for basis, names in by_basis.items() for name in names.split()
    }


@pytest.mark.parametrize("trumps", ["OBGR", "o b g r", "orange, blue, green, red", list("OBGR")])
def test_trump_colours_are_letters_or_names(trumps):
    assert own_trumps.new_game(4, 1, trumps=trumps).trumps == ("orange", "blue", "green", "red")


@pytest.mark.parametrize(
    "wrong", [{"trumps": "red"}, {"trumps": {"R", "G"}}, {"trumps": [1, 2]}, {"leader": 2}]
)
def test_a_position_needs_a_colour_for_each_seat_and_a_leader_who_sits_there(wrong):
    with pytest.raises(InputError):
        own_trumps.position(["R7", "G8"], **wrong)


def test_the_last_seat_can_lead_and_the_score_says_what_was_left():
    game = own_trumps.position(["O6 B7", "G8"], leader=1).play("G8", "pass", "pass")
    assert any("had 2 left" in str(event) for event in game.events)
