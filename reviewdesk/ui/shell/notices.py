"""Telling the reviewer things without stopping them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from reviewdesk.errors import Refusal
from reviewdesk.ui.widgets.controls import (
    ElidedLabel,
    IconButton,
    button,
    delayed,
    frame,
    label,
    set_tip,
)
from reviewdesk.ui.widgets.theme import Theme

Action = tuple[str, Callable[[], object]]
_REFUSAL = "refusal"
_PASSING = 20_000  # milliseconds


class Notices(QWidget):
    """Bars that stay above the panes until dealt with, and a passing line in the status bar."""

    focus_released = Signal()

    def __init__(self, theme: Theme):
        super().__init__()
        self._theme = theme
        self._bars: dict[str, QFrame] = {}
        self._texts: dict[str, str] = {}
        self._lasting: set[str] = set()
        self._progressing: set[str] = set()
        self._conditions: dict[str, Callable[[], bool]] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self.status_line = ElidedLabel()
        self._fade = delayed(self, 7000, self._end_saying)
        self.key_hint: Callable[[], str] = str

    @property
    def texts(self) -> list[str]:
        return list(self._texts.values())

    def say(self, text: str) -> None:
        """Confirm something in passing."""
        self.status_line.setText(text)
        set_tip(self.status_line, text)  # a long one is cut short
        self._announce(text)
        self._fade.start()

    def _end_saying(self) -> None:
        self.status_line.clear()
        set_tip(self.status_line, "")

    def refuse(self, text: str, actions: Sequence[Action] = ()) -> None:
        """Say why what was just asked for did not happen."""
        self.post(_REFUSAL, text, actions, problem=True, passing=True)

    def post(
        self,
        key: str,
        text: str,
        actions: Sequence[Action] = (),
        *,
        problem: bool = False,
        lasting: bool = False,
        passing: bool = False,
        holds: Callable[[], bool] | None = None,
    ) -> None:
        """Show a bar in place of any with this key. Unless `lasting`, it goes with the review.

        A `passing` one answers what was just done, and goes by itself. Any goes as soon as
        `holds` is false, which is asked after each edit and each change of screen.
        """
        if self._texts.get(key) == text and not (actions or passing or holds):
            return
        self.clear(key)
        strip = self._bars[key] = frame("problem" if problem else "info")
        self._texts[key] = text
        if lasting:
            self._lasting.add(key)
        if passing:
            delayed(strip, _PASSING, partial(self.clear, key)).start()
        if holds:
            self._conditions[key] = holds
        row = QHBoxLayout(strip)
        row.setContentsMargins(14, 4, 8, 4)
        message = label(text, wrap=True)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row.addWidget(message, 1)
        if actions:
            row.addWidget(label(self.key_hint(), "small"))
        for title, run in actions:
            row.addWidget(button(title, partial(self._act, key, run)))
        row.addWidget(IconButton(self._theme, "close", "Dismiss", partial(self.clear, key)))
        self._column.addWidget(strip)
        self._announce(text)

    def progress(
        self,
        key: str,
        text: str,
        cancel: Callable[[], object],
        title: str = "Cancel",
        *,
        lasting: bool = False,
    ) -> None:
        """A bar whose words change in place, so that its button can be reached meanwhile."""
        if key in self._progressing:
            self._texts[key] = text
            self._bars[key].findChildren(QLabel)[0].setText(text)
        else:
            self.post(key, text, [(title, cancel)], lasting=lasting)
            self._progressing.add(key)

    def clear(self, key: str) -> None:
        self._texts.pop(key, None)
        self._lasting.discard(key)
        self._progressing.discard(key)
        self._conditions.pop(key, None)
        if strip := self._bars.pop(key, None):
            if any(child.hasFocus() for child in strip.findChildren(QAbstractButton)):
                self.focus_released.emit()
            for expiry in strip.findChildren(QTimer):
                expiry.stop()
            strip.hide()
            strip.deleteLater()

    def drop_untrue(self, *_: object) -> None:
        for key in [key for key, holds in self._conditions.items() if not holds()]:
            self.clear(key)

    def clear_review(self) -> None:
        for key in self._bars.keys() - self._lasting:
            self.clear(key)

    def dismiss_refusal(self) -> None:
        self.clear(_REFUSAL)

    def focus_latest(self) -> None:
        for strip in list(self._bars.values())[-1:]:
            strip.findChildren(QAbstractButton)[0].setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Whoever types on with a bar's button in focus means the text, so no letter is lost."""
        if event.text().strip() and event.text().isprintable():
            self.focus_released.emit()
            if (focused := self.window().focusWidget()) and not self.isAncestorOf(focused):
                QApplication.sendEvent(focused, event)
        else:
            super().keyPressEvent(event)

    def _act(self, key: str, run: Callable[[], object]) -> None:
        self.clear(key)
        try:
            run()
        except Refusal as refusal:
            self.refuse(str(refusal))

    def _announce(self, text: str) -> None:
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
