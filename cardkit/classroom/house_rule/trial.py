"""The lesson on fair scoring: its short games, and what pupils may change."""

from typing import Any

from cardkit.bots.kernel import deal_code
from cardkit.classroom.contracts import Fairness
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import Option, RuleSet, options
from cardkit.core.words import listed
from cardkit.explore.house_rules.trials import CharacterContest, cast_of, seated
from cardkit.lab.sampling import play_on_engine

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
