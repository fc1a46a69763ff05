"""A page as PDFium holds it, loaded once for both its layout and its scan for hidden text."""

import re
import sys
from collections.abc import Iterable
from ctypes import c_ushort
from functools import cached_property, lru_cache
from itertools import compress, repeat
from operator import ne
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.open_pdf import OpenPdf


class Listed(NamedTuple):
    """The objects of a page or of a form, in the order of drawing."""

    addresses: list[int]
    items: list[bare.Pointer]
    kinds: list[int]


def objects_in(form: bare.Pointer) -> Listed:
    return _listed(map(bare.form_object, repeat(form), range(bare.form_count(form))))


def _listed(objects: Iterable[int]) -> Listed:
    addresses = list(objects)
    items = list(map(bare.pointer, addresses))
    return Listed(addresses, items, list(map(bare.object_type, items)))


class TextPage:
    """PDFium's list of the characters on a page. Each thing is fetched in bulk, and once."""

    def __init__(self, page: pypdfium2.PdfPage):
        self.page = page
        self._text_page = page.get_textpage()
        self.pointer = bare.pointer(bare.address(self._text_page.raw))
        self.count: int = self._text_page.count_chars()

    @cached_property
    def string(self) -> str:
        """In one quick call. It leaves control codes out, and blurs two others."""
        units = (c_ushort * (self.count + 1))()
        length = max(0, pdfium.FPDFText_GetText(self._text_page, 0, self.count, units) - 1)
        text = bytes(units)[: 2 * length].decode("utf-16-le", "surrogatepass")
        # PDFium counts the halves of a surrogate pair apart.
        return text if len(text) == length else "".join(map(chr, units[:length]))

    @cached_property
    def characters(self) -> str:
        """One for each index."""
        if len(self.string) == self.count:
            return re.sub("\ufffe", lambda found: self._character(found.start()), self.string)
        codes = map(bare.unicode, repeat(self.pointer), range(self.count))
        return "".join([chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes])

    @cached_property
    def owners(self) -> list[int | None]:
        """For each index, the address of the object that draws it; None for an added space."""
        return list(map(bare.owner, repeat(self.pointer), range(self.count)))

    @cached_property
    def objects(self) -> Listed:
        page = bare.pointer(bare.address(self.page.raw))
        return _listed(map(bare.page_object, repeat(page), range(bare.page_count(page))))

    @cached_property
    def annotations(self) -> dict[int, int]:
        """The subtype of each by its index, without the many links that have no words."""
        page, found = bare.pointer(bare.address(self.page.raw)), {}
        for index in range(pdfium.FPDFPage_GetAnnotCount(self.page)):
            annotation = bare.pointer(bare.annotation(page, index))
            kind = bare.annotation_kind(annotation)
            if kind != pdfium.FPDF_ANNOT_LINK or bare.annotation_has(annotation, b"Contents"):
                found[index] = kind
            bare.close_annotation(annotation)
        return found

    def _character(self, index: int) -> str:
        return chr(bare.unicode(self.pointer, index))


@lru_cache(maxsize=1)
def loaded_page(pdf: OpenPdf, index: int) -> TextPage:
    """Whoever changes the page's objects must call `loaded_page.cache_clear`."""
    return TextPage(pdf.document[index])


def stretches(owners: list[int | None]) -> "zip[tuple[int, int]]":
    """The start and end of each run of characters that have the same owner."""
    starts = list(compress(range(len(owners)), map(ne, owners, [-1, *owners])))
    return zip(starts, [*starts[1:], len(owners)], strict=False)
