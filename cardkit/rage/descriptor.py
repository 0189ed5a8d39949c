"""Rage's descriptor: its name, classes and functions, registered for the shared layers."""

from cardkit.core.descriptor import Descriptor, register
from cardkit.rage import bots
from cardkit.rage.bots import random_move, steady
from cardkit.rage.engine.cards import deck
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rulebook import rulebook
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scene import face, scene
from cardkit.rage.engine.start import new_game
from cardkit.rage.engine.view import View

RAGE = register(
    Descriptor(
        name="rage",
        title="Rage",
        package="cardkit.rage",
        rules=Rules,
        game=Game,
        view=View,
        new_game=new_game,
        player_counts=lambda rules: range(rules.min_players, rules.max_players + 1),
        rulebook=rulebook,
        deck=lambda rules: deck(rules).cards,
        scene=scene,
        face=face,
        steady=steady,
        random=random_move,
        challenge=bots.challenge,
        renege=bots.renege,
    )
)
