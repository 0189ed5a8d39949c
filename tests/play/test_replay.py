"""Replay shows every move, and from a seat only what that seat knew."""

import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.core.game import history
from cardkit.play.stepper.playback import Playback
from cardkit.widgets import Replay
from tests import tiny_game
from tests.clicking import click, labels, slide, text
from tests.coached_games import played

SHORT = played(rage.new_game(3, 7, rage.Rules(hand_sizes=(3, 2, 1))))
CHEAT = rage.position(
    ["R7 G3 G4", "R9 B2 Y1"], "G5", rules=rage.Rules(bids="hidden"), names=["<b>Zoë</b>", "Ben"]
).play("bid 1", "bid 2", "R7", "renege B2")


@pytest.mark.parametrize(
    "game",
    [
        SHORT,
        played(own_trumps.new_game(2, 7, own_trumps.Rules(rounds=1))),
        played(tiny_game.new_game(seed=1)),
    ],
    ids=["rage", "own_trumps", "third game"],
)
def test_next_goes_through_every_state_and_tells_every_event(game):
    replay, told = Replay(game), 0
    for state in history(game):
        assert replay.game == state
        events = state.view(0).events
        assert all(str(event) in text(replay) for event in events[told:])
        told = len(events)
        if state != game:
            click(replay, "Next")
    assert "Next" not in labels(replay)


def test_the_jumps_go_by_rounds_and_to_the_ends():
    replay, seen = Replay(SHORT), []
    for button in ["Round on", "Round on", "Next", "Round back", "Round back", "End", "Back"]:
        click(replay, button)
        seen.append(len(replay.game.moves))
    assert seen == [13, 23, 24, 23, 13, 29, 28]
    click(replay, "Start")
    assert replay.game == SHORT.restart()


def test_the_game_can_be_observed_but_not_set():
    replay, seen = Replay(SHORT), []
    replay.observe(lambda change: seen.append(len(change.new.moves)), "game")
    click(replay, "Next", "All hands open")
    slide(replay, "Move", 5)
    with pytest.raises(InputError, match="can be read, but not set"):
        replay.game = SHORT
    assert (seen, replay.game) == ([1, 5], history(SHORT)[5])


def test_a_seat_sees_no_secret_until_the_hands_are_opened():
    replay = Replay(CHEAT)
    click(replay, "Next", "Next")
    assert "secret bid" in text(replay)
    click(replay, "End")
    assert not any(secret in text(replay) for secret in ["renege", "red 9"])
    for button in ["Ben", "All hands open"]:
        replay = Replay(CHEAT)
        click(replay, "End", button)
        assert all(secret in text(replay) for secret in ["a renege", "red 9"])
        assert ("green 3" in text(replay)) == (button == "All hands open")


def test_what_if_shows_no_hidden_card_of_a_round_that_is_still_being_played():
    def opened(other):
        click(replay := Replay(rage.position(["R7 R8", other], "G5", bids=[1, 1])), "What if?")
        return text(replay)

    assert "red 8" in opened("B2 B3")
    assert opened("B2 B3") == opened("Y1 mad")


def test_from_above_with_closed_hands_shows_nobodys_secrets():
    playback = Playback.of(CHEAT, None).at(99)
    assert not playback.scene.hand
    assert "renege" not in str(playback.news)


def test_names_stay_text_and_the_repr_stays_put():
    replay = Replay(CHEAT, "Ben")
    before = repr(replay)
    click(replay, "Next", "<b>Zoë</b>")
    assert repr(replay) == before


def test_a_solved_line_opens_at_its_position_with_the_hands_open():
    game = history(SHORT)[5]
    replay = Replay(answer := lab.solve(game))
    assert replay.game == game
    assert all(card.name in text(replay) for hand in game.hands for card in hand)
    click(replay, "End")
    assert replay.game == game.play(*answer.line)
    click(replay, "Start")
    assert replay.game == game


def test_a_game_with_no_moves_can_be_shown():
    assert "Move 0 of 0" in text(Replay(rage.new_game(seed=1)))


@pytest.mark.parametrize(
    ("game", "seat", "cause"),
    [(rage, 0, "Expected a game"), (SHORT, 3, "nearest is 2"), (SHORT, "Benn", "mean 'Ben'")],
)
def test_bad_input_is_named(game, seat, cause):
    with pytest.raises(InputError, match=cause):
        Replay(game, seat)
