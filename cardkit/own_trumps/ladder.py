"""Own Trumps' ladder: one more colour at a time, then more players, then better opponents."""

from collections.abc import Sequence

from cardkit.core.chance import Chance
from cardkit.core.tabletop import deal_out
from cardkit.own_trumps.engine.cards import COLOURS, DECK
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import new_game, position
from cardkit.own_trumps.engine.view import View
from cardkit.play.table.ladder import Ladder, Level

_LEVELS = (
    Level("two-colours", "Two colours", "Beat the top card, and take as many cards as you can.", 2),
    Level("three-colours", "Three colours", "Blue joins in. It is nobody's trump.", 2),
    Level("four-colours", "Four colours", "Orange joins in, and you hold more cards.", 2),
    Level("three-players", "Three players", "A real deal: each trump's six goes to its owner.", 3),
    Level("four-players", "Four players", "Now every colour is somebody's trump.", 4),
    Level("steady", "Steady bots", "These two choose their cards with care.", 3, "steady"),
    Level("shrewd", "Shrewd bots", "These two play for the most points.", 3, "shrewd"),
    Level("expert", "Experts", "These two think ahead. Good luck!", 3, "expert"),
)
_ROUNDS = 2
# These levels are one round, with every card of so many colours and no six handed over.
_COLOURS_IN = {"two-colours": 2, "three-colours": 3, "four-colours": 4}


class OwnTrumpsLadder(Ladder[Rules, Game, View]):
    def levels(self, box: Rules) -> Sequence[Level]:
        return _LEVELS

    def deal(self, level: Level, box: Rules, names: Sequence[str], seed: int) -> Game:
        if level.key not in _COLOURS_IN:
            return new_game(names, seed, box.replace(rounds=_ROUNDS))
        colours = _COLOURS_IN[level.key]
        cards = [card for card in DECK.cards if card.colour in COLOURS[:colours]]
        chance, each = Chance(seed), len(cards) // len(names)
        while True:
            hands = deal_out(chance.shuffled(cards)[: each * len(names)], len(names), 0)
            if len({card.colour for card in hands[0]}) == colours:
                return position(hands, rules=box, names=names, gone=DECK.leftover(cards))
