"""A lesson's closing hand, which is played at a ``Table``."""

from collections.abc import Callable

from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Game
from cardkit.files.box import my_rules
from cardkit.learn.course.index import step_keys, steps
from cardkit.learn.course.progress import mark_done, table_key, tell_watchers
from cardkit.learn.puzzles.personal import _rule_texts, as_me, box_name, box_note, under_my_box
from cardkit.play.match.match import Host


def _tick_off(key: str) -> str:
    problem = mark_done(key, star=True)
    tell_watchers()
    return problem


class _ClosingHand(Host):
    """Tick off a lesson's hand: ``Table(game, on_finish=mark_played)``."""

    def __call__(self, game: Game) -> str:
        if not isinstance(game, Game):
            raise InputError(f"Expected the game that was played, not {quoted(game)}.")
        return _tick_off(table_key(game))

    def opened(self, game: Game) -> tuple[Game, str, Callable[[Game], str]]:
        key = table_key(game)
        boxed = next(under_my_box(game), game) if key in step_keys() else game
        return as_me(boxed), box_note(game, boxed), lambda _: _tick_off(key)

    def box_notes(self, game: Game) -> tuple[str, list[str]]:
        box, keys, key = my_rules(game), [step.key for step in steps()], table_key(game)
        so_far = steps()[: keys.index(key)] if key in keys else []
        taught = {rule_id for step in so_far for rule_id in step.teaches}
        classic, mine = _rule_texts(type(box)()), _rule_texts(box)
        differing = [text for id, text in mine.items() if id in taught and text != classic[id]]
        return box_name(box), differing


mark_played = _ClosingHand()
