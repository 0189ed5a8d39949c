"""An evening's standings, as "Can I still win?" needs them."""

from cardkit.core.errors import InputError
from cardkit.game_night.score_pad.evening import Evening
from cardkit.lab.standings import Standings


def standings(evening: Evening) -> Standings:
    """After the last finished round. Whoever sits out all the rest keeps their total."""
    played, last = max(evening.tallies, default=0), len(evening.cards)
    for round in evening.rounds[:played]:
        if round not in evening.tallies:
            raise InputError(f"Correct round {round} first, as it does not count yet.")
    rest = evening.rounds[min(played, last - 1) :]
    return Standings(
        evening.layout.with_cards(evening.rules, evening.cards),
        evening.names,
        list(evening.running_totals.values()),
        away=[s for s in range(len(evening.names)) if all((r, s) in evening.away for r in rest)],
        winners=evening.leaders() if evening.is_over else (),
    )
