"""The rulebook widget, the summary and the generated pages of the docs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

from cardkit import InputError, own_trumps, rage
from cardkit.core.descriptor import shipped_games
from cardkit.core.options import differences, options
from cardkit.files.box import choose_rules, my_rules
from cardkit.learn.rulebook import entries as rulebook
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.summary import summary_page
from cardkit.widgets import Rulebook
from scripts import write_rulebooks
from tests.clicking import click, downloaded, html, labels, slide, text
from tests.playing import rule_sets
from tests.sitting import clicks_for
from tests.solving import still

each_game = pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)


@each_game
def test_the_docs_page_is_current(game):
    saved = (write_rulebooks.FOLDER / f"{game.name}.md").read_text(encoding="utf-8")
    assert saved == write_rulebooks.page(game), "Run python scripts/write_rulebooks.py"


@each_game
def test_every_rule_is_shown_once_with_its_basis_and_its_step(game):
    entries, book = rulebook.entries(game.rules()), game.rulebook(game.rules())
    assert sorted(entry.rule.id for entry in entries) == sorted(rule.id for rule in book)
    assert set(game.feature(Handbook).notes) <= {rule.id for rule in book}
    widget = Rulebook(game)
    said = text(widget)
    for entry in entries:
        assert f"{entry.rule.title} {entry.rule.basis} {entry.rule.text}" in said
        way = f"try:{entry.rule.id}" if entry.has_questions else f"../{escape(entry.step.link)}"
        assert f'"{way}"' in html(widget)


def test_the_wilds_chapter_says_when_a_wild_may_be_played():
    wilds = " ".join(entry.rule.text for entry in rulebook.chapters(rage.Rules())["Wilds"])
    assert "only when you lead, or have none of the led colour" in wilds


def test_the_search_box_narrows_the_page_and_keeps_text_as_text():
    book = Rulebook(rage)
    slide(book, "Search the rules", "mad")
    assert "Each Mad in a trick" in text(book)
    assert "2 to 11 people" not in text(book)
    slide(book, "Search the rules", '"><zzz>')
    assert "No rule has that word" in text(book)
    assert "<zzz>" not in html(book)
    slide(book, "Search the rules", "")
    assert "2 to 11 people" in text(book)


def test_trying_a_rule_catches_its_wrong_belief_and_returns_to_the_search():
    book = Rulebook(rage)
    slide(book, "Search the rules", "however high")
    click(book, "Try it")
    click(book, *clicks_for(book.series.probe, "highest-number"))
    assert "Not quite. The highest number does not always win." in text(book)
    click(book, "Show me", "Done")
    assert "1 rule found" in text(book)


def test_rulings_show_the_option_that_changes_them():
    said = text(Rulebook(own_trumps, page="rulings"))
    assert "After a pass, start with: pair (or any) after_pass" in said
    assert "Handing over sixes" not in said


def test_it_follows_the_box_and_switching_changes_the_box_only_when_asked():
    before = Rulebook(rage)
    choose_rules(rage.Rules.preset("amigo"))
    book = Rulebook(rage)
    assert still(book) == still(before)
    assert "Out cancels trump for this trick." in text(book)
    assert "Make these my rules" not in labels(book)
    click(book, "Fundex")
    assert "There are 110 cards." in text(book)
    assert my_rules(rage) == rage.Rules.preset("amigo")
    click(book, "Make these my rules")
    assert my_rules(rage) == rage.Rules.preset("fundex")


def test_a_notice_goes_when_the_edition_that_it_is_about_does():
    book = Rulebook(rage, "amigo", page="summary")
    name, content = downloaded(book, "Save this page to print")
    assert (name, b"Amigo rules" in content) == ("rage-summary.html", True)
    click(book, "Make these my rules")
    assert "Saved." in text(book)
    click(book, "Fundex")
    assert "Saved." not in text(book)


def test_house_rules_can_be_left_and_returned_to():
    book = Rulebook(rage.Rules(mad_points=-9))
    click(book, "Classic")
    assert "9 points" not in text(book)
    click(book, "House")
    assert "costs you 9 points" in text(book)


@pytest.mark.parametrize(
    ("edition", "on_cards", "in_words"),
    [
        ("fundex", "deck score-exact score-miss", "players tie"),
        ("amigo", "deck wild-tie second-wild out colourless", "players"),
    ],
)
def test_just_what_differs_is_shown(edition, on_cards, in_words):
    found = rulebook.what_differs(rage.Rules.preset(edition))
    shown = {each.entry.rule.id.removeprefix("rage."): bool(each.ours) for each in found}
    assert shown == dict.fromkeys(on_cards.split(), True) | dict.fromkeys(in_words.split(), False)


def test_what_we_could_not_confirm_is_said():
    unsure = text(Rulebook(rage, "fundex", page="differences")).partition("could not confirm")[2]
    assert "Change sends the trump card" in unsure
    assert "could not confirm" not in text(Rulebook(rage, "amigo", page="differences"))


@each_game
@settings(max_examples=10, deadline=None)
@given(data=st.data())
def test_any_house_rules_get_every_page_and_a_summary_that_has_each_change(game, data):
    rules = data.draw(rule_sets(game))
    click(Rulebook(rules, page="differences"), "Every rule", "Our rulings", "One page")
    changed = {o.rule for o in options(rules) if o.name in differences(rules, game.rules())}
    page = summary_page(rules)
    assert all(escape(rule.text) in page for rule in game.rulebook(rules) if rule.id in changed)


def test_an_unknown_page_is_named():
    with pytest.raises(InputError, match="Did you mean 'summary'"):
        Rulebook(rage, page="sumary")


@pytest.mark.parametrize(
    ("rules", "rule_id", "basis", "is_a_ruling"),
    [
        (rage.Rules.preset("amigo"), "rage.wild-tie", "stated", False),
        (rage.Rules.preset("amigo"), "rage.tie", "house", True),
        (rage.Rules.preset("fundex"), "rage.score-miss", "stated", False),
        (rage.Rules.preset("fundex").replace(mad_points=-9), "rage.tie", "stated", False),
        (rage.Rules.preset("fundex").replace(mad_points=-9), "rage.mad", "house", False),
        (rage.Rules(wild_tie="last"), "rage.wild-tie", "house", True),
        (rage.Rules(actions_any_time=True), "rage.action-follow", "house", True),
        (own_trumps.Rules(free_pass=True), "own.pass", "house", False),
    ],
)
def test_a_rules_basis_follows_the_rule_set(rules, rule_id, basis, is_a_ruling):
    entry = next(entry for entry in rulebook.entries(rules) if entry.rule.id == rule_id)
    assert (entry.rule.basis, entry in rulebook.rulings(rules)) == (basis, is_a_ruling)
