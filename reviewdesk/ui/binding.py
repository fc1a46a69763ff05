"""Importing PySide6 without the work that it does for features which we do not use."""

import builtins
import sys
from collections.abc import Mapping, Sequence
from types import ModuleType

from reviewdesk.postponing import load_on_first_use

NEWEST_TRIED = 6, 12  # this leans on private names, so a newer release is left to start slowly
_LOADER = "shibokensupport.signature.loader"
# These describe Qt's functions, for `help` and for the message of a TypeError. PySide6 compiles
# them from source at each start, which takes longer than loading Qt. `mapping` must stay out of
# the list: the C++ side reads its dictionary directly, and aborts if that is empty.
_DESCRIBERS = {"enum_sig", "errorhandler", "layout", "parser", "pyi_generator", "tool"}


def import_pyside() -> None:
    plain_import = builtins.__import__

    def postponing_import(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        is_loader = globals and globals.get("__name__") == _LOADER
        if is_loader and sys.modules["shiboken6"].__version_info__[:2] <= NEWEST_TRIED:
            for part in _DESCRIBERS.intersection(fromlist or ()):
                load_on_first_use(f"{name}.{part}")
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = postponing_import
    try:
        import PySide6  # noqa: F401
    finally:
        # This also drops PySide6's hooks for `import *` and `from __feature__ import`. They read
        # the source of every module that is imported, and keep it.
        builtins.__import__ = plain_import
