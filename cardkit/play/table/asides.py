"""The pages that a table opens in its own place. Each is imported when it is first wanted, so that
a lesson with a table does not wait for them to load."""

from cardkit.core.game import Game
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface


def review(game: Game, seat: int) -> Panel:
    from cardkit.play.review.widget import Review

    return Review(game, seat)


def replay(game: Game, seat: int) -> Panel:
    from cardkit.play.replay.widget import Replay

    return Replay(game, seat)


def chances(game: Game) -> Surface:
    from cardkit.lab.standings import Standings
    from cardkit.play.win_chances.board import ChancesBoard

    return ChancesBoard(Standings.of(game))


def sandbox(game: Game, seat: int | None) -> Panel:
    """With a ``seat``, every other hand is unknown."""
    from cardkit.play.sandbox.widget import SandboxPanel

    return SandboxPanel(game, seat=seat)
