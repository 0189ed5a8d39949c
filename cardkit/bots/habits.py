"""``try_habits``: measure a rule of thumb, by playing the same deals with it and without."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from cardkit.bots.expert import gap
from cardkit.bots.hints import has_coach, is_rivalry
from cardkit.bots.roster import Bot, make
from cardkit.core.errors import IllegalMove, InputError, quoted, unknown
from cardkit.core.game import Game, View

_BOTS = ("steady", "shrewd")

Habit = Callable[[View], object]
"""Gives a move on the turns where the habit applies, and None on the others."""


@dataclass(frozen=True, repr=False)
class Worth:
    """``gains`` has, for each habit, the points that it wins a round and their 95% margin."""

    gains: Mapping[str, tuple[float, float]]
    _title: str

    def __repr__(self) -> str:
        rows = (
            f"{name}: {gain:+z.1f} ({gain - margin:+z.1f} to {gain + margin:+z.1f})"
            for name, (gain, margin) in self.gains.items()
        )
        return "\n".join([f"{self._title}, with 95% intervals", *rows])

    def _repr_html_(self) -> str:
        from cardkit.draw.chart import Bar, bar_chart

        bars = {
            name: Bar(gain, (gain - margin, gain + margin), text=f"{gain:+z.1f}")
            for name, (gain, margin) in self.gains.items()
        }
        return str(bar_chart(self._title, bars, unit="Points").still(width=420))


def try_habits(habits: Mapping[str, Habit], games: Iterable[Game], *, bot: str = "steady") -> Worth:
    """What each habit gains against a ``bot`` in the next round of each of ``games``.

    A habit is a function from a view to a move, or to None to play as the bot would. It takes
    each seat in turn, among such bots. In Own Trumps the gain is in the lead over them. The bot is
    ``"steady"``, or ``"shrewd"``, which plays for the scoring in force.

    >>> from cardkit import rage
    >>> games = [rage.new_game(4, seed, rage.Rules(hand_sizes=[3])) for seed in range(50)]
    >>> try_habits({"Bid 3": lambda view: "bid 3" if view.is_bidding else None}, games)
    Points won or lost a round, over 50 simulated deals, with 95% intervals
    Bid 3: -... (-... to -...)
    """
    if not isinstance(habits, Mapping) or not habits or not all(map(callable, habits.values())):
        raise InputError(f"Give habits as {{'its name': a function}}, not {quoted(habits)}.")
    starts = list(games) if isinstance(games, Iterable) else []
    if len(starts) < 2 or not all(isinstance(g, Game) and not g.round_is_over for g in starts):
        raise InputError("Give a list of two or more games, each with a round to play.")
    if not isinstance(bot, str) or bot not in _BOTS:
        raise unknown("bot", bot, _BOTS)
    player = make(bot)
    usual, found = [], {name: list[float]() for name in habits}
    for number, start in enumerate(starts):
        seat, line = number % len(start.names), _usual_line(start, player)
        usual.append(_value(line[-1], seat))
        for name, habit in habits.items():
            found[name].append(_value(_with_habit(line, seat, name, habit, player), seat))
    gaps = {name: gap(values, usual) for name, values in found.items()}
    what = "Lead" if _by_lead(starts[0]) else "Points"
    return Worth(
        {str(name): (gain.value, gain.margin) for name, gain in gaps.items()},
        f"{what} won or lost a round, over {len(starts)} simulated deals",
    )


def _usual_line(game: Game, player: Bot) -> list[Game]:
    line = [game]
    while not game.round_is_over:
        game = game.play(player(game.view(game.actor)))
        line.append(game)
    return line


def _with_habit(line: list[Game], seat: int, name: str, habit: Habit, player: Bot) -> Game:
    """The round's end with the habit. ``line`` is reused until the habit first differs from it."""
    game, step = line[0], 0
    while not game.round_is_over:
        move = habit(game.view(seat)) if game.to_act == seat else None
        if move is None and step < len(line) and game is line[step]:
            game = line[step + 1]
        else:
            try:
                game = game.play(player(game.view(game.actor)) if move is None else move)
            except (IllegalMove, InputError) as error:
                raise InputError(f"The habit {name!r} chose {quoted(move)}. {error}") from None
        step += 1
    return game


def _by_lead(game: Game) -> bool:
    return has_coach(game) and is_rivalry(game)


def _value(game: Game, seat: int) -> float:
    points = [tally.total for tally in game.score_sheet[-1]]
    own = points.pop(seat)
    return own - sum(points) / len(points) if _by_lead(game) else own
