"""The worker's job: find the hidden text of one page."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

from msgspec.structs import replace

from reviewdesk.paper.hidden import unlisted
from reviewdesk.paper.hidden.characters import Char, Characters
from reviewdesk.paper.hidden.finding import HiddenText, How, Rank
from reviewdesk.paper.hidden.glyphs import GlyphJudge
from reviewdesk.paper.hidden.objects import PageObjects, TextObject
from reviewdesk.paper.hidden.passages import Line, lines_of, text_of
from reviewdesk.paper.hidden.pixels import unseen
from reviewdesk.paper.hidden.ranking import ranked
from reviewdesk.paper.hidden.suspects import (
    SMALL,
    TINY,
    apparent_size,
    hidden_outright,
    is_ordinary,
    needs_a_look,
)
from reviewdesk.paper.hidden.text_layer import mark_text_layer
from reviewdesk.paper.hidden.wording import letters, speaks_to_a_reviewer, tidy
from reviewdesk.paper.loaded_page import loaded_page
from reviewdesk.paper.open_pdf import OpenPdf
from reviewdesk.review.geometry import Box

_LEAST_SIDE = 6  # points, so that an outline round next to nothing can be seen
_LEAST_SEEN = 30  # characters of a line before it leaves the page


class _Scan(NamedTuple):
    findings: list[HiddenText]
    characters: str
    """One for each index of the text page."""


def scan_page(pdf: OpenPdf, index: int) -> list[HiddenText]:
    findings = [
        replace(finding, rank="low") if _shows_nearby(pdf, finding) else finding
        for finding in _scan(pdf, index).findings
    ]
    return sorted(findings, key=lambda finding: finding.rank != "high")


def _shows_nearby(pdf: OpenPdf, finding: HiddenText) -> bool:
    """A printed web page draws the lines at a break on both pages, and clips them on one."""
    if finding.rank == "low" or finding.how not in (How.CLIPPED, How.OFF_PAGE):
        return False
    return any(
        letters(finding.text) in _seen_letters(pdf, index)
        for index in (finding.page - 1, finding.page + 1)
        if 0 <= index < len(pdf.document)
    )


@lru_cache(maxsize=2)
def _seen_letters(pdf: OpenPdf, index: int) -> str:
    findings, characters = _scan(pdf, index)
    return letters(tidy(_without(characters, (at for each in findings for at in each.chars))))


@lru_cache(maxsize=3)  # a page and its neighbours
def _scan(pdf: OpenPdf, index: int) -> _Scan:
    text_page = loaded_page(pdf, index)
    page = PageObjects(text_page)
    characters = Characters(page, text_page)
    hidden = _hidden_characters(page, characters, _glyph_judge(pdf))
    lines = lines_of(hidden, characters)
    mark_text_layer(page, lines)
    lines += unlisted.annotation_lines(page)
    lines += unlisted.replacement_lines(page, characters)
    lines += unlisted.collapsed_lines(page, characters)
    visible = _visible_text(lines, text_page.characters)
    findings = [
        _finding(index, page, "low" if _overruns(passage, characters) else rank, passage)
        for rank, passage in ranked(page, lines, visible)
    ]
    return _Scan(findings, text_page.characters)


def _overruns(passage: list[Line], characters: Characters) -> bool:
    """Whether it is the end of lines that anyone can see run over the page's edge."""
    for line in passage:
        if line.how is not How.OFF_PAGE or not line.owner or not line.chars:
            return False
        first = line.chars[0]
        seen = [char for char in characters.of(line.owner) if char.position < first.position]
        if len(seen) < _LEAST_SEEN or not first.box.grown(line.owner.size).overlaps(seen[-1].box):
            return False
    return not speaks_to_a_reviewer(text_of(passage))


@cache
def _glyph_judge(pdf: OpenPdf) -> GlyphJudge:
    return GlyphJudge(pdf.document.raw)


def _hidden_characters(
    page: PageObjects, characters: Characters, glyphs: GlyphJudge
) -> dict[int, tuple[Char, How]]:
    drawn, small = [], []
    outright: dict[TextObject, How] = {}
    for text in page.texts:
        if is_ordinary(text, page):
            drawn.append(text)
        elif unlisted.is_collapsed(text):
            continue
        elif how := hidden_outright(text, page):
            outright[text] = how
        else:
            drawn.append(text)
            if apparent_size(text, page) < SMALL:
                small.append(text)
    found = [(char, outright[char.owner]) for char in characters.of(*outright)]
    found += unseen(page, needs_a_look(page, drawn), characters)
    misleading = list(glyphs.misleading(characters)) if drawn else []
    tiny = [text for text in small if apparent_size(text, page) <= TINY]
    found += zip(characters.of(*tiny), repeat(How.TINY))
    found += (pair for pair in misleading if not unlisted.is_collapsed(pair[0].owner))
    if small and speaks_to_a_reviewer(characters.string):  # else only subscripts and the like
        found += zip(characters.of(*small), repeat(How.TINY))
    # Of several reasons, the first is the plainest.
    return {pair[0].position: pair for pair in reversed(found)}


def _visible_text(lines: list[Line], characters: str) -> str:
    if not any(line.words or line.text.isalpha() for line in lines):
        return ""
    return tidy(_without(characters, (char.position for line in lines for char in line.chars)))


def _without(characters: str, positions: Iterable[int]) -> str:
    kept = list(characters)
    for position in positions:
        kept[position] = ""
    return "".join(kept)


def _finding(index: int, page: PageObjects, rank: Rank, lines: list[Line]) -> HiddenText:
    return HiddenText(
        index,
        text_of(lines),
        lines[0].how,
        rank,
        boxes=tuple(_on_page(line.box, page.box) for line in lines),
        chars=tuple(sorted(char.position for line in lines for char in line.chars)),
    )


def _on_page(box: Box, page: Box) -> Box:
    left = min(max(0, box.left), page.right - _LEAST_SIDE)
    top = min(max(0, box.top), page.bottom - _LEAST_SIDE)
    right = max(min(page.right, box.right), left + _LEAST_SIDE)
    return Box(left, top, right, max(min(page.bottom, box.bottom), top + _LEAST_SIDE))
