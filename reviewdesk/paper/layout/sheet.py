"""One page while it is being laid out."""

import struct
from copy import copy
from typing import Self

from msgspec import Struct

from reviewdesk.review.geometry import Box


def packed(numbers: list[float]) -> bytes:
    """Four bytes each; as Python's floats, a paper's would take ten megabytes."""
    return struct.pack(f"{len(numbers)}f", *numbers)


class Row(Struct, array_like=True, eq=False, gc=False):
    """Text on one baseline: first a stretch without wide gaps, later a whole printed line.

    Coordinates are those of the page turned so that the text is upright.
    """

    text: str
    edges: bytes
    """The left and right of each character, as by `packed`."""
    left: float
    right: float
    baseline: float
    size: float
    turn: int
    """Quarter turns clockwise from upright, or ASKEW."""
    bold: int
    """How many characters at the start are bold."""
    italic: int
    font: str
    mostly_bold: bool
    raised: list[tuple[int, int]]
    gaps: list[int] = []
    """Where text starts again after a wide gap."""
    page: int = 0
    column: int = 0
    """From the left; SPANNING across a gutter."""
    number: int | None = None
    shared_ruler: bool = False
    aside: bool = False
    cased: str = ""
    """Of a row in small capitals: its letters, the smaller ones in lower case."""
    lowered: list[tuple[int, int]] = []
    stacked: list[int] = []
    """Where the parts of a fraction start, and scripts that have scripts."""

    @property
    def top(self) -> float:
        return self.baseline - 0.85 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.25 * self.size

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)

    @property
    def is_bold(self) -> bool:
        return self.bold >= len(self.text) - 1 and self.bold > 0

    @property
    def is_italic(self) -> bool:
        return self.italic >= len(self.text) - 1 and self.italic > 0

    def sides_of(self, index: int) -> tuple[float, float]:
        """The left and right of a character."""
        return struct.unpack_from("2f", self.edges, 8 * index)

    def gap_before(self, index: int) -> float:
        """The width of the space before a character."""
        return self.sides_of(index)[0] - self.sides_of(index - 2)[1] if index > 1 else 0

    def shares_width(self, other: "Row | Box") -> bool:
        return self.left < other.right and other.left < self.right

    def extend(self, other: Self) -> None:
        """Append what stands further right on the same line."""
        length = len(self.text)
        if other.left - self.right > 0.1 * self.size:
            if other.left - self.right > 0.92 * self.size:
                self.gaps.append(length + 1)
            self.text += " "
            self.edges += packed([self.right, other.left])
        start = len(self.text)
        if self.bold == length and other.bold:
            self.bold = start + other.bold
        if self.italic == length and other.italic:
            self.italic = start + other.italic
        if len(other.text) > length:
            self.baseline, self.size, self.font = other.baseline, other.size, other.font
            self.mostly_bold = other.mostly_bold
        self._take_places(other, start)
        self.text += other.text
        self.cased += other.cased
        self.edges += other.edges
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)

    def prepend(self, initial: Self) -> None:
        """Start with a drop capital."""
        rest = copy(self)
        self.raised, self.lowered, self.stacked, self.gaps = [], [], [], []
        self._take_places(rest, 1)
        self.text = initial.text + self.text
        self.edges = packed([initial.left, self.left]) + self.edges
        self.left = initial.left

    def _take_places(self, other: Self, start: int) -> None:
        if other.raised or other.lowered or other.stacked or other.gaps:
            self.raised += [(a + start, b + start) for a, b in other.raised]
            self.lowered += [(a + start, b + start) for a, b in other.lowered]
            self.stacked += [at + start for at in other.stacked]
            self.gaps += [gap + start for gap in other.gaps]


ASKEW = -1
SPANNING = -1


class Sheet(Struct, array_like=True, eq=False):
    """Its own measures and its graphics are turned so that most of its text is upright."""

    page: int
    width: float
    height: float
    turn: int
    rows: list[Row]
    turned: list[Row]
    """The rows that run in another direction than most."""
    graphics: list[Box]
    columns: list[tuple[float, float]] = []
    """The left and right edge of each."""
    is_annotated: bool = True

    def bounds(self, row: Row) -> tuple[float, float]:
        """The edges of the column, or columns, that a row stands in."""
        if row.column == SPANNING:
            return self.columns[0][0], self.columns[-1][1]
        return self.columns[row.column]

    def shown(self, box: Box, turn: int | None = None) -> Box:
        """A box of upright text, back on the page as it is shown."""
        if not self.turn and not turn:
            return box
        width, height = (self.height, self.width) if self.turn % 2 else (self.width, self.height)
        turn = self.turn if turn is None else turn
        if turn % 2:
            width, height = height, width
        return upright(box, -turn % 4, width, height)

    def box_of(self, row: Row) -> Box:
        """Where a row stands on the sheet, even one that runs in another direction."""
        width, height = (self.height, self.width) if self.turn % 2 else (self.width, self.height)
        return upright(self.shown(row.box, max(row.turn, 0)), self.turn, width, height)


def upright(box: Box, turn: int, width: float, height: float) -> Box:
    """A box on a page of this size, once the page is turned back by so many quarters."""
    left, top, right, bottom = box
    if turn == 1:
        return Box(top, width - right, bottom, width - left)
    if turn == 2:
        return Box(width - right, height - bottom, width - left, height - top)
    if turn == 3:
        return Box(height - bottom, left, height - top, right)
    return box
