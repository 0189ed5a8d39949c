"""The things to click: a table to play at, puzzles, and the tools around them."""

from typing import TYPE_CHECKING

from cardkit.core.exports import export

if TYPE_CHECKING:
    from cardkit.widgets._check_up import CheckUp
    from cardkit.widgets._progress import Progress
    from cardkit.widgets._puzzle import Puzzle
    from cardkit.widgets._referee import Referee
    from cardkit.widgets._replay import Replay
    from cardkit.widgets._review import Review
    from cardkit.widgets._rulebook import Rulebook
    from cardkit.widgets._score_pad import ScorePad
    from cardkit.widgets._table import Table
    from cardkit.widgets._tonight import Tonight

__all__ = [
    "CheckUp",
    "Progress",
    "Puzzle",
    "Referee",
    "Replay",
    "Review",
    "Rulebook",
    "ScorePad",
    "Table",
    "Tonight",
]

# A lesson in the browser pays for each import, so it loads only the widgets that it shows.
_HOMES = {
    "CheckUp": "._check_up",
    "Progress": "._progress",
    "Puzzle": "._puzzle",
    "Referee": "._referee",
    "Replay": "._replay",
    "Review": "._review",
    "Rulebook": "._rulebook",
    "ScorePad": "._score_pad",
    "Table": "._table",
    "Tonight": "._tonight",
}


def __getattr__(name: str) -> object:
    return export(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
