"""The ``Sandbox`` widget: the editor of ``play.sandbox``, with puzzles and links."""

import os
from contextlib import suppress

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.game import Game
from cardkit.draw.templating import render
from cardkit.files.latest import with_latest
from cardkit.files.plain_json import entries
from cardkit.files.store import Record, Store
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.learn.sandbox.puzzles import make_puzzle, puzzle_python
from cardkit.play.sandbox.codes import (
    SharedPosition,
    as_entered,
    code_in,
    from_code,
    shared,
    to_code,
)
from cardkit.play.sandbox.widget import SandboxPanel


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
        self._store = Store("sandbox")
        self._code = self._opened_as = ""
        self._is_resumed = False
        super().__init__(game)
        if link is not None or not isinstance(game, Game):
            try:
                self._follow(link)
            except InputError as error:
                self._trouble = f"This link cannot be used. {error}"
                self._draw()
            if not (self._puzzle or self._trouble):
                with suppress(InputError, IllegalMove):  # Work that does not fit is passed over.
                    self._resume()

    def _work(self) -> Record:
        """The cards as they were entered, and the moves that have been played from them."""
        position, start = SharedPosition(self._editor.draft), self._editor.game
        lines: Record = {}
        if self._tab != "edit" and (playback := self._playback):
            lines = {"lines": playback.written_lines()} if playback.branches else {}
            if start and start in playback.states:
                later = playback.game.moves[len(start.moves) :]
                position = position._replace(moves=tuple(map(str, later)))
            else:
                position = shared(playback.game)
        return {"position": to_code(position), "playing": self._tab != "edit"} | lines

    def _resume(self) -> None:
        self._opening = self._last_kept = self._work()
        self._opened_as = self._code or f"{self._kind.name}.{self._editor.draft.rules!r}"
        work = self._store.read().get(self._opened_as, self._opening)
        if work != self._opening:
            self._take_up(entries("It", work, ("position", "playing"), ["lines"]))
            self._is_resumed = True
            self._draw()

    def _take_up(self, work: Record) -> None:
        position = as_entered(str(work["position"]))
        if describe(position.draft.rules) is not self._kind:
            raise InputError("It is a position in another game.")
        self._editor.change(position.draft)
        self._editor.open("")
        self._tab, self._advice, self._rules_form = "edit", None, None
        if work["playing"]:
            self._played = self._playback = None
            self._go_to("play")
            for move in position.moves:
                self._playback = self._playback and self._playback.play(move)
            self._playback = self._playback and self._playback.with_lines(work.get("lines", []))

    def _keep(self) -> None:
        with suppress(InputError):  # A position may be too large for a code.
            if (work := self._work()) != self._last_kept:
                self._last_kept, key = work, self._opened_as
                self._store.update(lambda kept: with_latest(kept, key, work))
        self._trouble = self._trouble or self._store.problem

    def _draw(self) -> None:
        if self._opened_as:
            self._keep()
        super()._draw()

    def _above_bar(self) -> Markup:
        return render("learn/sandbox/resumed.html") if self._is_resumed else Markup()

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
        match act.split(":"):
            case ["again"]:
                self._take_up(self._opening)
                self._is_resumed, self._goal, self._why_not = False, "", ""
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
