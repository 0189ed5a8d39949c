"""A question that is answered by making moves, which the other seats answer in their turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.core.scene import Picked, Scene
from cardkit.learn.question import Frame, Question, Reply, Steps, Verdict
from cardkit.learn.situation import Situation, at_rest, news

Until = Callable[[Situation, Game, Game], bool]
"""Whether play has gone far enough, from the first state to the second, to be judged."""

Judge = Callable[[Situation, Game, Game], Verdict]

MOST_LINES = 20_000


class Playing(Question):
    kind = "play"

    def __init__(self, situation: Situation, until: Until, judge: Judge) -> None:
        super().__init__(situation)
        self._until, self._judge = until, judge
        position, seat = situation.position, situation.seat
        opening = situation.play_on(position, lambda g: g.to_act == seat or g.round_is_over)
        self.start = (position, *opening)[-1]
        if self.start.round_is_over:
            raise InputError(f"This round is over, so {situation.name} has no move to make.")
        self._lines: dict[Steps, tuple[Game, ...]] = {(): (self.start,)}

    def game(self, steps: Steps = ()) -> Game:
        """The state after these steps, and after the other seats have answered them."""
        return self._line(steps)[-1]

    def scene(self, steps: Steps = (), picked: Picked = ()) -> Scene:
        game = self.game(steps)
        scene = self.situation.scene(game, picked)
        return at_rest(scene) if self._is_over(game) else scene

    def reply(self, steps: Steps) -> Reply:
        if not steps:
            return Reply(story=self.situation.told(self.situation.position, self.start))
        before = self.game(steps[:-1])
        if refusal := self.situation.why_not(before, steps[-1]):
            return Reply(Verdict(False, refusal.reason, refusal.rule), undone=True)
        after = self.game(steps)
        story = self.situation.told(before, after)
        if not self._is_over(after):
            return Reply(story=story)
        verdict = self._judge(self.situation, self.start, after)
        return Reply(verdict, story=tuple(line for line in story if line not in verdict.reason))

    def frames(self, steps: Steps) -> tuple[Frame, ...]:
        states = (self.game(steps[:-1]), *self._line(steps)[:-1])
        return tuple(
            Frame(
                replace(self.situation.scene(after), prompt="", choices=()),
                " ".join(self.situation.told(before, after)),
                any(event.pauses for event in news(before, after)),
            )
            for before, after in pairwise(states)
        )

    def options(self, steps: Steps = ()) -> Sequence[str]:
        moves: dict[str, None] = {}
        seen: list[Picked] = [()]
        for picked in seen:
            scene = self.scene(steps, picked)
            clicks = [spot.click for spot in scene.hand] + [each.click for each in scene.choices]
            for click in filter(None, clicks):
                if click.move:
                    moves[click.move] = None
                elif click.picked not in seen:
                    seen.append(click.picked)
        return list(moves)

    def endings(self, steps: Steps = ()) -> Iterator[tuple[Steps, Game]]:
        """Each way to play on legally, with the state in which it is judged."""
        game = self.game(steps)
        if self._is_over(game):
            yield steps, game
            return
        if len(self._lines) > MOST_LINES:
            raise InputError(
                f"This puzzle has more than {MOST_LINES:,} ways to play, too many to check. "
                "Give the players fewer cards."
            )
        for move in game.legal_moves():
            yield from self.endings((*steps, str(move)))

    def solution(self, steps: Steps = ()) -> Steps | None:
        for line, game in self.endings(steps):
            if self._judge(self.situation, self.start, game).right:
                return line
        return None

    def clue(self, steps: Steps = ()) -> str:
        if (solution := self.solution(steps)) is None:
            return "It cannot be done from here any more. Start again, and try another way."
        return f"One way is to {self.label((solution[len(steps)],))}."

    def label(self, steps: Steps) -> str:
        return ", then ".join(self.start._read(step).label for step in steps)

    def _is_over(self, game: Game) -> bool:
        if game is self.start:
            return False
        return game.round_is_over or self._until(self.situation, self.start, game)

    def _line(self, steps: Steps) -> tuple[Game, ...]:
        if steps not in self._lines:
            moved, seat = self.game(steps[:-1]).play(steps[-1]), self.situation.seat
            others = self.situation.play_on(moved, lambda g: g.to_act == seat or self._is_over(g))
            self._lines[steps] = (moved, *others)
        return self._lines[steps]
