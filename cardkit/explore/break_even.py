"""Bid 0 or 1 with one card? What each is worth, and the chance at which they are worth the same."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, Chart, bar_chart
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, row
from cardkit.lab.one_card import OneCard

_NEAR_ENOUGH = Fraction(1, 200)


@dataclass(frozen=True)
class TwoBids:
    """What bids of 0 and 1 are worth, with this ``chance`` of taking the only trick.

    ``expected[bid]`` is the average score, and ``points[bid][tricks]`` each possible one.
    ``break_even`` is the chance at which the two are worth the same, if there is just one.

    >>> from cardkit import rage
    >>> TwoBids.of(rage.Rules(), Fraction(3, 4)).break_even
    Fraction(1, 2)
    """

    chance: Fraction
    expected: tuple[Fraction, ...]
    points: tuple[tuple[int, ...], ...]
    break_even: Fraction | None

    @classmethod
    def of(cls, rules: RuleSet, chance: Fraction, players: int = 2) -> "TwoBids":
        odds, both = describe(rules).feature(OneCard), (0, 1)
        return cls(
            chance,
            tuple(odds.expected(rules, bid, chance, players) for bid in both),
            tuple(tuple(odds.points(rules, bid, took, players) for took in both) for bid in both),
            odds.break_even(rules),
        )


def verdict(bids: TwoBids) -> Message:
    """The break-even chance is told only to someone who has found it."""
    even, (zero, one) = bids.break_even, bids.expected
    better = f"bid of {int(one > zero)}"
    if even is None and zero == one:
        return Message("Under these rules the bid makes no difference to the score.")
    if even is None:
        return Message(f"Under these rules a {better} is better whatever your chance.")
    if abs(bids.chance - even) > _NEAR_ENOUGH:
        return Message(f"A {better} scores more on average. At what chance are the two the same?")
    risked, gained = bids.points[0][0] - bids.points[1][0], bids.points[1][1] - bids.points[0][1]
    why = (
        "These rules pay you to miss: above it, bid 0."
        if min(risked, gained) < 0
        else f"Bidding 1 gains {gained} if you take the trick and costs {risked} if you do not, "
        f"and {risked}/({risked} + {gained}) = {even}."
    )
    found = f"You found it. At a chance of {even} the two bids are worth the same."
    return Message(f"{found} This is the break-even chance.", "good", why)


class BidSums(Page, template="explore/bid_sums.html"):
    """The two bids as sums that a class can check: so many ``wins`` in twelve rounds, in which
    halves, thirds and quarters are all whole numbers. ``on_move`` gets -1 or 1."""

    rules: RuleSet
    wins: int
    on_move: Callable[[int], object]
    rounds: int = 12

    @property
    def bids(self) -> TwoBids:
        return TwoBids.of(self.rules, Fraction(self.wins, self.rounds))

    @property
    def chart(self) -> Chart:
        bids = self.bids
        bars = {f"Bid {bid}": Bar(worth) for bid, worth in enumerate(bids.expected)}
        return bar_chart("Expected points", bars, covering=[*bids.points[0], *bids.points[1]])

    @property
    def buttons(self) -> Page:
        def button(label: str, step: int) -> Button:
            fits = 0 <= self.wins + step <= self.rounds
            return Button(label, partial(self.on_move, step), enabled=fits, repeat=True, focus=True)

        return row(button("Less often", -1), button("More often", 1))

    @property
    def verdict(self) -> Message:
        return verdict(self.bids)

    @property
    def spoken(self) -> str:
        return f"{self.wins} in {self.rounds}. {self.chart.alt}"
