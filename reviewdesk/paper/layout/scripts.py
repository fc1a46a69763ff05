"""Superscripts and subscripts: which are footnote marks, and how the others are written."""

import re
from typing import NamedTuple

from reviewdesk.paper.layout.sheet import Row
from reviewdesk.paper.numerals import SUPERSCRIPTS
from reviewdesk.text.ideographs import is_cjk

_RAISED_NUMBER = dict(zip("0123456789-,–−", SUPERSCRIPTS + "⁻⁻", strict=True)) | {" ": " "}
# Unicode's compatibility forms, which search and checks fold back to the plain letters.
_RAISED = _RAISED_NUMBER | dict(
    zip(
        "+=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ◦∘○",
        "⁺⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ°°°",
        strict=True,
    )
)
_RAISED |= {sign: sign for sign in " ,⊤*∗⋆†‡§¶′″'’°®©™"}  # these stand high as they are
_LOWERED = dict(
    zip(
        "0123456789+-–−=()aehijklmnoprstuvxβγρφχ,. ",
        "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ,. ",
        strict=True,
    )
)
_NUMBER = re.compile(r"[-–−]?\d[\d,–−\- ]*")
_MARK = re.compile(r"\d{1,3}(?:[,–−-] ?\d{0,3})*|[*∗†‡§¶]+|[\[［][\d,，–\- \ufffd]+[\]］]")
# A mark follows a word or its punctuation. An exponent follows a symbol, a unit or a number.
_TAKES_MARK = re.compile(
    r"(?:[^\W\d_][a-zß-ÿ]{2}(?<!\bsin)(?<!\bcos)(?<!\blog)(?<!\btan)(?<!\bsec)(?<!\bmin)|[A-Z]{3}s?"
    r"|[.,;:?!”’\"%]|(?:[a-z]{3}|[A-Z]{3}s?|%|[12]\d{3})\)"
    r"|\b(?:it|is|be|us|so|do|to|in|of|on|up)) ?$"
)
_TAKES_POWER = re.compile(
    r"(?:\d ?(?:pixel|voxel|met(?:er|re)|mile|inch|feet|arcsec|arcmin|deg|rad|[kMG]pc)s?"
    r"|\b(?:[Cc]hi|[Ee]ta|tau|sinh|cosh|tanh))$"
)
# No exponent is a list, and few are high: these are marks after a unit or a bracket too.
_ONLY_A_MARK = re.compile(r"\d+[,–-] ?\d.*|[5-9]|[1-9]\d")
_TWO_LETTERS = re.compile(r"[A-Za-z]{2}\)?$|[A-Z]{2,}-?\d+\)?$")
_ELEMENT = re.compile(r"m?[A-Z][a-z]?(?![a-z])")
_ORDINAL = re.compile(r"st|nd|rd|th|e|er|re|ème")
_DEGREE = re.compile(r"(?:(?<=\d)|(?<=\d ))[◦˚ºᵒ](?= ?[CFNSEW]\b)|(?<=\d)˚")


class Scripts(NamedTuple):
    text: str
    """As long as the row's."""
    marks: list[tuple[int, int]]
    """Citations and footnote marks, each with the space before it."""
    flattened: list[int]
    """Where a formula has a shape that one line of text cannot show."""


def scripts_of(row: Row, length: int) -> Scripts:
    """Of the row's first `length` characters."""
    text = plain = row.text[:length]
    marks, flattened = [], list(row.stacked)
    for start, end in row.raised:
        raised, before = plain[start:end], plain[max(0, start - 12) : start]
        is_numerator = start in row.stacked and raised.isdigit()
        is_mark = not is_numerator and _is_mark(raised, before, plain[end : end + 4])
        if is_mark:
            flattened = [at for at in flattened if at != start]
            marks.append((start - (before[-1] == " "), start + len(raised)))
        if start in row.stacked or (_ORDINAL.fullmatch(raised) and before[-1:].isdigit()):
            continue
        # An OCR layer's words vary in size and height, but a script clings to its base.
        if before[-1:].strip() or _NUMBER.fullmatch(raised) or raised in ("◦", "∘"):
            if written := _written(raised, _RAISED_NUMBER) or _written(raised, _RAISED):
                text = text[:start] + written + text[end:]
            elif raised and not is_mark:
                flattened.append(start)
    for start, end in row.lowered:
        if plain[start - 1 : start].strip() and start < length and start not in row.stacked:
            if written := _written(plain[start:end], _LOWERED):
                text = text[:start] + written + text[end:]
            else:
                flattened.append(start)
    return Scripts(text if text.isascii() else _DEGREE.sub("°", text), marks, flattened)


def _written(script: str, forms: dict[str, str]) -> str:
    """Empty unless every character has such a form."""
    return "".join(map(forms.__getitem__, script)) if forms.keys() >= set(script) else ""


def _is_mark(raised: str, before: str, after: str) -> bool:
    if not before or not _MARK.fullmatch(raised):
        return False
    is_isotope = raised.isdigit() and _ELEMENT.match(after) and before[-1] in " ,"
    is_power = raised in ("2", "3") and _TAKES_POWER.search(before)
    if is_isotope or is_power:
        return False
    is_citation = _ONLY_A_MARK.fullmatch(raised) and _TWO_LETTERS.search(before)
    follows_ideograph = is_cjk(before.removesuffix(" ")[-1:])
    return bool(
        raised[0] in "[［" or is_citation or follows_ideograph or _TAKES_MARK.search(before)
    )
