"""The goals that a ``Puzzle`` can set. Only these names are public; the modules are not."""

from typing import TYPE_CHECKING

from cardkit.core.exports import export

if TYPE_CHECKING:
    from cardkit.learn.aims import (
        empty_your_hand,
        give_it_away,
        make_your_bid,
        play_for,
        play_legally,
        score_the_most,
        take_at_least,
        take_it,
        use_rule,
    )
    from cardkit.learn.asks import (
        challenge_or_not,
        choose_legal_cards,
        what_does_it_score,
        who_goes_next,
        who_takes_it,
        who_wins,
    )
    from cardkit.learn.graded import play_well
    from cardkit.learn.hands_on import set_up
    from cardkit.learn.progress import mark_played
    from cardkit.learn.question import Verdict

__all__ = [
    "Verdict",
    "challenge_or_not",
    "choose_legal_cards",
    "empty_your_hand",
    "give_it_away",
    "make_your_bid",
    "mark_played",
    "play_for",
    "play_legally",
    "play_well",
    "score_the_most",
    "set_up",
    "take_at_least",
    "take_it",
    "use_rule",
    "what_does_it_score",
    "who_goes_next",
    "who_takes_it",
    "who_wins",
]

_MODULES = {
    ".aims": "empty_your_hand give_it_away make_your_bid play_for play_legally score_the_most "
    "take_at_least take_it use_rule",
    ".asks": "challenge_or_not choose_legal_cards what_does_it_score who_goes_next who_takes_it "
    "who_wins",
    ".graded": "play_well",
    ".hands_on": "set_up",
    ".progress": "mark_played",
    ".question": "Verdict",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}


def __getattr__(name: str) -> object:
    return export(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
