"""A contest between a game's characters, who all sit at one table."""

from collections.abc import Sequence
from fractions import Fraction

from cardkit.core.descriptor import describe
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, Chart, bar_chart
from cardkit.lab.contracts import Character, Characters
from cardkit.lab.sampling import sample


def cast_of(rules: RuleSet) -> tuple[Character, ...]:
    return describe(rules).feature(Characters).cast


def seated(cast: Sequence[Character], number: int) -> list[Character]:
    """The characters move one seat on for each game."""
    turn = number % len(cast)
    return [*cast[turn:], *cast[:turn]]


class CharacterContest:
    """A game's characters at one table. ``wins`` are by name, and a shared win is split."""

    def __init__(self, rules: RuleSet, seed: int) -> None:
        self.rules, self.cast, self._seed = rules, cast_of(rules), seed
        self.wins = {each.name: Fraction(0) for each in self.cast}
        self.played = 0

    def play(self, games: int) -> "CharacterContest":
        """Go on until this many games have been played."""
        for first in range(self.played, games)[: len(self.cast)]:
            table = seated(self.cast, first)
            numbers = range(first, games, len(table))
            for game in sample(self.rules, [each.bot for each in table], self._seed, numbers):
                for each, won in zip(table, game.won, strict=True):
                    if won:
                        self.wins[each.name] += Fraction(1, sum(game.won))
        self.played = max(self.played, games)
        return self

    def share(self, name: str) -> Estimate:
        return proportion(self.wins[name] / self.played, self.played)


def winners_chart(contests: Sequence[CharacterContest], series: Sequence[str]) -> Chart:
    return bar_chart(
        f"Who won, in {contests[0].played:,} simulated games",
        {name: [Bar.of(each.share(name)) for each in contests] for name in contests[0].wins},
        series=series,
        percent=True,
        interval="how far luck may have moved it (95%)",
    )
