"""Slow work, such as reading a picture, which the browser watches and may cancel."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

from ...ocr.engines.tesseract import stopped_by

T = TypeVar("T")


class Background:
    """One piece of work at a time. Hold `lock` around every call."""

    def __init__(self, lock: threading.RLock) -> None:
        self.doing: str | None = None
        self._lock = lock
        self._stop = threading.Event()

    def start(
        self,
        doing: str,
        work: Callable[[], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """`work` must change nothing: only `done` may, which is never called after `stop`."""
        stop = self._stop = threading.Event()

        def run() -> None:
            try:
                with stopped_by(stop):
                    result = work()
                with self._lock:
                    if not stop.is_set():
                        self.doing = None
                        done(result)
            except Exception as error:
                with self._lock:
                    if not stop.is_set():
                        self.doing = None
                        failed(error)

        self.doing = doing
        # No daemon: after Ctrl-C it must live to end Tesseract and remove its temporary files.
        threading.Thread(target=run, daemon=False).start()

    def stop(self) -> None:
        self._stop.set()
        self.doing = None
