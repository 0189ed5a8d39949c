"""A lesson made the learner's own: played under their name, and by the rules of their box."""

import re

from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.game import Game, highest
from cardkit.core.options import RuleSet, options, preset_name
from cardkit.learn.puzzles.question import Question
from cardkit.learn.puzzles.situation import Situation, rules_by_id, teaching_of


def renamed(text: str, written: Game, shown: Game) -> str:
    """A text about ``written``, with the names that its players have in ``shown``."""
    names = dict(zip(written.names, shown.names, strict=True))
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def played_by(game: Game, rules: RuleSet, *, last_move: bool = True) -> Game | None:
    """The same cards and moves under other rules, or None if those rules do not allow them."""
    try:
        start: Game = teaching_of(game).recast(game, rules)
        return start.play(*(game.moves if last_move else game.moves[:-1]))
    except (InputError, IllegalMove):
        return None


def under_rules(written: Question, box: RuleSet) -> Game | None:
    """A step's position by the rules of a box. None if there is nothing to change, if the step
    tries out a house rule of its own, or if it cannot arise with that box."""
    game = written.situation.position
    if box == game.rules or game.rules != type(box)():
        return None
    boxed = played_by(game, box)
    if boxed and _is_tied(game) and not _is_tied(boxed):
        # Under other scoring there would be no tie to settle.
        taught = (each.name for each in options(box) if each.rule in written.situation.topics)
        boxed = played_by(game, game.rules.replace(**{name: getattr(box, name) for name in taught}))
    if boxed is None and written.kind == "choose":
        # A quiz plays on by itself, so it can make a last move that the box does allow.
        boxed = played_by(game, box, last_move=False)
    return boxed


def _is_tied(game: Game) -> bool:
    return game.is_over and len(highest(game.scores)) > 1


def rule_notes(situation: Situation, box: RuleSet, *, show_rule: bool) -> list[str]:
    """What a puzzle says above its cards: each taught rule that is not the usual one, or is not
    the one in ``box``, and with ``show_rule`` the first taught rule in any case."""
    classic, mine, notes = rules_by_id(type(box)()), rules_by_id(box), []
    for place, rule in enumerate(situation.teaches):
        usual, own = classic[rule.id].text, mine[rule.id].text
        if rule.text == own != usual:
            notes.append(f"In {box_name(box)}: {rule.text}")
        elif rule.text != usual:
            notes.append(f"A different rule, just here: {rule.text}")
        elif rule.text != own:
            notes.append(f"This puzzle uses the usual rule. In {box_name(box)}: {own}")
        elif show_rule and not place:
            notes.append(rule.text)
    return notes


def box_name(box: RuleSet) -> str:
    name = preset_name(box)
    return f"your {name.title()} box" if name else "your house rules"
