"""Own Trumps' scoring formulas: their names, the systems on offer, and the cases to be met."""

from functools import lru_cache

from cardkit.core.formula import GAME_NAMES, Case, Language, formula, tell_round
from cardkit.core.words import counted
from cardkit.own_trumps.engine.cards import DECK, FEWEST_PLAYERS, MOST_PLAYERS


def _tell(case: Case) -> str:
    return f"With {counted(case['taken'], 'card')} taken and {case['left']} left{tell_round(case)}"


LANGUAGE = Language(
    names={
        "taken": "the cards you took",
        "left": "the cards still in your hand",
        **GAME_NAMES,
    },
    systems={
        "A card left costs 3": "taken - 3 * left",
        "Only cards taken count": "taken",
        "5 more for an empty hand": "taken - left if left else taken + 5",
    },
    tell=_tell,
)


def round_points(text: str, taken: int, left: int, players: int | None) -> int:
    """By the formula, or by the usual rule if ``text`` is empty."""
    if not text:
        return taken - left
    read = formula(text, LANGUAGE)
    return read.points({"taken": taken, "left": left} | read.needs(players=players))


@lru_cache(maxsize=64)
def check_formula(text: str, rounds: int) -> None:
    """Refuse a formula that fails anywhere. A position may share out the deck in any way."""
    read, size = formula(text, LANGUAGE), len(DECK.cards)
    counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1) if "players" in read.uses else (None,)
    numbers = range(1, rounds + 1) if "round" in read.uses else (None,)
    cases = [
        {"taken": taken, "left": left} | read.needs(players=players, round=number, rounds=rounds)
        for number in numbers
        for players in counts
        for taken in range(size + 1)
        for left in range(size + 1 - taken)
    ]
    read.check(cases, len(cases))
