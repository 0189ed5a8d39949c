"""Five minutes at the end of each lesson plan: three questions, with a pupil's own cards."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from cardkit.classroom.activities import lessons
from cardkit.classroom.contracts import Fairness, Rulings
from cardkit.classroom.homework.exercise import Exercise, puzzle_arguments
from cardkit.classroom.house_rule.trial import cast_of
from cardkit.classroom.rulings.dilemmas import cases
from cardkit.core.chance import MASK, Chance
from cardkit.core.descriptor import describe
from cardkit.core.estimate import proportion
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, options
from cardkit.core.scene import Scene
from cardkit.lab.one_card import Holding, OneCard
from cardkit.learn.puzzles.contract import QuizButton, Stop, Walk
from cardkit.learn.puzzles.move_goals import read_goal
from cardkit.learn.puzzles.number_goals import what_chance, what_number
from cardkit.learn.puzzles.question import Choosing, Goal, Question
from cardkit.learn.puzzles.quiz_goals import what_does_it_score
from cardkit.learn.puzzles.situation import Situation, at_rest

_QUESTIONS = 3
_MOST_DEALS = 50


def exit_questions(rules: RuleSet, lesson: int, seed: int) -> list[Exercise]:
    """Raises InputError if the lesson is not made for the game."""
    return list(_MAKERS[lessons()[lesson][0].needs](rules, seed))


def shuffled(exercises: list[Exercise], seed: int) -> list[Exercise]:
    """With each row of buttons in this pupil's own order, so that a neighbour's is no help."""
    return [_shuffled(each, seed, stream) for stream, each in enumerate(exercises, 1)]


def _shuffled(exercise: Exercise, seed: int, stream: int) -> Exercise:
    goal = read_goal(exercise.arguments["goal"])

    def question(situation: Situation) -> Question:
        usual = goal.question(situation)
        if not isinstance(usual, Choosing):
            return usual
        buttons = [QuizButton(each.label, each.right, each.reason) for each in usual.answers()]
        mixed = tuple(Chance(seed, stream).shuffled(buttons))
        stop = Stop(usual.scene(), mixed, usual.reply(()).story)
        return Choosing(situation, Walk((stop,), usual.scene((buttons[0].label,))))

    arguments = {**exercise.arguments, "goal": replace(goal, question=question)}
    return replace(exercise, arguments=arguments)


def _choosing(
    answers: Mapping[str, bool], why: str, scene: Scene | None = None, story: tuple[str, ...] = ()
) -> Goal:
    """A row of buttons, each right or wrong, under ``scene`` or else the position."""
    buttons = tuple(QuizButton(label, is_right, why) for label, is_right in answers.items())

    def question(situation: Situation) -> Question:
        shown = scene or at_rest(situation.scene(situation.position))
        return Choosing(situation, Walk((Stop(shown, buttons, story),), shown))

    return Goal("choose", "Choose.", question, open_hands=False)


def _reading_rules(rules: RuleSet, seed: int) -> Iterator[Exercise]:
    """Like its lesson, it is about the classic rules as they are written."""
    game = describe(rules)
    for case in cases(game, seed)[:_QUESTIONS]:
        answers = {option: option in case.right for option in case.options}
        quotes = tuple(rule.text for rule in case.quotes)
        goal = _choosing(answers, case.explanation, Scene(game.title, piles=case.piles), quotes)
        ask = f"Go by these written rules alone. {case.question}"
        arguments = puzzle_arguments(case.readings[0].game, ask, goal)
        # Where the rules are silent, a projector would give our ruling as the right answer.
        yield Exercise(case.title, arguments, varies=True, cards=len(case.readings) == 1)


def _one_card(rules: RuleSet, seed: int) -> Iterator[Exercise]:
    game = describe(rules)
    odds, luck = game.feature(OneCard), Chance(seed)
    trump, *cards = luck.shuffled([card for card in game.deck(rules) if card.colour])
    plain = [card for card in cards if card.colour != trump.colour]

    def dealt(place: int, players: int) -> tuple[Game, Fraction]:
        held = Holding(rules, plain[place], trump, game.nearest_player_count(rules, players))
        return odds.played(held, seed).restart(), odds.chance(held)

    position, chance = dealt(0, 2)
    groups = odds.cases(Holding(rules, plain[0], trump))
    unseen = sum(len(group.cards) for group in groups)
    beaten_by = ", ".join(
        f"{group.label} ({len(group.cards) - group.wins})" for group in groups if group.chance < 1
    )
    goal = what_chance(lambda _: chance, f"Of {unseen} unseen cards, you lose to: {beaten_by}.")
    text = f"You lead. The other card is one of {unseen} that you cannot see. {odds.example_note}"
    ask = "What is your chance of taking the trick?"
    yield Exercise("Count the chance", puzzle_arguments(position, ask, goal), text, varies=True)

    def points(bid: int) -> str:
        taken, missed = (odds.points(rules, bid, took) for took in (1, 0))
        return f"A bid of {bid} scores **{taken}** with the trick and **{missed}** without."

    def in_ten(place: int, players: int) -> tuple[Game, int, list[Fraction]]:
        position, chance = dealt(place, players)
        wins = round(chance * 10)
        return position, wins, [odds.expected(rules, bid, Fraction(wins, 10)) for bid in (0, 1)]

    position, wins, worth = in_ten(1, 3)
    sums = (
        f"{wins} times {odds.points(rules, 1, 1)}, and {10 - wins} times {odds.points(rules, 1, 0)}"
    )
    expected = worth[1]
    goal = what_number(lambda _: expected, f"That is {sums}, shared over 10 rounds.")
    text = f"Say that this card takes the trick **{wins} times in 10**. {points(1)}"
    ask = "What does a bid of 1 score on average?"
    yield Exercise("Expected points", puzzle_arguments(position, ask, goal), text, varies=True)

    position, wins, worth = in_ten(2, 3 + luck.below(4))
    answers = {f"Bid {bid}": worth[bid] > worth[1 - bid] for bid in (0, 1)}
    answers["They are the same"] = worth[0] == worth[1]
    why = "On average a bid of 0 scores {:g}, and a bid of 1 scores {:g}.".format(
        *map(float, worth)
    )
    text = f"Say that this card takes the trick **{wins} times in 10**. {points(0)} {points(1)}"
    arguments = puzzle_arguments(position, "Which bid is worth more?", _choosing(answers, why))
    yield Exercise("The better bid", arguments, text, varies=True)


def _fair_scoring(rules: RuleSet, seed: int) -> Iterator[Exercise]:
    game = describe(rules)
    lesson, luck = game.feature(Fairness), Chance(seed)
    usual = rules.replace(**lesson.short)
    cast = cast_of(usual)
    changed = usual.replace(**{name: n + luck.below(4) for name, n in lesson.example.items()})
    for _ in range(_MOST_DEALS):
        position = game.new_game(len(cast), seed=luck.below(MASK), rules=usual)
        while not position.round_is_over:
            position = position.play(game.steady(position.view(position.actor)))
        rescored = game.new_game(position.names, seed=position.seed, rules=changed)
        rescored = rescored.play(*position.moves)
        if gaps := [n for n, points in enumerate(rescored.scores) if points != position.scores[n]]:
            break
    levers = [each for each in options(changed) if each.name in lesson.levers]
    text = " ".join(f"{each.label}: **{getattr(changed, each.name)}**." for each in levers)
    ask, seat = "What do you score under this house rule?", gaps[0] if gaps else 0
    arguments = puzzle_arguments(rescored, ask, what_does_it_score, seat=seat)
    yield Exercise("Score by a house rule", arguments, text, varies=True)

    first, second = (character.name for character in cast[:2])
    for title, games, wins in (
        ("A test of 10 games", 10, (5 + luck.below(2), 2 + luck.below(2))),
        ("A test of 200 games", 200, luck.shuffled([104 + luck.below(16), 50 + luck.below(16)])),
    ):
        ours, theirs = (proportion(each / games, games) for each in wins)
        answers = {
            f"{first} is clearly ahead": ours.low > theirs.high,
            f"{second} is clearly ahead": theirs.low > ours.high,
        }
        answers["It is too close to call"] = overlap = not any(answers.values())
        why = (
            "The two ranges overlap, so luck alone could explain the gap."
            if overlap
            else "The two ranges do not overlap, so luck is very unlikely to explain the gap."
        )
        story = tuple(
            f"{name} won {won}. Allowing for luck, that is {share.low:.0%} to {share.high:.0%}."
            for name, won, share in zip((first, second), wins, (ours, theirs), strict=True)
        )
        goal = _choosing(answers, why, Scene(game.title), story)
        ask = f"A rule was tested on {games} games. What does the test show?"
        yield Exercise(title, puzzle_arguments(position, ask, goal), varies=True, cards=False)


_MAKERS: dict[Any, Callable[[RuleSet, int], Iterator[Exercise]]] = {
    Rulings: _reading_rules,
    OneCard: _one_card,
    Fairness: _fair_scoring,
}
