"""Rage's ``random`` bot, and when any bot challenges or reneges. The kernel has the other bots."""

from dataclasses import replace
from math import comb

from cardkit.bots.kernel import steady
from cardkit.core.chance import Chance
from cardkit.core.game import Move
from cardkit.rage.engine.cards import WILD
from cardkit.rage.engine.events import Challenged
from cardkit.rage.engine.moves import PLAYS, WILD_PLAYS, Challenge, Play
from cardkit.rage.engine.tricks import Played
from cardkit.rage.engine.view import View
from cardkit.rage.kernel.bots import declare, trick_worth
from cardkit.rage.kernel.sampler import colours_told, lay_out
from cardkit.rage.kernel.table import decode

_TRUSTED_CHEATS = 0.04
_CAUGHT_CHEATS = 0.3
_TEMPTATION = 0.35


def challenge(view: View, chance: Chance) -> Challenge | None:
    """Challenge the newest card if it must be a renege. Sometimes do so on suspicion, if the card
    is winning and the hand is unlikely to be void."""
    trick = view._table.latest_trick
    if not trick.plays:
        return None
    played = trick.plays[-1]
    move = Challenge(played.seat, view.seat)
    if move not in view.out_of_turn_moves():
        return None
    if not (void := _chance_of_void(view, played)):
        return move
    trump = view.trump if view.trick else view._table.now.tricks[-1].trump
    if trick.best(trump, view.rules) != played:
        return None
    caught = any(
        isinstance(event, Challenged) and event.caught and event.loser == played.seat
        for event in view.events
    )
    cheats = (1 - void) * (_CAUGHT_CHEATS if caught else _TRUSTED_CHEATS)
    suspicion = cheats / (cheats + void)
    # Every bot is asked, and a wrong challenge costs as much as a right one: so most doubts pass.
    return move if chance.happens(suspicion**1.5) else None


def _chance_of_void(view: View, newest: Played) -> float:
    """The chance that the rest of that hand has none of the led colour: from what its earlier
    cards have shown, or else by counting cards."""
    lacks, holds = colours_told(view, view._table.plays[:-1], newest.seat)
    if newest.owed in holds:
        return 0.0
    if newest.owed in lacks:
        return 1.0
    unseen = view.unseen
    others = sum(card.colour is not newest.owed for card in unseen)
    held = view.cards_held[newest.seat]
    return comb(others, held) / comb(len(unseen), held)


def renege(view: View, chance: Chance) -> Play | None:
    """Sometimes cheat, when no honest card gets the result that the bot wants from this trick."""
    if not view.playable:
        return None
    wanted = trick_worth(table := lay_out(view)) > 0
    if view.would_win(steady(view)) == wanted:
        return None
    for card in view.hand:
        if card in view.playable or (card == WILD and table.wild_barred):
            continue
        play = decode(declare(table, wanted)) if card == WILD else Play(card)
        if view.would_win(play) == wanted:
            return replace(play, renege=True) if chance.happens(_TEMPTATION) else None
    return None


def random_move(view: View, chance: Chance) -> Move:
    """A card first and a declaration second, or a Wild's 102 moves would crowd out the rest."""
    if not (cards := view.playable):
        return chance.choice(view.legal_moves())
    card = chance.choice(cards)
    if card == WILD and not view._table.trick.bars_wild(view.rules):
        return chance.choice(WILD_PLAYS)
    return PLAYS[card]
