"""The score pad, for a game played with real cards."""

from dataclasses import replace
from types import ModuleType

import ipywidgets
from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, read_rules
from cardkit.core.players import read_names
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.box import my_rules
from cardkit.files.spreadsheets import LARGEST
from cardkit.game_night.referee.widget import Referee
from cardkit.game_night.score_pad.evening import Cell, Evening, Pad, layout_of, new_evening
from cardkit.game_night.score_pad.page import comparison, page
from cardkit.game_night.score_pad.sheets import find_table, read_sheet, write_sheet
from cardkit.ui.panel import Panel
from cardkit.ui.rules_form import RulesForm, field, fields
from cardkit.ui.surface import Surface


class ScorePad(Panel):
    """Keep score for a game with real cards. It carries on after a restart.

    ``game`` is ``rage`` or ``own_trumps``. Without ``rules``, a new evening follows the box that
    was chosen in "Play tonight".

    >>> from cardkit import rage
    >>> ScorePad(rage)
    Score pad for Rage
    """

    def __init__(
        self, game: ModuleType | RuleSet | str, rules: RuleSet | str | None = None
    ) -> None:
        self._game = describe(game)
        self._layout = layout_of(game)
        if rules is None and isinstance(game, RuleSet):
            rules = game
        self._given = None if rules is None else read_rules(rules, self._game.rules())
        self._pad = Pad(self._game)
        self._editing: tuple[int, int] | None = None
        self._drawer = ""
        self._referee: Referee | None = None
        self._top, self._foot = Surface(on_file=self._open), Surface(on_file=self._open)
        self._names = fields()
        self._form = RulesForm(self._given or my_rules(game), lambda: self._act("rules-changed"))
        super().__init__(self._top)
        self._ask_for_names(self._pad.earlier[0].names if self._pad.earlier else ())
        self._show()

    def _summary(self) -> str:
        return f"Score pad for {self._game.title}"

    def _still(self) -> Markup:
        lines = ["Type the names once. Then tap each number, and the pad adds up."]
        return text_still(
            self._summary(), lines, buttons=["Full game", "Short game", "Open a sheet"]
        )

    def _ask_for_names(self, names: tuple[str, ...]) -> None:
        most = self._game.player_counts(self._game.rules())[-1]
        self._offer_names((*names, *[""] * (min(most, 4) - len(names))))

    def _offer_names(self, names: tuple[str, ...]) -> None:
        self._names.children = ()
        for name in names:
            self._add_name(name)

    def _add_name(self, name: str = "") -> None:
        label = f"Player {len(self._names.children) + 1}"
        self._names.children += (field(ipywidgets.Text(name, description=label)),)

    def _act(self, act: str) -> None:
        if act == "catch-up" and not self._pad.catch_up():
            return
        try:
            self._do(*act.split(":"))
        except InputError as error:
            self._show(str(error))
        else:
            self._show()

    def _do(self, verb: str, *what: str) -> None:
        pad, evening = self._pad, self._pad.evening
        match verb, what:
            case "write" | "step", (round, seat, column, value) if evening:
                cell = Cell(int(round), int(seat), column)
                so_far = evening.cells.get(cell, 0) if verb == "step" else 0
                pad.write(cell, so_far + int(value))
            case "edit", (round, seat):
                self._editing = int(round), int(seat)
                self._top.focus()
            case "done", _:
                self._editing = None
            case "undo", _:
                pad.undo()
            case "add", _:
                self._add_name()
            case "start", (length,):
                names = [box.value for box in self._names.children if box.value.strip()]
                self._take_up(new_evening(names, self._form.rules, short=length == "short"))
            case "resume", (place,):
                self._take_up(pad.earlier[int(place)])
            case "new", _ if evening:
                self._ask_for_names(evening.names)
                self._form.rules = self._given or evening.rules
                self._take_up(None)
            case "drawer", (name,) if evening:
                self._drawer = "" if name == self._drawer else name
                self._form.rules = evening.rules
                self._referee = Referee(evening.rules) if self._drawer == "referee" else None
                if self._drawer == "names":
                    self._offer_names(evening.names)
            case "rename", _ if evening:
                seats = len(evening.names)
                renamed = read_names([box.value for box in self._names.children], seats, seats)
                pad.change(lambda now: replace(now, names=renamed))
                self._drawer = ""
            case "keep", _:
                pad.change(lambda now: replace(now, rules=self._form.rules))
                self._drawer = ""
            case "save", _ if evening:
                pad.catch_up()
                sheet = write_sheet(pad.evening or evening)
                self._top.download(f"{self._game.name}-scores.csv", sheet, "text/csv")

    def _take_up(self, evening: Evening | None) -> None:
        self._pad.start(evening)
        self._editing, self._drawer, self._referee = None, "", None

    def _open(self, name: str, data: bytes) -> None:
        try:
            table = find_table(data)
            if table.game is not self._game:
                raise InputError(
                    f"It is a sheet for {table.game.title}. Open it in that game's pad."
                )
            rules = self._pad.evening.rules if self._pad.evening else self._form.rules
            sheet = read_sheet(table, rules)
        except InputError as error:
            self._show(f"{name}: {error}")
        else:
            self._take_up(sheet.evening)
            self._show(remark=" ".join([f"Opened {name}.", *sheet.remarks]))

    def _show(self, error: str = "", remark: str = "") -> None:
        pad = self._pad
        notes = {"error": error, "remark": remark, "problem": pad.problem, "limit": LARGEST + 1}
        if pad.evening is None:
            self._show_set_up(notes)
            return
        shown = page(pad.evening, self._editing)
        self._top.show(
            render(
                "game_night/score_pad/score_pad.html",
                page=shown,
                drawer=self._drawer,
                undo=pad.can_undo,
                **notes,
            ),
            self._act,
            announce=error or shown.spoken,
        )
        if self._drawer == "rules":
            self._lay_out(self._top, self._form, self._foot)
            self._foot.show(self._rescored(pad.evening), self._act)
        elif self._drawer == "names":
            self._lay_out(self._top, self._names, self._foot)
            self._foot.show(render("game_night/score_pad/names.html", error=error), self._act)
        else:
            self._lay_out(self._top, *filter(None, [self._referee]))

    def _rescored(self, evening: Evening) -> Markup:
        try:
            rows, error = comparison(evening, self._form.rules), ""
        except InputError as impossible:
            rows, error = [], str(impossible)
        return render("game_night/score_pad/rescored.html", rows=rows, error=error)

    def _show_set_up(self, notes: dict[str, object]) -> None:
        try:
            rules = self._form.rules
        except InputError as error:
            rules, notes["error"] = self._game.rules(), str(error)
        self._lay_out(self._top, self._names, self._form, self._foot)
        has_room = len(self._names.children) < self._game.player_counts(rules)[-1]
        welcome = render(
            "game_night/score_pad/welcome.html", title=self._summary(), has_room=has_room
        )
        self._top.show(welcome, self._act)
        html = render(
            "game_night/score_pad/set_up.html",
            full=len(self._layout.cards(rules, 2)),
            short=len(self._layout.short_game),
            earlier=[(each.names, each.totals()) for each in self._pad.earlier],
            **notes,
        )
        self._foot.show(html, self._act, announce=str(notes["error"]))
