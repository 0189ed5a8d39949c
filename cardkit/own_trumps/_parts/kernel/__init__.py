"""Own Trumps' kernel: its rules and two of its bots again, for many rounds at once."""

from cardkit.core.parts.kernel import Kernel
from cardkit.own_trumps._parts.kernel.games import COLUMNS, details_of, play_games
from cardkit.own_trumps._parts.kernel.sampler import play_outs
from cardkit.own_trumps._parts.kernel.study import study
from cardkit.own_trumps._parts.kernel.table import empty_table, encode

PART = Kernel(
    columns=COLUMNS,
    rounds=lambda rules: rules.rounds,
    table=empty_table,
    play_games=play_games,
    details_of=details_of,
    study=study,
    candidates=lambda view: view.legal_moves(),
    encode=encode,
    play_outs=play_outs,
    rivalry=True,
)
