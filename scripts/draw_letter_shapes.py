"""Write resources/letter_shapes.json, with which the hidden-text scan compares a paper's glyphs.

They are stored because drawing them takes 30 ms a paper, and PDFium takes other fonts for these
names on each system.
"""

import json
import string
from collections.abc import Iterator
from ctypes import c_ushort

import pypdfium2
import pypdfium2.raw as pdfium

from reviewdesk.bundled import resource
from reviewdesk.paper.hidden.shapes import EM, Shape, drawn_alone, shape_of

FONTS = (b"Times-Roman", b"Helvetica", b"Times-Italic", b"Helvetica-Bold", b"Courier")


def forms_of(letter: str) -> Iterator[Shape]:
    """Small in each font, then as a capital."""
    document = pypdfium2.PdfDocument.new()
    for form in letter, letter.upper():
        for font in FONTS:
            text = pdfium.FPDFPageObj_NewTextObj(document, font, EM)
            pdfium.FPDFText_SetText(text, (c_ushort * 2)(ord(form), 0))
            mask = drawn_alone(document, text, 1)
            pdfium.FPDFPageObj_Destroy(text)
            if mask and (shape := shape_of(mask)):
                yield shape


if __name__ == "__main__":
    inks = {
        letter: [f"{shape.ink:x}" for shape in forms_of(letter)]
        for letter in string.ascii_lowercase
    }
    resource("letter_shapes.json").write_text(json.dumps(inks, indent=1) + "\n")
