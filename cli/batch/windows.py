"""Stand-ins on Windows for the wildcards of a Unix shell and for Unix process groups."""

from __future__ import annotations

import ctypes
import glob
import os
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

NEW_PROCESS_GROUP = 0x200  # a process that is created with this flag gets no Ctrl-C
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
_LIMITS_LAYOUT = "@qqINNINII0Q6Q4N"  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION; the third is the flags


def expand_wildcards(inputs: Iterable[Path]) -> Iterator[Path]:
    """Expand wildcards, ~ and variables, except in a name that exists as it stands."""
    for given in inputs:
        pattern = os.path.expandvars(os.path.expanduser(given))  # noqa: PTH111  (never raises)
        if literal := next(filter(os.path.lexists, (given, Path(pattern))), None):
            yield literal
        else:
            yield from sorted(map(Path, glob.glob(pattern, recursive=True))) or [given]  # noqa: PTH207


def bind_children(kernel: Any) -> None:
    """Make whatever this process starts end when it does, however it ends.

    Only this process holds the job's handle, and Windows kills a job whose last handle closes.
    """
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    limits = struct.pack(_LIMITS_LAYOUT, 0, 0, _KILL_ON_JOB_CLOSE, *[0] * 16)
    if kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits)):
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
