"""What the clean-up has to know of papers that a review no longer names."""

from dataclasses import dataclass

SEEN = "papers"


@dataclass(frozen=True)
class SeenPapers:
    """Every document that a review has had. It forgets one that is replaced or removed."""

    hashes: tuple[str, ...] = ()
