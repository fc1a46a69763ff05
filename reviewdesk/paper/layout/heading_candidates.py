"""The lines that could be headings, before the paper as a whole decides which are."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from reviewdesk.paper.layout.captions import caption_label
from reviewdesk.paper.layout.heading_forms import Style, numbering, stands_out, style_of
from reviewdesk.paper.layout.heading_names import USUAL_NAMES
from reviewdesk.paper.layout.measures import Body, ends_sentence
from reviewdesk.paper.layout.sheet import Row
from reviewdesk.paper.layout.statements import statement_label
from reviewdesk.text.folding import fold

_RUN_IN_NAME = re.compile(
    r"(Abstract|ABSTRACT|Acknowledge?ments?|ACKNOWLEDGE?MENTS?|摘 ?要|致 ?谢"
    r"|Plain Language Summary)(?: ?[.:—–：-]| )"
)
_RUN_IN_END = re.compile(r"[.:] ")


class Heading(Struct, eq=False, dict=True):
    index: int
    """Of its first row in the flow."""
    rows: list[Row]
    number: str
    start: int
    """Where its words begin in the first row."""
    end: int | None = None
    """Where they end, if the paragraph runs on in that row."""
    level: int = 1
    appendix: bool = False

    @property
    def words(self) -> str:
        return " ".join(row.text for row in self.rows)[self.start : self.end]

    @cached_property
    def name(self) -> str:
        return fold(self.words).rstrip(".:")

    @cached_property
    def style(self) -> Style:
        return style_of(self.rows[0])

    @property
    def has_words(self) -> bool:
        """Whether it reads as a heading, rather than as a formula or a piece of a sentence."""
        words = self.words
        if not words:
            return self.appendix
        letters = sum(map(str.isalpha, words))
        return len(words) < 160 and letters >= max(2, 0.5 * len(words)) and words[-1] not in ",;="


def is_distinct(row: Row, body: Body) -> bool:
    """Many fonts do not say that they are bold, so any other font than the body's may be."""
    return stands_out(row, body) or row.font != body.font


def heading_candidates(flow: list[Row], front: set[Row], body: Body) -> Iterator[Heading]:
    for index, row in enumerate(flow):
        if row in front or not any(map(str.isalpha, row.text[:40])):
            continue
        if heading := _by_name(flow, index, body) or _by_form(flow, index, body):
            yield heading


def _by_name(flow: list[Row], index: int, body: Body) -> Heading | None:
    row = flow[index]
    number, start, _ = numbering(row)
    if len(row.text) < 40 and fold(row.text[start:]).rstrip(".:") in USUAL_NAMES:
        is_sentence = row.text[start].islower() or row.text.endswith(".")
        return (
            Heading(index, [row], number, start)
            if stands_out(row, body) or not is_sentence
            else None
        )
    run_in = _RUN_IN_NAME.match(row.text)
    if run_in and row.is_bold and row.text[run_in.end() :].startswith(("and ", "& ")):
        return None  # the name goes on
    if run_in and (row.bold or row.italic or run_in[0][-1] != " " or run_in.end() in row.gaps):
        return Heading(index, [row], "", 0, run_in.end(1))
    # Its font may not say that it is bold, but no sentence goes on with a capital.
    is_opening = row.page < 3 and not body.is_close(flow[index - 1], row)
    if run_in and is_opening and len(row.text) > 50 and row.text[run_in.end()].isupper():
        return Heading(index, [row], "", 0, run_in.end(1))
    return None


def _by_form(flow: list[Row], index: int, body: Body) -> Heading | None:
    row, above = flow[index], flow[index - 1]
    number, start, appendix = numbering(row)
    if row.size < 0.8 * body.size or not (
        number
        or row.font != body.font
        or row.size > 1.08 * body.size
        or row.bold
        or row.text.isupper()
    ):
        return None
    words, marked = row.text[start:], stands_out(row, body)
    continues = (
        index > 0
        and body.is_close(above, row)
        and not ends_sentence(above)
        and above.font == row.font
        and style_of(above).matches(style_of(row))
        and fold(above.text) not in USUAL_NAMES
    )
    in_table = len(words) > 6 and any(gap > start for gap in row.gaps) and not row.bold
    in_contents = bool(row.gaps) and row.text[row.gaps[-1] :].isdigit()
    if (
        (continues and not (number and marked))
        or (words[:1].islower() and not (number and row.is_bold))
        or in_table
        or in_contents
        or statement_label(row)
        or caption_label(row)
    ):
        return None
    stop = _RUN_IN_END.search(row.text, start)
    if "." in number and stop and not marked:
        return Heading(index, [row], number, start, stop.start())
    return Heading(index, _with_runover(flow, index, body), number, start, appendix=appendix)


def _with_runover(flow: list[Row], index: int, body: Body) -> list[Row]:
    rows = [flow[index]]
    for row in flow[index + 1 : index + 3]:
        last, number = rows[-1], numbering(row).number
        bare = numbering(last).start >= len(last.text)  # "Appendix A", with its words below
        alike = abs(row.size - last.size) < (2.5 if bare else 0.3) and row.font == last.font
        full = len(last.text) > 18 and last.width + 3 * last.size > min(row.width, 20 * last.size)
        near = last.page == row.page and 0 < row.baseline - last.baseline < 2.5 * last.size
        follows = (bare and near) or ((bare or full) and body.is_close(last, row))
        if not (alike and is_distinct(row, body) and follows) or caption_label(row):
            break
        if "." in number or number.isdigit() or (bare and fold(row.text) in USUAL_NAMES):
            break
        rows.append(row)
    return rows
