"""The card table: a set-up, and then one match after another."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from cardkit.bots.roster import Bot
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, read_switch, unknown
from cardkit.core.game import Game, View
from cardkit.core.options import RuleSet
from cardkit.draw.prose import scene_text
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render
from cardkit.files.box import my_rules
from cardkit.files.saved_games import LARGEST, Saved, can_save, from_text
from cardkit.play.match.autosave import Autosave, Unfinished, unfinished
from cardkit.play.match.match import Host, Match
from cardkit.play.match.page import fanned_cards
from cardkit.play.match.screen import PACES, MatchScreen, Settings
from cardkit.play.match.seating import Seating, read_seating, seating_from_record
from cardkit.play.table.set_up import SetUp, usual_game
from cardkit.ui.panel import Panel
from cardkit.ui.surface import Surface


class Table(Panel):
    """Play a game by clicking its cards.

    ``Table(game)`` starts from any game or position, with you in seat 0. ``Table(rage)`` or
    ``Table(rage.Rules(...))`` starts with the set-up choices.

    humans
        The seats or names that people play. Several people take turns at the screen.
    bots
        A bot's name or a function from a view to a move; or a list of them, by seat.
    open_hands
        Show every hand.
    commentary
        Explain each event by its rule, and wait for a click before each bot's move.
    challenges
        False offers no reneges and no challenges, to people or bots.
    bots_renege
        Let the bots that are given by name cheat now and then.
    hints
        Offer the coach's hints and review.
    pace
        ``"step"``, ``"slow"``, ``"normal"`` or ``"fast"``.
    autosave
        Keep the game on disk as it goes. By default a dealt game is kept, unless it has
        ``commentary`` or ``on_finish``, as in a lesson.
    on_finish
        Called with the final state when the game ends.

    >>> from cardkit import rage
    >>> Table(rage.new_game(players=3, seed=7), bots="random").game.round
    1
    """

    def __init__(
        self,
        game: object,
        *,
        humans: int | str | Sequence[int | str] = 0,
        bots: str | Bot | Sequence[str | Bot | None] = "steady",
        open_hands: bool = False,
        commentary: bool = False,
        challenges: bool = True,
        bots_renege: bool = False,
        hints: bool = True,
        pace: str | None = None,
        autosave: bool | None = None,
        on_finish: Callable[[Game], object] | None = None,
    ) -> None:
        if isinstance(game, View):
            raise InputError("A table needs the whole game, not one seat's view of it.")
        if pace is not None and pace not in tuple(PACES):
            raise unknown("pace", pace, PACES)
        if on_finish is not None and not callable(on_finish):
            raise InputError(f"on_finish must be a function, not {quoted(on_finish)}.")
        self._given = game
        first = game if isinstance(game, Game) else usual_game(_rules_for(game))
        seating = read_seating(first.names, humans, bots, read_switch("bots_renege", bots_renege))
        self._open_hands = read_switch("open_hands", open_hands)
        self._challenges = read_switch("challenges", challenges)
        self._on_finish = on_finish
        in_lesson = read_switch("commentary", commentary) or bool(on_finish) or first.seed is None
        self._autosaves = not in_lesson if autosave is None else read_switch("autosave", autosave)
        self._settings = Settings(
            commentary,
            read_switch("hints", hints),
            standalone=self._autosaves or first is not game,
            pace=pace or ("step" if commentary else "normal"),
            host=on_finish if isinstance(on_finish, Host) else None,
        )
        self._surface = Surface(on_file=self._load)
        super().__init__(self._surface)
        self._start, self._seating = first, seating
        self._play: MatchScreen | None = None
        self._set_up: SetUp | None = None
        self._review: Panel | None = None
        self._kept: list[Unfinished] = []
        if first is game:
            self._kept = self._unfinished(first.seed) if first.seed is not None else []
            self._begin(first, seating)
        else:
            self._show_set_up()

    @property
    def game(self) -> Game | None:
        """The game as it stands, or None during set-up."""
        return self._play.match.game if self._play else None

    def _summary(self) -> str:
        if self._play:
            return f"Table: {scene_text(self._play.scene())}"
        return f"Table: choose the players and rules for {describe(self._start).title}"

    def _still(self) -> Markup:
        if self._play:
            return scene_still(self._play.scene())
        # Not the family's rules: a saved notebook looks the same on every machine.
        kind = describe(self._start)
        scene = kind.scene(usual_game(kind.rules()).view(0), ())
        return scene_still(
            scene, heading="This is a picture. You can play once the page is running."
        )

    def _unfinished(self, seed: int | None = None) -> list[Unfinished]:
        return unfinished(self._start, seed) if self._autosaves and can_save(self._start) else []

    def _show_set_up(self) -> None:
        self._play, self._kept = None, self._unfinished()
        if self._set_up is None:
            self._set_up = SetUp(self._start, self._seating, self._guarded(self._deal))
        welcome = render(
            "play/table/welcome.html",
            title=describe(self._start).title,
            faces=fanned_cards(self._start.rules),
            kept=self._kept,
            file_limit=LARGEST + 1 if can_save(self._start) else 0,
        )
        self._surface.show(welcome, self._handle)
        self._lay_out(self._surface, self._set_up)

    def _deal(self, _button: object = None) -> None:
        if self._set_up and not self._play:
            chosen, self._kept = self._set_up.chosen(), []
            self._begin(*chosen)
            self._surface.focus()

    def _begin(
        self, game: Game, seating: Seating, resumes: Unfinished | None = None, paused: bool = False
    ) -> None:
        if describe(game) is not describe(self._start):
            self._set_up = None
        self._start, self._seating = game, seating
        if not self._challenges:
            seating = replace(seating, bots_renege=False)
        match = Match(
            game, seating, open_hands=self._open_hands, challenges=self._challenges, paused=paused
        )
        autosave = Autosave(game, resumes) if self._autosaves and can_save(game) else None
        self._play = MatchScreen(self._surface, match, self._settings, autosave, self._handle)
        self._play.kept = self._kept
        self._play.draw()
        self._lay_out(self._surface)
        self._clear_notice()

    def _resume(self, saved: Saved, resumes: Unfinished | None = None) -> None:
        seating = seating_from_record(saved.game.names, saved.table)
        self._kept = []
        # Whoever comes back needs a look first, and may still want to challenge.
        self._begin(saved.game, seating, resumes, paused=True)

    def _load(self, name: str, content: bytes) -> None:
        self._resume(from_text(content, name))

    def _handle(self, request: str) -> None:
        verb, _, which = request.partition(" ")
        chosen = next((each for each in self._kept if each.path.name == which), None)
        match verb:
            case "start":
                self._deal()
            case "set-up":
                self._show_set_up()
            case "again":
                self._again()
            case "resume" if chosen and chosen.saved:
                self._resume(chosen.saved, chosen)
            case "discard" if chosen:
                self._discard(chosen)
            case "review":
                self._open_review(int(which))
            case "back" if self._play:
                self._close_review()
                self._play.draw()
                self._surface.focus()
            case "finished" if self._on_finish and self.game:
                self._on_finish(self.game)

    def _again(self) -> None:
        """The game that this table was given, once more; or else new cards, from the set-up."""
        if self._start is self._given or not self._settings.standalone:
            self._kept = []
            self._begin(
                self._start.restart() if self._start.is_over else self._start, self._seating
            )
        else:
            self._show_set_up()

    def _discard(self, chosen: Unfinished) -> None:
        chosen.discard()
        if self._play:
            self._kept.remove(chosen)
            self._play.draw("")
        else:
            self._show_set_up()

    def _open_review(self, seat: int) -> None:
        # Imported when wanted: a lesson with a table should not wait for the review to load.
        from cardkit.play.review.widget import Review

        if self.game:
            self._review = Review(self.game, seat=seat)
            self._surface.show(render("play/table/back.html"), self._handle)
            self._lay_out(self._surface, self._review)
            self._surface.focus()

    def _close_review(self) -> None:
        if self._review:
            self._lay_out(self._surface)
            self._review.close()
            self._review = None


def _rules_for(given: object) -> RuleSet:
    return given if isinstance(given, RuleSet) else my_rules(given)
