"""What a page draws, flattened out of its form XObjects, in the coordinates of the shown page."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from ctypes import c_double, c_ubyte, c_ulong, cast
from functools import cache
from itertools import chain, compress, repeat
from struct import iter_unpack
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from msgspec import Struct
from msgspec.structs import replace

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.bare_calls import Pointer, pointer
from reviewdesk.paper.loaded_page import Listed, TextPage, objects_in
from reviewdesk.paper.pdf_strings import string_text
from reviewdesk.review.geometry import Box

Handle = Any
Colour = tuple[int, int, int]

_LETTER_WIDTH = 612
_BAND = 16  # points of page height in one bucket of the index of drawings
_TEXT: int = pdfium.FPDF_PAGEOBJ_TEXT
_STROKED = {
    pdfium.FPDF_TEXTRENDERMODE_STROKE,
    pdfium.FPDF_TEXTRENDERMODE_STROKE_CLIP,
    pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE,
}
_BLACK = array("I", (0, 0, 0, 255)).tobytes()
_NEVER_OPAQUE = (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP, pdfium.FPDF_ANNOT_HIGHLIGHT)
_channels = array("I", bytes(16))
_channels_at = bare.places(_channels)
_numbers = array("f", bytes(24))
_at = bare.places(_numbers)[0]
_ACTUAL_TEXT, _MARKED_CONTENT = b"ActualText", b"MCID"


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        return Matrix(
            a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s,
            e * p + f * r + t, e * q + f * s + u,
        )  # fmt: skip

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        a, b, c, d, e, f = self
        left, right, top, bottom = a * x0, a * x1, d * y0, d * y1
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        if b or c:
            left, right = left + min(c * y0, c * y1), right + max(c * y0, c * y1)
            top, bottom = top + min(b * x0, b * x1), bottom + max(b * x0, b * x1)
        return Box(left + e, top + f, right + e, bottom + f)

    def boxes(
        self, x0: Sequence[float], y0: Sequence[float], x1: Sequence[float], y1: Sequence[float]
    ) -> Iterator[Box]:
        """As `box`, for many at once."""
        a, b, c, d, e, f = self
        if b or c:
            return map(self.box, x0, y0, x1, y1)
        across = [[a * x + e for x in each] for each in ((x0, x1) if a > 0 else (x1, x0))]
        down = [[d * y + f for y in each] for each in ((y0, y1) if d > 0 else (y1, y0))]
        sides = zip(across[0], down[0], across[1], down[1], strict=True)
        return map(tuple.__new__, repeat(Box), sides)


class Form(Struct, eq=False):
    parent: "Form | None"
    box: Box
    alpha: float
    layered: bool
    clipped: bool
    drawings: int = 0


class TextObject(Struct, eq=False, gc=False):
    address: int
    order: int
    form: Form | None
    box: Box
    matrix: Matrix
    """How it is scaled and turned, but not where it stands."""
    size: float
    """The height of the em on the page, whatever font size was declared."""
    breadth: float
    """The width of the em on the page."""
    mode: int
    colour: Colour
    alpha: float
    blended: bool
    clipped: bool
    layered: bool
    font: bytes
    """Its name."""
    replacement: str = ""

    @property
    def handle(self) -> Handle:
        return cast(self.address, pdfium.FPDF_PAGEOBJECT)


class Drawing(Struct, eq=False, gc=False):
    """A path, picture, shading or annotation. One plot can have a hundred thousand."""

    address: int
    order: float
    is_path: bool
    left: float
    top: float
    right: float
    bottom: float

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)


class PageObjects:
    def __init__(self, text_page: TextPage):
        self.loaded = page = text_page.page
        self.annotations = text_page.annotations
        self.document: Handle = page.pdf.raw
        self.page: Handle = page.raw
        self.box = Box(0, 0, *page.get_size())
        self.shrinkage = max(1, min(self.box.width, self.box.height) / _LETTER_WIDTH / 1.5)
        """How much smaller than usual things seem once the page is fitted to a window."""
        self.shown = _shown_matrix(self.page, self.box)
        """From the PDF's own coordinates to the shown page."""
        self.texts: list[TextObject] = []
        self.drawings: list[Drawing] = []
        """Those that touch the page."""
        self._count = 0
        self._font_name = cache(bare.font_name)
        self._add(text_page.objects, self.shown, None)
        self._add_annotations()
        self._bands = self._banded()

    def drawings_at(self, box: Box) -> list[Drawing]:
        if not self._bands:
            return []
        left, top, right, bottom = box
        found = [
            each
            for band in self._bands_of(top, bottom)
            for each in self._bands.get(band, ())
            if each.left < right and left < each.right and each.top < bottom and top < each.bottom
        ]
        return found and list(dict.fromkeys(found))

    def _bands_of(self, top: float, bottom: float) -> range:
        height = self.box.bottom  # min and max would take twice as long
        top, bottom = top if top > 0 else 0, bottom if bottom < height else height
        return range(int(top // _BAND), int(bottom // _BAND) + 1)

    def _banded(self) -> dict[int, list[Drawing]]:
        bands = defaultdict(list)
        for drawing in self.drawings:
            for band in self._bands_of(drawing.top, drawing.bottom):
                bands[band].append(drawing)
        return bands

    def _add(self, listed: Listed, outer: Matrix, form: Form | None) -> None:
        addresses, items, kinds = listed
        bounds = bare.gathered(bare.bounds, items, blank=bytes(16), pointers=4).cast("f")
        boxes = outer.boxes(bounds[::4], bounds[1::4], bounds[2::4], bounds[3::4])
        texts = list(compress(items, map(_TEXT.__eq__, kinds)))
        styles = self._styles(texts, outer, form)
        for address, item, kind, box in zip(addresses, items, kinds, boxes, strict=True):
            self._count += 1
            if kind == _TEXT:
                text = replace(next(styles), address=address, order=self._count, box=box)
                if text.mode in _STROKED:
                    _take_outline(text, item)
                if bare.mark_count(item):
                    layered, text.replacement = _marks(item)
                    text.layered |= layered
                self.texts.append(text)
            elif kind == pdfium.FPDF_PAGEOBJ_FORM:
                self._add_form(item, box, outer, form)
            else:
                self._keep(Drawing(address, self._count, kind == pdfium.FPDF_PAGEOBJ_PATH, *box))
                if form:
                    form.drawings += 1

    def _add_form(self, item: Pointer, box: Box, outer: Matrix, form: Form | None) -> None:
        alpha = paint(item)[1] * (form.alpha if form else 1)
        layered = _marks(item)[0] or bool(form and form.layered)
        paths = bare.path_count(pointer(bare.clip_path(item)))
        inner = Form(form, box, alpha, layered, _is_clipped(paths, form))
        self._add(objects_in(item), matrix_of(item).then(outer), inner)
        if form:
            form.drawings += inner.drawings

    def _styles(
        self, texts: list[Pointer], outer: Matrix, form: Form | None
    ) -> Iterator[TextObject]:
        """For each, a text like it but with no place. Thousands share a few dozen of these."""

        @cache
        def style(
            turn: bytes, declared: float, mode: int, fill: bytes, blends: int, paths: int, font: int
        ) -> TextObject:
            a, b, c, d = array("f", turn)
            red, green, blue, alpha = array("I", fill)
            return TextObject(
                0,
                0,
                form,
                self.box,
                *_em(Matrix(a, b, c, d).then(outer), declared),
                mode,
                (red, green, blue),
                alpha / 255 * (form.alpha if form else 1),
                blended=alpha == 255 and bool(blends),
                clipped=_is_clipped(paths, form),
                layered=bool(form and form.layered),
                font=self._font_name(font),
            )

        matrices = bare.gathered(bare.object_matrix, texts, blank=bytes(24))
        fills = bare.gathered(bare.fill_colour, texts, blank=_BLACK, pointers=4)
        return map(
            style,
            bare.turns(matrices),
            bare.gathered(bare.object_size, texts, blank=bytes(4)).cast("f"),
            map(bare.render_mode, texts),
            chain.from_iterable(iter_unpack("16s", fills)),
            map(bare.has_transparency, texts),
            map(bare.path_count, map(pointer, map(bare.clip_path, texts))),
            map(bare.font, texts),
        )

    def _add_annotations(self) -> None:
        rect = pdfium.FS_RECTF()
        for index, kind in self.annotations.items():
            if kind not in _NEVER_OPAQUE:
                annotation = pdfium.FPDFPage_GetAnnot(self.page, index)
                pdfium.FPDFAnnot_GetRect(annotation, rect)
                box = self.shown.box(rect.left, rect.bottom, rect.right, rect.top)
                self._keep(Drawing(0, math.inf, False, *box))
                pdfium.FPDFPage_CloseAnnot(annotation)

    def _keep(self, new: Drawing) -> None:
        _, _, width, height = self.box
        if new.left < width and new.right > 0 and new.top < height and new.bottom > 0:
            self.drawings.append(new)


def matrix_of(item: Pointer) -> Matrix:
    bare.object_matrix(item, _at)
    return Matrix._make(_numbers)


def paint(item: Pointer, *, stroke: bool = False) -> tuple[Colour, float]:
    if not (bare.stroke_colour if stroke else bare.fill_colour)(item, *_channels_at):
        return (0, 0, 0), 1
    red, green, blue, alpha = _channels
    return (red, green, blue), alpha / 255


def shared_area(one: Box, other: Box) -> float:
    width = min(one.right, other.right) - max(one.left, other.left)
    height = min(one.bottom, other.bottom) - max(one.top, other.top)
    return width * height if width > 0 and height > 0 else 0


def _shown_matrix(page: Handle, box: Box) -> Matrix:
    # PDFium maps only from whole pixels, so ask where three corners of a 1 x 1 device lie.
    x, y = c_double(), c_double()
    corners = []
    for device_x, device_y in (0, 0), (1, 0), (0, 1):
        pdfium.FPDF_DeviceToPage(page, 0, 0, 1, 1, 0, device_x, device_y, x, y)
        corners.append((x.value, y.value))
    (x0, y0), (x1, y1), (x2, y2) = corners
    a, c = round((x1 - x0) / box.width), round((y1 - y0) / box.width)
    b, d = round((x2 - x0) / box.height), round((y2 - y0) / box.height)
    return Matrix(a, b, c, d, -a * x0 - c * y0, -b * x0 - d * y0)


def _em(placed: Matrix, declared: float) -> tuple[Matrix, float, float]:
    """A text's matrix on the page, and the height and width of its em there."""
    a, b, c, d, _, _ = placed
    along = math.hypot(a, b)
    across = abs(a * d - b * c) / along if along else 0
    return Matrix(a, b, c, d), abs(declared) * across, abs(declared) * along


def _take_outline(text: TextObject, item: Pointer) -> None:
    """Where only its outline shows, the colour of that is the text's."""
    if text.mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE:
        bare.stroke_width(item, _at)
        if _numbers[0] <= text.size / 3:
            return
        text.mode = pdfium.FPDF_TEXTRENDERMODE_STROKE  # so fat that nothing of the fill is left
    text.colour, alpha = paint(item, stroke=True)
    text.alpha = alpha * (text.form.alpha if text.form else 1)
    text.blended = alpha == 1 and bool(bare.has_transparency(item))


def _is_clipped(paths: int, form: Form | None) -> bool:
    # PDFium has already dropped a plain rectangle that holds the whole object.
    return paths >= 0 or bool(form and form.clipped)


def _marks(item: Pointer) -> tuple[bool, str]:
    """Whether the object is in an optional layer, and its ActualText."""
    layered, replacement = False, ""
    for index in range(bare.mark_count(item)):
        mark = bare.mark(item, index)
        if bare.mark_type(pointer(mark), _ACTUAL_TEXT) and (raw := _actual_text(mark)) is not None:
            replacement = string_text(raw)
        elif bare.mark_type(pointer(mark), _MARKED_CONTENT) == pdfium.FPDF_OBJECT_UNKNOWN:
            name = (pdfium.FPDF_WCHAR * 4)()
            typed = cast(mark, pdfium.FPDF_PAGEOBJECTMARK)
            pdfium.FPDFPageObjMark_GetName(typed, name, 8, c_ulong())
            layered |= bytes(name).startswith("OC\0".encode("utf-16-le"))
    return layered, replacement


def _actual_text(address: int) -> bytes | None:
    mark, length = cast(address, pdfium.FPDF_PAGEOBJECTMARK), c_ulong()
    if not pdfium.FPDFPageObjMark_GetParamBlobValue(mark, _ACTUAL_TEXT, None, 0, length):
        return None
    raw = (c_ubyte * length.value)()
    pdfium.FPDFPageObjMark_GetParamBlobValue(mark, _ACTUAL_TEXT, raw, len(raw), length)
    return bytes(raw)
