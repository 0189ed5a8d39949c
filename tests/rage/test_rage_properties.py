"""Cards are conserved, and a view never depends on hidden cards."""

import pickle
from collections import Counter
from itertools import takewhile

from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import rage
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.options import options
from tests.playing import new_games, states

RAGE = describe(rage)


@settings(max_examples=40)
@given(new_games(RAGE))
def test_cards_are_conserved(first):
    deck = Counter(RAGE.deck(first.rules))
    for game in states(first):
        now = game._table.now
        cards = [card for hand in game.hands for card in hand] + list(game.stock)
        cards += [play.card for taken in now.tricks for play in taken.trick.plays]
        cards += [play.card for play in game.trick] + [now.trump.card] * bool(now.trump.card)
        assert Counter(cards) == deck
        assert game.cards_held == tuple(map(len, game.hands))
        assert now.trump.stock_size == len(game.stock)
        assert game.stock[len(game.stock) - len(now.trump.seen) :] == now.trump.seen


def shows_no_hand(game):
    """A challenge shows something of a hidden hand, and so does a Wild with no colour."""
    return not any(str(move) == "wild" or "challenge" in str(move) for move in game.moves[-1:])


@settings(max_examples=60)
@given(new_games(RAGE), st.data())
def test_a_view_never_depends_on_hidden_cards(first, data):
    """Deal afresh every card that seat 0 has not seen, change the hidden bids, and play the same
    cards: as reneges where the new hands need it."""
    rules = first.rules
    dealt = rage.position(first.hands, first.trump_card, first.stock, rules=rules)
    game = data.draw(st.sampled_from(list(takewhile(shows_no_hand, states(dealt)))))

    turned = [
        card for e in game.events for card in (*getattr(e, "skipped", ()), getattr(e, "card", None))
    ]
    known = max((at + 1 for at, card in enumerate(dealt.stock) if card in turned), default=0)
    pool = Chance(data.draw(st.integers(0, 99))).shuffled(
        [card for hand in game.hands[1:] for card in hand] + list(dealt.stock[known:])
    )
    hands = [dealt.hands[0]]
    for before, now in zip(dealt.hands[1:], game.hands[1:], strict=True):
        hands.append([*(Counter(before) - Counter(now)).elements(), *(pool.pop() for _ in now)])
    twin = rage.position(hands, first.trump_card, [*dealt.stock[:known], *pool], rules=rules)
    for move in map(str, game.moves):
        if move.startswith("bid") and rules.bids == "hidden" and twin.to_act and not game.is_over:
            move = "bid 0"
        honest = move.removeprefix("renege ")
        twin = twin.play(f"renege {honest}" if twin.why_not(honest) else honest)

    assert twin.view(0) == game.view(0)
    assert twin.view(0).events == game.view(0).events
    assert RAGE.scene(twin.view(0), ()) == RAGE.scene(game.view(0), ())


def test_a_view_holds_no_trace_of_the_deal_code():
    seed = 0x5EED5EED
    game = rage.new_game(seed=seed)
    assert seed.to_bytes(4, "little") in pickle.dumps(game)
    assert seed.to_bytes(4, "little") not in pickle.dumps(game.view(0))


def test_each_option_changes_the_words_of_its_rule():
    for option in options(rage.Rules):
        match option.default:
            case bool():
                value = not option.default
            case str():
                value = option.language.example if option.language else option.choices[-1]
            case tuple():
                value = (3, 1)
            case number:
                value = number + 1
        changed = set(rage.rulebook(rage.Rules(**{option.name: value}))) - set(rage.rulebook())
        assert option.rule in {rule.id for rule in changed}, option.name


def test_the_rule_ids_and_their_bases():
    by_basis = {
        "stated": "players deck rounds trump bid lead follow void win-led win-trump wild"
        " second-wild change out no-win bonus mad score-exact score-miss renege challenge winner",
        "inferred": "next-lead action-follow change-after-out no-colour",
        "house": "full-table dealer no-trump-card action-lead wild-tie last-wild trump-now"
        " colourless sweep score-formula challenge-window tie",
    }
    assert {rule.id: rule.basis for rule in rage.rulebook()} == {
        f"rage.{name}": basis for basis, names in by_basis.items() for name in names.split()
    }
