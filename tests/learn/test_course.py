"""The proof that the course teaches every rule, in order, with puzzles that work."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import nbformat
import pytest

from cardkit import bots
from cardkit.core.descriptor import describe, shipped_games
from cardkit.core.events import Dealt, Event, GameWon, Scored
from cardkit.core.game import Game
from cardkit.core.options import differences
from cardkit.core.players import DEFAULT_NAMES
from cardkit.learn.course.index import INDEX, lessons, run_cell, step_for, steps
from cardkit.learn.course.progress import read_progress
from cardkit.widgets import Puzzle, Table
from scripts.index_course import NOTEBOOKS, WrittenStep, index, lesson_paths, run_lesson
from tests.clicking import click, settle, text
from tests.solving import wrong_then_right

PATHS = lesson_paths()
RELEASED = Path(__file__).with_name("samples") / "released_steps.json"
each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda p: f"{p.parent.name}/{p.stem}")
each_game = pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)

SET_UP_RULES = {
    *("rage.deck", "rage.rounds", "rage.full-table", "rage.dealer", "rage.trump"),
    *("rage.no-trump-card", "own.deck", "own.trumps", "own.deal", "own.sixes"),
    *("own.spare-sixes", "own.rounds", "own.dealer"),
}
# Events that cannot be kept out of the step before their own: a trick has a first card and cards
# that follow it, an action card has no colour, any Wild can be named as a copy, and an empty hand
# passes. Being refused under
# one of these rules is another matter, and does count as using it.
UNAVOIDABLE = {
    *("rage.lead", "rage.follow", "rage.no-win", "rage.no-colour", "rage.wild-tie"),
    *("own.lead", "own.empty-hand"),
}
# The set-up is taught last, and odd corners after that. Until then a table does them and says so.
LEFT_TO_THE_TABLE = {"rage.trump", "rage.colourless", "own.sixes"}


@cache
def cells(path) -> list[WrittenStep]:
    return list(run_lesson(path))


def course(game) -> list[WrittenStep]:
    return [cell for path in PATHS if path.parent.name == game.name for cell in cells(path)]


def written(path) -> list[str]:
    """The cells that every reader sees."""
    found = nbformat.read(path, 4).cells
    return [cell.source for cell in found if "jupyter" not in cell.metadata.get("tags", ())]


def puzzles(some: list[WrittenStep]) -> list[WrittenStep]:
    return [cell for cell in some if isinstance(cell.widget, Puzzle)]


def taught(cell: WrittenStep) -> set[str]:
    if isinstance(cell.widget, Table):
        return set()
    return {rule.id for rule in cell.widget.question.situation.teaches}


answers = cache(Puzzle.answers)


def test_the_index_is_that_of_the_notebooks():
    stored = json.loads(INDEX.read_text(encoding="utf-8"))
    assert stored == index({path: cells(path) for path in PATHS}), "Run scripts/index_course.py."
    assert (
        len({step.key for step in steps()}) == len({step.link for step in steps()}) == len(steps())
    )


@each_game
def test_every_rule_has_a_step(game):
    for rule in game.rulebook(game.rules()):
        step = step_for(rule.id)
        assert step, f"Nothing teaches {rule.id}."
        puzzle = step.run()
        assert rule.id in puzzle.question.situation.topics
        assert puzzle.goal.name.startswith("set_up") == (rule.id in SET_UP_RULES), rule.id


@pytest.mark.parametrize(("game", "most"), [("rage", 40), ("own_trumps", 25)])
def test_the_first_evening_is_short_and_starts_with_the_aim_and_a_round(game, most):
    first, *rest = (each for each in lessons() if each.game == game and not each.further)
    assert sum(len(lesson.steps) for lesson in (first, *rest)) <= most
    assert "**The aim:**" in written(NOTEBOOKS / first.notebook)[0]
    assert "Play a tiny round" in [step.title for step in first.steps]
    assert first.steps[-1].title == "Who wins"
    assert {"A guided round", "With real cards"} == {lesson.title for lesson in rest[-2:]}


@each_game
def test_other_readings_wait_for_the_last_lesson(game):
    classic, last = game.rules(), [path for path in PATHS if path.parent.name == game.name][-1]
    for cell in puzzles(course(game)):
        changed = differences(cell.widget.question.situation.position.rules, classic)
        assert bool(changed) == (cell in cells(last)), cell.title


@each_lesson
def test_a_lesson_ends_with_its_stars_what_was_learned_and_a_way_on(path):
    *_, stars, learned, onward = written(path)
    assert stars == f'Progress("{path.parent.name}/{path.stem}")'
    assert learned.startswith("## What you learned")
    following = next((p for p in PATHS[PATHS.index(path) + 1 :] if p.parent == path.parent), None)
    assert f"({following.name if following else 'check_up.ipynb'})" in onward


@each_lesson
def test_the_words_of_a_step_are_few_and_name_no_player(path):
    """A name in the Markdown could not follow the learner's, as one in a puzzle does."""
    for cell in cells(path):
        assert len(cell.text) <= 200, cell.title
        assert not set(re.findall(r"\w+", cell.text)) & set(DEFAULT_NAMES), cell.title


def test_progress_on_every_released_step_still_counts():
    assert set(json.loads(RELEASED.read_bytes()).values()) <= {step.key for step in steps()}


@each_lesson
def test_every_puzzle_can_be_solved_and_got_wrong_with_a_reason(path):
    for cell in puzzles(cells(path)):
        found = answers(cell.widget)
        assert taught(cell), cell.title
        assert {answer.right for answer in found} == {True, False}, cell.title
        for answer in found:
            assert re.fullmatch(r"[A-Z0-9].{10,}[.!]", answer.reason), (cell.title, answer)


@each_lesson
def test_clicking_wrong_and_then_right_ticks_off_each_step(path):
    for cell in puzzles(cells(path)):
        puzzle = cell.widget
        for buttons, said in zip(
            wrong_then_right(puzzle.question), ("Not quite.", "Yes!"), strict=True
        ):
            assert puzzle.key not in read_progress().keys
            for label in buttons:
                click(puzzle, label)
                settle(puzzle)
            assert said in text(puzzle), cell.title
        assert puzzle.key in read_progress().keys


def _played_at_random(game: Game) -> Iterator[Game]:
    for seed in range(30):
        bot, state = bots.make("random", seed), game
        while state.to_act is not None:
            state = state.play(bot(state.view(state.to_act)))
        yield state


def _events_met(widget: Puzzle | Table) -> Iterator[Event]:
    """What can happen in a step: in every line of a puzzle, and in 30 random plays of a hand."""
    if isinstance(widget, Table):
        yield from (event for game in _played_at_random(widget.game) for event in game.events)
        return
    question, goal = widget.question, widget.goal
    situation = question.situation
    if goal.name.startswith(("set_up", "who_wins")):  # Neither shows the play.
        return
    games = [situation.position]
    if question.kind == "play":
        games += (game for _, game in question.endings())
    elif goal.name in ("who_takes_it", "what_does_it_score") and not situation.takings(
        situation.position.events
    ):
        games += situation.play_on(situation.position, lambda game: False)
    # A position states its trump and its bids, whether or not the puzzle shows them.
    given = len(situation.position.restart().events)
    for game in games:
        yield from (e for e in game.events[given:] if goal.points or not isinstance(e, Scored))


def rules_used(cell) -> set[str]:
    widget = cell.widget
    events = (e for e in _events_met(widget) if not isinstance(e, Dealt | GameWon))
    used = {event.rule.id for event in events} - UNAVOIDABLE
    if isinstance(widget, Puzzle):
        refused = (a for a in answers(widget) if a.rule and widget.question.reply(a.steps).undone)
        return used | {answer.rule.id for answer in refused}
    can_challenge = "challenges=False" not in cell.cell and describe(widget.game).challenge
    return used - LEFT_TO_THE_TABLE | ({"rage.challenge"} if can_challenge else set())


@each_game
def test_no_step_uses_a_rule_before_it_is_taught(game):
    known: set[str] = set()
    early = {}
    for cell in course(game):
        known |= taught(cell)
        if untaught := rules_used(cell) - known:
            early[cell.title, len(known)] = untaught
    assert not early, early


@each_game
def test_a_learner_meets_no_code_until_they_ask_for_it(game):
    for path in (NOTEBOOKS / "start_here.ipynb", *(NOTEBOOKS / game.name).glob("*.ipynb")):
        for cell in json.loads(path.read_bytes())["cells"]:
            folded = cell["metadata"].get("jupyter", {}).get("source_hidden")
            in_jupyter_only = "jupyter" in cell["metadata"].get("tags", ())
            assert folded or in_jupyter_only or cell["cell_type"] != "code", path


@pytest.mark.parametrize(
    "lesson", [each for each in lessons() if not each.further], ids=lambda each: each.notebook
)
def test_the_rule_in_python_is_open_and_its_one_change_makes_a_difference(lesson, capsys):
    *_, prose, code, _onward = nbformat.read(NOTEBOOKS / lesson.notebook, 4).cells
    assert prose.source.startswith("## The rule in Python")
    assert prose.metadata == code.metadata == {"tags": ["jupyter"]}
    assert len(code.source.splitlines()) <= 6
    old, new = re.search(r"Change `(.+?)` to `(.+?)`", prose.source).groups()
    assert code.source.count(old) == 1
    run_cell(code.source)
    assert capsys.readouterr().out == code.outputs[0].text
    run_cell(code.source.replace(old, new))
    assert capsys.readouterr().out not in ("", code.outputs[0].text)
