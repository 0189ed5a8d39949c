"""Telling which edition a family owns, by counting its action cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardkit.core.cards import Card
from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.options import RuleSet, edition_name, options, preset_name, presets
from cardkit.core.scene import Face
from cardkit.core.words import counted
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page
from cardkit.files.box import box_problem, choose_rules, my_rules
from cardkit.game_night.tonight.contract import QuickStart
from cardkit.learn.course.progress import tell_watchers
from cardkit.ui.editions import edition_buttons


def _copies(rules: RuleSet) -> dict[str, int]:
    """The options that count action cards, with their values."""
    names = describe(rules).feature(QuickStart).counts.values()
    return {name: getattr(rules, name) for name in names}


def boxes(rules: RuleSet) -> dict[str, int]:
    """How many action cards each edition of this game has.

    >>> from cardkit import rage
    >>> boxes(rage.Rules())
    {'classic': 12, 'fundex': 14, 'amigo': 16}
    """
    return {name: sum(_copies(rules.preset(name)).values()) for name in presets(rules)}


class _Count(NamedTuple):
    face: Face
    copies: int
    more: Button
    fewer: Button


class _BoxPage(Page, template="game_night/tonight/which_box.html"):
    """There are ``editions`` to choose from only while the cards are counted one by one."""

    game: Descriptor
    rules: RuleSet
    is_known: bool
    counts: Sequence[_Count]
    totals: Page
    editions: Page | None

    @property
    def is_other_edition(self) -> bool:
        return preset_name(self.rules) not in (None, "classic")

    @property
    def contents(self) -> Message:
        actions = counted(sum(each.copies for each in self.counts), "action card")
        cards, players = len(self.game.deck(self.rules)), self.game.player_counts(self.rules)
        return Message(
            f"{edition_name(self.rules)}: {actions}, {cards} cards in all, "
            f"for {players[0]} to {players[-1]} players.",
            "good",
            "Every puzzle and game here will follow your box.",
        )


class WhichBox:
    """The first stage of Play tonight. Each choice is stored at once, as the family's box."""

    def __init__(self, game: Descriptor) -> None:
        self._game = game
        self.rules, self._problem = my_rules(game), box_problem()
        self.was_chosen = self._is_counting = False

    def page(self) -> list[Page]:
        game, rules, is_counting = self._game, self.rules, self._is_counting
        is_known = self.was_chosen or rules != game.rules()
        chosen = preset_name(rules) if is_known and not is_counting else None
        totals = [
            Button(f"{count} cards", partial(self._choose_box, name), pressed=name == chosen)
            for name, count in boxes(rules).items()
        ]
        totals.append(Button("Another number", self._count_by_hand, pressed=is_counting))
        played = next((name for name in presets(rules) if self._with_my_cards(name) == rules), None)
        editions = edition_buttons(presets(rules), played, self._choose_edition)
        page = _BoxPage(
            game,
            rules,
            is_known,
            [self._count(*each) for each in game.feature(QuickStart).counts.items()],
            Group(totals, "ck-row", label="How many action cards"),
            editions if is_counting else None,
        )
        return [page, Message(self._problem, "bad")]

    def _count(self, card: Card, option: str) -> _Count:
        # The face leaves out what the card does, which uses words that are not taught yet.
        face = replace(self._game.face(card, self.rules), does="")
        copies = getattr(self.rules, option)
        most = next(each.high for each in options(self.rules) if each.name == option)

        def button(sign: str, word: str, by: int) -> Button:
            is_possible, said = 0 <= copies + by <= most, f"One {word} {face.name}"
            handler = partial(self._add, option, by)
            return Button(sign, handler, enabled=is_possible, repeat=True, said=said)

        return _Count(face, copies, button("+", "more", 1), button("\N{MINUS SIGN}", "fewer", -1))

    def _with_my_cards(self, edition: str) -> RuleSet:
        return self.rules.preset(edition).replace(**_copies(self.rules))

    def _count_by_hand(self) -> None:
        self._is_counting = True

    def _choose_box(self, edition: str) -> None:
        self._is_counting = False
        self._choose(self.rules.preset(edition))

    def _choose_edition(self, edition: str) -> None:
        self._choose(self._with_my_cards(edition))

    def _add(self, option: str, by: int) -> None:
        self._choose(self.rules.replace(**{option: getattr(self.rules, option) + by}))

    def _choose(self, rules: RuleSet) -> None:
        self.rules, self._problem, self.was_chosen = rules, choose_rules(rules), True
        tell_watchers()
