"""The ``Replay`` widget: step or slide through a game."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.game import Game, Move
from cardkit.core.words import counted, listed
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Text, row
from cardkit.draw.scenes import Felt
from cardkit.draw.stills import scene_still
from cardkit.lab.solving import Solution
from cardkit.play.sandbox.contract import has_sandbox
from cardkit.play.sandbox.widget import SandboxPanel
from cardkit.play.stepper.controls import Steps
from cardkit.play.stepper.playback import Playback, read_viewer
from cardkit.ui.panel import Layout, Panel, Shown, State


class Replay(Panel):
    """A game, move by move, as one ``seat`` (a number or a name) saw it or with all hands open.

    An answer from ``lab.solve`` opens at its position, with all hands open and its line to come.
    The arrow keys step, Page Up and Page Down go a round at a time, and Home and End go to the
    ends. ``game`` is the position on show: a trait that can be observed, but not set.

    >>> from cardkit import rage
    >>> Replay(rage.new_game(players=2, seed=7).play("bid 2", "bid 3"), seat="Ben")
    Replay of Rage: Ada and Ben, 2 moves, seen by Ben
    """

    game = State[Game](read_only=True)

    def __init__(
        self,
        game: Game | Solution,
        seat: int | str = 0,
        *,
        open_hands: bool = False,
        layout: Layout = None,
    ) -> None:
        opening: tuple[Move, ...] = ()
        if isinstance(game, Solution):
            opening, open_hands = game.game.moves, True
            game = game.game.play(*game.line)
        whole = Playback.of(game, read_viewer(game, seat), open_hands=bool(open_hands))
        self._first = replace(whole, opening=opening).start()
        self._go(self._first)
        super().__init__(layout)

    def _go(self, playback: Playback) -> None:
        self._playback = playback
        self.set_trait("game", playback.game)

    def _sit(self, seat: int) -> None:
        self._go(replace(self._playback, seat=seat))

    def _switch_hands(self) -> None:
        self._go(replace(self._playback, open_hands=not self._playback.open_hands))

    def _open_sandbox(self) -> None:
        now, end = self._playback, self._playback.states[-1]
        # A round that is still being played keeps its secrets.
        is_secret = not now.open_hands and now.game.round > len(end.score_sheet)
        sandbox = SandboxPanel(end, at=now.step, seat=now.seat if is_secret else None)
        self._window.open(sandbox, "Back to the replay")

    def _page(self) -> Shown:
        now = self._playback
        seats = [
            Button(name, partial(self._sit, seat), pressed=seat == now.seat)
            for seat, name in enumerate(self.game.names)
        ]
        hands = Button("All hands open", self._switch_hands, pressed=now.open_hands)
        what_if = Button("What if?", self._open_sandbox) if has_sandbox(self.game) else None
        viewers = [Text("Sit as", "soft"), *seats, row(hands, what_if)]
        return [
            Steps(now, self._go),
            Felt(now.scene, message=Message(_news(now))),
            Group(viewers, "ck-row ck-replay-seats", label="Whose cards you see"),
        ]

    def _summary(self) -> str:
        first = self._first
        game, moves = first.game, counted(first.last_step, "move")
        seen = "all hands open" if first.open_hands else f"seen by {game.names[first.seat or 0]}"
        return f"Replay of {describe(game).title}: {listed(game.names)}, {moves}, {seen}"

    def _still(self) -> Markup:
        return scene_still(self._first.scene, heading=self._summary(), message=_news(self._first))


def _news(playback: Playback) -> str:
    return "\n".join(map(str, playback.news))
