"""A rule as a value, and a refusal that cites one."""

from dataclasses import dataclass
from enum import StrEnum


class Basis(StrEnum):
    """Where a rule comes from."""

    STATED = "stated"
    INFERRED = "inferred"
    HOUSE = "house"

    @property
    def meaning(self) -> str:
        match self:
            case Basis.STATED:
                return "The written rules say so."
            case Basis.INFERRED:
                return "This is the plainest reading of the written rules."
            case Basis.HOUSE:
                return "The written rules do not say this. It is our ruling, or your house rule."


@dataclass(frozen=True, slots=True)
class Rule:
    """One rule. ``text`` is true under the rule set whose rulebook it came from."""

    id: str
    title: str
    text: str
    basis: Basis

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"

    def __repr__(self) -> str:
        return f"<Rule {self.id}: {self.text}>"


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move may not be made, in a sentence about the cards at hand."""

    rule: Rule
    reason: str

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        return f"<Refusal {self.rule.id}: {self.reason}>"
