"""Where a puzzle puts the learner: a position, a seat, and how the other seats play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cardkit.core.descriptor import describe, full_refusal, open_scene
from cardkit.core.errors import InputError
from cardkit.core.events import Event, GameWon, Scored
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.rule import Refusal, Rule
from cardkit.core.scene import Picked, Scene
from cardkit.learn.puzzles.contract import Taking, Teaching

AnyTeaching = Teaching[Any, Any, Any]


def news(before: Game, after: Game) -> tuple[Event, ...]:
    return after.events[len(before.events) :]


def rules_by_id(rules: RuleSet) -> dict[str, Rule]:
    return {rule.id: rule for rule in describe(rules).rulebook(rules)}


def teaching_of(game: Game) -> AnyTeaching:
    kind = describe(game)
    return kind.feature(Teaching) if kind.has(Teaching) else Teaching()


@dataclass(frozen=True)
class Situation:
    """A puzzle's position and seat, the rules it teaches, and what its table shows."""

    position: Game
    seat: int
    teaches: tuple[Rule, ...] = ()
    replies: tuple[str, ...] = ()
    open_hands: bool = True
    bids: bool = False
    points: bool = False

    @property
    def name(self) -> str:
        return self.position.names[self.seat]

    @cached_property
    def teaching(self) -> AnyTeaching:
        return teaching_of(self.position)

    @property
    def topics(self) -> frozenset[str]:
        return frozenset(rule.id for rule in self.teaches)

    def why_not(self, game: Game, move: object) -> Refusal | None:
        return full_refusal(game, move, self.topics)

    def has_yet_to_bid(self, game: Game) -> bool:
        return self.teaching.has_bids and self.teaching.bid(game, self.seat) is None

    def needs(self, present: object, what: str) -> None:
        """Refuse a goal that asks about something that this game does not have."""
        if not present:
            title = describe(self.position).title
            raise InputError(f"This goal does not fit {title}, which has no {what}.")

    def taking(self, before: Game, after: Game) -> Taking | None:
        """The first trick or stack that was taken between two states."""
        return next(iter(self.takings(news(before, after))), None)

    def why_not_taker(self, game: Game, taking: Taking, seat: int | None) -> str:
        return self.teaching.why_not_taker(game, taking, seat, self.name)

    def takings(self, events: Sequence[Event]) -> list[Taking]:
        return list(filter(None, map(self.teaching.taking, events)))

    def play_on(self, game: Game, done: Callable[[Game], bool]) -> Iterator[Game]:
        """Each state until ``done``: the first unused reply that is legal, or else ``steady``."""
        while game.to_act is not None and not done(game):
            unused = list(self.replies)
            for move in map(str, self._replies_made(game)):
                if move in unused:
                    unused.remove(move)
            scripted = next((move for move in unused if game.why_not(move) is None), None)
            game = game.play(scripted or describe(game).steady(game.view(game.to_act)))
            yield game

    def _replies_made(self, game: Game) -> Iterator[object]:
        if self.replies:
            state = self.position
            for move in game.moves[len(state.moves) :]:
                if state.to_act != self.seat:
                    yield move
                state = state.play(move)

    def told(self, before: Game, after: Game) -> tuple[str, ...]:
        """What happened between two states, as the learner's seat saw it."""
        events = after.view(self.seat).events[len(before.view(self.seat).events) :]
        shown = (e for e in events if self.points or not isinstance(e, Scored | GameWon))
        return tuple(event.told_to(self.name) for event in shown)

    def scene(self, game: Game, picked: Picked = ()) -> Scene:
        """The table from the learner's seat."""
        if self.open_hands:
            return self.dressed(open_scene(game, self.seat, picked))
        return self.dressed(describe(game).scene(game.view(self.seat), picked))

    def dressed(self, scene: Scene) -> Scene:
        """A scene that gives no answer away, and shows nothing that the puzzle is not about."""
        scene = self.teaching.tidy(scene, self.topics, self.bids)
        # Seen from above, nothing else says which player the learner is.
        unmarked = self.seat if scene.seat is None else None
        players = [
            replace(
                player,
                name=f"{player.name} (you)" if seat == unmarked else player.name,
                score=player.score if self.points else None,
            )
            for seat, player in enumerate(scene.players)
        ]
        return replace(
            scene,
            title=describe(self.position).title,
            players=tuple(players),
            hand=tuple(replace(spot, barred=False) for spot in scene.hand),
            choices=tuple(replace(choice, barred=False) for choice in scene.choices),
            interruptions=(),
        )


def at_rest(scene: Scene, prompt: str = "") -> Scene:
    """A scene with nothing to click and nobody to act."""
    return replace(
        scene,
        players=tuple(replace(player, to_act=False) for player in scene.players),
        hand=tuple(replace(spot, click=None) for spot in scene.hand),
        prompt=prompt,
        choices=(),
    )
