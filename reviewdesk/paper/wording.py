"""A paper as words to compare: the running text in one piece, and each float and footnote apart."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from reviewdesk.paper.model import Paper, Span
from reviewdesk.text.ideographs import CJK

_WORD = re.compile(rf"[{CJK}]|[^\s{CJK}]+")
_INNER_HYPHEN = re.compile(r"(?<=[^\W\d_])-(?=[^\W\d_]|$)")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Words:
    def __init__(self, paper: Paper, stretches: list[Span], aside: bool):
        self.paper, self.aside = paper, aside
        found = [word for stretch in stretches for word in _WORD.finditer(paper.text, *stretch)]
        self.starts = [word.start() for word in found]
        self.ends = [word.end() for word in found]
        self.keys = [_key(word[0]) for word in found]
        """Each word without the hyphens that a line break may have put in or taken out."""

    def span(self, first: int, stop: int) -> Span:
        """Of the words in a range; for none, the place where they would stand."""
        if first < stop:
            return Span(self.starts[first], self.ends[stop - 1])
        at = self.ends[first - 1] if first else next(iter(self.starts), 0)
        return Span(at, at)

    def text(self, first: int, stop: int) -> str:
        parts = []
        for index in range(first, stop):
            if index > first and self.starts[index] > self.ends[index - 1]:
                parts.append(" ")
            parts.append(self.paper.text[self.starts[index] : self.ends[index]])
        return "".join(parts)

    def opens_sentence(self, index: int) -> bool:
        if index in (0, len(self.keys)) or self.paper.text[self.starts[index] - 1] == "\n":
            return True
        return self.keys[index - 1].rstrip("\"')]").endswith((".", "?", "!", "。", "．"))


def split_words(paper: Paper) -> tuple[Words, list[Words]]:
    """The running text, and the asides."""
    running, asides = [], []
    for aside, stretch in _stretches(paper):
        if aside:
            asides.append(Words(paper, [stretch], aside=True))
        else:
            running.append(stretch)
    return Words(paper, running, aside=False), asides


def _key(word: str) -> str:
    return word if word.isalnum() else _INNER_HYPHEN.sub("", word).translate(_PLAIN_QUOTES)


def _stretches(paper: Paper) -> Iterator[tuple[bool, Span]]:
    """Each paragraph, but a float as a whole."""
    floats = [e for e in paper.elements if e.kind in ("figure", "table", "algorithm", "listing")]
    starts = [element.start for element in floats]
    end = 0
    for paragraph in re.finditer(r".+", paper.text):
        start = paragraph.start()
        if start >= end:
            index = bisect_right(starts, start) - 1
            end = max(paragraph.end(), floats[index].end if index >= 0 else 0)
            yield any(line.aside for line in paper.lines_in(start, start + 1)), Span(start, end)
