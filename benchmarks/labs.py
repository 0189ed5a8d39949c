"""How soon each lab panel answers, with no compiled code: `python benchmarks/labs.py`.

With `--site FOLDER`, a site that `cardkit site` has built is also timed, in Chromium at phone size,
from the click on a guess until the first chart is on the page.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

from cardkit import own_trumps, rage
from cardkit.widgets import WinChances, labs

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.clicking import tick

FREE_MISS = rage.Rules(miss_points=0)
HAND = "R2 R14 O7 Y7 Y12 G3 G15 B2 P9 wild"
TURNS = 8

PANELS: dict[str, Callable[[], object]] = {
    "ScoreExplorer, Own Trumps": lambda: labs.ScoreExplorer(own_trumps, guess=False),
    "WhatToBid, 10 cards": lambda: labs.WhatToBid(rage, HAND, "G5", guess=False),
    "OneCardRound, 6 players": lambda: labs.OneCardRound(rage, players=6, guess=False),
    "HouseRules, Rage": lambda: labs.HouseRules(rage, FREE_MISS, guess=False),
    "HouseRules, Rage, 11 players": lambda: labs.HouseRules(rage, FREE_MISS, 11, guess=False),
    "FirstSeat, Own Trumps": lambda: labs.FirstSeat(own_trumps, guess=False),
    "WinChances, 9 rounds left": lambda: WinChances(rage, [11, -4, 10, 12], 9),
}
PAGES = ("score_explorer", "what_to_bid", "house_rules", "own_trumps")


def seconds(step: Callable[[], object]) -> float:
    started = time.process_time()
    step()
    return time.process_time() - started


def in_python() -> None:
    print("| Panel | CPU seconds to the first answer | Longest later step |\n|---|---|---|")
    for name, make in PANELS.items():
        panel = make()  # Once untimed, for the imports and the templates.
        later = max(seconds(lambda panel=panel: tick(panel)) for _ in range(TURNS))
        print(f"| {name} | {seconds(make):.2f} | {later:.2f} |", flush=True)


def on_the_site(folder: Path) -> None:
    from tests.browser.chromium import chromium
    from tests.browser.site import Site, serving

    print("\n| Page | Seconds to each panel's first chart |\n|---|---|")
    with chromium() as browser, serving(folder) as url, Site(browser, url) as site:
        page = site.open(f"labs/{PAGES[-1]}.html", width=390, height=664)
        for name in PAGES:
            site.go(page, f"labs/{name}.html")
            waits = []
            for panel in page.locator(".ck-lab").all():
                if not (button := panel.get_by_role("button", name="Just show me")).count():
                    continue
                button.scroll_into_view_if_needed()
                started = time.perf_counter()
                button.click()
                panel.locator(".ck-chart, .ck-verdict").first.wait_for()
                waits.append(f"{time.perf_counter() - started:.1f}")
                panel.evaluate("panel => panel.querySelector('[data-act=pause]')?.click()")
                page.wait_for_timeout(1000)
            print(f"| {name} | {', '.join(waits)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, metavar="FOLDER")
    folder = parser.parse_args().site
    in_python()
    if folder:
        on_the_site(folder)


if __name__ == "__main__":
    main()
