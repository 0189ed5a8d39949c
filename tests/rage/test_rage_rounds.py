"""Dealing, bidding, scoring and winning."""

from collections import Counter

import pytest

from cardkit import bots, rage
from cardkit.core.descriptor import describe
from cardkit.core.options import differences
from cardkit.rage import Rules


def round_starts(game):
    bot = bots.make("random")
    yield game
    while not game.is_over:
        dealing = game.round_is_over
        game = game.play(bot(game.view(game.to_act)))
        if dealing:
            yield game


@pytest.mark.parametrize(
    ("rules", "bid", "tricks", "bonus", "mad", "points"),
    [
        ("classic", 3, 3, 0, 0, 13),
        ("classic", 3, 4, 1, 0, 4),
        ("classic", 2, 0, 0, 0, -5),
        ("classic", 0, 0, 0, 0, 10),
        ("fundex", 2, 1, 0, 0, 1),
        ("fundex", 1, 1, 1, 0, 16),
        ("amigo", 2, 2, 0, 1, 7),
        ("fundex", 0, 0, 0, 0, 5),
        ("classic", 1, 1, 2, 2, 11),
    ],
)
def test_a_rounds_points(rules, bid, tricks, bonus, mad, points):
    rules = Rules.preset(rules)
    assert rage.score(bid=bid, tricks=tricks, bonus=bonus, mad=mad, rules=rules) == points


def test_every_point_value_is_an_option():
    rules = Rules(
        trick_points=3,
        exact_points=20,
        miss_points=-7,
        bonus_points=100,
        mad_points=-40,
        challenge_points=-2,
    )
    assert rage.score(bid=2, tricks=2, bonus=1, mad=2, challenges=3, rules=rules) == 40
    assert rage.score(bid=1, tricks=2, rules=rules) == -1


@pytest.mark.parametrize(
    ("bid", "tricks", "cards", "points"),
    [(2, 2, 2, 14), (0, 3, 3, 1), (1, 1, 1, 11), (2, 2, 3, 12)],
)
def test_a_sweep_of_two_or_more_doubles_the_trick_points(bid, tricks, cards, points):
    rules = Rules(sweep_doubles=True)
    assert rage.score(bid=bid, tricks=tricks, cards=cards, rules=rules) == points


def test_only_a_possible_sweep_needs_the_number_of_cards():
    assert rage.score(bid=1, tricks=1, rules=Rules(sweep_doubles=True)) == 11


@pytest.mark.parametrize(("doubles", "points"), [(False, 12), (True, 14)])
def test_a_sweep_at_the_table(doubles, points):
    game = rage.position(["R9 R8", "R1 R2"], bids=[2, 0], rules=Rules(sweep_doubles=doubles))
    assert game.play("R9", "R1", "R8", "R2").scores == (points, 10)


@pytest.mark.parametrize(
    ("preset", "actions", "size", "players"),
    [
        ("classic", [2, 3, 3, 2, 2], 108, range(2, 12)),
        ("fundex", [2, 4, 4, 2, 2], 110, range(2, 9)),
        ("amigo", [2, 4, 4, 3, 3], 112, range(3, 9)),
    ],
)
def test_each_box(preset, actions, size, players):
    rules = Rules.preset(preset)
    deck = describe(rage).deck(rules)
    counts = Counter(card.action for card in deck)
    assert [counts[name] for name in ("wild", "change", "out", "bonus", "mad")] == actions
    assert len(deck) == size
    assert describe(rage).player_counts(rules) == players
    assert not rules.sweep_doubles


def test_what_else_the_other_boxes_change():
    def changed(preset):
        found = differences(Rules.preset(preset), Rules())
        return {k: v for k, v in found.items() if not k.endswith(("_cards", "_players"))}

    assert changed("fundex") == {
        "zero_bid_points": 5,
        "miss_points": 0,
        "tie_break": "most_exact_bids",
    }
    assert changed("amigo") == {
        "out_lasts": "trick",
        "second_wild": "allowed",
        "wild_tie": "last",
        "colourless_trick": "leader",
    }


@pytest.mark.parametrize("players", range(2, 12))
def test_ten_rounds_with_the_deal_moving_left(players):
    starts = list(round_starts(rage.new_game(players, seed=players)))
    assert [len(game.hands[0]) for game in starts] == [10 - (players == 11), *range(9, 0, -1)]
    assert [game.to_act for game in starts] == [n % players for n in range(10)]
    assert [game.dealer for game in starts] == [(n - 1) % players for n in range(10)]
    assert all(game.trump_card.colour == game.trump for game in starts)


def test_a_deal_always_leaves_a_card_to_turn_up():
    game = rage.new_game(2, seed=1, rules=Rules(hand_sizes=[54]))
    assert len(game.hands[0]) == 53
    assert game.events[0].rule.id == "rage.full-table"


def test_between_rounds_the_next_dealer_can_only_deal():
    game = rage.new_game(3, seed=1, rules=Rules(hand_sizes=[1, 1]))
    assert game.why_not("deal").rule.id == "rage.rounds"
    while not game.round_is_over:
        game = game.play(game.legal_moves()[0])
    assert (game.to_act, repr(game.legal_moves())) == (0, "(deal,)")
    assert game.why_not("bid 0").rule.id == "rage.rounds"
    assert game.play("deal").round == 2


def test_bidding_goes_round_from_the_leader_who_then_leads():
    game = rage.position(["R1 R2", "B1 B2", "G1 G2"], leader=1)
    assert repr(game.legal_moves()) == "(bid 0, bid 1, bid 2)"
    assert game.why_not("B1").rule.id == game.why_not("bid 3").rule.id == "rage.bid"
    game = game.play("bid 2", "bid 0", "bid 1")
    assert (game.bids, game.view(0).bids, game.to_act) == ((1, 2, 0), (1, 2, 0), 1)
    assert game.why_not("bid 1").rule.id == "rage.bid"


def test_under_uneven_bids_only_the_last_bidder_is_held_back():
    game = rage.position(["R1 R2", "B1 B2", "G1 G2"], rules=Rules(bids="uneven"))
    assert len(game.play("bid 1").legal_moves()) == 3
    assert repr(game.play("bid 1", "bid 0").legal_moves()) == "(bid 0, bid 2)"
    assert len(game.play("bid 2", "bid 1").legal_moves()) == 3


def test_hidden_bids_are_shown_when_the_round_is_scored():
    game = rage.position(["R1 bonus", "R2 B2"], bids=[0, 2], rules=Rules(bids="hidden"))
    game = game.play("bonus", "B2")
    assert (game.view(0).bids, game.view(1).bids, game.scores) == ((0, None), (None, 2), (0, 0))
    assert "Ben bids 2." in map(str, game.events)
    assert "Ben writes down a secret bid." in map(str, game.view(0).events)
    assert game.play("R2", "R1").view(0).bids == (0, 2)


@pytest.mark.parametrize(("tie_break", "winners"), [("shared", (0, 1)), ("most_exact_bids", (1,))])
def test_a_tie(tie_break, winners):
    rules = Rules(tie_break=tie_break, miss_points=0, zero_bid_points=1)
    game = rage.position(["R9", "R1"], bids=[0, 0], rules=rules).play("R9", "R1")
    assert (game.scores, game.winners, game.view(0).winners) == ((1, 1), winners, winners)
    assert game.events[-1].rule.id == "rage.tie"


def test_made_bids_break_only_a_tie_and_may_leave_one():
    rules = Rules(tie_break="most_exact_bids", bonus_points=50)
    game = rage.position(["R9", "bonus"], bids=[0, 0], rules=rules).play("R9", "bonus")
    assert (game.winners, game.events[-1].rule.id) == ((0,), "rage.winner")
    game = rage.position(["R9", "R1", "R2"], bids=[0, 0, 0], rules=rules).play("R9", "R1", "R2")
    assert game.winners == (1, 2)
    assert game.why_not("deal").rule.id == "rage.winner"


def test_a_position_shuffles_the_unused_cards_by_its_seed():
    one, same, other = (rage.position(["R7", "R9"], "G5", seed=seed) for seed in (1, 1, 2))
    assert one.stock == same.stock != other.stock
    assert len(one.stock) == 105
    assert rage.position(["R7", "R9"], "G5", stock="").stock == ()


@pytest.mark.parametrize(("wilds", "each", "stock"), [(3, 27, 0), (2, 26, 3)])
def test_the_biggest_deal_leaves_just_a_card_to_turn(wilds, each, stock):
    game = rage.new_game(4, 1, rage.Rules(wild_cards=wilds, hand_sizes=[100]))
    assert game.cards_held == (each,) * 4
    assert len(game.stock) + bool(game.trump_card) == stock + 1
