"""Using the second core. OpenCV and NumPy let other threads run while they work."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import cv2

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 2  # more would only wait for the interpreter


def thread_count() -> int:
    """Where OpenCV is held to one thread, as in a batch, so is all else."""
    return max(1, min(cv2.getNumThreads(), _MOST_THREADS))


def spread(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The results in order."""
    if thread_count() == 1:
        return list(map(work, items))
    with ThreadPoolExecutor(_MOST_THREADS) as threads:
        return list(threads.map(work, items))
