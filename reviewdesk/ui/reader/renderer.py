"""Gets pixels and other answers from the PDF workers, without the UI thread ever waiting."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from PySide6.QtCore import QObject, Signal

from reviewdesk.errors import Refusal
from reviewdesk.paper.rendered import Tile
from reviewdesk.paper.worker import PdfWorker, open_pdf, render
from reviewdesk.ui.reader.tile_cache import BUDGET, TileCache, tile_bytes, tile_image
from reviewdesk.ui.shell.jobs import Job, Jobs

QUICK_DEADLINE = 3.0
PATIENT_DEADLINE = 40.0
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class _Request(NamedTuple):
    page: int | None  # None: about the whole paper
    job: Callable[..., object]
    arguments: tuple[object, ...]
    then: Callable[[Any], None]
    otherwise: Callable[[Refusal], None] | None = None


@dataclass
class _Lane:
    patient: bool
    worker: PdfWorker | None = None
    running: Job | None = None

    @property
    def name(self) -> str:
        return f"pages {id(self)}"


class Renderer(QObject):
    """A page that fails in the quick lane moves to a second worker, so that it holds up no other.

    If it fails there too, it is given up.
    """

    changed = Signal()
    page_failed = Signal(int)

    def __init__(self, jobs: Jobs, new_worker: Callable[[bool], PdfWorker]):
        """`new_worker` is told whether the worker is for slow pages, which may wait."""
        super().__init__()
        self._jobs, self._new_worker = jobs, new_worker
        self._lanes: tuple[_Lane, ...] = ()
        self.is_resting = False
        self.use(None)

    def use(self, worker: PdfWorker | None) -> None:
        """Forget the paper so far, end its workers, and take over this one."""
        for lane in self._lanes:
            if lane.running:
                lane.running.drop()
            if lane.worker:
                lane.worker.close()
        self._lanes = (_Lane(False, worker), _Lane(True)) if worker else ()
        self.cache = TileCache()
        self.slow_pages: set[int] = set()
        self.failures: dict[int, Refusal] = {}
        self._questions: list[_Request] = []
        self._wanted: dict[object, tuple[Sequence[Tile], Sequence[Tile]]] = {}
        self._dispatch()  # out of view, it lets the worker go

    def rest(self, is_resting: bool) -> None:
        """Out of view, a paper keeps no idle worker, and only the pixels that were on show."""
        if is_resting and not self.is_resting:
            drawn, self.cache = self.cache, TileCache()
            shown = {tile for tiles, _ in self._wanted.values() for tile in tiles}
            for tile in shown:
                if (image := drawn.get(tile)) is not None:
                    self.cache.add(tile, image, shown)
            self._wanted = {}
        self.is_resting = is_resting
        self._dispatch()

    @property
    def has_worker(self) -> bool:
        return any(lane.worker for lane in self._lanes)

    @property
    def worker(self) -> PdfWorker | None:
        """The one that draws ordinary pages, if it is there."""
        return self._lanes[0].worker if self._lanes else None

    def get_ready(self) -> None:
        """If the worker gave its process away, start another before a page has to wait for it."""
        if worker := self.worker:
            self._jobs.run(self._lanes[0].name, worker.start, None, lambda _: None)

    def take_over(self, other: "Renderer") -> None:
        """Use the idle worker of a paper that goes out of view, in place of starting one."""
        if self._lanes and not self.worker and (old := other.worker):
            ours, theirs = self._lanes[0], other._lanes[0]
            if not theirs.running:
                theirs.worker, ours.worker = None, self._new_worker(False)
                # A refusal is told when the first page is asked for.
                self._jobs.run(ours.name, partial(ours.worker.take_over, old), None, lambda _: None)
                self._jobs.run(ours.name, old.close)

    def want(self, viewer: object, shown: Sequence[Tile], nearby: Sequence[Tile] = ()) -> None:
        """Replaces what `viewer` wanted before, so pages that were scrolled past are not drawn."""
        self._wanted[viewer] = (shown, nearby)
        self._dispatch()

    def ask(
        self,
        page: int | None,
        job: "Callable[[open_pdf.OpenPdf, *Arguments], Result]",
        *arguments: *Arguments,
        then: Callable[[Result], None],
        otherwise: Callable[[Refusal], None] | None = None,
    ) -> None:
        """Run a job of `paper/render.py`. No callback comes once another paper is in use."""
        if page is None or page not in self.failures:
            self._questions.append(_Request(page, job, arguments, then, otherwise))
            self._dispatch()
        elif otherwise:
            otherwise(self.failures[page])

    def _tiles(self) -> list[Tile]:
        """What is on show, then as much of its surroundings as the cache has room for."""
        tiles = [tile for shown, _ in self._wanted.values() for tile in shown]
        room = BUDGET - sum(map(tile_bytes, tiles))
        for tile in itertools.chain(*(nearby for _, nearby in self._wanted.values())):
            if (room := room - tile_bytes(tile)) >= 0:
                tiles.append(tile)
        return tiles

    def _next(self, patient: bool) -> _Request | None:
        def is_ours(page: int | None) -> bool:
            return (page in self.slow_pages) == patient and page not in self.failures

        if question := next((q for q in self._questions if is_ours(q.page)), None):
            self._questions.remove(question)
            return question
        for tile in self._tiles():
            if is_ours(tile.page) and tile not in self.cache:
                return _Request(tile.page, render.pixels, (tile,), partial(self.keep, tile))
        return None

    def keep(self, tile: Tile, pixels: bytes) -> None:
        self.cache.add(tile, tile_image(tile, pixels), set(self._tiles()))
        self.changed.emit()

    def _dispatch(self) -> None:
        # A card or another screen may show a resting paper, and will soon want more of it.
        is_unseen = self.is_resting and not any(shown for shown, _ in self._wanted.values())
        for lane in self._lanes:
            if lane.running:
                continue
            if request := self._next(lane.patient):
                lane.worker = lane.worker or self._new_worker(lane.patient)
                quick = request.page is not None and not lane.patient
                call = partial(
                    lane.worker.call,
                    request.job,
                    *request.arguments,
                    deadline=QUICK_DEADLINE if quick else PATIENT_DEADLINE,
                )
                finish = partial(self._finish, lane, request)
                lane.running = self._jobs.run(lane.name, call, finish, finish)
            elif lane.worker and (lane.patient or is_unseen):
                # A heavy page may have left the patient one very large.
                self._jobs.run(lane.name, lane.worker.close)
                lane.worker = None

    def _finish(self, lane: _Lane, request: _Request, result: object) -> None:
        try:
            if isinstance(result, Refusal):
                self._fail(lane, request, result)
            else:
                request.then(result)
        finally:
            lane.running = None
            self._dispatch()

    def _fail(self, lane: _Lane, request: _Request, cause: Refusal) -> None:
        page = request.page
        if page is not None and not lane.patient:
            self.slow_pages.add(page)
            if request.job != render.pixels:
                self._questions.append(request)
        elif page is not None and request.job == render.pixels:
            self.failures[page] = cause
            for question in [q for q in self._questions if q.page == page]:
                self._questions.remove(question)
                self._fail(lane, question, cause)
            self.page_failed.emit(page)
        elif request.otherwise:
            request.otherwise(cause)
        self.changed.emit()
