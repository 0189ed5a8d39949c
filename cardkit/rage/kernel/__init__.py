"""Rage's kernel: its rules and quick bots on small integers, for many rounds at once."""

from collections.abc import Iterator

from cardkit.bots.kernel import QUICK_BOTS, SHREWD, YARDSTICKS, Kernel
from cardkit.core.cards import Card, Colour
from cardkit.core.game import Move
from cardkit.rage.engine.cards import HIGHEST_WILD, WILD
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import Bid, Play
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.view import View
from cardkit.rage.kernel.bots import declare
from cardkit.rage.kernel.games import bot_bid, bot_play, play_games
from cardkit.rage.kernel.lookup import page
from cardkit.rage.kernel.sampler import lay_out, play_outs, study
from cardkit.rage.kernel.table import PackedTable, decode, empty_table, encode


class RageKernel(Kernel[Rules, Game, View]):
    columns = ("points", "bid", "tricks", "bonus", "mad", "trumps")
    rivalry = False
    bots = (*QUICK_BOTS, *YARDSTICKS, "zero", "greedy")
    play_games = staticmethod(play_games)
    play_outs = staticmethod(play_outs)
    empty_table = staticmethod(empty_table)
    study = staticmethod(study)
    encode = staticmethod(encode)

    def rounds(self, rules: Rules) -> int:
        return len(rules.hand_sizes)

    def page(self, rules: Rules, table: PackedTable, number: int) -> list[int]:
        return page(rules, table.hand_sizes[number], table.players, max(table.bots) >= SHREWD)

    def choose(self, view: View, bot: int) -> Move:
        table = lay_out(view)
        table.bots[view.seat] = bot
        lookup = page(view._round_rules, table.size, table.players) if bot == SHREWD else []
        return Bid(bot_bid(table, lookup)) if view.is_bidding else decode(bot_play(table, lookup))

    def candidates(self, view: View) -> list[Move]:
        """Every legal move, but of a Wild's 102 declarations only those that differ in effect."""
        if view.is_bidding:
            return list(view.legal_moves())
        moves: list[Move] = []
        for card in view.playable:
            declares = card == WILD and not view._table.trick.bars_wild(view.rules)
            moves += dict.fromkeys(_declarations(view)) if declares else [Play(card)]
        return moves


def _declarations(view: View) -> Iterator[Play]:
    """The best card and a harmless one; and where the Wild sets the colour, both in each."""
    yield from (decode(declare(lay_out(view), wanted)) for wanted in (True, False))
    if len(view.trick) == len(view.names) - 1:
        return
    if view.led_colour:
        yield Play(WILD, Card(view.led_colour, HIGHEST_WILD))
    else:
        yield from (Play(WILD, Card(colour, n)) for colour in Colour for n in (0, HIGHEST_WILD))
