"""Where one paragraph ends and the next begins."""

import re

from reviewdesk.paper.layout.footnotes import starts_note
from reviewdesk.paper.layout.measures import Body, ends_sentence
from reviewdesk.paper.layout.sheet import Row, Sheet

_BULLET = re.compile(r"[•◦▪‣●■] ")
_ITEM = re.compile(r"(?:\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|[–-]) ")
_UNFINISHED = re.compile(r"(?:\b(?:the|an?|of|in|on|to|by|and|or|for|with|from|as|that)|[a-z]-)$")


def starts_paragraph(last: Row, row: Row, sheets: dict[int, Sheet], body: Body) -> bool:
    if _BULLET.match(row.text) or (row.aside and starts_note(row)):
        return True
    ended = ends_sentence(last)
    resized = abs(row.size - last.size) > 0.12 * last.size
    in_brackets = last.text.rfind("(") > last.text.rfind(")")  # as "F(1," is before "19) = 2.7"
    if _ITEM.match(row.text) and (ended or last.text[-1] in ";,") and not in_brackets:
        return True
    if not ended and (row.text[0].islower() or _UNFINISHED.search(last.text[-8:])):
        return resized and min(len(row.text), len(last.text)) > 30
    left, right = sheets[last.page].bounds(last)
    # A formula that cannot be broken leaves the line before it short.
    is_text = body.has_size(last) and body.has_size(row) and not (last.gaps or row.gaps)
    in_line = row.left < sheets[row.page].bounds(row)[0] + 0.7 * row.size
    if is_text and in_line and last.text[-1] in ",=(" and last.width > 0.6 * (right - left):
        return False
    below = last.page == row.page and last.shares_width(row) and row.baseline > last.baseline
    spaced = below and not body.is_close(last, row)
    if resized or (len(last.gaps) > 1 and row.gaps) or _stops_short(last, row, left, right, below):
        return True
    if not ended:
        # After a full line, only a float can have opened so wide a gap in a sentence.
        full = body.has_size(last) and last.width > 0.8 * (right - left) and not last.gaps
        return spaced and not full
    # Two indented lines are one block if they also end together, and else two first lines.
    in_block = below and (last.right > row.right - 2 or last.left > left + 1.6 * row.size)
    indent = row.left - (last.left if in_block else sheets[row.page].bounds(row)[0])
    hanging = below and (_BULLET.match(last.text) or _ITEM.match(last.text))
    return (
        spaced or (indent > 0.7 * row.size and not hanging) or (row.bold > 3 and not last.is_bold)
    )


def _stops_short(last: Row, row: Row, left: float, right: float, below: bool) -> bool:
    """Whether the next line's first word would have fitted."""
    if below and (
        abs(last.right - row.right) < 1 or min(last.width, row.width) > 0.4 * (right - left)
    ):
        right = max(last.right, row.right)  # a narrower block: an abstract, or wrapped text
    length = row.text.find(" ") if row.text[0].isascii() else 1
    word = row.sides_of(length - 1)[1] - row.left if length > 0 else row.width
    return last.right + word + 2 * last.size < right
