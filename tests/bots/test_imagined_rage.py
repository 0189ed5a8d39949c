"""The deals of Rage that the expert imagines fit all that its seat has seen, and nothing more."""

from copy import deepcopy
from itertools import combinations

import pytest
from hypothesis import given, settings

from cardkit import rage
from cardkit.bots.kernel import AS_IT_STANDS, MADE, OUTCOME, POINTS, TRICKS, shrewd
from cardkit.core.descriptor import describe
from cardkit.rage.engine.cards import EVERY_KIND
from cardkit.rage.kernel import RageKernel, sampler
from cardkit.rage.kernel.bots import steady_bid
from cardkit.rage.kernel.rules import round_points
from cardkit.rage.kernel.sampler import study
from cardkit.rage.kernel.table import CARD_NUMBERS, WILD, copies_held, draw, encode, of_colour
from tests.playing import new_games, states

KINDS = EVERY_KIND.cards


def rage_hand(table, seat):
    def copies(card):
        if card >= WILD:
            return copies_held(table, seat, card)
        return of_colour(table, seat, card >> 4) >> (card & 15) & 1

    return [str(KINDS[card]) for card in range(len(KINDS)) for _ in range(copies(card))]


def rage_deals(view, count=150):
    """Each imagined deal's hands, stock (top first) and bids."""
    table, start, evidence, _ = study(view).records
    sampler.settle(evidence, 1)
    for number in range(count):
        sampler.imagine(start, evidence)
        sampler.lay_stock(table, evidence, number)
        sampler.rewind(table, start)
        stock = [str(KINDS[draw(table)]) for _ in range(view._table.now.trump.stock_size)]
        yield [rage_hand(table, seat) for seat in range(table.players)], stock, table.bids[:]


def reds_held(game, seat):
    """The numbers of red cards that seat 0 imagines ``seat`` to hold."""
    return {sum(c[0] == "R" for c in hands[seat]) for hands, *_ in rage_deals(game.view(0))}


def test_every_unseen_card_may_be_anywhere_even_one_that_is_out_of_play():
    game = rage.position(["R1 R2 R3 R4", "B1 B2 B3 B4"], trump="G5", stock="Y1 Y2")
    deals = list(rage_deals(game.view(0), 500))
    unseen = set(map(str, KINDS)) - {"R1", "R2", "R3", "R4", "G5"}
    assert {card for hands, *_ in deals for card in hands[1]} == unseen
    assert {card for _, stock, _ in deals for card in stock} == unseen
    assert all(hands[0] == ["R1", "R2", "R3", "R4"] and len(hands[1]) == 4 for hands, *_ in deals)


def test_a_colour_shown_to_be_lacking_is_not_dealt():
    game = rage.position(["R9 B1 B2", "Y1 Y2 Y3", "R1 O1 O2"], "G5", bids=[1, 1, 1])
    game = game.play("R9", "Y1", "R1")
    assert reds_held(game, 1) == {0}
    assert reds_held(game, 2) >= {0, 1}


def test_an_action_card_shows_nothing_where_it_may_be_played_at_any_time():
    def after_a_mad(**rules):
        hands = ["R9 B1 B2", "mad Y2 Y3"]
        return rage.position(hands, "G5", bids=[1, 1], rules=rage.Rules(**rules)).play("R9", "mad")

    assert reds_held(after_a_mad(), 1) == {0}
    assert reds_held(after_a_mad(actions_any_time=True), 1) >= {0, 1}


def test_a_renege_is_believed_until_a_challenge_or_a_later_card_gives_it_away():
    game = rage.position(["R9 R8 B1 B2", "Y1 R2 R3 Y3"], "G5", bids=[1, 1]).play("R9", "renege Y1")
    assert reds_held(game, 1) == {0}
    caught = game.play("challenge 1 by 0")
    assert 0 not in reds_held(caught, 1)
    assert 0 not in reds_held(caught.play("R8", "renege Y3"), 1)
    assert reds_held(caught.play("R8", "R2"), 1) >= {0, 1}
    assert reds_held(game.play("R8", "R2"), 1) >= {0, 1}


def test_a_player_who_was_believed_and_is_then_caught_may_hold_many_of_the_colour():
    game = rage.position(["R9 R8 B1 B2 B3", "Y1 R2 R3 Y3 Y4"], "G5", bids=[1, 1])
    game = game.play("R9", "renege Y1", "R8", "renege Y3", "challenge 1 by 0")
    assert reds_held(game, 1) >= {1, 2}


def test_when_the_evidence_cannot_all_be_true_a_verdict_outweighs_a_discard():
    """The stock has only two cards, so one of the two opponents must hold reds."""
    rules = rage.Rules(wild_cards=0, change_cards=0, out_cards=0, bonus_cards=0, mad_cards=0)
    cards = [str(card) for card in KINDS[:96]]
    hands = [cards[:1] + cards[16:46], cards[1:16] + cards[46:62], cards[62:93]]
    game = rage.position(hands, "P15", bids=[0, 0, 0], rules=rules)
    game = game.play("R0", "renege G0", "B0", "challenge 2 by 0")
    assert reds_held(game, 2) == {0}
    assert reds_held(game, 1) == {13}


def test_a_wild_with_no_colour_shows_a_hand_of_wilds():
    rules = rage.Rules(wild_cards=4)
    game = rage.position(["wild B1 B2", "wild wild wild"], "G5", bids=[1, 1], rules=rules)
    for hands, stock, _ in rage_deals(game.play("wild=R3", "wild").view(0), 5):
        assert hands[1] == ["wild", "wild"]
        assert "wild" not in stock


def test_buried_cards_stay_at_the_bottom_and_a_set_aside_trump_is_nowhere():
    game = rage.position(["change out B1", "Y1 Y2 Y3"], "G5", "mad B4 O1 O2", bids=[1, 1])
    game = game.play("change", "Y1", "Y2", "out")
    for hands, stock, _ in rage_deals(game.view(0)):
        assert stock[2:] == ["G5", "mad"]
        assert not {"G5", "B4"} & {*hands[1], *stock[:2]}


def test_hidden_bids_are_imagined_and_open_ones_are_kept():
    def bids(setting):
        game = rage.new_game(3, 1, rage.Rules(bids=setting)).play("bid 9", "bid 8")
        return {tuple(bids[:2]) for *_, bids in rage_deals(game.view(1))}

    assert bids("open") == {(9, 8)}
    assert {own for _, own in bids("hidden")} == {8}
    assert len(bids("hidden")) > 2


def test_every_hidden_bid_is_imagined_whichever_seat_made_it():
    game = rage.new_game(3, 1, rage.Rules(bids="hidden")).play("bid 9", "bid 8")
    by_seat = zip(*(bids[:2] for *_, bids in rage_deals(game.view(2))), strict=True)
    assert all(len(set(bids)) > 2 for bids in by_seat)


def test_a_hidden_bid_is_imagined_as_the_tricks_taken_and_what_the_hand_is_worth():
    rules = rage.Rules(bids="hidden")
    game = rage.position(["R1 B1 B2", "R9 Y2 Y3"], "G5", bids=[2, 0], rules=rules).play("R1", "R9")
    for hands, _, bids in rage_deals(game.view(0), 30):
        fresh = rage.position(hands[::-1], "G5", rules=rules)
        assert bids[:2] == [2, 1 + describe(rage).steady(fresh.view(0)).tricks]


def test_rage_deals_that_fit_are_equally_likely():
    """Seat 1 lacks red and seat 2 does not, so seat 2 gets a little more than its share."""
    game = rage.position(["R9 B1", "Y1 Y2", "R1 O1"], "G5", "", bids=[1, 1, 0])
    deals = rage_deals(game.play("R9", "Y1", "R1").view(0), 4000)
    unseen, reds = 108 - 5, 14
    share = sum(hands[2][0][0] == "R" for hands, *_ in deals) / 4000
    assert share == pytest.approx(reds / (unseen - 1), abs=0.017)


@settings(max_examples=25)
@given(new_games(describe(rage)))
def test_given_the_true_cards_a_rage_play_out_is_the_engine_playing_on(start):
    every = [game for game in states(start) if not game.round_is_over]
    for game in every[:: len(every) // 4 + 1]:
        seat = game.to_act
        table, begun, evidence, lookup = study(game.view(seat)).records
        owners = dict.fromkeys(evidence.owners[: evidence.held])
        hidden = [card for owner in owners for card in game.hands[owner]]
        truth = [CARD_NUMBERS[card] for card in (*hidden, *game.stock[: table.face_down])]
        assert sorted(truth) == evidence.row[: evidence.unseen]
        evidence.row[: len(truth)], evidence.sweeps = truth, 0
        sampler.imagine(begun, evidence)
        sampler.lay_stock(table, evidence, 0)
        sampler.rewind(table, begun)
        table.shuffled = table.deck_size
        table.bids[: table.players] = [bid or 0 for bid in game.bids]
        sampler.play_on(table, lookup, AS_IT_STANDS)
        while not game.round_is_over:
            game = game.play(shrewd(game.view(game.to_act)))
        points = evidence.points_so_far + round_points(table, lookup, seat)
        assert points == game.score_sheet[-1][seat].total


def test_the_first_deal_imagined_already_fits_and_differs_by_seed():
    """Two of three opponents lack two colours each, which the sorted row starts far from."""
    hands = [f"R{n} O{n} {c}1 {c}2 {c}3 {c}4" for n, c in enumerate("BP")]
    hands[1:1] = [f"Y{n} Y{n + 1} G{n} G{n + 1} G{n + 2} G{n + 3}" for n in (0, 4)]
    game = rage.position(hands, "B15", bids=[1] * 4).play("R0", "Y0", "Y4", "R1")
    game = game.play("O1", "O0", "Y1", "Y5")
    firsts = set()
    for seed in range(200):
        *_, evidence, _ = study(game.view(0)).records
        sampler.settle(evidence, seed)
        assert all(KINDS[card].colour not in ("red", "orange") for card in evidence.row[:8])
        firsts.add(tuple(evidence.row[:8]))
    assert len(firsts) == 200


def play_outs(view, moves, deals, seed=1):
    """For each deal, each move's (points, tricks, whether the bid was made)."""
    results = [0] * (OUTCOME * len(moves) * deals)
    sampler.play_outs(*study(view).records, list(map(encode, moves)), deals, seed, results)
    found = list(zip(*(results[at::OUTCOME] for at in (POINTS, TRICKS, MADE)), strict=True))
    return [found[at : at + len(moves)] for at in range(0, len(found), len(moves))]


@pytest.mark.parametrize("bids", [None, [2, 1, 1]])
@pytest.mark.parametrize("trump", ["G5", None])
@pytest.mark.parametrize("stock", [None, "", "Y7"])
def test_each_play_out_is_the_engine_playing_on_from_an_imagined_deal(
    bids, trump, stock, monkeypatch
):
    imagined, lay_stock = [], sampler.lay_stock

    def watched(table, evidence, luck):
        lay_stock(table, evidence, luck)
        spare = deepcopy(table)
        spare.drawn = spare.unburied = 0
        pile = [KINDS[draw(spare)] for _ in game.stock]
        imagined.append(([KINDS[card] for card in evidence.row[: evidence.held]], pile))

    monkeypatch.setattr(sampler, "lay_stock", watched)
    rules = rage.Rules(change_cards=8, bids="uneven" if bids is None else "open")
    mine = "G2 Y9 change"
    game = rage.position([mine, "R1 R2 R3", "B1 B2 B3"], trump, stock, bids, rules=rules)
    outcomes = play_outs(game.view(0), game.legal_moves(), deals=25)
    for (held, pile), outcome in zip(imagined, outcomes, strict=True):
        twin = rage.position([mine, held[:3], held[3:]], trump, pile, bids, rules=rules)
        assert outcome == [played_on(twin.play(move)) for move in game.legal_moves()]
    assert len({tuple(pile[:1]) for _, pile in imagined}) > (stock != "") * 10
    assert play_outs(game.view(0), game.legal_moves(), deals=25, seed=2) != outcomes


def played_on(game):
    while not game.is_over:
        game = game.play(shrewd(game.view(game.to_act)))
    return game.scores[0], game.tricks_taken[0], game.tricks_taken[0] == game.bids[0]


def test_the_last_bidder_steps_round_a_barred_bid_as_on_the_engine():
    cards, rules = [f"{c}{n}" for c in "RG" for n in range(1, 16)], rage.Rules(bids="uneven")
    for hand in [*combinations(cards, 2), ("wild", "wild")]:
        for first in range(3):
            view = rage.position(["B1 B2", hand], "G0", rules=rules).play(f"bid {first}").view(1)
            assert steady_bid(study(view).records[0]) == describe(rage).steady(view).tricks


@pytest.mark.parametrize(
    ("before", "tried"),
    [
        ([], {f"wild={colour}{number}" for colour in "ROYGBP" for number in (0, 16)}),
        (["R9"], {"wild=G16", "wild=R16", "wild=O0"}),
        (["R9", "R8"], {"wild=G16", "wild=O0"}),
        (["wild=R3"], {"wild"}),
    ],
)
def test_only_the_declarations_that_differ_in_effect_are_tried(before, tried):
    hands = [move.partition("=")[0] for move in before]
    hands += ["wild", "B1", "B2"][: 3 - len(before)]
    game = rage.position(hands, "G5", bids=[0, 0, 0]).play(*before)
    assert set(map(str, RageKernel().candidates(game.view(game.to_act)))) == tried


def test_a_verdict_is_tied_to_the_trick_in_which_it_was_given():
    game = rage.position(["R9 B8 B1 O2", "Y1 Y2 B3 Y4", "R1 B2 O3 O4"], "G5", bids=[1, 1, 1])
    game = game.play("R9", "Y1", "R1", "B8", "renege Y2", "B2", "challenge 1 by 0")
    for hands, *_ in rage_deals(game.view(0), 50):
        assert "B" in {card[0] for card in hands[1]}
        assert not any(card[0] == "R" for card in hands[1])


@pytest.mark.parametrize("seed", range(4))
def test_late_in_a_round_no_hand_is_imagined_with_a_colour_that_it_has_left(seed):
    game, left = rage.new_game(8, seed), set()
    while len(game.hands[0]) > 3:
        move = describe(rage).steady(game.view(game.to_act))
        if game.led_colour and move.card.colour != game.led_colour:
            left.add((game.to_act, game.led_colour.letter))
        game = game.play(move)
    assert len(left) > 5
    for hands, *_ in rage_deals(game.view(0), 40):
        assert not left & {(seat, card[0]) for seat, hand in enumerate(hands) for card in hand}
