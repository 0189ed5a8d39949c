"""Own Trumps' kernel: its rules and quick bots on small integers, for many rounds at once."""

from cardkit.bots.kernel import Kernel
from cardkit.core.game import Move
from cardkit.own_trumps.engine.cards import LOWEST
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View
from cardkit.own_trumps.kernel.games import play_games
from cardkit.own_trumps.kernel.sampler import play_outs, study
from cardkit.own_trumps.kernel.table import empty_table, encode


class OwnTrumpsKernel(Kernel[Rules, Game, View]):
    columns = ("points", "taken", "left", "trumps")
    rivalry = True
    play_games = staticmethod(play_games)
    play_outs = staticmethod(play_outs)
    table = staticmethod(empty_table)
    study = staticmethod(study)
    encode = staticmethod(encode)

    def rounds(self, rules: Rules) -> int:
        return rules.rounds

    def details_of(self, game: Game) -> list[int]:
        details: list[int] = []
        for hands, tallies in zip(game._script.deals, game.score_sheet, strict=True):
            for hand, trump, tally in zip(hands, game.trumps, tallies, strict=True):
                taken, left = tally.items
                above_six = sum(card.colour is trump and card.number > LOWEST for card in hand)
                details += (tally.total, taken.points, -left.points, above_six + 1)
        return details

    def candidates(self, view: View) -> tuple[Move, ...]:
        return view.legal_moves()
