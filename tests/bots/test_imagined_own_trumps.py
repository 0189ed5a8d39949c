"""The deals of Own Trumps that the expert imagines, and how it plays them out."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings

from cardkit import IllegalMove, own_trumps
from cardkit.bots.kernel import AS_IT_STANDS, OTHERS_POINTS, OUTCOME, POINTS, shrewd
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.game import history
from cardkit.own_trumps.kernel import sampler as own_sampler
from cardkit.own_trumps.kernel import table as own_table
from cardkit.own_trumps.kernel.sampler import study as own_study
from tests.playing import new_games, states

DECK = describe(own_trumps).deck(own_trumps.Rules())


def own_mask(cards):
    return sum(1 << own_table.CARD_NUMBERS[card] for card in cards)


def own_deals(view, count):
    *_, evidence, _ = own_study(view).records
    for number in range(count):
        own_sampler.imagine(evidence, number)
        yield tuple(evidence.hands[: len(view.names)])


@settings(max_examples=25)
@given(new_games(describe(own_trumps)))
def test_in_own_trumps_the_true_deal_fits_and_so_does_each_imagined_one(start):
    for game in list(states(start))[::5]:
        view = game.view(0)
        _, table, evidence, _ = own_study(view).records
        assert (table.stack, table.taken[: table.players]) == (len(game.stack), [*game.cards_taken])
        assert table.seat == game.to_act or game.round_is_over
        for hands in [tuple(map(own_mask, game.hands)), *own_deals(view, 2)]:
            assert tuple(hand.bit_count() for hand in hands) == game.cards_held
            assert fits(evidence, hands)


def test_each_six_is_with_the_player_whose_trump_it_is():
    game = own_trumps.new_game(4, seed=1, trumps="OBGR")
    sixes = [own_mask(card for card in hand if card.number == 6) for hand in game.hands]
    for hands in own_deals(game.view(0), 50):
        assert [hand & own_table.SIXES for hand in hands] == sixes


def shares(game):
    """Every way to share out seat 1's and seat 2's cards."""
    hidden = {*game.hands[1], *game.hands[2]}
    for share in combinations(hidden, len(game.hands[1])):
        yield game.hands[0], share, tuple(hidden - set(share))


def possible_deals(game):
    """By brute force: the shares under which every move was legal."""
    start = game.restart()
    for now in shares(game):
        gone = [set(start.hands[seat]) - set(game.hands[seat]) for seat in range(3)]
        hands = [[*held, *played] for held, played in zip(now, gone, strict=True)]
        try:
            own_trumps.position(hands, game.trumps, rules=game.rules).play(*game.moves)
        except IllegalMove:
            continue
        yield tuple(map(own_mask, now))


@pytest.mark.parametrize(
    "changes",
    [{}, {"trump_must_beat_own_colour": True, "lone_trump": True}, {"led_colour": "top"}],
    ids=str,
)
def test_after_passes_it_imagines_just_the_possible_deals_and_about_equally_often(changes):
    checked = 0
    for seed in range(12):
        rules = own_trumps.Rules(**changes)
        game = own_trumps.position(own_trumps.new_game(3, seed).hands, rules=rules)
        while not game.is_over:
            game = game.play(describe(game).steady(game.view(game.to_act)))
        for state in history(game):
            if "pass" in map(str, state.moves) and 4 <= sum(state.cards_held[1:]) <= 6:
                possible, imagined = set(possible_deals(state)), own_deals(state.view(0), 400)
                counts = Counter(imagined)
                assert set(counts) == possible
                assert max(counts.values()) < 2 * 400 / len(possible)
                checked += len(possible) > 1
                break
    assert checked >= 3


def small_position(seed, rules):
    """Three hands of four, in three colours, so that passes come early and say much."""
    chance = Chance(seed)
    cards = chance.shuffled([card for card in DECK if card.colour != "orange"])
    trumps = "".join(chance.shuffled("RGBO")[:3])
    return own_trumps.position([cards[s:12:3] for s in range(3)], trumps, rules=rules)


@pytest.mark.parametrize("after_pass", ["pair", "any"])
@pytest.mark.parametrize("lone_trump", [False, True])
@pytest.mark.parametrize("must_beat", [False, True])
def test_a_deal_fits_the_evidence_exactly_when_the_moves_were_legal_in_it(
    must_beat, lone_trump, after_pass
):
    rules = own_trumps.Rules(
        trump_must_beat_own_colour=must_beat, lone_trump=lone_trump, after_pass=after_pass
    )
    ruled_out = 0
    for seed in range(60):
        for game in states(small_position(seed, rules), Chance(seed)):
            if game.moves and "pass" in map(str, game.moves[-3:]) and not game.is_over:
                *_, evidence, _ = own_study(game.view(0)).records
                every = [tuple(map(own_mask, hands)) for hands in shares(game)]
                fitting = {hands for hands in every if fits(evidence, hands)}
                assert fitting == set(possible_deals(game)), game
                ruled_out += len(every) - len(fitting)
    assert ruled_out > 100


def fits(evidence, hands):
    return not any(own_sampler.misfits(evidence, *held) for held in enumerate(hands))


@pytest.mark.parametrize("rules", [own_trumps.Rules(), own_trumps.Rules(rounds=1)], ids=repr)
def test_a_position_hands_over_no_sixes_so_they_may_be_anywhere(rules):
    whole = own_trumps.position([DECK[12:24], DECK[:12], DECK[24:]], "GRB", rules=rules)
    part = own_trumps.position(["G7", "R7 R8 R9", "B7 B8 B9"], "GRB", rules=rules)
    red_six = own_mask(DECK[:1])
    for game in (whole, part):
        assert any(hands[2] & red_six for hands in own_deals(game.view(0), 100))


def test_the_sixes_are_still_known_once_cards_have_been_played():
    game = own_trumps.new_game(3, seed=1)
    game = game.play(game.legal_moves()[-1])
    sixes = own_mask(c for c in game.hands[1] if c.number == 6 and c.colour is game.trumps[1])
    assert all(hands[1] & sixes for hands in own_deals(game.view(0), 50))


def play_outs(view, moves, deals, seed=1):
    """For each deal, each move's (own points, others' points)."""
    results = [0] * (OUTCOME * len(moves) * deals)
    own_sampler.play_outs(*own_study(view).records, moves, deals, seed, results)
    pairs = list(zip(results[POINTS::OUTCOME], results[OTHERS_POINTS::OUTCOME], strict=True))
    return [pairs[at : at + len(moves)] for at in range(0, len(pairs), len(moves))]


def played_on(game, seat):
    while not game.round_is_over:
        game = game.play(shrewd(game.view(game.to_act)))
    points = [tally.total for tally in game.score_sheet[-1]]
    return points[seat], sum(points) - points[seat]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_without_slips_a_play_out_is_the_engine_playing_on_from_an_imagined_deal(
    players, monkeypatch
):
    imagined, imagine = [], own_sampler.imagine

    def watched(evidence, number):
        imagine(evidence, number)
        imagined.append([[c for c in DECK if own_mask([c]) & hand] for hand in evidence.hands])

    monkeypatch.setattr(own_sampler, "imagine", watched)
    monkeypatch.setattr(own_sampler, "random_play", own_sampler.shrewd_play)
    trumps = "OBRG"[:players]
    start = own_trumps.position(own_trumps.new_game(players, seed=5).hands, trumps)
    for game in list(states(start))[:5]:
        imagined.clear()
        seat, moves = game.to_act, game.legal_moves()[:3]
        outcomes = play_outs(game.view(seat), list(map(own_table.encode, moves)), deals=3)
        for hands, outcome in zip(imagined, outcomes, strict=True):
            played = [
                set(then) - set(now) for then, now in zip(start.hands, game.hands, strict=True)
            ]
            dealt = [[*hand, *cards] for hand, cards in zip(hands, played, strict=False)]
            twin = own_trumps.position(dealt, trumps).play(*game.moves)
            assert outcome == [played_on(twin.play(move), seat) for move in moves]


def test_only_opponents_slip_about_one_move_in_eight_and_each_move_meets_the_same_slips(
    monkeypatch,
):
    turns = Counter()

    def counted(name):
        bot = getattr(own_sampler, name)
        return lambda table: (turns.update([(name, table.seat)]), bot(table))[1]

    for name in ("random_play", "shrewd_play"):
        monkeypatch.setattr(own_sampler, name, counted(name))
    outcomes = play_outs(own_trumps.new_game(2, seed=1).view(0), [AS_IT_STANDS] * 2, deals=150)
    slips, sound = turns["random_play", 1], turns["shrewd_play", 1]
    assert turns["random_play", 0] == 0
    assert slips / (slips + sound) == pytest.approx(1 / 8, abs=0.02)
    assert all(first == second for first, second in outcomes)
    assert len({first for first, _ in outcomes}) > 10


def test_the_seed_decides_which_deals_are_imagined(monkeypatch):
    monkeypatch.setattr(own_sampler, "random_play", own_sampler.shrewd_play)
    view = own_trumps.new_game(3, seed=1).view(0)
    one, again, other = (play_outs(view, [AS_IT_STANDS], 5, seed) for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize("trump", "RGBO")
def test_a_pass_on_ones_own_colour_leaves_low_trumps_possible_if_they_must_beat_it(trump):
    other, rules = "RG"[trump == "R"], own_trumps.Rules(trump_must_beat_own_colour=True)
    hands = [f"{trump}7 {other}9", f"{trump}6 {other}7"]
    game = own_trumps.position(hands, other + trump, rules=rules).play(f"{trump}7", "pass")
    *_, evidence, _ = own_study(game.view(0)).records
    assert fits(evidence, map(own_mask, game.hands))
