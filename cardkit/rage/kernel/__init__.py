"""Rage's kernel: its rules and two of its bots again, for many rounds at once."""

from cardkit.bots.kernel import Kernel
from cardkit.rage.kernel.games import COLUMNS, details_of, play_games
from cardkit.rage.kernel.sampler import candidates, play_outs, study
from cardkit.rage.kernel.table import empty_table, encode

KERNEL_PART = Kernel(
    columns=COLUMNS,
    rounds=lambda rules: len(rules.hand_sizes),
    table=empty_table,
    play_games=play_games,
    details_of=details_of,
    study=study,
    candidates=candidates,
    encode=encode,
    play_outs=play_outs,
    rivalry=False,
)
