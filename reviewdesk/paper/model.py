"""An analysed paper: its text in reading order, and where on its pages each character stands."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from reviewdesk.paper.hidden.finding import HiddenText
from reviewdesk.paper.origin import Origin
from reviewdesk.paper.parts import (
    Element,
    Line,
    LineNumber,
    OtherRuler,
    Page,
    Passage,
    Reference,
    Section,
)
from reviewdesk.review.geometry import Box, Region
from reviewdesk.review.page_numbering import PageNumbering
from reviewdesk.text.folding import FoldedText
from reviewdesk.text.spans import Span

__all__ = ["Element", "Page", "Paper", "Passage", "Reference", "Section", "Span"]

_MAX_LABEL = 40
_START, _END = attrgetter("start"), attrgetter("end")


class Paper(Struct, frozen=True, eq=False, dict=True):
    """Offsets hold for one Paper only: a later one from the same analysis has its own.

    Floats and footnotes follow the paragraph that they interrupt, so no sentence is ever split.
    """

    pages: tuple[Page, ...]
    title: str = ""
    text: str = ""
    abstract: str = ""
    banner: str = ""
    """The first page's running head, foot, stamps and footnotes."""
    sections: tuple[Section, ...] = ()
    elements: tuple[Element, ...] = ()
    references: tuple[Reference, ...] = ()
    lines: tuple[Line, ...] = ()
    line_numbers: tuple[LineNumber, ...] = ()
    other_ruler: OtherRuler | None = None
    markers: tuple[Span, ...] = ()
    """Superscript citations and footnote marks, which quotes and searches pass over."""
    edges: bytes = b""
    """Two 32-bit floats a character: its least and greatest coordinate along its line."""
    hidden: tuple[HiddenText, ...] | None = None
    """None until the scan for hidden text has ended."""
    numbering: PageNumbering | None = None
    """A review's own, once it has been applied."""
    origin: Origin = Origin()
    file_author: str = ""
    """Whom the file's properties name as its author."""
    may_be_annotated: bool = True
    """False once every page is known to have nothing on it but links."""

    def __repr__(self) -> str:
        return f"<Paper of {len(self.pages)} pages>"  # never confidential text in a traceback

    @property
    def has_text(self) -> bool:
        return bool(self.text)

    @property
    def is_complete(self) -> bool:
        """Whether every page was read, so that what is not found is really not there."""
        return all(page.state == "analysed" for page in self.pages)

    @cached_property
    def folded(self) -> FoldedText:
        letters = list(self.text)
        for start, end in self.markers:
            letters[start:end] = " " * (end - start)
        return FoldedText("".join(letters))

    @cached_property
    def folded_with_markers(self) -> FoldedText:
        return FoldedText(self.text)

    @cached_property
    def by_other_ruler(self) -> "Paper | None":
        """The same paper with its two numberings of lines exchanged, if it has two."""
        if (other := self.other_ruler) is None:
            return None
        lines = zip(self.lines, other.numbers, strict=True)
        return replace(
            self,
            lines=tuple(replace(line, number=number) for line, number in lines),
            line_numbers=other.marks,
            other_ruler=OtherRuler(tuple(line.number for line in self.lines), self.line_numbers),
        )

    @property
    def numberings(self) -> "tuple[Paper, ...]":
        """The paper under each numbering of its lines, the one that is cited first."""
        return (self, self.by_other_ruler) if self.by_other_ruler else (self,)

    def lines_on(self, page: int) -> Sequence[Line]:
        return self._lines_by_page.get(page, ())

    def lines_in(self, start: int, end: int) -> Sequence[Line]:
        first = bisect_right(self.lines, start, key=_END)
        return self.lines[first : bisect_left(self.lines, end, key=_START)] if start < end else ()

    def page_text(self, page: int) -> str:
        spans = self._joined(Span(line.start, line.end) for line in self.lines_on(page))
        return "\n".join(self.text[start:end] for start, end in spans)

    def regions(self, start: int, end: int) -> list[Region]:
        """One for each line of the selection, without the floats that its quote leaves out."""
        regions = []
        for line in self._quoted_lines(start, end):
            edges = self._edges[2 * max(start, line.start) : 2 * min(end, line.end)]
            low, high, box = min(edges), max(edges), line.box
            if line.turn % 2:
                regions.append(Region(line.page, Box(box.left, low, box.right, high)))
            else:
                regions.append(Region(line.page, Box(low, box.top, high, box.bottom)))
        return regions

    def offset_at(self, page: int, x: float, y: float, nearest: bool = False) -> int | None:
        """The character under a point. With `nearest`, the closest gap between two, for a drag."""
        lines = [line for line in self.lines_on(page) if nearest or line.box.contains(x, y)]
        if not lines:
            return None
        line = min(lines, key=lambda line: _distance(line, x, y))
        along, edges = y if line.turn % 2 else x, self._edges
        offset = min(
            range(line.start, line.end),
            key=lambda at: max(edges[2 * at] - along, along - edges[2 * at + 1]),
        )
        return offset + (nearest and (along > self._middle(offset)) == (line.turn < 2))

    def spans_in(self, regions: Iterable[Region]) -> list[Span]:
        """Each unbroken stretch of text under the boxes, in reading order."""
        spans = []
        for page, box in regions:
            for line in self.lines_on(page):
                if line.box.overlaps(box) and (span := self._covered(line, box)):
                    spans.append(span)
        return self._joined(sorted(spans))

    def span_in(self, regions: Iterable[Region]) -> Span | None:
        """From the first character under the boxes to the last."""
        spans = self.spans_in(regions)
        return Span(spans[0].start, spans[-1].end) if spans else None

    def word_at(self, offset: int) -> Span:
        """From a space, the next word: `word_at(end).end` extends a selection."""
        from reviewdesk.text.words import word_at  # slow to load, and of no use to a worker

        return word_at(self.text, offset)

    def word_before(self, offset: int) -> Span:
        from reviewdesk.text.words import word_before

        return word_before(self.text, offset)

    def sentence_at(self, offset: int) -> Span:
        """From a space, the next sentence: `sentence_at(end).end` extends a selection."""
        from reviewdesk.text.sentences import sentence_at

        return sentence_at(self.text, offset)

    def sentence_before(self, offset: int) -> Span:
        return self.sentence_at(self.word_before(offset).start)

    def section_at(self, offset: int) -> Section | None:
        index = bisect_right(self.sections, offset, key=_START)
        return self.sections[index - 1] if index else None

    def passage(self, start: int, end: int) -> Passage:
        """The text between two offsets, as a quotation with its locator."""
        start, end = sorted(max(0, min(at, len(self.text))) for at in (start, end))
        lines = self._quoted_lines(start, end)
        quote = self._quote(lines, start, end)
        lines = lines or self.lines[bisect_right(self.lines, start, key=_END) :][:1]
        lines = lines or self.lines[-1:]
        first, last = (lines[0].page, lines[-1].page) if lines else (0, 0)
        numbered = [line for line in lines if line.number is not None]
        if self.by_other_ruler and not (numbered or self._has_numbers(first)):
            lines = self.by_other_ruler._quoted_lines(start, end) or lines
            numbered = [line for line in lines if line.number is not None]
        numbered = numbered if self.origin.has_sure_lines(last) else []
        numbers = [line.number for line in numbered if line.number is not None]
        place = self._line_range(numbered) if numbered else self._place(start, lines)
        pages = f"p. {self.pages[first].label}"
        if last > first:
            pages = f"p{pages}–{self.pages[last].label}"
        section = next(iter(self._sections_around(start)), None)
        if section and not (place or self.origin.has_sure_page(first)):
            place = " ".join(section.label.split()[:5])
        return Passage(
            start=start,
            end=end,
            page=first,
            last_page=last,
            lines=(numbers[0], numbers[-1]) if numbers else None,
            section=section.title if section else "",
            quote=quote,
            locator=self.origin.locator(first, last, pages, place),
        )

    @cached_property
    def _edges(self) -> "memoryview[float]":
        return memoryview(self.edges).cast("f")

    @cached_property
    def _lines_by_page(self) -> dict[int, list[Line]]:
        lines = defaultdict(list)
        for line in self.lines:
            lines[line.page].append(line)
        return lines

    def _has_numbers(self, page: int) -> bool:
        return any(line.number is not None for line in self.lines_on(page))

    def _middle(self, offset: int) -> float:
        return (self._edges[2 * offset] + self._edges[2 * offset + 1]) / 2

    def _covered(self, line: Line, box: Box) -> Span | None:
        across, along = (box.top, box.bottom), (box.left, box.right)
        own = (line.box.top, line.box.bottom)
        if line.turn % 2:
            across, along, own = along, across, (line.box.left, line.box.right)
        shared = min(across[1], own[1]) - max(across[0], own[0])
        if shared < 0.55 * min(across[1] - across[0], own[1] - own[0]):
            return None
        inside = [
            at
            for at in range(line.start, line.end)
            if along[0] <= self._middle(at) <= along[1] and self.text[at] != " "
        ]
        return Span(inside[0], inside[-1] + 1) if inside else None

    def _joined(self, spans: Iterable[Span]) -> list[Span]:
        joined: list[Span] = []
        for start, end in spans:
            if joined and start <= joined[-1].end + 1:
                joined[-1] = Span(joined[-1].start, max(end, joined[-1].end))
            else:
                joined.append(Span(start, end))
        return joined

    def _quoted_lines(self, start: int, end: int) -> Sequence[Line]:
        lines = self.lines_in(start, end)
        if lines and not lines[0].aside and not lines[-1].aside:
            return [line for line in lines if not line.aside]
        return lines

    def _quote(self, lines: Sequence[Line], start: int, end: int) -> str:
        kept = []
        for at, stop in self._joined(Span(max(start, n.start), min(end, n.end)) for n in lines):
            first = bisect_right(self.markers, at, key=_END)
            for marker in self.markers[first : bisect_left(self.markers, stop, key=_START)]:
                kept.append(self.text[at : marker.start])
                at = marker.end
            kept += self.text[at:stop], " "
        return " ".join("".join(kept).split())

    @staticmethod
    def _line_range(lines: Sequence[Line]) -> str:
        first, last = lines[0], lines[-1]
        numbers = f"L{first.number}"
        # Numbers start again in the next column of a shared ruler, and in some papers on each page.
        if (last.number or 0) > (first.number or 0):
            numbers += f"–{last.number}"
        return f"{numbers}, {first.column} column" if first.column else numbers

    def _place(self, start: int, lines: Sequence[Line]) -> str:
        if lines and lines[0].aside:
            for element in self.elements:
                if element.start <= start < element.end:
                    return element.label
        # Some headings are whole sentences; the section around them makes a better locator.
        labels = (section.label for section in self._sections_around(start))
        return next((label for label in labels if len(label) <= _MAX_LABEL), "")

    def _sections_around(self, offset: int) -> list[Section]:
        """From the inside out. A numbered one is easier to find than a paragraph's head in it."""
        around: list[Section] = []
        for section in reversed(self.sections[: bisect_right(self.sections, offset, key=_START)]):
            if not around or section.level < around[-1].level:
                around.append(section)
        if around and around[-1].heading.casefold() == "abstract" and self.abstract:
            # An introduction may follow it without a heading.
            lines = self.lines_in(around[-1].start, offset)
            if sum(n.end - n.start for n in lines if not n.aside) > len(self.abstract) + 300:
                return []
        return [section for section in around if section.number] or around


def _distance(line: Line, x: float, y: float) -> float:
    """Being level with a line counts for more than being near its end."""
    box = line.box
    along, across = max(box.left - x, x - box.right), max(box.top - y, y - box.bottom)
    if line.turn % 2:
        along, across = across, along
    return max(along, 0) + (6 * across if across > 0 else across / 100)
