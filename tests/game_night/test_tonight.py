"""Play tonight, from the open box to the links at the end."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import own_trumps, rage
from cardkit.core.descriptor import shipped_games
from cardkit.files import shelf
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.box import choose_rules, my_rules
from cardkit.game_night.tonight.contract import QuickStart
from cardkit.learn.course.index import lessons
from cardkit.learn.course.progress import read_progress
from cardkit.widgets import Puzzle, Referee, Tonight
from tests.clicking import click, html, labels, shown, text
from tests.playing import rule_sets
from tests.solving import solve


def puzzle_in(tonight):
    return next(each for each in shown(tonight) if isinstance(each, Puzzle))


def saved(widget):
    return [widget._repr_mimebundle_()[kind] for kind in ("text/plain", "text/html")]


@pytest.mark.parametrize(("count", "name"), [(12, "classic"), (14, "fundex"), (16, "amigo")])
def test_the_count_tells_the_box_and_it_carries_through(count, name):
    tonight = Tonight(rage)
    stable = saved(tonight)
    click(tonight, f"{count} cards", "Play!")
    assert f"{name.title()} rules" in text(tonight)
    assert my_rules(rage) == rage.Rules.preset(name)
    assert f'aria-pressed="true">{name.title()}<' in html(Referee(rage))
    assert saved(Tonight(rage)) == stable


def test_a_box_that_has_lost_a_card_keeps_its_editions_rules():
    tonight = Tonight(rage)
    click(tonight, "16 cards", "Another number", "One fewer Mad")
    assert my_rules(rage) == rage.Rules.preset("amigo").replace(mad_cards=2)
    assert "15 action cards, 111 cards in all, for 3 to 8 players" in text(tonight)
    click(tonight, "Classic")
    assert my_rules(rage) == rage.Rules(change_cards=4, out_cards=4, bonus_cards=3)
    click(tonight, "One fewer Mad", "One fewer Mad")
    assert "One fewer Mad" not in labels(tonight)


def test_a_damaged_box_file_is_reported_and_the_choice_still_holds(cardkit_home):
    cardkit_home.mkdir(exist_ok=True)
    (cardkit_home / "box.json").write_text("{", encoding="utf-8")
    tonight = Tonight(rage)
    click(tonight, "14 cards")
    assert "is damaged" in text(tonight)
    click(tonight, "Play!")
    assert "Fundex rules" in text(tonight)
    assert (cardkit_home / "box.json").read_text(encoding="utf-8") == "{"


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
def test_its_puzzles_are_steps_of_the_course_and_count_there(game):
    tonight, quick_start = Tonight(game), game.feature(QuickStart)
    click(tonight, "Puzzles")
    for title in (*quick_start.steps, quick_start.round):
        assert title in text(tonight)
        assert "Next" not in labels(tonight)
        solve(puzzle_in(tonight))
        assert "Yes!" in text(tonight)
        click(tonight, "Next")
    assert "The aim:" in text(tonight)
    assert read_progress().count(*lessons()) == len(quick_start.steps) + 1


def test_a_trick_and_a_bid_come_before_the_word_trump():
    tonight, said = Tonight(rage), ""
    while "Trump beats everything else" not in text(tonight):
        said += text(tonight) + html(tonight.children[0])
        click(tonight, "Next" if "Next" in labels(tonight) else "Skip")
    assert "Those cards are a trick" in said
    assert "That is your bid" in said
    assert "trump" not in said.lower()


def test_a_made_bid_is_the_end_of_the_round_and_nobody_else_wins():
    tonight = Tonight(rage)
    click(tonight, "A round")
    solve(puzzle_in(tonight))
    assert "exactly right" in text(tonight)
    assert " wins" not in text(tonight)


def test_a_reload_comes_back_to_the_same_page_of_the_same_game():
    tonight = Tonight(rage)
    click(tonight, "14 cards", "Next", "Skip", "Skip")
    solve(puzzle_in(tonight))
    again = Tonight(rage)
    assert "Follow the colour 3 of 8" in text(again)
    assert "Next" in labels(again)
    assert "Take a stack 1 of 7" in text(Tonight(own_trumps))


@pytest.mark.parametrize(("box", "right"), [("12 cards", "-2"), ("14 cards", "3")])
def test_the_puzzles_follow_the_box(box, right):
    tonight = Tonight(rage)
    click(tonight, box, "Puzzles", *["Skip"] * 5, right)
    assert "Yes!" in text(tonight)


def test_an_ordinary_deck_is_explained():
    tonight = Tonight(own_trumps)
    click(tonight, "Set up")
    said = text(tonight)
    assert "green 6 ♣ clubs" in said
    assert "red 14 ace" in said


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
@settings(max_examples=4, deadline=None)
@given(data=st.data())
def test_every_page_opens_under_any_house_rules(game, data):
    choose_rules(data.draw(rule_sets(game)))
    tonight = Tonight(game)
    click(tonight, "Puzzles", *["Skip"] * (len(game.feature(QuickStart).steps) + 1), "Next")
    assert "You are ready" in text(tonight)


@pytest.mark.parametrize("is_old", [True, False])
def test_a_stored_page_opens(cardkit_home, is_old):
    sample = "learn/samples/home_v1/tonight.json" if is_old else "game_night/samples/tonight.json"
    stored = cardkit_home / "tonight.json" if is_old else shelf.path_of("tonight", "rage")
    stored.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / sample, stored)
    assert "Follow the colour 3 of 8" in text(Tonight(rage))


def test_a_backup_does_not_turn_the_page_back():
    tonight = Tonight(rage)
    click(tonight, "Puzzles")
    backup = save_backup().content
    click(tonight, "Set up")
    load_backup(backup)
    assert "The aim:" in text(Tonight(rage))


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
def test_it_leads_to_the_score_pad_of_its_own_game(game):
    tonight = Tonight(game)
    click(tonight, "Play!")
    page = f"{game.name}/score_pad.ipynb"
    assert f'href="../{page}"' in html(tonight)
    notebook = Path(__file__).parents[2] / "notebooks" / page
    assert f"ScorePad({game.name})" in notebook.read_text("utf-8")
