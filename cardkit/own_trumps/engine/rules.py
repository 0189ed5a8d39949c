"""Own Trumps' options."""

from dataclasses import dataclass

from cardkit.core.options import RuleSet, formula_option, in_round, option
from cardkit.draw.pictures import PicturedRules
from cardkit.own_trumps.engine.formulas import LANGUAGE, check_formula, round_points


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(PicturedRules, RuleSet):
    """A rule set for Own Trumps. The defaults are ``classic``.

    >>> Rules(after_pass="any")
    Rules(after_pass='any')

    ``scoring`` is a formula for a round's points. It may use ``taken``, ``left``, ``players``,
    ``round`` and ``rounds``.
    """

    trump_must_beat_own_colour: bool = option(
        False, "A trump must beat its own colour", "own.trump-any-rank"
    )
    lone_trump: bool = option(False, "A last trump may go alone", "own.trump-needs-two")
    led_colour: str = option(
        "bottom", "Card that sets the led colour", "own.led-colour", choices=("bottom", "top")
    )
    free_pass: bool = option(False, "Pass whenever you like", "own.pass")
    after_pass: str = option(
        "pair", "After a pass, start with", "own.after-pass", choices=("pair", "any")
    )
    rounds: int = option(3, "Rounds", "own.rounds", low=1, high=100)
    scoring: str = formula_option("own.score", LANGUAGE)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scoring:
            check_formula(self.scoring, self.rounds)
            if "round" in self.scoring.lower():  # Any deal may be a position: round 1 of 1.
                check_formula(self.scoring, 1)

    def _worked_scores(self) -> tuple[tuple[str, int], ...]:
        uses, last = LANGUAGE.uses(self.scoring), in_round(self, self.rounds, self.rounds)
        table = ", 3 players" if "players" in uses else ""
        table += f", in round {self.rounds}" if "round" in uses else ""
        return tuple(
            (f"Took {taken}, {left} left{table}", round_points(last.scoring, taken, left, 3))
            for taken, left in ((12, 0), (14, 5), (2, 4))
        )


CLASSIC = Rules()
