"""Practice: five fresh questions, drawn more from the rules that this learner has missed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from cardkit.core.chance import Chance, read_seed
from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.rule import Rule
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page
from cardkit.files.kept import Kept
from cardkit.learn.check_up.asking import QuestionPanel, Series, Stars
from cardkit.learn.check_up.probes import Probe, clearest, deal_probes
from cardkit.learn.course.index import steps
from cardkit.learn.course.progress import FirstAnswer, read_progress
from cardkit.learn.puzzles.situation import rules_by_id
from cardkit.ui.panel import Shown

QUESTIONS = 5

_UNMET_WEIGHT, _USUAL_WEIGHT, _MISS_WEIGHT = 1, 10, 120
_HALF_LIFE_DAYS = 30
_DRAW_STREAM = 100


def extra_weight(answers: Iterable[FirstAnswer], today: date) -> int:
    """How much more than usual a rule is asked, from its first answers, oldest first.

    A miss counts for half as much after a month, and half again for each right answer since.
    """
    extra = 0.0
    for answer in answers:
        if answer.right:
            extra /= 2
        else:
            extra += _MISS_WEIGHT * 0.5 ** (max((today - answer.day).days, 0) / _HALF_LIFE_DAYS)
    return round(min(extra, 2 * _MISS_WEIGHT))


def draw(rules: RuleSet, seed: int, asked: Collection[int] = ()) -> Iterator[Probe]:
    """Questions, none twice, and none whose number was ``asked``. Each draw reads the record anew,
    so a miss counts at once. A rule that the learner has not met yet seldom comes up."""
    stock = deal_probes(rules, seed)
    unasked = [probe for probe in stock if probe.number not in asked]
    while unasked:
        progress, chance = read_progress(), Chance(seed, _DRAW_STREAM + len(stock) - len(unasked))
        met = {i for step in steps() if step.key in progress.keys for i in step.teaches}
        weights = dict.fromkeys(met, _USUAL_WEIGHT) | {
            i: _USUAL_WEIGHT + extra_weight(row, date.today())
            for i, row in progress.answers.items()
        }
        beliefs = list(dict.fromkeys(belief for probe in unasked for belief in probe.astray))
        rule_ids = dict.fromkeys(belief.rule for belief in beliefs)
        tickets = [i for i in rule_ids for _ in range(weights.get(i, _UNMET_WEIGHT))]
        rule_id = chance.choice(tickets)
        belief = chance.choice([each for each in beliefs if each.rule == rule_id])
        yield (probe := clearest(unasked, belief)[0])
        unasked.remove(probe)


@dataclass(frozen=True)
class _Place:
    """How far the latest practice has got. ``tries`` has its ``FirstTries``, by question number."""

    rules: RuleSet
    seed: int
    tries: tuple[tuple[int, tuple[str, ...]], ...] = ()
    is_over: bool = False

    def __post_init__(self) -> None:
        read_seed(self.seed)
        if not {i for _, wrong_on in self.tries for i in wrong_on} <= set(rules_by_id(self.rules)):
            raise ValueError

    @property
    def title(self) -> str:
        return f"{describe(self.rules).title} practice: {len(self.tries)} of {QUESTIONS} answered"


class _Rest(Page, template="learn/check_up/practice.html"):
    """The ending or, with no answers yet, the invitation."""

    promise: str
    stars: Stars
    missed: Sequence[Rule]
    start: Button

    @property
    def spoken(self) -> str:
        right, asked = self.stars.right, len(self.stars.tries)
        if right == QUESTIONS:
            return "Every one right first time!"
        return f"{right} of {asked} right first time" if asked else ""


class Practice(QuestionPanel):
    """Five fresh questions and an ending. Rules that were missed before come up more often.

    Without ``rules`` it follows the box that was chosen in "Play tonight". A reload returns to
    the question that was reached.

    >>> from cardkit import rage
    >>> print(repr(Practice(rage)).splitlines()[0])
    Practice for Rage, under the rules of your box
    """

    _title = "Practice"
    _promise = (
        "Five quick questions, new each time. The rules that tripped you up come round again."
    )

    def _resume(self) -> None:
        self._kept = Kept(_Place, "practice", title=lambda place: place.title)
        place = self._kept.get(self._editions.game.name)
        if place is None or place.is_over or len(place.tries) >= QUESTIONS:
            return
        if place.rules == self._editions.rules and self._seed in (None, place.seed):
            self._go_on_from(place)

    def _page(self) -> Shown:
        tries = self.series.first_tries if self.series else []
        book = rules_by_id(self._editions.rules)
        missed = dict.fromkeys(book[wrong_on[0]] for wrong_on in tries if wrong_on)
        start = Button("Five more" if tries else "Start", self._start, "primary", focus=True)
        rest = _Rest(self._promise, Stars(tries, len(tries) or QUESTIONS), [*missed], start)
        return [rest, Message(self._kept.problem, "bad")]

    def _start(self) -> None:
        self._editions.refresh()
        self._go_on_from(_Place(self._editions.rules, read_seed(self._seed)))

    def _go_on_from(self, place: _Place) -> None:
        self._place, tries = place, dict(place.tries)
        self.series = Series(
            self._window,
            "Practice",
            draw(place.rules, place.seed, tries),
            QUESTIONS,
            first_tries=list(tries.values()),
            on_try=self._tried,
            on_back=lambda: self._keep(replace(self._place, is_over=True)),
        )

    def _tried(self) -> None:
        assert self.series
        latest = self.series.probe.number, tuple(self.series.first_tries[-1])
        self._keep(replace(self._place, tries=(*self._place.tries, latest)))

    def _keep(self, place: _Place) -> None:
        self._place = self._kept.update(lambda _: place, self._editions.game.name, default=place)
