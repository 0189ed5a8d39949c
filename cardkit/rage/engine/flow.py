"""How the tabletop moves on: trump changes, cards are played, tricks are taken, rounds scored."""

from cardkit.core.cards import Card, Cards
from cardkit.core.events import Event
from cardkit.core.tabletop import put
from cardkit.rage.engine.cards import CHANGE, OUT, turn
from cardkit.rage.engine.events import Challenged, ChangeWasted, TrumpCancelled, TrumpTurned
from cardkit.rage.engine.moves import Challenge, Play
from cardkit.rage.engine.scoring import tally
from cardkit.rage.engine.tabletop import Aside, Finished, Round, Standing, Tabletop, Trump
from cardkit.rage.engine.tricks import Taken, Trick, packed

NO_TRICK = Trick()


def note(table: Tabletop, event: Event, trump: Trump) -> Tabletop:
    """Record something that the tricks will not show, and the trump as it leaves it."""
    setting, standing, now, trick, to_act = table
    aside = Aside(len(table.plays), bool(now.tricks) and not trick.plays, event)
    now = now._replace(trump=trump, asides=(*now.asides, aside))
    return Tabletop(setting, standing, now, trick, to_act)


def turn_trump(table: Tabletop, stock: Cards, rule_id: str) -> tuple[Tabletop, Cards]:
    """Put the old trump card, if any, under the stock, and turn a new one."""
    old = table.now.trump
    buried = (old.card,) if old.card else ()
    card, skipped, stock = turn(stock + buried)
    seen = min(len(old.seen) + len(buried) + len(skipped), len(stock))
    trump = Trump(card, False, len(stock), stock[len(stock) - seen :])
    rule = table.setting.book[rule_id if card else "rage.no-trump-card"]
    return note(table, TrumpTurned(rule, card, skipped, old.card), trump), stock


def make_bid(table: Tabletop, seat: int, tricks: int) -> Tabletop:
    setting, now = table.setting, table.now
    bids = now.bids if setting.rules.bids == "hidden" else put(now.bids, seat, tricks)
    now = packed(
        Round, (now.number, now.size, bids, now.bidders_left - 1, now.trump, (), (), now.asides)
    )
    return packed(Tabletop, (setting, table.standing, now, NO_TRICK, setting.left_of(seat)))


def play_card(table: Tabletop, stock: Cards, seat: int, play: Play) -> tuple[Tabletop, Cards]:
    """Add a card to the trick, let it act, and settle the trick if it is the last."""
    setting, now, players = table.setting, table.now, len(table.setting.names)
    if now.challenged and not table.trick.plays:
        now = now._replace(challenged=())
    trick = table.trick.add(seat, play.card, play.declared)
    table = packed(Tabletop, (setting, table.standing, now, trick, (seat + 1) % players))
    if play.card.action:
        table, stock = _act(table, stock, play.card)
    return (table, stock) if len(trick.plays) < players else _take_trick(table, stock)


def _act(table: Tabletop, stock: Cards, card: Card) -> tuple[Tabletop, Cards]:
    trump, rules, book = table.now.trump, table.setting.rules, table.setting.book
    if card == OUT:
        event = TrumpCancelled(book["rage.out"], None if trump.out else trump.card, rules.out_lasts)
        return note(table, event, trump._replace(out=True)), stock
    if card == CHANGE and trump.out and not rules.change_after_out:
        return note(table, ChangeWasted(book["rage.change-after-out"]), trump), stock
    if card == CHANGE:
        return turn_trump(table, stock, "rage.change-after-out" if trump.out else "rage.change")
    return table, stock


def _take_trick(table: Tabletop, stock: Cards) -> tuple[Tabletop, Cards]:
    setting, standing, now, trick, leader = table
    number, size, bids, _, trump, tricks, challenged, asides = now
    colour = trump.colour
    taker = trick.taker(colour, setting.rules)
    tricks += (packed(Taken, (trick, colour, taker)),)
    now = packed(Round, (number, size, bids, 0, trump, tricks, challenged, asides))
    table = packed(Tabletop, (setting, standing, now, NO_TRICK, leader if taker is None else taker))
    if trump.out and setting.rules.out_lasts == "trick" and len(tricks) < size:
        return turn_trump(table, stock, "rage.out")
    return table, stock


def settle_challenge(table: Tabletop, challenge: Challenge, accused_hand: Cards) -> Tabletop:
    """The accused has played nothing since, so the hand still shows whether it held the colour."""
    setting, now = table.setting, table.now
    played = next(p for p in table.latest_trick.plays if p.seat == challenge.seat)
    event = Challenged(
        setting.book["rage.challenge"],
        challenge.by,
        setting.names[challenge.by],
        setting.names[challenge.seat],
        played,
        caught=any(card.colour is played.owed for card in accused_hand),
        points=setting.rules.challenge_points,
    )
    scores = put(table.scores, event.loser, table.scores[event.loser] + event.points)
    table = table._replace(
        standing=table.standing._replace(scores=scores),
        now=now._replace(challenged=(*now.challenged, challenge.seat)),
    )
    return note(table, event, now.trump)


def score_round(table: Tabletop, bids: tuple[int | None, ...]) -> Tabletop:
    """Show the bids and add up the round. Lost challenges have been paid already."""
    setting, standing, now, _, _ = table
    rules, players, lost = setting.rules_in(now.number), len(bids), now.challenges_lost
    tricks, bonus, mad = [0] * players, [0] * players, [0] * players
    for trick, _, taker in now.tricks:
        if taker is not None:
            tricks[taker] += 1
            actions = [played.card.action for played in trick.plays]
            bonus[taker] += actions.count("bonus")
            mad[taker] += actions.count("mad")

    scores, made, tallies = list(standing.scores), list(standing.bids_made), []
    for seat, bid in enumerate(bids):
        points = tally(
            rules, bid or 0, tricks[seat], bonus[seat], mad[seat], lost[seat], now.size, players
        )
        tallies.append(points)
        scores[seat] += points.total - lost[seat] * rules.challenge_points
        made[seat] += bid == tricks[seat]
    if bids != now.bids:
        now = now._replace(bids=bids)
    sheet, finished = (*standing.sheet, tuple(tallies)), (*standing.finished, Finished(now))
    dealer = setting.dealer(now.number + 1) if now.number < setting.rounds else None
    standing = Standing(tuple(scores), tuple(made), sheet, finished)
    return Tabletop(setting, standing, now, NO_TRICK, dealer)
