"""The check-up's diagnosis: which wrong beliefs explain the answers, and what to ask next.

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

from cardkit.learn.check_up.contract import AnyBelief
from cardkit.learn.check_up.probes import Probe
from cardkit.learn.course.index import Step, step_for

MOST_QUESTIONS = 15

_SLIP = 0.1
_PRIOR_BY_SIZE = (0.3, 0.5, 0.2)
_SURE = 0.97
_MANY_SLIPS = 4

Suspicion = tuple[AnyBelief, ...]


@dataclass(frozen=True)
class Given:
    """The ``step`` that a learner clicked, as the probe's question knows it."""

    probe: Probe
    step: str

    @property
    def right(self) -> bool:
        return self.probe.meaning(self.step) == self.probe.truth

    @property
    def beliefs(self) -> list[AnyBelief]:
        """Those that lead to this very wrong answer."""
        return self.probe.beliefs_behind(self.step)

    @property
    def lesson(self) -> Step | None:
        """The step that teaches the rule which the engine cites, or else a belief's rule."""
        cited = self.probe.answer(self.step).rule
        return step_for(cited.id if cited else self.probe.rules_behind(self.step)[0])


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """A check-up at one moment. ``answered`` returns the next, so going back is free."""

    unasked: tuple[Probe, ...]
    chances: Mapping[Suspicion, float]
    given: tuple[Given, ...] = ()

    @classmethod
    def start(cls, probes: tuple[Probe, ...]) -> Diagnosis:
        beliefs = dict.fromkeys(belief for probe in probes for belief in probe.astray)
        chances: dict[Suspicion, float] = {}
        for size, share in enumerate(_PRIOR_BY_SIZE):
            suspicions = list(combinations(beliefs, size))
            chances |= {each: share / len(suspicions) for each in suspicions}
        return cls(probes, _normalised(chances))

    @cached_property
    def next_probe(self) -> Probe | None:
        """None once one suspicion is nearly certain, or the questions have run out."""
        if len(self.given) == MOST_QUESTIONS or max(self.chances.values()) >= _SURE:
            return None
        return max(self.unasked, key=self._information, default=None)

    def answered(self, step: str) -> Diagnosis:
        probe = self.next_probe
        assert probe
        answer = probe.meaning(step)
        untested, usual = set(probe.astray).isdisjoint, _likelihood(probe, (), answer)
        chances = {
            suspicion: p * (usual if untested(suspicion) else _likelihood(probe, suspicion, answer))
            for suspicion, p in self.chances.items()
        }
        return replace(
            self,
            unasked=tuple(each for each in self.unasked if each is not probe),
            chances=_normalised(chances),
            given=(*self.given, Given(probe, step)),
        )

    @cached_property
    def held(self) -> Mapping[AnyBelief, float]:
        """The chance that the learner holds each belief, alone or with another."""
        held: dict[AnyBelief, float] = defaultdict(float)
        for suspicion, chance in self.chances.items():
            for belief in suspicion:
                held[belief] += chance
        return dict(held)

    @property
    def named(self) -> tuple[AnyBelief, ...]:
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

    @property
    def all_clear(self) -> bool:
        return not (self.named or self.is_muddled)

    def _information(self, probe: Probe) -> float:
        """How uncertain the answer is, less the part of that which is only slips."""
        meant: dict[Hashable, float] = defaultdict(float)
        for belief, answer in probe.astray.items():
            meant[answer] += self.held[belief]
        meant[probe.truth] = max(0.0, 1 - sum(meant.values()))
        ways, total = max(probe.ways, len(meant)), sum(meant.values())
        return _entropy([p / total for p in meant.values()], ways) - _noise(ways)


def _likelihood(probe: Probe, suspicion: Suspicion, answer: Hashable) -> float:
    """Where two beliefs pull different ways, either may win."""
    meant = [probe.astray[b] for b in suspicion if b in probe.astray] or [probe.truth]
    return (1 - _SLIP) * meant.count(answer) / len(meant) + _SLIP / probe.ways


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
