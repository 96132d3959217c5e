"""A pool of worker processes in which a worker that dies or hangs fails only its own task.

The libraries do not manage that. When a worker is killed, as happens when memory runs out,
concurrent.futures and loky fail every pending task. If it is killed while it sends a large result,
they and pebble all hang, because the pipe that it wrote to stays open in other processes. Here
each worker has pipes of its own, so its death ends them.
"""

from __future__ import annotations

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from . import windows, worker_main
from .worker_main import Failure, kill_group

Task = TypeVar("Task")
Result = TypeVar("Result")

TASK_SECONDS = 600.0  # a last resort: Tesseract has a much shorter limit of its own
# There is a worker for each core, so more threads in each would only compete.
_ONE_THREAD = dict.fromkeys(
    ("OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def core_count() -> int:
    """Return the number of cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Up to `count` processes, each started when first needed. `scratch` is their TMPDIR."""

    def __init__(self, count: int, scratch: Path) -> None:
        self._all = [_Worker(scratch) for _ in range(count)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._all:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._all:
            worker.reap()

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], *, in_order: bool
    ) -> Iterator[tuple[Task, Result | Failure]]:
        """Yield each task with its result. Tasks are started a few at a time to bound memory."""
        waiting = iter(tasks)
        running: dict[Future[Result | Failure], Task] = {}
        while True:
            for task in islice(waiting, 2 * len(self._all) - len(running)):
                running[self._threads.submit(self._call, function, task)] = task
            if not running:
                return
            awaited = list(running)[:1] if in_order else running
            # With a time-out, because on Windows Ctrl-C cannot break an endless wait.
            for future in wait(awaited, timeout=0.5, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def _call(self, function: Callable[[Task], Result], task: Task) -> Result | Failure:
        worker = self._idle.get()
        try:
            return worker.call(function, task)
        finally:
            self._idle.put(worker)


class _Worker:
    """One process, which is replaced if it dies. One thread at a time sends it tasks."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._lock = threading.RLock()

    def call(self, function: Callable[[Any], Any], task: object) -> Any:
        with self._lock:
            if self._stopped:
                return Failure("The run was stopped.")
            if self._process and self._process.poll() is not None:
                self.reap()  # it died while idle, which is no fault of this task
            try:
                process = self._process = self._process or self._start()
            except OSError as error:
                return Failure(f"No worker could start: {error.strerror}. Try fewer --jobs.")
        assert process.stdin and process.stdout
        overdue = threading.Event()
        alarm = threading.Timer(TASK_SECONDS, lambda: (overdue.set(), self._kill()))
        alarm.start()
        try:
            pickle.dump((function, task), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.reap()
            if overdue.is_set():
                return Failure(f"Reading it took over {TASK_SECONDS:.0f} s. Try a smaller copy.")
            status = process.returncode
            how = f"was killed (signal {-status})" if status < 0 else f"ended with status {status}"
            return Failure(f"Its worker {how}. If memory ran short, try fewer --jobs.")
        finally:
            alarm.cancel()

    def stop(self) -> None:
        """Kill the process and start no other. A thread that waits for its result wakes up."""
        with self._lock:
            self._stopped = True
            self._kill()

    def reap(self) -> None:
        """Kill the process and close its pipes. The next call starts a new one."""
        with self._lock, suppress(OSError):
            self._kill()
            process, self._process = self._process, None
            if process:
                process.wait()
                process.__exit__(None, None, None)

    def _kill(self) -> None:
        with self._lock:
            if self._process:
                kill_group(self._process.pid)

    def _start(self) -> subprocess.Popen[bytes]:
        is_windows = sys.platform == "win32"
        return subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-c",
                f"from {worker_main.__name__} import run_worker; run_worker()",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # decoders' complaints would tear the progress bar
            env={**os.environ, **_ONE_THREAD, "TMPDIR": str(self._scratch.resolve())},
            # In its own group it gets no Ctrl-C, and its Tesseract can be killed with it.
            process_group=None if is_windows else 0,
            creationflags=windows.NEW_PROCESS_GROUP if is_windows else 0,
        )
