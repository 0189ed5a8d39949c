"""Computer players. Any function from a view to a move is a bot; ``make`` gives ours."""

from cardkit.bots._bot import make

__all__ = ["make"]
