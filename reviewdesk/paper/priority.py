"""A worker in the background lets other processes go first."""

import os
import sys

from reviewdesk.paper.memory import keep_no_large_blocks


def give_way() -> None:
    """To the window, and to the worker that draws the pages in view."""
    keep_no_large_blocks()
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)
