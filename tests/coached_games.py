"""Played games, for the tests of what looks back on one: saving, replay, hints and review."""

from hypothesis import strategies as st

from cardkit import bots
from cardkit.core.chance import Chance
from cardkit.core.descriptor import shipped_games
from cardkit.core.options import options


def played(game, bot="steady", *, moves=10_000, seed=0, cheating=False):
    """The game after so many more moves. With ``cheating``, there are reneges and challenges."""
    player, chance = bots.make(bot, seed, reneges=cheating), Chance(seed)
    for _ in range(moves):
        if game.is_over:
            break
        game = game.play(player(game.view(game.to_act)))
        challenges = cheating and game.view(chance.below(len(game.names))).out_of_turn_moves()
        if challenges and chance.happens(0.3):
            game = game.play(chance.choice(challenges))
    return game


def _setting(option):
    if option.language:
        return st.sampled_from(["", *option.language.systems.values()])
    match option.default:
        case bool():
            return st.booleans()
        case int():
            return st.integers(max(option.low, -12), min(option.high, 12))
        case str():
            return st.sampled_from(option.choices)
    return st.lists(st.integers(1, 10), min_size=1, max_size=3)


@st.composite
def any_game(draw):
    """Either game, under any options, stopped anywhere."""
    kind = draw(st.sampled_from(shipped_games()))
    free = [each for each in options(kind.rules) if not each.name.endswith("_players")]
    rules = kind.rules(**{each.name: draw(_setting(each)) for each in free})
    seed = draw(st.integers(0, 2**32 - 1))
    game = kind.new_game(draw(st.sampled_from(kind.player_counts(rules))), seed, rules)
    return played(game, "random", moves=draw(st.integers(0, 150)), seed=seed, cheating=True)
