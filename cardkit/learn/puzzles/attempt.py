"""The one way to ask a question: ``Attempt`` takes the clicks, and ``PuzzlePage`` shows it.

Puzzles, the check-up, Practice and homework all use it, and differ in what they do with an answer.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from cardkit.core.scene import Click, Picked, Scene
from cardkit.draw.controls import After
from cardkit.draw.pages import Message, Page
from cardkit.draw.scenes import Felt
from cardkit.learn.puzzles.question import Answer, Frame, Goal, Question, Reply, Steps

Badge = Literal["", "solved", "star"]

_BEAT, _LONG_LOOK = 0.7, 1.6


class Attempt:
    """One go at a question. With ``one_try``, even an answer that changed nothing ends it.

    ``on_answer`` hears each answer that the learner gives, and ``on_step`` their steps so far
    while those are not yet an answer. ``answer`` and ``hint`` last until the next click.
    """

    def __init__(
        self,
        question: Question,
        on_answer: Callable[[Answer], object],
        on_step: Callable[[Steps], object] | None = None,
        *,
        one_try: bool = False,
    ) -> None:
        self.question = question
        self._on_answer, self._on_step, self._one_try = on_answer, on_step, one_try
        self.steps: Steps = ()
        self.picked: Picked = ()
        self.opening = self.reply = question.reply(())
        self.answer: Answer | None = None
        self.hint = ""
        self.shown: Steps = ()
        self._frames: Sequence[Frame] = ()

    @property
    def is_playing_out(self) -> bool:
        """Nothing can be clicked meanwhile."""
        return bool(self._frames or self.shown[len(self.steps) :])

    @property
    def frame(self) -> Frame | None:
        if self._frames:
            return self._frames[0]
        if to_come := self.shown[len(self.steps) :]:
            caption = f"Watch: {self.question.label(to_come[:1])}."
            return Frame(self.question.scene(self.steps), caption, pauses=True)
        return None

    @property
    def timer(self) -> After | None:
        frame = self.frame
        return After(_LONG_LOOK if frame.pauses else _BEAT, self._go_on) if frame else None

    @property
    def is_over(self) -> bool:
        is_final = self._one_try or not self.reply.undone
        return bool(self.answer and is_final and not self.is_playing_out)

    @property
    def is_solved(self) -> bool:
        return bool(self.is_over and self.answer and self.answer.right and not self.shown)

    @property
    def scene(self) -> Scene:
        frame = self.frame
        return frame.scene if frame else self.question.scene(self.steps, self.picked)

    @property
    def message(self) -> Message:
        if frame := self.frame:
            return Message(frame.caption)
        if self.hint:
            return Message(f"Hint: {self.hint}")
        if not (answer := self.answer):
            return Message(self.reply.news)
        cited = f"The rule: {answer.rule.title}" if answer.rule else ""
        if self.shown:
            return Message(f"One answer: {answer.label}. {answer.reason}", "info", cited)
        if answer.right:
            return Message(f"Yes! {answer.reason}", "good", cited)
        return Message(f"Not quite. {answer.reason}", "bad", cited)

    @property
    def felt(self) -> Felt:
        on_click = None if self.is_playing_out or self.is_over else self._click
        return Felt(self.scene, on_click, self.message)

    def show_answer(self) -> None:
        """Play out a right answer, step by step. Nobody hears of it."""
        self.shown = self.question.solution(self.steps) or ()

    def go_on_from(self, begun: Steps) -> None:
        """Begin after these steps, unless they are not the start of an answer."""
        question = self.question
        if all(
            step in question.options(begun[:place]) and not question.judge(*begun[: place + 1])
            for place, step in enumerate(begun)
        ):
            self.steps, self.reply = begun, question.reply(begun)

    def _click(self, click: Click) -> None:
        self.hint = ""
        if click.move is None:
            self.picked, self.reply, self.answer = click.picked, Reply(story=self.reply.story), None
            return
        # Picked cards stay up after a wrong check, but a refused move starts afresh.
        self._take(click.move, click.picked if self.question.kind == "pick" else ())
        if self.answer:
            self._on_answer(self.answer)
        elif self._on_step:
            self._on_step(self.steps)

    def _take(self, step: str, picked: Picked = ()) -> None:
        steps = (*self.steps, step)
        self.reply, self.answer = self.question.reply(steps), self.question.judge(*steps)
        if self.answer and self.reply.is_slip:
            self.reply, self.answer = Reply(news=self.answer.reason), None
        elif self.reply.undone:
            self.picked = picked
        else:
            self.steps, self.picked, self._frames = steps, (), self.question.frames(steps)

    def _go_on(self) -> None:
        if self._frames:
            self._frames = self._frames[1:]
        else:
            self._take(self.shown[len(self.steps)])


class PuzzlePage(Page, template="learn/puzzles/puzzle.html"):
    """The question and its ``notes`` over the felt, and under it the ``helps`` and the story."""

    attempt: Attempt
    goal: Goal
    ask: str
    notes: Sequence[str]
    badge: Badge
    helps: Sequence[Page | None] = ()

    @property
    def felt(self) -> Felt:
        felt = self.attempt.felt
        return felt if self.goal.own_hand else replace(felt, scene=replace(felt.scene, hand=()))

    @property
    def told(self) -> Sequence[str]:
        """What a quiz turns on. It goes first, since on a phone it is out of view below."""
        return self.attempt.opening.story if self.attempt.question.kind == "choose" else ()

    @property
    def story(self) -> Sequence[str]:
        return () if self.attempt.is_playing_out else self.attempt.reply.story

    @property
    def spoken(self) -> str:
        return " ".join(self.story)
