"""Tiny Rage positions, crowded with the cards that an option is about."""

from collections import Counter
from itertools import product

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.chance import Chance
from cardkit.core.game import Move, highest
from cardkit.core.parts.corners import Corners, Start
from cardkit.rage._cards import ACTION_CARDS, BONUS, CHANGE, MAD, NUMBER_CARDS, OUT, WILD, copies
from cardkit.rage._game import Game
from cardkit.rage._moves import PLAYS, Bid, Play
from cardkit.rage._rules import Rules
from cardkit.rage._scoring import made_points
from cardkit.rage._setup import position

_TRUMP = Card(Colour.GREEN, 5)
_COLOURS = (Colour.RED, Colour.GREEN, Colour.BLUE)
_NUMBERS = tuple(card for card in NUMBER_CARDS if card.colour in _COLOURS and card != _TRUMP)
_SPARES = tuple(card for card in NUMBER_CARDS if card.colour not in _COLOURS)
_COUNTED = {f"{card.action}_cards": card for card in ACTION_CARDS}

# For each option, handfuls of action cards. One handful is dealt, as far as both decks hold it.
_HANDFULS: dict[str, tuple[Cards, ...]] = {
    "actions_any_time": tuple((card,) for card in ACTION_CARDS),
    "wild_tie": ((WILD,),),
    "second_wild": ((WILD, WILD),),
    "out_lasts": ((OUT,),),
    "change_after_out": ((OUT, CHANGE),),
    "colourless_trick": ((MAD, BONUS, OUT, CHANGE) * 12,),
    "bonus_points": ((BONUS,),),
    "mad_points": ((MAD,),),
    "tie_break": ((BONUS,), (MAD,), (BONUS, MAD), (BONUS, BONUS), (BONUS, MAD, MAD)),
}
# For each size of position: extra players, and cards each.
_SHAPES = ((0, 1), (0, 2), (1, 2), (0, 3))
_TRIES_FOR_A_TIE = 5


def deal(pair: tuple[Rules, Rules], option: str, size: int, chance: Chance) -> Start | None:
    fewest, most = max(r.min_players for r in pair), min(r.max_players for r in pair)
    if option == "hand_sizes":
        return None
    if option in ("min_players", "max_players") or fewest > most:
        ends = [r.max_players if option == "max_players" else r.min_players for r in pair]
        return _start(max(ends) if option == "max_players" else min(ends), 1, (), chance)
    if card := _COUNTED.get(option):
        too_many = min(copies(card, rules) for rules in pair) + 1
        return _start(fewest, -(-too_many // fewest), (card,) * too_many, chance)
    extra, each = _SHAPES[size]
    stocked = Counter({card: min(copies(card, r) for r in pair) for card in ACTION_CARDS})
    actions = tuple((Counter(chance.choice(_HANDFULS.get(option, ((),)))) & stocked).elements())
    start = _start(min(fewest + extra, most), each, actions, chance)
    if option != "tie_break":
        return start
    return next(filter(None, (_tie(start, pair[0], chance) for _ in range(_TRIES_FOR_A_TIE))), None)


def _start(players: int, each: int, actions: Cards, chance: Chance) -> Start:
    cards = [*actions[: players * each], *chance.shuffled(_NUMBERS), *_SPARES]
    dealt, stock = chance.shuffled(cards[: players * each]), cards[players * each :][:4]
    hands = [dealt[seat::players] for seat in range(players)]
    return Start(lambda rules: position(hands, _TRUMP, stock, rules=rules))


def _tie(start: Start, rules: Rules, chance: Chance) -> Start | None:
    """A tie is too rare to wait for. So play the cards first, then look for bids that make one."""
    game = start.under(rules.replace(bids="open"))
    assert isinstance(game, Game)
    players = len(game.names)
    game = game.play(*[Bid(0)] * players)
    while not game.is_over:
        game = game.play(move(game, chance))
    tricks, scores = game.tricks_taken, game.scores
    # What each seat has without the points for its bid of 0.
    plain = [
        score - (rules.miss_points if took else rules.zero_bid_points)
        for score, took in zip(scores, tricks, strict=True)
    ]
    for maker, slip in product(range(players), (1, 2)):
        totals = [points + rules.miss_points for points in plain]
        totals[maker] = plain[maker] + made_points(rules, tricks[maker])
        bids = [(took + slip) % (game.cards_dealt + 1) for took in tricks]
        bids[maker] = tricks[maker]
        is_barred = rules.bids == "uneven" and sum(bids) == game.cards_dealt
        if maker in highest(totals) and len(highest(totals)) > 1 and not is_barred:
            return Start(start.under, (*map(Bid, bids), *game.moves[players:]))
    return None


def move(game: Game, chance: Chance) -> Move:
    if game.is_bidding:
        # Few tricks are likely, and some scoring rules tell only when a bid is made.
        bids = game.legal_moves()
        return chance.choice([*bids, *bids[:2]])
    challenges = game.view(chance.below(len(game.names))).out_of_turn_moves()
    if challenges and chance.happens(0.5):
        return chance.choice(challenges)
    if not (cards := game.view(game.to_act or 0).playable):
        return chance.choice(game.legal_moves())
    card = chance.choice(cards)
    if card != WILD or game._table.trick.bars_wild(game.rules):
        return PLAYS[card]
    twins = [played.counts_as for played in game.trick if played.counts_as.colour]
    return Play(WILD, chance.choice(twins or [Card(Colour.RED, 16)]))


PART = Corners(deal=deal, move=move)
