"""Rage in the lab: bids, corner cases, dials, exercises, endgames and ways of playing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from math import isclose
from types import MappingProxyType

from cardkit.bots.kernel import steady
from cardkit.core.cards import Card, Cards, Colour, written
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Move, Open, highest
from cardkit.core.options import Option, in_round, options, overridden
from cardkit.core.tally import Tally
from cardkit.core.words import counted, listed
from cardkit.lab.contracts import (
    Bidding,
    CornerCases,
    Dial,
    Dials,
    Endgame,
    Exercises,
    Measures,
    SampleCall,
    Settings,
    Start,
    lowest_sums,
)
from cardkit.rage.engine import scoring
from cardkit.rage.engine.cards import (
    ACTION_CARDS,
    BONUS,
    CHANGE,
    MAD,
    NUMBER_CARDS,
    OUT,
    WILD,
    copies,
    deck,
    hand_sizes,
)
from cardkit.rage.engine.formulas import LANGUAGE
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import PLAYS, Bid, Play
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import bid_points, score
from cardkit.rage.engine.start import new_game, position
from cardkit.rage.engine.tabletop import OnRageTable, bids_made
from cardkit.rage.engine.view import View

_TRUMP = Card(Colour.GREEN, 5)
_COLOURS = (Colour.RED, Colour.GREEN, Colour.BLUE)
_NUMBERS = tuple(card for card in NUMBER_CARDS if card.colour in _COLOURS and card != _TRUMP)
_SPARES = tuple(card for card in NUMBER_CARDS if card.colour not in _COLOURS)
_COUNTED = {f"{card.action}_cards": card for card in ACTION_CARDS}
# For each option, handfuls of action cards. One handful is dealt, as far as both decks hold it.
_HANDFULS: dict[str, tuple[Cards, ...]] = {
    "actions_any_time": tuple((card,) for card in ACTION_CARDS),
    "wilds_any_time": ((WILD,),),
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
_VALUES = tuple(option for option in options(Rules) if option.name.endswith("_points"))
_REACH = 20


class RageBidding(Bidding[Rules, Game, View]):
    def tricks(self, move: Move) -> int | None:
        return move.tricks if isinstance(move, Bid) else None

    def seated(
        self, rules: Rules, players: int, bids: Sequence[int], hand: Cards, trump: Card
    ) -> View:
        size, seat, cards = len(hand), len(bids), len(deck(rules).leftover([trump]))
        if size * players > cards:
            most = cards // players
            raise InputError(f"With {players} players a hand has at most {most} cards, not {size}.")
        if max(bids, default=0) > size:
            raise InputError(f"With {counted(size, 'card')} each, nobody can bid {max(bids)}.")
        hands = [hand if each == seat else ["?"] * size for each in range(players)]
        return position(hands, trump, rules=rules).play(*map(Bid, bids)).view(seat)


def _start(players: int, each: int, actions: Cards, chance: Chance) -> Start[Rules, Game]:
    cards = [*actions[: players * each], *chance.shuffled(_NUMBERS), *_SPARES]
    dealt, stock = chance.shuffled(cards[: players * each]), cards[players * each :][:4]
    hands = [dealt[seat::players] for seat in range(players)]
    return Start(lambda rules: position(hands, _TRUMP, stock, rules=rules))


def _tie(start: Start[Rules, Game], rules: Rules, chance: Chance) -> Start[Rules, Game] | None:
    """A tie is too rare to wait for. So play the cards first, then look for bids that make one."""
    game = start.under(rules.replace(bids="open"))
    players = len(game.names)
    game = game.play(*[Bid(0)] * players)
    while not game.is_over:
        game = game.play(_clashing_move(game, chance))
    tricks, scores = game.tricks_taken, game.scores

    def total(seat: int, bid: int) -> int:
        worth = partial(
            bid_points,
            game._round_rules,
            tricks=tricks[seat],
            cards=game.cards_dealt,
            players=players,
        )
        return scores[seat] - worth(0) + worth(bid)

    for maker, slip in product(range(players), (1, 2)):
        bids = [(took + slip) % (game.cards_dealt + 1) for took in tricks]
        bids[maker] = tricks[maker]
        totals = [total(seat, bid) for seat, bid in enumerate(bids)]
        is_barred = rules.bids == "uneven" and sum(bids) == game.cards_dealt
        if maker in highest(totals) and len(highest(totals)) > 1 and not is_barred:
            return Start(start.under, (*map(Bid, bids), *game.moves[players:]))
    return None


def _clashing_move(game: Game, chance: Chance) -> Move:
    if game.is_bidding:
        # Few tricks are likely, and some scoring rules tell only when a bid is made.
        bids = game.legal_moves()
        return chance.choice([*bids, *bids[:2]])
    challenges = game.view(chance.below(len(game.names))).out_of_turn_moves()
    if challenges and chance.happens(0.5):
        return chance.choice(challenges)
    if not (cards := game.view(game.actor).playable):
        return chance.choice(game.legal_moves())
    card = chance.choice(cards)
    if card != WILD or game._table.trick.bars_wild(game.rules):
        return PLAYS[card]
    twins = [played.counts_as for played in game.trick if played.counts_as.colour]
    return Play(WILD, chance.choice(twins or [Card(Colour.RED, 16)]))


class RageCornerCases(CornerCases[Rules, Game, View]):
    def move(self, game: Game, chance: Chance) -> Move:
        return _clashing_move(game, chance)

    def deal(
        self, pair: tuple[Rules, Rules], option: str, size: int, chance: Chance
    ) -> Start[Rules, Game] | None:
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
        return next(
            filter(None, (_tie(start, pair[0], chance) for _ in range(_TRIES_FOR_A_TIE))), None
        )


def _values_in_force(rules: Rules) -> list[Option]:
    unused = overridden(rules)
    return [option for option in _VALUES if option.name not in unused]


@lru_cache(maxsize=8)
def _revalued(rules: Rules, **worth: int) -> Rules:
    """Cached, as every square of a map asks for the same rules."""
    return rules.replace(**worth)


class RageDials(Dials[Rules, Game, View]):
    def counts(self, rules: Rules, settings: Settings) -> tuple[Dial, ...]:
        most = max(*rules.hand_sizes, 10)
        cards = settings.get("cards", rules.hand_sizes[0])
        fewest, most_players = rules.min_players, rules.max_players
        usual = describe(rules).nearest_player_count(rules)
        players = Dial("players", "Players", usual, fewest, most_players, "{} players".format)
        number = Dial("round", "Round", 1, 1, len(rules.hand_sizes), "round number {}".format)
        return (
            Dial("bid", "Bid", min(3, cards), 0, cards, "a bid of {}".format),
            Dial("tricks", "Tricks taken", min(4, cards), 0, cards, partial(counted, one="trick")),
            Dial("bonus", "Bonus cards taken", 0, 0, rules.bonus_cards, "{} Bonus".format),
            Dial("mad", "Mad cards taken", 0, 0, rules.mad_cards, "{} Mad".format),
            Dial("challenges", "Challenges lost", 0, 0, 5, partial(counted, one="lost challenge")),
            Dial(
                "cards",
                "Cards dealt to each",
                rules.hand_sizes[0],
                1,
                most,
                lambda n: f"{counted(n, 'card')} dealt",
            ),
            *(dial for dial in (players, number) if dial.name in LANGUAGE.uses(rules.scoring)),
        )

    def values(self, rules: Rules) -> tuple[Dial, ...]:
        dials = []
        for option in _values_in_force(rules):
            now = getattr(rules, option.name)
            reach = max(_REACH, abs(now))
            low, high = max(option.low, -reach), min(option.high, reach)
            dials.append(Dial(option.name, option.label, now, low, high))
        return tuple(dials)

    def itemise(self, rules: Rules, settings: Settings) -> Tally:
        if not settings["tricks"] and (settings["bonus"] or settings["mad"]):
            raise InputError(
                "A Bonus or a Mad comes only with a trick, so this round cannot happen."
            )
        worth = {option.name: settings[option.name] for option in _values_in_force(rules)}
        happened = {name: count for name, count in settings.items() if name not in worth}
        return scoring.itemise(rules=_revalued(rules, **worth), **happened)


def _best_bid() -> Iterator[SampleCall]:
    chance = Chance(1)
    for size in (1, 2, 3, 5):
        for rules in (Rules(), Rules.preset("fundex"), Rules(zero_bid_points=20)) * 6:
            cuts = [0, *sorted(chance.below(21) for _ in range(size)), 20]
            chances = [(cuts[n + 1] - cuts[n]) / 20 for n in range(size + 1)]
            worth = [
                sum(p * score(bid=bid, tricks=n, rules=rules) for n, p in enumerate(chances))
                for bid in range(size + 1)
            ]
            best = tuple(bid for bid, points in enumerate(worth) if isclose(points, max(worth)))
            yield SampleCall((chances, rules), best, f"The chances are {chances}, under {rules!r}.")


def _duck() -> Iterator[SampleCall]:
    for seed in range(4):
        game = new_game(4, seed, Rules(hand_sizes=(3, 6, 9)))
        while game.to_act is not None:
            view = game.view(game.to_act)
            if view.trick:
                losers = [c for c in view.playable if c.colour and not view.would_win(c)]
                top = max((card.number for card in losers), default=None)
                yield SampleCall(
                    (view,),
                    tuple(card for card in losers if card.number == top) or (None,),
                    f"Trump is {view.trump or 'cancelled'}, the trick so far is "
                    f"{written(played.counts_as for played in view.trick)}, "
                    f"and the hand is {written(view.hand)}.",
                )
            game = game.play(steady(view))


class RageExercises(Exercises[Rules, Game, View]):
    by_name = MappingProxyType({"best_bid": _best_bid, "duck": _duck})


class RageMeasures(Measures[Rules, Game, View]):
    name, label, column = "average_bid", "Average bid", "bid"
    last = "bid every trick"

    def choices(self, rules: Rules, players: int) -> list[list[str]]:
        return [[f"bid {n}" for n in range(size + 1)] for size in hand_sizes(rules, players)]


class RageEndgame(Endgame[Rules, Game, View]):
    proviso = ", unless challenges cost points"

    def rounds(self, rules: Rules) -> int:
        return len(rules.hand_sizes)

    def only_round(self, rules: Rules, number: int) -> Rules:
        scored = in_round(rules, number + 1, self.rounds(rules))
        return scored.replace(hand_sizes=[rules.hand_sizes[number]])

    def swing(self, rules: Rules, players: int, number: int, own: int = 1, rivals: int = 1) -> int:
        cards = hand_sizes(rules, players)[number]
        rules = in_round(rules, number + 1, self.rounds(rules))
        points = [
            [bid_points(rules, bid, tricks, cards, players) for bid in range(cards + 1)]
            for tricks in range(cards + 1)
        ]
        # A trick is taken with a card that has a colour, unless its leader can have it anyway.
        room = players if rules.colourless_trick == "leader" else players - 1
        # The tricks that need not go to these players: any, or only those that nobody takes.
        actions = len(deck(rules).cards) - len(NUMBER_CARDS)
        spare = cards if rivals < players - bool(own) else actions // players
        best = [
            own * (max(each) + min(tricks * room, rules.bonus_cards) * rules.bonus_points)
            for tricks, each in enumerate(points if own else points[:1])
        ]
        return max(
            most - least - min(theirs * room, rules.mad_cards) * rules.mad_points
            for theirs, least in lowest_sums([min(each) for each in points], rivals).items()
            for tricks, most in enumerate(best)
            if 0 <= cards - tricks - theirs <= spare
        )

    def tie_rule(self, rules: Rules) -> str:
        return "" if rules.tie_break == "shared" else "A tie goes to whoever made the most bids."

    def breaks_ties(self, counts: Mapping[str, int]) -> bool:
        return counts["bid"] == counts["tricks"]

    def tie_breakers(self, game: Open) -> Sequence[Sequence[bool]]:
        assert isinstance(game, OnRageTable)
        return bids_made(game)

    def tell(self, rounds: Sequence[Mapping[str, int]]) -> str:
        made = sum(each["bid"] == each["tricks"] for each in rounds)
        if len(rounds) > 1:
            said = f"makes {made or 'none'} of {len(rounds)} bids"
        else:
            bid, tricks = rounds[0]["bid"], rounds[0]["tricks"]
            said = f"makes a bid of {bid}" if made else f"bids {bid} but takes {tricks or 'none'}"
        taken = {name: sum(each[name] for each in rounds) for name in ("bonus", "mad")}
        extras = [f"{count} {name.title()}" for name, count in taken.items() if count]
        return f"{said}, with {listed(extras)}" if extras else said
