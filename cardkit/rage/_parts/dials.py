"""What the score explorer can move in Rage."""

from functools import lru_cache, partial

from cardkit.core.errors import InputError
from cardkit.core.options import options
from cardkit.core.parts.dials import Dial, Dials, Settings
from cardkit.core.tally import Tally
from cardkit.core.words import counted
from cardkit.rage import _scoring
from cardkit.rage._rules import Rules

_VALUES = tuple(option for option in options(Rules) if option.name.endswith("_points"))
_REACH = 20


def counts(rules: Rules, settings: Settings) -> tuple[Dial, ...]:
    most = max(*rules.hand_sizes, 10)
    cards = settings.get("cards", rules.hand_sizes[0])
    return (
        Dial("bid", "Bid", min(3, cards), 0, cards, "a bid of {}".format),
        Dial("tricks", "Tricks taken", min(4, cards), 0, cards, partial(counted, one="trick")),
        Dial("bonus", "Bonus cards taken", 0, 0, rules.bonus_cards, "{} Bonus".format),
        Dial("mad", "Mad cards taken", 0, 0, rules.mad_cards, "{} Mad".format),
        Dial("challenges", "Challenges lost", 0, 0, 5, partial(counted, one="lost challenge")),
        Dial(
            "cards",
            "Cards dealt to each",
            rules.hand_sizes[0],
            1,
            most,
            lambda n: f"{counted(n, 'card')} dealt",
        ),
    )


def values(rules: Rules) -> tuple[Dial, ...]:
    dials = []
    for option in _VALUES:
        now = getattr(rules, option.name)
        reach = max(_REACH, abs(now))
        low, high = max(option.low, -reach), min(option.high, reach)
        dials.append(Dial(option.name, option.label, now, low, high))
    return tuple(dials)


def itemise(rules: Rules, settings: Settings) -> Tally:
    if not settings["tricks"] and (settings["bonus"] or settings["mad"]):
        raise InputError("A Bonus or a Mad comes only with a trick, so this round cannot happen.")
    worth = {option.name: settings[option.name] for option in _VALUES}
    happened = {name: count for name, count in settings.items() if name not in worth}
    return _scoring.itemise(rules=_revalued(rules, **worth), **happened)


@lru_cache(maxsize=8)
def _revalued(rules: Rules, **worth: int) -> Rules:
    """Cached, as every square of a map asks for the same rules."""
    return rules.replace(**worth)


PART = Dials(counts=counts, values=values, itemise=itemise)
