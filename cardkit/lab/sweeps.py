"""``sweep``: any number of rule sets, measured on the same deals."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, product
from types import ModuleType
from typing import Any

from cardkit.core.chance import key, read_seed
from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import InputError, quoted, read_switch, unknown, whole_number
from cardkit.core.options import RuleSet, overridden
from cardkit.core.words import counted, listed
from cardkit.lab.arguments import read_pair, refuse_positions, usual_table
from cardkit.lab.measures import MOST_GAMES, Measured, Setting
from cardkit.lab.reports import Report, Reported
from cardkit.lab.trial_runs import finished, run_trials
from cardkit.lab.workers import read_workers

_MOST_SETS = 10_000
_MOST_SHOWN = 40
_SHOWN = ("skill", "dull_plan", "comebacks", "first_seat", "bids_made")
_FRESH_STREAM = 0x70000001


@dataclass(frozen=True)
class Entry:
    """One rule set of a sweep. ``base`` names the one that was given, and ``options`` has the
    values that were laid over it."""

    base: str
    options: dict[str, Any]
    setting: Setting


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Reported, Mapping[str, Measured]):
    """The results of ``sweep``, by name. ``interrupted`` says whether it was cut short."""

    interrupted: bool
    _entries: Mapping[str, Entry]
    _found: dict[str, Measured]
    _workers: int
    _progress: bool

    def __getitem__(self, name: str) -> Measured:
        if name not in self._found:
            raise KeyError(
                f"There is no rule set {quoted(name)}. The first is {next(iter(self))!r}."
            )
        return self._found[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each rule set, ready for ``pandas.DataFrame``."""
        rows = []
        for name, found in self.items():
            row = {"name": name, **self._entries[name].options}
            for measure, each in found.measures.items():
                row |= {
                    measure: each.value,
                    f"{measure}_low": each.low,
                    f"{measure}_high": each.high,
                }
            rows.append(row | {"is_gamed": found.is_gamed, "plan": found.dull_plan})
        return rows

    def best(self, measure: str, *, least: bool = False) -> Measured:
        """The rule set with the most of a measure, or the ``least``, among those not gamed.

        The best of many was probably lucky, so what comes back was measured again on fresh deals.
        If those show that it is gamed after all, the next best takes its place.
        """
        sign = 1 if read_switch("least", least) else -1
        measure = self._read_measure(measure)
        sound = (each for each in self.values() if not each.is_gamed)
        for found in sorted(sound, key=lambda each: sign * each.measures[measure].value):
            entry = self._entries[found.name]
            fresh = replace(entry.setting, seed=key(entry.setting.seed, _FRESH_STREAM))
            (trial,) = finished([fresh], self._workers, self._progress)
            if not (again := trial.result(found.name)).is_gamed:
                return replace(again, _how=", measured again on fresh deals")
        raise InputError("Every one of these rule sets is gamed: a dull plan does about as well.")

    def _read_measure(self, name: object) -> str:
        measures = next(iter(self.values())).measures
        if not isinstance(name, str) or name not in measures:
            raise unknown("measure", name, measures)
        return name

    def _report(self) -> Report:
        first, shown = next(iter(self.values())), list(islice(self.values(), _MOST_SHOWN))
        stopped = f" of {len(self._entries):,} (interrupted)" if self.interrupted else ""
        table = (
            "" if "players" in self._entries[first.name].options else f" of {first.players} players"
        )
        title = (
            f"{describe(first.rules).title}: {counted(len(self), 'rule set')}{stopped}, "
            f"each on the same {first.games:,} games{table}"
        )
        names = [name for name in _SHOWN if name in first.measures]
        rows = [
            (each.name, *(f"{each.measures[name].value:.0%}" for name in names), _gamed(each))
            for each in shown
        ]
        reach = max(each.measures[name].margin for each in shown for name in names)
        said = [f"A fair share of the wins is {1 / first.players:.0%}."] if table else []
        said.append(f"Luck may have moved a figure by {math.ceil(100 * reach)} in 100 either way.")
        if len(shown) < len(self):
            said.append(f"These are the first {len(shown)}, and .rows has them all.")
        return Report(title, [("Rules", *names, "Gamed?"), *rows], said, has_intervals=False)


def _gamed(found: Measured) -> str:
    verdict = found.verdicts["dull_plan"]
    if verdict.is_yes:
        return f"{'yes' if verdict.is_sure else 'probably'}: {found.dull_plan}"
    return "no" if verdict.is_sure else "probably not"


def sweep(
    rules: RuleSet | ModuleType | Mapping[str, RuleSet] | Iterable[RuleSet],
    players: int | Iterable[int] | None = None,
    games: int = 2000,
    seed: int = 0,
    *,
    workers: int | None = None,
    progress: bool = True,
    **options: Iterable[Any],
) -> Sweep:
    """Measure rule sets on the same deals: one, a list, or a dict that names them.

    Each further keyword is an option with a list of values, and every combination is tried, up to
    10,000 rule sets. ``players`` may be a list too. Interrupt returns the rule sets finished so
    far, or else the first on fewer games. The result has ``rows`` and ``best``, and gives each rule
    set's figures by its name.

    >>> from cardkit import rage
    >>> found = sweep(rage.Rules(), zero_bid_points=[10, 50], games=500)
    >>> [(name, each.is_gamed) for name, each in found.items()]
    [('zero_bid_points=10', False), ('zero_bid_points=50', True)]
    >>> found["zero_bid_points=50"].dull_plan
    'always bid 0'
    """
    games, seed = whole_number("games", games, 2, MOST_GAMES), read_seed(seed)
    workers = read_workers(workers)
    if isinstance(players, Iterable) and not isinstance(players, str):
        options, players = {"players": players, **options}, None
    entries = _entries(_read_bases(rules), _read_axes(options), players, games, seed)
    names, settings = list(entries), [entry.setting for entry in entries.values()]
    found: dict[str, Measured] = {}
    trial, interrupted = None, False
    try:
        with closing(run_trials(settings, workers, progress, keeps=True)) as trials:
            for trial in trials:
                if trial.done == 1:
                    name = names[len(found)]
                    found[name] = trial.result(name)
    except KeyboardInterrupt:
        if not trial:
            raise KeyboardInterrupt("No game was finished.") from None
        found, interrupted = found or {names[0]: trial.result(names[0])}, True
    return Sweep(interrupted, entries, found, workers, progress)


def _read_bases(given: Any) -> dict[str, RuleSet]:
    if isinstance(given, Mapping):
        named = [(str(name), each) for name, each in _listed(given.items())]
    else:
        is_many = isinstance(given, Iterable) and not isinstance(given, str)
        named = [(repr(rules_of(each)), each) for each in (_listed(given) if is_many else [given])]
    if not named:
        raise InputError("There is no rule set to sweep. Give at least one, such as rage.Rules().")
    refuse_positions(*(each for _, each in named))
    return {name: read_pair(named[0][1], rules_of(each))[1] for name, each in named}


def _read_axes(options: Mapping[str, Any]) -> dict[str, list[Any]]:
    axes = {}
    for name, values in options.items():
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            raise InputError(f"Give {name} a list of values to try, such as [{quoted(values)}].")
        axes[name] = _listed(values)
        if not axes[name]:
            raise InputError(f"The list of values for {name} is empty.")
    return axes


def _listed(given: Iterable[Any]) -> list[Any]:
    found = list(islice(given, _MOST_SETS + 1))
    if len(found) > _MOST_SETS:
        raise InputError(f"A sweep has at most {_MOST_SETS:,} rule sets, and this has more.")
    return found


def _entries(
    bases: Mapping[str, RuleSet],
    axes: Mapping[str, list[Any]],
    players: Any,
    games: int,
    seed: int,
) -> dict[str, Entry]:
    """Every combination, checked before any is played."""
    if (count := len(bases) * math.prod(map(len, axes.values()))) > _MOST_SETS:
        raise InputError(
            f"A sweep has at most {_MOST_SETS:,} rule sets, and these options make {count:,}. "
            "Try fewer values first, then more around the best."
        )
    made = {}
    for (base, given), values in product(bases.items(), product(*axes.values())):
        asked = dict(zip(axes, values, strict=True))
        rules = given.replace(**{name: each for name, each in asked.items() if name != "players"})
        options = {
            name: _seating(rules, each) if name == "players" else getattr(rules, name)
            for name, each in asked.items()
        }
        words = [base] * (len(bases) > 1 or not axes)
        words += [f"{name}={value!r}" for name, value in options.items()]
        made[", ".join(words)] = base, options, rules
    every = [rules for _, _, rules in made.values()]
    if unused := [name for name in axes if all(name in overridden(rules) for rules in every)]:
        raise InputError(
            f"The scoring formula takes the place of {listed(unused)}, so it would change nothing. "
            "Sweep over formulas instead, with scoring=[...]."
        )
    if players is None and "players" not in axes:
        players = usual_table(*every)
    return {
        name: Entry(
            base,
            options,
            Setting(rules, _seating(rules, options.get("players", players)), games, seed),
        )
        for name, (base, options, rules) in made.items()
    }


def _seating(rules: RuleSet, players: object) -> int:
    allowed = describe(rules).player_counts(rules)
    return whole_number(f"With {rules!r}, players", players, allowed[0], allowed[-1])
