"""Own Trumps in puzzles: how it explains itself, and its set-up done by hand."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from cardkit.core.cards import Card, Colour
from cardkit.core.errors import InputError
from cardkit.core.events import Event
from cardkit.core.scene import Fact, Pile, Player, Scene, Spot, number_face
from cardkit.core.words import Who, capital, counted
from cardkit.learn.puzzles.contract import QuizButton, Stop, Taking, Teaching, Walk
from cardkit.own_trumps.engine.cards import COLOURS, LOWEST
from cardkit.own_trumps.engine.events import CardsPlayed, SixHandedOver, StackTaken
from cardkit.own_trumps.engine.game import Game, start
from cardkit.own_trumps.engine.legality import actions
from cardkit.own_trumps.engine.rulebook import book
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.scene import BEFORE_NEW_STACKS, is_before_trumping, scene
from cardkit.own_trumps.engine.start import new_game
from cardkit.own_trumps.engine.view import View

_BEFORE_PASSING = BEFORE_NEW_STACKS | {"own.new-stack", "own.led-colour", "own.take"}
_DEALING = frozenset({"own.lead", "own.deal", "own.dealer", "own.rounds"})


def _players(
    game: Game, trumps: Sequence[Colour | None], held: Sequence[int]
) -> tuple[Player, ...]:
    return tuple(
        Player(name, cards, None, (Fact("Trump", trump or "?", trump),))
        for name, trump, cards in zip(game.names, trumps, held, strict=True)
    )


def _pick_a_trump(game: Game) -> Walk:
    """The others have picked. Any colour that is left will do."""
    owners = dict(zip(game.trumps[1:], game.names[1:], strict=True))
    options = tuple(
        QuizButton(capital(colour), False, f"{owners[colour]} has already picked {colour}.", colour)
        if colour in owners
        else QuizButton(
            capital(colour), True, f"{capital(colour)} is yours, and yours alone.", colour
        )
        for colour in COLOURS
    )
    free = [colour for colour in COLOURS if colour not in owners]
    nobody_dealt = [0] * len(game.names)
    asking = _players(game, [None, *game.trumps[1:]], nobody_dealt)
    finish = _players(game, game.trumps, nobody_dealt) if len(free) == 1 else asking[1:]
    scene = Scene("Own Trumps", players=asking, prompt=f"Pick a trump for {game.names[0]}.")
    return Walk((Stop(scene, options),), Scene("Own Trumps", players=finish))


def _hand_over_sixes(game: Game) -> Walk:
    """Each six in the first seat's hand, as it was dealt."""
    game = game.restart()
    dealt = game._script.deals[0]
    handed = [event for event in game.events if isinstance(event, SixHandedOver)]
    sixes = [card for card in dealt[0] if card.number == LOWEST]
    if not sixes or game._script.is_position:
        raise InputError(
            f"{game.names[0]} is dealt no six to hand over. Use new_game with another seed."
        )
    hand, held, stops = list(dealt[0]), [len(cards) for cards in dealt], []

    def table(lifted: Sequence[Card], prompt: str = "") -> Scene:
        spots = tuple(Spot(number_face(c), key=str(c), picked=c in lifted) for c in hand)
        players = _players(game, game.trumps, held)
        return Scene("Own Trumps", 0, players=players, hand=spots, prompt=prompt)

    for six in sixes:
        owner = next((event.to for event in handed if event.card == six), 0)
        options = tuple(_option(game, six, seat, owner) for seat in range(len(game.names)))
        stops.append(Stop(table([six], f"You were dealt {six.name}. Where does it go?"), options))
        if owner:
            hand.remove(six)
            held[0], held[owner] = held[0] - 1, held[owner] + 1
    hand, held = list(game.hands[0]), list(game.cards_held)
    theirs = "The others hand over theirs, and now" if any(e.seat for e in handed) else "Now"
    ending = f"{theirs} you have {counted(len(hand), 'card')}."
    last = (
        replace(each, reason=f"{each.reason} {ending}") if each.right else each
        for each in stops[-1].options
    )
    stops[-1] = replace(stops[-1], options=tuple(last))
    return Walk(tuple(stops), table([event.card for event in handed]))


def _option(game: Game, six: Card, seat: int, owner: int) -> QuizButton:
    label, colour = f"Give it to {game.names[seat]}" if seat else "Keep it", six.colour
    if owner:
        why = f"{capital(colour or '')} is {game.names[owner]}'s trump, so {six.name} goes there."
    elif colour is game.trumps[0]:
        why = f"{capital(colour)} is your own trump, so {six.name} stays with you."
    else:
        why = f"Nobody picked {colour}, so {six.name} stays where it is."
    if seat and seat != owner:
        why = f"{game.names[seat]}'s trump is {game.trumps[seat]}, and this six is {colour}."
    return QuizButton(label, seat == owner, why)


def _holds_a_trump(scene: Scene) -> bool:
    if scene.seat is None:
        return False
    colours = {fact.colour for fact in scene.players[scene.seat].facts}
    return any(spot.face and spot.face.colour in colours for spot in scene.hand)


def _without_barred_choices(scene: Scene) -> Scene:
    choices = tuple(choice for choice in scene.choices if not choice.barred)
    prompt = "Your turn." if choices != scene.choices and "pass" in scene.prompt else scene.prompt
    return replace(scene, prompt=prompt, choices=choices)


def _with_only_beating(scene: Scene) -> Scene:
    players = tuple(replace(each, facts=each.facts[1:], dealer=False) for each in scene.players)
    scene = replace(scene, facts=(), players=players)
    table_is_empty = not any(pile.spots for pile in scene.piles if pile.main)
    if table_is_empty and scene.choices and all(spot.barred for spot in scene.hand):
        # Why no card can start a stack takes rules that are still to come.
        hand = tuple(replace(spot, click=None) for spot in scene.hand)
        return replace(scene, hand=hand, prompt="You cannot play now, so pass.")
    return _without_barred_choices(scene)


class OwnTrumpsTeaching(Teaching[Rules, Game, View]):
    pile = "stack"
    playable = "that can go first"
    set_up = MappingProxyType({"trumps": _pick_a_trump, "sixes": _hand_over_sixes})

    def recast(self, game: Game, rules: Rules) -> Game:
        if game.seed is not None and rules != game.rules:
            return new_game(game.names, game.seed, rules, game.trumps)
        setting = replace(game._table.setting, rules=rules, book=book(rules))
        return start(setting, game.trumps, game._script)

    def taking(self, event: Event) -> Taking | None:
        return Taking(event.seat, event) if isinstance(event, StackTaken) else None

    def why_not_taker(self, game: Game, taking: Taking, seat: int | None, you: str) -> str:
        event = taking.event
        assert isinstance(event, StackTaken)
        top = event.cards[-1].name
        if seat is None:
            return f"A stack is never thrown away. Look at who played its top card, {top}."
        who = Who(game.names[seat], you).first
        if game.names[seat] == event.giver:
            did = "passed" if event.rule.id == "own.pass" else "started a new stack"
            return f"{who} {did}, and that gives the stack away to the player before."
        return f"{who} did not play the top card, {top}."

    def unsettled(self, game: Game) -> Scene:
        """The stack spread out, with who played each card, beside the move that gives it away."""
        before = game.restart().play(*game.moves[:-1])
        plays = [event for event in game.events if isinstance(event, CardsPlayed)]
        player = {card: event.name for event in plays for card in event.cards}

        def spots(cards: tuple[Card, ...]) -> tuple[Spot, ...]:
            return tuple(Spot(number_face(c), key=str(c), caption=player[c]) for c in cards)

        name = game.names[before.actor]
        note = f"Then {name} {'starts a new stack' if game.stack else 'passes'}."
        piles = [Pile("Old stack" if game.stack else "Stack", spots(before.stack), note, main=True)]
        piles += [Pile("New stack", spots(game.stack))] if game.stack else []
        shown = scene(before.view(0))
        return Scene(shown.title, players=shown.players, piles=tuple(piles))

    def why_allowed(self, game: Game, card: Card) -> str:
        ways = actions(game._table, game.hands[game.actor])
        cards, rule_id = min(
            (way for way in ways if way[0][0] == card), key=lambda way: len(way[0])
        )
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

    def why_next(self, game: Game, you: str) -> str:
        passes, seats = game._table.passes, len(game.names)
        if game.round_is_over or game.to_act is None:
            return f"All {seats} players have passed, one after another, so the round is over."
        who, before = Who(game.names[game.to_act], you), Who(game.names[game.to_act - 1], you)
        sits = f"{who} {who.verb('sits')} on {before.own} left."
        if game.led_colour is None and not passes:
            return f"{before.first} dealt, and {sits}"
        turn = f"{before.first} went last, and {sits}"
        if passes:
            run = counted(passes, "pass", "passes")
            return f"{turn} That is only {run} in a row, and it takes {seats}."
        return turn + " A player with no cards still gets a turn." * (not game.hands[game.to_act])

    def tidy(self, scene: Scene, topics: frozenset[str], bids: bool) -> Scene:
        if is_before_trumping(topics) and not _holds_a_trump(scene):
            scene = _with_only_beating(scene)
        if topics and topics.isdisjoint(_DEALING):
            scene = replace(scene, players=tuple(replace(p, dealer=False) for p in scene.players))
        if topics and topics <= BEFORE_NEW_STACKS:
            scene = replace(scene, facts=())
        return _without_barred_choices(scene) if topics and topics <= _BEFORE_PASSING else scene

    def score_slips(self, game: Game, seat: int) -> dict[int, str]:
        left, taken = game.cards_held[seat], game.cards_taken[seat]
        holds = f"You still hold {counted(left, 'card')}"
        return {taken: f"That is only the cards taken. {holds}, and each costs 1 point."}

    def winnings(self, game: Game, seat: int) -> tuple[Pile, ...]:
        taken = game.cards_taken[seat]
        backs = (Spot(None),) * taken
        return (Pile("Cards you took", backs, counted(taken, "card"), main=True, stacked=True),)
