"""A match as a widget of its own, for another widget to embed."""

from cardkit.core.game import Game
from cardkit.draw.prose import scene_text
from cardkit.play.match.match import Match
from cardkit.play.match.screen import MatchScreen, Settings
from cardkit.play.match.seating import read_seating
from cardkit.ui.panel import Panel
from cardkit.ui.surface import Surface


class MatchPanel(Panel):
    """Play on from ``game`` in one ``seat``, against steady bots. It has no set-up and no review,
    and it stores nothing."""

    def __init__(self, game: Game, seat: int) -> None:
        self._start, self._seating = game, read_seating(game.names, seat, "steady")
        self._settings = Settings(reviews=False)
        self._surface = Surface()
        super().__init__(self._surface)
        self._begin()

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self._screen.match.game

    def _begin(self) -> None:
        match = Match(self._start, self._seating)
        self._screen = MatchScreen(self._surface, match, self._settings, None, self._handle)
        self._screen.draw()

    def _handle(self, request: str) -> None:
        if request == "again":
            self._begin()

    def _summary(self) -> str:
        return f"Match: {scene_text(self._screen.scene())}"
