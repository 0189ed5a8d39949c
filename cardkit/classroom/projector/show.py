"""A game shown to a class, which can be asked what comes next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Literal

from cardkit.bots.kernel import Kernel
from cardkit.classroom.contracts import Polling
from cardkit.core.descriptor import describe
from cardkit.core.events import Scored
from cardkit.core.game import DEAL, Game, Move, highest
from cardkit.core.scene import Click, Pile, Scene, Spot
from cardkit.core.tabletop import put
from cardkit.play.stepper.best_play import can_solve, marked, with_best_line
from cardkit.play.stepper.controls import ABREAST, as_option
from cardkit.play.stepper.playback import Playback, bots_move

NOBODY = "Nobody"
SIZES = (0.7, 0.85, 1, 1.15, 1.3, 1.5)

Hands = Literal["open", "closed", "first"]
"""Whose cards are on show: everyone's, nobody's, or the first player's."""

_MOST_OFFERED = 6
"""With more legal moves than this, a ballot starts empty, and the room suggests some."""


@dataclass(frozen=True, slots=True)
class ClassPoll:
    """A question to the class, asked at one step and answered at a later one.

    ``right`` and ``votes`` go by the place in ``options``.
    """

    text: str
    options: tuple[str, ...]
    right: tuple[int, ...]
    asked_at: int
    answered_at: int
    votes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Ballot:
    """The room's votes on which move to make. ``votes`` go by the place in ``moves``."""

    text: str
    moves: tuple[Move, ...]
    votes: tuple[int, ...]

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(map(as_option, self.moves))

    def with_vote_for(self, move: Move) -> Ballot:
        moves = tuple(dict.fromkeys([*self.moves, move]))
        votes = (*self.votes, 0)[: len(moves)]
        return replace(self, moves=moves, votes=_counted(votes, moves.index(move), 1))

    def favourites(self) -> list[Move]:
        """The moves to play out: two, or more if they have votes. Of equals, the first listed."""
        ranked = sorted(self.moves, key=lambda move: -self.votes[self.moves.index(move)])
        return ranked[: min(max(sum(map(bool, self.votes)), 2), ABREAST)]


def _counted(votes: tuple[int, ...], option: int, hands: int) -> tuple[int, ...]:
    return put(votes, option, max(0, votes[option] + hands))


@dataclass(frozen=True, slots=True)
class Show:
    """A game on the projector: its own moves, and then a bot's.

    With ``pausing``, it stops to ask the class before each result. ``seen`` is the furthest step
    that the class has been shown on this line. ``size`` is a place in ``SIZES``, and ``changed``
    is the code of the position if its cards were edited. With ``marks``, open hands show what each
    card is sure to score.

    >>> from cardkit import rage
    >>> show = Show.of(rage.position(["R7", "R9"], trump="G5", bids=[1, 1])).next().next()
    >>> show.question.text
    'Ben will play red 9. Who takes the trick?'
    >>> show.vote(1, 20).vote(0, 5).next().verdict
    '20 of 25 were right.'
    """

    playback: Playback
    pausing: bool = True
    question: ClassPoll | None = None
    ballot: Ballot | None = None
    seen: int = 0
    size: int = SIZES.index(1)
    changed: str = ""
    marks: bool = False

    @classmethod
    def of(cls, game: Game, changed: str = "") -> Show:
        bot = "shrewd" if describe(game).has(Kernel) else "steady"
        playback = replace(Playback.of(game, None, open_hands=True), bot=bot)
        return cls(playback, changed=changed).at(0)

    def at(self, step: int) -> Show:
        """Go to a step. The bots play only to the end of its round, so a long game starts fast."""
        states = list(self.playback.states)
        while not (last := states[-1]).is_over and (
            len(states) <= step + 1 or not last.round_is_over
        ):
            move = DEAL if last.round_is_over else bots_move(last, self.playback.bot)
            states.append(last.play(move))
        playback = replace(self.playback, states=tuple(states)).at(step)
        seen = max(self.seen, playback.step)
        return replace(self, playback=playback, question=None, ballot=None, seen=seen)

    def play(self, move: Move) -> Show:
        """Make a legal move. The line that it leaves is kept if the class has seen some of it."""
        now = self.playback
        moved = now.play(move)
        if moved.states is now.states:
            return self.at(moved.step)
        if self.seen <= now.step:
            moved = replace(now, states=now.states[: now.step + 1]).play(move)
        return self.on_line(moved)

    def click(self, click: Click) -> Show:
        """A click on a card or a bid plays it, or votes for it while there is a ballot."""
        tried = self.playback.click(click)
        if tried.step == self.playback.step:
            # Unlike the sandbox, the projector offers no renege after a refusal.
            return replace(self, playback=replace(tried, picked=()) if tried.refusal else tried)
        move = tried.game.moves[-1]
        if self.ballot:
            return replace(self.at(self.playback.step), ballot=self.ballot.with_vote_for(move))
        return self.play(move)

    @property
    def is_bidding(self) -> bool:
        polling, moves = self._polling, self.playback.game.legal_moves()
        return polling is not None and any(map(polling.is_bid, moves))

    @property
    def _polling(self) -> Polling[Any, Any, Any] | None:
        kind = describe(self.playback.game)
        return kind.feature(Polling) if kind.has(Polling) else None

    def open_ballot(self) -> Show:
        """Ask the class which move to make, with the hand that it is made from on show."""
        now = self.playback
        seat, moves = now.game.actor, now.game.legal_moves()
        offered = moves if len(moves) <= _MOST_OFFERED else ()
        verb = "bid" if self.is_bidding else "play"
        ballot = Ballot(f"What should {now.game.names[seat]} {verb}?", offered, (0,) * len(offered))
        if now.seat != seat and not now.open_hands:
            now = replace(now, seat=None, open_hands=True)
        return replace(self, playback=now.at(now.step), question=None, ballot=ballot)

    @property
    def hands(self) -> Hands:
        now = self.playback
        return "open" if now.open_hands else "closed" if now.seat is None else "first"

    def with_hands(self, hands: Hands) -> Show:
        seat = 0 if hands == "first" else None
        return replace(self, playback=replace(self.playback, seat=seat, open_hands=hands == "open"))

    def on_line(self, playback: Playback) -> Show:
        """On another line of play, which the class has seen only as far as its step."""
        return replace(self, playback=playback, seen=0).at(playback.step)

    def set_like(self, other: Show) -> Show:
        """With the teacher's settings from another show."""
        return replace(self, pausing=other.pausing, size=other.size).with_hands(other.hands)

    def switch_pausing(self) -> Show:
        return replace(self, pausing=not self.pausing)

    @property
    def can_mark(self) -> bool:
        return self.playback.open_hands and can_solve(self.playback.game)

    @property
    def is_marked(self) -> bool:
        return self.marks and self.can_mark

    def switch_marks(self) -> Show:
        return replace(self, marks=not self.marks)

    def best_line(self) -> Show:
        """One move into the best line. The marks go, as the others now play against this seat
        and not for their own points."""
        step = self.playback.step
        played = reduce(Show.play, with_best_line(self.playback).moves[step:], self)
        return replace(self, marks=False).on_line(played.playback.at(step + 1))

    def resized(self, step: int) -> Show:
        return replace(self, size=self.size + step)

    def with_lines(self, written: Sequence[Sequence[str]]) -> Show:
        """With the lines that were stored, which the class has seen."""
        now = self.playback.with_lines(written)
        seen = now.fork + 1 if now.branches else 0
        return replace(self, playback=now, seen=seen).at(now.step)

    @property
    def compares_lines(self) -> bool:
        """Lines stand side by side from where they part until their round is over."""
        now = self.playback
        has_parted = bool(now.branches) and now.step > now.fork
        return has_parted and now.game.round == now.states[now.fork + 1].round

    @property
    def is_waiting(self) -> bool:
        """Whether a question has been asked and not yet answered."""
        return self.question is not None and self.playback.step == self.question.asked_at

    def next(self) -> Show:
        if self.ballot:
            return self._play_off(self.ballot.favourites())
        if self.question and self.is_waiting:
            return replace(self.at(self.question.answered_at), question=self.question)
        step, coming = self.playback.step, self.ask().question
        if self.pausing and coming and coming.answered_at == step + 1:
            return replace(self, question=coming)
        return self.at(step + 1)

    def back(self) -> Show:
        if self.ballot:
            return self.at(self.playback.step)
        if self.question and not self.is_waiting:
            return replace(self.at(self.question.asked_at), question=self.question)
        return self.at(self.playback.step - (not self.question))

    def next_round(self) -> Show:
        """The next deal, or the end of the game."""
        now = self.playback
        steps = range(now.step, now.last_step + 1)
        return self.at(next(step for step in steps if now.states[step].round_is_over) + 1)

    def ask(self) -> Show:
        """Ask about the next result in this round, if there is one."""
        now, asking = self.playback, self._polling
        for step in range(now.step + 1, now.last_step + 1) if not now.game.round_is_over else ():
            then = now.at(step)
            result = next((event for event in then.news if event.pauses), None)
            if asking and result:
                taker = asking.taker(result)
                right = len(now.game.names) if taker is None else taker
                # The last result may still lie on the table, under its taker's name.
                which = "the next" if any(event.pauses for event in now.news) else "the"
                text = f"Who takes {which} {asking.prize}?"
                nobody = [NOBODY] if asking.can_be_nobody else []
                return self._asking(text, (right,), step, *nobody)
            if then.game.round_is_over:
                best = highest([tally.total for tally in then.game.score_sheet[-1]])
                return self._asking("Who scores most in this round?", best, step)
        return replace(self, question=None)

    def vote(self, option: int, hands: int) -> Show:
        if ballot := self.ballot:
            return replace(
                self, ballot=replace(ballot, votes=_counted(ballot.votes, option, hands))
            )
        if poll := self.question:
            return replace(self, question=replace(poll, votes=_counted(poll.votes, option, hands)))
        return self

    @property
    def verdict(self) -> str:
        if not self.question or self.is_waiting or not any(self.question.votes):
            return ""
        right = sum(self.question.votes[option] for option in self.question.right)
        return f"{right} of {sum(self.question.votes)} {'was' if right == 1 else 'were'} right."

    @property
    def news(self) -> str:
        """What the latest move brought about. A round's points are left to its table."""
        now = self.playback
        tabled = (Scored,) if now.game.round_is_over else ()
        return " ".join(str(event) for event in now.news if not isinstance(event, tabled))

    @property
    def scene(self) -> Scene:
        """The table. While the class may yet be asked, nothing on it says who is winning."""
        scene, now = self.playback.scene, self.playback
        is_settled = any(event.pauses for event in now.news) or now.game.round_is_over
        if not self.is_waiting and (is_settled or not self.pausing):
            return scene
        piles = [
            replace(pile, spots=tuple(replace(spot, winning=False) for spot in pile.spots))
            for pile in scene.piles
        ]
        if self.question and self.question.answered_at == now.step + 1:
            piles += self._coming_cards()
        facts = tuple(fact for fact in scene.facts if fact.value not in now.game.names)
        return replace(scene, piles=tuple(piles), facts=facts)

    @property
    def live_scene(self) -> Scene:
        """The table to click on. It asks only where a move needs a second click."""
        scene = self.playback.live(self.scene)
        if self.is_marked:
            scene = marked(self.playback, scene)
        prompt = scene.prompt if self.playback.picked else ""
        return replace(scene, prompt=prompt, interruptions=())

    def _play_off(self, moves: list[Move]) -> Show:
        """Play the first move, and keep the others as lines beside it. Earlier lines are kept."""
        now = self.playback
        if len(moves) < 2:
            return self.play(moves[0]) if moves else self.at(now.step)
        lines = tuple(self.play(move).playback.states for move in moves)
        seen = now.lines or ((now.states,) if self.seen > now.step else ())
        others = tuple(
            old for old in (*now.others, *seen) if all(old != new[: len(old)] for new in lines)
        )
        playback = replace(now, states=lines[0], fork=now.step, branches=lines, others=others)
        return self.on_line(playback.at(now.step + 1))

    def _coming_cards(self) -> list[Pile]:
        game, after = self.playback.game, self.playback.at(self.playback.step + 1).game
        seat = game.actor
        cards = Counter(game.view(seat).hand) - Counter(after.view(seat).hand)
        spots = tuple(Spot(describe(game).face(card, game.rules)) for card in cards)
        return [Pile(f"{game.names[seat]} plays", spots)] if spots else []

    def _asking(self, text: str, right: tuple[int, ...], step: int, *more: str) -> Show:
        now = self.playback
        if step == now.step + 1:
            move = now.states[step].moves[-1]
            text = f"{now.game.names[now.game.actor]} will {move.label}. {text}"
        options = (*now.game.names, *more)
        question = ClassPoll(text, options, right, now.step, step, (0,) * len(options))
        return replace(self, playback=now.at(now.step), question=question, ballot=None)
