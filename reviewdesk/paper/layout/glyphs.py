"""PDFium's characters on one page, fetched in bulk."""

import ctypes
import math
import re
from array import array
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from itertools import repeat
from struct import iter_unpack

import pypdfium2.raw as pdfium
from msgspec import Struct
from msgspec.structs import replace

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.hidden.shapes import drawn_alone
from reviewdesk.paper.layout.glyph_names import has_known_names
from reviewdesk.paper.layout.legacy_fonts import true_characters
from reviewdesk.paper.layout.operators import operators_in
from reviewdesk.paper.layout.sheet import ASKEW
from reviewdesk.paper.loaded_page import TextPage, stretches

MAX_CHARACTERS = 100_000
_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|bx|cmb\d|[-.]bd?i?$|[-.]bd|TBI?$|hei", re.I)
_ITALIC = re.compile(r"ital|obli|slant|ti\d|cmsl|[-.]b?it?$|TB?I$", re.I)
_PI_FONT = re.compile(r"Adv(?!TT|OT)|Math\w*Pi|Greek|MathPack|MathTechnical|Universal|TeX_CM")
_UNEXPLAINED = re.compile("[\x00\x01\x03-\x09\x0b\x0c\x0e-\x1f\ue000-\uf8e4\ufffd¼þ]|^\x02$").search
_LONGEST_OPERATOR = 3
_EM = 64  # pixels at which an operator is drawn


class Font(Struct, frozen=True):
    name: str
    bold: bool
    italic: bool
    meanings: dict[int, str]
    may_mislead: bool = False
    has_wide_cells: bool = False
    """Founder's Latin letters each take a whole em, and overlap; only their ink shows gaps."""


class Run(Struct, frozen=True, gc=False):
    """Characters drawn in one go, on the page turned so that they are upright."""

    text: str
    lefts: list[float]
    rights: list[float]
    baseline: float
    size: float
    turn: int
    font: Font

    def reading(self, text: str, lefts: list[float], rights: list[float]) -> "Run":
        """Other characters, on the same baseline and in the same type."""
        return Run(text, lefts, rights, self.baseline, self.size, self.turn, self.font)


class PageGlyphs:
    def __init__(self, text_page: TextPage, named_glyphs: Callable[[str], dict[int, str]]):
        """`named_glyphs` gives the meaning of a font's codes. It is slow, and seldom needed."""
        self._named_glyphs = named_glyphs
        self._names: dict[str, dict[int, str]] = {}
        self._operators: dict[tuple[str, str, int], str] = {}
        self._text_page = text_page
        self._page = page = text_page.page
        self._rotation = page.get_rotation() // 90
        self._crop = page.get_bbox()
        self.width, self.height = page.get_size()

    def runs(self, unseen: frozenset[int]) -> Iterator[Run]:
        """In the order of drawing, without the characters at the `unseen` indexes."""
        handle, text = self._text_page.pointer, self._text_page.characters
        owners = self._text_page.owners[:MAX_CHARACTERS]
        left, bottom, right, top = self._crop
        for index in unseen:
            if index < len(owners):
                owners[index] = None
        page = [handle] * len(owners)
        boxes = bare.gathered(bare.loose_box, page, range(len(owners)), blank=bytes(16)).cast("f")
        along = cache(partial(self._along, boxes))
        pieces = [(start, end, owners[start], text[start:end]) for start, end in stretches(owners)]
        # The spaces that PDFium adds have no type, so ask at each piece's first other character.
        letters = {
            end - len(rest): owner
            for _, end, owner, drawn in pieces
            if owner and (rest := drawn.lstrip(" "))
        }
        styles, origins = self._styles(letters), self._origins(letters)
        for start, end, owner, drawn in pieces:
            if not (owner and drawn.lstrip(" ")):
                if " " in drawn:
                    yield SPACE
                continue
            (font, size, way, turn), (x, y) = next(styles), next(origins)
            if font.meanings:
                drawn = drawn.translate(font.meanings)
            if font.name and (font.may_mislead or _UNEXPLAINED(drawn)):
                drawn = self._explained(owner, start, drawn, font)
            if drawn.isspace():
                if " " in drawn:
                    yield SPACE
                continue
            all_lefts, all_rights = along(way)
            lefts, rights = all_lefts[start:end], all_rights[start:end]
            if font.has_wide_cells and way == 0:
                lefts, rights = self._inked(range(start, end), 0.08 * size)
            if not font.name:
                # A bitmap font has no true size, so judge it by the width of its letters.
                size = _plausible(size, (max(rights) - min(lefts)) / len(drawn))
            baseline = (right - x, y - bottom, x - left)[way - 1] if way else top - y
            yield Run(drawn, lefts, rights, baseline, size, turn, font)

    def _styles(self, letters: dict[int, int]) -> Iterator[tuple[Font, float, int, int]]:
        """The font and `_setting` at each of these indexes, which are given with their owners."""
        font_of = cache(_font)

        @cache
        def style(handle: int, mode: int, turn: bytes, size: float) -> tuple[Font, float, int, int]:
            font = font_of(handle)
            if mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE:
                font = replace(font, bold=True)
            a, b, c, d = array("f", turn)
            return font, *self._setting(a, b, c, d, size)

        page, owners = self._text_page.pointer, list(map(bare.pointer, letters.values()))
        matrices = bare.gathered(bare.matrix, [page] * len(letters), [*letters], blank=bytes(24))
        return map(
            style,
            map(bare.font, owners),
            map(bare.render_mode, owners),
            bare.turns(matrices),
            map(bare.font_size, repeat(page), letters),
        )

    def _origins(self, indexes: Collection[int]) -> Iterator[tuple[float, float]]:
        page = [self._text_page.pointer] * len(indexes)
        origins = bare.gathered(bare.origin, page, [*indexes], blank=bytes(16), pointers=2)
        return iter_unpack("2d", origins)

    def _setting(
        self, a: float, b: float, c: float, d: float, size: float
    ) -> tuple[float, int, int]:
        """The true size, and the quarter turns in the PDF's own space and on the shown page."""
        if size < 0:
            a, b, size = -a, -b, -size
        size *= abs(a * d - b * c) / (math.hypot(a, b) or 1)
        quarters = -math.atan2(b, a) / (math.pi / 2)
        if abs(quarters - round(quarters)) >= 0.06:
            return size, -self._rotation % 4, ASKEW
        return size, round(quarters) % 4, (round(quarters) + self._rotation) % 4

    def _explained(self, owner: int, start: int, drawn: str, font: Font) -> str:
        """By the names of the glyphs that PDFium could not read, and then by their shapes."""
        handle = self._text_page.pointer
        drawn = "".join(
            self._names_in(font, owner).get(ord(letter), letter)
            if bare.is_unmapped(handle, at) == 1 and ord(letter) == bare.unicode(handle, at)
            else letter
            for at, letter in enumerate(drawn, start)
        )
        signs = drawn.strip(" \r\n")
        if not 0 < len(signs) <= _LONGEST_OPERATOR or not (font.may_mislead or _UNEXPLAINED(signs)):
            return drawn
        numbers = array("f", bytes(24))
        at = bare.places(numbers)
        bare.object_matrix(bare.pointer(owner), at[0])
        em = bare.font_size(handle, start) * numbers[0]
        if em <= 0 or numbers[1] or numbers[3] <= 0:
            return drawn
        bare.bounds(bare.pointer(owner), *at[:4])
        width, height = (numbers[2] - numbers[0]) / em, (numbers[3] - numbers[1]) / em
        # Several glyphs can share one wrong character; their heights tell them apart.
        key = font.name, signs, round(50 * height)
        if key not in self._operators and max(width, height) < 2 * _LONGEST_OPERATOR:
            text_object = ctypes.cast(owner, pdfium.FPDF_PAGEOBJECT)
            ink = drawn_alone(self._page.pdf.raw, text_object, _EM / em)
            self._operators[key] = operators_in(ink, signs, _EM) if ink else signs
        return drawn.replace(signs, self._operators.get(key, signs))

    def _names_in(self, font: Font, owner: int) -> dict[int, str]:
        if font.meanings and not font.may_mislead:
            return {}  # its codes have told all that its names could
        if font.name not in self._names:
            program = bare.font_program(bare.font(bare.pointer(owner)))
            is_worth = has_known_names(program) if program else font.may_mislead
            self._names[font.name] = self._named_glyphs(font.name) if is_worth else {}
        return self._names[font.name]

    def _along(self, boxes: "memoryview[float]", way: int) -> tuple[list[float], list[float]]:
        """Where each character starts and ends, for text that runs `way` in PDF space."""
        left, bottom, right, top = self._crop
        zero, start, end = ((left, 0, 2), (top, 1, 3), (right, 2, 0), (bottom, 3, 1))[way]
        if way == 0 and zero == 0:
            return list(boxes[start::4]), list(boxes[end::4])
        if way in (0, 3):
            return [x - zero for x in boxes[start::4]], [x - zero for x in boxes[end::4]]
        return [zero - x for x in boxes[start::4]], [zero - x for x in boxes[end::4]]

    def _inked(self, indexes: range, bearing: float) -> tuple[list[float], list[float]]:
        page, zero = [self._text_page.pointer] * len(indexes), self._crop[0]
        ink = bare.gathered(bare.ink_box, page, indexes, blank=bytes(32), pointers=4).cast("d")
        return [x - zero - bearing for x in ink[::4]], [x - zero + bearing for x in ink[1::4]]


def _font(handle: int) -> Font:
    return _named_font(bare.font_name(handle), max(0, bare.font_flags(bare.pointer(handle))))


@cache
def _named_font(full_name: bytes, flags: int) -> Font:
    name = full_name.decode("latin-1").split("+", 1)[-1]
    bold = bool(_BOLD.search(name) or flags & 0x40000)
    italic = bool(_ITALIC.search(name) or flags & 0x40)
    may_mislead = bool(_PI_FONT.search(name))
    return Font(name, bold, italic, true_characters(name), may_mislead, name.startswith("E-"))


SPACE = Run(" ", [], [], 0, 0, 0, Font("", False, False, {}))


def _plausible(size: float, letter_width: float) -> float:
    return size if 0.2 * size <= letter_width <= 1.5 * size else round(2.1 * letter_width)
