"""The sandbox: set up by tapping, play any seat, try another line, and share."""

import random

import pytest
import traitlets
from hypothesis import given, settings

from cardkit import InputError, bots, own_trumps, rage
from cardkit.core.game import history
from cardkit.files.saved_games import from_text, to_text
from cardkit.play.sandbox.codes import SharedPosition, from_code, to_code
from cardkit.play.sandbox.contract import sandboxing
from cardkit.play.sandbox.widget import SandboxPanel
from cardkit.widgets import Replay, Sandbox, Table
from tests import tiny_game
from tests.clicking import (
    announced,
    click,
    control,
    downloaded,
    html,
    labels,
    settle,
    text,
    tick,
    upload,
)
from tests.coached_games import any_game, played

LAST_NIGHT = (
    *("Green", "green 15", "Blue", "blue 12", "Yellow", "yellow 3"),
    *("Add to the trick", "Red", "red 7", "Purple", "purple 2"),
    *("Choose the trump", "Green"),
    *("Ada's bid: not yet", "1", "0", "2"),
    "Ask the coach",
)
DUCK = rage.position(["R8 R12", "R9 B1"], "G5", bids=[0, 1], leader=1).play("R9")


def test_last_nights_decision_takes_eighteen_taps():
    sandbox = Sandbox(rage)
    click(sandbox, *LAST_NIGHT)
    game = sandbox.game
    assert len(LAST_NIGHT) == 18
    assert (game.to_act, game.trump, game.bids) == (0, "green", (1, 0, 2))
    assert [(play.seat, str(play.card)) for play in game.trick] == [(1, "R7"), (2, "P2")]
    advice = bots.hint(game.view(0))
    assert advice.why in text(sandbox)
    click(sandbox, "Follow the advice")
    assert sandbox.game == game.play(advice.move)


def test_unknown_cards_fit_what_was_played_and_never_change_the_advice():
    sandbox, hands, views = Sandbox(rage), set(), set()
    click(sandbox, *LAST_NIGHT)
    for _ in range(30):
        click(sandbox, "Draw the unknown cards again")
        assert all(card.colour != "red" for card in sandbox.game.hands[2])
        hands.add(sandbox.game.hands)
        views.add(sandbox.game.view(0))
    assert (len(hands), len(views)) == (30, 1)


def test_an_impossible_position_says_why_and_keeps_what_was_entered():
    sandbox = Sandbox(DUCK)
    click(sandbox, "Set up", "Ada's bid: 0", "7")
    assert sandbox.game is None
    assert "Ada's bid must be a whole number from 0 to 2" in text(sandbox)
    assert {"Ada's hand: red 12", "Trick: red 9"} <= set(labels(sandbox))
    assert not {"Play", "Share", "Ask the coach"} & set(labels(sandbox))
    click(sandbox, "Undo", "Play")
    assert sandbox.game == DUCK


def test_a_card_is_changed_removed_or_made_unknown():
    sandbox = Sandbox(rage.position(["R8 R12", "R9 B1"], "G5"))
    click(sandbox, "Set up", "Ada's hand: red 8", "Red")
    assert "red 9" not in labels(sandbox)
    click(sandbox, "Mad", "Ben's hand: red 9", "Unknown")
    assert "Ben's hand: unknown card" in labels(sandbox)
    click(sandbox, "Ben's hand: unknown card", "Remove", "Ada's hand: red 12", "Remove")
    assert str(sandbox.game.hands) == "((mad,), (B1,))"


def test_a_wild_and_a_change_in_the_trick_ask_for_what_they_need():
    sandbox = Sandbox(rage.position(["R8", "?", "?"], "G5", bids=[0, 0, 0]))
    click(sandbox, "Set up", "Ben's hand: " + sandbox.game.hands[1][0].name, "Remove")
    click(sandbox, "Cleo's hand: " + Sandbox(sandbox.game).game.hands[2][0].name, "Remove")
    click(sandbox, "Add to the trick", "Wild", "Red", "red 16", "Change")
    assert "The Change in this trick turned up a card" in text(sandbox)
    click(sandbox, "Add to the stock", "Blue", "blue 4")
    assert (sandbox.game.trump, sandbox.game.winning) == ("blue", 1)


def test_a_changes_new_colour_is_enough_and_a_number_may_follow():
    sandbox = Sandbox(rage.position(["change R8", "R9 B1"], "G5", bids=[0, 0]))
    click(sandbox, "Set up", "Add to the stock", "Yellow", "Blue", "blue 4", "Purple", "Done")
    assert [it for it in labels(sandbox) if it.startswith("Stock")][-2:] == [
        "Stock: blue 4",
        "Stock: purple",
    ]
    blank = sandboxing(rage).blank(rage.Rules(), ("Ada", "Ben"))
    draft = blank.put("hand0", "R8").put("trick", "change").put("trump", "green")
    code = to_code(SharedPosition(draft.put("bid0", 0).put("bid1", 0).put("stock", "blue")))
    assert (code[:2], from_code(code).game.trump) == ("v2", "blue")


def test_the_best_line_plays_itself_to_what_the_marks_promised():
    sandbox = Sandbox(rage.position(["R9 R2", "R5 B1"], "G5", bids=[2, 0]))
    click(sandbox, "Sure scores")
    assert "-5 red 2 +12 red 9" in text(sandbox)
    click(sandbox, "Play the best line", "Back")
    assert not tick(sandbox)
    click(sandbox, "Play the best line")
    settle(sandbox)
    assert sandbox.game.scores[0] == 12
    assert "scores" not in announced(sandbox)


def test_half_the_bids_settle_whose_turn_it_is():
    sandbox = Sandbox(rage)
    click(sandbox, "Wild", "Ben's bid: not yet", "1", "Done")
    assert (sandbox.game.to_act, sandbox.game.dealer) == (2, 0)


def test_own_trumps_is_set_up_by_tapping():
    sandbox = Sandbox(own_trumps)
    click(sandbox, "Blue", "blue 7", "blue 12", "Add to the stack", "blue 6", "blue 9")
    click(sandbox, "One player fewer", "Ben's cards taken: 0", "+5", "+1", "Ada's total: 0", "+10")
    click(sandbox, "Ada's trump: red", "Green", "Ask the coach")
    wanted = own_trumps.position(
        ["B7 B12", "? ? ?"], "GR", stack="B6 B9", taken=[0, 6], scores=[10, 0]
    )
    assert sandbox.game == wanted
    assert "lue 12 beats blue 9" in text(sandbox)


def test_the_rules_change_and_the_cards_stay():
    sandbox = Sandbox(rage.position(["wild", "R9"], "G5"))
    click(sandbox, "Change the rules")
    edition = control(sandbox, "Rules")
    first, edition.value = edition.value, "amigo"
    assert sandbox.game is None
    click(sandbox, "One player more")
    assert (sandbox.game.rules, str(sandbox.game.hands[0])) == (
        rage.Rules.preset("amigo"),
        "(wild,)",
    )
    click(sandbox, "Undo", "Undo")
    assert (edition.value, sandbox.game.rules) == (first, rage.Rules())


def test_two_lines_stay_side_by_side_with_what_each_scored():
    sandbox = Sandbox(DUCK)
    click(sandbox, "red 12", "Play it out", "Start", "red 8")
    assert "Red 12 On show Red 8 Ada -3 points bid 0, took 2 10 points" in text(sandbox)
    click(sandbox, "Show the other line", "Play it out")
    assert sandbox.game.scores[0] == -3


@pytest.mark.parametrize("taps", [("Play it out",), ("Back", "Back"), ("Back", "Back", "Next")])
def test_start_goes_to_the_position_that_was_entered(taps):
    click(sandbox := Sandbox(rage), *LAST_NIGHT)
    entered = sandbox.game
    assert "Start" not in labels(sandbox)
    click(sandbox, *taps, "Start")
    assert sandbox.game == entered


def test_no_line_takes_the_place_of_another():
    sandbox = Sandbox(rage.position(["R1 R2 R3 R4", "G1 G2 G3 G4"], bids=[1, 1]))
    click(sandbox, "red 1", "green 1", "Back", "green 2", "red 4")
    for number in (2, 3, 4):
        click(sandbox, "Start", f"red {number}")
    assert "These are 3 of 4 lines." in text(sandbox)
    click(sandbox, "Show the next line")
    assert "On show Red 1 Red 2 Red 3" in text(sandbox)
    assert "Move 1 of 3" in text(sandbox)
    click(sandbox, "green 3")
    assert "Green 1 Green 2 On show Green 3" in text(sandbox)


def test_undo_brings_back_the_lines_of_the_cards_as_they_were():
    sandbox = Sandbox(DUCK)
    click(
        sandbox, "red 12", "Start", "red 8", "Set up", "Ada's hand: red 8", "Red", "red 3", "Play"
    )
    assert "On show" not in text(sandbox)
    assert "press Set up and Undo" in text(sandbox)
    click(sandbox, "red 3", "Set up", "Undo", "Play")
    assert "Red 12 On show Red 8" in text(sandbox)


FIRST_TRICK = rage.position(["R1 G1", "R2 G2", "R3 G3"], "B5", bids=[1, 0, 0]).play("R1", "R2")


def test_in_the_first_trick_a_card_is_taken_out_and_put_back_under_the_same_dealer():
    sandbox = Sandbox(FIRST_TRICK)
    click(sandbox, "Set up", "Trick: red 2", "Remove")
    assert (sandbox.game.dealer, sandbox.game.to_act, sandbox.game.trick[0].seat) == (2, 1, 0)
    click(sandbox, "Add to the trick", "Red", "red 9")
    assert (sandbox.game.dealer, sandbox.game.to_act) == (2, 2)


def test_in_the_first_trick_the_dealer_and_the_turn_move_together_in_plain_sight():
    sandbox = Sandbox(FIRST_TRICK)
    click(sandbox, "Set up", "Dealer: Cleo", "Ada")
    assert (sandbox.game.dealer, sandbox.game.to_act) == (0, 0)
    click(sandbox, "Ben is to play")
    assert (sandbox.game.dealer, sandbox.game.to_act) == (1, 1)
    assert "Dealer: Ben" in labels(sandbox)


def test_its_game_is_observed_set_and_linked():
    sandbox, other, seen = Sandbox(rage), Sandbox(DUCK), []
    sandbox.observe(lambda change: seen.append(change.new), "game")
    sandbox.game = DUCK
    click(sandbox, "red 8", "Back")
    assert seen == [DUCK, DUCK.play("R8"), DUCK]
    traitlets.link((sandbox, "game"), (other, "game"))
    click(other, "red 12")
    assert sandbox.game == DUCK.play("R12")
    other.game = None
    assert "Give a player a card" in text(sandbox)


@pytest.mark.parametrize("bad", [3, DUCK.view(0), own_trumps.new_game(seed=1)])
def test_a_game_that_is_refused_changes_nothing(bad):
    before = html(sandbox := Sandbox(DUCK))
    with pytest.raises(InputError, match="Expected a game of Rage"):
        sandbox.game = bad
    assert (sandbox.game, html(sandbox)) == (DUCK, before)


ROUNDS = [rage.new_game(4, 7, rage.Rules(hand_sizes=[5])), own_trumps.new_game(3, 7)]


def moments(game):
    states = history(played(game, moves=30))
    return [each for each in states if each.round == 1 and not each.round_is_over]


@pytest.mark.parametrize("game", ROUNDS, ids=["rage", "own trumps"])
def test_the_dealer_stays_in_a_draft_its_code_and_its_file(game):
    form = sandboxing(game)
    for moment in moments(game):
        back = from_code(to_code(SharedPosition(form.draft(moment)))).game
        assert (back.dealer, back.to_act) == (moment.dealer, moment.to_act)
        assert from_text(to_text(back)).game == back
        assert bots.make("shrewd")(back.view(back.to_act)) in back.legal_moves()


def test_the_dealer_can_be_chosen_only_once_the_round_is_under_way():
    sandbox = Sandbox(own_trumps.position(["B12", "O6", "G7"], stack="B9"))
    click(sandbox, "Set up", "Dealer: Cleo", "Ben")
    assert (sandbox.game.dealer, sandbox.game.to_act) == (1, 0)
    with pytest.raises(InputError, match="left of the dealer begins"):
        rage.position(["R1", "R2", "R3"], dealer=1)


@pytest.mark.parametrize("game", ROUNDS, ids=["rage", "own trumps"])
def test_from_a_seat_no_card_that_has_been_played_is_dealt_again(game):
    late = moments(game)[-8]
    held = {card for hand in late.hands for card in hand}
    gone = {card for hand in game.hands for card in hand if card.colour} - held
    sandbox = SandboxPanel(late, seat=0)
    for _ in range(8):
        assert gone.isdisjoint(card for hand in sandbox.game.hands for card in hand)
        click(sandbox, "Draw the unknown cards again")


def test_it_does_not_open_where_the_unknown_cards_could_only_be_the_other_hand():
    table = Table(own_trumps.new_game(["Ann", "Bob"], 7), humans=[0, 1])
    click(table, "Show Ann's cards", "Open in the sandbox")
    assert "Bob holds every card that you have not seen" in text(table)
    assert not [
        card for card in table.game.hands[1] if f"{card.name} " in text(table) and card.number != 6
    ]


def test_with_totals_the_coach_can_play_to_win():
    game = rage.position(["G9", "?"], "G5", scores=[30, 45])
    sandbox = Sandbox(game)
    click(sandbox, "Ask the coach", "And to win the game, if this is its last round?")
    assert bots.hint(game.view(0), aim="win").summary in text(sandbox)


def test_secret_bids_are_on_show():
    sandbox = Sandbox(rage.position(["R8", "R9"], bids=[0, 1], rules=rage.Rules(bids="hidden")))
    assert "Ben 0 pts Bid 1" in text(sandbox)


def test_the_coach_answers_for_what_the_editor_shows():
    sandbox = Sandbox(DUCK)
    click(sandbox, "red 12", "Play it out", "Set up", "Ask the coach")
    assert sandbox.game == DUCK
    assert "red 8 stays under red 9" in text(sandbox)


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(any_game())
def test_any_moment_comes_back_from_its_draft(game):
    game = next(state for state in reversed(history(game)) if not state.round_is_over)
    form = sandboxing(game)
    try:
        back = form.game(form.draft(game))
    except InputError:
        # A draft holds no renege, no trick that nobody took, and at least one card.
        told = [event.rule.id for event in game.events]
        assert {"rage.renege", "rage.colourless"} & set(told) or not any(game.hands)
    else:
        assert (back.hands, back.to_act) == (game.hands, game.to_act)
        assert game.legal_moves()[0].label.startswith("bid") or (
            back.legal_moves() == game.legal_moves()
        )


@pytest.mark.parametrize("game", [rage, own_trumps])
def test_from_a_seat_it_shows_nothing_that_the_seat_cannot_see(game):
    hands = {rage: ["R8 change", "R9 B1", "R2 Y4"], own_trumps: ["R8 B7", "R9 B9", "R7 G6"]}[game]
    twins = [game.position(each) for each in (hands, [hands[0], hands[2], hands[1]])]
    one, other = (SandboxPanel(twin, seat=0) for twin in twins)
    assert one.game == other.game
    assert one.game.hands[0] == twins[0].hands[0]


def test_one_round_of_a_real_game_is_saved_under_a_name_of_its_own():
    game = played(rage.new_game(3, 7, rage.Rules(hand_sizes=(3, 2, 1))), moves=18)
    sandbox = Sandbox(game)
    click(sandbox, "Play it out", "Share", "The finished round")
    name, content = downloaded(sandbox, "Save as a game")
    saved = from_text(content).game
    assert (name, saved.seed, saved.scores) == ("rage-sandbox.json", None, sandbox.game.scores)
    assert sandbox.game.round == 2


def test_a_saved_game_opens_and_another_games_is_named():
    sandbox = Sandbox(rage)
    upload(sandbox, "duck.json", to_text(DUCK).encode())
    assert sandbox.game == DUCK
    upload(sandbox, "own.json", to_text(own_trumps.new_game(seed=1)).encode())
    assert "own.json is a game of Own Trumps" in text(sandbox)


def test_a_replay_opens_it_at_the_move_on_show():
    replay = Replay(played(DUCK))
    click(replay, "Next", "What if?", "red 12")
    assert "Red 8 On show Red 12" in text(replay)
    click(replay, "Back to the replay")
    assert replay.game == DUCK


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (DUCK.view(0), "whole game"),
        (tiny_game.new_game(), "no sandbox for"),
        (3, "Expected a game"),
    ],
)
def test_bad_input_is_named(game, cause):
    with pytest.raises(InputError, match=cause):
        Sandbox(game)


def click_about(game, seed, clicks):
    chance, sandbox, possible = random.Random(seed), Sandbox(game), 0
    for _ in range(clicks):
        choices = [each for each in labels(sandbox) if each not in ("Deal", "Open a saved game")]
        # Left to chance, a walk from an empty table may never give anyone a card.
        choices += [each for each in choices if each in ("Wild", "Add to Ada's hand")] * 8
        click(sandbox, chance.choice(choices))
        if (now := sandbox.game) is None:
            assert "ck-message" in html(sandbox)
        else:
            possible += 1
            assert from_text(to_text(now)).game == now
    return possible


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [rage, own_trumps, DUCK, own_trumps.position(["B7 O8", "? ?"], led="blue")]
)
def test_no_run_of_clicks_gives_a_traceback_or_an_impossible_game(game, monkeypatch):
    monkeypatch.setenv("CARDKIT_SITE", "https://school.example/")
    assert sum(click_about(game, seed, 50) for seed in range(2)) > 10


@pytest.mark.parametrize("game", ROUNDS, ids=["rage", "own trumps"])
def test_the_coach_still_knows_the_played_cards_once_the_cards_are_changed(game):
    late = moments(game)[-8]
    seat, name = late.actor, late.names[late.actor]
    click(sandbox := Sandbox(late), "Set up", f"{name}'s total: 0", "+1", "Play")
    assert sandbox.game.scores != late.scores
    for opened in (sandbox, SandboxPanel(late, seat=seat)):
        shared = from_code(to_code(opened.game)).game
        for back in (opened.game, shared, from_text(to_text(opened.game)).game):
            assert back.view(seat).unseen == late.view(seat).unseen


def test_a_card_that_has_gone_can_be_put_back_in_a_hand():
    game = rage.position(["R9 B1", "R8 B2"], "G5", bids=[1, 1]).play("R9", "R8")
    click(sandbox := Sandbox(game), "Set up", "Ada's hand: blue 1", "Red", "red 8")
    assert str(sandbox.game.hands) == "((R8,), (B2,))"
    assert [it for it in labels(sandbox) if "gone:" in it] == ["Cards that have gone: red 9"]


@pytest.mark.parametrize("seat", [None, 0])
def test_a_full_table_that_has_turned_up_much_of_its_stock_can_be_edited(seat):
    game = played(rage.new_game(11, 10), moves=44)
    back = sandboxing(game).game(sandboxing(game).draft(game, seat))
    assert back.view(0).unseen == game.view(0).unseen
