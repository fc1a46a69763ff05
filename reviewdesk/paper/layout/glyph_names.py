"""What glyphs mean by their names, where PDFium does not know the name and passes on the code."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from reviewdesk.paper.open_pdf import OpenPdf

_MAX_FORMS = 50
_VARIANT = re.compile(r"(?<=[a-z])[12]$|(?:[Bb]igg?|text|display)$")
_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
_NAMES = {
    # Linotype's Mathematical Pi and Universal fonts number their glyphs.
    **{f"H{9251 + index}": letter for index, letter in enumerate(_GREEK[:12])},
    **dict(zip(("H9266", "H9267", "H9268", "H9270", "H9273", "H9275"), "πρστχω", strict=True)),
    **dict(zip(("H11001", "H11002", "H11003", "H11005", "H11006"), "+−×=±", strict=True)),
    **dict(zip(("H11011", "H11015", "H11021", "H11022", "H11032"), "∼≈<>′", strict=True)),
    **dict(zip(("H9004", "H11034", "H11349", "H11350"), "Δ°≤≥", strict=True)),
    **{unicodedata.name(letter).split()[-1].lower(): letter for letter in _GREEK},
    **{unicodedata.name(letter).split()[-1].title(): letter for letter in _GREEK.upper()},
    "lambda": "λ",
    "Lambda": "Λ",
    "greaterorequalslant": "≥",
    "lessorequalslant": "≤",
    "greaterorsimilar": "≳",
    "lessorsimilar": "≲",
    "similarequal": "≃",
    "lessmuch": "≪",
    "greatermuch": "≫",
    "angbracketleft": "⟨",
    "angbracketright": "⟩",
    "bardbl": "‖",
    "lscript": "ℓ",
    "planckover2pi": "ℏ",
    "prime": "′",
    "square": "□",
    "squaresolid": "■",
    "summation": "∑",
    "product": "∏",
    "integral": "∫",
    "radical": "√",
    "parenleft": "(",
    "parenright": ")",
    "bracketleft": "[",
    "bracketright": "]",
    "braceleft": "{",
    "braceright": "}",
}


def has_known_names(program: bytes) -> bool:
    """Whether an embedded font is worth the 0.2 s and 25 MB of loading pypdf."""
    return any(name.encode() in program for name in _NAMES if len(name) > 4)


def named_glyphs(pdf: OpenPdf, index: int, font_name: str) -> dict[int, str]:
    """A table for `str.translate`. Empty if two fonts of that name on the page disagree."""
    tables = []
    with suppress(Exception):  # pypdf has many ways to fail on what PDFium reads
        for font in _fonts(pdf.reader.pages[index]):
            if str(font.get("/BaseFont", ""))[1:].split("+", 1)[-1] == font_name:
                tables.append(dict(_meanings(font)))
    return tables[0] if tables and all(table == tables[0] for table in tables) else {}


def _fonts(page: Any) -> Iterator[Any]:
    holders = [page]
    for holder in holders:
        resources = _entry(holder, "/Resources")
        yield from (font.get_object() for font in _entry(resources, "/Font").values())
        forms = list(_entry(resources, "/XObject").values())[: _MAX_FORMS - len(holders)]
        holders += [form.get_object() for form in forms]


def _entry(dictionary: Any, key: str) -> Any:
    return dictionary[key] if isinstance(dictionary, dict) and key in dictionary else {}


def _meanings(font: Any) -> Iterator[tuple[int, str]]:
    code = 0
    for item in _entry(_entry(font, "/Encoding"), "/Differences"):
        if isinstance(item, int):
            code = item
            continue
        name = str(item)[1:]
        if meaning := _NAMES.get(name) or _NAMES.get(_VARIANT.sub("", name)):
            yield code, meaning
        code += 1
