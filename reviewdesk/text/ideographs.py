"""The characters of Chinese and Japanese, which have no spaces between their words."""

_RANGES = ("\u2e80", "\u9fff"), ("\uf900", "\ufaff"), ("\uff00", "\uffef")
CJK = "".join(f"{first}-{last}" for first, last in _RANGES)
"""For a pattern's set of characters. Each use takes over a millisecond to compile."""


def is_cjk(letter: str) -> bool:
    return letter >= "\u2e80" and any(first <= letter <= last for first, last in _RANGES)
