"""Own Trumps, as the shared layers know it."""

from cardkit.core.descriptor import Descriptor, SeatColours, register
from cardkit.own_trumps._cards import COLOURS, DECK, FEWEST_PLAYERS, MOST_PLAYERS
from cardkit.own_trumps._game import Game
from cardkit.own_trumps._rulebook import rulebook
from cardkit.own_trumps._rules import Rules
from cardkit.own_trumps._scene import scene
from cardkit.own_trumps._setup import new_game
from cardkit.own_trumps._steady import steady
from cardkit.own_trumps._view import View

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
        seat_colours=SeatColours("trumps", "Trump", COLOURS),
    )
)
