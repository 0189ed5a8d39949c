"""Scoring formulas: arithmetic typed as text, read against an allow-list and never run as code."""

from __future__ import annotations

import ast
import difflib
import operator
import re
import threading
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from cardkit.core.errors import InputError, quoted
from cardkit.core.words import counted, listed

LONGEST = 200
MOST_POINTS = 100_000

_MOST_STEPS = 1_000_000
"""Cases times parts of the formula: what can be checked in about a second."""
_STEPS_A_CASE = 8
_MOST_POWER_BITS = 256

# Other spellings of the signs, as used in class or made by a word processor.
_SIGNS = str.maketrans(
    {
        "^": "**",
        "\N{MULTIPLICATION SIGN}": "*",
        "\N{MIDDLE DOT}": "*",
        "\N{DIVISION SIGN}": "/",
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{SUPERSCRIPT TWO}": "**2 ",
        "\N{SUPERSCRIPT THREE}": "**3 ",
        "\N{LESS-THAN OR EQUAL TO}": "<=",
        "\N{GREATER-THAN OR EQUAL TO}": ">=",
        "\N{NOT EQUAL TO}": "!=",
    }
)
_KEYWORDS = ("if", "else", "and", "or", "not")
_FUNCTIONS = {"abs": abs, "min": min, "max": max}

Case = Mapping[str, int]
"""A value for each name that a formula uses."""


GAME_NAMES = {
    "players": "how many are playing",
    "round": "the number of the round, from 1",
    "rounds": "how many rounds the game has",
}
"""The names that every game's formulas have."""


def tell_round(case: Case) -> str:
    """The round that a case is in, as far as its formula can tell: " (3 players, round 2)"."""
    counts = (name for name in ("cards", "players", "rounds") if name in case)
    said = [counted(case[name], name[:-1]) for name in counts]
    said += [f"round {case['round']}"] if "round" in case else []
    return f" ({', '.join(said)})" if said else ""


def _divide(above: int | Fraction, below: int | Fraction) -> int | Fraction:
    """Exact, so that ``bid / 3 * 3`` is whole."""
    return Fraction(above, below) if above % below else above // below


def _power(base: int | Fraction, exponent: int | Fraction) -> int | Fraction:
    if exponent.denominator != 1:
        raise ArithmeticError("has a power that is not a whole number")
    size = max(abs(base.numerator), base.denominator).bit_length() - 1
    if size * abs(exponent.numerator) > _MOST_POWER_BITS:
        raise ArithmeticError("has a power that is far too large")
    result: int | Fraction = base ** abs(exponent.numerator)
    return _divide(1, result) if exponent < 0 else result


_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_NODES = (
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp),
    *(ast.Constant, ast.Name, ast.Load),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Language:
    """What one game's formulas may say.

    ``names`` gives each name's meaning, and ``systems`` the formulas that are offered by name.
    ``tell`` puts a case in words, to start a sentence.
    """

    names: Mapping[str, str]
    systems: Mapping[str, str]
    tell: Callable[[Case], str]

    @property
    def example(self) -> str:
        return next(iter(self.systems.values()))

    def uses(self, text: str) -> Set[str]:
        """The names in a formula. An empty text has none."""
        return formula(text, self).uses if text else set()

    def explain(self, text: str) -> str:
        """A formula as a rulebook states it: with its system's name, and what its names mean."""
        system = next((f" ({name})" for name, each in self.systems.items() if each == text), "")
        uses = self.uses(text)
        meanings = [f"“{name}” is {what}" for name, what in self.names.items() if name in uses]
        where = f" Here {listed(meanings)}." if meanings else ""
        return f"A round scores “{text}”{system}.{where}"

    def read(self, given: object) -> str:
        """A formula's text with its spaces tidied, or "" for none."""
        if not isinstance(given, str):
            what = "a Python function" if callable(given) else quoted(given)
            raise InputError(
                f"scoring is a formula written as text, not {what}, so that it can be saved and "
                f'shared. Write it in quotes, such as scoring="{self.example}".'
            )
        if len(given) > LONGEST:
            raise InputError(
                f"A formula has at most {LONGEST} characters, and this one has {len(given):,}."
            )
        if text := " ".join(given.split()):
            formula(text, self)
        return text


class Formula:
    """A formula that has been read. ``uses`` holds the names in it. Get one from ``formula``."""

    def __init__(self, text: str, language: Language) -> None:
        from simpleeval import SimpleEval

        self._text, self._language = text, language
        self._tree = _parse(text, language)
        parts = [node for node in ast.walk(self._tree) if isinstance(node, ast.expr)]
        self.uses = {part.id for part in parts if isinstance(part, ast.Name)} - _FUNCTIONS.keys()
        self._steps = len(parts) + _STEPS_A_CASE
        self._evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, names={})
        self._lock = threading.Lock()  # Threads share the evaluator, which stores the case.

    def needs(self, **given: int | None) -> dict[str, int]:
        """Those of these optional values that the formula uses. None of them may be missing."""
        if missing := [name for name in given if name in self.uses and given[name] is None]:
            wanted = listed(f"{name}=" for name in missing)
            raise InputError(f"The scoring formula uses {listed(missing)}, so give {wanted} too.")
        return {name: value or 0 for name, value in given.items() if name in self.uses}

    def points(self, case: Case) -> int:
        """The result in one case. Raises InputError, naming the case, if it is no score."""
        try:
            with self._lock:
                self._evaluator.names = case
                result = self._evaluator.eval(self._text, self._tree)
        except ZeroDivisionError:
            fault = "divides by 0"
        except ArithmeticError as error:
            fault = str(error)
        else:
            if abs(result) > MOST_POINTS:
                fault = f"goes beyond {MOST_POINTS:,} points, up or down"
            elif result.denominator != 1:
                fault = (
                    f"gives {float(result):g}, but points are whole (// divides and rounds down)"
                )
            else:
                return int(result)
        raise InputError(f"{self._language.tell(case)}, the formula {fault}.")

    def check(self, cases: Iterable[Case], count: int) -> None:
        """Refuse the formula unless it gives a score in each of these ``count`` cases."""
        if count * self._steps > _MOST_STEPS:
            raise InputError(
                f"These rules have {count:,} cases to check the formula in, which would take too "
                "long. Shorten the formula, or play fewer or smaller rounds."
            )
        for case in cases:
            self.points(case)


formula = lru_cache(maxsize=64)(Formula)


def _parse(text: str, language: Language) -> ast.expr:
    source = text.lower().translate(_SIGNS).removeprefix("=").strip()
    source = re.sub(r"(?<![<>=!])=(?![<>=])", "==", source)
    _check_words(source, language)
    try:
        tree = ast.parse(re.sub(r"\b0+(?=[0-9])", "", source), mode="eval").body
    except (SyntaxError, MemoryError, RecursionError):
        raise _unreadable(source, language) from None
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            _check_call(node)
        elif isinstance(node, ast.Name) and node.id in _FUNCTIONS and node not in called:
            raise InputError(f"{node.id} needs brackets after it, as in {node.id}(...).")
        elif not isinstance(node, (*_NODES, *_OPERATORS)):
            raise _unreadable(source, language)
    return tree


def _check_words(source: str, language: Language) -> None:
    """Only digits, known words and the signs of arithmetic ever reach Python's parser."""
    if re.match(r"(lambda|def)\b", source):
        raise InputError(f"Write the sum alone, not a function. For example: {language.example}")
    if re.search(r"\.[0-9]", source):
        raise InputError("A formula has whole numbers only. For a half, divide by 2 with // 2.")
    if sign := re.search(r"[^\w +*/%(),<>=!-]", source):
        raise InputError(
            f"A formula cannot hold {quoted(sign[0])}. Its signs are + - * / // % ** ( ) < > and =."
        )
    known = [*language.names, *_FUNCTIONS, *_KEYWORDS]
    for word in re.findall(r"\w+", source):
        if word in known or re.fullmatch(r"[0-9]+", word):
            continue
        if word == "then":
            raise _unreadable(source, language)
        if word == "x" or word.lstrip("0123456789") in (*language.names, *_FUNCTIONS, "x"):
            raise InputError(f"To multiply, write * and not {quoted(word)}.")
        near = difflib.get_close_matches(word, known, n=1, cutoff=0.5)
        guess = f" Did you mean {near[0]!r}?" if near else ""
        raise InputError(
            f"A formula has no name {quoted(word)}.{guess} Its names are {listed(language.names)}."
        )


def _check_call(call: ast.Call) -> None:
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    if name not in _FUNCTIONS:
        raise InputError(
            f"Only {listed(_FUNCTIONS)} can come just before a bracket. To multiply, write *."
        )
    if name == "abs" and len(call.args) != 1:
        raise InputError("abs takes one number, as in abs(1 - 3).")
    if name != "abs" and len(call.args) < 2:
        raise InputError(f"{name} takes two or more numbers, as in {name}(1, 3).")


def _unreadable(source: str, language: Language) -> InputError:
    words = re.findall(r"\w+", source)
    if source.count("(") != source.count(")"):
        why = "Its brackets do not match."
    elif "then" in words or words[:1] == ["if"] or words.count("if") != words.count("else"):
        why = "A choice is written: POINTS if TEST else OTHER POINTS."
    elif re.search(r"([-+*/%<>=]|\b(else|and|or|not))$", source):
        why = "It stops before its end."
    elif "," in source and not _FUNCTIONS.keys() & words:
        why = "A comma belongs only in min(...) or max(...)."
    else:
        why = "Is a sign missing, or is there one too many?"
    return InputError(f"The formula cannot be read. {why} For example: {language.example}")
