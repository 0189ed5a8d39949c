"""Where the projector has got to, as it is kept for a reload."""

from dataclasses import dataclass, replace

from cardkit.classroom.classwork import Classwork
from cardkit.classroom.projector.show import SIZES, Show
from cardkit.core.errors import unknown, whole_number
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.play.sandbox.codes import from_code

_HANDS = ("open", "closed", "first")


@dataclass(frozen=True)
class KeptPlace(Classwork):
    """With ``moves`` of None, the projector has not been used on this link."""

    moves: tuple[str, ...] | None = None
    lines: tuple[tuple[str, ...], ...] = ()
    changed: str = ""
    hands: str = "open"
    pausing: bool = True
    size: int = SIZES.index(1)

    def __post_init__(self) -> None:
        whole_number("The size", self.size, 0, len(SIZES) - 1)
        if self.hands not in _HANDS:
            raise unknown("choice of hands", self.hands, _HANDS)

    @classmethod
    def of(cls, show: Show) -> "KeptPlace":
        now = show.playback
        moves, lines = tuple(map(str, now.game.moves)), tuple(map(tuple, now.written_lines()))
        return cls(moves, lines, show.changed, show.hands, show.pausing, show.size)

    @property
    def progress(self) -> str:
        if self.moves is None:
            return ""
        words = ["changed cards"] if self.changed else []
        words.append(counted(len(self.moves), "move"))
        if self.lines:
            words.append(f"{len(self.lines)} lines of play")
        return ", ".join(words)

    def show_of(self, game: Game) -> Show:
        """Raises InputError or IllegalMove if it does not fit the link's game."""
        if self.changed:
            game = from_code(self.changed).game
        reached = game.restart().play(*self.moves or ())
        step = len(reached.moves)
        # The game's own later moves are still to come, unless the class has played others.
        show = Show.of(game if game.moves[:step] == reached.moves else reached, self.changed)
        show = show.at(step).with_lines(list(map(list, self.lines)))
        return replace(show, pausing=self.pausing, size=self.size).with_hands(self.hands)
