"""Running the window as a program."""

import gc
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from reviewdesk.errors import Refusal
from reviewdesk.paper.memory import give_back_memory, keep_no_large_blocks
from reviewdesk.paper.opening import Opened, PaperSource
from reviewdesk.ui.frame import Frame
from reviewdesk.ui.reader.early_page import EarlyPage
from reviewdesk.ui.shell.crashes import CrashGuard

if TYPE_CHECKING:
    from reviewdesk.ui.assembly import Assembly

_LATEST_START_MS = 700  # a slow first page must not hold up the other features


class _FileOpenEvents(QObject):
    """On macOS, a file that is opened from the Finder arrives as an event, not an argument."""

    def __init__(self, parent: QObject, open_file: Callable[[Path], object]):
        super().__init__(parent)
        self._open_file = open_file

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._open_file(Path(event.file()))
        return False


def run_window(
    application: QApplication,
    early: EarlyPage | None,
    path: Path | None,
    first_file: Callable[[], Opened | Refusal | None],
) -> int:
    """Build the rest around the early page, if there is one, and run until the window closes.

    A `path` that `first_file` leaves alone is opened once the window shows.
    """
    keep_no_large_blocks()
    frame = Frame(early.hand_over() if early else None)
    CrashGuard(frame.document, frame.jobs, frame.notices).install()
    opened = first_file()
    if early and isinstance(opened, Opened):
        gc.freeze()  # or the first collection would look at all of this before the caret shows
        frame.show_early(opened.review, early.sheet(), early.share)
    from reviewdesk.ui.assembly import Assembly

    assembly = Assembly(frame)
    bench = assembly.bench
    if isinstance(opened, Opened):
        show_first_file(assembly, opened, early)
        _complete_after_first_paint(assembly, application)
    else:
        assembly.complete()
    bench.window.appear()
    application.sendPostedEvents()  # shows the new widgets, so that waiting keys find the editor
    bench.window.activateWindow()
    if path and isinstance(opened, Refusal):
        assembly.files.explain(path, opened)
    elif path and opened is None:
        assembly.files.open(path)
    if sys.platform == "darwin":
        application.installEventFilter(_FileOpenEvents(application, assembly.files.open))
    for name in "SIGINT", "SIGTERM", "SIGHUP":
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: QTimer.singleShot(0, lambda: _quit_unasked(assembly)))
    application.commitDataRequest.connect(lambda _: bench.document.flush())
    bench.window.closed.connect(application.quit)
    gc.freeze()
    return application.exec()


def show_first_file(assembly: "Assembly", opened: Opened, early: EarlyPage | None) -> None:
    """With what the early page has fetched, so that the page never blinks."""
    paper = opened.paper
    if early and isinstance(paper, PaperSource) and paper.worker is early.worker:
        opened = opened._replace(paper=paper._replace(pixels=list(early.pixels.items())))
        early.pixels.clear()
    assembly.files.show(opened)


def _complete_after_first_paint(assembly: "Assembly", application: QApplication) -> None:
    timer = QTimer(application)
    timer.setSingleShot(True)

    def add_next() -> None:
        if assembly.add_next():
            timer.start(0)
        else:
            assembly.bench.reader.page_painted.disconnect(begin)
            gc.freeze()  # all of this lives to the end, so collections need not look at it
            give_back_memory()

    def begin() -> None:
        timer.start(0)

    timer.timeout.connect(add_next)
    assembly.bench.reader.page_painted.connect(begin)
    timer.start(_LATEST_START_MS)


def _quit_unasked(assembly: "Assembly") -> None:
    """A signal leaves nobody to answer a question; what cannot be saved has its rescue copy."""
    assembly.bench.document.flush()
    assembly.bench.window.may_close = lambda: True
    assembly.bench.window.close()
