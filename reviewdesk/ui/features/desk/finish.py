"""Deleting what we hold of a paper."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from reviewdesk.cycle.seen_papers import SEEN, SeenPapers
from reviewdesk.errors import Refusal
from reviewdesk.ui.features.desk.screen import DeskScreen
from reviewdesk.ui.features.desk.targets import has_target, targets_of
from reviewdesk.ui.shell import session
from reviewdesk.ui.shell.commands import Command
from reviewdesk.ui.shell.document import Change
from reviewdesk.ui.workbench import Workbench

if TYPE_CHECKING:
    from reviewdesk.cycle.clean_up import Inventory, Kind
    from reviewdesk.ui.features.desk.finish_screen import FinishScreen


class Finish:
    def __init__(
        self,
        bench: Workbench,
        desk_lane: str,
        show_desk: Callable[[], object],
        refresh_desk: Callable[[], object],
    ):
        self._bench, self._lane = bench, desk_lane
        self._show_desk, self._refresh_desk = show_desk, refresh_desk
        self.screen: FinishScreen | None = None
        self._is_from_desk = False
        bench.commands.add(
            Command(
                "finish.show",
                "Delete This Paper’s Data…",
                "Review/end",
                self._ask,
                (),
                partial(has_target, bench.window, bench.document),
            )
        )
        bench.paper.opened.connect(self._note_paper)
        bench.document.changed.connect(self._note_removed)
        bench.window.escaped.connect(self._escape)
        bench.window.screen_changed.connect(self._discard_screen)
        self._note_paper()

    def _note_paper(self) -> None:
        document, source = self._bench.document, self._bench.paper.source
        if document.is_open() and source:
            self._note(source.sha256, document.review.paper.sha256)

    def _note_removed(self, change: Change) -> None:
        if change.before.attachments is not change.after.attachments:
            self._note(*(each.file.sha256 for each in change.before.attachments))

    def _note(self, *shown: str) -> None:
        place = self._bench.document.place
        seen = place.load(SEEN, SeenPapers).hashes
        if (hashes := tuple(dict.fromkeys((*seen, *shown)))) != seen:
            with contextlib.suppress(Refusal):
                place.store(SEEN, SeenPapers(hashes))

    def _ask(self) -> None:
        from reviewdesk.cycle.clean_up import take_inventory

        document = self._bench.document
        targets = targets_of(self._bench.window, document)
        if len(targets) > 1:
            raise Refusal("Delete one review at a time, so that you see what goes.")
        path, summary = targets[0]
        is_open = document.is_open() and document.path.resolve() == path.resolve()
        work = partial(take_inventory, path, summary, document.review if is_open else None)
        self._is_from_desk = isinstance(self._bench.window.current_screen, DeskScreen)
        self._bench.jobs.run(self._lane, work, partial(self._show, targets[0].title))

    def _show(self, title: str, inventory: "Inventory") -> None:
        from reviewdesk.ui.features.desk.finish_screen import FinishScreen

        bench, delete = self._bench, partial(self._delete, inventory)
        screen = FinishScreen(
            bench.window, bench.commands, bench.theme, title, inventory, delete, self._leave
        )
        bench.window.show_screen(screen)
        self.screen = screen

    def _leave(self) -> None:
        if self._is_from_desk or not self._bench.document.is_open():
            self._show_desk()
        else:
            self._bench.window.show_work()

    def _escape(self) -> None:
        if self.screen:
            self._leave()

    def _discard_screen(self) -> None:
        if self.screen and self._bench.window.current_screen is not self.screen:
            self.screen.deleteLater()
            self.screen = None

    def _delete(self, inventory: "Inventory", kinds: "set[Kind]") -> None:
        from reviewdesk.cycle.clean_up import Kind, clean_up

        bench = self._bench
        try:
            bench.document.close(inventory.path)  # its undo history goes, and its analysis stops
        except Refusal as refusal:
            if Kind.REVIEW not in kinds:
                bench.notices.refuse(f"{refusal} Nothing was deleted.")
                return
            bench.document.abandon(inventory.path)
        if self.screen:
            self._show_desk()
        bench.notices.clear("finish")
        bench.notices.say("Deleting…")
        work = partial(clean_up, inventory, kinds)
        writers = bench.paper.lane, *bench.storing_lanes, session.LANE
        self._after(
            writers, partial(bench.jobs.run, self._lane, work, partial(self._report, kinds))
        )

    def _after(self, lanes: Sequence[str], run: Callable[[], object]) -> None:
        """Work that is under way in these lanes could otherwise write after we have deleted."""
        if lanes:
            self._bench.jobs.run(lanes[0], lambda: None, lambda _: self._after(lanes[1:], run))
        else:
            run()

    def _report(self, kinds: "set[Kind]", problems: list[str]) -> None:
        self._refresh_desk()
        if problems:
            self._bench.notices.say("")
            self._bench.notices.post("finish", " ".join(problems), problem=True, lasting=True)
        else:
            self._bench.notices.say(
                "What you ticked is deleted." if kinds else "Marked as done. Nothing was deleted."
            )
