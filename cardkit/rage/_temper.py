"""The two things that a bot does besides honest play: suspect a renege, and try one."""

from dataclasses import replace
from math import comb

from cardkit.core.chance import Chance
from cardkit.rage._cards import HIGHEST, WILD, deck
from cardkit.rage._events import Challenged
from cardkit.rage._moves import Challenge, Play
from cardkit.rage._steady import declare, steady, trick_worth
from cardkit.rage._tricks import Played
from cardkit.rage._view import View

_TRUSTED_CHEATS = 0.04
_CAUGHT_CHEATS = 0.3
_TEMPTATION = 0.35


def challenge(view: View, chance: Chance) -> Challenge | None:
    """Sometimes challenge the newest card, if it is winning and the hand is unlikely to be void."""
    trick = view._table.latest_trick
    if not trick.plays:
        return None
    played = trick.plays[-1]
    move = Challenge(played.seat, view.seat)
    trump = view.trump if view.trick else view._table.now.tricks[-1].trump
    if move not in view.out_of_turn_moves() or trick.best(trump, view.rules) != played:
        return None
    void = _chance_of_void(view, played)
    caught = any(
        isinstance(event, Challenged) and event.caught and event.loser == played.seat
        for event in view.events
    )
    cheats = (1 - void) * (_CAUGHT_CHEATS if caught else _TRUSTED_CHEATS)
    suspicion = cheats / (cheats + void)
    # Every bot is asked, and a wrong challenge costs as much as a right one: so most doubts pass.
    return move if chance.happens(suspicion**1.5) else None


def _chance_of_void(view: View, played: Played) -> float:
    """The chance that the rest of that hand has none of the led colour, by counting cards."""
    table = view._table
    tricks = [*(taken.trick for taken in table.now.tricks), table.trick]
    on_table = [play for trick in tricks for play in trick.plays]
    if any(
        play.seat == played.seat and play.owed is played.owed and play.card.colour is not play.owed
        for play in on_table[: on_table.index(played)]
    ):
        return 1.0
    seen = [*view.hand, *table.now.trump.seen, *(play.card for play in on_table)]
    seen += [table.now.trump.card] if table.now.trump.card else []
    unseen = len(deck(view.rules).cards) - len(seen)
    of_colour = HIGHEST + 1 - sum(card.colour is played.owed for card in seen)
    held = view.cards_held[played.seat]
    return comb(unseen - of_colour, held) / comb(unseen, held)


def renege(view: View, chance: Chance) -> Play | None:
    """Sometimes cheat, when no honest card gets the result that the bot wants from this trick."""
    if not view.playable:
        return None
    wanted = trick_worth(view) > 0
    if view.would_win(steady(view)) == wanted:
        return None
    for card in view.hand:
        if card in view.playable or (card == WILD and view._table.trick.bars_wild(view.rules)):
            continue
        play = declare(view, card, wanted)
        if view.would_win(play) == wanted:
            return replace(play, renege=True) if chance.happens(_TEMPTATION) else None
    return None
