"""Can the coach be believed? Its chances, its mistakes and its luck, checked on simulated rounds.

One seat is coached, and the others play ``shrewd``. Outcomes come from the engine, on the cards
that were really dealt, which the coach never sees.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, stdev

from cardkit import bots, lab, own_trumps, rage
from cardkit.bots.expert import evaluate
from cardkit.bots.hints import Z_95, is_rivalry
from cardkit.bots.judging import judge
from cardkit.core.chance import Chance
from cardkit.core.game import Game, Move, View
from cardkit.lab.compiling import prepare_expert
from cardkit.play.review.account import Account, audits, mistakes

Player = Callable[[View], Move]
Seated = Iterator[tuple[Game, int]]

SHREWD = bots.make("shrewd")
BLUNDER, HARMLESS = 3.0, 0.5
"""By a far longer look than the coach's, a blunder costs this much and a harmless move less."""

_LONG_LOOK_SEED, _PLANTING_STREAM = 99, 99


def rage_rounds(count: int, sizes: Sequence[int] = range(1, 11)) -> Seated:
    for seed in range(count):
        turn, place = divmod(seed, len(sizes))
        yield rage.new_game(4, seed, rage.Rules(hand_sizes=[sizes[place]])), turn % 4


def own_rounds(count: int, players: int = 3) -> Seated:
    for seed in range(count):
        yield own_trumps.new_game(players, seed, own_trumps.Rules(rounds=1)), seed % players


def follower(view: View) -> Move:
    return bots.hint(view).move


def finish(game: Game, seat: int, player: Player = SHREWD, others: Player = SHREWD) -> Game:
    while game.to_act is not None:
        game = game.play((player if game.to_act == seat else others)(game.view(game.to_act)))
    return game


def outcome(game: Game, seat: int) -> float:
    """The seat's points, or its lead where the coach goes by that."""
    rivals = [points for other, points in enumerate(game.scores) if other != seat]
    return game.scores[seat] - fmean(rivals) * is_rivalry(game)


def forecasts(rounds: Seated, then: Player, others: Player = SHREWD) -> list[tuple[float, float]]:
    """One hint a round, at a random turn, is followed: what it foretold, and what came of it.

    That is the chance of the bid and whether it was made; without bids, the lead.
    """
    pairs = []
    for game, seat in rounds:
        turns = Chance(game.seed or 0, _PLANTING_STREAM).below(
            (len(game.view(seat).hand) + 1) // 2 + 1
        )
        while not game.is_over and (game.to_act != seat or turns):
            turns -= game.to_act == seat
            game = game.play((SHREWD if game.to_act == seat else others)(game.view(game.actor)))
        if game.is_over:
            continue
        best = bots.hint(game.view(seat)).options[0]
        end = finish(game.play(best.move), seat, then, others)
        if best.chance is None:
            pairs.append((best.points, outcome(end, seat)))
        else:
            made = any(item.label == "bid made" for item in end.score_sheet[0][seat].items)
            pairs.append((best.chance, made))
    return pairs


@dataclass
class Findings:
    """``stated`` is the cost given for each mistake shown, ``real`` what it cost on the true
    cards, and ``naive`` the gap that one set of imagined deals alone would have given."""

    found: list[bool] = field(default_factory=list)
    first: list[bool] = field(default_factory=list)
    alarms: list[bool] = field(default_factory=list)
    naive_alarms: list[bool] = field(default_factory=list)
    stated: list[float] = field(default_factory=list)
    real: list[float] = field(default_factory=list)


def plant_blunders(rounds: Seated, effort: float) -> Findings:
    """In each round the seat makes one blunder, and otherwise any move that is harmless."""
    findings = Findings()
    for start, seat in rounds:
        end, planted = _with_one_blunder(start, seat, effort)
        account = audits(end, seat)[0].finish()
        shown = mistakes([account])
        for decision in account.decisions:
            before, judged = decision
            if len(before.moves) == planted:
                findings.found.append(judged.is_mistake)
                findings.first.append(shown[:1] == [decision])
                continue
            findings.alarms.append(judged.is_mistake)
            naive = next(each for each in evaluate(before.view(seat)) if each.move == judged.move)
            findings.naive_alarms.append(naive.behind.value >= 1)
        for before, judged in shown:
            better, worse = (finish(before.play(move), seat) for move in (judged.best, judged.move))
            findings.stated.append(judged.cost.value)
            findings.real.append(outcome(better, seat) - outcome(worse, seat))
    return findings


def _with_one_blunder(game: Game, seat: int, effort: float) -> tuple[Game, int | None]:
    chance, planted = Chance(game.seed or 0, _PLANTING_STREAM), None
    while game.to_act is not None:
        view = game.view(game.to_act)
        move: Move | None = SHREWD(view)
        if game.to_act == seat and len(view.legal_moves()) > 1:
            looks = evaluate(view, _LONG_LOOK_SEED, effort=effort)
            blunders = [each.move for each in looks if each.behind.value >= BLUNDER]
            move = chance.choice([each.move for each in looks if each.behind.value < HARMLESS])
            if blunders and planted is None and chance.happens(0.5):
                move, planted = chance.choice(blunders), len(game.moves)
        game = game.play(move)
    return game, planted


def accounts(rounds: Seated, player: Player) -> list[Account]:
    return [audits(finish(game, seat, player), seat)[0].finish() for game, seat in rounds]


def interval(samples: Sequence[float], form: str = "+z.1f") -> str:
    if len(samples) < 2:
        return "-"
    margin = Z_95 * stdev(samples) / len(samples) ** 0.5
    return f"{fmean(samples):{form}} ± {margin:{form.lstrip('+')}}"


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags)} of {len(flags)} ({fmean(flags):.1%})"


def table(title: str, rows: Sequence[Sequence[object]]) -> None:
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    print(title, "", lines[0], "|---" * len(rows[0]) + "|", *lines[1:], "", sep="\n", flush=True)


def calibration(title: str, rounds: Callable[[], Seated], edges: list[float], form: str) -> None:
    ways = {
        "then playing shrewd": forecasts(rounds(), SHREWD),
        "then following hints": forecasts(rounds(), follower),
        "against random players": forecasts(rounds(), SHREWD, bots.make("random", 1)),
    }
    rows: list[Sequence[object]] = [["stated", *(f"{way}: stated, real (n)" for way in ways)]]
    for low, high in pairwise(edges):
        cells = [f"{low:{form}} to {min(high, edges[-1] - 1e-9):{form}}"]
        for pairs in ways.values():
            inside = [pair for pair in pairs if low <= pair[0] < high] or [(0.0, 0.0)]
            stated, real = zip(*inside, strict=True)
            cells.append(f"{fmean(stated):{form}}, {interval(real, form)} ({len(real)})")
        rows.append(cells)
    table(title, rows)


GAMES: dict[str, Callable[[int], Seated]] = {
    "Rage, 4 players": rage_rounds,
    "Own Trumps, 3 players": lambda count: own_rounds(count // 2),
    "Own Trumps, 2 players": lambda count: own_rounds(count // 4, 2),
}


def chances(count: int) -> None:
    fifths, leads = [0, 0.2, 0.4, 0.6, 0.8, 1 + 1e-9], [-54.0, -5, 0, 5, 10, 54]
    calibration("Rage: the chance of making the bid", lambda: rage_rounds(5 * count), fifths, ".0%")
    calibration("Own Trumps: the lead", lambda: own_rounds(2 * count), leads, "+z.1f")


def bid_forecasts(rounds: Seated, others: Player = SHREWD) -> dict[str, list[tuple[float, bool]]]:
    """The last bidder's chance of making a bid of 1, and whether it was made. The others bid high
    if together they claim more than half of their share of the tricks."""
    found: dict[str, list[tuple[float, bool]]] = {"high": [], "low": []}
    for game, _ in rounds:
        while game.to_act != 3:
            game = game.play(others(game.view(game.actor)))
        view = game.view(3)
        [chance] = (each.chance for each in bots.hint(view).options if str(each.move) == "bid 1")
        is_high = sum(game.bids[:3]) * 8 > game.cards_dealt * 3
        made = finish(game.play("bid 1"), 3, SHREWD, others).tricks_taken[3] == 1
        found["high" if is_high else "low"].append((chance, made))
    return found


def bids(count: int) -> None:
    rows: list[Sequence[object]] = [["the others", "stated under 40%", "40% or more", "all"]]
    for name in ("shrewd", "steady"):
        for how, pairs in bid_forecasts(
            rage_rounds(15 * count, [1, 2, 3, 5]), bots.make(name)
        ).items():
            cells = [f"{name}, bidding {how}"]
            for low, high in ((0, 0.4), (0.4, 2), (0, 2)):
                stated, real = zip(*(pair for pair in pairs if low <= pair[0] < high), strict=True)
                cells.append(f"{fmean(stated):.0%}, {interval(real, '.0%')} ({len(real)})")
            rows.append(cells)
    table("Rage: the last bidder's chance of making a bid of 1", rows)


def looking_ahead(count: int) -> None:
    """Two-player Own Trumps, just out of a hint's reach, against the exact answer."""
    lost: dict[str, list[float]] = {"look ahead": [], "play-outs": []}
    errors = []
    for game, _ in own_rounds(count, 2):
        while sum(game.cards_held) > 24 + (game.seed or 0) % 5:
            game = game.play(SHREWD(game.view(game.actor)))
        view = game.view(game.actor)
        if len(game.legal_moves()) == 1 or (advice := bots.hint(view)).is_exact:
            continue
        exact = lab.solve(game, effort=20, progress=False)
        for losses, move in zip(lost.values(), (advice.move, evaluate(view)[0].move), strict=True):
            losses.append(exact.value - exact.moves[move or advice.move])
        for other in advice.options[1:4]:
            real = exact.moves[advice.move] - exact.moves[other.move]
            errors.append(judge(view, other.move).cost.value - real)
    rows = [[way, interval(each), share([x > 0 for x in each])] for way, each in lost.items()]
    table("The lead given up by a move", [["chosen by", "points", "not the best"], *rows])
    print(f"The review's cost is out by {fmean(errors):+.1f}, deviation {stdev(errors):.1f}\n")


def blunders(count: int) -> None:
    rows: list[Sequence[object]] = [
        ["game", "found", "shown first", "false alarms", "with one look", "stated", "real cost"]
    ]
    for name, rounds in list(GAMES.items())[:2]:  # ``looking_ahead`` checks the two-player game.
        seen = plant_blunders(rounds(count), effort=8)
        shares = map(share, (seen.found, seen.first, seen.alarms, seen.naive_alarms))
        rows.append([name, *shares, interval(seen.stated), interval(seen.real)])
    table("Planted blunders", rows)


def luck(count: int) -> None:
    rows: list[Sequence[object]] = [["game", "player", "play", "luck", "of which the deal"]]
    for name, rounds in GAMES.items():
        for player in ("random", "steady", "shrewd", "expert"):
            found = accounts(rounds(count), bots.make(player, 5))
            parts = [(each.play.value, each.luck, each.deal) for each in found]
            rows.append([name, player, *map(interval, zip(*parts, strict=True))])
    table("Play and luck, in points a round", rows)


def main() -> None:
    parts = {part.__name__: part for part in (chances, bids, looking_ahead, blunders, luck)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=120, help="scales every sample")
    parser.add_argument("--only", choices=list(parts), nargs="+")
    args = parser.parse_args()
    prepare_expert(rage)
    prepare_expert(own_trumps)
    for name in args.only or parts:
        parts[name](args.rounds)


if __name__ == "__main__":
    main()
