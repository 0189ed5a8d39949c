"""Sliders for a round's score."""

from __future__ import annotations

from collections.abc import Iterator
from types import ModuleType

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet
from cardkit.core.words import counted, listed, signed
from cardkit.draw.chart import grid_chart
from cardkit.draw.templating import render
from cardkit.explore.kept_rules import KeptRules
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel, Section
from cardkit.lab.arguments import rules_of
from cardkit.lab.contracts import Dial, Dials
from cardkit.lab.score_maps import ScoreMap, score_map
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import RulesForm


class ScoreExplorer(LabPanel):
    """Move what happened in a round, or what it is worth, and see the sum and the whole map.

    ``rules`` is a rule set, or a game for its classic rules. ``settings`` say where the sliders
    start, as in ``lab.score_map``.

    >>> from cardkit import rage
    >>> ScoreExplorer(rage, bid=3, tricks=4, bonus=1)
    <ScoreExplorer: What does a round of Rage score?>
    """

    def __init__(self, rules: RuleSet | ModuleType, *, guess: bool = True, **settings: int) -> None:
        self._given = self._rules = rules_of(rules)
        self._kept_rules = KeptRules(self._rules, self._go_on_with)
        game = describe(self._rules)
        self._dials = game.feature(Dials)
        first = score_map(self._rules, **settings)
        self._first = {dial.name: dial.start for dial in self._every_dial(settings)} | settings
        self._settings = dict(self._first)
        self._sliders, self._more = Surface(), Surface()
        self._form = RulesForm(self._rules, self._guarded(self._take_rules))
        self._show_sliders()
        question = self._ask(first) if guess else None
        super().__init__(
            f"What does a round of {game.title} score?",
            question,
            [self._sliders],
            [self._more, self._form],
        )

    def _every_dial(self, settings: dict[str, int]) -> tuple[Dial, ...]:
        return self._dials.counts(self._rules, settings) + self._dials.values(self._rules)

    def _ask(self, first: ScoreMap) -> GuessPrompt:
        counts = self._dials.counts(self._rules, self._settings)
        told = [
            dial.said(self._settings[dial.name])
            for place, dial in enumerate(counts)
            if place < 2 or self._settings[dial.name] != dial.start
        ]
        # The likely slips: an item left out, or counted the wrong way.
        total, items = first.tally.total, first.tally.items
        totals = {total, 0} | {total - by * item.points for item in items for by in (1, 2)}
        choices = {signed(points): float(points) for points in sorted(totals)}
        return GuessPrompt(
            f"You end a round with {listed(told)}. What do you score?",
            choices,
            correction="The score is {}.",
        )

    def _show_sliders(self) -> None:
        try:
            tally = self._dials.itemise(self._rules, self._settings)
        except InputError:
            tally = None  # The findings say why.
        counts = self._dials.counts(self._rules, self._settings)
        axes = render("explore/axes.html", dials=counts[:2], settings=self._settings, tally=tally)
        self._sliders.show(self._kept_rules.html(self._rules) + axes, self._move)
        page = render(
            "explore/dials.html",
            counts=counts[2:],
            values=self._dials.values(self._rules),
            settings=self._settings,
            moved=self._settings != self._first,
        )
        self._more.show(page, self._move)

    def _take_rules(self) -> None:
        """What happened in the round stays, and what it is worth follows the new rules."""
        rules = self._form.rules
        worth = {dial.name for dial in self._dials.values(self._rules)}
        happened = {name: value for name, value in self._settings.items() if name not in worth}
        self._rules = rules
        if rules != self._given:
            self._kept_rules.keep(rules)
        self._set(happened)
        self._first = dict(self._settings)
        self._show_sliders()
        self._changing()

    def _go_on_with(self, rules: RuleSet) -> None:
        self._form.rules = rules
        self._take_rules()

    def _move(self, act: str) -> None:
        if self._kept_rules.act(act):
            self._show_sliders()
            return
        name, _, value = act.partition(":")
        self._set(self._settings | {name: int(value)} if value else self._first)
        self._show_sliders()
        self._changing()

    def _set(self, wanted: dict[str, int]) -> None:
        # One count may limit another: fewer cards dealt, fewer tricks.
        for _ in range(2):
            wanted = {
                dial.name: min(max(wanted.get(dial.name, dial.start), dial.low), dial.high)
                for dial in self._every_dial(wanted)
            }
        self._settings = wanted

    def _find(self) -> Iterator[Findings]:
        found = score_map(self._rules, **self._settings)
        total = found.tally.total
        items = listed(f"{item.label} ({signed(item.points)})" for item in found.tally.items)
        said = [f"The outlined square scores {counted(total, 'point')}: {items}."]
        said += _extremes(found, *self._dials.counts(self._rules, self._settings)[:2])
        chart = grid_chart(
            "Points for one round",
            found.points,
            across=found.across,
            up=found.down,
            marked=found.marked,
        )
        yield Findings([Section(said, chart)], "These scores are exact.", [total])


def _extremes(found: ScoreMap, first: Dial, second: Dial) -> list[str]:
    """What else the marked column could have scored, and the range of the whole map."""
    across, down = found.marked
    column = {y: p for y, row in enumerate(found.points) if (p := row[across]) is not None}
    every = [points for row in found.points for points in row if points is not None]
    best = max(column, key=lambda y: (column[y], y == down))
    verdict = (
        "no square in the column is better"
        if best == down
        else f"the best is {column[best]}, for {second.said(best)}"
    )
    return [
        f"With {first.said(across)}, {verdict}.",
        f"The whole map runs from {min(every)} to {max(every)}.",
    ]
