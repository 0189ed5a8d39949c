"""Laying out a still. SVG has no layout of its own, so blocks of marks are put in rows here."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from cardkit.core.scene import Face


@dataclass(frozen=True, slots=True)
class Box:
    kind: ClassVar[str] = "box"
    x: int
    y: int
    width: int
    height: int
    fill: str
    edge: str


@dataclass(frozen=True, slots=True)
class Words:
    kind: ClassVar[str] = "words"
    x: int
    y: int
    text: str
    size: int
    fill: str
    bold: bool
    centred: bool


@dataclass(frozen=True, slots=True)
class Art:
    kind: ClassVar[str] = "card"
    x: int
    y: int
    face: Face | None
    scale: float


@dataclass(frozen=True, slots=True)
class Block:
    width: int = 0
    height: int = 0
    marks: tuple[Box | Words | Art, ...] = ()

    def at(self, x: int, y: int) -> tuple[Box | Words | Art, ...]:
        return tuple(replace(mark, x=mark.x + x, y=mark.y + y) for mark in self.marks)


def words(
    text: str, size: int, fill: str, most: int, *, bold: bool = False, centred: bool = True
) -> Block:
    """Text, wrapped to ``most`` pixels. No font is at hand to measure, so widths are estimates."""
    letter, leading = size * (0.57 if bold else 0.52), round(size * 1.3)
    lines = textwrap.wrap(text, int(most / letter))
    width = round(max(map(len, lines), default=0) * letter)
    marks = (
        Words(width // 2 * centred, row * leading + size, line, size, fill, bold, centred)
        for row, line in enumerate(lines)
    )
    return Block(width, len(lines) * leading, tuple(marks))


def card(face: Face | None, scale: float) -> Block:
    return Block(round(70 * scale), round(100 * scale), (Art(0, 0, face, scale),))


def boxed(block: Block, fill: str, edge: str = "", pad: tuple[int, int] = (10, 5)) -> Block:
    width, height = block.width + 2 * pad[0], block.height + 2 * pad[1]
    return Block(width, height, (Box(0, 0, width, height, fill, edge), *block.at(*pad)))


def column(blocks: Iterable[Block], gap: int, *, centred: bool = True) -> Block:
    filled = [block for block in blocks if block.marks]
    width = max((block.width for block in filled), default=0)
    marks: list[Box | Words | Art] = []
    y = 0
    for block in filled:
        marks += block.at((width - block.width) // 2 * centred, y)
        y += block.height + gap
    return Block(width, max(y - gap, 0), tuple(marks))


def flow(blocks: Iterable[Block], gap: int, most: int, *, centred: bool = True) -> Block:
    """Side by side, in as many rows as it takes to stay within ``most`` pixels."""
    rows: list[list[Block]] = [[]]
    for block in blocks:
        if rows[-1] and sum(each.width + gap for each in rows[-1]) + block.width > most:
            rows.append([])
        if block.marks:
            rows[-1].append(block)
    return column((_row(row, gap) for row in rows), max(gap, 6), centred=centred)


def _row(blocks: Sequence[Block], gap: int) -> Block:
    marks: list[Box | Words | Art] = []
    x = 0
    for block in blocks:
        marks += block.at(x, 0)
        x += block.width + gap
    return Block(x - gap, max((block.height for block in blocks), default=0), tuple(marks))
