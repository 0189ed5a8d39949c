"""Whose move it is, who may look, and what the bots are asked."""

import pytest

from cardkit import InputError, rage
from cardkit.play.match.match import Match, Stage
from cardkit.play.match.seating import Seating, read_seating

HANDS = ["R7 G2 B1", "G9 B2 B3", "R1 Y4 Y5"]
GAME = rage.position(hands=HANDS, trump="G5", bids=[1, 1, 0])


class Watchful:
    """Plays its first legal move, and notes each time that it is asked to challenge."""

    def __init__(self, asked, challenges=False):
        self.asked, self.challenges = asked, challenges

    def __call__(self, view):
        return view.legal_moves()[0]

    def challenge(self, view):
        self.asked.append(view.seat)
        return view.out_of_turn_moves()[-1] if self.challenges else None


def let_bots_play(match):
    while match.stage is Stage.BOT:
        match.go_on()


def said(events):
    return " ".join(map(str, events))


def test_a_finished_trick_waits_with_its_challenges_open():
    match = Match(GAME, Seating((None, Watchful([]), Watchful([]))))
    match.play("R7")
    let_bots_play(match)
    assert match.stage is Stage.PAUSE
    assert "Ben takes the trick" in said(match.news)
    assert [choice.label for choice in match.scene().interruptions] == ["Challenge Ben"]
    assert match.play("challenge 1 by 0") is None
    assert (match.stage, match.game.scores) == (Stage.PAUSE, (-10, 0, 0))


def test_bots_are_asked_in_seat_order_once_after_each_card_that_can_be_challenged():
    asked = []
    game = rage.position(hands=["R7 R8", "G9 R2", "R1 Y4", "R3 Y5"], trump="G5", bids=[0] * 4)
    match = Match(game, Seating((Watchful(asked), None, Watchful(asked), Watchful(asked))))
    let_bots_play(match)
    assert asked == []
    match.play("renege G9")
    let_bots_play(match)
    assert asked == [0, 2, 3]


@pytest.mark.parametrize(("challenges", "score"), [(True, -10), (False, 0)])
def test_only_the_first_bot_challenges_and_the_table_waits(challenges, score):
    game = rage.position(hands=["R7 R8", "G9 R2", "R1 Y4"], trump="G5", bids=[0] * 3).play("R7")
    seating = Seating((Watchful([], True), None, Watchful([], True)))
    match = Match(game, seating, challenges=challenges)
    match.play("renege G9")
    assert match.game.scores == (0, score, 0)
    assert ("Ada challenges Ben" in said(match.news)) == challenges
    assert (match.stage is Stage.PAUSE) == challenges


def ben_reneges(*hands):
    """Ada is a person. Cleo, a bot, challenges whatever she can."""
    cheat = Seating((None, lambda view: "renege G9", Watchful([], True)))
    match = Match(rage.position(hands=hands, trump="Y5", bids=[0] * 3), cheat)
    match.play("R7")
    let_bots_play(match)
    return match


def test_a_person_may_challenge_before_a_bot_does():
    match = ben_reneges("R7 R8 B1", "G9 R2 B2", "R9 B3 B4")
    assert (match.stage, match.game.scores) == (Stage.PAUSE, (0, 0, 0))
    assert match.play("challenge 1 by 0") is None
    match.go_on()
    assert "Cleo challenges" not in said(match.events)
    match.undo()
    match.go_on()
    assert said(match.news).startswith("Cleo challenges Ben")
    assert (match.stage, match.game.scores) == (Stage.PAUSE, (0, -10, 0))


def test_a_bots_challenge_is_not_lost_when_the_person_leads_the_next_trick():
    match = ben_reneges("R7 R8 B1", "G9 R2 B2", "R1 B3 B4")
    assert (match.stage, match.game.scores) == (Stage.TURN, (0, 0, 0))
    match.play("B1")
    assert [str(event).split()[1] for event in match.news] == ["challenges", "leads"]
    assert (match.stage, match.game.scores) == (Stage.PAUSE, (0, -10, 0))


def test_undo_takes_back_the_bots_answers_too_and_stops_at_the_start():
    start = GAME.play("R7", "G9")
    match = Match(start, Seating(("steady", "steady", None)))
    match.play("R1")
    match.go_on()
    match.undo()
    match.undo()
    assert (match.game, match.stage, match.can_undo) == (start, Stage.TURN, False)


def test_a_refused_move_changes_nothing():
    match = Match(GAME.play("R7", "G9"), Seating(("steady", "steady", None)))
    assert match.play("Y4").rule.id == "rage.follow"
    assert (match.game, match.can_undo) == (GAME.play("R7", "G9"), False)


def test_a_bot_never_deals_before_people_have_seen_the_round():
    game = rage.new_game(3, 1, rage.Rules(hand_sizes=[1, 1]))
    match = Match(game, Seating(("steady", "steady", None)))
    while not match.game.round_is_over:
        match.play(match.game.legal_moves()[0]) if match.stage is Stage.TURN else match.go_on()
    assert (match.game.to_act, match.stage) == (0, Stage.ROUND_OVER)


def test_people_who_share_a_screen_see_a_hand_only_after_taking_it():
    match = Match(GAME, Seating((None, None, "steady")))
    assert (match.stage, match.scene().hand) == (Stage.HAND_OVER, ())
    match.go_on()
    assert [spot.key for spot in match.scene().hand] == ["R7", "G2", "B1"]
    match.play("R7")
    assert (match.stage, match.scene().hand) == (Stage.HAND_OVER, ())
    match.go_on()
    match.undo()
    assert (match.stage, match.scene().hand) == (Stage.HAND_OVER, ())


@pytest.mark.parametrize("moves", [1, 2, 3, 5, 6])
def test_between_turns_a_shared_screen_shows_no_secret(moves):
    def between_turns(bid, ben, card):
        hands = ["R7 G2 B1", ben, "R1 Y4 Y5"]
        game = rage.position(hands=hands, trump="G5", rules=rage.Rules(bids="hidden"))
        game = game.play(*[bid, bid, bid, "R7", card, "R1"][:moves])
        match = Match(game, Seating((None, None, None)))
        return match.scene(), match.events

    honest = between_turns("bid 0", "G9 B2 B3", "G9")
    assert between_turns("bid 2", "G9 R2 B3", "renege G9") == honest


def test_each_person_at_a_shared_screen_may_challenge():
    match = Match(GAME.play("R7", "G9"), Seating((None, None, None)))
    offered = {choice.label: choice.click.move for choice in match.scene().interruptions}
    assert offered == {
        "Ada: Challenge Ben": "challenge 1 by 0",
        "Cleo: Challenge Ben": "challenge 1 by 2",
    }


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: "Y4", "Red was led"),
        (lambda view: None, "None is not a move"),
        (lambda view: "challenge 1 by 0", "not its move"),
    ],
)
def test_a_faulty_bot_is_named_and_stops_the_clock(bot, cause):
    match = Match(GAME.play("R7", "G9"), Seating((None, None, bot)))
    with pytest.raises(InputError, match=f"plays for Cleo.*{cause}"):
        match.go_on()
    assert (match.game, match.stage) == (GAME.play("R7", "G9"), Stage.PAUSE)


@pytest.mark.parametrize("reneges", [False, True])
def test_bots_renege_only_when_allowed(reneges):
    match = Match(rage.new_game(4, 3), Seating(("steady",) * 4, reneges))
    while match.stage is not Stage.GAME_OVER:
        match.go_on()
    assert any(str(move).startswith("renege") for move in match.game.moves) == reneges


@pytest.mark.parametrize(
    ("humans", "bots", "cause"),
    [
        (3, "steady", "The nearest is 2"),
        ("Adda", "steady", "Did you mean 'Ada'"),
        (0, "stedy", "Did you mean 'steady'"),
        (0, ["steady"], "a list of 2"),
        (0, 7, "A bot is a name"),
        (0, [None, None, "steady"], "A bot is a name"),
    ],
)
def test_impossible_seating_is_refused(humans, bots, cause):
    with pytest.raises(InputError, match=cause):
        read_seating(GAME.names, humans, bots)


@pytest.mark.parametrize("humans", [(0,), (1, 3)])
def test_every_challenge_that_a_bot_wants_is_made_once_people_have_let_it_go(humans):
    wanted = []

    class Keen(Watchful):
        def challenge(self, view):
            wanted.append(super().challenge(view))
            return wanted[-1]

    players = tuple(None if seat in humans else Keen([], True) for seat in range(4))
    match = Match(rage.new_game(4, 3, rage.Rules(hand_sizes=[6, 5])), Seating(players))
    while match.stage is not Stage.GAME_OVER:
        match.play(match.game.legal_moves()[0]) if match.stage is Stage.TURN else match.go_on()
    made = [move for move in match.game.moves if str(move).startswith("challenge")]
    assert len(made) > 5
    assert sorted(map(str, made)) == sorted(map(str, wanted))
