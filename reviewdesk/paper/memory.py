"""Returning freed memory to the system. Only glibc has to be told."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE = 1 << 20


def give_back_memory() -> None:
    """glibc keeps what each thread has freed, which after pixels or an analysis is megabytes."""
    _tell_glibc("malloc_trim", 0)


def keep_no_large_blocks() -> None:
    """Once glibc has seen a page's pixels freed, it keeps blocks of that size for later."""
    _tell_glibc("mallopt", _M_MMAP_THRESHOLD, _LARGE)
    _tell_glibc("mallopt", _M_TRIM_THRESHOLD, 2 * _LARGE)  # or the heap would shrink at every page


def _tell_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
