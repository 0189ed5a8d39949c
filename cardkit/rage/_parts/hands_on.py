"""Rage's set-up, to be done by hand: turning up trump, and dealing at a full table."""

from cardkit.core.cards import Card
from cardkit.core.parts.teaching import Option, Stop, Walk
from cardkit.core.scene import Pile, Player, Scene, Spot
from cardkit.core.words import capital, counted
from cardkit.rage._cards import deck
from cardkit.rage._faces import face
from cardkit.rage._game import Game
from cardkit.rage._stock import turn

_LEFT_TO_DEAL = 2


def _stock(size: int) -> Pile:
    return Pile("Stock", (Spot(None),) * min(size, 3), counted(size, "card"), stacked=True)


def turn_up_trump(game: Game) -> Walk:
    """The stock of a position, turned card by card."""
    found, skipped, _ = turn(game.stock)

    def table(card: Card | None, prompt: str = "", label: str = "Turned up") -> Scene:
        spots = (Spot(face(card, game.rules), key=str(card)),) if card else ()
        stock = _stock(len(game.stock) - len(spots))
        return Scene("Rage", piles=(stock, Pile(label, spots, main=True)), prompt=prompt)

    keep, bury = "Keep it: it sets trump", "Put it under the stock"
    first = Option("Turn over the top card", True, "")
    stops = [Stop(table(None, "Everyone has their cards. Now find trump."), (first,))]
    for card in skipped:
        name = capital(card.name)
        options = (
            Option(keep, False, f"{name} is an action card. It has no colour to be trump."),
            Option(bury, True, f"{name} has no colour, so it goes to the bottom."),
        )
        stops.append(Stop(table(card, f"You turn up {card.name}. What now?"), options))
    if found:
        options = (
            Option(keep, True, f"{capital(found.name)} stays face up, so {found.colour} is trump."),
            Option(bury, False, f"{capital(found.name)} is a number card, so it stays face up."),
        )
        stops.append(Stop(table(found, f"You turn up {found.name}. What now?"), options))
    else:
        seen = "You have seen every card in the stock, and none has a colour."
        options = (
            Option("Keep turning", False, f"{seen} You would be turning them for ever!"),
            Option("Play with no trump", True, f"{seen} So this round has no trump."),
        )
        stops.append(Stop(table(None, "That was the whole stock. What now?"), options))
    return Walk(tuple(stops), table(found, label="Trump"))


def deal_for_a_crowd(game: Game) -> Walk:
    """The last cards of a deal, where the deck may run short."""
    cards, seats, size = len(deck(game.rules).cards), len(game.names), game.cards_dealt
    planned = game.rules.hand_sizes[game.round - 1]

    def table(each: int) -> Scene:
        players = tuple(Player(name, each, None) for name in game.names)
        prompt = f"Everyone has {counted(each, 'card')}. The round should have {planned}."
        return Scene("Rage", players=players, piles=(_stock(cards - each * seats),), prompt=prompt)

    stops = []
    for each in range(max(size - _LEFT_TO_DEAL, 0), size + 1):
        left = f"The stock has {counted(cards - each * seats, 'card')}"
        if each < size:
            more, stop = "", f"{left}. That is enough for {seats} more, and one to turn up."
        elif size < planned:
            more = f"{left}. You would need {seats} to deal, and one more to turn up for trump."
            stop = f"{more} So this round has {counted(size, 'card')} each."
        else:
            more = stop = f"This round has {counted(size, 'card')} each, and they are all dealt."
        options = (
            Option("Deal one more each", each < size, more),
            Option("Stop dealing", each == size, stop),
        )
        stops.append(Stop(table(each), options))
    return Walk(tuple(stops), table(size))
