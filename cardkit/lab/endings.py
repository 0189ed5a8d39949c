"""The chances of winning from any totals, by playing the rounds that are left many times."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import ModuleType

from cardkit.core.chance import key, read_seed
from cardkit.core.descriptor import describe
from cardkit.core.estimate import Estimate, share_of
from cardkit.core.game import highest
from cardkit.core.options import RuleSet
from cardkit.core.words import capital, counted, listed, signed
from cardkit.lab.sampling import SKILLED, Outcome, in_batches, sample
from cardkit.lab.standings import Plan, Seats, Standings

ENDINGS = 2000

_FIRST_ROUNDS = 300
_MOST_ROUNDS = 20_000
_MOST_RIVALS = 3
_MIRACLE = 0.01

_Gains = list[tuple[int, int]]


def win_chances(
    rules: RuleSet | ModuleType, totals: Sequence[int], rounds_left: int, seed: int = 0
) -> list[Estimate]:
    """Each seat's chance of winning the game, from its ``totals`` with so many rounds to go.

    The game's last rounds are played up to 2,000 times between shrewd bots. A tie is split,
    unless the rules break it in those rounds. Seat 0 is the one that started the first round.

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

    The bots pay no heed to the totals, so a round is played once for each size of table, and
    serves every earlier moment.
    """

    def __init__(self, standings: Standings, seed: int = 0) -> None:
        self.standings, self._seed = standings, seed
        counts = describe(standings.rules).player_counts(standings.rules)
        self._plans: dict[int, Plan] = {}
        for played in range(standings.played, standings.starts_at - 1, -1):
            plan = standings.plan(played)
            if any(len(table) not in counts for _, table in plan):
                break  # The chart starts after a time when too few or too many were playing.
            self._plans[played] = plan
        self._deals = {(n, len(table)) for plan in self._plans.values() for n, table in plan}
        self._parts: dict[int, list[list[float]]] = {at: [] for at in self._plans}
        self._rounds: dict[int, list[Outcome]] = {n: [] for n, _ in self._plans[standings.played]}
        self._finals: list[Sequence[int]] = []
        self.wanted = min(ENDINGS, _MOST_ROUNDS // max(len(self._deals), 1))

    @property
    def done(self) -> int:
        return len(self._finals)

    def play(self) -> Iterator[int]:
        """Play the endings, stopping after each batch to say how many are done."""
        first = max(_FIRST_ROUNDS // max(len(self._deals), 1), 4)
        return in_batches(self._play, self.wanted, first)

    def _play(self, batch: range) -> None:
        now, seats = self.standings, range(len(self.standings.names))
        dealt = {deal: self._sample(*deal, batch) for deal in self._deals}
        # By plan, each ending's gains for each seat: in points, and in what breaks a tie.
        gains: dict[Plan, list[_Gains]] = {(): [[(0, 0) for _ in seats] for _ in batch]}
        for played, plan in self._plans.items():
            for at, (number, table) in reversed(list(enumerate(plan))):
                if plan[at:] not in gains:
                    later = zip(gains[plan[at + 1 :]], dealt[number, len(table)], strict=True)
                    gains[plan[at:]] = [self._added(*each, table) for each in later]
            totals, ties = now.totals_after(played), now.ties_after(played)
            contenders = now.contenders(played) or list(seats)
            for gain in gains[plan]:
                final = [(totals[s] + gain[s][0], ties[s] + gain[s][1]) for s in seats]
                winners = [contenders[at] for at in highest([final[s] for s in contenders])]
                self._parts[played].append(_split(winners, len(seats)))
                if played == now.played:
                    self._finals.append([total for total, _ in final])
        for number, table in self._plans[now.played]:
            self._rounds[number] += dealt[number, len(table)]

    def _sample(self, number: int, players: int, batch: range) -> list[Outcome]:
        rules = self.standings.endgame.only_round(self.standings.rules, number)
        return sample(rules, [SKILLED] * players, key(self._seed, number), batch)

    def _added(self, gains: _Gains, outcome: Outcome, table: Seats) -> _Gains:
        now, added = self.standings, list(gains)
        for place, seat in enumerate(table):
            counts = bool(now.tie_rule) and now.endgame.breaks_ties(_counts(outcome, place))
            added[seat] = gains[seat][0] + outcome.scores[place], gains[seat][1] + counts
        return added

    def chances(self, after: int | None = None) -> list[Estimate]:
        """Each seat's chance now, or ``after`` an earlier round. What is settled is exact."""
        now = self.standings
        after = now.played if after is None else after
        seats = range(len(now.names))
        if after == now.played and not now.rounds_left:
            parts = _split(now.winners or highest(now.totals), len(seats))
            return [_exactly(part) for part in parts]
        out = now.out if after == now.played else []
        if len(out) == len(seats) - 1:
            return [_exactly(seat not in out) for seat in seats]
        columns = zip(*self._parts[after], strict=True)
        return [_exactly(0) if seat in out else share_of(c) for seat, c in enumerate(columns)]

    def over_time(self) -> dict[int, list[float]]:
        """Everyone's chances after each round of the history."""
        return {at: [each.value for each in self.chances(at)] for at in sorted(self._plans)}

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
        if seat not in now.contenders(now.played):
            return "Does not play any round."
        if chance.high == 0:
            return f"{place} {self._why_not(seat)}"
        if chance.low == 1:
            return f"{place} Nobody can make that up{now.endgame.proviso}."
        if (plays := now.rounds_for(seat)) < now.rounds_left:
            place += f" Plays {plays or 'none'} of the rounds that are left."
        if behind < 0:
            others = ", or someone else catches up" if len(now.names) > 2 else ""
            if not now.rounds_for(now.rival(seat)):
                return f"{place} Wins unless that lead is lost{others}."
            return f"{place} Wins unless {rival} makes all that up{others}."
        if not plays:
            return f"{place} Only the others' losses can help."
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

    def _why_not(self, seat: int) -> str:
        now = self.standings
        rivals, proviso = now.out_of_reach(seat), now.endgame.proviso
        names = listed(now.names[each] for each in rivals)
        if len(rivals) > 1:
            return f"There is no way to catch {names} together{proviso}."
        most = now.swing(seat, rivals)
        said = f"At most {max(most, 0)} can be made up on {names}{proviso}."
        can_tie = now.totals[rivals[0]] - now.totals[seat] == most
        return f"{said} {now.tie_rule}" if can_tie else said

    def _one_way(self, seat: int) -> str:
        """A typical ending among those that a seat wins."""
        now, parts = self.standings, self._parts[self.standings.played]
        most, rival = max(each[seat] for each in parts), now.rival(seat)
        wins = [number for number, each in enumerate(parts) if each[seat] == most]
        wins.sort(key=lambda number: self._finals[number][seat] - self._finals[number][rival])
        ending = wins[len(wins) // 2]

        def told(who: int) -> str:
            rounds = [
                _counts(self._rounds[number][ending], table.index(who))
                for number, table in self._plans[now.played]
                if who in table
            ]
            gain = self._finals[ending][who] - now.totals[who]
            return f"{now.names[who]} {now.endgame.tell(rounds)} ({signed(gain)})"

        stories = [told(who) for who in (seat, rival) if now.rounds_for(who)]
        return f"One way{'' if most == 1 else ' to share the win'}: {listed(stories, 'while')}."


def _counts(outcome: Outcome, place: int) -> dict[str, int]:
    return {name: row[place] for name, row in outcome.counts.items()}


def _split(winners: Sequence[int], seats: int) -> list[float]:
    return [1 / len(winners) if seat in winners else 0 for seat in range(seats)]


def _exactly(part: float) -> Estimate:
    return Estimate(float(part), float(part), float(part), is_share=True)
