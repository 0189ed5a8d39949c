"""The lessons' demonstrations as one file of slides, which needs no network and no Python."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from cardkit.classroom.chance.experiment import Experiment
from cardkit.classroom.contracts import Rulings
from cardkit.classroom.house_rule.trial import (
    CharacterContest,
    cast_of,
    example_in_words,
    fairness,
    short_contest,
    winners_chart,
)
from cardkit.classroom.links import Link
from cardkit.classroom.projector.show import Show
from cardkit.classroom.projector.stage import felt_for
from cardkit.classroom.rulings.dilemmas import cases
from cardkit.core.options import RuleSet
from cardkit.core.scene import Scene
from cardkit.draw.chart import figure, line_chart
from cardkit.draw.pages import Page
from cardkit.draw.scenes import Felt
from cardkit.draw.stills import PrintedPage
from cardkit.draw.templating import stylesheet
from cardkit.lab.measures import Setting, Trial


@dataclass(frozen=True)
class Slide:
    heading: str
    picture: Page | Markup | None = None
    lines: tuple[str, ...] = ()


class _Slides(Page, template="classroom/printables/slides.html"):
    lesson: str
    slides: list[Slide]


class _Hand(Page, template="classroom/printables/slide_hand.html"):
    experiment: Experiment
    counted: bool


def slides_page(make: Callable[[Link], Iterator[Slide]], link: Link, title: str) -> Markup:
    """The opening, and then the lesson's own slides."""
    css = stylesheet(
        "draw/styles/base.css",
        "draw/styles/felt.css",
        "draw/styles/chart.css",
        "draw/styles/room.css",
        "play/match/table.css",
        "classroom/classroom.css",
        "classroom/projector/projector.css",
        "classroom/printables/slides.print.css",
    )
    return PrintedPage(title, css, _Slides(title, [*opening(link), *make(link)])).html


def opening(link: Link) -> Iterator[Slide]:
    """The five-minute way in, step for step as the projector shows it."""
    show = Show.of(link.game.feature(Rulings).opening)
    while True:
        heading = show.question.text if show.question and show.is_waiting else show.news
        yield Slide(heading, felt_for(show, show.scene))
        if show.playback.game.is_over:
            return
        show = show.next()


def reading_rules(link: Link) -> Iterator[Slide]:
    for number, case in enumerate(cases(link.game, link.code), 1):
        table = Felt(Scene(f"Case {number}: {case.title}", piles=case.piles))
        yield Slide(case.question, table, tuple(rule.text for rule in case.quotes))
        readings = (f"{each.ruling} {each.why}" for each in case.readings if each.ruling)
        yield Slide(case.explanation, table, tuple(readings))


def one_card(link: Link) -> Iterator[Slide]:
    experiment = Experiment(link).for_two()
    odds, rules = experiment.odds, link.rules
    yield Slide("Would you bid 0 or 1?", _Hand(experiment, counted=False))
    yield Slide(f"Your chance is exactly {experiment.exact}.", _Hand(experiment, counted=True))
    yield Slide("What does each bid score on average?", lines=tuple(_averages(experiment)))
    for name, edition in odds.editions(rules).items():
        lines = {
            f"Bid {bid}": [odds.expected(edition, bid, Fraction(n, 12)) for n in range(13)]
            for bid in (0, 1)
        }
        chart = line_chart("Expected points", lines, across="Wins in 12 deals").html()
        yield Slide(f"{name} rules: the lines cross at {odds.break_even(edition)}.", chart)


def _averages(experiment: Experiment) -> Iterator[str]:
    odds, rules, cards = experiment.odds, experiment.rules, experiment.unseen
    wins = experiment.exact * cards
    for bid in (0, 1):
        taken, missed = odds.points(rules, bid, 1), odds.points(rules, bid, 0)
        average = figure(odds.expected(rules, bid, experiment.exact))
        sums = f"{wins} times {taken}, plus {cards - wins} times {missed}"
        yield f"Bid {bid}: {sums}, shared over {cards} rounds, is {average}."


@lru_cache(maxsize=4)
def _trial(rules: RuleSet, code: int) -> tuple[CharacterContest, str, tuple[str, ...]]:
    """The characters' games, who won most of them, and the lab's verdict on a dull plan."""
    contest = short_contest(rules, code)
    winner = max(contest.wins, key=contest.wins.__getitem__)
    trial = Trial(Setting(contest.rules, len(contest.cast), contest.played, code))
    verdict = trial.finish().result().verdicts["dull_plan"]
    return contest, f"{winner} wins most.", (f"{verdict.question} {verdict.answer}",)


def fair_scoring(link: Link) -> Iterator[Slide]:
    lesson = fairness(link.rules)
    habits = tuple(f"{each.name} {each.habit}." for each in cast_of(link.rules))
    yield Slide("Who should win most often? Who will?", lines=habits)
    usual, winner, lines = _trial(link.rules, link.code)
    yield Slide(winner, winners_chart([usual], ["usual rules"]).html(), lines)
    changed, winner, lines = _trial(link.rules.replace(**lesson.example), link.code)
    chart = winners_chart([usual, changed], ["usual rules", "changed"]).html()
    yield Slide(f"Change {example_in_words(link.rules)}. {winner}", chart, lines)
