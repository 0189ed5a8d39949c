"""The chance lesson's widgets: a pupil's deals, the exact count, the class's tally, the bid."""

from dataclasses import replace
from fractions import Fraction

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.chance.experiment import (
    DEALS,
    MOST_PUPILS,
    DealResult,
    Experiment,
    WinCount,
    read_tallies,
)
from cardkit.classroom.chance.records import Counted, Dealt, PupilsDeals, Tallies
from cardkit.classroom.keeping import ClassActivity
from cardkit.classroom.links import Link
from cardkit.classroom.panels import LinkedPanel
from cardkit.core.errors import InputError, whole_number
from cardkit.core.estimate import Estimate
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, Chart, bar_chart
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.lab.one_card import OneCard
from cardkit.ui.editions import Editions
from cardkit.ui.rules_form import field, fields

# Twelfths, so that halves, thirds and quarters can all be hit exactly.
_PARTS = 12


class ChanceExperiment(ClassActivity[Dealt]):
    """Guess, then play the same card against twenty hidden deals.

    The hidden cards come from the deal code and the pupil's number, so no two pupils share them.
    Each number keeps its own guess and deals, so two pupils can take turns at one device.

    >>> from cardkit import rage
    >>> ChanceExperiment(rage, link="card=B3&players=3")
    Chance experiment: 3 players, one card each. You hold blue 3 and play first. Green is trump.
    """

    _activity = _kept_as = "chance"
    _record, _kept_title = Dealt, "One card, one chance"

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._number = field(ipywidgets.Text(description="Your number, from your teacher"))
        super().__init__(game, link=link)
        self._number.observe(self._guarded(self._renumber), "value")

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._experiment = Experiment(link)
        self._results: list[DealResult] = []
        return fields(self._number), self._surface

    def _resume(self) -> None:
        self._number.value = str(self._work.pupil or "")
        self._draw()

    def _renumber(self, _change: object = None) -> None:
        if (pupil := self._pupil()) != self._work.pupil:
            self._change(lambda work: replace(work, pupil=pupil))
        self._results = []
        self._draw()

    def _pupil(self) -> int | None:
        numbers = {str(number): number for number in range(1, MOST_PUPILS + 1)}
        return numbers.get(self._number.value.strip().lstrip("0"))

    def _act(self, act: str) -> None:
        pupil, seen = self._pupil(), self._work.own
        match act.split(":"):
            case ["guess", wins]:
                self._change(lambda work: work.with_deals(pupil, PupilsDeals(int(wins))))
            case ["deal", many] if seen:
                now = replace(seen, deals=min(seen.deals + int(many), DEALS))
                self._change(lambda work: work.with_deals(pupil, now))
        self._draw()

    def _draw(self) -> None:
        pupil, own = self._work.pupil, self._work.own
        if pupil and own:
            new = range(len(self._results), own.deals)
            self._results += [self._experiment.result(pupil, deal) for deal in new]
            del self._results[own.deals :]
        page = render(
            "classroom/chance/experiment.html",
            experiment=self._experiment,
            pupil=pupil,
            typed=self._number.value.strip(),
            most=MOST_PUPILS,
            guess=own.guess if own else None,
            results=self._results,
            deals=DEALS,
        )
        self._surface.show(page, self._act, announce=self._results[-1].why if self._results else "")

    def _about(self) -> str:
        return f"Chance experiment: {self._experiment.situation}"

    def _picture(self) -> Markup:
        return _hand_still(self._experiment, f"How many of {DEALS} deals will you win?")


def _hand_still(experiment: Experiment, title: str) -> Markup:
    faces = [experiment.face(experiment.card), experiment.face(experiment.trump)]
    return text_still(title, [experiment.situation], [("Your card, and the trump card", faces)])


class CountTheCases(ClassActivity[Counted]):
    """The chance experiment's hand, counted for two players.

    >>> from cardkit import rage
    >>> CountTheCases(rage)
    Count the cases: 2 players, one card each. You hold red 9 and play first. Green is trump.
    """

    _activity, _kept_as = "chance", "count"
    _record, _kept_title = Counted, "Counting the cases"

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._experiment = Experiment(link).for_two()
        self._said = ""
        return (self._surface,)

    def _resume(self) -> None:
        whole_number("The cases sorted", self._work.sorted, 0, len(self._experiment.cases))
        self._draw("info")

    def _act(self, answer: str) -> None:
        done = self._work.sorted
        case = self._experiment.cases[done]
        is_right = answer == case.verdict
        self._said = f"{'Yes.' if is_right else 'Look again.'} {self._experiment.explain(case)}"
        if is_right:
            self._change(lambda work: Counted(max(work.sorted, done + 1)))
        self._draw("good" if is_right else "bad")

    def _draw(self, tone: str) -> None:
        page = render(
            "classroom/chance/count.html",
            experiment=self._experiment,
            done=self._work.sorted,
            said=self._said,
            tone=tone,
        )
        self._surface.show(page, self._act, announce=self._said)

    def _about(self) -> str:
        return f"Count the cases: {self._experiment.situation}"

    def _picture(self) -> Markup:
        return _hand_still(self._experiment, "Which of the other player's cards do you beat?")


class ClassTally(ClassActivity[Tallies]):
    """Type each pupil's number of wins. The tallies are kept, so a reload loses none.

    >>> from cardkit import rage
    >>> ClassTally(rage)
    The class's tallies: 2 players, one card each. You hold red 9 and play first. Green is trump.
    """

    _activity, _kept_as = "tally", "tallies"
    _record, _kept_title = Tallies, "The class's tallies"

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._typed = field(
            ipywidgets.Text(
                description=f"Each pupil's wins out of {DEALS}, with spaces between",
                placeholder="15 17 14",
            )
        )
        self._typed.add_class("ck-long-field")
        super().__init__(game, link=link)
        self._typed.observe(self._guarded(self._type), "value")

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._experiment, self._is_revealed = Experiment(link), False
        return fields(self._typed), self._surface

    def _resume(self) -> None:
        self._typed.value = self._work.tallies
        self._draw()

    def _type(self, _change: object) -> None:
        self._draw()
        self._save(Tallies(self._typed.value))

    def _reveal(self, _act: str) -> None:
        self._is_revealed = not self._is_revealed
        self._draw()

    def _draw(self) -> None:
        try:
            counts, problem = read_tallies(self._typed.value), ""
        except InputError as error:
            counts, problem = (), str(error)
        page = render(
            "classroom/chance/tally.html",
            experiment=self._experiment,
            counts=counts,
            total=_together(counts),
            chart=self._chart(counts).html() if counts else "",
            revealed=self._is_revealed,
            problem=problem,
        )
        self._surface.show(page, self._reveal, announce=problem)

    def _chart(self, counts: tuple[WinCount, ...]) -> Chart:
        exact = self._experiment.exact if self._is_revealed else None
        groups = {"The whole class": _together(counts)}
        if len(counts) > 5:
            groups = {"The first five pupils": _together(counts[:5])} | groups
        if len(counts) > 1:
            groups = {"The first pupil": counts[0]} | groups
        return bar_chart(
            "Deals won",
            {
                f"{label}: {count.wins} of {count.tries}": _bar(count.share, exact)
                for label, count in groups.items()
            },
            percent=True,
            interval="how far luck may have moved it (95%)",
            exact="exact chance",
        )

    def _about(self) -> str:
        return f"The class's tallies: {self._experiment.situation}"

    def _picture(self) -> Markup:
        return _hand_still(self._experiment, "Type the tallies, then show the exact chance.")


def _together(counts: tuple[WinCount, ...]) -> WinCount:
    return WinCount(sum(each.wins for each in counts), sum(each.tries for each in counts))


def _bar(share: Estimate, exact: Fraction | None) -> Bar:
    return Bar(share.value, (share.low, share.high), exact)


class WhichBid(LinkedPanel):
    """Move the chance of taking the one trick, and find where a bid of 1 starts to pay.

    It starts from the link's rules, unless it is given ``rules``.

    >>> from cardkit import rage
    >>> WhichBid(rage)
    Which bid? Expected points in the one-card round, under Rules()
    """

    _activity = "chance"

    def __init__(
        self, game: object, rules: RuleSet | str | None = None, *, link: str | None = None
    ) -> None:
        # A class must agree, so this does not follow the box that one family chose.
        editions = Editions(game, rules or (None if isinstance(game, RuleSet) else "classic"))
        self._odds = editions.game.feature(OneCard)
        super().__init__(editions.rules, link=link if rules is None else link or "")

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._odds = link.game.feature(OneCard)
        self._editions, self._wins = Editions(link.rules, None), 9
        self._draw()
        return (self._surface,)

    def _deal_in_words(self) -> str:
        """Nothing: it shows no cards, and its buttons name the rules."""
        return ""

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
            "classroom/chance/which_bid.html",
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

    def _about(self) -> str:
        return f"Which bid? Expected points in the one-card round, under {self._editions.summary()}"

    def _picture(self) -> Markup:
        return self._chart().still()
