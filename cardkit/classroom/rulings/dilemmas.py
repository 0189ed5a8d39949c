"""Judging a trick from the written rules alone, and seeing what each reading leads to."""

from dataclasses import dataclass
from typing import Any

from cardkit.classroom.contracts import Dilemma, Rulings
from cardkit.classroom.projector.show import NOBODY, ClassPoll, Show
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, differences, presets
from cardkit.core.rule import Basis, Rule
from cardkit.core.scene import Pile, Spot
from cardkit.learn.puzzles.situation import rules_by_id

SILENT = "The rules do not say"


@dataclass(frozen=True)
class Reading:
    """One way to read the rules, and the round as it ends that way.

    ``editions`` are those known to part from our ruling by reading it so.
    """

    ruling: str
    game: Game
    taker: str
    why: str
    editions: tuple[str, ...]


@dataclass(frozen=True)
class DealtDilemma:
    """A dilemma with its cards. ``piles`` give no hint of the result. The first reading is ours."""

    title: str
    question: str
    piles: tuple[Pile, ...]
    quotes: tuple[Rule, ...]
    rule: Rule
    options: tuple[str, ...]
    readings: tuple[Reading, ...]
    right: tuple[str, ...]

    @property
    def explanation(self) -> str:
        takers = " or to ".join(reading.taker for reading in self.readings)
        takers = takers.replace(NOBODY, NOBODY.lower())
        match self.rule.basis:
            case Basis.STATED:
                return f"The written rules decide it. {self.readings[0].why}"
            case Basis.INFERRED:
                return (
                    f"The rules pull two ways, so it could go to {takers}. "
                    f"The plainest reading gives it to {self.readings[0].taker}."
                )
        return f"The written rules are silent. It could go to {takers}: someone has to rule."


def cases(game: object, code: int, version: int = 0) -> tuple[DealtDilemma, ...]:
    """The lesson's cases. Each ``version`` of a deal code has other cards.

    >>> twins = cases("rage", 1)[1]
    >>> twins.right, len({reading.taker for reading in twins.readings})
    (('The rules do not say',), 2)
    """
    descriptor = describe(game)
    dilemmas = descriptor.feature(Rulings).dilemmas
    return tuple(
        _case(dilemma, descriptor.rules(), code, version * len(dilemmas) + place)
        for place, dilemma in enumerate(dilemmas)
    )


def _case(dilemma: Dilemma[Any, Any], rules: RuleSet, code: int, stream: int) -> DealtDilemma:
    book = rules_by_id(rules)
    ways = [(rules.replace(**{dilemma.option: value}), words) for value, words in dilemma.readings]
    readings = []
    for under, ruling in ways or [(rules, "")]:
        game = dilemma.deal(under, Chance(code, stream))
        asked = _question(game)
        changed = differences(under, rules).items()
        editions = (
            name
            for name in presets(rules)
            if changed and changed <= differences(rules.preset(name), rules).items()
        )
        why = next(str(event) for event in game.events if event.pauses)
        readings.append(Reading(ruling, game, asked.options[asked.right[0]], why, tuple(editions)))
    right: tuple[str, ...] = (readings[0].taker,)
    if dilemma.readings:
        right = (SILENT, *right) if dilemma.arguable else (SILENT,)
    return DealtDilemma(
        dilemma.title,
        asked.text,
        _piles(readings[0].game),
        tuple(book[rule_id] for rule_id in dilemma.quotes),
        book[dilemma.rule],
        (*asked.options, SILENT),
        tuple(readings),
        right,
    )


def _question(game: Game) -> ClassPoll:
    asked = Show.of(game).ask().question
    assert asked, "A dilemma ends in a result."
    return asked


def _piles(game: Game) -> tuple[Pile, ...]:
    """What lay on the table at the start, and then all the cards that were played."""
    descriptor, start = describe(game), game.restart()
    before = [pile for pile in descriptor.scene(start.view(0), ()).piles if not pile.main]
    played = next(pile for pile in descriptor.scene(game.view(0), ()).piles if pile.main)
    spots = tuple(Spot(spot.face, caption=spot.caption) for spot in played.spots)
    hidden = descriptor.feature(Rulings).hidden(start)
    return (*before, *hidden, Pile("Played, from left to right", spots, main=True))
