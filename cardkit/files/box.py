"""The rule set of the box that this user owns, which lessons, referee and table then follow."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record


@dataclass(frozen=True)
class _Box:
    rules: RuleSet


def _old_boxes(data: Record, _name: str) -> Iterator[tuple[str, _Box]]:
    for game, options in data.items():
        yield game, _Box(describe(game).rules(**options))


def _title(box: _Box) -> str:
    return f"Your box of {describe(box.rules).title}: {edition_name(box.rules)}"


def _kept() -> Kept[_Box]:
    """The key is the game's name."""
    return Kept(_Box, "box", title=_title, old=[OldFiles("box", _old_boxes)])


def my_rules(game: object) -> RuleSet:
    """The rules chosen for a game (its package, a state or its name), or else ``classic``."""
    descriptor = describe(game)
    box, classic = _kept().get(descriptor.name), descriptor.rules()
    return box.rules if box and type(box.rules) is type(classic) else classic


def box_problem() -> str:
    """A sentence if a stored box cannot be used, so that other rules may be in force; or ""."""
    kept = _kept()
    entries = list(kept.entries())
    problem = kept.problem
    for entry in entries:
        try:
            kept.value(entry)
        except InputError as error:
            # A damaged file that was moved aside for a new choice no longer matters.
            if entry.path.suffixes == [".json"]:
                problem = str(error)
    return problem and f"The rules in use may not be those of your box: {problem}"


def choose_rules(rules: RuleSet) -> str:
    """Remember the rules. Returns a sentence if they could not be saved, and otherwise ""."""
    kept, box = _kept(), _Box(rules)
    kept.update(lambda _: box, describe(rules).name, default=box)
    return kept.problem
