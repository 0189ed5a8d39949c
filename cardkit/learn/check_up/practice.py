"""Practice: five fresh questions, drawn more from the rules that this learner has missed."""

from collections.abc import Iterable, Iterator
from datetime import date

from cardkit.core.chance import Chance, read_seed
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render
from cardkit.learn.check_up.panel import QuestionPanel
from cardkit.learn.check_up.probes import Probe, clearest, deal_probes
from cardkit.learn.check_up.series import FirstTries, Series
from cardkit.learn.course.index import steps
from cardkit.learn.course.progress import FirstAnswer, read_progress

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


def draw(rules: RuleSet, seed: int) -> Iterator[Probe]:
    """Questions, none twice. Each draw reads the record anew, so a miss counts at once.
    A rule that the learner has not met yet seldom comes up."""
    stock, chance = deal_probes(rules, seed), Chance(seed, _DRAW_STREAM)
    unasked = list(stock)
    while unasked:
        progress = read_progress()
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


class Practice(QuestionPanel):
    """Five fresh questions and an ending. Rules that were missed before come up more often.

    Without ``rules`` it follows the box that was chosen in "Play tonight".

    >>> from cardkit import rage
    >>> print(repr(Practice(rage)).splitlines()[0])
    Practice for Rage, under the rules of your box
    """

    _title = "Practice"
    _promise = (
        "Five quick questions, new each time. The rules that tripped you up come round again."
    )

    def _start(self, _act: str) -> None:
        self._editions.refresh()
        probes = draw(self._editions.rules, read_seed(self._seed))
        self._series = Series(self._surface, "Practice", probes, QUESTIONS, self._show)

    def _show(self, tries: FirstTries = ()) -> None:
        """The ending, or with no answers yet the invitation."""
        game = self._editions.game
        book = {rule.id: rule for rule in game.rulebook(self._editions.rules)}
        missed = dict.fromkeys(rule_id for wrong_on in tries for rule_id in wrong_on[:1])
        rights = [not wrong_on for wrong_on in tries]
        html = render(
            "learn/check_up/practice.html",
            promise=self._promise,
            rights=rights,
            count=QUESTIONS,
            missed=[book[rule_id] for rule_id in missed],
        )
        said = f"{sum(rights)} of {len(rights)} right first time." if tries else ""
        self._surface.show(html, self._start, announce=said)
