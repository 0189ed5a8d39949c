"""Where a rule comes from, once the rule set is not the classic one."""

from cardkit.core.options import RuleSet, options
from cardkit.core.rule import Basis


def basis_under(rules: RuleSet, rule_id: str, classic: Basis) -> Basis:
    """A rule that an edition changes is stated by that edition. Any other change is the house's."""
    own = (each for each in options(rules) if each.rule == rule_id)
    changed = [each.name for each in own if getattr(rules, each.name) != each.default]
    if not changed:
        return classic
    for edition in rules._PRESETS.values():
        in_force = all(getattr(rules, name) == value for name, value in edition.items())
        if in_force and all(name in edition for name in changed):
            return Basis.STATED
    return Basis.HOUSE
