"""The kernels and the engines play the same games, move for move."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import bots, own_trumps, rage
from cardkit.bots.kernel import MOVE_STREAM, Kernel, bot_seed, nth_bit
from cardkit.core.chance import key
from cardkit.core.descriptor import describe
from cardkit.core.game import DEAL
from cardkit.core.options import options, presets
from cardkit.lab.sittings import flat
from cardkit.own_trumps.kernel import games as own_games
from cardkit.own_trumps.kernel import rules as own_rules
from cardkit.rage.kernel import games as rage_games
from cardkit.rage.kernel import rules as rage_rules
from cardkit.rage.kernel import table as rage_cards
from tests.playing import new_games

# So many action cards that a few rounds meet every corner of them.
STORMY = rage.Rules(
    wild_cards=12, change_cards=12, out_cards=6, bonus_cards=12, mad_cards=12, hand_sizes=[7, 2, 1]
)
ODD_FORMULAS = {
    "rage": [
        "-tricks",
        "players * cards * made - tricks % 2",
        "100000 if made else -100000",
        "made * round if round < rounds else -tricks",
    ],
    "own_trumps": [
        "-taken",
        "taken * players // (left + 1)",
        "100000 if left else -100000",
        "taken * round if round < rounds else -taken - 9 * left",
    ],
}


def rage_step(table, lookup):
    if table.bidders_left:
        rage_rules.make_bid(table, move := rage_games.bot_bid(table, lookup))
    else:
        rage_rules.play(table, move := rage_games.bot_play(table, lookup))
    return move


def own_step(table, lookup):
    own_games.weigh(table, lookup)
    own_rules.play(table, move := own_games.bot_play(table))
    return move


STEPS = {"rage": (rage_cards.deal, rage_step), "own_trumps": (own_rules.deal, own_step)}


def assert_same_game(game, clever_seats):
    """Step the kernel beside the engine. Then check what a whole run of it reports."""
    kernel, (deal, step) = describe(game).feature(Kernel), STEPS[describe(game).name]
    seats = range(len(game.names))
    clever = ("steady", "shrewd", "shrewd", "steady")
    names = [
        clever[(game.seed + seat) % 4] if clever_seats >> seat & 1 else "random" for seat in seats
    ]
    players = [bots.make(names[seat], bot_seed(game.seed, seat)) for seat in seats]
    table, lookup = kernel.set_up(game.rules, [kernel.bots.index(name) for name in names])
    for seat in seats:
        table.luck[seat] = key(bot_seed(game.seed, seat), MOVE_STREAM)
    while not game.is_over:
        game = game.play(DEAL) if game.round_is_over else game
        deal(table, game.seed, game.round - 1)
        while not game.round_is_over:
            assert table.seat == game.to_act
            move = players[table.seat](game.view(table.seat))
            assert step(table, lookup) == kernel.encode(move), (move, game)
            game = game.play(move)
    assert list(kernel.play(game.rules, names, [game.seed], details=True)) == flat(game)


def each_option(base):
    """``base``, and ``base`` with each option at each of its other settings, or its limits."""
    yield pytest.param(base, id="base")
    for option in options(base):
        match option.default:
            case _ if option.language:
                values = [*option.language.systems.values(), *ODD_FORMULAS[describe(base).name]]
            case bool():
                values = [not option.default]
            case str():
                values = [choice for choice in option.choices if choice != option.default]
            case tuple():
                values = [(1,), (100, 3)]
            case _ if option.name.endswith("_players"):
                values = []
            case _:
                values = [option.low, 5 if option.name == "rounds" else option.high]
        for value in values:
            yield pytest.param(base.replace(**{option.name: value}), id=f"{option.name}={value}")


@pytest.mark.parametrize("rules", list(each_option(STORMY)))
def test_every_rage_option(rules):
    for seed, (players, clever_seats) in enumerate([(2, 0), (2, 3), (3, 1), (4, 14), (5, 21)]):
        assert_same_game(rage.new_game(players, seed, rules), clever_seats)


@pytest.mark.parametrize("players", range(2, 17))
def test_every_number_of_rage_players_with_the_stock_run_down(players):
    rules = STORMY.replace(
        max_players=16, hand_sizes=[100, 100], out_lasts="trick", change_after_out=players % 2 == 0
    )
    assert_same_game(rage.new_game(players, players, rules), 0x5555)


@pytest.mark.parametrize("preset", presets(rage.Rules))
@pytest.mark.parametrize("clever_seats", [0, 15])
def test_whole_games_of_each_rage_preset(preset, clever_seats):
    assert_same_game(rage.new_game(4, 2**32 - 1, preset), clever_seats)


@pytest.mark.parametrize(
    "changes",
    [
        {"second_wild": "allowed", "wild_tie": "last"},
        {"second_wild": "allowed", "actions_any_time": True},
        {"second_wild": "allowed", "wilds_any_time": True},
        {"colourless_trick": "leader", "sweep_doubles": True},
        {"bids": "uneven", "sweep_doubles": True},
        {"tie_break": "most_exact_bids", "exact_points": 0, "zero_bid_points": 0, "miss_points": 0},
    ],
    ids=str,
)
def test_rare_corners_in_many_short_games(changes):
    rules = STORMY.replace(hand_sizes=[2, 1], **changes)
    for seed in range(120):
        assert_same_game(rage.new_game(2 + seed % 2, seed, rules), seed // 2 % 8)


@pytest.mark.parametrize("package", [rage, own_trumps])
def test_nothing_of_one_game_is_left_on_the_table_for_the_next(package):
    kernel, rules = describe(package).feature(Kernel), package.Rules()
    if package is rage:
        level = {"exact_points": 0, "zero_bid_points": 0, "miss_points": 0, "trick_points": 0}
        rules = STORMY.replace(hand_sizes=[100, 1], tie_break="most_exact_bids", **level)

    def results(codes):
        return list(kernel.play(rules, ["steady", "random", "shrewd"], codes))

    assert results(range(60)) == [each for code in range(60) for each in results([code])]


@pytest.mark.parametrize("rules", list(each_option(own_trumps.Rules())))
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_own_trumps_option(rules, players):
    for seed, clever_seats in enumerate([0, 15, 5, 10]):
        assert_same_game(own_trumps.new_game(players, seed, rules), clever_seats)


@pytest.mark.parametrize("package", [rage, own_trumps])
@settings(max_examples=60)
@given(data=st.data(), clever_seats=st.integers(0, 0xFFFF))
def test_any_mix_of_options(package, data, clever_seats):
    assert_same_game(data.draw(new_games(describe(package))), clever_seats)


@given(st.sets(st.integers(0, 52), min_size=1))
def test_nth_bit(places):
    mask = sum(1 << place for place in places)
    assert [nth_bit(mask, n) for n in range(len(places))] == sorted(places)
