"""The round of one card each, which is small enough to work out exactly."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from types import ModuleType

from cardkit.bots.kernel import deal_code
from cardkit.core.cards import Card, Deck
from cardkit.core.errors import InputError, whole_number
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, Point, bar_chart, line_chart
from cardkit.draw.controls import Button, Slider
from cardkit.draw.pages import row, stack
from cardkit.explore.break_even import TwoBids, verdict
from cardkit.explore.panel import Findings, Folded, GuessPrompt, LabPanel, Section, simulated
from cardkit.lab.one_card import Holding, OneCard
from cardkit.lab.reports import ordinal
from cardkit.lab.sampling import in_batches
from cardkit.ui.hand_picker import HandAndTrump
from cardkit.ui.panel import Layout, Shown
from cardkit.ui.rules_form import fields

_MOST_PLAYERS = 6
_BATCH = 400
_FIRST_DEALS = 25
_LONGEST_FRACTION = 999
_STAGES = (25, 100, 400, 1600, 6400)


@dataclass(frozen=True)
class OneCardResult:
    """The exact ``chance`` of the trick, each bid's ``expected`` points, and the share of so many
    simulated ``deals`` in which the card ``took`` it."""

    chance: Fraction
    expected: tuple[Fraction, ...]
    deals: int
    took: Estimate


class OneCardRound(LabPanel):
    """The chance that one card takes the only trick: counted by hand, exact, and simulated.

    ``seat`` is your place in the trick; 0 leads.

    >>> from cardkit import rage
    >>> OneCardRound(rage, card="R9", trump="G5")
    <OneCardRound: One card each: does yours take the trick?>
    """

    def __init__(
        self,
        rules: RuleSet | ModuleType,
        card: str = "R9",
        trump: str = "G5",
        players: int = 2,
        seat: int = 0,
        *,
        guess: bool = True,
        layout: Layout = None,
    ) -> None:
        self._begin_with(rules)
        self._odds, game = self._game.feature(OneCard), self._game
        self._players = self._players_dropdown(players)
        held, shown = map(Deck(game.deck(self.rules)).read, (card, trump))
        self._odds.chance(Holding(self.rules, held, shown, self._players.value, seat))
        self._seat = self._seat_dropdown("You play", seat)
        self._card = self._dropdown("Your card", self._cards, held)
        self._trump = self._dropdown(
            "Trump card", lambda: [each for each in self._cards() if each[1].colour], shown
        )
        self._took: dict[Holding[RuleSet], list[bool]] = {}
        self._deals = _BATCH
        self._fields = fields(self._card, self._trump, self._players, self._seat)
        question = GuessPrompt(
            f"{players} players get one card each. You hold {held.name} and play "
            f"{ordinal(seat + 1)}. Trump is {shown.colour}. How often do you take the trick?",
            {f"About {percent}%": percent / 100 for percent in (5, 20, 35, 50, 65, 80, 95)},
            HandAndTrump([game.face(held, self.rules)], game.face(shown, self.rules)),
        )
        title = "One card each: does yours take the trick?"
        super().__init__(title, question if guess else None, layout)

    def _tables(self) -> range:
        return range(2, min(_MOST_PLAYERS, super()._tables()[-1]) + 1)

    def _cards(self) -> list[tuple[str, Card]]:
        return [(card.name, card) for card in dict.fromkeys(self._game.deck(self.rules))]

    def _body(self) -> Shown:
        more = Button(f"Deal {_BATCH} more", self._deal_more)
        assumed = Folded("What the count assumes", sentences=self._odds.assumptions)
        return [self._heading, self._fields, stack(self._board(), row(more), assumed)]

    def _changed(self, guess: str = "") -> None:
        self._deals = _BATCH
        super()._changed(guess)

    def _deal_more(self) -> None:
        self._deals += _BATCH
        self._start()

    def _find(self) -> Iterator[Findings]:
        seat, players = self._seat.value, self._players.value
        if seat >= players:
            raise InputError(f"With {players} players, you play {ordinal(players)} at the latest.")
        held = Holding(self.rules, self._card.value, self._trump.value, players, seat)
        exact, took = self._odds.chance(held), self._took.setdefault(held, [])
        bids = TwoBids.of(self.rules, exact, players)
        counting = self._counting(held, bids)

        def deal(batch: range) -> None:
            for number in range(len(took), batch.stop):
                took.append(self._odds.took(self._odds.played(held, deal_code(0, number)), seat))

        for done in in_batches(deal, self._deals, max(_FIRST_DEALS, self._deals - _BATCH)):
            basis = simulated("deals in which everyone plays to take the trick")
            stages = [*(stage for stage in _STAGES if stage < done), done]
            shares = {deals: proportion(sum(took[:deals]) / deals, deals) for deals in stages}
            result = OneCardResult(exact, bids.expected, done, shares[done])
            sections = [counting, _dealing(result, shares)]
            yield Findings(result, sections, basis, [float(exact)], done / self._deals)

    def _counting(self, held: Holding[RuleSet], bids: TwoBids) -> Section:
        rows: list[tuple[object, ...]] = []
        by_hand = "With more than two players there are too many cases to count by hand."
        if held.players == 2:
            cases, unseen = self._odds.cases(held), len(held.unseen)
            beaten = _mixed(sum((case.wins for case in cases), Fraction(0)))
            by_hand = f"By hand: of the {unseen} unseen cards, you beat {beaten}."
            rows = [("The other player holds", "Cards", "You beat")]
            rows += [(case.label, len(case.cards), _mixed(case.wins)) for case in cases]
            rows.append(("any card", unseen, beaten))
        exact, (zero, one) = bids.chance, bids.expected
        is_readable = exact.denominator <= _LONGEST_FRACTION
        said = [
            by_hand,
            f"The exact chance is {exact}, which is {float(exact):.1%}."
            if is_readable
            else f"The computer counts every case, and the chance comes to {float(exact):.1%}.",
            f"On average a bid of 1 scores {float(one):.2f} and a bid of 0 scores "
            f"{float(zero):.2f}, so {_advice(zero, one)}.",
        ]
        if held.seat:
            said.append("That is before you hear the earlier bids. A hint may differ.")
        return Section(said, rows=rows, heading="By counting")


class BreakEven(LabPanel):
    """Slide the chance of taking the only trick until a bid of 1 is as good as a bid of 0.

    >>> from cardkit import rage
    >>> BreakEven(rage.Rules.preset("fundex"))
    <BreakEven: How sure must you be to bid 1?>
    """

    def __init__(self, rules: RuleSet | ModuleType, *, layout: Layout = None) -> None:
        self._begin_with(rules)
        self._percent = 10
        super().__init__("How sure must you be to bid 1?", None, layout)

    def _body(self) -> Shown:
        slider = Slider("Chance of taking the trick", self._slide, self._percent, 0, 100, "%")
        return [stack(self._heading, slider, self._findings()), self._form]

    def _slide(self, percent: int) -> None:
        self._percent = whole_number("The chance", percent, 0, 100)
        self._changed()

    def _find(self) -> Iterator[Findings]:
        bids = TwoBids.of(self.rules, Fraction(self._percent, 100))
        (zero, one), judged = bids.expected, verdict(bids)
        said = [
            f"With a {self._percent}% chance, a bid of 1 scores {float(one):.2f} on average "
            f"and a bid of 0 scores {float(zero):.2f}, so {_advice(zero, one)}.",
            f"{judged.text} {judged.detail}".strip(),
        ]
        lines = {
            f"Bid {bid}": [lost + (won - lost) * Fraction(n, 4) for n in range(5)]
            for bid, (lost, won) in enumerate(bids.points)
        }
        chart = line_chart(
            "Points on average",
            lines,
            across="Chance of taking the trick, in %",
            step=25,
            points=[Point(self._percent, zero, "0"), Point(self._percent, one, "1")],
        )
        yield Findings(bids, [Section(said, chart)], "Exact, leaving out Bonus and Mad.")


def _dealing(result: OneCardResult, shares: dict[int, Estimate]) -> Section:
    """``shares`` are of the first so many deals."""
    found, exact = result.took, result.chance
    bars = {f"{deals:,} deals": Bar.of(share, exact) for deals, share in shares.items()}
    said = [
        f"In {result.deals:,} simulated deals you took the trick {found} of the time.",
        "That interval holds the exact chance, so they agree."
        if float(exact) in found
        else "That interval misses the exact chance, as 1 in 20 does. Deal more.",
    ]
    chart = bar_chart("Your chance of the trick", bars, percent=True)
    return Section(said, chart, heading="By dealing")


def _mixed(cards: Fraction) -> str:
    """Against a Change you win only some of the time, which counts as part of a card."""
    whole, part = divmod(cards, 1)
    if part.denominator > _LONGEST_FRACTION:
        return f"about {float(cards):.2f}"
    return f"{whole} and {part}" if whole and part else str(cards)


def _advice(zero: Fraction, one: Fraction) -> str:
    return "either will do" if zero == one else f"bid {int(one > zero)}"
