"""Own Trumps' set-up, to be done by hand from the first seat: picking a trump, and the sixes."""

from collections.abc import Sequence
from dataclasses import replace

from cardkit.core.cards import Card, Colour
from cardkit.core.errors import InputError
from cardkit.core.parts.teaching import Option, Stop, Walk
from cardkit.core.scene import Fact, Player, Scene, Spot, number_face
from cardkit.core.words import capital, counted, listed
from cardkit.own_trumps._cards import COLOURS, LOWEST
from cardkit.own_trumps._events import SixHandedOver
from cardkit.own_trumps._game import Game


def _players(
    game: Game, trumps: Sequence[Colour | None], held: Sequence[int]
) -> tuple[Player, ...]:
    return tuple(
        Player(name, cards, None, (Fact("Trump", trump or "?", trump),))
        for name, trump, cards in zip(game.names, trumps, held, strict=True)
    )


def pick_a_trump(game: Game) -> Walk:
    """The others have picked. Any colour that is left will do."""
    owners = dict(zip(game.trumps[1:], game.names[1:], strict=True))
    options = tuple(
        Option(capital(colour), False, f"{owners[colour]} has already picked {colour}.", colour)
        if colour in owners
        else Option(capital(colour), True, f"{capital(colour)} is yours, and yours alone.", colour)
        for colour in COLOURS
    )
    free = [colour for colour in COLOURS if colour not in owners]
    nobody_dealt = [0] * len(game.names)
    asking = _players(game, [None, *game.trumps[1:]], nobody_dealt)
    finish = _players(game, game.trumps, nobody_dealt) if len(free) == 1 else asking[1:]
    scene = Scene("Own Trumps", players=asking, prompt=f"Pick a trump for {game.names[0]}.")
    return Walk((Stop(scene, options),), Scene("Own Trumps", players=finish))


def hand_over_sixes(game: Game) -> Walk:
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
    theirs = [str(event) for event in handed if event.seat]
    counts = listed(f"{n} has {counted(c, 'card')}" for n, c in zip(game.names, held, strict=True))
    ending = " ".join([*theirs, f"Now {counts}."])
    last = (
        replace(each, reason=f"{each.reason} {ending}") if each.right else each
        for each in stops[-1].options
    )
    stops[-1] = replace(stops[-1], options=tuple(last))
    return Walk(tuple(stops), table([event.card for event in handed]))


def _option(game: Game, six: Card, seat: int, owner: int) -> Option:
    label, colour = f"Give it to {game.names[seat]}" if seat else "Keep it", six.colour
    if owner:
        why = f"{capital(colour or '')} is {game.names[owner]}'s trump, so {six.name} goes there."
    elif colour is game.trumps[0]:
        why = f"{capital(colour)} is your own trump, so {six.name} stays with you."
    else:
        why = f"Nobody picked {colour}, so {six.name} stays where it is."
    if seat and seat != owner:
        why = f"{game.names[seat]}'s trump is {game.trumps[seat]}, and this six is {colour}."
    return Option(label, seat == owner, why)
