"""Compare the shape of a glyph with the Latin letters of the PDF standard's fonts."""

import math
import string
from ctypes import string_at
from functools import cache

import msgspec
import pypdfium2.raw as pdfium
from msgspec import Struct
from PIL import Image

from reviewdesk.bundled import resource
from reviewdesk.paper.hidden.objects import Handle

EM = 32  # pixels at which glyphs are drawn
_SIDE = 16
_SOLID = bytes([0] * 80 + [255] * 176)
_BITS = b"0" * 80 + b"1" * 176
_ROW = 24  # bits a row: the spare ones keep a smear from wrapping round


class Shape(Struct, frozen=True):
    """A small bitmap in one integer, and the same smeared by a pixel."""

    ink: int
    reach: int

    def distance(self, other: "Shape") -> float:
        """The share of either's ink that lies away from the other's."""
        stray = (self.ink & ~other.reach).bit_count() + (other.ink & ~self.reach).bit_count()
        return stray / (self.ink.bit_count() + other.ink.bit_count())


def shape_of(mask: Image.Image) -> Shape | None:
    """None for a blank."""
    box = Image.frombuffer("L", mask.size, mask.tobytes().translate(_SOLID)).getbbox()
    if not box:
        return None
    width, height = box[2] - box[0], box[3] - box[1]
    # Halfway to a square: faces differ in width, yet an l must not become a block.
    across, down = (
        max(1, round(_SIDE * math.sqrt(side / max(width, height)))) for side in (width, height)
    )
    bits = mask.resize((across, down), Image.Resampling.BOX, box).tobytes().translate(_BITS)
    rows = [bits[start : start + across] for start in range(0, len(bits), across)]
    # In the middle of a grid that has a blank row above and below, and a blank column before.
    after, below = _ROW - 1 - (_SIDE + across) // 2, _SIDE + 1 - (_SIDE + down) // 2
    ink = int((b"0" * (_ROW - across)).join(rows), 2) << after + _ROW * below
    return _smeared(ink) if ink else None


def is_within(shape: Shape, letter: str, distance: float) -> bool:
    """As `distance_to(...) < distance`, but it stops at the first form that is near enough."""
    return any(shape.distance(model) < distance for model in _models()[letter.lower()])


def distance_to(shape: Shape, letter: str) -> float:
    """To the nearest form of an ASCII letter, in either case because of small capitals."""
    return min(map(shape.distance, _models()[letter.lower()]))


def nearest_letter(shape: Shape) -> tuple[float, str]:
    return min((distance_to(shape, letter), letter) for letter in string.ascii_lowercase)


def drawn_alone(document: Handle, text: Handle, scale: float) -> Image.Image | None:
    """The ink of one text object, cut to its bounds."""
    bitmap = pdfium.FPDFTextObj_GetRenderedBitmap(document, None, text, scale)
    if not bitmap:
        return None
    size = pdfium.FPDFBitmap_GetWidth(bitmap), pdfium.FPDFBitmap_GetHeight(bitmap)
    stride = pdfium.FPDFBitmap_GetStride(bitmap)
    pixels = string_at(pdfium.FPDFBitmap_GetBuffer(bitmap), stride * size[1])
    pdfium.FPDFBitmap_Destroy(bitmap)
    return Image.frombytes("L", size, pixels[3::4], "raw", "L", stride // 4)


@cache
def _models() -> dict[str, list[Shape]]:
    """The forms of each small letter and of its capital, from scripts/draw_letter_shapes.py."""
    inks = msgspec.json.decode(resource("letter_shapes.json").read_bytes())
    return {letter: [_smeared(int(ink, 16)) for ink in forms] for letter, forms in inks.items()}


def _smeared(ink: int) -> Shape:
    return Shape(ink, ink | ink << 1 | ink >> 1 | ink << _ROW | ink >> _ROW)
