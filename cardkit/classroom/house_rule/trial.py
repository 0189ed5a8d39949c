"""The lesson on fair scoring: its characters, their short games, and what pupils may change."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from cardkit.bots.kernel import deal_code
from cardkit.classroom.contracts import Character, Fairness
from cardkit.core.descriptor import describe
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.game import Game
from cardkit.core.options import Option, RuleSet, options
from cardkit.core.words import listed
from cardkit.draw.chart import Bar, Chart, bar_chart
from cardkit.lab.sampling import play_on_engine, sample

GAMES = 200


def fairness(rules: RuleSet) -> Fairness[Any, Any, Any]:
    return describe(rules).feature(Fairness)


def scoring_levers(rules: RuleSet) -> list[Option]:
    by_name = {option.name: option for option in options(rules)}
    return [by_name[name] for name in fairness(rules).levers]


def example_in_words(rules: RuleSet) -> str:
    example = fairness(rules).example
    changed = (lever for lever in scoring_levers(rules) if lever.name in example)
    return listed(f"“{lever.label}” to {example[lever.name]}" for lever in changed)


def cast_of(rules: RuleSet) -> tuple[Character, ...]:
    return fairness(rules).cast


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


def short_contest(rules: RuleSet, code: int) -> CharacterContest:
    """The games that the class sees when it tests these rules, all played."""
    return CharacterContest(rules.replace(**fairness(rules).short), code).play(GAMES)


def short_game(rules: RuleSet, code: int, number: int) -> Game:
    """One of those games, with all its moves."""
    table = seated(cast_of(rules), number)
    return play_on_engine(
        rules.replace(**fairness(rules).short),
        [each.bot for each in table],
        deal_code(code, number),
        [each.name for each in table],
    )
