"""Rage's one-card round: its exact chances, counted, and the same round dealt and played.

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
from cardkit.core.chance import Chance, read_seed
from cardkit.core.errors import InputError, whole_number
from cardkit.core.options import in_round, read_rules
from cardkit.core.words import capital
from cardkit.lab.one_card import CardGroup, OneCard
from cardkit.rage.engine.cards import BONUS, CHANGE, EVERY_KIND, HIGHEST_WILD, MAD, OUT, WILD, deck
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import Play
from cardkit.rage.engine.rules import CLASSIC, Rules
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


class _ExactCount:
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


def _read(
    card: Card | str, trump: Card | str, rules: Rules, seen: Cards | str = ()
) -> tuple[Card, Card, Cards]:
    card, trump = EVERY_KIND.read(card), EVERY_KIND.read(trump)
    if not trump.colour:
        raise InputError(f"{capital(trump.name)} cannot be trump. Give a number card, such as G5.")
    return card, trump, deck(rules).leftover([card, trump, *EVERY_KIND.read_many(seen)])


def _read_table(seat: int, players: int, rules: Rules) -> tuple[int, int]:
    # Two players are allowed under any rules: that is the case that can be counted by hand.
    players = whole_number("The number of players", players, 2, rules.max_players)
    return whole_number("A seat", seat, 0, players - 1), players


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

    def chance(
        self,
        card: Card | str,
        trump: Card | str,
        *,
        seat: int = 0,
        players: int = 2,
        rules: Rules | str | None = None,
        seen: Cards | str = (),
    ) -> Fraction:
        """The chance of taking the trick. ``seen`` are cards known to be in nobody's hand.

        >>> RageOneCard().chance("G12", "G5")
        Fraction(101, 106)
        """
        rules = read_rules(rules, CLASSIC)
        card, trump, unseen = _read(card, trump, rules, seen)
        seat, players = _read_table(seat, players, rules)
        if sum(1 for each in unseen if each.colour) < players:
            raise InputError(f"At least {players} number cards must be left unseen.")
        return _ExactCount(card, trump, unseen, rules).chance(seat, players)

    def cases(
        self,
        card: Card | str,
        trump: Card | str,
        *,
        seat: int = 0,
        rules: Rules | str | None = None,
    ) -> tuple[CardGroup, ...]:
        """What the other of two players may hold.

        >>> for case in RageOneCard().cases("R9", "G5"):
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
        rules = read_rules(rules, CLASSIC)
        card, trump, unseen = _read(card, trump, rules)
        seat, _ = _read_table(seat, 2, rules)
        count = _ExactCount(card, trump, unseen, rules)
        groups: dict[str, list[Card]] = {}
        for other in sorted(
            unseen, key=lambda each: not each.colour or each.colour is not card.colour
        ):
            groups.setdefault(_label(other, card, trump), []).append(other)
        return tuple(
            CardGroup(label, tuple(cards), count.against(cards[0], seat))
            for label, cards in groups.items()
        )

    def played(
        self,
        card: Card | str,
        trump: Card | str,
        *,
        seat: int = 0,
        players: int = 2,
        rules: Rules | str | None = None,
        seed: int = 0,
        bid: int = 1,
        against: Cards = (),
    ) -> Game:
        """One such round, to its end. The others bid 1 with a trump or a Wild."""
        rules = read_rules(rules, CLASSIC)
        card, trump, unseen = _read(card, trump, rules, against)
        seat, players = _read_table(seat, players, rules)
        cards = [*against, *Chance(read_seed(seed)).shuffled(unseen)]
        held = [*cards[:seat], card, *cards[seat : players - 1]]
        game = position(
            [[each] for each in held],
            trump,
            stock=cards[players - 1 :],
            bids=[
                bid if place == seat else int(each == WILD or each.colour is trump.colour)
                for place, each in enumerate(held)
            ],
            rules=rules.replace(min_players=2, bids="open"),
        )
        return play_out(game)

    def points(self, rules: Rules, bid: int, tricks: int, players: int = 2) -> int:
        return score(bid=bid, tricks=tricks, cards=1, players=players, rules=in_round(rules, 1, 1))

    def break_even(self, rules: Rules | str | None = None) -> Fraction | None:
        """
        >>> RageOneCard().break_even("classic"), RageOneCard().break_even("fundex")
        (Fraction(1, 2), Fraction(1, 3))
        """
        rules = read_rules(rules, CLASSIC)
        risked = self.points(rules, 0, 0) - self.points(rules, 1, 0)
        gained = self.points(rules, 1, 1) - self.points(rules, 0, 1)
        return (
            Fraction(risked, risked + gained) if risked + gained and risked * gained >= 0 else None
        )

    def took(self, game: Game, seat: int) -> bool:
        return game.tricks_taken[seat] == 1
