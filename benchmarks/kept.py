"""Does a list or a save cost more with a year's work stored than with a tenth of it?

The records are stand-ins, of about the size of real ones. A list is its first page, as HTML.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from cardkit.draw.pages import draw
from cardkit.files.kept import Kept, everything
from cardkit.ui.kept_list import KeptList

YEAR = {"homework": (200, 4000), "evenings/rage": (100, 1500), "games/rage": (200, 2500)}
"""For each kind, how many records there are, and the bytes in each."""

_RUNS = 200


def kept(kind: str) -> Kept[str]:
    return Kept(str, kind, title=lambda text: text[:20])


def fill(share: int) -> None:
    for kind, (count, size) in YEAR.items():
        for number in range(count // share):
            kept(kind).save("x" * size, str(number))


def save() -> None:
    kept("games/rage").update(lambda text: f"{time.time_ns()}{text}"[:2500], "0", default="")


JOBS: dict[str, Callable[[], object]] = {
    "a save": save,
    "a list of games": lambda: draw(KeptList(kept("games/rage").entries).page()),
    "the list of all work": lambda: draw(KeptList(everything).page()),
}


def milliseconds(job: Callable[[], object], home: Path) -> float:
    os.environ["CARDKIT_HOME"] = str(home)
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def main() -> None:
    with TemporaryDirectory() as folder:
        homes = {share: Path(folder, str(share)) for share in (10, 1)}
        for share, home in homes.items():
            os.environ["CARDKIT_HOME"] = str(home)
            fill(share)
        for name, job in JOBS.items():
            runs = [[milliseconds(job, home) for home in homes.values()] for _ in range(_RUNS)]
            tenth, year = map(median, zip(*runs, strict=True))
            print(f"{name}: a tenth {tenth:.2f} ms, a year {year:.2f} ms, ratio {year / tenth:.2f}")


if __name__ == "__main__":
    main()
