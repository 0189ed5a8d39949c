"""A game's rulebook as readers meet it: each rule with its note, its options and its lesson."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardkit.core.descriptor import describe
from cardkit.core.options import Option, RuleSet, differences, options, preset_name
from cardkit.core.rule import Basis, Rule
from cardkit.core.words import listed
from cardkit.learn.check_up.probes import beliefs_of
from cardkit.learn.course.index import Step, step_for
from cardkit.learn.puzzles.situation import rules_by_id
from cardkit.learn.rulebook.contract import Example, Handbook


@dataclass(frozen=True, slots=True)
class RuleEntry:
    """A rule as the rulebook shows it.

    ``classic`` is the same rule in the classic set, where the rules in force change it.
    ``has_questions`` is whether people are known to get it wrong, so that it can be tried here.
    """

    rule: Rule
    note: str
    options: tuple[Option, ...]
    step: Step | None
    classic: Rule | None
    has_questions: bool


@dataclass(frozen=True, slots=True)
class EditionChange:
    """A changed rule and, if the game has one, the same cards played under both rule sets."""

    entry: RuleEntry
    classic: Example | None
    ours: Example | None


def chapters(rules: RuleSet) -> Mapping[str, tuple[RuleEntry, ...]]:
    """
    >>> from cardkit import rage
    >>> first = chapters(rage.Rules.preset("amigo"))["Setting up"][0]
    >>> first.rule.text[:7], first.classic.text[:7]
    ('3 to 8 ', '2 to 11')
    """
    game = describe(rules)
    handbook, changed = game.feature(Handbook), differences(rules, game.rules())
    classic = rules_by_id(game.rules())
    found, mistaken = {}, {belief.rule for belief in beliefs_of(game)}
    for rule in game.rulebook(rules):
        own = tuple(option for option in options(rules) if option.rule == rule.id)
        differs = any(option.name in changed for option in own)
        note, step = handbook.notes.get(rule.id, ""), step_for(rule.id)
        found[rule.id] = RuleEntry(
            rule, note, own, step, classic[rule.id] if differs else None, rule.id in mistaken
        )
    return {title: tuple(found[i] for i in ids) for title, ids in handbook.chapters.items()}


def entries(rules: RuleSet) -> list[RuleEntry]:
    """Each rule once, though it may stand in two chapters."""
    return list({e.rule.id: e for chapter in chapters(rules).values() for e in chapter}.values())


def rulings(rules: RuleSet) -> list[RuleEntry]:
    """The rules that neither the classic rules nor this edition's state in so many words."""
    return [
        entry
        for entry in entries(rules)
        if Basis.STATED not in (entry.rule.basis, (entry.classic or entry.rule).basis)
    ]


def what_differs(rules: RuleSet) -> list[EditionChange]:
    game = describe(rules)
    examples, found = game.feature(Handbook).examples, []
    for entry in entries(rules):
        if entry.classic:
            show = examples.get(entry.rule.id)
            classic, ours = (show(game.rules()), show(rules)) if show else (None, None)
            # Several options can share a rule, and its example need not turn on this one.
            pair = (None, None) if classic == ours else (classic, ours)
            found.append(EditionChange(entry, *pair))
    return found


def unconfirmed(rules: RuleSet) -> list[RuleEntry]:
    """The rules that we could not check for this edition, and so took from ``classic``."""
    handbook = describe(rules).feature(Handbook)
    rule_ids = handbook.unconfirmed.get(preset_name(rules) or "", ())
    return [entry for entry in entries(rules) if entry.rule.id in rule_ids]


def setting(value: object) -> str:
    """An option's value in words.

    >>> setting(False), setting("most_exact_bids"), setting((3, 2, 1))
    ('no', 'most exact bids', '3, 2 and 1')
    """
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return listed(map(str, value))
    return str(value).replace("_", " ") or "none"


def other_settings(option: Option, rules: RuleSet) -> list[str]:
    """What else a yes-or-no option, or one with choices, could be."""
    if option.language:
        return ["none" if getattr(rules, option.name) else "a formula of your own"]
    choices = option.choices or (False, True)
    return [setting(choice) for choice in choices if choice != getattr(rules, option.name)]
