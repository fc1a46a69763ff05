"""The pieces of pages that have been drawn, within a budget of memory."""

from collections import OrderedDict
from collections.abc import Container

from PySide6.QtGui import QImage

from reviewdesk.paper.rendered import Tile

BUDGET = 40_000_000
_THUMBNAIL = 500  # pixels wide, at most


def tile_bytes(tile: Tile) -> int:
    return 4 * tile.width * tile.height


def tile_image(tile: Tile, pixels: bytes) -> QImage:
    return QImage(pixels, tile.width, tile.height, 4 * tile.width, QImage.Format.Format_RGB32)


def _supersedes(new: Tile, old: Tile) -> bool:
    """A whole page does away with itself at other zooms, though not with its thumbnail."""
    is_same_page = (old.page, old.dark) == (new.page, new.dark)
    return (
        new.is_whole
        and is_same_page
        and old != new
        and min(old.page_width, new.page_width) > _THUMBNAIL
    )


class TileCache:
    def __init__(self) -> None:
        self._images: OrderedDict[Tile, QImage] = OrderedDict()
        self.size = 0

    def __contains__(self, tile: Tile) -> bool:
        return tile in self._images

    def get(self, tile: Tile) -> QImage | None:
        if tile in self._images:
            self._images.move_to_end(tile)
        return self._images.get(tile)

    def stand_ins(self, page: int, dark: bool) -> list[tuple[Tile, QImage]]:
        """What there is of a page at any zoom, coarsest first, to show until it is drawn anew."""
        found = [
            (t, image) for t, image in self._images.items() if (t.page, t.dark) == (page, dark)
        ]
        return sorted(found, key=lambda entry: entry[0].page_width)

    def add(self, tile: Tile, image: QImage, in_use: Container[Tile]) -> None:
        """Only what is in use can exceed the budget, on a very large screen."""
        self.size += 0 if tile in self._images else tile_bytes(tile)
        self._images[tile] = image
        for old in list(self._images):
            if (self.size > BUDGET or _supersedes(tile, old)) and old not in in_use:
                del self._images[old]
                self.size -= tile_bytes(old)
