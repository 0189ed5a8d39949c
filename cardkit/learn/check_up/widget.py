"""The check-up at the end of a course: fresh questions, and then what to look at again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from cardkit.core.chance import read_seed
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.rule import Rule
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Text, row, stack
from cardkit.files.kept import Entry, new_key
from cardkit.learn.check_up.asking import Asking, QuestionPanel, Series
from cardkit.learn.check_up.diagnosis import MOST_QUESTIONS, Diagnosis
from cardkit.learn.check_up.probes import Probe, cures
from cardkit.learn.check_up.sitting import Sitting, kept_sittings
from cardkit.learn.course.index import Step
from cardkit.learn.course.progress import record_answer
from cardkit.learn.puzzles.question import Answer
from cardkit.learn.puzzles.situation import rules_by_id
from cardkit.ui.kept_list import KeptList

_CURE_QUESTIONS = 2
_LESSONS_SHOWN = 3


class _Progress(Page, template="learn/check_up/progress.html"):
    number: int
    most: int
    buttons: Sequence[Button]


class _Result(Page, template="learn/check_up/result.html"):
    """``retries`` has a button for each wrong answer, by its place. ``cures`` has the way to mend
    each belief that is named."""

    found: Diagnosis
    rules: RuleSet
    retries: Mapping[int, Button]
    cures: Sequence[Page]
    is_mended: bool
    ways_on: Page
    problem: Message

    @property
    def spoken(self) -> str:
        if self.is_mended:
            return "You have mended every mix-up. Well done!"
        if self.found.is_muddled:
            return "Several answers fit no single mix-up. Another look at the lessons will help."
        if self.found.all_clear:
            return "We found no misunderstanding. You are ready for a real table!"
        how_many = "one rule" if len(self.found.named) == 1 else "two rules"
        return f"It looks as if you have {how_many} mixed up."

    @property
    def edition(self) -> str:
        return edition_name(self.rules).replace("Classic", "classic").replace("House", "house")

    @property
    def mixed_up(self) -> list[Rule]:
        return [rules_by_id(self.rules)[belief.rule] for belief in self.found.named]

    @property
    def lessons(self) -> list[Step]:
        """The steps that teach what the most slips were about."""
        steps = Counter(filter(None, (slip.lesson for slip in self.found.unexplained)))
        return [step for step, _ in steps.most_common(_LESSONS_SHOWN)]


def _verdict(cure: Series | None) -> Message | None:
    if not (cure and cure.is_finished):
        return None
    right, asked = sum(not wrong_on for wrong_on in cure.first_tries), len(cure.first_tries)
    if right == asked:
        return Message("Done, and mended!", "good")
    return Message(f"Done: {right} of {asked} right first time.")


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

    @property
    def probe(self) -> Probe | None:
        """The question that the check-up is waiting on, if any."""
        return self._moments[-1].next_probe if self._moments else None

    def _resume(self) -> None:
        self._kept = kept_sittings(self._editions.game)
        self._list = KeptList(self._kept.entries, self._open)
        self._remembered: set[Probe] = set()
        self._leave()
        last = next((each for each in self._kept.entries() if each.stands), None)
        try:
            if last and self._is_as_asked(self._kept.value(last)):
                self._open(last)
        except InputError as error:
            self._problem = str(error)

    def _is_as_asked(self, sitting: Sitting) -> bool:
        return self._seed in (None, sitting.seed) and self._editions.given in (None, sitting.rules)

    def _page(self) -> Page:
        if self._asking:
            number = len(self._moments)
            buttons = [Button("Back", self._back, "quiet"), Button("Stop", self._leave, "quiet")]
            head = _Progress(number, MOST_QUESTIONS, buttons)
            return self._asking.page(head, number, self._problem)
        return self._result() if self._moments else self._invitation()

    def _invitation(self) -> Page:
        has_earlier = any(self._kept.entries())
        return stack(
            Text("Ready?", "heading"),
            Text(self._promise),
            self._editions.page(),
            row(Button("Start", self._start, "primary", focus=True)),
            Message(self._problem or self._kept.problem, "bad"),
            *([Text("Your check-ups", "soft"), self._list.page()] if has_earlier else []),
            css="ck-box",
        )

    def _result(self) -> Page:
        found = self._moments[-1]
        cured = [_verdict(self._cures.get(place)) for place in range(len(found.named))]
        return _Result(
            found,
            self._sitting.rules,
            retries={
                place: Button(f"Try {place + 1} again", partial(self._retry, place))
                for place, each in enumerate(found.given)
                if not each.right
            },
            cures=[
                row(verdict, Button("Once more", partial(self._mend, place), "quiet"))
                if verdict
                else row(Button("Mend it with a puzzle", partial(self._mend, place), "primary"))
                for place, verdict in enumerate(cured)
            ],
            is_mended=bool(cured) and all(each and each.tone == "good" for each in cured),
            ways_on=row(
                Button("New check-up", self._start, "primary" if all(cured) else ""),
                Button("Back", self._back, "quiet"),
                Button("All check-ups", self._leave, "quiet"),
            ),
            problem=Message(self._problem, "bad"),
        )

    def _go_to(self, moments: tuple[Diagnosis, ...]) -> None:
        """``moments`` are the check-up at its start and after each answer; none for no check-up."""
        self._moments, self._problem = moments, ""
        self._cures: dict[int, Series] = {}
        self._asking = Asking(self.probe, self._answered) if self.probe else None

    def _sit(self, sitting: Sitting, key: str) -> None:
        self._go_to(sitting.moments())
        self._sitting, self._key = sitting, key

    def _start(self) -> None:
        self._editions.refresh()
        self._sit(Sitting(self._editions.rules, read_seed(self._seed)), new_key())

    def _open(self, entry: Entry) -> None:
        self._sit(self._kept.bring_back(entry), entry.key)
        if self._sitting.finished:
            self._remembered = {each.probe for each in self._moments[-1].given if not each.right}

    def _back(self) -> None:
        self._go_to(self._moments[:-1])

    def _leave(self) -> None:
        self._go_to(())

    def _answered(self, answer: Answer) -> None:
        now = self._moments[-1].answered(*answer.steps)
        self._go_to((*self._moments, now))
        self._kept.save(self._sitting.at(now), self._key)
        self._problem = self._kept.problem
        if now.next_probe is None:
            self._remember_misses(now)

    def _remember_misses(self, end: Diagnosis) -> None:
        """Tell Practice of each miss once. This waits for the end, as Back undoes an answer."""
        for given in end.given:
            if not given.right and given.probe not in self._remembered:
                self._remembered.add(given.probe)
                record_answer(given.probe.rules_behind(given.step), right=False)

    def _retry(self, place: int) -> None:
        probe = self._moments[-1].given[place].probe
        self.series = Series(self._window, f"Question {place + 1} again", [probe], 1)

    def _mend(self, place: int) -> None:
        now = self._moments[-1]
        fresh_first = now.unasked, [each.probe for each in now.given]
        found = [probe for some in fresh_first for probe in cures(some, now.named[place])]
        self.series = Series(self._window, "Mend it", found, min(len(found), _CURE_QUESTIONS))
        self._cures[place] = self.series
