"""The chance lesson's widgets: a pupil's deals, the exact count, the class's tally, the bid."""

from dataclasses import replace
from functools import cache, cached_property, partial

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
from cardkit.classroom.classwork import ClassActivity, W
from cardkit.classroom.linked import LinkedPanel
from cardkit.classroom.links import Link
from cardkit.core.errors import InputError, whole_number
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, Chart, bar_chart
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Parts, Text, row, stack
from cardkit.draw.stills import text_still
from cardkit.explore.break_even import BidSums
from cardkit.lab.one_card import OneCard
from cardkit.ui.editions import Editions
from cardkit.ui.panel import Layout, Shown


class _Hand(Page, template="classroom/chance/hand.html"):
    experiment: Experiment


class _Deals(Page, template="classroom/chance/deals.html"):
    experiment: Experiment
    results: list[DealResult]

    @property
    def last(self) -> Message:
        last = self.results[-1]
        return Message(
            f"Deal {len(self.results)}: you {'win' if last.took else 'lose'}.",
            "good" if last.took else "bad",
            f"You are {last.game.names[self.experiment.seat]}. {last.why}",
        )

    @property
    def spoken(self) -> str:
        return self.results[-1].why


class _Count(Page, template="classroom/chance/count.html"):
    """The first ``done`` cases, and the question on the next."""

    experiment: Experiment
    done: int
    answers: Page


class _Tally(Page, template="classroom/chance/tally.html"):
    experiment: Experiment
    counts: tuple[WinCount, ...]
    reveal: Button

    @property
    def total(self) -> WinCount:
        return _together(self.counts)

    @property
    def chart(self) -> Chart:
        counts, exact = self.counts, self.experiment.exact if self.reveal.pressed else None
        groups = {"The first pupil": counts[0]} if len(counts) > 1 else {}
        if len(counts) > 5:
            groups["The first five pupils"] = _together(counts[:5])
        groups["The whole class"] = self.total
        bars = {
            f"{label}: {each.wins} of {each.tries}": Bar(
                each.share.value, (each.share.low, each.share.high), exact
            )
            for label, each in groups.items()
        }
        interval = "how far luck may have moved it (95%)"
        return bar_chart("Deals won", bars, percent=True, interval=interval, exact="exact chance")


def _together(counts: tuple[WinCount, ...]) -> WinCount:
    return WinCount(sum(each.wins for each in counts), sum(each.tries for each in counts))


class _OneHand(ClassActivity[W]):
    """An activity about the link's hand. Its still picture has the ``_question`` over the cards."""

    _name: str
    _question: str

    def _box(self, *parts: Page | None) -> Page:
        in_view = "projected" if self._is_projected else ""
        return stack(_Hand(self._experiment), *parts, css="ck-box", in_view=in_view)

    def _about(self) -> str:
        return f"{self._name}: {self._experiment.situation}"

    def _begin(self, link: Link) -> None:
        self._experiment = Experiment(link)

    def _picture(self) -> Markup:
        hand = self._experiment
        cards = "Your card, and the trump card", [hand.face(hand.card), hand.face(hand.trump)]
        return text_still(self._question, [hand.situation], [cards])


class ChanceExperiment(_OneHand[Dealt]):
    """Guess, then play the same card against twenty hidden deals.

    The hidden cards come from the deal code and the pupil's number, so no two pupils share them.
    Each number keeps its own guess and deals, so two pupils can take turns at one device.

    >>> from cardkit import rage
    >>> ChanceExperiment(rage, link="card=B3&players=3")
    Chance experiment: 3 players, one card each. You hold blue 3 and play first. Green is trump.
    """

    _activity = _kept_as = "chance"
    _record, _kept_title = Dealt, "One card, one chance"
    _name, _question = "Chance experiment", f"How many of {DEALS} deals will you win?"
    _can_project = True

    @cached_property
    def _number(self) -> ipywidgets.Text:
        return self._text_box("Your number, from your teacher", self._renumber)

    def _resume(self) -> None:
        self._result = cache(self._experiment.result)
        self._number.value = str(self._work.pupil or "")

    def _renumber(self, typed: str) -> None:
        numbers = {str(number): number for number in range(1, MOST_PUPILS + 1)}
        if (pupil := numbers.get(typed.strip().lstrip("0"))) != self._work.pupil:
            self._change(lambda work: replace(work, pupil=pupil))

    def _keep(self, now: PupilsDeals) -> None:
        pupil = self._work.pupil
        self._change(lambda work: work.with_deals(pupil, now))

    def _body(self) -> Shown:
        return [self._number, self._box(*self._stage())]

    def _stage(self) -> Parts:
        pupil, own = self._work.pupil, self._work.own
        if not pupil:
            ask = (
                f"Type your number above: a whole number from 1 to {MOST_PUPILS}. "
                "It gives you hidden cards of your own."
            )
            return [Message(ask, "bad" if self._number.value.strip() else "info")]
        if not own:
            guesses = (
                Button(n, partial(self._keep, PupilsDeals(n))) for n in range(0, DEALS + 1, 2)
            )
            ask = f"Guess first. Of {DEALS} deals, how many will you win?"
            return [Text(ask, "heading"), row(*guesses)]
        results = [self._result(pupil, deal) for deal in range(own.deals)]
        wins = sum(each.took for each in results)
        deals = _Deals(self._experiment, results) if results else None
        if own.deals == DEALS:
            compare = "Your neighbour held the same card. Did they get the same tally?"
            return [
                Text(f"You won {wins} of {DEALS}. Tell your teacher: {wins}.", "heading"),
                Text(f"You guessed {own.guess}. {compare}"),
                deals,
            ]
        one, rest = (partial(self._keep, replace(own, deals=n)) for n in (own.deals + 1, DEALS))
        buttons = row(
            Button("Deal", one, "primary", repeat=True, focus=True),
            Button("Deal the rest", rest, enabled=own.deals >= 3),
            Text(f"Won {wins} of {own.deals}"),
            css="ck-class-dealing",
        )
        return [buttons, deals]


class CountTheCases(_OneHand[Counted]):
    """The chance experiment's hand, counted for two players.

    >>> from cardkit import rage
    >>> CountTheCases(rage)
    Count the cases: 2 players, one card each. You hold red 9 and play first. Green is trump.
    """

    _activity, _kept_as = "chance", "count"
    _record, _kept_title = Counted, "Counting the cases"
    _name, _question = "Count the cases", "Which of the other player's cards do you beat?"
    _can_project = True

    def _begin(self, link: Link) -> None:
        self._experiment = Experiment(link).for_two()

    def _resume(self) -> None:
        self._said = Message("")
        whole_number("The cases sorted", self._work.sorted, 0, len(self._experiment.cases))

    def _answer(self, verdict: str) -> None:
        done = self._work.sorted
        case = self._experiment.cases[done]
        why = self._experiment.explain(case)
        if verdict == case.verdict:
            self._said = Message(f"Yes. {why}", "good")
            self._change(lambda work: Counted(max(work.sorted, done + 1)))
        else:
            self._said = Message(f"Look again. {why}", "bad")

    def _body(self) -> Page:
        experiment, verdicts = self._experiment, {"I win": "win", "I do not win": "lose"}
        if any(case.verdict == "depends" for case in experiment.cases):
            verdicts["It depends"] = "depends"
        answers = row(*(Button(label, partial(self._answer, v)) for label, v in verdicts.items()))
        return self._box(self._said, _Count(experiment, self._work.sorted, answers))


class ClassTally(_OneHand[Tallies]):
    """Type each pupil's number of wins. The tallies are kept, so a reload loses none.

    >>> from cardkit import rage
    >>> ClassTally(rage)
    The class's tallies: 2 players, one card each. You hold red 9 and play first. Green is trump.
    """

    _activity, _kept_as = "tally", "tallies"
    _record, _kept_title = Tallies, "The class's tallies"
    _name, _question = _kept_title, "Type the tallies, then show the exact chance."
    _classes = "ck-wide ck-room"

    @cached_property
    def _typed(self) -> ipywidgets.Text:
        label = f"Each pupil's wins out of {DEALS}, with spaces between"
        box = self._text_box(label, lambda text: self._save(Tallies(text)), placeholder="15 17 14")
        return box.add_class("ck-long-field")

    def _resume(self) -> None:
        self._typed.value, self._is_revealed = self._work.tallies, False

    def _reveal(self) -> None:
        self._is_revealed = not self._is_revealed

    def _body(self) -> Shown:
        try:
            counts, problem = read_tallies(self._work.tallies), None
        except InputError as error:
            counts, problem = (), Message(str(error), "bad")
        reveal = Button("Show the exact chance", self._reveal, pressed=self._is_revealed)
        parts = _Hand(self._experiment), problem, _Tally(self._experiment, counts, reveal)
        box = stack(*parts, css="ck-box ck-tally", in_view=str(self._is_revealed))
        return [self._typed, box]


class WhichBid(LinkedPanel):
    """Move the chance of taking the one trick, and find where a bid of 1 starts to pay.

    It starts from the link's rules, unless it is given ``rules``.

    >>> from cardkit import rage
    >>> WhichBid(rage)
    Which bid? Expected points in the one-card round, under Rules()
    """

    _activity = "chance"

    def __init__(
        self,
        game: object,
        rules: RuleSet | str | None = None,
        *,
        link: str | None = None,
        layout: Layout = None,
    ) -> None:
        # A class must agree, so this does not follow the box that one family chose.
        editions = Editions(game, rules or (None if isinstance(game, RuleSet) else "classic"))
        editions.game.feature(OneCard)  # A game without it is a slip in the cell, not in a link.
        super().__init__(editions.rules, link=link if rules is None else link or "", layout=layout)

    def _begin(self, link: Link) -> None:
        link.game.feature(OneCard)
        self._editions, self._wins = Editions(link.rules, None), 9

    def _move(self, step: int) -> None:
        self._wins += step

    def _sums(self) -> BidSums:
        return BidSums(self._editions.rules, self._wins, self._move)

    def _body(self) -> Page:
        return stack(self._editions.page(), self._sums(), css="ck-box")

    def _deal_in_words(self) -> str:
        return ""

    def _about(self) -> str:
        return f"Which bid? Expected points in the one-card round, under {self._editions.summary()}"

    def _picture(self) -> Markup:
        return self._sums().chart.still()
