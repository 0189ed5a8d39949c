"""The check-up at the end of a course: fresh questions, and then what to look at again."""

from cardkit.core.chance import read_seed
from cardkit.core.options import edition_name
from cardkit.core.scene import Click, Picked
from cardkit.draw.templating import render
from cardkit.learn.check_up.diagnosis import MOST_QUESTIONS, Diagnosis, result_of
from cardkit.learn.check_up.panel import QuestionPanel
from cardkit.learn.check_up.probes import Probe, cures, deal_probes
from cardkit.learn.check_up.series import Series
from cardkit.learn.course.progress import record_answer

_CURE_QUESTIONS = 2


class CheckUp(QuestionPanel):
    """Finds out what a learner has misunderstood, and deals puzzles that mend it.

    Without ``rules`` it follows the box that was chosen in "Play tonight". The questions are new
    each time, unless a ``seed`` fixes them.

    >>> from cardkit import own_trumps
    >>> print(repr(CheckUp(own_trumps)).splitlines()[0])
    Check-up for Own Trumps, under the rules of your box
    """

    _title = "Check-up"
    _promise = (
        f"Up to {MOST_QUESTIONS} quick questions, new each time. You get the answers at the end, "
        "with any rule that you have mixed up and a puzzle that mends it."
    )
    _moments: tuple[Diagnosis, ...] = ()
    _picked: Picked = ()
    _remembered: frozenset[Probe] = frozenset()

    def _act(self, act: str) -> None:
        kind, _, value = act.partition(":")
        self._picked = ()
        match kind:
            case "edition":
                self._editions.switch(value)
            case "start":
                self._editions.refresh()
                probes = deal_probes(self._editions.rules, read_seed(self._seed))
                self._moments = (Diagnosis.start(tuple(each.with_my_name() for each in probes)),)
            case "back":
                self._moments = self._moments[:-1]
            case "retry":
                given = self._moments[-1].given[int(value)]
                self._ask_again(f"Question {int(value) + 1} again", [given.probe])
                return
            case "mend":
                now = self._moments[-1]
                fresh_first = [*now.unasked], [each.probe for each in now.given]
                found = [p for some in fresh_first for p in cures(some, now.named[int(value)])]
                self._ask_again("Mend it", found[:_CURE_QUESTIONS])
                return
        self._show()

    def _clicked(self, click: Click) -> None:
        self._picked = click.picked
        if click.move is not None:
            self._moments += (self._moments[-1].answered(click.move),)
            self._picked = ()
            if self._moments[-1].next_probe is None:
                self._remember_misses()
        self._show()

    def _remember_misses(self) -> None:
        """For Practice. Only at the end, as Back takes an answer back, and each question once."""
        for given in self._moments[-1].given:
            if not given.right and given.probe not in self._remembered:
                self._remembered |= {given.probe}
                record_answer(given.probe.rules_behind(given.step), right=False)

    def _ask_again(self, title: str, probes: list[Probe]) -> None:
        self._series = Series(self._surface, title, probes, len(probes), lambda _: self._show())

    def _show(self) -> None:
        if not self._moments:
            html = render(
                "learn/check_up/start.html",
                promise=self._promise,
                editions=self._editions.buttons(),
            )
            self._surface.show(html, self._act)
        elif probe := self._moments[-1].next_probe:
            number, scene = len(self._moments), probe.scene(self._picked)
            story = probe.question.reply(()).story
            self._surface.show_scene(
                scene,
                self._clicked,
                above=render(
                    "learn/check_up/asking.html", number=number, most=MOST_QUESTIONS, story=story
                ),
                on_action=self._act,
                keep_in_view=f"question {number}",
                announce=" ".join([f"Question {number}.", *story, scene.prompt]),
            )
        else:
            rules = self._editions.rules
            found = result_of(self._moments[-1], rules)
            html = render("learn/check_up/result.html", found=found, edition=edition_name(rules))
            self._surface.show(html, self._act, announce=found.headline)
