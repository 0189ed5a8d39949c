"""``SandboxPanel``: set up a position, play any seat, and share it."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

import ipywidgets
import traitlets
from markupsafe import Markup

from cardkit.bots.hints import Hint, can_hint, can_play_to_win, has_coach, hint
from cardkit.bots.solver import has_solver
from cardkit.core.chance import MASK
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Game, View
from cardkit.core.options import RuleSet
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.positions import UNKNOWN
from cardkit.core.words import listed
from cardkit.draw.controls import After, Button, FileButton
from cardkit.draw.pages import Group, Menu, Message, Page, Parts, Text, row, stack
from cardkit.draw.qr import qr_svg
from cardkit.draw.scenes import Felt
from cardkit.draw.stills import scene_still, text_still
from cardkit.files.addresses import read_site
from cardkit.files.box import my_rules
from cardkit.files.learner import names_without_me
from cardkit.files.saved_games import LARGEST, from_text, to_text
from cardkit.play.match.parts import Advice
from cardkit.play.sandbox.codes import SharedPosition, shared, to_code
from cardkit.play.sandbox.contract import round_of, sandboxing
from cardkit.play.sandbox.draft import Draft
from cardkit.play.sandbox.editor import Editor
from cardkit.play.stepper.best_play import (
    can_solve,
    is_in_reach,
    marked,
    marks_mean,
    with_best_line,
)
from cardkit.play.stepper.controls import SideBySide, Steps, felt_of
from cardkit.play.stepper.playback import Playback
from cardkit.ui.panel import Layout, Panel, Shown, State
from cardkit.ui.rules_form import RulesForm, field, fields

BOT = "shrewd"
"""The bot that makes the moves that nobody clicks."""

_USUAL_PLAYERS = 3
_SECONDS_A_MOVE = 1.2

Tab = Literal["edit", "play", "share", "share later"]
"""Share has the position as it was set up, or the later one that Play shows."""

_TABS: dict[Tab, str] = {"edit": "Set up", "play": "Play", "share": "Share"}


class Study(NamedTuple):
    """A draft, and the lines of play from it. An impossible draft has none."""

    draft: Draft
    playback: Playback | None = None

    @classmethod
    def of_game(cls, game: Game, at: int | None = None, seat: int | None = None) -> "Study":
        states, form = round_of(game, at), sandboxing(game)
        step = len(states) - 1 if at is None else at - len(states[0].moves)
        if seat is not None and not states[step].round_is_over:
            _check_secrets(states[step], seat)
            return cls.of_position(SharedPosition(form.draft(states[step], seat)))
        entered = 0 if states[step].round_is_over else step
        return cls(form.draft(states[entered]), _playback_from(states, entered).at(step))

    @classmethod
    def of_position(cls, position: SharedPosition) -> "Study":
        if position.moves:
            return cls.of_game(position.game)
        try:
            states = round_of(position.game)
        except InputError:
            return cls(position.draft)
        return cls(position.draft, _playback_from(states, len(states) - 1))

    @property
    def has_lines(self) -> bool:
        """Whether any move has been made that the draft does not hold."""
        return self.playback is not None and self.playback.moves != self.playback.opening


class _Link(Page, template="play/sandbox/link.html"):
    """A puzzle has no link to the projector."""

    address: str
    on_projector: str
    qr: Markup
    buttons: Page


class SandboxPanel(Panel):
    """The sandbox as a table, a puzzle, a review or a replay opens it.

    ``game`` is a game's package or rule set, to start empty, or any game. Of that only one round
    is used: the one being played after ``at`` moves, by default all of them. With ``seat``, it
    starts from what that seat knows, so it is safe in the middle of a real game.
    """

    game: State[Game | None] = State(None, allow_none=True)
    """The position on show, or None while what is entered is impossible."""

    def __init__(
        self, game: object, *, at: int | None = None, seat: int | None = None, layout: Layout = None
    ) -> None:
        if isinstance(game, View):
            raise InputError("A sandbox needs the whole game, not one seat's view of it.")
        self._kind, self._form = describe(game), sandboxing(game)
        self._rules_form: RulesForm | None = None
        self._advice: Hint | None = None
        self._done = ""
        self._shows_marks = self._plays_on = False
        # Newest first. Undo finds the lines of an earlier draft here.
        self._studies: list[Study] = []
        if isinstance(game, Game):
            self._begin(Study.of_game(game, at, seat))
        else:
            rules = game if isinstance(game, RuleSet) else my_rules(game)
            names = DEFAULT_NAMES[: self._kind.nearest_player_count(rules, _USUAL_PLAYERS)]
            self._begin(Study(self._form.blank(rules, names)))
            self._editor.open("hand0")
        super().__init__(layout, css="ck-sandbox")

    @traitlets.validate("game")
    def _check_game(self, proposal: dict[str, Any]) -> Game | None:
        game: Game | None = proposal["value"]
        if game is not None and not (isinstance(game, Game) and describe(game) is self._kind):
            raise InputError(f"Expected a game of {self._kind.title}, not {quoted(game)}.")
        return game

    @traitlets.observe("game")
    def _follow_game(self, _change: object) -> None:
        if self.game != self._on_show():
            draft = self._editor.draft
            blank = self._form.blank(draft.rules, draft.names)
            self._open(Study(blank) if self.game is None else Study.of_game(self.game))

    @property
    def _study(self) -> Study:
        draft = self._editor.draft
        return next((each for each in self._studies if each.draft == draft), Study(draft))

    def _on_show(self) -> Game | None:
        playback = self._study.playback
        if self._tab == "edit" or not playback:
            return self._editor.game
        return self._moment(playback).game

    def _moment(self, playback: Playback) -> Playback:
        return playback if self._tab in ("play", "share later") else playback.start()

    def _changed(self) -> None:
        """Called after every change of the cards, the line of play or the tab."""
        self._advice, self._done, self._plays_on = None, "", False
        if self._rules_form:
            self._rules_form.follow(self._editor.draft.rules)
        self.game = self._on_show()

    def _begin(self, study: Study) -> None:
        self._editor, self._first = Editor(study.draft, self._changed), study.playback
        self._open(study)

    def _open(self, study: Study, tab: Tab = "play") -> None:
        """The editor's Undo comes back to the cards that this replaces."""
        self._remember(study)
        self._tab: Tab = tab if study.playback else "edit"
        self._editor.restart(study.draft)
        self._changed()

    def _remember(self, study: Study) -> None:
        self._studies = [study, *(each for each in self._studies if each.draft != study.draft)]

    def _go(self, playback: Playback) -> None:
        self._remember(Study(self._editor.draft, playback))
        self._changed()

    def _go_to(self, tab: Tab) -> None:
        if tab != "edit" and not self._study.playback:
            self._remember(Study.of_position(SharedPosition(self._editor.draft)))
        self._tab = tab if self._study.playback else "edit"
        self._changed()

    def _load(self, name: str, content: bytes) -> None:
        game = from_text(content, name).game
        if describe(game) is not self._kind:
            title = describe(game).title
            raise InputError(f"{name} is a game of {title}. Open it in the sandbox for {title}.")
        self._open(Study.of_game(game))

    def _edit_here(self) -> None:
        assert self.game
        self._tab = "edit"
        self._editor.restart(self._form.draft(self.game))
        self._changed()

    def _redraw(self) -> None:
        draft = self._editor.draft
        self._editor.change(replace(draft, seed=(draft.seed + 1) & MASK))
        self._go_to("play")

    def _ask_the_coach(self, aim: str = "points") -> None:
        # From Set up, the question is about the cards entered, which the line may have left.
        if self._tab == "edit" and (playback := self._study.playback):
            self._go(playback.start())
        self._go_to("play")
        if game := self.game:
            self._advice = hint(game.view(game.actor), aim=aim)
            self._window.say(self._advice.summary)

    def _switch_marks(self) -> None:
        self._shows_marks, self._advice, self._plays_on = not self._shows_marks, None, False

    def _play_best(self, playback: Playback) -> None:
        self._play_on(with_best_line(playback))

    def _play_on(self, playback: Playback) -> None:
        """Make the line's next move, and go on by the clock until anything else is done."""
        self._go(playback.next())
        self._plays_on = True

    def _switch_rules_form(self) -> None:
        if self._rules_form:
            self._rules_form = None
        else:
            rules = self._editor.draft.rules
            self._rules_form = RulesForm(rules, self._window.guarded(self._use_rules))
            self._go_to("edit")

    def _use_rules(self) -> None:
        if self._rules_form:
            self._editor.change(replace(self._editor.draft, rules=self._rules_form.rules))

    def _save(self, game: Game) -> None:
        # One round of a dealt game is saved as a position, which shows none of the later deals.
        position = game if game.seed is None else shared(game).game
        name = f"{self._kind.name}-sandbox.json"
        self._window.download(name, to_text(position), "application/json")
        self._done = f"Your browser is saving this position as {name}."

    def _copied(self, what: str) -> None:
        self._done = f"The {what} is copied."

    def _as_position(self, game: Game | None) -> SharedPosition:
        """While it is just as it was entered, its unknown cards stay so."""
        if game is None or game == self._editor.game:
            return SharedPosition(self._editor.draft)
        return shared(game)

    def _shared(self) -> SharedPosition:
        draft, moves, _ = self._as_position(self.game)
        return SharedPosition(replace(draft, names=names_without_me(draft.names)), moves)

    def _page(self) -> Shown:
        playback = self._study.playback
        # Once there is a position to play or share, the page's introduction gives way.
        if self._tab != "edit":
            self.add_class("ck-alone")
        if self._tab == "play" and playback:
            return [self._bar(), self._play_page(playback)]
        if self._tab != "edit" and playback:
            site = os.environ.get("CARDKIT_SITE")
            page = self._share_page(playback, site or self._site_field.children[0].value.strip())
            shown = Felt(self._moment(playback).scene)
            picture = Group([shown], "ck-sandbox-shared", label="What is shared")
            return [self._bar(), page, None if site else self._site_field, picture]
        is_ready = self.game is not None
        coach = Button("Ask the coach", self._ask_the_coach, "primary", enabled=is_ready)
        play = Button("Play this position", partial(self._go_to, "play"), enabled=is_ready)
        ways_on = row(coach if has_coach(self._kind) else None, play, css="ck-sandbox-below")
        return [self._rules_form, self._bar(), self._editor.page(), ways_on]

    def _bar(self) -> Shown:
        is_possible = self.game is not None or self._study.playback is not None
        now = self._tab.removesuffix(" later")
        tabs = [
            Button(
                label,
                partial(self._go_to, tab),
                pressed=tab == now,
                enabled=is_possible or tab == "edit",
            )
            for tab, label in _TABS.items()
        ]
        return row(
            Group(tabs, "ck-sandbox-tabs", label="Sandbox"),
            Menu(self._menu(), up=False),
            css="ck-sandbox-bar",
            in_view="" if now == "edit" else now,
        )

    def _menu(self) -> Parts:
        game, playback = self.game, self._study.playback
        can_edit = self._tab != "edit" and game is not None and not game.round_is_over
        has_unknowns = bool(game and self._with_unknowns())
        rules = "Hide the rules" if self._rules_form else "Change the rules"
        return [
            *(Steps(playback, self._go).jumps if playback and self._tab == "play" else ()),
            Button("Change the cards from here", self._edit_here, enabled=can_edit),
            Button("Draw the unknown cards again", self._redraw, enabled=has_unknowns),
            Button(rules, self._switch_rules_form),
            FileButton("Open a saved game", self._load, ".json", LARGEST + 1, kind=""),
        ]

    def _play_page(self, playback: Playback) -> Shown:
        game = playback.game
        can_ask = can_hint(game.view(game.actor))
        coach = Button("Coach", self._ask_the_coach, enabled=can_ask, said="Ask the coach")
        marks = Button("Sure scores", self._switch_marks, pressed=self._shows_marks)
        back, on, count = Steps(playback, self._go).steps.parts
        tools = [
            back,
            on,
            count if playback.last_step else None,
            coach if has_coach(self._kind) else None,
            marks if has_solver(game) else None,
        ]
        lines = None if game.round_is_over else SideBySide(playback, self._go)
        plays_on = self._plays_on and playback.can_go_on
        return [
            Group(tools, "ck-row ck-sandbox-steps", label="Steps"),
            self._felt(playback),
            stack(lines, Text(" ".join(self._notes()), "soft"), css="ck-sandbox-below"),
            After(_SECONDS_A_MOVE, partial(self._play_on, playback)) if plays_on else None,
        ]

    def _felt(self, playback: Playback) -> Felt:
        game, scene = playback.game, playback.live(playback.scene)
        remark: Message | None = None
        buttons = []
        if advice := self._advice:
            remark = Advice(advice.html, summary=advice.summary)
            buttons = [Button("Follow the advice", lambda: self._go(playback.play(advice.move)))]
            if any(game.scores) and can_play_to_win(game.view(game.actor)):
                question = "And to win the game, if this is its last round?"
                to_win = partial(self._ask_the_coach, "win")
                buttons.append(Button("Play to win", to_win, "quiet", said=question))
        elif self._shows_marks and can_solve(game) and not self._plays_on:
            scene, remark = marked(playback, scene), Message(marks_mean(game))
            if is_in_reach(game):
                buttons = [Button("Play the best line", partial(self._play_best, playback))]
        return felt_of(playback, self._go, scene, remark, buttons)

    def _with_unknowns(self) -> list[str]:
        """The players who hold cards that were drawn by chance."""
        draft = self._editor.draft
        slots = (slot for slot in self._form.slots(draft) if slot.seat is not None)
        return [draft.names[it.seat or 0] for it in slots if it.implied or UNKNOWN in draft[it.key]]

    def _notes(self) -> Iterator[str]:
        if not self._study.has_lines and any(each.has_lines for each in self._studies):
            yield "To get the earlier cards and their lines of play back, press Set up and Undo."
        if names := self._with_unknowns():
            yield f"The unknown cards of {listed(names)} were drawn by chance."

    def _share_page(self, playback: Playback, site: str) -> Page:
        def moment(label: str, tab: Tab) -> Button:
            return Button(label, partial(self._go_to, tab), pressed=tab == self._tab)

        now = "The finished round" if playback.game.round_is_over else f"At move {playback.step}"
        moments = [moment("As it was set up", "share"), moment(now, "share later")]
        return stack(
            None if playback.is_at_start else Group(moments, "ck-row", label="What to share"),
            *self._ways_to_share(site),
            row(Button("Save as a game", partial(self._save, self._moment(playback).game))),
            Message(self._done, "good"),
        )

    def _ways_to_share(self, site: str) -> Parts:
        if not site:
            needs = "A link needs the address of a cardkit site. Type it below, and press Enter."
            return [Message(needs)]
        position = self._shared()
        try:
            site, query = read_site(site), f"?position={to_code(position)}"
        except InputError as error:
            return [Message(str(error), "bad")]
        address = f"{site}{self._kind.name}/sandbox.html{query}"
        on_projector = "" if position.goal else f"{site}classroom/projector.html{query}"
        qr = qr_svg(address)
        buttons = row(
            Button("Copy the link", partial(self._copied, "link"), "primary", copy=address),
            Button(
                "Save the QR code",
                lambda: self._window.download("position.svg", qr, "image/svg+xml"),
            ),
        )
        return [_Link(address, on_projector, qr, buttons)]

    @cached_property
    def _site_field(self) -> ipywidgets.Box:
        site = ipywidgets.Text(description="Your site's address", continuous_update=False)
        site.observe(self._window.guarded(lambda _: self._window.draw()), "value")
        return fields(field(site))

    def _summary(self) -> str:
        if not self._first:
            return f"Sandbox for {self._kind.title}: set up any position"
        game = self._first.game
        turn = "the round is over" if game.round_is_over else f"{game.names[game.actor]} to play"
        return f"Sandbox for {self._kind.title}: {listed(game.names)}, {turn}"

    def _still(self) -> Markup:
        if self._first:
            return scene_still(self._first.scene, heading="Change any card, and play any seat.")
        steps = ["Pick the cards that you remember, and leave the rest unknown."]
        return text_still(self._summary(), steps, buttons=["Set up", "Play", "Ask the coach"])


def _playback_from(states: tuple[Game, ...], entered: int) -> Playback:
    opening = states[entered].moves[len(states[0].moves) :]
    return Playback(states, entered, None, open_hands=True, bot=BOT, opening=opening)


def _check_secrets(game: Game, seat: int) -> None:
    other = sandboxing(game).would_expose(game, seat)
    if other is not None:
        raise InputError(
            f"{game.names[other]} holds every card that you have not seen, so the sandbox would "
            "show you that hand. It opens once the round is over."
        )
