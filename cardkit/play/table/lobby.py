"""The table between games: the ladder or the set-up, and the games that have been kept."""

from collections.abc import Callable

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.scene import Face
from cardkit.draw.templating import render
from cardkit.files.kept import Entry
from cardkit.files.saved_games import LARGEST, can_save
from cardkit.play.match.kept_games import KeptGames
from cardkit.play.table.ladder import Climb
from cardkit.ui.old_kept_list import KeptList


class Lobby:
    """What the lobby lists, and its page. ``keeps`` is False for a table that stores nothing."""

    def __init__(
        self, rules: RuleSet, climb: Climb | None, on_open: Callable[[Entry], None], *, keeps: bool
    ) -> None:
        self._rules, self._keeps = rules, keeps and can_save(rules)
        self._games = KeptGames(rules)
        self.climb = climb
        self.shows_ladder = bool(climb and climb.suggested)
        self.shows_games = False
        self.games = KeptList(self._games.entries, on_open)
        self.to_resume: list[Entry] = []

    def page(self, *, news: str = "", problem: str = "") -> Markup:
        has_games = self._keeps and any(self._games.entries())
        self.to_resume = self._games.unfinished()[:1] if has_games else []
        return render(
            "play/table/lobby.html",
            title=describe(self._rules).title,
            faces=_fanned_cards(self._rules),
            climb=self.climb,
            shows_ladder=self.shows_ladder,
            news=news,
            problem=problem or self._games.problem or (self.climb.problem if self.climb else ""),
            kept=self.to_resume,
            has_games=has_games,
            games=self.games.html() if has_games and self.shows_games else "",
            file_limit=LARGEST + 1 if can_save(self._rules) else 0,
        )


def _fanned_cards(rules: RuleSet) -> list[Face]:
    """A few cards to fan out: one of each colour, and an action card."""
    kind = describe(rules)
    deck = kind.deck(rules)
    groups = [[c for c in deck if c.colour == colour] for colour in {c.colour: 0 for c in deck}]
    cards = (group[(place * 5 + 7) % len(group)] for place, group in enumerate(groups))
    return [kind.face(card, rules) for card in cards]
