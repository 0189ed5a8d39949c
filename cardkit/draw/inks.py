"""How each colour looks. Each has a shape of its own, so that no card depends on colour alone."""

from dataclasses import dataclass

from cardkit.core.cards import Colour


@dataclass(frozen=True, slots=True)
class Ink:
    """A colour's paints and symbol.

    ``text`` reads on ``fill``, and ``deep`` on white. ``path`` is 24 wide, centred on 0, 0.
    """

    fill: str
    text: str
    deep: str
    symbol: str
    path: str


INKS = {
    Colour.RED: Ink(
        "#d12b3e",
        "#fff",
        "#a8182a",
        "heart",
        "M0 12C-6 7.5-12 3-12-3.5a6.3 6.3 0 0 1 12-3.2A6.3 6.3 0 0 1 12-3.5C12 3 6 7.5 0 12Z",
    ),
    Colour.ORANGE: Ink(
        "#f7882b", "#351600", "#a34700", "hexagon", "M0-12 10.4-6V6L0 12-10.4 6V-6Z"
    ),
    Colour.YELLOW: Ink(
        "#f8cf2c",
        "#3a2c00",
        "#705500",
        "star",
        "M0-13.5 4.6-6.6 12.8-4.2 7.7 2.5 7.9 11 0 8-7.9 11-7.7 2.5-12.8-4.2-4.6-6.6Z",
    ),
    Colour.GREEN: Ink(
        "#178544",
        "#fff",
        "#0d6531",
        "clover",
        "M-5-5a5.2 5.2 0 1 1 10 0 5.2 5.2 0 1 1 0 10 5.2 5.2 0 1 1-10 0 5.2 5.2 0 1 1 0-10Z",
    ),
    Colour.BLUE: Ink(
        "#1c6dd8",
        "#fff",
        "#1352a8",
        "drop",
        "M0-14C4-9 10-4.5 10 1.5a10 10 0 0 1-20 0C-10-4.5-4-9 0-14Z",
    ),
    Colour.PURPLE: Ink("#8240c8", "#fff", "#622aa0", "diamond", "M0-13 12 0 0 13-12 0Z"),
}
