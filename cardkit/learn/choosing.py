"""Questions that are answered without a move: by pressing a button, or by picking cards."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from cardkit.core.cards import Card, named
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, unknown
from cardkit.core.parts.teaching import Option, Walk
from cardkit.core.rule import Rule
from cardkit.core.scene import Choice, Click, Picked, Scene
from cardkit.core.words import capital
from cardkit.learn.question import Question, Reply, Steps, Verdict
from cardkit.learn.situation import Situation, at_rest, news


class Choosing(Question):
    """A step is the label of an option. A wrong one leaves the learner at the same stop."""

    kind = "choose"

    def __init__(self, situation: Situation, walk: Walk) -> None:
        super().__init__(situation)
        self._stops, self._finish = walk.stops, walk.finish

    def scene(self, steps: Steps = (), picked: Picked = ()) -> Scene:
        if len(steps) == len(self._stops):
            return at_rest(self._finish)
        stop = self._stops[len(steps)]
        choices = tuple(Choice(each.label, Click(each.label), each.colour) for each in stop.options)
        return replace(at_rest(stop.scene, stop.scene.prompt), choices=choices)

    def reply(self, steps: Steps) -> Reply:
        if not steps:
            return Reply(story=self._stops[0].story)
        option, rule = self._option(steps), next(iter(self.situation.teaches), None)
        if not option.right:
            story = self._stops[len(steps) - 1].story
            return Reply(Verdict(False, option.reason, rule), story=story, undone=True)
        if len(steps) == len(self._stops):
            return Reply(Verdict(True, option.reason, rule))
        return Reply(news=option.reason, story=self._stops[len(steps)].story)

    def options(self, steps: Steps = ()) -> Sequence[str]:
        return [option.label for option in self._stops[len(steps)].options]

    def solution(self, steps: Steps = ()) -> Steps | None:
        for stop in self._stops[len(steps) :]:
            if not (right := [option.label for option in stop.options if option.right]):
                return None
            steps = (*steps, right[0])
        return steps

    def clue(self, steps: Steps = ()) -> str:
        options = self._stops[len(steps)].options
        if wrong := next((option for option in options if not option.right), None):
            says_so = wrong.reason.startswith(f"It is not {wrong.label}")
            return wrong.reason if says_so else f"It is not “{wrong.label}”. {wrong.reason}"
        return f"Press “{options[0].label}”."

    def _option(self, steps: Steps) -> Option:
        options = {option.label: option for option in self._stops[len(steps) - 1].options}
        if steps[-1] not in options:
            raise unknown("answer", steps[-1], options)
        return options[steps[-1]]


class Picking(Question):
    """Pick every card that may be played. The one step is their places in the hand: "0 2"."""

    kind = "pick"

    _NONE = "none"

    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        game, seat = situation.position, situation.seat
        self._hand = game.view(seat).hand
        spots = describe(game).scene(game.view(seat), ()).hand
        self._refusals = [
            situation.why_not(game, spot.click.move) if spot.click and spot.click.move else None
            for spot in spots
        ]
        if (
            game.to_act != seat
            or not spots
            or all(
                refusal and not spot.barred
                for spot, refusal in zip(spots, self._refusals, strict=True)
            )
        ):
            raise InputError(f"It is not {situation.name}'s turn to play a card in this position.")
        self._legal = [place for place, refusal in enumerate(self._refusals) if not refusal]

    def scene(self, steps: Steps = (), picked: Picked = ()) -> Scene:
        scene = self.situation.scene(self.situation.position)
        chosen = set(self._places(steps[0]) if steps else map(int, picked))
        hand = tuple(
            replace(
                spot,
                picked=place in chosen,
                barred=bool(steps) and place not in chosen,
                click=None if steps else Click(picked=tuple(map(str, sorted(chosen ^ {place})))),
            )
            for place, spot in enumerate(scene.hand)
        )
        if steps:
            return replace(scene, hand=hand, prompt="", choices=())
        done = Click(self._step(sorted(chosen)), picked)
        prompt = f"Click every card that {self.situation.teaching.playable}, then press Check."
        return replace(scene, hand=hand, prompt=prompt, choices=(Choice("Check", done),))

    def reply(self, steps: Steps) -> Reply:
        if not steps:
            return Reply()
        chosen, game = self._places(steps[0]), self.situation.position
        why, rule = self.situation.teaching.why_allowed, next(iter(self.situation.teaches), None)
        for place in chosen:
            if refusal := self._refusals[place]:
                name = self._hand[place].name
                reason = (
                    str(refusal)
                    if str(refusal).startswith(capital(name))
                    else f"You may not play {name}. {refusal}"
                )
                return Reply(Verdict(False, reason, refusal.rule), undone=True)
        for card in (self._hand[place] for place in self._legal if place not in chosen):
            reason = f"You left out {card.name}. {why(game, card)}"
            return Reply(Verdict(False, reason, self._rule_allowing(card)), undone=True)
        reasons = dict.fromkeys(why(game, self._hand[place]) for place in chosen)
        barred = dict.fromkeys(str(refusal) for refusal in self._refusals if refusal)
        return Reply(Verdict(True, " ".join(reasons or barred), rule))

    def options(self, steps: Steps = ()) -> Sequence[str]:
        places = range(len(self._hand))
        return [
            self._step(some)
            for size in range(len(places) + 1)
            for some in combinations(places, size)
        ]

    def solution(self, steps: Steps = ()) -> Steps:
        return (self._step(self._legal),)

    def clue(self, steps: Steps = ()) -> str:
        if len(self._legal) == len(self._hand):
            return "There is no card here that you may not play."
        if not self._legal:
            return "There is no card here that you may play."
        return f"You may play {len(self._legal)} of your {len(self._hand)} cards."

    def label(self, steps: Steps) -> str:
        return capital(named(self._hand[place] for place in self._places(steps[0])))

    def _rule_allowing(self, card: Card) -> Rule | None:
        game = self.situation.position
        starts = (m for m in game.legal_moves() if f"{m.label} ".startswith(f"play {card.name} "))
        return next((news(game, game.play(move))[0].rule for move in starts), None)

    def _step(self, places: Sequence[int]) -> str:
        return " ".join(map(str, places)) or self._NONE

    def _places(self, step: str) -> list[int]:
        return [] if step == self._NONE else [int(word) for word in step.split()]
