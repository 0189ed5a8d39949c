"""The review of finished rounds: what was play, what was luck, and what to try instead."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import accumulate

from markupsafe import Markup

from cardkit.bots.hints import coach_for, is_rivalry, promise, ranking, reason
from cardkit.core.descriptor import describe
from cardkit.core.game import Game, View
from cardkit.core.scene import Scene
from cardkit.core.words import counted
from cardkit.draw.chart import Chart, Point, line_chart
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page, Text
from cardkit.draw.stills import text_still
from cardkit.play.review.account import Account, Audit, Decision, Split, audits, mistakes, split
from cardkit.play.review.retry import Retry
from cardkit.play.stepper.playback import read_viewer
from cardkit.ui.panel import Layout, Panel, Shown, Work

MOST_MISTAKES = 3
_BOX = "ck-box ck-stack ck-review"


class _Mistake(Page, template="play/review/mistake.html"):
    """A costly decision. As a page it is the advice, and its findings show the rest."""

    decision: Decision

    @cached_property
    def view(self) -> View:
        return self.decision.before.view(self.decision.before.actor)

    @property
    def when(self) -> str:
        return f"Round {self.view.round}, {coach_for(self.view).when(self.view)}"

    @property
    def cost(self) -> str:
        judged = self.decision.judgement
        points = ("" if judged.is_exact else "about ") + counted(round(judged.cost.value), "point")
        return f"{points} of your lead" if is_rivalry(self.view) else points

    @property
    def why(self) -> str:
        options, is_exact, _ = ranking(self.view)
        why = reason(self.view, options[0].move)
        return f"{why} {promise(self.view, options[0].points)}" if is_exact else why

    @property
    def scene(self) -> Scene:
        return describe(self.view).scene(self.view, ())


class _Findings(Page, template="play/review/findings.html"):
    """What the coach found in some rounds. ``go_back`` opens a mistake for another try."""

    game: Game
    seat: int
    accounts: Sequence[Account]
    go_back: Callable[[_Mistake], object]

    @property
    def split(self) -> Split:
        return split(self.accounts)

    @property
    def found(self) -> list[Decision]:
        return mistakes(self.accounts)

    @property
    def choices(self) -> int:
        return sum(len(account.decisions) for account in self.accounts)

    @property
    def costliest(self) -> list[_Mistake]:
        return [_Mistake(each) for each in self.found[:MOST_MISTAKES]]

    @property
    def verdict(self) -> Message:
        parts = self.split
        play, luck = parts.play + parts.challenges, parts.luck
        played = f"{counted(abs(play), 'point')} {'better' if play > 0 else 'worse'} than"
        lucky = (
            f"{'gave' if luck > 0 else 'cost'} you {abs(luck)}" if luck else "made no difference"
        )
        return Message(
            f"You scored {parts.result}. You played about {played if play else 'as well as'} the "
            f"shrewd bot, {'but' if play * luck < 0 else 'and'} luck {lucky}."
        )

    @property
    def chart(self) -> Chart | None:
        """The totals of several rounds, or how the prospects of one round moved."""
        ringed = self.found[:MOST_MISTAKES]
        if len(self.accounts) > 1:
            return _scores(self.game, self.seat, ringed)
        if not self.choices:
            return None
        [account] = self.accounts
        expected = (each.judgement.points for each in account.decisions)
        line = [account.dealt, *expected, account.points]
        steps = [account.decisions.index(each) + 1 for each in ringed]
        return line_chart(
            "The score you could expect, from the deal to the result",
            {self.game.names[self.seat]: line},
            across="Your choice",
            points=[Point(step, line[step], str(rank)) for rank, step in enumerate(steps, 1)],
        )

    def button(self, mistake: _Mistake, focus: bool) -> Button:
        label = f"Go back to {mistake.when.lower()}"
        return Button(label, partial(self.go_back, mistake), "primary", focus=focus)


class _Judging(Page, template="play/review/judging.html"):
    done: int
    choices: int
    chart: Chart | None


def _scores(game: Game, seat: int, ringed: Sequence[Decision] = ()) -> Chart:
    """A chart of the totals. It uses the score sheet, which has nothing of a round in progress."""
    totals = {
        name: [0, *accumulate(row[place].total for row in game.score_sheet)]
        for place, name in enumerate(game.names)
    }
    name, rounds = game.names[seat], [each.before.round for each in ringed]
    # A round with several mistakes is marked with its costliest.
    points = [Point(n, totals[name][n], str(rounds.index(n) + 1)) for n in dict.fromkeys(rounds)]
    return line_chart("The score, round by round", totals, points=points, bold=name)


class Review(Panel):
    """The coach's review of one ``seat`` (a number or a name) in the rounds that are over.

    Each decision is judged on what that seat knew at the time. It shows nothing of a round in
    progress, so it is safe in the middle of a game.

    >>> from cardkit import rage
    >>> game = rage.position(["R9", "R8"], trump="G5").play("bid 1", "bid 0", "R9", "R8")
    >>> Review(game, seat="Ben")
    Review of Rage for Ben: 10 points in 1 round
    """

    def __init__(self, game: Game, seat: int | str = 0, *, layout: Layout = None) -> None:
        self._game, self._seat = game, read_viewer(game, seat)
        coach_for(game)  # Refuses a game that has no coach.
        self._audits = audits(game, self._seat)
        rounds = len(self._audits)
        self._choose(None if game.is_over and rounds > 1 else rounds)
        super().__init__(layout)

    @property
    def _chosen(self) -> list[Audit]:
        return self._audits if self._round is None else self._audits[self._round - 1 : self._round]

    def _choose(self, number: int | None) -> None:
        """Review the round of this number, or with None all of them."""
        self._round = number
        waiting = [audit for audit in self._chosen if not audit.account]
        self._to_judge = sum(len(audit.choices) for audit in waiting)
        self._work = Work(accumulate(step for audit in waiting for step in audit.steps()))
        self._work.is_done = not waiting

    def _go_back(self, mistake: _Mistake) -> None:
        self._window.open(Retry(self._game, mistake.decision, mistake.when), "Back to the review")

    def _page(self) -> Shown:
        numbers = range(1, len(self._audits) + 1)
        title, rounds = f"Review for {self._game.names[self._seat]}", None
        if len(numbers) > 1:
            title += f": round {self._round}" if self._round else ""
            buttons = [
                Button(n or "All rounds", partial(self._choose, n), pressed=n == self._round)
                for n in (None, *numbers)
            ]
            rounds = Group(buttons, "ck-row", label="Rounds")
        heading = Group([Text(title, "heading")], in_view="review")
        return Group([heading, rounds, *self._results()], _BOX, label="The coach's review")

    def _results(self) -> list[Page | None]:
        game, seat = self._game, self._seat
        if not self._audits:
            return [Message("No round is over yet. Finish one, and the coach will review it.")]
        if not self._work.is_done:
            chart = None if self._round else _scores(game, seat)
            return [_Judging(int(self._work.latest or 0), self._to_judge, chart), self._work.timer]
        return [_Findings(game, seat, [audit.finish() for audit in self._chosen], self._go_back)]

    def _summary(self) -> str:
        game, sheet = self._game, self._game.score_sheet
        points = counted(sum(row[self._seat].total for row in sheet), "point")
        result = f"{points} in {counted(len(sheet), 'round')}" if sheet else "no round is over yet"
        return f"Review of {describe(game).title} for {game.names[self._seat]}: {result}"

    def _still(self) -> Markup:
        if len(self._audits) > 1:
            return _scores(self._game, self._seat).still()
        lines = ["Run this notebook to see what was play and what was luck."]
        return text_still(self._summary(), lines)
