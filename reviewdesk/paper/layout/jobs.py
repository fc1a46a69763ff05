"""What `analysis` asks of its worker."""

from collections import Counter
from functools import partial

import msgspec
import pypdfium2
import pypdfium2.raw as pdfium

from reviewdesk.paper.layout.assembly import build_paper
from reviewdesk.paper.layout.glyph_names import named_glyphs
from reviewdesk.paper.layout.glyphs import PageGlyphs
from reviewdesk.paper.layout.graphics import graphics_on, merged
from reviewdesk.paper.layout.revisions import new_text
from reviewdesk.paper.layout.rows import rows_of
from reviewdesk.paper.layout.sheet import ASKEW, Row, Sheet, upright
from reviewdesk.paper.loaded_page import loaded_page
from reviewdesk.paper.open_pdf import OpenPdf
from reviewdesk.paper.parts import Page, PageState

_MAX_BOOKMARKS = 5_000
_MAX_AUTHOR = 500


def survey(pdf: OpenPdf) -> tuple[int, bool]:
    """The number of pages, and whether it takes a password to read them."""
    encrypted = pdfium.FPDF_GetSecurityHandlerRevision(pdf.document) != -1
    return len(pdf.document), encrypted and bool(pdf.password)


def read_page(pdf: OpenPdf, index: int, unseen: frozenset[int]) -> bytes:
    text_page = loaded_page(pdf, index)
    glyphs = PageGlyphs(text_page, partial(named_glyphs, pdf, index))
    graphics = graphics_on(text_page)
    rows = list(rows_of(new_text(glyphs.runs(unseen), graphics)))
    rows = [row for row in rows if _is_on_page(row, glyphs.width, glyphs.height)]
    turns: Counter[int] = Counter({0: 1})
    for row in rows:
        row.page = index
        turns[row.turn] += len(row.text) * (row.turn != ASKEW)
    turn, width, height = turns.most_common(1)[0][0], glyphs.width, glyphs.height
    graphics = [upright(box, turn, width, height) for box in merged(graphics)]
    if turn % 2:
        width, height = height, width
    level = [row for row in rows if row.turn == turn]
    turned = [row for row in rows if row.turn != turn]
    sheet = Sheet(index, width, height, turn, level, turned, graphics)
    kinds = text_page.annotations.values()
    sheet.is_annotated = any(kind != pdfium.FPDF_ANNOT_LINK for kind in kinds)
    return msgspec.msgpack.encode(sheet)


def assemble(pdf: OpenPdf, read: dict[int, bytes | None]) -> bytes:
    """The Paper of the pages read so far; None stands for one that failed."""
    document = pdf.document
    sheets = [msgspec.msgpack.decode(blob, type=Sheet) for _, blob in sorted(read.items()) if blob]
    pages = []
    for index, label in enumerate(_labels(document)):
        state: PageState = "analysed" if read.get(index) else "failed"
        size = pdfium.FS_SIZEF(612, 792)  # stands if the page is too damaged to have a size
        pdfium.FPDF_GetPageSizeByIndexF(document, index, size)
        pages.append(Page(size.width, size.height, label, state if index in read else "waiting"))
    paper = build_paper(pages, sheets, _bookmarks(document))
    is_annotated = len(sheets) < len(pages) or any(sheet.is_annotated for sheet in sheets)
    paper = msgspec.structs.replace(
        paper, file_author=_author(document), may_be_annotated=is_annotated
    )
    return msgspec.msgpack.encode(paper)


def _author(document: pypdfium2.PdfDocument) -> str:
    try:
        return str(document.get_metadata_value("Author")).strip()[:_MAX_AUTHOR]
    except UnicodeError:
        return ""


def _is_on_page(row: Row, width: float, height: float) -> bool:
    if row.turn in (1, 3):
        width, height = height, width
    return row.left < width and row.right > 0 and row.top < height and row.bottom > 0


def _labels(document: pypdfium2.PdfDocument) -> list[str]:
    """The PDF's own, unless they fail to tell the pages apart, as after a merge of files."""
    positions = [str(index + 1) for index in range(len(document))]
    try:
        labels = [document.get_page_label(index).strip() for index in range(len(document))]
    except UnicodeError:
        return positions
    usable = all(label.isalnum() and len(label) <= 8 for label in labels)
    return labels if usable and len(set(labels)) == len(labels) else positions


def _bookmarks(document: pypdfium2.PdfDocument) -> list[tuple[str, int, int | None]]:
    """The title, level and page of each."""
    found = []
    try:
        for _, bookmark in zip(range(_MAX_BOOKMARKS), document.get_toc(), strict=False):
            destination = bookmark.get_dest()
            page = destination.get_index() if destination else None
            found.append((bookmark.get_title(), bookmark.level + 1, page))
    except (UnicodeError, pypdfium2.PdfiumError):
        pass  # the headings are also found without them
    return found
