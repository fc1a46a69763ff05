"""Runs of glyphs joined into rows of clean text, cut wherever there is a wide gap."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from operator import sub

from msgspec.structs import replace

from reviewdesk.paper.layout.glyphs import Run
from reviewdesk.paper.layout.revisions import STRUCK, closed_up
from reviewdesk.paper.layout.sheet import Row, packed
from reviewdesk.paper.layout.shifts import Shifts, take_shifts
from reviewdesk.text.ideographs import is_cjk

_WIDE_GAP = 0.75
_WORD_GAP = 0.14
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_MARKS = "".join(_ACCENTS) + "\u0300-\u036f"
_NEEDS_CARE = re.compile(
    f"[\x00-\x1f\x7f-\xa0\xad\u2000-\u2011\u2028-\u202f\u3000\ud800-\uf8ff\ufb00-\ufb06"
    f"\ufeff-\uffff{_MARKS}]"
)
_MARK = re.compile(f"[{_MARKS}]")
_NOT_ASCII = re.compile("[^ -~]")
_NOT, _RELATIONS = "\u0338", frozenset("=<>∈∋≡∼≈≤≥⊂⊆∃")
_WIDE_AND_SPACED = re.compile("[^\0-\xff] (?=[^\0-\xff])")
# PDFium reports a hyphen that ends a line as U+0002 or U+FFFE.
_REPLACED = {
    **dict.fromkeys("\x02\ufffe\xad\u2010\u2011", "-"),
    **dict.fromkeys(map(chr, range(0xF8E5, 0xF8FF)), ""),  # pieces of tall brackets
    **dict.fromkeys("\r\n\u200b\u200c\u200d\u200e\u200f\ufeff\uffff", ""),
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **{
        chr(code): chr(code - 0xFEE0)
        for code in range(0xFF10, 0xFF5B)
        if chr(code - 0xFEE0).isalnum()
    },
}
# Where TeX's fonts keep their ligatures, for a PDF that does not say what its glyphs mean.
_TEX_LIGATURES = {
    **dict(zip("\x0b\x0c\x0e\x0f", ("ff", "fi", "ffi", "ffl"), strict=True)),
    **dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
}


def rows_of(runs: Iterable[Run]) -> Iterator[Row]:
    return filter(None, map(_row, _lines(runs)))


def _lines(runs: Iterable[Run]) -> Iterator[list[Run]]:
    """Half the runs of a paper with formulas are one letter, so this loop spares each call."""
    parts: list[Run] = []
    main = None
    right, spaced = 0.0, False
    for whole in runs:
        if not whole.lefts:
            spaced = True
            continue
        if whole.size <= 0:
            continue
        stretches = ((whole, False, False),) if len(whole.text) == 1 else _stretches(whole)
        for run, space_before, space_after in stretches:
            if run.text in _ACCENTS and _put_late_accent(parts, run):
                continue
            if main and not _continues(main, parts[0].lefts[0], right, run):
                yield parts
                parts, main = [], None
            if main is None:
                main, right = run, run.rights[-1]
            else:
                gap = (run.lefts[0] - right) / (main.size if main.size > run.size else run.size)
                has_space = (spaced or space_before) and (gap > 0.03 or len(run.text) > 2)
                if (gap > _WORD_GAP or has_space) and not (
                    gap < 0.22 and _clings(run, parts[-1], main)
                ):
                    lefts, rights = [right, *run.lefts], [run.lefts[0], *run.rights]
                    run = run.reading(" " + run.text, lefts, rights)
                if run.size > 1.1 * main.size or (run.size > 0.9 * main.size and len(run.text) > 2):
                    main = run
                if run.rights[-1] > right:
                    right = run.rights[-1]
            parts.append(run)
            spaced = space_after
    if parts:
        yield parts


def _stretches(run: Run) -> Iterable[tuple[Run, bool, bool]]:
    """The run cut at wide gaps and stripped, and whether a space came before and after."""
    is_unspaced = run.font.has_wide_cells or (run.font.may_mislead and run.text[0] in "=<>≤≥±")
    wide = (_WORD_GAP if is_unspaced else _WIDE_GAP) * run.size
    if _is_one_stretch(run.text, run.lefts, run.rights, wide):
        return ((run, False, False),)
    return _cut(run, wide)


def _cut(run: Run, wide: float) -> Iterator[tuple[Run, bool, bool]]:
    text, lefts, rights = run.text, run.lefts, run.rights
    inked = [index for index, letter in enumerate(text) if not letter.isspace()]
    start = last = inked[0]
    for index in [*inked[1:], None]:
        if index is None or lefts[index] - rights[last] > wide:
            end = last + 1
            stretch = run.reading(text[start:end], lefts[start:end], rights[start:end])
            yield stretch, start > 0, end < len(text)
            start = index or 0
        elif index == last + 2:  # PDFium gives the spaces that it adds no width
            lefts[last + 1], rights[last + 1] = rights[last], max(lefts[index], rights[last])
        last = index or 0


def _is_one_stretch(text: str, lefts: list[float], rights: list[float], wide: float) -> bool:
    """True of most runs: words with single spaces, which are given their widths here."""
    at = text.find(" ")
    if at >= 0 and (at == 0 or text[-1] == " " or "  " in text or not text.isprintable()):
        return False
    while at > 0:
        left, right = rights[at - 1], lefts[at + 1]
        if right - left > wide:
            return False
        lefts[at], rights[at] = left, right if right > left else left
        at = text.find(" ", at + 1)
    return bool(max(map(sub, lefts[1:], rights)) <= wide)


def _clings(run: Run, last: Run, main: Run) -> bool:
    """TeX leaves a little room after a script or a slanted letter, which is no space."""
    if run.text[0] in ".,)]":
        return last.size < 0.9 * main.size or last.font.italic
    is_script = run.size < 0.9 * last.size and last.baseline - run.baseline > 0.2 * last.size
    return is_script and last.font.italic and not last.text[-2:-1].isalpha()


def _put_late_accent(parts: list[Run], accent: Run) -> bool:
    """PDFium sorts a line's runs by their left ends, which can put an accent after its word."""
    middle = (accent.lefts[0] + accent.rights[0]) / 2
    run = parts[-1] if parts else None
    if not run or abs(run.baseline - accent.baseline) > 0.5 * run.size:
        return False
    for at, letter in enumerate(run.text):
        joined = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent.text])
        if run.lefts[at] < middle < run.rights[at] and len(joined) == 1:
            parts[-1] = replace(run, text=run.text[:at] + joined + run.text[at + 1 :])
            return True
    return False


def _continues(main: Run, left: float, right: float, run: Run) -> bool:
    least, size = (main.size, run.size) if main.size < run.size else (run.size, main.size)
    gap, shift = run.lefts[0] - right, abs(run.baseline - main.baseline)
    if run.turn != main.turn or gap > _WIDE_GAP * size or run.lefts[0] < left - 0.5 * size:
        return False
    if size > 2.2 * least:  # a drop capital, or a label in a figure
        return False
    if gap > 0.4 * size and main.text.isdigit() and main.lefts[0] == left:  # maybe a line number
        return False
    if run.size < 0.6 * main.size and run.text.isdigit() and shift < 0.05:  # one on the right
        return False
    # Scripts, limits and fractions leave the baseline and step back a little; a new line, a lot.
    return gap > -4 * size and shift < (0.95 if gap > -0.5 * size else 0.8) * size


def _row(parts: list[Run]) -> Row | None:
    weights: dict[tuple[float, float, str], int] = {}
    for run in parts:
        key = run.size, run.baseline, run.font.name
        weights[key] = weights.get(key, 0) + len(run.text)
    size, baseline, font = key
    cased = ""
    shifts = Shifts([], [], [])
    if len(weights) > 1:
        size, baseline, font = max(weights, key=lambda key: weights[key] * key[0] ** 2)
        # Small capitals have the size of their initials.
        if all(run.text == run.text.upper() for run in parts):
            size = max(run.size for run in parts if abs(run.baseline - baseline) < 0.5)
            cased = _small_capitals(parts, size, baseline)
        shifts = take_shifts(parts, size, baseline)
    text = ""
    lefts: list[float] = []
    rights: list[float] = []
    bold = italic = heavy = 0
    for run in parts:
        at = len(text)
        text += run.text
        lefts += run.lefts
        rights += run.rights
        if run.font.bold:
            heavy += len(run.text)
            bold = len(text) if bold == at else bold
        if run.font.italic and italic == at:
            italic = len(text)
    mostly_bold = heavy > 0.7 * len(text)
    struck = (min(lefts), max(rights)) if STRUCK in text else None
    if struck:
        text = closed_up(text)
    if text.endswith("\x02"):  # by far the commonest thing to clean
        text = text[:-1] + "-"
    if _needs_cleaning(text):
        letters = _cleaned(text, lefts, rights, size)
        moved = [0, *accumulate(map(len, letters))]
        text = "".join(letters)
        lefts = [left for each, left in zip(letters, lefts, strict=True) for _ in each]
        rights = [right for each, right in zip(letters, rights, strict=True) for _ in each]
        bold, italic, shifts = moved[bold], moved[italic], shifts.moved(moved)
    if not text:
        return None
    edges = [0.0] * (2 * len(text))
    edges[::2], edges[1::2] = lefts, rights
    left, right = struck or (min(lefts), max(rights))
    style = bold, italic, font, mostly_bold, shifts.raised
    row = Row(text, packed(edges), left, right, baseline, size, parts[0].turn, *style)
    row.cased, row.lowered, row.stacked = cased, shifts.lowered, shifts.stacked
    return row


def _needs_cleaning(text: str) -> bool:
    if "  " in text or " " in (text[:1], text[-1:]) or _NEEDS_CARE.search(text):
        return True
    if text.isascii():
        return False
    spaced = (text[each.start() : each.end() + 1 : 2] for each in _WIDE_AND_SPACED.finditer(text))
    return any(all(map(is_cjk, pair)) for pair in spaced)


def _small_capitals(parts: list[Run], size: float, baseline: float) -> str:
    written = "".join(
        run.text.lower()
        if run.size < 0.9 * size and abs(run.baseline - baseline) < 0.5
        else run.text
        for run in parts
    )
    return "".join(filter(str.isalpha, written))


def _cleaned(text: str, lefts: list[float], rights: list[float], size: float) -> list[str]:
    """For each glyph, any number of real characters."""
    letters = list(text)
    for odd in _NOT_ASCII.finditer(text):
        letter = letters[index := odd.start()]
        if letter in _REPLACED:
            letters[index] = _REPLACED[letter]
        elif letter and not letter.isprintable():
            letters[index] = _unprintable(letters, index)
    for mark in _MARK.finditer(text):
        if letters[mark.start()] == mark[0]:
            _put_accent(letters, lefts, rights, mark.start(), size)
    kept = [index for index, letter in enumerate(letters) if letter]
    previous = " "
    for index, following in zip(kept, [*[letters[at] for at in kept[1:]], " "], strict=False):
        if letters[index] == " " and (
            " " in (previous, following) or (is_cjk(previous[-1]) and is_cjk(following[0]))
        ):
            letters[index] = ""
        previous = letters[index] or previous
    return letters


def _unprintable(letters: list[str], index: int) -> str:
    letter, before, after = (
        letters[index],
        letters[index - 1 : index],
        letters[index + 1 : index + 2],
    )
    if "\ud800" <= letter < "\udc00" and after and "\udc00" <= after[0] <= "\udfff":
        letters[index + 1] = ""
        pair = (letter + after[0]).encode("utf-16", "surrogatepass").decode("utf-16")
        return unicodedata.normalize("NFKC", pair)  # mathematical letters become plain ones
    neighbours = "".join(before + after).strip()
    if letter in _TEX_LIGATURES and neighbours.isascii() and neighbours.isalpha():
        return _TEX_LIGATURES[letter] if neighbours.islower() else "\ufffd"
    # A glyph that the PDF does not explain stays visible as such.
    return " " if letter.isspace() and letter not in _TEX_LIGATURES else "\ufffd"


def _put_accent(
    letters: list[str], lefts: list[float], rights: list[float], index: int, size: float
) -> None:
    """TeX draws an accent as a glyph of its own, before or after the letter beneath it."""
    accent, middle = letters[index], (lefts[index] + rights[index]) / 2
    near = [
        at
        for at in (index + 1, index - 1, index + 2, index - 2)
        if 0 <= at < len(letters)
        and (letters[at] in _RELATIONS if accent == _NOT else letters[at].isalpha())
        and not _MARK.match(letters[at])
    ]
    bases = [at for at in near if lefts[at] - 0.5 <= middle <= rights[at] + 0.5]
    if accent == _NOT:
        bases = near
    elif accent not in _ACCENTS and not bases and index - 1 in near:
        bases = [index - 1]
    if not bases:
        return
    base = letters[bases[0]].replace("ı", "i")
    letters[bases[0]] = unicodedata.normalize("NFC", base + _ACCENTS.get(accent, accent))
    letters[index] = ""
    # The step to the accent and back is taken for a space; the letters show whether there is one.
    around = range(max(0, index - 3), min(len(letters), index + 4))
    inked = [at for at in around if letters[at].strip() and not _MARK.match(letters[at])]
    for before, after in pairwise(inked):
        if before < index < after and lefts[after] - rights[before] < _WORD_GAP * size:
            for at in range(before + 1, after):
                letters[at] = letters[at].strip()
