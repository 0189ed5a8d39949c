"""The points for one player's round."""

from collections.abc import Sequence
from functools import lru_cache

from cardkit.core.errors import InputError, whole_number
from cardkit.core.game import highest
from cardkit.core.options import in_round, read_rules
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.tally import Item, Tally
from cardkit.core.words import counted
from cardkit.rage.engine.rules import CLASSIC, Rules

_MOST = 1000


def score(
    *,
    bid: int,
    tricks: int,
    bonus: int = 0,
    mad: int = 0,
    challenges: int = 0,
    cards: int | None = None,
    players: int | None = None,
    round: int | None = None,
    rules: Rules | str | None = None,
) -> int:
    """One player's points for a round.

    ``bonus`` and ``mad`` count cards taken, and ``challenges`` counts challenges lost. ``cards``
    is how many were dealt to each player, which the sweep rule needs. A scoring formula needs
    ``cards``, ``players`` and ``round`` if it uses them.

    >>> score(bid=3, tricks=4, bonus=1)
    4
    >>> score(bid=2, tricks=4, rules=Rules(scoring="10 + bid if made else -off"))
    -2
    """
    return itemise(
        bid=bid,
        tricks=tricks,
        bonus=bonus,
        mad=mad,
        challenges=challenges,
        cards=cards,
        players=players,
        round=round,
        rules=rules,
    ).total


def itemise(
    *,
    bid: int,
    tricks: int,
    bonus: int = 0,
    mad: int = 0,
    challenges: int = 0,
    cards: int | None = None,
    players: int | None = None,
    round: int | None = None,
    rules: Rules | str | None = None,
) -> Tally:
    """The same sum as ``score``, line by line.

    >>> print(itemise(bid=3, tricks=4, bonus=1))
    4 tricks   +4
    bid missed -5
    1 Bonus    +5
    total       4
    """
    rules = read_rules(rules, CLASSIC)
    if cards is not None:
        cards = whole_number("cards", cards, 1, _MOST)
    bid = whole_number("bid", bid, 0, cards or _MOST)
    tricks = whole_number("tricks", tricks, 0, cards or _MOST)
    if players is not None:
        players = whole_number("players", players, 2, len(DEFAULT_NAMES))
    if round is not None:
        round = whole_number("round", round, 1, len(rules.hand_sizes))
    if cards is None and rules.sweep_doubles and tricks >= 2 and not rules.scoring:
        raise InputError("With sweep_doubles the score depends on the cards dealt: give cards=.")
    return tally(
        in_round(rules, round, len(rules.hand_sizes)),
        bid,
        tricks,
        whole_number("bonus", bonus, 0, _MOST),
        whole_number("mad", mad, 0, _MOST),
        whole_number("challenges", challenges, 0, _MOST),
        cards,
        players,
    )


def leaders(rules: Rules, totals: Sequence[int], bids_made: Sequence[int]) -> tuple[int, ...]:
    """The seats that would win if the game ended now."""
    if rules.tie_break == "most_exact_bids":
        return highest(list(zip(totals, bids_made, strict=True)))
    return highest(totals)


def made_points(rules: Rules, bid: int) -> int:
    return rules.exact_points if bid else rules.zero_bid_points


def bid_points(rules: Rules, bid: int, tricks: int, cards: int | None, players: int | None) -> int:
    """The points for the bid and the tricks together, without Bonus, Mad and challenges.
    As for ``tally``, the ``rules`` are those of one round: see ``in_round``."""
    return rules._bid_points(bid, tricks, cards, players)


@lru_cache(maxsize=4096)
def tally(
    rules: Rules,
    bid: int,
    tricks: int,
    bonus: int,
    mad: int,
    challenges: int,
    cards: int | None,
    players: int | None = None,
) -> Tally:
    """The sum itself, for numbers that are known to be sound. Tricks and the bid come first: as
    one item under a formula, and otherwise as two."""
    made = bid == tricks
    rule_id = "rage.score-exact" if made else "rage.score-miss"
    if rules.scoring:
        label = f"bid of {bid} made" if made else f"bid of {bid} missed by {abs(bid - tricks)}"
        items = [Item(label, bid_points(rules, bid, tricks, cards, players), "rage.score-formula")]
    else:
        items = [
            Item(counted(tricks, "trick"), tricks * rules.trick_points, rule_id),
            Item("bid made", made_points(rules, bid), rule_id)
            if made
            else Item("bid missed", rules.miss_points, rule_id),
        ]
        if rules.sweep_doubles and tricks == cards and tricks >= 2:
            items.append(Item("every trick", tricks * rules.trick_points, "rage.sweep"))
    if bonus:
        items.append(Item(f"{bonus} Bonus", bonus * rules.bonus_points, "rage.bonus"))
    if mad:
        items.append(Item(f"{mad} Mad", mad * rules.mad_points, "rage.mad"))
    if challenges:
        label = f"{counted(challenges, 'challenge')} lost"
        items.append(Item(label, challenges * rules.challenge_points, "rage.challenge"))
    return Tally(f"bid {bid}, took {tricks}", tuple(items))
