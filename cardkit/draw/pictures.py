"""Mix-ins that let a game, a view and a rule set draw themselves, and tuples that do so too.

The engines import this module, so whatever needs Jinja is imported only when it is wanted.
"""

from typing import cast

from cardkit.core.cards import Card, Cards
from cardkit.core.descriptor import describe, open_scene
from cardkit.core.game import Game, Open
from cardkit.core.options import RuleSet, preset_name
from cardkit.core.rule import Rule
from cardkit.core.scene import Scene
from cardkit.core.tally import ScoreSheet, Tally
from cardkit.draw.prose import scene_text


class Hand(tuple[Card, ...]):
    """A tuple of cards. ``hand_of`` makes one."""

    _rules: RuleSet

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import cards_still

        return str(cards_still([describe(self._rules).face(card, self._rules) for card in self]))


def hand_of(cards: Cards, rules: RuleSet) -> Hand:
    """The rules say what is written on an action card."""
    hand = Hand(cards)
    hand._rules = rules
    return hand


class Sheet(tuple[tuple[Tally, ...], ...]):
    """A tuple that has, for each finished round, a tally for each seat."""

    _names: tuple[str, ...]
    _totals: tuple[int, ...]

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import SheetTable

        return str(SheetTable(self._names, self, self._totals).html)


class Book(tuple[Rule, ...]):
    """A tuple of rules."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import RuleList

        return str(RuleList(self).html)


class Pictured:
    """A game is seen from above, with every hand face up, and a view from its seat."""

    __slots__ = ()

    @property
    def score_sheet(self) -> ScoreSheet:
        """For each finished round, each seat's itemised points."""
        table, sheet = cast(Open, self), Sheet(cast(Open, super()).score_sheet)
        sheet._names, sheet._totals = table.names, table.scores
        return sheet

    def _pictured(self) -> Scene:
        return open_scene(self) if isinstance(self, Game) else describe(self).scene(self, ())

    def __str__(self) -> str:
        return scene_text(self._pictured())

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import scene_still

        return str(scene_still(self._pictured()))


class PicturedRules:
    """A rule set is a table of its options."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import RulesTable

        rules = cast(RuleSet, self)
        title = f"{describe(rules).title}: {preset_name(rules) or 'house'} rules"
        return str(RulesTable(title, rules).html)
