"""Click to repaint at an 11-player table in JupyterLab, beside a bare ipywidgets button.

Run ``python -m benchmarks.repaint``. It needs the test dependencies and Chromium.
"""

from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator

from tests.browser.chromium import chromium
from tests.browser.lab import Lab, jupyter_lab
from tests.browser.playing import SUGGESTED, button

RUNS = 2
CLICKS = 22
LOOKING_MS = 400
START = """
from cardkit import bots, rage
from cardkit.widgets import Table

def table_in_round(number):
    game, bot = rage.new_game(11, seed=7), bots.make("steady")
    while game.round < number or game.to_act != 0:
        game = game.play(bot(game.view(game.to_act)))
    return Table(game, pace="step")
"""
BARE = """
import ipywidgets

bare = ipywidgets.Button(description="0")
bare.on_click(lambda _: setattr(bare, "description", str(int(bare.description) + 1)))
bare
"""


def timed_click(target: Locator) -> float:
    page = target.page
    target.click()
    page.wait_for_timeout(LOOKING_MS)  # First, because watching the page would slow it down.
    page.wait_for_function("repaintTimes.length")
    return page.evaluate("repaintTimes.pop()")


def one_run(table: Locator) -> list[float]:
    """A person's moves and the bots', each by one click; then back to the start."""
    times = []
    while len(times) < CLICKS and not table.locator(".ck-victory").count():
        times.append(timed_click(table.locator(SUGGESTED).first))
    undo = table.locator("[data-act=undo]")
    while undo.is_enabled():
        times.append(timed_click(undo))
    return times


def main() -> None:
    with chromium() as browser, jupyter_lab() as server, Lab(browser, server) as lab:
        page = lab.cells(START, "table_in_round(1)", "table_in_round(10)", BARE)
        page.add_script_tag(path=Path(__file__).with_suffix(".js"))
        first, last = page.locator(".ck-panel").all()
        cases = {"first round": first, "last round": last, "last round, score sheet open": last}
        times: dict[str, list[float]] = {name: [] for name in ("a bare button", *cases)}
        bare = page.locator(".jp-OutputArea .jupyter-button").last
        for _ in range(RUNS):
            times["a bare button"] += [timed_click(bare) for _ in range(CLICKS)]
            for name, table in cases.items():
                if bool(table.locator(".ck-sheet").count()) != ("sheet" in name):
                    table.locator(".ck-menu > summary").click()
                    timed_click(button(table, "Score sheet"))
                times[name] += one_run(table)
    print(f"{'milliseconds':30} clicks  median  95th percentile  slowest")
    for name, ms in times.items():
        high = quantiles(ms, n=20)[-1]
        print(f"{name:30} {len(ms):6} {median(ms):7.0f} {high:16.0f} {max(ms):8.0f}")
    for other in ("first round", "a bare button"):
        print(f"last round / {other}: {median(times['last round']) / median(times[other]):.2f}")


if __name__ == "__main__":
    main()
