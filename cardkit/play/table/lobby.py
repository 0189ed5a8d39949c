"""The table between games: the ladder or the set-up, and the games that have been kept."""

from collections.abc import Callable, Sequence
from functools import partial

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.scene import Face
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Handler, Message, Page, row, stack
from cardkit.files.box import box_problem
from cardkit.files.kept import Entry
from cardkit.files.saved_games import can_save
from cardkit.play.match.kept_games import KeptGames
from cardkit.play.match.screen import load_button
from cardkit.play.table.ladder import Climb, Level
from cardkit.play.table.set_up import Seats, SetUp
from cardkit.ui.kept_list import KeptList
from cardkit.ui.panel import Shown


class Unfinished(Page, template="play/table/unfinished.html"):
    entries: Sequence[Entry]
    on_open: Callable[[Entry], object]

    def button(self, entry: Entry) -> Button:
        return Button("Resume", partial(self.on_open, entry), "primary")


class _Welcome(Page, template="play/table/lobby.html"):
    """With a ``suggested`` level, it shows the ladder."""

    rules: RuleSet
    buttons: Sequence[Button]
    suggested: Level | None = None
    rungs: Sequence[tuple[Level, str, Button]] = ()
    seats: Seats | None = None

    @property
    def title(self) -> str:
        return describe(self.rules).title

    @property
    def faces(self) -> list[Face]:
        """A few cards to fan out: one of each colour, and an action card."""
        kind = describe(self.rules)
        deck = kind.deck(self.rules)
        groups = [[c for c in deck if c.colour == each] for each in {c.colour: 0 for c in deck}]
        cards = (group[(place * 5 + 7) % len(group)] for place, group in enumerate(groups))
        return [kind.face(card, self.rules) for card in cards]


class Lobby:
    """What the lobby lists, and its page. ``keeps`` is False for a table that stores nothing."""

    def __init__(
        self,
        rules: RuleSet,
        climb: Climb | None,
        *,
        keeps: bool,
        on_deal: Handler,
        on_level: Callable[[Level], object],
        on_open: Callable[[Entry], object],
        on_file: Callable[[str, bytes], object],
    ) -> None:
        self._rules, self._climb, self._keeps = rules, climb, keeps and can_save(rules)
        self._on_deal, self._on_level = on_deal, on_level
        self._on_open, self._on_file = on_open, on_file
        self._games = KeptGames(rules)
        self._list = KeptList(self._games.entries, on_open)
        self._shows_games = False
        self.shows_ladder = bool(climb and climb.suggested)
        self.news = ""

    def page(self, set_up: SetUp | None) -> Shown:
        """With no ``set_up``, it shows the ladder."""
        has_games = self._keeps and any(self._games.entries())
        to_resume = self._games.unfinished()[:1] if has_games else []
        problem = box_problem() or self._games.problem or (self._climb and self._climb.problem)
        games = Button("Your games", self._toggle_games, "quiet", pressed=self._shows_games)
        files = row(games if has_games else None, load_button(self._on_file))
        # A game to resume is above the felt, because on a phone it would be out of sight below it.
        felt = stack(Unfinished(to_resume, self._on_open), self._welcome(set_up), css="ck-lobby")
        below = stack(
            Message(self.news, "good"),
            Message(problem or "", "bad"),
            files if can_save(self._rules) else None,
            Group([self._list.page()], "ck-box", label="Your games", in_view="games")
            if has_games and self._shows_games
            else None,
            css="ck-lobby-foot",
        )
        return [felt, set_up.choices() if set_up else None, below]

    def _welcome(self, set_up: SetUp | None) -> Page:
        climb = self._climb
        if set_up:
            play = Button("Play now", self._on_deal, "primary", focus=True)
            ladder = Button("Short games", partial(self._show_ladder, True), "quiet")
            ways = [play, set_up.rules_button(), *([ladder] if climb else [])]
            return _Welcome(self._rules, ways, seats=set_up.seats())
        assert climb
        suggested = climb.suggested or climb.levels[-1]
        buttons = [
            Button("Play now", partial(self._on_level, suggested), "primary", focus=True),
            Button("Whole game", partial(self._show_ladder, False), "quiet"),
        ]
        rungs = []
        for level in climb.levels:
            name, outcome = climb.name(level), climb.outcomes.get(level.key, "")
            said = f"{name}, {outcome}" if outcome else name
            button = Button(name, partial(self._on_level, level), said=said)
            rungs.append((level, outcome, button))
        return _Welcome(self._rules, buttons, suggested, rungs)

    def _show_ladder(self, shown: bool) -> None:
        self.shows_ladder, self.news = shown, ""

    def _toggle_games(self) -> None:
        self._shows_games, self.news = not self._shows_games, ""
