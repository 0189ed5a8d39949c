"""Fresh positions for the check-up. They are rich in what people get wrong: a fair deal would
seldom show a tied Wild or a Change in the middle of a trick."""

from collections.abc import Sequence

from cardkit.core.cards import Card, Colour
from cardkit.core.chance import Chance
from cardkit.core.parts.beliefs import bent
from cardkit.rage._cards import BONUS, CHANGE, HIGHEST, MAD, OUT, WILD, copies
from cardkit.rage._game import Game
from cardkit.rage._moves import Play
from cardkit.rage._rules import Rules
from cardkit.rage._setup import position


class _Pack:
    """Hands out cards that the box holds, none of them twice. Colours have parts to play."""

    def __init__(self, rules: Rules, chance: Chance) -> None:
        self._rules, self._chance = rules, chance
        self._used: list[Card] = []
        self.led, self.trump, self.other, self.another, *self._spare = chance.shuffled(list(Colour))

    def number(self, colour: Colour, wanted: int | None = None) -> Card:
        card = Card(colour, self._chance.below(HIGHEST + 1) if wanted is None else wanted)
        if card in self._used:
            return self.number(colour)
        self._used.append(card)
        return card

    def action(self, *kinds: Card) -> Card:
        """One of these, or a number card if the box has run out of it."""
        card = self._chance.choice(kinds)
        if self._used.count(card) == copies(card, self._rules):
            return self.number(self.another)
        self._used.append(card)
        return card

    def wild(self, called: Card) -> Play:
        card = self.action(WILD)
        return Play(card, called if card == WILD else None)

    def hands_for(self, plays: Sequence[Play], size: int) -> list[list[Card]]:
        """Filled up with colours that nobody leads, so that each of these plays is honest."""
        return [
            [play.card, *(self.number(self._spare[n % 2]) for n in range(size - 1))]
            for play in plays
        ]

    def game(self, hands: Sequence[Sequence[Card]], bids: Sequence[int] = ()) -> Game:
        rules = bent(self._rules, min_players=2, max_players=len(hands), bids="open")
        trump, stock = self.number(self.trump), [self.number(self.other)]
        return position(hands, trump, stock, bids or [0] * len(hands), rules=rules)


def card_to_play(rules: Rules, chance: Chance) -> Game:
    """Two cards are on the table, and the third player holds a little of everything."""
    pack = _Pack(rules, chance)
    led = Play(pack.number(pack.led))
    match chance.below(5):
        case 0:
            plays = [Play(pack.action(BONUS, MAD)), led]
        case 1:
            plays = [led, pack.wild(Card(pack.led, HIGHEST + 1))]
        case 2:
            plays = [led, Play(pack.number(pack.led))]
        case _:
            plays = [led, Play(pack.number(pack.other))]
    last = plays[-1].card
    hand = [pack.number(pack.trump), pack.number(pack.other)]
    if chance.happens(0.6):
        hand += [pack.number(pack.led), pack.number(pack.led)]
    if last.colour and chance.happens(0.6):
        hand.append(pack.number(pack.another, last.number))
    if chance.happens(0.7):
        hand.append(pack.action(WILD))
    if chance.happens(0.6):
        hand.append(pack.action(CHANGE, OUT, BONUS, MAD))
    return pack.game([*pack.hands_for(plays, len(hand)), hand]).play(*plays)


def whole_trick(rules: Rules, chance: Chance) -> Game:
    pack = _Pack(rules, chance)
    colours = [
        pack.led,
        *chance.shuffled([pack.led, pack.trump, pack.trump, pack.other, pack.another]),
    ]
    plays = [Play(pack.number(colour)) for colour in colours[:3]]
    match chance.below(6):
        case 0:
            extra = pack.wild(Card(chance.choice(colours), chance.below(HIGHEST + 2)))
        case 1 | 2:
            extra = pack.wild(chance.choice(plays).card)
        case 3 | 4:
            extra = Play(pack.action(CHANGE, OUT))
        case _:
            extra = Play(pack.number(pack.other))
    plays.insert(1 + chance.below(len(plays)), extra)
    return pack.game(pack.hands_for(plays, 1)).play(*plays)


def after_a_trick(rules: Rules, chance: Chance) -> Game:
    pack = _Pack(rules, chance)
    plays = [Play(pack.number(pack.led)) for _ in range(4)]
    return pack.game(pack.hands_for(plays, 2)).play(*plays)


def scored_round(rules: Rules, chance: Chance) -> Game:
    """Only one colour is dealt, and the first seat's cards are picked to take so many tricks."""
    pack, size = _Pack(rules, chance), 3 + chance.below(3)
    tricks = chance.choice((0, *range(size)))
    bid = tricks if chance.happens(0.35) else chance.below(size + 1)
    numbers = sorted(chance.shuffled(range(HIGHEST + 1))[: 2 * size])
    pairs = [
        [pack.number(pack.led, n) for n in numbers[at : at + 2]] for at in range(0, 2 * size, 2)
    ]
    extras = [pack.action(BONUS, BONUS, MAD) if chance.happens(0.6) else pack.number(pack.other)]
    extras += (pack.number(pack.other) for _ in range(size - 1))
    rows = [
        [*(pair[::-1] if at < tricks else pair), extra]
        for at, (pair, extra) in enumerate(zip(pairs, extras, strict=True))
    ]
    game = pack.game(list(zip(*rows, strict=True)), [bid, chance.below(size), chance.below(2)])
    for row in rows:
        for _ in row:
            game = game.play(Play(row[game.to_act or 0]))
    return game
