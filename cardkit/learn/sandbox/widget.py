"""The ``Sandbox`` widget: the editor of ``play.sandbox``, with puzzles and links."""

import os
from dataclasses import replace

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.game import Game
from cardkit.draw.templating import render
from cardkit.files.kept import Entry
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.learn.sandbox.puzzles import make_puzzle, puzzle_python
from cardkit.learn.sandbox.work import Work, kept_work
from cardkit.play.sandbox.codes import (
    SharedPosition,
    as_entered,
    code_in,
    from_code,
    to_code,
)
from cardkit.play.sandbox.widget import SandboxPanel
from cardkit.ui.old_kept_list import KeptList

_REPLACING = ("again", "edit:clear", "edit:deal", "edit-here")
"""The buttons after which nothing is left of what was entered."""


class Sandbox(SandboxPanel):
    """Set up any position by tapping, play any seat, try another line, and ask the coach.

    ``Sandbox(rage)`` or ``Sandbox(rage.Rules(...))`` starts empty. ``Sandbox(game)`` starts from
    any game or position. ``link`` is one that Share made, to a position or a puzzle; on the site
    the page's own is used. One that starts empty or from a link keeps what is done in it, so that
    a reload goes on there. ``game`` is the position on show, or None while it is impossible.

    >>> from cardkit import rage
    >>> Sandbox(rage.position(["G15 B12", "? ?"], trump="green", bids=[1, 0]))
    Sandbox for Rage: Ada and Ben, Ada to play
    """

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._is_choosing = False
        self._goal = self._why_not = ""
        self._puzzle: Puzzle | None = None
        self._kept = kept_work()
        self._earlier = KeptList(lambda: iter(self._kept.earlier(self._key)), self._bring_back)
        self._code = self._key = ""
        self._offer = ""
        """The button above the bar: "again", "bring-back" or none."""
        self._shows_earlier = self._is_replaced = False
        super().__init__(game)
        if link is not None or not isinstance(game, Game):
            try:
                self._follow(link)
                if not self._puzzle:
                    self._resume()
            except InputError as error:
                self._trouble = f"This link cannot be used. {error}"
                self._draw()

    def _load(self, name: str, content: bytes) -> None:
        self._is_replaced = True
        super()._load(name, content)

    def _work(self) -> Work:
        playback = self._playback
        if not playback or self._editor.draft != self._played:
            return Work(to_code(SharedPosition(self._editor.draft)))
        return Work(
            to_code(self._as_position(playback.press("start").game)),
            self._tab != "edit",
            tuple(map(str, playback.moves)),
            playback.step,
            tuple(map(tuple, playback.written_lines())),
        )

    def _resume(self) -> None:
        """``_untouched`` is work that one tap made, which is not worth putting aside."""
        self._opening = self._last_kept = self._untouched = self._work()
        self._key = self._code or f"{self._kind.name}.{self._editor.draft.rules!r}"
        work = self._kept.get(self._key) or self._opening
        self._trouble = self._kept.problem
        if work != self._opening:
            self._offer = "again"
            try:
                self._take_up(work)
            except (InputError, IllegalMove) as error:
                self._kept.start_again(self._key)
                self._trouble = f"What was kept here cannot be opened, and is put aside. {error}"
            self._last_kept = self._work()
        elif self._kept.earlier(self._key):
            self._offer = "bring-back"
        self._draw()

    def _take_up(self, work: Work) -> None:
        position = as_entered(work.position)
        if describe(position.draft.rules) is not self._kind:
            raise InputError("It is a position in another game.")
        earlier, self._played, self._playback = self._editor, None, None
        self._open_shared(position)
        self._go_on_in(earlier)
        if not (work.playing or work.moves):
            self._played = self._playback = None
        if playback := self._playback:
            playback = replace(playback, states=playback.states[:1]).along(work.moves)
            self._playback = playback.with_lines(list(map(list, work.lines))).at(work.step)
        if not work.playing:
            self._tab = "edit"

    def _bring_back(self, entry: Entry) -> None:
        try:
            self._take_up(self._kept.value(entry))
        except IllegalMove as error:
            raise InputError(f"One of its moves cannot be made. {error}") from None
        self._kept.bring_back(entry)
        self._last_kept, self._trouble = self._work(), self._kept.problem
        self._offer, self._shows_earlier, self._untouched = "again", False, self._opening

    def _keep(self) -> None:
        is_replaced, self._is_replaced = self._is_replaced, False
        try:
            work = self._work()
        except InputError as error:
            self._trouble = f"What you do here is not being kept. {error}"
            return
        if work == self._last_kept:
            return
        if is_replaced:
            if self._last_kept != self._untouched:
                self._kept.start_again(self._key)
            self._untouched = work
        self._last_kept = work
        if work != self._opening or self._kept.get(self._key):
            self._kept.save(work, self._key)
        self._trouble = self._trouble or self._kept.problem

    def _draw(self) -> None:
        if self._key:
            self._keep()
        super()._draw()

    def _above_bar(self) -> Markup:
        earlier = self._earlier.html() if self._shows_earlier else ""
        return render("learn/sandbox/resumed.html", offer=self._offer, earlier=earlier)

    def _in_menu(self) -> Markup:
        if not self._key:
            return Markup()
        return render("learn/sandbox/menu.html", shows_earlier=self._shows_earlier)

    def _follow(self, link: str | None) -> None:
        code = code_in(os.environ.get("QUERY_STRING", "") if link is None else link)
        if not code:
            if link:
                raise InputError("It holds no position.")
            return
        position = from_code(code)
        if (kind := describe(position.draft.rules)) is not self._kind:
            # The site hands a link on from page to page, to the other game's sandbox too.
            if link is None:
                return
            raise InputError(f"It is a position in {kind.title}, not in {self._kind.title}.")
        self._puzzle = make_puzzle(position) if position.goal else None
        self._code = code
        self._open_shared(position)
        self._first = self._playback
        self._draw()
        if self._puzzle:
            self._lay_out(self._puzzle)

    def _act(self, act: str) -> None:
        self._is_replaced = act in _REPLACING
        if self._earlier.act(act):
            self._goal = self._why_not = ""
            self._draw()
            return
        match act.split(":"):
            case ["again"]:
                self._take_up(self._opening)
                self._offer, self._goal, self._why_not = "bring-back", "", ""
                self._untouched = self._opening
            case ["bring-back"] if earlier := self._kept.earlier(self._key):
                self._bring_back(earlier[0])
            case ["earlier"]:
                self._shows_earlier = not self._shows_earlier
            case ["puzzle"]:
                self._is_choosing, self._goal, self._why_not = not self._is_choosing, "", ""
            case ["goal", goal]:
                self._choose(goal)
            case ["copied" | "save" | "save-qr", *_]:
                pass
            case _:
                self._goal = self._why_not = ""
        super()._act(act)

    def _choose(self, goal: str) -> None:
        try:
            make_puzzle(self._shared()._replace(goal=goal)).close()
        except InputError as error:
            self._goal, self._why_not = "", str(error)
        else:
            self._goal, self._why_not = goal, ""

    def _shared(self) -> SharedPosition:
        return super()._shared()._replace(goal=self._goal)

    def _puzzle_parts(self) -> tuple[Markup, Markup]:
        goals = render(
            "learn/sandbox/goals.html",
            goals=self._form.goals,
            goal=self._goal,
            is_choosing=self._is_choosing,
            problem=self._why_not,
        )
        if not self._goal:
            return goals, Markup()
        return goals, render("learn/sandbox/python.html", python=puzzle_python(self._shared()))

    def _summary(self) -> str:
        return repr(self._puzzle) if self._puzzle else super()._summary()

    def _still(self) -> Markup:
        return self._puzzle._still() if self._puzzle else super()._still()
