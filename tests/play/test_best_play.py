"""With the hands open, each card's mark and the best line agree with ``lab.solve``."""

import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.core.scene import Click
from cardkit.play.stepper.best_play import marked, marks_mean, with_best_line
from cardkit.play.stepper.playback import Playback


def opened(game):
    return Playback((game,), seat=None, open_hands=True)


def marks(playback):
    scene = marked(playback, playback.live(playback.scene))
    spots = [spot for player in scene.players for spot in player.shown]
    found = {spot.face.name: spot.mark for spot in spots if spot.mark}
    return found | {choice.label: choice.mark for choice in scene.choices if choice.mark}


def test_only_the_legal_cards_of_the_seat_to_act_are_marked():
    game = rage.position(["R8 R12 B2", "R9 B1 B7"], "G5", bids=[0, 1], leader=1).play("R9")
    answer = lab.solve(game)
    assert marks(opened(game)) == {move.card.name: f"{it:+}" for move, it in answer.moves.items()}
    assert "blue 2" not in marks(opened(game))


def test_bids_are_marked():
    assert marks(opened(rage.position(["G9", "R5"], "G5"))) == {"0": "-4", "1": "+11"}


def test_a_card_that_takes_several_steps_has_the_mark_of_its_best_move():
    game = rage.position(["wild R2", "R5 B1"], "G5", bids=[2, 0])
    best = max(it for move, it in lab.solve(game).moves.items() if "wild" in str(move))
    assert {name.lower(): it for name, it in marks(opened(game)).items()}["wild"] == f"{best:+}"


def test_in_own_trumps_the_best_mark_is_the_positions_value():
    game = own_trumps.position(["B7 O7 R9", "B12 O8 G6"], stack="B6")
    assert max(map(float, marks(opened(game)).values())) == lab.solve(game).value


def test_the_best_line_stands_beside_the_one_that_was_played():
    game = rage.position(["R9 R2", "R5 B1"], "G5", bids=[2, 0])
    best = with_best_line(opened(game).click(Click("R2")).back())
    assert (best.game, best.moves) == (game, lab.solve(game).line)
    assert len(best.lines) == 2


def test_out_of_reach_is_said_and_marks_nothing():
    game = rage.new_game(4, 7)
    assert marks(opened(game)) == {}
    assert "40 cards are too many" in marks_mean(game)
    with pytest.raises(InputError, match="40 cards are too many"):
        with_best_line(opened(game))
