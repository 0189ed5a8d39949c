"""A lesson's closing hand, which is played at a ``Table``."""

from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Game
from cardkit.files.box import my_rules
from cardkit.learn.course.index import steps
from cardkit.learn.course.progress import mark_done, table_key
from cardkit.learn.puzzles.personal import _rule_texts, box_name
from cardkit.play.match.match import Host


class _ClosingHand(Host):
    """Tick off a lesson's hand: ``Table(game, on_finish=mark_played)``."""

    def __call__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise InputError(f"Expected the game that was played, not {quoted(game)}.")
        mark_done(table_key(game))

    def box_notes(self, game: Game) -> tuple[str, list[str]]:
        box, keys, key = my_rules(game), [step.key for step in steps()], table_key(game)
        so_far = steps()[: keys.index(key)] if key in keys else []
        taught = {rule_id for step in so_far for rule_id in step.teaches}
        classic, mine = _rule_texts(type(box)()), _rule_texts(box)
        differing = [text for id, text in mine.items() if id in taught and text != classic[id]]
        return box_name(box), differing


mark_played = _ClosingHand()
