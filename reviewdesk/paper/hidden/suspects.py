"""Sort text objects by their attributes alone: hidden, plain to see, or in need of a look."""

from array import array
from collections import defaultdict
from functools import lru_cache

import pypdfium2.raw as pdfium

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.hidden.finding import How
from reviewdesk.paper.hidden.objects import (
    Colour,
    Drawing,
    PageObjects,
    TextObject,
    paint,
    shared_area,
)
from reviewdesk.review.geometry import Box

TINY = 3.5  # points; honest footnotes and subscripts are larger
SMALL = 5.0
LARGE = 20.0
WHITE = (255, 255, 255)
_CLEAR_CONTRAST = 70
_INVISIBLE_MODES = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
_FILL = pdfium.FPDF_TEXTRENDERMODE_FILL
_FILL_AND_OUTLINE = pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
_CROWD = 40
_mode, _width = array("i", bytes(8)), array("f", bytes(4))
_mode_at, (_width_at,) = bare.places(_mode), bare.places(_width)


@lru_cache(maxsize=4096)
def contrast(one: Colour, other: Colour) -> float:
    """From 0 to 255. Lightness counts most: the eye makes little of hue in thin strokes."""
    red, green, blue = one[0] - other[0], one[1] - other[1], one[2] - other[2]
    lightness = abs(0.3 * red + 0.59 * green + 0.11 * blue)
    return max(lightness, abs(red) / 4, abs(green) / 4, abs(blue) / 4)


def apparent_size(text: TextObject, page: PageObjects) -> float:
    """The size that the text seems to have once the page is fitted to a window."""
    size, breadth = text.size, text.breadth
    seen = size if size < 2.5 * breadth else 2.5 * breadth
    if seen < TINY:
        left, top, right, bottom = text.box
        along, across = right - left, bottom - top
        if abs(text.matrix.a) < abs(text.matrix.b):
            along, across = across, along
        if min(along, across) > 2.5 * max(size, breadth):  # a Type 3 font's size means nothing
            seen = min(across, 4 * along)  # an "i" on its own is narrow, but not small
    return seen / page.shrinkage


def is_ordinary(text: TextObject, page: PageObjects) -> bool:
    """True of most text, and quick: filled, opaque, not small and wholly on the page."""
    least = SMALL * page.shrinkage
    return (
        text.mode == _FILL
        and text.alpha == 1
        and text.size >= least
        and text.breadth >= least
        and _within(text, page)
    )


def hidden_outright(text: TextObject, page: PageObjects) -> How | None:
    if not page.box.overlaps(text.box) and not page.box.grown(0.02).overlaps(text.box):
        return How.OFF_PAGE
    if text.mode in _INVISIBLE_MODES:
        return How.INVISIBLE
    if text.alpha < 0.04 and text.mode != _FILL_AND_OUTLINE:
        return How.TRANSPARENT
    return None


def needs_a_look(page: PageObjects, drawn: list[TextObject]) -> list[TextObject]:
    """Those that only a rendering can clear. Most pages of most papers have none."""
    # Glyphs can be a cover too: white ones, or a big black square.
    pale = {each for each in {t.colour for t in drawn} if contrast(each, WHITE) < _CLEAR_CONTRAST}
    covers = [text for text in drawn if text.size > LARGE or text.colour in pale][:_CROWD]
    covered = Box.around(text.box for text in covers) if covers else None
    doubtful = (
        text
        for text in drawn
        # A form may be switched off, masked or blended as a whole, and PDFium does not tell.
        if text.form
        or text.clipped
        or text.layered
        or text.blended
        or text.mode == _FILL_AND_OUTLINE
        or text.colour in pale
        or (text.alpha < 1 and text.alpha * contrast(text.colour, WHITE) < _CLEAR_CONTRAST)
        or not _within(text, page)
        or (page.drawings and _may_be_lost_among(page.drawings_at(text.box), text))
        or (covered and covered.overlaps(text.box) and any(_overprints(text, c) for c in covers))
    )
    return [text for text in doubtful if not _is_a_space(text)]


def apart(texts: list[TextObject], limit: int) -> list[list[TextObject]]:
    """Groups within which no text lies on another, lest one's ink be taken for the other's."""
    groups: list[list[TextObject]] = [[] for _ in range(limit)]
    placed: dict[int, list[tuple[float, float, TextObject, int]]] = defaultdict(list)
    for text in texts:
        left, top, right, bottom = text.box
        is_level = abs(text.matrix.a) >= abs(text.matrix.b)
        row = int((top + bottom if is_level else left + right) // 16)
        near = placed[row - 1][-_CROWD:] + placed[row][-_CROWD:] + placed[row + 1][-_CROWD:]
        taken = {
            group
            for start, end, other, group in near
            if start < right and left < end and _overprints(text, other)
        }
        group = min(set(range(limit)) - taken, default=limit - 1) if taken else 0
        groups[group].append(text)
        placed[row].append((left, right, text, group))
    return [group for group in groups if group]


def _overprints(one: TextObject, other: TextObject) -> bool:
    a, b = one.box, other.box
    if one is other or not a.overlaps(b):
        return False
    return shared_area(a, b) > 0.4 * min(a.width * a.height, b.width * b.height)


def _is_a_space(text: TextObject) -> bool:
    sides = text.box.width, text.box.height
    return min(sides) < 0.01 and max(sides) < text.size


def _within(text: TextObject, page: PageObjects) -> bool:
    left, top, right, bottom = text.box
    _, _, width, height = page.box
    return left >= 0 and top >= 0 and right <= width and bottom <= height


def _may_be_lost_among(drawings: list[Drawing], text: TextObject) -> bool:
    if not drawings:
        return False
    if len(drawings) > _CROWD:
        return True
    area = sum(shared_area(each.box, text.box) for each in drawings if _may_hide(each, text))
    return area > min(0.3 * text.box.width * text.box.height, 2 * text.size**2)


def _may_hide(drawing: Drawing, text: TextObject) -> bool:
    if not drawing.is_path:
        return True
    path = bare.pointer(drawing.address)
    bare.draw_mode(path, *_mode_at)
    filled, _ = _mode
    colour, _ = paint(path, stroke=not filled)
    if not filled:
        bare.stroke_width(path, _width_at)
        if _width[0] < 2 and contrast(colour, WHITE) > _CLEAR_CONTRAST:
            return False  # a frame or a plotted line, whose box says nothing of its ink
    return drawing.order > text.order or contrast(colour, text.colour) < _CLEAR_CONTRAST
