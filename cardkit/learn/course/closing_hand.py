"""``mark_played``: a step of a lesson that is played at a ``Table``."""

from collections.abc import Callable
from functools import partial

from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Game
from cardkit.core.options import differences
from cardkit.files.box import my_rules
from cardkit.files.learner import as_me
from cardkit.learn.course.index import step_keys
from cardkit.learn.course.progress import mark_done, mark_missed, table_key
from cardkit.learn.puzzles.personal import box_name, played_by
from cardkit.learn.puzzles.situation import teaching_of
from cardkit.play.match.match import Host


def _went_well(game: Game) -> bool:
    """The learner scored above 0. With bids, they also won, or made the bid of a single round."""
    teaching = teaching_of(game)
    made_bid = game.round == 1 and teaching.bid(game, 0) == teaching.took(game, 0)
    return game.scores[0] > 0 and (not teaching.has_bids or made_bid or 0 in game.winners)


def _mark(key: str, game: Game) -> str:
    if not (star := _went_well(game)):
        mark_missed(key)
    return mark_done(key, star=star)


class _ClosingHand(Host):
    """Tick off a lesson's hand: ``Table(game, on_finish=mark_played)``."""

    def __call__(self, game: Game) -> str:
        if not isinstance(game, Game):
            raise InputError(f"Expected the game that was played, not {quoted(game)}.")
        return _mark(table_key(game), game)

    def opened(self, game: Game) -> tuple[Game, str, Callable[[Game], str]]:
        key, box, note = table_key(game), my_rules(game), ""
        # What the step sets itself, such as a short game, is kept.
        rules = box.replace(**differences(game.rules, type(box)()))
        if key in step_keys() and rules != game.rules and (boxed := played_by(game, rules)):
            game, note = boxed, f"Played by {box_name(box)}."
        return as_me(game), note, partial(_mark, key)


mark_played = _ClosingHand()
