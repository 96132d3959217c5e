"""The main loop of a worker process. It reads pickled calls and writes their pickled results."""

from __future__ import annotations

import ctypes
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...solver.errors import GlyphPhotoError, OutputError
from ..terminal.advice import explained
from . import windows

Call = tuple[Callable[[Any], object], object]


@dataclass(frozen=True, slots=True)
class Failure:
    """The result of a task that failed."""

    reason: str  # whole sentences
    disk_is_full: bool = False  # or unwritable: every other task would fail too


def run_worker() -> None:
    """Run the calls that arrive on standard input, until the parent closes it or dies."""
    if sys.platform == "win32":
        windows.bind_children(ctypes.WinDLL("kernel32"))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not reach the parent as a result
    calls: queue.SimpleQueue[Call] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    try:
        while True:
            pickle.dump(_attempt(*calls.get()), replies)
            replies.flush()
    finally:
        kill_group(os.getpid())


def kill_group(leader: int) -> None:
    """End a worker and the Tesseract that it may be running."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)  # its children are bound to it
        else:
            os.killpg(leader, signal.SIGKILL)


def _listen(calls: queue.SimpleQueue[Call]) -> None:
    """Queue the calls. The pipe closes when the parent dies, and that ends the worker at once."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        kill_group(os.getpid())


def _attempt(function: Callable[[Any], object], task: object) -> object:
    try:
        return function(task)
    except GlyphPhotoError as error:
        return Failure(explained(error), isinstance(error, OutputError))
    except MemoryError:
        return Failure("Memory ran out. Try fewer --jobs.")
    except Exception as error:
        return Failure(
            f"This is a bug in glyph-photo ({type(error).__name__}: {error}). "
            "Please report it, with the output of `solve --verbose` on this page."
        )
