"""Positions as a player remembers them: unknown cards, mid-round and mid-game."""

import pytest

from cardkit import InputError, bots, own_trumps, rage
from cardkit.core.game import history
from cardkit.files import saved_games
from tests.coached_games import played


def mid_round(**changes):
    given = {
        "hands": ["G15 B12", "? ?", "? ?"],
        "trump": "green",
        "bids": [2, 0, 1],
        "taken": [1, 0, 1],
        "scores": [40, 45, 12],
    }
    return rage.position(**given | changes)


def mid_stack(**changes):
    given = {"hands": ["B7 B12 O8 O9", "? ? ?"], "stack": "B6 B9", "taken": [4, 6]}
    return own_trumps.position(**given | {"scores": [10, 3]} | changes)


def test_earlier_tricks_and_totals_count_in_the_score():
    game = mid_round(hands=["G15 B12", "R1 B3", "R2 B13"])
    assert (game.cards_dealt, game.tricks_taken, game.cards_held) == (4, (1, 0, 1), (2, 2, 2))
    assert (game.trump, game.trump_card, game.moves) == ("green", None, ())
    assert game.play("G15", "R1", "R2", "B12", "B3", "B13").scores == (52, 55, 9)


def test_a_position_tells_how_it_stands():
    assert list(map(str, mid_round().play("G15").events)) == [
        "Cleo deals round 1, 4 cards each.",
        "The totals before this round: Ada 40, Ben 45 and Cleo 12.",
        "Green is trump.",
        "Ada bids 2.",
        "Ben bids 0.",
        "Cleo bids 1.",
        "So far Ada has taken 1 trick and Cleo has taken 1 trick.",
        "Ada leads green 15.",
    ]


def test_the_bidding_goes_on_at_the_first_bid_that_is_missing():
    game = rage.position(["R9", "?", "?"], trump="G5", bids=[1, None, 0], leader=2)
    assert (game.to_act, game.is_bidding, game.moves) == (1, True, ())
    assert game.play("bid 1").to_act == 2


def test_a_change_does_nothing_after_an_out_but_turns_a_card_where_there_was_no_trump():
    def trump_after_a_change(trump):
        return rage.position(["change", "R1"], trump, stock="B4", bids=[0, 0]).play("change").trump

    assert [trump_after_a_change(t) for t in ("cancelled", None, "green")] == [None, "blue", "blue"]


def test_a_renege_after_earlier_tricks_is_told_and_caught():
    game = rage.position(["R7 R8", "R1 G9"], "green", bids=[1, 1], taken=[2, 1])
    game = game.play("R7", "renege G9", "challenge 1 by 0")
    assert (list(map(str, game.moves)), game.scores) == (
        ["R7", "renege G9", "challenge 1 by 0"],
        (0, -10),
    )


def test_cards_taken_and_the_stack_count_in_the_score():
    game = mid_stack(hands=["B12", "O7"])
    assert game.play("B12", "pass", "pass").scores == (10 + 4 + 3, 3 + 6 - 1)


def test_after_a_pass_a_stack_needs_two_cards_of_another_colour():
    game = own_trumps.position(["B7 B12 O8 O9", "?", "?"], led="blue", passes=2)
    assert list(map(str, game.legal_moves())) == ["O8+O9"]
    assert own_trumps.position(["B7", "?", "?"], led="blue", passes=2).play("pass").is_over


@pytest.mark.parametrize("make", [mid_round, mid_stack])
def test_unknown_cards_follow_the_seed_and_never_reach_a_hint(make):
    games = [make(seed=seed) for seed in range(3)]
    assert make(seed=1) == games[1]
    assert len({game.hands[1] for game in games}) == 3
    assert len({game.view(0) for game in games}) == 1
    assert len({repr(bots.hint(game.view(0))) for game in games}) == 1


def test_the_coach_counts_what_was_taken_before():
    assert "You need 1 more trick" in bots.hint(mid_round().view(0)).why
    lead = [bots.hint(mid_stack(taken=[n, 6]).view(0)).options[0].points for n in (4, 9)]
    assert lead[1] - lead[0] == pytest.approx(5)


def test_a_card_of_the_trump_colour_is_left_to_be_turned_up():
    greens = " ".join(f"G{n}" for n in range(15))
    for seed in range(5):
        game = rage.position([greens, *["? " * 15] * 6], "green", seed=seed)
        assert not any(card.colour == "green" for hand in game.hands[1:] for card in hand)


@pytest.mark.parametrize(
    "start",
    [
        mid_round(),
        mid_round(trump="cancelled", leader=2, rules=rage.Rules(bids="hidden")),
        mid_round(hands=[["change", "?"], "?, out", "wild?"], stock="B4 ?", rules="amigo"),
        rage.position(["R9", "?", "?"], trump="G5", bids=[1, None, None]),
        mid_stack(),
        mid_stack(stack=None, led="orange", leader=1),
    ],
)
def test_it_saves_loads_and_replays_like_any_game(start):
    end = played(start)
    assert history(end)[0] == start
    for game in (start, end):
        assert saved_games.from_text(saved_games.to_text(game)).game == game
        seats = range(len(game.names))
        assert tuple(sum(e.points_for(s) for e in game.events) for s in seats) == game.scores


@pytest.mark.parametrize(
    ("make", "changes", "cause"),
    [
        (mid_round, {"hands": ["G15 B12", "?", "? ?"]}, "these hold 2, 1 and 2"),
        (mid_round, {"hands": ["? " * 40] * 3}, "120 unknown cards, but the deck has only 107"),
        (mid_round, {"hands": ["?" * 10**6] * 3}, "Write cards like"),
        (mid_round, {"bids": [5, 0, 1]}, "Ada's bid must be a whole number from 0 to 4"),
        (mid_round, {"bids": [2, 0, None]}, "A trick has been taken, so .* Give Cleo's bid"),
        (mid_round, {"bids": [None, 0, None]}, "Ben has bid, but Ada bids before Ben"),
        (mid_round, {"bids": [2, 1, 1], "rules": rage.Rules(bids="uneven")}, "add up to 4"),
        (mid_round, {"taken": [20, 0, 20]}, "40 tricks taken so far would hold 120 cards"),
        (mid_round, {"taken": [1, -1, 0]}, "The tricks that Ben has taken must be"),
        (mid_round, {"taken": [1]}, "taken must be a list of 3"),
        (mid_round, {"scores": [1, 2, "3"]}, "Cleo's total must be"),
        (mid_round, {"stock": [f"G{n}" for n in range(15)]}, "Green cannot be trump"),
        (mid_round, {"trump": "cancelled", "rules": "amigo"}, "an Out lasts for one trick"),
        (mid_stack, {"taken": [20, 20]}, "cannot have taken 40 cards"),
        (mid_stack, {"stack": "B7"}, "Blue 7 is there 2 times"),
        (mid_stack, {"stack": "? B9"}, "none of its cards can be unknown"),
        (mid_stack, {"led": "red"}, "last led is blue, not red"),
        (mid_stack, {"led": "purple"}, "no led colour 'purple'"),
        (mid_stack, {"passes": 1}, "cannot be both a stack and a pass"),
        (mid_stack, {"stack": "", "passes": 1}, "give the colour that was last led"),
    ],
)
def test_an_impossible_position_names_its_cause(make, changes, cause):
    with pytest.raises(InputError, match=cause):
        make(**changes)


@pytest.mark.parametrize(
    ("game", "hands", "options"),
    [(rage, ["R9 ?", "? ?"], {"bids": [1, 1]}), (own_trumps, ["R9 ?", "? ?"], {})],
)
def test_cards_that_have_gone_are_seen_and_never_drawn(game, hands, options):
    gone = [card for card in game.deck() if card.colour in ("green", "blue", "orange")]
    for seed in range(5):
        made = game.position(hands, seed=seed, taken=[1, 0], gone=gone, **options)
        for each in (made, made._redrawn(seed + 1)):
            drawn = (*each.hands[0], *each.hands[1], *getattr(each, "stock", ()))
            assert set(gone).isdisjoint((*drawn, *each.view(0).unseen))
    with pytest.raises(InputError, match="Red 9 is there 2 times"):
        game.position(hands, gone="R9", **options)
