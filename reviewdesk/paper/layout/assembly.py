"""The steps from the rows of all pages to a Paper."""

import re

from msgspec.structs import replace

from reviewdesk.paper.layout.bibliography import Entry, find_entries
from reviewdesk.paper.layout.bookmarks import Bookmark
from reviewdesk.paper.layout.columns import set_columns
from reviewdesk.paper.layout.elements import find_elements, region_of, statement_rows
from reviewdesk.paper.layout.flow import Flow
from reviewdesk.paper.layout.furniture import take_furniture
from reviewdesk.paper.layout.heading_candidates import Heading
from reviewdesk.paper.layout.heading_names import ABSTRACT_NAMES
from reviewdesk.paper.layout.headings import find_headings
from reviewdesk.paper.layout.hyphens import Hyphens
from reviewdesk.paper.layout.measures import Body, measure
from reviewdesk.paper.layout.ocr_type import evened, join_words
from reviewdesk.paper.layout.page_numbers import numbered_pages
from reviewdesk.paper.layout.rulers import Rulers, number_lines, numbers_beside, take_rulers
from reviewdesk.paper.layout.sheet import Row, Sheet
from reviewdesk.paper.layout.title import (
    find_title,
    in_its_case,
    is_cover_sheet,
    repeats_of,
    title_on_cover,
    without_field_name,
)
from reviewdesk.paper.layout.writing import Writer
from reviewdesk.paper.model import Paper
from reviewdesk.paper.parts import Line, LineNumber, OtherRuler, Page, Reference, Section
from reviewdesk.review.geometry import Region

_AFTER_ABSTRACT = re.compile(r"\n(?:Key ?words|Index Terms|CCS Concepts|关键词)", re.IGNORECASE)
_MAX_ABSTRACT = 5_000


def build_paper(pages: list[Page], sheets: list[Sheet], bookmarks: list[Bookmark]) -> Paper:
    sheets = [sheet for sheet in sheets if sheet.rows or sheet.turned]
    if not sheets:
        return Paper(tuple(pages))
    rulers, stamped = take_rulers(sheets)
    for sheet in sheets:
        join_words(sheet)
    body = measure(sheets)
    furniture = take_furniture(sheets, body)
    set_columns(sheets, body)
    flow = Flow({sheet.page: sheet for sheet in sheets}, body)
    by_stamped = numbers_beside(sheets, stamped)
    number_lines(sheets, flow.rows, rulers)

    front = sheets[0]
    has_front = all(page.state == "analysed" for page in pages[: front.page])
    title, repeats, headings = _outline(flow, front if has_front else None, body, bookmarks)
    entries = find_entries(flow.rows, headings, flow.sheets)

    asides = [row for sheet in sheets for row in sheet.rows if row.aside]
    writer = Writer(flow.sheets, Hyphens([row.text for row in flow.rows + asides]))
    for paragraph in flow.paragraphs(*_known_breaks(flow, title, headings, entries)):
        writer.write(paragraph)
    text, placed = writer.text, writer.placed

    beside = {placed[row].start: number for row, number in by_stamped.items() if row in placed}
    other = OtherRuler(
        tuple(beside.get(line.start) for line in writer.lines), _marks(stamped, flow)
    )
    paper = Paper(
        pages=numbered_pages(pages, sheets, furniture),
        text=text,
        banner=_banner(front, furniture, flow) if has_front else "",
        sections=tuple(_section(heading, text, placed) for heading in headings),
        elements=tuple(find_elements(flow, text, placed, {h.rows[0] for h in headings})),
        references=tuple(_reference(entry, text, placed) for entry in entries),
        lines=tuple(writer.lines),
        line_numbers=_marks(rulers, flow),
        other_ruler=other if stamped else None,
        markers=tuple(writer.markers),
        edges=bytes(writer.edges),
    )
    name = in_its_case(_title(paper, [placed[row] for row in title]), title)
    abstract = _abstract(paper, headings, placed, repeats)
    return replace(paper, title=without_field_name(name), abstract=abstract)


def _outline(
    flow: Flow, front: Sheet | None, body: Body, bookmarks: list[Bookmark]
) -> tuple[list[Row], list[Row], list[Heading]]:
    """The title, the rows that repeat it, and the headings."""
    rows = evened(flow.rows, body)
    opening = [row for row in rows if front and row.page == front.page]
    cover = opening if front and is_cover_sheet(front.rows) else []
    title = title_on_cover(cover) or (find_title(front, opening, body) if front else [])
    repeats = repeats_of(title, rows)
    headings = find_headings(rows, {*cover, *title, *repeats}, body, bookmarks)
    real = dict(zip(rows, flow.rows, strict=True))
    for heading in headings:
        heading.rows = [real[row] for row in heading.rows]
    return [real[row] for row in title], [real[row] for row in repeats], headings


def _marks(rulers: Rulers, flow: Flow) -> tuple[LineNumber, ...]:
    return tuple(
        LineNumber(int(mark.text), Region(page, flow.sheets[page].shown(mark.box)))
        for page, found in sorted(rulers.items())
        for ruler in found
        for mark in ruler.marks
    )


def _title(paper: Paper, lines: list[Line]) -> str:
    spans: list[tuple[int, int]] = []
    for line in lines:
        is_next = spans and 0 <= line.start - spans[-1][1] <= 1
        spans.append((spans.pop()[0] if is_next else line.start, line.end))
    return " ".join(paper.passage(*span).quote for span in spans).rstrip("*∗†‡⋆ ")


def _known_breaks(
    flow: Flow, title: list[Row], headings: list[Heading], entries: list[Entry]
) -> tuple[set[Row], set[Row]]:
    """The rows that surely start a paragraph, and those that surely do not."""
    following = dict(zip(flow.rows, flow.rows[1:], strict=False))
    blocks = ([title] if title else []) + [entry.rows for entry in entries]
    blocks += [heading.rows for heading in headings if heading.end is None]
    starts = {rows[0] for rows in blocks} | {heading.rows[0] for heading in headings}
    starts |= {following[rows[-1]] for rows in blocks if rows[-1] in following}
    return starts | set(statement_rows(flow)), {row for rows in blocks for row in rows[1:]}


def _section(heading: Heading, text: str, placed: dict[Row, Line]) -> Section:
    start = placed[heading.rows[0]].start
    last = placed[heading.rows[-1]]
    before = sum(len(row.text) + 1 for row in heading.rows[:-1])
    end = last.end if heading.end is None else last.start + heading.end - before
    words = " ".join(text[start + heading.start : end].split()).rstrip(".:")
    if all(len(word) == 1 for word in words.split()):  # letter-spaced
        words = words.replace(" ", "")
    region = region_of(heading.rows, placed)
    return Section(words, heading.number, heading.level, start, region, heading.appendix)


def _reference(entry: Entry, text: str, placed: dict[Row, Line]) -> Reference:
    start, end = placed[entry.rows[0]].start, placed[entry.rows[-1]].end
    words = " ".join(text[start + entry.label_length : end].split())
    return Reference(entry.label, words, region_of(entry.rows, placed), start, end)


def _banner(sheet: Sheet, furniture: dict[int, list[Row]], flow: Flow) -> str:
    floating = {row for item in flow.floats for row in item.caption.rows + item.rows}
    notes = [row for row in sheet.rows if row.aside and row not in floating]
    rows = sorted(furniture[sheet.page], key=lambda row: (row.turn, round(row.baseline), row.left))
    return " ".join(row.text for row in rows + notes)


def _abstract(
    paper: Paper, headings: list[Heading], placed: dict[Row, Line], title_again: list[Row]
) -> str:
    """Under its heading; or without one, the first long paragraph before any section."""
    starts = [placed[heading.rows[0]].start for heading in headings] + [len(paper.text)]
    for index, heading in enumerate(headings):
        if heading.name in ABSTRACT_NAMES or (heading.name == "summary" and not index):
            start = starts[index] + (heading.end or len(heading.rows[0].text))
            ends = (
                at
                for at, other in zip(starts[index + 1 :], headings[index + 1 :], strict=False)
                if other.level == 1
            )
            end = min(next(ends, len(paper.text)), start + _MAX_ABSTRACT)
            end = min([end, *(at for row in title_again if (at := placed[row].start) > start)])
            if keywords := _AFTER_ABSTRACT.search(paper.text, start, end):
                end = keywords.start()
            lines = [line for line in paper.lines_in(start, end) if not line.aside]
            return paper.passage(start, lines[-1].end).quote.lstrip(".:—–- ") if lines else ""
    opening = paper.text[: min(starts[0], 2 * _MAX_ABSTRACT)].split("\n")
    return next((text for text in opening if len(text) > 400 and text.count(". ") > 1), "")
