"""Fresh questions on which wrong beliefs give wrong answers, posed as the course's puzzles."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from cardkit.core.cards import Cards
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.scene import Picked, Scene
from cardkit.files.learner import as_me
from cardkit.learn.check_up.contract import AnyBelief, Beliefs, Form, Topic
from cardkit.learn.puzzles.contract import QuizButton
from cardkit.learn.puzzles.move_goals import pose
from cardkit.learn.puzzles.question import Answer, Goal, Question
from cardkit.learn.puzzles.quiz_goals import (
    choose_legal_cards,
    quiz,
    score_quiz,
    what_does_it_score,
    who_goes_next,
    who_takes_it,
)
from cardkit.learn.puzzles.situation import Situation

_ENOUGH = 5
_FEWEST_DEALS, _MOST_DEALS = 30, 120


@dataclass(frozen=True, eq=False)
class Probe:
    """A position, the engine's answer, and the answer of each belief that goes ``astray``."""

    topic: Topic[Any, Any]
    game: Game
    truth: Hashable
    astray: Mapping[AnyBelief, Any]
    number: int

    @property
    def goal(self) -> Goal:
        with_totals = partial(score_quiz, also=self.astray.values())
        return {
            Form.CARDS: choose_legal_cards,
            Form.TAKER: who_takes_it,
            Form.NEXT: who_goes_next,
            Form.SCORE: replace(what_does_it_score, question=with_totals),
            Form.PASS: Goal("may_you_pass", self.topic.ask, _may_you_pass, open_hands=False),
        }[self.topic.form]

    @cached_property
    def question(self) -> Question:
        return pose(self.game, self.goal)

    @cached_property
    def ways(self) -> int:
        """About how many answers a slip could land on. Among cards, it is one card more or less."""
        match self.topic.form:
            case Form.CARDS:
                return len(self._hand) + 1
            case Form.PASS:
                return 2
            case Form.SCORE:
                return len({*self.astray.values()}) + 4
        return len(self.game.names) + 1

    def scene(self, picked: Picked = ()) -> Scene:
        scene, hidden = self.question.scene((), picked), self.topic.hide(self.game)
        facts = tuple(fact for fact in scene.facts if fact.label not in hidden)
        return replace(scene, facts=facts, prompt=self.topic.ask or scene.prompt)

    def meaning(self, step: str) -> Hashable:
        """One of the question's steps, as the kind of answer that beliefs give."""
        match self.topic.form:
            case Form.CARDS:
                return frozenset(self._hand[int(n)] for n in step.split() if n.isdigit())
            case Form.PASS:
                return step == "Yes"
            case Form.SCORE:
                return int(step)
        return self.game.names.index(step) if step in self.game.names else None

    def beliefs_behind(self, step: str) -> list[AnyBelief]:
        """Those that lead to this very wrong answer."""
        answer = self.meaning(step)
        return [belief for belief, meant in self.astray.items() if meant == answer]

    def rules_behind(self, step: str) -> list[str]:
        """The ids of the rules that an answer bears on: its beliefs', or else all tested."""
        beliefs = self.beliefs_behind(step) or self.astray
        return list(dict.fromkeys(belief.rule for belief in beliefs))

    def answer(self, step: str) -> Answer:
        answer = self.question.judge(step)
        assert answer  # A probe takes one step.
        return answer

    def why_wrong(self, step: str) -> str:
        """The engine's reason against a wrong answer. If it is just what one belief would lead to,
        that belief is denied first."""
        reason, behind = self.answer(step).reason, self.beliefs_behind(step)
        return f"{behind[0].denial} {reason}" if len(behind) == 1 else reason

    def with_my_name(self) -> "Probe":
        """This question with the learner's name on the seat that answers it."""
        seat = self.game.actor if self.goal.in_turn else 0
        return replace(self, game=as_me(self.game, seat))

    def aimed_at(self, belief: AnyBelief) -> "Probe":
        """This question for someone who is known to hold the belief."""
        wrong = self.astray[belief]
        others = {each: meant for each, meant in self.astray.items() if meant != wrong}
        return replace(self, astray={belief: wrong, **others})

    @cached_property
    def _hand(self) -> Cards:
        return self.game.view(self.game.actor).hand


def _may_you_pass(situation: Situation) -> Question:
    game = situation.position
    refusal = game.why_not("pass")
    why = str(refusal or game.play("pass").events[len(game.events)].rule.text)
    options = QuizButton("Yes", not refusal, why), QuizButton("No", bool(refusal), why)
    return quiz(situation, situation.scene(game), "May you pass?", options)


def numbered_probe(rules: RuleSet, seed: int, number: int) -> Probe | None:
    """The question with this number, if its deal makes one. Hand-in codes and kept check-ups hold
    no cards, so changing what a seed and a number deal would make them unreadable."""
    topics = describe(rules).feature(Beliefs).topics
    topic = topics[number % len(topics)]
    if (game := topic.deal(rules, Chance(seed, number))) is None:
        return None
    truth = topic.truth(game)
    astray = {b: answer for b in topic.beliefs if (answer := b.answer(game)) != truth}
    return Probe(topic, game, truth, astray, number) if astray else None


def deal_probes(rules: RuleSet, seed: int, rule_id: str = "") -> tuple[Probe, ...]:
    """A stock of questions, with several for each belief that is wrong under these rules.
    With a ``rule_id``, only the topics that test that rule are dealt."""
    topics = describe(rules).feature(Beliefs).topics
    probes = []
    for place, topic in enumerate(topics):
        if rule_id and all(belief.rule != rule_id for belief in topic.beliefs):
            continue
        caught, splits = Counter[AnyBelief](), Counter[Hashable]()
        for dealt in range(_MOST_DEALS):
            if dealt >= _FEWEST_DEALS and all(caught[b] >= _ENOUGH for b in topic.beliefs):
                break
            probe = numbered_probe(rules, seed, dealt * len(topics) + place)
            if probe is None:
                continue
            astray = probe.astray
            # More questions that split the beliefs in the same way would only slow the choosing.
            split = frozenset(
                frozenset(b for b in astray if astray[b] == answer) for answer in astray.values()
            )
            splits[split] += 1
            if splits[split] <= _ENOUGH:
                probes.append(probe)
                caught.update(list(astray))
    return tuple(probes)


def clearest(stock: Iterable[Probe], belief: AnyBelief) -> list[Probe]:
    """The questions that a holder of this belief gets wrong. First come those where
    few other beliefs give the same wrong answer, and among them the ones with few cards."""

    def clutter(probe: Probe) -> tuple[int, int]:
        return list(probe.astray.values()).count(probe.astray[belief]), probe.ways

    return sorted((probe for probe in stock if belief in probe.astray), key=clutter)


def cures(stock: Iterable[Probe], belief: AnyBelief) -> list[Probe]:
    """The ``clearest`` questions, each of which tells a holder of this belief that it is wrong."""
    return [probe.aimed_at(belief) for probe in clearest(stock, belief)]


def probes_on(rule_id: str, rules: RuleSet, seed: int) -> list[Probe]:
    """Enough questions on one rule that each wrong belief about it goes astray in one of them."""
    stock, chosen = deal_probes(rules, seed, rule_id), list[Probe]()
    for belief in beliefs_of(rules):
        if belief.rule == rule_id and not any(belief in probe.astray for probe in chosen):
            chosen += cures(stock, belief)[:1]
    return chosen


def beliefs_of(game: object) -> list[AnyBelief]:
    """Every belief that a game lists, whether or not it is wrong under the rules in force."""
    kind = describe(game)
    topics = kind.feature(Beliefs).topics if kind.has(Beliefs) else ()
    return [belief for topic in topics for belief in topic.beliefs]
