"""Which wrong beliefs best explain a learner's answers, and what to ask next.

A *suspicion* is that the learner holds no wrong belief, one, or two. Each answer reweighs them by
Bayes' rule, allowing for slips. The next question is the one whose answer tells most.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations
from math import log

from cardkit.core.parts.beliefs import Belief
from cardkit.learn.cases import Case

MOST_QUESTIONS = 15

_SLIP = 0.1
_PRIOR_BY_SIZE = (0.3, 0.5, 0.2)
_SURE = 0.97
_MANY_SLIPS = 4

Suspicion = tuple[Belief, ...]


@dataclass(frozen=True)
class Given:
    """The ``step`` that a learner clicked, as the case's question knows it."""

    case: Case
    step: str

    @property
    def right(self) -> bool:
        return self.case.meaning(self.step) == self.case.truth

    @property
    def beliefs(self) -> list[Belief]:
        """Those that lead to this very wrong answer."""
        answer = self.case.meaning(self.step)
        return [belief for belief, meant in self.case.astray.items() if meant == answer]


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """A check-up at one moment. ``answered`` returns the next, so going back is free."""

    unasked: tuple[Case, ...]
    chances: Mapping[Suspicion, float]
    given: tuple[Given, ...] = ()

    @classmethod
    def start(cls, cases: tuple[Case, ...]) -> Diagnosis:
        beliefs = dict.fromkeys(belief for case in cases for belief in case.astray)
        chances: dict[Suspicion, float] = {}
        for size, share in enumerate(_PRIOR_BY_SIZE):
            suspicions = list(combinations(beliefs, size))
            chances |= {each: share / len(suspicions) for each in suspicions}
        return cls(cases, _normalised(chances))

    @cached_property
    def next_case(self) -> Case | None:
        """None once one suspicion is nearly certain, or the questions have run out."""
        if len(self.given) == MOST_QUESTIONS or max(self.chances.values()) >= _SURE:
            return None
        return max(self.unasked, key=self._information, default=None)

    def answered(self, step: str) -> Diagnosis:
        case = self.next_case
        assert case
        answer = case.meaning(step)
        untested, usual = set(case.astray).isdisjoint, _likelihood(case, (), answer)
        chances = {
            suspicion: p * (usual if untested(suspicion) else _likelihood(case, suspicion, answer))
            for suspicion, p in self.chances.items()
        }
        return replace(
            self,
            unasked=tuple(each for each in self.unasked if each is not case),
            chances=_normalised(chances),
            given=(*self.given, Given(case, step)),
        )

    @cached_property
    def held(self) -> Mapping[Belief, float]:
        """The chance that the learner holds each belief, alone or with another."""
        held: dict[Belief, float] = defaultdict(float)
        for suspicion, chance in self.chances.items():
            for belief in suspicion:
                held[belief] += chance
        return dict(held)

    @property
    def named(self) -> tuple[Belief, ...]:
        """The likeliest suspicion, its likelier belief first."""
        best = max(self.chances, key=self.chances.__getitem__)
        return tuple(sorted(best, key=lambda belief: -self.held[belief]))

    @property
    def unexplained(self) -> list[Given]:
        """The wrong answers that no named belief accounts for."""
        named = set(self.named)
        return [each for each in self.given if not each.right and named.isdisjoint(each.beliefs)]

    @property
    def is_muddled(self) -> bool:
        """Too many wrong answers fit no pattern for them to be called slips."""
        return len(self.unexplained) >= _MANY_SLIPS

    def _information(self, case: Case) -> float:
        """How uncertain the answer is, less the part of that which is only slips."""
        meant: dict[Hashable, float] = defaultdict(float)
        for belief, answer in case.astray.items():
            meant[answer] += self.held[belief]
        meant[case.truth] = max(0.0, 1 - sum(meant.values()))
        ways, total = max(case.ways, len(meant)), sum(meant.values())
        return _entropy([p / total for p in meant.values()], ways) - _noise(ways)


def _likelihood(case: Case, suspicion: Suspicion, answer: Hashable) -> float:
    """Where two beliefs pull different ways, either may win."""
    meant = [case.astray[b] for b in suspicion if b in case.astray] or [case.truth]
    return (1 - _SLIP) * meant.count(answer) / len(meant) + _SLIP / case.ways


def _entropy(meant: Iterable[float], ways: int) -> float:
    """Of the answer given, when these are the chances of the answers meant."""
    slip = _SLIP / ways
    given = [(1 - _SLIP) * chance + slip for chance in meant]
    return -sum(p * log(p) for p in given) - (ways - len(given)) * slip * log(slip)


@cache
def _noise(ways: int) -> float:
    return _entropy([1.0], ways)


def _normalised(weights: Mapping[Suspicion, float]) -> dict[Suspicion, float]:
    total = sum(weights.values())
    return {suspicion: weight / total for suspicion, weight in weights.items()}
