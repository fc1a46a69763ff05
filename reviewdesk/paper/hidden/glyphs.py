"""Find words whose glyphs are not the letters that a program reads.

Two letters of every few words are examined, and each glyph only once a paper; where one is odd, the
words round it are examined in full.
"""

import math
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import repeat

import pypdfium2.raw as pdfium
from PIL import Image

from reviewdesk.paper.bare_calls import pointer
from reviewdesk.paper.hidden import shapes
from reviewdesk.paper.hidden.characters import Char, Characters
from reviewdesk.paper.hidden.finding import How
from reviewdesk.paper.hidden.objects import Handle, TextObject, matrix_of

_LETTER = r"[^\W\d_]"
_VOWEL_SIGN = "[\u0900-\u0eff]"  # of South Asia; allowing for them makes matching slow
_TAG = "\udb40"
_TAG_CHARACTERS = re.compile(f"(?:{_TAG}[\udc20-\udc7e]){{10,}}")  # ASCII that no font shows
_PASSED = 18  # characters after a sampled word, about two more words
_GAP = 3  # honest-looking words that a run may hold
_ODD_LETTERS = 10
_SAME, _UNLIKE = 0.09, 0.2  # distances between shapes
_MAX_PIXELS = 2_000_000
# Cyrillic and Greek letters, each above the Latin one that it resembles in some face.
_LOOKS_LIKE = dict(zip("авгекмнопрстухьиіјѕαβγεζηικμνορτυχω",
                       "abrekmhonpctyxbuijsabyeznikuvoptuxw", strict=True))  # fmt: skip
_PLAIN_STROKES = frozenset("ijlo")  # shapes that every script has
_TURNS = (None, Image.Transpose.ROTATE_90, Image.Transpose.ROTATE_180, Image.Transpose.ROTATE_270)
_UNJUDGED = How.NOT_SCANNED
_Key = tuple[bytes, str, float, float]


class GlyphJudge:
    """Remembers its verdicts for one document."""

    def __init__(self, document: Handle):
        self._document = document
        self._verdicts: dict[_Key, How | None] = {}
        self._drawn: tuple[TextObject, Image.Image | None] | None = None

    def misleading(self, characters: Characters) -> Iterator[tuple[Char, How]]:
        string = characters.string
        for tags in _TAG_CHARACTERS.finditer(string) if _TAG in string else ():
            yield from zip(_rounded_out(characters, *tags.span()), repeat(How.NOT_DRAWN))
        letter = f"(?:{_LETTER}|{_VOWEL_SIGN})" if re.search(_VOWEL_SIGN, string) else _LETTER
        words: list[tuple[int, int]] = []
        examined = -1
        for offset, chars in self._unfamiliar(characters, letter):
            if (examined >= 0 and offset < words[examined][1]) or not self._odd(chars):
                continue
            words = words or [match.span() for match in re.finditer(letter + "{1,12}", string)]
            index = bisect_left(words, (offset + 1, 0)) - 1
            first, before = self._spread(characters, words, range(index - 1, examined, -1))
            last, after = self._spread(characters, words, range(index, len(words)))
            examined = max(index, last)
            if _is_enough(odd := before + after):
                span = words[first if before else index][0], words[examined][1]
                how = Counter(how for _, how in odd).most_common(1)[0][0]
                yield from zip(_rounded_out(characters, *span), repeat(how))

    def _unfamiliar(self, characters: Characters, letter: str) -> Iterator[tuple[int, list[Char]]]:
        """Where each sampled word starts that is not known to be honest, and letters to examine."""
        sample = re.finditer(f"({letter}{{3,12}}).{{0,{_PASSED}}}", characters.string, re.DOTALL)
        spans = [match.span(1) for match in sample]
        offsets = [start + count % (end - start - 1) for count, (start, end) in enumerate(spans)]
        firsts, seconds = characters.places(offsets), characters.places([at + 1 for at in offsets])
        chars = {char.position: char for char in characters.at([*firsts, *seconds])}
        known = self._verdicts.get
        for (start, end), one, other in zip(spans, firsts, seconds, strict=True):
            first, second = chars.get(one), chars.get(other)
            if not (first and second and _stand_apart(first, second)):
                yield start, _word(characters, start, end)
            elif known(_key(first), _UNJUDGED) or known(_key(second), _UNJUDGED):
                yield start, [first, second]

    def _spread(
        self, characters: Characters, words: list[tuple[int, int]], indexes: range
    ) -> tuple[int, list[tuple[str, How]]]:
        """The farthest odd word in this direction, and the odd letters on the way."""
        reached, honest = -1, 0
        odd: list[tuple[str, How]] = []
        for index in indexes:
            start, end = words[index]
            if end - start == 1:  # in a formula, a lone letter stands for any symbol
                honest += 1
            elif len(found := self._odd(_word(characters, start, end))) >= 0.4 * (end - start):
                reached, honest = index, 0
                odd += found
            else:
                honest += 1
            if honest > _GAP:
                break
        return reached, odd

    def _odd(self, chars: list[Char]) -> list[tuple[str, How]]:
        chars = [char for char in chars if not char.owner.replacement]
        if len(chars) > 1 and _piled_up(chars):
            return [(char.text, How.ZERO_WIDTH) for char in chars]
        return [(char.text, how) for char in chars if (how := self._verdict(char))]

    def _verdict(self, char: Char) -> How | None:
        owner, box = char.owner, char.box
        if owner.mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or not owner.size:
            return None
        if char.lacks_a_font or _is_full_ideograph(char):
            return None
        if max(box.width, box.height) < 1.2:
            return How.TINY
        key = _key(char)
        if key not in self._verdicts:
            if (mask := self._mask(char)) is None:
                return None
            shape = shapes.shape_of(mask)
            if shape is None and owner.clipped:
                return None  # drawn alone it is still clipped, which says nothing of the glyph
            self._verdicts[key] = _compare(shape, char.text)
        return self._verdicts[key]

    def _mask(self, char: Char) -> Image.Image | None:
        """The character's ink, upright; None where it cannot be had."""
        owner, whole = char.owner, char.owner.box
        own = _own_matrix(owner)
        slant = math.degrees(math.atan2(owner.matrix.b, owner.matrix.a))
        if own is None or abs(slant - 90 * round(slant / 90)) > 2 or owner.alpha < 0.5:
            return None
        if not self._drawn or self._drawn[0] is not owner:
            em = max(owner.size, min(whole.width, whole.height) / 1.5)
            scale = shapes.EM / em
            fits = whole.width * whole.height * scale**2 < _MAX_PIXELS
            enlarge = scale * math.hypot(owner.matrix.a, owner.matrix.b) / own[0]
            image = shapes.drawn_alone(self._document, owner.handle, enlarge) if fits else None
            turn = _TURNS[round((-slant - own[1]) / 90) % 4]
            self._drawn = owner, image.transpose(turn) if image and turn else image
        if not (image := self._drawn[1]) or not whole.width or not whole.height:
            return None
        across, down = image.width / whole.width, image.height / whole.height
        box = char.box
        crop = image.crop((
            round((box.left - whole.left) * across), round((box.top - whole.top) * down),
            round((box.right - whole.left) * across), round((box.bottom - whole.top) * down),
        ))  # fmt: skip
        turn = _TURNS[round(slant / 90) % 4]
        return crop.transpose(turn) if turn else crop


def _word(characters: Characters, start: int, end: int) -> list[Char]:
    return characters.at(characters.places(range(start, end)))


def _key(char: Char) -> _Key:
    """Names can be shared and one letter can have several glyphs; extents tell those apart."""
    left, top, right, bottom = char.box
    scale = 50 / (char.owner.size or 1)
    width, height = (scale * (right - left) + 0.5) // 1, (scale * (bottom - top) + 0.5) // 1
    return char.owner.font, char.text, width, height


def _stand_apart(first: Char, second: Char) -> bool:
    """Whether the two are plainly neither specks nor on one spot."""
    left, top, right, bottom = first.box
    x0, y0, x1, y1 = second.box
    extent = right - left if right - left > bottom - top else bottom - top
    a, b, _, _, _, _ = first.owner.matrix
    step = (x0 + x1 - left - right if abs(a) > abs(b) else y0 + y1 - top - bottom) / 2
    return extent > 1.2 and abs(step) >= 0.3 * extent


def _own_matrix(owner: TextObject) -> tuple[float, float] | None:
    """The scale and angle at which PDFium draws the object alone; None if that is mirrored."""
    m = matrix_of(pointer(owner.address))
    if m.a * m.d - m.b * m.c <= 0:
        return None
    return math.hypot(m.a, m.b), math.degrees(math.atan2(m.b, m.a))


def _is_enough(odd: list[tuple[str, How]]) -> bool:
    """A maths font has a few symbols where letters would be; a sentence needs many letters."""
    return len(odd) >= _ODD_LETTERS and len({letter for letter, _ in odd}) >= _ODD_LETTERS * 0.7


def _compare(shape: shapes.Shape | None, letter: str) -> How | None:
    if shape is None:
        return How.NOT_DRAWN
    if letter.isascii() and letter.isalpha():
        if shapes.is_within(shape, letter, _SAME):
            return None
        claimed = shapes.distance_to(shape, letter)
        is_other = claimed > _UNLIKE or shapes.nearest_letter(shape)[0] < claimed / 3
    elif unicodedata.normalize("NFKD", letter)[0].isascii():
        return None  # an accent, a ligature or a sign, for which there is no model
    else:
        # Other scripts have no models either, but should not look just like a Latin letter.
        twin = _LOOKS_LIKE.get(letter.lower())
        if twin and shapes.is_within(shape, twin, _SAME):
            return None
        distance, nearest = shapes.nearest_letter(shape)
        is_other = distance < _SAME / 2 and nearest not in _PLAIN_STROKES
    return How.OTHER_GLYPHS if is_other else None


def _is_full_ideograph(char: Char) -> bool:
    """There are thousands, and no Latin letter but M and W fills their square."""
    is_wide = char.text > "\u2e7f" and unicodedata.east_asian_width(char.text) == "W"
    return is_wide and min(char.box.width, char.box.height) > 0.72 * char.owner.size


def _piled_up(chars: list[Char]) -> bool:
    """Whether letters stand on one spot. Those of a ligature do, but share one box."""
    first, last = chars[0].box, chars[-1].box
    a, b = chars[0].owner.matrix[:2]
    along = abs(last.left - first.left) if abs(a) > abs(b) else abs(last.top - first.top)
    step = along / (len(chars) - 1)
    touch = chars[0].box.overlaps(chars[1].box)  # unlike those of vertical writing
    return first != last and touch and step < 0.2 * max(first.width, first.height)


def _rounded_out(characters: Characters, start: int, end: int) -> list[Char]:
    """The run, with the rest of any object that lies mostly within it."""
    first, last = characters.places([start, end - 1])
    span = range(first, last + 1)
    chars = characters.at(span)
    for owner in {chars[0].owner, chars[-1].owner}:
        rest = [char for char in characters.of(owner) if char.position not in span]
        if len(rest) < len(characters.positions[owner]) / 2:
            chars += rest
    return chars
