"""Two simulations of one rule set: a table of equals, and a contest between ways of playing."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import add

from cardkit.core.descriptor import describe
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.game import highest
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, Chart, bar_chart
from cardkit.lab.contracts import Character, Characters, Measure
from cardkit.lab.sampling import Outcome, sample

BID_GROUPS = ("0", "1", "2", "3", "4+")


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

    @property
    def verdict(self) -> str:
        """Whether skill comes out on top by more than luck can explain."""
        skilled, *others = self.wins
        rival = max(others, key=self.wins.__getitem__)
        ours, theirs = self.share(skilled), self.share(rival)
        if ours.low > theirs.high:
            return f"{skilled} is clearly ahead of the next best, {rival}. Skill pays."
        if theirs.low > ours.high:
            return f"{rival} is clearly ahead of {skilled}. Skill does not pay."
        return f"{skilled} and {rival} are too close to call: their whiskers overlap."


def winners_chart(contests: Sequence[CharacterContest], series: Sequence[str]) -> Chart:
    return bar_chart(
        f"Who won, in {contests[0].played:,} simulated games",
        {name: [Bar.of(each.share(name)) for each in contests] for name in contests[0].wins},
        series=series,
        percent=True,
        interval="how far luck may have moved it (95%)",
    )


class EqualTable:
    """One bot in every seat. ``figures`` has one number for each game, under each label.

    ``winners`` has each game's winning seats, and ``bids`` the part of each game's bids that fell
    in each of ``BID_GROUPS``.
    """

    def __init__(self, rules: RuleSet, bots: Sequence[str], seed: int) -> None:
        self.rules, self.bots, self._seed = rules, bots, seed
        game = describe(rules)
        self.measure = game.feature(Measure) if game.has(Measure) else None
        self.figures: dict[str, list[float]] = defaultdict(list)
        self.shares = {"Won from behind"}
        self.bids: dict[str, list[float]] = defaultdict(list)
        self.winners: list[tuple[int, ...]] = []

    def play(self, batch: range) -> None:
        for game in sample(self.rules, self.bots, self._seed, batch):
            self.winners.append(tuple(seat for seat, won in enumerate(game.won) if won))
            self._note_play(game)
            self._note_scores(game)

    def _note_play(self, game: Outcome) -> None:
        if bids := game.counts.get("bid"):
            self.figures["Average bid"].append(sum(bids) / len(bids))
            grouped = [min(bid, len(BID_GROUPS) - 1) for bid in bids]
            for group, label in enumerate(BID_GROUPS):
                self.bids[label].append(grouped.count(group) / len(bids))
        if self.measure:
            hands = zip(*game.counts.values(), strict=True)
            values = [self.measure.of(dict(zip(game.counts, each, strict=True))) for each in hands]
            self.figures[self.measure.label].append(sum(values) / len(values))
            if isinstance(values[0], bool):
                self.shares.add(self.measure.label)

    def _note_scores(self, game: Outcome) -> None:
        totals, leaders = [0] * len(game.scores), []
        for points in game.by_round("points"):
            totals = list(map(add, totals, points))
            leaders.append(highest(totals))
        self.figures["Final score"].append(sum(totals) / len(totals))
        self.figures["Gap from first to last"].append(max(totals) - min(totals))
        if len(leaders) > 1:
            # Drawing level does not take the lead.
            alone = [each for each in leaders if len(each) == 1]
            self.figures["Lead changes"].append(sum(a != b for a, b in pairwise(alone)))
            halfway = leaders[len(leaders) // 2 - 1]
            self.figures["Won from behind"].append(not any(game.won[seat] for seat in halfway))
