"""The review of finished rounds: what was play, what was luck, and what to try instead."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from cardkit.bots.hints import coach_for, is_rivalry
from cardkit.bots.judging import Judgement
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.scene import Scene
from cardkit.core.words import counted
from cardkit.draw.chart import Chart, Point, line_chart
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.play.review.account import Account, Audit, Decision, Split, audits, mistakes, split
from cardkit.play.sandbox.widget import SandboxPanel
from cardkit.play.stepper.playback import read_viewer
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface

MOST_MISTAKES = 3


class Mistake(NamedTuple):
    """A costly decision, in the words and the picture that the review shows."""

    decision: Decision
    judgement: Judgement
    when: str
    cost: str
    why: str
    scene: Scene


class ReviewSummary(NamedTuple):
    """The review's findings for some rounds. ``mistakes`` are the costliest of the ``found``."""

    accounts: Sequence[Account]
    split: Split
    verdict: str
    is_dealt: bool
    decisions: int
    found: int
    mistakes: list[Mistake]


def summarise(game: Game, seat: int, accounts: Sequence[Account]) -> ReviewSummary:
    found, parts = mistakes(accounts), split(accounts)
    return ReviewSummary(
        accounts,
        parts,
        _verdict(parts),
        is_dealt=game.seed is not None,
        decisions=sum(len(account.decisions) for account in accounts),
        found=len(found),
        mistakes=[describe_mistake(decision, seat) for decision in found[:MOST_MISTAKES]],
    )


def describe_mistake(decision: Decision, seat: int) -> Mistake:
    view, judgement = decision.before.view(seat), decision.judgement
    coach, points = coach_for(view), counted(round(judgement.cost.value), "point")
    return Mistake(
        decision,
        judgement,
        when=f"Round {view.round}, {coach.when(view)}",
        cost=f"{points} of your lead" if is_rivalry(view) else points,
        why=coach.why(view, judgement.best),
        scene=describe(view).scene(view, ()),
    )


def _verdict(parts: Split) -> str:
    play, luck = parts.play + parts.challenges, parts.luck
    played = f"{counted(abs(play), 'point')} {'better' if play > 0 else 'worse'} than"
    lucky = f"{'gave' if luck > 0 else 'cost'} you {abs(luck)}" if luck else "made no difference"
    return (
        f"You scored {parts.result}. You played about {played if play else 'as well as'} the "
        f"shrewd bot, {'but' if play * luck < 0 else 'and'} luck {lucky}."
    )


def timeline(
    game: Game, seat: int, number: int | None, found: ReviewSummary | None
) -> Chart | None:
    """A chart of a whole game's totals, or of how one round's prospects moved."""
    if number is None:
        return scores(game, seat, found.mistakes if found else ())
    if found is None or not found.decisions:
        return None
    [account] = found.accounts
    line = [account.dealt, *(each.judgement.points for each in account.decisions), account.points]
    steps = [account.decisions.index(each.decision) + 1 for each in found.mistakes]
    return line_chart(
        "The score you could expect, from the deal to the result",
        {game.names[seat]: line},
        across="Your choice",
        points=[Point(step, line[step], str(rank)) for rank, step in enumerate(steps, 1)],
    )


def scores(game: Game, seat: int, ringed: Sequence[Mistake] = ()) -> Chart:
    """A chart of the totals. It uses the score sheet, which has nothing of a round in progress."""
    totals = {
        name: [0, *accumulate(row[place].total for row in game.score_sheet)]
        for place, name in enumerate(game.names)
    }
    name, rounds = game.names[seat], [each.decision.before.round for each in ringed]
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

    def __init__(self, game: Game, seat: int | str = 0) -> None:
        self._seat = read_viewer(game, seat)
        coach_for(game)  # Refuses a game that has no coach.
        self._game = game
        self._audits = audits(game, self._seat)
        # None is the whole game.
        self._round = None if game.is_over and len(self._audits) > 1 else len(self._audits)
        self._trying: Decision | None = None
        self._sandbox: SandboxPanel | None = None
        self._surface = Surface()
        super().__init__(self._surface)
        self._show()

    def close(self) -> None:
        if hasattr(self, "_surface"):
            self._close_sandbox()
            self._surface.close()
        super().close()

    def _chosen(self) -> list[Audit]:
        return self._audits if self._round is None else self._audits[self._round - 1 : self._round]

    def _accounts(self) -> list[Account]:
        return [audit.account for audit in self._chosen() if audit.account]

    def _show(self) -> None:
        chosen = self._chosen()
        if self._trying:
            mistake = describe_mistake(self._trying, self._seat)
            self._surface.show(render("play/review/trying.html", mistake=mistake), self._act)
            return
        done, slices = (sum(a.slices_done for a in chosen), sum(a.slices for a in chosen))
        findings = None
        if chosen and done == slices:
            findings = summarise(self._game, self._seat, self._accounts())
        html = render(
            "play/review/review.html",
            name=self._game.names[self._seat],
            rounds=len(self._audits),
            chosen=self._round,
            done=done,
            slices=slices,
            findings=findings,
            chart=timeline(self._game, self._seat, self._round, findings),
        )
        self._surface.show(html, self._act, announce=findings.verdict if findings else "")
        if done < slices:
            self._surface.after(0, self._work)

    def _work(self) -> None:
        next(audit for audit in self._chosen() if not audit.account).advance()
        self._show()

    def _act(self, act: str) -> None:
        self._close_sandbox()
        match act.split(":"):
            case ["round", number]:
                self._round = int(number) or None
            case ["try", place]:
                self._go_back(mistakes(self._accounts())[int(place)])
        self._show()
        if act.startswith("try") or act == "back":
            self._surface.focus()

    def _go_back(self, decision: Decision) -> None:
        # It shows that one round, so nothing of the deals that the real game has still to play.
        self._sandbox = SandboxPanel(self._game, at=len(decision.before.moves))
        self._trying = decision
        self._lay_out(self._surface, self._sandbox)

    def _close_sandbox(self) -> None:
        if self._sandbox:
            self._lay_out(self._surface)
            self._sandbox.close()
        self._sandbox = self._trying = None

    def _summary(self) -> str:
        game, sheet = self._game, self._game.score_sheet
        points = counted(sum(row[self._seat].total for row in sheet), "point")
        result = f"{points} in {counted(len(sheet), 'round')}" if sheet else "no round is over yet"
        return f"Review of {describe(game).title} for {game.names[self._seat]}: {result}"

    def _still(self) -> Markup:
        if len(self._audits) > 1:
            return scores(self._game, self._seat).still()
        lines = ["Run this notebook to see what was play and what was luck."]
        return text_still(self._summary(), lines)
