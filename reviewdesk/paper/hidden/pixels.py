"""Judge text by what the page looks like with it and without it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import filterfalse, pairwise
from typing import cast

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageChops, ImageStat

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.hidden import shapes
from reviewdesk.paper.hidden.characters import Char, Characters
from reviewdesk.paper.hidden.finding import How
from reviewdesk.paper.hidden.objects import Colour, Drawing, PageObjects, TextObject
from reviewdesk.paper.hidden.suspects import LARGE, WHITE, apart, contrast, hidden_outright
from reviewdesk.review.geometry import Box

_SCALE = 1.25
_MAX_PIXELS = 4_000_000
_PASSES = 3
_MAX_REPEATS = 500
_REACH = 4  # points beyond its bounds at which a drawing may still colour a pixel
_SAMPLE = 60  # pixels that tell the grey of a box's ground
_NO_INK = 10  # of 255, between two renderings
_FAINT = 30  # of 255, between text and background
_FAINT_WHEN_LARGE = 9  # a pale watermark can be read, and is meant to be
_DARK, _LIGHT = 100, 140  # greys; the one on the other is never faint
_INKED, _NOT_LIGHT = 1, 2


class View:
    """A part of the page, rendered."""

    def __init__(self, page: PageObjects, boxes: list[Box]):
        whole = Box.around(boxes).grown(2)
        left, top = max(0, whole.left), max(0, whole.top)
        width = max(1, min(page.box.right, whole.right) - left)
        height = max(1, min(page.box.bottom, whole.bottom) - top)
        self._page = page
        self._scale = scale = min(_SCALE, math.sqrt(_MAX_PIXELS / (width * height)))
        self._left, self._top = int(left * scale), int(top * scale)
        self._size = math.ceil(width * scale) + 1, math.ceil(height * scale) + 1

    def render(self, without: list[TextObject], flags: int = 0) -> Image.Image:
        bitmap = pypdfium2.PdfBitmap.new_native(*self._size, pdfium.FPDFBitmap_BGRx)
        pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, *self._size, 0xFFFFFFFF)
        page, scale = self._page, self._scale
        full = round(page.box.width * scale), round(page.box.height * scale)
        with _switched_off(without):
            place = -self._left, -self._top, *full
            pdfium.FPDF_RenderPageBitmap(bitmap, page.page, *place, 0, pdfium.FPDF_ANNOT | flags)
        image = Image.frombytes("RGB", self._size, bitmap.buffer, "raw", "BGRX", bitmap.stride)
        bitmap.close()
        return image

    def crop(self, image: Image.Image, box: Box) -> Image.Image:
        return image.crop(self._pixels_of(box))

    def rows(self, pixels: bytes, box: Box) -> list[bytes]:
        """As `crop`, at a byte a pixel. For so few of them, slicing is quicker than Pillow."""
        (left, top, right, bottom), width = self._pixels_of(box), self._size[0]
        starts = range(top * width, bottom * width, width)
        return [pixels[start + left : start + right] for start in starts]

    def _pixels_of(self, box: Box) -> tuple[int, int, int, int]:
        """At least one, and none outside the view."""
        scale, (width, height) = self._scale, self._size
        left, top = int(box.left * scale) - self._left, int(box.top * scale) - self._top
        right = int(box.right * scale) - self._left + 1
        bottom = int(box.bottom * scale) - self._top + 1
        if not (0 <= left < right <= width and 0 <= top < bottom <= height):
            left, top = min(max(0, left), width - 1), min(max(0, top), height - 1)
            right, bottom = max(min(right, width), left + 1), max(min(bottom, height), top + 1)
        return left, top, right, bottom


def unseen(
    page: PageObjects, suspects: list[TextObject], characters: Characters
) -> Iterator[tuple[Char, How]]:
    """The characters of these objects that leave no mark that an eye could make out."""
    if not suspects:
        return
    view = View(page, [text.box for text in suspects])
    doubtful: dict[TextObject, _Comparison] = {}
    with _switched_off(_away_from(page, suspects)):
        whole = view.render([])
        for group in apart(suspects, _PASSES):
            comparison = _Comparison(page, view, whole, view.render(group))
            doubtful |= {text: comparison for text in group if comparison.doubts(text)}
    if not doubtful:
        return
    # Of text that is drawn twice PDFium lists the first, though it is the second that shows.
    repeats = [
        text
        for text in page.texts
        if text not in characters.positions
        and text not in doubtful
        and not hidden_outright(text, page)
    ]
    for text, comparison in doubtful.items():
        if not any(_is_repeat(text, other, page) for other in repeats[:_MAX_REPEATS]):
            chars = characters.of(text)
            verdicts = [comparison.verdict(text, char.box) for char in chars]
            steadied = _steadied(chars, verdicts)
            yield from ((char, how) for char, how in steadied if not char.lacks_a_font)


def _away_from(page: PageObjects, texts: list[TextObject]) -> list[Drawing]:
    """The drawings that cannot touch them, such as the points of a plot between its labels."""
    near = {each for text in texts for each in page.drawings_at(text.box.grown(_REACH))}
    return [each for each in page.drawings if each.address and each not in near]


def _is_repeat(text: TextObject, other: TextObject, page: PageObjects) -> bool:
    """Whether the two stand on each other and leave the same ink when drawn alone."""
    a, b = text.box, other.box
    if not a.overlaps(b) or abs(a.width - b.width) + abs(a.height - b.height) > 0.05:
        return False
    first, second = (shapes.drawn_alone(page.document, each.handle, 2) for each in (text, other))
    if not first or not second or not first.getbbox():
        return False
    # The two may fall differently between pixels.
    coarse = max(1, first.width // 4), max(1, first.height // 4)
    difference = ImageChops.difference(first.resize(coarse), second.resize(coarse))
    return bool(ImageStat.Stat(difference).mean[0] < 0.25 * ImageStat.Stat(first).mean[0])


class Lettering:
    """Tells where pictures and paths look like writing, as a scan does under its OCR layer."""

    def __init__(self, page: PageObjects, boxes: list[Box]):
        self._view = View(page, boxes)
        # Smoothing a scan would take longer than all else, and ink shows as well without.
        image = self._view.render(page.texts, pdfium.FPDF_RENDER_NO_SMOOTHIMAGE).convert("L")
        self._greys = image.tobytes()

    def under(self, box: Box) -> bool:
        rows = self._view.rows(self._greys, box)
        greys = b"".join(rows)
        sample = sorted(greys[:: len(greys) // _SAMPLE | 1])
        ground = sample[len(sample) // 2]
        ink = greys.translate(None, bytes(range(max(0, ground - 25), min(256, ground + 25))))
        if len(ink) <= 0.03 * len(greys):
            return False
        width = len(rows[0])
        across = (greys[at::width] for at in range(width)) if box.width > box.height else iter(rows)
        return not _is_a_rule(across)


def _is_a_rule(cuts: Iterator[bytes]) -> bool:
    """Whether it is the same all along."""
    first = sum(cut := next(cuts)) / len(cut)
    return all(abs(sum(cut) / len(cut) - first) < 6 for cut in cuts)


class _Comparison:
    def __init__(self, page: PageObjects, view: View, whole: Image.Image, ground: Image.Image):
        self._page, self._view, self._ground = page, view, ground
        self._ink = ImageChops.difference(whole, ground).convert("L")

    def doubts(self, text: TextObject) -> bool:
        is_dark = text.alpha == 1 and contrast(text.colour, WHITE) > 255 - _DARK
        parts = filterfalse(self._has_ink_on_light, _slices(text)) if is_dark else _slices(text)
        return any(self.verdict(text, part) for part in parts)

    def _has_ink_on_light(self, box: Box) -> bool:
        """Clears most of a figure's labels, without the cost of a `verdict`."""
        if not self._page.box.overlaps(box):
            return False
        found = b"".join(self._view.rows(self._marks, box))
        return _INKED in found and _NOT_LIGHT not in found

    @cached_property
    def _marks(self) -> bytes:
        """For each pixel `_NOT_LIGHT` if its ground is, or else `_INKED` if text has changed it."""
        inked = self._ink.point([0] * _NO_INK + [_INKED] * (256 - _NO_INK))
        grey = self._ground.convert("L").point([_NOT_LIGHT] * _LIGHT + [0] * (256 - _LIGHT))
        return ImageChops.lighter(inked, grey).tobytes()

    def verdict(self, text: TextObject, box: Box) -> How | None:
        if not self._page.box.overlaps(box.grown(0.01)):
            return How.OFF_PAGE
        ink = cast("int", self._view.crop(self._ink, box).getextrema()[1])
        if self._is_faint(text, box, ink):
            return How.SAME_COLOUR if text.alpha > 0.5 else How.TRANSPARENT
        if ink >= _NO_INK:
            return None
        if text.layered:
            return How.HIDDEN_LAYER
        if any(each.order > text.order for each in self._page.drawings_at(box)):
            return How.COVERED
        return How.CLIPPED if text.clipped else How.NOT_DRAWN

    def _is_faint(self, text: TextObject, box: Box, ink: int) -> bool:
        """White text across a rule does change pixels, so ask what most of its ground is like."""
        limit = (_FAINT_WHEN_LARGE if text.size > LARGE else _FAINT) / max(text.alpha, 0.01)
        ground = self._view.crop(self._ground, box)
        area = ground.width * ground.height
        colours = cast("list[tuple[int, Colour]]", ground.getcolors(area))
        commonest, colour = max(colours)
        is_outlined = text.mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        if ink > _FAINT and (commonest == area or text.blended or is_outlined):
            return False  # its declared colour is not the one that shows, as with a pattern
        is_white = contrast(text.colour, WHITE) < _FAINT
        if commonest > (0.7 if is_white else 0.2) * area:
            return contrast(colour, text.colour) < limit
        # Where white letters lie across print, little of the ground is left pure white.
        limit, share = (2 * limit, 0.25) if is_white else (limit, 0.6)
        return sum(n for n, each in colours if contrast(each, text.colour) < limit) > share * area


@contextmanager
def _switched_off(objects: Sequence[TextObject | Drawing]) -> Iterator[None]:
    items = [bare.pointer(each.address) for each in objects]
    for item in items:
        bare.set_active(item, False)
    try:
        yield
    finally:
        for item in items:
            bare.set_active(item, True)


def _slices(text: TextObject) -> list[Box]:
    """Pieces of a line, a word or two long, since only part of it may be hidden."""
    left, top, right, bottom = text.box
    width, height = right - left, bottom - top
    count = min(40, math.ceil(max(width, height) / max(5 * text.size, 10)))
    if count <= 1:
        return [text.box]
    cuts = pairwise(index / count for index in range(count + 1))
    if width >= height:
        return [Box(left + start * width, top, left + end * width, bottom) for start, end in cuts]
    return [Box(left, top + start * height, right, top + end * height) for start, end in cuts]


def _steadied(chars: list[Char], verdicts: list[How | None]) -> Iterator[tuple[Char, How]]:
    """Let neighbours outvote a single character, as where a line crosses a rule."""
    if verdicts.count(How.SAME_COLOUR) > 0.75 * len(verdicts):
        verdicts = [verdict or How.SAME_COLOUR for verdict in verdicts]
    for index, char in enumerate(chars):
        near = verdicts[max(0, index - 3) : index + 4]
        hidden = [verdict for verdict in near if verdict]
        if len(hidden) > len(near) / 2:
            yield char, verdicts[index] or hidden[0]
