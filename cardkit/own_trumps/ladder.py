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
    Level("three-players", "Three players", "Now blue is the third player's trump.", 3),
    Level("whole-deck", "The whole deck", "A real deal: each six goes to its trump's owner.", 4),
    Level("steady", "Steady bots", "These two choose their cards with care.", 3, "steady"),
    Level("shrewd", "Shrewd bots", "These two play for the most points.", 3, "shrewd"),
    Level("expert", "Experts", "These two think ahead. Good luck!", 3, "expert"),
)
_ROUNDS = 2
# For a level with part of the deck: how many colours, and how many cards each.
_SMALL_DEALS = {
    "two-colours": (2, 8),
    "three-colours": (3, 12),
    "four-colours": (4, 15),
    "three-players": (4, 11),
}


class OwnTrumpsLadder(Ladder[Rules, Game, View]):
    def levels(self, box: Rules) -> Sequence[Level]:
        return _LEVELS

    def deal(self, level: Level, box: Rules, names: Sequence[str], seed: int) -> Game:
        if level.key not in _SMALL_DEALS:
            return new_game(names, seed, box.replace(rounds=_ROUNDS))
        colours, each = _SMALL_DEALS[level.key]
        cards = [card for card in DECK.cards if card.colour in COLOURS[:colours]]
        chance = Chance(seed)
        while True:
            hands = deal_out(chance.shuffled(cards)[: each * len(names)], len(names), 0)
            if len({card.colour for card in hands[0]}) == colours:
                return position(hands, rules=box, names=names)
