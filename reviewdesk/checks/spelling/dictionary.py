"""spylls over a Hunspell word list, read lazily.

Its reader makes objects of all entries, which takes a second and 45 MB for each 50,000. Here the
file stays text, and an entry becomes an object when it is asked for.
"""

import contextlib
import copy
import re
import threading
import time
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from spylls.hunspell import readers
from spylls.hunspell.algo.lookup import Lookup
from spylls.hunspell.algo.permutations import mapchars
from spylls.hunspell.algo.suggest import Suggest, Suggestion
from spylls.hunspell.data.aff import Aff
from spylls.hunspell.data.dic import Dic, Word
from spylls.hunspell.readers.aff import Context
from spylls.hunspell.readers.file_reader import BaseReader

from reviewdesk.bundled import resource
from reviewdesk.checks.spelling.languages import dictionary_files
from reviewdesk.checks.spelling.variants import american_forms, plain_stems
from reviewdesk.errors import Refusal
from reviewdesk.storage.reading import MEGABYTE, read_bytes

MOST_SUGGESTIONS = 6
LONGEST_WORD = 40
_LARGEST_FILE = 40 * MEGABYTE
_FEW = 3  # distant guesses only fill the list up to this
_KEY = 3  # letters by which entries are grouped
_MOST_COMPARED = 3000  # entries, for a distant guess
_MOST_ACCENTINGS = 200
_PATIENCE = 1.5  # seconds of work on suggestions; trying compounds could take minutes
_ENCODING = re.compile(rb"^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?(\S+)", re.MULTILINE)
_MORPHOLOGY = re.compile(r"\t| [a-z]{2}:")
_loading = threading.Lock()


def _each_line(text: str) -> Iterator[str]:
    """One at a time: a list of them all would leave megabytes of the heap in pieces."""
    return (line[0] for line in re.finditer(".+", text))


class _LazyWords(Dic):  # type: ignore[misc]
    def __init__(self, entries: str, affixes: Aff, context: Context):
        super().__init__(words=[])
        self._guess, self._flags = affixes.casing.guess, context.parse_flags
        lines = (_MORPHOLOGY.split(line, 1)[0].rstrip() for line in _each_line(entries))
        if context.ignore:
            lines = (line.translate(context.ignore.tr) for line in lines)
        self._groups: dict[str, str] = {}
        for key, run in groupby(lines, lambda line: line[:_KEY].partition("/")[0]):
            self._groups[key] = self._groups.get(key, "\n") + "\n".join([*run, ""])

    def homonyms(self, stem: str, *, ignorecase: bool = False) -> list[Word]:
        """Words in capitals are never looked up, so `ignorecase` has nothing to do."""
        group, words = self._groups.get(stem[:_KEY], ""), []
        at = group.find(f"\n{stem}/")
        while at >= 0:
            end = group.index("\n", at + 1)
            words.append(self._word(group[at + 1 : end]))
            at = group.find(f"\n{stem}/", end)
        return [*words, self._word(stem)] if stem and f"\n{stem}\n" in group else words

    def starting_like(self, word: str) -> list[Word]:
        """People seldom get the first letters wrong."""
        for length in range(2, _KEY + 1):
            keys = [key for key in self._groups if key[:length].lower() == word[:length].lower()]
            entries = [entry for key in keys for entry in self._groups[key].split("\n") if entry]
            if len(entries) <= _MOST_COMPARED:
                break
        return [self._word(entry) for entry in entries[:_MOST_COMPARED]]

    def _word(self, entry: str) -> Word:
        stem, _, flags = entry.partition("/")
        try:
            return Word(stem, set(self._flags(flags)), {}, [], self._guess(stem))
        except KeyError:  # flags by a number that the affix file does not define
            return Word(stem, set(), {}, [], self._guess(stem))


class _Lines(BaseReader):  # type: ignore[misc]
    """Text that is decoded already, as spylls reads it."""

    def __init__(self, text: str):
        lines = enumerate(map(str.strip, text.removeprefix("\ufeff").split("\n")), 1)
        self.iter = (line for line in lines if line[1])

    def reset_encoding(self, encoding: str) -> None:
        pass


class _Impatient(Lookup):  # type: ignore[misc]
    def __init__(self, affixes: Aff, words: Dic):
        super().__init__(affixes, words)
        self._deadline = time.thread_time() + _PATIENCE

    def good_forms(self, word: str, **options: bool) -> Any:
        if time.thread_time() > self._deadline:
            raise TimeoutError
        return super().good_forms(word, **options)


class _Suggest(Suggest):  # type: ignore[misc]
    def edits(self, word: str) -> Iterator[Any]:
        """A long French word has a million ways to be accented, which come before other edits."""
        everyday = copy.copy(self)
        everyday.aff = copy.copy(self.aff)
        everyday.aff.MAP = []
        accented = islice(mapchars(word, self.aff.MAP), _MOST_ACCENTINGS)
        yield from (Suggestion(each, "mapchars") for each in accented)
        yield from Suggest.edits(everyday, word)


class Dictionary:
    capitalises_nouns = False  # if not, a capital inside a sentence marks a name

    def __init__(self, affixes: str, entries: str):
        self._affixes, context = readers.read_aff(_Lines(affixes))
        self._words = _LazyWords(entries, self._affixes, context)
        self._lookup = Lookup(self._affixes, self._words)
        self.knows = lru_cache(maxsize=8192)(self._knows)

    def suggestions(self, word: str) -> list[str]:
        article, _, rest = word.partition("'")
        if len(article) < 3 < len(rest):  # as in "l'analyse"
            return [f"{article}'{each}" for each in self.suggestions(rest)]
        found: list[str] = []
        with contextlib.suppress(TimeoutError):
            for text, is_distant in self._guesses(word[:LONGEST_WORD]):
                if len(found) >= (_FEW if is_distant else MOST_SUGGESTIONS):
                    break
                text = text[0].upper() + text[1:] if word[0].isupper() else text
                if "-" not in text and not text.isupper() and text not in found:
                    found.append(text)
        return found

    def _guesses(self, word: str) -> Iterator[tuple[str, bool]]:
        affixes = self._affixes
        suggest = _Suggest(affixes, self._words, _Impatient(affixes, self._words))
        # Its last resort would compare with every entry.
        unfit = {affixes.NOSUGGEST, affixes.FORBIDDENWORD, affixes.ONLYINCOMPOUND}
        suggest.words_for_ngram = [
            each for each in self._words.starting_like(word) if unfit.isdisjoint(each.flags)
        ]
        for each in suggest.suggestions(word if self.capitalises_nouns else word.lower()):
            yield each.text, each.kind == "ngram"

    def _knows(self, word: str) -> bool:
        return bool(self._lookup(word) or ("'" in word and self._lookup(word.replace("'", "’"))))


class _English(Dictionary):
    def __init__(self) -> None:
        folder = files("spylls.hunspell") / "data" / "en"
        lists = folder / "en_US.dic", resource("spelling", "academic.dic")
        entries = "\n".join(each.read_text("utf-8") for each in lists)
        super().__init__((folder / "en_US.aff").read_text("utf-8"), entries)
        self._affixes.COMPOUNDRULE = []  # they only spell "21st", and make every miss slow

    def _knows(self, word: str) -> bool:
        if self._lookup(word):
            return True
        forms = [word.lower(), *american_forms(word.lower())]
        stems = (stem for form in forms for stem in plain_stems(form))
        return any(map(self._lookup, (*forms[1:], *stems)))


@cache
def english() -> Dictionary:
    return _English()


def open_dictionary(path: str) -> Dictionary:
    """By the path of either of its two files. It can take seconds, so keep it off the UI thread."""
    with _loading:
        return _read(*dictionary_files(Path(path)))


def open_dictionaries(paths: tuple[str, ...]) -> list[Dictionary]:
    """English, then those that can be read. The settings page says why another cannot."""
    found = [english()]
    for path in paths:
        with contextlib.suppress(Refusal):
            found.append(open_dictionary(path))
    return found


@lru_cache(maxsize=8)
def _read(affix_file: Path, word_file: Path) -> Dictionary:
    affixes, entries = (read_bytes(path, _LARGEST_FILE) for path in (affix_file, word_file))
    if not re.match(rb"(?:\xef\xbb\xbf)?\s*\d+\s", entries):
        raise Refusal(f"{word_file.name} is not a Hunspell dictionary: it opens with no count.")
    declared = _ENCODING.search(affixes)
    encoding = declared[1].decode("ascii", "replace") if declared else "iso8859-1"
    try:
        # Flags are bytes, which in a UTF-8 file need not be characters.
        texts = (each.decode(encoding, "surrogateescape") for each in (affixes, entries))
        dictionary = Dictionary(*texts)
        dictionary.knows("test")
    except Exception as error:  # spylls raises all sorts on a file that it cannot parse
        raise Refusal(f"{affix_file.name} cannot be read as Hunspell rules: {error}.") from error
    dictionary.capitalises_nouns = dictionary.knows("Wasser") and not dictionary.knows("Water")
    return dictionary
