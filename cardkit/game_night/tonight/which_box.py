"""Telling which edition a family owns, by counting its action cards."""

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet, options, presets
from cardkit.game_night.tonight.contract import QuickStart


def _counting_options(rules: RuleSet) -> list[str]:
    return list(describe(rules).feature(QuickStart).counts.values())


def action_cards(rules: RuleSet) -> int:
    return sum(getattr(rules, name) for name in _counting_options(rules))


def boxes(rules: RuleSet) -> dict[str, int]:
    """How many action cards each edition of this game has.

    >>> from cardkit import rage
    >>> boxes(rage.Rules())
    {'classic': 12, 'fundex': 14, 'amigo': 16}
    """
    return {name: action_cards(rules.preset(name)) for name in presets(rules)}


def with_cards_of(rules: RuleSet, other: RuleSet) -> RuleSet:
    """These rules, played with the action cards of another box."""
    return rules.replace(**{name: getattr(other, name) for name in _counting_options(rules)})


def edition_played(rules: RuleSet) -> str | None:
    """The edition that these rules are in all but the number of action cards."""
    return next((n for n in presets(rules) if with_cards_of(rules.preset(n), rules) == rules), None)


def most_copies(rules: RuleSet, option_name: str) -> int:
    return next(option.high for option in options(rules) if option.name == option_name)
