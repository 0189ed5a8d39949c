"""Simulated games in pure Python, a batch at a time, for pages that must stay responsive.

Nothing here needs NumPy or starts a compile. The games are the very ones that ``simulate`` plays.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardkit.bots.kernel import Kernel, bot_seed, deal_code
from cardkit.bots.roster import Bot, make
from cardkit.core.descriptor import describe
from cardkit.core.game import DEAL, Game, Move, View
from cardkit.core.options import RuleSet
from cardkit.lab.contracts import Bidding

SKILLED = "shrewd"
"""The bot that stands in for a good player."""

ROUNDS_A_TASK = 40_000
"""For a worker with the compiled kernel: few enough to move a progress bar and answer Interrupt."""

Start = RuleSet | Game
"""Where each game begins: at a new deal under these rules, or at this position."""

_FIXED_BIDS = {"zero": 0, "greedy": -1}
"""The kernel's dull bidders, and which of the allowed bids each makes."""

_SECONDS_A_BATCH = 0.25
_MOST_GROWTH = 8
_USUAL_ROUNDS = 10
_FEWEST_GAMES = 3


class Outcome(NamedTuple):
    """One finished game. ``counts`` has a number for each round and seat, seats changing fastest:
    ``"points"``, and what the game counts, such as ``"bid"``."""

    scores: Sequence[int]
    won: Sequence[int]
    counts: Mapping[str, Sequence[int]]

    def win(self, seat: int) -> float:
        """A seat's part of the win, which a tie splits."""
        return self.won[seat] / sum(self.won)

    def by_round(self, column: str) -> list[Sequence[int]]:
        numbers, seats = self.counts[column], len(self.scores)
        return [numbers[at : at + seats] for at in range(0, len(numbers), seats)]


def sample(rules: RuleSet, bots: Sequence[str], seed: int, numbers: range) -> list[Outcome]:
    """The games of a simulation that have these ``numbers``, between bots given by name.

    >>> from cardkit import rage
    >>> [len(game.by_round("bid")) for game in sample(rage.Rules(), ["steady"] * 2, 0, range(2))]
    [10, 10]
    """
    kernel, codes = describe(rules).feature(Kernel), [deal_code(seed, n) for n in numbers]
    seats, columns = len(bots), kernel.columns
    games = kernel.play(rules, bots, codes, details=True)
    width = kernel.width(rules, seats, details=True)
    return [
        Outcome(
            row[:seats],
            row[seats : 2 * seats],
            {name: row[2 * seats + place :: len(columns)] for place, name in enumerate(columns)},
        )
        for row in (games[at : at + width] for at in range(0, len(games), width))
    ]


def rounds_of(rules: RuleSet) -> int:
    return describe(rules).feature(Kernel).rounds(rules)


def dealt(start: Start, players: int | Sequence[str], code: int) -> Game:
    if isinstance(start, Game):
        return start._redrawn(code)
    return describe(start).new_game(players, code, start)


def play_on_engine(start: Start, bots: Sequence[str], code: int, names: Sequence[str] = ()) -> Game:
    """One game of a simulation with all its moves, which the kernel does not keep."""
    seated = [_bot(bot, bot_seed(code, seat)) for seat, bot in enumerate(bots)]
    game = dealt(start, names or len(bots), code)
    while (seat := game.to_act) is not None:
        game = game.play(DEAL if game.round_is_over else seated[seat](game.view(seat)))
    return game


def _bot(name: str, seed: int) -> Bot:
    if name not in _FIXED_BIDS:
        return make(name, seed)
    skilled = make(SKILLED, seed)

    def bid_then_play(view: View) -> Move:
        move = view.legal_moves()[_FIXED_BIDS[name]]
        return skilled(view) if describe(view).feature(Bidding).tricks(move) is None else move

    return bid_then_play


def in_batches(work: Callable[[range], object], total: int, first: int) -> Iterator[int]:
    """Do ``work`` on the numbers below ``total``, and after each batch yield how many are done.

    The ``first`` batch has a fixed size, and the rest are sized to take a quarter of a second, so
    a click is soon answered on any device. The clock never changes the final result.

    >>> list(in_batches(print, 3, first=5))
    range(0, 3)
    [3]
    """
    done, size = 0, first
    while done < total:
        batch, started = range(done, min(done + size, total)), time.perf_counter()
        work(batch)
        growth = _SECONDS_A_BATCH / max(time.perf_counter() - started, 1e-6)
        done, size = batch.stop, max(1, int(size * min(growth, _MOST_GROWTH)))
        yield done


def first_batch(rules: RuleSet, games: int) -> int:
    """A first batch of so many usual games, or of fewer if these have many more rounds."""
    return max(_FEWEST_GAMES, min(games, games * _USUAL_ROUNDS // rounds_of(rules)))
