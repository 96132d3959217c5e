"""Using the second core. OpenCV and NumPy let other threads run while they work."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import cv2

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 2  # more would only wait for the interpreter


def spread(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The results in order. Where OpenCV is held to one thread, as in a batch, so is this."""
    if cv2.getNumThreads() < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(_MOST_THREADS) as threads:
        return list(threads.map(work, items))
