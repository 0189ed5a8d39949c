"""Which moves are legal, and why the others are not. Only the table and one hand are needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from cardkit.core.cards import Cards, named
from cardkit.core.game import DEAL, Deal, Move
from cardkit.core.rule import Refusal
from cardkit.core.words import capital, counted
from cardkit.rage.engine.cards import WILD
from cardkit.rage.engine.moves import PLAYS, WILD_PLAYS, Bid, Challenge, Play, RageMove
from cardkit.rage.engine.tabletop import Tabletop
from cardkit.rage.engine.tricks import is_free, of_colour, playable

# Moves are frozen, so one of each serves every game.
_bid, _play = cache(Bid), PLAYS.__getitem__


def legal_moves(table: Tabletop, hand: Cards) -> tuple[Move, ...]:
    """The moves of the seat that is to act, which holds ``hand``."""
    if not hand:
        return (DEAL,)
    if table.now.bidders_left:
        return tuple(map(_bid, legal_bids(table)))
    cards = playable(hand, table.trick, table.setting.rules)
    if cards[-1].colour:  # Action cards sort last, and only they come twice or are declared.
        return tuple(map(_play, cards))
    distinct = dict.fromkeys(cards)
    if WILD in distinct and not table.trick.bars_wild(table.setting.rules):
        del distinct[WILD]
        return (*map(_play, distinct), *WILD_PLAYS)
    return tuple(map(_play, distinct))


def legal_bids(table: Tabletop) -> Sequence[int]:
    now, bids = table.now, range(table.now.size + 1)
    if table.setting.rules.bids == "uneven" and now.bidders_left == 1:
        evens_up = now.size - sum(bid or 0 for bid in now.bids)
        return [bid for bid in bids if bid != evens_up]
    return bids


def refusal(table: Tabletop, hand: Cards, move: RageMove) -> Refusal | None:
    """Why ``move`` may not be made, where ``hand`` is that of the seat to act."""
    if isinstance(move, Play) and hand and not table.now.bidders_left:
        found = (_against_renege if move.renege else _against)(table, hand, move)
    else:
        found = _objection(table, move)
    return found and Refusal(table.setting.book[found[0]], found[1])


_Objection = tuple[str, str] | None


def _objection(table: Tabletop, move: RageMove) -> _Objection:
    """The refusal for every case except a card that is played when one is due."""
    if isinstance(move, Challenge):
        return _against_challenge(table, move)
    if table.to_act is None:
        return "rage.winner", "The last round has been scored, so the game is over."
    name = table.setting.names[table.to_act]
    if table.scored:
        if isinstance(move, Deal):
            return None
        return "rage.rounds", f"Round {table.round} is over. {name} deals the next one first."
    match move:
        case Play():
            return "rage.bid", "Make your bid first. No card is played until everyone has bid."
        case Bid() if table.now.bidders_left:
            return _against_bid(table, move.tricks)
        case Bid():
            return "rage.bid", f"The bids are in and cannot change. {name} plays a card next."
    return "rage.rounds", f"Round {table.round} is not over yet, so there is no new deal."


def _against_bid(table: Tabletop, bid: int) -> _Objection:
    allowed, size = legal_bids(table), table.now.size
    if bid in allowed:
        return None
    nearest = min(allowed, key=lambda other: abs(other - bid))
    if 0 <= bid <= size:
        why = f"You bid last, and {bid} would make the bids add up to {counted(size, 'trick')}."
    else:
        why = f"You hold {counted(size, 'card')}, so a bid is from 0 to {size}, not {bid}."
    return "rage.bid", f"{why} The nearest bid you may make is {nearest}."


def _against(table: Tabletop, hand: Cards, play: Play) -> _Objection:
    trick, card = table.trick, play.card
    if card.colour and trick.led_colour in (card.colour, None) and card in hand:
        return None  # A short cut for most plays: a number card that leads or follows.
    rules = table.setting.rules
    allowed = playable(hand, trick, rules)
    if card in allowed:
        return _against_declaration(table, play) if card.action == "wild" else None
    led, held = trick.led_colour, of_colour(hand, trick.led_colour)
    options = named(dict.fromkeys(allowed), "or")
    if card not in hand:
        rule_id = "rage.follow" if held else "rage.void" if trick.plays else "rage.lead"
        return rule_id, f"You do not hold {card.name}. You may play {options}."
    if card == WILD and trick.bars_wild(rules):
        return "rage.second-wild", f"This trick already has a Wild. You may play {options}."
    because = f"{capital(led or '')} was led and you hold {named(held)}, so you must play {led}"
    if len(allowed) > len(held):
        because += " or an action card" if rules.actions_any_time else " or a Wild"
    if not card.colour:
        return "rage.action-follow", f"{because}. In your hand, {card.name} has no colour."
    is_trump = card.colour is table.now.trump.colour
    return "rage.follow", f"{because}." + (" Even a trump has to wait." if is_trump else "")


def _against_declaration(table: Tabletop, play: Play) -> _Objection:
    barred = table.trick.bars_wild(table.setting.rules)
    if barred and play.declared:
        return "rage.last-wild", (
            "This trick already has a Wild and you hold nothing else, "
            "so play yours without naming a colour or a number."
        )
    if not barred and not play.declared:
        return "rage.wild", "Name a colour and a number from 0 to 16 for your Wild, such as red 16."
    return None


def _against_renege(table: Tabletop, hand: Cards, play: Play) -> _Objection:
    objection = _against(table, hand, replace(play, renege=False))
    if objection is None:
        return "rage.renege", f"You may play {play.card.name} anyway, so it is not a renege."
    if play.card not in hand or objection[0] not in ("rage.follow", "rage.action-follow"):
        return objection
    return _against_declaration(table, play) if play.card == WILD else None


def _against_challenge(table: Tabletop, move: Challenge) -> _Objection:
    name = table.setting.names[move.seat]
    if move.by == move.seat:
        return "rage.challenge", f"Only another player can challenge {name}'s card."
    if any(played.seat == move.seat for played in table.challengeable()):
        return None
    played = next((p for p in table.latest_trick.plays if p.seat == move.seat), None)
    if played is None:
        why = f"{name} has no card in this trick, and earlier tricks are closed."
    elif played.owed is None:
        why = f"{name} played {played.name} before there was a colour to follow."
    elif played.card.colour is played.owed:
        return "rage.challenge", f"{name} followed {played.owed} with {played.name}: no renege."
    elif is_free(played.card, table.setting.rules):
        return "rage.challenge", f"In this game {played.card.name} may be played at any time."
    elif table.in_last_trick:
        why = f"This is the last trick, so {played.name} was {name}'s only card."
    else:
        why = f"{name} has already been challenged for playing {played.name}."
    return "rage.challenge-window", why
