"""Marking passages while reading, and building the review from the marks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from reviewdesk.errors import Refusal
from reviewdesk.paper.marking import mark_region, mark_text
from reviewdesk.review.marks import Mark, MarkKind
from reviewdesk.review.quotation import Shape
from reviewdesk.ui.features.marks.annotations import Annotations
from reviewdesk.ui.features.marks.bar import Offer
from reviewdesk.ui.features.marks.beside import Beside
from reviewdesk.ui.features.marks.editing import Editing
from reviewdesk.ui.features.marks.kinds import (
    COLOURS,
    LETTERS,
    kind_pressed,
    kinds_of_point,
    margin_letter,
    name_of,
)
from reviewdesk.ui.features.marks.placing import Placing
from reviewdesk.ui.features.marks.preferences import mark_settings, settings_page
from reviewdesk.ui.reader.overlays import Overlay
from reviewdesk.ui.shell.commands import Command
from reviewdesk.ui.shell.document import Change
from reviewdesk.ui.widgets.controls import is_key
from reviewdesk.ui.workbench import Workbench

if TYPE_CHECKING:
    from reviewdesk.ui.features.marks.panel import MarksPanel

_PANEL = "marks"
_MENU = "Paper/marks"

_KEYS = {
    MarkKind.STRENGTH: "Ctrl+1",
    MarkKind.WEAKNESS: "Ctrl+2",
    MarkKind.QUESTION: "Ctrl+3",
    MarkKind.MINOR: "Ctrl+M",
    MarkKind.TYPO: "Ctrl+4",
    MarkKind.NOTE: "Ctrl+5",
}


class Marks(QObject):
    def __init__(self, bench: Workbench):
        super().__init__(bench.window)
        self._bench = bench
        self.panel: MarksPanel | None = None
        self.in_order: list[Mark] = []  # placed on the version of the paper that is open
        self._placing = Placing(bench.reader)
        self._latest = ""
        self._others: list[tuple[Offer, Callable[[], object]]] = []
        self._editing = Editing(
            bench.document, bench.reader, bench.form, bench.notices, bench.settings
        )
        self.beside = Beside(
            bench.reader,
            bench.document,
            bench.commands,
            self._editing,
            self._offers,
            self._placing.on,
        )
        bench.theme.changed.connect(self.beside.refresh)
        bench.settings_pages["Marks"] = partial(settings_page, bench.settings)
        bench.panels.add(_PANEL, "Marks", self._make_panel)
        self._declare_commands()
        self._annotations = Annotations(bench, self._placing.on, self._selected)
        bench.reader.installEventFilter(self)
        bench.reader.menu_opening.connect(self._extend_menu)
        bench.document.changed.connect(self._review_changed)
        bench.document.opened.connect(self._review_opened)
        bench.reader.papers_changed.connect(self._refresh)
        self._refresh()

    def shape(self) -> Shape:
        """How the reviewer wants a point written."""
        return self._editing.shape

    def offer(
        self, command: str, title: str, tip: str, applies: Callable[[], object] = lambda: True
    ) -> None:
        """Put another feature's command on the bar beside the selection."""
        self._others.append((Offer(command, title, "", tip), applies))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keys that a view of the paper has no use for."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        bench = self._bench
        if not (bench.reader.active_view.hasFocus() and bench.is_reviewing()):
            return False
        selection, letters = bench.reader.paper.selection, mark_settings(bench.settings).letters
        if letters and (kind := kind_pressed(event)):
            if mark := self._mark_selection(kind):
                bench.notices.say(f"Marked ({mark.locator}). C adds a comment.")
        elif letters and is_key(event, Qt.Key.Key_C):
            bench.commands.run("marks.comment")
        elif selection.regions and is_key(event, Qt.Key.Key_Escape):
            selection.clear()
        elif selection.regions and _is_typing(event):
            self._comment()
            self.beside.card.comment.add_words(event.text())
        else:
            return False
        return True

    def _declare_commands(self) -> None:
        bench = self._bench

        def add(name: str, title: str, menu: str, run: Callable[[], object], *keys: str) -> None:
            # The bar and the card are where these are found.
            in_menu = menu != _MENU and name != "add"
            when = bench.is_reviewing
            bench.commands.add(
                Command(f"marks.{name}", title, menu, run, keys, when, in_menu=in_menu)
            )

        for kind, keys in _KEYS.items():
            title = "Minor Point" if kind is MarkKind.MINOR else kind.label.title()
            major = " or Major Point" * (kind is MarkKind.WEAKNESS)
            add(kind, f"Mark as {title}{major}", _MENU, partial(self._mark, kind), keys)
        add("comment", "Comment on the Passage or Mark", _MENU, self._comment, "Ctrl+6")
        add("panel", "Marks", "View/panels", partial(bench.panels.toggle, _PANEL), "F4")
        add("build", "Build Review from Marks", "Review/marks", self._build_new, "Ctrl+Shift+B")
        add("add", "Add Selected Marks to the Review", "Review/marks", self._build_selected)

    def _offers(self) -> list[Offer]:
        bench, template = self._bench, self._bench.document.review.template
        letters, key_text = mark_settings(bench.settings).letters, bench.commands.key_text
        homes = self._editing.homes
        offers = [
            Offer(
                f"marks.{kind}",
                name_of(kind, template),
                chr(LETTERS[kind]) if letters else key_text(f"marks.{kind}"),
                f"Mark it, for {homes[kind]}",
                COLOURS[kind],
            )
            for kind in kinds_of_point(template)
        ]
        tip = f"Write first, and choose its kind later  {key_text('marks.comment')}"
        comment = Offer(
            "marks.comment", "Comment", "C" if letters else "just type", tip, COLOURS[MarkKind.NOTE]
        )
        others = (offer for offer, applies in self._others if applies())
        return [*offers, comment, *(o._replace(keys=key_text(o.command)) for o in others)]

    def _mark(self, kind: MarkKind) -> None:
        if self.beside.mark:
            self.beside.set_kind(kind)
        elif mark := self._mark_selection(kind):
            self._open_card(mark.id)

    def _mark_selection(self, kind: MarkKind | None) -> Mark | None:
        """With no kind, a new mark is private and one that is there stays as it is."""
        reader, document = self._bench.reader, self._bench.document
        paper, selection = reader.paper, reader.paper.selection
        source = paper.source if reader.shows_pages else None
        if source and paper.analysis and selection.span:
            mark = mark_text(paper.analysis, kind or MarkKind.NOTE, *selection.span)
        elif source and selection.area:
            mark = mark_region(paper.analysis, kind or MarkKind.NOTE, selection.area)
        else:
            said = "Select words in the paper, or drag round a figure, to mark them."
            self._bench.notices.say(said)
            return None
        mark = replace(mark, locator=paper.locator(mark.locator), paper=source.sha256)
        if same := next((m for m in self._placing.on(paper) if m.regions == mark.regions), None):
            self._editing.set_kind([same], kind or same.kind)
        else:
            name = f"Mark as {name_of(mark.kind, document.review.template).title()}"
            document.edit(name, lambda review: replace(review, marks=(*review.marks, mark)))
        selection.clear()
        self._visit((same or mark).id)
        return same or mark

    def _comment(self) -> None:
        reader = self._bench.reader
        if reader.shows_pages and reader.paper.selection.regions:
            self._mark_selection(None)
        if all(mark.id != self._latest for mark in self.in_order):
            raise Refusal("There is nothing to comment on: select a passage, or click a mark.")
        self._open_card(self._latest)

    def _open_card(self, mark_id: str) -> None:
        reader = self._bench.reader
        mark = next(mark for mark in self.in_order if mark.id == mark_id)
        paper = self._placing.paper_of(mark)
        self._visit(mark_id)
        if paper and paper.sizes and mark.regions and mark.regions[-1].page < len(paper.sizes):
            if paper.key != reader.current:
                reader.bring_forward(paper)
            self.beside.open(mark_id, reader.active_view)
        else:  # it has no place to stand beside
            self._bench.panels.open(_PANEL, focus=False)
            if self.panel:
                self.panel.comment.setFocus()

    def _build_new(self) -> None:
        if not self.in_order:
            raise Refusal("There are no marks yet: select words in the paper to make one.")
        self.beside.shut()
        self._editing.build([mark for mark in self.in_order if not mark.built])

    def _build_selected(self) -> None:
        if not (marks := self._selected()):
            raise Refusal("No mark is selected in the Marks panel.")
        self._editing.build(marks)

    def _selected(self) -> list[Mark]:
        return self.panel.selected if self.panel and self._bench.panels.current == _PANEL else []

    def _extend_menu(self, menu: QMenu) -> None:
        if self._bench.reader.paper.selection.regions and self._bench.is_reviewing():
            menu.addSeparator()
            for offer in self._offers():
                if offer.colour:
                    title = f"{offer.title}\t{self._bench.commands.key_text(offer.command)}"
                    menu.addAction(title, partial(self._bench.commands.run, offer.command))

    def _make_panel(self) -> "MarksPanel":
        from reviewdesk.ui.features.marks.panel import MarksPanel

        self.panel = MarksPanel(
            self._bench.document, self._bench.commands, self._editing, self._bench.theme
        )
        self.panel.chosen.connect(self._go_to)
        self.panel.show_marks(self.in_order)
        if self._latest:
            self.panel.select(self._latest)
        return self.panel

    def _visit(self, mark_id: str) -> None:
        self._latest = mark_id
        if self.panel:
            self.panel.select(mark_id)

    def _go_to(self, mark: Mark) -> None:
        self._latest = mark.id
        reader, paper = self._bench.reader, self._placing.paper_of(mark)
        if paper is None:
            self._bench.notices.say("This mark’s document is no longer part of the review.")
        elif not paper.sizes:
            reader.bring_forward(paper)  # which opens it, or says why it cannot
        elif regions := [region for region in mark.regions if region.page < len(paper.sizes)]:
            reader.reveal(regions, paper)
        elif not mark.regions:
            self._bench.notices.say("This mark was made on another version of the paper.")

    def _review_opened(self) -> None:
        self._latest = ""
        if self.panel:
            self.panel.clear_filter()
        self._refresh()

    def _review_changed(self, change: Change) -> None:
        before, after = change.before, change.after
        if after.marks is not before.marks or after.template is not before.template:
            self._refresh()

    def _refresh(self) -> None:
        document = self._bench.document
        marks = document.review.marks if document.is_open() else ()
        self.in_order = self._placing.place(marks)
        for paper in self._bench.reader.papers:
            paper.overlays.set_layer(_PANEL, map(self._overlay, self._placing.on(paper)))
        self._bench.panels.set_count(_PANEL, len(marks))
        if self.panel:
            self.panel.show_marks(self.in_order)
        self.beside.refresh()

    def _overlay(self, mark: Mark) -> Overlay:
        template = self._bench.document.review.template
        label = name_of(mark.kind, template)
        return Overlay(
            mark.regions,
            COLOURS[mark.kind] if mark.quote else COLOURS[mark.kind].darker(125),
            "fill" if mark.quote else "outline",
            f"{label}: {mark.comment}" if mark.comment else label,
            partial(self._open_card, mark.id),
            margin_letter(mark.kind, template),
        )


def _is_typing(event: QKeyEvent) -> bool:
    """Windows reports AltGr as Ctrl and Alt together."""
    held, modifier = event.modifiers(), Qt.KeyboardModifier
    is_command = bool(held & modifier.ControlModifier) and not held & modifier.AltModifier
    return bool(event.text().strip()) and event.text().isprintable() and not is_command
