"""Where a page has pictures, paths and included drawings."""

from array import array
from collections.abc import Iterator
from itertools import compress

import pypdfium2
import pypdfium2.raw as pdfium

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.layout.sheet import upright
from reviewdesk.paper.loaded_page import Listed, TextPage, objects_in
from reviewdesk.review.geometry import Box

_MAX_OBJECTS = 20_000
_MAX_GRAPHICS = 400


def graphics_on(text_page: TextPage) -> list[Box]:
    """Their bounds, on the page as it is shown."""
    page = text_page.page
    crop = left, bottom, right, top = page.get_bbox()
    turn = -(page.get_rotation() // 90) % 4
    boxes = _drawn(text_page.objects, crop, pypdfium2.PdfMatrix(), depth=0)
    return [upright(box, turn, right - left, top - bottom) for box in boxes]


def _drawn(
    objects: Listed, crop: tuple[float, ...], matrix: pypdfium2.PdfMatrix, depth: int
) -> Iterator[Box]:
    numbers = array("f", bytes(24))
    at = bare.places(numbers)
    left, bottom, right, top = crop
    page_area = (right - left) * (top - bottom)
    step = len(objects.items) // _MAX_OBJECTS + 1
    items, kinds = objects.items[::step], objects.kinds[::step]
    is_drawing = map(pdfium.FPDF_PAGEOBJ_TEXT.__ne__, kinds)
    for item, kind in compress(zip(items, kinds, strict=True), is_drawing):
        if not bare.bounds(item, *at[:4]):
            continue
        x0, y0, x1, y1 = matrix.on_rect(*numbers[:4]) if depth else numbers[:4]
        box = Box(max(x0, left) - left, top - min(y1, top), min(x1, right) - left, top - y0)
        width, height = box.width, box.height
        if width < 0 or height < 0:
            continue
        if width * height >= 0.5 * page_area and kind == pdfium.FPDF_PAGEOBJ_FORM and depth < 3:
            # Submission systems wrap each whole page in a form.
            bare.object_matrix(item, at[0])
            placed = pypdfium2.PdfMatrix(*numbers).multiply(matrix)
            yield from _drawn(objects_in(item), crop, placed, depth + 1)
        elif width * height < 0.8 * page_area:
            yield box


def merged(boxes: list[Box]) -> list[Box]:
    """A plot's thousands of strokes as a few boxes: those drawn in a row that touch become one."""
    reach = 0.5
    while True:
        clusters: list[Box] = []
        for box in boxes:
            while clusters and clusters[-1].grown(reach).overlaps(box):
                box = box.union(clusters.pop())
            clusters.append(box)
        if len(clusters) <= _MAX_GRAPHICS:
            return clusters
        boxes, reach = clusters, 3 * reach
