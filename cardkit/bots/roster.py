"""Our bots by name. Each plays any game, by asking that game's descriptor."""

from collections.abc import Callable

from cardkit.bots.kernel import MOVE_STREAM, QUICK_BOTS, Kernel, shrewd
from cardkit.core.chance import Chance, read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.game import Move, View

NAMES = (*QUICK_BOTS, "expert")

STEADY_NOTE = "steady does not adapt to the scoring in force. Use shrewd to see what a rule does."
"""For any report that was made with ``steady``."""

# More than a hint takes: nobody minds an opponent who thinks, as long as it is under a second.
_EXPERT_EFFORT = 1.75

Bot = Callable[[View], object]
"""Any function from a view to a move or its notation."""

_CHEATING_STREAM = MOVE_STREAM + 1


class NamedBot:
    """Call it with a view to get its move."""

    def __init__(self, name: str, seed: int, reneges: bool) -> None:
        self.name = name
        self._seed = seed
        self.reneges = reneges
        self._luck = Chance(seed, MOVE_STREAM)
        self._cheating = Chance(seed, _CHEATING_STREAM)

    def __call__(self, view: View) -> Move:
        game = describe(read_view(view))
        if view.to_act != view.seat:
            why = (
                "The game is over" if view.is_over else f"It is not {view.names[view.seat]}'s turn"
            )
            raise InputError(f"{why}, so the bot has no move. Give it game.view(game.to_act).")
        if self.reneges and game.renege and (cheat := game.renege(view, self._cheating)):
            return cheat
        if self.name == "random":
            return game.random(view, self._luck)
        if self.name == "steady":
            return game.steady(view)
        if self.name == "shrewd":
            return shrewd(view)
        from cardkit.bots.expert import best_move

        return best_move(view, self._seed, _EXPERT_EFFORT)

    def challenge(self, view: View) -> Move | None:
        """A challenge of the card just played, now and then, on what this seat can see."""
        suspect = describe(read_view(view)).challenge
        return suspect(view, self._cheating) if suspect else None

    def __repr__(self) -> str:
        return f"<{self.name} bot>"


def make(name: str = "steady", seed: int | None = 0, *, reneges: bool = False) -> NamedBot:
    """A bot, weakest first: ``"random"``, ``"steady"``, ``"shrewd"`` or ``"expert"``.

    ``shrewd`` and ``expert`` play for the scoring in force, and ``steady`` does not. With
    ``reneges`` a bot sometimes cheats.

    >>> from cardkit import rage
    >>> game = rage.position(hands=["G15 G14", "R2 B3"], trump="G5")
    >>> make("steady")(game.view(0))
    bid 2
    """
    if not isinstance(name, str) or name not in NAMES:
        raise unknown("bot", name, NAMES)
    return NamedBot(name, read_seed(seed), reneges)


def usual_bot(game: object) -> str:
    """The bot that is seated unless another is asked for."""
    return "shrewd" if describe(game).has(Kernel) else "steady"


def read_view(given: object) -> View:
    if not isinstance(given, View):
        raise InputError(f"Expected one seat's view, game.view(seat), not {quoted(given)}.")
    return given
