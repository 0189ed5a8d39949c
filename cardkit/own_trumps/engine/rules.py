"""Own Trumps' options."""

from dataclasses import dataclass

from cardkit.core.options import RuleSet, option
from cardkit.draw.pictures import PicturedRules


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(PicturedRules, RuleSet):
    """A rule set for Own Trumps. The defaults are ``classic``.

    >>> Rules(after_pass="any")
    Rules(after_pass='any')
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


CLASSIC = Rules()
