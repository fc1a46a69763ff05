"""A process that runs PDFium for us. It can hang or crash on a page without taking us along."""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar, TypeVarTuple, cast

from reviewdesk.errors import Refusal
from reviewdesk.paper import wire
from reviewdesk.paper.errors import WorkerFailed
from reviewdesk.paper.pdf_file import is_word
from reviewdesk.paper.watchdog import Watchdog

# The modules that hold jobs. mypy sees the real ones; running, they would load PDFium here.
if TYPE_CHECKING:
    from reviewdesk.paper import annotation_reader, annotation_writer, ocr_jobs, open_pdf, render
    from reviewdesk.paper.hidden import page_scan
    from reviewdesk.paper.layout import jobs as layout_jobs
else:
    annotation_reader = wire.NamedModule("reviewdesk.paper.annotation_reader")
    annotation_writer = wire.NamedModule("reviewdesk.paper.annotation_writer")
    layout_jobs = wire.NamedModule("reviewdesk.paper.layout.jobs")
    ocr_jobs = wire.NamedModule("reviewdesk.paper.ocr_jobs")
    open_pdf = wire.NamedModule("reviewdesk.paper.open_pdf")
    page_scan = wire.NamedModule("reviewdesk.paper.hidden.page_scan")
    render = wire.NamedModule("reviewdesk.paper.render")

__all__ = [
    "DEADLINE",
    "PdfWorker",
    "annotation_reader",
    "annotation_writer",
    "layout_jobs",
    "ocr_jobs",
    "open_pdf",
    "page_scan",
    "render",
]

DEADLINE = 20.0
_TO_OPEN = 3.0
_WORTH_WAITING = 0.3  # seconds; a new process would have been ready by then
_A_TURN = 0.12  # seconds; nearly every page is read in less
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class PdfWorker:
    """Calls block, so the window makes them from a thread. `close` works from any thread.

    Given a Word manuscript, it opens the PDF made from that, and `start` may have to wait for it.
    """

    def __init__(self, path: Path, password: str | None = None, *, background: bool = False):
        self.path = path
        self._password = password
        self._background = background
        self._one_call = threading.Lock()
        self._starting = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._watchdog = Watchdog()
        self._closed = False
        self._host: PdfWorker | None = None  # took our process over, for the same PDF

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> "subprocess.Popen[bytes]":
        """Launch the process and have it open the PDF, without waiting for either."""
        if process := self._process:
            return process
        pdf = self.path if self._closed else _as_pdf(self.path)
        with self._starting:
            if self._closed:
                raise WorkerFailed(f"{self.path.name} has been closed.")
            if self._process is None:
                self._process = subprocess.Popen(
                    # -P: a stray .py file in the folder of papers must not be imported.
                    [sys.executable, "-P", "-m", "reviewdesk.paper.worker_process"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
                assert self._process.stdin
                # The password goes through the pipe, where no process list shows it.
                with contextlib.suppress(OSError):  # the first call reports an early death
                    opening = (str(pdf), self._password, self._background)
                    wire.send(self._process.stdin, opening)
            return self._process

    def take_over(self, other: "PdfWorker") -> None:
        """Spare the start of a process by moving into that of `other`, which lets go of its PDF.

        If that is busy, or our PDF does not open, nothing changes. If `other` is called again,
        it starts anew; but with the same PDF, its jobs run between ours until one has to wait.
        """
        pdf = _as_pdf(self.path)
        if self._process or not other._one_call.acquire(timeout=_WORTH_WAITING):
            return
        try:
            with contextlib.suppress(Refusal):  # our own first call says why
                if other._process:
                    opening = pdf, self._password, self._background
                    other._ask(render.open_instead, opening, _TO_OPEN)
                    with self._starting, other._starting:
                        if not (self._process or self._closed or other._closed):
                            self._process, other._process = other._process, None
                            other._host = self if other.path == self.path else None
                    other._reap()  # if it is still there, it holds the wrong PDF
        finally:
            other._one_call.release()

    def give_back(self, other: "PdfWorker") -> None:
        """Undo `take_over`, unless `other` has started anew."""
        with self._one_call, self._starting, other._starting:
            if other._host is self and not (other._process or other._closed):
                other._process, self._process = self._process, None

    def call(
        self,
        job: "Callable[[open_pdf.OpenPdf, *Arguments], Result]",
        *arguments: *Arguments,
        deadline: float = DEADLINE,
    ) -> Result:
        """Run a job, such as `render.pixels`, in the worker. A Refusal there is raised here."""
        if not (self._process or self._closed):
            _as_pdf(self.path)  # outside the lock, so that `close` never waits for a conversion
        with self._one_call:
            if not self._host:
                return cast(Result, self._ask(job, arguments, deadline))
        return cast(Result, self._ask_as_guest(job, arguments, deadline))

    def interrupt(self) -> None:
        """Make the running call fail at once. The next one starts a new process."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        with self._starting:
            self._closed = True
        self.interrupt()
        with self._one_call:
            self._reap()

    def _ask_as_guest(self, job: object, arguments: tuple[object, ...], deadline: float) -> object:
        host = self._host
        if host and not (self._process or self._closed) and host._one_call.acquire(timeout=_A_TURN):
            try:
                with contextlib.suppress(WorkerFailed):  # the host may have closed meanwhile
                    if host._process:
                        return host._ask(job, arguments, deadline)
            finally:
                host._one_call.release()
        with self._one_call:
            self._host = None
            return self._ask(job, arguments, deadline)

    def _ask(self, job: object, arguments: tuple[object, ...], deadline: float) -> object:
        process = self.start()
        assert process.stdin and process.stdout
        self._watchdog.start(deadline, process.kill)
        try:
            wire.send(process.stdin, (job, arguments))
            succeeded, result = wire.receive(process.stdout)
        except (EOFError, OSError):
            cause = "crashed the PDF engine" if self._watchdog.stop() else "took too long"
            self._reap()
            raise WorkerFailed(f"Reading {self.path.name} {cause}.") from None
        finally:
            self._watchdog.stop()
        if not succeeded:
            raise result
        return result

    def _reap(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with contextlib.suppress(OSError):
                    pipe.close()
            process.wait()


def _as_pdf(path: Path) -> Path:
    if not is_word(path):
        return path
    from reviewdesk.paper.word.conversion import converted

    return converted(path).pdf
