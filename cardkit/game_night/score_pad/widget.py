"""The score pad, for a game played with real cards."""

from dataclasses import replace
from datetime import date
from types import ModuleType

import ipywidgets
from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, about
from cardkit.core.options import RuleSet, edition_name, read_rules
from cardkit.core.players import read_typed_names
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.box import box_problem, my_rules
from cardkit.files.kept import Entry
from cardkit.files.spreadsheets import LARGEST, XLSX_TYPE, to_csv, to_xlsx
from cardkit.game_night.score_pad.evening import (
    Cell,
    Evening,
    Place,
    checked_start,
    layout_of,
    new_evening,
)
from cardkit.game_night.score_pad.opening import Opening
from cardkit.game_night.score_pad.pad import Pad
from cardkit.game_night.score_pad.page import comparison, page
from cardkit.game_night.score_pad.sheet_export import sheet_rows
from cardkit.game_night.score_pad.sheet_reader import read_sheet
from cardkit.game_night.score_pad.sheet_table import pad_games
from cardkit.lab.contracts import Endgame
from cardkit.ui.old_kept_list import KeptList
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import RulesForm, field, fields

_FOLDER = "game_night/score_pad"


class ScorePad(Panel):
    """Keep score for a game with real cards. It carries on after a restart.

    ``game`` is ``rage`` or ``own_trumps``; without one, the pad asks. Without ``rules``, a new
    evening follows the box that was chosen in "Play tonight".

    >>> from cardkit import rage
    >>> ScorePad(rage)
    Score pad for Rage
    """

    def __init__(
        self, game: ModuleType | RuleSet | str | None = None, rules: RuleSet | str | None = None
    ) -> None:
        if game is None and rules is not None:
            game = rules if isinstance(rules, RuleSet) else pad_games()[0].name
        if rules is None and isinstance(game, RuleSet):
            rules = game
        self._games = pad_games() if game is None else [describe(game)]
        layout_of(self._games[0])
        self._given = None if rules is None else read_rules(rules, self._games[0].rules())
        self._editing: Place | None = None
        self._extra = ""  # The column that the pad is asking whom to add to.
        self._drawer = ""
        self._inside: Panel | Surface | None = None
        self._opening: Opening | None = None
        self._remarks: list[str] = []
        self._rules_are_a_guess = False
        self._top, self._foot = Surface(on_file=self._open), Surface(on_file=self._open)
        self._names = fields()
        self._newcomer = field(ipywidgets.Text(description="Someone joins"))
        self._neighbour = field(ipywidgets.Dropdown(description="On the left of"))
        self._start = field(ipywidgets.IntText(description="Starts on"))
        self._joining = fields(self._newcomer, self._neighbour, self._start)
        self._starts = fields()
        super().__init__(self._top)
        pads = [Pad(each) for each in self._games]
        self._use(
            min(pads, key=lambda pad: (not pad.evening, not _is_in_play(pad), not pad.latest()))
        )
        latest = self._pad.latest()
        self._ask_for_names(latest.names if latest else ())
        self._show()

    def _summary(self) -> str:
        return f"Score pad for {' or '.join(game.title for game in self._games)}"

    def _still(self) -> Markup:
        lines = ["Type the names once. Then tap each number, and the pad adds up."]
        return text_still(
            self._summary(), lines, buttons=["Full game", "Short game", "Open a sheet"]
        )

    def _use(self, pad: Pad) -> None:
        self._pad, self._box = pad, self._given or my_rules(pad.game)
        self._form = RulesForm(self._box, lambda: self._act("rules-changed"))
        self._earlier = KeptList(pad.entries, on_open=self._resume)

    def _follow_box(self) -> bool:
        """Take up a box that was chosen elsewhere since the set-up was drawn. True if one was."""
        before, self._box = self._box, self._given or my_rules(self._pad.game)
        if self._box != before:
            self._form.rules = self._box
        return self._box != before

    def _ask_for_names(self, names: tuple[str, ...]) -> None:
        game = self._pad.game
        most = game.player_counts(game.rules())[-1]
        self._offer_names((*names, *[""] * (min(most, 4) - len(names))))

    def _offer_names(self, names: tuple[str, ...]) -> None:
        self._names.children = ()
        for name in names:
            self._add_name(name)

    def _add_name(self, name: str = "") -> None:
        label = f"Player {len(self._names.children) + 1}"
        self._names.children += (field(ipywidgets.Text(name, description=label)),)

    def _act(self, act: str) -> None:
        if act == "catch-up":
            said = self._pad.problem
            has_changed = self._pad.catch_up() or self._pad.problem != said
            if not has_changed and (self._pad.evening or not self._follow_box()):
                return
        verb, *what = act.split(":")
        view = self._view()
        self._remarks = []
        try:
            if self._opening:
                self._name_column(self._opening, verb, what)
            elif evening := self._pad.evening:
                self._score(evening, verb, what)
                self._manage(evening, verb, what)
            elif not self._earlier.act(act):
                self._set_up(verb, what)
        except InputError as error:
            self._show(str(error))
        else:
            self._show()
        if self._view() != view and act != "catch-up":
            self._top.focus()

    def _view(self) -> object:
        """When this changes, the page is a new one, and its top has to come into sight."""
        return self._pad.evening is None, self._drawer, self._editing, self._opening is None

    def _set_up(self, verb: str, what: list[str]) -> None:
        match verb, what:
            case "game", [name]:
                self._use(Pad(describe(name)))
            case "add", _:
                self._add_name()
            case "last-rules", _ if latest := self._pad.latest():
                self._form.rules = latest.rules
            case "start", [length]:
                self._follow_box()
                names = [box.value for box in self._names.children if box.value.strip()]
                self._take_up(new_evening(names, self._form.rules, short=length == "short"))

    def _score(self, evening: Evening, verb: str, what: list[str]) -> None:
        pad, self._extra = self._pad, ""
        match verb, what:
            case "write" | "step", [round, seat, column, value]:
                cell = Cell(int(round), int(seat), column)
                number = int(value) + (evening.cells.get(cell, 0) if verb == "step" else 0)
                pad.change(lambda now: now.write(cell, number))
            case "extra", [column]:
                self._extra = column
            case "away" | "back", [seat, first, last]:
                rounds = range(int(first), int(last) + 1)
                how = Evening.sit_out if verb == "away" else Evening.come_back
                pad.change(lambda now: how(now, int(seat), rounds))
            case "edit", [round, seat]:
                self._editing = int(round), int(seat)
            case "done", _:
                self._editing = None
            case "undo", _:
                pad.undo()

    def _manage(self, evening: Evening, verb: str, what: list[str]) -> None:
        pad = self._pad
        match verb, what:
            case "new", _:
                self._take_up(None)
                self._ask_for_names(
                    tuple(evening.names[s] for s in evening.seats(len(evening.cards)))
                )
                self._follow_box()
                self._form.rules = self._box
            case "drawer", [name]:
                self._open_drawer(name, evening)
            case "rename", _:
                seats = len(evening.names)
                renamed = read_typed_names(
                    [box.value for box in self._names.children], seats, seats
                )
                starts = tuple(checked_start(box.value) for box in self._starts.children)
                pad.change(lambda now: replace(now, names=renamed, starts=starts))
                self._close_drawer()
            case "join", _:
                name, seat = self._newcomer.value, self._neighbour.index + 1
                pad.change(lambda now: now.join(name, seat, self._start.value))
                first = evening.rounds_to_deal[0]
                self._remarks = [f"{name.strip()} plays from round {first}."]
                self._close_drawer()
            case "keep", _:
                pad.change(lambda now: replace(now, rules=self._form.rules))
                self._rules_are_a_guess = False
                self._close_drawer()
            case "agree", _:
                self._rules_are_a_guess = False
            case "save", [kind]:
                pad.catch_up()
                rows = sheet_rows(pad.evening or evening)
                name = f"{pad.game.name}-scores-{date.today()}.{kind}"
                if kind == "csv":
                    self._top.download(name, to_csv(rows), "text/csv")
                else:
                    self._top.download(name, to_xlsx({pad.game.title: rows}), XLSX_TYPE)

    def _open_drawer(self, name: str, evening: Evening) -> None:
        self._close_drawer()
        match name:
            case "rules":
                self._form.rules = evening.rules
            case "names":
                self._offer_names(evening.names)
                self._starts.children = [
                    field(ipywidgets.IntText(start, description=f"{player} starts on"))
                    for player, start in zip(evening.names, evening.starts, strict=True)
                ]
            case "players":
                self._newcomer.value, self._neighbour.options = "", evening.names
                self._neighbour.index = len(evening.names) - 1
                self._start.value = 0
            case "referee":
                from cardkit.game_night.referee.widget import PadReferee

                blank = evening.next_blank()
                seats = evening.seats(blank.round if blank else len(evening.cards))
                names = [evening.names[seat] for seat in seats]
                self._inside = PadReferee(evening.rules, names if len(names) > 1 else evening.names)
            case "chances":
                from cardkit.game_night.score_pad.chances import standings
                from cardkit.play.win_chances.board import ChancesBoard

                self._inside = ChancesBoard(standings(evening))
        self._drawer = name

    def _close_drawer(self) -> None:
        if self._inside:
            self._lay_out(self._top)
            self._inside.close()
        self._drawer, self._inside = "", None

    def _take_up(self, evening: Evening | None) -> None:
        self._pad.start(evening)
        self._clear()

    def _resume(self, entry: Entry) -> None:
        self._pad.resume(entry)
        self._clear()

    def _clear(self) -> None:
        self._close_drawer()
        self._editing, self._extra, self._rules_are_a_guess = None, "", False

    def _open(self, name: str, data: bytes) -> None:
        self._opening = Opening(name, data)
        self._act("read")
        self._top.focus()

    def _name_column(self, opening: Opening, verb: str, what: list[str]) -> None:
        if verb == "cancel":
            self._opening = None
            return
        if verb == "column":
            opening.answer(what[0])
        elif verb == "unname":
            opening.take_back()
        elif verb == "game":
            opening.named.clear()
            self._use(Pad(describe(what[0])))
        try:
            with about(f"{opening.name}:"):
                self._read(opening)
        except InputError:
            # After a wrong answer, the way back stays open.
            opening.waiting, self._opening = {}, opening if opening.named else None
            raise

    def _read(self, opening: Opening) -> None:
        if (table := opening.table()) is None:
            return
        if table.game not in self._games:
            raise InputError(f"It is a sheet for {table.game.title}. Open it in that game's pad.")
        is_setting_up = table.game is self._pad.game and not self._pad.evening
        if is_setting_up:
            self._follow_box()
        usual = self._form.rules if is_setting_up else self._given or my_rules(table.game)
        sheet = read_sheet(table, table.notes.rules or usual)
        if table.game is not self._pad.game:
            self._take_up(None)
            self._use(Pad(table.game))
        self._take_up(sheet.evening)
        self._opening, self._remarks = None, [f"Opened {opening.name}.", *sheet.remarks]
        self._rules_are_a_guess = table.notes.rules is None

    def _show(self, error: str = "") -> None:
        notes = {"error": error, "problem": self._pad.problem, "limit": LARGEST + 1}
        notes |= {"games": self._games, "game": self._pad.game}
        if opening := self._opening:
            self._lay_out(self._top)
            choices = opening.choices(self._pad.game)
            html = render(f"{_FOLDER}/columns.html", opening=opening, choices=choices, **notes)
            self._top.show(html, self._act, announce=error or next(iter(opening.waiting), ""))
        elif (evening := self._pad.evening) is None:
            self._close_drawer()
            self._show_set_up(notes)
        elif self._drawer:
            self._show_drawer(evening, notes)
        else:
            self._show_scores(evening, notes)

    def _show_scores(self, evening: Evening, notes: dict[str, object]) -> None:
        shown = page(evening, self._editing)
        html = render(
            f"{_FOLDER}/score_pad.html",
            page=shown,
            extra=next((column for column in shown.extras if column.name == self._extra), None),
            takers=evening.seats(shown.extras_round),
            undo=self._pad.can_undo,
            remarks=self._remarks,
            guessed=self._rules_are_a_guess,
            has_chances=self._pad.game.has(Endgame),
            **notes,
        )
        self._lay_out(self._top)
        self._top.show(html, self._act, announce=str(notes["error"]) or shown.spoken)

    def _show_drawer(self, evening: Evening, notes: dict[str, object]) -> None:
        """A drawer takes the place of the scores, as a phone has no room for both."""
        rows, drawer = [], self._drawer
        if drawer == "rules":
            try:
                rows = comparison(evening, self._form.rules)
            except InputError as impossible:
                notes["error"] = str(impossible)
        stock = {
            "rules": [self._form],
            "names": [self._names, self._starts],
            "players": [self._joining],
        }
        self._lay_out(
            self._top, *([self._inside] if self._inside else [*stock[drawer], self._foot])
        )
        notes |= {"drawer": drawer, "evening": evening, "rows": rows}
        self._top.show(render(f"{_FOLDER}/drawer.html", **notes), self._act)
        foot = render(f"{_FOLDER}/drawer_foot.html", **notes)
        self._foot.show(foot, self._act, announce=str(notes["error"]))

    def _show_set_up(self, notes: dict[str, object]) -> None:
        game, latest = self._pad.game, self._pad.latest()
        try:
            rules = self._form.rules
        except InputError as error:
            rules, notes["error"] = game.rules(), str(error)
        self._lay_out(self._top, self._names, self._form, self._foot)
        has_room = len(self._names.children) < game.player_counts(rules)[-1]
        self._top.show(render(f"{_FOLDER}/welcome.html", has_room=has_room, **notes), self._act)
        html = render(
            f"{_FOLDER}/set_up.html",
            full=len(layout_of(game).cards(rules, 2)),
            short=len(layout_of(game).short_game),
            earlier=self._earlier.html() if any(self._pad.entries()) else "",
            last_rules=edition_name(latest.rules) if latest and latest.rules != rules else "",
            box_problem="" if self._given else box_problem(),
            **notes,
        )
        self._foot.show(html, self._act, announce=str(notes["error"]))


def _is_in_play(pad: Pad) -> bool:
    return bool(pad.evening and pad.evening.next_blank())
