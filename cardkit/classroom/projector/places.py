"""Where the projector had got to on each of the latest links, so that a reload goes on there."""

from dataclasses import replace
from typing import NamedTuple

from cardkit.classroom.projector.show import Show
from cardkit.core.errors import IllegalMove, InputError, read_switch, whole_number
from cardkit.core.game import Game
from cardkit.files.latest import with_latest
from cardkit.files.plain_json import entries, items
from cardkit.files.store import Store
from cardkit.play.sandbox.codes import from_code

SIZES = (0.7, 0.85, 1, 1.15, 1.3, 1.5)


class Place(NamedTuple):
    """A show, and its place in ``SIZES``. ``changed`` is the code of cards that were edited."""

    show: Show
    size: int = SIZES.index(1)
    changed: str = ""


class Places:
    """``classwork/projector.json`` under ``CARDKIT_HOME``. ``store.problem`` says if it fails."""

    def __init__(self) -> None:
        self.store = Store("classwork/projector")

    def keep(self, query: str, place: Place) -> None:
        record = {
            "changed": place.changed,
            "moves": [str(move) for move in place.show.playback.game.moves],
            "lines": place.show.playback.written_lines(),
            "hands": place.show.hands,
            "pausing": place.show.pausing,
            "size": place.size,
        }
        self.store.update(lambda kept: with_latest(kept, query, record))

    def find(self, query: str, game: Game) -> Place | None:
        """The place that was kept for a link to this game, if it still fits."""
        try:
            return _read(self.store.read().get(query), game)
        except (InputError, IllegalMove):
            return None


def _read(given: object, game: Game) -> Place:
    record = entries("It", given, ("changed", "moves", "hands", "pausing", "size"), ["lines"])
    if changed := str(record["changed"]):
        game = from_code(changed).game
    reached = game.restart().play(*items("'moves'", record["moves"]))
    step = len(reached.moves)
    # The game's own later moves are still to come, unless the class has played others.
    show = Show.of(game if game.moves[:step] == reached.moves else reached).at(step)
    show = show.with_lines(record.get("lines", []))
    show = replace(show, pausing=read_switch("pausing", record["pausing"]))
    size = whole_number("size", record["size"], 0, len(SIZES) - 1)
    return Place(show.with_hands(record["hands"]), size, changed)
