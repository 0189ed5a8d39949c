"""Tiny Own Trumps positions, in so few colours that the cards often meet."""

from cardkit.core.chance import Chance
from cardkit.core.parts.corners import Corners, Start
from cardkit.own_trumps._cards import COLOURS, DECK
from cardkit.own_trumps._rules import Rules
from cardkit.own_trumps._setup import position

_CARDS = tuple(card for card in DECK.cards if card.colour in COLOURS[:3])


def deal(pair: tuple[Rules, Rules], option: str, size: int, chance: Chance) -> Start | None:
    if option == "rounds":
        return None
    cards, each = chance.shuffled(_CARDS), size + 2
    return Start(lambda rules: position([cards[:each], cards[each : 2 * each]], rules=rules))


PART = Corners(deal=deal)
