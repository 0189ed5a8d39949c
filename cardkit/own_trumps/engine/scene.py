"""Own Trumps as one seat sees it, and what each click means.

``picked`` holds the first card of a two-card action while the second is chosen.
"""

from cardkit.core.cards import Card
from cardkit.core.scene import (
    Choice,
    Click,
    Fact,
    Picked,
    Pile,
    Player,
    Scene,
    Spot,
    between_rounds,
    number_face,
)
from cardkit.core.words import counted
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.legality import actions, legal_plays
from cardkit.own_trumps.engine.moves import PASS, Play
from cardkit.own_trumps.engine.view import View

BEFORE_NEW_STACKS = frozenset(
    f"own.{name}"
    for name in ("lead", "beat", "trumps", "trump", "trump-any-rank", "trump-needs-two")
)
_FIRST_RULES = frozenset(
    f"own.{name}" for name in ("lead", "beat", "pass", "round-end", "score", "winner")
)


def scene(view: View, picked: Picked = ()) -> Scene:
    playing = view.to_act == view.seat and not view.round_is_over
    plays = legal_plays(view._table, view.hand) if playing else ()
    first = DECK.read(picked[0]) if picked and playing else None
    prompt, choices = _asking(view, plays, first)
    led = view.led_colour
    return Scene(
        title="Own Trumps" + (f" · round {view.round} of {view.rounds}" if view.rounds > 1 else ""),
        seat=view.seat,
        facts=(Fact("Last led", led or "nothing yet", led),),
        players=tuple(_player(view, seat) for seat in range(len(view.names))),
        piles=_piles(view),
        hand=tuple(_in_hand(view, card, plays, first) for card in view.hand),
        prompt=prompt,
        choices=choices,
    )


def _player(view: View, seat: int) -> Player:
    trump = view.trumps[seat]
    return Player(
        view.names[seat],
        view.cards_held[seat],
        view.scores[seat],
        (Fact("Trump", trump, trump), Fact("Took", str(view.cards_taken[seat]))),
        to_act=seat == view.to_act and not view.round_is_over,
        dealer=seat == view.dealer,
    )


def _piles(view: View) -> tuple[Pile, ...]:
    owner = view._table.setting.right_of(view.actor)
    spots = tuple(
        Spot(number_face(card), key=str(card), seat=owner, winning=card == view.stack[-1])
        for card in view.stack
    )
    note = f"{counted(len(spots), 'card')}, {view.names[owner]} on top" if spots else "Empty"
    stack = Pile("Stack", spots, note, main=True, stacked=True)
    if not (taken := view._table.just_taken):
        return (stack,)
    gone = tuple(Spot(number_face(card), key=str(card)) for card in taken.cards)
    note = f"{counted(len(gone), 'card')} to {taken.name}"
    return Pile("Old stack", gone, note, stacked=True), stack


def _in_hand(view: View, card: Card, plays: tuple[Play, ...], first: Card | None) -> Spot:
    face, key = number_face(card), str(card)
    if not plays:
        return Spot(face, key)
    if card == first:
        return Spot(face, key, click=Click(), picked=True)
    if first:
        pair = Play((first, card))
        return Spot(face, key, click=Click(str(pair), (str(first),)), barred=pair not in plays)
    starts = [play for play in plays if play.cards[:1] == (card,)]
    if any(len(play.cards) == 2 for play in starts):
        return Spot(face, key, click=Click(picked=(key,)))
    return Spot(face, key, click=Click(_likely_meant(view, card)), barred=not starts)


def _likely_meant(view: View, card: Card) -> str:
    """The move to try for a card that starts no legal pair, so that a refusal answers the real
    question: on its own if it could beat the top card, otherwise as the start of a pair."""
    table = view._table
    partner = next((c for c in view.hand if c.colour is card.colour and c != card), None)
    alone = table.opens_with_one or (table.top and table.top.colour is card.colour)
    return str(card if alone or not partner else Play((card, partner)))


def _asking(
    view: View, plays: tuple[Play, ...], first: Card | None
) -> tuple[str, tuple[Choice, ...]]:
    if view.to_act is None or view.round_is_over:
        return between_rounds(view)
    name = view.names[view.to_act]
    if not plays:
        return f"{name} is playing.", ()
    if first:
        back = Choice("Take it back", Click(), quiet=True)
        does = "trumps" if first.colour is view.trump else "starts a new stack"
        prompt = f"With a second card on top, {first.name} {does}. Pick that card."
        if Play((first,)) in plays:
            return prompt, (Choice(f"Play {first.name} alone", Click(str(first))), back)
        return prompt, (back,)
    passing = (Choice("Pass", Click("pass"), barred=PASS not in plays),)
    if view._table.opens_with_one and view.hand:
        return "Your turn: start a stack with any one card.", passing
    return "Your turn: play, or pass if you cannot.", passing


def is_before_trumping(topics: frozenset[str]) -> bool:
    """Whether a puzzle on these rules is for someone who knows only how to beat a card."""
    return topics <= _FIRST_RULES and not topics.isdisjoint({"own.beat", "own.winner"})


def why_not_either(game: Game, move: str, topics: frozenset[str]) -> str:
    """Why a clicked card can be played in none of the three ways."""
    play, seat = game._read(move), game.actor
    if not isinstance(play, Play) or len(play.cards) != 1 or not game.stack:
        return ""
    card, hand, trump = play.cards[0], game.hands[seat], game.trumps[seat]
    starts = (cards[0] for cards, _ in actions(game._table, hand))
    if card not in hand or card.colour is trump or card in starts:
        return ""
    if is_before_trumping(topics):
        return ""
    if topics and topics <= BEFORE_NEW_STACKS:
        return f"It cannot trump either: your trump is {trump}."
    if card.colour is game.led_colour:
        return f"It cannot start a new stack either: {card.colour} is the colour last led."
    return f"It cannot start a new stack either: you have no higher {card.colour} to put on top."
