"""Own Trumps' rules, laid out for readers."""

from cardkit.core.options import worked_scores
from cardkit.learn.rulebook.contract import Gist, Handbook
from cardkit.own_trumps.asked import ASKED
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View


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
    asked = ASKED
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
