"""What a finished check-up tells the learner."""

from dataclasses import dataclass

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.rule import Rule
from cardkit.learn.course import Step, step_for
from cardkit.learn.diagnosis import Diagnosis, Given


@dataclass(frozen=True)
class Miss:
    """A wrong answer: its ``place`` from 0, what was said, why it is wrong, and where to learn."""

    place: int
    said: str
    reason: str
    step: Step | None


@dataclass(frozen=True)
class MixUp:
    claim: str
    rule: Rule
    step: Step | None
    misses: tuple[Miss, ...]


@dataclass(frozen=True)
class Findings:
    """``slips`` are the wrong answers that no mix-up explains."""

    headline: str
    all_clear: bool
    asked: int
    right: int
    mix_ups: tuple[MixUp, ...]
    slips: tuple[Miss, ...]


def findings(diagnosis: Diagnosis, rules: RuleSet) -> Findings:
    book = {rule.id: rule for rule in describe(rules).rulebook(rules)}
    misses = {g: _miss(place, g) for place, g in enumerate(diagnosis.given) if not g.right}
    mix_ups = tuple(
        MixUp(
            belief.claim,
            book[belief.rule],
            step_for(belief.rule),
            tuple(miss for given, miss in misses.items() if belief in given.beliefs),
        )
        for belief in diagnosis.named
    )
    slips = tuple(misses[given] for given in diagnosis.unexplained)
    if diagnosis.is_muddled:
        headline = "Several answers fit no single mix-up. Another look at the lessons will help."
    elif mix_ups:
        how_many = "one rule" if len(mix_ups) == 1 else "two rules"
        headline = f"It looks as if you have {how_many} mixed up."
    else:
        headline = "We found no misunderstanding. You are ready for a real table!"
    asked, clear = len(diagnosis.given), not (mix_ups or diagnosis.is_muddled)
    return Findings(headline, clear, asked, asked - len(misses), mix_ups, slips)


def _miss(place: int, given: Given) -> Miss:
    answer = given.case.question.judge(given.step)
    assert answer
    cited = [answer.rule.id] if answer.rule else []
    rule_id, *_ = *cited, *(belief.rule for belief in (*given.beliefs, *given.case.astray))
    return Miss(place, answer.label, answer.reason, step_for(rule_id))
