"""What the projector asks a class about Rage."""

from cardkit.core.parts.classwork import Asking

PART = Asking("trick", lambda event: event.taken.seat, can_be_nobody=True)
