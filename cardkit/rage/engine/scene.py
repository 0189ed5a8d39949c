"""Rage's scene: what its cards show, what one seat sees, and what each click means.

A move that takes several clicks keeps its steps in ``picked``: ``("refused", "G7")`` offers a
renege, and ``("wild",)`` or ``("renege wild",)`` asks for a colour and then, with it, a number.
"""

from dataclasses import replace

from cardkit.core.cards import Card, Colour
from cardkit.core.scene import (
    Choice,
    Click,
    Face,
    Fact,
    Picked,
    Pile,
    Player,
    Scene,
    Spot,
    between_rounds,
    number_face,
)
from cardkit.core.words import capital, counted, signed, signed_points
from cardkit.rage.engine.cards import BONUS, HIGHEST_WILD, MAD, WILD
from cardkit.rage.engine.legality import legal_bids
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.tricks import Played
from cardkit.rage.engine.view import View

_Asking = tuple[str, tuple[Choice, ...]]

_BACK = Choice("Take it back", Click(), quiet=True)
_ICONS = {
    "wild": "M12 2l2.9 6.6 7.1.7-5.4 4.8 1.6 7-6.2-3.7-6.2 3.7 1.6-7L2 9.3l7.1-.7z",
    "change": "M4 10a8 8 0 0 1 15-2M19 3v5h-5M20 14a8 8 0 0 1-15 2M5 21v-5h5",
    "out": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M5.6 5.6l12.8 12.8",
    "bonus": "M4 12v9h16v-9M2 8h20v4H2zM12 8v13M12 8C6 8 6 2 9 3s3 5 3 5 0-4 3-5 3 5-3 5",
    "mad": "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20M7 8l3.5 2M17 8l-3.5 2M8 17q4-4 8 0",
}


def face(card: Card, rules: Rules) -> Face:
    if card.colour:
        return number_face(card)
    does = {
        "wild": "any card",
        "change": "new trump",
        "out": "no trump",
        "bonus": signed_points(rules.bonus_points),
        "mad": signed_points(rules.mad_points),
    }
    title = card.action.title()
    return Face(title, title=title, does=does[card.action], icon=_ICONS[card.action])


def played_face(played: Played, rules: Rules) -> Face:
    """A card on the table, where a Wild shows what it counts as."""
    plain, declared = face(played.card, rules), played.declared
    if not declared:
        return plain
    name = f"Wild as {declared.name}"
    return replace(plain, name=name, colour=declared.colour, number=declared.number)


def scene(view: View, picked: Picked = ()) -> Scene:
    prompt, choices = _asking(view, picked)
    cards = counted(view.cards_dealt, "card")
    return Scene(
        title=f"Rage · round {view.round} of {view.rounds}"
        if view.rounds > 1
        else f"Rage · {cards}",
        seat=view.seat,
        facts=_facts(view),
        players=tuple(_player(view, seat) for seat in range(len(view.names))),
        piles=(_trump(view), _trick(view)),
        hand=tuple(_in_hand(view, place, picked) for place in range(len(view.hand))),
        prompt=prompt,
        choices=choices,
        interruptions=tuple(
            Choice(f"Challenge {view.names[move.seat]}", Click(str(move)))
            for move in view.out_of_turn_moves()
        ),
    )


def _facts(view: View) -> tuple[Fact, ...]:
    trump = Fact("Trump", view.trump or "none", view.trump)
    if view.is_bidding and view.rules.bids != "hidden":
        total = sum(bid or 0 for bid in view.bids)
        return trump, Fact("Bids so far", f"{total} of {view.cards_dealt}")
    if view.is_bidding or view.round_is_over:
        return (trump,)
    led = view.led_colour
    facts = [trump, Fact("Led", led or "nothing yet", led)]
    if view.winning is not None:
        facts.append(Fact("Winning", view.names[view.winning], spare=True))
    return tuple(facts)


def _player(view: View, seat: int) -> Player:
    now, rules = view._table.now, view.rules
    bid, taken = view.bids[seat], now.taken_by(seat)
    has_bid = (seat - view.dealer - 1) % len(view.names) < len(view.names) - now.bidders_left
    facts = [Fact("Bid", str(bid) if bid is not None else "secret" if has_bid else "?")]
    if not view.is_bidding:
        facts.append(Fact("Took", str(len(taken)), good=len(taken) == bid))
    for card, points in ((BONUS, rules.bonus_points), (MAD, rules.mad_points)):
        if copies := sum(trick.copies(card) for trick in taken):
            facts.append(Fact(card.action.title(), signed(copies * points)))
    return Player(
        view.names[seat],
        view.cards_held[seat],
        view.scores[seat],
        tuple(facts),
        to_act=seat == view.to_act and not view.round_is_over,
        dealer=seat == view.dealer,
    )


def _trump(view: View) -> Pile:
    if card := view.trump_card:
        return Pile("Trump", (Spot(face(card, view.rules), key=str(card)),))
    if colour := view.trump:
        return Pile("Trump", (Spot(Face(colour.value, colour)),))
    return Pile("Trump", note="Cancelled by Out" if view._table.now.trump.out else "No trump")


def _trick(view: View) -> Pile:
    trick, taker, label, note = view._table.latest_trick, view.winning, "Trick", ""
    if trick.plays and not view.trick:
        taker, label = view._table.now.tricks[-1].seat, "Last trick"
        note = "Taken by nobody" if taker is None else f"Taken by {view.names[taker]}"
    spots = tuple(
        Spot(
            played_face(played, view.rules),
            key=_key(played.card, played.seat),
            seat=played.seat,
            caption=view.names[played.seat],
            winning=played.seat == taker,
        )
        for played in trick.plays
    )
    return Pile(label, spots, note, main=True)


def _key(card: Card, seat: int, copy: int = 0) -> str:
    return str(card) if card.colour else f"{card}-{seat}-{copy}"


def _in_hand(view: View, place: int, picked: Picked) -> Spot:
    card = view.hand[place]
    copy = view.hand[:place].count(card)
    playing = bool(view.playable)
    declared = card == WILD and not view._table.trick.bars_wild(view.rules)
    click = None
    if declared and card in view.playable:
        click = Click(picked=("wild",))
    elif view.to_act == view.seat:
        can_renege = playing and (declared or card != WILD)
        click = Click(str(card), ("refused", str(card)) if can_renege else ())
    return Spot(
        face(card, view.rules),
        key=_key(card, view.seat, copy),
        click=click,
        barred=playing and card not in view.playable,
        picked=card == WILD and not copy and picked[:1] in (("wild",), ("renege wild",)),
    )


def _asking(view: View, picked: Picked) -> _Asking:
    if view.to_act is None or view.round_is_over:
        return between_rounds(view)
    name = view.names[view.to_act]
    if view.to_act != view.seat:
        return f"{name} is {'bidding' if view.is_bidding else 'playing'}.", ()
    if view.is_bidding:
        allowed = legal_bids(view._table)
        return "How many tricks will you take?", tuple(
            Choice(str(bid), Click(f"bid {bid}"), barred=bid not in allowed)
            for bid in range(view.cards_dealt + 1)
        )
    return _asking_for_a_card(view, picked)


def _asking_for_a_card(view: View, picked: Picked) -> _Asking:
    prompt = "Your turn: play a card." if view.trick else "Your lead: play any card."
    match picked:
        case ("refused", card):
            click = Click(picked=("renege wild",)) if card == "wild" else Click(f"renege {card}")
            return prompt, (Choice("Renege: play it anyway", click, quiet=True),)
        case (wild,):
            colours = (Choice(capital(c), Click(picked=(wild, c.value)), c) for c in Colour)
            return "Which colour is your Wild?", (*colours, _BACK)
        case (wild, name):
            colour = Colour(name)
            numbers = (
                Choice(str(number), Click(f"{wild}={Card(colour, number)}"), colour)
                for number in range(HIGHEST_WILD + 1)
            )
            return f"Which number is your {colour} Wild?", (*numbers, _BACK)
    return prompt, ()
