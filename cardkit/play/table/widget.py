"""The card table: a lobby, and then one match after another."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets
from markupsafe import Markup

from cardkit.bots.roster import Bot, usual_bot
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, about, quoted, read_switch, unknown
from cardkit.core.game import Game, View, with_names
from cardkit.core.options import RuleSet
from cardkit.core.scene import Scene
from cardkit.draw.prose import scene_text
from cardkit.draw.stills import scene_still
from cardkit.files.box import my_rules
from cardkit.files.disk import decode
from cardkit.files.kept import Entry
from cardkit.files.learner import as_me, my_name, names_with_me, names_without_me
from cardkit.files.saved_games import Saved, can_save, from_text
from cardkit.play.match.kept_games import Autosave, KeptGames
from cardkit.play.match.match import Host, Match
from cardkit.play.match.parts import Occasion
from cardkit.play.match.screen import PACES, MatchScreen, Owner, Settings
from cardkit.play.match.seating import Seating, read_seating, seating_from_record
from cardkit.play.table.ladder import Climb, Ladder, Level
from cardkit.play.table.lobby import Lobby, Unfinished
from cardkit.play.table.set_up import SetUp, dealt_again, usual_game
from cardkit.ui.panel import Layout, Panel, Shown, State

_TOML_LINE = re.compile(r"^[ \t\xa0]*\w+[ \t\xa0]*=", re.MULTILINE)
_NOT_A_VIEW = "A table needs the whole game, not one seat's view of it."


class Table(Panel):
    """Play a game by clicking its cards.

    ``Table(game)`` starts from any game or position, with you in seat 0. ``Table(rage)`` offers
    a ladder of short games and the set-up for a whole one; ``Table(rage.Rules(...))``, the set-up.

    humans
        The seats or names that people play. Several people take turns at the screen. A single
        seat shows the name that the learner has given, unless the game names its players.
    bots
        A bot's name or a function from a view to a move; or a list of them, by seat. If none is
        given, ``shrewd`` plays, or ``steady`` in a lesson's hand.
    open_hands
        Show every hand.
    commentary
        Explain each event by its rule, and wait for a click before each bot's move.
    challenges
        False offers no reneges and no challenges, to people or bots.
    bots_renege
        Let the bots that are given by name cheat now and then.
    hints
        Offer the coach's hints and review, the chances of winning, and the sandbox.
    pace
        ``"step"``, ``"slow"``, ``"normal"`` or ``"fast"``.
    autosave
        Keep the game on disk as it goes. By default a dealt game is kept, unless it has
        ``commentary`` or ``on_finish``, as in a lesson.
    on_finish
        Called with the final state when the game ends.

    ``game`` is a trait: the game as it stands, or None in the lobby. A game that is assigned to it
    goes on the table, where the bots wait for a click before they move. It never holds the
    learner's stored name, so nothing that is made from it puts that name in a saved notebook.

    >>> from cardkit import rage
    >>> Table(rage.new_game(players=3, seed=7), bots="random").game.round
    1
    """

    game = State[Game | None](None, allow_none=True)

    def __init__(
        self,
        game: object,
        *,
        humans: int | str | Sequence[int | str] = 0,
        bots: str | Bot | Sequence[str | Bot | None] | None = None,
        open_hands: bool = False,
        commentary: bool = False,
        challenges: bool = True,
        bots_renege: bool = False,
        hints: bool = True,
        pace: str | None = None,
        autosave: bool | None = None,
        on_finish: Callable[[Game], object] | None = None,
        layout: Layout = None,
    ) -> None:
        if isinstance(game, View):
            raise InputError(_NOT_A_VIEW)
        if pace is not None and pace not in tuple(PACES):
            raise unknown("pace", pace, PACES)
        if on_finish is not None and not callable(on_finish):
            raise InputError(f"on_finish must be a function, not {quoted(on_finish)}.")
        first = _first_game(game)
        # A lesson's words were written for what ``steady`` does with its cards.
        usual = "steady" if isinstance(on_finish, Host) else usual_bot(first)
        self._seating_for = partial(
            read_seating,
            humans=humans,
            bots=usual if bots is None else bots,
            bots_renege=read_switch("bots_renege", bots_renege),
        )
        seating = self._seating_for(first.names)
        self._open_hands = read_switch("open_hands", open_hands)
        self._challenges = read_switch("challenges", challenges)
        self._in_lesson = read_switch("commentary", commentary) or bool(on_finish)
        keeps = not self._in_lesson and first.seed is not None
        self._autosaves = keeps if autosave is None else read_switch("autosave", autosave)
        self._settings = Settings(
            commentary,
            read_switch("hints", hints),
            standalone=self._autosaves or first is not game,
            pace=pace or ("step" if commentary else "normal"),
        )
        self._on_finish, self._is_hosted = on_finish, isinstance(on_finish, Host)
        self._play: MatchScreen | None = None
        self._set_up: SetUp | None = None
        self._level: Level | None = None
        self._like = first, seating
        """The game and seating that fill in the set-up."""
        self._given: Game | None = None
        """The game that Python last gave, as it was put on the screen."""
        self._as_written = first if isinstance(on_finish, Host) and first is game else None
        """A lesson's hand, before it was fitted to the learner's name and box."""
        self._names, self._published = first.names, first
        """The names that Python sees in the match on show, and the ``game`` last set from it."""
        self._my_seat = humans if isinstance(humans, int) else None
        self._note = ""
        self._unfinished: Sequence[Entry] = ()
        # The ladder seats its own players under its own rules, so any choice of those rules it out.
        is_plain = bots is None and seating.humans == (0,) and not seating.bots_renege
        has_ladder = is_plain and self._autosaves and describe(first).has(Ladder)
        has_ladder &= not isinstance(game, Game | RuleSet)
        self._climb = Climb(first.rules) if has_ladder else None
        self._lobby = Lobby(
            first.rules,
            self._climb,
            keeps=self._autosaves,
            on_deal=self._deal,
            on_level=self._play_level,
            on_open=self._open_kept,
            on_file=self._load,
        )
        if first is game:
            self._open_on(first, seating)
        elif my_name() and isinstance(humans, int):
            self._like = with_names(first, names_with_me(first.names, humans)), seating
        super().__init__(layout)

    @traitlets.validate("game")
    def _check_game(self, proposal: Any) -> object:
        game = proposal.value
        if isinstance(game, View):
            raise InputError(_NOT_A_VIEW)
        if not isinstance(game, Game | None):
            raise InputError(f"game must be a game or None, not {quoted(game)}.")
        is_ours = self._play and (game is self._published or _leads_to(self.game, game))
        if game and not is_ours:
            self._seating_for(game.names)
        return game

    @traitlets.observe("game")
    def _take_up(self, change: Any) -> None:
        """Put an assigned game on the table. After a click, the match already has it."""
        game, play = change.new, self._play
        if game is None:
            self._window.leave_screens()
            self._play = None
        elif play and game is self._published:
            return
        elif play and _leads_to(change.old, game):
            play.match.skip_to(_renamed(game, play.match.game.names))
            play.moved()
        else:
            self._given, self._as_written = self._with_my_name(game), None
            self._begin(self._given, self._seating_for(game.names), names=game.names, resumed=True)

    def _page(self) -> Shown:
        if not self._play:
            return self._lobby.page(None if self._lobby.shows_ladder else self._form())
        if not self._given:  # Once a game has been chosen, the page's introduction gives way.
            self.add_class("ck-alone")
        return [Unfinished(self._unfinished, self._open_kept), self._play.page()]

    def _shown_scene(self) -> Scene | None:
        """For a saved notebook, which must not get a name that was typed in."""
        if self._as_written:
            return self._screen(self._as_written, self._like[1]).scene()
        if self._play and self._given and self._given.names == self._play.match.game.names:
            return self._screen(self._published, self._play.match.seating).scene()
        return None

    def _summary(self) -> str:
        if scene := self._shown_scene():
            return f"Table: {scene_text(scene)}"
        return f"Table: choose the players and rules for {describe(self._like[0]).title}"

    def _still(self) -> Markup:
        if scene := self._shown_scene():
            return scene_still(scene)
        # Not the family's rules: a saved notebook looks the same on every machine.
        kind = describe(self._like[0])
        scene = kind.scene(usual_game(kind.rules()).view(0), ())
        return scene_still(
            scene, heading="This is a picture. You can play once the page is running."
        )

    def _with_my_name(self, game: Game) -> Game:
        return as_me(game, self._my_seat) if self._my_seat is not None and my_name() else game

    def _open_on(self, written: Game, seating: Seating) -> None:
        if isinstance(self._on_finish, Host):
            game, self._note, self._on_finish = self._on_finish.opened(written)
        else:
            game = self._with_my_name(written)
        self._given, self._like = game, (game, seating)
        self._begin(game, seating, names=written.names)
        if self._autosaves and game.seed is not None and can_save(game):
            self._unfinished = KeptGames(game).unfinished(game.seed)

    def _form(self) -> SetUp:
        if self._set_up is None:
            self._set_up = SetUp(*self._like, self._window)
        return self._set_up

    def _deal(self) -> None:
        self._begin(*self._form().chosen())
        self._form().forget_code()
        self._window.focus()

    def _screen(
        self,
        game: Game,
        seating: Seating,
        level: Level | None = None,
        autosave: Autosave | None = None,
        *,
        resumed: bool = False,
    ) -> MatchScreen:
        challenges = self._challenges and (level is None or level.cheats)
        if not challenges:
            seating = replace(seating, bots_renege=False)
        match = Match(
            game, seating, open_hands=self._open_hands, challenges=challenges, resumed=resumed
        )
        occasion = Occasion(note=self._note, lesson=self._in_lesson)
        if level and self._climb:
            onward = "Next level" if self._climb.after(level) else "Whole game"
            occasion = Occasion(self._climb.name(level), level.about, level.key, onward)
        owner = Owner(self._moved, self._again, self._onward, self._new_game, self._load)
        return MatchScreen(self._window, owner, self._settings, match, occasion, autosave)

    def _begin(
        self,
        game: Game,
        seating: Seating,
        level: Level | None = None,
        autosave: Autosave | None = None,
        *,
        names: tuple[str, ...] = (),
        resumed: bool = False,
    ) -> None:
        """``names`` are those that Python wrote, if the game came from there."""
        self._names = names or names_without_me(game.names)
        if autosave is None and self._autosaves and can_save(game):
            autosave = Autosave.new(game)
        with self._window.changing():
            self._window.leave_screens()
            self._play = self._screen(game, seating, level, autosave, resumed=resumed)
            self._level, self._unfinished = level, ()
            self._lobby.shows_ladder, self._lobby.news = level is not None, ""
            self._play.announce()
            self._publish(_renamed(game, self._names))

    def _moved(self) -> None:
        assert self._play
        if self._play.match.can_undo:  # Someone has played, and so chosen not to resume.
            self._unfinished = ()
        game, made = self._play.match.game, self._published.moves
        if game.is_over:
            self._window.later(partial(self._finish, self._play, _renamed(game, self._names)))
        if game.moves[: len(made)] == made:  # Quicker than playing a long game again.
            self._publish(self._published.play(*game.moves[len(made) :]))
        else:
            self._publish(_renamed(game, self._names))

    def _publish(self, game: Game) -> None:
        self._published = game
        self.game = game

    def _finish(self, play: MatchScreen, game: Game) -> bool:
        """Returns True, to draw again: a user's ``on_finish`` may have changed anything."""
        if self._climb and (level := self._climb.level(play.occasion.level)):
            self._climb.record(level, game)
            play.problem = self._climb.problem or play.problem
        answer = self._on_finish(game) if self._on_finish else None
        if self._is_hosted and answer:
            play.problem = str(answer)
        return True

    def _new_game(self) -> None:
        self.game = None

    def _play_level(self, level: Level) -> None:
        assert self._climb
        self._begin(*self._climb.deal(level), level)

    def _again(self) -> None:
        """A position, or the game that this table was given, once more; or else new cards."""
        assert self._play
        if self._level:
            self._play_level(self._level)
            return
        game, given = self._play.match.game.restart(), self._given
        if given and game == given.restart():
            game = game if given.is_over else given
        elif game.seed is not None and self._settings.standalone:
            game = dealt_again(game)
        self._begin(game, self._play.match.seating, names=self._names)

    def _onward(self) -> None:
        if self._level and self._climb and (following := self._climb.after(self._level)):
            self._play_level(following)
        else:
            self._lobby.shows_ladder, self.game = False, None

    def _open_kept(self, entry: Entry) -> None:
        games = KeptGames(self._like[0])
        # Looking at a finished game changes nothing, not even which of its copies stands.
        kept = games.value(entry)
        kept = kept if kept.is_over else games.bring_back(entry)
        with about("This game cannot be opened."):
            saved = kept.load()
        self._resume(saved, Autosave(games, entry.key, resumed=not kept.is_over))
        self._window.focus()

    def _resume(self, saved: Saved, autosave: Autosave | None = None) -> None:
        game, pace = saved.game, saved.table.get("pace", self._settings.pace)
        seating = seating_from_record(game.names, saved.table)
        with about("The saved game's 'table' cannot be used."):
            if pace not in tuple(PACES):
                raise unknown("pace", pace, PACES)
        if not game.is_over:
            self._settings.pace = pace
        # Another game's file is played here, but the lobby stays that of this page's own game.
        is_ours = describe(game) is describe(self._like[0])
        level = self._climb.level(saved.table.get("level")) if is_ours and self._climb else None
        if is_ours and "level" not in saved.table:
            self._like = game, replace(seating, stand_ins=())
            self._set_up = None
        self._begin(game, seating, level, autosave, resumed=True)

    def _load(self, name: str, content: bytes) -> None:
        start = decode(content[:4096]).replace("\r", "\n").lstrip()
        if start[:1] == "{" or not (name.lower().endswith(".toml") or _TOML_LINE.search(start)):
            self._resume(from_text(content, name))
            return
        from cardkit.files.rule_sets import parse_rules

        rules = parse_rules(content, describe(self._like[0]), name)
        self._form().use_rules(rules)
        self._lobby.shows_ladder = False
        self._lobby.news = f"The rules in {name} are loaded. Press Play now to use them."
        self.game = None


def resumed_table(rules: RuleSet) -> Table | None:
    """A table on the latest unfinished game with these rules, if there is one."""
    if not (found := KeptGames(rules).unfinished(rules=rules)):
        return None
    table = Table(rules)
    table._open_kept(found[0])
    return table


def _first_game(given: object) -> Game:
    if isinstance(given, Game):
        return given
    return usual_game(given if isinstance(given, RuleSet) else my_rules(given))


def _leads_to(earlier: Game | None, game: Game | None) -> bool:
    """Whether ``game`` is the earlier one, played further."""
    if not (earlier and game) or earlier.restart() != game.restart():
        return False
    return game.moves[: len(earlier.moves)] == earlier.moves


def _renamed(game: Game, names: tuple[str, ...]) -> Game:
    return game if game.names == names else with_names(game, names)
