"""Paragraphs of rows, written out as one text that keeps each character's place."""

import re
from struct import iter_unpack

from msgspec.structs import replace

from reviewdesk.paper.layout.hyphens import Hyphens
from reviewdesk.paper.layout.scripts import scripts_of
from reviewdesk.paper.layout.sheet import ASKEW, Row, Sheet, packed
from reviewdesk.paper.parts import Line
from reviewdesk.review.geometry import Box
from reviewdesk.text.ideographs import is_cjk
from reviewdesk.text.spans import Span

_CLOSES = re.compile(r"[,;)]|\.(?:$| [^.])").match
_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org)\S*$")


class Writer:
    def __init__(self, sheets: dict[int, Sheet], hyphens: Hyphens):
        self._sheets, self._hyphens = sheets, hyphens
        self._parts: list[str] = []
        self._length = 0
        self.edges = bytearray()
        self.lines: list[Line] = []
        self.markers: list[Span] = []
        self.placed: dict[Row, Line] = {}

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def write(self, paragraph: list[Row]) -> None:
        if self._parts:
            self._separate("\n")
        for row, following in zip(paragraph, [*paragraph[1:], None], strict=True):
            joint = self._joint(row, following) if following else ""
            self._write_row(row, len(row.text) - (joint is None))
            if joint:
                self._separate(joint)

    def _joint(self, row: Row, following: Row) -> str | None:
        """What stands between two lines; None if the first also loses its hyphen."""
        text, first = row.text, following.text[0]
        address = (
            _ADDRESS.search(text[-200:]) if "/" in text or ":" in text or "www." in text else None
        )
        if address and text[-1] in "/-_:=." and not (text[-1] in "./" and first.isupper()):
            return ""
        if len(text) > 1 and text[-1] in "-–—/" and text[-2] != " ":
            links = ("and ", "or ", "to ") if text[-2].isdigit() else ("and ", "or ")
            if text[-1] == "-" and following.text.startswith(links):  # "pre- and post-"
                return " "
            return "" if text[-1] != "-" or self._hyphens.is_kept(text, following.text) else None
        # A deletion that ends a line parts a word from its punctuation.
        is_cut = text[-1] in "([" or (text[-1].isalnum() and _CLOSES(following.text))
        return "" if is_cut or is_cjk(text[-1]) or is_cjk(first) else " "

    def _separate(self, separator: str) -> None:
        self._parts.append(separator)
        self.edges += self.edges[-4:] * 2
        self._length += 1

    def _write_row(self, row: Row, length: int) -> None:
        start = self._length
        text, marks, flattened = scripts_of(row, length)
        for a, b in marks:
            self.markers.append(Span(start + a, start + b))
        sheet = self._sheets[row.page]
        turn = 0 if row.turn == ASKEW else row.turn
        box = sheet.shown(row.box, turn)
        edges = row.edges[: 8 * length]
        if turn >= 2:
            far = (box.right if turn == 2 else box.bottom) + row.left
            edges = packed([far - x for sides in iter_unpack("2f", edges) for x in sides[::-1]])
        column = ("left", "right")[row.column] if row.shared_ruler else ""
        box = Box._make([round(100 * value) / 100 for value in box])
        line = Line(start, start + length, row.page, box, row.number, column, turn, row.aside)
        if flattened:
            line = replace(line, flattened=tuple(start + at for at in flattened))
        self.lines.append(line)
        self.placed[row] = line
        self._parts.append(text)
        self.edges += edges
        self._length += length
