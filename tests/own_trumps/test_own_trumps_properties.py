"""Cards are conserved, and a view never depends on hidden cards."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import own_trumps
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from tests.playing import new_games, states

OWN = describe(own_trumps)


@settings(max_examples=40)
@given(new_games(OWN))
def test_cards_are_conserved(first):
    for game in states(first):
        cards = [card for hand in game.hands for card in hand] + list(game.stack)
        assert len(set(cards)) == len(cards) == 36 - sum(game.cards_taken)
        assert game.cards_held == tuple(map(len, game.hands))


@settings(max_examples=60)
@given(new_games(OWN), st.integers(0, 99))
def test_a_view_never_depends_on_hidden_cards(first, shuffle):
    """Share the unplayed cards of the other seats afresh, and make the same moves."""
    rules = first.rules.replace(free_pass=True)  # So that the same passes stay legal.
    dealt = own_trumps.position(first.hands, rules=rules)
    played = list(states(dealt))
    game = played[shuffle % len(played)]
    pool = Chance(shuffle).shuffled([card for hand in game.hands[1:] for card in hand])
    hands = [dealt.hands[0]]
    for before, now in zip(dealt.hands[1:], game.hands[1:], strict=True):
        hands.append([*set(before) - set(now), *(pool.pop() for _ in now)])
    twin = own_trumps.position(hands, rules=rules).play(*game.moves)
    assert twin.view(0) == game.view(0)
    assert OWN.scene(twin.view(0), ()) == OWN.scene(game.view(0), ())
