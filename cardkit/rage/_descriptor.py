"""Rage, as the shared layers know it."""

from cardkit.core.chance import Chance
from cardkit.core.descriptor import Descriptor, register
from cardkit.core.game import Move
from cardkit.rage import _temper
from cardkit.rage._cards import WILD, deck
from cardkit.rage._faces import face
from cardkit.rage._game import Game
from cardkit.rage._moves import PLAYS, WILD_PLAYS
from cardkit.rage._rulebook import rulebook
from cardkit.rage._rules import Rules
from cardkit.rage._scene import scene
from cardkit.rage._setup import new_game
from cardkit.rage._steady import steady
from cardkit.rage._view import View


def _random(view: View, chance: Chance) -> Move:
    """A card first and a declaration second, or a Wild's 102 moves would crowd out the rest."""
    if not (cards := view.playable):
        return chance.choice(view.legal_moves())
    card = chance.choice(cards)
    if card == WILD and not view._table.trick.bars_wild(view.rules):
        return chance.choice(WILD_PLAYS)
    return PLAYS[card]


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
        random=_random,
        challenge=_temper.challenge,
        renege=_temper.renege,
    )
)
