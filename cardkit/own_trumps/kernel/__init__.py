"""Own Trumps' kernel: its rules and two of its bots again, for many rounds at once."""

from cardkit.bots.kernel import Kernel
from cardkit.own_trumps.kernel.games import COLUMNS, details_of, play_games
from cardkit.own_trumps.kernel.sampler import play_outs, study
from cardkit.own_trumps.kernel.table import empty_table, encode

KERNEL_PART = Kernel(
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
