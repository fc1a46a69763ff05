import shutil
from dataclasses import replace

import pytest
from pypdf import PdfWriter
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from reviewdesk.bundled import resource
from reviewdesk.cycle.desk import change_closed
from reviewdesk.paper.analysis import analyse
from reviewdesk.paper.pairing import refer_to
from reviewdesk.paper.pdf_file import pdf_digest
from reviewdesk.storage.review_file import read_review

SAMPLE = resource("sample", "sample-paper.pdf")


@pytest.fixture
def written(app):
    """A review with a word in it, saved and closed."""
    app.open()
    app.type("Kept.")
    app.press("Ctrl+W")
    return app.folder / "paper.review"


def notices(app):
    return " ".join(app.bench.notices.texts)


def test_open_by_dialog_recent_list_and_drop(app, written, monkeypatch):
    app.answer_file_dialog(monkeypatch, app.folder / "paper.pdf")
    app.press("Ctrl+O")
    app.wait(app.bench.is_reviewing)
    assert app.text("summary") == "Kept."
    app.press("Ctrl+W", "Ctrl+Shift+O")
    app.wait(app.bench.picker.isVisible)
    app.press("Return")
    app.wait(app.bench.is_reviewing)
    app.press("Ctrl+W")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(written)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in QDragEnterEvent(QPoint(5, 5), *rest), QDropEvent(QPointF(5, 5), *rest):
        QApplication.sendEvent(app.bench.window, event)
    app.wait(app.bench.is_reviewing)
    assert app.bench.document.path == written


def test_a_renamed_paper_is_found_by_its_hash(app, written):
    (app.folder / "done").mkdir()
    moved = (app.folder / "paper.pdf").rename(app.folder / "done/renamed.pdf")
    app.open(written)
    assert app.bench.paper.source.path == moved
    app.wait(lambda: read_review(written).paper.path == "done/renamed.pdf")


def test_a_moved_paper_finds_its_review(app, written, tmp_path_factory):
    app.open((app.folder / "paper.pdf").rename(tmp_path_factory.mktemp("far") / "other.pdf"))
    assert app.text("summary") == "Kept."


def test_a_review_opens_without_its_paper_and_asks_for_it(
    app, written, monkeypatch, tmp_path_factory
):
    far = (app.folder / "paper.pdf").rename(tmp_path_factory.mktemp("far") / "paper.pdf")
    app.open(written)
    app.press("End")
    app.type(" More.")
    assert app.text("summary") == "Kept. More."
    assert "has been moved or deleted" in notices(app)
    app.answer_file_dialog(monkeypatch, far)
    app.press("Ctrl+.", "Return")
    app.wait(lambda: app.bench.paper.source)
    assert app.review.paper.absolute_path == far.as_posix()


def test_a_different_paper_is_noticed(app, written):
    with (app.folder / "paper.pdf").open("ab") as pdf:
        pdf.write(b"\n% changed\n")
    app.open(written)
    assert "paper.pdf is not the PDF that this review was written for." in notices(app)
    assert app.review.paper.sha256 != app.bench.paper.source.sha256
    app.press("Ctrl+.", "Return")
    assert app.review.paper.sha256 == app.bench.paper.source.sha256


def test_a_folder_that_cannot_be_written_sends_the_review_to_the_data_folder(
    app, home, monkeypatch
):
    monkeypatch.setattr("reviewdesk.paper.pairing.can_write", lambda folder: False)
    app.open()
    app.type("Kept.")
    app.press("Ctrl+W")
    app.open()
    assert app.text("summary") == "Kept."
    assert app.bench.document.path.is_relative_to(home)
    assert read_review(app.bench.document.path).text("summary").text == "Kept."


def test_another_paper_under_an_old_name_gets_a_review_of_its_own(app, written):
    with (pdf := app.folder / "paper.pdf").open("ab") as file:
        file.write(b"\n% another paper\n")
    before = written.read_bytes()
    app.open(pdf)
    app.click("Start a New Review")
    app.wait(lambda: app.bench.document.path != written)
    app.type("Of the new paper.")
    app.press("Ctrl+W")
    app.open(pdf)
    assert (app.text("summary"), notices(app)) == ("Of the new paper.", "")
    assert written.read_bytes() == before


def test_the_first_version_of_a_revised_paper_opens_its_review_without_alarm(app, written):
    revised = app.folder / "revised.pdf"
    revised.write_bytes(SAMPLE.read_bytes() + b"\n% revised\n")
    paper = refer_to(revised, pdf_digest(revised), written)
    change_closed(written, lambda r: replace(r, paper=paper, earlier_papers=(r.paper,)))
    app.open(app.folder / "paper.pdf")
    assert app.bench.paper.source.path == revised
    assert notices(app) == "paper.pdf has been revised; this is revised.pdf, the latest."


def test_a_password_is_asked_for_until_it_is_right(app, home):
    writer = PdfWriter(clone_from=SAMPLE)
    writer.encrypt("open-sesame", algorithm="AES-256")
    writer.write(locked := app.folder / "locked.pdf")
    picker = app.bench.picker
    app.assembly.files.open(locked)
    app.wait(picker.isVisible)
    app.type("guess\n")
    app.wait(lambda: picker.isVisible() and "is wrong" in picker.prompt.text())
    assert list(app.folder.iterdir()) == [locked]
    app.type("open-sesame\n")
    app.wait(app.bench.is_reviewing)
    app.close()
    kept = [path for path in (*home.rglob("*"), *app.folder.iterdir()) if path.is_file()]
    assert not any(b"open-sesame" in path.read_bytes() for path in kept)


@pytest.mark.parametrize(
    ("name", "content", "sentence"),
    [
        ("bad.pdf", b"", "bad.pdf is empty."),
        ("bad.pdf", b"plain words", "bad.pdf is not a PDF."),
        ("bad.review", b'{"format": "reviewdesk-review", "version": 9}', "newer ReviewDesk"),
        ("bad.review", b'{"format": "reviewd', "bad.review is damaged"),
    ],
)
def test_a_bad_file_gets_a_sentence_and_the_open_review_stays(app, name, content, sentence):
    app.open()
    (bad := app.folder / name).write_bytes(content)
    app.assembly.files.open(bad)
    app.wait(lambda: sentence in notices(app))
    assert bad.read_bytes() == content
    assert app.bench.document.path.name == "paper.review"


def test_opening_a_paper_again_before_its_first_save_keeps_the_words(app, monkeypatch):
    monkeypatch.setattr("reviewdesk.ui.shell.session.Session.sync", lambda session: None)
    app.open()
    app.type("Kept.")
    app.open()
    assert app.text("summary") == "Kept."


def test_switching_back_keeps_the_caret_and_the_undo_history(app):
    first = app.open()
    app.press("Ctrl+PgDown")
    app.type("One")
    shutil.copy(SAMPLE, second := app.folder / "second.pdf")
    app.open(second)
    assert not app.review.texts
    app.open(first)
    app.type("!")
    assert app.text("strengths") == "One!"
    app.press("Ctrl+Z", "Ctrl+Z")
    assert not app.review.texts


def test_the_next_paper_is_drawn_by_the_process_of_the_last(app):
    app.open()
    paper, other = app.bench.paper, app.folder / "other.pdf"
    writer = PdfWriter()
    writer.add_blank_page(300, 200)
    writer.write(other)
    analyse(other)  # or its first analysis would move into the process, and end it
    app.wait(lambda: paper.hidden is not None)
    process = paper.renderer.worker.start()
    app.open(other)
    app.wait(lambda: paper.renderer.cache.size)
    assert [size.width for size in paper.sizes] == [300]
    assert paper.renderer.worker.start() is process
