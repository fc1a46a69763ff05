"""All that we hold of a paper, and deleting it."""

import contextlib
import shutil
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from reviewdesk.cycle.attached_files import AttachedFiles, attached_files
from reviewdesk.cycle.desk import review_files
from reviewdesk.cycle.held_words import rescues_of
from reviewdesk.cycle.seen_papers import SEEN, SeenPapers
from reviewdesk.errors import Refusal, os_reason
from reviewdesk.paper import cache
from reviewdesk.paper.pairing import find_paper
from reviewdesk.paper.pdf_file import is_word, pdf_digest
from reviewdesk.review.ai_log import LogEntry
from reviewdesk.review.model import Review
from reviewdesk.review.progress import with_status
from reviewdesk.review.schedule import Status
from reviewdesk.storage.atomic import remove_file, remove_leftovers
from reviewdesk.storage.copies import is_named_as_copy, namesakes, readable
from reviewdesk.storage.desk_entries import desk_paths, remove_desk_entry
from reviewdesk.storage.folders import cache_folder
from reviewdesk.storage.history import history_folder, versions
from reviewdesk.storage.index import Summary, erase_from_index, read_index
from reviewdesk.storage.keeping import last_save_path
from reviewdesk.storage.rescue import Rescue, discard, unsaved_of, with_rescued
from reviewdesk.storage.review_file import ReviewFile, read_review
from reviewdesk.storage.settings import Settings, place_path
from reviewdesk.text.plurals import counted


class Kind(Enum):
    CACHE = auto()
    INDEX = auto()
    HISTORY = auto()
    AI_LOG = auto()
    RESPONSES = auto()
    OTHER_REVIEWS = auto()
    MARKS = auto()
    RESCUES = auto()
    COPIES = auto()
    UNPACKED = auto()
    PDFS = auto()
    ATTACHMENTS = auto()
    RELATED = auto()
    REVIEW = auto()


# The reviewer's own work and files go only when asked for.
KEPT_UNLESS_ASKED = (
    Kind.MARKS,
    Kind.RESCUES,
    Kind.COPIES,
    Kind.PDFS,
    Kind.ATTACHMENTS,
    Kind.RELATED,
    Kind.REVIEW,
)


class Holding(NamedTuple):
    kind: Kind
    title: str
    detail: str


class Inventory(NamedTuple):
    path: Path
    review_id: str  # empty if the file was never readable
    hashes: frozenset[str]
    pdfs: dict[Path, str]  # with their hashes
    holdings: list[Holding]
    rescues: list[Rescue]  # those whose words will not go into the review
    copies: list[Path]
    original: Path | None  # another file with this review, whose history and place must stay
    attached: AttachedFiles


def take_inventory(path: Path, summary: Summary, unsaved: Review | None = None) -> Inventory:
    """For a file that is missing or damaged, `summary` and history say what belonged to it."""
    path, review = path.resolve(), unsaved
    with contextlib.suppress(Refusal):
        review = review or read_review(path)
    review_id = review.id if review else summary.id
    kept = versions(review_id) if review_id else []
    last = review or next((each.review for _, each in readable(v.path for v in kept)), None)
    papers = [last.paper, *last.earlier_papers] if last else []
    seen = Settings(place_path(review_id)).load(SEEN, SeenPapers).hashes
    others = [each.file for each in last.attachments] if last else []
    hashes = frozenset((*summary.papers, *seen, *(paper.sha256 for paper in papers)))
    if not hashes:  # but the desk still knows its paper
        analysed = (folder.name for folder in cache_folder("papers").glob("*"))
        hashes = frozenset(sha256 for sha256 in analysed if path in desk_paths(sha256))
    found = ((paper, find_paper(path, paper)) for paper in papers)
    pdfs = {pdf.path: pdf.sha256 for paper, pdf in found if pdf and pdf.sha256 == paper.sha256}
    attached = attached_files(path, last.attachments if last else (), list(pdfs))
    pdfs = {pdf: sha256 for pdf, sha256 in pdfs.items() if not attached.is_unpacked(pdf)}
    versions_of_paper, hashes = hashes, hashes | {each.sha256 for each in others}
    cached = _size(_cache_folders(hashes))
    original, copies = _relatives(path, last) if last else (None, [])
    # A file that is there takes in its own unsaved words. Any others are the reviewer's to judge.
    aside = [
        each
        for each in (() if original else rescues_of(path, review_id, versions_of_paper))
        if review is None or each.was_displaced or each.review.id != review_id
    ]
    entry = "With its words in the search index, and your place in the paper."
    if original:
        entry = f"This is a copy of {original}, which keeps the history and the cached text."
    holdings = [
        Holding(
            Kind.CACHE,
            "The paper’s cached text",
            f"Of every version and document that was read: {cached / 1000:,.0f} kB."
            if cached
            else "None now.",
        ),
        Holding(Kind.INDEX, "Its entry on the desk", entry),
        Holding(
            Kind.HISTORY,
            "History",
            f"{counted(len(kept), 'earlier version')}, and what failed saves left behind.",
        ),
    ]
    if original:
        holdings = [holding for holding in holdings if holding.kind is Kind.INDEX]
    holdings += _inside(review) if review else ()
    if aside:
        detail = f"In {counted(len(aside), 'rescued version')}. Find Lost Words shows them."
        holdings.append(Holding(Kind.RESCUES, "Words of yours that are in no review", detail))
    if copies:
        detail = "\n".join((*map(str, copies), "Opening the review offers to merge what it lacks."))
        holdings.append(Holding(Kind.COPIES, "Copies of the review", detail))
    if unpacked := attached.describe_unpacked():
        holdings.append(Holding(Kind.UNPACKED, "What was unpacked from the zip", unpacked))
    if pdfs:
        detail = "\n".join(map(str, pdfs))
        if {other for sha256 in pdfs.values() for other in desk_paths(sha256)} - {path}:
            detail += "\nAnother review on the desk is of the same paper."
        name = "The manuscript" if any(map(is_word, pdfs)) else "The PDF"
        holdings.append(Holding(Kind.PDFS, f"{name}s" if len(pdfs) > 1 else name, detail))
    if came := attached.describe_submitted():
        holdings.append(Holding(Kind.ATTACHMENTS, "The files that came with it", came))
    if related := attached.describe_related():
        holdings.append(Holding(Kind.RELATED, "Related work", related))
    if path.exists():
        detail = f"{path}\nIf you keep it, your text stays whole, quotations included."
        holdings.append(Holding(Kind.REVIEW, "The review itself", detail))
    return Inventory(path, review_id, hashes, pdfs, holdings, aside, copies, original, attached)


def clean_up(inventory: Inventory, kinds: Collection[Kind]) -> list[str]:
    """Delete these kinds, and mark a review that is kept as done. Returns what went wrong."""
    path, problems = inventory.path, []
    if inventory.original:
        kinds = set(kinds) - {Kind.HISTORY, Kind.CACHE}
    unsaved = [] if inventory.original else unsaved_of(inventory.review_id)
    unsaved = [each for each in unsaved if each.path not in {r.path for r in inventory.rescues}]
    steps: dict[Kind, tuple[str, Callable[[], None]]] = {
        Kind.REVIEW: ("The review", lambda: _delete_review(path, unsaved)),
        Kind.COPIES: ("A copy", lambda: _delete_copies(inventory.copies)),
        Kind.RESCUES: (
            "A rescue copy",
            lambda: _delete_rescues(inventory),
        ),
        Kind.PDFS: ("A PDF", lambda: _delete_pdfs(inventory.pdfs)),
        Kind.UNPACKED: ("An unpacked file", inventory.attached.delete_unpacked),
        Kind.ATTACHMENTS: ("A file", inventory.attached.delete_submitted),
        Kind.RELATED: ("A related work", inventory.attached.delete_related),
        Kind.HISTORY: ("History", lambda: _delete_history(inventory)),
        Kind.CACHE: ("The cached text", lambda: _delete_cache(inventory.hashes)),
        Kind.INDEX: ("The desk’s entry", lambda: _delete_entry(inventory, Kind.CACHE in kinds)),
    }
    if Kind.REVIEW not in kinds and path.exists():
        try:
            file = ReviewFile(path)
            file.sync(_stripped(with_rescued(file.load_stored(), unsaved), kinds))
            for each in unsaved:
                discard(each)
        except Refusal as refusal:
            problems.append(str(refusal))
        except OSError as error:
            problems.append(f"A rescue copy cannot be deleted: {os_reason(error)}.")
    for kind, (name, delete) in steps.items():
        try:
            if kind in kinds:
                delete()
        except OSError as error:
            problems.append(f"{name} cannot be deleted: {os_reason(error)}.")
    return problems


def _relatives(path: Path, review: Review) -> tuple[Path | None, list[Path]]:
    """The file that this one is a copy of, if any, and its own copies."""
    known = [*namesakes(path), *readable(desk_paths(review.paper.sha256))]
    same = {other for other, stored in known if stored.review.id == review.id} - {path}
    copies = sorted(other for other in same if is_named_as_copy(other, path))
    return min(same.difference(copies), default=None), copies


def _inside(review: Review) -> Iterable[Holding]:
    if entries := sum(entry != _bare(entry) for entry in review.log):
        detail = (
            f"What was sent and received in {counted(entries, 'use')} of a model. "
            "Dates and models’ names stay, so that marked text is still disclosed."
        )
        yield Holding(Kind.AI_LOG, "The AI log", detail)
    if responses := sum(bool(each.response) for each in review.rounds):
        yield Holding(
            Kind.RESPONSES, "The authors’ responses", f"Of {counted(responses, 'round')}."
        )
    others, comments = len(review.other_reviews), len(review.site.comments)
    if others or comments:
        detail = f"{counted(others, 'review')}, with the replies."
        detail += f" {counted(comments, 'comment')} from the site." if comments else ""
        yield Holding(Kind.OTHER_REVIEWS, "Other people’s reviews", detail)
    if review.marks:
        detail = f"{counted(len(review.marks), 'mark')}, with the passages and your comments."
        yield Holding(Kind.MARKS, "Your marks", detail)


def _stripped(review: Review, kinds: Collection[Kind]) -> Review:
    from reviewdesk.cycle.checklist import without_response

    if Kind.AI_LOG in kinds:
        review = replace(review, log=tuple(map(_bare, review.log)))
    if Kind.RESPONSES in kinds:
        review = replace(review, rounds=tuple(map(without_response, review.rounds)))
        kept = tuple(each for each in review.site.comments if not each.by_authors)
        review = replace(review, site=replace(review.site, comments=kept))
    if Kind.OTHER_REVIEWS in kinds:
        site = replace(review.site, comments=(), news=())
        review = replace(review, other_reviews=(), groupings={}, site=site)
    if Kind.MARKS in kinds:
        review = replace(review, marks=())
    if Kind.CACHE in kinds:  # a dismissed finding may be named by the paper's words
        review = replace(review, dismissed=())
    return with_status(review, Status.DONE)


def _bare(entry: LogEntry) -> LogEntry:
    # The disclosure counts a use only if the model answered.
    reply = "(deleted)" if entry.reply or entry.accepted else ""
    return LogEntry(entry.action, entry.id, entry.time, model=entry.model, reply=reply)


def _delete_file(path: Path) -> None:
    remove_file(path)
    remove_leftovers(path)


def _delete_review(path: Path, unsaved: Iterable[Rescue]) -> None:
    _delete_file(path)
    for each in unsaved:
        discard(each)


def _delete_copies(copies: Collection[Path]) -> None:
    for copy in copies:
        _delete_file(copy)
        _delete_file(last_save_path(copy))
        remove_desk_entry(copy)
    erase_from_index(copies)


def _delete_rescues(inventory: Inventory) -> None:
    housed = {inventory.review_id, *review_files()}
    for copy in inventory.rescues:
        discard(copy)
        if copy.review.id not in housed:  # a review that was replaced, with a history of its own
            _delete_versions(copy.review.id)


def _delete_pdfs(pdfs: dict[Path, str]) -> None:
    for pdf, sha256 in pdfs.items():
        with contextlib.suppress(Refusal):  # gone already
            if pdf_digest(pdf) == sha256:  # and not another file that has taken its name
                _delete_file(pdf)


def _delete_cache(hashes: Iterable[str]) -> None:
    for sha256 in hashes:
        cache.forget(sha256)


def _delete_history(inventory: Inventory) -> None:
    if inventory.review_id:
        _delete_versions(inventory.review_id)
    remove_leftovers(inventory.path)


def _delete_versions(review_id: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        shutil.rmtree(history_folder(review_id))


def _delete_entry(inventory: Inventory, is_cache_gone: bool) -> None:
    # The review may also be listed where it was before it moved.
    paths = {inventory.path} | {
        path
        for path, entry in read_index().items()
        if entry.summary.id == inventory.review_id and not path.exists()
    }
    for path in paths:
        remove_desk_entry(path)
        _delete_file(last_save_path(path))
    erase_from_index(paths)
    if inventory.original:
        return
    place = place_path(inventory.review_id)
    seen = Settings(place).load(SEEN, SeenPapers)
    _delete_file(place)
    _delete_file(place.with_suffix(".damaged"))
    if seen.hashes and not is_cache_gone:
        with contextlib.suppress(Refusal):
            Settings(place).store(SEEN, seen)


def _cache_folders(hashes: Iterable[str]) -> Iterable[Path]:
    for sha256 in hashes:
        with contextlib.suppress(ValueError):
            yield cache.paper_folder(sha256)


def _size(folders: Iterable[Path]) -> int:
    total = 0
    for file in (file for folder in folders for file in folder.rglob("*")):
        with contextlib.suppress(OSError):
            total += file.stat().st_size
    return total
