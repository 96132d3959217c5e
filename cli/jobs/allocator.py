"""Memory for a process that reads one page and ends.

A picture passes through many large blocks, and the system clears each new one 4 kB at a time.
That is a tenth of a photo's time, unless freed blocks are used again.
"""

from __future__ import annotations

import ctypes
import mmap
import sys

# From glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_MAX, _ARENA_MAX = -1, -4, -8
_USUAL_PEAK = 2**28  # bytes, which are only reserved


def reuse_memory() -> None:
    """Keep to one heap that never shrinks, in huge pages. Only glibc can be told to."""
    if sys.platform != "linux" or not hasattr(libc := ctypes.CDLL(None), "gnu_get_libc_version"):
        return
    for setting, value in ((_ARENA_MAX, 1), (_MMAP_MAX, 0), (_TRIM_THRESHOLD, -1)):
        libc.mallopt(setting, value)
    libc.valloc.restype = ctypes.c_void_p
    heap = ctypes.c_void_p(libc.valloc(_USUAL_PEAK))
    libc.madvise(heap, _USUAL_PEAK, mmap.MADV_HUGEPAGE)
    libc.free(heap)
