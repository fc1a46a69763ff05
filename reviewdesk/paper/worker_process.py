"""The inside of a PDF worker: open the file, then run jobs until the parent goes away."""

import gc
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from reviewdesk.errors import Refusal
from reviewdesk.paper import wire
from reviewdesk.paper.errors import WorkerFailed
from reviewdesk.paper.memory import give_back_memory
from reviewdesk.paper.priority import give_way
from reviewdesk.postponing import load_on_first_use

if TYPE_CHECKING:
    from reviewdesk.paper.open_pdf import OpenPdf

# Our libraries import these for other uses. They would be an eighth of a worker's start.
_SELDOM_USED = "ctypes.util", "random", "traceback", "PIL.ExifTags", "PIL.TiffTags"
_IDLE = 0.2  # seconds; while pages are scrolled, the memory would only be fetched again
_HEAVY = 0.05  # seconds; so long a job has used much, and an analysis is never idle


def _listen(pipe: IO[bytes], requests: "queue.SimpleQueue[Any]") -> None:
    # On a thread of its own, so that a worker stuck inside PDFium still ends with its parent.
    try:
        while True:
            requests.put(wire.receive(pipe))
    finally:
        os._exit(0)


def _next_request(requests: "queue.SimpleQueue[Any]") -> Any:
    try:
        return requests.get(timeout=_IDLE)
    except queue.Empty:
        give_back_memory()
        return requests.get()


def _run(
    pdf: "OpenPdf | Refusal", job: Callable[..., object], arguments: tuple[object, ...]
) -> tuple[bool, object]:
    if isinstance(pdf, Refusal):
        return False, pdf
    try:
        return True, job(pdf, *arguments)
    except Refusal as refusal:
        return False, refusal
    except Exception as error:
        # Only the type: the message could quote the paper.
        return False, WorkerFailed(f"Part of {pdf.path.name} is damaged ({type(error).__name__}).")


def main() -> None:
    gc.set_threshold(50_000)  # a page makes many objects, and hardly a cycle
    for name in _SELDOM_USED:
        load_on_first_use(name)
    from reviewdesk.paper.open_pdf import OpenPdf

    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a library's print must not enter the pipe
    # On Windows, loading a DLL can hang while another thread waits on standard input itself.
    incoming = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    path, password, background = requests.get()
    if background:
        give_way()
    pdf: OpenPdf | Refusal
    try:
        pdf = OpenPdf(Path(path), password)
    except Refusal as refusal:
        pdf = refusal
    was_heavy = False
    while True:
        request, began = _next_request(requests), time.monotonic()
        succeeded, result = _run(pdf, *request)
        if isinstance(result, OpenPdf):
            pdf, result = result, None
        wire.send(replies, (succeeded, result))
        del request, result  # megabytes of pixels, which would stay until the next job
        is_heavy = time.monotonic() - began > _HEAVY
        if is_heavy or was_heavy:  # a page stays loaded until the job after its own
            give_back_memory()
        was_heavy = is_heavy


if __name__ == "__main__":
    main()
