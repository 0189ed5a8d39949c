"""The rules form offers named systems, and scores a formula as it is typed."""

import pytest

from cardkit import InputError, own_trumps, rage
from cardkit.ui.rules_form import RulesForm
from tests import tiny_game
from tests.clicking import text


def controls(widget):
    found = {widget.description: widget} if getattr(widget, "description", "") else {}
    for child in getattr(widget, "children", ()):
        found |= controls(child)
    return found


def test_a_named_system_fills_the_box_and_the_usual_scoring_closes_it():
    changes = []
    form = RulesForm(rage.Rules.preset("fundex"), lambda: changes.append(form.rules))
    controls(form)["Scoring"].value = "As in Wizard"
    assert controls(form)["Formula"].value == "20 + 10 * bid if made else -10 * off"
    assert text(form).startswith("Bid 2, took 2 +40 Bid 2, took 4 -20")
    controls(form)["Change an option"].click()
    assert "Points for a trick" not in controls(form)
    assert "Points for a Mad" in controls(form)
    controls(form)["Scoring"].value = "As usual"
    assert "Formula" not in controls(form)
    assert "Points for a trick" in controls(form)
    assert [bool(each.scoring) for each in changes] == [True, False]
    assert form.rules == rage.Rules.preset("fundex")


def test_typing_keeps_the_text_and_shows_scores_or_the_fault():
    changes = []
    form = RulesForm(own_trumps.Rules(), lambda: changes.append(form.rules.scoring))
    controls(form)["Scoring"].value = "Your own formula"
    assert controls(form)["Scoring"].value == "Your own formula"
    box = controls(form)["Formula"]
    box.value = "2 * taken "
    assert (box.value, text(form)[:19]) == ("2 * taken ", "Took 12, 0 left +24")
    box.value = "2 * taken - <b>"
    assert "no name" in text(form)
    with pytest.raises(InputError, match="no name 'b'"):
        _ = form.rules
    box.value = ""
    assert "Formula" in controls(form)
    assert changes == ["2 * taken", ""]


def test_a_formula_that_was_given_up_does_not_come_back():
    form = RulesForm(rage)
    for system in ("As in Wizard", "As usual", "Your own formula"):
        controls(form)["Scoring"].value = system
    assert (controls(form)["Formula"].value, form.rules) == ("", rage.Rules())


def test_a_game_without_formulas_is_offered_none():
    assert "Scoring" not in controls(RulesForm(tiny_game.new_game(seed=1).rules))
