"""A score sheet's headings: what each one means, and what to say when we cannot tell."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import product

from cardkit.core.descriptor import Descriptor
from cardkit.core.errors import InputError, quoted
from cardkit.core.words import listed
from cardkit.game_night.score_pad.evening import layout_of
from cardkit.game_night.score_pad.sheet_cells import is_number

IGNORE = "ignore"
"""What a person calls a column that holds nothing for us."""

Row = Sequence[str]
Samples = dict[str, list[str]]
"""Headings, each with the first few cells under it."""

_SPELLINGS = {
    "round": ("rounds", "round no", "round number", "rd", "rnd"),
    "player": ("players", "name", "names", "player name"),
    "cards": ("cards dealt", "cards each"),
    "start": ("starts on", "start total", "starting total", "starting points", "starting score"),
    "points": ("score", "pts"),
    "game": ("table", "match"),
    IGNORE: ("total", "running total", "totals", "sum", "total score", "made", "dealer"),
}
_WORKINGS = ("points", "game", IGNORE)
_PERHAPS = {"hand": "round", "hand size": "cards", "carried over": "start", "handicap": "start"}
# "Number of tricks bid", "Hand score" and "Hand no." are "bid", "score" and "hand".
_PADDED = re.compile(
    r"(?:(?:number|no|num) (?:of )?)?(?:(?:round|hand|player|tricks) (?!n(?:umber|um|o|r)$))?"
    r"(.+?)(?: (?:number|num|no|nr|count|(?:per|this|in) (?:round|hand|player)))?"
)
_MOST_WORDS = 6
_MOST_LISTED = 12


class UnknownColumns(InputError):
    """A sheet that can be read once a person has said what these ``columns`` hold."""

    def __init__(self, text: str, columns: Samples) -> None:
        super().__init__(text)
        self.columns = columns


def words(heading: str) -> str:
    """
    >>> words("Tricks taken (so far):")
    'tricks taken'
    """
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", heading[:100]).casefold()))


def column_names(game: Descriptor) -> dict[str, str]:
    """All that a person may say that a column holds, each with its label."""
    columns = layout_of(game).columns
    return {
        "round": "The round",
        "player": "The player",
        **{column.name: column.label for column in columns},
        **({"extra": "All extra points"} if any(column.extra for column in columns) else {}),
        "cards": "Cards dealt",
        "start": "A starting total",
        IGNORE: "Something else",
    }


class Headings:
    """The headings of one game. ``named`` says what the columns with these headings hold."""

    def __init__(self, game: Descriptor, named: Mapping[str, str]) -> None:
        self.game, columns = game, layout_of(game).columns
        self.required = [column.name for column in columns if column.required]
        self.optional = [column.name for column in columns if not column.required]
        spellings = _SPELLINGS | ({"extra": ("extras", "extra points")} if self.optional else {})
        spellings |= {column.name: column.also_called for column in columns}
        spellings |= {name: (*spellings[name], f"{name} points") for name in self.optional}
        perhaps = _PERHAPS | {word: each.name for each in columns for word in each.perhaps_called}
        self._sure = {word: name for name, rest in spellings.items() for word in (name, *rest)}
        self._told = {words(heading) or heading: name for heading, name in named.items()}
        self._known = perhaps | self._sure | self._told
        first = (word for word, name in self._known.items() if name == self.required[0])
        self._clue = re.compile("|".join(re.escape(word.partition(" ")[0]) for word in first))
        self.meaning, self.opens = cache(self._meaning), cache(self._opens)

    def _meaning(self, heading: str) -> str | None:
        """What the column with this heading holds, if we know."""
        said = words(heading) or heading
        if is_number(heading) or not (padded := _PADDED.fullmatch(said)):
            return None
        return self._known.get(said) or self._known.get(padded[1])

    def place(self, columns: Mapping[int, str]) -> tuple[dict[str, int], list[int]]:
        """Where each of our columns is, and the places of the rest. A surer heading comes first."""
        sure = {at: (words(h) in self._told, words(h) in self._sure) for at, h in columns.items()}
        places, unused = dict[str, int](), []
        for at in sorted(columns, key=lambda at: sure[at], reverse=True):
            name = self.meaning(columns[at])
            if name in places and name not in _WORKINGS and sure[at] == sure[places[name]]:
                raise InputError(f"There are two columns for {name!r}.")
            if name is None or (places.setdefault(name, at) != at and name not in _WORKINGS):
                unused.append(at)
        return {name: at for name, at in places.items() if name != IGNORE}, sorted(unused)

    def split(self, heading: str) -> tuple[str, str]:
        """``("Ann", "bid")`` for "Ann's bid" or "Bid (Ann)", and ``("", "Bids")`` for "Bids"."""
        heading = heading[:100]
        if (found := re.fullmatch(r"(.*)\((.+)\)", heading)) and self.meaning(found[1]):
            return found[2], found[1]
        gaps = list(re.finditer(r"(['\u2019]s)?[\s_:./-]+", heading))[-_MOST_WORDS:]
        parts = [(heading[: gap.start()], heading[gap.end() :]) for gap in gaps]
        ways = [("", heading), *parts, *(pair[::-1] for pair in reversed(parts))]
        return next((way for way in ways if self.meaning(way[1])), ("", heading))

    def _opens(self, cell: str) -> bool:
        """Whether it names the game's first column. It is quick, as most cells do not."""
        is_likely = bool(self._clue.search(cell.casefold()))
        return is_likely and self.meaning(self.split(cell)[1]) == self.required[0]

    def check_near_misses(self, unknown: Samples, found: Iterable[str]) -> None:
        """Ask about a column that we do not know, if it looks like one that changes the scores."""
        missing = [name for name in self.optional if name not in found]
        for heading in unknown:
            within = [name for name in missing if name in words(heading).split()]
            for near in get_close_matches(words(heading), missing, cutoff=0.7) + within:
                text = f"We cannot tell whether the column {quoted(heading)} is {near!r}."
                raise UnknownColumns(text, unknown)


def sample(rows: Sequence[Row], at: int) -> list[str]:
    return [row[at] for row in rows[:50] if row[at:] and row[at]][:4]


def not_understood(grids: Iterable[Sequence[Row]], games: Sequence[Headings]) -> InputError:
    """The error for a file with no header that we know: which columns it has, and which lack."""
    top, body = max(map(_likely_header, grids), key=lambda each: len(each[0]), default=((), ()))
    # With a pair for each player, as in "Ann Stiche, Bob Stiche", we ask about "Stiche".
    pairs = {cell.rpartition(" ")[::2] for cell in top if " " in cell}
    crossed = [(a, b, c, d) for (a, b), (c, d) in product(pairs, pairs) if a != c and b != d]
    last = {b for a, b, c, d in crossed if {(a, d), (c, b)} <= pairs}
    asked = [cell.split()[-1] if cell and cell.split()[-1] in last else cell for cell in top]
    found = {heading: sample(body, asked.index(heading)) for heading in asked if heading}
    shared = () if len(found) < sum(map(bool, top)) else ("round", "player")
    missing = {
        each.game.title: [n for n in (*shared, *each.required) if n not in map(each.meaning, found)]
        for each in games
    }
    # A word such as "Made" is the keeper's working beside the tricks, but may stand for them.
    unknown = {h: found[h] for h in found if all(g.meaning(h) in (None, *_WORKINGS) for g in games)}
    fewest = min(map(len, missing.values()))
    if not fewest or len(unknown) < fewest:
        return InputError(
            "It is not laid out as we expect. We need a row of column names, and under it a row "
            "for each player in each round, or a row for each round with columns for each player."
            + "".join(f"\n{g.game.title}: round, player, {', '.join(g.required)}" for g in games)
        )
    shown = [quoted(heading[:30]) for heading in found]
    shown[_MOST_LISTED:] = ["more"] if shown[_MOST_LISTED:] else []
    lacks = (f"{game}: {', '.join(each)}" for game, each in missing.items() if len(each) == fewest)
    text = f"Its columns are {listed(shown)}. We did not find those for {'; or for '.join(lacks)}."
    return UnknownColumns(text, unknown)


def _likely_header(rows: Sequence[Row]) -> tuple[Row, Sequence[Row]]:
    """The row of words over the first row of numbers, and the rows under it."""
    rows = [row for row in rows[:200] if sum(map(bool, row)) > 2]
    has_numbers = [sum(map(is_number, row)) > 1 for row in rows]
    tops = (at for at in range(1, len(rows)) if has_numbers[at] > has_numbers[at - 1])
    return next(((rows[at - 1], rows[at:]) for at in tops), ((), ()))
