"""Slow work, such as reading a picture, which the browser watches and may cancel."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Background:
    """Runs one task at a time in a thread. Hold `lock` around every call."""

    def __init__(self, lock: threading.RLock) -> None:
        self.doing: str | None = None
        self._lock = lock
        self._cancelled = threading.Event()

    def start(
        self,
        doing: str,
        work: Callable[[], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """Run `work`, which must change no state, then pass its result to `done` under the lock."""
        cancelled = self._cancelled = threading.Event()

        def run() -> None:
            try:
                result = work()
                with self._lock:
                    if not cancelled.is_set():
                        self.doing = None
                        done(result)
            except Exception as error:
                with self._lock:
                    if not cancelled.is_set():
                        self.doing = None
                        failed(error)

        self.doing = doing
        # Not a daemon: Python can crash at exit while a daemon thread is inside OpenCV.
        threading.Thread(target=run, daemon=False).start()

    def stop(self) -> None:
        """Cancel the task. Its thread runs to the end, and its result is dropped."""
        self._cancelled.set()
        self.doing = None
