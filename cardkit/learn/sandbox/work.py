"""What a sandbox keeps. Its key is a link's position code, or the rules of an empty start."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.words import counted
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record
from cardkit.files.shelf import from_data
from cardkit.play.sandbox.codes import SharedPosition, as_entered, to_code


@dataclass(frozen=True)
class Work:
    """The code of the ``position`` as entered, and the line on show, stopped at ``step``.

    ``moves`` and each of the ``lines`` begin at the round's first state.
    """

    position: str
    playing: bool = False
    moves: tuple[str, ...] = ()
    step: int = 0
    lines: tuple[tuple[str, ...], ...] = ()


def kept_work() -> Kept[Work]:
    return Kept(Work, "sandbox", title=_title, old=[OldFiles("sandbox", _old_work)])


def _title(work: Work) -> str:
    try:
        draft = as_entered(work.position).draft
    except InputError:
        return "A sandbox position that cannot be read"
    hand = draft[f"hand{draft.turn}"]
    cards = " ".join(hand) if 0 < len(hand) <= 6 else counted(len(hand), "card")
    return f"{describe(draft.rules).title} sandbox: {draft.names[draft.turn]} with {cards}"


def _old_work(data: Record, _name: str) -> Iterator[tuple[str, Work]]:
    """The releases kept the moves so far in the position's code."""
    for key, work in from_data(data, dict[str, Work]).items():
        with suppress(InputError):
            if work.playing:
                position = as_entered(work.position)
                moves = tuple(map(str, position.game.moves))
                entered = to_code(SharedPosition(position.draft))
                work = replace(work, position=entered, moves=moves, step=len(moves))
        yield key, work
