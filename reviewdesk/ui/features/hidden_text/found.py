"""A hidden passage as the window knows it, and its colours."""

from typing import NamedTuple

from PySide6.QtGui import QColor

from reviewdesk.paper.hidden import HiddenText
from reviewdesk.ui.reader.open_paper import OpenPaper

HIGH_COLOUR = QColor("#e08a00")
LOW_COLOUR = QColor("#8c9199")


class Found(NamedTuple):
    passage: HiddenText
    paper: OpenPaper
    place: str  # such as "Supp., p. 3"
