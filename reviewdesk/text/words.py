"""Where words begin and end."""

import re
from collections.abc import Iterator, Sequence

from reviewdesk.text.ideographs import CJK
from reviewdesk.text.spans import Span

_NO_LETTER = rf"\W{CJK}⁰¹²³⁴-⁹"
_LETTER = f"[^{_NO_LETTER}]"
_WORD = re.compile(rf"{_LETTER}+(?:(?:['’-]|(?<=\d)[.,](?=\d)){_LETTER}+)*|\S")

BARE_WORD = re.compile(rf"[^_{_NO_LETTER}]+|(?=\w)[{CJK}]")
"""Letters and digits alone, so "t-SNE" is two. Each Chinese or Japanese character is one."""


def bare_words(text: str) -> list[str]:
    """For comparing wordings: without case or signs."""
    return BARE_WORD.findall(text.casefold())


def phrases(words: Sequence[str], length: int) -> list[tuple[str, ...]]:
    """Each run of `length` words, in order."""
    return list(zip(*(words[shift:] for shift in range(length)), strict=False))


def words_in(text: str) -> Iterator[Span]:
    """Each word or sign as a reader would select it, so "t-SNE" and "0.95" are one each."""
    return (Span(*word.span()) for word in _WORD.finditer(text))


def word_at(text: str, offset: int) -> Span:
    """The word or sign at `offset`; from a space, the next one."""
    for word in _WORD.finditer(text, max(0, offset - 100)):
        if word.end() > offset:
            return Span(*word.span())
    return Span(len(text), len(text))


def word_before(text: str, offset: int) -> Span:
    """The last word or sign that starts before `offset`."""
    last = Span(0, 0)
    for word in _WORD.finditer(text, max(0, offset - 100)):
        if word.start() >= offset:
            break
        last = Span(*word.span())
    return last
