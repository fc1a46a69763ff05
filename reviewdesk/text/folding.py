"""Text reduced to what tells wordings apart: no case, accents, quote marks, dashes or spaces."""

import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from itertools import accumulate

_IGNORED_CATEGORIES = frozenset({"Mn", "Me", "Cc", "Cf", "Zs", "Zl", "Zp", "Pd", "Pi", "Pf"})
_SPECIAL = {
    **dict.fromkeys("'\"`´‚„′″ʼ−「」『』", ""),
    **dict(zip("łøđıħ。、˒×", "lodih.,,x", strict=True)),
    "æ": "ae",
    "œ": "oe",
}


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        self[code] = "".join(
            _SPECIAL.get(letter, letter)
            for letter in letters
            if unicodedata.category(letter) not in _IGNORED_CATEGORIES
        )
        return self[code]


class _Bare(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = unicodedata.normalize("NFD", chr(code)) if code < 0x2000 else chr(code)
        self[code] = letter.casefold()[0]
        return self[code]


_FOLDS = _Folds()
_BARE = _Bare(str.maketrans(dict(zip("‘’“”‐–—", "''\"\"---", strict=True))))
_ASCII_IGNORED = bytes(code for code in range(128) if not _FOLDS[code])


def fold(text: str) -> str:
    if text.isascii():  # the same, without a look-up for each character
        return text.encode().translate(None, _ASCII_IGNORED).decode().lower()
    return text.translate(_FOLDS)


def fold_in_place(text: str) -> str:
    """Only case, accents and kinds of quote mark or dash go, so that offsets hold for both."""
    return text.translate(_BARE)


class FoldedText:
    """A folded text that knows where each of its characters came from."""

    def __init__(self, text: str):
        parts = list(map(_FOLDS.__getitem__, map(ord, text)))
        self.text = "".join(parts)
        self._ends = array("I", accumulate(map(len, parts)))

    def source(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in the original of `self.text[start:end]`."""
        return bisect_right(self._ends, start), bisect_left(self._ends, end) + 1
