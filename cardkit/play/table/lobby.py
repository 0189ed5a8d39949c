"""The table between games: the ladder or the set-up, and the games that have been kept."""

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.scene import Face
from cardkit.draw.templating import render
from cardkit.files.saved_games import LARGEST, can_save
from cardkit.play.match.autosave import (
    MOST_FINISHED,
    KeptGame,
    finished_files,
    open_kept,
    unfinished,
)
from cardkit.play.table.ladder import Climb


class Lobby:
    """What the lobby lists, and its page. ``keeps`` is False for a table that stores nothing."""

    def __init__(self, rules: RuleSet, climb: Climb | None, *, keeps: bool) -> None:
        self._rules, self._keeps = rules, keeps and can_save(rules)
        self.climb = climb
        self.shows_ladder = bool(climb and climb.suggested)
        self.unfinished: list[KeptGame] = []
        self.finished: list[KeptGame] = []

    def look_again(self) -> None:
        self.unfinished = unfinished(self._rules) if self._keeps else []
        self.finished = []

    def toggle_finished(self) -> None:
        """Loading a game plays all of its moves, so finished games are read only when asked for."""
        paths = [] if self.finished else finished_files(self._rules)[:MOST_FINISHED]
        self.finished = [open_kept(path) for path in paths]

    def page(self, *, news: str = "", problem: str = "", can_review: bool) -> Markup:
        count = len(finished_files(self._rules)[:MOST_FINISHED]) if self._keeps else 0
        return render(
            "play/table/lobby.html",
            title=describe(self._rules).title,
            faces=_fanned_cards(self._rules),
            climb=self.climb,
            shows_ladder=self.shows_ladder,
            news=news,
            problem=problem or (self.climb.problem if self.climb else ""),
            kept=self.unfinished,
            finished=self.finished,
            finished_count=count,
            can_review=can_review,
            file_limit=LARGEST + 1 if can_save(self._rules) else 0,
        )


def _fanned_cards(rules: RuleSet) -> list[Face]:
    """A few cards to fan out: one of each colour, and an action card."""
    kind = describe(rules)
    deck = kind.deck(rules)
    groups = [[c for c in deck if c.colour == colour] for colour in {c.colour: 0 for c in deck}]
    cards = (group[(place * 5 + 7) % len(group)] for place, group in enumerate(groups))
    return [kind.face(card, rules) for card in cards]
