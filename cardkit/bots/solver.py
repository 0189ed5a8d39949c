"""Exact answers: what a seat can be sure of, with every card known and the others at their worst.

``Solver`` is a game's side of it. The budget is counted in positions looked at, never in time, so
a position is in reach on every machine or on none, compiled or not.
"""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

from cardkit.bots.alpha_beta import BEYOND, BUCKET, OPEN, PATH_SIZE, SPENT
from cardkit.bots.kernel import COMPILED, EntryPoint, Kernel, run, shrewd
from cardkit.core.descriptor import describe
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Game, Move, Open

HINT_WORK = 20_000
"""The positions that plain Python looks at in about the time of a hint."""

# The memory starts small, and gives way to a larger one as the work grows. The last is 128 MB.
_FEWEST_BUCKETS, _MOST_BUCKETS, _GROWTH = 1 << 13, 1 << 21, 16
_WORK_A_BUCKET = 8

# Positions between two reports, at which a search can be interrupted.
_PLAIN_STRETCH, _COMPILED_STRETCH = 10_000, 1_000_000

Records = tuple[Any, Any, list[int]]
"""The first arguments of a search: the table, the aim, and what scores are looked up in."""


class OutOfReach(Exception):
    """A search has used up its budget, or would be all but sure to."""


class Solver(Feature[R, G, V]):
    """Sets a game's positions before the search. A game subclasses it in its own ``solver.py``."""

    module = "solver"
    missing = "There is no solver for {game} yet."

    search: EntryPoint
    """What ``searcher`` makes of the game's kernel functions."""

    for_the_bid: Callable[[Records], Records] | None = None
    """In a game with bids, an ``adjust`` that makes the value 1 for a made bid and 0 for a miss."""

    @abstractmethod
    def pack(self, game: G, seat: int, root: G) -> Records:
        """A position that has come from ``root``. All that do must agree on their keys."""

    @abstractmethod
    def reach(self, game: G, work: int) -> int:
        """How many cards in all this much work usually solves, at a table like this one."""

    @abstractmethod
    def known(self, view: V) -> G | None:
        """The game, to play this round on from, if the seat can know every card that matters."""

    def horizon(self, game: G) -> Callable[[int, Records], Records] | None:
        """Where the search can stop short: given a number of cards, an ``adjust`` that guesses the
        value once no more than so many are held."""
        return None

    def kinds(self, game: G) -> Mapping[Move, Hashable]:
        """Moves of one kind are sure to have one value. A move that is left out is its own kind."""
        return {}


def cards_held(game: Game) -> int:
    return sum(len(game.view(seat).hand) for seat in range(len(game.names)))


class Search:
    """One budget and one memory, for a position and those that follow from it.

    It solves for the seat to act, or for another ``seat`` that has no bid still to make. Its
    methods raise OutOfReach. ``report`` is called now and then with the work done so far.
    ``adjust`` may change each position's records, to ask another question of the same search.
    """

    def __init__(
        self,
        game: Game,
        work: int = HINT_WORK,
        *,
        seat: int | None = None,
        report: Callable[[int], object] = lambda spent: None,
        adjust: Callable[[Records], Records] = lambda records: records,
    ) -> None:
        self._solver = describe(game).feature(Solver)
        self._root, self._work, self._report, self._adjust = game, work, report, adjust
        self._seat = game.actor if seat is None else seat
        # A lead over the average opponent is searched for as a whole number of these parts.
        self._parts = len(game.names) - 1 if describe(game).feature(Kernel).rivalry else 1
        self._path, self._memory = _zeros(PATH_SIZE), _zeros(BUCKET * _FEWEST_BUCKETS)

    @property
    def spent(self) -> int:
        return self._path[SPENT]

    @property
    def is_hopeless(self) -> bool:
        """Whether there are so many cards that it is not worth starting."""
        return cards_held(self._root) > self._solver.reach(self._root, 4 * self._work)

    def value(self) -> float:
        """What the seat can be sure of: its points for the round, or in a rivalry its lead."""
        return self._in_points(self._best())

    def moves(self, among: Iterable[Move] = ()) -> dict[Move, float]:
        """The value after each legal move, or each of some, highest first. ``shrewd``'s move wins a
        tie, or the first of those given."""
        values, guess = dict[Move, int](), 0
        for alike in [[move] for move in among] or self._choices(self._root):
            guess = self._value(self._pack(self._root.play(alike[0])), guess)
            values |= dict.fromkeys(alike, guess)
        ranked = sorted(values, key=lambda move: -values[move])
        return {move: self._in_points(values[move]) for move in ranked}

    def line(self) -> Iterator[Move]:
        """Best play by all, to the end of the round. It is ``shrewd``'s wherever that will do."""
        game, value = self._root, self._best()
        while not game.round_is_over:
            move = next(it for it, *_ in self._choices(game) if self._keeps(game, it, value))
            yield move
            game = game.play(move)

    def _choices(self, game: Game) -> list[list[Move]]:
        """The legal moves by kind, with ``shrewd``'s first."""
        kinds, by_kind = self._solver.kinds(game), dict[Hashable, list[Move]]()
        for move in dict.fromkeys([shrewd(game.view(game.actor)), *game.legal_moves()]):
            by_kind.setdefault(kinds.get(move, move), []).append(move)
        return list(by_kind.values())

    def _best(self) -> int:
        """The seat's own move is made here, as it may be a bid, which the kernel's search skips."""
        if self._root.to_act != self._seat or self._root.round_is_over:
            return self._value(self._pack(self._root), 0)
        first, *others = (self._pack(self._root.play(it)) for it, *_ in self._choices(self._root))
        best = self._value(first, 0)
        for records in others:
            if self._bound(records, best + 1) > best:
                best = self._value(records, best + 1)
        return best

    def _keeps(self, game: Game, move: Move, value: int) -> bool:
        records = self._pack(game.play(move))
        if game.to_act == self._seat:
            return self._bound(records, value) >= value
        return self._bound(records, value + 1) <= value

    def _value(self, records: Records, guess: int) -> int:
        """Step out from the guess, further each time, and then close in by halves."""
        low, high, target, step = -BEYOND, BEYOND, guess, 1
        while low < high:
            bound = self._bound(records, target)
            low, high = (bound, high) if bound >= target else (low, bound)
            middle = (low + high + 1) // 2
            target = min(low + step, middle) if bound >= target else max(high + 1 - step, middle)
            step *= 2
        return low

    def _pack(self, game: Game) -> Records:
        return self._adjust(self._solver.pack(game, self._seat, self._root))

    def _bound(self, records: Records, target: int) -> int:
        """A bound on the value: from below if it is at least ``target``, and otherwise above."""
        search, path = self._solver.search, self._path
        while self.spent < self._work:
            stretch = _COMPILED_STRETCH if search in COMPILED else _PLAIN_STRETCH
            until = min(self.spent + stretch, self._make_room(), self._work)
            [bound] = run(search, *records, self._memory, path, target, until, results=1)
            self._report(self.spent)
            if not path[OPEN]:
                return bound
        raise OutOfReach

    def _make_room(self) -> int:
        """Grow the memory if it is due to, and say at how much work it next will be."""
        buckets = len(self._memory) // BUCKET
        if buckets < _MOST_BUCKETS and self.spent >= _WORK_A_BUCKET * buckets:
            buckets *= _GROWTH
            self._memory = _zeros(BUCKET * buckets)
        return _WORK_A_BUCKET * buckets if buckets < _MOST_BUCKETS else self._work

    def _in_points(self, value: int) -> float:
        return value / self._parts if value % self._parts else value // self._parts


def _zeros(count: int) -> "array[int]":
    return array("q", [0]) * count


def has_solver(game: Open) -> bool:
    return describe(game).has(Solver)


def sure_values(game: Game, work: int = HINT_WORK) -> dict[Move, float] | None:
    """``Search.moves`` for the seat to act, or None if it is out of reach.

    >>> from cardkit import rage
    >>> sure_values(rage.position(["R9 R2", "R5 B1"], trump="G5", bids=[2, 0]))
    {R9: 12, R2: -5}
    """
    if game.round_is_over or not has_solver(game) or (search := Search(game, work)).is_hopeless:
        return None
    try:
        return search.moves()
    except OutOfReach:
        return None
