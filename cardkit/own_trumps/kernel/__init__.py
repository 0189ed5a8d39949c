"""Own Trumps' kernel: its rules and quick bots on small integers, for many rounds at once."""

from cardkit.bots.kernel import QUICK_BOTS, SHREWD, YARDSTICKS, Kernel
from cardkit.core.game import Move
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View
from cardkit.own_trumps.kernel.bots import cheapest_play
from cardkit.own_trumps.kernel.games import play_games
from cardkit.own_trumps.kernel.lookup import page
from cardkit.own_trumps.kernel.sampler import lay_out, play_outs, study
from cardkit.own_trumps.kernel.table import PackedTable, decode, empty_table, encode


class OwnTrumpsKernel(Kernel[Rules, Game, View]):
    columns = ("points", "taken", "left", "trumps")
    rivalry = True
    bots = (*QUICK_BOTS, *YARDSTICKS)
    play_games = staticmethod(play_games)
    play_outs = staticmethod(play_outs)
    empty_table = staticmethod(empty_table)
    study = staticmethod(study)
    encode = staticmethod(encode)

    def rounds(self, rules: Rules) -> int:
        return rules.rounds

    def page(self, rules: Rules, table: PackedTable, number: int) -> list[int]:
        return page(rules.scoring, table.players)

    def choose(self, view: View, bot: int) -> Move:
        return decode(cheapest_play(lay_out(view), is_shrewd=bot == SHREWD))

    def candidates(self, view: View) -> tuple[Move, ...]:
        return view.legal_moves()
