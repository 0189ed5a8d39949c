"""The round of one card each, which is small enough to work out exactly."""

from __future__ import annotations

from fractions import Fraction
from types import ModuleType

import ipywidgets

from cardkit.bots.kernel import deal_code
from cardkit.core.cards import Card, Deck
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, whole_number
from cardkit.core.estimate import Estimate
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel
from cardkit.lab.arguments import rules_of
from cardkit.lab.estimates import estimate
from cardkit.lab.one_card import OneCard
from cardkit.lab.patterns import ordinal
from cardkit.lab.reports import Report
from cardkit.plots.estimates import crossing, intervals
from cardkit.ui.rules_form import RulesForm, fields
from cardkit.ui.surface import Surface

_MOST_PLAYERS = 6
_BATCH = 400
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
            [fields(self._card, self._trump, self._players, self._seat, more)],
            [assumed],
        )

    def _changed(self) -> None:
        self._deals = _BATCH
        super()._changed()

    def _deal_more(self, _button: object) -> None:
        self._deals += _BATCH
        super()._changed()

    def _simulated(self, card: Card, trump: Card, seat: int, players: int) -> list[bool]:
        took = self._took.setdefault((card, trump, seat, players), [])
        for deal in range(len(took), self._deals):
            game = self._odds.played(
                card, trump, seat=seat, players=players, rules=self._rules, seed=deal_code(0, deal)
            )
            took.append(self._odds.took(game, seat))
        return took[: self._deals]

    def _find(self) -> Findings:
        card, trump = self._card.value, self._trump.value
        seat, players = self._seat.value, self._players.value
        if seat >= players:
            raise InputError(f"With {players} players, you play {ordinal(players)} at the latest.")
        exact = self._odds.chance(card, trump, seat=seat, players=players, rules=self._rules)
        took = self._simulated(card, trump, seat, players)
        simulated = estimate(took)
        rows, by_hand = self._count(card, trump, seat) if players == 2 else ([], None)
        found = {"Counted by hand": _exactly(by_hand[0] / by_hand[1])} if by_hand else {}
        found["Exact fraction"] = _exactly(exact)
        for deals in [*(stage for stage in _STAGES if stage < len(took)), len(took)]:
            found[f"{deals:,} deals"] = estimate(took[:deals])
        zero, one = (self._odds.expected(self._rules, bid, exact) for bid in (0, 1))
        said = [
            f"By hand: of the {by_hand[1]} unseen cards, you beat {_mixed(by_hand[0])}."
            if by_hand
            else "With more than two players there are too many cases to count by hand.",
            f"The exact chance is {exact}, which is {float(exact):.1%}.",
            f"In {len(took):,} simulated deals you took the trick {simulated} of the time. "
            + (
                "That interval holds the exact chance, so they agree."
                if float(exact) in simulated
                else "That interval misses the exact chance, as 1 in 20 does. Deal more."
            ),
            f"On average a bid of 1 scores {float(one):.2f} and a bid of 0 scores "
            f"{float(zero):.2f}, so {_advice(zero, one)}.",
        ]
        plot = intervals(
            found, "Your chance of the trick", "Chance", reference=("exact", float(exact))
        )
        title = "Everyone plays to take the trick"
        return Findings(Report(title, rows, said), [plot], [float(exact)])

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
        super().__init__("How sure must you be to bid 1?", None, [self._form, self._slider])

    def _show_slider(self) -> None:
        self._slider.show(render("explore/chance.html", percent=self._percent), self._slide)

    def _slide(self, act: str) -> None:
        self._percent = whole_number("The chance", int(act.partition(":")[2]), 0, 100)
        self._show_slider()
        self._changing()

    def _find(self) -> Findings:
        rules, chance = self._form.rules, Fraction(self._percent, 100)
        zero, one = (self._odds.expected(rules, bid, chance) for bid in (0, 1))
        ends = {
            f"Bid {bid}": (self._odds.points(rules, bid, 0), self._odds.points(rules, bid, 1))
            for bid in (0, 1)
        }
        said = [
            f"With a {self._percent}% chance, a bid of 1 scores {float(one):.2f} on average "
            f"and a bid of 0 scores {float(zero):.2f}, so {_advice(zero, one)}.",
            self._nudge(rules, chance),
        ]
        plot = crossing(
            ends, float(chance), "Bid 0 or bid 1?", "Chance of taking the trick", "Expected points"
        )
        return Findings(Report("Exact, leaving out Bonus and Mad", (), said, exact=True), [plot])

    def _nudge(self, rules: RuleSet, chance: Fraction) -> str:
        even = self._odds.break_even(rules)
        if even is None:
            return "Under these rules the bid makes no difference to the score."
        if abs(chance - even) > Fraction(1, 200):
            return "Move the slider to where the two bids are worth the same."
        risked = self._odds.points(rules, 0, 0) - self._odds.points(rules, 1, 0)
        gained = self._odds.points(rules, 1, 1) - self._odds.points(rules, 0, 1)
        return (
            f"You found it! The break-even chance is exactly {even}. Bidding 1 gains {gained} if "
            f"you take the trick and costs {risked} if you do not, "
            f"and {risked}/({risked} + {gained}) = {even}."
        )


def _exactly(chance: Fraction) -> Estimate:
    return Estimate(float(chance), float(chance), float(chance), is_share=True)


def _mixed(cards: Fraction) -> str:
    """Against a Change you win only some of the time, which counts as part of a card."""
    whole, part = divmod(cards, 1)
    return f"{whole} and {part}" if whole and part else str(cards)


def _advice(zero: Fraction, one: Fraction) -> str:
    return "either will do" if zero == one else f"bid {int(one > zero)}"
