"""The search for a small position on which two rule sets part ways."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any

from cardkit.bots.kernel import deal_code
from cardkit.core.chance import Chance, read_seed
from cardkit.core.descriptor import describe, open_scene
from cardkit.core.errors import InputError
from cardkit.core.game import Game, Move
from cardkit.core.options import RuleSet, differences
from cardkit.core.words import counted, listed
from cardkit.lab.arguments import read_pair
from cardkit.lab.contracts import CornerCases, Start
from cardkit.lab.sampling import play_on_engine, sample

_Pair = tuple[RuleSet, RuleSet]
_Start = Start[Any, Game]

# How many positions are dealt at each size, and how many times each is played out.
_DEALS = (8, 30, 30, 20)
_PLAY_OUTS = 4
_WHOLE_GAMES = 2
_MANY, _GAMES_A_STEP = 3000, 10
_SENTENCES = 4
_SECRET_MOVES = 3


@dataclass(frozen=True, repr=False)
class Disagreement:
    """One position under two rule sets, after the same moves. Each field has one entry for each.

    ``games`` are the two states (None where the rules do not allow the position at all), and
    ``verdicts`` say in words what is different there. ``game.restart()`` is the position as dealt.
    """

    rules: tuple[RuleSet, RuleSet]
    games: tuple[Game | None, Game | None]
    verdicts: tuple[str, str]

    @property
    def _game(self) -> Game:
        return next(game for game in self.games if game)

    @property
    def story(self) -> str:
        """The moves that lead here, in words."""
        game, told = self._game.restart(), []
        for move in self._game.moves:
            after = game.play(move)
            told.append(str(after.events[len(game.events)]))
            game = after
        return " ".join(told if len(told) <= 16 else ["...", *told[-8:]])

    def __repr__(self) -> str:
        sides = (f"{r!r}: {said}" for r, said in zip(self.rules, self.verdicts, strict=True))
        return "\n".join(filter(None, [str(self._game.restart()), self.story, *sides]))

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import scene_still

        first, second = self.verdicts
        told = f"{self.story} Under the first rules: {first} Under the second: {second}"
        return str(scene_still(open_scene(self._game.restart()), message=told.strip()))


def disagreement(
    first: RuleSet | ModuleType, second: RuleSet | str, seed: int = 0
) -> Disagreement | None:
    """A small position on which two rule sets disagree, or None if the search finds none.

    It plays the same moves under both, from tiny positions up to whole games, until they allow
    different moves, hide different things, or give different scores or winners. None is not a
    proof that the two are the same. Another ``seed`` finds another position.

    >>> from cardkit import rage
    >>> found = disagreement(rage.Rules(), rage.Rules(miss_points=0))
    >>> [game.scores for game in found.games]
    [(-4, -5), (1, 0)]
    """
    pair, seed = read_pair(first, second), read_seed(seed)
    return next(filter(None, search(pair, seed)), None)


def search(pair: _Pair, seed: int) -> Iterator[Disagreement | None]:
    """The search a step at a time, with None for each step that finds nothing."""
    corners, chance = describe(pair[0]).feature(CornerCases), Chance(seed)
    for start, play_outs in _starts(pair, corners, seed, chance):
        yield None
        if start is None:
            continue
        one, other = (_dealt(start, rules) for rules in pair)
        if isinstance(one, Game) and isinstance(other, Game):
            for _ in range(play_outs):
                yield _walk(one, other, start.moves, lambda g: corners.move(g, chance))
        elif isinstance(one, Game):
            yield Disagreement(pair, (one, None), (_allowed(one), str(other)))
        elif isinstance(other, Game):
            yield Disagreement(pair, (None, other), (one, _allowed(other)))


def _starts(
    pair: _Pair, corners: CornerCases[Any, Any, Any], seed: int, chance: Chance
) -> Iterator[tuple[_Start | None, int]]:
    """Positions to try, smallest first, each with how many times to play it out."""
    if not (options := list(differences(*pair))):
        return
    turn = seed % len(options)  # So that the next seed starts with the next option.
    for option in options[turn:] + options[:turn]:
        for size, deals in enumerate(_DEALS):
            for _ in range(deals):
                if start := corners.deal(pair, option, size, chance):
                    yield start, _PLAY_OUTS
    game = describe(pair[0])
    players = max(game.player_counts(rules)[0] for rules in pair)
    for _ in range(_WHOLE_GAMES):
        yield Start(partial(game.new_game, players, chance.below(1000))), 1
    yield from ((start, 1) for start in _upsets(pair, players, seed))


def _upsets(pair: _Pair, players: int, seed: int) -> Iterator[_Start | None]:
    """The last resort: among many whole games of steady bots, those that end differently."""
    bots = ["steady"] * players
    for first in range(0, _MANY, _GAMES_A_STEP):
        yield None
        numbers = range(first, first + _GAMES_A_STEP)
        both = (sample(rules, bots, seed, numbers) for rules in pair)
        for number, one, other in zip(numbers, *both, strict=True):
            if (one.scores, one.won) != (other.scores, other.won):
                code = deal_code(seed, number)
                moves = play_on_engine(pair[0], bots, code).moves
                yield Start(partial(describe(pair[0]).new_game, players, code), moves)


def _dealt(start: _Start, rules: RuleSet) -> Game | str:
    try:
        return start.under(rules)
    except InputError as error:
        return f"This deal cannot be. {error}"


def _allowed(game: Game) -> str:
    return f"This deal for {counted(len(game.names), 'player')} is allowed."


def _walk(
    one: Game, other: Game, script: tuple[Move, ...], choose: Callable[[Game], Move]
) -> Disagreement | None:
    """Make the same moves in both games until something differs."""
    made = 0
    while not (verdicts := _verdicts(one, other, check_secrets=made <= _SECRET_MOVES)):
        if one.is_over:
            return None
        move = script[made] if made < len(script) else choose(one)
        if refusal := other.why_not(move):  # A move out of turn, which no legal_moves lists.
            verdicts = f"A {move.label} is allowed now.", str(refusal)
            break
        one, other, made = one.play(move), other.play(move), made + 1
    return Disagreement((one.rules, other.rules), (one, other), verdicts)


def _verdicts(one: Game, other: Game, check_secrets: bool) -> tuple[str, str] | None:
    if one.scores != other.scores or one.winners != other.winners or one.to_act != other.to_act:
        return _outcome(one, other), _outcome(other, one)
    if (seat := one.to_act) is None:
        return None
    if one.view(seat).hand != other.view(seat).hand:
        return _outcome(one, other), _outcome(other, one)
    mine, theirs = one.legal_moves(), other.legal_moves()
    if mine != theirs and (odd := set(mine) ^ set(theirs)):
        # A forced move, such as a pass, is the least helpful example, so it comes last.
        move = next(move for move in sorted((mine, theirs), key=len)[1] + mine if move in odd)
        return _ruling(one, move), _ruling(other, move)
    if check_secrets and bool(_hidden(one)) != bool(_hidden(other)):
        name, secret = one.names[seat], _hidden(one) or _hidden(other)
        told = [
            f"{name} {'does not know' if _hidden(g) else 'knows'}: {secret}" for g in (one, other)
        ]
        return told[0], told[1]
    return None


def _hidden(game: Game) -> str:
    """The first thing that has happened which the seat to act does not know."""
    known = game.view(game.actor).events
    return next((str(event) for event in game.events if event not in known), "")


def _ruling(game: Game, move: Move) -> str:
    name, refusal = game.names[game.actor], game.why_not(move)
    return f"{name} may not {move.label}. {refusal}" if refusal else f"{name} may {move.label}."


def _outcome(game: Game, twin: Game) -> str:
    """What has happened here and not in the other game, and where that leaves things."""
    shared = set(map(str, twin.events))
    said = [text for text in map(str, game.events) if text not in shared][:_SENTENCES]
    if game.scores != twin.scores:
        scores = (f"{name} {points}" for name, points in zip(game.names, game.scores, strict=True))
        said.append(f"The scores are {listed(scores)}.")
    elif game.to_act != twin.to_act:
        seat = game.to_act
        said.append("The game is over." if seat is None else f"It is {game.names[seat]}'s turn.")
    return " ".join(said) or "The cards are dealt as shown."
