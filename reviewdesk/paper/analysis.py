"""Reading a whole paper: the work is done in a worker, and this side only waits."""

import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from reviewdesk.errors import Refusal
from reviewdesk.paper import cache
from reviewdesk.paper.errors import Cancelled, WorkerFailed
from reviewdesk.paper.hidden import HiddenText, How
from reviewdesk.paper.hidden.scan import hidden_on
from reviewdesk.paper.model import Paper
from reviewdesk.paper.origin import Origin
from reviewdesk.paper.pdf_file import is_word, pdf_digest
from reviewdesk.paper.worker import DEADLINE, PdfWorker, layout_jobs, ocr_jobs

__all__ = ["Cancellation", "Cancelled", "Progress", "analyse"]

_PARTIAL_INTERVAL = 2.0
_SCAN_ALONG = 1.0  # seconds for which the scan for hidden text may hold up the layout


class Progress(NamedTuple):
    stage: Literal["layout", "hidden"]
    done: int
    total: int


class Cancellation:
    """Lets another thread stop an analysis at once, even in the middle of a page."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._workers: list[PdfWorker] = []
        self.cancelled = False

    def cancel(self) -> None:
        with self._lock:
            self.cancelled = True
            for worker in self._workers:
                worker.interrupt()

    def watch(self, worker: PdfWorker) -> None:
        with self._lock:
            self._workers.append(worker)
        self.check()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled("Reading the paper was cancelled.")


def analyse(
    path: Path,
    password: str | None = None,
    *,
    first_pages: Iterable[int] = (),
    on_progress: Callable[[Progress], None] | None = None,
    on_partial: Callable[[Paper], None] | None = None,
    cancellation: Cancellation | None = None,
    drawing: PdfWorker | None = None,
) -> Paper:
    """Block until the paper is read, or raise a Refusal (`PasswordNeeded`, `Cancelled`...).

    `on_partial` gets a Paper after `first_pages`, now and then in a long paper, and after the last
    page if some are still to be scanned for hidden text. Both callbacks run on the calling thread.
    Unless the paper is cached, it moves into the process of the `drawing` worker, and ends that.
    """
    digest = pdf_digest(path)
    complete = _completion(path)  # first, since a better conversion outdates the cached analysis
    layers = {page: cache.ocr_page(digest, page) for page in cache.ocr_pages(digest)}
    if (cached := cache.load(digest)) and cached.origin.ocr_pages == layers.keys():
        return cached
    cancellation = cancellation or Cancellation()
    with PdfWorker(path, password, background=True) as worker:
        cancellation.watch(worker)
        try:
            if drawing:
                worker.take_over(drawing)
                cancellation.check()
            reading = _Reading(worker, cancellation, on_progress, layers, complete)
            reading.read_pages(first_pages, on_partial)
            paper = reading.finish(on_partial)
        finally:
            cancellation.check()  # a killed worker's failure is not the paper's fault
        is_unchanged = _has_digest(path, digest)
        if drawing and not is_unchanged:
            worker.give_back(drawing)  # a new process could not open what this one has open
    # A locked paper's text is not put on disk, and a page that failed gets another chance.
    scanned = all(finding.how != How.NOT_SCANNED for finding in paper.hidden or ())
    if paper.is_complete and scanned and not reading.is_locked and is_unchanged:
        cache.store(digest, paper)
    return paper


def _has_digest(path: Path, digest: str) -> bool:
    try:
        return pdf_digest(path) == digest
    except Refusal:
        return False


def _completion(path: Path) -> Callable[[Paper], Paper]:
    """What adds to a paper all that only its Word file knows."""
    if not is_word(path):
        return lambda paper: paper
    from reviewdesk.paper.word.agreement import with_word_facts
    from reviewdesk.paper.word.conversion import converted

    return partial(with_word_facts, made=converted(path))


class _Reading:
    """Holds each page as the worker encoded it, so that a crash there loses only one."""

    def __init__(
        self,
        worker: PdfWorker,
        cancellation: Cancellation,
        on_progress: Callable[[Progress], None] | None,
        ocr_layers: dict[int, Path],
        complete: Callable[[Paper], Paper],
    ):
        self._ocr_layers = ocr_layers
        self._complete = complete
        self._worker = worker
        self._cancellation = cancellation
        self._on_progress = on_progress
        self._pages: dict[int, bytes | None] = {}
        self._hidden: list[list[HiddenText]] = []  # of the pages from the first on
        self._paper: Paper | None = None  # until another page is read
        self._patience = _SCAN_ALONG
        self._count, self.is_locked = worker.call(layout_jobs.survey)

    def read_pages(
        self, first_pages: Iterable[int], on_partial: Callable[[Paper], None] | None
    ) -> None:
        first = [page for page in dict.fromkeys(first_pages) if 0 <= page < self._count]
        interval = _PARTIAL_INTERVAL
        due = time.monotonic() + interval
        for done, page in enumerate(dict.fromkeys([*first, *range(self._count)]), 1):
            if page not in first:
                self._scan_along(page)
            self._read(page)
            self._report(Progress("layout", done, self._count))
            if on_partial and done < self._count and (done == len(first) or time.monotonic() > due):
                on_partial(self._complete(self._assemble()))
                interval *= 2  # keeps the total work linear in pages
                due = time.monotonic() + interval

    def finish(self, on_partial: Callable[[Paper], None] | None) -> Paper:
        if on_partial and len(self._hidden) < self._count:
            on_partial(self._complete(self._assemble()))
        while len(self._hidden) < self._count:
            self._scan_next()
            self._report(Progress("hidden", len(self._hidden), self._count))
        hidden = tuple(chain.from_iterable(self._hidden))
        return self._complete(msgspec.structs.replace(self._assemble(), hidden=hidden))

    def _scan_along(self, page: int) -> None:
        """A page that is scanned just before it is read is loaded only once."""
        while len(self._hidden) <= page and self._patience > 0:
            start = time.monotonic()
            self._scan_next()
            self._patience -= time.monotonic() - start

    def _scan_next(self) -> None:
        page = len(self._hidden)
        self._hidden.append(hidden_on(self._worker, page))
        self._cancellation.check()
        if self._pages.get(page) and self._unseen(page):
            self._read(page)

    def _unseen(self, page: int) -> frozenset[int]:
        findings = self._hidden[page] if page < len(self._hidden) else []
        return frozenset(at for each in findings if each.is_left_out for at in each.chars)

    def _read(self, page: int) -> None:
        self._paper = None
        try:
            if layer := self._ocr_layers.get(page):
                self._pages[page] = self._worker.call(ocr_jobs.read_page, page, layer)
            else:
                self._pages[page] = self._worker.call(
                    layout_jobs.read_page, page, self._unseen(page)
                )
        except WorkerFailed:
            self._pages[page] = None
        self._cancellation.check()

    def _assemble(self) -> Paper:
        if self._paper is None:
            deadline = DEADLINE + len(self._pages) / 2
            encoded = self._worker.call(layout_jobs.assemble, self._pages, deadline=deadline)
            paper = msgspec.msgpack.decode(encoded, type=Paper)
            origin = Origin(ocr_pages=frozenset(self._ocr_layers))
            self._paper = msgspec.structs.replace(paper, origin=origin)
        return self._paper

    def _report(self, progress: Progress) -> None:
        self._cancellation.check()
        if self._on_progress:
            self._on_progress(progress)
