"""Some plots with words above and below, as one picture: a lab panel in a saved notebook."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from cardkit.plots._figure import INK

_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_SIZE, _LINE, _MARGIN = 20, 29, 16
_LETTER = 0.56  # The width of a wide-ish letter, as a part of the font's size.
_ACROSS, _LEAST_WIDTH = 2, 1000


def poster(above: str, pictures: Sequence[Image.Image], below: Sequence[str]) -> Image.Image:
    rows = [pictures[at : at + _ACROSS] for at in range(0, len(pictures), _ACROSS)]
    width = max([_LEAST_WIDTH, *(sum(each.width for each in row) for row in rows)])
    strips = [[_words([above], width, bold=True)], *rows, [_words(below, width, bold=False)]]
    heights = [max(each.height for each in strip) for strip in strips]
    whole, top = Image.new("RGB", (width, sum(heights)), "white"), 0
    for strip, height in zip(strips, heights, strict=True):
        left = 0
        for each in strip:
            whole.paste(each, (left, top))
            left += each.width
        top += height
    return whole


def _words(paragraphs: Sequence[str], width: int, *, bold: bool) -> Image.Image:
    font = ImageFont.truetype(str(_FONTS / f"DejaVuSans{'-Bold' * bold}.ttf"), _SIZE)
    letters = int((width - 2 * _MARGIN) / (_SIZE * _LETTER * (1.12 if bold else 1)))
    lines = [line for each in paragraphs for line in textwrap.wrap(each, letters)]
    strip = Image.new("RGB", (width, len(lines) * _LINE + 2 * _MARGIN), "white")
    for place, line in enumerate(lines):
        ImageDraw.Draw(strip).text((_MARGIN, _MARGIN + place * _LINE), line, INK, font)
    return strip
