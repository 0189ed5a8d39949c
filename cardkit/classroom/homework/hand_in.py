"""The pupil's side of a homework: its questions one by one, and then a code to hand in."""

import re
from functools import cached_property, partial

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.homework.codes import read_name
from cardkit.classroom.homework.desk import Desk
from cardkit.classroom.homework.panel import HomeworkPanel
from cardkit.classroom.links import Link
from cardkit.core.errors import InputError
from cardkit.draw.controls import Button, OnReturn
from cardkit.draw.pages import Menu, Message, Page, Parts, Text, row, stack
from cardkit.draw.stills import text_still
from cardkit.learn.check_up.asking import Asking
from cardkit.learn.check_up.diagnosis import MOST_QUESTIONS
from cardkit.learn.puzzles.attempt import Attempt, PuzzlePage
from cardkit.learn.puzzles.move_goals import read_goal
from cardkit.learn.puzzles.personal import rule_notes
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.ui.panel import Shown

_PROMISE = "Your first answer to each question is the one that counts. At the end you get a code."


class _Namesake(Page, template="classroom/homework/namesake.html"):
    name: str

    @property
    def spoken(self) -> str:
        return "Was that you?"


class _Head(Page, template="classroom/homework/head.html"):
    place: str
    name: str
    menu: Menu
    on_return: OnReturn
    problem: Message
    prose: Markup | None


class _Code(Page, template="classroom/homework/code.html"):
    desk: Desk
    code: str
    parts: Parts
    leave: Button

    @property
    def spoken(self) -> str:
        return "Your code is ready."


class HandIn(HomeworkPanel):
    """Asks a homework's questions, keeps each first answer, and gives a code for ``Marks``.

    ``homework`` is a game, a rule set, or a list of your own ``Puzzle``s. ``lessons`` adds the
    puzzles of the course's lessons with these numbers, ``exit_question`` the five minutes that end
    a lesson plan, and ``check_up`` a check-up. With none of these, the class link says what is set.

    >>> from cardkit import rage
    >>> HandIn(rage, lessons=[1, 2], check_up=True)
    Homework to hand in. Rage: lessons 1 and 2 and a check-up
    """

    _desk: Desk | None = None
    _practice: Puzzle | None = None

    @property
    def code(self) -> str:
        """The code for the answers so far. Raises InputError until a name has been typed."""
        if self._problem or not self._desk:
            raise InputError(self._problem or "Type your name or your number first.")
        return self._desk.sheet.submission.code

    @property
    def attempt(self) -> Attempt | None:
        """The pupil's one try at the question that they have reached, if there is one."""
        return self._desk.attempt if self._desk else None

    def close(self) -> None:
        self._clear()
        super().close()

    @cached_property
    def _name(self) -> ipywidgets.Text:
        return self._text_box("Your name or number", self._typed, continuous_update=False)

    def _body(self) -> Shown:
        if not (desk := self._desk):
            return self._welcome()
        if self._is_stopped or not desk.attempt:
            return self._code_page(desk)
        if isinstance(desk.attempt, Asking):
            number = len(desk.sheet.check_up) + 1
            head = self._head(desk, f"Check-up: {number} of at most {MOST_QUESTIONS}")
            return desk.attempt.page(head, number)
        place = f"Question {desk.at + 1} of {len(desk.sheet.exercises)}"
        return [
            self._head(desk, place, desk.exercise.prose),
            self._practice or _one_try(desk, desk.attempt),
            self._ways_on(desk, desk.attempt),
        ]

    def _welcome(self) -> Shown:
        title = Text(self._assignment.title, "heading")
        if begun := self._begun:
            same = Button("Yes, go on", partial(self._sit_down, begun))
            other = Button("No, that was someone else", self._namesake)
            return stack(title, _Namesake(begun.name), row(same, other))
        return [
            stack(title, Text(_PROMISE)),
            self._name,
            stack(
                Message(self._said, "bad"),
                row(Button("Start", self._start, "primary")),
                Text("Begun already? Type the same name, and go on where you were.", "soft"),
            ),
        ]

    def _head(self, desk: Desk, place: str, prose: Markup | None = None) -> Page:
        ways_out = [Button("Hand in now", self._stop), Button("Someone else's turn", self._leave)]
        problem = Message(desk.kept.problem, "bad")
        menu = Menu(ways_out, up=False)
        return _Head(place, desk.name, menu, OnReturn(desk.catch_up), problem, prose)

    def _ways_on(self, desk: Desk, attempt: Attempt) -> Page | None:
        if not (first := desk.first_answer):
            return None
        note, more = "", list[Page]()
        if self._practice:
            more = [Text("This is only practice. Your first answer is kept.", "soft")]
        elif not first.right:
            more = [Button("Try it again, for practice", partial(self._practise, desk))]
        if attempt.answer and attempt.answer.steps != first.steps:
            note = f"You answered this in another tab, and that answer counts: {first.label}."
        buttons = row(Button("Next", partial(self._next, desk), "primary", focus=True), *more)
        moment = "playing" if attempt.frame else "answered"
        return stack(Message(note), buttons, css="ck-homework-next", in_view=moment)

    def _code_page(self, desk: Desk) -> Page:
        code = self.code
        buttons = row(
            Button("Copy the code", self._copy, "primary", copy=code, focus=True),
            Button("Save it as a file", partial(self._save, desk)),
            Button("Go on", partial(self._next, desk)) if desk.attempt else None,
        )
        parts = [buttons, Message(self._said, "good"), Message(desk.kept.problem, "bad")]
        return _Code(desk, code, parts, Button("Someone else's turn", self._leave, "quiet"))

    def _begin(self, link: Link) -> None:
        self._assignment = self._assigned(link)
        self._leave()

    def _sign_out(self) -> str:
        name = self._desk.name if self._desk else ""
        self._leave()
        return name

    def _sign_in(self, pupil: str) -> None:
        if not self._problem and (desk := Desk(self._assignment, pupil)).has_begun:
            self._sit_down(desk)

    def _clear(self) -> None:
        """Drop all that belongs only to the page on show."""
        if self._practice:
            self._practice.close()
        self._practice, self._is_stopped = None, False
        self._said = ""
        self._begun: Desk | None = None

    def _leave(self) -> None:
        """Show nothing of the last pupil. A page opens like this too, as devices are shared."""
        self._clear()
        self._desk, self._name.value = None, ""

    def _typed(self, name: str) -> None:
        if name and not self._desk:
            self._start()

    def _start(self) -> None:
        """A name that has answers here may be a namesake's, so the pupil is asked first."""
        try:
            name = read_name(self._name.value)
        except InputError as error:
            self._said = str(error)
            return
        self._focus_the_top()
        if (desk := Desk(self._assignment, name)).has_begun:
            self._begun = desk
        else:
            self._sit_down(desk)

    def _namesake(self) -> None:
        self._clear()
        self._said = "Add something to your name, such as a letter of your family name."

    def _sit_down(self, desk: Desk) -> None:
        self._clear()
        self._desk = desk

    def _next(self, desk: Desk) -> None:
        self._focus_the_top()
        self._clear()
        desk.turn_to_unanswered()

    def _focus_the_top(self) -> None:
        """Before the question is drawn, since only a surface with the focus scrolls into view."""
        self.children[0].focus()

    def _practise(self, desk: Desk) -> None:
        self._practice = Puzzle(**desk.exercise.arguments)

    def _stop(self) -> None:
        self._is_stopped = True

    def _copy(self) -> None:
        self._said = "Copied. Paste it where your teacher asked for it."

    def _save(self, desk: Desk) -> None:
        stem = re.sub(r"\W+", "-", desk.name).strip("-")
        self._window.download(f"homework-{stem}.txt", f"{self.code}\n")
        self._said = "The file is in your downloads. Give it to your teacher."

    def _deal_in_words(self) -> str:
        # An exit question ends a page whose own footer already says which deal this is.
        return "" if self._set.exit_question else super()._deal_in_words()

    def _about(self) -> str:
        return f"Homework to hand in. {self._assignment.title}"

    def _picture(self) -> Markup:
        return text_still(self._assignment.title, [_PROMISE], buttons=["Start"])


def _one_try(desk: Desk, attempt: Attempt) -> Page:
    """The exercise as a ``Puzzle`` with ``one_try`` shows it."""
    exercise, situation = desk.exercise, attempt.question.situation
    show_rule = exercise.arguments.get("show_rule", False)
    notes = rule_notes(situation, type(situation.position.rules)(), show_rule=show_rule)
    is_right = attempt.answer and attempt.answer.right
    goal = read_goal(exercise.arguments["goal"])
    return PuzzlePage(attempt, goal, exercise.ask, notes, "solved" if is_right else "")
