"""Two steps toward a Rage bot: choosing a bid, and ducking a trick."""

from collections.abc import Iterator
from math import isclose

from cardkit.core.cards import written
from cardkit.core.chance import Chance
from cardkit.core.parts.exercise import Exercises, Trial
from cardkit.rage._rules import Rules
from cardkit.rage._scoring import score
from cardkit.rage._setup import new_game
from cardkit.rage._steady import steady


def _best_bid() -> Iterator[Trial]:
    chance = Chance(1)
    for size in (1, 2, 3, 5):
        for rules in (Rules(), Rules.preset("fundex"), Rules(zero_bid_points=20)) * 6:
            cuts = [0, *sorted(chance.below(21) for _ in range(size)), 20]
            chances = [(cuts[n + 1] - cuts[n]) / 20 for n in range(size + 1)]
            worth = [
                sum(p * score(bid=bid, tricks=n, rules=rules) for n, p in enumerate(chances))
                for bid in range(size + 1)
            ]
            best = tuple(bid for bid, points in enumerate(worth) if isclose(points, max(worth)))
            yield Trial((chances, rules), best, f"The chances are {chances}, under {rules!r}.")


def _duck() -> Iterator[Trial]:
    for seed in range(4):
        game = new_game(4, seed, Rules(hand_sizes=(3, 6, 9)))
        while game.to_act is not None:
            view = game.view(game.to_act)
            if view.trick:
                losers = [c for c in view.playable if c.colour and not view.would_win(c)]
                top = max((card.number for card in losers), default=None)
                yield Trial(
                    (view,),
                    tuple(card for card in losers if card.number == top) or (None,),
                    f"Trump is {view.trump or 'cancelled'}, the trick so far is "
                    f"{written(played.counts_as for played in view.trick)}, "
                    f"and the hand is {written(view.hand)}.",
                )
            game = game.play(steady(view))


PART = Exercises({"best_bid": _best_bid, "duck": _duck})
