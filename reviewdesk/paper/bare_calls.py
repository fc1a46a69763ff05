"""PDFium's functions without ctypes' checks of their arguments, at a sixth of the cost of a call.

ctypes would cut an address that is given as an int to 32 bits, so each goes through `pointer`.
The types here let mypy see to that. Functions give addresses back as ints, which can be keys.
"""

import ctypes
from array import array
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from struct import iter_unpack
from typing import Any, NewType, cast

import pypdfium2.raw as pdfium

Pointer = NewType("Pointer", object)
pointer = cast("Callable[[int | None], Pointer]", ctypes.c_void_p.from_param)


def address(handle: Any) -> int:
    return ctypes.cast(handle, ctypes.c_void_p).value or 0


def places(numbers: "array[Any]") -> tuple[Pointer, ...]:
    """A pointer to each item, for PDFium to write to. The array must outlive them."""
    first, count = numbers.buffer_info()
    return tuple(pointer(first + index * numbers.itemsize) for index in range(count))


def gathered(
    fill: Callable[..., object], *columns: Sequence[object], blank: bytes, pointers: int = 1
) -> memoryview:
    """What `fill` writes for each row of `columns`, with no Python between the calls.

    It takes `pointers` more arguments, to equal parts of a record that starts as `blank`.
    """
    step, count = len(blank) // _scratch.itemsize, len(columns[0])
    batch = len(_scratch) // step
    room, written = memoryview(_scratch).cast("B"), bytearray()
    for start in range(0, count, batch):
        rows = min(batch, count - start)
        room[: rows * len(blank)] = blank * rows
        given = [column[start : start + rows] for column in columns]
        parts = [_scratch_at[at : rows * step : step] for at in range(0, step, step // pointers)]
        deque(map(fill, *given, *parts), maxlen=0)
        written += room[: rows * len(blank)]
    return memoryview(written)


def turns(matrices: memoryview) -> Iterator[bytes]:
    """Of each gathered matrix, the four floats that scale and turn."""
    return chain.from_iterable(iter_unpack("16s8x", matrices))


def _bare(function: Any, result: Any = ctypes.c_int) -> Any:
    # These return at once, so they keep the interpreter's lock.
    return ctypes.PYFUNCTYPE(result)(address(function))


_scratch = array("f", bytes(8192))
_scratch_at = places(_scratch)
_ADDRESS = ctypes.c_void_p
_Ask = Callable[[Pointer], int]
_AskAt = Callable[[Pointer, int], int]
_Fill = Callable[[Pointer, Pointer], None]
_FillAt = Callable[[Pointer, int, Pointer], None]
_FillFour = Callable[[Pointer, Pointer, Pointer, Pointer, Pointer], int]
_FillTwoAt = Callable[[Pointer, int, Pointer, Pointer], None]
_FillFourAt = Callable[[Pointer, int, Pointer, Pointer, Pointer, Pointer], None]

unicode: _AskAt = _bare(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
is_unmapped: _AskAt = _bare(pdfium.FPDFText_HasUnicodeMapError)
owner: Callable[[Pointer, int], int | None] = _bare(pdfium.FPDFText_GetTextObject, _ADDRESS)
loose_box: _FillAt = _bare(pdfium.FPDFText_GetLooseCharBox, None)
ink_box: _FillFourAt = _bare(pdfium.FPDFText_GetCharBox, None)
matrix: _FillAt = _bare(pdfium.FPDFText_GetMatrix, None)
origin: _FillTwoAt = _bare(pdfium.FPDFText_GetCharOrigin, None)
font_size: Callable[[Pointer, int], float] = _bare(pdfium.FPDFText_GetFontSize, ctypes.c_double)
position: _AskAt = _bare(pdfium.FPDFText_GetCharIndexFromTextIndex)
font: _Ask = _bare(pdfium.FPDFTextObj_GetFont, _ADDRESS)
font_flags: _Ask = _bare(pdfium.FPDFFont_GetFlags)
render_mode: _Ask = _bare(pdfium.FPDFTextObj_GetTextRenderMode)
page_object: _AskAt = _bare(pdfium.FPDFPage_GetObject, _ADDRESS)
page_count: _Ask = _bare(pdfium.FPDFPage_CountObjects)
form_object: _AskAt = _bare(pdfium.FPDFFormObj_GetObject, _ADDRESS)
form_count: _Ask = _bare(pdfium.FPDFFormObj_CountObjects)
object_type: _Ask = _bare(pdfium.FPDFPageObj_GetType)
object_matrix: _Fill = _bare(pdfium.FPDFPageObj_GetMatrix, None)
bounds: _FillFour = _bare(pdfium.FPDFPageObj_GetBounds)
object_size: _Fill = _bare(pdfium.FPDFTextObj_GetFontSize, None)
fill_colour: _FillFour = _bare(pdfium.FPDFPageObj_GetFillColor)
stroke_colour: _FillFour = _bare(pdfium.FPDFPageObj_GetStrokeColor)
stroke_width: _Fill = _bare(pdfium.FPDFPageObj_GetStrokeWidth, None)
draw_mode: Callable[[Pointer, Pointer, Pointer], int] = _bare(pdfium.FPDFPath_GetDrawMode)
has_transparency: _Ask = _bare(pdfium.FPDFPageObj_HasTransparency)
clip_path: _Ask = _bare(pdfium.FPDFPageObj_GetClipPath, _ADDRESS)
path_count: _Ask = _bare(pdfium.FPDFClipPath_CountPaths)
mark_count: _Ask = _bare(pdfium.FPDFPageObj_CountMarks)
mark: _AskAt = _bare(pdfium.FPDFPageObj_GetMark, _ADDRESS)
mark_type: Callable[[Pointer, bytes], int] = _bare(pdfium.FPDFPageObjMark_GetParamValueType)
annotation: _AskAt = _bare(pdfium.FPDFPage_GetAnnot, _ADDRESS)
annotation_kind: _Ask = _bare(pdfium.FPDFAnnot_GetSubtype)
annotation_has: Callable[[Pointer, bytes], int] = _bare(pdfium.FPDFAnnot_HasKey)
close_annotation: Callable[[Pointer], None] = _bare(pdfium.FPDFPage_CloseAnnot, None)
set_active: _AskAt = _bare(pdfium.FPDFPageObj_SetIsActive)


def font_program(font: int) -> bytes:
    """Empty unless it is embedded."""
    handle, size = ctypes.cast(font, pdfium.FPDF_FONT), ctypes.c_size_t()
    if pdfium.FPDFFont_GetIsEmbedded(handle) != 1:
        return b""
    pdfium.FPDFFont_GetFontData(handle, None, 0, size)
    program = (ctypes.c_ubyte * size.value)()
    pdfium.FPDFFont_GetFontData(handle, program, len(program), size)
    return bytes(program)


def font_name(font: int) -> bytes:
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(ctypes.cast(font, pdfium.FPDF_FONT), name, len(name))
    return name.value
