"""What a seat has not seen, and the deck that it is counted from."""

from collections import Counter

import pytest

from cardkit import bots, own_trumps, rage


def names(cards):
    return " ".join(map(str, cards))


def test_played_and_turned_cards_are_seen_even_once_they_are_under_the_stock():
    game = rage.position(["R7 wild", "change B1"], "G5", stock="mad Y2 Y3", bids=[0, 0])
    view = game.play("R7", "change").view(0)
    assert names(Counter(rage.deck()) - Counter(view.unseen)) == "R7 Y2 G5 wild change mad"
    assert len(view.unseen) == 108 - 6


def test_in_own_trumps_a_stack_stays_seen_once_it_is_taken():
    view = own_trumps.position(["B7 O8", "B9 G6"], stack="B6").play("B7", "B9", "pass").view(0)
    assert names(Counter(own_trumps.deck()) - Counter(view.unseen)) == "B6 B7 B9 O8"


@pytest.mark.parametrize("package", [rage, own_trumps])
def test_each_round_starts_afresh_and_every_hidden_card_is_unseen(package):
    game, bot = package.new_game(3, seed=4), bots.make("random")
    while game.round < 3:
        hidden = Counter(card for hand in game.hands[1:] for card in hand)
        shown = {
            getattr(event, "card", None) for event in game.events if event.rule.id == "own.sixes"
        }
        unseen = Counter(game.view(0).unseen)
        assert set(hidden - unseen) <= shown
        assert not unseen + Counter(game.hands[0]) - Counter(package.deck())
        game = game.play(bot(game.view(game.to_act)))
