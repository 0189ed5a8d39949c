"""Rage's kernel: its rules and two of its bots again, for many rounds at once."""

from cardkit.core.parts.kernel import Kernel
from cardkit.rage._parts.kernel.games import COLUMNS, details_of, play_games
from cardkit.rage._parts.kernel.sampler import play_outs
from cardkit.rage._parts.kernel.study import candidates, study
from cardkit.rage._parts.kernel.table import empty_table, encode

PART = Kernel(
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
