"""A puzzle without its widget: a position and a goal make a question.

It is answered by making moves (``Playing``), pressing a button (``Choosing``) or picking cards
(``Picking``).

An answer is a row of *steps*: moves in notation, or the labels of buttons. A question keeps no
state, so anything can ask what would come of any steps.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import NoReturn

from cardkit.core.cards import Card, named
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, unknown
from cardkit.core.game import Game
from cardkit.core.rule import Rule
from cardkit.core.scene import Choice, Click, Picked, Scene
from cardkit.core.words import capital, listed
from cardkit.learn.puzzles.contract import QuizButton, Walk
from cardkit.learn.puzzles.situation import Situation, at_rest, news

Steps = tuple[str, ...]

MOST_LINES = 20_000
_MOST_NAMED = 3


@dataclass(frozen=True)
class Verdict:
    """Whether an answer meets the goal, why, and the rule that decided it, if one did."""

    right: bool
    reason: str = ""
    rule: Rule | None = None


@dataclass(frozen=True)
class Frame:
    """A moment on the way to a reply. One that ``pauses`` needs a longer look."""

    scene: Scene
    caption: str
    pauses: bool = False


@dataclass(frozen=True)
class Reply:
    """What comes of the latest step. Without a ``verdict`` the puzzle goes on, after ``news``.

    A step that is ``undone`` changed nothing, so the learner simply chooses again. One that
    ``is_slip`` is taken as no answer; it has a verdict only because old hand-in codes may hold it.
    """

    verdict: Verdict | None = None
    news: str = ""
    story: tuple[str, ...] = ()
    undone: bool = False
    is_slip: bool = False


@dataclass(frozen=True)
class Answer:
    """One way to answer. ``label`` says it in words: "play red 7", "Ben", "13"."""

    steps: Steps
    label: str
    right: bool
    reason: str
    rule: Rule | None


class Question(ABC):
    """``kind`` is "play" (make moves), "choose" (press a button) or "pick" (select cards)."""

    kind: str

    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    @abstractmethod
    def scene(self, steps: Steps = (), picked: Picked = ()) -> Scene:
        """The table after these steps. The ``move`` of each of its clicks is a next step."""

    @abstractmethod
    def reply(self, steps: Steps) -> Reply:
        """What comes of the last of these steps; with none, how the question opens."""

    @abstractmethod
    def options(self, steps: Steps = ()) -> Sequence[str]:
        """Every next step that a learner can click, right or wrong."""

    @abstractmethod
    def clue(self, steps: Steps = ()) -> str:
        """A hint that narrows down the next step."""

    def frames(self, steps: Steps) -> tuple[Frame, ...]:
        """What to show, one by one, between the last step and its reply."""
        return ()

    def label(self, steps: Steps) -> str:
        return ", then ".join(steps)

    def judge(self, *steps: str) -> Answer | None:
        """These steps as an answer, or None if the puzzle is not over yet."""
        verdict = self.reply(steps).verdict
        return self._answer(steps, verdict) if verdict else None

    def _answer(self, steps: Steps, verdict: Verdict) -> Answer:
        return Answer(steps, self.label(steps), verdict.right, verdict.reason, verdict.rule)

    def answers(self, steps: Steps = ()) -> Iterator[Answer]:
        """Every answer that can be given, each with its verdict and its reason."""
        for step in self.options(steps):
            reply = self.reply(longer := (*steps, step))
            if reply.verdict is None:
                yield from self.answers(longer)
            elif not reply.is_slip:
                yield self._answer(longer, reply.verdict)

    def solution(self, steps: Steps = ()) -> Steps | None:
        """A right answer that starts with these steps, if there is one."""
        return next((answer.steps for answer in self.answers(steps) if answer.right), None)


@dataclass(frozen=True, repr=False)
class Goal:
    """What a puzzle asks for. ``ask`` is its wording when the author gives none.

    ``bids``, ``points`` and the learner's ``own_hand`` are shown only if the goal needs them. The
    learner sits at the seat to act if the goal is ``in_turn``, and otherwise at the first.
    """

    name: str
    ask: str
    question: Callable[[Situation], Question]
    bids: bool = False
    points: bool = False
    open_hands: bool = True
    in_turn: bool = True
    own_hand: bool = True

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise InputError(f"This goal is ready as it is: write goal={self.name}, with no brackets.")

    def __repr__(self) -> str:
        return self.name


Until = Callable[[Situation, Game, Game], bool]
"""Whether play has gone far enough, from the first state to the second, to be judged."""

Judge = Callable[[Situation, Game, Game], Verdict]


class Playing(Question):
    """A question that is answered by making moves, which the other seats reply to."""

    kind = "play"

    def __init__(self, situation: Situation, until: Until, judge: Judge) -> None:
        super().__init__(situation)
        self._until, self._judge = until, judge
        position, seat = situation.position, situation.seat
        opening = situation.play_on(position, lambda g: g.to_act == seat or g.round_is_over)
        self.start = (position, *opening)[-1]
        if self.start.round_is_over:
            raise InputError(f"This round is over, so {situation.name} has no move to make.")
        self._lines: dict[Steps, tuple[Game, ...]] = {(): (self.start,)}

    def game(self, steps: Steps = ()) -> Game:
        """The state after these steps, and after the other seats have answered them."""
        return self._line(steps)[-1]

    def scene(self, steps: Steps = (), picked: Picked = ()) -> Scene:
        game = self.game(steps)
        scene = self.situation.scene(game, picked)
        return at_rest(scene) if self._is_over(game) else scene

    def reply(self, steps: Steps) -> Reply:
        if not steps:
            return Reply(story=self.situation.told(self.situation.position, self.start))
        before = self.game(steps[:-1])
        if refusal := self.situation.why_not(before, steps[-1]):
            is_slip = self.situation.has_yet_to_bid(before)
            return Reply(Verdict(False, refusal.reason, refusal.rule), undone=True, is_slip=is_slip)
        after = self.game(steps)
        story = self.situation.told(before, after)
        if not self._is_over(after):
            return Reply(story=story)
        verdict = self._judge(self.situation, self.start, after)
        return Reply(verdict, story=tuple(line for line in story if line not in verdict.reason))

    def frames(self, steps: Steps) -> tuple[Frame, ...]:
        states = (self.game(steps[:-1]), *self._line(steps)[:-1])
        return tuple(
            Frame(
                replace(self.situation.scene(after), prompt="", choices=()),
                " ".join(self.situation.told(before, after)),
                any(event.pauses for event in news(before, after)),
            )
            for before, after in pairwise(states)
        )

    def options(self, steps: Steps = ()) -> Sequence[str]:
        moves: dict[str, None] = {}
        seen: list[Picked] = [()]
        for picked in seen:
            scene = self.scene(steps, picked)
            clicks = [spot.click for spot in scene.hand] + [each.click for each in scene.choices]
            for click in filter(None, clicks):
                if click.move:
                    moves[click.move] = None
                elif click.picked not in seen:
                    seen.append(click.picked)
        return list(moves)

    def endings(self, steps: Steps = ()) -> Iterator[tuple[Steps, Game]]:
        """Each way to play on legally, with the state in which it is judged."""
        game = self.game(steps)
        if self._is_over(game):
            yield steps, game
            return
        if len(self._lines) > MOST_LINES:
            raise InputError(
                f"This puzzle has more than {MOST_LINES:,} ways to play, too many to check. "
                "Give the players fewer cards."
            )
        for move in game.legal_moves():
            yield from self.endings((*steps, str(move)))

    def solution(self, steps: Steps = ()) -> Steps | None:
        for line, game in self.endings(steps):
            if self._judge(self.situation, self.start, game).right:
                return line
        return None

    def clue(self, steps: Steps = ()) -> str:
        moves = map(str, self.game(steps).legal_moves())
        good = [self.label((move,)) for move in moves if self.solution((*steps, move))]
        if not good:
            return "It cannot be done from here. Start again, and try another way."
        # Naming only the first could pull against the author's hint, which may lead to another.
        if 1 < len(good) <= _MOST_NAMED:
            return f"You can {listed(good, 'or')}."
        return f"One way is to {good[0]}."

    def label(self, steps: Steps) -> str:
        return ", then ".join(self.start._read(step).label for step in steps)

    def _is_over(self, game: Game) -> bool:
        if game is self.start:
            return False
        return game.round_is_over or self._until(self.situation, self.start, game)

    def _line(self, steps: Steps) -> tuple[Game, ...]:
        if steps not in self._lines:
            moved, seat = self.game(steps[:-1]).play(steps[-1]), self.situation.seat
            others = self.situation.play_on(moved, lambda g: g.to_act == seat or self._is_over(g))
            self._lines[steps] = (moved, *others)
        return self._lines[steps]


class Choosing(Question):
    """A quiz. A step is the label of a button; a wrong one leaves the learner at the same stop."""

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

    def clue(self, steps: Steps = ()) -> str:
        options = self._stops[len(steps)].options
        if wrong := next((option for option in options if not option.right), None):
            return f"It is not “{wrong.label}”. {wrong.reason}"
        return f"Press “{options[0].label}”."

    def _option(self, steps: Steps) -> QuizButton:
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
        done = Click(self._step(self._meant(sorted(chosen))), picked)
        prompt = f"Pick each card {self.situation.teaching.playable}, then Check."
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
                    else f"Put back {name}. {refusal}"
                )
                return Reply(Verdict(False, reason, refusal.rule), undone=True)
        for card in (self._hand[place] for place in self._legal if place not in chosen):
            reason = f"You left out {card.name}. {why(game, card)}"
            return Reply(Verdict(False, reason, self._rule_allowing(card)), undone=True)
        reasons = dict.fromkeys(why(game, self._hand[place]) for place in chosen)
        if len(reasons) > 2:
            return Reply(Verdict(True, f"You found all {len(chosen)} of them.", rule))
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
            return "Pick every card that you hold."
        if not self._legal:
            return "Pick no cards at all, and press Check."
        return f"Pick {len(self._legal)} of your {len(self._hand)} cards."

    def label(self, steps: Steps) -> str:
        return capital(named(self._hand[place] for place in self._places(steps[0])))

    def _meant(self, places: Sequence[int]) -> Sequence[int]:
        """In a lesson, to pick every card of the only move is to find its first card.

        This is done to the click and not in ``reply``, so that hand-in codes keep their marks.
        """
        game, seat = self.situation.position, self.situation.seat
        if not self.situation.teaches or len(moves := game.legal_moves()) != 1:
            return places
        kept = game.play(*moves).view(seat).hand
        played = [place for place, card in enumerate(self._hand) if card not in kept]
        return self._legal if len(played) > 1 and places == played else places

    def _rule_allowing(self, card: Card) -> Rule | None:
        game = self.situation.position
        starts = (m for m in game.legal_moves() if f"{m.label} ".startswith(f"play {card.name} "))
        return next((news(game, game.play(move))[0].rule for move in starts), None)

    def _step(self, places: Sequence[int]) -> str:
        return " ".join(map(str, places)) or self._NONE

    def _places(self, step: str) -> list[int]:
        return [] if step == self._NONE else [int(word) for word in step.split()]
