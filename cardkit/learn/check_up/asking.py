"""How dealt questions are asked: one at a time, in a short series, and by a panel of their own.

The check-up's cures, the rulebook's "Try it" and Practice are all such a series.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY
from typing import ClassVar

from markupsafe import Markup

from cardkit.core.chance import read_seed
from cardkit.core.options import RuleSet
from cardkit.core.scene import Scene
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Handler, Message, Page, Text
from cardkit.draw.scenes import Felt
from cardkit.draw.stills import text_still
from cardkit.learn.check_up.contract import Beliefs
from cardkit.learn.check_up.probes import Probe
from cardkit.learn.course.progress import record_answer
from cardkit.learn.puzzles.attempt import Attempt
from cardkit.learn.puzzles.question import Answer
from cardkit.ui.editions import Editions
from cardkit.ui.panel import Layout, Panel, Window

FirstTries = Sequence[Sequence[str]]
"""For each question answered, the ids of the rules that its first answer got wrong, if any."""


class _NumberedFelt(Felt):
    """A screen reader hears only what is new, and two questions may have the same prompt."""

    _: KW_ONLY
    said: str

    @property
    def spoken(self) -> str:
        return self.said


class Asking(Attempt):
    """An attempt at a probe, which has one step. A wrong answer is told of the belief behind it."""

    def __init__(self, probe: Probe, on_answer: Callable[[Answer], object]) -> None:
        super().__init__(probe.question, on_answer)
        self.probe = probe

    @property
    def scene(self) -> Scene:
        return super().scene if self.steps else self.probe.scene(self.picked)

    @property
    def message(self) -> Message:
        if not (answer := self.answer):
            return Message("")
        if self.shown:
            return Message(f"The answer: {answer.label}. {answer.reason}")
        if answer.right:
            return Message(f"Yes! {answer.reason}", "good")
        return Message(f"Not quite. {self.probe.why_wrong(*answer.steps)}", "bad")

    def show_answer(self) -> None:
        """At once, as there is no play to watch."""
        super().show_answer()
        self._go_on()

    def page(self, head: Page, number: int, problem: str = "") -> Page:
        """The question with this ``number``, under a ``head`` of the asker's own."""
        felt, story, message = self.felt, self.opening.story, self.message
        above = Group([head, Text(" ".join(story)), Message(problem, "bad")], "ck-check-up-head")
        said = "" if self.is_over else " ".join([f"Question {number}.", *story, felt.scene.prompt])
        numbered = _NumberedFelt(felt.scene, felt.on_click, message, said=said)
        return Group([above, numbered], in_view=f"question {number} {message.tone}")


class Stars(Page, template="learn/check_up/stars.html"):
    """A star for each question that was right first time, a dot for a miss, a ring for the rest."""

    tries: FirstTries
    count: int

    @property
    def right(self) -> int:
        return sum(not wrong_on for wrong_on in self.tries)


class _SeriesHead(Page, template="learn/check_up/series.html"):
    title: str
    stars: Stars | None
    buttons: Sequence[Button | None]


class Series:
    """Opens a screen that asks ``count`` questions, and gives the reason for each answer at once.

    Each of ``probes`` is drawn only once the one before has been answered. A series that goes on
    after a reload is given its ``first_tries``. ``on_try`` is called after each new one.
    """

    def __init__(
        self,
        window: Window,
        title: str,
        probes: Iterable[Probe],
        count: int,
        *,
        first_tries: FirstTries = (),
        on_try: Handler = lambda: None,
        on_back: Handler | None = None,
    ) -> None:
        self._window, self._title, self._probes, self._count = window, title, iter(probes), count
        self.first_tries, self._on_try = list(first_tries), on_try
        self.is_finished = False
        self._problem = ""
        self._ask()
        window.open(self._page, back=None, on_back=on_back)

    def _page(self) -> Page:
        if self._asking.is_over:
            label = "Next" if self._number < self._count else "Done"
            buttons: list[Button | None] = [Button(label, self._next, "primary", focus=True)]
        else:
            show_me = Button("Show me", self._asking.show_answer) if self._has_tried else None
            buttons = [show_me, Button("Stop", self._window.back, "quiet")]
        stars = Stars(self.first_tries, self._count) if self._count > 1 else None
        return self._asking.page(
            _SeriesHead(self._title, stars, buttons), self._number, self._problem
        )

    @property
    def _has_tried(self) -> bool:
        return len(self.first_tries) == self._number

    def _ask(self) -> None:
        self.probe, self._number = next(self._probes).with_my_name(), len(self.first_tries) + 1
        self._asking = Asking(self.probe, self._answered)

    def _answered(self, answer: Answer) -> None:
        if not self._has_tried:
            rule_ids = self.probe.rules_behind(*answer.steps)
            self.first_tries.append([] if answer.right else rule_ids)
            self._problem = record_answer(rule_ids, answer.right)
            self._on_try()

    def _next(self) -> None:
        if self._number < self._count:
            self._ask()
        else:
            self.is_finished = True
            self._window.back()


class QuestionPanel(Panel):
    """What the check-up and Practice share: a game's rules, a seed, and a promise with a Start.
    ``series`` is the last one that was begun."""

    _title: ClassVar[str]
    _promise: ClassVar[str]

    def __init__(
        self,
        game: object,
        rules: RuleSet | str | None = None,
        *,
        seed: int | None = None,
        layout: Layout = None,
    ) -> None:
        self._editions = Editions(game, rules)
        self._editions.game.feature(Beliefs)
        self._seed = None if seed is None else read_seed(seed)
        self.series: Series | None = None
        self._resume()
        super().__init__(layout)

    def _resume(self) -> None:
        """Read any kept work, before the first page is drawn."""
        raise NotImplementedError

    def _summary(self) -> str:
        game = self._editions.game.title
        return f"{self._title} for {game}, under {self._editions.summary()}\n{self._promise}"

    def _still(self) -> Markup:
        heading = f"{self._editions.game.title} {self._title.lower()}"
        return text_still(heading, [self._promise], buttons=["Start"])
