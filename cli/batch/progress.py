"""A progress bar on a terminal, and a line now and then in a log."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress

from ...solver.wording import counted
from ..terminal import console

_LOG_SECONDS = 10.0


@contextmanager
def progress(doing: str, total: int) -> Generator[Callable[[], None], None, None]:
    """Show the progress of a stage. Call the yielded function after each page."""
    started = logged = time.monotonic()
    done = 0

    def status() -> str:
        count = f"{done:,} of {counted(total, 'page')}"
        if not done:
            return count
        rate = done / max(time.monotonic() - started, 1e-3)
        return f"{count}, {rate:.2f} a second, {timedelta(0, round((total - done) / rate))} left"

    with _bar(doing, total, status()) as bar:

        def advance() -> None:
            nonlocal done, logged
            done += 1
            if bar:
                bar(done, status())
            elif time.monotonic() - logged >= _LOG_SECONDS:
                logged = time.monotonic()
                console.note(f"{doing}: {status()}")

        yield advance


@contextmanager
def _bar(
    doing: str, total: int, status: str
) -> Generator[Callable[[int, str], None] | None, None, None]:
    if not total or not console.is_terminal(sys.stderr):
        yield None
        return
    screen = Console(stderr=True)
    columns = doing, BarColumn(bar_width=24), "{task.description}"
    with Progress(*columns, console=screen, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(status, total=total)
        yield lambda done, status: bar.update(task, completed=done, description=status)
