"""Rage's simple bots, and when a bot challenges or reneges.

``steady`` bids what the hand is worth, then takes or ducks each trick to match.

It uses whole numbers only and breaks ties by the order of the hand, so that the kernel can make
the very same moves.
"""

from dataclasses import replace
from math import comb

from cardkit.core.cards import Card, Colour
from cardkit.core.chance import Chance
from cardkit.core.game import DEAL, Move
from cardkit.rage.engine.cards import BONUS, CHANGE, HIGHEST_WILD, MAD, OUT, WILD
from cardkit.rage.engine.events import Challenged
from cardkit.rage.engine.legality import legal_bids
from cardkit.rage.engine.moves import PLAYS, WILD_PLAYS, Bid, Challenge, Play
from cardkit.rage.engine.scoring import made_points
from cardkit.rage.engine.tricks import Played, leaves_colour, of_colour
from cardkit.rage.engine.view import View

_TRUSTED_CHEATS = 0.04
_CAUGHT_CHEATS = 0.3
_TEMPTATION = 0.35


def steady(view: View) -> Move:
    if view.round_is_over:
        return DEAL
    if view.is_bidding:
        return _bid(view)
    wanted = trick_worth(view) > 0
    plays = [declare(view, card, wanted) for card in view.playable]
    appeal = _appeal_to_take if wanted else _appeal_to_duck
    return max(plays, key=lambda play: appeal(view, play))


def _bid(view: View) -> Bid:
    """The legal bid nearest to the tricks expected. A trick is easier to lose than to find, so
    it leans low."""
    expected = sum(chance_to_win(card, view.trump, len(view.names) - 1) for card in view.hand)
    return Bid(min(legal_bids(view._table), key=lambda bid: abs(100 * bid + 10 - expected)))


def chance_to_win(card: Card, trump: Colour | None, opponents: int) -> int:
    """The percentage chance that no opponent beats the card."""
    if not card.colour:
        return 100 if card == WILD else 0
    past_one = 68 + 2 * card.number if card.colour is trump else 30 + 3 * card.number
    chance = 100
    for _ in range(opponents):
        chance = chance * past_one // 100
    return chance


def trick_worth(view: View) -> int:
    """Roughly the points to be gained by taking this trick."""
    rules, trick, bid = view.rules, view._table.trick, view.bid or 0
    worth = rules.trick_points
    worth += trick.copies(BONUS) * rules.bonus_points + trick.copies(MAD) * rules.mad_points
    needed = bid - view.tricks_taken[view.seat]
    at_stake = made_points(rules, bid) - rules.miss_points
    if needed == 0:
        return worth - at_stake
    if 0 < needed <= len(view.hand):
        return worth + at_stake * needed // len(view.hand)
    return worth


def declare(view: View, card: Card, wanted: bool) -> Play:
    """A Wild becomes the best card there is, or one that cannot win."""
    if card != WILD or view._table.trick.bars_wild(view.rules):
        return Play(card)
    if wanted:
        return Play(WILD, Card(view.trump or view.led_colour or Colour.RED, HIGHEST_WILD))
    harmless = next(colour for colour in Colour if colour not in (view.trump, view.led_colour))
    return Play(WILD, Card(harmless, 0))


def _power(view: View, card: Card) -> int:
    return card.number + (20 if card.colour is view.trump else 0)


def _plays_last(view: View) -> bool:
    return len(view.trick) == len(view.names) - 1


def _appeal_to_take(view: View, play: Play) -> int:
    """Win with a number card, or failing that a Wild. If nothing wins, keep the good cards."""
    card, wins = play.card, view.would_win(play)
    if card.colour and wins:
        return 300 - _power(view, card) if _plays_last(view) else 300 + _power(view, card)
    if card.colour:
        return 100 - _power(view, card)
    if card == WILD:
        return 200 if wins else 0
    if card == MAD:
        return 150
    if card in (OUT, CHANGE) and view.trump and not of_colour(view.hand, view.trump):
        return 140  # Only the others' trumps are spoilt.
    return 80


def _appeal_to_duck(view: View, play: Play) -> int:
    """Shed the most dangerous card that loses, and save the sure losers for later."""
    card, wins = play.card, view.would_win(play)
    if card.colour and not wins:
        return 200 + _power(view, card)
    if card.colour:
        return _power(view, card) if _plays_last(view) else 100 - _power(view, card)
    if card == WILD:
        return 98 if wins else 140
    if card in (OUT, CHANGE) and of_colour(view.hand, view.trump):
        return 215  # Our own trumps stop being a danger.
    return 205 if card == MAD else 150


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
        play.seat == played.seat
        and play.owed is played.owed
        and leaves_colour(play.card, play.owed, view.rules)
        for play in on_table[: on_table.index(played)]
    ):
        return 1.0
    unseen = view.unseen
    others = sum(card.colour is not played.owed for card in unseen)
    held = view.cards_held[played.seat]
    return comb(others, held) / comb(len(unseen), held)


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


def random_move(view: View, chance: Chance) -> Move:
    """A card first and a declaration second, or a Wild's 102 moves would crowd out the rest."""
    if not (cards := view.playable):
        return chance.choice(view.legal_moves())
    card = chance.choice(cards)
    if card == WILD and not view._table.trick.bars_wild(view.rules):
        return chance.choice(WILD_PLAYS)
    return PLAYS[card]
