"""The referee, used by tapping, and held to whole games on the engine."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError, bots, own_trumps, rage
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.files.box import choose_rules
from cardkit.game_night.referee.contract import Refereeing
from cardkit.own_trumps.engine.events import StackTaken
from cardkit.rage.engine.events import TrickTaken, TrumpTurned
from cardkit.widgets import Referee
from tests.clicking import click, labels, text
from tests.playing import rule_sets

RAGE, OWN = describe(rage), describe(own_trumps)


def tapped(game, *taps, rules=None):
    referee = Referee(game, rules)
    click(referee, *taps)
    return referee


def test_a_trick_of_four_takes_seven_taps_and_each_card_gets_its_reason():
    said = text(tapped(rage, "Green", "Red", "red 7", "red 12", "red 3", "Blue", "blue 15"))
    assert "Player 2 takes it with red 12." in said
    assert "Red 7 loses: red 12 is higher." in said
    assert "Blue 15 loses: red was led" in said
    assert "Player 4 did not play a red number card" in said
    assert "Player 2 leads the next trick." in said


def test_a_change_asks_for_the_new_trump_and_that_decides_the_trick():
    referee = tapped(rage, "Green", "Red", "red 7", "Green", "green 9", "Blue", "blue 2", "Change")
    assert "takes it" not in text(referee)
    click(referee, "Blue")
    assert "Player 3 takes it with blue 2." in text(referee)
    assert "green was no longer trump" in text(referee)
    assert "Red 7 loses: blue is trump now, and any trump beats it." in text(referee)


def test_a_change_after_an_earlier_out_asks_nothing_and_does_nothing():
    said = text(tapped(rage, "None: an Out was played", "Red", "red 7", "Change"))
    assert "after an Out it does nothing" in said
    assert "Player 1 takes it" in said


def test_a_second_wild_is_named_only_where_the_box_allows_it():
    taps = ("Green", "Wild", "Red", "red 16", "Wild")
    assert "A second Wild is not allowed" in text(tapped(rage, *taps))
    assert "Player 2 takes it" in text(tapped(rage, *taps, "red 16", rules="amigo"))


def test_a_card_cannot_be_tapped_more_often_than_the_deck_holds_it():
    offered = labels(tapped(rage, "Green", "Red", "red 7", "Mad", "Mad"))
    assert {"red 8", "Bonus"} <= set(offered)
    assert not {"red 7", "Mad"} & set(offered)


def test_undo_takes_back_a_card_and_also_a_fresh_start():
    referee = tapped(rage, "Green", "Red", "red 7", "red 9")
    before = text(referee)
    click(referee, "red 12", "Undo")
    assert text(referee) == before
    click(referee, "Start again")
    assert "What was trump" in text(referee)
    click(referee, "Undo")
    assert text(referee) == before


def test_it_follows_the_box_even_one_chosen_after_it_was_made():
    referee = Referee(rage)
    stable = repr(referee), referee._repr_mimebundle_()["text/html"]
    choose_rules(rage.Rules.preset("amigo"))
    click(referee, "Green", "Bonus", "Mad")
    assert "Player 1 takes it." in text(referee)
    assert (repr(referee), referee._repr_mimebundle_()["text/html"]) == stable
    click(referee, "Classic")
    assert "Nobody takes the trick." in text(referee)


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (["Orange", "orange 10"], "Allowed. Nobody takes the stack yet."),
        (["Orange", "orange 7"], "Orange 7 is lower than orange 8"),
        (["Orange", "orange 10", "orange 13"], "Allowed. The player before you takes the stack."),
        (["Blue", "blue 7", "blue 9"], "Blue is the colour last led"),
        (
            ["Green", "green 6", "Red", "red 9"],
            "You trump orange 8 with green 6, and put red 9 on top.",
        ),
        (["Green", "green 6", "It was my last card"], "trumping takes two cards"),
        (["I passed", "Orange", "orange 6"], "Allowed, if that is all you hold."),
        (["I passed", "Orange", "orange 9"], "you can play orange 9"),
    ],
)
def test_own_trumps_moves_on_orange_8_with_blue_led(move, expected):
    assert expected in text(tapped(own_trumps, "Green", "Orange", "orange 8", "Blue", *move))


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="Did you mean 'amigo'"):
        Referee(rage, rules="amgo")
    with pytest.raises(InputError, match="another game's rules"):
        Referee(rage, rules=own_trumps.Rules())


@pytest.mark.parametrize("edition", ["classic", "amigo"])
def test_every_trick_of_real_games_gets_the_verdict_that_the_game_gave(edition):
    rules = rage.Rules.preset(edition).replace(wild_cards=8, change_cards=10, out_cards=5)
    game, bot = rage.new_game(5, seed=3, rules=rules), bots.make("random")
    hear, answers, tricks = RAGE.feature(Refereeing).hear, (), 0
    while not game.is_over:
        move = bot(game.view(game.to_act))
        after = game.play(move)
        if hasattr(move, "card"):
            news = after.events[len(game.events) :]
            turned = [e.card.colour for e in news[1:2] if isinstance(e, TrumpTurned)]
            answers = answers or (game.trump or "out",)
            answers += (*str(move).split("="), *turned)
            for taken in (event for event in news if isinstance(event, TrickTaken)):
                spots = hear(rules, answers).scene.piles[0].spots
                seats = [played.seat for played in taken.taken.trick.plays]
                assert [s.winning for s in spots] == [seat == taken.taken.seat for seat in seats]
                answers, tricks = (), tricks + 1
        game = after
    assert tricks == 55


@settings(max_examples=8, deadline=None)
@given(rule_sets(OWN), st.integers(0, 999))
def test_own_trumps_verdicts_agree_with_real_games(rules, seed):
    game, chance = own_trumps.new_game(3, seed, rules), Chance(seed)
    hear = OWN.feature(Refereeing).hear
    while not game.round_is_over:
        hand, led = game.hands[game.to_act], game.led_colour
        top = str(game.stack[-1]) if game.stack else "passed" if led else "opening"
        asks_led = led and not (game.stack and rules.led_colour == "top")
        table = (game.trumps[game.to_act], top, *[led] * bool(asks_led))
        move = chance.choice(game.legal_moves())
        for cards in (move.cards, chance.shuffled(hand)[:1], chance.shuffled(hand)[:2], ()):
            told = [*map(str, cards), *["last"] * (len(hand) == 1)] if cards else ["pass", *hand]
            verdict = hear(rules, (*table, *map(str, told))).verdict
            tried = "+".join(map(str, cards)) or "pass"
            assert verdict.allowed == (game.why_not(tried) is None)
            if verdict.allowed:
                news = game.play(tried).events[len(game.events) :]
                taken = any(isinstance(event, StackTaken) for event in news)
                assert ("before you takes" in verdict.headline) == taken
        game = game.play(move)


@pytest.mark.parametrize("game", [RAGE, OWN], ids=lambda game: game.name)
@settings(max_examples=6, deadline=None)
@given(data=st.data())
def test_no_run_of_taps_breaks_it(game, data):
    referee = Referee(game, data.draw(rule_sets(game)))
    for _ in range(20):
        click(referee, data.draw(st.sampled_from(labels(referee))))


@pytest.mark.parametrize(
    ("game", "taps", "verdict"),
    [
        (rage, "Green, Red, red 7, red 12, red 3, red 9", "Player 2 takes it"),
        (rage, "Green, Red, red 7, Blue, blue 9, Green, green 0, Red, red 9", "Player 3 takes it"),
        (own_trumps, "Green, Blue, blue 7, Blue, blue 9", "Allowed."),
        (own_trumps, "Green, Blue, blue 7, Blue, Green, green 6, Red, red 9", "Allowed."),
    ],
)
def test_the_fewest_and_the_most_taps_that_the_docs_give(game, taps, verdict):
    assert verdict in text(tapped(game, *taps.split(", ")))
