"""What each bid is worth on average, as the chance of the trick goes up."""

from fractions import Fraction

from markupsafe import Markup

from cardkit.core.options import RuleSet
from cardkit.core.parts.odds import OneCard
from cardkit.draw.chart import Bar, Chart, bar_chart
from cardkit.draw.templating import render
from cardkit.widgets._editions import Editions
from cardkit.widgets._panel import Panel
from cardkit.widgets._surface import Surface

# Twelfths, so that halves, thirds and quarters can all be hit exactly.
_PARTS = 12


class WhichBid(Panel):
    """Move the chance of taking the one trick, and find where a bid of 1 starts to pay.

    >>> from cardkit import rage
    >>> WhichBid(rage)
    Which bid? Expected points in the one-card round, under Rules()
    """

    def __init__(self, game: object, rules: RuleSet | str | None = None) -> None:
        # A class must agree, so this does not follow the box that one family chose.
        self._editions = Editions(game, rules or (None if isinstance(game, RuleSet) else "classic"))
        self._odds = self._editions.game.part("one_card", OneCard)
        self._wins = 9
        self._surface = Surface()
        super().__init__(self._surface)
        self._draw()

    def _act(self, act: str) -> None:
        match act.split(":"):
            case ["move", step]:
                self._wins += int(step)
            case ["edition", name]:
                self._editions.switch(name)
        self._draw()

    def _worth(self) -> list[Fraction]:
        chance = Fraction(self._wins, _PARTS)
        return [self._odds.expected(self._editions.rules, bid, chance) for bid in (0, 1)]

    def _chart(self) -> Chart:
        rules = self._editions.rules
        return bar_chart(
            "Expected points",
            {f"Bid {bid}": Bar(worth) for bid, worth in enumerate(self._worth())},
            covering=[self._odds.points(rules, bid, took) for bid in (0, 1) for took in (0, 1)],
        )

    def _draw(self) -> None:
        chart = self._chart()
        page = render(
            "classroom/which_bid.html",
            editions=self._editions.buttons(),
            points=lambda bid, took: self._odds.points(self._editions.rules, bid, took),
            wins=self._wins,
            parts=_PARTS,
            chance=Fraction(self._wins, _PARTS),
            worth=self._worth(),
            even=self._odds.break_even(self._editions.rules),
            chart=chart.html(),
        )
        self._surface.show(page, self._act, announce=f"{self._wins} in {_PARTS}. {chart.alt}")

    def _summary(self) -> str:
        return f"Which bid? Expected points in the one-card round, under {self._editions.summary()}"

    def _still(self) -> Markup:
        return self._chart().still()
