"""The two ways to start: a whole game from a deal code, or one round from a position."""

from collections.abc import Sequence
from itertools import chain

from cardkit.core.cards import COLOUR_WORDS, Card, Colour
from cardkit.core.chance import Chance, read_seed
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.options import read_rules
from cardkit.core.players import names_for_hands, read_names
from cardkit.core.tabletop import Setting, deal_out
from cardkit.own_trumps.engine.cards import COLOURS, DECK, FEWEST_PLAYERS, MOST_PLAYERS
from cardkit.own_trumps.engine.game import Game, Script, start
from cardkit.own_trumps.engine.rulebook import book
from cardkit.own_trumps.engine.rules import CLASSIC, Rules


def new_game(
    players: int | Sequence[str] = 3,
    seed: int | None = None,
    rules: Rules | str | None = None,
    trumps: str | Sequence[str] | None = None,
) -> Game:
    """A whole game. ``players`` is a count or a list of names; ``seed`` is the deal code.

    ``trumps`` gives each seat's colour; without it they take red, green, blue and orange.

    >>> new_game(players=3, seed=7, trumps="OGB").trumps
    ('orange', 'green', 'blue')
    """
    rules = read_rules(rules, CLASSIC)
    names = read_names(players, FEWEST_PLAYERS, MOST_PLAYERS)
    seed = read_seed(seed)
    deals = tuple(
        tuple(
            map(DECK.sort, deal_out(Chance(seed, number).shuffled(DECK.cards), len(names), number))
        )
        for number in range(rules.rounds)
    )
    setting = Setting(names, rules, rules.rounds, 0, book(rules))
    return start(setting, read_trumps(trumps, len(names)), Script(deals, seed))


def position(
    hands: Sequence[str | Sequence[Card | str]],
    trumps: str | Sequence[str] | None = None,
    leader: int = 0,
    rules: Rules | str | None = None,
    names: Sequence[str] | None = None,
) -> Game:
    """A game of one round, from the hands given. No sixes are handed over.

    >>> position(hands=["B7 O8", "B9 G6"], trumps="RG").play("B7").legal_moves()
    (G6+B9, B9)
    """
    rules = read_rules(rules, CLASSIC)
    seats = names_for_hands(hands, names, FEWEST_PLAYERS, MOST_PLAYERS)
    leader = whole_number("leader", leader, 0, len(seats) - 1)
    held = tuple(DECK.sort(DECK.read_many(hand)) for hand in hands)
    DECK.leftover(chain(*held))
    if not any(held):
        raise InputError("Every hand is empty. Give at least one player a card.")
    setting = Setting(seats, rules, 1, leader, book(rules))
    return start(setting, read_trumps(trumps, len(seats)), Script((held,), is_position=True))


def read_trumps(given: object, players: int) -> tuple[Colour, ...]:
    """Each seat's colour, from letters ("RG"), names ("red, green") or a list of either."""
    if given is None:
        return COLOURS[:players]
    words = given
    if isinstance(given, str):
        words = given.replace(",", " ").split()
        if (
            len(words) == 1
            and len(words[0]) <= MOST_PLAYERS
            and words[0].lower() not in COLOUR_WORDS
        ):
            words = list(words[0])
    if not isinstance(words, list | tuple) or len(words) != players:
        example = "".join(colour.letter for colour in COLOURS[:players])
        raise InputError(
            f"{players} players need {players} trump colours, such as {example!r}, "
            f"not {quoted(given)}."
        )
    colours: list[Colour] = []
    for word in words:
        colour = COLOUR_WORDS.get(word.lower()) if isinstance(word, str) else None
        if colour is None or colour not in COLOURS:
            raise unknown("trump colour", word, (each.value for each in COLOURS))
        if colour in colours:
            free = next(each for each in COLOURS if each not in colours)
            raise InputError(f"Two players have {colour} as trump. One could take {free}.")
        colours.append(colour)
    return tuple(colours)
