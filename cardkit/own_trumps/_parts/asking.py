"""What the projector asks a class about Own Trumps."""

from cardkit.core.parts.classwork import Asking

PART = Asking("stack", lambda event: event.seat)
