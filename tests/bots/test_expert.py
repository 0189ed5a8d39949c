import subprocess
import sys
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import IllegalMove, InputError, bots, own_trumps, rage
from cardkit.bots.expert import Imagination, best_move, candidates, evaluate, expect
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.rage.engine.moves import read_move
from tests import tiny_game
from tests.playing import new_games, states

SEEDS = range(3)


def moves(game):
    """What the expert plays here, over several seeds."""
    return {str(bots.make("expert", seed)(game.view(game.to_act))) for seed in SEEDS}


def last_to_play(hand, bid, *trick):
    """Seat 3 holds ``hand`` and has bid ``bid``. Green is trump."""
    hands = [
        f"{card} {rest}" for card, rest in zip(trick, ("O1 O2", "O3 O4", "O5 O6"), strict=True)
    ]
    return rage.position([*hands, hand], trump="G5", bids=[1, 1, 1, bid]).play(*trick)


def test_it_does_not_trump_once_its_bid_is_made_if_it_can_duck():
    assert moves(last_to_play("G1 B2 Y1", 0, "R9", "R4", "R12")) <= {"B2", "Y1"}


def test_it_does_not_waste_a_wild_where_a_small_trump_wins():
    assert moves(last_to_play("G1 wild B0", 2, "R9", "R4", "R12")) == {"G1"}


def test_it_spends_a_wild_to_win_when_it_needs_every_trick():
    game = last_to_play("wild G15 G14", 3, "R9", "R4", "R12")
    assert all(game.view(3).would_win(move) for move in moves(game))


def test_it_does_not_give_itself_a_mad_when_another_trick_will_do():
    assert moves(last_to_play("R15 R2 G15", 1, "R9", "mad", "R12")) == {"R2"}


def test_it_does_not_bid_0_with_the_top_trumps():
    game = rage.position(["G15 G14 G13", "R1 R2 R3", "B1 B2 B3", "Y1 Y2 Y3"], trump="G5")
    assert moves(game) <= {"bid 2", "bid 3"}


def test_it_plays_by_the_rules_in_force():
    hands = ["R9 O1", "bonus O2", "R15 R0"]
    rules = rage.Rules(bonus_points=100)
    assert moves(rage.position(hands, "G5", bids=[1, 1, 0]).play("R9", "bonus")) == {"R0"}
    rich = rage.position(hands, "G5", bids=[1, 1, 0], rules=rules).play("R9", "bonus")
    assert moves(rich) == {"R15"}


def test_in_own_trumps_it_keeps_a_big_stack_rather_than_give_it_away():
    game = own_trumps.position(["B6 B8 B10 B12", "B7 B9 B11 B14 O6 O7"], trumps="RG")
    assert moves(game.play("B6", "B7", "B8", "B9", "B10", "B11", "B12")) == {"B14"}


def test_its_chances_match_a_count_by_hand():
    """G12 leads and is trump. Of the 94 unseen cards, only G13, G14 and G15 beat it."""
    rules = rage.Rules(wild_cards=0, change_cards=0, out_cards=0, bonus_cards=0, mad_cards=0)
    view = rage.position(["G12", "R1", "R2", "R3"], trump="G5", rules=rules).view(0)
    one, zero = evaluate(view, effort=10)
    chance = comb(91, 3) / comb(94, 3)
    assert (str(one.move), str(zero.move), one.deals) == ("bid 1", "bid 0", 4000)
    assert one.made == one.tricks[1] == pytest.approx(chance, abs=0.015)
    assert zero.made == pytest.approx(1 - one.made)
    assert one.points.value == one.worth.value == pytest.approx(11 * one.made - 5 * zero.made)
    assert one.points.error == pytest.approx(16 * (one.made * zero.made / 3999) ** 0.5)
    assert zero.behind.value == pytest.approx(one.points.value - zero.points.value)
    assert zero.behind.error == pytest.approx(one.points.error * 30 / 16)


def test_it_tries_only_a_few_declarations_but_judges_any_that_is_included():
    game = rage.position(["R9 R1", "wild B2", "R3 Y1"], trump="G5", bids=[1, 1, 0]).play("R9")
    plain = evaluate(game.view(1))
    assert {str(each.move) for each in plain} == {"B2", "wild=G16", "wild=R16", "wild=O0"}
    odd = read_move("wild=R10")
    trials = Imagination(game.view(1), 0, 1).contest(candidates(game.view(1)), [odd])
    assert [len(each.points) for each in trials if each.move == odd] == [plain[0].deals]
    fuller = {each.move: sum(each.points) / len(each.points) for each in trials}
    assert {each.move: each.points.value for each in plain}.items() < fuller.items()


def test_among_many_moves_the_worse_drop_out_but_all_are_ranked():
    game = own_trumps.new_game(2, seed=3, rules=own_trumps.Rules(scoring="-taken - left"))
    game = game.play(game.legal_moves()[0])
    ranked = evaluate(game.view(1), seed=2)
    assert {each.move for each in ranked} == set(game.legal_moves())
    assert ranked[0].move == best_move(game.view(1), 2)
    assert ranked[0].deals > 10 * min(each.deals for each in ranked)
    assert [each.worth.value for each in ranked] == pytest.approx(
        [ranked[0].worth.value - each.behind.value for each in ranked]
    )


@pytest.mark.parametrize("package", [rage, own_trumps])
@settings(max_examples=12)
@given(data=st.data())
def test_under_any_rules_reneges_and_all_it_ranks_only_legal_moves(package, data):
    every = list(states(data.draw(new_games(describe(package)))))
    for game in every[:: len(every) // 6 + 1]:
        ranked = evaluate(game.view(game.actor), effort=0.001)
        assert bool(ranked) != game.round_is_over
        assert {each.move for each in ranked} <= set(game.legal_moves())
    for seat, tally in enumerate(every[-1].score_sheet[-1]):
        points = expect(every[-1].view(seat), effort=0.001)
        assert (points.value, points.margin) == (tally.total, 0)


def twin_of(game, start, seat, chance):
    """The same moves from another deal, in which two cards that ``seat`` never saw change hands."""
    hands = [list(hand) for hand in start.hands]
    one, other = chance.shuffled([each for each in range(len(hands)) if each != seat])[:2]
    mine, theirs = chance.choice(game.hands[one]), chance.choice(game.hands[other])
    hands[one][hands[one].index(mine)], hands[other][hands[other].index(theirs)] = theirs, mine
    if describe(game) is describe(rage):
        return rage.position(hands, "G5", rules=game.rules, seed=chance.below(99)).play(*game.moves)
    return own_trumps.position(hands, rules=game.rules).play(*game.moves)


@pytest.mark.parametrize("package", [rage, own_trumps])
@settings(max_examples=6)
@given(seed=st.integers(0, 10**6), steps=st.integers(0, 9))
def test_two_games_that_a_seat_cannot_tell_apart_get_the_same_move(package, seed, steps):
    chance, deck = Chance(seed), describe(package).deck(package.Rules())
    cards = [card for card in chance.shuffled(deck) if str(card) not in ("G5", "change")]
    hands = [cards[seat:24:3] for seat in range(3)]
    start = game = rage.position(hands, "G5") if package is rage else own_trumps.position(hands)
    for _ in range(steps):
        game = game.play(describe(game).random(game.view(game.to_act), chance))
    seat = game.to_act
    for _ in range(200):
        try:
            twin = twin_of(game, start, seat, chance)
        except IllegalMove:
            continue
        if twin.hands != game.hands:
            break
    assert twin.hands != game.hands
    assert evaluate(twin.view(seat), 1, effort=0.05) == evaluate(game.view(seat), 1, effort=0.05)
    assert best_move(twin.view(seat), 1, 0.1) == best_move(game.view(seat), 1, 0.1)


def test_at_a_table_it_loads_neither_numba_nor_numpy():
    script = """
import sys
from cardkit import bots, own_trumps, rage
for game in (rage.position(["R1 G2", "R3 B4"]), own_trumps.position(["R6 G7", "G8 B9"])):
    game.play(bots.make("expert")(game.view(0)))
assert not {"numba", "numpy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_game_with_no_kernel_is_refused_by_name():
    game = describe(tiny_game).new_game(2, 1)
    with pytest.raises(InputError, match=r"cannot play High Card.*'steady'"):
        bots.make("expert")(game.view(0))


@pytest.mark.parametrize("effort", [0, -1, float("nan"), 1e9, "much", True])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(InputError, match="effort"):
        evaluate(rage.new_game(seed=1).view(0), effort=effort)
