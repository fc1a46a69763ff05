"""A view that can be read in: links, history, previews, and selection by mouse and by key."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from reviewdesk.paper.rendered import Destination
from reviewdesk.paper.worker import render
from reviewdesk.review.geometry import Box, Region
from reviewdesk.ui.reader.dragging import Drag
from reviewdesk.ui.reader.hotspots import Hotspot, glimpse_at, hotspot_at
from reviewdesk.ui.reader.open_paper import OpenPaper
from reviewdesk.ui.reader.page_layout import Spot
from reviewdesk.ui.reader.page_view import LINE_STEP, PageView
from reviewdesk.ui.reader.preview import Glimpse, Preview, below
from reviewdesk.ui.reader.remembered import Place
from reviewdesk.ui.reader.table_copy import copy_table, selected_table
from reviewdesk.ui.widgets.controls import button
from reviewdesk.ui.widgets.theme import Theme

if TYPE_CHECKING:
    from reviewdesk.paper.targets import Target

HOVER_DELAY = 300
_MOST_PLACES = 100
_Key = Qt.Key
_WORD_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_ARROWS = {
    _Key.Key_Up: (-1, 0),
    _Key.Key_Down: (1, 0),
    _Key.Key_Left: (0, -1),
    _Key.Key_Right: (0, 1),
}


class PaperView(PageView):
    """Works alone on any PDF: `PaperView(other := OpenPaper(jobs), theme)`, `other.show(...)`."""

    menu_opening = Signal(QMenu, object)
    """Add entries to the context menu here. The second argument is the `Spot` that it is for."""
    revealed = Signal(object)  # the regions
    search_wanted = Signal()
    table_chosen = Signal(object)
    """The button on a table was clicked. The argument is the table's `Region`."""
    address_chosen = Signal(str)
    """A link to the outside was clicked. The view itself opens nothing."""

    def __init__(self, paper: OpenPaper, theme: Theme):
        super().__init__(paper, theme)
        self.caret: int | None = None  # only a screen reader has one
        self.preview = Preview(self, paper)
        self.kept_clear: QWidget | None = None  # while it shows, no card covers it
        self._behind: list[Place] = []
        self._ahead: list[Place] = []
        self._drag: Drag | None = None
        self._pointer: QPointF | None = None
        self._hovered = Hotspot()
        self._rest = QTimer(self, singleShot=True, interval=HOVER_DELAY)
        self._rest.timeout.connect(self._show_hovered)
        self._edge_scroll = QTimer(self, interval=25)
        self._edge_scroll.timeout.connect(self._scroll_at_edge)
        self.moved.connect(self._end_hover)
        self.scroll_bar.chosen.connect(self._reveal_tick)
        self.viewport().setMouseTracking(True)
        self.offers_tables = False  # set by whoever answers `table_chosen`
        self._table: Region | None = None
        self.table_button = button("Copy table", lambda: self.table_chosen.emit(self._table))
        self.table_button.setParent(self.viewport())
        self.table_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table_button.setCursor(Qt.CursorShape.ArrowCursor)
        self.table_button.hide()
        self.moved.connect(self.table_button.hide)
        paper.selection.changed.connect(self._allow_composing)

    @property
    def can_go_back(self) -> bool:
        return bool(self._behind)

    @property
    def can_go_forward(self) -> bool:
        return bool(self._ahead)

    def go_back(self) -> None:
        self._travel(self._behind, self._ahead)

    def go_forward(self) -> None:
        self._travel(self._ahead, self._behind)

    def reveal(self, regions: Sequence[Region], *, at_top: bool = False) -> None:
        """Bring regions into view and flash them. Back returns from there."""
        left = self.place
        self.scroll_into_view(regions, at_top=at_top)
        self.flash(regions)
        self._remember(left)
        self.revealed.emit(regions)

    def reveal_target(self, target: "Target", kind: str) -> None:
        if kind == "page":
            self.go_to_page(target.regions[0].page)
            self.flash([Region(page, box.grown(-3)) for page, box in target.regions])
        else:
            self.reveal(target.regions, at_top=kind in ("section", "appendix"))

    def bring_into_view(self, regions: Sequence[Region], *, remember: bool) -> None:
        left = self.place
        self.scroll_into_view(regions)
        if remember:
            self._remember(left)

    def go_to_page(self, page: int) -> None:
        left = self.place
        self.scroll_to_page(page)
        self._remember(left)

    def go_to_destination(self, destination: Destination) -> None:
        def arrive(point: tuple[float, float]) -> None:
            if any(point):
                x, y = point
                self.reveal([Region(page, Box(x, y, x + 40, y + 14))], at_top=True)
            else:
                self.go_to_page(page)

        page = destination.page
        self.paper.renderer.ask(
            page,
            render.landing,
            destination,
            then=arrive,
            otherwise=lambda _: self.go_to_page(page),
        )

    def follow(self, hotspot: Hotspot) -> None:
        mention, destination = hotspot.mention, hotspot.destination
        targets = mention.targets if mention else ()
        if hotspot.address:
            self.address_chosen.emit(hotspot.address)
        elif mention and targets and (not destination or len(targets) == 1):
            # Better than the PDF's own link, which arrives at the caption under a figure.
            self.reveal_target(targets[0], mention.kind)
        elif destination:
            self.go_to_destination(destination)
        elif action := next((o.on_click for o in hotspot.overlays if o.on_click), None):
            action()

    def copy(self) -> None:
        if table := selected_table(self.paper):
            copy_table(table)
        elif quote := self.paper.selection.quote:
            QGuiApplication.clipboard().setText(quote)

    def table_at(self, spot: Spot) -> Region | None:
        elements = self.paper.analysis.elements if self.paper.analysis else ()
        tables = (e.region for e in elements if e.kind == "table" and e.page == spot.page)
        return next((table for table in tables if table.box.contains(spot.x, spot.y)), None)

    def extend_selection(self, key: int, by_word: bool) -> None:
        """As an arrow key does with Shift. From nothing, it starts at the first line in view."""
        if not self.paper.analysis:
            return
        selection = self.paper.selection
        if not selection.span:
            if (start := self.caret or self.first_shown_offset()) is None:
                return
            selection.select(start, start)
        down, across = _ARROWS[_Key(key)]
        if down:
            selection.grow_by_sentence(down > 0)
        else:
            selection.move_head("word" if by_word else "character", across > 0)
        at_end = selection.head > selection.anchor
        self.scroll_into_view(selection.regions[-1:] if at_end else selection.regions[:1])

    def first_shown_offset(self) -> int | None:
        area, analysis = self.shown_area, self.paper.analysis
        for page in self.pages.pages_in(area):
            for line in analysis.lines_on(page) if analysis else ():
                rect = self.pages.rect_of(Region(page, line.box))
                if rect.top() >= area.top() and area.intersects(rect):
                    return line.start
        return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._end_hover()
        key, held = event.key(), event.modifiers()
        shift = bool(held & Qt.KeyboardModifier.ShiftModifier)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll) and self.paper.analysis:
            self.paper.selection.select(0, len(self.paper.analysis.text))
        elif key in _ARROWS and shift:
            self.extend_selection(key, by_word=bool(held & _WORD_KEYS))
        elif key in (_Key.Key_Up, _Key.Key_Down) and held & Qt.KeyboardModifier.ControlModifier:
            self._select_sentence(forwards=key == _Key.Key_Down)
        elif key in _ARROWS:
            self.scroll_by(*(LINE_STEP * step for step in _ARROWS[_Key(key)]))
        elif key in (_Key.Key_Space, _Key.Key_PageDown, _Key.Key_PageUp):
            self.scroll_screens(-1 if shift or key == _Key.Key_PageUp else 1)
        elif key in (_Key.Key_Home, _Key.Key_End):
            self.go_to_page(0 if key == _Key.Key_Home else len(self.pages.sizes))
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.follow(self.selected_hotspot())
        elif event.text() == "/":
            self.search_wanted.emit()
        else:
            event.ignore()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """An accented letter, or a word from an input method, is typing like any other."""
        if text := event.commitString():
            press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
            QGuiApplication.sendEvent(self, press)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_hover()
        if event.button() == Qt.MouseButton.BackButton:
            self.go_back()
        elif event.button() == Qt.MouseButton.ForwardButton:
            self.go_forward()
        elif event.button() == Qt.MouseButton.LeftButton and self.pages.sizes:
            self.paper.selection.set_dragged(True)
            self._drag = Drag(self, event, earlier=self._drag)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._drag and event.buttons() & Qt.MouseButton.LeftButton:
            self._drag.by_letter = bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
            self._drag.move_to(self._pointer)
            if not self._edge_scroll.isActive():
                self._edge_scroll.start()
        elif self.pages.sizes:
            self._hover(self.spot_at(self._pointer))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._edge_scroll.stop()
        if event.button() == Qt.MouseButton.LeftButton and self._drag:
            if self._drag.is_click:
                self.paper.selection.clear()
                hotspot = hotspot_at(self.paper, self.spot_at(event.position()))
                (hotspot.highlight_action or partial(self.follow, hotspot))()
            elif (clipboard := QGuiApplication.clipboard()).supportsSelection():
                clipboard.setText(self.paper.selection.quote, clipboard.Mode.Selection)
        if event.button() == Qt.MouseButton.LeftButton:
            self.paper.selection.set_dragged(False)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Hide, QEvent.Type.WindowDeactivate):
            self._end_hover()
        if event.type() == QEvent.Type.Leave:
            self._leave_hotspot()
            self.table_button.hide()
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.pages.sizes:
            return
        position, regions = QPointF(event.pos()), self.paper.selection.regions
        if event.reason() == QContextMenuEvent.Reason.Keyboard and regions:
            self.scroll_into_view(regions[:1])
            position = self.rect_of(regions[0]).center()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy", self.copy).setEnabled(bool(self.paper.selection.quote))
        if address := hotspot_at(self.paper, self.spot_at(position)).address:
            menu.addAction(
                "Copy Link Address", partial(QGuiApplication.clipboard().setText, address)
            )
        self.menu_opening.emit(menu, self.spot_at(position))
        self.paper.opened.connect(menu.close)  # its entries are about the paper that has gone
        menu.popup(self.viewport().mapToGlobal(position.toPoint()))

    def _start_afresh(self) -> None:
        self._behind, self._ahead, self._drag = [], [], None
        super()._start_afresh()

    def _select_sentence(self, forwards: bool) -> None:
        """The one next to the selection; or if none is in view, the first that starts in view."""
        analysis, selection = self.paper.analysis, self.paper.selection
        if not analysis or (first := self.first_shown_offset()) is None:
            return
        if selection.span and self.shows(selection.regions):
            start, end = selection.span
            sentence = analysis.sentence_at(end) if forwards else analysis.sentence_before(start)
        elif self.caret is not None:
            sentence = analysis.sentence_at(self.caret)
        elif (sentence := analysis.sentence_at(first)).start < first:
            sentence = analysis.sentence_at(sentence.end)
        selection.select(*sentence)
        self.scroll_into_view(selection.regions)

    def _allow_composing(self) -> None:
        is_selected = bool(self.paper.selection.regions)
        if is_selected != self.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, is_selected)

    def _reveal_tick(self, region: Region) -> None:
        self.reveal([region])

    def _remember(self, left: Place) -> None:
        if left != self.place:
            self._behind, self._ahead = [*self._behind[-_MOST_PLACES:], left], []
            self.moved.emit()

    def _travel(self, origin: list[Place], target: list[Place]) -> None:
        if origin:
            target.append(self.place)
            place = origin.pop()
            self.restore(replace(self.place, page=place.page, x=place.x, y=place.y))

    def selected_hotspot(self) -> Hotspot:
        if not self.paper.selection.regions:
            return Hotspot()
        page, box = self.paper.selection.regions[0]
        y = (box.top + box.bottom) / 2
        for x in (box.left + box.right) / 2, box.left + 2, box.right - 2:
            if (hotspot := hotspot_at(self.paper, Spot(page, x, y))).leads_inside:
                break
        return hotspot

    def _scroll_at_edge(self) -> None:
        if self._drag and (at := self._pointer) is not None:
            down = at.y() - min(max(at.y(), 4), self.viewport().height() - 4)
            across = at.x() - min(max(at.x(), 0), self.viewport().width())
            if down or across:
                self.scroll_by(down / 2, across / 2)
                self._drag.move_to(at)

    def _hover(self, spot: Spot) -> None:
        paper = self.paper
        hotspot = hotspot_at(paper, spot)
        on_text = paper.analysis and paper.analysis.offset_at(*spot) is not None
        shape = Qt.CursorShape.IBeamCursor if on_text else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if hotspot.is_clickable else shape
        )
        if self.offers_tables:
            self._offer_table(spot)
        if hotspot != self._hovered:
            self._leave_hotspot()
            self._hovered = hotspot
            self._rest.start()

    def _offer_table(self, spot: Spot) -> None:
        """The button stands on the table's top edge, or as near to it as is in view."""
        self._table, offer = self.table_at(spot), self.table_button
        if self._table:
            rect = self.rect_of(self._table).toRect() & self.viewport().rect()
            offer.adjustSize()
            offer.move(rect.right() - offer.width(), max(rect.top() - offer.height() + 3, 0))
        offer.setVisible(bool(self._table))

    def _end_hover(self) -> None:
        self._leave_hotspot()
        self.preview.hide()

    def _leave_hotspot(self) -> None:
        self._hovered = Hotspot()
        self._rest.stop()
        self.preview.let_go()

    def _show_hovered(self) -> None:
        paper, hotspot = self.paper, self._hovered

        def present(glimpse: Glimpse) -> None:
            if self._hovered is hotspot and self._pointer is not None:
                pointer = self.viewport().mapToGlobal(self._pointer.toPoint())
                beside = QRect(pointer - QPoint(0, 8), pointer + QPoint(0, 10))
                clear = None
                if (kept := self.kept_clear) and kept.isVisible():
                    clear = QRect(kept.mapToGlobal(QPoint()), kept.size())
                self.preview.present(glimpse, beside, self.dark, clear)

        def present_landing(page: int, point: tuple[float, float]) -> None:
            piece = below(Region(page, Box(*point, *point)), paper.sizes)
            present(Glimpse(f"p. {paper.sizes[page].label}", piece))

        if glimpse := glimpse_at(paper, hotspot):
            present(glimpse)
        elif to := hotspot.destination:
            paper.renderer.ask(to.page, render.landing, to, then=partial(present_landing, to.page))
