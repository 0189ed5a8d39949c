"""Testing a way of scoring: four characters play the same deals under two rule sets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from cardkit.classroom.contracts import Fairness
from cardkit.core.chance import Chance, key
from cardkit.core.descriptor import describe
from cardkit.core.estimate import Estimate, proportion
from cardkit.core.game import DEAL, Game
from cardkit.core.options import Option, RuleSet, options
from cardkit.core.words import listed
from cardkit.draw.chart import Bar, Chart, bar_chart

GAMES = 200

# Far from the streams that deal, so that a character's luck says nothing of the cards.
_LUCK_STREAM = 0x80000000


def fairness(rules: RuleSet) -> Fairness[Any, Any, Any]:
    return describe(rules).feature(Fairness)


def scoring_levers(rules: RuleSet) -> list[Option]:
    by_name = {option.name: option for option in options(rules)}
    return [by_name[name] for name in fairness(rules).levers]


def example_in_words(rules: RuleSet) -> str:
    example = fairness(rules).example
    changed = (lever for lever in scoring_levers(rules) if lever.name in example)
    return listed(f"“{lever.label}” to {example[lever.name]}" for lever in changed)


def short_game(rules: RuleSet, code: int, number: int) -> Game:
    """One game of a trial, played to its end. The characters move one seat on for each."""
    lesson = fairness(rules)
    turn = number % len(lesson.characters)
    seated = lesson.characters[turn:] + lesson.characters[:turn]
    seed = key(code, number)
    luck = Chance(seed, _LUCK_STREAM)
    names = [character.name for character in seated]
    game = describe(rules).new_game(names, seed=seed, rules=rules.replace(**lesson.short))
    while (seat := game.to_act) is not None:
        game = game.play(DEAL if game.round_is_over else seated[seat].move(game.view(seat), luck))
    return game


@dataclass
class ScoringTrial:
    """The results so far under one rule set. A shared win is split."""

    rules: RuleSet
    code: int
    played: int = 0
    wins: dict[str, Fraction] = field(default_factory=dict)

    @property
    def is_done(self) -> bool:
        return self.played == GAMES

    def play(self, games: int = GAMES) -> "ScoringTrial":
        """Play some more of the games."""
        for number in range(self.played, min(self.played + games, GAMES)):
            game = short_game(self.rules, self.code, number)
            for name in (game.names[seat] for seat in game.winners):
                self.wins[name] = self.wins.get(name, 0) + Fraction(1, len(game.winners))
            self.played += 1
        return self

    def share(self, name: str) -> Estimate:
        return proportion(self.wins.get(name, 0) / self.played, self.played)

    @property
    def verdict(self) -> str:
        """Whether skill comes out on top by more than luck can explain."""
        skilled, *others = (character.name for character in fairness(self.rules).characters)
        rival = max(others, key=lambda name: self.share(name).value)
        ours, theirs = self.share(skilled), self.share(rival)
        if ours.low > theirs.high:
            return f"{skilled} is clearly ahead of the next best, {rival}. Skill pays."
        if theirs.low > ours.high:
            return f"{rival} is clearly ahead of {skilled}. Skill does not pay."
        return f"{skilled} and {rival} are too close to call: their whiskers overlap."


def winners_chart(trials: Sequence[ScoringTrial], series: Sequence[str]) -> Chart:
    names = [character.name for character in fairness(trials[0].rules).characters]
    return bar_chart(
        f"Who won, in {GAMES} simulated games",
        {name: [Bar.of(trial.share(name)) for trial in trials] for name in names},
        series=series,
        percent=True,
        interval="how far luck may have moved it (95%)",
    )
