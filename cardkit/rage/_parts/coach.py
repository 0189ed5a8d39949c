"""Rage, as the coach knows it."""

from dataclasses import replace

from cardkit.core.parts.coaching import Coach
from cardkit.rage._game import Game, start
from cardkit.rage._moves import Play
from cardkit.rage._parts.reasons import why
from cardkit.rage._rulebook import book
from cardkit.rage._view import View


def _when(view: View) -> str:
    return "the bid" if view.is_bidding else f"trick {view.cards_dealt - len(view.hand) + 1}"


def _up_to(game: Game, rounds: int) -> Game:
    rules = game.rules.replace(hand_sizes=game.rules.hand_sizes[:rounds])
    setting = replace(game._table.setting, rules=rules, rounds=rounds, book=book(rules))
    return start(setting, game._script._replace(layouts=game._script.layouts[:rounds]))


PART = Coach(
    why=why,
    when=_when,
    cards=lambda move: (move.card,) if isinstance(move, Play) else (),
    one_round=lambda view: view.rules.replace(hand_sizes=(view.cards_dealt,)),
    up_to=_up_to,
)
