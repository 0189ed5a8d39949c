"""A score together with its reasons."""

from dataclasses import dataclass

from cardkit.core.words import signed


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    points: int
    rule_id: str


@dataclass(frozen=True, slots=True, repr=False)
class Tally:
    """One player's points for one round. ``summary`` is what a score sheet notes beside them."""

    summary: str
    items: tuple[Item, ...]

    @property
    def total(self) -> int:
        return sum(item.points for item in self.items)

    def __repr__(self) -> str:
        rows = [(item.label, signed(item.points)) for item in self.items]
        rows.append(("total", str(self.total)))
        width = max(len(label) + len(points) for label, points in rows) + 1
        return "\n".join(label + points.rjust(width - len(label)) for label, points in rows)


ScoreSheet = tuple[tuple[Tally, ...], ...]
"""For each finished round, a tally for each seat."""
