"""Small hands on which the editions of Rage come out differently."""

from collections.abc import Callable, Mapping

from cardkit.core.events import Scored
from cardkit.core.parts.handbook import Example
from cardkit.core.scene import Pile, Spot
from cardkit.core.words import counted
from cardkit.rage._cards import deck
from cardkit.rage._events import CardCollected, TrickTaken
from cardkit.rage._faces import face, played_face
from cardkit.rage._game import Game
from cardkit.rage._rules import Rules
from cardkit.rage._setup import position


def roomy(rules: Rules) -> Rules:
    """These rules, with the seats and action cards that a set hand for three needs."""
    kinds = (f"{kind}_cards" for kind in ("wild", "out", "bonus"))
    return rules.replace(
        min_players=min(rules.min_players, 3),
        max_players=max(rules.max_players, 3),
        **{name: max(getattr(rules, name), 2) for name in kinds},
    )


def _game(rules: Rules, hands: list[str]) -> Game:
    return position(hands, trump="G5", stock="G8", bids=[0, 0, 0], rules=roomy(rules))


def _tricks(game: Game) -> tuple[Pile, ...]:
    return tuple(
        Pile(
            f"{taken.trump} is trump" if taken.trump else "no trump",
            tuple(
                Spot(
                    played_face(played, game.rules),
                    caption=game.names[played.seat],
                    winning=played.seat == taken.seat,
                )
                for played in taken.trick.plays
            ),
        )
        for taken in game._table.now.tricks
    )


def _last_trick(game: Game) -> Example:
    events = [e for e in game.events if isinstance(e, TrickTaken | CardCollected)]
    last = max(at for at, event in enumerate(events) if isinstance(event, TrickTaken))
    return Example(_tricks(game), " ".join(map(str, events[last:])))


def _first_score(game: Game) -> Example:
    return Example(_tricks(game), str(next(e for e in game.events if isinstance(e, Scored))))


def _action_cards(rules: Rules) -> Example:
    cards = deck(rules).cards
    spots = tuple(Spot(face(card, rules)) for card in cards if card.action)
    return Example(
        (Pile("", spots),), f"{counted(len(spots), 'action card')}, {len(cards)} in all."
    )


def _out(rules: Rules) -> Example:
    game = _game(rules, ["R7 B9", "out G2", "R2 B4"])
    return _last_trick(game.play("R7", "out", "R2", "B9", "G2", "B4"))


def _second_wild(rules: Rules) -> Example:
    game = _game(rules, ["wild R1", "wild B3", "R2 R4"]).play("wild=R16")
    led = Spot(played_face(game.trick[0], rules), caption=game.names[0])
    hand = tuple(Spot(face(card, rules)) for card in game.hands[1])
    piles = Pile("led", (led,)), Pile(f"{game.names[1]}'s hand", hand)
    may = "may not" if game.why_not("wild=G16") else "may"
    return Example(piles, f"{game.names[1]} has no red, and {may} play the Wild.")


def _one_trick(rules: Rules, cards: str) -> Game:
    moves = cards.split()
    return _game(rules, [move.partition("=")[0] for move in moves]).play(*moves)


EXAMPLES: Mapping[str, Callable[[Rules], Example]] = {
    "rage.deck": _action_cards,
    "rage.out": _out,
    "rage.second-wild": _second_wild,
    "rage.wild-tie": lambda rules: _last_trick(_one_trick(rules, "R9 wild=R9 R4")),
    "rage.colourless": lambda rules: _last_trick(_one_trick(rules, "bonus out out")),
    "rage.score-exact": lambda rules: _first_score(_one_trick(rules, "B3 B12 B7")),
    "rage.score-miss": lambda rules: _first_score(_one_trick(rules, "Y8 Y2 P14")),
}
