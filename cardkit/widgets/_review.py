"""Look back on finished rounds: what was play, what was luck, and what to try instead."""

from markupsafe import Markup

from cardkit.bots._account import Account, Audit, Decision, audits, mistakes
from cardkit.bots._hint import coach_for
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.learn.playback import read_viewer
from cardkit.widgets import _review_page as page
from cardkit.widgets._panel import Panel
from cardkit.widgets._surface import Surface
from cardkit.widgets._table import Table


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
        self._game, self._coach = game, coach_for(game)
        self._audits = audits(game, self._seat)
        # None is the whole game.
        self._round = None if game.is_over and len(self._audits) > 1 else len(self._audits)
        self._trying: Decision | None = None
        self._table: Table | None = None
        self._surface = Surface()
        super().__init__(self._surface)
        self._show()

    def close(self) -> None:
        if hasattr(self, "_surface"):
            self._clear_table()
            self._surface.close()
        super().close()

    def _chosen(self) -> list[Audit]:
        return self._audits if self._round is None else self._audits[self._round - 1 : self._round]

    def _accounts(self) -> list[Account]:
        return [audit.account for audit in self._chosen() if audit.account]

    def _show(self) -> None:
        chosen = self._chosen()
        if self._trying:
            mistake = page.mistake(self._trying, self._seat)
            self._surface.show(render("review_trying.html", mistake=mistake), self._act)
            return
        done, slices = (sum(a.slices_done for a in chosen), sum(a.slices for a in chosen))
        findings = None
        if chosen and done == slices:
            findings = page.findings(self._game, self._seat, self._accounts())
        html = render(
            "review.html",
            name=self._game.names[self._seat],
            rounds=len(self._audits),
            chosen=self._round,
            done=done,
            slices=slices,
            findings=findings,
            chart=page.timeline(self._game, self._seat, self._round, findings),
        )
        self._surface.show(html, self._act, announce=findings.verdict if findings else "")
        if done < slices:
            self._surface.after(0, self._work)

    def _work(self) -> None:
        next(audit for audit in self._chosen() if not audit.account).advance()
        self._show()

    def _act(self, act: str) -> None:
        self._clear_table()
        match act.split(":"):
            case ["round", number]:
                self._round = int(number) or None
            case ["try", place]:
                self._go_back(mistakes(self._accounts())[int(place)])
        self._show()
        if act.startswith("try") or act == "back":
            self._surface.focus()

    def _go_back(self, decision: Decision) -> None:
        start = decision.before
        if not self._game.is_over:
            # Playing on must stop short of the deals that the real game has still to play.
            start = self._coach.up_to(start, len(self._audits)).play(*start.moves)
        self._table = Table(start, humans=self._seat, autosave=False)
        self._trying = decision
        self._lay_out(self._surface, self._table)

    def _clear_table(self) -> None:
        if self._table:
            self._lay_out(self._surface)
            self._table.close()
        self._table = self._trying = None

    def _summary(self) -> str:
        game, sheet = self._game, self._game.score_sheet
        points = counted(sum(row[self._seat].total for row in sheet), "point")
        result = f"{points} in {counted(len(sheet), 'round')}" if sheet else "no round is over yet"
        return f"Review of {describe(game).title} for {game.names[self._seat]}: {result}"

    def _still(self) -> Markup:
        if len(self._audits) > 1:
            return page.scores(self._game, self._seat).still()
        lines = ["Run this notebook to see what was play and what was luck."]
        return text_still(self._summary(), lines)
