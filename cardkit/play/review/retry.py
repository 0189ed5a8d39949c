"""Another try at a decision that the review found costly."""

from dataclasses import replace

from cardkit.core.game import Game
from cardkit.draw.controls import After, Button
from cardkit.draw.pages import Message, Text, row, stack
from cardkit.play.onlooker import scene_for
from cardkit.play.review.account import Decision
from cardkit.play.sandbox.contract import round_of
from cardkit.play.sandbox.widget import BOT, SandboxPanel
from cardkit.play.stepper.controls import Steps, felt_of
from cardkit.play.stepper.playback import Playback
from cardkit.ui.panel import Panel, Shown

_SECONDS_A_MOVE = 0.9


class Retry(Panel):
    """The seat plays on from the decision, seeing what it saw then, and the others move by
    themselves. It holds that one round, so nothing of the deals that are still to be played."""

    def __init__(self, game: Game, decision: Decision, when: str) -> None:
        self._game, self._decision, self._when = game, decision, when
        self._at, self._seat = len(decision.before.moves), decision.before.actor
        states = round_of(game, self._at)
        self._first = Playback(states, self._at - len(states[0].moves), self._seat, bot=BOT)
        self._playback = self._first
        super().__init__()

    def _go(self, playback: Playback) -> None:
        self._playback = playback

    def _again(self) -> None:
        self._playback = self._playback.at(self._first.step)

    def _open_sandbox(self) -> None:
        self._window.open(SandboxPanel(self._game, at=self._at), "Back to your try")

    def _page(self) -> Shown:
        now, game = self._playback, self._playback.game
        is_waiting = game.to_act != self._seat and not game.round_is_over
        has_begun, scene, advice = now.step > self._first.step, now.scene, None
        if not (is_waiting or game.round_is_over):
            scene = scene_for(game, self._seat, now.picked)
        if not has_begun:
            judged = self._decision.judgement
            advice = Message(f"You chose to {judged.move.label}. Try to {judged.best.label}.")
        tools = row(
            Button("Try again", self._again, enabled=has_begun),
            Steps(now, self._go).jumps[-1],
            Button("Sandbox", self._open_sandbox, "quiet"),
        )
        page = stack(
            Text(f"{self._when}. Your real game is not changed.", "soft"),
            felt_of(now, self._go, replace(scene, interruptions=()), advice),
            tools,
            css="ck-review-try",
        )
        go_on = After(_SECONDS_A_MOVE, lambda: self._go(now.next()))
        return [page, go_on if is_waiting else None]

    def _summary(self) -> str:
        return f"Another try: {self._when}"
