"""Own Trumps' rules, laid out for readers."""

from cardkit.core.options import worked_scores
from cardkit.learn.rulebook.contract import Gist, Handbook
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View

_ASKED = {
    "deck": "Which cards do we need? Can we use an ordinary, normal pack? Is the ace high?",
    "trumps": "How many people can play? How do I choose my trump? Can two share a trump colour?",
    "dealer": "Who deals? Who deals next? Whose turn is it to shuffle and deal?",
    "deal": "How many cards do we get? How many do I deal each?",
    "sixes": "What do I do with a six? I have someone else's six? Swap sixes? Uneven hands?",
    "spare-sixes": "What if it is nobody's colour? An unused colour?",
    "lead": "Who goes first? Who starts? Who plays the first card? Which way round? Clockwise?",
    "beat": "What can I play on my turn? Must I follow suit? A bigger card of the same colour?",
    "trump": "How do I trump? What does a trump do? What is the second card after a trump?",
    "trump-any-rank": "Can a low trump beat a high card? Must my trump be bigger? Trump lower?",
    "trump-needs-two": "My last card is a trump? Only one card left? Can I play a trump alone?",
    "new-stack": "How do I start a new pile? Can I play a pair? Can I start with my trumps?",
    "led-colour": "Which colour is not allowed for a new pile? The same colour again?",
    "take": "Who wins the pile? Who gets the cards? How do I collect or pick up cards?",
    "pass": "What if I can't play? I can't go? Can I skip my turn on purpose? Must I play? Stuck?",
    "empty-hand": "What if I run out of cards? My hand is empty? Am I out? Do I pick up more?",
    "after-pass": "What happens after someone passes? What do I play on an empty table?",
    "round-end": "When is the round over? What if nobody can play? Everyone passes? When to stop?",
    "score": "How do we count points? Do leftover cards count? Negative score? Minus points?",
    "rounds": "How many rounds are there? How long is a game? When does the game end?",
    "winner": "Who wins the game? How do you win? What is the aim, goal or object?",
    "tie": "What if it is a draw? Same score at the end? Equal points? Is there a tiebreak?",
}


def _ids(names: str) -> tuple[str, ...]:
    return tuple(f"own.{name}" for name in names.split())


def _gist(names: str, cards: str = "") -> Gist:
    return Gist(_ids(names), DECK.read_many(cards))


class OwnTrumpsHandbook(Handbook[Rules, Game, View]):
    aim = "Play a card that the next player cannot top, and the stack is yours."
    about = (
        'The written rules give this game no title, so "Own Trumps" is our name for it. It is a '
        "relative of the Russian game Svoi Kozyri.",
        "An ordinary deck serves: keep 6 to ace in each suit. The jack is 11, the queen 12, the "
        "king 13 and the ace 14.",
    )
    chapters = {
        "Setting up": _ids("deck trumps dealer deal sixes spare-sixes"),
        "The three ways to play": _ids(
            "lead beat trump trump-any-rank trump-needs-two new-stack led-colour take"
        ),
        "Passing": _ids("pass empty-hand after-pass round-end"),
        "Scoring": _ids("score rounds winner tie"),
    }
    asked = {f"own.{name}": questions for name, questions in _ASKED.items()}
    notes = {
        "own.lead": (
            "If the first player passes, having no cards or by choice where that is allowed, "
            "the next player opens with one card instead."
        ),
        "own.after-pass": (
            "After the opening card the written rules allow three actions and no more, and only "
            "the new stack fits an empty table. So the classic rules ask for a pair. Read that "
            "way, nearly every round ends with cards stuck in hands, which is what the all-pass "
            "ending and the penalty are for. If any one card may start, at most one player is ever "
            "left holding cards. Both ways play well, so try both."
        ),
        "own.round-end": (
            "The written rules end the game when everyone passes. Yet they also ask for three "
            "rounds, and give a round no other end. So we take it to mean the round."
        ),
        "own.winner": (
            'The aim is often put as "take the most cards", but cards left in your hand count '
            "against you, and the score decides."
        ),
    }
    summary = {
        "Setting up": (_gist("deck"), _gist("trumps"), _gist("deal sixes"), _gist("lead")),
        "On your turn, do one of three things": (
            _gist("beat", "B7 B9"),
            _gist("trump trump-any-rank trump-needs-two", "R6 O8"),
            _gist("new-stack led-colour", "O10 O13"),
        ),
        "Taking a stack": (_gist("take"), _gist("pass empty-hand"), _gist("after-pass")),
        "Scoring": (_gist("round-end"), _gist("score"), _gist("rounds winner tie")),
    }
    in_code = (
        "`own_trumps.position` hands over no sixes.",
        "Without `trumps=`, the seats take red, green, blue and orange, in that order.",
        "`G6+B12` is two cards in the order played. The first card tells whether it trumps or "
        "starts a new stack.",
    )

    def sums(self, rules: Rules) -> tuple[tuple[str, int], ...]:
        return worked_scores(rules)
