"""How the tabletop moves on: a deal, cards played, a pass, and the end of a round."""

from cardkit.core.cards import Card, Cards, without
from cardkit.core.events import Dealt, Event, GameWon, Scored
from cardkit.core.game import highest
from cardkit.core.tabletop import Hands, put
from cardkit.core.words import counted
from cardkit.own_trumps.engine.cards import DECK, LOWEST
from cardkit.own_trumps.engine.events import (
    CardsPlayed,
    Passed,
    RoundEnded,
    SixHandedOver,
    StackTaken,
)
from cardkit.own_trumps.engine.scoring import itemise
from cardkit.own_trumps.engine.tabletop import Tabletop


def deal(table: Tabletop, hands: Hands, hand_over_sixes: bool) -> tuple[Tabletop, Hands]:
    setting, number = table.setting, table.round + 1
    names, dealer = setting.names, setting.dealer(number)
    size = len(hands[0]) if len(set(map(len, hands))) == 1 else None
    events: list[Event] = [Dealt(setting.book["own.deal"], dealer, names[dealer], number, size)]
    for owner, colour in enumerate(table.trumps if hand_over_sixes else ()):
        six = Card(colour, LOWEST)
        holder = next(seat for seat, hand in enumerate(hands) if six in hand)
        if holder != owner:
            hands = put(hands, holder, without(hands[holder], six))
            hands = put(hands, owner, DECK.sort((*hands[owner], six)))
            rule = setting.book["own.sixes"]
            events.append(SixHandedOver(rule, holder, names[holder], six, owner, names[owner]))
    return Tabletop(
        setting,
        table.trumps,
        table.scores,
        table.sheet,
        table.events.add(*events),
        round=number,
        to_act=setting.left_of(dealer),
        held=tuple(map(len, hands)),
        taken=(0,) * len(names),
    ), hands


def play_cards(table: Tabletop, seat: int, cards: Cards, rule_id: str) -> Tabletop:
    setting = table.setting
    event = CardsPlayed(setting.book[rule_id], seat, setting.names[seat], cards, table.top)
    table = table._replace(events=table.events.add(event), just_taken=None)
    if rule_id == "own.new-stack":
        table = _give_stack_away(table, seat, "own.take")
    stack = table.stack + cards
    return table._replace(
        to_act=setting.left_of(seat),
        held=put(table.held, seat, table.held[seat] - len(cards)),
        stack=stack,
        led=stack[0 if setting.rules.led_colour == "bottom" else -1].colour,
        passes=0,
    )


def pass_turn(table: Tabletop, seat: int) -> Tabletop:
    setting = table.setting
    rule = setting.book["own.pass" if table.held[seat] else "own.empty-hand"]
    event = Passed(rule, seat, setting.names[seat], table.held[seat], table.top, table.led)
    table = table._replace(
        to_act=setting.left_of(seat),
        passes=table.passes + 1,
        events=table.events.add(event),
        just_taken=None,
    )
    table = _give_stack_away(table, seat, "own.pass")
    return _score_round(table) if table.passes == len(setting.names) else table


def _give_stack_away(table: Tabletop, seat: int, rule_id: str) -> Tabletop:
    if not table.stack:
        return table
    names, taker = table.setting.names, table.setting.right_of(seat)
    event = StackTaken(table.setting.book[rule_id], taker, names[taker], table.stack, names[seat])
    return table._replace(
        stack=(),
        taken=put(table.taken, taker, table.taken[taker] + len(table.stack)),
        events=table.events.add(event),
        just_taken=event,
    )


def _score_round(table: Tabletop) -> Tabletop:
    setting, book = table.setting, table.setting.book
    events: list[Event] = [RoundEnded(book["own.round-end"], table.round)]
    rules, tallies = setting.rules_in(table.round), []
    for seat, (taken, left) in enumerate(zip(table.taken, table.held, strict=True)):
        tallies.append(itemise(taken=taken, left=left, players=len(table.held), rules=rules))
        reason = f"took {counted(taken, 'card')}, had {left or 'none'} left"
        events.append(
            Scored(book["own.score"], seat, setting.names[seat], tallies[-1].total, reason)
        )
    scores = tuple(old + new.total for old, new in zip(table.scores, tallies, strict=True))
    is_last = table.round == setting.rounds
    if is_last:
        winners = tuple(setting.names[seat] for seat in highest(scores))
        rule = book["own.tie" if len(winners) > 1 else "own.winner"]
        events.append(GameWon(rule, winners, max(scores)))
    return table._replace(
        to_act=None if is_last else setting.dealer(table.round + 1),
        scores=scores,
        sheet=(*table.sheet, tuple(tallies)),
        events=table.events.add(*events),
    )
