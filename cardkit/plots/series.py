"""What a plot is given, read into one form: named series of values by key."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from cardkit.core.errors import InputError, quoted
from cardkit.core.estimate import Estimate

Value: TypeAlias = Estimate | float
Values: TypeAlias = Iterable[Any] | Value
"""Numbers or estimates in a list, a dict or a Series; or a dict or DataFrame of those."""

_NUMBERS = (Real, Decimal, np.bool_)
_MOST_SAID = 120


@dataclass(frozen=True)
class Data:
    """``series`` by name, where a lone one is called "". A missing value is NaN.

    ``keys`` has every key in them. pandas may have names for the values and for the keys.
    """

    series: Mapping[str, Mapping[Any, Value]]
    keys: list[Any]
    value_name: str = ""
    key_name: str = ""

    @property
    def _values(self) -> Iterable[Value]:
        return (each for found in self.series.values() for each in found.values())

    @property
    def has_intervals(self) -> bool:
        return any(isinstance(each, Estimate) for each in self._values)

    @property
    def are_shares(self) -> bool:
        estimates = [each for each in self._values if isinstance(each, Estimate)]
        return bool(estimates) and all(each.is_share for each in estimates)

    @property
    def unit(self) -> str:
        """What to call the values, if the caller has not said."""
        usual = "Share" if self.are_shares else "Average" if self.has_intervals else ""
        return self.value_name or usual

    def described(self, label: str) -> str:
        """In words. Of a long series, only the two ends are said."""
        said = [f"{label}, with 95% intervals." if self.has_intervals else label and f"{label}."]
        for name, found in self.series.items():
            keys = list(found)
            for key in keys if len(keys) <= _MOST_SAID else (keys[0], keys[-1]):
                said.append(f"{f'{name}, ' if name else ''}{key}: {worded(found[key])}.")
        return " ".join(said).strip()


def read_data(given: Any, most: int) -> Data:
    """One series or several, with at most so many keys."""
    outer = {"": given} if _is_value(given) else _keyed(given, most)
    if all(map(_is_value, outer.values())):
        parts = {"": outer}
    elif hasattr(given, "items") and not any(map(_is_value, outer.values())):
        parts = {str(name): _keyed(each, most) for name, each in outer.items()}
    else:
        raise _not_values(given)
    series = {name: {k: _value(v) for k, v in part.items()} for name, part in parts.items()}
    keys = list(dict.fromkeys(key for found in series.values() for key in found))
    if len(keys) > most:
        raise _too_many(most)
    if all(math.isnan(each) for found in series.values() for each in found.values()):
        raise _not_values(given)
    name = given.name if getattr(given, "ndim", 0) == 1 and hasattr(given, "name") else None
    key_name = getattr(getattr(given, "index", None), "name", None)
    return Data(series, keys, *("" if each is None else str(each) for each in (name, key_name)))


def _keyed(given: Any, most: int) -> dict[Any, Any]:
    has_no_order = isinstance(given, str | bytes | Set) or getattr(given, "ndim", 1) == 0
    if has_no_order or not isinstance(given, Iterable):
        raise _not_values(given)
    pairs = given.items() if hasattr(given, "items") else enumerate(given)
    found: dict[Any, Any] = {}
    for key, value in islice(pairs, most + 1):
        if key in found:
            raise InputError(f"{quoted(key)} has two values. Choose one, or group them first.")
        found[key] = value
    if len(found) > most:
        raise _too_many(most)
    if not found:
        raise _not_values(given)
    return found


def _is_missing(given: object) -> bool:
    return given is None or type(given).__name__ == "NAType"  # pandas.NA, without its import.


def _is_value(given: object) -> bool:
    return isinstance(given, (float, int, Estimate, *_NUMBERS)) or _is_missing(given)


def _value(given: Any) -> Value:
    if not _is_value(given):
        raise _not_values(given)
    if _is_missing(given):
        return math.nan
    if abs(given.value if isinstance(given, Estimate) else given) > 1e300:
        raise InputError(f"A plot has no room for {quoted(given)}.")
    return given if isinstance(given, Estimate) else float(given)


def _not_values(given: object) -> InputError:
    return InputError(
        "Expected numbers or estimates in a list, a dict or a Series, such as a tournament's "
        f".points, or several of those in a dict, not {quoted(given)}."
    )


def _too_many(most: int) -> InputError:
    return InputError(f"This plot has room for {most:,} values in a series, and there are more.")


def worded(value: Value) -> str:
    if isinstance(value, Estimate):
        return str(value)
    return "none" if math.isnan(value) else f"{value:g}"


def reach(values: Iterable[Value]) -> list[list[float]]:
    """How far each interval goes down and up. A plain number, or a single game, has no ends."""
    sides = [
        (each.value - each.low, each.high - each.value)
        if isinstance(each, Estimate)
        else (math.nan, math.nan)
        for each in values
    ]
    return [
        [max(far, 0) if math.isfinite(far) else math.nan for far in side]
        for side in zip(*sides, strict=True)
    ]
