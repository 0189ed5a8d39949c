"""Learn the card games Rage and Own Trumps, one rule at a time."""

from cardkit.core.errors import IllegalMove, InputError

__all__ = ["IllegalMove", "InputError"]
