"""Whether a hyphen at the end of a line belongs to the word, judged by the paper's own words."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from reviewdesk.text.english import is_english

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"(?:[^\W_]+-)*[^\W_]*(?=-$)")
_TAIL = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


# Endings after which a word is hardly ever broken.
_WHOLE_WORD = re.compile(r"\w{3,}(?:[rtcg]y|(?<![ao])ly|cs|(?<![bc])ed|ing)")


def _words(listed: str) -> frozenset[str]:
    return frozenset(_WORD.findall(listed))


_COMPOUND_HEADS = _words(
    "self well semi quasi single double fourth "
    "cross one two three four five half high low long short large small real fine "
    "zero few first second third state open closed full top black white"
)
_COMPOUND_TAILS = _words(
    "based aware driven specific dependent level scale free like wise shot time world mapped "
    "known defined related oriented dimensional agnostic grained order term trained tuning "
    "tuned bound art independent invariant friendly efficient intensive centric valued range "
    "third"
)
_LINKS = _words("of the to and by")
_PREFIXES = _words(
    "a an be in on to for per pro pre re de con com dis un out over under with there where here "
    "how them some any every no can inter intra multi sub super hyper micro macro auto meta "
    "poly bio trans counter more further through never none mean else what back mono "
    "nano neuro photo electro thermo hydro radio pseudo ultra infra anti down fore hind"
)
_SUFFIXES = _words(
    "able ably less ness ment ing ion ions al ally ly ity ed er ers es work works set sets line "
    "lines point points mark marks ground back put puts load loads flow width age ages ance ant "
    "ful fully hood ship ward wards fore ever not self selves sion tion rate rates"
)


class Hyphens:
    def __init__(self, lines: list[str]):
        self._seen = _whole_words(lines)
        self._pairs: Counter[tuple[str, str]] = Counter()
        for word, count in self._seen.items():
            for pair in pairwise(word.split("-")) if "-" in word else ():
                self._pairs[pair] += count
        self._heads = {head for head, _ in self._pairs}
        self._tails = {tail for _, tail in self._pairs}
        self._in_order = sorted(self._seen)
        verdicts = Counter(
            self._evidence(*parts) for a, b in pairwise(lines) if (parts := _parts(a, b))
        )
        # A word processor breaks lines only at hyphens that were typed.
        self._breaks_words = verdicts[False] > 0 or (verdicts[True] < 2 and len(lines) < 300)

    def is_kept(self, line: str, following: str) -> bool:
        parts = _parts(line, following)
        if parts is None:
            return True
        verdict = self._evidence(*parts)
        if verdict is not None:
            return verdict
        before, after = parts
        if not self._breaks_words or (after[0].isupper() or before[-1].isupper()):
            return not (self._breaks_words and before.isupper() and after.isupper())
        head, tail = before.lower().split("-")[-1], after.lower().split("-")[0]
        is_whole = is_english(head + tail)
        if "-" in before + after and not is_whole and not _LINKS.isdisjoint((head, tail)):
            return True
        return len(head) < 2 or not head.isalpha() or self._is_compound(head, tail)

    def _is_compound(self, head: str, tail: str) -> bool:
        if tail in _SUFFIXES or (head != "non" and is_english(head + tail)):
            return False
        if head in _COMPOUND_HEADS:
            return self._is_word(tail) or len(head + tail) > 7 or tail in _COMPOUND_TAILS
        if head == "non":
            return self._is_word(tail) or tail.endswith(("al", "ive", "ary", "ic"))
        if head in _PREFIXES:  # "pre-existing" and "multi-institutional" are seldom one word
            return head[-1] == tail[0] and tail[0] in "aeio" and is_english(tail)
        if tail in _COMPOUND_TAILS and len(head) > 3:
            return True
        if len(tail) > 3 and _WHOLE_WORD.fullmatch(head):
            return True
        shorter = min(len(head), len(tail))
        if shorter > 3 and is_english(head) and is_english(tail):
            return True
        return self._is_word(head) and self._is_word(tail) and shorter > 2

    def _is_word(self, word: str) -> bool:
        return word in self._seen or word in self._heads or word in self._tails

    def _evidence(self, before: str, after: str) -> bool | None:
        """What the paper does with the same word elsewhere."""
        head, tail = before.lower().split("-")[-1], after.lower().split("-")[0]
        joined = head + tail
        apart = (
            self._pairs[head, tail]
            + self._pairs[head, tail + "s"]
            + self._pairs[head, tail.removesuffix("s")]
        )
        together = self._seen[joined] + (joined in self._heads or joined in self._tails)
        if apart or together:
            return apart > together
        stem = joined[: max(len(head) + 3, len(joined) - 3)]
        at = bisect_left(self._in_order, stem)
        is_begun = at < len(self._in_order) and self._in_order[at].startswith(stem)
        return False if is_begun and 6 <= len(stem) <= 20 else None


def _whole_words(lines: list[str]) -> Counter[str]:
    """How often each occurs, without the halves of those that a line's end breaks."""
    words: Counter[str] = Counter()
    # Splitting is far quicker than matching, and leaves each spelling to be matched once.
    for token, count in Counter(" ".join(lines).lower().split()).items():
        for word in (token,) if token.isalpha() else _WORD.findall(token):
            words[word] = words.get(word, 0) + count
    for line, following in pairwise([*lines, ""]):
        if line.endswith("-"):
            words.subtract(_WORD.findall(line[-60:].lower())[-1:])
            words.subtract(_WORD.findall(following[:60].lower())[:1])
    return +words


def _parts(line: str, following: str) -> tuple[str, str] | None:
    if not line.endswith("-"):
        return None
    head, tail = _HEAD.search(line[-40:]), _TAIL.match(following)
    return (head[0], tail[0]) if head and head[0] and not head[0].endswith("-") and tail else None
