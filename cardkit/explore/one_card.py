"""The round of one card each, which is small enough to work out exactly."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from types import ModuleType

import ipywidgets

from cardkit.bots.kernel import deal_code
from cardkit.core.cards import Card, Deck
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, whole_number
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, Point, bar_chart, line_chart
from cardkit.draw.templating import render
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel, Section, simulated
from cardkit.lab.arguments import rules_of
from cardkit.lab.one_card import OneCard
from cardkit.lab.reports import ordinal
from cardkit.lab.sampling import in_batches
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import RulesForm, fields

_MOST_PLAYERS = 6
_BATCH = 400
_FIRST_DEALS = 25
_LONGEST_FRACTION = 999
_STAGES = (25, 100, 400, 1600, 6400)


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
    ) -> None:
        self._rules = rules_of(rules)
        game = describe(self._rules)
        self._odds, deck = game.feature(OneCard), Deck(game.deck(self._rules))
        most = min(_MOST_PLAYERS, game.player_counts(self._rules)[-1])
        players = whole_number("The number of players", players, 2, most)
        self._odds.chance(card, trump, seat=seat, players=players, rules=self._rules)
        held, shown = deck.read(card), deck.read(trump)
        cards = [(each.name, each) for each in dict.fromkeys(deck.cards)]
        self._card = self._dropdown("Your card", cards, held)
        self._trump = self._dropdown("Trump card", [c for c in cards if c[1].colour], shown)
        self._players = self._dropdown("Players", range(2, most + 1), players)
        self._seat = self._dropdown("You play", [(ordinal(n + 1), n) for n in range(most)], seat)
        self._took: dict[tuple[Card, Card, int, int], list[bool]] = {}
        self._deals = _BATCH
        more = ipywidgets.Button(description=f"Deal {_BATCH} more")
        more.on_click(self._guarded(self._deal_more))
        faces = [(each, game.face(each, self._rules)) for each in (held, shown)]
        question = GuessPrompt(
            f"{players} players get one card each. You hold {held.name} and play "
            f"{ordinal(seat + 1)}. Trump is {shown.colour}. How often do you take the trick?",
            {f"About {percent}%": percent / 100 for percent in (5, 20, 35, 50, 65, 80, 95)},
            render("explore/hand.html", hand=faces[:1], trump=faces[1], picking=None),
        )
        assumed = Surface()
        assumed.show(render("explore/assumptions.html", assumptions=self._odds.assumptions))
        super().__init__(
            "One card each: does yours take the trick?",
            question if guess else None,
            [fields(self._card, self._trump, self._players, self._seat)],
            [fields(more), assumed],
        )

    def _changed(self) -> None:
        self._deals = _BATCH
        super()._changed()

    def _deal_more(self, _button: object) -> None:
        self._deals += _BATCH
        self._restart()

    def _find(self) -> Iterator[Findings]:
        card, trump = self._card.value, self._trump.value
        seat, players = self._seat.value, self._players.value
        if seat >= players:
            raise InputError(f"With {players} players, you play {ordinal(players)} at the latest.")
        table = {"seat": seat, "players": players, "rules": self._rules}
        exact = self._odds.chance(card, trump, **table)
        counting = self._counting(card, trump, seat, players, exact)
        took = self._took.setdefault((card, trump, seat, players), [])

        def deal(batch: range) -> None:
            for number in range(len(took), batch.stop):
                game = self._odds.played(card, trump, seed=deal_code(0, number), **table)
                took.append(self._odds.took(game, seat))

        for done in in_batches(deal, self._deals, max(_FIRST_DEALS, self._deals - _BATCH)):
            basis = simulated("deals in which everyone plays to take the trick")
            sections = [counting, _dealing(took[:done], exact)]
            yield Findings(sections, basis, [float(exact)], done / self._deals)

    def _counting(
        self, card: Card, trump: Card, seat: int, players: int, exact: Fraction
    ) -> Section:
        rows, by_hand = self._count(card, trump, seat) if players == 2 else ([], None)
        zero, one = (self._odds.expected(self._rules, bid, exact, players) for bid in (0, 1))
        is_readable = exact.denominator <= _LONGEST_FRACTION
        said = [
            f"By hand: of the {by_hand[1]} unseen cards, you beat {_mixed(by_hand[0])}."
            if by_hand
            else "With more than two players there are too many cases to count by hand.",
            f"The exact chance is {exact}, which is {float(exact):.1%}."
            if is_readable
            else f"The computer counts every case, and the chance comes to {float(exact):.1%}.",
            f"On average a bid of 1 scores {float(one):.2f} and a bid of 0 scores "
            f"{float(zero):.2f}, so {_advice(zero, one)}.",
        ]
        return Section(said, rows=rows, heading="By counting")

    def _count(
        self, card: Card, trump: Card, seat: int
    ) -> tuple[list[tuple[object, ...]], tuple[Fraction, int]]:
        """The table of cases, and how many of how many unseen cards lose to yours."""
        cases = self._odds.cases(card, trump, seat=seat, rules=self._rules)
        beaten = sum((case.wins for case in cases), Fraction(0))
        unseen = sum(len(case.cards) for case in cases)
        rows: list[tuple[object, ...]] = [("The other player holds", "Cards", "You beat")]
        rows += [(case.label, len(case.cards), _mixed(case.wins)) for case in cases]
        return [*rows, ("any card", unseen, _mixed(beaten))], (beaten, unseen)


class BreakEven(LabPanel):
    """Slide the chance of taking the only trick until a bid of 1 is as good as a bid of 0.

    >>> from cardkit import rage
    >>> BreakEven(rage.Rules.preset("fundex"))
    <BreakEven: How sure must you be to bid 1?>
    """

    def __init__(self, rules: RuleSet | ModuleType) -> None:
        rule_set = rules_of(rules)
        self._odds = describe(rule_set).feature(OneCard)
        self._form = RulesForm(rule_set, self._guarded(self._changed))
        self._percent = 10
        self._slider = Surface()
        self._show_slider()
        super().__init__("How sure must you be to bid 1?", None, [self._slider], [self._form])

    def _show_slider(self) -> None:
        self._slider.show(render("explore/chance.html", percent=self._percent), self._slide)

    def _slide(self, act: str) -> None:
        self._percent = whole_number("The chance", int(act.partition(":")[2]), 0, 100)
        self._show_slider()
        self._changing()

    def _find(self) -> Iterator[Findings]:
        rules, chance = self._form.rules, Fraction(self._percent, 100)
        zero, one = (self._odds.expected(rules, bid, chance) for bid in (0, 1))
        lines = {
            f"Bid {bid}": [self._odds.expected(rules, bid, Fraction(n, 4)) for n in range(5)]
            for bid in (0, 1)
        }
        said = [
            f"With a {self._percent}% chance, a bid of 1 scores {float(one):.2f} on average "
            f"and a bid of 0 scores {float(zero):.2f}, so {_advice(zero, one)}.",
            self._nudge(rules, chance),
        ]
        chart = line_chart(
            "Points on average",
            lines,
            across="Chance of taking the trick, in %",
            step=25,
            points=[Point(self._percent, zero, "0"), Point(self._percent, one, "1")],
        )
        yield Findings([Section(said, chart)], "Exact, leaving out Bonus and Mad.")

    def _nudge(self, rules: RuleSet, chance: Fraction) -> str:
        even = self._odds.break_even(rules)
        if even is None:
            zero, one = (self._odds.expected(rules, bid, chance) for bid in (0, 1))
            if zero == one:
                return "Under these rules the bid makes no difference to the score."
            return f"Under these rules a bid of {int(one > zero)} is better whatever your chance."
        if abs(chance - even) > Fraction(1, 200):
            return "Move the slider to where the two bids are worth the same."
        risked = self._odds.points(rules, 0, 0) - self._odds.points(rules, 1, 0)
        gained = self._odds.points(rules, 1, 1) - self._odds.points(rules, 0, 1)
        found = f"You found it! The break-even chance is exactly {even}."
        if min(risked, gained) < 0:
            return f"{found} These rules pay you to miss: above it, bid 0."
        return (
            f"{found} Bidding 1 gains {gained} if "
            f"you take the trick and costs {risked} if you do not, "
            f"and {risked}/({risked} + {gained}) = {even}."
        )


def _dealing(took: list[bool], exact: Fraction) -> Section:
    def after(deals: int) -> Estimate:
        return proportion(sum(took[:deals]) / deals, deals)

    stages, found = (
        [*(stage for stage in _STAGES if stage < len(took)), len(took)],
        after(len(took)),
    )
    bars = {f"{deals:,} deals": Bar.of(after(deals), exact) for deals in stages}
    said = [
        f"In {len(took):,} simulated deals you took the trick {found} of the time.",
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
