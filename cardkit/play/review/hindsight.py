"""Whether a missed bid could have been made, with every card in sight. It judges nobody's play."""

from collections.abc import Iterator, Sequence

from cardkit.bots.hints import coach_for
from cardkit.bots.solver import HINT_WORK, OutOfReach, Search, Solver, has_solver
from cardkit.core.descriptor import describe
from cardkit.core.game import Game


def hindsight(states: Sequence[Game], seat: int) -> Iterator[str]:
    """The verdict so far, after each search; none if no bid was missed.

    It goes back through the seat's turns in one round for as long as they are in reach, and stops
    at the first on which the bid was sure, whatever the others played.
    """
    end, coach = states[-1], coach_for(states[0])
    if (missed := coach.missed_bid(end.view(seat))) is None or not has_solver(end):
        return
    bid, adjust = f"your bid of {missed}", describe(end).feature(Solver).for_the_bid
    assert adjust is not None
    # Until the last bid, the question would be about some other bid.
    turns = [it for it in states[:-1] if it.to_act == seat and coach.cards(it.legal_moves()[0])]
    for game in reversed(turns):
        when, search = coach.when(game.view(seat)), Search(game, HINT_WORK, adjust=adjust)
        try:
            saving = next(search.line()) if search.value() else None
        except OutOfReach:
            return
        if saving:
            yield f"You could have made sure of {bid}: at {when}, {saving.label}."
            return
        if game is turns[0]:
            yield f"The others could have stopped {bid}, however you played."
        else:
            yield (
                f"From {when} on, the others could have stopped {bid}. "
                "Before that there are too many cards to tell."
            )
