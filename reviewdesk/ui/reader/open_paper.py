"""The paper in the window, and what is known about it so far."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from reviewdesk.errors import Refusal
from reviewdesk.paper.memory import give_back_memory
from reviewdesk.paper.opening import PaperSource
from reviewdesk.paper.rendered import Link, PageSize
from reviewdesk.paper.worker import PdfWorker, render
from reviewdesk.review.documents import locator_in
from reviewdesk.review.model import Attachment
from reviewdesk.review.page_numbering import PageNumbering
from reviewdesk.ui.reader.overlays import Overlays
from reviewdesk.ui.reader.renderer import Renderer
from reviewdesk.ui.reader.selection import Selection
from reviewdesk.ui.shell.jobs import Jobs
from reviewdesk.ui.widgets.controls import delayed

if TYPE_CHECKING:
    from reviewdesk.paper.analysis import Cancellation, Progress
    from reviewdesk.paper.hidden.finding import HiddenText
    from reviewdesk.paper.model import Paper
    from reviewdesk.paper.targets import Mention
    from reviewdesk.ui.reader.preview import Glimpse

Result = TypeVar("Result")
_LATEST_START_MS = 1500  # a page that is slow, or out of sight, must not hold up the analysis


class OpenPaper(QObject):
    """One PDF after another. For a second PDF at the same time, make a second of these.

    Each new PDF starts with no analysis, no overlays and no selection.
    """

    opened = Signal()  # another paper, or none
    sized = Signal()  # `sizes` is known
    analysed = Signal()  # a new `analysis`, with new offsets: some pages, all (`is_read`), final
    hidden_found = Signal()  # the analysis is final, and `hidden` is known
    progressed = Signal()
    failed = Signal(str)
    outdated = Signal()  # its file went or changed while no worker had it open

    def __init__(self, jobs: Jobs, key: str = ""):
        super().__init__()
        self.key = key  # of its tab: an attachment's id, or empty for the manuscript
        self.document: Attachment | None = None  # None for the manuscript
        self._stamp: tuple[int, int] | None = None
        self.source: PaperSource | None = None
        self.absence = ""
        self.sizes: list[PageSize] = []  # their labels follow the analysis
        self.analysis: Paper | None = None
        self.as_printed: Paper | None = None  # `analysis` without the review's page numbering
        self._numberings: Mapping[str, PageNumbering] = {}
        self.is_read = False  # whether `analysis` has been through every page
        self.progress: Progress | None = None
        self.problem = ""  # why the analysis failed
        self.renderer = Renderer(jobs, self.new_worker)
        self.overlays = Overlays()
        self.selection = Selection()
        # What to show when the pointer rests on a word with nothing else to it, by its offset.
        self.explain: Callable[[int], Glimpse | None] = lambda offset: None
        # Set by whoever knows more of a citation than its entries' words.
        self.citation_card: Callable[[Mention], Glimpse | None] = lambda mention: None
        self._jobs = jobs
        self.lane = f"analysis {id(self)}"
        self._links: dict[int, list[Link]] = {}
        self._first_pages: list[int] | None = None
        self._cancellation: Cancellation | None = None
        self._start_soon = delayed(self, _LATEST_START_MS, self._start_analysis)

    @property
    def hidden(self) -> "tuple[HiddenText, ...] | None":
        return self.analysis.hidden if self.analysis else None

    def show(self, source: PaperSource | None, absence: str = "") -> None:
        """Take over `source` and its worker. With None, `absence` says why there is no paper."""
        self._start_soon.stop()
        if self._cancellation:
            self._cancellation.cancel()
        self.source, self.absence = source, absence
        self.sizes, self.is_read, self.problem, self._links = [], False, "", {}
        self.as_printed = None
        self._stamp = _stamp_of(source)
        self.analysis = self.progress = self._cancellation = self._first_pages = None
        self.renderer.use(source.worker if source else None)
        if source and source.pixels:
            for tile, pixels in source.pixels:
                self.renderer.keep(tile, pixels)
            self.source = source._replace(pixels=())  # or they would never be freed
        self.overlays.clear()
        self.selection.move_to(None)
        self.opened.emit()
        if source:
            self._take_sizes(source.sizes)

    def number_pages(self, numberings: Mapping[str, PageNumbering]) -> None:
        """A review's, by hash. They also hold for the PDFs that are shown later."""
        before, self._numberings = self._numbering, numberings
        if self.as_printed and self._numbering != before:
            self._adopt(self.as_printed)

    @property
    def _numbering(self) -> PageNumbering | None:
        return self._numberings.get(self.source.sha256) if self.source else None

    def read_again(self) -> None:
        """For when more can be known of the same pages, as after OCR."""
        if self._cancellation:
            self._cancellation.cancel()
        self._cancellation = None
        self._start_analysis()

    def when_analysed(self, run: Callable[[], object]) -> None:
        """Call `run` now and whenever `analysis` changes; it must cope with there being none."""
        self.opened.connect(run)
        self.analysed.connect(run)
        run()

    def rest(self, is_resting: bool) -> None:
        """For as long as it is out of view."""
        wakes = self.renderer.is_resting and not is_resting
        self.renderer.rest(is_resting)
        if wakes and self._stamp != _stamp_of(self.source):
            self.outdated.emit()

    def locator(self, place: str) -> str:
        """A place in it, as the review writes that: "Supp., p. 3, L40"."""
        return locator_in(self.document, place) if self.document else place

    def new_worker(self, background: bool = True) -> PdfWorker:
        """For a job of your own. It starts at its first call; close it afterwards."""
        if self.source is None:
            raise Refusal("No paper is open.")
        return PdfWorker(self.source.path, self.source.password, background=background)

    def compute(
        self,
        lane: str,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        *,
        in_turn: bool = False,
    ) -> None:
        """A job whose result is dropped if it is replaced, or if `analysis` changes meanwhile."""
        analysis = self.analysis
        self._jobs.run(
            f"{lane} {id(self)}",
            work,
            lambda result: done(result) if self.analysis is analysis else None,
            replacing=True,
            in_turn=in_turn,
        )

    def not_found(self, name: str) -> str:
        """Why something that is named cannot be shown."""
        if self.source is None:
            return self.absence or "No paper is open."
        if not (self.analysis and self.is_read):
            name = self.document.name if self.document else "The paper"
            return self.problem or f"{name} is still being read."
        if not self.analysis.has_text:
            return f"{name} cannot be looked up in a scan without text."
        return f"{name} was not found in {self.document.name if self.document else 'this paper'}."

    def links(self, page: int) -> list[Link]:
        """Empty until they have been fetched, which the first call starts."""
        if page not in self._links:
            self._links[page] = []
            self.renderer.ask(page, render.links, page, then=self._links[page].extend)
        return self._links[page]

    def note_painted(self, pages: Iterable[int]) -> bool:
        """A view has shown these pages, so the analysis may start, with them. True only once."""
        is_first = self._first_pages is None
        if is_first:
            self._first_pages = list(pages)
            self._start_soon.start(20)  # the paint reaches the screen first
        return is_first

    def _take_sizes(self, sizes: Sequence[PageSize]) -> None:
        self.sizes = list(sizes)
        self._start_soon.start(_LATEST_START_MS)
        self.sized.emit()

    def _start_analysis(self) -> None:
        if (source := self.source) and not self._cancellation:
            work = partial(self._analyse, source)
            self._jobs.run(self.lane, _import_analysis, lambda _: work(), replacing=True)

    def _analyse(self, source: PaperSource) -> None:
        from reviewdesk.paper.analysis import Cancellation, analyse

        if self.source is not source or self._cancellation:
            return
        cancellation = self._cancellation = Cancellation()

        def if_current(take: Callable[[Result], None]) -> Callable[[Result], None]:
            return lambda value: None if cancellation.cancelled else take(value)

        def posted(take: Callable[[Result], None]) -> Callable[[Result], None]:
            return lambda value: self._jobs.post(partial(if_current(take), value))

        work = partial(
            analyse,
            source.path,
            source.password,
            first_pages=self._first_pages or (),
            on_progress=posted(self._advance),
            on_partial=posted(self._adopt),
            cancellation=cancellation,
            drawing=self.renderer.worker,
        )
        self._jobs.run(self.lane, work, if_current(self._adopt), if_current(self._fail))

    def _advance(self, progress: "Progress | None") -> None:
        self.progress = progress
        self.progressed.emit()

    def _adopt(self, analysis: "Paper") -> None:
        from reviewdesk.paper.page_numbering import numbered

        self.as_printed = analysis
        self.analysis = analysis = numbered(analysis, self._numbering)
        # In place, since the views know their paper by this list.
        for index, (size, page) in enumerate(zip(self.sizes, analysis.pages, strict=False)):
            self.sizes[index] = size._replace(label=page.label)
        self.is_read = all(page.state != "waiting" for page in analysis.pages)
        self.selection.move_to(analysis)
        self.analysed.emit()
        if analysis.hidden is not None:
            self._advance(None)
            self.hidden_found.emit()
            self.renderer.get_ready()
            self._jobs.run(self.lane, give_back_memory)

    def _fail(self, cause: Exception) -> None:
        self.problem = str(cause)
        self._advance(None)
        self.failed.emit(self.problem)


def _stamp_of(source: PaperSource | None) -> tuple[int, int] | None:
    try:
        status = source.path.stat() if source else None
    except OSError:
        return None
    return (status.st_size, status.st_mtime_ns) if status else None


def _import_analysis() -> None:
    """Slow, so it is done off the UI thread, which later finds it done."""
    import reviewdesk.paper.analysis
    import reviewdesk.paper.cited  # noqa: F401
