"""Counting the deals in which one card takes the only trick of a round.

Deals are far too many to list, so they are grouped by their *story*: the few cards that change
something. Once a colour is led, a number card, a Bonus or a Mad changes nothing unless it beats
yours, so such cards are left as blanks and counted at the end. ``Trick`` says who wins.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb, perm
from typing import NamedTuple

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.errors import InputError
from cardkit.rage._cards import BONUS, CHANGE, HIGHEST_WILD, MAD, OUT, WILD
from cardkit.rage._rules import Rules
from cardkit.rage._tricks import Trick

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


class Count:
    """The count for your ``card``, when the others' hands and the stock are the ``unseen``."""

    def __init__(self, card: Card, trump: Card, unseen: Cards, rules: Rules) -> None:
        self._card, self._trump, self._unseen, self._rules = card, trump, unseen, rules
        alike: dict[object, Card] = {}
        self._stand_in = {each: alike.setdefault(self._kind(each), each) for each in unseen}
        held = Counter(self._stand_in[each] for each in unseen)
        self._kinds, self._copies = tuple(held), tuple(held.values())
        self._numbered = [kind for kind, each in enumerate(self._kinds) if each.colour]
        self._harmless = cache(self._harmless_kinds)

    def chance(self, seat: int, players: int) -> Fraction:
        stories = Counter({self._start(): 1})
        for place in range(players):
            later: Counter[_Story] = Counter()
            for story, ways in stories.items():
                steps = self._play(story, _YOU, self._card) if place == seat else self._any(story)
                for after, more in steps:
                    later[after] += ways * more
            stories = later
            if len(stories) > _MOST_STORIES:
                raise InputError(
                    f"With {players} players and so many action cards there are too many cases "
                    "to count exactly. Try fewer players."
                )
        return self._wins(stories) / perm(len(self._unseen), players - 1)

    def against(self, other: Card, seat: int) -> Fraction:
        """With two players, the chance when the other holds this card."""
        kind = self._kinds.index(self._stand_in[other])
        stories = Counter({_use(self._start(), kind): 1})
        turns = [(_YOU, self._card), (_OTHER, other)]
        for who, card in turns[::-1] if seat else turns:
            later: Counter[_Story] = Counter()
            for story, ways in stories.items():
                for after, more in self._play(story, who, card):
                    later[after] += ways * more
            stories = later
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
