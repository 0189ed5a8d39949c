"""Finding a score sheet's header: which column holds what, with players down or across."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import groupby

from cardkit.core.descriptor import Descriptor
from cardkit.core.errors import InputError, quoted
from cardkit.game_night.score_pad.evening import MOST_PLAYERS, layout_of
from cardkit.game_night.score_pad.sheet_cells import number_in

IGNORE = "ignore"
"""What a person calls a column that holds nothing for us."""

Row = Sequence[str]

_SHARED = {
    "round": ("rounds", "round no", "round number", "rd", "rnd"),
    "player": ("players", "name", "names", "player name"),
    "cards": ("cards dealt", "cards each"),
}
# The keeper's own sums. Points are compared with ours, and the rest are passed over.
_WORKINGS = {"points": ("score", "pts"), IGNORE: ("total", "running total", "made", "dealer")}
_EXTRA = {"extra": ("extras", "extra points")}
_MOST_WORDS = 6
_AS_POINTS = re.compile(r"\b(points|pts)\b", re.IGNORECASE)


@dataclass(frozen=True)
class PlayerColumns:
    """The columns that make one player's result in a row, by what they hold.

    With players across there is a block for each, and ``player`` is the name over it. ``in_points``
    are the columns whose heading says that they hold points.
    """

    columns: Mapping[str, int]
    player: str | None = None
    in_points: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Header:
    """``unknown`` has the headings that mean nothing to us, each with its column."""

    blocks: list[PlayerColumns]
    unknown: dict[str, int]
    width: int


def words(heading: str) -> str:
    """
    >>> words("Tricks taken (so far):")
    'tricks taken'
    """
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", heading[:100]).casefold()))


def column_names(game: Descriptor) -> list[str]:
    """All that a person may say that a column holds."""
    columns = layout_of(game).columns
    extra = [] if all(column.required for column in columns) else ["extra"]
    return ["round", "player", *(column.name for column in columns), *extra, "cards"]


class HeaderReader:
    """Reads headers for one game. ``named`` says what the columns with these headings hold."""

    def __init__(self, game: Descriptor, named: Mapping[str, str]) -> None:
        columns = layout_of(game).columns
        self.required = [column.name for column in columns if column.required]
        self._optional = [column.name for column in columns if not column.required]
        spellings = _SHARED | _WORKINGS | (_EXTRA if self._optional else {})
        spellings |= {column.name: column.also_called for column in columns}
        spellings |= {name: (*spellings[name], f"{name} points") for name in self._optional}
        self._doubtful = {word: each.name for each in columns for word in each.perhaps_called}
        self._told = {words(heading) or heading: name for heading, name in named.items()}
        self._known = {word: name for name, rest in spellings.items() for word in (name, *rest)}
        self._known = self._doubtful | self._known | self._told
        first = (word for word, name in self._known.items() if name == self.required[0])
        self._clue = re.compile("|".join(re.escape(word.partition(" ")[0]) for word in first))
        self._parts = cache(self._name_and_column)

    def meaning(self, heading: str) -> str | None:
        """What the column with this heading holds, if we know."""
        name, column = self._parts(heading)
        return None if name else column

    def read(self, row: Row, above: Row) -> Header | None:
        """The header in ``row``, if it is one. Names may stand over it, or it under the columns."""
        if any(self._parts(cell)[1] == self.required[0] for cell in self._likely(row)):
            return self._down(row) or self._across(row, above)
        if any(self.meaning(cell) == self.required[0] for cell in self._likely(above)):
            return self._under_columns(row, above)
        return None

    def _likely(self, row: Row) -> list[str]:
        """The cells that may name the first column. It is quick, as most rows are no header."""
        return [cell for cell in set(row) if self._clue.search(cell.casefold())]

    def _name_and_column(self, heading: str) -> tuple[str, str | None]:
        """``("Ann", "bid")`` for "Ann's bid" or "Bid (Ann)", and ``("", "bid")`` for "Bids"."""
        if not heading or number_in(heading) is not None:
            return "", None
        if column := self._known.get(words(heading) or heading):
            return "", column
        heading = heading[:100]
        gaps = list(re.finditer(r"(['\u2019]s)?[\s_:./-]+", heading))
        splits = [(heading[: gap.start()], heading[gap.end() :]) for gap in gaps[-_MOST_WORDS:]]
        for name, rest in (*splits, *(pair[::-1] for pair in reversed(splits))):
            if column := self._known.get(words(rest)):
                return name, column
        return "", None

    def _down(self, row: Row) -> Header | None:
        """A row for each player in each round. Tables side by side are a block each."""
        meanings = [self.meaning(cell) for cell in row]
        if not self._is_enough(set(meanings), "player"):
            return None
        runs = [
            list(run)
            for filled, run in groupby(range(len(row)), lambda at: bool(row[at]))
            if filled
        ]
        whole = [run for run in runs if self._is_enough({meanings[at] for at in run}, "player")]
        if len(whole) > MOST_PLAYERS:
            raise InputError(f"There are more than {MOST_PLAYERS} tables side by side.")
        if len(whole) < 2:
            # Past a gap, a run of headings that repeats one of the table's is a box beside it.
            kept = whole[0] if whole else []
            for run in runs:
                if not ({meanings[at] for at in run} - {None}) & {meanings[at] for at in kept}:
                    kept = sorted({*kept, *run})
            whole = [kept]
        unknown: dict[str, int] = {}
        blocks = [self._block([(at, row[at]) for at in run], None, unknown) for run in whole]
        if not all(self._is_enough(set(block.columns), "player") for block in blocks):
            return None
        return Header(blocks, unknown, len(row))

    def _is_enough(self, found: set[str | None], *also: str) -> bool:
        return {*self.required, *also} <= found and bool({"round", "cards"} & found)

    def _across(self, row: Row, above: Row) -> Header | None:
        """Headings such as "Ann bid", or the same few headings under each name."""
        bracketed = [re.fullmatch(r"(.*)\((.+)\)", cell[:100]) for cell in row]
        named = [
            (f[2], self.meaning(f[1])) if f else self._parts(c)
            for f, c in zip(bracketed, row, strict=True)
        ]
        players = {name.casefold() for name, column in named if name and column == self.required[0]}
        if len(players) > 1:
            owned = {
                at: (name, column)
                for at, (name, column) in enumerate(named)
                if column and name.casefold() in players
            }
            return self._by_player(row, above, owned)
        meanings = [self.meaning(cell) for cell in row]
        own = [at for at, name in enumerate(meanings) if name in (*self.required, *self._optional)]
        starts = [at for at in own if meanings[at] == meanings[own[0]]]
        if len(starts) < 2 or "player" in meanings:
            return None
        owned = {}
        for start, end in zip(
            starts, [*starts[1:], min(len(row), 2 * starts[-1] - starts[-2])], strict=True
        ):
            name = next(filter(None, above[start:end]), "")
            owned |= {at: (name or f"\0{start}", row[at]) for at in range(start, end) if row[at]}
        return self._by_player(row, above, owned)

    def _under_columns(self, row: Row, above: Row) -> Header | None:
        """The names once under "Bid", and again under "Tricks"."""
        owned, heading = {}, ""
        times = Counter(cell.casefold() for cell in row)
        for at, name in enumerate(row):
            heading = above[at] if above[at:] and above[at] else heading
            if name and times[name.casefold()] > 1 and name[0].isalpha() and heading:
                owned[at] = name, heading
        if len({name for name, _ in owned.values()}) < 2:
            return None
        return self._by_player(row, above, owned)

    def _by_player(self, row: Row, above: Row, owned: dict[int, tuple[str, str]]) -> Header | None:
        """``owned`` has the player and the heading of each column that is one player's."""
        shared: dict[str | None, tuple[int, str]] = {}
        for at in range(len(row)):
            heading = row[at] or (above[at] if above[at:] else "")
            if at not in owned and self.meaning(heading) in ("round", "cards"):
                shared.setdefault(self.meaning(heading), (at, heading))
        if not shared and min(owned) > 0:
            shared["round"] = 0, "round"
        theirs: dict[str, list[tuple[int, str]]] = {}
        names: dict[str, str] = {}
        for at, (name, heading) in owned.items():
            names.setdefault(name.casefold(), "" if name.startswith("\0") else name)
            theirs.setdefault(name.casefold(), []).append((at, heading))
        if any(
            not {*self.required} <= {self.meaning(h) for _, h in own} for own in theirs.values()
        ):
            return None
        if len(theirs) > MOST_PLAYERS:
            raise InputError(f"There are columns for more than {MOST_PLAYERS} players.")
        used = {*owned, *(at for at, _ in shared.values())}
        unknown = {
            c: at for at, c in enumerate(row) if c and at not in used and not self.meaning(c)
        }
        blocks = [
            self._block([*shared.values(), *own], names[key], unknown)
            for key, own in theirs.items()
        ]
        return Header(blocks, unknown, len(row))

    def _block(
        self, headings: list[tuple[int, str]], player: str | None, unknown: dict[str, int]
    ) -> PlayerColumns:
        """Headings that it cannot use are added to ``unknown``."""

        def sureness(heading: str) -> int:
            return 2 if words(heading) in self._told else words(heading) not in self._doubtful

        columns: dict[str, tuple[int, str]] = {}
        for at, heading in sorted(headings, key=lambda each: -sureness(each[1])):
            name = self.meaning(heading)
            if name is None or (name in columns and sureness(heading) < sureness(columns[name][1])):
                unknown.setdefault(heading, at)
            elif name in columns and name not in _WORKINGS:
                raise InputError(f"There are two columns for {name!r}.")
            elif name != IGNORE:
                columns.setdefault(name, (at, heading))
        in_points = (name for name, (_, heading) in columns.items() if _AS_POINTS.search(heading))
        return PlayerColumns(
            {name: at for name, (at, _) in columns.items()}, player, frozenset(in_points)
        )

    def near_miss(self, header: Header) -> str:
        """A sentence if a column that we do not know looks like one that changes the scores."""
        missing = [name for name in self._optional if name not in header.blocks[0].columns]
        for heading in header.unknown:
            within = [name for name in missing if name in words(heading).split()]
            for near in get_close_matches(words(heading), missing, cutoff=0.7) + within:
                return f"We cannot tell whether the column {quoted(heading)} is {near!r}."
        return ""
