"""``RulesForm`` and ``HandPicker`` behave as stock value widgets do."""

import pytest
from ipywidgets import interactive, link

from cardkit import InputError, own_trumps, rage
from cardkit.widgets import HandPicker, RulesForm
from tests.clicking import click, control, labels, text


def test_interact_hears_each_change_once_and_names_the_controls():
    heard = []

    def note(house_rules, lead):
        heard.append((house_rules, str(lead)))

    box = interactive(note, house_rules=RulesForm(rage), lead=HandPicker(rage, "G2 R9"))
    control(box, "House rules").value = "fundex"
    click(box, "Blue", "blue 4", "red 9")
    fundex = rage.Rules.preset("fundex")
    assert heard == [
        (rage.Rules(), "(R9, G2)"),
        (fundex, "(R9, G2)"),
        (fundex, "(R9, G2, B4)"),
        (fundex, "(G2, B4)"),
    ]
    assert "Lead (pick one to put it back) green 2 blue 4" in text(box)


def test_a_picked_hand_goes_into_a_position():
    picker = HandPicker(rage, "R9", trump="G5")
    click(picker, "Wild")
    assert "green 5" not in labels(picker)
    assert rage.position(hands=[picker.value, "B1 B2"], trump="G5").hands[0] == picker.value
    hand = HandPicker(own_trumps, "B7 O8").value
    assert set(own_trumps.position(hands=[hand, "B9 G6"], trumps="RG").hands[0]) == set(hand)


def test_linked_forms_follow_each_other_and_an_impossible_option_changes_no_value():
    one, other = RulesForm(rage), RulesForm(rage)
    link((one, "value"), (other, "value"))
    other.value = "amigo"
    assert control(one, "Rules").value == "amigo"
    click(one, "Change an option")
    control(one, "Points for a trick").value = 2
    assert other.value == rage.Rules.preset("amigo").replace(trick_points=2)
    control(one, "Points for a trick").value = 10**6
    assert "must be a whole number" in text(one)
    assert one.value.trick_points == 2


@pytest.mark.parametrize(
    ("kind", "bad", "message"),
    [
        (RulesForm, own_trumps.Rules(), "another game's rules"),
        (RulesForm, "fundx", "Did you mean 'fundex'"),
        (RulesForm, 3, "not 3"),
        (HandPicker, "R9 R9", "the deck has 1"),
        (HandPicker, "R99", "no card 'R99'"),
        (HandPicker, 3, "Write cards like"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(kind, bad, message):
    widget = kind(rage)
    before = widget.value
    with pytest.raises(InputError, match=message):
        widget.value = bad
    assert widget.value == before


@pytest.mark.parametrize(("kind", "value"), [(RulesForm, "fundex"), (HandPicker, "R1")])
def test_each_takes_a_layout_and_keeps_its_first_picture(kind, value):
    widget = kind(rage, layout={"width": "300px"})
    first = widget._repr_mimebundle_()
    widget.value = value
    assert widget._repr_mimebundle_() == first
    assert first["text/html"].startswith("<img")
    assert widget.layout.width == "300px"
    with pytest.raises(InputError, match="Expected a rule set"):
        kind(3)
