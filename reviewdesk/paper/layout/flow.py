"""All the rows of a paper in reading order, with floats and footnotes kept apart."""

from collections.abc import Iterator

from msgspec import Struct

from reviewdesk.paper.layout.columns import reading_order
from reviewdesk.paper.layout.floats import Float, find_floats
from reviewdesk.paper.layout.footnotes import mark_footnotes, mark_interruptions
from reviewdesk.paper.layout.heading_forms import could_head_a_section
from reviewdesk.paper.layout.measures import Body, ends_sentence
from reviewdesk.paper.layout.paragraphs import starts_paragraph
from reviewdesk.paper.layout.sheet import SPANNING, Row, Sheet


class Flow(Struct):
    sheets: dict[int, Sheet]
    body: Body
    rows: list[Row] = []
    """The running text."""
    floats: list[Float] = []
    _sequence: list[Row | Float] = []

    def __post_init__(self) -> None:
        found = {page: find_floats(sheet, self.body) for page, sheet in self.sheets.items()}
        shown = {
            item.caption.label[:2]
            for floats in found.values()
            for item in floats
            if item.has_content
        }
        for position, (page, sheet) in enumerate(self.sheets.items()):
            floats = [item for item in found[page] if not self._is_mention(item, shown)]
            self._add(sheet, floats, is_first=position == 0)
        rows = [item for item in self._sequence if isinstance(item, Row)]
        mark_interruptions([row for row in rows if not row.aside], self.body)
        self.rows = [row for row in rows if not row.aside]

    def paragraphs(self, starts: set[Row], joins: set[Row]) -> Iterator[list[Row]]:
        """One begins at each of `starts` and at none of `joins`. Asides wait for its end."""
        paragraph: list[Row] = []
        waiting: list[list[Row]] = []
        note: list[Row] = []
        for item in self._sequence:
            if isinstance(item, Float):
                waiting += item.caption.rows, *_cells(item.rows)
            elif item.aside:
                if (
                    note
                    and note[-1].turn == item.turn
                    and note[-1].page == item.page
                    and not self._breaks(note[-1], item)
                ):
                    note.append(item)
                else:
                    waiting.append(note := [item])
            else:
                note = []
                if (
                    not paragraph
                    or item in starts
                    or (item not in joins and self._breaks(paragraph[-1], item))
                ):
                    yield from filter(None, [paragraph, *waiting])
                    paragraph, waiting = [], []
                paragraph.append(item)
        yield from filter(None, [paragraph, *waiting])

    def _breaks(self, last: Row, row: Row) -> bool:
        return starts_paragraph(last, row, self.sheets, self.body)

    def _is_mention(self, item: Float, shown: set[tuple[str, str]]) -> bool:
        """A sentence may end with "Figure 3." at the top of a column, where a caption could be."""
        head = item.caption.rows[0]
        plain = self.body.has_size(head) and not head.bold
        return plain and not item.has_content and item.caption.label[:2] in shown

    def _add(self, sheet: Sheet, floats: list[Float], is_first: bool) -> None:
        in_margin = [row for row in sheet.rows if row.aside]
        floating = [row for item in floats for row in item.caption.rows + item.rows]
        for row in floating + sheet.turned:
            row.aside = True
        rows = [row for row in sheet.rows if not row.aside]
        if is_first:
            self._span_front_matter(sheet, rows)
        rows = _with_drop_capitals(reading_order(rows), self.body)
        mark_footnotes(sheet, rows, self.body, is_first)
        floating += self._take_rest_of_caption(rows)
        taken = set(floating)
        strays = [row for row in in_margin + sheet.turned if row not in taken]
        sheet.rows = rows + [row for row in floating + strays if row.turn == sheet.turn]
        items: list[Row | Float] = [*rows]
        for item in floats:
            head = item.caption.rows[0]
            later = (i for i, row in enumerate(items) if _follows(row, head))
            items.insert(next(later, len(items)), item)
        self._sequence += [*items, *strays]
        self.floats += floats

    def _take_rest_of_caption(self, rows: list[Row]) -> list[Row]:
        """A long legend may run on at the top of the next page."""
        item = self._sequence[-1] if self._sequence else None
        if not isinstance(item, Float) or not rows:
            return []
        caption = item.caption.rows
        last = caption[-1]
        before = (row for row in reversed(self._sequence) if isinstance(row, Row) and not row.aside)
        text = next(before, None)
        text_waits = (
            text and not ends_sentence(text) and self.body.has_size(rows[0]) and not text.is_bold
        )
        if (
            ends_sentence(last)
            or text_waits
            or len(caption) < 2
            or item.box.bottom > last.bottom + 1
        ):
            return []
        count = len(caption)
        while rows and not self._breaks(caption[-1], rows[0]):
            rows[0].aside = True
            caption.append(rows.pop(0))
        return caption[count:]

    def _span_front_matter(self, sheet: Sheet, rows: list[Row]) -> None:
        """Authors stand side by side above the columns, but are no part of them."""
        tops = [
            row.top
            for row in rows
            if row.column != SPANNING
            and (
                could_head_a_section(row, self.body)
                or (
                    row.width > 0.8 * (sheet.bounds(row)[1] - sheet.bounds(row)[0])
                    and len(row.text) > 30
                    and row.size < 1.07 * self.body.size
                    and "@" not in row.text
                )
            )
        ]
        for row in rows:
            if tops and row.baseline < min(tops) - 2 * self.body.leading:
                row.column = SPANNING


def _follows(item: Row | Float, head: Row) -> bool:
    row = item if isinstance(item, Row) else item.caption.rows[0]
    if SPANNING in (row.column, head.column) or row.column == head.column:
        return row.baseline > head.baseline
    return row.column > head.column


def _with_drop_capitals(rows: list[Row], body: Body) -> list[Row]:
    """A large initial stands on its second or third line, but belongs to the first."""
    for initial in [row for row in rows if len(row.text) == 1 and row.size > 1.8 * body.size]:
        beside = (
            row
            for row in rows
            if initial.size > 1.8 * row.size
            and initial.top < row.baseline < initial.baseline - 1
            and -2 < row.left - initial.right < row.size
        )
        if first := next(beside, None):
            rows.remove(initial)
            first.prepend(initial)
    return rows


def _cells(rows: list[Row]) -> list[list[Row]]:
    """One paragraph a table row or label, unless a cell's sentence runs on."""
    cells: list[list[Row]] = []
    for row in rows:
        last = cells[-1][-1] if cells else None
        if (
            last
            and last.turn == row.turn
            and last.shares_width(row)
            and 0 < row.baseline - last.baseline < 1.5 * row.size
            and (row.text[0].islower() or not (row.gaps or last.gaps))
        ):
            cells[-1].append(row)
        else:
            cells.append([row])
    return cells
