"""``mark_played``: a step of a lesson that is played at a ``Table``."""

from collections.abc import Callable

from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Game
from cardkit.core.options import differences
from cardkit.files.box import my_rules
from cardkit.files.learner import as_me
from cardkit.learn.course.index import step_keys
from cardkit.learn.course.progress import mark_done, table_key
from cardkit.learn.puzzles.personal import box_name, played_by
from cardkit.play.match.match import Host


class _ClosingHand(Host):
    """Tick off a lesson's hand: ``Table(game, on_finish=mark_played)``."""

    def __call__(self, game: Game) -> str:
        if not isinstance(game, Game):
            raise InputError(f"Expected the game that was played, not {quoted(game)}.")
        return mark_done(table_key(game), star=True)

    def opened(self, game: Game) -> tuple[Game, str, Callable[[Game], str]]:
        key, box, note = table_key(game), my_rules(game), ""
        # What the step sets itself, such as a short game, is kept.
        rules = box.replace(**differences(game.rules, type(box)()))
        if key in step_keys() and rules != game.rules and (boxed := played_by(game, rules)):
            game, note = boxed, f"Played by {box_name(box)}."
        return as_me(game), note, lambda _: mark_done(key, star=True)


mark_played = _ClosingHand()
