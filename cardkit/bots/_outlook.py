"""What a move can be expected to bring, as far as one seat can tell."""

from dataclasses import dataclass

from cardkit.core.game import Move


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook:
    """Averages over imagined deals. Each ``..._error`` is one standard error.

    ``points`` are the seat's own for the whole round, those already won or lost included.
    ``value`` is what moves are ranked by: the points themselves, or the lead over the average
    opponent in a game where one player's points come out of the others'. ``behind`` is the
    value given up against the best move, on the very same deals. In a game with bids,
    ``tricks[n]`` is the chance of ending the round with ``n`` tricks, and ``made`` that of
    making the bid. ``move`` is None in the outlook for a position as it stands.
    """

    move: Move | None
    points: float
    points_error: float
    value: float
    value_error: float
    behind: float
    behind_error: float
    made: float | None
    tricks: tuple[float, ...]
    deals: int
