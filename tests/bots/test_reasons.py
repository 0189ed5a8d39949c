"""Each claim in a hint's sentence is checked against the whole game, hidden cards included.

A sentence is cut into claims by the patterns below. Nothing but joining words may be left over,
so a new claim cannot go unchecked; and each pattern must turn up, so none is idle.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import pytest

from cardkit import own_trumps, rage
from cardkit.bots.coach import Coach
from cardkit.core.cards import Card, Colour
from cardkit.core.descriptor import describe
from cardkit.core.game import history
from tests.coached_games import played

COLOUR = "(?:red|orange|yellow|green|blue|purple)"
NUMBERED = rf"{COLOUR} \d+"
CARD = rf"(?:a wild as {NUMBERED}|{NUMBERED}|an? (?:wild|change|out|bonus|mad))"
JOINING = {
    "and",
    "but",
    "so",
    "with",
    "you",
    "hold",
    "play",
    "aim",
    "starting",
    "let",
    "go",
    "get",
    "rid",
    "of",
}


@dataclass
class Moment:
    """A move that is about to be made."""

    game: object
    move: object

    def __post_init__(self):
        self.seat = self.game.to_act
        self.hand = self.game.hands[self.seat]
        self.after = self.game.play(self.move)
        self.left = (self.seat + 1) % len(self.game.names)

    def card(self, words):
        if found := re.search(rf"({COLOUR}) (\d+)", words):
            return Card(Colour(found[1]), int(found[2]))
        return Card(None, action=words.split()[-1])

    def higher(self, card, cards):
        return [c for c in cards if c.colour == card.colour and c.number > card.number]

    @cached_property
    def unseen(self):
        """Every number card that is neither in hand nor named in this round's log."""
        log = " ".join(map(str, self.game.view(self.seat).events)).lower()
        log = re.sub(rf"a wild as {NUMBERED}|count as {NUMBERED}", "", log.split(" deals ")[-1])
        log = re.sub(rf"hands {NUMBERED}", "", log)
        seen = {*map(self.card, re.findall(NUMBERED, log)), *self.hand}
        return [c for c in describe(self.game).deck(self.game.rules) if c.colour and c not in seen]

    @property
    def others(self):
        return [c for seat, hand in enumerate(self.game.hands) if seat != self.seat for c in hand]


class RageMoment(Moment):
    @property
    def needed(self):
        return self.game.bids[self.seat] - self.game.tricks_taken[self.seat]

    @property
    def played(self):
        return self.move.declared or self.move.card

    @property
    def trumps(self):
        return [card for card in self.hand if card.colour and card.colour == self.game.trump]

    @property
    def plain(self):
        return [card for card in self.hand if card.colour and card not in self.trumps]

    @property
    def to_come(self):
        return len(self.game.names) - len(self.game.trick) - 1

    def wins(self, move=None):
        after = self.game.play(move) if move else self.after
        if after.trick:
            return after.winning == self.seat
        return after.tricks_taken[self.seat] > self.game.tricks_taken[self.seat]

    def cards(self, winning):
        return {move.card for move in self.game.legal_moves() if self.wins(move) == winning}

    def strength(self, card):
        return card.action == "wild", card in self.trumps, card.number

    def is_best(self, words):
        return any(p.name.lower() == words and p.seat == self.game.winning for p in self.game.trick)

    def in_trick(self, action):
        return sum(played.card.action == action for played in self.game.trick)

    def lists(self, count, words, cards):
        return int(count) == len(cards) and cards == [*map(self.card, re.findall(NUMBERED, words))]

    def weakest(self, cards, sign=1):
        ranked = sorted(map(self.strength, cards))[::sign]
        return self.strength(self.move.card) == ranked[0]

    def keeps(self, words):
        card = self.card(words)
        return card in self.after.hands[self.seat]


RAGE_CLAIMS = {
    r"is the only card you may play": lambda m: len(m.game.legal_moves()) == 1,
    r"(\d+) trumps? \((.*?)\)": lambda m, n, cards: m.lists(n, cards, m.trumps),
    r"(\d+) (?:other )?high cards? \((.*?)\)": lambda m, n, cards: m.lists(
        n, cards, [card for card in m.plain if card.number >= 12]
    ),
    r"while you hold (\d+) trumps?": lambda m, n: len(m.trumps) == int(n),
    r"(?:while you )?hold no trump": lambda m: not m.trumps,
    r"(?<![a-z] )(\d+) wilds?|(?:hold|and) (\d+) wilds?": lambda m, a, b: (
        str(m.hand).count("wild") == int(a or b)
    ),
    r"no (?:other )?card above (\d+)": lambda m, n: max(c.number for c in m.plain) == int(n),
    r"(\d+) low or colourless cards? to lose with": lambda m, n: (
        int(n) == sum(c.number <= 5 and c.action != "wild" and c not in m.trumps for c in m.hand)
    ),
    r"against (\d+) players? you (lead and )?": lambda m, n, leads: (
        int(n) == len(m.game.names) - 1 and bool(leads) == (set(m.game.bids) == {None})
    ),
    r"aim for (\d+) tricks?|aim to take no trick": lambda m, n: m.move.tricks == int(n or 0),
    r"you have the (\d+) tricks? you bid|you bid (0) and have no trick yet": lambda m, a, b: (
        m.needed == 0 and m.game.bids[m.seat] == int(a or b)
    ),
    r"only (\d+) cards? in the other hands a lead often wins": lambda m, n: len(m.others) == int(n),
    r"\(a trick still scores\)": lambda m: m.game.rules.trick_points > 0,
    r"you are already over your bid": lambda m: m.needed < 0,
    r"your bid is out of reach": lambda m: m.needed > len(m.hand),
    r"you need every trick that is left": lambda m: m.needed == len(m.hand),
    r"you need (\d+) more tricks?": lambda m, n: m.needed == int(n),
    r"a trump$|a trump(?=\.)": lambda m: m.played.colour == m.game.trump,
    rf"nobody else can hold a higher ({COLOUR}) than|no higher ({COLOUR}) left in other hands": (
        lambda m, a, b: m.played.colour == (a or b) and not m.higher(m.played, m.others + m.unseen)
    ),
    rf"every ({COLOUR}) that you have not seen is higher than": lambda m, colour: all(
        c.number > m.played.number for c in m.unseen + m.others if c.colour == colour
    ),
    rf"(?:only )?(\d+) of the (\d+) ({COLOUR}) cards that you have not seen \w+ higher than": (
        lambda m, n, of, colour: (
            (int(n), int(of))
            == (len(m.higher(m.played, m.unseen)), sum(c.colour == colour for c in m.unseen))
        )
    ),
    rf"is your only ({COLOUR}), so later you can play anything on \1": lambda m, colour: all(
        card.colour != colour for card in m.after.hands[m.seat]
    ),
    r"is your cheapest card that": lambda m: m.weakest(m.cards(winning=True)),
    r"is your strongest card that": lambda m: m.weakest(
        [card for card in m.cards(winning=False) if card.colour], -1
    ),
    r"is your strongest card": lambda m: m.weakest(m.hand, -1),
    rf"every card you may play beats ({CARD})": lambda m, best: (
        m.is_best(best) and not m.cards(winning=False)
    ),
    rf"nothing you may play beats ({CARD})": lambda m, best: (
        m.is_best(best) and not m.cards(winning=True)
    ),
    r"the weakest, is the one to play": lambda m: m.weakest(m.cards(winning=True)),
    r"the strongest": lambda m: m.weakest(m.cards(winning=True), -1),
    r"takes this trick for certain": lambda m: m.wins() and not m.after.trick,
    rf"(beats|trumps) ({CARD})": lambda m, verb, best: (
        m.is_best(best) and m.wins() and (verb == "beats" or m.played.colour == m.game.trump)
    ),
    rf"(stays under|does not beat) ({CARD})": lambda m, verb, best: (
        m.is_best(best)
        and not m.wins()
        and (verb == "stays under") == (m.played.colour == m.card(best).colour)
    ),
    r"(\d+) players? still to come": lambda m, n: m.to_come == int(n),
    r"(\d+) bonus points? to be had": lambda m, n: (
        int(n)
        == m.in_trick("bonus") * m.game.rules.bonus_points
        + m.in_trick("mad") * m.game.rules.mad_points
    ),
    r"in a trick that holds a mad": lambda m: m.in_trick("mad"),
    rf"saves ({CARD}) for a later trick|keep ({CARD})": lambda m, a, b: m.keeps(a or b),
    rf"playing ({CARD}) first": lambda m, card: m.card(card) == m.move.card,
    r"cannot take this trick": lambda m: not m.wins() and not m.played.colour,
    r"loses to any card with a colour": lambda m: m.wins() and not m.played.colour,
    r"costs the taker (\d+) points?": lambda m, n: (
        m.played.action == "mad" and int(n) == -m.game.rules.mad_points
    ),
    r"cancels trump": lambda m: "no longer trump" in str(m.after.events[len(m.game.events) + 1]),
    r"turns up a new trump card": lambda m: (
        "is turned up" in str(m.after.events[len(m.game.events) + 1])
    ),
    rf"({CARD})": lambda m, name: name in m.move.label.lower(),
}


def _given(m, name, count):
    taker = [each.lower() for each in m.game.names].index(name)
    return m.after.cards_taken[taker] - m.game.cards_taken[taker] == int(count)


def _rule(m):
    return m.after.events[len(m.game.events)].rule.id


def _is_next(m, name):
    return m.game.names[m.left].lower() == name


OWN_CLAIMS = {
    r"you have no card to play here, so you must pass": lambda m: m.game.legal_moves() == (m.move,),
    r"passing keeps your cards for later": lambda m: m.after.hands[m.seat] == m.hand,
    r"gives (\w+) (\d+) cards?": _given,
    r"gives nothing away": lambda m: m.after.cards_taken == m.game.cards_taken,
    r"a new stack": lambda m: m.after.stack == m.move.cards,
    r"sheds two of your cards": lambda m: len(m.after.hands[m.seat]) == len(m.hand) - 2,
    r"no card is left to count against you": lambda m: not m.after.hands[m.seat],
    rf"keeps (\d+) higher {COLOUR} cards? in your hand": lambda m, n: (
        len(m.higher(m.move.cards[0], m.hand)) == int(n)
    ),
    rf"is your (only|highest) ({COLOUR})": lambda m, kind, colour: (
        not m.higher(m.move.cards[0], m.hand)
        and (kind == "only") == all(card.colour != colour for card in m.after.hands[m.seat])
    ),
    r"keeps the stack of (\d+) cards? in play": lambda m, n: (
        len(m.game.stack) == int(n) and m.after.stack == m.game.stack + m.move.cards
    ),
    rf"nothing you hold beats ({NUMBERED})": lambda m, top: (
        m.card(top) == m.game.stack[-1] and not m.higher(m.card(top), m.hand)
    ),
    rf"trumping with ({NUMBERED})": lambda m, card: (
        m.card(card) == m.move.cards[0] and _rule(m).startswith("own.trump")
    ),
    r"is your lowest card that": lambda m: (
        m.move.cards[0] == min(m.higher(m.game.stack[-1], m.hand))
    ),
    rf"beats ({NUMBERED})": lambda m, top: (
        m.card(top) == m.game.stack[-1] and _rule(m) == "own.beat"
    ),
    r"without spending a trump": lambda m: m.move.cards[0].colour != m.game.trumps[m.seat],
    r"(\w+) has no cards to answer with": lambda m, name: (
        _is_next(m, name) and not m.game.hands[m.left]
    ),
    rf"(\w+) cannot hold a higher ({COLOUR})(?: than)?": lambda m, name, colour: (
        _is_next(m, name)
        and m.move.cards[-1].colour == colour
        and not m.higher(m.move.cards[-1], m.others + m.unseen)
    ),
    rf"to beat ({NUMBERED}), (\w+) would have to spend a trump": lambda m, top, name: (
        _is_next(m, name)
        and m.card(top) == m.after.stack[-1]
        and m.card(top).colour == m.game.trumps[m.left]
    ),
    r"(?:you are|only )?(\d+) unseen cards? (?:can )?beat": lambda m, n: (
        len(m.higher(m.move.cards[-1], m.unseen)) == int(n)
    ),
    rf"(?:are rid of )?({NUMBERED})(?:, which)?": lambda m, card: m.card(card) in m.move.cards,
}

RAGE_GAMES = [
    played(rage.new_game(players, seed, rules.replace(hand_sizes=(8, 5, 3, 1))), bot, cheating=True)
    for seed, (players, bot) in enumerate(
        [(2, "steady"), (3, "random"), (4, "steady"), (6, "random")]
    )
    for rules in [
        rage.Rules(),
        rage.Rules.preset("amigo").replace(min_players=2, wild_cards=6, bonus_cards=9, mad_cards=9),
        rage.Rules(bids="hidden", actions_any_time=True, change_after_out=True, change_cards=9),
    ]
]
OWN_GAMES = [
    played(own_trumps.new_game(players, players, rules), bot)
    for players, bot in [(2, "steady"), (3, "random"), (4, "steady")]
    for rules in [
        own_trumps.Rules(rounds=2),
        own_trumps.Rules(rounds=2, free_pass=True, after_pass="any", lone_trump=True),
    ]
]


@pytest.mark.parametrize(
    ("games", "moment", "claims"),
    [(RAGE_GAMES, RageMoment, RAGE_CLAIMS), (OWN_GAMES, Moment, OWN_CLAIMS)],
    ids=["rage", "own_trumps"],
)
def test_every_claim_about_every_move_is_true(games, moment, claims):
    why, checked = describe(games[0]).feature(Coach).why, Counter()
    for state in (state for game in games for state in history(game) if not state.round_is_over):
        moves = state.legal_moves()
        for move in {*moves[:6], *moves[6::16]}:
            sentence = why(state.view(state.to_act), move)
            assert re.fullmatch(r"[A-Z][^.]*\.", sentence)
            rest, now = sentence.lower(), moment(state, move)
            for pattern, holds in claims.items():
                for found in re.finditer(pattern, rest):
                    assert holds(now, *found.groups()), f"{found[0]!r} in {sentence!r}\n{state}"
                    checked[pattern] += 1
                rest = re.sub(pattern, "", rest)
            assert set(re.findall(r"\w+", rest)) <= JOINING, sentence
    assert not set(claims) - set(checked)


@pytest.mark.parametrize(
    ("hands", "bids", "moves", "said"),
    [
        (
            ["mad B1", "R3 R9"],
            [0, 1],
            ["mad", "R3"],
            "Play red 3, and take this trick. "
            "You need 1 more trick, and red 3 takes this trick for certain.",
        ),
        (
            ["R2 G3", "? ?"],
            [1, 0],
            ["G3"],
            "Play green 3, and try to take this trick. "
            "You need 1 more trick, and green 3 is your strongest card.",
        ),
        (["R2 G13", "? ?"], [2, 0], ["R2"], "Play red 2, and try to take this trick."),
        (["R14 R15 B1", "R1 R2 B2"], [0, 0], ["R14", "R1", "R15"], "(a trick still scores)"),
        (["Y0 Y1 P14", "? ? ?"], None, ["bid 3"], "in the other hands a lead often wins, so aim"),
    ],
    ids=["the last card", "the strongest lead", "every trick", "over the bid", "few cards"],
)
def test_the_reason_fits_the_advice(hands, bids, moves, said):
    *_, before, after = history(rage.position(hands, "G5", bids=bids).play(*moves))
    coach, view, move = describe(rage).feature(Coach), before.view(before.actor), after.moves[-1]
    assert said in f"{coach.advise(view, move)} {coach.why(view, move)}"
