"""What the hidden-text scan reports."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from reviewdesk.review.geometry import Box

Rank = Literal["high", "low"]


class How(StrEnum):
    """The way in which text is kept from the eye, in words fit to show."""

    SAME_COLOUR = "same colour as its background"
    TINY = "tiny"
    ZERO_WIDTH = "zero width"
    TRANSPARENT = "transparent"
    INVISIBLE = "invisible mode"
    OFF_PAGE = "off the page"
    CLIPPED = "clipped"
    COVERED = "covered"
    HIDDEN_LAYER = "in a hidden layer"
    NOT_DRAWN = "leaves no ink"
    OTHER_GLYPHS = "glyphs that say something else"
    REPLACEMENT = "replacement text that differs from what is drawn"
    ANNOTATION = "in a hidden annotation"
    IN_WORD = "hidden by its formatting in Word"
    TEXT_LAYER = "text layer over a picture of text"
    NOT_SCANNED = "page not scanned"


_MAY_SHOW = (How.TEXT_LAYER, How.TINY, How.OTHER_GLYPHS, How.REPLACEMENT)


class HiddenText(Struct, frozen=True):
    """One passage. A page that could not be scanned has one entry, `How.NOT_SCANNED`."""

    page: int
    text: str
    how: How
    rank: Rank
    boxes: tuple[Box, ...] = ()
    """One a line, always on the page: what lies beyond it is shown at the nearest edge."""
    chars: tuple[int, ...] = ()
    """Indexes into PDFium's text page; none for text that PDFium leaves out of it."""

    @property
    def is_left_out(self) -> bool:
        """Whether the paper's text omits it. Of low rank, what may show in some form stays."""
        return self.rank == "high" or self.how not in _MAY_SHOW
