"""Random rule sets and random games, for any game that has a descriptor."""

from hypothesis import strategies as st

from cardkit import own_trumps, rage
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.options import options, presets
from tests import tiny_game

GAMES = [describe(rage), describe(own_trumps), describe(tiny_game)]

_LONGEST_GAME = 5000


def _values(option):
    if option.language:
        return st.sampled_from(["", *option.language.systems.values()])
    match option.default:
        case bool():
            return st.booleans()
        case str():
            return st.sampled_from(option.choices)
        case tuple():
            return st.lists(st.sampled_from([1, 2, 3, 5, 10]), min_size=1, max_size=3)
    return st.integers(max(option.low, -20), min(option.high, 3 if option.name == "rounds" else 20))


@st.composite
def rule_sets(draw, descriptor):
    """A preset with any of its options changed. Games are kept to a few rounds."""
    rules = descriptor.rules.preset(draw(st.sampled_from(presets(descriptor.rules))))
    changes = {
        option.name: draw(_values(option))
        for option in options(rules)
        if option.name == "hand_sizes" or draw(st.booleans())
    }
    if hasattr(rules, "min_players"):
        limits = [
            changes.get(name, getattr(rules, name)) for name in ("min_players", "max_players")
        ]
        changes["min_players"], changes["max_players"] = sorted(limits)
    return rules.replace(**changes)


@st.composite
def new_games(draw, descriptor):
    rules = draw(rule_sets(descriptor))
    players = draw(st.sampled_from(descriptor.player_counts(rules)))
    return descriptor.new_game(players=players, seed=draw(st.integers(0, 2**32 - 1)), rules=rules)


def unruly_move(game, chance):
    """A random move: mostly honest, but now and then a renege or a challenge."""
    descriptor, view = describe(game), game.view(game.to_act)
    if chance.happens(0.1) and (
        calls := game.view(chance.below(len(game.names))).out_of_turn_moves()
    ):
        return chance.choice(calls)
    if descriptor.renege and view.hand and chance.happens(0.15):
        cheat = f"renege {chance.choice(view.hand)}".replace("wild", "wild=G16")
        if not game.why_not(cheat):
            return cheat
    return descriptor.random(view, chance)


def states(game, chance=None):
    """Every state of one unruly game, which must end."""
    chance = chance or Chance(game.seed or 0, 999)
    for _ in range(_LONGEST_GAME):
        yield game
        if game.is_over:
            return
        game = game.play(unruly_move(game, chance))
    raise AssertionError("The game did not end.")
