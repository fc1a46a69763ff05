"""Worker jobs for showing a paper: page sizes, pixels, links and bookmarks."""

import ctypes
import functools
import itertools
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from reviewdesk.paper.open_pdf import OpenPdf
from reviewdesk.paper.pictures import darken, picture_boxes, shown_box
from reviewdesk.paper.priority import give_way
from reviewdesk.paper.rendered import Bookmark, Destination, Link, PageSize, Tile
from reviewdesk.review.geometry import Box

MAX_LINKS = 5_000  # on a page
MAX_BOOKMARKS = 5_000
_LONGEST_SIDE = 14_400  # the most that the PDF standard expects
_LETTER = (612.0, 792.0)


def open_instead(pdf: OpenPdf, path: Path, password: str | None, background: bool) -> OpenPdf:
    """The worker goes on with the PDF that this returns. After a Refusal it keeps the old one."""
    opened = OpenPdf(path, password)
    _page.cache_clear()
    _pictures.cache_clear()
    pdf.document.close()
    if background:
        give_way()
    return opened


def page_sizes(pdf: OpenPdf) -> list[PageSize]:
    """Loads no page, so neither a long paper nor a heavy page delays it."""
    found = []
    size = pdfium.FS_SIZEF()
    for index in range(len(pdf.document)):
        known = pdfium.FPDF_GetPageSizeByIndexF(pdf.document, index, size)
        sound = known and all(1 <= side <= _LONGEST_SIDE for side in (size.width, size.height))
        width, height = (size.width, size.height) if sound else _LETTER
        found.append(PageSize(width, height, _label(pdf, index)))
    return found


def pixels_ahead(pdf: OpenPdf, tile: Tile) -> bytes:
    """They may come too late for the asker, so they are kept for the next call of `pixels`."""
    pdf.drawn = {tile: _draw(pdf, tile)}
    return pdf.drawn[tile]


def pixels(pdf: OpenPdf, tile: Tile) -> bytes:
    """Rows of blue, green, red and a full byte, with no padding."""
    drawn, pdf.drawn = pdf.drawn, {}
    found = drawn.get(tile) or _draw(pdf, tile)
    if tile.is_whole:  # no other tile needs the page, which with a dense plot holds 20 MB
        _page.cache_clear()
    return found


def _draw(pdf: OpenPdf, tile: Tile) -> bytes:
    page = _page(pdf, tile.page)
    buffer = ctypes.create_string_buffer(4 * tile.width * tile.height)
    size = (tile.width, tile.height)
    bitmap = pdfium.FPDFBitmap_CreateEx(*size, pdfium.FPDFBitmap_BGRx, buffer, 4 * tile.width)
    try:
        pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0xFFFFFFFF)
        place = (-tile.x, -tile.y, tile.page_width, tile.page_height)
        pdfium.FPDF_RenderPageBitmap(bitmap, page, *place, tile.turn, pdfium.FPDF_ANNOT)
    finally:
        pdfium.FPDFBitmap_Destroy(bitmap)
    if tile.dark:
        width, height = page.get_size()
        pictures = [box.turned(tile.turn, width, height) for box in _pictures(pdf, tile.page)]
        shown = (height, width) if tile.turn % 2 else (width, height)
        return darken(buffer.raw, tile, pictures, shown)
    return buffer.raw


def links(pdf: OpenPdf, index: int) -> list[Link]:
    page = _page(pdf, index)
    found: list[Link] = []
    at, link, rect = ctypes.c_int(0), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while len(found) < MAX_LINKS and pdfium.FPDFLink_Enumerate(page, at, ctypes.byref(link)):
        leads_to = _destination(pdf, pdfium.FPDFLink_GetDest(pdf.document, link))
        leads_to_outside = None if leads_to else _address(pdf, pdfium.FPDFLink_GetAction(link))
        if (target := leads_to or leads_to_outside) and pdfium.FPDFLink_GetAnnotRect(link, rect):
            box = shown_box(page, Box(rect.left, rect.top, rect.right, rect.bottom))
            found.append(Link(box, target))
    return found


def bookmarks(pdf: OpenPdf) -> list[Bookmark]:
    found = []
    for entry in itertools.islice(pdf.document.get_toc(), MAX_BOOKMARKS):
        destination = _destination(pdf, pdfium.FPDFBookmark_GetDest(pdf.document, entry))
        if destination and (title := " ".join(entry.get_title().split())):
            found.append(Bookmark(title, entry.level + 1, destination))
    return found


def landing(pdf: OpenPdf, destination: Destination) -> tuple[float, float]:
    """The point on the page as shown at which a link arrives."""
    index, x, y = destination
    if y is None:
        return 0.0, 0.0
    page = _page(pdf, index)
    x = page.get_bbox()[0] if x is None else x
    box = shown_box(page, Box(x, y, x, y))
    width, height = page.get_size()
    return min(max(box.left, 0.0), width), min(max(box.top, 0.0), height)


@functools.lru_cache(maxsize=2)  # a page is drawn in several tiles, and two are often in view
def _page(pdf: OpenPdf, index: int) -> pypdfium2.PdfPage:
    return pdf.document[index]


@functools.lru_cache(maxsize=64)
def _pictures(pdf: OpenPdf, index: int) -> list[Box]:
    return picture_boxes(_page(pdf, index))


def _label(pdf: OpenPdf, index: int) -> str:
    buffer = ctypes.create_string_buffer(80)
    length = pdfium.FPDF_GetPageLabel(pdf.document, index, buffer, len(buffer))
    label = buffer.raw[:length].decode("utf-16-le", "replace").strip("\0 \t\r\n")
    return label or str(index + 1)


def _destination(pdf: OpenPdf, handle: object) -> Destination | None:
    index = pdfium.FPDFDest_GetDestPageIndex(pdf.document, handle) if handle else -1
    if not 0 <= index < len(pdf.document):
        return None
    has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
    x, y, zoom = (ctypes.c_float() for _ in range(3))
    if pdfium.FPDFDest_GetLocationInPage(handle, has_x, has_y, has_zoom, x, y, zoom):
        return Destination(index, x.value if has_x else None, y.value if has_y else None)
    count, numbers = ctypes.c_ulong(), (ctypes.c_float * 4)()
    view = pdfium.FPDFDest_GetView(handle, count, numbers)
    if view in (pdfium.PDFDEST_VIEW_FITH, pdfium.PDFDEST_VIEW_FITBH) and numbers[0]:
        return Destination(index, None, numbers[0])
    if view == pdfium.PDFDEST_VIEW_FITR:
        return Destination(index, numbers[0], numbers[3])
    return Destination(index)


def _address(pdf: OpenPdf, action: object) -> str | None:
    if not action or pdfium.FPDFAction_GetType(action) != pdfium.PDFACTION_URI:
        return None
    length = pdfium.FPDFAction_GetURIPath(pdf.document, action, None, 0)
    buffer = ctypes.create_string_buffer(length + 1)
    pdfium.FPDFAction_GetURIPath(pdf.document, action, buffer, length)
    return buffer.value.decode(errors="replace").strip()
