"""How the tabletop moves on: trump changes, cards are played, tricks are taken, rounds scored."""

from cardkit.core.cards import Card, Cards
from cardkit.core.events import Event, GameWon, Scored
from cardkit.core.game import highest
from cardkit.core.tabletop import put
from cardkit.core.tally import Tally
from cardkit.core.words import counted
from cardkit.rage._cards import BONUS, CHANGE, MAD, OUT, WILD
from cardkit.rage._events import (
    CardCollected,
    CardPlayed,
    Challenged,
    ChangeWasted,
    TrickTaken,
    TrumpCancelled,
    TrumpTurned,
)
from cardkit.rage._moves import Challenge, Play
from cardkit.rage._scoring import tally
from cardkit.rage._stock import turn
from cardkit.rage._tabletop import Tabletop, Trump
from cardkit.rage._tricks import Played, Taken, Trick


def turn_trump(table: Tabletop, stock: Cards, rule_id: str) -> tuple[Tabletop, Cards]:
    """Put the old trump card, if any, under the stock, and turn a new one."""
    old = table.now.trump
    buried = (old.card,) if old.card else ()
    card, skipped, stock = turn(stock + buried)
    seen = min(len(old.seen) + len(buried) + len(skipped), len(stock))
    trump = Trump(card, False, len(stock), stock[len(stock) - seen :])
    rule = table.setting.book[rule_id if card else "rage.no-trump-card"]
    return _with_trump(table, trump, TrumpTurned(rule, card, skipped, old.card)), stock


def _with_trump(table: Tabletop, trump: Trump, event: Event) -> Tabletop:
    return table._replace(now=table.now._replace(trump=trump), events=table.events.add(event))


def play_card(table: Tabletop, stock: Cards, seat: int, play: Play) -> tuple[Tabletop, Cards]:
    """Add a card to the trick, let it act, and settle the trick if it is the last."""
    setting, now, leads = table.setting, table.now, not table.trick.plays
    trick = table.trick.add(seat, play.card, play.declared)
    played = trick.plays[-1]
    rule = setting.book[_rule_for(table, played)]
    table = table._replace(
        to_act=setting.left_of(seat),
        now=now._replace(challenged=()) if leads and now.challenged else now,
        trick=trick,
        events=table.events.add(CardPlayed(rule, seat, setting.names[seat], played, leads)),
    )
    if play.card.action:
        table, stock = _act(table, stock, play.card)
    if len(trick.plays) < len(setting.names):
        return table, stock
    table = _take_trick(table)
    now = table.now
    if now.trump.out and setting.rules.out_lasts == "trick" and len(now.tricks) < now.size:
        return turn_trump(table, stock, "rage.out")
    return table, stock


def _rule_for(table: Tabletop, played: Played) -> str:
    """The rule behind a card as the table sees it, so the same for a renege as for a void."""
    if played.card == WILD:
        return "rage.wild" if played.counts_as.colour else "rage.last-wild"
    if played.card.colour and not table.trick.plays:
        return "rage.next-lead" if table.now.tricks else "rage.lead"
    if played.owed is None:
        return "rage.action-lead"
    if played.card.colour:
        return "rage.follow" if played.card.colour is played.owed else "rage.void"
    return "rage.no-win" if played.card in (BONUS, MAD) else "rage.no-colour"


def _act(table: Tabletop, stock: Cards, card: Card) -> tuple[Tabletop, Cards]:
    trump, rules, book = table.now.trump, table.setting.rules, table.setting.book
    if card == OUT:
        event = TrumpCancelled(book["rage.out"], None if trump.out else trump.card, rules.out_lasts)
        return _with_trump(table, trump._replace(out=True), event), stock
    if card == CHANGE and trump.out and not rules.change_after_out:
        return _with_trump(table, trump, ChangeWasted(book["rage.change-after-out"])), stock
    if card == CHANGE:
        return turn_trump(table, stock, "rage.change-after-out" if trump.out else "rage.change")
    return table, stock


def _take_trick(table: Tabletop) -> Tabletop:
    setting, now, trick = table.setting, table.now, table.trick
    rules, trump = setting.rules, now.trump.colour
    best = trick.best(trump, rules)
    taken = Taken(trick, trump, best.seat if best else trick.taker(trump, rules))
    leader = trick.plays[0].seat if taken.seat is None else taken.seat
    name = setting.names[leader]
    events: list[Event] = [TrickTaken(setting.book[_why_taken(taken, best)], name, taken, best)]
    for played in trick.plays:
        if taken.seat is not None and played.card in (BONUS, MAD):
            worth = rules.bonus_points if played.card == BONUS else rules.mad_points
            rule = setting.book[f"rage.{played.card.action}"]
            events.append(CardCollected(rule, leader, name, played.card, worth))
    return table._replace(
        to_act=leader,
        now=now._replace(tricks=(*now.tricks, taken)),
        trick=Trick(),
        events=table.events.add(*events),
    )


def _why_taken(taken: Taken, best: Played | None) -> str:
    if best is None:
        return "rage.colourless"
    if [played.counts_as for played in taken.trick.plays].count(best.counts_as) > 1:
        return "rage.wild-tie"
    return "rage.win-trump" if best.counts_as.colour is taken.trump else "rage.win-led"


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
    loser = event.loser
    return table._replace(
        now=now._replace(
            challenged=(*now.challenged, challenge.seat),
            challenges_lost=put(now.challenges_lost, loser, now.challenges_lost[loser] + 1),
        ),
        scores=put(table.scores, loser, table.scores[loser] + event.points),
        events=table.events.add(event),
    )


def score_round(table: Tabletop, bids: tuple[int, ...]) -> Tabletop:
    """Show the bids and add up the round. After the last one, name the winner."""
    setting, now = table.setting, table.now
    tallies, events = [], []
    scores, made = list(table.scores), list(table.bids_made)
    for seat, bid in enumerate(bids):
        tricks = now.taken_by(seat)
        cards = [played.card for trick in tricks for played in trick.plays]
        counts = (len(tricks), cards.count(BONUS), cards.count(MAD), now.challenges_lost[seat])
        tallies.append(tally(setting.rules, bid, *counts, now.size))
        scored = _scored(table, seat, tallies[-1], bid, len(tricks))
        events += scored
        scores[seat] += sum(event.points for event in scored)
        made[seat] += bid == len(tricks)
    table = table._replace(
        to_act=setting.dealer(table.round + 1),
        now=now._replace(bids=bids),
        scores=tuple(scores),
        sheet=(*table.sheet, tuple(tallies)),
        bids_made=tuple(made),
        events=table.events.add(*events),
    )
    return table if table.round < setting.rounds else _finish(table)


def _scored(table: Tabletop, seat: int, points: Tally, bid: int, tricks: int) -> list[Scored]:
    book, name = table.setting.book, table.setting.names[seat]
    for_tricks, for_bid, *extras = points.items
    reason = f"made a bid of {bid}" if bid == tricks else f"bid {bid} but took {tricks}"
    first = Scored(book[for_bid.rule_id], seat, name, for_tricks.points + for_bid.points, reason)
    return [first] + [
        Scored(book[item.rule_id], seat, name, item.points, f"took {item.label}")
        for item in extras
        if item.rule_id != "rage.challenge"  # Those were paid at once.
    ]


def _finish(table: Tabletop) -> Tabletop:
    winners, tied = table.leaders(), highest(table.scores)
    made = counted(table.bids_made[winners[0]], "bid")
    event = GameWon(
        table.setting.book["rage.tie" if len(tied) > 1 else "rage.winner"],
        tuple(table.setting.names[seat] for seat in winners),
        max(table.scores),
        f", with {made} made to break the tie" if winners != tied else "",
    )
    return table._replace(to_act=None, events=table.events.add(event))
