"""The columns of each page, and the lines within them."""

from collections import Counter
from itertools import pairwise

from reviewdesk.paper.layout.captions import caption_label
from reviewdesk.paper.layout.margins import margin_notes, take_balloons, take_side_column
from reviewdesk.paper.layout.measures import Body, long_rows
from reviewdesk.paper.layout.sheet import SPANNING, Row, Sheet

_Columns = list[tuple[float, float]]
_FRONT_PAGES = 3  # a cover sheet or two may come before the title


def set_columns(sheets: list[Sheet], body: Body) -> None:
    """A page with too little text to show its columns takes those of a page like it."""
    comments = {sheet.page: take_balloons(sheet) for sheet in sheets}
    for sheet in sheets[:_FRONT_PAGES]:
        comments[sheet.page] += reading_order(take_side_column(sheet, body))
    own = {sheet.page: _columns(sheet.rows, sheet.width) for sheet in sheets}
    shown = [sheet for sheet in sheets if len(own[sheet.page]) > 1]
    # In a paper of one column, a table of sentences is not a pair of columns.
    if len(shown) < 0.2 * len(sheets):
        shown = [sheet for sheet in shown if len(long_rows(sheet)) > 50]
    split = {sheet.page: sheet for sheet in shown}
    whole = {s.page: s for s in sheets if s.page not in split and len(long_rows(s)) >= 12}
    for sheet in sheets:
        rows = long_rows(sheet)
        if sheet.page in split:
            sheet.columns = own[sheet.page]
        elif (model := _nearest(split, sheet)) and _fits(rows, own[model.page]):
            sheet.columns = own[model.page]
        else:
            model = _nearest(whole, sheet) if len(rows) < 12 else None
            rows += long_rows(model) if model else []
            sheet.columns = [_extent(rows or sheet.rows)]
    for sheet in sheets:
        _place_rows(sheet, body)
        _join_lines(sheet, body)
        sheet.rows += comments[sheet.page]


def reading_order(rows: list[Row]) -> list[Row]:
    """Column by column, between the lines that span them."""
    ordered: list[Row] = []
    band: list[Row] = []
    for row in sorted(rows, key=lambda row: row.baseline):
        if row.column == SPANNING:
            ordered += sorted(band, key=lambda row: row.column)
            ordered.append(row)
            band = []
        else:
            band.append(row)
    ordered += sorted(band, key=lambda row: row.column)
    lines: list[list[Row]] = []
    for row in ordered:
        if lines and lines[-1][0].column == row.column and _is_level(lines[-1][0], row):
            lines[-1].append(row)
        else:
            lines.append([row])
    return [row for line in lines for row in _joined(line)]


def _joined(line: list[Row]) -> list[Row]:
    """The parts of one line that were not drawn one after the other."""
    line.sort(key=lambda row: row.left)
    joined = line[:1]
    for row in line[1:]:
        if row.left > joined[-1].right - 0.5 * row.size:
            joined[-1].extend(row)
        else:
            joined.append(row)
    return joined


def _is_level(first: Row, second: Row) -> bool:
    one, other = first.size, second.size
    small, large = (one, other) if one < other else (other, one)
    return abs(first.baseline - second.baseline) < 0.45 * large and large < 2.2 * small


def _nearest(models: dict[int, Sheet], sheet: Sheet) -> Sheet | None:
    for distance in (2, 4, 6, 1, 3, 5, 8, 10, 7, 9):  # facing pages may have other margins
        for page in sheet.page - distance, sheet.page + distance:
            if page in models and abs(models[page].width - sheet.width) < 5:
                return models[page]
    return None


def _place_rows(sheet: Sheet, body: Body) -> None:
    """The columns of a lower tier are counted on from those of the upper."""
    tiers = _tiers(sheet, body) or [(sheet.rows, sheet.columns)]
    sheet.columns = []
    for rows, columns in tiers:
        for row in rows:
            column = _column_of(row, columns)
            row.column = column if column == SPANNING else len(sheet.columns) + column
        sheet.columns += columns


def _tiers(sheet: Sheet, body: Body) -> list[tuple[list[Row], _Columns]]:
    """Two columns of text may stand over three of references, or under them."""
    shares = [row.width / sheet.width for row in sheet.rows]
    if min(sum(0.2 < s < 0.3 for s in shares), sum(0.33 < s < 0.5 for s in shares)) < 10:
        return []
    rows = sorted(sheet.rows, key=lambda row: row.baseline)
    for at in range(1, len(rows)):
        if rows[at].top - rows[at - 1].bottom > body.leading:
            tiers = [(part, _columns(part, sheet.width, 0.18)) for part in (rows[:at], rows[at:])]
            if {len(columns) for _, columns in tiers} == {2, 3} and all(
                _are_filled(part, columns) for part, columns in tiers
            ):
                return tiers
    return []


def _are_filled(rows: list[Row], columns: _Columns) -> bool:
    """Whether they are equally wide and hardly a row crosses them, unlike a table's."""
    widths = [right - left for left, right in columns]
    crossing = sum(_column_of(row, columns) == SPANNING for row in rows)
    return min(widths) > 0.8 * max(widths) and crossing <= 1


def _columns(all_rows: list[Row], width: float, least: float = 0.22) -> _Columns:
    """Told by the rows that take up the `least` share of the page's `width`, or more."""
    rows = [row for row in all_rows if row.width > least * width and len(row.text) > 10]
    starts = Counter(round(row.left) for row in rows if row.left > 0.25 * width)
    gutters: list[float] = []
    for start, _ in starts.most_common(6):
        near = [row.left for row in rows if start - 25 < row.left < start + 1]
        x = min(near) - 2
        if all(abs(x - other) > 0.2 * width for other in gutters) and _is_gutter(x, rows, width):
            gutters.append(x)
    limits = pairwise([float("-inf"), *sorted(gutters), float("inf")])
    columns = [
        [row for row in rows if low <= row.left and row.right <= high] for low, high in limits
    ]
    if not all(columns):
        return []
    extents = [_extent(column) for column in columns]
    for index in range(1, len(extents)):  # the labels of a reference list hang to its left
        (_, before), (left, right) = extents[index - 1 : index + 1]
        hanging = [row.left for row in all_rows if max(before + 6, left - 30) < row.left < left]
        extents[index] = (sorted(hanging)[1] if len(hanging) >= 3 else left), right
    return extents


def _is_gutter(x: float, rows: list[Row], width: float) -> bool:
    right = [row.baseline for row in rows if x <= row.left < x + 30]
    left = [row.baseline for row in rows if x - 0.2 * width < row.right <= x]
    if min(len(left), len(right)) < 2 or len(left) + len(right) < 0.3 * len(rows):
        return False
    top, bottom = max(min(left), min(right)), min(max(left), max(right))
    crossing = sum(row.left < x < row.right and top < row.baseline < bottom for row in rows)
    return top < bottom and crossing < 0.5 * min(len(left), len(right))


def _fits(rows: list[Row], columns: _Columns) -> bool:
    x = columns[1][0] - 2
    crossing = sum(row.left < x < row.right for row in rows)
    filling = [
        sum(abs(row.left - left) < 3 and abs(row.right - right) < 3 for row in rows)
        for left, right in columns
    ]
    return crossing <= len(rows) / 2 or sum(filling) >= 3


def _extent(rows: list[Row]) -> tuple[float, float]:
    """Where most of the rows start and end, regardless of the few that jut out."""
    if not rows:
        return 0, 0
    odd = len(rows) // 12
    return sorted(row.left for row in rows)[odd], sorted(row.right for row in rows)[-1 - odd]


def _join_lines(sheet: Sheet, body: Body) -> None:
    notes = margin_notes(sheet, body)
    lines: list[Row] = []
    for row in _left_to_right(sheet.rows):
        row.aside = row in notes
        last = lines[-1] if lines else None
        if (
            last
            and last.aside == row.aside
            and _is_level(last, row)
            and row.left > last.right - 0.5 * row.size
            and (last.column == row.column or SPANNING in (last.column, row.column))
            and not (caption_label(row) and row.left - last.right > row.size)
        ):
            last.extend(row)
            last.column = min(last.column, row.column)
        else:
            lines.append(row)
    sheet.rows = lines


def _left_to_right(rows: list[Row]) -> list[Row]:
    """In the order of drawing, but for cells of one line that were drawn from the right."""
    lines: list[list[Row]] = []
    for row in rows:
        if (
            lines
            and row.right < lines[-1][-1].left
            and abs(row.baseline - lines[-1][-1].baseline) < 0.1
        ):
            lines[-1].append(row)
        else:
            lines.append([row])
    return [row for line in lines for row in reversed(line)]


def _column_of(row: Row, columns: _Columns) -> int:
    slack = 0.1 * row.width + 2  # an overfull line is still in its column
    reached = [
        i
        for i, (left, right) in enumerate(columns)
        if left < row.right - slack and row.left + slack < right
    ]
    if reached:
        return reached[0] if len(reached) == 1 else SPANNING
    return min(
        range(len(columns)), key=lambda i: max(columns[i][0] - row.right, row.left - columns[i][1])
    )
