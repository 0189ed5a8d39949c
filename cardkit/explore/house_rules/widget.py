"""``HouseRules``: the house-rule lab for any two rule sets, any table and any bots."""

from __future__ import annotations

from collections.abc import Iterator
from types import ModuleType

from markupsafe import Markup

from cardkit.bots.kernel import QUICK_BOTS
from cardkit.core.descriptor import describe
from cardkit.core.errors import unknown
from cardkit.core.options import RuleSet, differences
from cardkit.draw.pages import Message, Page, Text, stack
from cardkit.draw.stills import text_still
from cardkit.explore.house_rules.bench import RuleBench, TrialPlan
from cardkit.explore.house_rules.disagreement import DisagreementSearch
from cardkit.explore.kept_rules import KeptRules
from cardkit.explore.panel import Findings, GuessPrompt, Lead
from cardkit.lab.arguments import changes_in_words, read_pair, shared_tables, usual_table
from cardkit.lab.sampling import SKILLED
from cardkit.ui.panel import Layout, Shown
from cardkit.ui.rules_form import RulesForm, fields

_GUESSES = (0, 5, 15, 30, 50, 75)


class HouseRules(RuleBench):
    """Under a rule, does skill pay, can a dull plan keep up, do the last rounds matter?

    ``original`` is a rule set, or a game for its classic rules; ``changed`` starts out the same
    unless it is given. The panel also plays a game by the changed rules, makes them your box, saves
    and loads them as TOML, and finds a position on which the two disagree. ``panel.rules`` is the
    changed rule set as it stands, and ``panel.result`` is the latest test. Each rule that was
    tested or played is kept, and so is the last.

    >>> from cardkit import rage
    >>> HouseRules(rage, rage.Rules(miss_points=0)).rules
    Rules(miss_points=0)
    """

    def __init__(
        self,
        original: RuleSet | ModuleType,
        changed: RuleSet | str | None = None,
        players: int | None = None,
        games: int = 2000,
        *,
        bots: str = SKILLED,
        guess: bool = True,
        layout: Layout = None,
    ) -> None:
        pair = read_pair(original, original if changed is None else changed)
        if bots not in QUICK_BOTS:
            raise unknown("bot for this panel", bots, QUICK_BOTS)
        self._tested = pair[1]
        self._original = RulesForm(
            pair[0],
            self._window.guarded(self._rebased),
            label="The usual rules",
            button="Change those",
        )
        self._players = self._players_dropdown(usual_table(*pair) if players is None else players)
        self._bots = self._dropdown("Bots", lambda: QUICK_BOTS, bots)
        players = self._players.value
        self._games = self._games_dropdown(games)
        self._fields = fields(self._players, self._bots, self._games)
        self._search = DisagreementSearch(
            lambda: (self._original.rules, self._form.rules), self._sit_at, self._window.say
        )
        question = GuessPrompt(
            f"{changes_in_words(*pair)} A table of {players} {bots} bots plays the same deals "
            "both ways. Out of 100 games, how many get a different winner?",
            {f"About {count}" if count else "None": count / 100 for count in _GUESSES},
        )
        self._pair, self._kept_rules = pair, KeptRules(pair[0], self._take)
        super().__init__(
            TrialPlan(pair[0], players, self._games.value, bots),
            pair[1],
            tested=pair[1],
            title=f"What does a house rule change in {describe(pair[0]).title}?",
            question=question if guess and pair[0] != pair[1] else None,
            layout=layout,
        )
        self.add_class("ck-house-rules")
        if not self._question:
            self.add_class("ck-alone")

    def _body(self) -> Shown:
        is_tested = self._tested == self.rules and not self._is_faulty
        page = stack(
            self._in_words(),
            stack(self._guess_reply(), self._answers()) if is_tested else self._test_button(),
            self._game_offer(),
            self._kept_rules.page(self.rules),
            self._uses(),
        )
        return [
            Text(f"Try a house rule for {describe(self.rules).title}", "heading"),
            self._form,
            page,
        ]

    def _in_words(self) -> Page | None:
        """What the rule is, unless its formula, which is on show, is all of it."""
        usual = self._plan.usual
        if self.rules == usual:
            return Message(
                "These are the usual rules. Change the scoring or an option, and test it."
            )
        if differences(self.rules, usual).keys() == {"scoring"}:
            return None
        return Lead("Your rule:", changes_in_words(usual, self.rules))

    def _guess_reply(self) -> Page | None:
        found = self._work.latest
        if not (found and self._guess):
            return None
        winners = f"The winner changes in {found.result.winner_changes.value:.0%} of the games."
        reply = self._reply(found)
        # Only the last reply is a Message, which a screen reader would hear at every step.
        words = f"{winners} {reply.text}"
        return Text(words) if found.done < 1 else Message(words, reply.tone)

    def _figures(self) -> Shown:
        # The first timer in a page is the one that rings, and a search must not wait for a test.
        page = stack(self._search.timer, self._board(), self._search.page())
        return [page, self._fields, self._original]

    def _still(self) -> Markup:
        if self._question or not self.result:
            return super()._still()
        questions = [each.question for each in self.result.verdicts.values()]
        return text_still(self._heading.text, [changes_in_words(*self._pair), *questions])

    def _on_new_rules(self) -> None:
        self._search.clear()
        if self.rules not in self._pair:
            self._kept_rules.keep(self.rules)
        super()._on_new_rules()

    def _settle(self) -> None:
        self._kept_rules.settle()

    def _on_offer(self) -> list[RuleSet]:
        return [self.rules, *filter(None, [self._kept_rules.last])]

    def _rebased(self) -> None:
        self._search.clear()
        self._changed()

    def _tables(self) -> list[int]:
        return shared_tables(self._original.rules, self._tested or self._original.rules)

    def _find(self) -> Iterator[Findings]:
        usual = self._original.rules
        self._plan = TrialPlan(usual, self._players.value, self._games.value, self._bots.value)
        return super()._find()
