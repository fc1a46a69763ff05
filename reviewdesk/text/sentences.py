"""Where sentences begin and end. A line break always ends one."""

import re
from collections.abc import Iterator

from reviewdesk.text.ideographs import CJK
from reviewdesk.text.spans import Span

_STOP = re.compile(
    r"[.!?][)\]”’\"']{0,3}[⁰¹²³⁴-⁹˒⁻]{0,20}(?=\s++(?P<lower>[a-z])?)"
    rf"|[。！？．]|(?<=[{CJK}])\.(?!\d)"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?i:e\.g|i\.e|et al|cf|vs|viz|resp|approx|figs?|eqn?s?|sect?s?|tab|refs?|thm|alg|app"
    r"|def|prop|vol|pp?|dr|prof|w\.r\.t|i\.i\.d)|\bNo|^\d+)$"
)
_INITIAL = re.compile(r"(?<!Appendix )(?<!App\. )(?<![^\s.(])[A-Z]$")
# No surname, so the capital before it was a symbol: "for large K. The bound…"
_OPENER = re.compile(r"\s+(?:The|This|These|There|They|It|We|I|If|However|Overall|Please),? ")
_LINE = re.compile(r".+")
_REACH = 2000


def sentences(text: str, any_case: bool = False) -> list[str]:
    return [text[start:end] for start, end in sentences_in(text, any_case)]


def sentences_in(text: str, any_case: bool = False) -> Iterator[Span]:
    """Without the space around them. With `any_case`, one may begin with a small letter."""
    for line in _LINE.finditer(text):
        start = line.start()
        for end in *_ends(text, *line.span(), any_case), line.end():
            words = text[start:end]
            if bare := words.strip():
                start += len(words) - len(words.lstrip())
                yield Span(start, start + len(bare))
            start = end


def sentence_at(text: str, offset: int) -> Span:
    """The sentence at `offset`; from the space between two, the second."""
    offset = max(0, min(offset, len(text) - 1))
    while offset < len(text) - 1 and text[offset].isspace():
        offset += 1
    floor = max(0, offset - _REACH)
    start = max(floor, text.rfind("\n", floor, offset) + 1)
    end = text.find("\n", offset, offset + _REACH)
    end = min(len(text), offset + _REACH) if end < 0 else end
    for stop in _ends(text, start, end, any_case=False):
        if stop > offset:
            end = stop
            break
        start = stop
    return Span(end - len(text[start:end].lstrip()), end)


def _ends(text: str, start: int, end: int, any_case: bool) -> Iterator[int]:
    for stop in _STOP.finditer(text, start, end):
        if stop["lower"] and not any_case:
            continue
        if stop[0][0] in ".．":
            before = text[max(start, stop.start() - 12) : stop.start()]
            is_initial = _INITIAL.search(before) and not _OPENER.match(text, stop.end(), end)
            if is_initial or _ABBREVIATION.search(before):
                continue
        yield stop.end()
