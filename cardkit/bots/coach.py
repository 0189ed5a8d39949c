"""``Coach``: the contract for a game's hints and reviews in words. ``Kernel`` gives the figures."""

from abc import abstractmethod

from cardkit.core.cards import Cards
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Move


class Coach(Feature[R, G, V]):
    """Explains moves to a learner. A game subclasses it in its own ``coach.py``."""

    module = "coach"
    missing = "There is no coach for {game} yet."

    opponents_slip = False
    """Whether the kernel's play-outs have weaker opponents than ``shrewd``."""

    @abstractmethod
    def advise(self, view: V, move: Move) -> str:
        """One short sentence that tells a child to make this legal move, and what for."""

    @abstractmethod
    def why(self, view: V, move: Move) -> str:
        """One sentence for a legal move, made of facts that the seat can check."""

    def suspects(self, view: V, move: Move) -> str:
        """One sentence on what the hidden cards probably are, if that speaks for the move."""
        return ""

    def penalty(self, view: V, move: Move) -> int:
        """The points that this move loses if it is challenged."""
        return 0

    def missed_bid(self, view: V) -> int | None:
        """The seat's bid in the round that has just ended, if it made one and missed it."""
        return None

    @abstractmethod
    def when(self, view: V) -> str:
        """The moment within its round, such as "trick 3"."""

    @abstractmethod
    def cards(self, move: Move) -> Cards:
        """The cards that a move plays."""

    @abstractmethod
    def one_round(self, view: V) -> R:
        """Rules for a game of just one round like this one."""
