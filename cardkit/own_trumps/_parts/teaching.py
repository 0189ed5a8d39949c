"""How Own Trumps explains itself in a puzzle."""

from dataclasses import replace

from cardkit.core.cards import Card
from cardkit.core.events import Event
from cardkit.core.parts.teaching import Taking, Teaching
from cardkit.core.scene import Pile, Scene, Spot, number_face
from cardkit.core.words import capital, counted
from cardkit.own_trumps._events import CardsPlayed, StackTaken
from cardkit.own_trumps._game import Game
from cardkit.own_trumps._legality import actions
from cardkit.own_trumps._moves import Play
from cardkit.own_trumps._parts import hands_on
from cardkit.own_trumps._scene import scene

_BEFORE_TRUMPING = frozenset({"own.lead", "own.beat"})
_BEFORE_NEW_STACKS = _BEFORE_TRUMPING | {"own.trump", "own.trump-any-rank", "own.trump-needs-two"}
_BEFORE_PASSING = _BEFORE_NEW_STACKS | {"own.new-stack", "own.led-colour", "own.take"}


def _taking(event: Event) -> Taking | None:
    return Taking(event.seat, event) if isinstance(event, StackTaken) else None


def _why_not_taker(game: Game, taking: Taking, seat: int | None, who: str) -> str:
    event = taking.event
    assert isinstance(event, StackTaken)
    top = event.cards[-1].name
    if seat is None:
        return f"A stack is never thrown away. Look at who played its top card, {top}."
    if game.names[seat] == event.giver:
        did = "passed" if event.rule.id == "own.pass" else "started a new stack"
        return f"{who} {did}, and that gives the stack away to the player before."
    return f"{who} did not play the top card, {top}."


def _unsettled(game: Game) -> Scene:
    """The stack spread out, with who played each card, beside the move that gives it away."""
    before = game.restart().play(*game.moves[:-1])
    plays = [event for event in game.events if isinstance(event, CardsPlayed)]
    player = {card: event.name for event in plays for card in event.cards}

    def spots(cards: tuple[Card, ...]) -> tuple[Spot, ...]:
        return tuple(Spot(number_face(c), key=str(c), caption=player[c]) for c in cards)

    name = game.names[before.to_act or 0]
    note = f"Then {name} {'starts a new stack' if game.stack else 'passes'}."
    piles = [Pile("Old stack" if game.stack else "Stack", spots(before.stack), note, main=True)]
    piles += [Pile("New stack", spots(game.stack))] if game.stack else []
    shown = scene(before.view(0))
    return Scene(shown.title, players=shown.players, piles=tuple(piles))


def _why_allowed(game: Game, card: Card) -> str:
    ways = actions(game._table, game.hands[game.to_act or 0])
    cards, rule_id = min((way for way in ways if way[0][0] == card), key=lambda way: len(way[0]))
    name = capital(card.name)
    match rule_id:
        case "own.beat":
            return f"{name} is the same colour as {game.stack[-1].name}, and higher."
        case "own.trump" | "own.trump-any-rank":
            return f"{name} is your trump, and you have a card to put on top of it."
        case "own.trump-needs-two":
            return f"{name} is your trump, and in this game a last trump may go alone."
        case "own.new-stack":
            return f"{name} can start a new stack, with {cards[-1].name} on top."
    return "Any one card may start this stack."


def _why_not_either(game: Game, move: str, topics: frozenset[str]) -> str:
    play, seat = game._read(move), game.to_act or 0
    if not isinstance(play, Play) or len(play.cards) != 1 or not game.stack:
        return ""
    card, hand, trump = play.cards[0], game.hands[seat], game.trumps[seat]
    starts = (cards[0] for cards, _ in actions(game._table, hand))
    if card not in hand or card.colour is trump or card in starts:
        return ""
    if topics and topics <= _BEFORE_TRUMPING:
        return ""
    if topics and topics <= _BEFORE_NEW_STACKS:
        return f"It cannot trump either: your trump is {trump}."
    if any(other.colour is card.colour and other.number > card.number for other in hand):
        return f"It cannot start a new stack either: {card.colour} is the colour last led."
    return f"It cannot start a new stack either: you have no higher {card.colour} to put on top."


def _why_next(game: Game) -> str:
    passes, seats = game._table.passes, len(game.names)
    if game.round_is_over or game.to_act is None:
        return f"All {seats} players have passed, one after another."
    name, before = game.names[game.to_act], game.names[game.to_act - 1]
    if game.led_colour is None and not passes:
        return f"{before} dealt, and {name} sits on the dealer's left."
    turn = f"{before} went last, and {name} sits on {before}'s left."
    if not game.cards_held[game.to_act]:
        turn += f" {name} has no cards, but still gets a turn and passes."
    run = f" That is only {counted(passes, 'pass', 'passes')} in a row, and it takes {seats}."
    return turn + run * bool(passes)


def _tidy(scene: Scene, topics: frozenset[str], bids: bool) -> Scene:
    if topics and topics <= _BEFORE_NEW_STACKS:
        scene = replace(scene, facts=())
    if topics and topics <= _BEFORE_PASSING:
        needless = [choice for choice in scene.choices if choice.barred]
        prompt = "Your turn." if needless and "pass" in scene.prompt else scene.prompt
        choices = tuple(choice for choice in scene.choices if choice not in needless)
        scene = replace(scene, prompt=prompt, choices=choices)
    return scene


def _score_slips(game: Game, seat: int) -> dict[int, str]:
    left, taken = game.cards_held[seat], game.cards_taken[seat]
    holds = f"You still hold {counted(left, 'card')}"
    return {taken: f"That is only the cards taken. {holds}, and each costs 1 point."}


def _winnings(game: Game, seat: int) -> tuple[Pile, ...]:
    taken = game.cards_taken[seat]
    return (
        Pile(
            "Cards you took", (Spot(None),) * taken, counted(taken, "card"), main=True, stacked=True
        ),
    )


PART = Teaching(
    pile="stack",
    playable="you could put down first",
    taking=_taking,
    why_not_taker=_why_not_taker,
    unsettled=_unsettled,
    why_allowed=_why_allowed,
    why_not_either=_why_not_either,
    why_next=_why_next,
    tidy=_tidy,
    score_slips=_score_slips,
    winnings=_winnings,
    set_up={"trumps": hands_on.pick_a_trump, "sixes": hands_on.hand_over_sixes},
)
