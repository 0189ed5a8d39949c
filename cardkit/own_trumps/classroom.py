"""What the projector asks a class about Own Trumps."""

from cardkit.classroom.contracts import Polling

ASKING_PART = Polling("stack", lambda event: event.seat)
