"""Rage's descriptor: its name, classes and functions, registered for the shared layers."""

from cardkit.bots.kernel import steady
from cardkit.core.cards import Cards
from cardkit.core.descriptor import Descriptor, register
from cardkit.core.options import read_rules
from cardkit.rage.bots import challenge, random_move, renege
from cardkit.rage.engine import cards
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rulebook import rulebook
from cardkit.rage.engine.rules import CLASSIC, Rules
from cardkit.rage.engine.scene import face, scene
from cardkit.rage.engine.start import new_game
from cardkit.rage.engine.view import View


def deck(rules: Rules | str | None = None) -> Cards:
    """Every card, in order, with each copy of an action card.

    >>> len(deck()), len(deck("amigo")), deck()[:3]
    (108, 112, (R0, R1, R2))
    """
    return cards.deck(read_rules(rules, CLASSIC)).cards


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
        deck=deck,
        scene=scene,
        face=face,
        steady=steady,
        random=random_move,
        challenge=challenge,
        renege=renege,
    )
)
