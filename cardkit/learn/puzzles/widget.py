"""One step of a lesson: a position, a question, and a reason for every answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from markupsafe import Markup

from cardkit.core.errors import InputError, quoted, read_switch
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.rule import Rule
from cardkit.core.scene import Click, Picked, Scene
from cardkit.draw.old_scenes import Tone
from cardkit.draw.prose import scene_text
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render
from cardkit.files.box import box_problem, my_rules
from cardkit.files.learner import as_me, my_name
from cardkit.learn.course import progress
from cardkit.learn.course.index import step_key, step_keys
from cardkit.learn.puzzles.move_goals import AnyGoal, play_legally, pose, read_goal
from cardkit.learn.puzzles.personal import renamed, rule_notes, under_rules
from cardkit.learn.puzzles.question import Answer, Frame, Question, Reply, Steps
from cardkit.play.sandbox.contract import has_sandbox
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface

_BEAT, _LONG_LOOK = 0.7, 1.6
_LONGEST_TEXT = 2000

_Badge = Literal["", "solved", "star"]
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

    >>> from cardkit import rage
    >>> from cardkit.learn import play_legally
    >>> game = rage.position(hands=["B9 G2", "B4 R15"], trump="R3", bids=[1, 1]).play("B9")
    >>> puzzle = Puzzle(game, ask="What may you play?", goal=play_legally, teaches="rage.follow")
    >>> [answer.label for answer in puzzle.answers() if answer.right]
    ['play blue 4']
    """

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
    ) -> None:
        self._goal = read_goal(goal)
        self._ask, self._hint = _text("ask", ask) or self._goal.ask, _text("hint", hint)
        posing = {"teaches": teaches, "seat": seat, "replies": replies, "open_hands": open_hands}
        self._made_from = {"position": position, "ask": ask, "goal": goal, "hint": hint, **posing}
        self._pose = partial(
            pose,
            goal=self._goal,
            teaches=teaches,
            seat=seat,
            replies=replies,
            open_hands=open_hands,
        )
        self._written = self._pose(position)
        self._show_rule = read_switch("show_rule", show_rule)
        self._key = step_key(position, self._goal.name)
        self._one_try = read_switch("one_try", one_try)
        self._on_answer = _listener("on_answer", on_answer)
        self._on_solve = _listener("on_solve", on_solve)
        self._first_try = True
        self._sandbox: Panel | None = None
        self._badge = self._stored_badge()
        self._surface = Surface()
        super().__init__(self._surface)
        self._fit_to_learner()
        self._start()
        if not self._one_try:
            progress.watch(self)

    def answers(self) -> list[Answer]:
        """Every answer that can be given, each with ``label``, ``right`` and ``reason``."""
        return list(self._question.answers())

    def close(self) -> None:
        progress.unwatch(self)
        if sandbox := getattr(self, "_sandbox", None):
            sandbox.close()
        super().close()

    def _summary(self) -> str:
        taught = ", ".join(rule.id for rule in self._written.situation.teaches)
        title = f"Puzzle ({'; '.join(filter(None, [taught, self._goal.name]))}): {self._ask}"
        return "\n".join([title, scene_text(self._written.scene())])

    def _still(self) -> Markup:
        situation = self._written.situation
        notes = rule_notes(situation, type(situation.position.rules)(), show_rule=self._show_rule)
        message = " ".join([*notes, *self._written.reply(()).story])
        return scene_still(self._written.scene(), heading=self._ask, message=message)

    def _learner(self) -> tuple[str, RuleSet]:
        position = self._written.situation.position
        return ("", position.rules) if self._one_try else (my_name(), my_rules(position))

    def _fit_to_learner(self) -> None:
        self._fitted_to = name, box = self._learner()
        question = self._in_my_box(box) if self._key in step_keys() else self._written
        position, seat = question.situation.position, question.situation.seat
        if name and (mine := as_me(position, seat)) is not position:
            question = self._pose(mine)
        self._question = question
        if self._one_try:
            box = type(box)()
        self._notes = rule_notes(question.situation, box, show_rule=self._show_rule)
        if self._key in step_keys() and (problem := box_problem()):
            self._notes.append(problem)

    def _in_my_box(self, box: RuleSet) -> Question:
        """The step by the learner's rules or, if they leave it with no answer, as written."""
        if not self._one_try and (position := under_rules(self._written, box)):
            with suppress(InputError):
                return self._pose(position)
        return self._written

    def _worded(self, text: str) -> str:
        return renamed(text, self._written.situation.position, self._question.situation.position)

    def _stored_badge(self) -> _Badge:
        if self._one_try:
            return ""
        done = progress.read_progress()
        return "star" if self._key in done.stars else "solved" if self._key in done.keys else ""

    def _catch_up(self) -> None:
        badge, changed = self._stored_badge(), self._fitted_to != self._learner()
        was_reset, self._badge, old = bool(self._badge) and not badge, badge, self._badge
        if changed:
            self._fit_to_learner()
        if was_reset:
            self._first_try = True
        if changed or was_reset:
            self._start()
        elif badge != old and not self._steps and not self._shown:
            self._draw()

    def _start(self) -> None:
        self._close_sandbox()
        self._steps: Steps = ()
        self._picked: Picked = ()
        self._hints = 0
        self._shown: Steps | None = None
        self._reply = self._question.reply(())
        self._draw()

    def _clicked(self, click: Click) -> None:
        if click.move is None:
            self._picked = click.picked
            self._reply = Reply(story=self._reply.story)
            self._draw()
        else:
            # Picked cards stay up after a wrong check, but a refused move starts afresh.
            self._step(click.move, click.picked if self._question.kind == "pick" else ())

    def _step(self, step: str, picked: Picked = ()) -> None:
        steps = (*self._steps, step)
        self._reply, self._picked = self._question.reply(steps), picked
        answer = self._question.judge(*steps)
        if answer and self._shown is None:
            self._record(answer.right, answer.rule)
        if self._reply.undone:
            self._draw()
        else:
            self._steps, self._picked = steps, ()
            self._play(self._question.frames(steps))
        if answer and self._shown is None:
            self._report(answer)

    def _record(self, right: bool, decided_by: Rule | None = None) -> None:
        first, self._first_try = self._first_try, False
        if self._one_try:
            # One try is a test or a vote, and the next person at this screen starts afresh.
            self._badge = "solved" if right else ""
            return
        rules = [*self._question.situation.teaches]
        if decided_by and not (right and rules):
            rules.append(decided_by)
        problem = progress.record_answer((rule.id for rule in rules), right) if first else ""
        if right:
            problem = progress.mark_done(self._key, star=first)
            self._badge = self._stored_badge()
        if problem and problem not in self._notes:
            self._notes.append(problem)

    def _report(self, answer: Answer) -> None:
        first, self._on_answer = self._on_answer, None
        if first:
            first(answer)
        if answer.right and (solved := self._on_solve):
            self._on_solve = None
            solved(answer)

    def _play(self, frames: Sequence[Frame]) -> None:
        if frames:
            self._show(frames[0].scene, frames[0].caption, busy=True)
            self._surface.after(
                _LONG_LOOK if frames[0].pauses else _BEAT, lambda: self._play(frames[1:])
            )
        elif self._shown and len(self._steps) < len(self._shown):
            step = self._shown[len(self._steps)]
            caption = f"Watch: {self._question.label((step,))}."
            self._show(self._question.scene(self._steps), caption, busy=True)
            self._surface.after(_LONG_LOOK, lambda: self._step(step))
        else:
            self._draw()

    def _pressed(self, act: str) -> None:
        if act == "again":
            self._start()
        elif act == "hint":
            self._hints += 1
            self._show(
                self._question.scene(self._steps, self._picked), f"Hint: {self._next_hint()}"
            )
        elif act == "sandbox":
            self._open_sandbox()
        elif act == "refresh":
            self._catch_up()
        elif act == "show":
            self._record(right=False)
            self._start()
            self._shown = self._question.solution()
            self._play(())

    def _has_sandbox(self) -> bool:
        position = self._question.situation.position
        return self._question.kind != "choose" and has_sandbox(position)

    def _open_sandbox(self) -> None:
        # Imported when wanted: a lesson should not wait for the sandbox to load.
        from cardkit.play.sandbox.widget import SandboxPanel

        self._sandbox = SandboxPanel(self._question.situation.position)
        self._surface.show(render("learn/puzzles/back.html"), lambda _: self._come_back())
        self._lay_out(self._surface, self._sandbox)

    def _close_sandbox(self) -> None:
        if self._sandbox:
            self._lay_out(self._surface)
            self._sandbox.close()
            self._sandbox = None

    def _come_back(self) -> None:
        self._close_sandbox()
        self._draw()

    def _next_hint(self) -> str:
        taught = self._question.situation.teaches
        first = self._worded(self._hint) or (taught[0].text if taught else "")
        return first if first and self._hints % 2 else self._question.clue(self._steps)

    def _draw(self) -> None:
        scene, verdict = self._question.scene(self._steps, self._picked), self._reply.verdict
        if verdict is None:
            self._show(scene, self._reply.news)
            return
        if self._shown:
            lead = f"One answer: {self._question.label(self._steps)}."
        else:
            lead = "Yes!" if verdict.right else "Not quite."
        tone: Tone = "info" if self._shown else "good" if verdict.right else "bad"
        over = self._one_try or not self._reply.undone
        cited = f"The rule: {verdict.rule.title}" if verdict.rule else ""
        self._show(scene, f"{lead} {verdict.reason}", tone, cited, over=over)

    def _show(
        self,
        scene: Scene,
        message: str,
        tone: Tone = "info",
        detail: str = "",
        *,
        over: bool = False,
        busy: bool = False,
    ) -> None:
        story = () if busy else self._reply.story
        # What a question turns on must be read before its buttons, and on a phone is not in view
        # below them.
        told = self._question.reply(()).story if self._question.kind == "choose" else ()
        above = render(
            "learn/puzzles/head.html",
            ask=self._worded(self._ask),
            badge=self._badge,
            notes=self._notes,
            story=told,
        )
        below = render(
            "learn/puzzles/foot.html",
            story=() if story == told else story,
            helps=not self._one_try,
            over=over,
            busy=busy,
            begun=bool(self._steps),
            solved=tone == "good",
            shown=bool(self._shown),
            has_sandbox=tone == "good" and self._has_sandbox(),
            moment=f"{len(self._steps)} {len(self._picked)} {message}",
        )
        self._surface.show_scene(
            scene if self._goal.own_hand else replace(scene, hand=()),
            None if over or busy else self._clicked,
            message=message,
            tone=tone,
            detail=detail,
            above=above,
            below=below,
            on_action=self._pressed,
            announce=" ".join([*story, message, scene.prompt]).strip(),
        )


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
