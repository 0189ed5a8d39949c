"""``set_up``, the goal of setting a game up by clicks: the deck, the deal, the rounds."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from cardkit.core.cards import Card
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, unknown
from cardkit.core.events import Dealt
from cardkit.core.game import Game
from cardkit.core.scene import Pile, Player, Scene, Spot
from cardkit.core.words import Who, capital, counted, listed
from cardkit.learn.puzzles.contract import QuizButton, Stop, Walk
from cardkit.learn.puzzles.question import Choosing, Goal, Question
from cardkit.learn.puzzles.situation import Situation


def _lay_out_the_deck(game: Game) -> Walk:
    about = describe(game)
    cards = about.deck(game.rules)
    rows: dict[str, list[Card]] = {}
    for card in cards:
        rows.setdefault(card.colour or "action", []).append(card)

    def laid_out(name: str, row: list[Card], *, whole: bool) -> list[Pile]:
        spots = tuple(Spot(about.face(card, game.rules)) for card in row)
        if name == "action":
            return [Pile(counted(n, "card"), (spot,)) for spot, n in Counter(spots).items()]
        if whole:
            return [Pile(f"{capital(name)} cards", spots, stacked=True)]
        # Every card of every colour would be taller than a phone.
        return [Pile(f"{row[0].number} to {row[-1].number}", (spots[0], spots[-1]), stacked=True)]

    def table(laid: int, prompt: str = "") -> Scene:
        shown = list(rows.items())[:laid]
        piles = [pile for name, row in shown for pile in laid_out(name, row, whole=laid == 1)]
        if laid < len(rows):
            piles.insert(0, Pile("Deck", (Spot(None),) * 3, stacked=True))
        return Scene(about.title, piles=tuple(piles), prompt=prompt)

    (colour, row), *_ = rows.items()
    low, high, colours = row[0].number, row[-1].number, len(rows) - ("action" in rows)
    run = f"The {colour} cards run from {low} to {high}"
    counts = tuple(
        QuizButton(str(count), True, f"{run}: that is {count} cards. Every colour is the same.")
        if count == len(row)
        else QuizButton(str(count), False, f"{run}. Count them again, and count the {low} too.")
        for count in sorted({len(row) - 1, len(row), len(row) + 1, high})
    )
    numbers = f"{colours} colours of {len(row)} cards make {colours * len(row)}"
    stops = [
        Stop(table(0), (QuizButton(f"Lay out the {colour} cards", True, ""),)),
        Stop(table(1, f"How many {colour} cards are there?"), counts),
        Stop(table(1), (QuizButton("Lay out the other colours", True, f"{numbers}."),)),
    ]
    if actions := rows.get("action"):
        total = f"{numbers}. With {len(actions)} action cards, the deck has {len(cards)}."
        stops.append(Stop(table(colours), (QuizButton("Lay out the rest", True, total),)))
    return Walk(tuple(stops), table(len(rows)))


def _seats(game: Game, dealer: int, held: Sequence[int], prompt: str = "") -> Scene:
    players = (Player(n, held[s], None, dealer=s == dealer) for s, n in enumerate(game.names))
    return Scene(describe(game).title, 0, players=tuple(players), prompt=prompt)


def _left_of(game: Game, seat: int, wanted: int, does: str, what: str) -> tuple[QuizButton, ...]:
    """Each player as an answer, where ``wanted`` is right for sitting on ``seat``'s left."""
    last = Who(game.names[seat], game.names[0])

    def reason(other: int, name: str) -> str:
        who = Who(name, last.you)
        if other == wanted:
            return f"{who.does('sits')} on {last.own} left, so {who} {who.verb(does)} {what}."
        return f"Go just one place to {last.own} left."

    return tuple(
        QuizButton(name, s == wanted, reason(s, name)) for s, name in enumerate(game.names)
    )


def _deal(game: Game) -> Walk:
    game, seats = game.restart(), len(game.names)
    deal, first = _deals(game)[0], game.actor
    held, stops, previous = [0] * seats, [], deal.seat
    for nth, seat in (("first", first), ("second", (first + 1) % seats)):
        scene = _seats(
            game,
            deal.seat,
            held,
            f"{Who(deal.name, game.names[0]).does('deals')}. Who gets the {nth} card?",
        )
        stops.append(Stop(scene, _left_of(game, previous, seat, "gets", f"the {nth} card")))
        held[seat] += 1
        previous = seat
    sizes = [deal.cards or len(game.view(seat).hand) for seat in range(seats)]
    counts = listed(f"{name} {size}" for name, size in zip(game.names, sizes, strict=True))
    counts = f"{counted(deal.cards, 'card')} each" if deal.cards else counts
    rest = QuizButton("Deal the rest", True, f"Round and round, one card at a time: {counts}.")
    stops.append(Stop(_seats(game, deal.seat, held), (rest,)))
    dealt = Pile("Your cards", (Spot(None),) * sizes[0], counted(sizes[0], "card"), stacked=True)
    return Walk(tuple(stops), replace(_seats(game, deal.seat, sizes), piles=(dealt,)))


def _deals(game: Game) -> list[Dealt]:
    return [event for event in game.events if isinstance(event, Dealt)]


def _go_through_the_rounds(game: Game) -> Walk:
    steady = describe(game).steady
    while game.to_act is not None:
        game = game.play(steady(game.view(game.to_act)))
    deals = _deals(game)
    if len(deals) < 2:
        raise InputError("This game has only one round. Use new_game, not position.")

    def table(rounds: int, prompt: str = "") -> Scene:
        piles = tuple(
            Pile(
                f"Round {deal.round}",
                (Spot(None),),
                f"{Who(deal.name, game.names[0]).does('deals')} {deal.cards or ''}".strip(),
            )
            for deal in deals[:rounds]
        )
        latest = deals[rounds - 1]
        seats = _seats(game, latest.seat, [latest.cards or 0] * len(game.names), prompt)
        return replace(seats, piles=piles)

    stops = []
    for old, new in pairwise(deals[:3]):
        scene = table(old.round, f"Round {old.round} is over. Who deals round {new.round}?")
        stops.append(Stop(scene, _left_of(game, old.seat, new.seat, "deals", "next")))
    ending = f"That is the whole game: {counted(len(deals), 'round')}."
    if len(deals) > len(stops) + 1:
        stops.append(Stop(table(len(stops) + 1), (QuizButton("Deal all the rest", True, ending),)))
    return Walk(tuple(stops), table(len(deals)))


_FOR_ANY_GAME: dict[str, Callable[[Game], Walk]] = {
    "deck": _lay_out_the_deck,
    "deal": _deal,
    "rounds": _go_through_the_rounds,
}


def set_up(what: str) -> Goal:
    """Handle a part of the set-up: "deck", "deal" or "rounds"; in Rage "trump" or "full table";
    in Own Trumps "trumps" or "sixes"."""

    def question(situation: Situation) -> Question:
        walks = {**_FOR_ANY_GAME, **situation.teaching.set_up}
        if not isinstance(what, str) or what not in walks:
            raise unknown("part of the set-up called", what, walks)
        walk = walks[what](situation.position)
        stops = tuple(replace(stop, scene=situation.dressed(stop.scene)) for stop in walk.stops)
        return Choosing(situation, Walk(stops, situation.dressed(walk.finish)))

    return Goal(f"set_up({what!r})", "Set up the game.", question, in_turn=False)
