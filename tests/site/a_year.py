"""What the busiest user stores in a year, as the browser would hold it."""

import json
import random
from base64 import b32encode
from dataclasses import dataclass
from functools import cache

from cardkit import rage
from cardkit.files import saved_games
from cardkit.files.disk import home
from cardkit.files.kept import Kept
from cardkit.site.in_browser import pack


@dataclass(frozen=True)
class Work:
    text: str


@cache
def _texts() -> dict[str, tuple[int, str]]:
    """Each file is deflated by itself, so one text of a kind can stand for all."""
    chance = random.Random(0)
    game = rage.new_game(6, 1)
    while not game.is_over:
        game = game.play(chance.choice(game.legal_moves()))
    codes = [b32encode(chance.randbytes(125)).decode() for _ in range(30)]
    rounds = [[chance.choices(range(11), k=4) for _ in range(8)] for _ in range(10)]
    return {
        "homeworks": (200, " ".join(codes)),
        "evenings": (100, json.dumps(rounds)),
        "matches": (200, json.dumps(saved_games.to_record(game))),
    }


def a_year(share: float = 1) -> dict[str, str]:
    """Fills ``CARDKIT_HOME``, and returns the text of each file."""
    for kind, (count, text) in _texts().items():
        kept = Kept(Work, kind, title=lambda _: "Rage: Ada, Ben, Cleo, Dev, Eli and Fay")
        for number in range(round(count * share)):
            kept.save(Work(text), str(number))
    return {path.relative_to(home()).as_posix(): pack(path) for path in home().rglob("*.json")}
