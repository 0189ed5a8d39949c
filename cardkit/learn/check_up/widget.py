"""The check-up at the end of a course: fresh questions, and then what to look at again."""

from cardkit.core.chance import read_seed
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.scene import Click, Picked
from cardkit.draw.templating import render
from cardkit.files.kept import Entry, new_key
from cardkit.learn.check_up.diagnosis import MOST_QUESTIONS, Diagnosis, result_of
from cardkit.learn.check_up.panel import QuestionPanel
from cardkit.learn.check_up.probes import Probe, cures
from cardkit.learn.check_up.series import Series
from cardkit.learn.check_up.sitting import Sitting, kept_sittings
from cardkit.learn.course.progress import record_answer
from cardkit.ui.old_kept_list import KeptList

_CURE_QUESTIONS = 2


class CheckUp(QuestionPanel):
    """Finds out what a learner has misunderstood, and deals puzzles that mend it.

    Without ``rules`` it follows the box that was chosen in "Play tonight". The questions are new
    each time, unless a ``seed`` fixes them. Each is kept, and a reload returns to the last.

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

    def __init__(
        self, game: object, rules: RuleSet | str | None = None, *, seed: int | None = None
    ) -> None:
        self._kept, self._problem = kept_sittings(game), ""
        self._list = KeptList(self._kept.entries, self._open)
        super().__init__(game, rules, seed=seed)
        last = next((each for each in self._kept.entries() if each.stands), None)
        try:
            if last and self._is_as_asked(self._kept.value(last)):
                self._open(last)
        except InputError as error:
            self._problem = str(error)
        if last:
            self._show()

    def _is_as_asked(self, sitting: Sitting) -> bool:
        return self._seed in (None, sitting.seed) and self._editions.given in (None, sitting.rules)

    def _open(self, entry: Entry) -> None:
        self._sit(self._kept.bring_back(entry), entry.key)
        if self._sitting.finished:
            self._remembered = frozenset(e.probe for e in self._moments[-1].given if not e.right)

    def _sit(self, sitting: Sitting, key: str) -> None:
        self._moments, self._sitting, self._key = sitting.moments(), sitting, key

    def _act(self, act: str) -> None:
        kind, _, value = act.partition(":")
        self._picked, self._problem = (), ""
        match kind:
            case "kept":
                self._list.act(act)
            case "edition":
                self._editions.switch(value)
            case "start":
                self._editions.refresh()
                self._sit(Sitting(self._editions.rules, read_seed(self._seed)), new_key())
            case "leave":
                self._moments = ()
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
            self._kept.save(self._sitting.at(self._moments[-1]), self._key)
            self._problem = self._kept.problem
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
            earlier = self._list.html() if any(self._kept.entries()) else ""
            html = render(
                "learn/check_up/start.html",
                earlier=earlier,
                problem=self._problem or self._kept.problem,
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
                    "learn/check_up/asking.html",
                    number=number,
                    most=MOST_QUESTIONS,
                    story=story,
                    problem=self._problem,
                ),
                on_action=self._act,
                keep_in_view=f"question {number}",
                announce=" ".join([f"Question {number}.", *story, scene.prompt]),
            )
        else:
            rules = self._sitting.rules
            found = result_of(self._moments[-1], rules)
            html = render(
                "learn/check_up/result.html",
                found=found,
                edition=edition_name(rules),
                problem=self._problem,
            )
            self._surface.show(html, self._act, announce=found.headline)
