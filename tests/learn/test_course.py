"""The proof that the course teaches every rule, in order, with puzzles that work."""

import json
import re
from collections.abc import Iterator
from functools import cache

import pytest

from cardkit import bots, rage
from cardkit.core.descriptor import describe, shipped_games
from cardkit.core.events import Dealt, Event, GameWon, Scored
from cardkit.core.game import Game
from cardkit.core.options import differences, options
from cardkit.core.rule import Basis
from cardkit.files.box import choose_rules
from cardkit.learn.course.index import INDEX, lessons, step_for, steps
from cardkit.learn.course.progress import read_progress
from cardkit.widgets import Puzzle, Table
from scripts.index_course import NOTEBOOKS, WrittenStep, index, lesson_paths, run_lesson
from tests.clicking import click, settle, text
from tests.solving import wrong_then_right

PATHS = lesson_paths()
each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda p: f"{p.parent.name}/{p.stem}")
each_game = pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)

SET_UP_RULES = {
    *("rage.deck", "rage.rounds", "rage.full-table", "rage.dealer", "rage.trump"),
    *("rage.no-trump-card", "own.deck", "own.trumps", "own.deal", "own.sixes"),
    *("own.spare-sixes", "own.rounds", "own.dealer"),
}
# Events that cannot be kept out of the step before their own: a trick has a first card and cards
# that follow it, an action card has no colour, and any Wild can be named as a copy. Being refused
# under one of these rules is another matter, and does count as using it.
UNAVOIDABLE = {"rage.lead", "rage.follow", "rage.no-win", "rage.no-colour", "rage.wild-tie"}
WORDS_AND_THEIR_RULES = {
    "rage": {"trump": "rage.trump", "bid": "rage.bid", "point": "rage.score-exact"},
    "own_trumps": {"new stack": "own.new-stack", "pass": "own.pass", "point": "own.score"},
}


@cache
def cells(path) -> list[WrittenStep]:
    return list(run_lesson(path))


def course(game) -> list[WrittenStep]:
    return [cell for path in PATHS if path.parent.name == game.name for cell in cells(path)]


def puzzles(some: list[WrittenStep]) -> list[WrittenStep]:
    return [cell for cell in some if isinstance(cell.widget, Puzzle)]


def taught(cell: WrittenStep) -> set[str]:
    if isinstance(cell.widget, Table):
        return set()
    return {rule.id for rule in cell.widget._question.situation.teaches}


answers = cache(Puzzle.answers)


def test_the_index_is_that_of_the_notebooks():
    stored = json.loads(INDEX.read_text(encoding="utf-8"))
    assert stored == index({path: cells(path) for path in PATHS}), "Run scripts/index_course.py."
    assert [len([x for x in lessons() if x.game == g]) for g in ("rage", "own_trumps")] == [11, 7]
    assert (
        len({step.key for step in steps()}) == len({step.link for step in steps()}) == len(steps())
    )


@each_game
def test_every_rule_has_a_step(game):
    for rule in game.rulebook(game.rules()):
        first = next((cell for cell in course(game) if rule.id in taught(cell)), None)
        assert first, f"Nothing teaches {rule.id}."
        assert step_for(rule.id).title == first.title
        assert first.widget._goal.name.startswith("set_up") == (rule.id in SET_UP_RULES), rule.id


@each_game
def test_our_rulings_say_so_and_show_the_other_reading(game):
    classic = game.rules()
    for rule in game.rulebook(classic):
        if rule.basis is Basis.STATED:
            continue
        teaching = [cell for cell in course(game) if rule.id in taught(cell)]
        assert "**Our ruling.**" in teaching[0].text, rule.id
        switches = {option.name for option in options(classic) if option.rule == rule.id}
        positions = (cell.widget._question.situation.position for cell in teaching)
        assert switches <= {name for p in positions for name in differences(p.rules, classic)}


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
            wrong_then_right(puzzle._question), ("Not quite.", "Yes!"), strict=True
        ):
            assert puzzle._key not in read_progress().keys
            for label in buttons:
                click(puzzle, label)
                settle(puzzle)
            assert said in text(puzzle), cell.title
        assert puzzle._key in read_progress().keys


@each_lesson
def test_a_lesson_says_what_it_is_for_and_ends_with_a_hand_and_a_way_on(path):
    written = ["".join(c["source"]) for c in json.loads(path.read_bytes())["cells"]]
    assert re.search("After this (lesson|round)", written[0])
    assert cells(path)[-1].title.startswith("Play ")
    following = sorted(path.parent.glob(f"{int(path.name[:2]) + 1:02}_*.ipynb"))
    assert f"({following[0].name if following else 'check_up.ipynb'})" in written[-1]


@pytest.mark.parametrize("path", [NOTEBOOKS / "start_here.ipynb", *PATHS], ids=lambda p: p.stem)
def test_every_link_leads_to_a_notebook(path):
    source = "".join("".join(c["source"]) for c in json.loads(path.read_bytes())["cells"])
    links = re.findall(r"\]\(([^)#]+)", source)
    assert links
    assert [link for link in links if not (path.parent / link).is_file()] == []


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
    question, goal = widget._question, widget._goal
    situation = question.situation
    if goal.name.startswith("set_up"):
        return
    games = [situation.position]
    if question.kind == "play":
        games += (game for _, game in question.endings())
    elif goal.name in ("who_takes_it", "what_does_it_score", "who_wins") and not situation.takings(
        situation.position.events
    ):
        games += situation.play_on(situation.position, lambda game: False)
    # A position states its trump and its bids, whether or not the puzzle shows them.
    given = len(situation.position.restart().events)
    for game in games:
        yield from (e for e in game.events[given:] if goal.points or not isinstance(e, Scored))


def rules_used(widget: Puzzle | Table) -> set[str]:
    events = (e for e in _events_met(widget) if not isinstance(e, Dealt | GameWon))
    used = {event.rule.id for event in events} - UNAVOIDABLE
    if isinstance(widget, Puzzle):
        refused = (a for a in answers(widget) if a.rule and widget._question.reply(a.steps).undone)
        return used | {answer.rule.id for answer in refused}
    can_challenge = widget._challenges and describe(widget.game).challenge
    return used | ({"rage.challenge"} if can_challenge else set())


@each_game
def test_no_step_uses_a_rule_before_it_is_taught(game):
    known: set[str] = set()
    early = {}
    for cell in course(game):
        known |= taught(cell)
        if untaught := rules_used(cell.widget) - known:
            early[cell.title, len(known)] = untaught
    assert not early, early


@each_game
def test_no_puzzle_says_a_word_before_it_is_taught(game):
    known: set[str] = set()
    for cell in puzzles(course(game)):
        known |= taught(cell)
        said = " ".join(
            [repr(cell.widget).partition("): ")[2], *(a.reason for a in answers(cell.widget))]
        )
        for word, rule_id in WORDS_AND_THEIR_RULES[game.name].items():
            assert rule_id in known or not re.search(rf"\b{word}", said, re.I), (cell.title, word)


def test_a_closing_hand_tells_what_differs_in_your_box_among_the_rules_so_far():
    def closing_hand(name):
        return text(list(run_lesson(NOTEBOOKS / "rage" / name))[-1].widget)

    assert "This hand uses" not in closing_hand("05_scoring.ipynb")
    choose_rules(rage.Rules.preset("amigo"))
    assert "In your Amigo box, 2 rules" in closing_hand("05_scoring.ipynb")
    assert "Out cancels trump for this trick" not in closing_hand("05_scoring.ipynb")
    assert "Out cancels trump for this trick" in closing_hand("07_change_and_out.ipynb")


@each_game
def test_a_learner_meets_no_code_until_they_ask_for_it(game):
    for path in (NOTEBOOKS / "start_here.ipynb", *(NOTEBOOKS / game.name).glob("*.ipynb")):
        for cell in json.loads(path.read_bytes())["cells"]:
            folded = cell["metadata"].get("jupyter", {}).get("source_hidden")
            assert folded or cell["cell_type"] != "code", path
