"""Rage's coach: one sentence for a move, on how the bid stands and what the move does about it.

Every claim is a fact that the seat can check on the table. Only what the coach ``suspects`` from
the bids is an estimate, and it says "probably".
"""

from collections.abc import Callable, Sequence
from statistics import fmean

from cardkit.bots.coach import Coach
from cardkit.core.cards import Card, Cards, Colour, named
from cardkit.core.game import Move
from cardkit.core.words import capital, counted, listed
from cardkit.rage.engine.cards import BONUS, CHANGE, MAD, OUT, WILD
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.legality import legal_bids
from cardkit.rage.engine.moves import Bid, Play
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import bid_points
from cardkit.rage.engine.tricks import Played, of_colour
from cardkit.rage.engine.view import View
from cardkit.rage.kernel.sampler import imagined_hands

_HIGH = 12
_LOW = 5
_MOST_NAMED = 2
_FEW = 9
"""With no more cards than this in the other hands, a lead often finds nobody able to follow."""

# The bids are worth a word when they make something probable, and far more so than it was.
_PROBABLE, _MORE_PROBABLE = 0.65, 0.2
_DEALS = 100
_SPELT = dict(enumerate(["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"], 2))


class RageCoach(Coach[Rules, Game, View]):
    def advise(self, view: View, move: Move) -> str:
        """
        >>> from cardkit import rage
        >>> game = rage.position(["R9 B1", "R8 R12"], trump="G5", bids=[1, 0]).play("R9")
        >>> RageCoach().advise(game.view(1), game.legal_moves()[0])
        'Play red 8, to lose this trick on purpose.'
        """
        if isinstance(move, Bid):
            return _advise_bid(view, move.tricks)
        assert isinstance(move, Play)
        if len(view.legal_moves()) == 1:
            return f"Play {move.card.name}: it is the only card you may play."
        return f"{capital(move.label)}{_purpose(view, move)}."

    def why(self, view: View, move: Move) -> str:
        """
        >>> from cardkit import rage
        >>> game = rage.position(["R9 B1", "R8 R12"], trump="G5", bids=[1, 0]).play("R9")
        >>> RageCoach().why(game.view(1), game.legal_moves()[0])
        'You bid 0 and have no trick yet, and red 8 stays under red 9.'
        """
        if isinstance(move, Bid):
            return _why_bid(view, move.tricks)
        assert isinstance(move, Play)
        if len(view.legal_moves()) == 1:
            return f"{capital(move.card.name)} is the only card you may play."
        return f"{_standing(view)}, {_effect(view, move)}."

    def suspects(self, view: View, move: Move) -> str:
        if isinstance(move, Bid):
            strong = [card for card in view.hand if _is_trump(view, card) or card.number >= _HIGH]
            best = max(view.hand, key=lambda card: _strength(view, card))
            rivals, hopes, fears = len(view.names) - 1, move.tricks > 0, move.tricks < len(strong)
        else:
            assert isinstance(move, Play)
            best, hopes = move.card, _needed(view) > 0
            rivals, fears = len(view.names) - 1 - len(view.trick), not _needed(view)
            if not (_is_trump(view, best) and view.would_win(move) and view.playable[1:]):
                return ""
        seats = [(view.seat + step + 1) % len(view.names) for step in range(rivals)]
        if not view.trump or best == WILD or all(view.bids[seat] is None for seat in seats):
            return ""
        return _told_by_bids(view, seats, best, hopes, fears) if hopes or fears else ""

    def penalty(self, view: View, move: Move) -> int:
        is_renege = isinstance(move, Play) and move.renege
        return -view.rules.challenge_points if is_renege else 0

    def missed_bid(self, view: View) -> int | None:
        return view.bid if _needed(view) else None

    def when(self, view: View) -> str:
        return "the bid" if view.is_bidding else f"trick {view.cards_dealt - len(view.hand) + 1}"

    def cards(self, move: Move) -> Cards:
        return (move.card,) if isinstance(move, Play) else ()

    def one_round(self, view: View) -> Rules:
        return view.rules.replace(hand_sizes=(view.cards_dealt,))


def _is_trump(view: View, card: Card) -> bool:
    return card == WILD or (card.colour is not None and card.colour is view.trump)


def _told_by_bids(view: View, seats: Sequence[int], best: Card, hopes: bool, fears: bool) -> str:
    """What the bids of ``seats`` say of their trumps. Few speak for a move that ``hopes`` for a
    trick, and many for one that ``fears`` to lose with a strong card."""

    def trumps_out(*, reads_bids: bool) -> list[list[Card]]:
        deals = imagined_hands(view, _DEALS, reads_bids=reads_bids)
        return [[c for seat in seats for c in hands[seat] if _is_trump(view, c)] for hands in deals]

    def is_told(claim: Callable[[list[Card]], bool]) -> bool:
        return fmean(map(claim, read)) >= max(_PROBABLE, fmean(map(claim, blind)) + _MORE_PROBABLE)

    def is_beaten(trumps: list[Card]) -> bool:
        return any(_strength(view, card) > _strength(view, best) for card in trumps)

    read, blind = trumps_out(reads_bids=True), trumps_out(reads_bids=False)
    usual = fmean(map(len, blind))
    bids = {seat: bid for seat in seats if (bid := view.bids[seat]) is not None}
    high = {seat: bid for seat, bid in bids.items() if bid} or bids
    danger = "a higher trump" if _is_trump(view, best) else "a trump"
    if fears and is_told(is_beaten):
        return f"{_who_bid(view, high)}, so {danger} is probably out."
    if hopes and is_told(lambda trumps: not is_beaten(trumps)):
        nobody = "nobody after you" if view.trick else "nobody"
        return f"{_who_bid(view, bids)}, so probably {nobody} holds {danger}."
    if view.is_bidding and fears and is_told(lambda trumps: len(trumps) > usual):
        return f"{_who_bid(view, high)}, so more trumps than usual are probably out."
    if view.is_bidding and hopes and is_told(lambda trumps: len(trumps) < usual):
        return f"{_who_bid(view, bids)}, so fewer trumps than usual are probably out."
    return ""


def _who_bid(view: View, bids: dict[int, int]) -> str:
    (seat, bid), *others = bids.items()
    if not others:
        return f"{view.names[seat]} bid {bid}"
    tricks = bid if set(bids.values()) == {bid} else f"{sum(bids.values())} in all"
    return f"{_SPELT.get(len(bids), len(bids))} players bid {tricks}"


def _barred(view: View) -> int | None:
    """The bid that would make the bids add up, where the last bidder may not."""
    allowed = legal_bids(view._table)
    return next((bid for bid in range(view.cards_dealt + 1) if bid not in allowed), None)


def _points(view: View, bid: int, tricks: int) -> int:
    return bid_points(view._round_rules, bid, tricks, view.cards_dealt, len(view.names))


def _plays_last(view: View) -> bool:
    return len(view.trick) == len(view.names) - 1


def _advise_bid(view: View, bid: int) -> str:
    barred = _barred(view)
    start = f"Bid {bid}" if barred is None else f"You may not bid {barred}, so bid {bid}"
    scores = [
        _points(view, bid, tricks)
        for tricks in range(max(bid - 1, 0), min(bid + 1, view.cards_dealt) + 1)
    ]
    made = scores.pop(min(bid, 1))
    if made <= max(scores):
        return f"{start}: with this scoring, making your bid is not what counts."
    if not bid:
        return f"{start}, and try to lose every trick."
    cards = sorted(view.hand, key=lambda card: _strength(view, card), reverse=True)[:bid]
    if bid > _MOST_NAMED or any(map(_never_wins, cards)):
        return f"{start}, and try to take {counted(bid, 'trick')} with your strongest cards."
    return f"{start}, and try to take {'tricks' if bid > 1 else 'a trick'} with {named(cards)}."


def _purpose(view: View, play: Play) -> str:
    """What a card is played for, as the end of a sentence."""
    card, needed, wins = play.declared or play.card, _needed(view), view.would_win(play)
    if wins and _plays_last(view):
        return ", and take this trick"
    is_likely = wins and card.colour is not None
    if is_likely and view.winning is None:
        is_likely = not _is_low(view, card)
    if not needed and is_likely:
        return ", and hope that somebody beats it"
    if not needed:
        return ", and try to lose this trick" if wins else ", to lose this trick on purpose"
    cannot_wait = needed == len(view.hand) or play.card == _strongest(view)
    if is_likely or (wins and cannot_wait):
        return ", and try to take this trick"
    if _strength(view, strongest := _strongest(view)) > _strength(view, play.card):
        return f", and save {strongest.name} for a later trick"
    return ", and let this trick go"


def _why_bid(view: View, bid: int) -> str:
    trumps = of_colour(view.hand, view.trump)
    others = [card for card in view.hand if card.colour and card not in trumps]
    high = [card for card in others if card.number >= _HIGH]
    wilds = view.hand.count(WILD)
    held = [f"{counted(len(trumps), 'trump')} ({named(trumps)})"] if trumps else []
    if view.trump and not trumps:
        held.append("no trump")
    if wilds:
        held.append(counted(wilds, "Wild"))
    kind = "other high card" if trumps else "high card"
    if high:
        held.append(f"{counted(len(high), kind)} ({named(high)})")
    elif others:
        no_card = "no other card" if trumps else "no card"
        held.append(f"{no_card} above {max(card.number for card in others)}")
    ducks = sum(card.number <= _LOW for card in others) + sum(map(_never_wins, view.hand))
    if ducks and (bid < len(trumps) + len(high) + wilds or not held):
        held.append(f"{counted(ducks, 'low or colourless card')} to lose with")
    leads = view._table.setting.left_of(view.dealer) == view.seat
    hold = "lead and hold" if leads else "hold"
    rivals = f"Against {counted(len(view.names) - 1, 'player')} you {hold}"
    aim = f"aim for {counted(bid, 'trick')}" if bid else "aim to take no trick"
    out = len(view.hand) * (len(view.names) - 1)
    barred = "" if _barred(view) is None else f", and a bid of {_barred(view)} is barred"
    few = f", and with only {counted(out, 'card')} in the other hands a lead often wins"
    counts_on_leads = bid > len(trumps) + wilds and (leads or bid > 1) and out <= _FEW
    return f"{rivals} {listed(held)}{few if counts_on_leads else ''}{barred}, so {aim}."


def _never_wins(card: Card) -> bool:
    return not card.colour and card != WILD


def _needed(view: View) -> int:
    return (view.bid or 0) - view.tricks_taken[view.seat]


def _standing(view: View) -> str:
    needed, left = _needed(view), len(view.hand)
    if needed == 0 and view.bid:
        return f"You have the {counted(view.bid, 'trick')} you bid"
    if needed == 0:
        return "You bid 0 and have no trick yet"
    if not 0 < needed <= left:
        missed = "You are already over your bid" if needed < 0 else "Your bid is out of reach"
        tricks = view.tricks_taken[view.seat]
        now, more = (_points(view, view.bid or 0, each) for each in (tricks, tricks + 1))
        return f"{missed} (a trick still scores)" if more > now else missed
    if needed == left:
        return "You need every trick that is left"
    return f"You need {counted(needed, 'more trick')}"


def _effect(view: View, play: Play) -> str:
    card = play.declared or play.card
    name = f"a Wild as {card.name}" if play.declared else card.name
    if not card.colour:
        return _action(view, card)
    best = view._table.trick.best(view.trump, view.rules)
    if best is None and _plays_last(view):
        return f"{'and' if _needed(view) else 'but'} {name} takes this trick for certain"
    if best is None:
        return _low_lead(view, play) or f"and {_lead(view, play, card.colour, name)}"
    if view.would_win(play):
        return _winning(view, play, name, best)
    return _losing(view, play, name, best)


def _unseen(view: View, colour: Colour) -> list[int]:
    """The numbers of a colour that may be in other hands."""
    return [card.number for card in view.unseen if card.colour is colour]


def _is_low(view: View, card: Card) -> bool:
    """Whether most of the unseen cards of its colour beat it."""
    rivals = [other.number for other in view.unseen if other.colour is card.colour]
    return 2 * sum(number > card.number for number in rivals) > len(rivals)


def _low_lead(view: View, play: Play) -> str:
    """For a lead that will probably lose, from a seat that still wants tricks."""
    if play.declared or not _needed(view) or not _is_low(view, play.card):
        return ""
    if (strongest := _strongest(view)) == play.card:
        return f"and {strongest.name} is your strongest card"
    return f"but playing {play.card.name} first saves {strongest.name} for a later trick"


def _lead(view: View, play: Play, colour: Colour, name: str) -> str:
    card, unseen = play.declared or play.card, _unseen(view, colour)
    higher = sum(number > card.number for number in unseen)
    if colour is view.trump:
        name += ", a trump"
    if not higher:
        return f"nobody else can hold a higher {colour} than {name}"
    if higher == len(unseen):
        return f"every {colour} that you have not seen is higher than {name}"
    is_few, is_last = 2 * higher < len(unseen), of_colour(view.hand, colour) == (play.card,)
    if is_last and is_few == (_needed(view) == 0) and colour is not view.trump:
        return f"{name} is your only {colour}, so later you can play anything on {colour}"
    count = f"{'only ' if is_few else ''}{higher} of the {len(unseen)} {colour} cards"
    return f"{count} that you have not seen {'is' if higher == 1 else 'are'} higher than {name}"


def _winners(view: View) -> Cards:
    """The playable cards that could be winning once played."""
    wins = (move for move in view.legal_moves() if isinstance(move, Play) and view.would_win(move))
    return tuple(dict.fromkeys(play.card for play in wins))


def _strength(view: View, card: Card) -> tuple[bool, bool, int]:
    return card == WILD, bool(view.trump) and card.colour is view.trump, card.number


def _strongest(view: View) -> Card:
    return max(view.playable, key=lambda card: _strength(view, card))


def _winning(view: View, play: Play, name: str, best: Played) -> str:
    card, winners = play.declared or play.card, _winners(view)
    to_come = len(view.names) - len(view.trick) - 1
    does = "beats" if card.colour is best.counts_as.colour else "trumps"
    does = f"{does} {best.name}" if to_come else "takes this trick for certain"
    if _needed(view) == 0:
        if len(winners) == len(view.playable) and WILD not in winners:
            return f"but every card you may play beats {best.name}, so {_rid(view, play.card)}"
        return f"but {name} {does}{_prize(view)}"
    if len(winners) > 1 and play.card == min(winners, key=lambda each: _strength(view, each)):
        return f"and {name} is your cheapest card that {does}{_prize(view)}"
    if to_come and card.colour and max(_unseen(view, card.colour), default=0) < card.number:
        return f"and {name} {does}, with no higher {card.colour} left in other hands"
    waiting = f", with {counted(to_come, 'player')} still to come" if to_come else ""
    return f"and {name} {does}{_prize(view) or waiting}"


def _prize(view: View) -> str:
    trick, rules = view._table.trick, view.rules
    worth = trick.copies(BONUS) * rules.bonus_points + trick.copies(MAD) * rules.mad_points
    return f", with {counted(worth, 'Bonus point')} to be had" if worth > 0 else ""


def _rid(view: View, card: Card) -> str:
    by_strength = sorted(view.playable, key=lambda each: _strength(view, each))
    if card == by_strength[0]:
        return f"{card.name}, the weakest, is the one to play"
    return f"get rid of {card.name}{', the strongest' if card == by_strength[-1] else ''}"


def _losing(view: View, play: Play, name: str, best: Played) -> str:
    card, winners = play.declared or play.card, _winners(view)
    misses = "stays under" if card.colour is best.counts_as.colour else "does not beat"
    misses = f"{misses} {best.name}"
    if view._table.trick.copies(MAD) and view.rules.mad_points:
        misses += " in a trick that holds a Mad"
    if _needed(view) == 0:
        losers = [each for each in view.playable if each.colour and each not in winners]
        if len(losers) > 1 and play.card == max(losers, key=lambda each: _strength(view, each)):
            return f"and {name} is your strongest card that {misses}"
        return f"and {name} {misses}"
    if not winners:
        return f"but nothing you may play beats {best.name}, so {_spare(view, play.card, name)}"
    if kept := [each for each in winners if each != play.card]:
        saved = max(kept, key=lambda each: _strength(view, each))
        return f"but {name} {misses} and saves {saved.name} for a later trick"
    return f"but {name} {misses}"


def _spare(view: View, card: Card, name: str) -> str:
    strongest = _strongest(view)
    if _strength(view, strongest) > _strength(view, card):
        return f"play {name} and keep {strongest.name}"
    return f"let {name} go"


def _action(view: View, card: Card) -> str:
    rules, trump = view.rules, view._table.now.trump
    start = f"{'and' if _needed(view) == 0 else 'but'} {card.name}"
    can_win = rules.colourless_trick == "leader" and not view.trick
    loses = "loses to any card with a colour" if can_win else "cannot take this trick"
    trumps = len(of_colour(view.hand, view.trump))
    if card == MAD and rules.mad_points:
        return f"{start} {loses}, and costs the taker {counted(-rules.mad_points, 'point')}"
    if trump.colour and card in (OUT, CHANGE):
        does = "cancels trump" if card == OUT else "turns up a new trump card"
        holding = counted(trumps, "trump") if trumps else "no trump"
        return f"{start} {loses}, and {does} while you hold {holding}"
    strongest = _strongest(view)
    if _needed(view) and not _never_wins(strongest):
        return f"{start} {loses}, and saves {strongest.name} for a later trick"
    return f"{start} {loses}"
