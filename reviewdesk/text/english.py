"""Whether a word is everyday English: quick and rough, unlike the spelling check."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_ENDINGS = (
    *[("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ly", ""), ("ally", ""), ("ness", "")],
    *[(ending, stem) for ending in ("ed", "ing", "er", "ers", "ion", "ions") for stem in ("", "e")],
)


def is_english(word: str) -> bool:
    """For a word in lower case. Names count."""
    return any(
        word.endswith(ending) and _is_listed(word.removesuffix(ending) + stem)
        for ending, stem in _ENDINGS
        if len(word) - len(ending) > 2
    )


def _is_listed(word: str) -> bool:
    entries = _by_opening().get(word[:2], "")
    return f"\n{word}/" in entries or f"\n{word}\n" in entries


@cache
def _by_opening() -> dict[str, str]:
    """Left as text, since a set of the words takes 20 ms and 6 MB."""
    spylls = find_spec("spylls")  # its word list is needed, but not its slow import
    assert spylls and spylls.origin
    path = Path(spylls.origin).parent / "hunspell" / "data" / "en" / "en_US.dic"
    groups: dict[str, str] = {}
    for run in re.finditer(r"\n(..).*+(?:\n\1.*+)*+", path.read_text(encoding="utf-8").lower()):
        groups[run[1]] = f"{groups.get(run[1], '')}{run[0]}\n"
    return groups
