"""What an open bid says of a hand: how likely that bid is, for each step of hand strength.

Nobody knows how a player bids, so three manners are allowed for: like ``shrewd``, roughly like it,
and at random. Earlier rounds, whose cards have all been seen, tell which is whose.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from cardkit.core.cards import Colour
from cardkit.core.tabletop import Setting
from cardkit.rage.engine.cards import EVERY_KIND
from cardkit.rage.engine.events import TrumpNamed, TrumpTurned
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.tabletop import Round
from cardkit.rage.engine.view import View
from cardkit.rage.kernel.lookup import page
from cardkit.rage.kernel.shrewd import MOST_RIVALS, STEP, plain_share
from cardkit.rage.kernel.table import CARD_NUMBERS, chance_to_win

UNIT = 100 * STEP
"""One step of strength, in the units of ``Reading.worth``: ten-thousandths of a trick."""

_BEST_FIT = 10_000
_ROUNDS_REMEMBERED = 9

# For each manner: its share of players, and how closely it keeps to ``shrewd``'s bid. Each trick
# further from that bid is ``cards / (cards + closeness)`` times as likely.
_MANNERS = ((0.6, 80), (0.35, 12), (0.05, 0))

# A position does not say which cards were played before it began. These stand in for them.
_TOOK_A_TRICK, _TOOK_NONE = 5000, 1200


class Reading(NamedTuple):
    """A hand's strength as dealt is ``spent``, for the cards that it has played, plus the
    ``worth`` of each card left. ``fit[strength // UNIT]`` is its weight, which is never 0."""

    worth: list[int]
    spent: int
    fit: list[int]


def readings(view: View) -> dict[int, Reading]:
    """A reading for each other seat whose bid is open."""
    table, found = view._table, {}
    untold = [taken.seat for taken in table.now.tricks if not taken.trick.plays]
    for seat, bid in enumerate(view.bids):
        if bid is None or seat == view.seat:
            continue
        worth = _worth(table.setting, table.now, seat)
        spent = sum(worth[CARD_NUMBERS[each.card]] for each in table.plays if each.seat == seat)
        spent += sum(_TOOK_A_TRICK if taker == seat else _TOOK_NONE for taker in untold)
        manners, usual = _manners(view, seat), _usual_bids(table.setting, table.now, seat)
        by_usual = {
            each: fsum(
                share * _chance(bid, each, table.now.size, closeness // (1 + len(untold)))
                for share, closeness in manners
            )
            for each in set(usual)
        }
        scale = _BEST_FIT / max(by_usual.values())
        found[seat] = Reading(worth, spent, [1 + int(scale * by_usual[each]) for each in usual])
    return found


def _manners(view: View, seat: int) -> list[tuple[float, int]]:
    """``_MANNERS``, with each share multiplied by how well it explains this seat's earlier bids."""
    setting, manners = view._table.setting, list(_MANNERS)
    for finished in view._table.standing.finished[-_ROUNDS_REMEMBERED:]:
        record = finished.record
        worth = _worth(setting, record, seat)
        strength = sum(worth[CARD_NUMBERS[each.card]] for each in record.plays if each.seat == seat)
        usual = _usual_bids(setting, record, seat)[strength // UNIT]
        manners = [
            (share * _chance(record.bids[seat] or 0, usual, record.size, closeness), closeness)
            for share, closeness in manners
        ]
    return manners


@lru_cache(maxsize=4096)
def _chance(bid: int, usual: int, cards: int, closeness: int) -> float:
    """The chance of a bid, where ``shrewd`` would make the ``usual`` one. Whole numbers keep it the
    same on every machine."""
    offs = [abs(each - usual) for each in range(cards + 1)]
    weights: list[int] = [cards**off * (cards + closeness) ** (cards - off) for off in offs]
    return weights[bid] / sum(weights)


def _usual_bids(setting: Setting[Rules], record: Round, seat: int) -> list[int]:
    """What ``shrewd`` would have bid in this seat, by step of strength."""
    rules, size = setting.rules_in(record.number), record.size
    ranked = page(rules, size, len(setting.names))[(size + 1) ** 2 :]
    others = sum(bid or 0 for other, bid in enumerate(record.bids) if other != seat)
    barred = (
        size - others if rules.bids == "uneven" and seat == setting.dealer(record.number) else -1
    )
    return [ranked[at + (ranked[at] == barred)] for at in range(0, len(ranked), 2)]


def _worth(setting: Setting[Rules], record: Round, seat: int) -> list[int]:
    """What each card added to this seat's strength, under the trump that the bids were made for."""
    leads = seat == setting.left_of(setting.dealer(record.number))
    rivals = min(len(setting.names) - 1, MOST_RIVALS)
    return _card_worths(_first_trump(record), rivals, plain_share(record.size, leads))


@lru_cache(maxsize=256)
def _card_worths(trump: Colour | None, rivals: int, share: int) -> list[int]:
    return [
        chance_to_win(card, trump, rivals) * (100 if card.colour in (trump, None) else share)
        for card in EVERY_KIND.cards
    ]


def _first_trump(record: Round) -> Colour | None:
    for aside in record.asides:
        match aside:
            case (0, _, TrumpTurned(card=card)):
                return card.colour if card else None
            case (0, _, TrumpNamed(colour=colour)):
                return colour
    return None
