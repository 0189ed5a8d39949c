"""The table, played by the labels on its buttons."""

import json
import re

import pytest
import traitlets

from cardkit import InputError, bots, own_trumps, rage
from cardkit.bots.hints import hint
from cardkit.files.box import choose_rules
from cardkit.files.learner import choose_name
from cardkit.learn import mark_played
from cardkit.ui.surface import only_surface
from cardkit.widgets import Replay, Review, Sandbox, Table, WinChances
from tests import tiny_game
from tests.clicking import (
    announced,
    click,
    control,
    downloaded,
    html,
    labels,
    play_on,
    play_out,
    settle,
    shown,
    text,
    tick,
)

SHORT = rage.Rules(hand_sizes=[2, 1])


def ben_led(hand, other="R9 B2 B3", **options):
    game = rage.position(hands=[hand, other], trump="G5", bids=[1, 1], leader=1)
    return Table(game.play(other.split()[0]), **options)


def saved_output(table):
    bundle = table._repr_mimebundle_()
    return bundle["text/plain"], bundle["text/html"]


def seating(table):
    """The people's seats and the bots' names, as a saved game has them."""
    saved = json.loads(downloaded(table, "Save")[1])["table"]
    return saved["humans"], saved["bots"]


def seat_label(table, number):
    return next(label for label in labels(table) if label.startswith(f"Player {number}:"))


def open_rules(table):
    click(table, next(label for label in labels(table) if label.endswith("the deal code")))


def set_up(game):
    table = Table(game)
    click(table, "Whole game")
    return table


@pytest.mark.slow
@pytest.mark.parametrize("game", [rage, own_trumps, tiny_game])
def test_any_game_goes_from_set_up_to_a_winner(game):
    finished = []
    table = Table(game, on_finish=finished.append)
    open_rules(table)
    control(table, "Deal code").value = "7"
    while "3 players" not in text(table):
        click(table, "One player more" if "2 players" in text(table) else "One player fewer")
    click(table, "Play now")
    play_out(table)
    assert finished == [table.game]
    assert re.search(r" wins!| share the win!", text(table))
    click(table, "New game")
    assert table.game is None
    open_rules(table)
    assert control(table, "Deal code").value == ""


def test_a_card_that_may_not_be_played_says_why_and_can_be_reneged():
    table = ben_led("R4 G7 Y1", bots=lambda view: view.legal_moves()[0])
    before = table.game
    click(table, "green 7")
    assert table.game == before
    assert str(before.why_not("G7")) in text(table)
    click(table, "Renege: play it anyway")
    assert table.game == before.play("renege G7")


def test_a_lesson_can_leave_out_reneges_and_challenges():
    table = ben_led("R4 G7 Y1", challenges=False)
    click(table, "green 7")
    assert "Renege: play it anyway" not in labels(table)
    game = rage.position(hands=["R7 R8", "B2 B3"], trump="G5", bids=[1, 1]).play("R7", "B2")
    assert "Challenge Ben" in labels(Table(game))
    assert "Challenge Ben" not in labels(Table(game, challenges=False))


def test_a_wild_asks_for_a_colour_and_a_number():
    table = ben_led("wild G7 Y1")
    click(table, "Wild", "Blue", "Take it back", "Wild", "Red", "16")
    assert str(table.game.moves[1]) == "wild=R16"


def test_two_cards_are_picked_in_order_and_can_be_taken_back():
    game = own_trumps.position(hands=["R6 O8 O9", "B9 G6"], trumps="RG", leader=1).play("B9")
    table = Table(game)
    click(table, "red 6", "Take it back")
    assert table.game == game
    click(table, "red 6", "orange 8")
    assert table.game == game.play("R6+O8")


def test_bots_play_one_at_a_time_and_a_finished_trick_stays():
    game = rage.position(hands=["R1 R2", "R9 B2", "R3 B3"], trump="G5", bids=[0, 2, 0])
    table = Table(game)
    click(table, "red 1")
    assert tick(table)
    assert len(table.game.moves) == 2
    settle(table)
    assert len(table.game.moves) == 3
    assert "Ben takes the trick with red 9" in announced(table)
    click(table, "Undo")
    assert table.game == game


def test_the_pace_sets_the_wait_before_a_bot():
    table = Table(rage.new_game(seed=1))
    click(table, "0", "Slow")
    slow = only_surface(table).showing.ms
    click(table, "Fast")
    assert only_surface(table).showing.ms < slow
    click(table, "Step")
    assert not tick(table)
    assert re.search("data-repeat>Continue", html(table)), "Quick taps must all count."
    click(table, "Continue")
    assert len(table.game.moves) == 2


def test_commentary_keeps_the_rule_of_a_move_until_it_is_asked_for():
    table = Table(rage.position(["R7 B1", "R9 B2"], trump="G5", bids=[1, 1]), commentary=True)
    click(table, "red 7", "What has happened")
    rule = table.game.events[-1].rule
    assert "You lead red 7." in text(table)
    assert rule.text not in text(table)
    click(table, "The rule")
    assert text(table).count(rule.text) == 1
    assert rule.text in announced(table)
    click(table, "Continue")
    assert not any(event.rule.text in text(table) for event in table.game.events)


def test_the_score_sheet_itemises_rounds_and_counts_a_challenge_at_once():
    game = rage.position(hands=["R7 R8", "B2 B3"], trump="G5", bids=[2, 1]).play("R7", "B2")
    table = Table(game)
    click(table, "Score sheet", "Challenge Ben")
    assert "So far -10 0 Total -10 0" in text(table)
    play_out(table)
    sheet = text(table).partition("Round Ada Ben")[2]
    assert "2 tricks +2 bid made +10" in sheet
    assert "Total 2 -5" in sheet
    click(table, "Play again")
    assert table.game == game


def test_the_whole_log_can_be_read():
    table = Table(rage.new_game(4, 1, rage.Rules(hand_sizes=[10, 1])), autosave=False)
    play_out(table)
    click(table, "What has happened")
    assert "deals round 1," not in text(table)
    click(table, "Show the whole log")
    assert "deals round 1," in text(table)


HONEST = ["R7 R8 R1", "B2 B3 B4", "Y1 Y2 Y3"]


@pytest.mark.parametrize(
    ("options", "offered"),
    [
        ({}, []),
        ({"bots": bots.make("random")}, []),
        ({"bots_renege": True}, ["Challenge Ben", "Challenge Cleo"]),
        ({"bots": ["steady", bots.make(reneges=True)]}, ["Challenge Cleo"]),
        ({"bots": [lambda view: view.hand[0], "steady"]}, ["Challenge Ben"]),
    ],
)
def test_a_challenge_is_offered_only_against_a_seat_that_could_cheat(options, offered):
    table = Table(rage.position(HONEST, trump="G5", bids=[3, 0, 0]), **options)
    for _ in range(2):
        click(table, "red 8")
        settle(table)
        assert [label for label in labels(table) if label.startswith("Challenge")] == offered
        click(table, "Undo")


def test_a_card_played_before_the_table_opened_may_be_challenged_but_not_the_next():
    table = Table(rage.position(HONEST, trump="G5", bids=[3, 0, 0]).play("R7", "B2"))
    settle(table)
    assert [label for label in labels(table) if "Challenge" in label] == ["Challenge Ben"]
    click(table, "red 8")
    settle(table)
    assert "Challenge" not in text(table)


def test_only_undo_and_hint_stand_outside_the_menu():
    page = html(Table(rage.new_game(seed=1)))
    toolbar = page.partition("ck-toolbar")[2].partition("ck-menu")[0]
    assert re.findall(r">([^<>]+)</button>", toolbar) == ["Undo", "Hint"]


@pytest.mark.parametrize(
    ("bids", "headline", "trophy"),
    [([0, 1], "You made your bid!", True), ([1, 1], "The round is over", False)],
)
def test_a_lessons_round_is_about_the_learners_bid(bids, headline, trophy):
    table = Table(rage.position(["R1", "R9"], trump="G5", bids=bids), on_finish=lambda game: None)
    play_out(table)
    assert table.game.winners == (1,)
    assert headline in text(table)
    assert "Ben wins" not in text(table)
    assert bool(re.search(r'ck-victory">\s*<svg', html(table))) == trophy


def test_the_set_up_starts_with_the_learners_name():
    choose_name("Ben")
    table = set_up(own_trumps)
    click(table, "Play now")
    assert (table.game.names, table.game.trumps) == (
        ("Ben", "Ada", "Cleo"),
        ("red", "green", "blue"),
    )


@pytest.mark.parametrize(
    "game",
    [
        rage.new_game(3, 7, SHORT).play("bid 2"),
        rage.position(["R1 ?", "R9 wild", "? ?"], "G5", bids=[1, 0, 1], scores=[3, 0, 9]),
        own_trumps.new_game(3, 7, own_trumps.Rules(rounds=1), trumps="OGB"),
        own_trumps.position(["B7 B12 O8", "? ? ?"], stack="B6 B9", taken=[4, 6]),
    ],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_given_game_gets_the_learners_name_and_keeps_its_cards_and_saved_output(game, seat):
    plain = Table(game, humans=seat, autosave=False)
    choose_name("Zoë")
    table = Table(game, humans=seat, autosave=False)
    assert table.game == plain.game == game
    assert json.loads(downloaded(table, "Save")[1])["players"][seat] == "Zoë"
    assert saved_output(table) == saved_output(plain)
    for each in (table, plain):
        each.game = each.game.play(each.game.legal_moves()[0])
    assert saved_output(table) == saved_output(plain)
    play_out(table)
    assert "Zoë" in text(table)
    assert "The game is over" in repr(table)
    assert "Zoë" not in repr(table)


def test_a_game_dealt_from_the_set_up_leaves_no_name_in_the_saved_output():
    choose_name("Zoë")
    table = set_up(own_trumps)
    before = saved_output(table)
    click(table, "Play now")
    assert "Zoë" in text(table)
    assert saved_output(table) == before


@pytest.mark.parametrize("way", ["given", "assigned", "ladder", "set-up", "resumed", "again"])
def test_nothing_that_is_made_from_a_tables_game_has_the_stored_name(way):
    choose_name("Zoë")
    dealt, seen = rage.new_game(2, 1, SHORT), []
    if way == "resumed":
        click(Table(dealt), "1")
    table = Table(dealt, on_finish=seen.append) if way in ("given", "again") else Table(rage)
    table.observe(lambda change: seen.append(change.new), "game")
    if way == "assigned":
        table.game = dealt
    if way == "again":
        play_out(table)
    taps = {
        "ladder": ["Play now"],
        "set-up": ["Whole game", "Play now"],
        "resumed": ["Resume"],
        "again": ["Play again"],
    }
    click(table, *taps.get(way, ()))
    play_on(table)
    assert "Zoë" in text(table)
    assert {game.names[0] for game in seen} == {"Ada"}
    for kind in (Table, Review, Replay, Sandbox, WinChances):
        assert "Zoë" not in "".join(saved_output(kind(table.game)))


def test_players_who_were_named_or_share_the_screen_keep_their_names():
    choose_name("Zoë")
    assert Table(rage.new_game(["Jo", "Ben"], 1)).game.names == ("Jo", "Ben")
    for humans in ("Ada", [0, 1], []):
        assert Table(rage.new_game(2, 1), humans=humans).game.names == ("Ada", "Ben")


def test_can_i_still_win_is_one_tap_between_rounds():
    game = rage.new_game(2, 1, rage.Rules(hand_sizes=[1, 1])).play("bid 0", "bid 0")
    table = Table(game.play(*(hand[0] for hand in game.hands)))
    assert "Can I still win?" in html(table).partition("ck-toolbar")[0]
    click(table, "Can I still win?")
    assert "%" in text(table)
    click(table, "Back to the table", "Deal the next round")
    assert "Can I still win?" not in labels(Table(rage.position(HONEST)))


def test_the_sandbox_opens_on_this_moment_and_gives_no_hidden_card_away():
    def opened(other, **options):
        table = Table(rage.position(["R7 R8", other], trump="G5", bids=[1, 1]), **options)
        click(table, "Open in the sandbox")
        return text(table)

    assert "red 8" in opened("B2 B3")
    assert opened("B2 B3") == opened("Y1 mad")
    assert "blue 3" in opened("B2 B3", open_hands=True)
    assert "Open in the sandbox" not in labels(Table(rage.new_game(seed=1), humans=[0, 1]))


def test_the_page_does_not_depend_on_hidden_cards():
    def all_that_is_sent(other, card):
        game = rage.position(hands=["R7 R8 Y1", other], trump="G5", bids=[1, 1])
        table = Table(game.play("R7", card))
        return only_surface(table).showing, saved_output(table)

    assert all_that_is_sent("B2 B3 B4", "B2") == all_that_is_sent("B2 R1 mad", "renege B2")


def test_the_deal_code_is_shown_only_once_the_game_is_over():
    table = Table(rage.new_game(2, 4711, SHORT))
    assert "4711" not in html(table)
    play_out(table)
    assert "Deal code 4711" in text(table)


def test_open_hands_are_shown_and_two_people_hand_the_screen_over():
    game = rage.position(hands=["R7 R8", "B2 B3"], trump="G5", bids=[1, 1])
    assert "blue 2" in text(Table(game, open_hands=True))
    table = Table(game, humans=["Ada", "Ben"])
    click(table, "Show Ada's cards", "red 7")
    assert not re.search("red 8|blue 2", text(table))
    click(table, "Show Ben's cards", "blue 2")


def test_a_hint_is_the_coachs_and_goes_with_the_move():
    table = Table(rage.position(hands=["G15 R2", "R9 B2"], trump="G5"))
    why = hint(table.game.view(0)).why
    click(table, "Hint")
    assert why in text(table)
    click(table, "1")
    assert why not in text(table)
    assert "Hint" not in labels(table), "It is the bot's turn."
    assert "Hint" not in labels(Table(rage.new_game(seed=1), hints=False))


def test_in_the_last_round_a_hint_can_play_to_win():
    game = rage.position(["G15 R2", "R9 B2"], trump="G5", scores=[0, 14])
    table = Table(game)
    click(table, "Hint", "Play to win")
    assert hint(game.view(0), aim="win").summary in text(table)
    assert hint(game.view(0), aim="win").html in html(table)
    click(first_round := Table(rage.new_game(seed=1)), "Hint")
    assert "Play to win" not in labels(first_round)


def test_a_hint_marks_its_card():
    table = ben_led("R4 R12 Y1")
    click(table, "Hint")
    marked = re.findall(r'ck-advised" data-key="(\w+)"', html(table))
    assert marked == [str(hint(table.game.view(0)).move)]


def test_shrewd_plays_unless_told_otherwise_but_a_lessons_hand_keeps_steady():
    tables = [set_up(rage), Table(own_trumps.Rules()), Table(rage, bots="steady")]
    chosen = [seat_label(table, 2).partition(", ")[2] for table in tables]
    assert chosen == ["Shrewd bot", "Shrewd bot", "Steady bot"]
    assert seating(Table(rage.new_game(2, 1))) == ([0], ["shrewd"])
    assert seating(Table(rage.new_game(2, 1), on_finish=mark_played)) == ([0], ["steady"])


def test_each_person_can_review_a_round_and_come_back():
    game = rage.new_game(2, 1, rage.Rules(hand_sizes=[1, 1])).play("bid 0", "bid 0")
    game = game.play(*(hand[0] for hand in game.hands))
    table = Table(game, humans=[0, 1])
    click(table, "Review Ben's play")
    settle(table)
    assert "Review for Ben" in text(table)
    click(table, "Back to the table", "Deal the next round")
    assert "Review for" not in text(table)
    assert table.game == game.play("deal")


def test_a_faulty_bot_is_a_message_and_can_be_asked_again():
    answers = ["B2", "R9"]
    game = rage.position(hands=["R7 R8", "R9 B2"], trump="G5", bids=[1, 1])
    table = Table(game, bots=lambda view: answers.pop(0))
    click(table, "red 7")
    settle(table)
    assert "The bot that plays for Ben cannot make its move" in text(table)
    click(table, "Continue")
    assert table.game == game.play("R7", "R9")


def test_set_up_chooses_names_people_colours_options_and_the_deal():
    table = set_up(own_trumps)
    while "4 players" not in text(table):
        click(table, "One player more")
    click(table, seat_label(table, 4), "A person", seat_label(table, 1), "blue")
    control(table, "Player 1").value = "<b>Zoë</b>"
    assert seat_label(table, 1) == "Player 1: <b>Zoë</b>, A person"
    open_rules(table)
    control(table, "Deal code").value = " 12 "
    click(table, "Change an option")
    next(w for w in shown(table) if getattr(w, "value", None) == "pair").value = "any"
    assert control(table, "Rules").value == "house rules"
    click(table, "Play now", "Show <b>Zoë</b>'s cards")
    names, rules = ["<b>Zoë</b>", "Ben", "Cleo", "Dev"], own_trumps.Rules(after_pass="any")
    assert table.game == own_trumps.new_game(names, 12, rules, trumps="BGRO")


def test_set_up_starts_from_the_familys_box_and_keeps_to_its_players():
    usual = saved_output(Table(rage))
    choose_rules(rage.Rules.preset("amigo"))
    table = set_up(rage)
    assert saved_output(table) == usual
    click(table, "One player fewer")
    assert "3 players" in text(table)
    assert "One player fewer" not in labels(table)
    open_rules(table)
    control(table, "Rules").value = "classic"
    click(table, *["One player more"] * 8)
    control(table, "Rules").value = "fundex"
    click(table, "Play now")
    assert (len(table.game.names), table.game.rules) == (8, rage.Rules.preset("fundex"))


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("Player 1", "Ben", "Two players are called 'Ben'"),
        ("Player 1", " ", "A name is blank"),
        ("Deal code", "seven", "A deal code is a whole number"),
        ("Deal code", "9" * 12, "The nearest is 4294967295"),
        ("Cards in each round", "3, two", "not 'two'"),
        ("Points for a Mad", 5, "Did you mean -5?"),
    ],
)
def test_a_slip_in_the_set_up_is_a_message(field, typed, cause):
    table = set_up(rage)
    if field == "Player 1":
        click(table, seat_label(table, 1))
    else:
        open_rules(table)
        click(table, "Change an option")
    control(table, field).value = typed
    click(table, "Play now")
    assert table.game is None
    assert cause in text(table)


@pytest.mark.parametrize(
    ("given", "options", "cause"),
    [
        (42, {}, "Expected a game"),
        ("rag", {}, "Did you mean 'rage'"),
        (rage.new_game(seed=1).view(0), {}, "the whole game"),
        (rage, {"pace": "quick"}, "There is no pace"),
        (rage, {"open_hands": "no"}, "True or False"),
        (rage, {"on_finish": 1}, "must be a function"),
    ],
)
def test_bad_arguments_name_the_cause(given, options, cause):
    with pytest.raises(InputError, match=cause):
        Table(given, **options)


def test_observers_hear_of_every_move_and_of_each_new_game():
    table, seen = Table(rage.new_game(3, 7)), []
    table.observe(lambda change: seen.append(change.new and len(change.new.moves)), "game")
    click(table, "2")
    settle(table)
    click(table, "Undo", "New game", "Play now")
    assert seen == [1, 2, 3, 0, None, 0]
    assert "game" not in table.get_state()


def test_an_assigned_game_goes_on_the_table_with_the_tables_players():
    table = Table(rage, humans=1, bots="random")
    table.game = game = own_trumps.new_game(2, 1)
    assert game.hands[1][0].name in text(table)
    assert seating(table) == ([1], ["random"])
    table.game = None
    assert "Play now" in labels(table)


def test_an_assigned_last_move_finishes_the_game_as_a_click_does():
    finished = []
    table = ben_led("R4", "R9", on_finish=finished.append)
    table.game = table.game.play("R4")
    assert finished == [table.game]
    assert "Play again" in labels(table)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("rage", "must be a game"),
        (rage.new_game(3, 1).view(0), "the whole game"),
        (rage.new_game(2, 1), "A person's seat"),
    ],
)
def test_a_game_that_is_refused_changes_nothing(value, cause):
    table = Table(game := rage.new_game(3, 7), humans=2)
    before = html(table)
    with pytest.raises(InputError, match=cause):
        table.game = value
    assert (table.game, html(table)) == (game, before)


def test_of_two_linked_tables_only_the_one_that_was_clicked_moves_its_bots():
    first, second = Table(rage.new_game(3, 7)), Table(rage)
    traitlets.link((first, "game"), (second, "game"))
    for clicked, other in ((first, second), (second, first)):
        before = len(clicked.game.moves)
        click(clicked, labels(clicked, barred=False)[0] if before else "2")
        assert not tick(other)
        settle(clicked)
        assert other.game == clicked.game
        assert len(other.game.moves) == before + 3
    click(second, "Undo")
    assert len(first.game.moves) == 3


def test_a_late_continue_cannot_show_the_next_hand():
    game = rage.position(["R1 R2", "R9 B2", "R3 B3"], trump="G5", bids=[0, 2, 0])
    table = Table(game, humans=[0, 2], pace="step")
    click(table, "Show Ada's cards", "red 1")
    surface = only_surface(table)
    go_on = next(act for act in surface.showing.acts if "Continue" in act)
    surface.replay(go_on)
    surface.replay(go_on)
    assert "Show Cleo's cards" in labels(table)


def test_of_many_assigned_moves_only_the_last_is_news():
    table = Table(game := rage.new_game(4, 7))
    table.game = game.play("bid 1", "bid 2", "bid 3")
    assert [str(event) in text(table) for event in table.game.events[-2:]] == [False, True]
