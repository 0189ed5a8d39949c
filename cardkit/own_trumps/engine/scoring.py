"""The points for one player's round."""

from cardkit.core.errors import whole_number
from cardkit.core.options import in_round, read_rules
from cardkit.core.tally import Item, Tally
from cardkit.core.words import counted
from cardkit.own_trumps.engine.cards import DECK, FEWEST_PLAYERS, MOST_PLAYERS
from cardkit.own_trumps.engine.formulas import round_points
from cardkit.own_trumps.engine.rules import CLASSIC, Rules


def score(
    *,
    taken: int,
    left: int,
    players: int | None = None,
    round: int | None = None,
    rules: Rules | str | None = None,
) -> int:
    """One player's points for a round, from the cards taken and the cards left in hand.

    A scoring formula needs ``players`` and ``round`` if it uses them.

    >>> score(taken=4, left=2)
    2
    >>> score(taken=9, left=1, rules=Rules(scoring="taken - 3 * left"))
    6
    """
    return itemise(taken=taken, left=left, players=players, round=round, rules=rules).total


def itemise(
    *,
    taken: int,
    left: int,
    players: int | None = None,
    round: int | None = None,
    rules: Rules | str | None = None,
) -> Tally:
    """The same sum as ``score``, line by line. A formula gives one line."""
    rules = read_rules(rules, CLASSIC)
    taken = whole_number("taken", taken, 0, len(DECK.cards))
    left = whole_number(f"With {taken} taken, left", left, 0, len(DECK.cards) - taken)
    if players is not None:
        players = whole_number("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    if round is not None:
        round = whole_number("round", round, 1, rules.rounds)
    summary, took = f"took {taken}, {left} left", f"{counted(taken, 'card')} taken"
    if rules.scoring:
        points = round_points(in_round(rules, round, rules.rounds).scoring, taken, left, players)
        return Tally(summary, (Item(f"{took}, {left} left", points, "own.score"),))
    kept = Item(f"{counted(left, 'card')} left", -left, "own.score")
    return Tally(summary, (Item(took, taken, "own.score"), kept))
