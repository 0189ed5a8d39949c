"""A short series of dealt questions, each answered at once with its reason.

The check-up's cures, the rulebook's "Try it" and Practice are all such a series.
"""

from collections.abc import Callable, Iterable, Sequence

from cardkit.core.scene import Click, Picked
from cardkit.draw.old_scenes import Tone
from cardkit.draw.templating import render
from cardkit.learn.check_up.probes import Probe
from cardkit.learn.course.progress import record_answer
from cardkit.ui.old_surface import Surface

FirstTries = Sequence[Sequence[str]]
"""For each question answered, the ids of the rules that its first answer got wrong, if any."""


class Series:
    """Takes over a surface for ``count`` questions, and hands it back through ``on_end``.

    Each of ``probes`` is drawn only once the one before has been answered. ``on_end`` hears which
    were right first time, also when the learner leaves early.
    """

    def __init__(
        self,
        surface: Surface,
        title: str,
        probes: Iterable[Probe],
        count: int,
        on_end: Callable[[FirstTries], object],
    ) -> None:
        self._surface, self._title, self._on_end = surface, title, on_end
        self._probes, self._count = iter(probes), count
        self._first_tries: list[list[str]] = []
        self._problem = ""
        self._ask()

    def _ask(self) -> None:
        self.probe = next(self._probes).with_my_name()
        self._number = len(self._first_tries) + 1
        self._show()

    def _clicked(self, click: Click) -> None:
        if click.move is None:
            self._show(picked=click.picked)
            return
        answer = self.probe.question.judge(click.move)
        assert answer
        if len(self._first_tries) < self._number:
            rule_ids = self.probe.rules_behind(click.move)
            self._first_tries.append([] if answer.right else rule_ids)
            self._problem = record_answer(rule_ids, answer.right)
        if answer.right:
            self._show(f"Yes! {answer.reason}", "good", solved_by=click.move)
        else:
            self._show(f"Not quite. {self.probe.why_wrong(click.move)}", "bad", click.picked)

    def _pressed(self, act: str) -> None:
        if act == "show":
            (step,) = self.probe.question.solution() or ()
            answer = self.probe.question.judge(step)
            assert answer
            self._show(f"The answer: {answer.label}. {answer.reason}", solved_by=step)
        elif act == "next" and self._number < self._count:
            self._ask()
        else:
            self._on_end(self._first_tries)

    def _show(
        self, message: str = "", tone: Tone = "info", picked: Picked = (), solved_by: str = ""
    ) -> None:
        question = self.probe.question
        scene = question.scene((solved_by,)) if solved_by else self.probe.scene(picked)
        story = question.reply(()).story
        head = render(
            "learn/check_up/series.html",
            title=self._title,
            number=self._number,
            count=self._count,
            rights=[not wrong_on for wrong_on in self._first_tries],
            story=story,
            solved=bool(solved_by),
            problem=self._problem,
        )
        self._surface.show_scene(
            scene,
            None if solved_by else self._clicked,
            message=message,
            tone=tone,
            above=head,
            keep_in_view=f"{self._title} {self._number} {tone}",
            on_action=self._pressed,
            announce=message or " ".join([*story, scene.prompt]),
        )
