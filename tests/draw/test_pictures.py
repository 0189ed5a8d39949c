"""Cards, scenes and stills."""

import base64
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from cardkit import own_trumps, rage
from cardkit.core.cards import Colour
from cardkit.core.descriptor import describe, open_scene
from cardkit.core.scene import Click, Face, Scene, Spot
from cardkit.draw.inks import INKS
from cardkit.draw.pages import Message, draw
from cardkit.draw.scenes import Felt
from cardkit.draw.stills import scene_still, text_still
from cardkit.draw.templating import environment

NAMES = ["<b>Zoë</b>", 'B"en & co']
GAME = rage.position(hands=["R7 wild", "B9 mad"], trump="G5", bids=[1, 0], names=NAMES)


def picture(img: str) -> ElementTree.Element:
    return ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]*)', img)[1]))


def contrast(*colours: str) -> float:
    def luminance(colour):
        digits = colour[1:] if len(colour) == 7 else "".join(d * 2 for d in colour[1:])
        parts = [byte / 255 for byte in bytes.fromhex(digits)]
        r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


def test_each_colour_has_a_symbol_of_its_own_and_can_be_read():
    assert len({INKS[colour].path for colour in Colour}) == len(Colour)
    for ink in INKS.values():
        assert contrast(ink.text, ink.fill) >= 4.5
        assert contrast(ink.deep, "#fff") >= 4.5


def test_a_card_says_its_colour_and_an_action_card_what_it_does():
    words = list(picture(GAME._repr_html_()).itertext())
    assert {"RED", "BLUE", "WILD", "any card", "MAD", "-5 points"} <= set(words)


def test_names_stay_text_in_the_page_and_the_still():
    scene = open_scene(GAME.play("R7"), 1)
    assert "<b>Zo" not in Felt(scene, message=Message(NAMES[0])).html + scene_still(scene)
    assert NAMES[0] in picture(scene_still(scene)).itertext()


def test_a_view_shows_its_own_hand_and_a_game_shows_all():
    view = GAME.view(0)
    assert "Your hand: red 7, Wild" in str(view)
    assert "blue 9" not in str(view) + view._repr_html_()
    assert "BLUE" not in picture(view._repr_html_()).itertext()
    assert "holds blue 9, Mad" in str(GAME)


def test_rules_draw_a_table_that_marks_what_differs():
    html = rage.Rules(miss_points=0)._repr_html_()
    assert "Rage: house rules" in html
    assert html.count("<strong>") == 1
    assert "<strong>0</strong> (classic: -5)" in html


def test_print_is_black_and_white():
    faces = [None, *(describe(GAME).face(card, GAME.rules) for card in rage.deck())]
    row = environment().get_template("cards.html").module.row(faces, mono=True)
    assert set(re.findall(r'"(#\w+)"', row)) == {"#000", "#fff"}


@pytest.mark.parametrize("game", [rage.new_game(11, 1), own_trumps.new_game(["W" * 60, "B"], 1)])
def test_every_card_of_a_full_table_is_inside_its_still(game):
    svg = picture(game._repr_html_())
    places = re.findall(
        r"translate\((-?\d+) (-?\d+)\)scale\(([\d.]+)\)",
        " ".join(child.get("transform", "") for child in svg),
    )
    assert len(places) >= sum(map(len, game.hands))
    for x, y, scale in (map(float, place) for place in places):
        assert 0 <= x <= int(svg.get("width")) - 70 * scale
        assert 0 <= y <= int(svg.get("height")) - 100 * scale


def test_a_still_of_a_hand_is_small():
    assert len(rage.new_game(seed=1).view(0)._repr_html_()) < 20_000


def test_a_text_still_says_what_it_shows():
    cards = [describe(GAME).face(card, GAME.rules) for card in GAME.hands[0]]
    img = text_still("Referee", ["Who wins?"], [("Trick", cards)], ["Start"])
    assert 'alt="Referee. Who wins? Trick: red 7, Wild."' in img
    assert "Start" in picture(img).itertext()


def test_two_cards_alike_are_two_buttons_and_a_picture_has_none():
    spot = Spot(Face("Mad"), click=Click("first"))
    scene = Scene("", hand=(spot, replace(spot, click=Click("second"))))
    clicks = []
    for press in draw(Felt(scene, clicks.append)).buttons.values():
        press()
    assert [click.move for click in clicks] == ["first", "second"]
    assert "<button" not in Felt(scene).html


def test_printing_a_game_loads_no_template_engine():
    code = "import sys, cardkit.rage as r; str(r.new_game()); sys.exit('jinja2' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_hand_is_a_tuple_that_draws_its_cards_by_the_rules_in_force():
    game = rage.position(hands=["R7 bonus", "G9 B1"], rules=rage.Rules(bonus_points=7))
    for hand in (game.hands[0], game.view(0).hand, pickle.loads(pickle.dumps(game.hands[0]))):
        assert (repr(hand), hash(hand)) == ("(R7, bonus)", hash(tuple(hand)))
        assert hand == hand[:1] + hand[1:]
        assert 'alt="red 7, Bonus' in hand._repr_html_()
        assert "+7" in "".join(picture(hand._repr_html_()).itertext())


def test_a_score_sheet_and_a_rulebook_are_tuples_that_draw_themselves():
    start = rage.position(hands=["R7", "G9"], trump="G5", bids=[0, 1], names=["<i>Zoë", "Ben"])
    assert start.score_sheet == ()
    html = start.play("R7", "G9").view(1).score_sheet._repr_html_()
    assert "&lt;i&gt;Zoë" in html
    assert html.index("+10") < html.index("+11") < html.index("Total")
    book = rage.rulebook()
    assert book == tuple(book)
    assert all(f"<code>{rule.id}</code>" in book._repr_html_() for rule in book)
