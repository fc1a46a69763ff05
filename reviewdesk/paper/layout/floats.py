"""The figure, table or algorithm that each caption belongs to."""

from msgspec import Struct

from reviewdesk.paper.layout.captions import Caption, find_captions
from reviewdesk.paper.layout.measures import Body
from reviewdesk.paper.layout.prose import prose_rows
from reviewdesk.paper.layout.sheet import Row, Sheet
from reviewdesk.review.geometry import Box

_UP, _DOWN = -1, 1
_MAX_CAPTIONS = 40


class Float(Struct, eq=False):
    caption: Caption
    box: Box
    rows: list[Row] = []
    """The text inside it, in the order of drawing, which keeps a table's cells whole."""
    has_content: bool = False


class _Piece(Struct, eq=False):
    """A drawing, or a row that is not prose."""

    box: Box
    row: Row | None = None


def find_floats(sheet: Sheet, body: Body) -> list[Float]:
    captions = list(find_captions(sheet, body))[:_MAX_CAPTIONS]
    return _Page(sheet, body, captions).floats() if captions else []


def _around(boxes: list[Box]) -> Box:
    return Box.around(boxes)


class _Page:
    def __init__(self, sheet: Sheet, body: Body, captions: list[Caption]):
        self._sheet, self._body = sheet, body
        self._floats = [Float(c, _around([row.box for row in c.rows])) for c in captions]
        self._caption_boxes = [item.box for item in self._floats]
        in_captions = {row for caption in captions for row in caption.rows}
        prose = prose_rows(sheet, body)
        # Sentences in a frame are a figure's. A box that overlaps a caption may be a drawing's
        # unclipped bounds, which say nothing.
        frames = [
            box
            for box in sheet.graphics
            if box.height > 2 * body.size
            and not any(box.grown(-3).overlaps(c) for c in self._caption_boxes)
        ]
        self._text: list[Box] = []
        left, right = sheet.columns[0][0], sheet.columns[-1][1]
        self._free = [
            _Piece(box) for box in sheet.graphics if box.right > left and box.left < right
        ]
        self._free += [_Piece(sheet.box_of(row), row) for row in sheet.turned]
        for row in sheet.rows:
            if row in in_captions or row.aside:
                continue
            inset = row.left > sheet.bounds(row)[0] + 1.5
            framed = inset and any(
                box.contains(row.left + 1, row.top + 2)
                and box.contains(row.right - 1, row.baseline)
                for box in frames
            )
            if row in prose and not framed:
                self._text.append(row.box)
            else:
                self._free.append(_Piece(row.box, row))

    def floats(self) -> list[Float]:
        # A table shows where it ends, so tables choose first, and first those with one choice.
        for item in sorted(self._floats, key=self._doubt):
            if item.caption.label.kind in ("algorithm", "listing") and self._take_ruled(item):
                continue
            self._take(item, self._content(item))
        for item in self._floats:
            if item.caption.label.kind == "figure":
                self._take_beside(item)
        order = {row: index for index, row in enumerate(self._sheet.rows + self._sheet.turned)}
        for item in self._floats:
            inside = [piece for piece in self._free if _holds(item.box.grown(3), piece.box)]
            self._take(item, [piece for piece in inside if piece.row and self._is_label(piece.row)])
            item.rows.sort(key=order.__getitem__)
        return self._floats

    def _is_label(self, row: Row) -> bool:
        body = self._body
        return not (body.has_size(row) and row.font == body.font and len(row.text) > 15)

    def _doubt(self, item: Float) -> tuple[bool, bool, float]:
        is_figure = item.caption.label.kind == "figure"
        return is_figure, all(self._sweep(item, way) for way in (_UP, _DOWN)), item.box.top

    def _content(self, item: Float) -> list[_Piece]:
        above, below = self._sweep(item, _UP), self._sweep(item, _DOWN)
        if item.caption.label.kind == "figure":
            drawn = [side for side in (above, below) if _has_picture(side)]
            return drawn[0] if drawn else above
        sides = [side for side in (below, above) if len(side) > 1 or _has_picture(side)]
        sides = [side for side in sides if any(p.row and p.row.gaps for p in side)] or sides
        if len(sides) < 2:
            return sides[0] if sides else []
        gap_above = item.box.top - max(piece.box.bottom for piece in above)
        gap_below = min(piece.box.top for piece in below) - item.box.bottom
        return above if gap_above + 2 < gap_below else below

    def _take(self, item: Float, pieces: list[_Piece]) -> None:
        taken = set(pieces)
        self._free = [piece for piece in self._free if piece not in taken]
        item.box = _around([item.box, *(piece.box for piece in pieces)])
        item.rows += [piece.row for piece in pieces if piece.row]
        item.has_content |= bool(pieces)

    def _lane(self, item: Float) -> tuple[float, float]:
        """The caption's column, less what other text or captions take beside it."""
        box, columns, size = item.box, self._sheet.columns, self._body.size
        left, right = self._sheet.bounds(item.caption.rows[0])
        # Text wraps round a float at one side of the column, though not always at its caption.
        to_one_side = box.left - left > 3 * max(right - box.right, size)
        left -= 25 if left == columns[0][0] else 8
        right += 25 if right == columns[-1][1] else 8
        beside = [(other, 4 * size if to_one_side else 2, 0.9) for other in self._text]
        beside += [(other, 4 * size, 0.5) for other in self._caption_boxes]
        for other, reach, share in beside:
            if other.top < box.bottom + reach and box.top - reach < other.bottom:
                if other.right <= box.left:
                    left = max(left, box.left - share * (box.left - other.right))
                elif other.left >= box.right:
                    right = min(right, box.right + share * (other.left - box.right))
        return left, right

    def _sweep(self, item: Float, way: int) -> list[_Piece]:
        """What lies above or below a caption, as far as the next text or a wide gap."""
        left, right = self._lane(item)
        pieces = self._sweep_lane(item, way, left, right)
        drawn = [piece.box for piece in pieces if not piece.row]
        if not drawn:
            return pieces
        wide = _around(drawn)
        if any(wide.grown(-3).overlaps(box) for box in self._text):
            for piece in pieces:  # unclipped bounds
                if not piece.row:
                    piece.box = piece.box._replace(
                        left=max(left, piece.box.left), right=min(right, piece.box.right)
                    )
        elif wide.width > 1.3 * (right - left):
            # A short caption may stand at one end of a float that spans the columns.
            return (
                self._sweep_lane(item, way, min(left, wide.left), max(right, wide.right)) or pieces
            )
        return pieces

    def _sweep_lane(self, item: Float, way: int, left: float, right: float) -> list[_Piece]:
        def span(box: Box) -> tuple[float, float]:
            """How far its near and far edges are from the caption."""
            if way == _UP:
                return item.box.top - box.bottom, item.box.top - box.top
            return box.top - item.box.bottom, box.bottom - item.box.bottom

        def in_lane(box: Box) -> bool:
            shared = min(box.right, right) - max(box.left, left)
            return shared >= 0.45 * min(box.width, right - left) and shared >= 0

        size, is_figure = self._body.size, item.caption.label.kind == "figure"
        first_gap, inner_gap = (8, 3.5) if is_figure else (4, 1.7)  # in ems
        walls = [span(box)[0] for box in self._text + self._caption_boxes if in_lane(box)]
        wall = min((near for near in walls if near > -0.4 * size), default=self._sheet.height)
        found: list[_Piece] = []
        reach = 0.0
        for piece in sorted(self._free, key=lambda piece: span(piece.box)[0]):
            near, far = span(piece.box)
            if not in_lane(piece.box) or far < 1 or near + far < 0:
                continue
            gap = (inner_gap if found else first_gap) * size
            if near > wall - 1 or near - reach > max(gap, 1.2 * self._body.leading):
                break
            if (
                not is_figure
                and not piece.row
                and len(found) > 2
                and far - near > 4 * size
                and near > reach + size / 2
            ):
                break  # a picture under the table's last rule is the next float
            if far > wall + size and wall - near < 3 * size:
                continue
            if far > wall + size and is_figure:  # unclipped bounds again
                cut = (
                    {"top": item.box.top - wall}
                    if way == _UP
                    else {"bottom": item.box.bottom + wall}
                )
                piece = _Piece(piece.box._replace(**cut))
            found.append(piece)
            reach = max(reach, min(far, wall))
        return self._trimmed(found, [span(piece.box)[1] for piece in found])

    def _trimmed(self, pieces: list[_Piece], ends: list[float]) -> list[_Piece]:
        """Beyond the last drawing or rule, only a label or a note in small type still belongs."""
        size = self._body.size
        drawn = max(
            (end for piece, end in zip(pieces, ends, strict=True) if not piece.row), default=0
        )
        if drawn < 3 * size:
            return pieces
        return [
            piece
            for piece, end in zip(pieces, ends, strict=True)
            if not piece.row or end <= drawn + (1.5 if piece.row.size > 0.93 * size else 5) * size
        ]

    def _take_ruled(self, item: Float) -> bool:
        """An algorithm's steps read like prose, so go by the rule that closes it."""
        head = item.caption.rows[0]
        rules = sorted(
            (
                box
                for box in self._sheet.graphics
                if box.height < 2.5
                and box.left - 8 < head.left < box.right
                and box.width > max(100, 0.8 * head.width)
                and box.top > head.baseline
            ),
            key=lambda box: box.top,
        )
        if len(rules) < 2 or rules[0].top > item.box.bottom + self._body.size:
            return False
        closing = next((box for box in rules[1:] if abs(box.width - rules[0].width) < 3), None)
        if closing is None:
            return False
        area = rules[0].union(closing).grown(2)
        taken = {row for other in self._floats for row in other.rows + other.caption.rows}
        rows = [row for row in self._sheet.rows if _holds(area, row.box) and row not in taken]
        self._take(item, [piece for piece in self._free if _holds(area, piece.box)])
        item.rows = rows
        item.box = item.box.union(area)
        return True

    def _could_be_panel(self, piece: _Piece) -> bool:
        """Neither a long rule nor text of the body's size."""
        if piece.row:
            return piece.row.size < 0.9 * self._body.size or len(piece.row.text) < 3
        return (
            max(piece.box.width, piece.box.height) < 100
            or min(piece.box.width, piece.box.height) > 2
        )

    def _take_beside(self, item: Float) -> None:
        """Panels that no caption has claimed, as when a caption stands beside its figure."""
        size = self._body.size
        reach = 1.5 * size if item.has_content else 6 * size
        seeds = [item.box]
        while seeds:
            near = [
                piece
                for piece in self._free
                if any(piece.box.grown(reach).overlaps(seed) for seed in seeds)
                and self._could_be_panel(piece)
                and (item.has_content or piece.box.top < item.box.bottom)
                and not any(piece.box.grown(-2).overlaps(box) for box in self._text)
            ]
            if not item.has_content and not _has_picture(near):
                return
            self._take(item, near)
            seeds, reach = [piece.box for piece in near][:200], 2 * size


def _has_picture(pieces: list[_Piece]) -> bool:
    drawn = [piece.box for piece in pieces if not piece.row]
    return bool(drawn) and min((box := _around(drawn)).width, box.height) > 15


def _holds(area: Box, box: Box) -> bool:
    return area.contains((box.left + box.right) / 2, (box.top + box.bottom) / 2)
