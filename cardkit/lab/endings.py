"""The chances of winning from any totals, by playing the rounds that are left many times."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import add
from types import ModuleType

from cardkit.core.chance import key, read_seed
from cardkit.core.estimate import Estimate, share_of
from cardkit.core.game import highest
from cardkit.core.options import RuleSet
from cardkit.core.words import capital, counted, listed, signed
from cardkit.lab.sampling import SKILLED, Outcome, in_batches, sample
from cardkit.lab.standings import Standings

ENDINGS = 2000

_FIRST_ROUNDS = 300
_MOST_ROUNDS = 20_000
_MOST_RIVALS = 3
_MIRACLE = 0.01


def win_chances(
    rules: RuleSet | ModuleType, totals: Sequence[int], rounds_left: int, seed: int = 0
) -> list[Estimate]:
    """Each seat's chance of winning the game, from its ``totals`` with so many rounds to go.

    The game's last rounds are played up to 2,000 times between shrewd bots, and a tie is split.
    Seat 0 is the one that started the first round.

    >>> from cardkit import rage
    >>> ada, ben, cleo = win_chances(rage.Rules(), totals=[57, 80, 61], rounds_left=3)
    >>> ben.low > 0.5 > cleo.value > ada.value
    True
    """
    endings = Endings(Standings.read(rules, totals, rounds_left), read_seed(seed))
    for _ in endings.play():
        pass
    return endings.chances()


class Endings:
    """Simulated endings of a game, from each round of its ``standings``' history.

    The bots pay no heed to the totals, so a round is played once and serves every earlier moment.
    """

    def __init__(self, standings: Standings, seed: int = 0) -> None:
        self.standings, self._seed = standings, seed
        seats = len(standings.names)
        # The totals to go on from, by how many rounds they follow.
        self._starts = dict(
            enumerate(standings.history, standings.played - len(standings.history) + 1)
        )
        if standings.starts_at is None:
            self._starts = {0: [0] * seats, **self._starts}
        self._numbers = range(min(self._starts), standings.played + standings.rounds_left)
        self._parts: dict[int, list[list[float]]] = {at: [] for at in self._starts}
        self._rounds: dict[int, list[Outcome]] = {number: [] for number in self._numbers}
        self._finals: list[Sequence[int]] = []
        self.wanted = min(ENDINGS, _MOST_ROUNDS // max(len(self._numbers), 1))

    @property
    def done(self) -> int:
        return len(self._finals)

    def play(self) -> Iterator[int]:
        """Play the endings, stopping after each batch to say how many are done."""
        first = max(_FIRST_ROUNDS // max(len(self._numbers), 1), 4)
        return in_batches(self._play, self.wanted, first)

    def _play(self, batch: range) -> None:
        now, seats = self.standings, len(self.standings.names)
        bots, gains = [SKILLED] * len(now.playing), [[0] * seats for _ in batch]
        for played in range(self._numbers.stop, self._numbers.start - 1, -1):
            if played in self._numbers:
                rules = now.endgame.only_round(now.rules, played)
                outcomes = sample(rules, bots, key(self._seed, played), batch)
                if played >= now.played:
                    self._rounds[played] += outcomes
                for seat in now.playing:
                    place = self._place(seat, played)
                    for gain, outcome in zip(gains, outcomes, strict=True):
                        gain[seat] += outcome.scores[place]
            if played in self._starts:
                finals = [list(map(add, self._starts[played], gain)) for gain in gains]
                self._parts[played] += (_split(highest(each), seats) for each in finals)
                if played == now.played:
                    self._finals += finals

    def _place(self, seat: int, number: int) -> int:
        """A seat's place in a round's order of play, which moves on by one each round."""
        playing = self.standings.playing
        return (playing.index(seat) - number) % len(playing)

    def chances(self, after: int | None = None) -> list[Estimate]:
        """Each seat's chance now, or ``after`` an earlier round. What is settled is exact."""
        now = self.standings
        after = now.played if after is None else after
        seats = range(len(now.names))
        if after == now.played and not now.rounds_left:
            parts = _split(now.winners or highest(now.totals), len(seats))
            return [_exactly(part) for part in parts]
        out = [seat for seat in seats if after == now.played and now.is_out_of_reach(seat)]
        if len(out) == len(seats) - 1:
            return [_exactly(seat not in out) for seat in seats]
        columns = zip(*self._parts[after], strict=True)
        return [_exactly(0) if seat in out else share_of(c) for seat, c in enumerate(columns)]

    def over_time(self) -> dict[int, list[float]]:
        """Everyone's chances after each round of the history."""
        return {at: [each.value for each in self.chances(at)] for at in self._starts}

    def verdict(self, seat: int) -> str:
        """Whether a seat can still win, in a few words."""
        now, chances = self.standings, self.chances()
        chance = chances[seat]
        if not now.rounds_left:
            return {0.0: "did not win", 1.0: "has won"}.get(chance.value, "shares the win")
        if chance.high == 0:
            return "cannot win any more"
        if chance.low == 1:
            return "cannot be caught"
        if chance.value == 0:
            return "would need a miracle" if chance.high < _MIRACLE else "has only a slim chance"
        is_best = all(chance.low > each.high for each in chances[:seat] + chances[seat + 1 :])
        return "is the favourite" if is_best else "can still win"

    def explanation(self, seat: int) -> str:
        """What has to happen for a seat to win, in sentences."""
        now, chance = self.standings, self.chances()[seat]
        rival, behind = now.names[now.rival(seat)], now.behind(seat)
        gap = f"{counted(abs(behind), 'point')} {'behind' if behind > 0 else 'ahead of'}"
        place = f"{gap if behind else 'Level with'} {rival}."
        if not now.rounds_left:
            return place
        if seat in now.away:
            return f"{place} Not playing any more, so only the others' losses can help."
        if chance.high == 0 or chance.low == 1:
            return f"{place} At most {now.swing} can be made up{now.endgame.proviso}."
        if behind < 0:
            others = ", or someone else catches up" if len(now.names) > 2 else ""
            return f"{place} Wins unless {rival} makes all that up{others}."
        needs = [
            f"{now.totals[other] - now.totals[seat] + 1} more than {now.names[other]}"
            for other in now.ahead_of(seat)[:_MOST_RIVALS]
        ]
        within = "" if now.rounds_left == 1 else f"In {now.rounds_left} rounds, "
        said = [place, capital(f"{within}has to score at least {listed(needs)}.")]
        if chance.value == 0:
            said.append(f"It did not happen once in {self.done:,} simulated endings.")
        else:
            said.append(self._one_way(seat))
        return " ".join(said)

    def _one_way(self, seat: int) -> str:
        """A middling one of the endings that a seat wins."""
        now, parts = self.standings, self._parts[self.standings.played]
        most, rival = max(each[seat] for each in parts), now.rival(seat)
        wins = [number for number, each in enumerate(parts) if each[seat] == most]
        wins.sort(key=lambda number: self._finals[number][seat] - self._finals[number][rival])
        ending = wins[len(wins) // 2]

        def told(who: int) -> str:
            rounds = [
                {name: row[self._place(who, number)] for name, row in each[ending].counts.items()}
                for number, each in self._rounds.items()
                if each
            ]
            gain = self._finals[ending][who] - now.totals[who]
            return f"{now.names[who]} {now.endgame.tell(rounds)} ({signed(gain)})"

        stories = [told(who) for who in (seat, rival) if who not in now.away]
        return f"One way{'' if most == 1 else ' to share the win'}: {listed(stories, 'while')}."


def _split(winners: Sequence[int], seats: int) -> list[float]:
    return [1 / len(winners) if seat in winners else 0 for seat in range(seats)]


def _exactly(part: float) -> Estimate:
    return Estimate(float(part), float(part), float(part), is_share=True)
