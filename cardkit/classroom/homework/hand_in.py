"""The pupil's side of a homework: its questions one by one, and then a code to hand in."""

import re
from collections.abc import Sequence

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.homework.assignment import diagnosed
from cardkit.classroom.homework.codes import read_name
from cardkit.classroom.homework.first_answers import FirstAnswers
from cardkit.classroom.homework.one_try import OneTry
from cardkit.classroom.homework.script import AnswerSheet, answer_key
from cardkit.classroom.homework.set_work import SetWork
from cardkit.classroom.links import Link
from cardkit.classroom.panels import LinkedPanel
from cardkit.core.cards import Colour
from cardkit.core.errors import InputError
from cardkit.core.scene import Click, Picked
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.learn.check_up.diagnosis import MOST_QUESTIONS, Diagnosis
from cardkit.learn.check_up.probes import Probe, deal_probes
from cardkit.learn.puzzles.question import Answer, Steps
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import field, fields

_PROMISE = "Your first answer to each question is the one that counts. At the end you get a code."


class HandIn(LinkedPanel):
    """Asks a homework's questions, keeps each first answer, and gives a code for ``Marks``.

    ``homework`` is a game, a rule set, or a list of your own ``Puzzle``s. ``lessons`` adds the
    puzzles of the course's lessons with these numbers, ``exit_question`` the five minutes that end
    a lesson plan, and ``check_up`` a check-up. With none of these, the class link says what is set.

    >>> from cardkit import rage
    >>> HandIn(rage, lessons=[1, 2], check_up=True)
    Homework to hand in. Rage: lessons 1 and 2 and a check-up
    """

    _activity = "homework"

    def __init__(
        self,
        homework: object,
        *,
        lessons: int | Sequence[int] = (),
        check_up: bool = False,
        exit_question: int | None = None,
        link: str | None = None,
    ) -> None:
        self._set = SetWork.read(homework, lessons, check_up, exit_question)
        self._name = field(ipywidgets.Text(description="Your name or number"))
        self._name.continuous_update = False
        self._name_row, self._below = fields(self._name), Surface()
        self._middle = ipywidgets.VBox()
        self._middle.add_class("ck-homework-middle")
        self._puzzle: Puzzle | None = None
        self._script: AnswerSheet | None = None
        super().__init__(self._set.rules, link=link if self._set.reads_the_link else link or "")
        self._name.observe(self._guarded(self._typed), "value")

    @property
    def code(self) -> str:
        """The code for the answers so far. Raises InputError until a name has been typed."""
        if self._problem or not self._script:
            raise InputError(self._problem or "Type your name or your number first.")
        return self._script.submission.code

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._assignment = self._set.assignment(link)
        self._kept = FirstAnswers(self._assignment)
        self._leave()
        return self._surface, self._middle, self._below

    def _sign_out(self) -> str:
        name = self._script.name if self._script else ""
        if not self._problem:
            self._leave()
        return name

    def _sign_in(self, pupil: str) -> None:
        if not self._problem and any(self._kept.of(pupil).progress):
            self._sit_down(pupil)
            self._draw()

    def _leave(self) -> None:
        """Show nothing of the last pupil. A page opens like this too, as devices are shared."""
        self._name.value = ""
        self._sit_down("")
        self._draw()

    def _sit_down(self, name: str) -> None:
        self._script = None
        self._known_name = ""
        self._stock: tuple[Probe, ...] = ()
        self._picked: Picked = ()
        self._said, self._is_stopped = "", False
        if name:
            self._load(name)
        self._turn_to_unanswered()

    def _load(self, name: str) -> AnswerSheet:
        self._work = self._kept.of(name)
        self._script = AnswerSheet.from_record(self._assignment, name, self._work)
        return self._script

    def _turn_to_unanswered(self) -> None:
        answers = self._script.answers if self._script else []
        self._at = next((at for at, each in enumerate(answers) if not each), len(answers))
        self._open_puzzle(one_try=True)

    def _open_puzzle(self, *, one_try: bool) -> None:
        if self._puzzle:
            self._puzzle.close()
        self._puzzle = None
        if self._script and self._at < len(self._script.exercises):
            exercise = self._script.exercises[self._at]
            if one_try:
                self._puzzle = OneTry(exercise, self._stepped, self._answered)
                self._go_on()
            else:
                self._puzzle = Puzzle(**exercise.arguments)

    @property
    def _key(self) -> str:
        assert self._script
        return answer_key(self._at, self._script.exercises[self._at])

    def _go_on(self) -> None:
        """Take up a question that was begun before a reload, or in another tab."""
        begun = self._work.begun.get(self._key)
        if begun and isinstance(self._puzzle, OneTry):
            self._puzzle.go_on_from(begun)

    def _typed(self, _change: object) -> None:
        if self._name.value:
            self._named()

    def _named(self) -> None:
        """A name that has answers here may be a namesake's, so the pupil is asked first."""
        if self._script:
            return
        try:
            name = read_name(self._name.value)
        except InputError as error:
            self._said = str(error)
        else:
            self._surface.focus()
            if any(self._kept.of(name).progress):
                self._known_name, self._said = name, ""
            else:
                self._sit_down(name)
        self._draw()

    def _stepped(self, steps: Steps) -> None:
        assert self._script
        self._kept.keep_begun(self._script.name, self._key, steps)

    def _answered(self, answer: Answer) -> None:
        assert self._script
        name, key = self._script.name, self._key
        self._kept.keep(name, key, answer.steps, self._work.answers.get(key))
        first = self._load(name).answers[self._at]
        if first and first.steps != answer.steps:
            self._said = f"You answered this in another tab, and that answer counts: {first.label}."
        self._draw()
        self._below.focus()

    def _clicked(self, click: Click) -> None:
        assert self._script
        self._picked = click.picked
        if click.move is not None and self._probe:
            name, place = self._script.name, len(self._work.check_up)
            self._kept.keep_check_up(name, place, self._probe.number, click.move)
            self._picked = ()
            self._load(name)
        self._draw()

    def _catch_up(self, script: AnswerSheet) -> None:
        """Pass over what has been answered in another tab meanwhile."""
        if self._kept.of(script.name) != self._work:
            was_open = self._puzzle and not script.answers[self._at]
            answers = self._load(script.name).answers
            if was_open and answers[self._at]:
                self._turn_to_unanswered()
            elif was_open:
                self._go_on()
            self._picked = ()
            self._draw()

    def _act(self, act: str) -> None:
        if act == "catch-up" and self._script:
            self._catch_up(self._script)
            return
        self._said = ""
        match act:
            case "start":
                self._named()
                return
            case "same" if self._known_name:
                self._sit_down(self._known_name)
            case "namesake":
                self._known_name = ""
                self._said = "Add something to your name, such as a letter of your family name."
            case "next" if self._script:
                self._surface.focus()  # Before it is drawn, so that the question comes into view.
                self._is_stopped = False
                self._load(self._script.name)
                self._turn_to_unanswered()
            case "practise":
                self._open_puzzle(one_try=False)
            case "stop":
                self._is_stopped = True
            case "copy":
                self._said = "Copied. Paste it where your teacher asked for it."
            case "save" if self._script:
                stem = re.sub(r"\W+", "-", self._script.name).strip("-")
                self._surface.download(f"homework-{stem}.txt", f"{self.code}\n")
                self._said = "The file is in your downloads. Give it to your teacher."
            case "leave":
                self._leave()
                return
        self._draw()

    def _diagnosis(self, script: AnswerSheet) -> Diagnosis | None:
        link = self._assignment.link
        if not link.check_up or self._puzzle:
            return None
        seed = self._assignment.seed(script.name)
        self._stock = self._stock or deal_probes(link.rules, seed, numbered=True)
        return diagnosed(self._stock, script.probed)

    def _draw(self) -> None:
        script = self._script
        if script is None and self._known_name:
            page = self._part("known", name=self._known_name)
            self._surface.show(page, self._act, announce="Was that you?")
            self._middle.children = ()
            self._below.show(Markup())
            return
        if script is None:
            self._surface.show(self._part("welcome", promise=_PROMISE))
            self._below.show(self._part("start"), self._act, announce=self._said)
            self._middle.children = (self._name_row,)
            return
        diagnosis = self._diagnosis(script)
        self._probe = diagnosis.next_probe if diagnosis else None
        is_finished = all(script.answers) and not self._probe and not self._puzzle
        if is_finished or self._is_stopped:
            beliefs = diagnosis.named if diagnosis and is_finished else ()
            page = self._part("code", code=self.code, is_finished=is_finished, beliefs=beliefs)
            self._surface.show(page, self._act, announce=self._said or "Your code is ready.")
        elif self._probe:
            story, scene = self._probe.question.reply(()).story, self._probe.scene(self._picked)
            self._surface.show_scene(
                scene,
                self._clicked,
                above=self._part("check_up", most=MOST_QUESTIONS, story=story),
                on_action=self._act,
                announce=" ".join([f"Question {len(script.check_up) + 1}.", *story, scene.prompt]),
            )
        elif self._puzzle:
            self._surface.show(self._part("exercise", at=self._at), self._act)
            is_practice = not isinstance(self._puzzle, OneTry)
            after = self._part("after", answer=script.answers[self._at], again=is_practice)
            self._below.show(after, self._act, announce=self._said)
            self._middle.children = (self._puzzle,)
            return
        self._middle.children = ()
        self._below.show(Markup())

    def _part(self, part: str, **data: object) -> Markup:
        return render(
            "classroom/homework/hand_in.html",
            part=part,
            title=self._assignment.title,
            script=self._script,
            said=self._said,
            problem=self._kept.problem,
            **data,
        )

    def _deal_in_words(self) -> str:
        # An exit question ends a page whose own footer already says which deal this is.
        return "" if self._set.default.exit_question else self._set.in_words(self._assignment)

    def _seal(self) -> tuple[Colour, ...]:
        return self._assignment.link.seal(ACTIVITIES[self._activity])

    def _about(self) -> str:
        return f"Homework to hand in. {self._assignment.title}"

    def _picture(self) -> Markup:
        return text_still(self._assignment.title, [_PROMISE], buttons=["Start"])
