"""The desk's index: what each review file held when it was last read. It can always be made again.

Text is searched by a plain scan, which is quick enough for thousands of reviews, has no query
syntax, and unlike a full-text index keeps no trace of a deleted row.
"""

import contextlib
import os
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

import msgspec

from reviewdesk.review.progress import Score
from reviewdesk.review.schedule import Status
from reviewdesk.storage.folders import cache_folder, make_private
from reviewdesk.text.folding import fold_in_place

if TYPE_CHECKING:
    import sqlite3

Result = TypeVar("Result")
_VERSION = 2
_MOST_WORDS = 20
_LEAD, _SNIPPET = 30, 200  # characters before a hit, and in all
_TABLE = "reviews (path BLOB PRIMARY KEY, signature TEXT, summary BLOB, folded TEXT, words TEXT)"


@dataclass(frozen=True, slots=True)
class Summary:
    """For a file that cannot be read, the rest is as it was last seen."""

    state: Literal["ok", "missing", "damaged"] = "ok"
    problem: str = ""
    id: str = ""
    title: str = ""
    venue: str = ""
    number: str = ""
    link: str = ""
    due: str = ""
    status: Status = Status.TO_DO
    progress: tuple[int, int] = (0, 0)
    recommendation: Score | None = None
    confidence: Score | None = None
    other_scores: tuple[Score, ...] = ()
    papers: tuple[str, ...] = ()  # the hash of each version, the current one first
    site: str = ""  # the address of the venue that it was fetched from
    news: tuple[str, ...] = ()  # what has come from there, and has not been seen


class Indexed(NamedTuple):
    signature: str  # of the file, to tell whether it must be read again
    summary: Summary
    words: str = ""  # all of its text; left out when the index is read


def index_path() -> Path:
    return cache_folder("desk.sqlite")


def read_index() -> dict[Path, Indexed]:
    def read(database: "sqlite3.Connection") -> dict[Path, Indexed]:
        decode = msgspec.json.Decoder(Summary).decode
        rows = database.execute("SELECT path, signature, summary FROM reviews ORDER BY rowid DESC")
        return {_path(path): Indexed(mark, decode(summary)) for path, mark, summary in rows}

    return _using(read) or {}


def update_index(changed: dict[Path, Indexed], removed: Iterable[Path] = ()) -> bool:
    def write(database: "sqlite3.Connection") -> bool:
        database.executemany("DELETE FROM reviews WHERE path = ?", [(bytes(p),) for p in removed])
        for path, (signature, summary, words) in changed.items():
            words = _plain(words)
            row = bytes(path), signature, msgspec.json.encode(summary), fold_in_place(words), words
            database.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", row)
        return True

    return bool(_using(write))


def erase_from_index(paths: Collection[Path]) -> None:
    """Leave no byte of these reviews in the index, or raise OSError."""
    if not (update_index({}, paths) and _using(lambda database: bool(database.execute("VACUUM")))):
        _delete_index()


def search_index(typed: str) -> dict[Path, str]:
    """The reviews that hold every word, each with the text around the longest."""
    words = _wanted(typed)

    def search(database: "sqlite3.Connection") -> dict[Path, str]:
        query = (
            f"SELECT path, max(0, instr(folded, ?) - 1 - {_LEAD}), "
            f"substr(words, max(1, instr(folded, ?) - {_LEAD}), {_SNIPPET}) FROM reviews WHERE "
            + " AND ".join(["instr(folded, ?)"] * len(words))
        )
        rows = database.execute(query, [words[0], words[0], *words])
        return {_path(path): _snippet(near, start) for path, start, near in rows}

    return (_using(search) if words else None) or {}


def search_text(typed: str, text: str) -> str | None:
    """What `search_index` would give for a review with this text."""
    words, text = _wanted(typed), _plain(text)
    folded = fold_in_place(text)
    if not (words and all(word in folded for word in words)):
        return None
    start = max(0, folded.index(words[0]) - _LEAD)
    return _snippet(text[start : start + _SNIPPET], start)


def count_indexed() -> int:
    return _using(lambda db: int(db.execute("SELECT count(*) FROM reviews").fetchone()[0])) or 0


def _wanted(typed: str) -> list[str]:
    return sorted(set(fold_in_place(_plain(typed[:500])).split()), key=len, reverse=True)[
        :_MOST_WORDS
    ]


def _snippet(near: str, start: int) -> str:
    """One that was cut from further on begins with a whole word."""
    return f"…{near[near.find(' ', 0, _LEAD) + 1 :]}" if start else near


def _using(work: "Callable[[sqlite3.Connection], Result]") -> Result | None:
    """None if the index cannot be used. One that is damaged is thrown away and begun again."""
    import sqlite3  # over a megabyte, which only the desk needs

    for _ in range(2):
        try:
            with contextlib.closing(_connect()) as database, database:
                return work(database)
        except (sqlite3.Error, msgspec.DecodeError, TypeError, ValueError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                break
            with contextlib.suppress(OSError):
                _delete_index()
        except OSError:
            break
    return None


def _connect() -> "sqlite3.Connection":
    import sqlite3

    path = index_path()
    make_private(path.parent)
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its journal the same permissions
    database = sqlite3.connect(path)
    try:
        database.executescript(
            "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA synchronous = OFF"
        )
        if database.execute("PRAGMA user_version").fetchone() != (_VERSION,):
            database.executescript(
                f"BEGIN IMMEDIATE; DROP TABLE IF EXISTS reviews; CREATE TABLE {_TABLE}; "
                f"PRAGMA user_version = {_VERSION}; COMMIT"
            )
    except BaseException:
        database.close()
        raise
    return database


def _delete_index() -> None:
    for ending in "", "-journal":
        Path(f"{index_path()}{ending}").unlink(missing_ok=True)


def _path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def _plain(text: str) -> str:
    storable = text.replace("\0", " ").encode(errors="replace").decode()
    return " ".join(unicodedata.normalize("NFKC", storable).split())
