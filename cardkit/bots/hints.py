"""A hint: the expert's ranking of the moves, and a reason that a learner can check."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardkit.bots.coach import Coach
from cardkit.bots.expert import Outlook, evaluate
from cardkit.bots.kernel import Kernel
from cardkit.bots.roster import read_view
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Move, View
from cardkit.core.scene import Face
from cardkit.core.words import capital, listed

if TYPE_CHECKING:
    from markupsafe import Markup

Z_95 = 1.96
TRIFLE = 1.0
"""A gap in points that is too small to matter, however well it is measured."""

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class RankedMove:
    """``points`` are those expected from the round; in Own Trumps, the lead over the average
    opponent. ``margin`` is their 95% margin of error. ``chance`` is that of making the bid, in a
    game that has one. A ``close`` move cannot be told from the best."""

    move: Move
    points: float
    margin: float
    chance: float | None
    close: bool


@dataclass(frozen=True, repr=False)
class Hint:
    """``options`` are best first, and ``why`` is one sentence for the best."""

    options: tuple[RankedMove, ...]
    why: str
    _view: View
    _deals: int

    @property
    def move(self) -> Move:
        return self.options[0].move

    @property
    def is_close(self) -> bool:
        """Whether another move is about as good as the best."""
        return any(option.close for option in self.options)

    @property
    def html(self) -> Markup:
        """The hint as a table shows it."""
        from cardkit.draw.templating import render

        return render(
            "bots/hint.html",
            hint=self,
            headline=self._headline(),
            faces=lambda move: faces(self._view, move),
            rivalry=is_rivalry(self._view),
            deals=self._deals,
        )

    def _headline(self) -> str:
        close = [option.move.label for option in self.options if option.close]
        if not close:
            return f"{capital(self.move.label)}."
        others = listed(close, "or") if len(close) < _MOST_NAMED else f"{close[0]}, among others"
        return f"{capital(self.move.label)}. It is a close call: you could also {others}."

    def _rows(self) -> list[str]:
        unit = "lead" if is_rivalry(self._view) else "points"
        width = max(len(option.move.label) for option in self.options)
        return [
            f"{option.move.label:{width}}  {unit} {option.points:z5.1f}"
            + ("" if option.chance is None else f", bid made {option.chance:.0%}")
            + (" (close)" if option.close else "")
            for option in self.options
        ]

    def __repr__(self) -> str:
        return "\n".join([self._headline(), self.why, *self._rows()])

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import text_still

        rows = [("", cards)] if (cards := faces(self._view, self.move)) else []
        return str(text_still(self._headline(), [self.why, *map(capital, self._rows())], rows))


def hint(view: View) -> Hint:
    """Advice for the seat to act, from what it has seen. The same view gives the same hint.

    >>> from cardkit import rage
    >>> game = rage.position(["R9 B1", "R8 R12"], trump="G5", bids=[1, 0]).play("R9")
    >>> advice = hint(game.view(1))
    >>> advice.move, advice.is_close
    (R8, False)
    >>> advice.why
    'You bid 0 and have no trick yet, and red 8 stays under red 9.'
    """
    coach = coach_for(read_view(view))
    if view.round_is_over:
        raise InputError(f"Round {view.round} is over, so there is no move to give a hint for.")
    if view.to_act != view.seat:
        name = view.names[view.seat]
        raise InputError(f"It is not {name}'s turn. Ask for hint(game.view(game.to_act)).")
    outlooks = evaluate(view)
    options = tuple(_option(each, outlooks[0]) for each in outlooks)
    return Hint(options, coach.why(view, options[0].move), view, outlooks[0].deals)


def _option(outlook: Outlook, best: Outlook) -> RankedMove:
    assert outlook.move is not None
    # A move that dropped out early has a wide margin only because it was not worth measuring.
    doubt = Z_95 * outlook.behind_error if outlook.deals == best.deals else 0
    close = outlook is not best and outlook.behind < max(TRIFLE, doubt)
    return RankedMove(outlook.move, outlook.value, Z_95 * outlook.value_error, outlook.made, close)


def has_coach(game: object) -> bool:
    return describe(game).has(Coach) and describe(game).has(Kernel)


def can_hint(view: View) -> bool:
    return view.to_act == view.seat and not view.round_is_over and has_coach(view)


def coach_for(game: object) -> Coach[Any, Any, Any]:
    if not has_coach(game):
        raise InputError(Coach.missing.format(game=describe(game).title))
    return describe(game).feature(Coach)


def is_rivalry(game: object) -> bool:
    """Whether moves are judged by the lead over the average opponent, and not by points alone."""
    return describe(game).feature(Kernel).rivalry


def faces(view: View, move: Move) -> list[Face]:
    return [describe(view).face(card, view.rules) for card in coach_for(view).cards(move)]
