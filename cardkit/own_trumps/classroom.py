"""What the projector asks a class about Own Trumps."""

from cardkit.classroom.contracts import Polling
from cardkit.core.events import Event
from cardkit.own_trumps.engine.events import StackTaken
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View


class OwnTrumpsPolling(Polling[Rules, Game, View]):
    prize = "stack"

    def taker(self, event: Event) -> int | None:
        return event.seat if isinstance(event, StackTaken) else None
