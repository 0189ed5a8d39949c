"""Every option that can matter is shown to matter, on a position that the engine confirms."""

import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.core.options import options

WHOLE_GAME = ("hand_sizes", "rounds")


def neighbours(rules):
    """Each option, changed as little as it can be."""
    for option in options(rules):
        now = getattr(rules, option.name)
        match now:
            case bool():
                values = [not now]
            case int():
                values = [n for n in (now - 1, now + 1) if option.low <= n <= option.high]
            case str():
                values = [choice for choice in option.choices if choice != now]
            case _:
                values = [now[:-1], (*now[:-1], 2)]
        for value in values:
            name = f"{rules!r} {option.name}={value}"
            yield pytest.param(rules, option.name, rules.replace(**{option.name: value}), id=name)


def seen(game):
    views = [list(map(str, game.view(seat).events)) for seat in range(len(game.names))]
    secrets = [view != list(map(str, game.events)) for view in views]
    moves = game.legal_moves(), [game.view(s).out_of_turn_moves() for s in range(len(views))]
    return moves, game.scores, game.winners, game.to_act, game.hands, secrets


BASES = (rage.Rules(), rage.Rules.preset("fundex"), rage.Rules.preset("amigo"), own_trumps.Rules())


@pytest.mark.parametrize(("rules", "option", "changed"), [n for b in BASES for n in neighbours(b)])
def test_each_option_is_found(rules, option, changed):
    found = lab.disagreement(rules, changed)
    one, other = found.games
    assert found.verdicts[0] != found.verdicts[1]
    if one and other:
        assert (one.rules, other.rules) == (rules, changed)
        assert one.moves == other.moves
        assert seen(one) != seen(other)
    else:
        assert option.endswith(("_players", "_cards"))
    if option not in WHOLE_GAME:
        assert max(map(len, (one or other).restart().hands)) <= 5


def test_a_tie_that_no_small_position_can_make_is_found_in_a_whole_game():
    rules = rage.Rules(exact_points=31, zero_bid_points=13, bonus_points=0, mad_points=0)
    rules = rules.replace(challenge_points=0, miss_points=0)
    shared, broken = lab.disagreement(rules, rules.replace(tie_break="most_exact_bids")).games
    assert (len(shared.winners), len(broken.winners)) == (2, 1)


def test_an_option_that_cannot_matter_is_not_found():
    no_wilds = rage.Rules(wild_cards=0)
    assert lab.disagreement(no_wilds, no_wilds.replace(wild_tie="last")) is None
    assert lab.disagreement(rage, rage) is None


def test_another_seed_shows_another_difference():
    found = [lab.disagreement(rage, rage.Rules.preset("fundex"), seed) for seed in range(6)]
    assert len({each.verdicts for each in found}) == 6


def test_rules_that_share_no_table_disagree_about_that():
    found = lab.disagreement(rage.Rules(max_players=3), rage.Rules(min_players=5))
    assert "number of players" in found.verdicts[1]


def test_it_tells_the_moves_and_draws_the_table():
    found = lab.disagreement(own_trumps, own_trumps.Rules(after_pass="any"))
    assert "passes" in found.story
    assert found.verdicts[0] in repr(found)
    assert found._repr_html_().startswith("<img")


def test_two_games_cannot_be_compared():
    with pytest.raises(InputError, match="Rage and Own Trumps"):
        lab.disagreement(rage, own_trumps)
