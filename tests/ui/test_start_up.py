import subprocess
import sys


def loaded_by(script):
    command = [sys.executable, "-c", f"import sys\n{script}\nprint(*sys.modules)"]
    return set(subprocess.check_output(command, text=True).split())


def test_what_runs_on_every_paper_loads_no_network_library():
    modules = loaded_by(
        "import reviewdesk.audit.runner, reviewdesk.audit.references.standing\n"
        "import reviewdesk.checks.checker, reviewdesk.ui.launch, reviewdesk.ui.assembly"
    )
    assert not modules & {"httpx", "asyncio", "ssl"}


def test_the_source_of_our_modules_is_not_kept_in_memory():
    script = "import linecache, reviewdesk.ui.launch; print(*linecache.cache)"
    assert "frame.py" not in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_blank_review_is_checked_without_loading_a_dictionary():
    script = (
        "from reviewdesk.checks.checker import CheckSettings, check_review\n"
        "from tests.support.reviews import make_review\n"
        "check_review(make_review({}), None, CheckSettings())"
    )
    assert "spylls" not in loaded_by(script.format(""))
    assert "spylls" in loaded_by(script.format("summary='A word.'"))
