"""One match on a surface: it draws the match, and turns clicks and time into its steps."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from cardkit.bots.hints import Hint, can_hint, can_play_to_win, has_coach, hint
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.scene import Click, Picked, Scene
from cardkit.draw.templating import render
from cardkit.files.kept import Entry
from cardkit.files.plain_json import Record
from cardkit.files.saved_games import LARGEST, can_save, to_text
from cardkit.lab.contracts import Endgame
from cardkit.play.match import page
from cardkit.play.match.kept_games import Autosave
from cardkit.play.match.match import Match, Stage
from cardkit.play.match.page import Occasion, Offers, Remark
from cardkit.play.sandbox.contract import has_sandbox
from cardkit.ui.old_surface import Surface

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
    standalone: bool = False
    pace: str = "normal"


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
        occasion: Occasion = page.ORDINARY,
    ) -> None:
        game = match.game
        self.match, self.occasion = match, occasion
        self.kept: list[Entry] = []
        self._surface, self._settings = surface, settings
        self._autosave, self._request = autosave, on_request
        self._has_coach = settings.hints and has_coach(game)
        self._can_save = can_save(game) and not settings.commentary
        self._has_chances = (
            self._has_coach and game.seed is not None and describe(game).has(Endgame)
        )
        self._has_sandbox = settings.hints and has_sandbox(game)
        self._picked: Picked = ()
        self._remark: Remark | None = None
        self._hint: Hint | None = None
        self._problem = ""
        self._open = {"log"} if settings.commentary else set()
        self._just_opened = ""
        self._worth_keeping = False

    def scene(self) -> Scene:
        offers = Offers(
            stepping=PACES[self._settings.pace] is None,
            review=self._has_coach,
            chances=self._has_chances,
        )
        return page.stage_scene(self.match, self._picked, offers, self.occasion)

    def draw(self, announce: str | None = None) -> None:
        match, scene = self.match, self.scene()
        remark = self._remark or page.latest_news(match, commentary=self._settings.commentary)
        if announce is None:
            said = self._remark.text if self._remark else " ".join(map(str, match.news))
            announce = f"{said} {'' if match.stage is Stage.BOT else scene.prompt}".strip()
        if self._hint and not self._remark:
            scene, remark = page.with_advice(scene, match, self._hint), Remark(self._hint.html)
        result = page.result(match, self.occasion)
        self._surface.show_scene(
            page.cleared_for_result(scene) if result else scene,
            self._click,
            message=remark.text,
            tone=remark.tone,
            detail=remark.detail,
            above=self._head(),
            inset=result or page.hand_over(match),
            below=self._tools(),
            on_action=self._use_tool,
            announce=announce,
        )
        if match.stage is Stage.BOT and (seconds := PACES[self._settings.pace]):
            self._surface.after(seconds, self._go_on)

    def warn(self, problem: str) -> None:
        """Say under the table that something could not be stored."""
        if problem != self._problem:
            self._problem = problem
            self.draw()

    def _record(self) -> Record:
        level = {"level": self.occasion.level} if self.occasion.level else {}
        return self.match.seating.to_record() | {"pace": self._settings.pace} | level

    def _head(self) -> Markup:
        game = self.match.game
        names = [game.names[seat] for seat in self.match.seating.stand_ins]
        return render(
            "play/match/head.html", kept=self.kept, occasion=self.occasion, stand_ins=names
        )

    def _tools(self) -> Markup:
        match, settings = self.match, self._settings
        view, events = match.game.view(match.viewer or 0), match.events
        recent = events if "whole log" in self._open else events[-_LOG_LINES:]
        return render(
            "play/match/tools.html",
            moment=f"{view.round} {view.round_is_over} {bool(self._hint)} {bool(self._remark)}",
            just_opened=self._just_opened,
            problem=self._problem,
            can_undo=match.can_undo,
            can_hint=(match.stage is Stage.TURN and can_hint(view)) if self._has_coach else None,
            is_over=view.is_over,
            # Between turns at a shared screen, no hand may be shown.
            has_sandbox=self._has_sandbox and (match.viewer is not None or not match.has_secrets),
            # With no earlier round, playing to win is nearly always playing for points.
            can_win=self._hint and can_play_to_win(view) and (view.round > 1 or any(view.scores)),
            has_chances=self._has_chances,
            paces=PACES if any(match.seating.players) else (),
            pace=settings.pace,
            can_save=self._can_save,
            standalone=settings.standalone,
            file_limit=LARGEST + 1,
            sheet=page.score_sheet(view) if "sheet" in self._open else None,
            commentary=settings.commentary,
            events=recent if "log" in self._open else None,
            earlier=len(events) > len(recent),
            news=len(match.news),
            seed=match.game.seed
            if view.is_over and settings.standalone and not self.occasion.level
            else None,
        )

    def _click(self, click: Click) -> None:
        self._just_opened = ""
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
        self._picked, self._remark, self._hint = (), remark, None
        if game.is_over and len(game.score_sheet) > 1:
            self._open.add("sheet")
        self._worth_keeping |= game.is_over and bool(self.match.seating.humans)
        # Drawn first, so that no click waits for the disk.
        self.draw()
        self._keep()
        if game.is_over:
            self._request("finished")

    def _keep(self) -> None:
        if self._autosave and (self._worth_keeping or self._autosave.resumed):
            sys.stdout.flush()  # In a kernel, this waits until the thread that sends has sent.
            self.warn(self._autosave.keep(self.match.game, self._record(), self.occasion.title))

    def _use_tool(self, act: str) -> None:
        match act.split():
            case ["undo"]:
                self._just_opened = ""
                self.match.undo()
                self._moved(Remark("That move is taken back."))
            case ["hint", *to_win]:
                view = self.match.game.view(self.match.viewer or 0)
                self._hint = hint(view, aim="win" if to_win else "points")
                self._remark, self._just_opened = None, ""
                self.draw(self._hint.summary)
            case ["sheet" | "log" as part]:
                self._open ^= {part}
                self._just_opened = part
                self.draw("")
            case ["whole", "log"]:
                self._open.add(act)
                self.draw("")
            case ["pace", pace]:
                self._settings.pace = pace
                self.draw("")
                self._keep()
            case ["save"]:
                game = self.match.game
                name = f"{describe(game).name}-round-{game.round}.json"
                self._surface.download(name, to_text(game, self._record()), "application/json")
                self._remark = Remark(f"Your browser is saving this game as {name}.", "good")
                self.draw()
            case _:
                self._request(act)
