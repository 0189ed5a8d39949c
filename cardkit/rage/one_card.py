"""Rage's one-card round: its exact chances, counted, and the same round dealt and played.

Deals are far too many to list, so they are grouped by their *story*: the few cards that change
something. Once a colour is led, a number card, a Bonus or a Mad changes nothing unless it beats
yours, so such cards are left as blanks and counted at the end. ``Trick`` says who wins.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import comb, perm
from typing import NamedTuple

from cardkit.core.cards import Card, Cards, Colour, Deck
from cardkit.core.chance import Chance
from cardkit.core.errors import InputError
from cardkit.core.options import in_round
from cardkit.lab.one_card import CardGroup, Holding, OneCard
from cardkit.rage.engine.cards import BONUS, CHANGE, HIGHEST_WILD, MAD, OUT, WILD
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import Play
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import score
from cardkit.rage.engine.start import position
from cardkit.rage.engine.tricks import Trick
from cardkit.rage.engine.view import View

_OTHER, _YOU = 0, 1
_MOST_STORIES = 60_000


def best_wild(trump: Colour | None, led: Colour | None, first_trump: Colour | None) -> Card:
    """What a Wild is declared to be by a player who wants the trick."""
    return Card(trump or led or first_trump, HIGHEST_WILD)


class _Story(NamedTuple):
    """After a Change, ``trump`` is None until something depends on it and a card is ``turned``.
    ``used`` counts the cards of each kind that have been played or turned."""

    trick: Trick
    trump: Colour | None
    out: bool
    used: tuple[int, ...]
    turned: int = 0
    blanks: int = 0


_Ways = Iterator[tuple[_Story, int]]


class ExactCount:
    """The count for your card, when the others' hands and the stock are the ``unseen``."""

    def __init__(self, held: Holding[Rules], unseen: Cards) -> None:
        self._card, self._trump, self._rules = held.card, held.trump, held.rules
        self._seat, self._players = held.seat, held.players
        alike: dict[object, Card] = {}
        self._stand_in = {each: alike.setdefault(self._kind(each), each) for each in unseen}
        copies = Counter(self._stand_in[each] for each in unseen)
        self._kinds, self._copies = tuple(copies), tuple(copies.values())
        self._numbered = [kind for kind, each in enumerate(self._kinds) if each.colour]
        self._harmless = cache(self._harmless_kinds)

    def chance(self) -> Fraction:
        others = self._players - 1
        return self._count(self._start(), [None] * others) / perm(sum(self._copies), others)

    def against(self, other: Card) -> Fraction:
        """With two players, the chance when the other holds this card."""
        return self._count(_use(self._start(), self._kinds.index(self._stand_in[other])), [other])

    def _count(self, start: _Story, others: Sequence[Card | None]) -> Fraction:
        """The ways to take the trick from the others' cards, where None may be any card."""
        stories, turns = Counter({start: 1}), [(_OTHER, card) for card in others]
        turns.insert(self._seat, (_YOU, self._card))
        for who, card in turns:
            later: Counter[_Story] = Counter()
            for story, ways in stories.items():
                for after, more in self._play(story, who, card) if card else self._any(story):
                    later[after] += ways * more
            stories = later
            if len(stories) > _MOST_STORIES:
                raise InputError(
                    f"With {len(turns)} players and so many action cards there are too many cases "
                    "to count exactly. Try fewer players."
                )
        return self._wins(stories)

    def _kind(self, card: Card) -> object:
        if card.colour:
            return card.colour, card.colour is self._card.colour and card > self._card
        return BONUS if card == MAD else card

    def _start(self) -> _Story:
        return _Story(Trick(), self._trump.colour, False, (0,) * len(self._kinds))

    def _any(self, story: _Story) -> _Ways:
        """Another player plays whatever they were dealt."""
        is_led = story.trick.led_colour is not None
        if is_led:
            yield story._replace(blanks=story.blanks + 1), 1
        for kind, card in enumerate(self._kinds):
            left = self._copies[kind] - story.used[kind]
            if left and (not is_led or card in (WILD, CHANGE, OUT)):
                for after, ways in self._play(_use(story, kind), _OTHER, card):
                    yield after, left * ways

    def _play(self, story: _Story, who: int, card: Card) -> _Ways:
        trick = story.trick
        if card == WILD and not trick.bars_wild(self._rules):
            for known, ways in self._turn(story):
                declared = best_wild(known.trump, trick.led_colour, self._trump.colour)
                yield known._replace(trick=trick.add(who, card, declared)), ways
            return
        if card == OUT:
            story = story._replace(trump=None, out=True)
        elif card == CHANGE and (self._rules.change_after_out or not story.out):
            story = story._replace(trump=None, out=False)
        # Of the cards with no colour only the first is kept: its player may get the trick.
        if card.colour or not trick.plays:
            story = story._replace(trick=trick.add(who, card if card.colour else BONUS))
        yield story, 1

    def _turn(self, story: _Story) -> _Ways:
        if story.trump or story.out:
            yield story, 1
            return
        for kind in self._numbered:
            if left := self._copies[kind] - story.used[kind]:
                colour = self._kinds[kind].colour
                yield _use(story, kind)._replace(trump=colour, turned=story.turned + 1), left

    def _harmless_kinds(self, trick: Trick, trump: Colour | None) -> list[int] | None:
        """The number cards that leave you the trick, or None if you have lost it already."""
        if trick.taker(trump, self._rules) != _YOU:
            return None
        return [
            kind
            for kind in self._numbered
            if trick.add(_OTHER, self._kinds[kind]).taker(trump, self._rules) == _YOU
        ]

    def _wins(self, stories: Counter[_Story]) -> Fraction:
        """Fill the blanks with harmless cards. A turned card comes from the number cards that
        are in nobody's hand, so its chance depends on how many of the blanks are number cards."""
        points = [kind for kind, card in enumerate(self._kinds) if card in (BONUS, MAD)]
        endings: Counter[tuple[int, ...]] = Counter()
        for story, ways in stories.items():
            for end, more in self._turn(story):
                harmless = self._harmless(end.trick, end.trump)
                if harmless is not None:
                    left = [
                        sum(self._copies[kind] - end.used[kind] for kind in kinds)
                        for kinds in (harmless, points, self._numbered)
                    ]
                    endings[*left, end.turned, end.blanks] += ways * more
        total = Fraction(0)
        for (safe, idle, numbers, turned, blanks), ways in endings.items():
            for n in range(max(0, blanks - idle), min(blanks, safe) + 1):
                fillings = comb(blanks, n) * perm(safe, n) * perm(idle, blanks - n)
                total += Fraction(ways * fillings, perm(numbers + turned - n, turned))
        return total


def _use(story: _Story, kind: int) -> _Story:
    used = story.used
    return story._replace(used=(*used[:kind], used[kind] + 1, *used[kind + 1 :]))


def _label(other: Card, card: Card, trump: Card) -> str:
    if not other.colour:
        return "a Bonus or a Mad" if other in (BONUS, MAD) else other.name
    if other.colour is card.colour:
        return f"a {'higher' if other.number > card.number else 'lower'} {other.colour}"
    return f"a trump ({other.colour})" if other.colour is trump.colour else "another colour"


def play_out(game: Game) -> Game:
    """Play each seat's one card, as ``RageOneCard.assumptions`` says."""
    first_trump = game.trump
    for (card,) in game.hands:
        declares = card == WILD and not game._table.trick.bars_wild(game.rules)
        declared = best_wild(game.trump, game.led_colour, first_trump) if declares else None
        game = game.play(Play(card, declared))
    return game


class RageOneCard(OneCard[Rules, Game, View]):
    assumptions = (
        "Every card that you cannot see is equally likely to be in any other hand. "
        "The other bids are left out, though at a table they are a clue.",
        "A Wild is played to win: as 16 of trump or, with no trump, of the led colour "
        "(with neither, of the colour that was turned up).",
        "A Change turns a new trump from the cards that nobody holds, and an Out cancels trump.",
        "Points for Bonus and Mad are left out. They are the same whatever you bid.",
    )
    rule_ids = ("rage.deck", "rage.win-led", "rage.win-trump", "rage.no-win", "rage.no-colour")
    example = (Card(Colour.RED, 9), Card(Colour.GREEN, 5))
    example_note = "A Wild is played to beat you."

    def chance(self, held: Holding[Rules]) -> Fraction:
        return ExactCount(held, held.unseen).chance()

    def cases(self, held: Holding[Rules]) -> tuple[CardGroup, ...]:
        """
        >>> for case in RageOneCard().cases(Holding(Rules(), *RageOneCard.example)):
        ...     print(case.label, len(case.cards), case.chance)
        a lower red 9 1
        a higher red 6 0
        another colour 64 1
        a trump (green) 15 0
        a Wild 2 0
        a Change 3 1
        an Out 3 1
        a Bonus or a Mad 4 1
        """
        count, colour = ExactCount(held, held.unseen), held.card.colour
        groups: dict[str, list[Card]] = {}
        for other in sorted(held.unseen, key=lambda it: not it.colour or it.colour is not colour):
            groups.setdefault(_label(other, held.card, held.trump), []).append(other)
        return tuple(
            CardGroup(label, tuple(cards), count.against(cards[0]))
            for label, cards in groups.items()
        )

    def played(self, held: Holding[Rules], seed: int = 0, against: Cards = ()) -> Game:
        """You bid 1, as do the others with a trump or a Wild."""
        cards = [*against, *Chance(seed).shuffled(Deck(held.unseen).leftover(against))]
        dealt, stock = cards[: held.players - 1], cards[held.players - 1 :]
        bids = [int(each == WILD or each.colour is held.trump.colour) for each in dealt]
        dealt.insert(held.seat, held.card)
        bids.insert(held.seat, 1)
        rules = held.rules.replace(min_players=2, bids="open")
        return play_out(position([[it] for it in dealt], held.trump, stock, bids, rules=rules))

    def points(self, rules: Rules, bid: int, tricks: int, players: int = 2) -> int:
        return score(bid=bid, tricks=tricks, cards=1, players=players, rules=in_round(rules, 1, 1))

    def took(self, game: Game, seat: int) -> bool:
        return game.tricks_taken[seat] == 1
