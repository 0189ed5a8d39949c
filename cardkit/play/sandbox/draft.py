"""A position while it is being set up: the slots of a game's form, and what is entered in them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardkit.core.cards import Cards, Colour
from cardkit.core.options import RuleSet
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.positions import MOST_POINTS, UNKNOWN

DEALER, GONE = "dealer", "gone"
"""The keys of two slots that every game has once its round is under way."""

_MOST_GONE = 156
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,6}")


@dataclass(frozen=True)
class Word:
    """A button that enters ``value``, such as a bid or a colour. The value "" empties the slot."""

    label: str
    value: str
    colour: Colour | None = None


@dataclass(frozen=True)
class Slot:
    """One thing to enter, for a ``seat`` or for the whole table. Its entries are text.

    It takes up to ``most`` of these ``cards``, or one of these ``words``, or a number in ``span``.
    A card that it ``declares`` needs a second one, as in "wild=R16". It ``has_unknowns`` if it
    takes "?", and ``implied`` more of those are there without being entered. ``empty`` is shown
    while it has no entry, ``captions`` stand under its cards, and ``help`` says what to tap.
    ``noun`` follows a player's name where the label cannot: "Ben's tricks taken".
    """

    key: str
    label: str
    seat: int | None = None
    help: str = ""
    cards: Cards = ()
    most: int = 1
    words: tuple[Word, ...] = ()
    span: range = range(0)
    declares: Mapping[str, Cards] = field(default_factory=dict)
    has_unknowns: bool = False
    implied: int = 0
    empty: str = ""
    captions: tuple[str, ...] = ()
    noun: str = ""

    def takes(self, entry: str) -> bool:
        card, equals, declared = entry.partition("=")
        if equals:
            return declared in map(str, self.declares.get(card, ()))
        if self.span:
            return bool(_NUMBER.fullmatch(entry)) and int(entry) in self.span
        words = (word.value for word in self.words if word.value)
        return entry in (*map(str, self.cards), *words) or (self.has_unknowns and entry == UNKNOWN)


@dataclass(frozen=True)
class Draft:
    """All that has been entered, by the slots' keys, whether or not it makes a possible position.

    ``turn`` is the seat to act, and ``seed`` draws the unknown cards.
    """

    rules: RuleSet
    names: tuple[str, ...]
    entries: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    turn: int = 0
    seed: int = 0

    @property
    def seats(self) -> range:
        return range(len(self.names))

    def __getitem__(self, key: str) -> tuple[str, ...]:
        return self.entries.get(key, ())

    def word(self, key: str) -> str:
        """A slot's one entry, or ""."""
        return next(iter(self[key]), "")

    def number(self, key: str) -> int | None:
        return int(word) if _NUMBER.fullmatch(word := self.word(key)) else None

    def numbers(self, key: str) -> list[int]:
        """Each seat's number in the slots ``key`` + seat, with 0 where there is none."""
        return [self.number(f"{key}{seat}") or 0 for seat in self.seats]

    def put(self, key: str, *entries: object) -> Draft:
        """This draft with a slot's entries replaced. None and "" are left out."""
        kept = tuple(str(entry) for entry in entries if entry not in (None, ""))
        changed = {**self.entries, key: kept}
        return replace(self, entries={key: each for key, each in changed.items() if each})

    def put_numbers(self, key: str, numbers: Sequence[int]) -> Draft:
        draft = self
        for seat, number in enumerate(numbers):
            draft = draft.put(f"{key}{seat}", number or None)
        return draft

    def arguments(self, leader: int, *, is_under_way: bool, **own: object) -> dict[str, object]:
        """For a game's ``position``: its ``own`` arguments, then those that every game takes.
        Any that is at its default is left out."""
        taken, totals, dealer = self.numbers("took"), self.numbers("total"), self.number(DEALER)
        arguments = {
            **own,
            "leader": leader,
            "taken": any(taken) and taken,
            "gone": " ".join(self[GONE]),
            "scores": any(totals) and totals,
            "names": self.names != DEFAULT_NAMES[: len(self.names)] and list(self.names),
            "rules": self.rules != type(self.rules)() and self.rules,
            "seed": self.seed,
        }
        given = {key: it for key, it in arguments.items() if it}
        if is_under_way and dealer not in (None, (leader - 1) % len(self.names)):
            given["dealer"] = dealer
        return given


def hand_slot(seat: int, cards: Cards, most: int, implied: int = 0) -> Slot:
    return Slot(
        f"hand{seat}", "Hand", seat, cards=cards, most=most, has_unknowns=True, implied=implied
    )


def total_slot(seat: int) -> Slot:
    span = range(-MOST_POINTS, MOST_POINTS + 1)
    return Slot(
        f"total{seat}", "Total", seat, "The points from earlier rounds.", span=span, empty="0"
    )


def round_slots(draft: Draft, leader: int, deck: Cards, *, is_under_way: bool) -> Iterator[Slot]:
    """The dealer, who is taken to sit on the ``leader``'s right, and any cards that have gone."""
    if is_under_way:
        words = tuple(Word(name, str(seat)) for seat, name in enumerate(draft.names))
        yield Slot(DEALER, "Dealer", words=words, empty=str((leader - 1) % len(words)))
    if draft[GONE]:
        help = "The coach knows that nobody holds these."
        yield Slot(GONE, "Cards that have gone", help=help, cards=deck, most=_MOST_GONE)
