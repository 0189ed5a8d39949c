"""What to watch in Rage when two rule sets are compared."""

from cardkit.core.parts.measure import Measure

PART = Measure("Bids made", lambda rounds: rounds["bid"] == rounds["tricks"])
