"""A child process that can be given up on, and is then really gone."""

from __future__ import annotations

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

_POLL_SECONDS = 0.1


class Process:
    def __init__(self, command: list[str], settings: dict[str, Any]) -> None:
        """`settings` are those of `subprocess.Popen`, with all three streams piped."""
        self._talk: threading.Thread | None = None
        self._input = SimpleQueue[bytes | None]()
        self._streams: list[bytes] = []
        # In a thread, since Ctrl-C in the middle of starting would leave a child that nobody knows.
        with ThreadPoolExecutor(1) as thread:
            starting = thread.submit(lambda: subprocess.Popen[Any](command, **settings))
            try:
                self._child = starting.result()
            except KeyboardInterrupt:
                self._child = starting.result()
                self.close()
                raise

    def send(self, data: bytes | None) -> None:
        """More of its input, or None for the end of it. This never waits."""
        if self._talk is None:
            self._talk = threading.Thread(target=self._converse, daemon=True)
            self._talk.start()
        self._input.put(data)

    def _converse(self) -> None:
        for data in iter(self._input.get, None):
            if self._child.stdin:
                with suppress(OSError):  # it has ended, and its status will say why
                    self._child.stdin.write(data)
                    self._child.stdin.flush()
        self._streams.extend(self._child.communicate())

    def finish(
        self, seconds: float, is_stopped: Callable[[], bool]
    ) -> tuple[int, bytes, bytes] | None:
        """Its exit status, output and errors once it has had its input; None if given up on."""
        streams, end = self._streams, time.monotonic() + seconds
        while self._talk and self._talk.is_alive() and not is_stopped() and time.monotonic() < end:
            self._talk.join(_POLL_SECONDS)
        return (self._child.returncode, streams[0], streams[1]) if streams else None

    def close(self) -> None:
        if self._child.poll() is None:
            # It may be a wrapper script. Linux lists a process's children here.
            pid, children = self._child.pid, list[str]()
            with suppress(OSError):
                children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            self._child.kill()
            for child in children:
                with suppress(OSError):
                    os.kill(int(child), signal.SIGTERM)
        if self._talk is None:
            self._child.__exit__(None, None, None)
        else:
            self.send(None)  # and the thread closes the pipes
        self._child.wait()
