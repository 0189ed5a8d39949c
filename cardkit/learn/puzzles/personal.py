"""A lesson made the learner's own: played under their name, and by the rules of their box."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardkit.core.descriptor import describe
from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, differences, preset_name
from cardkit.core.players import DEFAULT_NAMES
from cardkit.files.box import my_rules
from cardkit.files.learner import names_with_me
from cardkit.learn.puzzles.situation import Situation, teaching_of


def as_me(game: Game, seat: int = 0) -> Game:
    """The game with the learner's name at ``seat``, unless its author has named the players."""
    names = names_with_me(game.names, seat)
    if game.names != DEFAULT_NAMES[: len(names)] or names == game.names:
        return game
    start: Game = teaching_of(game).recast(game, game.rules, names)
    return start.play(*game.moves)


def renamed(text: str, written: Game, shown: Game) -> str:
    """A text about ``written``, with the names that its players have in ``shown``."""
    names = dict(zip(written.names, shown.names, strict=True))
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)


def under_my_box(game: Game) -> Iterator[Game]:
    """The ways to pose a game by the learner's rules, best first. An option that it sets itself
    is kept. Its last move may be one that the box forbids, so it also comes without that."""
    box = my_rules(game)
    rules = box.replace(**differences(game.rules, type(box)()))
    if rules != game.rules:
        with suppress(InputError, IllegalMove):
            start = teaching_of(game).recast(game, rules, game.names)
            for moves in (game.moves, game.moves[:-1]):
                with suppress(IllegalMove):
                    yield start.play(*moves)


def _rule_texts(rules: RuleSet) -> dict[str, str]:
    return {rule.id: rule.text for rule in describe(rules).rulebook(rules)}


def rule_notes(situation: Situation, box: RuleSet, *, show_rule: bool) -> list[str]:
    """What a puzzle says above its cards: each taught rule that is not the usual one, or is not
    the one in ``box``, and with ``show_rule`` the first taught rule in any case."""
    classic, mine, notes = _rule_texts(type(box)()), _rule_texts(box), []
    for place, rule in enumerate(situation.teaches):
        usual, own = classic[rule.id], mine[rule.id]
        if rule.text == own != usual:
            notes.append(f"In {box_name(box)}: {rule.text}")
        elif rule.text != usual:
            notes.append(f"A different rule, just here: {rule.text}")
        elif rule.text != own:
            notes.append(f"This puzzle uses the usual rule. In {box_name(box)}: {own}")
        elif show_rule and not place:
            notes.append(rule.text)
    return notes


def box_note(written: Game, shown: Game) -> str:
    """What a lesson's table says if the learner's box has changed its rules."""
    return "" if shown.rules == written.rules else f"Played by {box_name(my_rules(written))}."


def box_name(box: RuleSet) -> str:
    name = preset_name(box)
    return f"your {name.title()} box" if name else "your house rules"
