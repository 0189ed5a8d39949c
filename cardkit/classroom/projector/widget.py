"""The ``Projector`` widget: a game for the whole room to watch, and to make suggestions in."""

from dataclasses import replace

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.deal_form import DealForm
from cardkit.classroom.keeping import KeepingPanel
from cardkit.classroom.links import Link
from cardkit.classroom.projector.places import SIZES, KeptPlace, Place
from cardkit.classroom.projector.show import Show
from cardkit.core.descriptor import describe
from cardkit.core.errors import whole_number
from cardkit.core.game import Game
from cardkit.core.words import listed
from cardkit.draw.old_scenes import draw_scene
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render
from cardkit.files.kept import Entry
from cardkit.play.sandbox.codes import SharedPosition, from_code, to_code
from cardkit.play.sandbox.contract import has_sandbox, round_of, sandboxing
from cardkit.play.sandbox.old_editor import Editor


class Projector(KeepingPanel[KeptPlace]):
    """Large cards, one move at a time, with a question to the class before each result.

    ``game`` is a game's package or rule set, to be dealt as the link says, or any game or
    position: its own moves are shown first, from ``at`` moves on, and the shrewd bot plays the
    rest. A click on a card plays it. Page Down and Page Up, which a clicker sends, and the arrow
    keys step; A asks who will win; C asks which card to play; H shows or hides the hands.

    >>> from cardkit import rage
    >>> Projector(rage, link="deal=7&players=3")
    Projector of Rage: Ada, Ben and Cleo, deal code 7
    """

    _activity = _kept_as = "projector"
    _record, _kept_title = KeptPlace, "Projector"

    def __init__(self, game: object, *, link: str | None = None, at: int = 0) -> None:
        self._given = game if isinstance(game, Game) and link is None else None
        self._at = whole_number("at", at, 0, len(self._given.moves) if self._given else 0)
        self._given_as: Link | None = None
        self._left: Place | None = None
        self._place: Place | None = None
        self._form: DealForm | None = None
        self._editor: Editor | None = None
        if self._given:
            link = Link(self._given.rules, self._given.seed or 0, len(self._given.names)).query
        super().__init__(game.rules if isinstance(game, Game) else game, link=link)
        self.add_class("ck-wide")

    @property
    def game(self) -> Game:
        """The position on show."""
        return self._show.playback.game

    @property
    def _show(self) -> Show:
        assert self._place
        return self._place.show

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        """Only a reload goes on where it was. To choose a deal here starts it afresh."""
        if self._given and self._given_as in (None, link):
            # A game that is given in Python starts afresh whenever its cell is run.
            self._given_as, self._key, self._work, self._earlier = link, "", KeptPlace(), []
            self._left = self._place if self._place and self._place.changed else None
            body = self._begin(link)
        else:
            if self._place and self._kept.get(key := self._key_of(link)):
                self._kept.start_again(key)
            body, self._left = super()._open(link), None
        self._draw()
        return body

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        if self._given and link == self._given_as:
            game, step = self._given, self._at
        elif link.position:
            game = from_code(link.position).game
            step = len(game.moves)
        else:
            game, step = link.new_game(), 0
        self._dealt, self._first = game, Show.of(game).at(step)
        self._place = Place(self._first, self._place.size) if self._place else Place(self._first)
        self._form = self._editor = None
        return (self._surface,)

    def _resume(self) -> None:
        if self._work.progress:
            self._place = self._work.place_in(self._dealt)

    def _bring_back(self, entry: Entry) -> None:
        self._kept.bring_back(entry)
        super()._open(self._link)
        self._draw()
        self._arrange()

    def _controls(self) -> tuple[ipywidgets.Widget, ...]:
        form = self._form = self._form or DealForm(self._link)
        deal = ipywidgets.Button(description="Deal", button_style="primary")
        deal.on_click(self._guarded(lambda _: self._use(form.link)))
        return form, ipywidgets.HBox([deal]), self._entry_row

    def _deal_in_words(self) -> str:
        # A prepared position offers no other deal, as there would be no way back to it.
        return "" if self._first.playback.game.seed is None else super()._deal_in_words()

    def _is_on_link(self) -> bool:
        return not (self._place and self._place.changed)

    def _act(self, act: str) -> None:
        assert self._place
        before = self._place
        if act == "undo" and (entry := self._last_put_aside()):
            self._bring_back(entry)
            return
        if self._editor:
            self._edit(self._editor, act)
        else:
            self._place = self._after(before, act)
        if self._place != before:
            if act in ("start", "unchange", "edited", "undo"):
                self._put_aside(before)
            if self._key:
                self._save(KeptPlace.of(self._place))
        self._draw()
        if self._place.changed != before.changed:
            self._arrange()

    def _put_aside(self, place: Place) -> None:
        if self._key:
            self._save(KeptPlace.of(place))
            self._kept.start_again(self._key)
            self._work = KeptPlace()
        else:
            self._left = place

    def _after(self, place: Place, act: str) -> Place:
        show = place.show
        match act.split(":"):
            case _ if act in self._clicks:
                show = show.click(self._clicks[act])
            case ["next"]:
                show = show.next()
            case ["back"]:
                show = show.back()
            case ["start"]:
                show = self._as_now(self._start_of(place))
            case ["undo"] if self._left:
                return self._left
            case ["round"]:
                show = show.next_round()
            case ["ask"]:
                show = show.at(show.playback.step).ask()
            case ["ballot"]:
                show = show.open_ballot()
            case ["other"]:
                show = show.other_line()
            case ["pausing"]:
                show = replace(show, pausing=not show.pausing)
            case ["vote", option, hands]:
                show = show.vote(int(option), int(hands))
            case ["hands", hands]:
                show = show.with_hands(hands)
            case ["size", step]:
                return place._replace(size=place.size + int(step))
            case ["edit"]:
                moment = round_of(self.game)[0] if self.game.round_is_over else self.game
                self._editor = Editor(sandboxing(moment).draft(moment))
            case ["unchange"]:
                return Place(self._as_now(self._first), place.size)
        return place._replace(show=show)

    def _start_of(self, place: Place) -> Show:
        """The cards on show before any move, without the moves that the room suggested."""
        return Show.of(from_code(place.changed).game) if place.changed else self._first.at(0)

    def _as_now(self, show: Show) -> Show:
        """Another show, with the teacher's settings from this one."""
        return replace(show, pausing=self._show.pausing).with_hands(self._show.hands)

    def _edit(self, editor: Editor, act: str) -> None:
        if act == "edited" and editor.game and self._place:
            changed = to_code(SharedPosition(editor.draft))
            show = self._as_now(Show.of(editor.game).at(len(editor.game.moves)))
            self._place = Place(show, self._place.size, changed)
        if act in ("edited", "cancel"):
            self._editor = None
        else:
            editor.press(act)

    def _draw(self) -> None:
        if editor := self._editor:
            page = render(
                "classroom/projector/editing.html",
                editor=editor.html(),
                is_ready=editor.game is not None,
                is_open=editor.is_open,
            )
            self._put_up(page, editor.said)
            return
        assert self._place
        show, size, changed = self._place
        news = " ".join(map(str, show.playback.news))
        drawn = draw_scene(show.live_scene)
        self._clicks = drawn.clicks
        page = render(
            "classroom/projector/projector.html",
            show=show,
            table=drawn.html,
            news=news,
            can_ask=not show.is_waiting and show.ask().question is not None,
            can_edit=has_sandbox(self.game),
            can_restart=bool(show.playback.step or show.playback.branches),
            can_bring_back=bool(self._left or self._last_put_aside()),
            is_changed=bool(changed) and not self._deal_in_words(),
            hands=show.hands,
            size=SIZES[size],
            sizes=SIZES,
        )
        asked = show.ballot or (show.question if show.is_waiting else None)
        said = show.playback.refusal or f"{asked.text if asked else news} {show.verdict}"
        self._put_up(page, said)

    def _put_up(self, page: Markup, said: str) -> None:
        self._surface.show(page, self._act, announce=said)

    def _about(self) -> str:
        game = self._first.playback.game
        deal = "a position" if game.seed is None else f"deal code {game.seed}"
        return f"Projector of {describe(game).title}: {listed(game.names)}, {deal}"

    def _picture(self) -> Markup:
        return scene_still(self._first.scene, heading="Step forward and back by key or clicker.")
