"""``SandboxPanel``: set up a position, play any seat, and share it."""

import os
from dataclasses import replace
from typing import Literal

import ipywidgets
from markupsafe import Markup

from cardkit.bots.hints import Hint, can_hint, can_play_to_win, has_coach, hint
from cardkit.core.chance import MASK
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game, View, history
from cardkit.core.options import RuleSet
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.positions import UNKNOWN
from cardkit.core.scene import Click
from cardkit.core.words import listed
from cardkit.draw.old_scenes import draw_scene
from cardkit.draw.qr import qr_svg
from cardkit.draw.stills import scene_still, text_still
from cardkit.draw.templating import render
from cardkit.files.addresses import read_site
from cardkit.files.box import my_rules
from cardkit.files.saved_games import LARGEST, from_text, to_text
from cardkit.play.sandbox.codes import SharedPosition, shared, to_code
from cardkit.play.sandbox.contract import round_of, sandboxing
from cardkit.play.sandbox.draft import Draft
from cardkit.play.sandbox.old_editor import Editor
from cardkit.play.stepper.lines import side_by_side
from cardkit.play.stepper.playback import Playback
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import RulesForm, field, fields

BOT = "shrewd"
"""The bot that makes the moves that nobody clicks."""

_USUAL_PLAYERS = 3

Tab = Literal["edit", "play", "share"]


class SandboxPanel(Panel):
    """The sandbox as a table, a puzzle, a review or a replay opens it.

    ``game`` is a game's package or rule set, to start empty, or any game. Of that only one round
    is used: the one being played after ``at`` moves, by default all of them. With ``seat``, it
    starts from what that seat knows, so it is safe in the middle of a real game.
    """

    def __init__(self, game: object, *, at: int | None = None, seat: int | None = None) -> None:
        if isinstance(game, View):
            raise InputError("A sandbox needs the whole game, not one seat's view of it.")
        self._kind, self._form = describe(game), sandboxing(game)
        if isinstance(game, Game) and seat is not None:
            _check_secrets(history(game)[-1 if at is None else at], seat)
        self._surface = Surface(on_file=self._load)
        self._site = os.environ.get("CARDKIT_SITE", "")
        self._site_row: ipywidgets.Widget | None = None
        self._rules_form: RulesForm | None = None
        super().__init__(self._surface)
        self.add_class("ck-sandbox")
        self._tab: Tab = "edit"
        self._advice: Hint | None = None
        self._done = self._trouble = ""
        self._shares_later = False
        # The draft that the lines of play came from.
        self._played: Draft | None = None
        self._playback: Playback | None = None
        if isinstance(game, Game):
            self._open_game(game, at, seat)
        else:
            rules = game if isinstance(game, RuleSet) else my_rules(game)
            counts = self._kind.player_counts(rules)
            players = min(max(_USUAL_PLAYERS, counts[0]), counts[-1])
            self._editor = Editor(self._form.blank(rules, DEFAULT_NAMES[:players]))
            self._editor.open("hand0")
        self._first: Playback | None = self._playback
        self._draw()

    @property
    def game(self) -> Game | None:
        """The position on show, or None while what is entered is impossible."""
        if self._tab == "edit" or not self._playback:
            return self._editor.game
        if self._tab == "share" and not self._shares_later:
            return self._playback.press("start").game
        return self._playback.game

    def _open_game(self, game: Game, at: int | None = None, seat: int | None = None) -> None:
        states = round_of(game, at)
        step = len(states) - 1 if at is None else at - len(states[0].moves)
        if seat is not None and not states[step].round_is_over:
            self._open_shared(SharedPosition(self._form.draft(states[step], seat)))
            return
        entered = 0 if states[step].round_is_over else step
        self._playback = _playback_from(states, entered).at(step)
        self._editor = Editor(self._form.draft(states[entered]))
        self._played, self._tab = self._editor.draft, "play"

    def _open_shared(self, position: SharedPosition) -> None:
        if position.moves:
            self._open_game(position.game)
        else:
            self._editor, self._tab = Editor(position.draft), "edit"
            self._go_to("play")

    def _load(self, name: str, content: bytes) -> None:
        game = from_text(content, name).game
        if describe(game) is not self._kind:
            title = describe(game).title
            raise InputError(f"{name} is a game of {title}. Open it in the sandbox for {title}.")
        earlier = self._editor
        self._open_game(game)
        self._go_on_in(earlier)
        self._draw()

    def _go_on_in(self, earlier: Editor) -> None:
        """Move the new cards to the earlier editor, whose Undo comes back to those that it had."""
        earlier.change(self._editor.draft)
        earlier.open("")
        self._editor, self._advice, self._rules_form = earlier, None, None

    def _go_to(self, tab: Tab) -> None:
        draft, game = self._editor.draft, self._editor.game
        if tab != "edit" and draft != self._played:
            if game is None:
                return
            states = round_of(game)
            self._playback, self._played = _playback_from(states, len(states) - 1), draft
        self._tab, self._shares_later = tab, False

    def _act(self, act: str) -> None:
        advice, self._advice = self._advice, None
        self._done = self._trouble = ""
        match act.split(":"):
            case ["tab", "edit" | "play" | "share" as tab]:
                self._go_to(tab)
            case ["share", which]:
                self._shares_later = which == "later"
            case ["coach"]:
                self._ask_the_coach()
            case ["coach", "win"] if game := self.game:
                self._advice = hint(game.view(game.to_act or 0), aim="win")
            case ["follow"] if advice and self._playback:
                self._playback = self._playback.play(advice.move)
            case ["edit-here"] if game := self.game:
                self._editor.change(self._form.draft(game))
                self._go_to("edit")
            case ["redraw"]:
                draft = self._editor.draft
                self._editor.change(replace(draft, seed=(draft.seed + 1) & MASK))
                self._go_to("play")
            case ["rules"]:
                self._switch_rules_form()
            case ["save"] if game := self.game:
                self._save(game)
            case ["save-qr"]:
                self._surface.download("position.svg", qr_svg(self._address()), "image/svg+xml")
            case ["copied", what]:
                self._done = f"The {what} is copied."
            case _ if self._tab == "edit":
                rules = self._editor.draft.rules
                self._editor.press(act)
                if self._rules_form and self._editor.draft.rules != rules:
                    self._rules_form.rules = self._editor.draft.rules
            case _ if self._playback:
                self._playback = self._playback.press(act)
        self._draw()

    def _ask_the_coach(self) -> None:
        # The question is about the position on show, which the line of play may have left.
        shows_entered = self._tab != "play" and not self._shares_later
        self._go_to("play")
        if shows_entered and self._playback:
            self._playback = self._playback.press("start")
        if game := self.game:
            self._advice = hint(game.view(game.to_act or 0))

    def _switch_rules_form(self) -> None:
        if self._rules_form:
            self._rules_form = None
        else:
            self._rules_form = RulesForm(self._editor.draft.rules, self._guarded(self._use_rules))
            self._go_to("edit")

    def _use_rules(self) -> None:
        if self._rules_form:
            self._editor.change(replace(self._editor.draft, rules=self._rules_form.rules))
            self._draw()

    def _save(self, game: Game) -> None:
        # One round of a dealt game is saved as a position, which shows none of the later deals.
        position = game if game.seed is None else shared(game).game
        name = f"{self._kind.name}-sandbox.json"
        self._surface.download(name, to_text(position), "application/json")
        self._done = f"Your browser is saving this position as {name}."

    def _as_position(self, game: Game | None) -> SharedPosition:
        """While it is just as it was entered, its unknown cards stay so."""
        if game is None or game == self._editor.game:
            return SharedPosition(self._editor.draft)
        return shared(game)

    def _shared(self) -> SharedPosition:
        return self._as_position(self.game)

    def _address(self, page: str = "") -> str:
        page = page or f"{self._kind.name}/sandbox"
        return f"{read_site(self._site)}{page}.html?position={to_code(self._shared())}"

    def _draw(self) -> None:
        game, draft = self.game, self._editor.draft
        bar = self._above_bar() + render(
            "play/sandbox/bar.html",
            tab=self._tab,
            is_possible=game is not None or draft == self._played,
            has_coach=has_coach(self._kind),
            can_hint=game is not None and can_hint(game.view(game.to_act or 0)),
            can_edit_here=self._tab != "edit" and game is not None and not game.round_is_over,
            has_unknowns=bool(game and self._with_unknowns()),
            shows_rules=bool(self._rules_form),
            file_limit=LARGEST + 1,
            trouble=self._trouble,
            more=self._in_menu(),
        )
        parts: list[ipywidgets.Widget] = [self._surface]
        if self._tab == "play" and self._playback:
            self._draw_table(bar, self._playback)
        elif self._tab == "share":
            self._surface.show(bar + self._share_page(), self._act, announce=self._done)
            if not os.environ.get("CARDKIT_SITE"):
                parts.append(self._site_field())
        else:
            ready = render(
                "play/sandbox/ready.html",
                is_ready=game is not None,
                has_coach=has_coach(self._kind),
            )
            page = bar + self._editor.html() + ready
            self._surface.show(page, self._act, announce=self._editor.said)
            if self._rules_form:
                parts.insert(0, self._rules_form)
        self._lay_out(*parts)

    def _draw_table(self, bar: Markup, playback: Playback) -> None:
        def clicked(click: Click) -> None:
            self._playback, self._advice = playback.click(click), None
            self._draw()

        news = " ".join(map(str, playback.news if playback.step else ()))
        view = playback.game.view(playback.game.to_act or 0)
        scene, advice = playback.live(playback.scene), self._advice
        below = render(
            "play/sandbox/playing.html",
            advice=advice.html if advice else "",
            offers_win=any(playback.game.scores) and can_play_to_win(view),
            lines=side_by_side(playback),
            note=self._note(),
        )
        self._surface.show_scene(
            scene,
            clicked,
            message=playback.refusal or news,
            tone="bad" if playback.refusal else "info",
            detail=playback.rule,
            above=bar + render("play/stepper/steps.html", playback=playback),
            below=below,
            on_action=self._act,
            announce=advice.summary if advice else None,
        )

    def _with_unknowns(self) -> list[str]:
        """The players who hold cards that were drawn by chance."""
        draft = self._editor.draft
        slots = (slot for slot in self._form.slots(draft) if slot.seat is not None)
        return [draft.names[it.seat or 0] for it in slots if it.implied or UNKNOWN in draft[it.key]]

    def _note(self) -> str:
        if not (names := self._with_unknowns()):
            return ""
        return (
            f"The unknown cards of {listed(names)} were drawn by chance. "
            "The coach sees only the hand of the player whose turn it is."
        )

    def _above_bar(self) -> Markup:
        """What the public ``Sandbox`` says first."""
        return Markup()

    def _in_menu(self) -> Markup:
        """What the public ``Sandbox`` adds to the menu."""
        return Markup()

    def _puzzle_parts(self) -> tuple[Markup, Markup]:
        """What the public ``Sandbox`` adds above and below the link."""
        return Markup(), Markup()

    def _share_page(self) -> Markup:
        address = on_projector = problem = ""
        try:
            if self._site:
                address, on_projector = self._address(), self._address("classroom/projector")
        except InputError as error:
            problem = str(error)
        choice, python = self._puzzle_parts()
        assert self._playback
        now = self._playback if self._shares_later else self._playback.press("start")
        return render(
            "play/sandbox/share.html",
            playback=self._playback,
            shares_later=self._shares_later,
            table=draw_scene(now.scene).html,
            address=address,
            on_projector=on_projector,
            qr=qr_svg(address) if address else "",
            problem=problem,
            done=self._done,
            puzzle_choice=choice,
            puzzle_python=python,
        )

    def _site_field(self) -> ipywidgets.Widget:
        def typed(change: dict[str, str]) -> None:
            self._site = change["new"].strip()
            self._draw()

        if self._site_row is None:
            site = ipywidgets.Text(description="Your site's address", continuous_update=False)
            site.observe(self._guarded(typed), "value")
            self._site_row = fields(field(site))
        return self._site_row

    def _summary(self) -> str:
        if not self._first:
            return f"Sandbox for {self._kind.title}: set up any position"
        game = self._first.game
        turn = (
            "the round is over" if game.round_is_over else f"{game.names[game.to_act or 0]} to play"
        )
        return f"Sandbox for {self._kind.title}: {listed(game.names)}, {turn}"

    def _still(self) -> Markup:
        if self._first:
            return scene_still(self._first.scene, heading="Change any card, and play any seat.")
        steps = ["Tap the cards that you remember, and leave the rest unknown."]
        return text_still(self._summary(), steps, buttons=["Set up", "Play", "Ask the coach"])


def _playback_from(states: tuple[Game, ...], entered: int) -> Playback:
    opening = states[entered].moves[len(states[0].moves) :]
    return Playback(states, entered, None, open_hands=True, bot=BOT, opening=opening)


def _check_secrets(game: Game, seat: int) -> None:
    other = None if game.round_is_over else sandboxing(game).would_expose(game, seat)
    if other is not None:
        raise InputError(
            f"{game.names[other]} holds every card that you have not seen, so the sandbox would "
            "show you that hand. It opens once the round is over."
        )
