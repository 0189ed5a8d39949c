"""One match on the screen: its page, and the handlers that turn clicks and time into its steps."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from cardkit.bots.hints import Hint, can_hint, can_play_to_win, has_coach, hint
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import View
from cardkit.core.scene import Choice, Click, Picked, Scene
from cardkit.draw.controls import After, Button, FileButton
from cardkit.draw.pages import Group, Handler, Menu, Message, Page, Text, row, stack
from cardkit.draw.scenes import Felt
from cardkit.files.plain_json import Record
from cardkit.files.saved_games import LARGEST, can_save, to_text
from cardkit.lab.contracts import Endgame
from cardkit.play.match import parts
from cardkit.play.match.kept_games import Autosave
from cardkit.play.match.match import Match, Stage
from cardkit.play.match.parts import Occasion
from cardkit.play.sandbox.contract import has_sandbox
from cardkit.ui.panel import Shown, Window

PACES = {"step": None, "slow": 1.8, "normal": 0.9, "fast": 0.25}
"""Seconds before a bot's move. At ``step`` it waits for a click."""

_LOG_LINES = 60
_BACK = "Back to the table"


@dataclass
class Settings:
    """A table's settings, which last from one match to the next.

    A ``standalone`` table is not part of a lesson, and so offers New game and Load.
    """

    commentary: bool
    hints: bool
    standalone: bool
    pace: str


class Owner(NamedTuple):
    """What a match leaves to its table."""

    moved: Handler
    again: Handler
    onward: Handler
    new_game: Handler
    load: Callable[[str, bytes], object]


def load_button(on_file: Callable[[str, bytes], object]) -> FileButton:
    return FileButton("Load", on_file, ".json,.toml", LARGEST + 1)


class MatchScreen:
    """The screen of one match: its felt, tools and log."""

    def __init__(
        self,
        window: Window,
        owner: Owner,
        settings: Settings,
        match: Match,
        occasion: Occasion,
        autosave: Autosave | None,
    ) -> None:
        game = match.game
        self.match, self.occasion = match, occasion
        self._window, self._owner = window, owner
        self._settings, self._autosave = settings, autosave
        self._has_coach = settings.hints and has_coach(game)
        self._can_save = can_save(game) and not settings.commentary
        self._has_chances = (
            self._has_coach and game.seed is not None and describe(game).has(Endgame)
        )
        self._has_sandbox = settings.hints and has_sandbox(game)
        self._picked: Picked = ()
        self._remark: Message | None = None
        self._hint: Hint | None = None
        self.problem = ""
        self._open: set[str] = set()
        self._just_opened = ""
        self._worth_keeping = bool(autosave and autosave.resumed)

    def page(self) -> Shown:
        match, view, settings = self.match, self._view, self._settings
        seconds = PACES[settings.pace] if match.stage is Stage.BOT else None
        shows_code = view.is_over and settings.standalone and not self.occasion.level
        code = f"Deal code {match.game.seed}" if shows_code and match.game.seed is not None else ""
        # At each new moment, the whole table is scrolled into view.
        moment = f"{view.round} {view.round_is_over} {bool(self._hint)} {bool(self._remark)}"
        below = stack(
            row(*self._tools(view), Text(code, "soft"), self._menu(), css="ck-toolbar"),
            Group([], "ck-whole-table", in_view=moment),
            Message(self.problem, "bad"),
            parts.Sheet(view, self._just_opened == "sheet") if "sheet" in self._open else None,
            self._log() if "log" in self._open else None,
            css="ck-tools",
        )
        head = parts.Head(self.occasion, [view.names[seat] for seat in match.seating.stand_ins])
        return [head, self._felt(), below, After(seconds, self._go_on) if seconds else None]

    def scene(self) -> Scene:
        """For a still or a ``repr``, with the table's own buttons as choices."""
        scene, buttons = self._question()
        ours = (Choice(str(each.label), Click(), quiet=not each.focus) for each in buttons)
        return replace(scene, choices=(*ours, *scene.choices))

    def announce(self) -> None:
        """Tell screen readers all the news, points included, and what is wanted next."""
        said = self._remark.text if self._remark else " ".join(map(str, self.match.news))
        prompt = "" if self.match.stage is Stage.BOT else self._question()[0].prompt
        self._window.say(f"{said} {prompt}".strip())

    def moved(self, remark: Message | None = None) -> None:
        """Catch up with the match's new game. It is drawn first, so no click waits for the disk."""
        game = self.match.game
        self._picked, self._remark, self._hint, self._just_opened = (), remark, None, ""
        if game.is_over and len(game.score_sheet) > 1:
            self._open.add("sheet")
        self._worth_keeping |= game.is_over and bool(self.match.seating.humans)
        self.announce()
        self._window.later(self._keep)
        self._owner.moved()

    @property
    def _view(self) -> View:
        return self.match.game.view(self.match.viewer or 0)

    def _felt(self) -> Felt:
        match, (scene, buttons) = self.match, self._question()
        message = self._remark or parts.latest_news(match, self.occasion)
        if self._hint and not self._remark:
            scene = parts.with_advice(scene, self._view, self._hint)
            message = parts.Advice(self._hint.html, summary=self._hint.summary)
        inset: Page | None = None
        if match.stage is Stage.HAND_OVER:
            inset = parts.HandOver(len(match.game.view(match.game.actor).hand))
        elif match.stage in (Stage.ROUND_OVER, Stage.GAME_OVER):
            scene, inset = parts.cleared_for_result(scene), parts.result(match, self.occasion)
        return Felt(scene, self._click, message, buttons=buttons, inset=inset)

    def _question(self) -> tuple[Scene, list[Button]]:
        """The game's scene, with the table's own question and buttons where it has them."""
        scene, game = self.match.scene(self._picked), self.match.game
        name = game.names[game.actor]

        def go_on(label: str) -> Button:
            return Button(label, partial(self._go_on, label), "primary", focus=True)

        match self.match.stage:
            case Stage.PAUSE | Stage.BOT if self._settings.pace == "step":
                prompt, buttons = f"{name} is next.", [replace(go_on("Continue"), repeat=True)]
            case Stage.PAUSE:
                prompt, buttons = f"{name} is next.", [go_on("Continue")]
            case Stage.HAND_OVER:
                prompt = f"{name}'s turn. Everyone else: look away."
                buttons = [go_on(f"Show {name}'s cards")]
            case Stage.ROUND_OVER:
                prompt = f"Round {game.round} is over."
                buttons = [go_on("Deal the next round"), *self._reviews()]
                if self._has_chances:
                    buttons.append(Button("Can I still win?", self._open_chances, "quiet"))
            case Stage.GAME_OVER:
                prompt, buttons = "The game is over.", [*self._ways_on(), *self._reviews()]
            case _:
                return scene, []
        return replace(scene, prompt=prompt, choices=()), buttons

    def _ways_on(self) -> list[Button]:
        ways = [Button("Play again", self._owner.again, "quiet")]
        if self.occasion.lesson and not self.occasion.onward:
            # Next is shown, and answered, by a page that has steps.
            return [replace(ways[0], focus=True), Button("Next", lambda: None, "primary next")]
        if self.occasion.onward:
            onward = Button(self.occasion.onward, self._owner.onward, "quiet")
            ways.insert(0 if self.match.a_person_won else 1, onward)
        return [replace(ways[0], kind="primary", focus=True), *ways[1:]]

    def _reviews(self) -> list[Button]:
        humans, names = self.match.seating.humans, self.match.game.names
        return [
            Button(
                "Review my play" if len(humans) == 1 else f"Review {names[seat]}'s play",
                partial(self._open_review, seat),
                "quiet",
            )
            for seat in (humans if self._has_coach else ())
        ]

    def _tools(self, view: View) -> list[Button]:
        tools = [Button("Undo", self._undo, enabled=self.match.can_undo, hotkey="u")]
        if self._settings.commentary:
            tools.append(Button("The rule", self._explain, enabled=bool(self.match.news)))
        if self._has_coach:
            can = self.match.stage is Stage.TURN and can_hint(view)
            tools.append(Button("Hint", partial(self._advise, "points"), enabled=can, hotkey="h"))
        # With no earlier round, playing to win is nearly always playing for points.
        if self._hint and can_play_to_win(view) and (view.round > 1 or any(view.scores)):
            tools.append(Button("Play to win", partial(self._advise, "win")))
        return tools

    def _menu(self) -> Menu:
        match, settings = self.match, self._settings
        items: list[Page] = [
            Button(label, partial(self._toggle, part), pressed=part in self._open)
            for label, part in (("Score sheet", "sheet"), ("What has happened", "log"))
        ]
        if self._has_chances:
            items.append(Button("Can I still win?", self._open_chances))
        # Between turns at a shared screen, no hand may be shown.
        if self._has_sandbox and (match.viewer is not None or not match.has_secrets):
            items.append(Button("Open in the sandbox", self._open_sandbox))
        if match.game.is_over:
            items.append(Button("Replay", self._open_replay))
        if any(match.seating.players):
            paces = [
                Button(it.capitalize(), partial(self._set_pace, it), pressed=it == settings.pace)
                for it in PACES
            ]
            label = "Pace of the bots"
            items.append(Group([Text(label, "soft"), *paces], "ck-segments", label=label))
        files: list[Page] = [Button("Save", self._save, "quiet")] if self._can_save else []
        if settings.standalone:
            files += [load_button(self._owner.load)] if self._can_save else []
            files.append(Button("New game", self._owner.new_game, "quiet"))
        return Menu([*items, row(*files, css="ck-files") if files else None])

    def _log(self) -> parts.Log:
        events = self.match.events
        is_cut = len(events) > _LOG_LINES and "whole log" not in self._open
        more = Button("Show the whole log", lambda: self._open.add("whole log"), "quiet")
        return parts.Log(
            events[-_LOG_LINES:] if is_cut else events,
            news=len(self.match.news),
            more=more if is_cut else None,
            in_view=self._just_opened == "log",
        )

    def _click(self, click: Click) -> None:
        self._just_opened = ""
        if click.move is None:
            self._picked, self._remark = click.picked, None
            self._window.say(self._question()[0].prompt)
        elif refusal := self.match.play(click.move):
            # After a refusal, the picked steps make the game offer a renege.
            if self.match.challenges:
                self._picked = click.picked
            self._remark = Message(str(refusal), "bad", str(refusal.rule))
            self.announce()
        else:
            self._worth_keeping = True
            self.moved()

    def _go_on(self, _label: str = "") -> None:
        """The label is for the button's name, so that a late Continue cannot show a hand."""
        try:
            self.match.go_on()
        except InputError as error:
            self._remark = Message(str(error), "bad")
            self.announce()
        else:
            self.moved()

    def _undo(self) -> None:
        self.match.undo()
        self.moved(Message("That move is taken back."))

    def _explain(self) -> None:
        if rule := parts.rule_behind_news(self.match):
            self._remark = Message(rule.text, detail=rule.title)
            self.announce()

    def _advise(self, aim: str) -> None:
        self._hint, self._remark, self._just_opened = hint(self._view, aim=aim), None, ""
        self._window.say(self._hint.summary)

    def _toggle(self, part: str) -> None:
        self._open ^= {part}
        self._just_opened = part

    def _set_pace(self, pace: str) -> None:
        self._settings.pace = pace
        self._window.later(self._keep)

    def _record(self) -> Record:
        level = {"level": self.occasion.level} if self.occasion.level else {}
        return self.match.seating.to_record() | {"pace": self._settings.pace} | level

    def _save(self) -> None:
        game = self.match.game
        name = f"{describe(game).name}-round-{game.round}.json"
        self._window.download(name, to_text(game, self._record()), "application/json")
        self._remark = Message(f"Your browser is saving this game as {name}.", "good")

    def _keep(self) -> bool:
        """Returns whether the message about storage has changed."""
        before = self.problem
        if self._autosave and self._worth_keeping:
            sys.stdout.flush()  # In a kernel, this waits until the page has been sent.
            game = self.match.game
            self.problem = self._autosave.keep(game, self._record(), self.occasion.title)
        return self.problem != before

    # These screens are imported when first wanted, so that a lesson does not wait for them to load.

    def _open_review(self, seat: int) -> None:
        from cardkit.play.review.widget import Review

        game, humans = self.match.game, self.match.seating.humans
        people = [
            Button(game.names[each], partial(self._open_review, each), pressed=each == seat)
            for each in (humans if len(humans) > 1 else ())
        ]
        self._window.leave_screens()
        self._window.open(Review(game, seat), _BACK, beside=people)

    def _open_replay(self) -> None:
        from cardkit.play.replay.widget import Replay

        self._window.open(Replay(self.match.game, min(self.match.seating.humans, default=0)), _BACK)

    def _open_chances(self) -> None:
        from cardkit.lab.standings import Standings
        from cardkit.play.win_chances.board import ChancesBoard

        self._window.open(ChancesBoard(Standings.of(self.match.game)), _BACK)

    def _open_sandbox(self) -> None:
        from cardkit.play.sandbox.widget import SandboxPanel

        seat = self.match.viewer if self.match.has_secrets else None
        self._window.open(SandboxPanel(self.match.game, seat=seat), _BACK)
