"""Switching template, and shaping the review's own sections."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from reviewdesk.errors import Refusal
from reviewdesk.review.model import Review
from reviewdesk.review.switching import Move, plan_switch, switch_template
from reviewdesk.review.template import Template
from reviewdesk.review.vocabulary.worlds import world_of
from reviewdesk.storage.templates import Catalogue, TemplateSettings, all_templates, save_template
from reviewdesk.ui.editor.pane import ReviewPane
from reviewdesk.ui.features.templates.venues import IMPORT, Venues
from reviewdesk.ui.shell.commands import Command
from reviewdesk.ui.shell.document import Change
from reviewdesk.ui.shell.picker import Choice
from reviewdesk.ui.workbench import Workbench

if TYPE_CHECKING:
    from reviewdesk.ui.features.templates.switch_panel import SwitchPlan


class Templates:
    def __init__(self, bench: Workbench, pane: ReviewPane):
        self._bench = bench
        self._plan: SwitchPlan | None = None
        bench.panels.add("switch", "Switch Template", self._make_plan, pinned=False)
        bench.panels.add("sections", "Sections", self._make_sections, pinned=False)
        bench.panels.add("readers", "Who Reads What", self._make_readers, pinned=False)
        edit = partial(bench.panels.toggle, "sections")
        bench.commands.add(
            *(
                Command(
                    f"template.{name}",
                    title,
                    "Review/template",
                    run,
                    keys,
                    bench.is_reviewing,
                    in_menu=name != "save",
                )
                for name, title, run, keys in (
                    ("switch", "Switch Template…", self._choose, ("Ctrl+T",)),
                    ("edit", "Edit Sections", edit, ("Ctrl+Shift+T",)),
                    ("readers", "Who Reads What", partial(bench.panels.toggle, "readers"), ()),
                    ("save", "Save as Template…", self._ask_name, ()),
                )
            )
        )
        bench.document.leaving.connect(self._drop_plan)
        self._venues = Venues(bench, self.switch)
        pane.add_bar(self._venues.question)
        bench.document.when_opened(self._name_tabs)
        bench.document.changed.connect(self._follow_template)

    def _follow_template(self, change: Change) -> None:
        if change.before.template is not change.after.template:
            self._name_tabs()

    def _name_tabs(self) -> None:
        bench = self._bench
        if bench.document.is_open():
            bench.reader.name_manuscript(world_of(bench.document.review.template).paper.title())

    def switch(self, template: Template, then: Callable[[Review], Review] | None = None) -> None:
        """Switch, first showing where any text will go. `then` is part of the same undo step."""
        if plan_switch(self._bench.document.review, template):
            self._bench.panels.open("switch")
            assert self._plan
            self._plan.present(template, partial(self._apply, template, then))
        else:
            self._apply(template, then, [])

    def _apply(
        self, template: Template, then: Callable[[Review], Review] | None, moves: list[Move]
    ) -> None:
        bench = self._bench
        setting = bench.document.review.ai

        def change(review: Review) -> Review:
            switched = switch_template(review, template, moves)
            return then(switched) if then else switched

        self._drop_plan()
        bench.document.edit("Switch Template", change, milestone=True)
        if template.imported:
            bench.panels.open("readers", focus=False)
        bench.form.focus_field()
        now = bench.document.review.ai
        rule = f" Its AI rule has set this review to “{now}”." if now is not setting else ""
        bench.notices.say(f"Switched to {template.name}.{rule}")

    def _make_sections(self) -> QWidget:
        from reviewdesk.ui.features.templates.sections_panel import SectionsPanel

        return SectionsPanel(self._bench.document, self._bench.commands, self._bench.notices)

    def _make_readers(self) -> QWidget:
        from reviewdesk.ui.features.templates.readers_panel import ReadersPanel

        return ReadersPanel(self._bench.document)

    def _make_plan(self) -> "SwitchPlan":
        from reviewdesk.ui.features.templates.switch_panel import SwitchPlan

        self._plan = SwitchPlan(self._bench.document, self._drop_plan)
        return self._plan

    def _drop_plan(self) -> None:
        if self._bench.panels.current == "switch":
            self._bench.panels.shut()

    def _choose(self) -> None:
        self._offer(all_templates())

    def _offer(self, catalogue: Catalogue) -> None:
        bench = self._bench
        if catalogue.problems:
            bench.notices.refuse(" ".join(catalogue.problems[:3]))
        current = bench.document.review.template
        choices = [
            Choice(
                template.name,
                partial(self.switch, template),
                "current" if template == current else f"AI: {template.ai}",
                _described(template),
            )
            for template in catalogue.templates
        ]
        importing = partial(bench.commands.run, IMPORT)
        sources = "An OpenReview invitation, a HotCRP offline form or a template file."
        choices.append(Choice("Import a Venue's Form…", importing, "", sources))
        bench.picker.pick("Switch to the template", choices)

    def _ask_name(self) -> None:
        self._bench.picker.ask("Save these sections as a template named", self._save)

    def _save(self, name: str) -> None:
        if not name.strip():
            raise Refusal("A template needs a name.")
        saved = save_template(self._bench.document.review.template, name.strip())
        default = partial(self._bench.settings.store, "templates", TemplateSettings(saved.id))
        text = f"Saved as the template “{saved.name}”."
        self._bench.notices.post("template", text, [("Use for New Reviews", default)], passing=True)


def _described(template: Template) -> str:
    doubts = template.unverified and f"Not verified: {template.unverified}"
    return " ".join(filter(None, (template.description, doubts)))
