"""The two ways to start: a whole game from a deal code, or one round from a position."""

from collections.abc import Sequence

from cardkit.core.cards import COLOUR_WORDS, Card, Cards, Colour
from cardkit.core.chance import Chance, read_seed
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.options import read_rules
from cardkit.core.players import names_for_hands, read_names
from cardkit.core.positions import (
    AsGiven,
    fill_in,
    first_leader,
    known_cards,
    read_remembered,
    read_taken,
    read_totals,
)
from cardkit.core.tabletop import Setting
from cardkit.core.words import counted
from cardkit.own_trumps.engine.cards import COLOURS, DECK, FEWEST_PLAYERS, MOST_PLAYERS
from cardkit.own_trumps.engine.game import Game, Script, Stated, deals, start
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
    script = Script(deals(rules, len(names), seed), seed)
    setting = Setting(names, rules, rules.rounds, 0, book(rules))
    return start(setting, read_trumps(trumps, len(names)), script)


def position(
    hands: Sequence[str | Sequence[Card | str]],
    trumps: str | Sequence[str] | None = None,
    leader: int = 0,
    rules: Rules | str | None = None,
    names: Sequence[str] | None = None,
    *,
    taken: Sequence[int] | None = None,
    scores: Sequence[int] | None = None,
    seed: int = 0,
    stack: str | Sequence[Card | str] | None = None,
    led: str | None = None,
    passes: int | None = None,
    dealer: int | None = None,
    gone: str | Sequence[Card | str] | None = None,
) -> Game:
    """A game of one round, or of what is left of one, from the hands given. No six is handed over.

    A "?" is an unknown card, drawn by ``seed`` from those not named. ``taken`` counts the cards
    taken so far in this round, and ``scores`` are the totals before it. ``leader`` is to play, on
    the ``stack``, which is listed bottom card first. After a pass there is no stack: give the
    colour last ``led``, and the ``passes`` in a row if there was more than one. The ``dealer``
    sits on the leader's right, but once a card has been played may be any seat. Everyone has seen
    the cards that are ``gone`` leave play.

    >>> position(hands=["B7 O8", "B9 G6"], trumps="RG").play("B7").legal_moves()
    (G6+B9, B9)
    >>> position(["B7 B12 O8", "? ? ?"], stack="B6 B9", taken=[4, 6]).legal_moves()
    (B12,)
    """
    rules = read_rules(rules, CLASSIC)
    seats = names_for_hands(hands, names, FEWEST_PLAYERS, MOST_PLAYERS)
    leader = whole_number("leader", leader, 0, len(seats) - 1)
    remembered = [read_remembered(DECK, hand) for hand in hands]
    if None in (on_table := read_remembered(DECK, "" if stack is None else stack)):
        raise InputError("The stack lies face up, so none of its cards can be unknown.")
    pile = known_cards([on_table])
    seen = DECK.sort(DECK.read_many("" if gone is None else gone))
    unused = DECK.leftover(known_cards([*remembered, pile, seen]))
    held, spare = fill_in(remembered, Chance(read_seed(seed)).shuffled(unused))
    if not any(held):
        raise InputError("Every hand is empty. Give at least one player a card.")
    cards = read_taken(taken, seats, "card", len(DECK.cards))
    if sum(cards) > len(spare) + len(seen):
        raise InputError(
            f"The players cannot have taken {counted(sum(cards), 'card')}: "
            f"besides those in play, the deck has only {len(spare) + len(seen)}."
        )
    colour = _read_led(led, pile, rules)
    in_a_row = _read_passes(passes, pile, colour, len(seats))
    stated = Stated(cards, read_totals(scores, seats), pile, colour, in_a_row, leader)
    script = Script(
        (tuple(map(DECK.sort, held)),), given=stated, as_given=AsGiven(tuple(remembered))
    )
    first = first_leader(dealer, leader, len(seats), under_way=bool(colour or any(cards)))
    setting = Setting(seats, rules, 1, first, book(rules), seen)
    return start(setting, read_trumps(trumps, len(seats)), script)


def _read_led(given: object, stack: Cards, rules: Rules) -> Colour | None:
    colour = None if given is None else _read_colour("led colour", given)
    if not stack:
        return colour
    card = stack[0 if rules.led_colour == "bottom" else -1]
    if colour not in (None, card.colour):
        raise InputError(
            f"The stack's {rules.led_colour} card is {card.name}, "
            f"so the colour last led is {card.colour}, not {colour}."
        )
    return card.colour


def _read_passes(given: object, stack: Cards, led: Colour | None, players: int) -> int:
    if led and not stack:
        return whole_number("The passes in a row", 1 if given is None else given, 1, players - 1)
    if given is not None and whole_number("The passes in a row", given, 0, players - 1):
        raise InputError(
            "A pass gives the stack away, so there cannot be both a stack and a pass."
            if stack
            else "Somebody has passed, so give the colour that was last led."
        )
    return 0


def _read_colour(what: str, given: object) -> Colour:
    colour = COLOUR_WORDS.get(given.strip().lower()) if isinstance(given, str) else None
    if colour is None or colour not in COLOURS:
        raise unknown(what, given, (each.value for each in COLOURS))
    return colour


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
        colour = _read_colour("trump colour", word)
        if colour in colours:
            free = next(each for each in COLOURS if each not in colours)
            raise InputError(f"Two players have {colour} as trump. One could take {free}.")
        colours.append(colour)
    return tuple(colours)
