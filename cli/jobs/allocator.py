"""Memory for a process that reads one page and ends.

A picture passes through many large blocks, and the system clears each new one. Using the freed
ones again takes less time, and less memory.
"""

from __future__ import annotations

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_MAX, _ARENA_MAX = -1, -4, -8  # from glibc's malloc.h


def reuse_memory() -> None:
    """Keep to one heap that never shrinks. Only glibc can be told to."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "gnu_get_libc_version"):
        for setting, value in ((_ARENA_MAX, 1), (_MMAP_MAX, 0), (_TRIM_THRESHOLD, -1)):
            libc.mallopt(setting, value)
