import ctypes
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reviewdesk.bundled import resource
from reviewdesk.errors import Refusal
from reviewdesk.paper.errors import WorkerFailed
from reviewdesk.paper.worker import PdfWorker, layout_jobs, page_scan, render
from tests.support.raw_pdf import RawPdf

ASK = """
import pathlib, sys
from reviewdesk.paper.errors import WorkerFailed
from reviewdesk.paper.worker import PdfWorker, render
with PdfWorker(pathlib.Path(sys.argv[1])) as worker:
    print(len(worker.call(render.page_sizes)), "pypdfium2" in sys.modules)
"""


def test_a_job_loads_pdfium_in_the_worker_alone(tmp_path):
    pdf = RawPdf()
    pdf.page("")
    command = [sys.executable, "-c", ASK, pdf.save(tmp_path / "a.pdf")]
    assert subprocess.check_output(command, text=True).split() == ["1", "False"]


def paper(folder, pages):
    pdf = RawPdf()
    for _ in range(pages):
        pdf.page("")
    return pdf.save(folder / f"{pages}.pdf")


def test_a_worker_moves_into_the_process_of_another_which_can_start_anew(tmp_path):
    with PdfWorker(paper(tmp_path, 1)) as old, PdfWorker(paper(tmp_path, 2)) as new:
        process = old.start()
        old.call(render.links, 0)
        new.take_over(old)
        assert new.start() is process
        assert len(old.call(render.page_sizes)) == 1
        old.close()
        assert len(new.call(render.page_sizes)) == 2


def test_a_pdf_that_does_not_open_leaves_the_other_worker_as_it_was(tmp_path):
    (damaged := tmp_path / "damaged.pdf").write_bytes(b"%PDF-1.7\n%%EOF\n")
    with PdfWorker(paper(tmp_path, 1)) as old, PdfWorker(damaged) as new:
        process = old.start()
        old.call(render.links, 0)  # a slow start would miss the deadline of the move
        new.take_over(old)
        with pytest.raises(Refusal, match="damaged"):
            new.call(render.page_sizes)
        assert old.start() is process
        assert len(old.call(render.page_sizes)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_process_lets_go_of_the_pdf_that_it_had(tmp_path):
    with PdfWorker(paper(tmp_path, 1)) as old, PdfWorker(paper(tmp_path, 2)) as new:
        old.call(render.links, 0)
        new.take_over(old)
        held = {each.resolve().name for each in Path(f"/proc/{new.start().pid}/fd").iterdir()}
        assert held & {"1.pdf", "2.pdf"} == {"2.pdf"}


def test_a_missed_deadline_is_not_called_a_crash_however_late_the_kill_returns(tmp_path):
    with PdfWorker(paper(tmp_path, 1)) as worker:
        process = worker.start()
        kill, killers = process.kill, []

        def kill_and_linger():
            killers.append(1)
            kill()
            time.sleep(0.5 if len(killers) == 1 else 0)

        process.kill = kill_and_linger
        with pytest.raises(WorkerFailed, match="took too long"):
            worker.call(render.page_sizes, deadline=0)


def test_a_background_worker_gives_way(tmp_path):
    with PdfWorker(paper(tmp_path, 1), background=True) as worker:
        worker.call(render.page_sizes)
        if sys.platform == "win32":
            priority = ctypes.windll.kernel32.GetPriorityClass(int(worker.start()._handle))
            assert priority == subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            assert os.getpriority(os.PRIO_PROCESS, worker.start().pid) >= min(os.nice(0) + 10, 19)


class Job(str):
    """The source of a function, which a worker receives as that function."""

    def __reduce__(self):
        return eval, (str(self),)


HANG = Job("lambda _, sign: (sign.touch(), __import__('time').sleep(3600))")


@pytest.fixture
def sharing(tmp_path, monkeypatch):
    """A worker that draws, and one in the background that has moved into its process."""
    monkeypatch.setattr("reviewdesk.paper.worker._TO_OPEN", 60)  # however busy the machine is
    path = paper(tmp_path, 2)
    with PdfWorker(path) as guest, PdfWorker(path, background=True) as host:
        guest.call(render.page_sizes)
        host.take_over(guest)
        yield guest, host


def process_of(worker):
    return worker.call(Job("lambda _: __import__('os').getpid()"))


def test_two_workers_of_one_pdf_share_a_process_until_its_host_closes(sharing):
    guest, host = sharing
    shared = process_of(host)
    assert process_of(guest) == shared
    host.close()
    assert process_of(guest) != shared


def test_a_guest_does_not_wait_for_a_host_that_is_stuck(sharing, tmp_path):
    guest, host = sharing
    shared, sign = process_of(host), tmp_path / "stuck"
    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(host.call, HANG, sign)
        while not (sign.exists() or stuck.done()):
            time.sleep(0.01)
        assert process_of(guest) != shared
        assert not stuck.done()
        host.close()


def test_a_guest_outlives_the_crash_of_its_host(sharing):
    guest, host = sharing
    host.interrupt()
    assert len(guest.call(render.page_sizes)) == len(host.call(render.page_sizes)) == 2


def test_a_short_deadline_holds_after_a_long_one(tmp_path):
    with PdfWorker(paper(tmp_path, 1)) as worker:
        worker.call(render.page_sizes, deadline=3600)
        with pytest.raises(WorkerFailed, match="took too long"):
            worker.call(HANG, tmp_path / "a", deadline=0.2)
        assert len(worker.call(render.page_sizes)) == 1


def test_reading_a_paper_loads_nothing_that_is_slow_and_of_no_use():
    with PdfWorker(resource("sample", "sample-paper.pdf")) as worker:
        worker.call(layout_jobs.survey)
        worker.call(page_scan.scan_page, 0)
        worker.call(layout_jobs.assemble, {0: worker.call(layout_jobs.read_page, 0, frozenset())})
        loaded = worker.call(Job("lambda _: set(__import__('sys').modules)"))
    assert "PIL.Image" in loaded
    assert not loaded & {"pypdf", "subprocess", "dataclasses", "typing_extensions"}
