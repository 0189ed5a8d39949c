"""The ``Projector`` widget: a game for the whole room to watch."""

from dataclasses import replace

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.deal_form import DealForm
from cardkit.classroom.links import Link
from cardkit.classroom.panels import LinkedPanel
from cardkit.classroom.projector.show import Show
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import edition_name
from cardkit.core.words import listed
from cardkit.draw.scenes import draw_scene
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render

_SIZES = (0.7, 0.85, 1, 1.15, 1.3, 1.5)


class Projector(LinkedPanel):
    """Large cards, one move at a time, with a question to the class before each result.

    ``game`` is a game's package or rule set, to be dealt as the link says, or any game or
    position: its own moves are shown first, and the steady bot plays the rest. Page Down and
    Page Up, which a clicker sends, and the arrow keys step; A asks; H shows or hides the hands.

    >>> from cardkit import rage
    >>> Projector(rage, link="deal=7&players=3")
    Projector of Rage: Ada, Ben and Cleo, deal code 7
    """

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._given = game if isinstance(game, Game) and link is None else None
        self._size = _SIZES.index(1)
        self._form: DealForm | None = None
        super().__init__(
            game.rules if isinstance(game, Game) else game, link="" if self._given else link
        )
        self.add_class("ck-wide")

    @property
    def game(self) -> Game:
        """The position on show."""
        return self._show.playback.game

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._first = self._show = Show.of(self._given or link.new_game())
        self._given, self._form = None, None
        self._draw()
        return (self._surface,)

    def _controls(self) -> tuple[ipywidgets.Widget, ...]:
        form = self._form = self._form or DealForm(self._link)
        deal = ipywidgets.Button(description="Deal", button_style="primary")
        deal.on_click(self._guarded(lambda _: self._use(form.link)))
        return form, ipywidgets.HBox([deal]), self._entry_row

    def _deal_in_words(self) -> str:
        # A prepared position offers no other deal, as there would be no way back to it.
        if self.game.seed is None:
            return ""
        return f"Deal code {self.game.seed} · {edition_name(self.game.rules)}"

    def _act(self, act: str) -> None:
        show = self._show
        match act.split(":"):
            case ["next"]:
                show = show.next()
            case ["back"]:
                show = show.back()
            case ["start"]:
                show = show.at(0)
            case ["round"]:
                show = show.next_round()
            case ["ask"]:
                show = show.ask()
            case ["pausing"]:
                show = replace(show, pausing=not show.pausing)
            case ["vote", option, hands]:
                show = show.vote(int(option), int(hands))
            case ["hands", hands]:
                seat = 0 if hands == "first" else None
                seen = replace(show.playback, seat=seat, open_hands=hands == "open")
                show = replace(show, playback=seen)
            case ["size", step]:
                self._size += int(step)
        self._show = show
        self._draw()

    def _draw(self) -> None:
        show = self._show
        news = " ".join(map(str, show.playback.news))
        page = render(
            "classroom/projector/projector.html",
            show=show,
            table=draw_scene(show.scene, live=False).html,
            news=news,
            can_ask=not show.is_waiting and show.ask().question is not None,
            hands=_hands_of(show),
            size=_SIZES[self._size],
            sizes=_SIZES,
        )
        said = show.question.text if show.question and show.is_waiting else news
        self._surface.show(page, self._act, announce=f"{said} {show.verdict}")

    def _about(self) -> str:
        game = self._first.playback.game
        deal = "a position" if game.seed is None else f"deal code {game.seed}"
        return f"Projector of {describe(game).title}: {listed(game.names)}, {deal}"

    def _picture(self) -> Markup:
        return scene_still(self._first.scene, heading="Step forward and back by key or clicker.")


def _hands_of(show: Show) -> str:
    seen = show.playback
    return "open" if seen.open_hands else "closed" if seen.seat is None else "first"
