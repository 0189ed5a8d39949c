"""What a puzzle says when its rules are not the usual ones, or not those of the learner's box."""

from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, preset_name
from cardkit.learn.box import my_rules
from cardkit.learn.situation import Situation


def _texts(game: Game, rules: RuleSet) -> dict[str, str]:
    return {rule.id: rule.text for rule in describe(game).rulebook(rules)}


def house_notes(situation: Situation) -> list[str]:
    """The taught rules that this puzzle plays differently from ``classic``."""
    game = situation.position
    classic = _texts(game, type(game.rules)())
    changed = (rule for rule in situation.teaches if rule.text != classic[rule.id])
    return [f"A different rule, just here: {rule.text}" for rule in changed]


def notes_for_learner(situation: Situation) -> list[str]:
    """``house_notes``, unless those are the learner's own rules, and what their box changes."""
    game = situation.position
    box = my_rules(game)
    if box == game.rules:
        return []
    classic, mine = _texts(game, type(box)()), _texts(game, box)
    name = preset_name(box)
    whose = f"your {name.title()} box" if name else "your house rules"
    return house_notes(situation) + [
        f"It is different in {whose}: {mine[rule.id]}"
        for rule in situation.teaches
        if mine[rule.id] not in (classic[rule.id], rule.text)
    ]
