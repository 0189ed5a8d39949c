"""The house-rule lab's answers, in words and charts. Of two trials, the first is the original."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardkit.core.estimate import Change, Estimate
from cardkit.core.options import RuleSet
from cardkit.draw.chart import Bar, bar_chart
from cardkit.draw.pages import Page
from cardkit.explore.panel import Section
from cardkit.lab.arguments import NEW_CARDS, deal_alike
from cardkit.lab.measures import Trial, labels
from cardkit.lab.verdicts import Verdict

SERIES = ("usual rules", "your rule")
_CAPTIONS = {
    "skill": "Games won by a player who never slips.",
    "dull_plan": "Games won by the best we found.",
    "comebacks": "Games won from behind at halfway.",
}
_ROOM = 1.15
"""A verdict's picture is this much longer than its longest bar."""


@dataclass(frozen=True)
class TrialResult:
    """The latest test, of the ``changed`` rules against the ``original`` ones on the same deals.

    ``measures`` and ``winner_changes`` are as in ``lab.compare``, and the changed rules'
    ``verdicts`` and best ``dull_plan`` as in ``lab.sweep``.
    """

    original: RuleSet
    changed: RuleSet
    games: int
    measures: dict[str, Change]
    winner_changes: Estimate
    verdicts: dict[str, Verdict]
    dull_plan: str


class _Verdict(Page, template="explore/house_rules/verdict.html"):
    """``shares`` are the bars of its picture, by their labels."""

    verdict: Verdict
    shares: Mapping[str, float]
    caption: str
    yes_is_good: bool

    @property
    def answer(self) -> str:
        verdict = self.verdict
        if verdict.is_sure:
            return "Yes" if verdict.is_yes else "No"
        if verdict.is_final:
            return "Probably" if verdict.is_yes else "Probably not"
        return "So far, yes" if verdict.is_yes else "So far, no"

    @property
    def tone(self) -> str:
        if not self.verdict.is_sure:
            return "unsure"
        return "good" if self.verdict.is_yes == self.yes_is_good else "bad"

    def at(self, share: float) -> str:
        return f"{share / (_ROOM * max(2 * self.verdict.line, *self.shares.values())):.1%}"


class Verdicts(Page, template="explore/house_rules/verdicts.html"):
    """Each verdict on the changed rules, with a picture of its measure under both."""

    test: TrialResult

    @property
    def parts(self) -> Iterator[Page]:
        test, words = self.test, labels(self.test.changed)
        for name, verdict in test.verdicts.items():
            shares = {"Usual": test.measures[words[name]].original.value}
            if test.changed != test.original:
                shares["Yours"] = verdict.found.value
            caption, is_dull = _CAPTIONS[name], name == "dull_plan"
            if is_dull and (verdict.is_yes or verdict.is_final):
                caption += f" It is to {test.dull_plan}."
            yield _Verdict(verdict, shares, caption, yes_is_good=not is_dull)

    @property
    def is_early(self) -> bool:
        return any(not (each.is_sure or each.is_final) for each in self.test.verdicts.values())

    @property
    def spoken(self) -> str:
        final = (each for each in self.test.verdicts.values() if each.is_final)
        return " ".join(f"{each.question} {each}" for each in final)


def reasons(verdicts: Mapping[str, Verdict]) -> Section:
    said = [f"{each.question} {each}" for each in verdicts.values()]
    return Section(said, heading="The verdicts in full")


def about_play(trials: Sequence[Trial], changes: Mapping[str, Change]) -> Section:
    one, other = trials[0], trials[-1]
    said, chart, bids = [], None, [each.bids for each in trials]
    if bids[0]:
        bars = {bid: [Bar.of(each[bid]) for each in bids] for bid in bids[0]}
        chart = bar_chart(
            "How often each number is bid",
            bars,
            series=SERIES[: len(trials)],
            percent=True,
            covering=[0.5],
        )
    if one is not other:
        shown = ("Average bid", "Bids made", "Cards left in a hand")
        said += [_moved(label, changes) for label in shown if label in changes]
        said.append(f"The winner changes in {one.winner_changes(other)} of the games.")
        if not deal_alike(one.setting.rules, other.setting.rules, one.setting.players):
            said.append(NEW_CARDS)
    said.append(_seat_advantage(trials))
    return Section(said, chart, heading="What do players bid?" if chart else "How do they play?")


def figures(found: dict[str, Change], *, has_rule: bool) -> Section:
    rows: list[Sequence[object]] = [("Measure", "Usual", "Yours", "Difference")]
    rows += [(label, m.original, m.changed, m.difference) for label, m in found.items()]
    return Section(rows=rows if has_rule else [each[:2] for each in rows], heading="Every measure")


def _moved(label: str, changes: Mapping[str, Change]) -> str:
    change, what = changes[label], f"“{label}”"
    before, after, difference = change.original.value, change.changed.value, change.difference
    forms = (".0%", ".1%") if difference.is_share else (".1f", ".2f")
    look_alike = format(before, forms[0]) == format(after, forms[0])
    if 0 not in difference:
        way, form = "up" if difference.low > 0 else "down", forms[look_alike]
        return f"{what} goes {way}, from {before:{form}} to {after:{form}}."
    if look_alike:
        return f"{what} stays at about {after:{forms[0]}}."
    return f"{what} goes from {before:{forms[0]}} to {after:{forms[0]}}, which may be luck."


def _seat_advantage(trials: Sequence[Trial]) -> str:
    """An edge that the original rules give too must not read as the house rule's doing."""
    before, after = trials[0].seats, trials[-1].seats
    seat = max(after, key=lambda each: after[each].value)
    if after[seat].low <= 1 / len(after):
        return "No seat clearly wins more than its share."
    usually = f", against {before[seat]} under the usual rules" if len(trials) > 1 else ""
    return f"The {seat} seat wins most: {after[seat]} of the games{usually}."
