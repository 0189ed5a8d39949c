"""What a lesson says when its rules are not the usual ones, or not those of the learner's box."""

from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, preset_name
from cardkit.core.rule import Rule
from cardkit.learn.box import my_rules
from cardkit.learn.course import steps
from cardkit.learn.progress import table_key
from cardkit.learn.situation import Situation


def _texts(game: Game, rules: RuleSet) -> dict[str, str]:
    return {rule.id: rule.text for rule in describe(game).rulebook(rules)}


def is_classic(game: Game, rule: Rule) -> bool:
    return rule.text == _texts(game, type(game.rules)())[rule.id]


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
    classic, mine = _texts(game, type(box)()), _texts(game, box)
    return house_notes(situation) + [
        f"It is different in {_whose(box)}: {mine[rule.id]}"
        for rule in situation.teaches
        if mine[rule.id] not in (classic[rule.id], rule.text)
    ]


def notes_for_hand(game: Game) -> tuple[str, list[str]]:
    """For a lesson's closing hand: the learner's box, and its wording of each rule that has been
    taught so far and differs there. Any other game has no such rules."""
    box, keys, key = my_rules(game), [step.key for step in steps()], table_key(game)
    so_far = steps()[: keys.index(key)] if key in keys else []
    taught = {rule_id for step in so_far for rule_id in step.teaches}
    classic, mine = _texts(game, type(box)()), _texts(game, box)
    return _whose(box), [text for id, text in mine.items() if id in taught and text != classic[id]]


def _whose(box: RuleSet) -> str:
    name = preset_name(box)
    return f"your {name.title()} box" if name else "your house rules"
