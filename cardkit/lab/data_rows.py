"""``rows``: games as flat dicts, for pandas or a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import TYPE_CHECKING, Any

from cardkit.bots.roster import NAMES
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.game import Game
from cardkit.lab.contracts import Row, Rows, TrickRows
from cardkit.lab.reports import progress_bar
from cardkit.lab.sampling import play_on_engine

if TYPE_CHECKING:
    from cardkit.lab.simulation import Simulation

MOST_ROWS = 2_000_000

_KINDS = ("play", "trick", "round")


def rows(source: Game | Iterable[Game] | Simulation, by: str = "play") -> list[Row]:
    """One dict for each card played, each ``"trick"``, or each seat's ``"round"``.

    ``source`` is a game, finished or not, a list of games, or the result of ``simulate``. Games and
    seats count from 0, rounds and tricks from 1. ``pandas.DataFrame(rows(...))`` is a table.

    >>> from cardkit import rage
    >>> game = rage.position(hands=["R7", "G9"], trump="G5", bids=[0, 1]).play("R7", "G9")
    >>> [(row["player"], row["card"], row["won"]) for row in rows(game)]
    [('Ada', 'R7', False), ('Ben', 'G9', True)]
    >>> [row["points"] for row in rows(game, by="round")]
    [10, 11]
    """
    if not isinstance(by, str) or by not in _KINDS:
        raise unknown("kind of row", by, _KINDS)
    if hasattr(source, "codes"):  # isinstance would have to import NumPy.
        return _of_simulation(source, by)
    games = [source] if isinstance(source, Game) else source
    if not isinstance(games, Iterable) or isinstance(games, str | bytes):
        raise _not_games(source)
    each = (_of_game(game, number, by) for number, game in enumerate(games))
    if len(found := list(islice(chain.from_iterable(each), MOST_ROWS + 1))) > MOST_ROWS:
        raise InputError(f"These games make more than {MOST_ROWS:,} rows. Give fewer at a time.")
    return found


def _not_games(given: object) -> InputError:
    return InputError(
        f"rows takes a game, a list of games or the result of lab.simulate, not {quoted(given)}."
    )


def _of_game(game: object, number: int, by: str, players: Sequence[str] = ()) -> Iterator[Row]:
    if not isinstance(game, Game):
        raise _not_games(game)
    players, layout = players or game.names, describe(game).feature(Rows)
    if by == "round":
        return _rounds(number, players, layout.round_counts(game), game.restart().scores)
    return _tricks(number, players, layout.tricks(game), by)


def _tricks(
    number: int, players: Sequence[str], tricks: Iterable[TrickRows], by: str
) -> Iterator[Row]:
    for round, trick, plays, outcome in tricks:
        place = {"game": number, "round": round, "trick": trick}
        if by == "play":
            for turn, play in enumerate(plays, 1):
                won = outcome and outcome["winner"] == play["seat"]
                yield {**place, "turn": turn, **play, "won": won, "player": players[play["seat"]]}
        elif outcome:
            yield place | outcome


def _rounds(
    number: int, players: Sequence[str], counts: dict[str, list[int]], start: Sequence[int]
) -> Iterator[Row]:
    """``counts`` have a number for each round and seat, and ``start`` the totals before them."""
    seats, points = len(players), counts["points"]
    totals = [list(accumulate(points[seat::seats], initial=start[seat])) for seat in range(seats)]
    for at in range(len(points)):
        done, seat = divmod(at, seats)
        yield {
            "game": number,
            "round": done + 1,
            "seat": seat,
            **{name: column[at] for name, column in counts.items()},
            "total": totals[seat][done + 1],
            "player": players[seat],
        }


def _of_simulation(games: Any, by: str) -> list[Row]:
    """A simulation keeps no cards, so its games are played again from their deal codes."""
    start = games._start
    before = start.restart().scores if isinstance(start, Game) else [0] * len(games.bots)

    def of_game(number: int) -> list[Row]:
        if by == "round" and games.rounds:
            counts = {name: each[number].ravel().tolist() for name, each in games.rounds.items()}
            return list(_rounds(number, games.bots, counts, before))
        game = None
        if all(bot in NAMES for bot in games.bots):
            game = play_on_engine(start, games.bots, int(games.codes[number]))
        if game is None or list(game.scores) != games.scores[number].tolist():
            raise InputError(
                "A simulation does not keep your own bots, so its cards cannot be played again. "
                'Use details=True and by="round", or give rows a list of games that they played.'
            )
        return list(_of_game(game, number, by, games.bots))

    found, count = of_game(0), len(games.codes)
    if count * len(found) > MOST_ROWS:
        raise InputError(
            f"{count:,} games would make about {count * len(found):,} rows, and the most is "
            f"{MOST_ROWS:,}. Simulate at most {MOST_ROWS // len(found):,} at a time."
        )
    with progress_bar(count, "games", shown=True) as advance:
        for number in range(1, count):
            found += of_game(number)
            advance(number + 1)
    return found
