"""The score pad, for a game played with real cards."""

from collections.abc import Callable
from datetime import date
from functools import partial
from types import ModuleType

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name, read_rules
from cardkit.draw.controls import Button, FileButton, OnReturn
from cardkit.draw.pages import Group, Menu, Message, Page, Parts, row, stack
from cardkit.draw.stills import text_still
from cardkit.files.spreadsheets import LARGEST, XLSX_TYPE, to_csv, to_xlsx
from cardkit.game_night.score_pad.drawers import names_drawer, players_drawer, rules_drawer
from cardkit.game_night.score_pad.evening import Cell, Evening, Row, layout_of
from cardkit.game_night.score_pad.opening import Opening
from cardkit.game_night.score_pad.pad import Pad
from cardkit.game_night.score_pad.scores import Asking, Scores
from cardkit.game_night.score_pad.set_up import SetUp
from cardkit.game_night.score_pad.sheet_export import sheet_rows
from cardkit.game_night.score_pad.sheet_reader import read_sheet
from cardkit.game_night.score_pad.sheet_table import ScoreTable, pad_games
from cardkit.lab.contracts import Endgame
from cardkit.ui.panel import Layout, Panel, Shown, State

_BACK = "Back to the scores"


class ScorePad(Panel):
    """Keep score for a game with real cards. It carries on after a restart.

    ``game`` is ``rage`` or ``own_trumps``; without one, the pad asks. Without ``rules``, a new
    evening follows the box that was chosen in "Play tonight". ``totals`` has the points by name,
    and ``rows`` a dict for each player in each round that is scored, as ``lab.rows`` gives them.

    >>> from cardkit import rage
    >>> ScorePad(rage)
    Score pad for Rage
    """

    totals = State[dict[str, int]](read_only=True)
    rows = State[list[Row]](read_only=True)

    def __init__(
        self,
        game: ModuleType | RuleSet | str | None = None,
        rules: RuleSet | str | None = None,
        *,
        layout: Layout = None,
    ) -> None:
        if game is None and rules is not None:
            game = rules if isinstance(rules, RuleSet) else pad_games()[0].name
        if rules is None and isinstance(game, RuleSet):
            rules = game
        self._games = pad_games() if game is None else [describe(game)]
        layout_of(self._games[0])
        given = None if rules is None else read_rules(rules, self._games[0].rules())
        self._set_up = SetUp(self._window, given)
        self._asking: Asking = None
        self._tens: dict[Cell, int] = {}
        self._remark = ""
        self._rules_are_a_guess = False
        self._use(max(map(Pad, self._games), key=_claim_to_open))
        latest = self._pad.latest()
        self._set_up.begin(latest.names if latest else ())
        super().__init__(layout, "ck-alone" if self._pad.evening else "")

    def _summary(self) -> str:
        return f"Score pad for {' or '.join(game.title for game in self._games)}"

    def _still(self) -> Markup:
        lines = ["Type the names once. Then pick each number, and the pad adds up."]
        return text_still(
            self._summary(), lines, buttons=["Full game", "Short game", "Open a sheet"]
        )

    def _page(self) -> Shown:
        if evening := self._pad.evening:
            return [OnReturn(self._pad.catch_up), self._scores(evening)]
        form = self._set_up.page(self._which_game(self._choose_game), self._open_sheet_button())
        return [OnReturn(self._catch_up_set_up), form]

    def _scores(self, evening: Evening) -> Page:
        pad, is_over = self._pad, evening.is_over
        save = partial(Button, "Save for Excel", partial(self._save, "xlsx"))
        new = Button("New evening", self._new_evening)
        chances = Button("How it went" if is_over else "Can I still win?", self._open_chances)
        more = [
            Button("Someone joins or leaves", self._open_players),
            Button("Names and starting totals", self._open_names),
            Button("Other rules", self._open_rules),
            None if is_over else save(),
            Button("Save as CSV", partial(self._save, "csv")),
            self._open_sheet_button(),
            None if is_over else new,
        ]
        remark, is_guess = Message(self._remark), self._rules_are_a_guess
        return Scores(
            pad,
            evening,
            self._asking,
            self._ask,
            self._tens,
            above=[remark, *self._guess(evening)] if is_guess else [],
            below=[
                self._window.trouble(),
                None if is_guess else remark,
                Message(pad.problem, "bad"),
            ],
            at_end=[save("primary", focus=True), new] if is_over else [],
            tools=row(
                chances if pad.game.has(Endgame) else None,
                Button("Referee", self._open_referee),
                Menu(more, "More"),
            ),
        )

    def _guess(self, evening: Evening) -> Parts:
        said = f"The sheet names no rules, so it is scored by {edition_name(evening.rules)}."
        agree = Button("That is right", self._settle_rules, focus=True)
        return [
            Group([Message(said)], "ck-evening-guess"),
            row(agree, Button("Choose other rules", self._open_rules)),
        ]

    def _which_game(self, choose: Callable[[str], None]) -> Page | None:
        now = self._pad.game
        buttons = [
            Button(game.title, partial(choose, game.name), pressed=game is now, focus=game is now)
            for game in self._games
        ]
        return Group(buttons, "ck-row", label="Which game") if len(buttons) > 1 else None

    def _open_sheet_button(self) -> Page:
        kinds = ".csv,.xlsx,.ods,.tsv,.txt"
        return FileButton("Open a sheet", self._open_sheet, kinds, LARGEST + 1)

    def _choose_game(self, name: str) -> None:
        self._use(Pad(describe(name)))

    def _use(self, pad: Pad) -> None:
        self._pad, pad.on_change = pad, self._follow_pad
        self._set_up.use(pad)
        self._publish()

    def _follow_pad(self, is_another: bool) -> None:
        """After each change to the evening. ``is_another`` if it has other players or is new."""
        if is_another:
            self._rules_are_a_guess = False
            self._to_scores()
        if is_another or not isinstance(self._asking, tuple):
            self._asking = None
        self._remark, self._tens = "", {}
        self._publish()

    def _publish(self) -> None:
        evening = self._pad.evening
        totals = dict(zip(evening.names, evening.totals(), strict=True)) if evening else {}
        (self.add_class if evening else self.remove_class)("ck-alone")
        with self.hold_trait_notifications():
            self.set_trait("totals", totals)
            self.set_trait("rows", evening.rows() if evening else [])

    def _catch_up_set_up(self) -> None:
        if not self._pad.catch_up():
            self._set_up.follow_box()

    def _ask(self, asking: Asking) -> None:
        if isinstance(asking, tuple) or isinstance(self._asking, tuple):
            self._window.focus()  # The keys may be far above the box that was tapped.
        self._asking, self._tens = asking, {}

    def _new_evening(self) -> None:
        evening = self._pad.in_play
        self._pad.start(None)
        self._set_up.begin([evening.names[seat] for seat in evening.seats(len(evening.cards))])

    def _save(self, suffix: str) -> None:
        on_show, game = self._pad.in_play, self._pad.game
        self._pad.catch_up()
        rows = sheet_rows(self._pad.evening or on_show)
        name = f"{game.name}-scores-{date.today()}.{suffix}"
        if suffix == "csv":
            self._window.download(name, to_csv(rows), "text/csv")
        else:
            self._window.download(name, to_xlsx({game.title: rows}), XLSX_TYPE)

    def _open_players(self) -> None:
        self._window.open(players_drawer(self._pad, self._to_scores), _BACK)

    def _open_names(self) -> None:
        self._window.open(names_drawer(self._pad, self._to_scores), _BACK)

    def _open_rules(self) -> None:
        self._window.open(rules_drawer(self._pad, self._settle_rules, self._window), _BACK)

    def _open_referee(self) -> None:
        from cardkit.game_night.referee.widget import PadReferee

        self._window.open(PadReferee(self._pad.in_play), _BACK)

    def _open_chances(self) -> None:
        from cardkit.game_night.score_pad.chances import standings
        from cardkit.play.win_chances.board import ChancesBoard

        self._window.open(ChancesBoard(standings(self._pad.in_play)), _BACK)

    def _to_scores(self, remark: str = "") -> None:
        self._remark = remark
        self._window.leave_screens()
        self._window.focus()

    def _settle_rules(self, remark: str = "") -> None:
        self._rules_are_a_guess = False
        self._to_scores(remark)

    def _open_sheet(self, name: str, data: bytes) -> None:
        opening = Opening(name, data, self._take_sheet)
        if opening.read():
            return

        def choose_game(game: str) -> None:
            self._choose_game(game)
            self._window.back()
            self._open_sheet(name, data)

        def page() -> Page:
            return stack(
                self._which_game(choose_game),
                self._window.trouble(),
                opening.page(self._pad.game, cancel=self._to_scores),
                css="ck-evening",
            )

        self._window.open(page, back=None)

    def _take_sheet(self, name: str, table: ScoreTable) -> None:
        game, pad = table.game, self._pad
        if game not in self._games:
            raise InputError(f"It is a sheet for {game.title}. Open it in that game's pad.")
        is_setting_up = game is pad.game and not pad.evening
        usual = self._set_up.chosen_rules() if is_setting_up else self._set_up.usual_rules(game)
        sheet = read_sheet(table, table.notes.rules or usual)
        if game is not pad.game:
            pad.start(None)
            self._use(Pad(game))
        self._pad.start(sheet.evening)
        self._remark = " ".join([f"Opened {name}.", *sheet.remarks])
        self._rules_are_a_guess = table.notes.rules is None


def _claim_to_open(pad: Pad) -> tuple[bool, bool, bool]:
    """The pad opens at an unfinished evening, or a finished one, or a game played before."""
    return bool(pad.evening), bool(pad.evening and pad.evening.next_blank()), bool(pad.latest())
