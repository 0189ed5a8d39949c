"""The ``expert``: from a view alone, try each move on many imagined deals and take the best."""

from collections.abc import Iterable

from cardkit.bots._outlook import Outlook
from cardkit.bots._trials import Imagination, Trial
from cardkit.core.descriptor import describe
from cardkit.core.game import Move, View
from cardkit.core.parts.kernel import Kernel


def best_move(view: View, seed: int, effort: float = 1.0) -> Move:
    """The first move that ``evaluate`` would give."""
    if len(legal := view.legal_moves()) == 1:
        return legal[0]
    imagination = Imagination(view, seed, effort)
    return imagination.contest(_candidates(view, imagination.kernel))[0].move or legal[0]


def evaluate(
    view: View, seed: int = 0, *, effort: float = 1.0, include: Iterable[Move] = ()
) -> tuple[Outlook, ...]:
    """The outlook for each move of the seat to act, best first; none between rounds.

    ``effort`` scales the budget. ``include`` names moves that the engine accepts here, to be
    judged in full whether or not they are among the candidates.

    >>> from cardkit import rage
    >>> game = rage.position(hands=["G15", "R2"], trump="G5", rules=rage.Rules(wild_cards=0))
    >>> best = evaluate(game.view(0))[0]
    >>> best.move, best.made > 0.9
    (bid 1, True)
    """
    imagination = Imagination(view, seed, effort)
    if view.to_act != view.seat or view.round_is_over:
        return ()
    trials = imagination.contest(_candidates(view, imagination.kernel), list(include))
    outlooks = [imagination.outlook(trial, trials[0]) for trial in trials]
    return tuple(sorted(outlooks, key=lambda outlook: round(outlook.behind, 9)))


def expect(view: View, seed: int = 0, *, effort: float = 1.0) -> Outlook:
    """The outlook for a seat's round as it stands, whoever is to act, if it plays ``steady``."""
    imagination, trial = Imagination(view, seed, effort), Trial(None)
    imagination.try_out([trial], imagination.deals_for(1))
    return imagination.outlook(trial, trial)


def _candidates(view: View, kernel: Kernel) -> list[Move]:
    """``steady``'s move comes first, and so wins a tie."""
    return list(dict.fromkeys([describe(view).steady(view), *kernel.candidates(view)]))
