"""How often do the rules that we had to decide come up? Simulated games on the engine."""

import argparse
from collections.abc import Iterator

from cardkit import bots, own_trumps, rage
from cardkit.core.estimate import proportion
from cardkit.core.game import Game


def played(game: Game, seed: int) -> Game:
    bot = bots.make("random", seed)
    while game.to_act is not None:
        game = game.play(bot(game.view(game.to_act)))
    return game


def share(hits: list[bool]) -> str:
    return f"{proportion(sum(hits) / len(hits), len(hits)):.0%}"


def rage_rows(games: int) -> Iterator[str]:
    for rule_id, players in (("rage.change-after-out", 4), ("rage.colourless", 2)):
        ends = (played(rage.new_game(players, seed), seed) for seed in range(games))
        hits = [any(event.rule.id == rule_id for event in end.events) for end in ends]
        yield f"{rule_id}, {players} random players: in {share(hits)} of games"


def own_trumps_rows(rounds: int) -> Iterator[str]:
    for after_pass in ("pair", "any"):
        rules = own_trumps.Rules(after_pass=after_pass, rounds=1)
        for players in (2, 3, 4):
            ends = (played(own_trumps.new_game(players, n, rules), n) for n in range(rounds))
            left = [[len(end.view(seat).hand) for seat in range(players)] for end in ends]
            yield (
                f"after_pass={after_pass}, {players} random players: cards are left in "
                f"{share([any(row) for row in left])} of rounds, "
                f"{sum(map(sum, left)) / rounds:.1f} a round, "
                f"in at most {max(sum(map(bool, row)) for row in left)} of the hands"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600)
    games = parser.parse_args().games
    for row in (*rage_rows(games), *own_trumps_rows(games)):
        print(row)


if __name__ == "__main__":
    main()
