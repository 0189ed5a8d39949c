import re

import ipywidgets
import pytest

from cardkit import InputError, learn, own_trumps, rage
from cardkit.files.box import choose_rules
from cardkit.learn.course.index import steps
from cardkit.learn.course.progress import reset_progress
from cardkit.widgets import Puzzle
from tests.clicking import announced, click, html, labels, settle, text, tick
from tests.solving import still

FOLLOW = rage.position(hands=["B9 G2", "B4 R15", "B11 Y0"], trump="R3", bids=[1, 1, 0]).play("B9")
TAKE = rage.position(hands=["B9 G2", "B4 B12", "B11 Y0"], trump="R3", bids=[1, 1, 0]).play("B9")


def test_a_wrong_card_can_be_clicked_and_gets_a_reason_about_these_cards():
    puzzle = Puzzle(
        FOLLOW, ask="What may you play?", goal=learn.play_legally, teaches="rage.follow"
    )
    click(puzzle, "red 15")
    assert "Blue was led and you hold blue 4, so you must play blue." in text(puzzle)
    assert labels(puzzle) == ["red 15", "blue 4", "Hint", "Show me"]
    click(puzzle, "blue 4")
    assert "Yes!" in text(puzzle)
    assert "Solved" in text(puzzle)


def test_a_miss_is_played_one_card_at_a_time_and_can_be_tried_again():
    puzzle = Puzzle(TAKE, goal=learn.take_it)
    click(puzzle, "blue 4")
    assert "You play blue 4." in text(puzzle)
    assert "Not quite" not in text(puzzle)
    assert tick(puzzle)
    assert "Not quite. You played blue 4, but blue 11 is higher." in text(puzzle)
    click(puzzle, "Try again", "blue 12")
    settle(puzzle)
    assert "Yes!" in text(puzzle)


def test_the_first_hint_is_the_rule_or_the_authors_and_the_second_narrows_it_down():
    puzzle = Puzzle(FOLLOW, teaches="rage.follow")
    click(puzzle, "Hint")
    assert "Hint: If you hold a number card of the colour" in text(puzzle)
    click(puzzle, "Hint")
    assert "One way is to play blue 4." in text(puzzle)
    puzzle = Puzzle(FOLLOW, teaches="rage.follow", hint="Any blue?")
    click(puzzle, "Hint")
    assert "Hint: Any blue?" in text(puzzle)


def test_a_hint_says_when_the_goal_is_out_of_reach():
    puzzle = Puzzle(rage.position(hands=["G15", "R2"], trump="G5"), goal=learn.make_your_bid)
    click(puzzle, "0")
    settle(puzzle)
    click(puzzle, "Hint")
    assert "cannot be done from here" in text(puzzle)
    assert "Start again" in labels(puzzle)


def test_show_me_plays_the_answer_but_does_not_solve_the_puzzle():
    heard = []
    puzzle = Puzzle(TAKE, goal=learn.take_it, on_answer=heard.append, on_solve=heard.append)
    click(puzzle, "Show me")
    settle(puzzle)
    assert "One answer: play blue 12." in text(puzzle)
    assert "Solved" not in text(puzzle)
    assert heard == []
    assert labels(puzzle) == ["Now you try"]


def test_picked_cards_stay_up_after_a_wrong_check():
    puzzle = Puzzle(FOLLOW, goal=learn.choose_legal_cards)
    click(puzzle, "red 15", "blue 4", "Check")
    assert "Put back red 15." in text(puzzle)
    click(puzzle, "red 15", "Check")
    assert "Yes!" in text(puzzle)


def test_a_two_card_move_can_be_taken_back_halfway():
    game = own_trumps.position(hands=["B14 O7", "G6 B8 O9"], trumps="RG").play("B14")
    puzzle = Puzzle(game)
    click(puzzle, "green 6", "Take it back", "green 6", "orange 9")
    assert "Yes! You trump blue 14 with green 6, and put orange 9 on top." in text(puzzle)


def test_the_first_answer_and_the_first_solve_are_each_heard_once():
    first, solved = [], []
    puzzle = Puzzle(FOLLOW, on_answer=first.append, on_solve=solved.append)
    click(puzzle, "red 15", "blue 4", "Play it again", "blue 4")
    assert [(a.label, a.right, a.rule.id) for a in first] == [("play red 15", False, "rage.follow")]
    assert [answer.label for answer in solved] == ["play blue 4"]


def test_with_one_try_the_first_answer_stands():
    puzzle = Puzzle(FOLLOW, one_try=True)
    assert labels(puzzle) == ["red 15", "blue 4"]
    click(puzzle, "red 15")
    assert labels(puzzle) == []


def test_a_card_touched_before_the_bid_is_no_answer_but_an_old_code_that_has_it_is_marked():
    puzzle = Puzzle(rage.position(hands=["R9", "R2"]), goal=learn.make_your_bid, one_try=True)
    click(puzzle, "red 9")
    assert "Make your bid first." in text(puzzle)
    assert labels(puzzle) == ["red 9", "0", "1"]
    assert not puzzle.question.judge("R9").right


def test_a_rule_that_differs_in_your_box_is_noted_only_in_the_live_widget():
    def made(teaches):
        return Puzzle(FOLLOW, teaches=teaches)

    plain = made("rage.out")
    choose_rules(rage.Rules.preset("amigo"))
    noted = made("rage.out")
    assert "usual rule. In your Amigo box: Out cancels trump for this trick." in text(noted)
    assert "box" not in text(plain) + text(made("rage.follow"))
    assert still(noted) == still(plain)


def test_a_puzzle_under_another_reading_states_it():
    rules = rage.Rules(wild_tie="last")
    game = rage.position(hands=["R9", "wild"], bids=[0, 0], rules=rules).play("R9", "wild=R9")
    puzzle = Puzzle(game, goal=learn.who_takes_it, teaches="rage.wild-tie")
    assert "just here: If two cards count as the same card, the one played last" in text(puzzle)
    choose_rules(rules)
    assert "just here" not in text(Puzzle(game, goal=learn.who_takes_it, teaches="rage.wild-tie"))


def test_names_and_questions_stay_text():
    game = rage.position(hands=["R7", "R9"], bids=[0, 0], names=["<b>Zoë</b>", "Ben"])
    puzzle = Puzzle(game, ask="<i>Who?</i>", goal=learn.who_takes_it)
    click(puzzle, "<b>Zoë</b>")
    assert "<i>Who?</i>" in text(puzzle)
    assert "<b>Zo" not in html(puzzle)


@pytest.mark.parametrize(
    "wrong", [{"ask": 3}, {"hint": "x" * 5000}, {"on_solve": "yes"}, {"one_try": "no"}]
)
def test_bad_arguments_are_named(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        Puzzle(FOLLOW, **wrong)


def test_what_a_question_turns_on_is_told_once_and_before_its_buttons():
    game = own_trumps.position(hands=["O14 G8", "O11 R7"], trumps="RG").play("O14", "pass")
    said = text(Puzzle(game, goal=learn.who_goes_next))
    assert said.count("Ben passes.") == 1
    assert said.index("Ben passes.") < said.index("Who goes next?")


def test_a_score_is_asked_beside_what_was_taken_and_not_the_last_trick():
    game = rage.position(hands=["R12 B1", "bonus B9"], trump="G5", bids=[1, 1])
    game = game.play("R12", "bonus", "B1", "B9")
    said = text(Puzzle(game, goal=learn.what_does_it_score))
    assert "Trick 1 In them Bonus" in said
    assert "blue 9" not in said + text(Puzzle(game, goal=learn.who_wins))


def test_the_second_hint_names_each_good_move_so_it_cannot_pull_against_the_first():
    puzzle = next(step for step in steps() if step.title == "Draw out their trumps").run()
    click(puzzle, "Hint")
    assert "Lead your purple 12 before either red." in text(puzzle)
    click(puzzle, "Hint")
    assert "You can play blue 2 or play purple 12." in text(puzzle)


def test_a_trick_that_is_no_longer_on_show_is_said_to_be_earlier():
    question = next(step for step in steps() if step.title == "Use an Out").run().question
    assert "took 0. Earlier: You played red 15" in question.judge("R15", "out").reason


def test_what_if_opens_the_solved_position_in_the_sandbox_and_comes_back():
    puzzle = Puzzle(FOLLOW)
    assert "What if?" not in labels(puzzle)
    click(puzzle, "blue 4", "What if?")
    assert "Yes!" not in text(puzzle)
    assert {"blue 4", "red 15", "Back to the puzzle"} <= set(labels(puzzle))
    click(puzzle, "Back to the puzzle")
    assert "Yes!" in text(puzzle)
    assert labels(puzzle) == ["Play it again", "What if?"]


def test_solved_can_be_observed_and_linked_but_not_set():
    puzzle, box, heard = Puzzle(FOLLOW, layout={"width": "20em"}), ipywidgets.Checkbox(), []
    puzzle.observe(lambda change: heard.append(change.new), "solved")
    ipywidgets.dlink((puzzle, "solved"), (box, "value"))
    click(puzzle, "red 15", "Show me")
    settle(puzzle)
    with pytest.raises(InputError, match="can be read, but not set"):
        puzzle.solved = True
    assert not puzzle.solved
    click(puzzle, "Now you try", "blue 4", "Play it again", "blue 4")
    assert (heard, box.value, Puzzle(FOLLOW).solved) == ([True], True, True)
    assert not Puzzle(FOLLOW, one_try=True).solved
    reset_progress()
    assert heard == [True, False]
    assert labels(puzzle) == ["red 15", "blue 4", "Hint", "Show me"]


def test_a_screen_reader_hears_the_story_and_then_the_reply():
    puzzle = Puzzle(TAKE, goal=learn.take_it)
    assert announced(puzzle) == "Your turn: play a card."
    click(puzzle, "blue 4")
    settle(puzzle)
    assert re.search("Cleo plays blue 11.*Not quite", announced(puzzle))
