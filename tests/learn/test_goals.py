import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError, learn, own_trumps, rage
from cardkit.learn.puzzles import question as playing
from cardkit.learn.puzzles.move_goals import pose
from tests import tiny_game

TRICK = rage.position(hands=["B9 G2", "B4 B12", "B11 Y0"], trump="R3", bids=[1, 1, 0]).play("B9")
STACK = own_trumps.position(hands=["B7 B12 O8 O9 R6", "B9 G6 O10 O13"], trumps="RG").play("B7")


def verdicts(position, goal, **more):
    return {answer.label: answer.right for answer in pose(position, goal, **more).answers()}


def right(position, goal, **more):
    return [label for label, is_right in verdicts(position, goal, **more).items() if is_right]


def test_every_move_that_meets_the_goal_is_accepted():
    game = rage.position(hands=["R10 G2", "wild B3"], trump="G5", bids=[1, 1]).play("R10")
    reds = [f"play a Wild as red {number}" for number in range(11, 17)]
    greens = [f"play a Wild as green {number}" for number in range(17)]
    assert right(game, learn.take_it) == reds + greens


def test_a_legal_miss_is_played_out():
    question = pose(TRICK, learn.take_it)
    assert question.judge("B4").reason.startswith("You played blue 4, but blue 11 is higher. Cleo")
    assert [str(move) for move in question.game(("B4",)).moves] == ["B9", "B4", "B11"]
    assert right(TRICK, learn.give_it_away) == ["play blue 4"]


def test_the_other_seats_follow_their_script_and_then_play_steadily():
    game = rage.position(hands=["R9 B1", "R2 R12"], trump="G5", bids=[1, 1])
    assert right(game, learn.give_it_away) == ["play red 9"]
    assert right(game, learn.take_it, replies=["red 2"]) == ["play red 9", "play blue 1"]


def test_each_reply_is_used_once():
    game = rage.position(hands=["G15", "R2", "R3"], trump="G5")
    question = pose(game, learn.make_your_bid, replies=["bid 1", "bid 0"])
    assert question.game(("bid 1",)).bids == (1, 1, 0)


def test_the_others_play_first_if_the_learner_sits_later():
    question = pose(TRICK, learn.play_legally, seat=2, replies=["B12"])
    assert question.reply(()).story == ("Ben plays blue 12.",)


def test_a_missed_bid_names_the_trick_that_spoilt_it():
    game = rage.position(hands=["G15 G14", "G3 R9"], trump="G5")
    miss = pose(game, learn.make_your_bid).judge("bid 1", "G15", "G14")
    assert "with green 14 was one too many" in miss.reason
    assert {label[:5] for label in right(game, learn.make_your_bid)} == {"bid 2"}


def test_the_best_score_is_found_by_the_engine():
    game = own_trumps.position(hands=["B7 B10 B14", "B8 B12 O7"], trumps="RG")
    assert right(game, learn.score_the_most) == [
        "play blue 7, then play blue 10, then play blue 14, then pass"
    ]


def test_a_kind_of_move_is_told_by_its_rule():
    assert right(STACK, learn.use_rule("own.beat")) == ["play blue 9"]
    assert right(STACK, learn.use_rule("own.new-stack")) == ["play orange 10 then orange 13"]


@pytest.mark.parametrize(
    ("hands", "moves", "taker"),
    [
        (["R7", "R12", "B15"], [], "Ben"),
        (["R7", "G9", "out"], ["R7", "G9", "out"], "Ada"),
        (["mad", "bonus"], ["mad"], "Nobody"),
    ],
)
def test_who_takes_it_shows_no_sign_of_the_taker(hands, moves, taker):
    game = rage.position(hands=hands, trump="G5", bids=[0] * len(hands)).play(*moves)
    assert right(game, learn.who_takes_it) == [taker]
    scene = pose(game, learn.who_takes_it).scene()
    assert len(scene.piles[-1].spots) == len(hands)
    assert not any(spot.winning for pile in scene.piles for spot in pile.spots)
    assert not any(p.to_act or p.facts or p.score is not None for p in scene.players)
    assert "Taken" not in repr(scene)


def test_a_score_question_hides_the_score_and_has_one_answer():
    game = rage.position(hands=["R12 B1", "bonus B9"], trump="G5", bids=[0, 1])
    game = game.play("R12", "bonus", "B1", "B9")
    assert right(game, learn.what_does_it_score) == [str(rage.score(bid=0, tricks=1, bonus=1))]
    assert right(game, learn.what_does_it_score, seat=1) == ["11"]
    assert all(p.score is None for p in pose(game, learn.what_does_it_score).scene().players)


def test_challenge_or_not_goes_by_what_the_challenge_would_do():
    def game(bens):
        return rage.position(hands=["B9 R1", bens], trump="G5", bids=[1, 1]).play("B9")

    assert right(game("G2 B4").play("renege G2"), learn.challenge_or_not) == ["Challenge Ben"]
    assert right(game("G2 Y4").play("G2"), learn.challenge_or_not) == ["No challenge"]


@settings(max_examples=30)
@given(st.sampled_from([rage, own_trumps]), st.integers(0, 999), st.integers(3, 14))
def test_puzzles_agree_with_the_engine_in_any_position(package, seed, moves):
    game = package.new_game(players=3, seed=seed)
    for _ in range(moves):
        game = game.play(game.legal_moves()[seed % len(game.legal_moves())])
    if game.round_is_over or not game.hands[game.to_act]:
        return
    accepted = {a.steps[0] for a in pose(game, learn.play_legally).answers() if a.right}
    assert accepted == set(map(str, game.legal_moves()))
    question, hand = pose(game, learn.choose_legal_cards), game.hands[game.to_act]
    picked = question.scene(question.solution()).hand
    firsts = {move.partition("+")[0].partition("=")[0] for move in accepted} - {"pass"}
    assert {str(card) for card, spot in zip(hand, picked, strict=True) if spot.picked} == firsts


def test_no_card_is_dimmed_in_a_puzzle():
    assert not any(spot.barred for spot in pose(STACK, learn.play_legally).scene().hand)


def test_a_goal_of_ones_own():
    def cleo_takes_it(before, after):
        return after.tricks_taken[2] > before.tricks_taken[2]

    question = pose(TRICK, cleo_takes_it)
    assert question.judge("B4").right
    assert question.judge("B12").reason.endswith("That is allowed, but it is not what was asked.")


def test_a_game_with_no_lessons_still_has_puzzles():
    game = tiny_game.new_game()
    assert right(game, learn.play_legally)
    with pytest.raises(InputError, match="does not fit"):
        pose(game, learn.who_takes_it)


@pytest.mark.parametrize(
    ("position", "goal", "more", "message"),
    [
        (TRICK, learn.take_at_least(3), {}, "cannot be solved: nothing that Ben can do"),
        (TRICK, learn.take_it, {"teaches": "rage.folow"}, "Did you mean 'rage.follow'"),
        (TRICK, learn.take_it, {"teaches": "own.beat"}, "no rule 'own.beat'"),
        (TRICK, learn.take_it, {"teaches": None}, "no rule None"),
        (TRICK, learn.use_rule("follow"), {}, "Did you mean 'rage.follow'"),
        (TRICK, learn.take_it, {"seat": 3}, "The nearest is 2"),
        (TRICK, learn.take_it, {"replies": ["B99"]}, "no card 'B99'"),
        (TRICK, learn.take_it, {"replies": ["R1"]}, "Nobody else can play red 1"),
        (TRICK, learn.take_at_least, {}, r"goal=take_at_least\(...\)"),
        (TRICK, "take_it", {}, "A goal is one from cardkit.learn"),
        (TRICK, lambda game: True, {}, r"\(before, after\) failed: TypeError"),
        (TRICK, lambda before, after: None, {}, "must return True, False or a Verdict"),
        (TRICK, learn.set_up("sixes"), {}, "The choices are 'deck'"),
        (TRICK, learn.set_up("rounds"), {}, "only one round"),
        (TRICK, learn.choose_legal_cards, {"seat": 0}, "not Ada's turn"),
        (TRICK.view(1), learn.take_it, {}, "starts from a position"),
        (STACK, learn.make_your_bid, {}, "Own Trumps, which has no bids"),
        (STACK, learn.challenge_or_not, {}, "no challenges"),
        (STACK, learn.set_up("sixes"), {}, "Use new_game"),
        (rage.new_game(seed=1), learn.choose_legal_cards, {}, "not Ada's turn to play a card"),
        (TRICK.play("B4", "B11", "Y0", "G2", "B12"), learn.take_it, {}, "round is over"),
    ],
)
def test_an_author_is_told_what_is_wrong(position, goal, more, message):
    with pytest.raises(InputError, match=message):
        pose(position, goal, **more)


def test_a_puzzle_too_big_to_check_is_refused(monkeypatch):
    monkeypatch.setattr(playing, "MOST_LINES", 50)
    with pytest.raises(InputError, match="too many to check"):
        pose(rage.new_game(seed=1), learn.score_the_most)


@pytest.mark.parametrize(
    ("teaches", "card", "ending"),
    [
        ("own.beat", "O9", "only a higher blue card can."),
        ("own.trump", "O9", "It cannot trump either: your trump is red."),
        ("own.new-stack", "O9", "you have no higher orange to put on top."),
        ("own.new-stack", "B7", "blue is the colour last led."),
        ("own.new-stack", "B8", "blue is the colour last led."),
    ],
)
def test_a_refused_card_is_told_every_way_that_has_been_taught(teaches, card, ending):
    game = own_trumps.position(hands=["B7 B8 O9 R6", "B14 G6"], trumps="RG", leader=1).play("B14")
    assert pose(game, learn.play_legally, teaches).judge(card).reason.endswith(ending)


def test_a_learner_who_says_nobody_is_sent_to_the_cards_that_can_win():
    def reply(third):
        game = rage.position(hands=["R15", "R9", third], trump="G5", bids=[0, 0, 0])
        return pose(game, learn.who_takes_it).judge("Nobody").reason

    assert reply("G0").endswith("Look for a trump.")
    assert reply("B0").endswith("Look at the red cards.")


def test_an_author_is_told_of_missing_bids_and_of_needless_brackets():
    with pytest.raises(InputError, match=r"such as bids=\[0, 0\]"):
        pose(rage.position(["B9 G2", "R4 Y15"], trump="R3"), learn.take_it)
    with pytest.raises(InputError, match="goal=take_it, with no brackets"):
        learn.take_it()


def test_a_card_that_was_left_out_cites_the_rule_that_allows_it():
    game = own_trumps.position(hands=["B7 O8 O9", "B14 G6"], trumps="RG", leader=1).play("B14")
    assert pose(game, learn.choose_legal_cards, "own.beat").judge("none").rule.id == "own.new-stack"


def test_the_coach_says_why_another_move_was_better():
    game = rage.position(hands=["G15 G14", "R2 B3"], trump="G5")
    assert "The coach would bid 2. Against 1" in pose(game, learn.play_well).judge("bid 0").reason


def test_a_bid_counts_the_tricks_that_were_taken_before_the_position():
    game = rage.position(hands=["R9 R1", "R5 R2"], bids=[2, 1], taken=[1, 1])
    reasons = {answer.reason for answer in pose(game, learn.make_your_bid).answers()}
    assert reasons == {"You bid 2 and took 2: exactly right!"}
    with pytest.raises(InputError, match=r"You bid 0 and took 2\. You had too many already"):
        pose(rage.position(["R9", "R5"], bids=[0, 1], taken=[1, 1]), learn.make_your_bid)
