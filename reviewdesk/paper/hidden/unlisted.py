"""Text that other programs extract although PDFium's text page does not list it as drawn."""

from ctypes import c_ushort
from itertools import groupby

import pypdfium2.raw as pdfium

from reviewdesk.paper.hidden.characters import Characters
from reviewdesk.paper.hidden.finding import How
from reviewdesk.paper.hidden.objects import PageObjects, TextObject
from reviewdesk.paper.hidden.passages import Line
from reviewdesk.paper.hidden.wording import letters, tidy
from reviewdesk.paper.loaded_page import loaded_page
from reviewdesk.review.geometry import Box

_SHORT_REPLACEMENT = 12  # letters; ligatures and symbols are given shorter ones
_UNSHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW


def is_collapsed(text: TextObject) -> bool:
    return (text.size < 0.05 or text.breadth < 0.05) and min(text.box.width, text.box.height) < 0.1


def collapsed_lines(page: PageObjects, characters: Characters) -> list[Line]:
    """PDFium drops text of no width, so give it a size and read it again. Changes the page."""
    collapsed = [text for text in page.texts if is_collapsed(text)]
    if not collapsed:
        return []
    listed = {text: characters.of(text) for text in collapsed}
    loaded_page.cache_clear()
    for row, text in enumerate(collapsed):
        pdfium.FPDFTextObj_SetFontSize(text.handle, 100)
        # Each on a row of its own, far from the rest, or it would be dropped as a repeat.
        pdfium.FPDFPageObj_SetMatrix(text.handle, pdfium.FS_MATRIX(1, 0, 0, 1, 0, -200 * (row + 9)))
    lines = []
    revived = Characters(page)
    for _, run in groupby(enumerate(collapsed), lambda pair: pair[1].order - pair[0]):
        texts = [text for _, text in run]
        pieces = [revived.text_of(text) for text in texts]
        joint = " " if sum(map(len, pieces)) > 2 * len(pieces) else ""
        chars = [char for text in texts for char in listed[text]]
        lines.append(Line(How.ZERO_WIDTH, tidy(joint.join(pieces)), _box(texts), None, chars))
    return lines


def replacement_lines(page: PageObjects, characters: Characters) -> list[Line]:
    """ActualText that says something other than the glyphs it stands for. Changes the page."""
    spans = [
        (tidy(replacement), list(texts))
        for replacement, texts in groupby(page.texts, lambda text: text.replacement)
        if len(replacement) >= _SHORT_REPLACEMENT
    ]
    if not spans:
        return []
    listed = {text: characters.of(text) for _, texts in spans for text in texts}
    loaded_page.cache_clear()
    for text in listed:
        for index in reversed(range(pdfium.FPDFPageObj_CountMarks(text.handle))):
            mark = pdfium.FPDFPageObj_GetMark(text.handle, index)
            pdfium.FPDFPageObj_RemoveMark(text.handle, mark)
    lines = []
    drawn = Characters(page)
    for replacement, texts in spans:
        shown = letters(tidy("".join(map(drawn.text_of, texts))))
        added = [word for word in replacement.split() if letters(word) not in shown]
        if len(letters("".join(added))) >= _SHORT_REPLACEMENT:
            chars = [char for text in texts for char in listed[text]]
            lines.append(Line(How.REPLACEMENT, replacement, _box(texts), None, chars))
    return lines


def annotation_lines(page: PageObjects) -> list[Line]:
    """The contents of annotations that no viewer shows."""
    lines = []
    rect = pdfium.FS_RECTF()
    for index in page.annotations:
        annotation = pdfium.FPDFPage_GetAnnot(page.page, index)
        size = pdfium.FPDFAnnot_GetStringValue(annotation, b"Contents", None, 0)
        if size > 2 and pdfium.FPDFAnnot_GetRect(annotation, rect):
            box = page.shown.box(rect.left, rect.bottom, rect.right, rect.top)
            is_out_of_sight = not page.box.overlaps(box) or max(box.width, box.height) < 2
            if is_out_of_sight or pdfium.FPDFAnnot_GetFlags(annotation) & _UNSHOWN:
                units = (c_ushort * (size // 2))()
                pdfium.FPDFAnnot_GetStringValue(annotation, b"Contents", units, size)
                lines.append(Line(How.ANNOTATION, tidy("".join(map(chr, units))), box))
        pdfium.FPDFPage_CloseAnnot(annotation)
    return lines


def _box(texts: list[TextObject]) -> Box:
    return Box.around(text.box for text in texts)
