"""Rage's check-up: the wrong beliefs that people hold, and fresh positions that test them.

The positions are rich in what people get wrong: a fair deal would seldom show a tied Wild or a
Change in the middle of a trick.
"""

from collections.abc import Callable, Sequence
from typing import Any

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.chance import Chance
from cardkit.learn.check_up.contract import Belief, Beliefs, Form, Topic, rules_with
from cardkit.rage.engine.cards import BONUS, CHANGE, HIGHEST, MAD, OUT, WILD, copies
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import Play
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import made_points
from cardkit.rage.engine.start import position
from cardkit.rage.engine.tricks import Played, Taken, of_colour, playable
from cardkit.rage.engine.view import View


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
        rules = rules_with(self._rules, min_players=2, max_players=len(hands), bids="open")
        trump, stock = self.number(self.trump), [self.number(self.other)]
        return position(hands, trump, stock, bids or [0] * len(hands), rules=rules)


def _card_to_play(rules: Rules, chance: Chance) -> Game:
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


def _whole_trick(rules: Rules, chance: Chance) -> Game:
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


def _after_a_trick(rules: Rules, chance: Chance) -> Game:
    pack = _Pack(rules, chance)
    plays = [Play(pack.number(pack.led)) for _ in range(4)]
    return pack.game(pack.hands_for(plays, 2)).play(*plays)


def _scored_round(rules: Rules, chance: Chance) -> Game:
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
            game = game.play(Play(row[game.actor]))
    return game


Playable = frozenset[Card]


# Which cards may you play?


def _hand(game: Game) -> Cards:
    return game.hands[game.actor]


def _legal(game: Game) -> Playable:
    return frozenset(game.view(game.actor).playable)


def _legal_if(**options: Any) -> Callable[[Game], Playable]:
    return lambda game: frozenset(
        playable(_hand(game), game._table.trick, rules_with(game.rules, **options))
    )


def _need_not_follow(game: Game) -> Playable:
    return frozenset(playable(_hand(game), game._table.trick._replace(led_colour=None), game.rules))


def _must_trump(game: Game) -> Playable:
    if of_colour(_hand(game), game.led_colour):
        return _legal(game)
    return frozenset(of_colour(_hand(game), game.trump)) or _legal(game)


def _trump_any_time(game: Game) -> Playable:
    return _legal(game).union(of_colour(_hand(game), game.trump))


def _must_beat(game: Game) -> Playable:
    view, held = game.view(game.actor), of_colour(_hand(game), game.led_colour)
    losers = {card for card in held if not view.would_win(card)}
    return _legal(game) - losers if len(losers) < len(held) else _legal(game)


def _follow_the_last_card(game: Game) -> Playable:
    trick = game._table.trick._replace(led_colour=game.trick[-1].counts_as.colour)
    return frozenset(playable(_hand(game), trick, game.rules))


def _match_the_number(game: Game) -> Playable:
    number = game.trick[-1].counts_as.number
    return _legal(game).union(card for card in _hand(game) if card.colour and card.number == number)


def _wild_any_time(game: Game) -> Playable:
    return _legal(game) | (_need_not_follow(game) & {WILD})


def _action_lead_frees(game: Game) -> Playable:
    return _legal(game) if game.trick[0].counts_as.colour else _need_not_follow(game)


_PLAYING: tuple[Belief[Game], ...] = (
    Belief(
        "any-card",
        "You may always play any card.",
        "You may not play just any card: if you hold the led colour, it comes first.",
        "rage.follow",
        _need_not_follow,
    ),
    Belief(
        "must-trump",
        "If you cannot follow, you must trump.",
        "You never have to trump. With none of the led colour, other cards will do too.",
        "rage.void",
        _must_trump,
    ),
    Belief(
        "trump-any-time",
        "You may trump at any time.",
        "You may not trump while you still hold the led colour.",
        "rage.follow",
        _trump_any_time,
    ),
    Belief(
        "must-beat",
        "You must play a winning card if you can.",
        "You never have to win. A low card of the led colour is just as legal as a high one.",
        "rage.follow",
        _must_beat,
    ),
    Belief(
        "follow-last",
        "You follow the colour of the card just before yours.",
        "The card just before yours does not matter. You follow the first colour of the trick.",
        "rage.follow",
        _follow_the_last_card,
    ),
    Belief(
        "match-number",
        "You may match the last card's number instead of following.",
        "A matching number does not let you off. Only the colour counts.",
        "rage.follow",
        _match_the_number,
    ),
    Belief(
        "wild-any-time",
        "A Wild may be played at any time.",
        "A Wild may not be played at any time. It has to wait while you hold the led colour.",
        "rage.action-follow",
        _wild_any_time,
    ),
    Belief(
        "actions-any-time",
        "Any action card may be played at any time.",
        "An action card has to wait while you hold the led colour.",
        "rage.action-follow",
        _legal_if(actions_any_time=True),
    ),
    Belief(
        "actions-wait",
        "An action card has to wait until you cannot follow.",
        "In your rules an action card does not have to wait, even if you could follow.",
        "rage.action-follow",
        _legal_if(actions_any_time=False),
    ),
    Belief(
        "action-lead-frees",
        "If an action card is led, nobody has to follow in that trick.",
        "An action card does not free the trick. The first colour after it has to be followed.",
        "rage.action-lead",
        _action_lead_frees,
    ),
    Belief(
        "two-wilds",
        "You may play a Wild on a trick that has one.",
        "In your rules a Wild may not go on a trick that has one already.",
        "rage.second-wild",
        _legal_if(second_wild="allowed"),
    ),
    Belief(
        "one-wild",
        "A trick may hold only one Wild.",
        "In your rules a trick may hold more than one Wild.",
        "rage.second-wild",
        _legal_if(second_wild="forbidden"),
    ),
)


# Who takes the trick, and who leads the next?


def _taken(game: Game) -> Taken:
    return game._table.now.tricks[-1]


def _taker(game: Game) -> int | None:
    return _taken(game).seat


def _highest(game: Game, counts: Callable[[Played], bool]) -> int | None:
    """The highest number among the cards that count. The real winner keeps a tie."""
    rivals = filter(counts, _taken(game).trick.plays)
    return max(rivals, key=lambda play: (play.counts_as.number, play.seat == _taker(game))).seat


def _trump_must_be_higher(game: Game) -> int | None:
    colours = {_taken(game).trump, _taken(game).trick.led_colour}
    return _highest(game, lambda play: play.counts_as.colour in colours)


def _wild_always_wins(game: Game) -> int | None:
    return next((play.seat for play in _taken(game).trick.plays if play.card == WILD), _taker(game))


def _tie_goes_to(order: str) -> Callable[[Game], int | None]:
    return lambda game: _taken(game).trick.taker(
        _taken(game).trump, rules_with(game.rules, wild_tie=order)
    )


_TAKING: tuple[Belief[Game], ...] = (
    Belief(
        "highest-number",
        "The highest number wins, whatever its colour.",
        "The highest number does not always win. Only trumps and the led colour can.",
        "rage.win-led",
        lambda game: _highest(game, lambda play: True),
    ),
    Belief(
        "trump-must-be-higher",
        "A trump wins only if its number is higher.",
        "A trump does not need a higher number. Even a trump 0 beats every other colour.",
        "rage.win-trump",
        _trump_must_be_higher,
    ),
    Belief(
        "wild-always-wins",
        "A Wild always takes the trick.",
        "A Wild does not always win. It is only as strong as the card that it is called.",
        "rage.wild",
        _wild_always_wins,
    ),
    Belief(
        "old-trump-counts",
        "Change and Out only count from the next trick.",
        "Change and Out do not wait for the next trick. They work at once, on this one.",
        "rage.trump-now",
        lambda game: _taken(game).trick.taker(game.restart().trump, game.rules),
    ),
    Belief(
        "later-twin-wins",
        "Of two cards alike, the later one wins.",
        "In your rules it is the earlier of two cards alike that wins, not the later.",
        "rage.wild-tie",
        _tie_goes_to("last"),
    ),
    Belief(
        "earlier-twin-wins",
        "Of two cards alike, the earlier one wins.",
        "In your rules it is the later of two cards alike that wins, not the earlier.",
        "rage.wild-tie",
        _tie_goes_to("first"),
    ),
)

_LEAD_GOES_ROUND: Belief[Game] = Belief(
    "lead-goes-round",
    "Players take turns to lead, whoever took the trick.",
    "The lead does not go round the table. Whoever takes a trick leads the next.",
    "rage.next-lead",
    lambda game: _taken(game).trick.plays[1].seat,
)


# What does the round score? Each belief says how many points it would add to the true total.


def _total(game: Game) -> int:
    return game.score_sheet[-1][0].total


def _over(game: Game) -> int:
    """Tricks taken beyond the bid: 0 if it was made, negative if short."""
    return game.tricks_taken[0] - (game.bids[0] or 0)


def _for_tricks(game: Game) -> int:
    return game.score_sheet[-1][0].items[0].points


def _for_bonus(game: Game) -> int:
    return sum(i.points for i in game.score_sheet[-1][0].items if i.rule_id == "rage.bonus")


def _scoring(
    name: str, claim: str, denial: str, rule: str, error: Callable[[Game], int]
) -> Belief[Game]:
    def answer(game: Game) -> int:
        # A formula takes the place of the rules that these beliefs get wrong, all but the Bonus.
        is_replaced = game.rules.scoring and rule != "rage.bonus"
        return _total(game) if is_replaced else _total(game) + error(game)

    return Belief(name, claim, denial, rule, answer)


_SCORING: tuple[Belief[Game], ...] = (
    _scoring(
        "miss-earns-no-tricks",
        "If you miss your bid, your tricks score nothing.",
        "A missed bid does not wipe out your tricks. They still score.",
        "rage.score-miss",
        lambda game: -_for_tricks(game) if _over(game) else 0,
    ),
    _scoring(
        "more-is-fine",
        "Taking more tricks than you bid still makes your bid.",
        "Too many tricks is a miss too. Only the exact number makes your bid.",
        "rage.score-miss",
        lambda game: (
            (made_points(game.rules, game.bids[0] or 0) - game.rules.miss_points)
            * (_over(game) > 0)
        ),
    ),
    _scoring(
        "miss-by-the-trick",
        "You pay the penalty for every trick that you are out by.",
        "A miss is counted once, not for every trick that you are out by.",
        "rage.score-miss",
        lambda game: game.rules.miss_points * max(abs(_over(game)) - 1, 0),
    ),
    _scoring(
        "miss-is-free",
        "A missed bid costs nothing.",
        "In your rules a missed bid is not worth 0. It changes your score.",
        "rage.score-miss",
        lambda game: -game.rules.miss_points if _over(game) else 0,
    ),
    _scoring(
        "miss-costs",
        "A missed bid costs 5 points.",
        "In your rules a missed bid does not cost 5 points.",
        "rage.score-miss",
        lambda game: -5 - game.rules.miss_points if _over(game) else 0,
    ),
    _scoring(
        "made-earns-no-tricks",
        "A made bid scores the same, however many tricks it was.",
        "Made bids do not all score the same. The tricks score too.",
        "rage.score-exact",
        lambda game: 0 if _over(game) else -_for_tricks(game),
    ),
    _scoring(
        "zero-scores-nothing",
        "Bidding 0 and taking no tricks scores nothing.",
        "A bid of 0 is a real bid, and making it does score.",
        "rage.score-exact",
        lambda game: -_total(game) if game.bids[0] == game.tricks_taken[0] == 0 else 0,
    ),
    _scoring(
        "bonus-needs-the-bid",
        "A Bonus counts only if you make your bid.",
        "A Bonus does not need a made bid. It counts when you miss, too.",
        "rage.bonus",
        lambda game: -_for_bonus(game) if _over(game) else 0,
    ),
)


class RageBeliefs(Beliefs[Rules, Game, View]):
    topics: tuple[Topic[Rules, Game], ...] = (
        Topic(
            Form.CARDS,
            "Pick every card that you may play, then press Check.",
            _card_to_play,
            _legal,
            _PLAYING,
            hide=lambda game: ("Led", "Winning"),
        ),
        Topic(Form.TAKER, "Who takes the trick?", _whole_trick, _taker, _TAKING),
        Topic(
            Form.NEXT,
            "Who leads the next trick?",
            _after_a_trick,
            lambda game: game.to_act,
            (_LEAD_GOES_ROUND,),
        ),
        Topic(Form.SCORE, "", _scored_round, _total, _SCORING),
    )
