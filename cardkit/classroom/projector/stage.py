"""``Stage``: what the room sees of a show, with the teacher's buttons."""

from collections.abc import Callable
from functools import partial

from cardkit.classroom.projector.show import SIZES, Ballot, ClassPoll, Show
from cardkit.core.scene import Click, Scene
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Menu, Page, Parts, row
from cardkit.draw.scenes import Felt
from cardkit.play.match.parts import Result, cleared_for_result
from cardkit.play.stepper.best_play import is_in_reach, marks_mean
from cardkit.play.stepper.controls import SideBySide

_VOTES = {-1: ("\N{MINUS SIGN}1", "1 fewer"), 1: ("+1", "1 more"), 5: ("+5", "5 more")}


def felt_for(show: Show, scene: Scene, on_click: Callable[[Click], object] | None = None) -> Felt:
    """At a round's end, its points take the place of the empty hands."""
    game = show.playback.game
    if not game.round_is_over:
        return Felt(scene, on_click)
    view = game.view(0)
    return Felt(cleared_for_result(scene), inset=Result(view, (), view.winners, "", False))


class Stage(Page, template="classroom/projector/stage.html"):
    """A click calls ``go`` with the show that follows. ``restarts`` go first in the menu."""

    show: Show
    go: Callable[[Show], object]
    edit: Button | None
    restarts: Parts

    @property
    def scale(self) -> float:
        return SIZES[self.show.size]

    @property
    def news(self) -> str:
        return marks_mean(self.show.playback.game) if self.show.is_marked else self.show.news

    @property
    def best_line(self) -> Button | None:
        if not (self.show.is_marked and is_in_reach(self.show.playback.game)):
            return None
        return Button("Play the best line", partial(self._take, Show.best_line), hotkey="l L")

    @property
    def asked(self) -> Ballot | ClassPoll | None:
        """What the room is voting on now."""
        return self.show.ballot or (self.show.question if self.show.is_waiting else None)

    @property
    def spoken(self) -> str:
        news = self.news if self.show.is_marked else " ".join(map(str, self.show.playback.news))
        told = self.asked.text if self.asked else news
        return self.show.playback.refusal or f"{told} {self.show.verdict}".strip()

    @property
    def table(self) -> Felt:
        return felt_for(self.show, self.show.live_scene, partial(self._take, Show.click))

    @property
    def lines(self) -> SideBySide | None:
        if not self.show.compares_lines:
            return None
        return SideBySide(self.show.playback, partial(self._take, Show.on_line))

    @property
    def buttons(self) -> Group:
        show, game = self.show, self.show.playback.game
        can_ask = not show.is_waiting and show.ask().question is not None
        can_vote = not show.ballot and len(game.legal_moves()) > 1
        which = "Ask which bid" if show.is_bidding else "Ask which card"
        parts = [
            *self._steps(),
            Button("Ask the class", partial(self._take, Show.ask), enabled=can_ask, hotkey="a A"),
            Button(which, partial(self._take, Show.open_ballot), enabled=can_vote, hotkey="c C"),
            Button(
                "Best play",
                partial(self._take, Show.switch_marks),
                enabled=show.can_mark,
                pressed=show.is_marked,
                hotkey="s S",
            ),
            self.edit,
            row(self._hands(), self._menu(), css="ck-apart"),
        ]
        return Group(parts, "ck-row", label="Steps")

    def vote_buttons(self, place: int, option: str) -> list[Button]:
        return [
            Button(
                label,
                partial(self._take, Show.vote, place, hands),
                repeat=True,
                said=f"{said} for {option}",
            )
            for hands, (label, said) in _VOTES.items()
        ]

    def _steps(self) -> list[Button]:
        """They take the keys that a presenter's clicker sends."""
        show, is_over = self.show, self.show.playback.game.is_over
        onward = "Reveal" if show.is_waiting else "Next"
        return [
            Button(
                "Back",
                partial(self._take, Show.back),
                enabled=bool(show.playback.step or show.question or show.ballot),
                repeat=True,
                focus=is_over,
                hotkey="ArrowLeft ArrowUp PageUp",
            ),
            Button(
                "Play them out" if show.ballot and show.ballot.moves[1:] else onward,
                partial(self._take, Show.next),
                "primary",
                enabled=not is_over,
                repeat=True,
                focus=True,
                hotkey="ArrowRight ArrowDown PageDown Space",
            ),
        ]

    def _hands(self) -> Group:
        now, first = self.show.hands, self.show.playback.game.names[0]
        labels = {"open": "Hands open", "closed": "Hands closed", "first": f"Only {first}"}
        by_key = "closed" if now == "open" else "open"
        buttons = [
            Button(
                label,
                partial(self._take, Show.with_hands, hands),
                "quiet",
                pressed=hands == now,
                hotkey="h H" if hands == by_key else "",
            )
            for hands, label in labels.items()
        ]
        return Group(buttons, "ck-row", label="Hands")

    def _menu(self) -> Menu:
        show, skip = self.show, partial(self._take, Show.next_round)
        pause, resize = partial(self._take, Show.switch_pausing), partial(self._take, Show.resized)
        can_grow, can_shrink = self.scale < SIZES[-1], self.scale > SIZES[0]
        items = [
            *self.restarts,
            Button("Skip the round", skip, enabled=not show.playback.game.is_over),
            Button("Ask before each result", pause, pressed=show.pausing),
            Button("Larger", partial(resize, 1), enabled=can_grow, repeat=True, hotkey="+ ="),
            Button("Smaller", partial(resize, -1), enabled=can_shrink, repeat=True, hotkey="-"),
        ]
        return Menu(items, up=False)

    def _take(self, step: Callable[..., Show], *given: object) -> None:
        self.go(step(self.show, *given))
