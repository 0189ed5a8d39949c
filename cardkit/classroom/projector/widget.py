"""The ``Projector`` widget: a game for the whole room to watch, and to make suggestions in."""

from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from cardkit.classroom.classwork import Classwork, KeepingPanel
from cardkit.classroom.deal_form import DealForm
from cardkit.classroom.links import Link
from cardkit.classroom.projector.show import SIZES, Hands, Show
from cardkit.classroom.projector.stage import Stage
from cardkit.core.descriptor import describe, open_scene
from cardkit.core.errors import whole_number
from cardkit.core.game import Game
from cardkit.core.words import counted, listed
from cardkit.draw.controls import Button
from cardkit.draw.pages import Page, row, stack
from cardkit.draw.stills import scene_still
from cardkit.learn.course.index import step_key
from cardkit.play.sandbox.codes import SharedPosition, from_code, to_code
from cardkit.play.sandbox.contract import has_sandbox, round_of, sandboxing
from cardkit.play.sandbox.editor import Editor
from cardkit.ui.panel import Layout, Shown, State


@dataclass(frozen=True)
class KeptPlace(Classwork):
    """Where the projector has got to. With ``moves`` of None, it has not been used on this link."""

    moves: tuple[str, ...] | None = None
    lines: tuple[tuple[str, ...], ...] = ()
    changed: str = ""
    hands: Hands = "open"
    pausing: bool = True
    size: int = SIZES.index(1)

    def __post_init__(self) -> None:
        whole_number("The size", self.size, 0, len(SIZES) - 1)

    @classmethod
    def of(cls, show: Show) -> "KeptPlace":
        now = show.playback
        moves, lines = tuple(map(str, now.game.moves)), tuple(map(tuple, now.written_lines()))
        return cls(moves, lines, show.changed, show.hands, show.pausing, show.size)

    @property
    def progress(self) -> str:
        if self.moves is None:
            return ""
        words = ["changed cards"] if self.changed else []
        words.append(counted(len(self.moves), "move"))
        if self.lines:
            words.append(f"{len(self.lines)} lines of play")
        return ", ".join(words)

    def show_of(self, game: Game) -> Show:
        """Raises InputError or IllegalMove if it does not fit the link's game."""
        if self.changed:
            game = from_code(self.changed).game
        reached = game.restart().play(*self.moves or ())
        step = len(reached.moves)
        # The game's own later moves are still to come, unless the class has played others.
        show = Show.of(game if game.moves[:step] == reached.moves else reached, self.changed)
        show = show.at(step).with_lines(list(map(list, self.lines)))
        return replace(show, pausing=self.pausing, size=self.size).with_hands(self.hands)


class Projector(KeepingPanel[KeptPlace]):
    """Large cards, one move at a time, with a question to the class before each result.

    ``game`` is a game's package or rule set, to be dealt as the link says, or any game or
    position: its own moves are shown first, from ``at`` moves on, and the shrewd bot plays the
    rest. A click on a card plays it. Page Down and Page Up, which a clicker sends, and the arrow
    keys step; A asks who will win; C asks which card to play; H shows or hides the hands;
    S marks each open card with what it is sure to score, and L then plays the best line.
    The ``game`` trait is the position on show, or None until a link works. It cannot be set.

    >>> from cardkit import rage
    >>> Projector(rage, link="deal=7&players=3")
    Projector of Rage: Ada, Ben and Cleo, deal code 7
    """

    game = State[Game | None](None, read_only=True)

    _activity = _kept_as = "projector"
    _classes = "ck-wide"
    _record, _kept_title = KeptPlace, "Projector"
    _show: Show
    _form: DealForm | None = None

    def __init__(
        self, game: object, *, link: str | None = None, at: int = 0, layout: Layout = None
    ) -> None:
        self._given = game if isinstance(game, Game) and link is None else None
        self._at = whole_number("at", at, 0, len(self._given.moves) if self._given else 0)
        if self._given:
            link = Link(self._given.rules, self._given.seed or 0, len(self._given.names)).query
        self._first_query = link
        rules = game.rules if isinstance(game, Game) else game
        super().__init__(rules, link=link, layout=layout)

    def _given_for(self, link: Link) -> Game | None:
        """The game that was given in Python, unless another deal has been chosen since."""
        return self._given if link.query == self._first_query else None

    def _key_of(self, link: Link) -> str:
        given = self._given_for(link)
        return step_key(given, repr(open_scene(given))) if given else super()._key_of(link)

    def _open(self, link: Link) -> None:
        """A reload goes on with a link's deal. A game that is given in Python, or a deal that is
        chosen here, starts afresh, and "Bring it back" returns to where it was left."""
        if (self._given or self.game) and self._kept.get(key := self._key_of(link)):
            self._kept.start_again(key)
        super()._open(link)
        self._window.leave_screens()

    def _begin(self, link: Link) -> None:
        if given := self._given_for(link):
            game, step = given, self._at
        else:
            game = from_code(link.position).game if link.position else link.new_game()
            step = len(game.moves)
        self._dealt, self._first = game, Show.of(game).at(step)
        self._form = None

    def _resume(self) -> None:
        if self._work.progress:
            self._put(self._work.show_of(self._dealt))
        else:
            self._put(replace(self._first, size=self._show.size) if self.game else self._first)

    def _put(self, show: Show) -> None:
        self._show = show
        self.set_trait("game", show.playback.game)

    def _go(self, show: Show) -> None:
        if show != self._show:
            self._save(KeptPlace.of(show))
        self._put(show)

    def _start_over(self, show: Show) -> None:
        """Put aside what is on show, for "Bring it back", and go on with the same settings."""
        if (show := show.set_like(self._show)) != self._show:
            self._save(KeptPlace.of(self._show))
            self._kept.start_again(self._key)
            self._work = KeptPlace()
            self._go(show)

    def _start_again(self) -> None:
        code = self._show.changed
        self._start_over(Show.of(from_code(code).game, code) if code else self._first.at(0))

    def _edit(self) -> None:
        game = self._show.playback.game
        moment = round_of(game)[0] if game.round_is_over else game
        self._window.open(partial(self._editing, Editor(sandboxing(moment).draft(moment))), None)

    def _editing(self, editor: Editor) -> Page:
        use = partial(self._use_cards, editor)
        buttons = row(
            Button("Show these cards", use, "primary", enabled=editor.game is not None),
            Button("Leave them as they were", self._window.back, focus=not editor.is_open),
        )
        return stack(buttons, editor.page(), css="ck-projector-editing")

    def _use_cards(self, editor: Editor) -> None:
        assert editor.game
        show = Show.of(editor.game, to_code(SharedPosition(editor.draft)))
        self._start_over(show.at(len(editor.game.moves)))
        self._window.back()

    def _body(self) -> Page:
        show = self._show
        has_begun = bool(show.playback.step or show.playback.branches)
        first_cards = Button("Back to the first cards", partial(self._start_over, self._first))
        restarts = [
            Button("Start again", self._start_again, enabled=has_begun, hotkey="Home"),
            Button("Bring it back", self._undo) if self._last_put_aside() else None,
            first_cards if show.changed and not self._deal_in_words() else None,
        ]
        edit = Button("Change the cards", self._edit) if has_sandbox(self._dealt) else None
        return Stage(show, self._go, edit, restarts)

    def _controls(self) -> Shown:
        form = self._form = self._form or DealForm(self._link)
        return [form, row(Button("Deal", lambda: self._use(form.link), "primary")), self._entry]

    def _deal_in_words(self) -> str:
        # A prepared position offers no other deal, as there would be no way back to it, and nor
        # does a game that another panel has put up.
        is_fixed = self._dealt.seed is None or self._window.is_guest
        return "" if is_fixed else super()._deal_in_words()

    def _is_on_link(self) -> bool:
        return not self._show.changed

    def _about(self) -> str:
        game = self._first.playback.game
        deal = "a position" if game.seed is None else f"deal code {game.seed}"
        return f"Projector of {describe(game).title}: {listed(game.names)}, {deal}"

    def _picture(self) -> Markup:
        return scene_still(self._first.scene, heading="Step forward and back by key or clicker.")
