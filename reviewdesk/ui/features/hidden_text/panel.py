"""The panel that shows hidden text, and says where such text comes from."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from reviewdesk.paper.hidden import HiddenText, How
from reviewdesk.ui.features.hidden_text.found import HIGH_COLOUR, LOW_COLOUR, Found
from reviewdesk.ui.widgets.controls import button, label
from reviewdesk.ui.widgets.entry_list import Entry, EntryList
from reviewdesk.ui.widgets.theme import Theme

_ORIGINS = (
    "The authors may have put it there, or the venue, to detect reviews written by AI, or it may "
    "be an accident of typesetting. The PDF cannot tell you which. Keep its words out of your "
    "review: a venue may search for them."
)
_LIMITS = "A scan can miss things. It does not read pictures, metadata or attachments."


class HiddenTextPanel(QWidget):
    chosen = Signal(object)  # a `Found`

    def __init__(self, theme: Theme, add_note: Callable[[], object]):
        super().__init__()
        self._findings: Sequence[Found] = ()
        self.list = EntryList("Hidden text", theme)
        self.words = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.words.setAccessibleName("The hidden words")
        self.words.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.origins = label(_ORIGINS, "muted", wrap=True)
        self.note = button("Add a Confidential Note", add_note)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 12, 12, 12)
        column.addWidget(self.list, 3)
        column.addWidget(self.words, 2)
        for widget in self.origins, self.note, label(_LIMITS, "small", wrap=True):
            column.addWidget(widget)
        for box in self.list, self.words:
            box.setMinimumHeight(56)
        self.setFocusProxy(self.list)
        for signal in self.list.picked, self.list.clicked, self.list.activated:
            signal.connect(self.pick)

    def show_findings(self, findings: Sequence[Found], empty: str) -> None:
        self._findings = sorted(findings, key=lambda finding: finding.passage.rank != "high")
        self.list.empty_text = empty
        entries = [_entry(row, each.passage, each.place) for row, each in enumerate(self._findings)]
        self.list.show_entries(entries)
        self.words.setVisible(bool(findings))
        for widget in self.origins, self.note:
            widget.setVisible(any(finding.passage.rank == "high" for finding in findings))
        self._show_words()

    def pick(self) -> None:
        if finding := self._show_words():
            self.chosen.emit(finding)

    def _show_words(self) -> Found | None:
        finding = self._findings[int(row)] if (row := self.list.current_id) else None
        self.words.setPlainText(finding.passage.text if finding else "")
        return finding


def _entry(row: int, finding: HiddenText, place: str) -> Entry:
    if finding.how is How.NOT_SCANNED:
        reason = "It took too long, or crashed the PDF engine."
        return Entry(str(row), LOW_COLOUR, "Not scanned", place, reason, "")
    is_high = finding.rank == "high"
    colour, heading = (HIGH_COLOUR, "Worth a look") if is_high else (LOW_COLOUR, "Likely harmless")
    return Entry(str(row), colour, heading, place, finding.how.capitalize(), finding.text)
