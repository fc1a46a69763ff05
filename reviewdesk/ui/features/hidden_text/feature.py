"""Showing text that is hidden in the paper."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from reviewdesk.errors import Refusal
from reviewdesk.paper.hidden import HiddenText as HiddenPassage
from reviewdesk.paper.hidden import How
from reviewdesk.paper.hidden.note import committee_note
from reviewdesk.review.geometry import Region
from reviewdesk.review.roles import home_for
from reviewdesk.review.template import NOTES, Role
from reviewdesk.review.undo import Caret
from reviewdesk.ui.features.hidden_text.found import HIGH_COLOUR, LOW_COLOUR, Found
from reviewdesk.ui.reader.open_paper import OpenPaper
from reviewdesk.ui.reader.overlays import Overlay
from reviewdesk.ui.shell.commands import Command
from reviewdesk.ui.workbench import Workbench

if TYPE_CHECKING:
    from reviewdesk.ui.features.hidden_text.panel import HiddenTextPanel

_KEY = "hidden_text"
_PAGES_NAMED = 4


@dataclass(frozen=True)
class _Seen:
    paper: str = ""  # the SHA-256 of the PDF whose findings the reviewer has looked at


class HiddenText:
    def __init__(self, bench: Workbench):
        self._bench = bench
        self.panel: HiddenTextPanel | None = None
        self._chosen: Found | None = None
        bench.panels.add(_KEY, "Hidden Text", self._make_panel, pinned=False)
        toggle = partial(bench.panels.toggle, _KEY)
        bench.commands.add(
            Command(
                "hidden.panel",
                "Hidden Text",
                "View/panels",
                toggle,
                ("Shift+F4",),
                bench.is_reviewing,
            ),
            Command(
                "hidden.note",
                "Add a Note on Hidden Text",
                "Review/marks",
                self._add_note,
                (),
                bench.is_reviewing,
                in_menu=False,
            ),
        )
        bench.panels.switched.connect(self._panel_switched)
        bench.reader.for_each_paper(self._watch)
        bench.reader.tabs_changed.connect(self._refresh)
        self._refresh()

    def _watch(self, paper: OpenPaper) -> None:
        for signal in paper.opened, paper.hidden_found, paper.failed:
            signal.connect(self._refresh)

    @property
    def _findings(self) -> Sequence[Found]:
        return [
            Found(each, paper, paper.locator(f"p. {paper.analysis.pages[each.page].label}"))
            for paper in self._bench.reader.papers
            if paper.analysis
            for each in paper.hidden or ()
        ]

    @property
    def _high(self) -> list[Found]:
        return [found for found in self._findings if found.passage.rank == "high"]

    @property
    def _suspects(self) -> list[OpenPaper]:
        return list(dict.fromkeys(found.paper for found in self._high))

    def _refresh(self, *_: object) -> None:
        self._chosen = None
        self._fill_panel()
        self._outline()
        self._bench.panels.set_count(_KEY, len(self._high))
        self._bench.notices.clear(_KEY)
        if self._bench.panels.current == _KEY:
            self._remember_seen()
        elif unseen := [paper for paper in self._suspects if not self._was_seen(paper)]:
            text = " ".join(map(self._summary, unseen))
            text += " The authors, the venue or an accident may have put it there."
            self._bench.notices.post(_KEY, text, [("Show", partial(self._bench.panels.open, _KEY))])

    def _summary(self, paper: OpenPaper) -> str:
        labels = _labels(paper)
        pages = list(dict.fromkeys(labels[f.passage.page] for f in self._high if f.paper is paper))
        place = f"{len(pages)} pages" if len(pages) > _PAGES_NAMED else f"p. {', '.join(pages)}"
        name = paper.document.name if paper.document else "This paper"
        return f"{name} has hidden text on {place}."

    def _was_seen(self, paper: OpenPaper) -> bool:
        source, document = paper.source, self._bench.document
        if not (source and document.is_open()):
            return False
        return document.place.load(_group(paper), _Seen).paper == source.sha256

    def _remember_seen(self) -> None:
        document = self._bench.document
        for paper in self._suspects:
            if paper.source and document.is_open():
                with suppress(Refusal):  # at worst, the bar comes back
                    document.place.store(_group(paper), _Seen(paper.source.sha256))

    def _make_panel(self) -> "HiddenTextPanel":
        from reviewdesk.ui.features.hidden_text.panel import HiddenTextPanel

        run = self._bench.commands.run
        self.panel = HiddenTextPanel(self._bench.theme, partial(run, "hidden.note"))
        self.panel.chosen.connect(self._go_to)
        self._fill_panel()
        return self.panel

    def _fill_panel(self) -> None:
        paper = self._bench.paper
        if paper.source is None:
            empty = paper.absence or "No paper is open."
        elif paper.hidden is None:
            empty = paper.problem or "The scan is still running."
        else:
            empty = "The scan found nothing. That is no proof that nothing is hidden."
        others = self._bench.reader.papers[1:]
        if unread := [
            each.document.name for each in others if each.document and each.hidden is None
        ]:
            empty += f" Not scanned so far: {', '.join(unread)}."
        if self.panel:
            self.panel.show_findings(self._findings, empty)

    def _panel_switched(self, key: str) -> None:
        if key == _KEY and self.panel:
            self._bench.notices.clear(_KEY)
            self._remember_seen()
            if self._high:
                self.panel.pick()
        elif self._chosen:
            self._chosen = None
            self._outline()

    def _go_to(self, found: Found) -> None:
        self._chosen, finding = found, found.passage
        self._outline()
        if finding.how is How.NOT_SCANNED:
            self._bench.reader.bring_forward(found.paper).go_to_page(finding.page)
        else:
            self._bench.reader.reveal(_regions(finding), found.paper)

    def _outline(self) -> None:
        """High findings are always outlined; a low one only while it is looked at."""
        show = partial(self._bench.panels.open, _KEY)
        for paper in self._bench.reader.papers:
            overlays = [
                Overlay(_regions(each), HIGH_COLOUR, "outline", f"Hidden text: {each.how}", show)
                for each in paper.hidden or ()
                if each.rank == "high"
            ]
            chosen = self._chosen
            if chosen and chosen.paper is paper and chosen.passage.rank == "low":
                overlays.append(Overlay(_regions(chosen.passage), LOW_COLOUR, "outline"))
            paper.overlays.set_layer(_KEY, overlays)

    def _add_note(self) -> None:
        if not self._high:
            raise Refusal("The scan has found nothing to write a note about.")
        document = self._bench.document
        note = committee_note([(found.place, found.passage.how) for found in self._high])
        field = home_for(document.review.template, Role.CONFIDENTIAL)
        text = document.review.text(field.key)
        if note not in text.text:
            text = text.with_paragraph(note)
            caret = Caret(field.key, len(text))
            document.edit(
                "Note on Hidden Text", lambda r: r.with_text(field.key, text), caret=caret
            )
        self._bench.notices.say(
            "This form has no confidential field, so the note is in your private notes."
            if field is NOTES
            else f"The note is in “{field.title}”, which the authors do not see."
        )


def _labels(paper: OpenPaper) -> list[str]:
    return [page.label for page in paper.analysis.pages] if paper.analysis else []


def _group(paper: OpenPaper) -> str:
    return f"{_KEY} {paper.key}".strip()


def _regions(finding: HiddenPassage) -> list[Region]:
    return [Region(finding.page, box) for box in finding.boxes]
