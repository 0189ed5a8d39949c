"""The ``Sandbox`` widget: the editor of ``play.sandbox``, with puzzles and links."""

import os

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.draw.templating import render
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.learn.sandbox.puzzles import make_puzzle, puzzle_python
from cardkit.play.sandbox.codes import SharedPosition, code_in, from_code
from cardkit.play.sandbox.widget import SandboxPanel


class Sandbox(SandboxPanel):
    """Set up any position by tapping, play any seat, try another line, and ask the coach.

    ``Sandbox(rage)`` or ``Sandbox(rage.Rules(...))`` starts empty. ``Sandbox(game)`` starts from
    any game or position. ``link`` is one that Share made, to a position or a puzzle; on the site
    the page's own is used. ``game`` is the position on show, or None while it is impossible.

    >>> from cardkit import rage
    >>> Sandbox(rage.position(["G15 B12", "? ?"], trump="green", bids=[1, 0]))
    Sandbox for Rage: Ada and Ben, Ada to play
    """

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._is_choosing = False
        self._goal = self._why_not = ""
        self._puzzle: Puzzle | None = None
        super().__init__(game)
        if link is not None or not isinstance(game, Game):
            try:
                self._follow(link)
            except InputError as error:
                self._trouble = f"This link cannot be used. {error}"
                self._draw()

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
        self._open_shared(position)
        self._first = self._playback
        self._draw()
        if self._puzzle:
            self._lay_out(self._puzzle)

    def _act(self, act: str) -> None:
        match act.split(":"):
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
