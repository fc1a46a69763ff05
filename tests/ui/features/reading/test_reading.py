import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from reviewdesk.paper.worker import PdfWorker, render
from reviewdesk.review.geometry import Region
from tests.support.papers import linked_paper


def opened(app, path=None):
    app.open(path)
    app.wait(lambda: app.bench.paper.sizes)
    return app.bench.reader.view


def test_keys_move_the_paper_with_the_caret_in_the_review_and_the_place_comes_back(start_app):
    app = start_app()
    view = opened(app)
    app.press("Ctrl+=", "Ctrl+G")
    app.type("3\n")
    app.press("Alt+PgDown", "Alt+Shift+Up", "Ctrl+Shift+N")
    app.type("Still here")
    assert app.text("summary") == "Still here"
    assert view.place.page == 2 and view.place.y > 100
    area, zoom = view.shown_area, view.pages.zoom
    app.close()

    again = opened(start_app())
    assert (again.pages.zoom, again.dark) == (pytest.approx(zoom), True)
    assert again.shown_area.top() == pytest.approx(area.top(), abs=1)


def test_the_outline_lists_bookmarks_and_figures(app, tmp_path):
    view, reader = opened(app, linked_paper(tmp_path / "linked.pdf")), app.bench.reader
    app.press("F9")
    app.wait(lambda: reader.front.sidebar.outline.topLevelItemCount() == 6)
    app.press("Down", "Down", "Return")
    app.wait(lambda: view.current_page == 2)
    assert view.hasFocus()

    opened(app)
    app.wait(lambda: reader.front.sidebar.outline.findItems("Figures", Qt.MatchExactly))
    app.wait(lambda: reader.front.sidebar.outline.findItems("3.1 Heat", Qt.MatchRecursive))


def test_the_second_view_keeps_the_selected_mention_in_sight(app):
    view, reader = opened(app), app.bench.reader
    app.wait(lambda: app.bench.paper.hidden is not None)
    app.press("F6")
    app.type("/Figure 1 varies")
    app.wait(lambda: app.bench.paper.selection.span)
    app.press("Escape", "Ctrl+\\")
    figure = next(e for e in app.bench.paper.analysis.elements if e.kind == "figure")
    app.press("End")
    assert view.current_page == 3
    app.press("Tab")
    assert reader.second_view.hasFocus()
    assert (
        reader.second_view.viewport()
        .rect()
        .toRectF()
        .contains(reader.second_view.rect_of(figure.region).center())
    )


def test_a_link_opens_only_when_confirmed_and_only_to_the_web(app, tmp_path, monkeypatch):
    visited = []
    monkeypatch.setattr(
        "PySide6.QtGui.QDesktopServices.openUrl", lambda url: not visited.append(url.host())
    )
    view = opened(app, linked_paper(tmp_path / "linked.pdf"))
    app.wait(lambda: app.bench.paper.links(0))

    def click(index):
        rect = view.rect_of(Region(0, app.bench.paper.links(0)[index].box))
        QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=rect.center().toPoint())

    click(2)
    assert "not a web or mail address" in app.bench.notices.texts[-1]
    click(1)
    assert "https://example.org/data" in app.bench.notices.texts[-1] and not visited
    app.press("Ctrl+.", "Return")
    assert visited == ["example.org"]


def test_a_page_that_crashes_its_worker_gets_a_message_and_all_else_goes_on(app, monkeypatch):
    call = PdfWorker.call

    def crash_on_page_one(worker, job, *arguments, **limits):
        if job == render.pixels and arguments[0].page == 0:
            worker.start().kill()
        return call(worker, job, *arguments, **limits)

    monkeypatch.setattr(PdfWorker, "call", crash_on_page_one)
    opened(app)
    app.wait(lambda: any("Page 1 is damaged" in text for text in app.bench.notices.texts))
    app.press("Alt+PgDown", "Alt+PgDown")
    app.type("Fine")
    app.wait(lambda: app.bench.paper.renderer.cache.stand_ins(1, dark=False))
    app.wait(lambda: app.bench.paper.is_read)
    assert app.text("summary") == "Fine"


def test_letters_typed_after_going_to_a_notice_reach_the_review(app):
    pressed = []
    app.open()
    app.type("Bef")
    app.bench.notices.post("test", "A notice.", [("Act", lambda: pressed.append(1))])
    app.press("Ctrl+.")
    app.type("ore and after.")
    assert (app.text("summary"), pressed) == ("Before and after.", [])


def test_a_pages_menu_goes_with_its_paper_and_no_page_is_left_to_rotate(app):
    app.open()
    view = app.bench.reader.view
    place = view.viewport().rect().center()
    QApplication.sendEvent(
        view.viewport(), QContextMenuEvent(QContextMenuEvent.Mouse, place, place)
    )
    menu = view.findChild(QMenu)
    assert menu.isVisible()
    app.bench.paper.show(None)
    assert not menu.isVisible()
    view.turn_page(0, 1)
    assert not view.pages.turns
