"""The rulebook's search, on questions as people type them. The answers are model-labelled."""

import pytest

from cardkit import own_trumps, rage
from cardkit.core.descriptor import shipped_games
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.search import search

TUNED_ON = {
    "who goes first": "rage.lead rage.dealer",
    "what happens if i get my bid wrong": "rage.score-miss",
    "When may I play a wild?": "rage.action-follow",
    "how many cards do you deal": "rage.rounds",
    "i dont have any reds what do i do": "rage.void",
    "what does the mad card do": "rage.mad",
    "dad is cheating": "rage.renege rage.challenge",
    "can two people both play jokers": "rage.second-wild",
    "we have the same points at the end": "rage.tie",
    "do you have to follow suit": "rage.follow",
    "how many points for guessing right": "rage.score-exact",
    "flipped over a wild for trumps": "rage.trump",
    "how do you win": "rage.winner",
    "who starts the game": "own.lead own.dealer",
    "I can't go": "own.pass",
    "what are the sixes for": "own.sixes",
    "who gets the pile": "own.take",
    "ive got no cards left": "own.empty-hand",
    "how does scoring work": "own.score",
    "can i trump with a lower card": "own.trump-any-rank",
}
# Written after the tuning, and never tuned on. Whoever tunes on one must replace it.
HELD_OUT = {
    "whos turn is it after i win": "rage.next-lead",
    "do i lose points for winning too many": "rage.score-miss",
    "can i say 0": "rage.bid",
    "is a wild higher than a 15": "rage.wild",
    "someone put down an out, is green still trumps": "rage.out rage.trump-now",
    "theres 7 of us can we all play": "rage.players",
    "what if i challenge and im wrong": "rage.challenge",
    "do i still get the +5 if i missed": "rage.bonus",
    "am i forced to use my trump": "rage.void",
    "how many rounds do we play": "rage.rounds",
    "she led a bonus what colour do we play": "rage.action-lead",
    "does the highest number always win": "rage.win-led rage.win-trump",
    "can i pass even though i could play": "own.pass",
    "what do i put on top of my trump": "own.trump",
    "which cards do i take out of a regular deck": "own.deck",
    "mum passed, now what": "own.after-pass own.pass",
    "do cards in my hand count against me": "own.score own.winner",
    "can 5 people play": "own.trumps",
    "can i put down two blues": "own.new-stack",
    "when do we stop and count": "own.round-end own.score",
}


def place_of_the_answer(question: str, answers: str) -> int | None:
    game = rage if answers.startswith("rage.") else own_trumps
    found = [entry.rule.id for entry in search(game.Rules(), question)]
    return next((place for place, rule in enumerate(found, 1) if rule in answers.split()), None)


@pytest.mark.parametrize("question", TUNED_ON)
def test_the_answer_comes_first(question):
    assert place_of_the_answer(question, TUNED_ON[question]) == 1


@pytest.mark.parametrize("typed", ["CHALLENGES", "chall", "chalenge"])
def test_a_word_may_be_half_typed_or_misspelt(typed):
    assert place_of_the_answer(typed, "rage.challenge rage.challenge-window") == 1


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
def test_every_rule_has_phrasings_and_is_found_by_its_title(game):
    book = game.rulebook(game.rules())
    assert set(game.feature(Handbook).asked) == {rule.id for rule in book}
    for rule in book:
        assert rule in [entry.rule for entry in search(game.rules(), rule.title)]


def test_questions_that_it_was_not_tuned_on_do_no_worse_than_when_they_were_written():
    places = [place_of_the_answer(*each) for each in HELD_OUT.items()]
    assert places.count(1) >= 12
    assert sum(place in (1, 2, 3) for place in places) >= 16
