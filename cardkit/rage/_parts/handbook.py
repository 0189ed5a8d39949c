"""Rage's rules, laid out for readers."""

from cardkit.core.parts.handbook import Gist, Handbook
from cardkit.rage._cards import BONUS, CHANGE, MAD, OUT, WILD
from cardkit.rage._parts.examples import EXAMPLES
from cardkit.rage._rules import Rules
from cardkit.rage._scoring import score


def _ids(names: str) -> tuple[str, ...]:
    return tuple(f"rage.{name}" for name in names.split())


def _each(names: str) -> tuple[Gist, ...]:
    return tuple(Gist((rule_id,)) for rule_id in _ids(names))


def _sums(rules: Rules) -> tuple[tuple[str, int], ...]:
    cases = ((3, 3), (3, 4), (2, 0), (0, 0))
    return tuple(
        (f"Bid {bid}, took {tricks}", score(bid=bid, tricks=tricks, cards=10, rules=rules))
        for bid, tricks in cases
    )


PART = Handbook(
    aim="Say how many tricks you will take, then take exactly that many.",
    about=(
        "A trick is one card from each player, in turn. One of those cards takes it.",
        "Customs that all card games share, such as playing to the left and shuffling between "
        "rounds, are counted as stated.",
    ),
    chapters={
        "Setting up": _ids("players deck rounds full-table dealer trump no-trump-card"),
        "Bidding and playing": _ids(
            "bid lead next-lead follow action-follow void action-lead win-led win-trump"
        ),
        "Wilds": _ids("wild wild-tie second-wild last-wild"),
        "Change, Out, Bonus and Mad": _ids(
            "change trump-now out change-after-out no-win no-colour colourless"
        ),
        "Scoring": _ids("score-exact score-miss bonus mad sweep winner tie"),
        "Reneges and challenges": _ids("renege challenge challenge-window"),
    },
    notes={
        "rage.deck": "The names of the six colours are ours. Your cards may use others.",
        "rage.action-follow": (
            "Many tables let you play an action card whenever you like, so agree before you "
            "start. Played that way, all five kinds are always fair and cannot be challenged."
        ),
        "rage.change": "With a very small stock, the very same card can come up again.",
        "rage.out": (
            "An Out puts the trump card to one side. If a new trump is ever turned up, that card "
            "goes under the stock first. Where an Out lasts one trick, just one new trump is "
            "turned up after that trick, and none if a Change has already done it. Turning one up "
            "there is our ruling, and it is how Board Game Arena plays."
        ),
        "rage.change-after-out": (
            "This comes up in most games of four. Where an Out lasts one trick, a Change is "
            "wasted in that trick only."
        ),
        "rage.colourless": (
            "With two players this comes up in about every other game. Where the leader takes "
            "such a trick, its Bonus and Mad cards count as usual."
        ),
        "rage.sweep": (
            "Both later editions offer doubling as a variant. It is off in all of our presets. "
            "When on, it needs a round of two cards or more, and the bid does not matter."
        ),
        "rage.renege": "A renege never gets round the rule about a second Wild.",
        "rage.challenge": (
            "Unless action cards may be played at any time, even a Wild that is called the led "
            "colour can be challenged."
        ),
        "rage.bid": (
            "Where bids are hidden, they are shown when the round is scored. Until then only a "
            "challenge moves the score."
        ),
    },
    summary={
        "Each round": (Gist(_ids("players deck")), *_each("rounds trump bid")),
        "Each trick": (
            Gist(_ids("lead next-lead")),
            Gist(_ids("follow void")),
            Gist(_ids("win-trump win-led")),
        ),
        "Scoring": (*_each("score-exact score-miss"), Gist(_ids("winner tie"))),
        "Action cards": (
            *_each("action-follow"),
            Gist(_ids("wild second-wild wild-tie"), (WILD,)),
            Gist(_ids("change change-after-out"), (CHANGE,)),
            Gist(_ids("out trump-now"), (OUT,)),
            Gist(_ids("bonus mad no-win"), (BONUS, MAD)),
            *_each("action-lead colourless"),
        ),
        "Cheating": (Gist(_ids("renege challenge")),),
    },
    sums=_sums,
    examples=EXAMPLES,
    unconfirmed={"fundex": ("second_wild", "colourless_trick")},
    in_code=(
        "The preset `fundex` is the Fundex edition of 2006, and `amigo` is Amigo's edition.",
        "`renege G7` plays a card while holding the led colour. It is refused for a card that is "
        "legal anyway. Plain `G7` is refused with `rage.follow`, and an action card with "
        "`rage.action-follow`.",
        "A round deals `min(scheduled, (deck - 1) // players)` cards to each player. Rules that "
        "would deal none raise `InputError`.",
        "With `sweep_doubles`, give `rage.score` the number of cards dealt as `cards=`.",
        "In `rage.position`, `trump=None` is not an Out, so a Change does turn up a trump. Once "
        'you give a `stock` (`""` for an empty one), cards listed nowhere are out of play. Empty '
        "or unequal hands, impossible bids and an action card as trump raise `InputError`.",
    ),
)
