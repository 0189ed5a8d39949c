"""One seat's finished round: its decisions judged, and its points split into play and luck.

``shrewd`` is the yardstick. *Play* adds up what each move gained or lost against the one that
``shrewd`` would have made, on imagined deals. Nothing that the seat could not see enters it, so
what is left over, *luck*, averages nothing for a good player and a bad one alike.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from cardkit.bots.expert import expect
from cardkit.bots.hints import coach_for
from cardkit.bots.judging import Judgement, hinted, judge
from cardkit.bots.kernel import Kernel, deal_code
from cardkit.core.descriptor import describe
from cardkit.core.estimate import Estimate, total_of
from cardkit.core.game import Game, Move, history
from cardkit.core.options import RuleSet
from cardkit.play.review.hindsight import hindsight

_PAR_HANDS, _TYPICAL_HANDS = 1200, 300
_LEAST_EFFORT = 0.001


class Decision(NamedTuple):
    """A move that the seat chose, judged. ``before`` is the game as the seat faced it."""

    before: Game
    judgement: Judgement


class Split(NamedTuple):
    """A score split into play and luck, in whole points. ``margin`` is ``play``'s, at 95%."""

    par: int
    play: int
    challenges: int
    deal: int
    fall: int
    margin: float

    @property
    def luck(self) -> int:
        return self.deal + self.fall

    @property
    def result(self) -> int:
        return self.par + self.play + self.challenges + self.luck


@dataclass(frozen=True, slots=True)
class Account:
    """Where one seat's points in one round came from.

    ``par`` is what ``shrewd`` scores with an average hand. The play-outs expect ``dealt`` of
    this hand, which is ``deal`` more than they expect of an average one. ``hindsight`` says
    whether a missed bid could have been made.
    """

    round: int
    points: int
    par: float
    dealt: float
    deal: float
    challenges: int
    decisions: tuple[Decision, ...]
    hindsight: str

    @property
    def play(self) -> Estimate:
        return total_of([each.judgement.gain for each in self.decisions])

    @property
    def luck(self) -> float:
        return self.points - self.par - self.play.value - self.challenges


def split(accounts: Sequence[Account]) -> Split:
    play = total_of([each.play for each in accounts])
    par = round(sum(each.par for each in accounts))
    deal = round(sum(each.deal for each in accounts))
    challenges = sum(each.challenges for each in accounts)
    fall = sum(each.points for each in accounts) - par - round(play.value) - challenges - deal
    return Split(par, round(play.value), challenges, deal, fall, play.margin)


def mistakes(accounts: Sequence[Account]) -> list[Decision]:
    """The decisions that were clear mistakes, the costliest first."""
    found = (each for account in accounts for each in account.decisions)
    clear = [each for each in found if each.judgement.is_mistake]
    return sorted(clear, key=lambda each: -each.judgement.cost.value)


class Audit:
    """The work of accounting for one round, from each of its ``states``."""

    def __init__(self, states: Sequence[Game], seat: int) -> None:
        self._states, self._seat = states, seat
        self.choices = list(_choices(states, seat))
        self.account: Account | None = None

    def steps(self) -> Iterator[bool]:
        """Make the account, in steps that are short enough for a page to stay alive. Each says
        whether it has judged one more choice."""
        (first, *_, last), seat = self._states, self._seat
        decisions, verdicts, view = [], [""], first.view(seat)
        for before, move in self.choices:
            hinted(before.view(seat))  # Half of the work, which ``judge`` then finds cached.
            yield False
            decisions.append(Decision(before, judge(before.view(seat), move)))
            yield True
        for verdict in hindsight(self._states, seat):
            verdicts.append(verdict)
            yield False
        par = typical = dealt = expect(view).value
        if first.seed is not None:  # A position has no average hand to set beside it.
            coach, players = coach_for(view), len(view.names)
            yield False
            par = _par(coach.one_round(view), players)
            yield False
            typical = _typical(coach.one_round(view), players) if coach.opponents_slip else par
        # Before a round's last move, only a challenge moves the score.
        challenges = self._states[-2].scores[seat] - first.scores[seat]
        points = last.score_sheet[-1][seat].total
        self.account = Account(
            first.round,
            points,
            par,
            dealt,
            dealt - typical,
            challenges,
            tuple(decisions),
            verdicts[-1],
        )

    def finish(self) -> Account:
        """The account, made now if the steps were never taken or were interrupted."""
        if not self.account:
            list(self.steps())
        assert self.account
        return self.account


def audits(game: Game, seat: int) -> list[Audit]:
    """An audit for each finished round. A round in progress is not looked at."""
    states = history(game)
    return [
        Audit([state for state in states if state.round == number], seat)
        for number in range(1, len(game.score_sheet) + 1)
    ]


def _choices(states: Sequence[Game], seat: int) -> Iterator[tuple[Game, Move]]:
    """The seat's moves in turn, but for those where it did the one thing that it could."""
    moves = states[-1].moves[1 - len(states) :]
    for before, move in zip(states[:-1], moves, strict=True):
        if before.to_act != seat:
            continue
        views = map(before.view, range(len(before.names)))
        out_of_turn = any(move in view.out_of_turn_moves() for view in views)
        if not out_of_turn and before.legal_moves() != (move,):
            yield before, move


@lru_cache(maxsize=64)
def _par(rules: RuleSet, players: int) -> float:
    kernel = describe(rules).feature(Kernel)
    codes = [deal_code(0, number) for number in range(_PAR_HANDS // players)]
    results, stride = kernel.play(rules, ["shrewd"] * players, codes), kernel.width(rules, players)
    return sum(sum(results[seat::stride]) for seat in range(players)) / (players * len(codes))


@lru_cache(maxsize=64)
def _typical(rules: RuleSet, players: int) -> float:
    """What the play-outs expect of an average hand. Their slips flatter every hand alike."""
    codes = (deal_code(0, number) for number in range(_TYPICAL_HANDS // players))
    games = (describe(rules).new_game(players, code, rules) for code in codes)
    return fmean(
        expect(game.view(seat), number, effort=_LEAST_EFFORT).value
        for number, game in enumerate(games)
        for seat in range(players)
    )
