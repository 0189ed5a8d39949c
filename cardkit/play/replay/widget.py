"""The ``Replay`` widget: step or slide through a game."""

from dataclasses import replace

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.words import counted, listed
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render
from cardkit.play.sandbox.contract import has_sandbox
from cardkit.play.sandbox.widget import SandboxPanel
from cardkit.play.stepper.playback import Playback, read_viewer
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface


class Replay(Panel):
    """A game, move by move, as one ``seat`` (a number or a name) saw it or with all hands open.

    The arrow keys step, Page Up and Page Down go a round at a time, and Home and End go to the
    ends. ``game`` is the position on show.

    >>> from cardkit import rage
    >>> Replay(rage.new_game(players=2, seed=7).play("bid 2", "bid 3"), seat="Ben")
    Replay of Rage: Ada and Ben, 2 moves, seen by Ben
    """

    def __init__(self, game: Game, seat: int | str = 0, *, open_hands: bool = False) -> None:
        seat = read_viewer(game, seat)
        self._first = self._playback = Playback.of(game, seat, open_hands=bool(open_hands))
        self._surface = Surface()
        super().__init__(self._surface)
        self._show()

    @property
    def game(self) -> Game:
        return self._playback.game

    def _act(self, act: str) -> None:
        now = self._playback.press(act)
        match act.split(":"):
            case ["seat", seat]:
                now = replace(now, seat=int(seat))
            case ["open"]:
                now = replace(now, open_hands=not now.open_hands)
            case ["sandbox"]:
                self._open_sandbox()
                return
        self._playback = now
        self._show()

    def _open_sandbox(self) -> None:
        now, end = self._playback, self._playback.states[-1]
        # A round that is still being played keeps its secrets.
        is_secret = not now.open_hands and now.game.round > len(end.score_sheet)
        sandbox = SandboxPanel(end, at=now.step, seat=now.seat if is_secret else None)

        def come_back(_act: str) -> None:
            self._lay_out(self._surface)
            sandbox.close()
            self._show()
            self._surface.focus()

        self._surface.show(render("play/replay/back.html"), come_back)
        self._lay_out(self._surface, sandbox)
        self._surface.focus()

    def _show(self) -> None:
        playback = self._playback
        self._surface.show_scene(
            playback.scene,
            message=_news(playback),
            above=render("play/stepper/steps.html", playback=playback),
            below=render(
                "play/replay/seats.html", playback=playback, has_sandbox=has_sandbox(self.game)
            ),
            on_action=self._act,
        )

    def _summary(self) -> str:
        first = self._first
        game, moves = first.game, counted(first.last_step, "move")
        seen = "all hands open" if first.open_hands else f"seen by {game.names[first.seat or 0]}"
        return f"Replay of {describe(game).title}: {listed(game.names)}, {moves}, {seen}"

    def _still(self) -> Markup:
        return scene_still(self._first.scene, heading=self._summary(), message=_news(self._first))


def _news(playback: Playback) -> str:
    return "\n".join(map(str, playback.news))
