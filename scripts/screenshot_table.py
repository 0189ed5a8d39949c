"""Play some Rage in real JupyterLab, and save the README's picture of it.

Run ``python -m scripts.screenshot_table``. It needs the test dependencies and Chromium.
"""

import io

import nbformat
from PIL import Image

from tests.browser.chromium import chromium
from tests.browser.lab import ROOT, Lab, jupyter_lab
from tests.browser.playing import play_until

PICTURE = ROOT / "docs/images/table.png"
CELL = """from cardkit import rage
from cardkit.widgets import Table

Table(rage.new_game(players=4, seed=1189))"""
# Your turn, with three cards down.
MOMENT = ".ck-felt:has(.ck-main .ck-place:nth-child(3)):not(:has(.ck-note)) .ck-hand [data-focus]"


def main() -> None:
    with chromium() as browser, jupyter_lab() as server, Lab(browser, server) as lab:
        notebook = nbformat.read(lab.folder / "rage/play.ipynb", as_version=4)
        notebook.cells = [nbformat.v4.new_code_cell(CELL)]
        nbformat.write(notebook, lab.folder / "Rage.ipynb")
        page = lab.open("Rage.ipynb", width=1100, height=720, reduced_motion="reduce")
        play_until(page.locator(".ck-panel"), MOMENT)
        page.mouse.move(0, 0)
        page.locator(".jp-Cell").first.evaluate("(cell) => cell.scrollIntoView()")
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    shot.quantize(256, Image.Quantize.MEDIANCUT, kmeans=300).save(PICTURE, optimize=True)
    print(f"{PICTURE.relative_to(ROOT)}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
