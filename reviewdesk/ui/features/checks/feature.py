"""Live checks of the review."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from reviewdesk.checks.finding import REQUIRED, SPELLING, Finding, Place, dismiss, restore
from reviewdesk.checks.grounding.readiness import SKIPPED, why_unusable
from reviewdesk.checks.preferences import CheckSettings
from reviewdesk.checks.tally import tally
from reviewdesk.checks.vetting import vetter
from reviewdesk.errors import Refusal
from reviewdesk.ui.features.checks.corrections import Corrections
from reviewdesk.ui.features.checks.live import LiveChecks
from reviewdesk.ui.features.checks.stepping import Stepping
from reviewdesk.ui.features.checks.underlines import Underlines
from reviewdesk.ui.features.drafts.feature import Drafts
from reviewdesk.ui.shell.commands import Command
from reviewdesk.ui.workbench import Workbench

if TYPE_CHECKING:
    from reviewdesk.ui.features.checks.panel import ChecksPanel
    from reviewdesk.ui.features.checks.settings_page import ChecksPage

PANEL = "checks"


class Checks:
    def __init__(self, bench: Workbench, drafts: Drafts):
        self._bench = bench
        self.live = LiveChecks(bench)
        self.summary = ""  # the findings in a line, or nothing if there are none
        self.changed = self.live.changed
        self.panel: ChecksPanel | None = None
        self._underlines = Underlines(bench.window, bench.form, bench.theme, self.live)
        self._corrections = Corrections(
            bench.document, bench.form, bench.jobs, bench.notices, bench.picker, self.live
        )
        self._stepping = Stepping(bench.reader, bench.form, bench.notices, self.live)
        bench.panels.add(PANEL, "Checks", self._make_panel)
        bench.settings_pages["Checks"] = self._make_settings_page
        self._add_commands()
        self.live.changed.connect(self._show)
        bench.panels.switched.connect(self._fill_panel)
        bench.paper.failed.connect(self._fill_panel)
        bench.form.menu_opening.connect(self._extend_menu)
        drafts.vet_with(lambda: vetter(self.live.paper, self.live.shelf))
        bench.reader.for_each_paper(lambda paper: paper.analysed.connect(drafts.vet_again))

    def _add_commands(self) -> None:
        bench, live = self._bench, self.live

        def add(id: str, title: str, menu: str, run: Callable[[], object], key: str) -> None:
            fresh = partial(live.when_fresh, run)
            bench.commands.add(
                Command(id, title, menu, fresh, (key,), bench.is_reviewing, in_menu=False)
            )

        menu, toggle = "Review/checks", partial(bench.panels.toggle, PANEL)
        bench.commands.add(
            Command("checks.panel", "Checks", "View/panels", toggle, ("F7",), bench.is_reviewing)
        )
        add("checks.next", "Next Finding", menu, partial(self._step, 1), "F8")
        add("checks.previous", "Previous Finding", menu, partial(self._step, -1), "Shift+F8")
        add("checks.dismiss", "Dismiss Finding", menu, self._dismiss_at_caret, "Shift+F7")
        menu = "Edit/spelling"
        add("checks.suggest", "Correct Spelling…", menu, self._corrections.offer_at_caret, "Ctrl+;")
        bench.commands.add(
            Command(
                "checks.spelling",
                "Check Spelling as You Type",
                menu,
                lambda: live.prefer(
                    replace(live.preferences, spelling=not live.preferences.spelling)
                ),
                checked=lambda: live.preferences.spelling,
            )
        )

    def _make_panel(self) -> "ChecksPanel":
        from reviewdesk.ui.features.checks.panel import ChecksPanel

        panel = self.panel = ChecksPanel(self._bench.theme)
        panel.chosen.connect(partial(self._stepping.show, focus=False))
        panel.entered.connect(partial(self._stepping.show, focus=True))
        panel.dismissed.connect(self._dismiss)
        panel.restored.connect(self._restore)
        panel.correction_wanted.connect(self._corrections.offer)
        panel.place_chosen.connect(self._reveal)
        return panel

    def _reveal(self, place: Place) -> None:
        self._bench.reader.reveal_in(place.paper, place.regions)

    def _make_settings_page(self) -> "ChecksPage":
        from reviewdesk.ui.features.checks.settings_page import ChecksPage

        page = ChecksPage(self.live.preferences, self._bench.jobs)
        page.edited.connect(self._prefer)
        return page

    def _prefer(self, preferences: CheckSettings) -> None:
        try:
            self.live.prefer(preferences)
        except Refusal as refusal:
            self._bench.notices.refuse(str(refusal))

    def _show(self) -> None:
        bench, findings = self._bench, self.live.findings
        # What is still to write, and unknown words, are no news while the reviewer writes.
        bench.panels.set_count(PANEL, sum(f.rule not in (REQUIRED, SPELLING) for f in findings))
        summary, key = tally(findings), bench.commands.key_text("checks.panel")
        name = f"Checks ({key})" if key else "Checks"
        self.summary = f"{name}: {summary}." if summary else ""
        self._fill_panel()

    def _fill_panel(self) -> None:
        bench, live = self._bench, self.live
        if not (self.panel and bench.panels.current == PANEL and bench.document.is_open()):
            return
        review = bench.form.review
        fields = review.template.fields
        is_begun = any(review.text(f.key).text.strip() not in ("", f.default) for f in fields)
        keys = {field.key for field in fields}
        self.panel.show_skipped(self._why_skipped())
        self.panel.show_findings(
            review,
            [f for f in live.findings if f.field in keys and (is_begun or f.rule != REQUIRED)],
            [f for f in live.dismissed if f.field in keys],
        )

    def _why_skipped(self) -> str:
        paper = self._bench.paper
        if self.live.paper:
            reason = why_unusable(self.live.paper)
        elif paper.source and not paper.problem:
            return "The checks against the paper follow once it has been read."
        else:
            reason = paper.problem or paper.absence or "No paper is open."
        return f"{SKIPPED} {reason}" if reason else ""

    def _step(self, direction: int) -> None:
        finding = self._stepping.step(direction)
        if finding and self.panel:
            self.panel.select(finding)

    def _dismiss_at_caret(self) -> None:
        if finding := self._stepping.at_caret():
            self._dismiss(finding)
        else:
            self._bench.notices.say("There is no finding at the caret.")

    def _dismiss(self, finding: Finding) -> None:
        self._bench.document.amend(lambda review: dismiss(review, finding))
        self.live.refresh()
        self._bench.notices.say("Dismissed. The Checks panel can bring it back.")

    def _restore(self, finding: Finding) -> None:
        self._bench.document.amend(lambda review: restore(review, finding))
        self.live.refresh()

    def _extend_menu(self, key: str, offset: int, menu: QMenu) -> None:
        for finding in self.live.at(key, offset)[:1]:
            if finding.rule == SPELLING:
                self._corrections.add_to_menu(finding, menu)
            else:
                for place in finding.places:
                    show = partial(self._bench.reader.reveal, place.regions)
                    menu.addAction(f"Show {place.locator}".replace("&", "&&"), show)
                menu.addAction("Dismiss Finding", partial(self._dismiss, finding))
            menu.addSeparator()
