"""Straight lines over a chance from 0 to 1, for finding where they cross."""

from collections.abc import Mapping

from matplotlib.artist import Artist

from cardkit.plots._figure import GRID, SOFT, Plot, finish, legend, looks, start


def crossing(
    ends: Mapping[str, tuple[float, float]], at: float, title: str, across: str, up: str
) -> Plot:
    """``ends`` gives each line's height at 0 and at 1. Each gets a dot ``at`` this chance."""
    plot, axes = start(title, across, up)
    entries: list[tuple[Artist, str]] = []
    axes.axvline(100 * at, color=SOFT, lw=1)
    for look, (name, (left, right)) in zip(looks(len(ends)), ends.items(), strict=True):
        (line,) = axes.plot([0, 100], [left, right], color=look.colour, ls=look.dashes, lw=2)
        height = left + at * (right - left)
        axes.plot(100 * at, height, look.marker, color=look.colour, markersize=8, clip_on=False)
        entries.append((line, name))
    axes.set_xlim(0, 100)
    axes.xaxis.set_major_formatter("{x:g}%")
    axes.grid(color=GRID)
    legend(plot, entries)
    said = (f"{name} runs from {left:g} to {right:g}." for name, (left, right) in ends.items())
    return finish(plot, f"{up} against {across.lower()}. {' '.join(said)}")
