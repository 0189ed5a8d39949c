"""``steady`` plays with purpose, ``random`` is fair, and both sometimes challenge."""

from collections import Counter

import pytest

from cardkit import bots, own_trumps, rage
from tests.coached_games import played

STEADY = bots.make("steady")


def move(game):
    return str(STEADY(game.view(game.to_act)))


def answer(hand, bid, led="R7", **options):
    """Its reply, playing last, when green is trump."""
    filler = " ".join(f"P{n}" for n in range(len(hand.split()) - 1))
    hands = [f"{led} {filler}", hand]
    return move(rage.position(hands, "G5", bids=[0, bid], rules=rage.Rules(**options)).play(led))


@pytest.mark.parametrize(
    ("hand", "bid", "card"),
    [
        ("R15 R9 R2", 1, "R9"),  # The cheapest winner.
        ("R15 R6 R2", 0, "R6"),  # The highest loser.
        ("wild G1 B2", 1, "G1"),  # A Wild is saved...
        ("wild B1 B2", 1, "wild=G16"),  # ...until nothing else wins,
        ("wild G1 G2", 0, "wild=O0"),  # and can duck as well.
        ("mad bonus B2", 1, "mad"),  # A Mad is a gift.
        ("out G14 B2", 0, "out"),  # Its trump would take an unwanted trick.
        ("change B14 B2", 1, "change"),  # It has no trumps to lose.
    ],
)
def test_it_plays_to_its_bid(hand, bid, card):
    assert answer(hand, bid) == card


def test_it_weighs_a_bonus_by_the_rules_in_force():
    def reply(points):
        rules = rage.Rules(bonus_points=points)
        game = rage.position(["bonus P1", "R7 P2", "R9 R2"], "G5", bids=[0] * 3, rules=rules)
        return move(game.play("bonus", "R7"))

    assert (reply(5), reply(50)) == ("R2", "R9")


def test_it_bids_what_its_hand_is_worth():
    others = ["P1 P2 P3", "Y1 Y2 Y3", "O1 O2 O3"]
    assert move(rage.position(["G15 G14 wild", *others], "G5")) == "bid 3"
    assert move(rage.position(["R1 B2 out", *others], "G5")) == "bid 0"


def test_in_own_trumps_it_saves_trumps_for_a_big_stack():
    small = own_trumps.position(["B14", "G6 O6 O7"]).play("B14")
    big = own_trumps.position(["B6 B8 B10", "B7 B9 G6 O6 O7"]).play("B6", "B7", "B8", "B9", "B10")
    assert (move(small), move(big)[:3]) == ("O6+O7", "G6+")


@pytest.mark.parametrize(("package", "players"), [(rage, 4), (own_trumps, 2)])
def test_it_beats_random(package, players):
    wins = 0
    for seed in range(20):
        game, seats = package.new_game(players, seed), [STEADY, *[bots.make("random", seed)] * 3]
        while not game.is_over:
            game = game.play(seats[(game.to_act - seed) % players](game.view(game.to_act)))
        wins += game.winners == (seed % players,)
    assert wins >= 17


def test_random_picks_a_card_before_a_declaration():
    view, bot = rage.position(["wild R1", "R2 R3"], bids=[0, 0]).view(0), bots.make("random", 1)
    picks = Counter(str(bot(view)) for _ in range(2000))
    assert 900 < picks["R1"] < 1100
    assert len(picks) == 103


def test_bots_renege_only_when_told_they_may():
    view = rage.position(["R7 P1", "R2 G9"], "G5", bids=[0, 1]).play("R7").view(1)

    def replies(reneges):
        return {str(bots.make("steady", seed, reneges=reneges)(view)) for seed in range(30)}

    assert (replies(False), replies(True)) == ({"R2"}, {"R2", "renege G9"})


def test_a_bot_sometimes_challenges_and_more_often_a_known_cheat():
    hands = [" ".join(f"{colour}{n}" for n in range(1, 9)) for colour in "BG"]
    game = rage.position([f"R7 O7 {hands[0]}", f"R2 G9 {hands[1]}"], "G15", bids=[0, 0])

    def challenges(state):
        return sum(bool(bots.make("steady", seed).challenge(state.view(0))) for seed in range(300))

    first = game.play("R7", "renege G9")
    again = first.play("challenge 1 by 0", "R2", "B1", "G1")
    assert 0 < challenges(first) < 60
    assert challenges(game.play("R7", "R2")) == challenges(again) == 0

    game = rage.position([f"R7 O7 {hands[0]}", f"R2 B0 {hands[1]}"], "G15", bids=[0, 0])
    trusted = game.play("O7", "R2", "R7", "G1")
    caught = game.play("B1", "renege R2", "challenge 1 by 0", "R7", "G1")
    assert challenges(caught) > 2 * challenges(trusted) > 0


def test_a_renege_that_can_be_proved_is_always_challenged_even_if_it_wins_nothing():
    """Ben was caught holding red, and has played none since."""
    game = rage.position(["R7 R8 B1 B2", "R2 Y1 Y2 Y3"], "G5", bids=[0, 0])
    game = game.play("R7", "renege Y1", "challenge 1 by 0", "R8", "renege Y2")
    calls = {str(bots.make("steady", seed).challenge(game.view(0))) for seed in range(20)}
    assert calls == {"challenge 1 by 0"}


def test_steady_makes_the_moves_that_it_always_has():
    """Puzzles' replies are its moves, and homework is marked by them."""
    games = [played(package.new_game(4, 7)) for package in (rage, own_trumps)]
    games += [played(rage.new_game(3, 7, rage.Rules(bids="uneven", wild_cards=12)))]
    assert [game.scores for game in games] == [(77, 58, 66, 19), (22, -1, 54, -1), (-3, 50, 18)]
