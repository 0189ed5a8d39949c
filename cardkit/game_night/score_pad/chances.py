"""An evening's standings, as "Can I still win?" needs them."""

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.game_night.score_pad.evening import Evening
from cardkit.lab.contracts import Endgame
from cardkit.lab.standings import Standings


def standings(evening: Evening) -> Standings:
    """After the last finished round. Each round to come is played by those who are down for it."""
    played = max(evening.tallies, default=0)
    for round in evening.rounds[:played]:
        if round not in evening.tallies:
            raise InputError(f"Correct round {round} first, as it does not count yet.")
    endgame = describe(evening.rules).feature(Endgame)
    return Standings(
        evening.layout.with_cards(evening.rules, evening.cards),
        evening.names,
        list(evening.running_totals.values()),
        tables=[tuple(evening.turns(round)) for round in evening.rounds],
        starts=evening.starts,
        tie_breakers=[
            [bool(entry) and endgame.breaks_ties(entry) for entry in evening.entries(round)]
            for round in evening.tallies
        ],
        winners=evening.leaders() if evening.is_over else (),
    )
