"""Still pictures, for saved notebooks. The same input gives the same bytes.

SVG has no layout of its own, so a picture is made of blocks of marks, put in rows and columns.
"""

import base64
import textwrap
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from markupsafe import Markup

from cardkit.core.cards import Colour
from cardkit.core.options import Option, RuleSet, differences, options
from cardkit.core.rule import Rule
from cardkit.core.scene import Face, Pile, Player, Scene, Spot
from cardkit.core.tally import ScoreSheet
from cardkit.core.words import counted
from cardkit.draw.inks import INKS
from cardkit.draw.pages import Page
from cardkit.draw.prose import fact_text, other_seats, scene_text, sentences

_WIDTH = 680
_MARGIN = 18
_ROOM = _WIDTH - 2 * _MARGIN

_PLAQUE, _EDGE, _CREAM = "#0b393a", "#0a2f31", "#fffaf0"
_WHITE, _SOFT, _GOLD, _DARK = "#fff", "#c9e4df", "#ffd76a", "#1d2433"


@dataclass(frozen=True, slots=True)
class Outline:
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
    marks: tuple[Outline | Words | Art, ...] = ()

    def at(self, x: int, y: int) -> tuple[Outline | Words | Art, ...]:
        return tuple(replace(mark, x=mark.x + x, y=mark.y + y) for mark in self.marks)


def words(
    text: str, size: int, fill: str, most: int, *, bold: bool = False, centred: bool = True
) -> Block:
    """Text, wrapped to ``most`` pixels. No font is at hand to measure, so widths are estimates."""
    letter, leading = size * (0.57 if bold else 0.52), round(size * 1.3)
    lines = textwrap.wrap(text, int(most / letter))
    width = round(max(map(len, lines), default=0) * letter)
    marks = (
        Words(width // 2 if centred else 0, row * leading + size, line, size, fill, bold, centred)
        for row, line in enumerate(lines)
    )
    return Block(width, len(lines) * leading, tuple(marks))


def card(face: Face | None, scale: float) -> Block:
    return Block(round(70 * scale), round(100 * scale), (Art(0, 0, face, scale),))


def boxed(block: Block, fill: str, edge: str = "", pad: tuple[int, int] = (10, 5)) -> Block:
    width, height = block.width + 2 * pad[0], block.height + 2 * pad[1]
    return Block(width, height, (Outline(0, 0, width, height, fill, edge), *block.at(*pad)))


def column(blocks: Iterable[Block], gap: int, *, centred: bool = True) -> Block:
    filled = [block for block in blocks if block.marks]
    width = max((block.width for block in filled), default=0)
    marks: list[Outline | Words | Art] = []
    y = 0
    for block in filled:
        marks += block.at((width - block.width) // 2 if centred else 0, y)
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
    marks: list[Outline | Words | Art] = []
    x = 0
    for block in blocks:
        marks += block.at(x, 0)
        x += block.width + gap
    return Block(x - gap, max((block.height for block in blocks), default=0), tuple(marks))


class _Svg(Page, template="still.svg"):
    width: int
    height: int
    marks: tuple[Outline | Words | Art, ...]


class _Image(Page, template="image.html"):
    data: str
    alt: str


class PrintedPage(Page, template="printed_page.html"):
    """A whole HTML file, which asks for nothing from the network."""

    title: str
    css: Markup
    body: Page


class RulesTable(Page, template="rules.html"):
    title: str
    rules: RuleSet

    @property
    def options(self) -> Sequence[Option]:
        return options(self.rules)

    @property
    def changed(self) -> Container[str]:
        return differences(self.rules, type(self.rules)())


class SheetTable(Page, template="score_sheet.html"):
    names: Sequence[str]
    sheet: ScoreSheet
    totals: Sequence[int]


class RuleList(Page, template="rulebook.html"):
    rules: Sequence[Rule]


def image(svg: str, alt: str) -> Markup:
    """An SVG as an ``<img>``: the one kind of picture that an untrusted notebook still shows."""
    data = base64.b64encode(svg.replace("\n", "").encode()).decode()
    return _Image(data, " ".join(alt.split())).html


def scene_still(scene: Scene, *, heading: str = "", message: str = "") -> Markup:
    """An ``<img>`` of the table, with a ``heading`` such as a question above it."""
    seats = (_seat(scene.players[seat]) for seat in other_seats(scene))
    mine = scene.players[scene.seat :][:1] if scene.seat is not None else ()
    blocks = [
        _notice(heading),
        words(scene.title, 15, _WHITE, _ROOM, bold=True),
        flow((_pill(fact_text(fact), fact.colour) for fact in scene.facts), 6, _ROOM),
        flow(seats, 28 if any(player.shown for player in scene.players) else 10, _ROOM),
        flow(map(_pile, scene.piles), 30, _ROOM),
        *map(_seat, mine),
        flow((_spot(spot, 0.84) for spot in scene.hand), 5, _ROOM),
        words(scene.prompt, 15, _GOLD, _ROOM, bold=True),
        flow((_pill(each.label, each.colour) for each in scene.choices), 6, _ROOM),
        _notice(message),
    ]
    said = sentences(heading, *scene_text(scene).splitlines(), message)
    return image(_svg(column(blocks, 11), centred=True), said)


def cards_still(faces: Sequence[Face]) -> Markup:
    """An ``<img>`` of a row of cards, no wider than they are."""
    cards = flow((card(face, 0.84) for face in faces), 5, _ROOM, centred=False)
    block = cards if faces else words("No cards", 15, _SOFT, _ROOM)
    svg = _Svg(block.width + 20, block.height + 20, block.at(10, 10))
    return image(svg.html, ", ".join(face.name for face in faces) or "No cards")


def text_still(
    title: str,
    lines: Sequence[str] = (),
    rows: Sequence[tuple[str, Sequence[Face | None]]] = (),
    buttons: Sequence[str] = (),
) -> Markup:
    """The ``<img>`` for a widget with no scene: text, labelled rows of cards, then buttons."""
    blocks = [words(title, 19, _GOLD, _ROOM, bold=True, centred=False)]
    blocks += (words(line, 15, _WHITE, _ROOM, centred=False) for line in lines)
    said = [title, *lines]
    for label, faces in rows:
        blocks.append(words(label, 13, _SOFT, _ROOM, bold=True, centred=False))
        blocks.append(flow((card(face, 0.7) for face in faces), 4, _ROOM, centred=False))
        said.append(f"{label}: {', '.join(face.name for face in faces if face)}")
    blocks.append(flow(map(_pill, buttons), 6, _ROOM, centred=False))
    return image(_svg(column(blocks, 8, centred=False), centred=False), sentences(*said))


def _svg(block: Block, *, centred: bool) -> Markup:
    marks = block.at((_WIDTH - block.width) // 2 if centred else _MARGIN, _MARGIN)
    return _Svg(_WIDTH, block.height + 2 * _MARGIN, marks).html


def _notice(text: str) -> Block:
    return boxed(words(text, 15, _DARK, _ROOM - 28), _CREAM, pad=(14, 8)) if text else Block()


def _pill(text: str, colour: Colour | None = None) -> Block:
    fill, ink = (INKS[colour].fill, INKS[colour].text) if colour else (_PLAQUE, _WHITE)
    return boxed(words(text, 13, ink, _ROOM - 20, bold=True), fill)


def _spot(spot: Spot, scale: float) -> Block:
    art = card(spot.face, scale)
    if spot.winning or spot.picked:
        art = boxed(art, _GOLD, pad=(3, 3))
    return column([art, words(spot.caption, 12, _WHITE, 72)], 3)


def _pile(pile: Pile) -> Block:
    scale = 0.84 if pile.main else 0.7
    if pile.stacked:
        cards = flow((card(spot.face, scale) for spot in pile.spots), -round(48 * scale), _ROOM)
    else:
        cards = flow((_spot(spot, scale) for spot in pile.spots), 8, _ROOM)
    if not pile.spots:
        size = card(None, scale)
        cards = boxed(Block(), _PLAQUE, _EDGE, (size.width // 2, size.height // 2))
    label = words(pile.label, 12, _SOFT, _ROOM, bold=True)
    return column([label, cards, words(pile.note, 12, _SOFT, max(cards.width, 130))], 4)


def _seat(player: Player) -> Block:
    name = f"{player.name} (dealer)" if player.dealer else player.name
    if player.score is not None:
        name += f" · {counted(player.score, 'pt')}"
    facts = " · ".join(map(fact_text, player.facts))
    about = [words(name, 13, _WHITE, 280, bold=True), words(facts, 12, _SOFT, 280)]
    edge = _GOLD if player.to_act else ""
    shown = flow((card(spot.face, 0.56) for spot in player.shown), 2, 290)
    return column([boxed(column(about, 0), _PLAQUE, edge), shown], 5)
