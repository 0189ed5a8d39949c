"""A QR code, drawn in the page itself."""

from itertools import groupby

from markupsafe import Markup

from cardkit.draw.pages import Page


class _Squares(Page, template="qr.svg"):
    """Each of ``runs`` is the x, y and length of a row of dark squares."""

    size: int
    runs: list[tuple[int, int, int]]


def qr_svg(address: str) -> Markup:
    """A QR code as SVG: black on white in every theme, with the margin that scanners need."""
    import segno

    rows = [list(row) for row in segno.make_qr(address, error="m").matrix_iter(border=4)]
    runs = []
    for y, row in enumerate(rows):
        for is_dark, run in groupby(range(len(row)), key=row.__getitem__):
            if is_dark:
                x, *rest = run
                runs.append((x, y, len(rest) + 1))
    return _Squares(len(rows), runs).html
