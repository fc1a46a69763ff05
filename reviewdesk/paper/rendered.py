"""What the window asks of the rendering jobs and gets back. It imports no PDF engine."""

from typing import NamedTuple

from reviewdesk.review.geometry import Box


class PageSize(NamedTuple):
    """A page's size in points, as shown, and what it is called."""

    width: float
    height: float
    label: str


class Tile(NamedTuple):
    """A rectangle of pixels out of a page that is drawn `page_width` by `page_height` pixels."""

    page: int
    page_width: int
    page_height: int
    x: int
    y: int
    width: int
    height: int
    dark: bool = False
    turn: int = 0  # quarter turns clockwise; the pixels are counted on the turned page

    @property
    def is_whole(self) -> bool:
        return (self.width, self.height) == (self.page_width, self.page_height)


class Destination(NamedTuple):
    """Where a link leads, in the PDF's own coordinates: turning them needs the page loaded."""

    page: int
    x: float | None = None
    y: float | None = None


class Link(NamedTuple):
    box: Box
    leads_to: Destination | str  # a string is an address outside the paper


class Bookmark(NamedTuple):
    title: str
    level: int  # from 1
    destination: Destination
