"""Sliders for a round's score."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from types import ModuleType

import traitlets

from cardkit.core.errors import unknown, whole_number
from cardkit.core.options import RuleSet
from cardkit.core.tally import Tally
from cardkit.core.words import counted, listed, signed
from cardkit.draw.chart import grid_chart
from cardkit.draw.controls import Button, Slider
from cardkit.draw.pages import Group, Page, stack
from cardkit.explore.kept_rules import KeptRules
from cardkit.explore.panel import Findings, Folded, GuessPrompt, LabPanel, Section
from cardkit.lab.contracts import Dial, Dials
from cardkit.lab.score_maps import ScoreMap, score_map
from cardkit.ui.panel import Layout, Shown, State


class _Sum(Page, template="explore/sum.html"):
    tally: Tally | None


class _Setting(State[int]):
    """The trait behind one slider."""

    def validate(self, explorer: ScoreExplorer, value: object) -> int:
        return explorer._checked(str(self.name), value)


class ScoreExplorer(LabPanel):
    """Move what happened in a round, or what it is worth, and see the sum and the whole map.

    ``rules`` is a rule set, or a game for its classic rules. ``settings`` say where the sliders
    start, as in ``lab.score_map``, and each is then a trait. ``result`` is the map and ``points``
    is the score. Both are None while the sliders show a round that cannot happen.

    >>> from cardkit import rage
    >>> explorer = ScoreExplorer(rage, bid=3, tricks=4, bonus=1)
    >>> explorer
    <ScoreExplorer: What does a round of Rage score?>
    >>> explorer.bid = 4
    >>> explorer.points
    19
    """

    points = State[int | None](None, allow_none=True, read_only=True)

    def __init__(
        self,
        rules: RuleSet | ModuleType,
        *,
        guess: bool = True,
        layout: Layout = None,
        **settings: int,
    ) -> None:
        self._begin_with(rules)
        self._dials = self._game.feature(Dials)
        self._kept_rules = KeptRules(self._game, self._take)
        self.set_trait("result", score_map(self.rules, **settings))
        self._settings = self._first = self._fitted(settings)
        self._set_traits()
        question = self._ask(self.result.tally) if guess else None
        super().__init__(f"What does a round of {self._game.title} score?", question, layout)

    def _every_dial(self, settings: dict[str, int]) -> tuple[Dial, ...]:
        return self._dials.counts(self.rules, settings) + self._dials.values(self.rules)

    def _fitted(self, wanted: dict[str, int]) -> dict[str, int]:
        """Every setting, within its limits. One may limit another: fewer cards, fewer tricks."""
        for _ in range(2):
            wanted = {
                dial.name: min(max(wanted.get(dial.name, dial.start), dial.low), dial.high)
                for dial in self._every_dial(wanted)
            }
        return wanted

    def _checked(self, name: str, value: object) -> int:
        dials = {dial.name: dial for dial in self._every_dial(self._settings)}
        if name not in dials:
            raise unknown("setting under these rules", name, dials)
        return whole_number(name, value, dials[name].low, dials[name].high)

    def _set_traits(self) -> None:
        """The game and its rules decide which settings there are, so they are added as needed."""
        settings = self._settings
        if new := {n: _Setting(value) for n, value in settings.items() if not self.has_trait(n)}:
            self.add_traits(**new)
            self.observe(self._follow_setting, list(new))
        for name, value in settings.items():
            setattr(self, name, value)

    def _follow_setting(self, change: traitlets.Bunch) -> None:
        if self._settings.get(change.name) != change.new:
            self._slide(change.name, change.new)

    def _move(self, wanted: dict[str, int]) -> None:
        """Observers are told only when every setting and the score have their new values."""
        self._settings = self._fitted(wanted)
        with self.hold_trait_notifications():
            self._set_traits()
            self._changed()
            self._follow_result()

    @traitlets.observe("result")
    def _follow_result(self, _change: object = None) -> None:
        self.set_trait("points", self.result and self.result.tally.total)

    def _on_new_rules(self) -> None:
        """What happened in the round stays, and what it is worth follows the new rules."""
        if self.rules != self._given:
            self._kept_rules.keep(self.rules)
        worth = {dial.name: dial.start for dial in self._dials.values(self.rules)}
        self._first = self._fitted(self._settings | worth)
        self._start_again()

    def _start_again(self) -> None:
        self._move(self._first)

    def _ask(self, tally: Tally) -> GuessPrompt:
        told = [
            dial.said(self._settings[dial.name])
            for place, dial in enumerate(self._dials.counts(self.rules, self._settings))
            if place < 2 or self._settings[dial.name] != dial.start
        ]
        # The likely slips: an item left out, or counted the wrong way.
        slips = {tally.total - by * item.points for item in tally.items for by in (1, 2)}
        return GuessPrompt(
            f"You end a round with {listed(told)}. What do you score?",
            {signed(points): points for points in sorted({tally.total, 0} | slips)},
            correction="The score is {}.",
        )

    def _sliders(self, dials: Iterable[Dial]) -> list[Page]:
        return [
            Slider(d.label, partial(self._slide, d.name), self._settings[d.name], d.low, d.high)
            for d in dials
        ]

    def _slide(self, name: str, value: int) -> None:
        self._move(self._settings | {name: value})

    def _body(self) -> Shown:
        counts = self._sliders(self._dials.counts(self.rules, self._settings))
        values = self._sliders(self._dials.values(self.rules))
        again = Button("Start again", self._start_again, "quiet")
        more = [
            *counts[2:],
            Folded("Change the point values", values) if values else None,
            again if self._settings != self._first else None,
        ]
        page = stack(
            self._heading,
            self._kept_rules.page(self.rules),
            Group([*counts[:2], _Sum(self.result and self.result.tally)], "ck-lab-sliders"),
            self._findings(),
            Group(more, "ck-lab-sliders"),
        )
        return [page, self._form]

    def _find(self) -> Iterator[Findings]:
        found = score_map(self.rules, **self._settings)
        total = found.tally.total
        items = listed(f"{item.label} ({signed(item.points)})" for item in found.tally.items)
        said = [f"The outlined square scores {counted(total, 'point')}: {items}."]
        said += _extremes(found, *self._dials.counts(self.rules, self._settings)[:2])
        chart = grid_chart(
            "Points for one round",
            found.points,
            across=found.across,
            up=found.down,
            marked=found.marked,
        )
        yield Findings(found, [Section(said, chart)], "These scores are exact.", [total])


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
