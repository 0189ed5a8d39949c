"""Own Trumps' descriptor: its name, classes and functions, registered for the shared layers."""

from cardkit.bots.kernel import steady
from cardkit.core.cards import Cards
from cardkit.core.descriptor import Descriptor, SeatColours, register
from cardkit.core.options import read_rules
from cardkit.own_trumps.engine.cards import COLOURS, DECK, FEWEST_PLAYERS, MOST_PLAYERS
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rulebook import rulebook
from cardkit.own_trumps.engine.rules import CLASSIC, Rules
from cardkit.own_trumps.engine.scene import scene, why_not_either
from cardkit.own_trumps.engine.start import new_game
from cardkit.own_trumps.engine.view import View


def deck(rules: Rules | str | None = None) -> Cards:
    """Every card, in order. No option changes them.

    >>> len(deck()), deck()[:3]
    (36, (R6, R7, R8))
    """
    read_rules(rules, CLASSIC)
    return DECK.cards


OWN_TRUMPS = register(
    Descriptor(
        name="own_trumps",
        title="Own Trumps",
        package="cardkit.own_trumps",
        rules=Rules,
        game=Game,
        view=View,
        new_game=new_game,
        player_counts=lambda rules: range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
        rulebook=rulebook,
        deck=deck,
        scene=scene,
        steady=steady,
        why_not_either=why_not_either,
        seat_colours=SeatColours("trumps", "Trump", COLOURS),
    )
)
