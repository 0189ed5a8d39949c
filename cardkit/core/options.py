"""A rule set: a frozen record of options, each of which knows its limits and its rule."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from cardkit.core.errors import InputError, quoted, read_switch, unknown, whole_number
from cardkit.core.formula import Language
from cardkit.core.rule import Basis

T = TypeVar("T")

_LONGEST_LIST = 100
_STORED_ONLY_IF_SET = ("scoring", "wilds_any_time")


@dataclass(frozen=True)
class Option:
    """What a form, a file or a page of the docs needs to know about one field of a rule set.

    The default's type is the option's type: bool, int, str (one of ``choices``) or tuple of ints.
    An option with a ``language`` is a scoring formula, or "" for none. A formula ``overrides``
    the options of these names.
    """

    name: str
    default: Any
    label: str
    rule: str
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 0
    language: Language | None = None
    overrides: tuple[str, ...] = ()

    def read(self, given: object) -> Any:
        if self.language:
            return self.language.read(given)
        match self.default:
            case bool():
                return read_switch(self.name, given)
            case int():
                if self.high == 0 and type(given) is int and 0 < given <= -self.low:
                    raise InputError(
                        f"{self.name} is a penalty, so it is negative or 0. Did you mean {-given}?"
                    )
                return whole_number(self.name, given, self.low, self.high)
            case str():
                if not isinstance(given, str) or given not in self.choices:
                    raise unknown(f"{self.name} setting", given, self.choices)
                return given
        if not isinstance(given, list | tuple | range) or not given or given[_LONGEST_LIST:]:
            raise InputError(
                f"{self.name} must be a list of 1 to {_LONGEST_LIST} numbers, such as [3, 2, 1], "
                f"not {quoted(given)}."
            )
        return tuple(whole_number(f"Each of {self.name}", n, self.low, self.high) for n in given)


def option(
    default: T, label: str, rule: str, *, choices: tuple[str, ...] = (), low: int = 0, high: int = 0
) -> T:
    """Declare a field of a rule set."""
    about = {"label": label, "rule": rule, "choices": choices, "low": low, "high": high}
    return dataclasses.field(default=default, metadata=about)


def formula_option(rule: str, language: Language, overrides: tuple[str, ...] = ()) -> str:
    """Declare a rule set's ``scoring``."""
    about = {"label": "Scoring formula", "rule": rule, "language": language, "overrides": overrides}
    return dataclasses.field(default="", metadata=about)


def options(rules: RuleSet | type[RuleSet]) -> tuple[Option, ...]:
    return tuple(Option(f.name, f.default, **f.metadata) for f in dataclasses.fields(rules))


def scoring_option(rules: RuleSet | type[RuleSet]) -> Option | None:
    """The option that holds a scoring formula, in a game that has one."""
    return next((each for each in options(rules) if each.language), None)


def overridden(rules: RuleSet) -> tuple[str, ...]:
    """The options that do nothing, because a scoring formula takes their place."""
    scoring = scoring_option(rules)
    return scoring.overrides if scoring and getattr(rules, scoring.name) else ()


def worked_scores(rules: RuleSet) -> tuple[tuple[str, int], ...]:
    """
    >>> from cardkit import rage
    >>> worked_scores(rage.Rules(scoring="10 + bid if made else -off"))[:2]
    (('Bid 2, took 2', 12), ('Bid 2, took 4', -2))
    """
    return rules._worked_scores()


def stored_options(rules: RuleSet) -> dict[str, Any]:
    """The options as a rules file holds them. Those added since its format was set are left out
    while they are off, so that every release can read the file."""
    every = dataclasses.asdict(rules).items()
    return {name: value for name, value in every if value or name not in _STORED_ONLY_IF_SET}


def presets(rules: RuleSet | type[RuleSet]) -> tuple[str, ...]:
    return tuple(rules._PRESETS)


def differences(rules: RuleSet, other: RuleSet) -> dict[str, Any]:
    """The options of ``rules`` that ``other`` sets differently."""
    mine = dataclasses.asdict(rules)
    return {name: value for name, value in mine.items() if value != getattr(other, name)}


def preset_name(rules: RuleSet) -> str | None:
    return next((name for name in presets(rules) if rules.preset(name) == rules), None)


@dataclass(frozen=True, kw_only=True, repr=False)
class RuleSet:
    """The base of each game's ``Rules``."""

    _PRESETS: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}}

    def __new__(cls, /, *unnamed: object, **given: object) -> Self:
        if unnamed:
            raise InputError("Give each option by name, or use Rules.preset('classic').")
        names = [field.name for field in dataclasses.fields(cls)]
        for name in given:
            if name not in names:
                raise unknown("option", name, names)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for each in options(self):
            object.__setattr__(self, each.name, each.read(getattr(self, each.name)))

    @classmethod
    def preset(cls, name: str) -> Self:
        """The rules of one edition of the game."""
        if not isinstance(name, str) or name.strip().lower() not in cls._PRESETS:
            raise unknown("preset", name, cls._PRESETS)
        return cls(**cls._PRESETS[name.strip().lower()])

    def replace(self, /, **changes: Any) -> Self:
        """These rules with some options changed."""
        return type(self)(**dataclasses.asdict(self) | changes)

    def _worked_scores(self) -> tuple[tuple[str, int], ...]:
        """A few cases in words, each with its points. A game with formulas gives these."""
        return ()

    def __repr__(self) -> str:
        changed = differences(self, type(self)())
        if changed and (name := preset_name(self)):
            return f"Rules.preset({name!r})"
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"

    def __str__(self) -> str:
        rows = (f"  {each.name} = {getattr(self, each.name)!r}" for each in options(self))
        return "\n".join([f"Rules ({preset_name(self) or 'house rules'})", *rows])


R = TypeVar("R", bound=RuleSet)


def read_rules(given: object, default: R) -> R:
    """A game's rule set, from one, from a preset's name or from ``None``."""
    if given is None:
        return default
    if isinstance(given, str):
        return default.preset(given)
    if not isinstance(given, type(default)):
        whose = "another game's rules" if isinstance(given, RuleSet) else quoted(given)
        raise InputError(f"rules must be this game's Rules(...) or a preset's name, not {whose}.")
    return given


def in_round(rules: R, round: int | None, rounds: int) -> R:
    """The rules by which one round is scored: their formula has that round's numbers written in.

    >>> from cardkit import rage
    >>> in_round(rage.Rules(scoring="round * made + rounds"), 3, 10)
    Rules(scoring='3 * made + 10')
    """
    text = getattr(rules, "scoring", "").lower()
    if "round" not in text:
        return rules
    text = text.replace("rounds", str(rounds))
    if round is None and "round" in text:
        raise InputError("The scoring formula uses round, so give round= too.")
    # Not ``replace``, which would check this round's formula against every round's cards.
    fixed = copy.copy(rules)
    object.__setattr__(fixed, "scoring", text.replace("round", str(round)))
    return fixed


def edition_name(rules: RuleSet) -> str:
    """
    >>> from cardkit import rage
    >>> edition_name(rage.Rules.preset("amigo")), edition_name(rage.Rules(miss_points=0))
    ('Amigo rules', 'House rules')
    """
    return f"{(preset_name(rules) or 'house').title()} rules"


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
