"""What is kept of the lesson on chance."""

from dataclasses import dataclass, field, replace
from typing import Self

from cardkit.classroom.chance.experiment import DEALS, MOST_PUPILS
from cardkit.classroom.classwork import Classwork
from cardkit.core.errors import whole_number
from cardkit.core.words import counted, listed
from cardkit.files.plain_json import Record


@dataclass(frozen=True)
class PupilsDeals:
    guess: int
    deals: int = 0

    def __post_init__(self) -> None:
        whole_number("The number of deals", self.deals, 0, DEALS)


@dataclass(frozen=True)
class Dealt(Classwork):
    """The number of the ``pupil`` at the device, and each number's guess and deals."""

    pupil: int | None = None
    pupils: dict[str, PupilsDeals] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.pupil is not None:
            whole_number("The pupil's number", self.pupil, 1, MOST_PUPILS)

    @property
    def own(self) -> PupilsDeals | None:
        return self.pupils.get(str(self.pupil))

    def with_deals(self, pupil: int | None, now: PupilsDeals) -> Self:
        """Deals are never taken back, so a tab that is behind catches up."""
        ahead = max(now, self.pupils.get(str(pupil), now), key=lambda each: each.deals)
        return replace(self, pupil=pupil, pupils=self.pupils | {str(pupil): ahead})

    @property
    def progress(self) -> str:
        numbers = list(self.pupils) or ([str(self.pupil)] if self.pupil else [])
        return f"{'pupils' if numbers[1:] else 'pupil'} {listed(numbers)}" if numbers else ""

    @classmethod
    def from_old(cls, data: Record, query: str) -> Self:
        # The first release kept one pupil's guess and deals, beside the number.
        old = data.get("pupils", {str(data["pupil"]): data})
        pupils = {
            number: {"guess": each["guess"], "deals": each["deals"]}
            for number, each in old.items()
            if each["guess"] is not None
        }
        return super().from_old({"pupil": data["pupil"], "pupils": pupils}, query)


@dataclass(frozen=True)
class Counted(Classwork):
    sorted: int = 0

    @property
    def progress(self) -> str:
        return f"{counted(self.sorted, 'case')} counted" if self.sorted else ""


@dataclass(frozen=True)
class Tallies(Classwork):
    """As they were typed."""

    tallies: str = ""

    @property
    def progress(self) -> str:
        return self.tallies if len(self.tallies) <= 30 else f"{self.tallies[:30]}…"
