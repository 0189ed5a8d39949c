"""The rule set of the box that this user owns, which lessons, referee and table then follow."""

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet, differences
from cardkit.files.store import Record, Store


def _check(data: Record) -> None:
    for name, options in data.items():
        describe(name).rules(**options)


def my_rules(game: object) -> RuleSet:
    """The rules chosen for a game (its package, a state or its name), or else ``classic``."""
    descriptor = describe(game)
    return descriptor.rules(**Store("box", check=_check).read().get(descriptor.name, {}))


def box_problem() -> str:
    """A sentence if the stored box cannot be used, so that other rules may be in force; or ""."""
    store = Store("box", check=_check)
    store.read()
    return store.problem and f"The rules in use may not be those of your box: {store.problem}"


def choose_rules(rules: RuleSet) -> str:
    """Remember the rules. Returns a sentence if they could not be saved, and otherwise ""."""
    store = Store("box", check=_check)
    store.update(lambda data: data | {describe(rules).name: differences(rules, type(rules)())})
    return store.problem
