"""What a lesson says when its rules are not the usual ones, or not those of the learner's box."""

from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, preset_name
from cardkit.core.rule import Rule
from cardkit.files.box import my_rules
from cardkit.learn.puzzles.situation import Situation


def rule_texts(game: Game, rules: RuleSet) -> dict[str, str]:
    return {rule.id: rule.text for rule in describe(game).rulebook(rules)}


def is_classic(game: Game, rule: Rule) -> bool:
    return rule.text == rule_texts(game, type(game.rules)())[rule.id]


def house_notes(situation: Situation) -> list[str]:
    """The taught rules that this puzzle plays differently from ``classic``."""
    changed = (rule for rule in situation.teaches if not is_classic(situation.position, rule))
    return [f"A different rule, just here: {rule.text}" for rule in changed]


def notes_for_learner(situation: Situation) -> list[str]:
    """``house_notes``, unless those are the learner's own rules, and what their box changes."""
    game = situation.position
    box = my_rules(game)
    if box == game.rules:
        return []
    classic, mine = rule_texts(game, type(box)()), rule_texts(game, box)
    return house_notes(situation) + [
        f"It is different in {box_name(box)}: {mine[rule.id]}"
        for rule in situation.teaches
        if mine[rule.id] not in (classic[rule.id], rule.text)
    ]


def box_name(box: RuleSet) -> str:
    name = preset_name(box)
    return f"your {name.title()} box" if name else "your house rules"
