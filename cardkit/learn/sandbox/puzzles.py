"""A puzzle made in the sandbox: its check, and the Python that makes it in a notebook."""

import json
from random import Random

import cardkit.learn
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.play.sandbox.codes import SharedPosition
from cardkit.play.sandbox.contract import sandboxing

MOST_CARDS = 6
"""In the solver's hand, for a goal that is checked by trying every way to play the round out."""

_MOST_MOVES = 25_000
_SAMPLE_LINES = 12
_QUICK_GOALS = ("play_well", "play_legally", "choose_legal_cards", "take_it", "give_it_away")


def make_puzzle(position: SharedPosition) -> Puzzle:
    """Raises InputError unless the position's goal can be met."""
    game = position.game
    if game.round_is_over:
        raise InputError("The round is over. Step back to the move that the puzzle should ask for.")
    seat = game.actor
    held = len(game.view(seat).hand)
    if position.goal not in _QUICK_GOALS and held > MOST_CARDS:
        raise InputError(
            f"This goal is for hands of up to {MOST_CARDS} cards, and {game.names[seat]} "
            f"holds {held}. Play some cards first, or choose another goal."
        )
    if position.goal not in _QUICK_GOALS and _moves_to_check(game, seat) > _MOST_MOVES:
        raise InputError(
            "There are too many ways to play this round out for this goal to be checked. "
            "Play some cards first, or choose another goal."
        )
    return Puzzle(
        game, sandboxing(game).goals[position.goal], getattr(cardkit.learn, position.goal)
    )


def _moves_to_check(position: Game, seat: int) -> int:
    """About how many moves all of a seat's ways to play the round out hold, from a few of them.

    Each move counts once for every way to have got there. The answer is the same on every device.
    """
    chance, steady, moves = Random(0), describe(position).steady, 0
    for _ in range(_SAMPLE_LINES):
        game, ways = position, 1
        while not game.round_is_over:
            if game.to_act == seat:
                legal = game.legal_moves()
                game, ways = game.play(legal[int(chance.random() * len(legal))]), ways * len(legal)
            else:
                game = game.play(steady(game.view(game.actor)))
            moves += ways
    return moves // _SAMPLE_LINES


def puzzle_python(position: SharedPosition) -> str:
    """The lines for a notebook's cell.

    >>> from cardkit import rage
    >>> from cardkit.play.sandbox.codes import shared
    >>> game = rage.position(["R7", "R9"], "green", bids=[0, 1]).play("R7")
    >>> print(puzzle_python(shared(game)._replace(goal="take_it")))
    from cardkit import rage
    from cardkit.learn import take_it
    from cardkit.widgets import Puzzle
    <BLANKLINE>
    game = rage.position(
        hands=["R7", "R9"],
        trump="green",
        bids=[0, 1],
    ).play("R7")
    Puzzle(game, ask="Take this trick.", goal=take_it)
    """
    draft, later, goal = position
    package, form = describe(draft.rules).name, sandboxing(draft.rules)
    arguments, moves = form.call(draft)

    def written(value: object) -> str:
        if isinstance(value, RuleSet):
            return f"{package}.{value!r}"
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)

    played = ", ".join(map(written, (*moves, *later)))
    lines = [
        f"from cardkit import {package}",
        f"from cardkit.learn import {goal}",
        "from cardkit.widgets import Puzzle",
        "",
        f"game = {package}.position(",
        *(f"    {name}={written(value)}," for name, value in arguments.items()),
        f").play({played})" if played else ")",
        f"Puzzle(game, ask={written(form.goals[goal])}, goal={goal})",
    ]
    return "\n".join(lines)
