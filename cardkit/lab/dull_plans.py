"""The search for the best way to play a rule set without thinking: one fixed choice a round."""

from collections.abc import Sequence
from itertools import groupby
from statistics import mode

from cardkit.bots.kernel import Kernel, deal_code
from cardkit.core.chance import key
from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.words import listed
from cardkit.lab.contracts import Measures
from cardkit.lab.sampling import SKILLED, sample

Plan = tuple[int, ...]
"""For each round, a place among its ``Measures.choices``."""

_SEARCH_STREAM = 0x70000000
_OPENING_DEALS = 8
_GAMES_A_DEAL, _FEWEST_DEALS, _MOST_DEALS = 125, 4, 64
# After each stage so many choices stay in for each round, and get four times as many deals.
_SURVIVORS = (4, 2, 1)


class PlanSearch:
    """Every choice is tried in every round by one player among ``shrewd`` ones, and the worst
    drop out stage by stage. The deals are the search's own, so a plan that was lucky here is not
    lucky again when it is measured. ``games`` is how many it will be measured on.
    """

    def __init__(self, rules: RuleSet, players: int, games: int, seed: int) -> None:
        game = describe(rules)
        self._kernel, self._rules, self._players = game.feature(Kernel), rules, players
        self._seed = key(seed, _SEARCH_STREAM)
        self._words = game.feature(Measures).choices(rules, players)
        self._running = [list(range(len(each))) for each in self._words]
        self._leads = [[0] * len(each) for each in self._words]
        first = min(max(games // _GAMES_A_DEAL, _FEWEST_DEALS), _MOST_DEALS)
        self._stages = [(first * 4**stage, stay) for stage, stay in enumerate(_SURVIVORS)]
        self._deals = 0
        self.plan = self._habit = self._usual_bids()

    @property
    def is_done(self) -> bool:
        return not self._stages

    def play(self, games: int) -> None:
        """Go on for about so many games. ``plan`` changes only at the end of a stage."""
        while games > 0 and self._stages:
            (end, stay), plans = self._stages[0], max(map(len, self._running))
            numbers = range(self._deals, min(self._deals + max(games // plans, 1), end))
            codes = [deal_code(self._seed, number) for number in numbers]
            for place in range(plans):
                self._try(place, codes)
            self._deals, games = numbers.stop, games - plans * len(numbers)
            if self._deals == end:
                self._drop_to(stay)
                del self._stages[0]

    def in_words(self) -> str:
        """Such as "always bid 1", or "bid 1 in rounds 1 to 4 and bid 0 in rounds 5 to 10"."""
        chosen = [words[choice] for words, choice in zip(self._words, self.plan, strict=True)]
        if all(words[-1] == each for words, each in zip(self._words, chosen, strict=True)):
            chosen = [describe(self._rules).feature(Measures).last or each for each in chosen]
        if len(set(chosen)) == 1:
            return f"always {chosen[0]}"
        return "; ".join(
            f"{words} in {_rounds([n for n, each in enumerate(chosen, 1) if each == words])}"
            for words in dict.fromkeys(chosen)
        )

    def _usual_bids(self) -> Plan:
        """Where one bid is always best ``shrewd`` finds it, so its commonest is the first guess."""
        rounds = range(len(self._words))
        if "bid" not in self._kernel.columns:
            return (0,) * len(rounds)
        bots, numbers = [SKILLED] * self._players, range(-1, -_OPENING_DEALS - 1, -1)
        games = [game.by_round("bid") for game in sample(self._rules, bots, self._seed, numbers)]
        seats = range(self._players)
        return tuple(mode(game[n][seat] for seat in seats for game in games) for n in rounds)

    def _try(self, place: int, codes: Sequence[int]) -> None:
        """Rounds do not affect each other, so one game tries a choice for each of them."""
        players, columns = self._players, len(self._kernel.columns)
        plan = [each[min(place, len(each) - 1)] for each in self._running]
        bots = ["dull"] + [SKILLED] * (players - 1)
        games = self._kernel.play(
            self._rules, bots, codes, details=True, plan=plan, turned=self._deals
        )
        width = len(games) // len(codes)
        for number, choice in enumerate(plan):
            if place < len(self._running[number]):
                at = 2 * players + number * players * columns
                points = [games[at + seat * columns :: width] for seat in range(players)]
                own = (
                    each[(-seat - self._deals) % players :: players]
                    for seat, each in enumerate(points)
                )
                self._leads[number][choice] += players * sum(map(sum, own)) - sum(map(sum, points))

    def _drop_to(self, stay: int) -> None:
        """A few deals can mislead, so ``shrewd``'s commonest bid stays in to the last stage."""
        best = []
        for running, leads, habit in zip(self._running, self._leads, self._habit, strict=True):
            running[:] = sorted(sorted(running), key=leads.__getitem__, reverse=True)
            best.append(running[0])
            running[stay:] = [habit] if habit in running[stay:] else []
        self.plan = tuple(best)


def _rounds(numbers: Sequence[int]) -> str:
    """
    >>> _rounds([4]), _rounds([1, 2, 3, 5, 7, 8])
    ('round 4', 'rounds 1 to 3, 5, 7 and 8')
    """
    said: list[str] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        said += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"round{'s' * (len(numbers) > 1)} {listed(said)}"
