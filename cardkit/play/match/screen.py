"""One match on a surface: it draws the match, and turns clicks and time into its steps."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from cardkit.bots.hints import can_hint, has_coach, hint
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.scene import Click, Picked, Scene
from cardkit.draw.templating import render
from cardkit.files.saved_games import LARGEST, can_save, to_text
from cardkit.play.match import page
from cardkit.play.match.autosave import Autosave, Unfinished
from cardkit.play.match.match import Host, Match, Stage
from cardkit.play.match.page import Remark
from cardkit.ui.surface import Surface

PACES = {"step": None, "slow": 1.8, "normal": 0.9, "fast": 0.25}
"""Seconds before a bot's move. At ``step`` it waits for a click."""

_LOG_LINES = 60


@dataclass
class Settings:
    """A table's settings, which last from one match to the next.

    A ``standalone`` table is not part of a lesson, and so offers New game and Load.
    """

    commentary: bool = False
    hints: bool = True
    reviews: bool = True
    standalone: bool = False
    pace: str = "normal"
    host: Host | None = None


class MatchScreen:
    """The screen of one match: its felt, tools and log.

    ``on_request`` gets what is not this match's to do: another game, a review, the finish.
    """

    def __init__(
        self,
        surface: Surface,
        match: Match,
        settings: Settings,
        autosave: Autosave | None,
        on_request: Callable[[str], None],
    ) -> None:
        self.match = match
        self.kept: list[Unfinished] = []
        self._surface, self._settings = surface, settings
        self._autosave, self._request = autosave, on_request
        self._has_coach = settings.hints and has_coach(match.game)
        self._can_save = can_save(match.game) and not settings.commentary
        self._box, self._differing = (
            settings.host.box_notes(match.game) if settings.host else ("", [])
        )
        self._picked: Picked = ()
        self._remark: Remark | None = None
        self._hint = Markup()
        self._problem = ""
        self._shows_sheet = self._shows_whole_log = self._worth_keeping = False

    def scene(self) -> Scene:
        stepping = PACES[self._settings.pace] is None
        can_review = self._has_coach and self._settings.reviews
        return page.stage_scene(self.match, self._picked, stepping=stepping, can_review=can_review)

    def draw(self, announce: str | None = None) -> None:
        match, scene = self.match, self.scene()
        remark = self._remark or page.latest_news(match, commentary=self._settings.commentary)
        if announce is None:
            said = self._remark.text if self._remark else " ".join(map(str, match.news))
            announce = f"{said} {'' if match.stage is Stage.BOT else scene.prompt}".strip()
        self._surface.show_scene(
            scene,
            self._click,
            message=remark.text,
            tone=remark.tone,
            detail=remark.detail,
            above=self._head(),
            inset=page.result(match),
            below=self._tools(),
            on_action=self._use_tool,
            announce=announce,
        )
        if match.stage is Stage.BOT and (seconds := PACES[self._settings.pace]):
            self._surface.after(seconds, self._go_on)

    def _head(self) -> Markup:
        names = [self.match.game.names[seat] for seat in self.match.seating.stand_ins]
        return render(
            "play/match/head.html",
            round=self.match.game.round,
            kept=self.kept,
            box=self._box,
            differing=self._differing,
            stand_ins=names,
        )

    def _tools(self) -> Markup:
        match, settings = self.match, self._settings
        view, events = match.game.view(match.viewer or 0), match.events
        recent = events if self._shows_whole_log else events[-_LOG_LINES:]
        return render(
            "play/match/tools.html",
            hint=self._hint,
            problem=self._problem,
            can_undo=match.can_undo,
            can_hint=(match.stage is Stage.TURN and can_hint(view)) if self._has_coach else None,
            paces=PACES if any(match.seating.players) else (),
            pace=settings.pace,
            can_save=self._can_save,
            standalone=settings.standalone,
            file_limit=LARGEST + 1,
            sheet=page.score_sheet(view) if self._shows_sheet else None,
            commentary=settings.commentary,
            events=recent,
            earlier=len(events) > len(recent),
            news=len(match.news),
            seed=match.game.seed if settings.standalone and view.is_over else None,
        )

    def _click(self, click: Click) -> None:
        if click == page.GO_ON:
            self._go_on()
        elif click.picked[:1] == (page.OURS,):
            self._request(click.picked[-1])
        elif click.move is None:
            self._picked, self._remark = click.picked, None
            self.draw(self.scene().prompt)
        elif refusal := self.match.play(click.move):
            # What a refusal would add to the steps picked is the offer of a renege.
            if self.match.challenges:
                self._picked = click.picked
            self._remark = Remark(str(refusal), "bad", str(refusal.rule))
            self.draw()
        else:
            self._worth_keeping, self.kept = True, []
            self._moved()

    def _go_on(self) -> None:
        try:
            self.match.go_on()
        except InputError as error:
            self._remark = Remark(str(error), "bad")
            self.draw()
        else:
            self._moved()

    def _moved(self, remark: Remark | None = None) -> None:
        game = self.match.game
        self._picked, self._remark, self._hint = (), remark, Markup()
        self._shows_sheet |= game.is_over and len(game.score_sheet) > 1
        # Drawn first, so that no click waits for the disk.
        self.draw()
        if self._autosave and (self._worth_keeping or game.is_over):
            sys.stdout.flush()  # In a kernel, this waits until the thread that sends has sent.
            problem = self._autosave.keep(game, self.match.seating.to_record())
            if problem != self._problem:
                self._problem = problem
                self.draw()
        if game.is_over:
            self._request("finished")

    def _use_tool(self, act: str) -> None:
        match act.split():
            case ["undo"]:
                self.match.undo()
                self._moved(Remark("That move is taken back."))
            case ["hint"]:
                advice = hint(self.match.game.view(self.match.viewer or 0))
                self._hint = advice.html
                self.draw(advice.why)
            case ["sheet"]:
                self._shows_sheet = not self._shows_sheet
                self.draw("")
            case ["log"]:
                self._shows_whole_log = True
                self.draw("")
            case ["pace", pace]:
                self._settings.pace = pace
                self.draw("")
            case ["save"]:
                game = self.match.game
                name = f"{describe(game).name}-round-{game.round}.json"
                text = to_text(game, self.match.seating.to_record())
                self._surface.download(name, text, "application/json")
                self._remark = Remark(f"Your browser is saving this game as {name}.", "good")
                self.draw()
            case _:
                self._request(act)
