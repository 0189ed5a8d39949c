"""The course follows the learner's box, and uses their name."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cardkit import InputError, learn, rage
from cardkit.core.descriptor import shipped_games
from cardkit.files.box import choose_rules
from cardkit.files.learner import choose_name, my_name
from cardkit.learn.course.index import lessons, steps
from cardkit.learn.course.progress import read_progress, table_key
from cardkit.widgets import Progress, Puzzle, Table
from tests.clicking import click, html, play_out, shown, text
from tests.playing import rule_sets
from tests.solving import buttons_for, solve, still


def step(title):
    return next(each for each in steps() if each.title == title)


def right(puzzle):
    return [answer.label for answer in puzzle.answers() if answer.right]


@pytest.mark.parametrize(
    ("box", "title", "answer", "told"),
    [
        ("classic", "Missing your bid", "-2", "1 point for each trick, minus 5"),
        ("fundex", "Missing your bid", "3", "In your Fundex box: Take too many"),
        ("fundex", "Making a bid of 0", "5", "that you make scores 5"),
        ("fundex", "A tie", "Ada", "whoever made more bids wins"),
        ("amigo", "Two cards alike", "Ben", "the one played last is higher"),
        ("amigo", "A second Wild", "Red 6, a Wild and a Mad", "You may play a Wild"),
        ("amigo", "How long an Out lasts", "Ada", "Out cancels trump for this trick"),
        ("amigo", "A trick with no colour", "Ada", "the player who led takes it"),
    ],
)
def test_a_step_teaches_and_judges_the_rule_of_your_box(box, title, answer, told):
    classic = step(title).run()
    choose_rules(rage.Rules.preset(box))
    puzzle = step(title).run()
    assert right(puzzle) == [answer]
    assert told in text(puzzle)
    assert still(puzzle) == still(classic)
    solve(puzzle)
    assert step(title).key in read_progress().keys


@pytest.mark.slow
@pytest.mark.parametrize("box", ["fundex", "amigo"])
def test_a_step_speaks_of_your_box_only_where_its_rule_differs(box):
    rules = rage.Rules.preset(box)
    pairs = zip(rage.rulebook(), rage.rulebook(rules), strict=True)
    differing = {usual.id for usual, own in pairs if usual.text != own.text}
    choose_rules(rules)
    *lessons_by_the_box, _other_ways = (each for each in lessons() if each.game == "rage")
    for each in (s for lesson in lessons_by_the_box for s in lesson.steps if s.code):
        said = f"{each.text} {text(each.run())}"
        assert (" box" in said) == bool(differing & set(each.teaches)), each.title
        # No such box seats the eleven players that it takes to run short of cards.
        assert ("usual rule" in said) == (each.title == "Deal for a full table")


@pytest.mark.slow
@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
@settings(max_examples=2, deadline=None, phases=[Phase.generate])
@given(data=st.data())
def test_every_step_can_be_solved_under_any_house_rules(game, data):
    choose_rules(data.draw(rule_sets(game)))
    for each in steps():
        if each.code and each.notebook.startswith(game.name):
            question = each.run().question
            assert buttons_for(question, answer := question.solution()), each.title
            assert question.judge(*answer).right, each.title
            assert not question.scene(answer).choices, each.title


def test_a_teachers_puzzle_and_a_test_keep_their_own_rules():
    choose_rules(rage.Rules.preset("fundex"))
    game = rage.position(hands=["R9", "R1"], bids=[0, 0])
    assert right(Puzzle(game, goal=learn.what_does_it_score)) == ["-4"]
    made_from = step("Missing your bid").run().arguments
    assert right(Puzzle(**made_from, one_try=True)) == ["-2"]


def test_a_lessons_table_is_played_by_your_box_and_under_your_name():
    choose_rules(rage.Rules.preset("fundex"))
    choose_name("Zoë")
    hands = ["Y14 Y9 R13 B2 G4", "Y6 R4 R10 B12 G9", "Y11 R7 B5 B8 G13"]
    game = rage.position(hands=hands, trump="Y3")
    table = Table(game, challenges=False, on_finish=learn.mark_played)
    assert table.game.rules == rage.Rules.preset("fundex")
    assert "Zoë" in text(table)
    play_out(table)
    assert read_progress().keys == {step("Play for points").key} == {table_key(game)}


def give_name(greeting, name):
    click(greeting, "Change name" if my_name() else "Use my name")
    next(each for each in shown(greeting) if hasattr(each, "placeholder")).value = name
    click(greeting, "That's me")


def test_a_name_reaches_the_puzzles_that_are_open_and_stays_text():
    puzzle, greeting = step("The highest card takes it").run(), Progress(brief=True)
    give_name(greeting, "  <b>Zoë  Li ")
    assert "Hello, <b>Zoë Li" in text(greeting)
    assert "<b>Zoë Li (you)" in text(puzzle)
    assert "Ada" not in text(puzzle)
    assert "<b>Zo" not in html(puzzle).replace("<b><", "")
    give_name(greeting, " ")
    assert "Ada (you)" in text(puzzle)


def test_a_learner_called_ben_is_not_mixed_up_with_the_other_one():
    choose_name("ben")
    puzzle = step("Follow the colour").run()
    assert "Ada led blue." in text(puzzle)
    assert puzzle.question.situation.position.names == ("ben", "Ada", "Cleo")


def test_the_answers_that_a_notebook_prints_never_have_the_stored_name():
    printed = repr(step("The highest card takes it").run().answers())
    choose_name("Zoë")
    assert repr(step("The highest card takes it").run().answers()) == printed


def test_players_that_an_author_has_named_keep_their_names():
    choose_name("Zoë")
    game = rage.position(hands=["R7", "R9"], bids=[0, 0], names=["Al", "Bo"])
    assert "Zoë" not in text(Puzzle(game))


@pytest.mark.parametrize(("name", "why"), [("x" * 21, "too long"), ("a\0b", "cannot be shown")])
def test_a_name_that_cannot_be_used_is_refused_and_the_old_one_kept(name, why):
    choose_name("Zoë")
    with pytest.raises(InputError, match=why):
        choose_name(name)
    assert my_name() == "Zoë"


@pytest.mark.parametrize("data", ['{"name": 7}', '{"name": ""}', '{"name": ["Zoë"]}', "["])
def test_a_damaged_name_file_stops_nothing(cardkit_home, data):
    cardkit_home.mkdir(exist_ok=True)
    stored = f'{{"format": "cardkit-learner", "version": 1, "data": {data}}}'
    (cardkit_home / "learner.json").write_text(stored, encoding="utf-8")
    assert "Ada (you)" in text(step("The highest card takes it").run())
    assert "is damaged" in choose_name("Zoë")
