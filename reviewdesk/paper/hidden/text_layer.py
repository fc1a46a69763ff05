"""Tell an OCR layer, which repeats a picture of text, from a line planted in or near one."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from reviewdesk.paper import bare_calls as bare
from reviewdesk.paper.hidden.finding import How
from reviewdesk.paper.hidden.objects import PageObjects, shared_area
from reviewdesk.paper.hidden.passages import Line
from reviewdesk.paper.hidden.pixels import Lettering
from reviewdesk.paper.hidden.wording import letters, speaks_to_a_reviewer
from reviewdesk.review.geometry import Box

_AS_OCR_IS_HIDDEN = (How.INVISIBLE, How.TRANSPARENT, How.COVERED, How.NOT_DRAWN)
_LEAST_LINES = 3
_LEAST_SIZE = 2
_SENTENCE = 5
_FULL_PAGE = 10  # lines
_THANKS = re.compile(
    "[感致][谢謝]"
)  # acknowledgements name reviewers in the same word as orders do


def mark_text_layer(page: PageObjects, lines: list[Line]) -> None:
    """Give `How.TEXT_LAYER` to the lines that belong to one."""
    candidates = [
        line
        for line in lines
        if line.how in _AS_OCR_IS_HIDDEN
        and any(char.owner.size >= _LEAST_SIZE for char in line.chars)
        and page.drawings_at(line.box)
    ]
    outlined = {line for line in candidates if _is_outlined(page, line)}
    if len(candidates) < _LEAST_LINES and not outlined:
        return
    lettering = Lettering(page, [line.box for line in candidates])
    pieces = {line: _pieces(line) for line in candidates}
    backed = [line for line in candidates if _is_backed(pieces[line], lettering)]
    if len(backed) < _LEAST_LINES:
        backed = [line for line in backed if line in outlined]
    fonts = Counter(map(_font, backed))
    in_step = _in_step(candidates, set(backed))
    # A layer can be out of register with its scan, so that some lines fall between the print.
    backed += [
        line
        for line in in_step.difference(backed)
        if lettering.under(line.box.grown(1.5 * line.chars[0].owner.size))
    ]
    usage = {line: fonts[_font(line)] for line in backed}
    for line in backed:
        # Two sentences cannot both be the picture's. The one in the rarer font is the stranger.
        touching = (other for other in backed if other.box.overlaps(line.box))
        rivals = (other for other in touching if usage[other] >= usage[line])
        is_stranger = line.words >= _SENTENCE and (
            any(_covered(line, [rival], pieces) > 0.75 for rival in rivals)
            if line in in_step
            else _covered(line, rivals, pieces) > 0.4
        )
        thanks = line in in_step and _THANKS.search(line.text)
        if not is_stranger and (thanks or not speaks_to_a_reviewer(line.text)):
            line.how = How.TEXT_LAYER


def _is_backed(pieces: list[Box], lettering: Lettering) -> bool:
    """Looks no further than it must."""
    needed = math.ceil(0.6 * len(pieces))
    return len(list(islice(filter(lettering.under, pieces), needed))) == needed


def _is_outlined(page: PageObjects, line: Line) -> bool:
    """A browser may print a heading as shapes, and lay its words over them."""
    size = line.chars[0].owner.size
    reach = line.box.grown(0.5 * size)
    shapes = [each.box for each in page.drawings_at(line.box) if reach.union(each.box) == reach]
    return bool(shapes) and Box.around(shapes).width > 0.85 * line.box.width


def _in_step(lines: list[Line], backed: set[Line]) -> set[Line]:
    """Those that are drawn like their neighbours, in the midst of a full page of OCR."""
    if len(backed) < max(_FULL_PAGE, 0.5 * len(lines)):
        return set()
    found = set()
    for index, line in enumerate(lines):
        reach = line.box.grown(3 * line.chars[0].owner.size)
        around = lines[max(0, index - 2) : index] + lines[index + 1 : index + 3]
        alike = [other for other in around if (other.how, _font(other)) == (line.how, _font(line))]
        if sum(other.box.overlaps(reach) for other in alike) >= 2:
            found.add(line)
    return found


def _pieces(line: Line) -> list[Box]:
    """The boxes of every eight characters, which follow a skewed line as its own box does not."""
    boxes = []
    for start in range(0, len(line.chars), 8):
        chars = line.chars[start : start + 8]
        box = Box.around([char.box for char in chars])
        if min(box.width, box.height) < 0.01:  # blank glyphs: raise the baseline by an x-height
            owner = chars[0].owner
            rise = 0.6 * owner.size / (abs(owner.matrix.c) + abs(owner.matrix.d) or 1)
            x, y = owner.matrix.c * rise, owner.matrix.d * rise
            box = box.union(Box(box.left + x, box.top + y, box.right + x, box.bottom + y))
        boxes.append(box)
    return boxes


def _covered(line: Line, others: Iterable[Line], pieces: dict[Line, list[Box]]) -> float:
    """The share of its area that lies on other words."""
    beneath = [
        box
        for other in others
        if other is not line and letters(other.text) != letters(line.text)
        for box in pieces[other]
    ]
    shared = sum(shared_area(piece, box) for piece in pieces[line] for box in beneath)
    return shared / (sum(piece.width * piece.height for piece in pieces[line]) or 1)


def _font(line: Line) -> int:
    return bare.font(bare.pointer(line.chars[0].owner.address))
