"""One step of a lesson: a position, a question, and a reason for every answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from markupsafe import Markup

from cardkit.core.errors import InputError, quoted, read_switch
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.rule import Rule
from cardkit.draw.controls import Button, OnReturn
from cardkit.draw.pages import Page
from cardkit.draw.prose import scene_text
from cardkit.draw.stills import scene_still
from cardkit.files.box import box_problem, my_rules
from cardkit.files.learner import as_me, my_name
from cardkit.learn.course import progress
from cardkit.learn.course.index import step_key, step_keys
from cardkit.learn.puzzles.attempt import Attempt, Badge, PuzzlePage
from cardkit.learn.puzzles.move_goals import AnyGoal, play_legally, pose, read_goal
from cardkit.learn.puzzles.personal import renamed, rule_notes, under_rules
from cardkit.learn.puzzles.question import Answer, Question
from cardkit.play.sandbox.contract import has_sandbox
from cardkit.ui.panel import Layout, Panel, State

_LONGEST_TEXT = 2000

_Listener = Callable[[Answer], object] | None


class Puzzle(Panel):
    """A position to solve by clicking. The engine judges the answer against the ``goal``.

    ``teaches`` is a rule's id, or a list of them. The learner sits at ``seat``, by default the
    one to act. The other seats play the first of ``replies`` that is legal, or else as ``steady``
    would. ``hint`` replaces the first hint, which is the rule. With ``one_try`` there are no
    hints and the first answer stands. ``on_answer`` hears the first answer, with its ``right``,
    ``label`` and ``reason``; ``on_solve`` hears the first right one. ``show_rule`` states the first
    taught rule above the cards.

    The learner plays under the name that they have given, and a step of the course is judged by
    the rules of their box. A puzzle with ``one_try`` is the same for everyone, and keeps nothing.
    ``solved`` is a read-only trait: whether it is marked as solved, now or on an earlier visit.

    >>> from cardkit import rage
    >>> from cardkit.learn import play_legally
    >>> game = rage.position(hands=["B9 G2", "B4 R15"], trump="R3", bids=[1, 1]).play("B9")
    >>> puzzle = Puzzle(game, ask="What may you play?", goal=play_legally, teaches="rage.follow")
    >>> [answer.label for answer in puzzle.answers() if answer.right]
    ['play blue 4']
    """

    solved = State[bool](False, read_only=True)

    def __init__(
        self,
        position: Game,
        ask: str = "",
        goal: AnyGoal = play_legally,
        teaches: str | Sequence[str] = (),
        *,
        hint: str = "",
        seat: int | None = None,
        replies: Sequence[str] = (),
        open_hands: bool | None = None,
        one_try: bool = False,
        show_rule: bool = False,
        on_answer: _Listener = None,
        on_solve: _Listener = None,
        layout: Layout = None,
    ) -> None:
        self.goal = read_goal(goal)
        self._ask, self._first_hint = _text("ask", ask) or self.goal.ask, _text("hint", hint)
        posing = {"teaches": teaches, "seat": seat, "replies": replies, "open_hands": open_hands}
        self.arguments = {"position": position, "ask": ask, "goal": goal, "hint": hint, **posing}
        self._pose = partial(
            pose, goal=self.goal, teaches=teaches, seat=seat, replies=replies, open_hands=open_hands
        )
        self._written = self._pose(position)
        self.key = step_key(position, self.goal.name)
        self._show_rule = read_switch("show_rule", show_rule)
        self._one_try = read_switch("one_try", one_try)
        self._on_answer = _listener("on_answer", on_answer)
        self._on_solve = _listener("on_solve", on_solve)
        self._first_try = True
        self._fit_to_learner()
        self._set_badge(self._stored_badge())
        super().__init__(layout)
        if not self._one_try:
            progress.watch(self)

    @property
    def question(self) -> Question:
        """The question as it is asked here: under the learner's name, and by their rules."""
        return self._attempt.question

    def answers(self) -> list[Answer]:
        """Every answer that can be given, each with ``label``, ``right`` and ``reason``.
        The learner's name is in none of them, as a notebook may print them."""
        return list(self._unnamed.answers())

    def _summary(self) -> str:
        taught = ", ".join(rule.id for rule in self._written.situation.teaches)
        title = f"Puzzle ({'; '.join(filter(None, [taught, self.goal.name]))}): {self._ask}"
        return "\n".join([title, scene_text(self._written.scene())])

    def _still(self) -> Markup:
        situation = self._written.situation
        notes = rule_notes(situation, type(situation.position.rules)(), show_rule=self._show_rule)
        message = " ".join([*notes, *self._written.reply(()).story])
        return scene_still(self._written.scene(), heading=self._ask, message=message)

    def _page(self) -> Page:
        helps = [] if self._one_try else [*self._buttons(), OnReturn(self._catch_up)]
        ask = self._worded(self._ask)
        return PuzzlePage(self._attempt, self.goal, ask, self._notes, self._badge, helps)

    def _buttons(self) -> list[Button | None]:
        attempt, question = self._attempt, self.question
        show_me = Button("Show me", self._show_me, enabled=not attempt.is_playing_out)
        if not attempt.is_over:
            again = Button("Start again", self._again, "quiet") if attempt.steps else None
            return [Button("Hint", self._hint, enabled=not attempt.is_playing_out), show_me, again]
        if attempt.shown:
            return [Button("Now you try", self._again, "primary", focus=True)]
        if not attempt.is_solved:
            return [Button("Try again", self._again, "primary", focus=True), show_me]
        can_explore = question.kind != "choose" and has_sandbox(question.situation.position)
        return [
            Button("Play it again", self._again, "quiet", focus=True),
            Button("What if?", self._what_if, "quiet") if can_explore else None,
        ]

    def _start(self, question: Question) -> None:
        self._window.leave_screens()
        self._attempt, self._hints = Attempt(question, self._answered, one_try=self._one_try), 0

    def _again(self) -> None:
        self._start(self.question)

    def _hint(self) -> None:
        """The author's hint or the rule, and a clue to the next step, by turns."""
        self._hints += 1
        taught = self.question.situation.teaches
        first = self._worded(self._first_hint) or (taught[0].text if taught else "")
        is_first = first and self._hints % 2
        self._attempt.hint = first if is_first else self.question.clue(self._attempt.steps)

    def _show_me(self) -> None:
        self._record(right=False)
        self._again()
        self._attempt.show_answer()

    def _what_if(self) -> None:
        # Imported when wanted: a lesson should not wait for the sandbox to load.
        from cardkit.play.sandbox.widget import SandboxPanel

        self._window.open(SandboxPanel(self.question.situation.position), "Back to the puzzle")

    def _answered(self, answer: Answer) -> None:
        self._record(answer.right, answer.rule)
        first, self._on_answer = self._on_answer, None
        if first:
            first(answer)
        if answer.right and (solved := self._on_solve):
            self._on_solve = None
            solved(answer)

    def _record(self, right: bool, decided_by: Rule | None = None) -> None:
        first, self._first_try = self._first_try, False
        if self._one_try:
            # One try is a test or a vote, and the next person at this screen starts afresh.
            self._set_badge("solved" if right else "")
            return
        rules = [*self.question.situation.teaches]
        if decided_by and not (right and rules):
            rules.append(decided_by)
        problem = progress.record_answer((rule.id for rule in rules), right) if first else ""
        if first and not right:
            problem = progress.mark_missed(self.key) or problem
        if right:
            problem = progress.mark_done(self.key, star=first)
            self._set_badge(self._stored_badge())
        if problem and problem not in self._notes:
            self._notes.append(problem)

    def _stored_badge(self) -> Badge:
        if self._one_try:
            return ""
        done = progress.read_progress()
        return "star" if self.key in done.stars else "solved" if self.key in done.keys else ""

    def _set_badge(self, badge: Badge) -> None:
        self._badge = badge
        self.set_trait("solved", bool(badge))

    def _catch_up(self) -> None:
        """Follow what was done elsewhere: a reset, a new name or box, or this puzzle solved."""
        badge = self._stored_badge()
        was_reset = self.solved and not badge
        with self._window.changing():
            self._first_try |= was_reset
            if was_reset or self._fitted_to != self._learner():
                self._fit_to_learner()
            self._set_badge(badge)

    def _learner(self) -> tuple[str, RuleSet]:
        position = self._written.situation.position
        return ("", type(position.rules)()) if self._one_try else (my_name(), my_rules(position))

    def _fit_to_learner(self) -> None:
        self._fitted_to = name, box = self._learner()
        is_in_course = self.key in step_keys()
        question = self._written
        if is_in_course and (boxed := under_rules(question, box)):
            with suppress(InputError):  # These rules leave it with no answer.
                question = self._pose(boxed)
        self._unnamed = question
        position, seat = question.situation.position, question.situation.seat
        if name and (mine := as_me(position, seat)) is not position:
            question = self._pose(mine)
        self._notes = rule_notes(question.situation, box, show_rule=self._show_rule)
        if is_in_course and (problem := box_problem()):
            self._notes.append(problem)
        self._start(question)

    def _worded(self, text: str) -> str:
        return renamed(text, self._written.situation.position, self.question.situation.position)


def _listener(what: str, given: _Listener) -> _Listener:
    if given is not None and not callable(given):
        raise InputError(f"{what} must be a function of the answer, not {quoted(given)}.")
    return given


def _text(what: str, given: object) -> str:
    if not isinstance(given, str) or len(given) > _LONGEST_TEXT:
        raise InputError(
            f"{what} must be text of up to {_LONGEST_TEXT} characters, not {quoted(given)}."
        )
    return given.strip()
