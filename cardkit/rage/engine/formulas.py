"""Rage's scoring formulas: their names, the systems on offer, and the cases that they must meet."""

from collections.abc import Iterable
from functools import lru_cache

from cardkit.core.formula import GAME_NAMES, Case, Language, formula, tell_round
from cardkit.core.words import counted


def _tell(case: Case) -> str:
    tricks = counted(case["tricks"], "trick")
    return f"With a bid of {case['bid']} and {tricks} taken{tell_round(case)}"


LANGUAGE = Language(
    names={
        "bid": "the tricks you bid",
        "tricks": "the tricks you took",
        "made": "true if you took just what you bid",
        "off": "how many tricks over or under",
        "cards": "the cards dealt to each player",
        **GAME_NAMES,
    },
    systems={
        "A miss costs for each trick off": "10 + bid if made else -off",
        "As in Wizard": "20 + 10 * bid if made else -10 * off",
        "Made, or nothing": "10 + bid if made else 0",
        "Squares": "10 + bid ** 2 if made else -off ** 2",
        "A made 0 grows with the round": "(10 + bid if bid else 5 + cards) if made else 0",
    },
    tell=_tell,
)


def formula_points(text: str, bid: int, tricks: int, cards: int | None, players: int | None) -> int:
    """``cards`` and ``players`` may be None, if the formula does not use them."""
    read = formula(text, LANGUAGE)
    return read.points(_case(bid, tricks) | read.needs(cards=cards, players=players))


@lru_cache(maxsize=64)
def check_formula(text: str, deals: frozenset[tuple[int, int, int]], rounds: int) -> None:
    """Refuse a formula that fails in any of these ``deals``: its cards, players and round."""
    read = formula(text, LANGUAGE)
    # Rounds that the formula cannot tell apart are checked once, at their largest.
    largest: dict[tuple[tuple[str, int], ...], int] = {}
    for cards, players, number in sorted(deals):
        table = (("cards", cards), ("players", players), ("round", number), ("rounds", rounds))
        largest[tuple(each for each in table if each[0] in read.uses)] = cards
    cases: Iterable[Case] = (
        _case(bid, tricks) | dict(table)
        for table, cards in largest.items()
        for bid in range(cards + 1)
        for tricks in range(cards + 1)
    )
    read.check(cases, sum((cards + 1) ** 2 for cards in largest.values()))


def _case(bid: int, tricks: int) -> dict[str, int]:
    return {"bid": bid, "tricks": tricks, "made": bid == tricks, "off": abs(bid - tricks)}
