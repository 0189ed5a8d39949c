"""Own Trumps, as the coach knows it."""

from dataclasses import replace

from cardkit.core.parts.coaching import Coach
from cardkit.core.words import counted
from cardkit.own_trumps._game import Game, start
from cardkit.own_trumps._parts.reasons import why
from cardkit.own_trumps._rulebook import book


def _up_to(game: Game, rounds: int) -> Game:
    rules = game.rules.replace(rounds=rounds)
    setting = replace(game._table.setting, rules=rules, rounds=rounds, book=book(rules))
    return start(setting, game.trumps, game._script._replace(deals=game._script.deals[:rounds]))


PART = Coach(
    why=why,
    when=lambda view: f"{counted(len(view.hand), 'card')} in hand",
    cards=lambda move: move.cards,
    one_round=lambda view: view.rules.replace(rounds=1),
    up_to=_up_to,
    opponents_slip=True,
)
