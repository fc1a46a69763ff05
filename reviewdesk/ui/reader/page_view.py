"""A paper's pages in one scrolling column."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHideEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from reviewdesk.paper.rendered import Tile
from reviewdesk.review.geometry import Box, Region
from reviewdesk.ui.reader.open_paper import OpenPaper
from reviewdesk.ui.reader.overlays import Overlay
from reviewdesk.ui.reader.page_layout import GAP, Fit, Spot
from reviewdesk.ui.reader.page_painting import paint_letter, paint_page, paint_region
from reviewdesk.ui.reader.remembered import Place
from reviewdesk.ui.reader.scroll_marks import MarkedScrollBar
from reviewdesk.ui.widgets.theme import Theme

LINE_STEP = 40
_LETTER_SIDE = 13
_SELECTED, _FLASH = QColor("#2f7df6"), QColor("#ff9800")


class PageView(QAbstractScrollArea):
    """Layout, scrolling, zoom and paint. `PaperView` adds the mouse, keys and history."""

    moved = Signal()
    """Scrolled, zoomed, turned or darkened."""

    page_painted = Signal()
    """For the first time since the paper was opened."""

    focused = Signal()

    def __init__(self, paper: OpenPaper, theme: Theme):
        super().__init__()
        self.paper = paper
        self._theme = theme
        self.dark = False
        self._place = Place()
        self.pages = self._place.lay_out((), self.viewport().size())
        self.scroll_bar = MarkedScrollBar(paper.overlays, self.pages)
        self.setVerticalScrollBar(self.scroll_bar)
        self._arranging = False
        self._flashed: Sequence[Region] = ()
        self._fade = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=1600)
        self._fade.setKeyValueAt(0.6, 1.0)
        self._fade.valueChanged.connect(self._repaint)
        self.setAccessibleName("Paper")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # Always there, or fitting the width could make it come and go for ever.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        paper.opened.connect(self._start_afresh)
        paper.sized.connect(self._begin)
        paper.analysed.connect(self._frame_text)
        for part in (paper.renderer, paper.overlays, paper.selection, theme):
            part.changed.connect(self._repaint)

    def set_dark(self, dark: bool) -> None:
        self.dark = dark
        self._repaint()
        self.moved.emit()

    @property
    def place(self) -> Place:
        return self._place

    @property
    def fit(self) -> Fit:
        return self._place.fit

    def restore(self, place: Place) -> None:
        self._place = place
        self._arrange()
        if not place.frames:
            self._frame_text()

    def ask_for_pages(self) -> None:
        """Ahead of the paint, so that the worker draws while the window is put on the screen."""
        if self.isVisible():
            self._want_tiles(self.shown_area)

    def turn_page(self, page: int, quarters: int) -> None:
        """Clockwise, in this view only. Places on the page keep their coordinates."""
        if page >= len(self.pages.turns):  # a tab that is still opening has no pages
            return
        turns = dict(self._place.turns) | {page: (self.pages.turns[page] + quarters) % 4}
        self.restore(replace(self._place, turns=tuple(t for t in turns.items() if t[1])))
        self.scroll_to_page(page)
        self._note_place()

    @property
    def shown_area(self) -> QRectF:
        corner = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return QRectF(corner, self.viewport().size().toSizeF())

    @property
    def current_page(self) -> int:
        area, bar = self.shown_area, self.verticalScrollBar()
        shown = self.pages.pages_in(area)
        if not shown or bar.value() == bar.maximum() > 0:
            return shown[-1] if shown else 0
        # The first page that has most of itself in view, or else a third of the view.
        first = self.pages.page_rect(shown[0])
        enough = first.bottom() - area.top() >= min(first.height() / 2, area.height() / 3)
        return shown[0] if enough else shown[min(1, len(shown) - 1)]

    def spot_at(self, position: QPointF) -> Spot:
        return self.pages.spot_at(position + self.shown_area.topLeft())

    def rect_of(self, region: Region) -> QRectF:
        """In the viewport's coordinates."""
        return self.pages.rect_of(region).translated(-self.shown_area.topLeft())

    def shows(self, regions: Sequence[Region]) -> bool:
        """Whether any of them is in view."""
        area = self.shown_area
        return any(area.intersects(self.pages.rect_of(region)) for region in regions)

    def set_fit(self, fit: Fit) -> None:
        page = self.current_page
        self.restore(replace(self._place, fit=fit, zoom=self.pages.zoom))
        if fit == "page":
            self.scroll_to_page(page)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """What is at `about`, or else in the middle of the view, stays where it is."""
        if not self.pages.sizes:
            return
        about = QRectF(self.viewport().rect()).center() if about is None else about
        spot = self.spot_at(about)
        zoom = self.pages.zoom_of(spot.page) * factor
        self.restore(
            replace(self._place, page=spot.page, x=spot.x, y=spot.y, fit="none", zoom=zoom)
        )
        self._scroll_to(self.pages.point_of(spot) - about)

    def set_zoom(self, zoom: float) -> None:
        if self.pages.sizes:
            self.zoom_by(zoom / self.pages.zoom_of(self.current_page))

    def scroll_by(self, down: float, across: float = 0) -> None:
        self._scroll_to(self.shown_area.topLeft() + QPointF(across, down))

    def scroll_screens(self, screens: int) -> None:
        if self.fit == "page":
            self.scroll_to_page(self.current_page + screens)
        else:
            self.scroll_by(screens * max(self.viewport().height() - LINE_STEP, LINE_STEP))

    def scroll_to_page(self, page: int) -> None:
        if count := len(self.pages.sizes):
            top = self.pages.page_rect(min(max(page, 0), count - 1)).top()
            self.verticalScrollBar().setValue(round(top - GAP))

    def scroll_into_view(self, regions: Sequence[Region], *, at_top: bool = False) -> None:
        """Does not move if they are in view already, unless they are wanted `at_top`."""
        rects = [self.pages.rect_of(r) for r in regions if 0 <= r.page < len(self.pages.sizes)]
        if not rects:
            return
        area, rect = self.shown_area, rects[0]
        for further in rects[1:200]:
            if (rect | further).height() < 0.8 * area.height():
                rect |= further
        x, y = area.x(), area.y()
        if rect.left() < area.left() or rect.right() > area.right():
            x = rect.left() - max((area.width() - rect.width()) / 2, GAP)
        if at_top:
            y = rect.top() - 2 * GAP
        elif rect.top() < area.top() or rect.bottom() > area.bottom():
            y = rect.top() - max((area.height() - rect.height()) / 3, GAP)
        self._scroll_to(QPointF(x, y))

    def flash(self, regions: Sequence[Region]) -> None:
        self._flashed = regions
        self._fade.stop()
        self._fade.start()

    @property
    def flashed(self) -> Sequence[Region]:
        return self._flashed if self._fade.state() == QVariantAnimation.State.Running else ()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, colors = self.shown_area, self._theme.colors
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colors.well))
            if self.pages.sizes:
                painter.translate(-area.topLeft())
                self._paint_pages(painter, area)
                painter.resetTransform()
            else:
                painter.setPen(QColor(colors.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                note = self.paper.absence or self.paper.problem
                painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, note)
            if self.hasFocus():
                painter.setPen(QPen(QColor(colors.accent), 3))
                painter.drawRect(self.viewport().rect().toRectF())

    def holds_focus(self) -> bool:
        """Itself or through its `SpokenText`, and also while the window is not the active one."""
        return self.window().focusWidget() is (self.focusProxy() or self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focused.emit()
        self._repaint()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._repaint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._arranging:
            self._arrange()

    def hideEvent(self, event: QHideEvent) -> None:
        self.paper.renderer.want(self, ())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self.pages.sizes and not self._arranging:
            self._note_place()
            self._repaint()
            self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(1.15 ** (event.angleDelta().y() / 120), event.position())
        elif event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.pixelDelta().isNull():
            down, across = -event.pixelDelta().y(), -event.pixelDelta().x()
            drifts = self.fit == "text" and abs(across) <= 2 * abs(down)
            self.scroll_by(down, 0 if drifts else across)
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
                return True
        elif event.type() == QEvent.Type.DevicePixelRatioChange:
            self._repaint()
        return super().viewportEvent(event)

    def _begin(self) -> None:
        self._arrange()
        self.ask_for_pages()

    def _note_place(self) -> None:
        area = self.shown_area
        page, x, y = self.pages.spot_at(QPointF(area.center().x(), area.top()))
        self._place = replace(self._place, page=page, x=x, y=y, zoom=self.pages.zoom)

    def _frame_text(self) -> None:
        # The first page sets the zoom, before the reader has begun; the others seldom change it.
        before = self._place.frames
        if self.paper.analysis and (self.paper.is_read or not before):
            from reviewdesk.paper.text_frames import text_frames

            if (frames := text_frames(self.paper.analysis, before)) != before:
                self.restore(replace(self._place, frames=frames))

    def _start_afresh(self) -> None:
        self._fade.stop()
        self.restore(Place())

    def _repaint(self) -> None:
        self.viewport().update()

    def _scroll_to(self, corner: QPointF) -> None:
        self.horizontalScrollBar().setValue(round(min(max(corner.x(), 0), self.pages.width)))
        self.verticalScrollBar().setValue(round(min(max(corner.y(), 0), self.pages.height)))

    def _arrange(self) -> None:
        """Lay the pages out and go to `_place`, which resizing therefore never makes drift."""
        self._arranging = True
        place, sizes = self._place, self.paper.sizes
        self.pages = place.lay_out(sizes, self.viewport().size())
        self.scroll_bar.follow(self.pages)
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar, whole, shown in (
            (across, self.pages.width, self.viewport().width()),
            (down, self.pages.height, self.viewport().height()),
        ):
            bar.setRange(0, max(0, whole - shown))
            bar.setPageStep(shown)
            bar.setSingleStep(LINE_STEP)
        if sizes:
            spot = Spot(place.page, place.x, place.y)
            self._scroll_to(self.pages.corner_below(spot, self.viewport().size()))
        self._arranging = False
        self._repaint()
        self.moved.emit()

    def _want_tiles(self, area: QRectF) -> list[Tile]:
        ratio, screen = self.viewport().devicePixelRatioF(), area.height()
        tiles = self.pages.tiles_in(area, ratio, self.dark)
        around = self.pages.tiles_in(area.adjusted(0, -screen / 3, 0, screen), ratio, self.dark)
        self.paper.renderer.want(self, tiles, [t for t in reversed(around) if t not in tiles])
        return tiles

    def _paint_pages(self, painter: QPainter, area: QRectF) -> None:
        paper, tiles = self.paper, self._want_tiles(area)
        shown, complete = self.pages.pages_in(area), True
        for page in shown:
            own = [tile for tile in tiles if tile.page == page]
            rect = self.pages.page_rect(page)
            complete &= paint_page(painter, paper.renderer, page, rect, own, self.dark)

        def paint(region: Region, colour: QColor | str, style: str) -> None:
            if region.page in shown and area.intersects(rect := self.pages.rect_of(region)):
                paint_region(painter, rect, colour, style, self.dark)

        for page in shown:
            self._paint_overlays(painter, page, area)
        for region in paper.selection.regions:
            paint(region, _SELECTED, "outline" if paper.selection.area else "fill")
        for region in self.flashed:
            colour = QColor(_FLASH)
            colour.setAlphaF(self._fade.currentValue())
            paint(region, colour, "fill" if region.box.height < 60 else "outline")
        if complete and paper.note_painted(shown):
            self.page_painted.emit()
        if complete and self.current_page not in paper.renderer.slow_pages:
            paper.links(self.current_page)  # ready before a click or key asks for them

    def _paint_overlays(self, painter: QPainter, page: int, area: QRectF) -> None:
        edges, near = self.pages.page_rect(page) & area, area.adjusted(0, -_LETTER_SIDE, 0, 0)
        corners = (
            self.pages.spot_at(corner, page) for corner in (near.topLeft(), near.bottomRight())
        )
        shown = Box.union(*(Box(x, y, x, y) for _, x, y in corners))
        letters: dict[tuple[bool, int], list[Overlay]] = defaultdict(list)
        for box, overlay in self.paper.overlays.on_page(page):
            if box.overlaps(shown):
                rect = self.pages.rect_of(Region(page, box))
                paint_region(painter, rect, overlay.colour, overlay.style, self.dark)
                if overlay.letter and (page, box) == overlay.regions[0]:
                    letters[rect.left() > edges.center().x(), round(rect.top())].append(overlay)
        for (on_right, line), overlays in letters.items():
            for column, overlay in enumerate(overlays[:2]):
                inset = 3 + column * (_LETTER_SIDE + 1)
                left = edges.right() - inset - _LETTER_SIDE if on_right else edges.left() + inset
                rect = QRectF(left, line, _LETTER_SIDE, _LETTER_SIDE)
                paint_letter(painter, rect, overlay.letter, overlay.colour)
