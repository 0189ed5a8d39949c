"""The goals that ask a question about a position. The engine supplies each answer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from cardkit.core.errors import InputError
from cardkit.core.game import Game, history
from cardkit.core.scene import Scene
from cardkit.core.tally import Item, Tally
from cardkit.core.words import Who, capital, counted, listed, signed
from cardkit.learn.puzzles.contract import QuizButton, Stop, Walk
from cardkit.learn.puzzles.question import Choosing, Goal, Picking, Question
from cardkit.learn.puzzles.situation import Situation, news

_MOST_TOTALS = 5

choose_legal_cards = Goal(
    "choose_legal_cards", "Which cards may you play?", Picking, open_hands=False
)


def quiz(
    situation: Situation,
    scene: Scene,
    prompt: str,
    options: Iterable[QuizButton],
    finish: Scene | None = None,
    story: tuple[str, ...] = (),
) -> Question:
    """One question. Once it is answered the table shows ``finish``, or else stays as it is."""
    stop = Stop(replace(scene, prompt=prompt), tuple(options), story)
    return Choosing(situation, Walk((stop,), finish or scene))


def _played_on(situation: Situation, done: Callable[[Game], bool]) -> Game:
    return (situation.position, *situation.play_on(situation.position, done))[-1]


def _who_takes_it(situation: Situation) -> Question:
    teaching = situation.teaching
    situation.needs(teaching.pile, "tricks or stacks")
    before = history(situation.position)[-2:][0]
    game = _played_on(situation, lambda game: situation.taking(before, game) is not None)
    if (taking := situation.taking(before, game)) is None:
        raise InputError(f"No {teaching.pile} is taken in this position.")
    options = (
        QuizButton(label, True, taking.event.told_to(situation.name))
        if seat == taking.seat
        else QuizButton(label, False, situation.why_not_taker(game, taking, seat))
        for seat, label in (*enumerate(game.names), (None, "Nobody"))
    )
    scene = situation.dressed(teaching.unsettled(game))
    return quiz(situation, scene, f"Who takes the {teaching.pile}?", options, situation.scene(game))


who_takes_it = Goal("who_takes_it", "Who takes it?", _who_takes_it, open_hands=False, in_turn=False)


def _who_goes_next(situation: Situation) -> Question:
    game = situation.position
    actor = None if game.round_is_over else game.to_act
    why = situation.teaching.why_next(game, situation.name)
    labels = (*enumerate(game.names), (None, "Nobody: the round is over"))
    options = (QuizButton(label, seat == actor, why) for seat, label in labels)
    states = history(game)[-len(game.names) - 1 :]
    story = tuple(situation.told(*states[n : n + 2])[0] for n in range(len(states) - 1))
    return quiz(situation, situation.scene(game), "Who goes next?", options, story=story)


who_goes_next = Goal(
    "who_goes_next",
    "Whose turn is it?",
    _who_goes_next,
    open_hands=False,
    in_turn=False,
    own_hand=False,
)


def _slips(tally: Tally) -> Iterator[tuple[int, str]]:
    """The totals of someone who forgets a line of the sum, adds a penalty, or miscounts."""
    items = [item for item in reversed(tally.items) if item.points]
    for item in items:
        yield tally.total - item.points, f"You left out one part. {_line(item)}"
    for item in items:
        if item.points < 0:
            yield (
                tally.total - 2 * item.points,
                f"Take this one away instead of adding it. {_line(item)}",
            )
    for miss in (1, -1):
        yield (
            tally.total + miss,
            f"That is 1 too {'many' if miss > 0 else 'few'}. {_sum(tally)}".strip(),
        )


def _line(item: Item) -> str:
    return f"{capital(item.label)}: {signed(item.points)}."


def _sum(tally: Tally) -> str:
    return " ".join(_line(item) for item in tally.items if item.points)


def score_quiz(situation: Situation, also: Iterable[int] = ()) -> Question:
    """It offers the right total, some tempting ones, and any that are ``also`` given."""
    game, seat = _played_on(situation, lambda game: game.round_is_over), situation.seat
    tally = game.score_sheet[-1][seat]
    reasons = {tally.total: f"{_sum(tally)} You score {counted(tally.total, 'point')}.".strip()}
    for total, why in (*situation.teaching.score_slips(game, seat).items(), *_slips(tally)):
        if len(reasons) < _MOST_TOTALS:
            reasons.setdefault(total, why)
    options = (
        QuizButton(str(total), total == tally.total, reasons.get(total, reasons[tally.total]))
        for total in sorted({*reasons, *also})
    )
    winnings = situation.teaching.winnings(game, seat)
    finish = replace(situation.scene(game), facts=(), piles=winnings)
    scene = replace(finish, players=tuple(replace(each, score=None) for each in finish.players))
    prompt = f"Your round: {tally.summary}. What do you score?"
    return quiz(situation, scene, prompt, options, finish)


what_does_it_score = Goal(
    "what_does_it_score",
    "What does this round score?",
    score_quiz,
    bids=True,
    points=True,
    in_turn=False,
)


def _who_wins(situation: Situation) -> Question:
    game = _played_on(situation, lambda game: False)
    names, scores, winners = game.names, game.scores, game.winners
    top_two = sorted(sorted(range(len(names)), key=lambda seat: -scores[seat])[:2])
    groups: list[tuple[int, ...]] = [(seat,) for seat in range(len(names))]
    groups.append(winners if len(winners) > 1 else tuple(top_two))

    def option(group: tuple[int, ...]) -> QuizButton:
        who = listed(names[seat] for seat in group)
        label = f"{who} share it" if len(group) > 1 else who
        if group == winners:
            return QuizButton(label, True, game.events[-1].told_to(situation.name))
        low, high = min(group, key=lambda seat: scores[seat]), winners[0]
        if scores[low] == scores[high]:
            return QuizButton(label, False, f"It is level on points. {game.events[-1].rule.text}")
        loser, winner = Who(names[low], situation.name), Who(names[high], situation.name)
        has = f"{loser.does('has')} {counted(scores[low], 'point')}"
        return QuizButton(label, False, f"{has}, but {winner} {winner.verb('has')} {scores[high]}.")

    story = tuple(
        f"Round {number}: {listed(f'{n} {t.total}' for n, t in zip(names, row, strict=True))}."
        for number, row in enumerate(game.score_sheet, 1)
    )
    # The last trick's crown would look like an answer.
    scene = finish = replace(situation.scene(game), facts=(), piles=())
    if len(story) > 1:
        scene = replace(
            scene, players=tuple(replace(p, score=None, facts=()) for p in scene.players)
        )
    options = map(option, groups)
    return quiz(situation, scene, "Who wins?", options, finish, story if len(story) > 1 else ())


who_wins = Goal("who_wins", "Who wins the game?", _who_wins, bids=True, points=True, in_turn=False)


def _challenge_or_not(situation: Situation) -> Question:
    game, seat = situation.position, situation.seat
    situation.needs(situation.teaching.has_challenges, "challenges")
    options, risks, finish = [], [], game
    for other in (other for other in range(len(game.names)) if other != seat):
        move, label = situation.teaching.challenge(other, seat), f"Challenge {game.names[other]}"
        if refusal := game.why_not(move):
            options.append(QuizButton(label, False, str(refusal)))
            continue
        after = game.play(move)
        caught = after.scores[other] < game.scores[other]
        verdict = situation.teaching.what_a_challenge_does(news(game, after)[0])
        options.append(QuizButton(label, caught, verdict))
        risks.append(verdict)
        finish = after if caught and finish is game else finish
    if missed := next((option for option in options if option.right), None):
        why = f"That lets a cheat go! {missed.reason}"
    elif risks:
        why = " ".join(risks)
    else:
        why = f"There is nothing to challenge now. {options[0].reason}"
    options.append(QuizButton("No challenge", not missed, why))
    scene = situation.scene(game)
    return quiz(situation, scene, "Do you challenge?", options, situation.scene(finish))


challenge_or_not = Goal(
    "challenge_or_not",
    "Should you challenge?",
    _challenge_or_not,
    points=True,
    in_turn=False,
    own_hand=False,
)
