"""A worksheet for each lesson, in any number of versions. The engine gives every answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from cardkit.classroom.chance.experiment import DEALS, Experiment
from cardkit.classroom.house_rule.trial import (
    cast_of,
    example_in_words,
    fairness,
    scoring_levers,
    short_game,
)
from cardkit.classroom.links import Link
from cardkit.classroom.projector.show import NOBODY
from cardkit.classroom.rulings.dilemmas import SILENT, cases
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.rule import Rule
from cardkit.core.scene import Pile, Spot
from cardkit.core.words import listed
from cardkit.draw.chart import figure
from cardkit.draw.pages import Page

Grid = Sequence[Sequence[object]]


@dataclass(frozen=True)
class WorksheetTask:
    """One question on a worksheet.

    ``answer`` goes only into the key; an open question has none. The first row of ``grid`` is its
    heading, and an empty cell is for the pupil. ``lines`` are ruled for writing.
    """

    text: str
    answer: str = ""
    piles: tuple[Pile, ...] = ()
    grid: Grid = ()
    lines: int = 0


@dataclass(frozen=True)
class Worksheet:
    version: int
    rules: tuple[Rule, ...]
    tasks: tuple[WorksheetTask, ...]
    legend: tuple[str, ...] = ()
    """How to read the key's answers."""


class Handout(Page, template="classroom/printables/worksheets.html"):
    """Every version of a lesson's worksheet."""

    lesson: str
    code: int
    sheets: Sequence[Worksheet]


class AnswerKey(Handout, template="classroom/printables/key.html"):
    """The answers to every version."""


def reading_rules(link: Link, version: int) -> Worksheet:
    dealt = Chance(link.code, version).shuffled(cases(link.game, link.code, version))
    tasks = [
        WorksheetTask(
            f"{case.question} Write a name, “{NOBODY.lower()}” or “{SILENT.lower()}”. "
            "____________________",
            " or ".join(answer.replace(SILENT, "not said") for answer in case.right),
            case.piles,
        )
        for case in dealt
    ]
    doubtful = [(number, case) for number, case in enumerate(dealt, 1) if len(case.readings) > 1]
    number, case = doubtful[version % len(doubtful)]
    rulings = " ".join(f"“{reading.ruling}” ________" for reading in case.readings)
    tasks += [
        WorksheetTask(
            f"Who takes trick {number} under each of these rulings? {rulings}",
            f"Trick {number}: " + "; ".join(reading.taker for reading in case.readings),
        ),
        WorksheetTask(
            "Write a rule for one of the gaps, so that nobody could read it two ways.", lines=2
        ),
    ]
    quotes = dict.fromkeys(rule for case in dealt for rule in case.quotes)
    legend = (
        f"Questions 1 to {len(dealt)}: a name is the player who takes the trick. “Not said” means "
        "that the written rules do not decide it, so a name is wrong. Where “or” joins two "
        "answers, accept either: the first is the stricter reading.",
        f"Question {len(dealt) + 1}: who takes that trick under the sheet's first ruling; "
        "and who under its second.",
    )
    return Worksheet(version, tuple(quotes), tuple(tasks), legend)


def one_card(link: Link, version: int) -> Worksheet:
    """Version 7 has the very deals that pupil number 7 gets on the site."""
    experiment = Experiment(link).for_two()
    odds, rules, face = experiment.odds, link.rules, experiment.face
    results = [experiment.result(version, deal) for deal in range(DEALS)]
    lost = [result.others[0].name for result in results if not result.took]
    taken = (experiment.card, experiment.trump)
    others = [card for card in link.game.deck(rules) if card.colour and card not in taken]
    card = Chance(link.code).shuffled(others)[version % len(others)]
    own = Experiment(replace(experiment.link, card=card))
    editions = odds.editions(rules)
    hand = (
        Spot(face(experiment.card), caption="yours"),
        Spot(face(experiment.trump), caption="trump"),
    )
    tasks = (
        WorksheetTask(
            f"{experiment.situation} {odds.example_note} "
            f"Guess: how many of {DEALS} deals will you win? ________",
            piles=(Pile("", hand),),
        ),
        WorksheetTask(
            f"These are the other player's cards in {DEALS} deals. Cross out each one that beats "
            f"you. You win ________ of {DEALS}.",
            f"{DEALS - len(lost)} (lost to {listed(lost)})",
            (Pile("", tuple(Spot(face(result.others[0])) for result in results), main=True),),
        ),
        WorksheetTask(
            "Now count every card that you cannot see. Your exact chance is ________ out of "
            f"{experiment.unseen}.",
            _counted(experiment),
            grid=[
                ["The other card is", *(case.label for case in experiment.cases)],
                [
                    "How many cards",
                    *(
                        len(case.cards) if not case.cards[0].colour else ""
                        for case in experiment.cases
                    ),
                ],
                ["You win against", *[""] * len(experiment.cases)],
            ],
        ),
        WorksheetTask(
            f"Use these points. On average, a bid of 0 scores ________ and a bid of 1 scores "
            f"________ under the {next(iter(editions))} rules.",
            "; ".join(figure(odds.expected(rules, bid, experiment.exact)) for bid in (0, 1)),
            grid=[
                ["Rules", "Bid 0, no trick", "Bid 0, trick", "Bid 1, no trick", "Bid 1, trick"],
                *(
                    [name, *(odds.points(edition, b, t) for b in (0, 1) for t in (0, 1))]
                    for name, edition in editions.items()
                ),
            ],
        ),
        WorksheetTask(
            "At what chance are both bids worth the same? "
            + " ".join(f"{name}: ________" for name in editions),
            "; ".join(str(odds.break_even(edition)) for edition in editions.values()),
        ),
        WorksheetTask(
            f"Suppose that you lead {own.card.name} instead. What is your exact chance? "
            "Show how you count.",
            _out_of(own.exact, own.unseen),
            lines=2,
        ),
    )
    return Worksheet(version, _rules(rules, odds.rule_ids), tasks)


def fair_scoring(link: Link, version: int) -> Worksheet:
    lesson = fairness(link.rules)
    game = short_game(link.rules, link.code, version - 1)
    changed = game.rules.replace(**lesson.example)
    rescored = link.game.new_game(game.names, seed=game.seed, rules=changed).play(*game.moves)
    levers = scoring_levers(link.rules)
    seats = [game.names.index(character.name) for character in cast_of(link.rules)]
    names = [character.name for character in cast_of(link.rules)]
    rounds = [
        [f"Round {number}", *(f"{tallies[seat].summary}: ____" for seat in seats)]
        for number, tallies in enumerate(game.score_sheet, 1)
    ]
    blank = [""] * len(names)

    def result(played: Game) -> str:
        winners = listed(played.names[seat] for seat in played.winners)
        totals = ", ".join(f"{played.names[seat]} {played.scores[seat]}" for seat in seats)
        return f"{totals}. Won by {winners}"

    habits = " ".join(f"{each.name} {each.habit}." for each in cast_of(link.rules))
    tasks = (
        WorksheetTask(
            f"{habits} Here is one of their games. Score it. Who wins? ____________",
            result(game),
            grid=[["", *names], *rounds, ["Total", *blank]],
        ),
        WorksheetTask(
            f"Change {example_in_words(link.rules)}, and score the same game again. "
            "Who wins now? ____________",
            result(rescored),
            grid=[["", *names], ["Total", *blank]],
        ),
        WorksheetTask("Finish this sentence: a way of scoring is fair if…", lines=2),
        WorksheetTask(
            "Design a rule of your own, and score the game once more.",
            grid=[["", *(lever.label for lever in levers)], ["My rule", *[""] * len(levers)]],
        ),
        WorksheetTask(
            "What are the totals under your rule?", grid=[["", *names], ["Total", *blank]]
        ),
        WorksheetTask("Can one game show that a rule is fair? What would convince you?", lines=2),
    )
    return Worksheet(version, _rules(link.rules, [lever.rule for lever in levers]), tasks)


def _rules(rules: RuleSet, ids: Sequence[str]) -> tuple[Rule, ...]:
    return tuple(rule for rule in describe(rules).rulebook(rules) if rule.id in ids)


def _out_of(chance: Fraction, cards: int) -> str:
    return f"{chance * cards}/{cards}"


def _counted(experiment: Experiment) -> str:
    parts = ", ".join(f"{case.wins} of {len(case.cards)}" for case in experiment.cases)
    return f"{_out_of(experiment.exact, experiment.unseen)} ({parts})"
