"""Join hidden characters into lines, and lines into passages."""

import math
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from reviewdesk.paper.hidden.characters import Char, Characters
from reviewdesk.paper.hidden.finding import How
from reviewdesk.paper.hidden.objects import TextObject
from reviewdesk.paper.hidden.wording import prose_words, tidy
from reviewdesk.review.geometry import Box


class Line(Struct, eq=False, dict=True):
    how: How
    text: str
    box: Box
    owner: TextObject | None = None
    """The object that draws its first character."""
    chars: list[Char] = []
    continues: bool = False
    """Whether nothing visible is read between the line before and this one."""

    @cached_property
    def words(self) -> int:
        return prose_words(self.text)


def lines_of(hidden: dict[int, tuple[Char, How]], characters: Characters) -> list[Line]:
    pairs = [hidden[position] for position in sorted(hidden)]
    # In the order of drawing: PDFium shuffles the pieces of a line that is not upright.
    pairs.sort(key=lambda pair: pair[0].owner.order)
    runs: list[tuple[bool, list[tuple[Char, How]]]] = [(False, pairs[:1])] if pairs else []
    for (before, _), pair in pairwise(pairs):
        char = pair[0]
        is_next = char.owner is before.owner and char.position == before.position + 1
        continues = is_next or _follows(before, char, characters)
        if is_next or (continues and _same_line(before, char)):
            runs[-1][1].append(pair)
        else:
            runs.append((continues, [pair]))
    return [_line(run, continues, characters) for continues, run in runs]


def passages_of(lines: list[Line]) -> list[list[Line]]:
    passages: list[list[Line]] = []
    for line in lines:
        if passages and line.continues and _same_passage(passages[-1][-1], line):
            passages[-1].append(line)
        else:
            passages.append([line])
    return passages


def text_of(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)


def _line(run: list[tuple[Char, How]], continues: bool, characters: Characters) -> Line:
    chars = [char for char, _ in run]
    hows = [how for _, how in run]
    how = max(dict.fromkeys(hows), key=hows.count)
    text = chars[0].text
    for before, char in pairwise(chars):
        if char.position != before.position + 1:
            text += _space_between(before, char, characters)
        text += char.text
    box = Box.around([char.box for char in chars])
    if min(box.width, box.height) < 0.01:  # blank glyphs, as in most OCR layers
        box = box.grown(chars[0].owner.size / 2)
    return Line(how, tidy(text), box, chars[0].owner, chars, continues)


def _follows(before: Char, after: Char, characters: Characters) -> bool:
    low, high = sorted((before.position, after.position))
    if not characters.between(low + 1, high).strip():
        return True
    return after.owner.order == before.owner.order + 1 and _same_line(before, after)


def _space_between(before: Char, after: Char, characters: Characters) -> str:
    if after.position > before.position:
        return " " if characters.text(before.position + 1).isspace() else ""
    return "" if before.box.grown(0.22 * before.owner.size).overlaps(after.box) else " "


def _same_line(before: Char, after: Char) -> bool:
    owner = before.owner
    if owner is after.owner:
        return True
    left, top, right, bottom = before.box
    em = max(owner.size, right - left, bottom - top, 0.5)
    a, b = owner.matrix.a, owner.matrix.b
    x, y = after.box.left - left, after.box.bottom - bottom
    across = abs(x * b - y * a) / (math.hypot(a, b) or 1)
    return owner.form is after.owner.form and across < 0.8 * em and math.hypot(x, y) < 3 * em


def _same_passage(before: Line, after: Line) -> bool:
    if not before.owner or not after.owner:
        return False
    sizes = sorted((before.owner.size, after.owner.size))
    alike = before.owner.form is after.owner.form and sizes[1] <= 1.3 * sizes[0]
    return (
        before.how == after.how
        and alike
        and before.box.grown(max(2 * sizes[1], 6)).overlaps(after.box)
    )
