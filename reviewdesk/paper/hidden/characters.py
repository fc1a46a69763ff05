"""The characters of PDFium's text page, each tied to the object that draws it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, repeat

import pypdfium2.raw as pdfium
from msgspec import Struct

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.hidden.objects import PageObjects, TextObject
from reviewdesk.paper.loaded_page import TextPage, stretches
from reviewdesk.review.geometry import Box


class Char(Struct, frozen=True, gc=False):
    position: int
    """Its index on the text page."""
    text: str
    box: Box
    owner: TextObject

    @property
    def lacks_a_font(self) -> bool:
        """Blank only because neither the PDF nor this computer has a font for its script."""
        if self.text.isascii() or min(self.box.width, self.box.height) > 0.05:
            return False
        return not pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(self.owner.handle))


class Characters:
    def __init__(self, objects: PageObjects, text_page: TextPage | None = None):
        """Without a `text_page` they are read anew, as the objects are now."""
        self._shown = objects.shown
        self._by_address: dict[int | None, TextObject] = {
            text.address: text for text in objects.texts
        }
        self._page = text_page or TextPage(objects.loaded)
        self._owners = self._page.owners
        self.string = self._page.string
        """The page's text. It leaves some characters out: see `places`."""

    def places(self, offsets: Sequence[int]) -> Sequence[int]:
        """The positions of the characters at these offsets of `string`."""
        if len(self.string) == self._page.count:
            return offsets
        return list(map(bare.position, repeat(self._page.pointer), offsets))

    def text(self, position: int) -> str:
        return self._page.characters[position]

    def between(self, start: int, end: int) -> str:
        return self._page.characters[start:end]

    def at(self, positions: Iterable[int]) -> list[Char]:
        """Without white space."""
        owners, texts, known = self._owners, self._page.characters, self._by_address
        inked = [
            at
            for at in positions
            if 0 <= at < len(owners) and owners[at] in known and not texts[at].isspace()
        ]
        page = [self._page.pointer] * len(inked)
        sides = bare.gathered(bare.ink_box, page, inked, blank=bytes(32), pointers=4).cast("d")
        boxes = self._shown.boxes(sides[::4], sides[2::4], sides[1::4], sides[3::4])
        return [
            Char(at, texts[at], box, known[owners[at]])
            for at, box in zip(inked, boxes, strict=True)
        ]

    def of(self, *owners: TextObject) -> list[Char]:
        if not owners:
            return []  # most pages are spared working out `positions`
        return self.at(chain.from_iterable(map(self.positions.get, owners, repeat(()))))

    def text_of(self, owner: TextObject) -> str:
        return "".join(map(self.text, self.positions.get(owner, ())))

    @cached_property
    def positions(self) -> dict[TextObject, list[int]]:
        found: dict[TextObject, list[int]] = {}
        for start, end in stretches(self._owners):
            if owner := self._by_address.get(self._owners[start]):
                found.setdefault(owner, []).extend(range(start, end))
        return found
