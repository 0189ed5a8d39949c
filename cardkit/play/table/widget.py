"""The card table: a lobby, and then one match after another."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import ipywidgets
from markupsafe import Markup

from cardkit.bots.roster import Bot
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, about, quoted, read_switch, unknown
from cardkit.core.game import Game, View, with_names
from cardkit.core.options import RuleSet
from cardkit.core.scene import Scene
from cardkit.draw.prose import scene_text
from cardkit.draw.stills import scene_still
from cardkit.draw.templating import render
from cardkit.files.box import box_problem, my_rules
from cardkit.files.disk import decode
from cardkit.files.kept import Entry
from cardkit.files.learner import as_me, my_name, names_with_me
from cardkit.files.saved_games import Saved, can_save, from_text
from cardkit.play.match.kept_games import Autosave, KeptGames
from cardkit.play.match.match import Host, Match
from cardkit.play.match.page import Occasion
from cardkit.play.match.screen import PACES, MatchScreen, Settings
from cardkit.play.match.seating import Seating, read_seating, seating_from_record
from cardkit.play.table import asides
from cardkit.play.table.ladder import Climb, Ladder, Level
from cardkit.play.table.lobby import Lobby
from cardkit.play.table.set_up import SetUp, dealt_again, usual_bot, usual_game
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface

_TOML_LINE = re.compile(r"^[ \t\xa0]*\w+[ \t\xa0]*=", re.MULTILINE)


class _Unchosen(str):
    """A default that can be told from the same word given by the caller."""


_STEADY = _Unchosen("steady")


class Table(Panel):
    """Play a game by clicking its cards.

    ``Table(game)`` starts from any game or position, with you in seat 0. ``Table(rage)`` offers
    a ladder of short games and the set-up for a whole one; ``Table(rage.Rules(...))``, the set-up.

    humans
        The seats or names that people play. Several people take turns at the screen. A single
        seat gets the name that the learner has given, unless the game names its players.
    bots
        A bot's name or a function from a view to a move; or a list of them, by seat. If none is
        given, the set-up starts with ``shrewd``.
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

    >>> from cardkit import rage
    >>> Table(rage.new_game(players=3, seed=7), bots="random").game.round
    1
    """

    def __init__(
        self,
        game: object,
        *,
        humans: int | str | Sequence[int | str] = 0,
        bots: str | Bot | Sequence[str | Bot | None] = _STEADY,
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
        first = game if isinstance(game, Game) else usual_game(_rules_for(game))
        chosen = usual_bot(first) if bots is _STEADY and first is not game else bots
        seating = read_seating(first.names, humans, chosen, read_switch("bots_renege", bots_renege))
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
        self._surface = Surface(on_file=self._load)
        super().__init__(self._surface)
        self._on_finish, self._is_hosted = on_finish, isinstance(on_finish, Host)
        self._on_begin: list[Callable[[], object]] = []
        """Called whenever ``game`` is replaced by another, or by None."""
        self._play: MatchScreen | None = None
        self._set_up: SetUp | None = None
        self._aside: ipywidgets.Widget | None = None
        self._start, self._like = first, (first, seating)
        """Where the match on show began, and the game and seating that fill in the set-up."""
        self._given: Game | None = None
        self._as_written: Scene | None = None
        """What a saved notebook shows, whoever ran it: the game before it was made theirs."""
        self._opening: Game | None = None
        self._note = ""
        # The ladder seats its own players under its own rules, so any choice of those rules it out.
        is_plain = bots is _STEADY and seating.humans == (0,) and not seating.bots_renege
        has_ladder = is_plain and self._autosaves and describe(first).has(Ladder)
        has_ladder &= not isinstance(game, Game | RuleSet)
        climb = Climb(first.rules) if has_ladder else None
        self._lobby = Lobby(first.rules, climb, self._open_kept, keeps=self._autosaves)
        if first is game:
            self._open_on(first, seating, humans)
        else:
            if my_name() and seating.humans and isinstance(humans, int):
                first = with_names(first, names_with_me(first.names, humans))
                self._like = first, seating
            self._show_lobby()

    @property
    def game(self) -> Game | None:
        """The game as it stands, or None during set-up."""
        return self._play.match.game if self._play else None

    def close(self) -> None:
        if hasattr(self, "_lobby"):
            self._close_aside()
            self._surface.close()
        super().close()

    def _shown_scene(self) -> Scene | None:
        if self._as_written and (self._is_hosted or self.game is self._opening):
            return self._as_written
        return self._play.scene() if self._play else None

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

    def _open_on(self, game: Game, seating: Seating, humans: object) -> None:
        if isinstance(self._on_finish, Host):
            self._as_written = self._screen(game, seating).scene()
            game, self._note, self._on_finish = self._on_finish.opened(game)
        elif isinstance(humans, int) and my_name() and (mine := as_me(game, humans)) is not game:
            self._as_written, game = self._screen(game, seating).scene(), mine
        self._given, self._like = game, (game, seating)
        is_kept = self._autosaves and game.seed is not None and can_save(game)
        self._begin(game, seating, kept=KeptGames(game).unfinished(game.seed) if is_kept else [])
        self._opening = self.game

    def _show_lobby(self, news: str = "") -> None:
        was_playing, self._play = bool(self._play), None
        page = self._lobby.page(news=news, problem=box_problem())
        self._surface.show(page, self._handle, announce=news)
        self._lay_out(self._surface, *([] if self._lobby.shows_ladder else [self._form()]))
        if was_playing:
            self._tell_watchers()

    def _form(self) -> SetUp:
        if self._set_up is None:
            self._set_up = SetUp(*self._like, self._guarded(self._deal))
        return self._set_up

    def _deal(self, _button: object = None) -> None:
        if self._set_up and not self._play:
            self._begin(*self._set_up.chosen())
            self._set_up.forget_code()
            self._surface.focus()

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
        if level and (climb := self._lobby.climb):
            title = f"Level {climb.number(level)}: {level.title}"
            onward = "Next level" if climb.after(level) else "Whole game"
            occasion = Occasion(title, level.about, level.key, onward)
        return MatchScreen(self._surface, match, self._settings, autosave, self._handle, occasion)

    def _begin(
        self,
        game: Game,
        seating: Seating,
        level: Level | None = None,
        *,
        kept: Sequence[Entry] = (),
        autosave: Autosave | None = None,
        resumed: bool = False,
    ) -> None:
        self._close_aside()
        if autosave is None and self._autosaves and can_save(game):
            autosave = Autosave.new(game)
        self._start = game
        self._play = self._screen(game, seating, level, autosave, resumed=resumed)
        self._play.kept = list(kept)
        self._play.draw()
        self._lobby.shows_ladder = level is not None
        self._lay_out(self._surface)
        self._clear_notice()
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self._on_begin:
            watcher()

    def _open_kept(self, entry: Entry) -> None:
        games = KeptGames(self._like[0])
        # Looking at a finished game changes nothing, not even which of its copies stands.
        kept = games.value(entry)
        kept = kept if kept.is_over else games.bring_back(entry)
        with about("This game cannot be opened."):
            saved = kept.load()
        self._resume(saved, Autosave(games, entry.key, resumed=not kept.is_over))
        self._surface.focus()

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
        level = self._level(saved.table.get("level")) if is_ours else None
        if is_ours and "level" not in saved.table:
            self._like = game, replace(seating, stand_ins=())
            self._set_up = None
        self._begin(game, seating, level, autosave=autosave, resumed=True)

    def _load(self, name: str, content: bytes) -> None:
        start = decode(content[:4096]).replace("\r", "\n").lstrip()
        if start[:1] == "{" or not (name.lower().endswith(".toml") or _TOML_LINE.search(start)):
            self._resume(from_text(content, name))
            return
        from cardkit.files.rule_sets import parse_rules

        rules = parse_rules(content, describe(self._like[0]), name)
        self._form().use_rules(rules)
        self._lobby.shows_ladder = False
        self._show_lobby(f"The rules in {name} are loaded. Press Play now to use them.")

    def _level(self, key: object) -> Level | None:
        return self._lobby.climb.level(key) if self._lobby.climb else None

    def _play_level(self, level: Level | None) -> None:
        if level and self._lobby.climb:
            self._begin(*self._lobby.climb.deal(level), level)
        else:
            self._lobby.shows_ladder = False
            self._show_lobby()

    def _handle(self, request: str) -> None:
        verb, _, which = request.partition(" ")
        offered = self._play.kept if self._play else self._lobby.to_resume
        match verb:
            case "start":
                self._deal()
            case "lobby":
                self._show_lobby()
            case "ladder" | "set-up":
                self._lobby.shows_ladder = verb == "ladder"
                self._show_lobby()
            case "level":
                self._play_level(self._level(which))
            case "games":
                self._lobby.shows_games = not self._lobby.shows_games
                self._show_lobby()
            case "resume":
                self._open_kept(next(each for each in offered if each.key == which))
            case _ if self._play:
                self._handle_in_play(self._play, verb, which)
            case _ if self._lobby.games.act(request) and not self._play:
                self._show_lobby()

    def _handle_in_play(self, play: MatchScreen, verb: str, which: str) -> None:
        game, seating = play.match.game, play.match.seating
        level, climb = self._level(play.occasion.level), self._lobby.climb
        match verb:
            case "again" if level:
                self._play_level(level)
            case "again":
                self._begin(self._next_game(), seating)
            case "onward" if level and climb:
                self._play_level(climb.after(level))
            case "review" | "replay":
                self._look_back(verb, game, seating, int(which) if which else None)
            case "chances":
                self._open_aside(asides.chances(game))
            case "sandbox":
                seat = play.match.viewer if play.match.has_secrets else None
                self._open_aside(asides.sandbox(game, seat))
            case "finished":
                if level and climb:
                    climb.record(level, game)
                    if climb.problem:
                        play.warn(climb.problem)
                answer = self._on_finish(game) if self._on_finish else None
                if self._is_hosted and answer:
                    play.warn(str(answer))

    def _next_game(self) -> Game:
        """A position, or the game that this table was given, once more; or else new cards."""
        start, given = self._start, self._given
        if given and start.restart() == given.restart():
            return given.restart() if given.is_over else given
        if start.seed is None or not self._settings.standalone:
            return start.restart()
        return dealt_again(start)

    def _look_back(self, how: str, game: Game, seating: Seating, seat: int | None = None) -> None:
        """Open a review or a replay, with a button for each person if several played."""
        people = seating.humans or (0,)
        seat = people[0] if seat is None else seat
        if how == "replay":
            self._open_aside(asides.replay(game, seat))
            return
        others = [(game.names[each], f"seat {each}", each == seat) for each in people]
        self._open_aside(
            asides.review(game, seat),
            others if len(people) > 1 else [],
            lambda act: self._look_back(how, game, seating, int(act.removeprefix("seat "))),
        )

    def _open_aside(
        self,
        widget: ipywidgets.Widget,
        others: Sequence[tuple[str, str, bool]] = (),
        on_other: Callable[[str], None] = lambda act: None,
    ) -> None:
        """Show another widget in place of the table, which waits until it is closed."""
        self._close_aside()
        self._aside = widget
        back = render("play/table/back.html", others=others)
        self._surface.show(back, lambda act: self._come_back() if act == "back" else on_other(act))
        self._lay_out(self._surface, widget)
        self._surface.focus()

    def _come_back(self) -> None:
        self._close_aside()
        if self._play:
            self._play.draw()
        self._surface.focus()

    def _close_aside(self) -> None:
        if self._aside:
            self._lay_out(self._surface)
            self._aside.close()
            self._aside = None


def resumed_table(rules: RuleSet) -> Table | None:
    """A table on the latest unfinished game with these rules, if there is one."""
    if not (found := KeptGames(rules).unfinished(rules=rules)):
        return None
    table = Table(rules)
    table._open_kept(found[0])
    return table


def _rules_for(given: object) -> RuleSet:
    return given if isinstance(given, RuleSet) else my_rules(given)
