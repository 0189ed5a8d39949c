"""The ``Sandbox`` widget: the editor of ``play.sandbox``, with puzzles and links."""

import os
from dataclasses import replace
from functools import partial
from typing import Literal

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.game import Game
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page, Parts, Text, row
from cardkit.files.kept import Entry
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.learn.sandbox.puzzles import make_puzzle, puzzle_python
from cardkit.learn.sandbox.work import Work, kept_work
from cardkit.play.sandbox.codes import SharedPosition, as_entered, code_in, from_code, to_code
from cardkit.play.sandbox.widget import SandboxPanel, Study
from cardkit.ui.kept_list import KeptList
from cardkit.ui.panel import Layout, Shown


class _Python(Page, template="learn/sandbox/python.html"):
    """The code that the button copies."""

    button: Button


class Sandbox(SandboxPanel):
    """Set up any position by tapping, play any seat, try another line, and ask the coach.

    ``Sandbox(rage)`` or ``Sandbox(rage.Rules(...))`` starts empty. ``Sandbox(game)`` starts from
    any game or position. ``link`` is one that Share made, to a position or a puzzle; on the site
    the page's own is used. One that starts empty or from a link keeps what is done in it, so that
    a reload goes on there. ``game`` is the position on show, or None while it is impossible.
    Set it to open another.

    >>> from cardkit import rage
    >>> Sandbox(rage.position(["G15 B12", "? ?"], trump="green", bids=[1, 0]))
    Sandbox for Rage: Ada and Ben, Ada to play
    """

    def __init__(self, game: object, *, link: str | None = None, layout: Layout = None) -> None:
        self._is_choosing = self._shows_earlier = False
        self._goal = self._why_not = self._problem = ""
        self._puzzle: Puzzle | None = None
        self._kept, self._key = kept_work(), ""
        self._earlier = KeptList(lambda: iter(self._kept.earlier(self._key)), self._bring_back)
        self._offer: Literal["", "start again", "bring back"] = ""
        super().__init__(game, layout=layout)
        if link is not None or not isinstance(game, Game):
            with self._window.changing():
                try:
                    code = self._follow(link)
                    if not self._puzzle:
                        self._resume(code or f"{self._kind.name}.{self._editor.draft.rules!r}")
                except InputError as error:
                    self._problem = f"This link cannot be used. {error}"

    def _follow(self, link: str | None) -> str:
        """Open the link's position and return its code, or "" if it has none for this game."""
        code = code_in(os.environ.get("QUERY_STRING", "") if link is None else link)
        if not code:
            if link:
                raise InputError("It holds no position.")
            return ""
        position = from_code(code)
        if (kind := describe(position.draft.rules)) is not self._kind:
            # The site hands a link on from page to page, to the other game's sandbox too.
            if link is None:
                return ""
            raise InputError(f"It is a position in {kind.title}, not in {self._kind.title}.")
        puzzle = make_puzzle(position) if position.goal else None
        self._begin(Study.of_position(position))
        self._puzzle = puzzle
        return code

    def _changed(self) -> None:
        self._goal = self._why_not = self._problem = ""
        self._puzzle = None
        if self._key:
            self._window.later(self._keep)
        super()._changed()

    def _work(self) -> Work:
        draft, playback = self._study
        if not playback:
            return Work(to_code(SharedPosition(draft)))
        return Work(
            to_code(self._as_position(playback.start().game)),
            self._tab != "edit",
            tuple(map(str, playback.moves)),
            playback.step,
            tuple(map(tuple, playback.written_lines())),
        )

    def _resume(self, key: str) -> None:
        # Work that a single tap made is ``_untouched``, and not worth putting aside.
        self._opening = self._untouched = self._work()
        self._key = key
        work = self._kept.get(key) or self._opening
        problem = self._kept.problem
        if work != self._opening:
            self._offer = "start again"
            try:
                self._take_up(work)
            except InputError as error:
                self._kept.start_again(key)
                problem = f"What was kept here cannot be opened, and is put aside. {error}"
        elif self._kept.earlier(key):
            self._offer = "bring back"
        self._note_as_kept(self._work())
        self._problem = problem

    def _take_up(self, work: Work) -> None:
        """Raises InputError, and changes nothing, if the work does not fit."""
        position = as_entered(work.position)
        if describe(position.draft.rules) is not self._kind:
            raise InputError("It is a position in another game.")
        draft, playback = Study.of_position(position)
        if not (playback and (work.playing or work.moves)):
            self._open(Study(draft))
            return
        try:
            playback = replace(playback, states=playback.states[:1]).along(work.moves)
            playback = playback.with_lines(work.lines).at(work.step)
        except IllegalMove as error:
            raise InputError(f"One of its moves cannot be made. {error}") from None
        self._open(Study(draft, playback), "play" if work.playing else "edit")

    def _start_again(self) -> None:
        self._take_up(self._opening)
        self._offer, self._untouched = "bring back", self._opening

    def _bring_back(self, entry: Entry) -> None:
        self._take_up(self._kept.value(entry))
        self._kept.bring_back(entry)
        self._note_as_kept(self._work())
        self._offer, self._untouched = "start again", self._opening
        self._shows_earlier, self._problem = False, self._kept.problem

    def _bring_back_latest(self) -> None:
        if earlier := self._kept.earlier(self._key):
            self._bring_back(earlier[0])

    def _put_aside(self) -> None:
        if self._last_kept != self._untouched:
            self._kept.start_again(self._key)

    def _note_as_kept(self, work: Work) -> None:
        self._last_kept = work
        self._had_lines, self._restarts = self._study.has_lines, self._editor.restarts

    def _keep(self) -> bool:
        """Save the work, and put aside any that it replaces. True if there is a problem to show."""
        try:
            work = self._work()
        except InputError as error:
            self._problem = f"What you do here is not being kept. {error}"
            return True
        if work == self._last_kept:
            self._note_as_kept(work)
            return False
        if self._editor.restarts != self._restarts:
            self._put_aside()
            self._untouched = work
        elif self._had_lines and (work.position != self._last_kept.position or not work.moves):
            self._put_aside()
        self._note_as_kept(work)
        if work != self._opening or self._kept.get(self._key):
            self._kept.save(work, self._key)
        self._problem = self._problem or self._kept.problem
        return bool(self._problem)

    def _switch_earlier(self) -> None:
        self._shows_earlier = not self._shows_earlier

    def _switch_puzzle(self) -> None:
        self._is_choosing = not self._is_choosing
        self._goal = self._why_not = self._done = ""

    def _choose(self, goal: str) -> None:
        self._done = ""
        try:
            make_puzzle(self._shared()._replace(goal=goal)).close()
        except InputError as error:
            self._goal, self._why_not = "", str(error)
        else:
            self._goal, self._why_not = goal, ""

    def _shared(self) -> SharedPosition:
        return super()._shared()._replace(goal=self._goal)

    def _page(self) -> Shown:
        if not self._puzzle:
            return super()._page()
        self.add_class("ck-alone")
        return [Text(f"A puzzle for you: {self._kind.title}", "heading"), self._puzzle]

    def _bar(self) -> Shown:
        above: list[Page] = []
        if self._offer == "start again":
            button = Button("Start again", self._start_again, "quiet")
            above.append(row(Text("This is where you left off.", "soft"), button))
        elif self._offer:
            button = Button("Bring it back", self._bring_back_latest, "quiet")
            above.append(row(Text("Your earlier position is kept.", "soft"), button))
        if self._shows_earlier:
            parts = [
                self._earlier.page(),
                row(Button("Close the list", self._switch_earlier, "quiet")),
            ]
            css = "ck-box ck-stack ck-sandbox-earlier"
            above.append(Group(parts, css, label="Earlier positions"))
        return [above, super()._bar(), Message(self._problem, "bad")]

    def _menu(self) -> Parts:
        earlier = Button("Earlier positions", self._switch_earlier, pressed=self._shows_earlier)
        return [*super()._menu(), earlier if self._key else None]

    def _ways_to_share(self, site: str) -> Parts:
        parts: list[Page | None] = [
            row(Button("Make it a puzzle", self._switch_puzzle, pressed=self._is_choosing))
        ]
        if self._is_choosing:
            goals = [
                Button(question, partial(self._choose, goal), "quiet", pressed=goal == self._goal)
                for goal, question in self._form.goals.items()
            ]
            ask = "" if self._goal else "Choose what the player whose turn it is has to do."
            parts += [
                Group(goals, "ck-row ck-sandbox-goals", label="The puzzle's goal"),
                Message(self._why_not, "bad") if self._why_not else Message(ask),
            ]
        parts += super()._ways_to_share(site)
        if self._goal:
            python = puzzle_python(self._shared())
            copy = Button("Copy the Python", partial(self._copied, "Python"), copy=python)
            parts.append(_Python(copy))
        return parts

    def _summary(self) -> str:
        return repr(self._puzzle) if self._puzzle else super()._summary()

    def _still(self) -> Markup:
        return self._puzzle._still() if self._puzzle else super()._still()
