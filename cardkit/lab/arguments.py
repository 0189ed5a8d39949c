"""Checks of the rule sets that the lab's functions are given."""

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted
from cardkit.core.options import RuleSet


def rules_of(given: object) -> RuleSet:
    """A rule set, or a game's package or name for its classic rules."""
    try:
        game = describe(given)
    except InputError:
        raise InputError(
            f"Expected a rule set, such as rage.Rules() or rage.Rules.preset('fundex'), "
            f"not {quoted(given)}."
        ) from None
    found = getattr(given, "rules", given)
    return found if isinstance(found, RuleSet) else game.rules()


def read_pair(first: object, second: object) -> tuple[RuleSet, RuleSet]:
    """Two rule sets of one game. The second may be the name of a preset."""
    original = rules_of(first)
    is_preset = isinstance(second, str) and second != describe(original).name
    pair = original, original.preset(str(second)) if is_preset else rules_of(second)
    one, other = (describe(rules).title for rules in pair)
    if one != other:
        raise InputError(f"Both rule sets must be for one game, but these are {one} and {other}.")
    return pair
