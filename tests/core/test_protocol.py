"""What every game promises, over random rule sets, player counts and unruly play."""

import pickle
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import IllegalMove, InputError, bots
from cardkit.core.descriptor import describe, open_scene
from cardkit.core.game import history
from cardkit.core.options import options
from tests.playing import GAMES, new_games, rule_sets, states

pytestmark = pytest.mark.parametrize("descriptor", GAMES, ids=lambda each: each.name)


def is_sentence(text):
    return bool(re.fullmatch(r"[A-Z0-9].*[.?]", text)) and "None" not in text and "  " not in text


@settings(max_examples=40)
@given(data=st.data())
def test_a_game_ends_and_its_scores_are_the_sum_of_its_events(descriptor, data):
    *earlier, last = states(data.draw(new_games(descriptor)))
    seats = range(len(last.names))
    for game in (*earlier[::11], last):
        events = game.events
        assert game.scores == tuple(sum(e.points_for(seat) for e in events) for seat in seats)
    assert last.scores == tuple(sum(row[s].total for row in last.score_sheet) for s in seats)
    assert not any(game.winners or game.is_over for game in earlier)
    assert {last.scores[seat] for seat in last.winners} == {max(last.scores)}
    assert last.to_act is None
    assert all(game.actor == game.view(0).actor == game.to_act for game in earlier[::11])
    assert last.actor == 0
    assert last.legal_moves() == ()


@settings(max_examples=30)
@given(data=st.data())
def test_every_event_cites_a_rule_of_the_book_and_is_a_sentence(descriptor, data):
    *_, last = states(data.draw(new_games(descriptor)))
    book = set(descriptor.rulebook(last.rules))
    assert last.events
    for event in last.events:
        assert event.rule in book
        assert is_sentence(str(event)), event


def candidates(game):
    """Legal moves, and a wide choice of near misses that this game can read."""
    hand = game.view(game.actor).hand
    cards = [str(card) for card in (*hand, *describe(game).deck(game.rules)[::17])]
    yield from map(str, game.legal_moves()[:40])
    yield from cards
    if any("+" in str(move) for move in game.legal_moves()):
        yield from (f"{first}+{second}" for first in cards[:7] for second in cards[:7])
    yield from (f"bid {tricks}" for tricks in range(-1, len(hand) + 2))
    yield from ("wild=B3", "pass", "deal")


@settings(max_examples=25)
@given(data=st.data())
def test_legal_moves_why_not_and_play_agree(descriptor, data):
    played = list(states(data.draw(new_games(descriptor))))
    book = set(descriptor.rulebook(played[0].rules))
    unreadable = set()
    for game in (*played[:: len(played) // 12 + 1], played[-1]):
        legal = [str(move) for move in game.legal_moves()]
        assert len(legal) == len(set(legal))
        assert unreadable.isdisjoint(legal)
        for move in (each for each in candidates(game) if each not in unreadable):
            try:
                refusal = game.why_not(move)
            except InputError:
                assert move not in legal
                unreadable.add(move)
                continue
            assert (refusal is None) == (move in legal), (game, move, refusal)
            if refusal is None:
                assert str(game.play(move).moves[-1]) == move
                continue
            assert refusal.rule in book
            assert is_sentence(str(refusal)), refusal
            with pytest.raises(IllegalMove) as raised:
                game.play(move)
            assert raised.value.refusal == refusal


@settings(max_examples=20)
@given(data=st.data())
def test_a_view_has_the_games_moves_only_when_its_seat_is_to_act(descriptor, data):
    for game in list(states(data.draw(new_games(descriptor))))[::5]:
        for seat in range(len(game.names)):
            view = game.view(seat)
            assert view.legal_moves() == (game.legal_moves() if seat == game.to_act else ())
            assert (view.seat, view.hand, view.scores) == (seat, game.hands[seat], game.scores)
            assert all(game.why_not(move) is None for move in view.out_of_turn_moves())
            assert not Counter(view.hand) - Counter(descriptor.deck(game.rules))


@settings(max_examples=15)
@given(data=st.data())
def test_a_state_is_a_value_that_replays_and_pickles(descriptor, data):
    played = list(states(data.draw(new_games(descriptor))))
    last = played[-1]
    assert history(last) == played
    assert played[0].play(*map(str, last.moves)) == last
    assert pickle.loads(pickle.dumps(last)) == last
    assert hash(last.restart()) == hash(played[0])
    with pytest.raises(AttributeError):
        last.hands = ()


def reachable_moves(view, picked=(), seen=None):
    """Every move that some run of clicks on this seat's scene would try."""
    seen = {picked} if seen is None else seen
    scene = describe(view).scene(view, picked)
    for click in (each.click for each in (*scene.hand, *scene.choices) if each.click):
        if click.move:
            yield click.move
        if click.picked not in seen:
            seen.add(click.picked)
            yield from reachable_moves(view, click.picked, seen)


@settings(max_examples=12)
@given(data=st.data())
def test_every_legal_move_can_be_clicked_and_every_click_can_be_read(descriptor, data):
    played = list(states(data.draw(new_games(descriptor))))
    for game in played[: -1 : len(played) // 10 + 1]:
        tried = set(reachable_moves(game.view(game.to_act)))
        honest = {m for m in tried if not game.why_not(m) and not m.startswith("renege")}
        assert honest == set(map(str, game.legal_moves()))
        assert [len(player.shown) for player in open_scene(game).players] == [
            player.cards for player in open_scene(game).players
        ]


@pytest.mark.parametrize("name", ["random", "steady"])
@settings(max_examples=15)
@given(data=st.data())
def test_bots_finish_a_game_under_any_rules(descriptor, name, data):
    game = data.draw(new_games(descriptor))
    bot = bots.make(name, seed=1, reneges=data.draw(st.booleans()))
    while not game.is_over:
        game = game.play(bot(game.view(game.to_act)))
        if call := bot.challenge(game.view(0)):
            game = game.play(call)
    assert game.winners


@given(data=st.data())
def test_the_rulebook_has_the_same_ids_under_any_rules(descriptor, data):
    book = descriptor.rulebook(data.draw(rule_sets(descriptor)))
    assert [rule.id for rule in book] == [r.id for r in descriptor.rulebook(descriptor.rules())]
    assert all(is_sentence(rule.text) and rule.title for rule in book)
    assert {option.rule for option in options(descriptor.rules)} <= {rule.id for rule in book}


@given(junk=st.text(max_size=12) | st.none() | st.integers() | st.lists(st.text(), max_size=2))
def test_junk_for_a_move_raises_only_our_errors(descriptor, junk):
    game = descriptor.new_game(players=2, seed=1)
    if str(junk).strip().upper() not in map(str, game.legal_moves()):
        with pytest.raises((InputError, IllegalMove)):
            game.play(junk)


def test_the_nearest_player_count_is_one_that_the_rules_allow(descriptor):
    rules = descriptor.rules()
    allowed = descriptor.player_counts(rules)
    nearest = [descriptor.nearest_player_count(rules, wanted) for wanted in (0, *allowed, 99)]
    assert nearest == [allowed[0], *allowed, allowed[-1]]
