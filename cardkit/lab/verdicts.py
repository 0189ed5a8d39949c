"""Three questions about a rule set, each answered yes or no from one measure."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardkit.core.estimate import Estimate

_SKILL_PAYS, _AS_WELL = 1.15, 0.9
"""In fair shares of the wins."""

_ALIVE = 1 / 3
"""Of the comebacks that there would be if the first half counted for nothing."""

_EARLY_CAUTION = 1.5
"""An early answer is looked at again and again, so its interval is widened before it is trusted."""


@dataclass(frozen=True)
class Verdict:
    """The answer is yes when the measure, ``found``, reaches the ``line``. It ``is_final`` when
    every game has been played."""

    question: str
    reason: str
    found: Estimate
    line: float
    is_final: bool
    _may_rise: bool = False

    @property
    def is_yes(self) -> bool:
        return self.found.value >= self.line

    @property
    def is_sure(self) -> bool:
        """Whether luck cannot explain which side of the line it is on."""
        found, caution = self.found, 1 if self.is_final else _EARLY_CAUTION
        reach = found.value - found.low if self.is_yes else found.high - found.value
        is_clear = abs(found.value - self.line) > reach * caution
        return is_clear and (self.is_yes or not self._may_rise)

    @property
    def answer(self) -> str:
        if self.is_sure:
            return "Yes." if self.is_yes else "No."
        if self.is_final:
            return f"Probably{'' if self.is_yes else ' not'}, but these games do not settle it."
        return f"So far, {'yes' if self.is_yes else 'no'}. It is too early to be sure."

    def __str__(self) -> str:
        return f"{self.answer} {self.reason}"


def judge(
    measures: Mapping[str, Estimate], players: int, plan: str, is_final: bool, may_improve: bool
) -> dict[str, Verdict]:
    """By the name of its measure. Until its search is over, the dull ``plan`` ``may_improve``."""
    skill, dull, comebacks = measures["skill"], measures["dull_plan"], measures["comebacks"]
    fair = 1 / players
    return {
        "skill": Verdict(
            "Does skill pay?",
            f"A player who never slips wins {skill.value:.0%} of the games against "
            f"{'ones who sometimes do' if players > 2 else 'one who sometimes does'}. "
            f"A fair share is {fair:.0%}.",
            skill,
            fair * _SKILL_PAYS,
            is_final,
        ),
        "dull_plan": Verdict(
            "Can a dull plan keep up with good players?",
            f"The best that we found wins {dull.value:.0%} of the games, and a fair share is "
            f"{fair:.0%}. It is to {plan}.",
            dull,
            fair * _AS_WELL,
            is_final,
            may_improve,
        ),
        "comebacks": Verdict(
            "Do the last rounds matter?",
            f"{comebacks.value:.0%} of the games are won by a player who was behind at halfway.",
            comebacks,
            (1 - fair) * _ALIVE,
            is_final,
        ),
    }
