"""Whether a missed bid could have been made, with every card in sight. It judges nobody's play."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cardkit.bots.hints import coach_for
from cardkit.bots.solver import HINT_WORK, OutOfReach, Search, Solver, has_solver
from cardkit.core.descriptor import describe
from cardkit.core.game import Game, Move


class Hindsight:
    """Goes back through a seat's turns in one round, from the last, for as long as they are in
    reach. It stops at the first on which the bid was sure, whatever the others played."""

    def __init__(self, states: Sequence[Game], seat: int) -> None:
        self._coach, self._seat = coach_for(states[0]), seat
        self._bid = self._coach.missed_bid(states[-1].view(seat))
        is_asked = self._bid is not None and has_solver(states[0])
        # Until the last bid, the question would be about some other bid.
        self._turns = [
            state
            for state in states[:-1]
            if is_asked and state.to_act == seat and self._coach.cards(state.legal_moves()[0])
        ]
        self._lost = 0  # How many of the last turns were too late.
        self._saving: Move | None = None
        self._is_done = False

    def slices(self) -> Iterator[Callable[[], object]]:
        """One search for each turn. Those that turn out not to be needed do nothing."""
        return (partial(self._look, back) for back in range(len(self._turns)))

    def _look(self, back: int) -> None:
        if self._is_done or back != self._lost:
            return
        game = self._turns[-1 - back]
        adjust = describe(game).feature(Solver).for_the_bid
        assert adjust is not None
        try:
            if (search := Search(game, HINT_WORK, adjust=adjust)).value():
                self._saving, self._is_done = next(search.line()), True
            else:
                self._lost += 1
        except OutOfReach:
            self._is_done = True

    def verdict(self) -> str:
        """A sentence or two, or none if no bid was missed."""
        for task in self.slices():
            task()
        bid = f"your bid of {self._bid}"
        if self._saving:
            turn = self._when(-1 - self._lost)
            return f"You could have made sure of {bid}: at {turn}, {self._saving.label}."
        if not self._lost:
            return ""
        if self._lost == len(self._turns):
            return f"The others could have stopped {bid}, however you played."
        return (
            f"From {self._when(-self._lost)} on, the others could have stopped {bid}. "
            "Before that there are too many cards to tell."
        )

    def _when(self, turn: int) -> str:
        return self._coach.when(self._turns[turn].view(self._seat))
