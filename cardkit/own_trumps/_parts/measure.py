"""What to watch in Own Trumps when two rule sets are compared."""

from cardkit.core.parts.measure import Measure

PART = Measure("Cards left in a hand", lambda rounds: rounds["left"])
