"""Own Trumps' descriptor: its name, classes and functions, registered for the shared layers."""

from cardkit.core.descriptor import Descriptor, SeatColours, register
from cardkit.own_trumps.bots import steady
from cardkit.own_trumps.engine.cards import COLOURS, DECK, FEWEST_PLAYERS, MOST_PLAYERS
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rulebook import rulebook
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.scene import scene, why_not_either
from cardkit.own_trumps.engine.start import new_game
from cardkit.own_trumps.engine.view import View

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
        deck=lambda rules: DECK.cards,
        scene=scene,
        steady=steady,
        why_not_either=why_not_either,
        seat_colours=SeatColours("trumps", "Trump", COLOURS),
    )
)
