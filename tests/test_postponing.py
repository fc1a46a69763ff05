import sys

import pytest

from reviewdesk.postponing import import_without, load_on_first_use


@pytest.fixture
def library(tmp_path, monkeypatch):
    (folder := tmp_path / "heron").mkdir()
    (folder / "__init__.py").write_text("runs = []")
    (folder / "slow.py").write_text("import heron\nheron.runs.append(1)\nanswer = 42")
    (folder / "user.py").write_text("try:\n import heron.slow\nexcept ImportError:\n alone = 1")
    monkeypatch.syspath_prepend(tmp_path)
    yield __import__("heron")
    for name in "heron", "heron.slow", "heron.user":
        sys.modules.pop(name, None)


def test_a_postponed_module_runs_once_and_not_before_it_is_used(library):
    load_on_first_use("heron.slow")
    __import__("heron.slow")
    assert library.runs == []
    assert library.slow.answer == sys.modules["heron.slow"].answer == 42
    assert library.runs == [1]


def test_what_one_import_did_without_is_there_for_the_next(library):
    import_without("heron.user", "heron.slow")
    assert library.user.alone and library.runs == []
    assert __import__("heron.slow").slow.answer == 42
