"""How often does the check-up name the right belief? A simulation, not a study of people.

A simulated learner answers as its beliefs say, by the same functions that the check-up reasons
with, and now and then slips. It answers the real questions: a slip is any option on screen.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from cardkit import own_trumps, rage
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.estimate import proportion
from cardkit.core.options import RuleSet, preset_name
from cardkit.learn.check_up.contract import Belief
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import Probe, deal_probes

BOXES: tuple[RuleSet, ...] = (
    *map(rage.Rules.preset, ("classic", "fundex", "amigo")),
    own_trumps.Rules(),
)
_LEARNERS_STREAM = 1000

Slip = Callable[[Probe, Chance], str]

# Learners mostly give the same first answers, so those moments are worked out once.
_answered = lru_cache(maxsize=2000)(Diagnosis.answered)


def any_option(case: Probe, chance: Chance) -> str:
    return chance.choice(case.question.options())


def like_a_belief(case: Probe, chance: Chance) -> str:
    """The most misleading slip: always wrong, and just as some belief would be."""
    return step_meaning(case, chance.choice(list(case.astray.values())))


def step_meaning(case: Probe, answer: object) -> str:
    return next(step for step in case.question.options() if case.meaning(step) == answer)


def sit(
    start: Diagnosis, holds: Sequence[Belief], chance: Chance, slips: float, slip: Slip = any_option
) -> Diagnosis:
    """One learner's whole check-up."""
    now = start
    while case := now.next_probe:
        meant = [case.astray[belief] for belief in holds if belief in case.astray] or [case.truth]
        slipped = chance.happens(slips)
        now = _answered(
            now, slip(case, chance) if slipped else step_meaning(case, chance.choice(meant))
        )
    return now


def is_told_the_truth(end: Diagnosis, holds: Sequence[Belief]) -> bool:
    """All of its beliefs are named and no other; with none, it gets the all-clear."""
    return set(end.named) == set(holds) and (bool(holds) or not end.is_muddled)


@dataclass
class Count:
    hits: list[bool] = field(default_factory=list)
    questions: int = 0

    def add(self, hit: bool, end: Diagnosis) -> None:
        self.hits.append(hit)
        self.questions += len(end.given)

    @property
    def rate(self) -> float:
        return sum(self.hits) / len(self.hits)

    def __str__(self) -> str:
        n = len(self.hits)
        asked = self.questions / n
        share = proportion(self.rate, n)
        return f"{self.rate:6.1%} ({share.low:.1%} to {share.high:.1%}) of {n:4}, {asked:.1f} asked"


def measure(rules: RuleSet, stocks: int) -> None:
    rows: dict[str, Count] = {}
    by_belief: dict[str, Count] = {}
    for seed in range(stocks):
        start, chance = Diagnosis.start(deal_probes(rules, seed)), Chance(seed, _LEARNERS_STREAM)
        beliefs = list(start.held)
        learners: list[tuple[str, Sequence[Belief], float, Slip]] = [
            ("one belief, slips 1 in 10", [belief], 0.1, any_option) for belief in beliefs
        ]
        learners += [("no belief, slips 1 in 10", [], 0.1, any_option)] * 20
        for _ in range(4):
            one, other = chance.shuffled(beliefs)[:2]
            learners += [
                ("one belief, slips 1 in 5", [one], 0.2, any_option),
                ("no belief, slips 1 in 5", [], 0.2, any_option),
                ("one belief, misleading slips 1 in 10", [one], 0.1, like_a_belief),
                ("no belief, misleading slips 1 in 10", [], 0.1, like_a_belief),
                ("two beliefs, both named", [one, other], 0.1, any_option),
            ]
        for place, (row, holds, slips, slip) in enumerate(learners):
            end = sit(start, holds, chance, slips, slip)
            hit = is_told_the_truth(end, holds)
            rows.setdefault(row, Count()).add(hit, end)
            if place < len(beliefs):
                by_belief.setdefault(holds[0].name, Count()).add(hit, end)
        for _ in range(2):
            end = sit(start, [], chance, slips=1)
            warned = bool(end.named) or end.is_muddled
            rows.setdefault("pure guesser gets no all-clear", Count()).add(warned, end)
    print(f"\n{describe(rules).title}, {preset_name(rules)}: {len(by_belief)} beliefs")
    for row, count in rows.items():
        print(f"  {row:38}{count}")
    name = min(by_belief, key=lambda name: by_belief[name].rate)
    print(f"  {'hardest: ' + name:38}{by_belief[name]}")
    if missing := [name for name, count in by_belief.items() if len(count.hits) < stocks]:
        print(f"  left out of some stock of questions: {', '.join(missing)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stocks", type=int, default=12, help="fresh stocks of questions per box")
    stocks = parser.parse_args().stocks
    print("Simulated learners. Share told exactly the truth, with a 95% interval.")
    for rules in BOXES:
        measure(rules, stocks)


if __name__ == "__main__":
    main()
