"""A hint: the expert's ranking of the moves, and a reason that a learner can check."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from markupsafe import Markup

from cardkit.bots.coach import Coach
from cardkit.bots.expert import Imagination, Outlook, PlayOuts, candidates, evaluate, gap
from cardkit.bots.foresight import Foresight, foresee, sure_of_the_bid
from cardkit.bots.kernel import Kernel
from cardkit.bots.roster import read_view
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, unknown
from cardkit.core.game import Move, View
from cardkit.core.scene import Face
from cardkit.core.words import capital, listed
from cardkit.draw.pages import Page
from cardkit.draw.stills import text_still

Z_95 = 1.96
TRIFLE = 1.0
"""A gap in points that is too small to matter, however well it is measured."""

_TRIFLING_CHANCE = 0.01
_MOST_NAMED = 3
_AIMS = ("points", "win")
_SAME = "Playing to win and playing for points are the same here."


@dataclass(frozen=True, slots=True)
class RankedMove:
    """One of a hint's options.

    ``points`` are those expected from the round; in Own Trumps, the lead over the average
    opponent. ``margin`` is their 95% margin of error. ``chance`` is that of making the bid, in a
    game that has one. A ``close`` move cannot be told from the best. ``win`` is the chance of
    winning the game, in a hint that plays to win. In an exact hint, each is what the seat can be
    sure of.
    """

    move: Move
    points: float
    margin: float
    chance: float | None
    close: bool
    win: float | None = None


@dataclass(frozen=True, repr=False)
class Hint:
    """``options`` are best first, and ``why`` is the reason for the best.

    ``summary`` is the advice as a child would be told it. With ``aim="win"`` it goes on to say
    whether playing for points would be different. If ``is_exact``, the seat can know every card
    and the round was solved.
    """

    options: tuple[RankedMove, ...]
    why: str
    is_exact: bool
    _view: View
    _deals: int
    _aside: str = ""

    @property
    def move(self) -> Move:
        return self.options[0].move

    @property
    def is_close(self) -> bool:
        """Whether another move is about as good as the best."""
        return any(option.close for option in self.options)

    @property
    def summary(self) -> str:
        return " ".join([coach_for(self._view).advise(self._view, self.move), *self._asides()])

    @property
    def html(self) -> Markup:
        """The hint as a table shows it: the summary, and the figures one tap away."""
        return _HintPage(
            hint=self,
            advice=coach_for(self._view).advise(self._view, self.move),
            aside=" ".join(self._asides()),
            close_call=self._close_call(),
            faces=partial(faces, self._view),
            rivalry=is_rivalry(self._view),
            deals=self._deals,
        ).html

    def _close_call(self) -> str:
        close = [option.move.label for option in self.options if option.close]
        if not close:
            return ""
        others = listed(close, "or") if len(close) < _MOST_NAMED else f"{close[0]}, among others"
        return f"It is {'a tie' if self.is_exact else 'a close call'}: you could also {others}."

    def _asides(self) -> list[str]:
        sure = promise(self._view, self.options[0].points) if self.is_exact else ""
        return [each for each in (sure, self._aside) if each]

    def _headline(self) -> str:
        return f"{capital(self.move.label)}. {self._close_call()}".strip()

    def _rows(self) -> list[str]:
        unit = "lead" if is_rivalry(self._view) else "points"
        width = max(len(option.move.label) for option in self.options)
        return [
            f"{option.move.label:{width}}  {unit} {option.points:z5.1f}"
            + ("" if option.chance is None else f", bid made {option.chance:.0%}")
            + ("" if option.win is None else f", game won {option.win:.0%}")
            + (" (close)" if option.close else "")
            for option in self.options
        ]

    def _reasons(self) -> list[str]:
        return [self.why, *self._asides()]

    def __repr__(self) -> str:
        return "\n".join([self._headline(), *self._reasons(), *self._rows()])

    def _repr_html_(self) -> str:
        rows = [("", cards)] if (cards := faces(self._view, self.move)) else []
        lines = [*self._reasons(), *map(capital, self._rows())]
        return str(text_still(self._headline(), lines, rows))


class _HintPage(Page, template="bots/hint.html"):
    hint: Hint
    advice: str
    aside: str
    close_call: str
    faces: Callable[[Move], list[Face]]
    rivalry: bool
    deals: int


def hint(view: View, aim: str = "points") -> Hint:
    """Advice for the seat to act, from what it has seen. The same view gives the same hint.

    It plays for the round's points. In the last round, ``aim="win"`` plays for the best chance of
    winning the game; before that, the points are the way to win.

    >>> from cardkit import rage
    >>> game = rage.position(["R9 B1", "R8 R12"], trump="G5", bids=[1, 0]).play("R9")
    >>> advice = hint(game.view(1))
    >>> advice.move, advice.is_close
    (R8, False)
    >>> advice.why
    'You bid 0 and have no trick yet, and red 8 stays under red 9.'
    """
    coach_for(read_view(view))
    if not isinstance(aim, str) or aim not in _AIMS:
        raise unknown("aim", aim, _AIMS)
    if view.round_is_over:
        raise InputError(f"Round {view.round} is over, so there is no move to give a hint for.")
    if view.to_act != view.seat:
        name = view.names[view.seat]
        raise InputError(f"It is not {name}'s turn. Ask for hint(game.view(game.to_act)).")
    options, is_exact, deals = ranking(view)
    for_points = Hint(options, reason(view, options[0].move), is_exact, view, deals)
    if aim == "points":
        return for_points
    if not can_play_to_win(view):
        return replace(for_points, _aside="Before the last round, points are the way to win.")
    if not deals and is_rivalry(view) and len(view.names) == 2:
        return _to_win_a_duel(for_points, view)
    return _to_win(view, for_points.move)


class Ranking(NamedTuple):
    """``deals`` is 0 if the moves were searched, and not played out on imagined deals."""

    options: tuple[RankedMove, ...]
    is_exact: bool
    deals: int


@lru_cache(maxsize=512)
def ranking(view: View) -> Ranking:
    """The figures behind a hint. The review quotes the same ones."""
    if found := foresee(view):
        return Ranking(_searched(view, found), not found.error, 0)
    best, *_ = outlooks = evaluate(view)
    return Ranking(tuple(_option(each, best) for each in outlooks), False, best.deals)


def _searched(view: View, found: Foresight) -> tuple[RankedMove, ...]:
    (best, top), *_ = found.values.items()
    margin, made, shown = Z_95 * found.error, sure_of_the_bid(view), {best, *candidates(view)}
    return tuple(
        RankedMove(move, value, margin, made.get(move), move != best and top - value <= margin)
        for move, value in found.values.items()
        if move in shown
    )


def promise(view: View, value: float) -> str:
    """What a move with this exact value is sure of, in a sentence."""
    is_whole_game = view.rounds == 1 and not any(view.scores)
    size, when = f"{round(abs(value), 1):g}", "" if is_whole_game else " in this round"
    if not is_rivalry(view):
        return f"This is sure to score {value:g}{when}."
    if value < 0:
        return f"At worst, this leaves you {size} behind{when}."
    if len(view.names) > 2:
        return f"This is sure of a lead of {size}{when}."
    return f"This is sure to {f'win by {size}' if value else 'draw, at least'}{when}."


@lru_cache(maxsize=512)
def reason(view: View, move: Move) -> str:
    """Why to make a move, in the same words for a hint, a review and a puzzle."""
    coach = coach_for(view)
    return f"{coach.suspects(view, move)} {coach.why(view, move)}".strip()


def _option(outlook: Outlook, best: Outlook) -> RankedMove:
    # A move that dropped out early has a wide margin only because it was not worth measuring.
    doubt = outlook.behind.margin if outlook.deals == best.deals else 0
    close = outlook is not best and outlook.behind.value < max(TRIFLE, doubt)
    return RankedMove(outlook.move, outlook.worth.value, outlook.worth.margin, outlook.made, close)


def _to_win_a_duel(for_points: Hint, view: View) -> Hint:
    """Against best play by one opponent, the biggest lead is also the way to win."""
    ahead = 2 * view.scores[view.seat] - sum(view.scores)

    def win(option: RankedMove) -> float:
        lead = ahead + option.points
        if option.margin:
            return NormalDist().cdf(Z_95 * lead / option.margin)
        return float(lead > 0) if lead else 0.5

    options = tuple(replace(option, win=win(option)) for option in for_points.options)
    return replace(for_points, options=options, _aside=_SAME)


def _to_win(view: View, for_points: Move) -> Hint:
    """Advise the best move for points, unless another clearly wins the game more often."""
    imagination = Imagination(view, 0, 1.0)
    trials = imagination.contest(candidates(view), [for_points], to_win=True)
    usual = next(trial for trial in trials if trial.move == for_points)
    best = trials[0] if _wins_clearly_more(trials[0], usual) else usual
    quoted: dict[Move | None, RankedMove] = {
        option.move: option for option in ranking(view).options
    }
    options = []
    for trial in sorted(trials, key=lambda each: (each is not best, _wins_behind(each, best))):
        is_rival = trial is not best and len(trial.wins) == len(best.wins)
        options.append(
            replace(
                quoted[trial.move],
                close=is_rival and any(trial.wins) and not _wins_clearly_more(best, trial),
                win=min(1, max(0, fmean(best.wins) - _wins_behind(trial, best))),
            )
        )
    if best is not usual:
        aside = (
            f"That wins the game {fmean(best.wins):.0%} of the time. For points alone you would "
            f"{for_points.label}, which wins it {fmean(usual.wins):.0%} of the time."
        )
    elif not any(any(trial.wins) for trial in trials):
        aside = "The coach found no way to win the game, so this plays for points."
    else:
        aside = _SAME
    return Hint(tuple(options), reason(view, options[0].move), False, view, len(best.wins), aside)


def _wins_behind(trial: PlayOuts, best: PlayOuts) -> float:
    """Compares only the deals on which both moves were tried, so that luck cancels out."""
    return fmean(best.wins[: len(trial.wins)]) - fmean(trial.wins)


def _wins_clearly_more(trial: PlayOuts, other: PlayOuts) -> bool:
    more = gap(trial.wins, other.wins)
    return more.value >= _TRIFLING_CHANCE and more.low > 0


def can_play_to_win(view: View) -> bool:
    """Whether ``aim="win"`` can make a difference: only in the last round."""
    return can_hint(view) and view.round == view.rounds


def has_coach(game: object) -> bool:
    return describe(game).has(Coach) and describe(game).has(Kernel)


def can_hint(view: View) -> bool:
    return view.to_act == view.seat and not view.round_is_over and has_coach(view)


def coach_for(game: object) -> Coach[Any, Any, Any]:
    if not has_coach(game):
        raise InputError(Coach.missing.format(game=describe(game).title))
    return describe(game).feature(Coach)


def is_rivalry(game: object) -> bool:
    """Whether moves are judged by the lead over the average opponent, and not by points alone."""
    return describe(game).feature(Kernel).rivalry


def faces(view: View, move: Move) -> list[Face]:
    return [describe(view).face(card, view.rules) for card in coach_for(view).cards(move)]
