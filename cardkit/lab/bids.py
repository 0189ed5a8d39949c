"""What each bid is worth to a hand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardkit.bots.expert import Imagination, Outlook, PlayOuts, evaluate
from cardkit.bots.roster import read_view
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.game import Game, View
from cardkit.core.words import listed
from cardkit.lab.compiling import prepare
from cardkit.lab.contracts import Bidding
from cardkit.lab.reports import Report, Reported
from cardkit.lab.sampling import in_batches

_EFFORT = 12
_DEALS_A_STAGE = 20


@dataclass(frozen=True, repr=False)
class BidOdds(Reported):
    """The results of ``bid_odds``, each by bid.

    ``points[bid]`` is the round's expected score, and ``behind[bid]`` is how far that falls short
    of the ``best`` bid's, on the same deals. ``tricks[bid][n]`` is the chance of taking ``n``
    tricks. It depends on the bid, since a player tries to make it.
    """

    best: int
    points: dict[int, Estimate]
    behind: dict[int, Estimate]
    tricks: dict[int, dict[int, Estimate]]

    def _report(self) -> Report:
        rows = [(bid, points, self.tricks[bid][bid]) for bid, points in self.points.items()]
        title = (
            "Simulated on deals that fit what you see, with everyone playing like the shrewd bot"
        )
        return Report(
            title, [("Bid", "Expected points", "Chance of making it"), *rows], advice(self)
        )


def advice(odds: BidOdds) -> list[str]:
    """The best bid and the next best, in sentences."""
    best = odds.best
    said = [
        f"Bid {best}: it is worth {odds.points[best]} points, "
        f"and is made {odds.tricks[best][best]} of the time."
    ]
    others = sorted(odds.behind.keys() - {best}, key=lambda bid: odds.behind[bid].value)
    if close := [str(bid) for bid in others if 0 in odds.behind[bid]]:
        said.append(f"It is a close call: a bid of {listed(close, 'or')} may be just as good.")
    elif others:
        said.append(f"The next best, {others[0]}, is {odds.behind[others[0]]} points behind.")
    return said


def bid_odds(view: View | Game, seed: int = 0, *, effort: float = 16) -> BidOdds:
    """The expected points of each bid, and the chance of each number of tricks.

    ``view`` is that of a seat about to bid; a game stands for the view of the seat to act. The
    hidden cards are dealt again and again, to suit the bids so far as in a hint, and each bid is
    played out on the same deals. Four times the ``effort`` halves the intervals.

    >>> from cardkit import rage
    >>> bid_odds(rage.position(hands=["G15 G14", "R2 B3"], trump="G5")).best
    2
    """
    view = view.view(view.actor) if isinstance(view, Game) else read_view(view)
    bidding = describe(view).feature(Bidding)
    moves = view.legal_moves()
    if not moves or bidding.tricks(moves[0]) is None:
        raise InputError(
            f"{view.names[view.seat]} is not about to bid. Give the view of the seat that is, "
            "from a new game or a position without bids."
        )
    prepare(view)
    return _odds(view, evaluate(view, seed, effort=effort))


def sharpening_odds(view: View) -> Iterator[tuple[BidOdds, int, float]]:
    """``bid_odds`` after each batch of deals, with how many are played and what part of all."""
    imagination = Imagination(view, 0, _EFFORT)
    trials = [PlayOuts(move) for move in view.legal_moves()]
    stages = -(-imagination.deals_for(len(trials)) // _DEALS_A_STAGE)

    def play(batch: range) -> None:
        for stage in batch:
            imagination.try_out(trials, _DEALS_A_STAGE, stage)

    for done in in_batches(play, stages, 1):
        ranked = sorted(trials, key=PlayOuts.total, reverse=True)
        outlooks = [imagination.outlook(trial, ranked[0]) for trial in ranked]
        yield _odds(view, outlooks), done * _DEALS_A_STAGE, done / stages


def _odds(view: View, ranked: Sequence[Outlook]) -> BidOdds:
    bidding = describe(view).feature(Bidding)
    by_bid = {bidding.tricks(each.move) or 0: each for each in ranked}
    in_order = sorted(by_bid.items(), key=lambda item: item[0])
    return BidOdds(
        best=next(iter(by_bid)),
        points={bid: each.points for bid, each in in_order},
        behind={bid: each.behind for bid, each in in_order},
        tricks={
            bid: {n: proportion(chance, each.deals) for n, chance in enumerate(each.tricks)}
            for bid, each in in_order
        },
    )
