"""Analysed papers, kept under their hash so that each is read only once."""

import contextlib
import re
import shutil
import sys
import zlib
from pathlib import Path

import msgspec

from reviewdesk import __version__
from reviewdesk.paper.model import Paper
from reviewdesk.storage.atomic import write_private
from reviewdesk.storage.folders import cache_folder

# Raise this when the analysis changes between releases; each release starts afresh anyway.
_REVISION = 12
_HEADER = f"reviewdesk paper {__version__} {_REVISION} {sys.byteorder}\n".encode()
_FILE = "analysis.msgpack"
_OCR_PAGES = "ocr/pages.json"


def paper_folder(digest: str) -> Path:
    """Everything that is cached of one paper."""
    if not re.fullmatch(r"[0-9a-f]{64}", digest):  # it may come from a review file
        raise ValueError("not a SHA-256")
    return cache_folder("papers", digest)


def load(digest: str) -> Paper | None:
    """None if the entry is missing, damaged or another version's."""
    try:
        content = (paper_folder(digest) / _FILE).read_bytes()
        body = memoryview(content)[len(_HEADER) + 4 :]
        if content.startswith(_HEADER + _checksum(body)):
            return msgspec.msgpack.decode(body, type=Paper)
    except (OSError, msgspec.DecodeError):
        pass
    return None


def store(digest: str, paper: Paper) -> None:
    body = msgspec.msgpack.encode(paper)
    with contextlib.suppress(OSError):  # a full disk only makes the next opening slower
        write_private(paper_folder(digest) / _FILE, _HEADER + _checksum(body) + body)


def ocr_page(digest: str, page: int) -> Path:
    return paper_folder(digest) / "ocr" / f"{page + 1}.pdf"


def ocr_pages(digest: str) -> frozenset[int]:
    """The pages of OCR runs that reached their end."""
    try:
        listed = (paper_folder(digest) / _OCR_PAGES).read_bytes()
        pages = msgspec.json.decode(listed, type=frozenset[int])
    except (OSError, msgspec.DecodeError):
        return frozenset()
    return frozenset(page for page in pages if ocr_page(digest, page).exists())


def store_ocr_pages(digest: str, pages: frozenset[int]) -> None:
    """Raises OSError."""
    write_private(paper_folder(digest) / _OCR_PAGES, msgspec.json.encode(pages))
    forget_analysis(digest)


def forget_analysis(digest: str) -> None:
    """For when the pages that it describes are made anew. Raises OSError."""
    (paper_folder(digest) / _FILE).unlink(missing_ok=True)


def forget(digest: str) -> None:
    """Delete all that is cached of a paper, or raise OSError."""
    with contextlib.suppress(FileNotFoundError, ValueError):
        shutil.rmtree(paper_folder(digest))


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(4)
