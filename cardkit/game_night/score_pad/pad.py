"""The evenings that the score pad keeps: the one in play, and those that were put away."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError
from cardkit.files.store import Record, Store
from cardkit.game_night.score_pad.evening import Evening

_VERSION = 2
_KEPT = 50
_OUT_OF_DATE = (
    "The pad was changed in another tab, so that tap did nothing. This is how it stands now."
)


@lru_cache(maxsize=8 * _KEPT)
def _evening(record: str) -> Evening:
    """Cached, or every tap would check all the earlier evenings again."""
    return Evening.from_record(json.loads(record))


class Pad:
    """The current evening of one game, and the last that were put away.

    Two tabs share one sheet. A tab that is out of date catches up, and changes nothing unseen.
    """

    def __init__(self, game: Descriptor) -> None:
        self.game = game
        self._store = Store(
            f"evenings/{game.name}", self._evenings, merge=self._merged, version=_VERSION
        )
        self._undo: list[Evening] = []
        self.evening, self.earlier = self._evenings(self._store.read())

    @property
    def problem(self) -> str:
        return self._store.problem

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def catch_up(self) -> bool:
        """Read what is on disk. True if another tab has changed the current evening."""
        mine = self.evening
        self.evening, self.earlier = self._evenings(self._store.read())
        if self.evening != mine:
            self._undo.clear()
        return self.evening != mine

    def change(self, how: Callable[[Evening], Evening]) -> None:
        if (before := self.evening) is None:
            raise InputError(_OUT_OF_DATE)
        self._replace(before, how(before))
        self._undo.append(before)

    def undo(self) -> None:
        self._replace(self.evening, self._undo[-1])
        self._undo.pop()

    def _replace(self, before: Evening | None, after: Evening) -> None:
        is_made = False

        def replaced(data: Record) -> Record:
            current, earlier = self._evenings(data)
            if current == before:
                return data | {"current": after.to_record()}
            if not is_made:
                raise InputError(_OUT_OF_DATE)
            # The file could not be saved, and has moved on since. Both evenings are kept.
            return _record(after, [current, *earlier])

        try:
            self.evening, self.earlier = self._evenings(self._store.update(replaced))
        except InputError:
            self.catch_up()
            raise
        is_made = True

    def start(self, evening: Evening | None) -> None:
        """Put the current evening away, and take up this one, or none."""

        def started(data: Record) -> Record:
            current, earlier = self._evenings(data)
            record = _record(evening, [current, *earlier])
            return record | {"earlier": record["earlier"][: max(_KEPT, len(earlier))]}

        self._undo.clear()
        self.evening, self.earlier = self._evenings(self._store.update(started))

    def _merged(self, ours: Record, theirs: Record) -> Record:
        """Another device's evenings come after ours. One that was only begun gives way."""
        (current, earlier), (their_current, their_earlier) = map(self._evenings, (ours, theirs))
        if their_current and not any(_goes_on(each, their_current) for each in earlier):
            current = their_current if not current or _goes_on(their_current, current) else current
        here = [current, *earlier]
        new = [
            each
            for each in (their_current, *their_earlier)
            if each and not any(_goes_on(mine, each) for mine in here)
        ]
        return _record(current, [*earlier, *new])

    def _evenings(self, data: Record) -> tuple[Evening | None, list[Evening]]:
        def read(record: object) -> Evening:
            evening = _evening(json.dumps(record))
            if describe(evening.rules) is not self.game:
                raise InputError(f"It holds an evening of {describe(evening.rules).title}.")
            return evening

        earlier = [read(record) for record in data.get("earlier", [])]
        return None if data.get("current") is None else read(data["current"]), earlier


def _goes_on(later: Evening | None, sooner: Evening) -> bool:
    """Whether ``later`` is the same evening as ``sooner``, with all of its scores."""
    return (
        later is not None
        and (later.rules, later.names, later.cards) == (sooner.rules, sooner.names, sooner.cards)
        and sooner.cells.items() <= later.cells.items()
    )


def _record(current: Evening | None, others: Iterable[Evening | None]) -> Record:
    earlier = [each.to_record() for each in others if each and each.cells and each != current]
    return {"current": current and current.to_record(), "earlier": earlier}
