"""Leave no child process and no temporary file behind, even when the command is interrupted.

An interrupt can arrive after a child has started and before the code that started it has a
handle on it. So nothing here relies on that code: the operating system lists the children, and
all temporary files are in one folder.

psutil is imported inside the functions, so that only an interrupted run pays for loading it.
"""

from __future__ import annotations

import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from psutil import Process

is_interrupted = False
_private_folder: Path | None = None
_independent_pids: set[int] = set()


def use_private_temporary_folder() -> None:
    """Put this process's temporary files in a new folder that only its owner can read."""
    global _private_folder
    with suppress(OSError):  # a command that needs a temporary file will report this itself
        tempfile.tempdir = tempfile.mkdtemp(prefix="glyph-photo-")
        _private_folder = Path(tempfile.tempdir)


@contextmanager
def temporary_files_in(folder: Path) -> Generator[None]:
    """Use `folder` in place of the private one, which a kill -9 would leave behind.

    This suits a command that clears `folder` itself the next time it runs.
    """
    previous, tempfile.tempdir = tempfile.tempdir, str(folder.resolve())
    if _private_folder:
        shutil.rmtree(_private_folder, ignore_errors=True)
    try:
        yield
    finally:
        tempfile.tempdir = str(_private_folder.parent) if _private_folder else previous
        if _private_folder:
            use_private_temporary_folder()


def system_temporary_folder() -> Path:
    """Return the temporary folder whose files outlast the command."""
    return _private_folder.parent if _private_folder else Path(tempfile.gettempdir())


def start_independent_process(command: list[str]) -> None:
    """Start a program that an interrupt must leave running, such as the user's browser."""
    _independent_pids.add(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid)


def keep_killing_child_processes() -> None:
    """Kill children until the exit, since a thread that is still reading may start another."""
    import psutil

    def kill_repeatedly() -> None:
        while True:
            _kill_descendants(psutil.Process())
            time.sleep(0.05)

    threading.Thread(target=kill_repeatedly, daemon=True).start()


def finish() -> None:
    """Kill what an interrupt left running, and only then remove the files that it could write."""
    if is_interrupted:
        import psutil

        psutil.wait_procs(_kill_descendants(psutil.Process()), timeout=1)
    if _private_folder:
        shutil.rmtree(_private_folder, ignore_errors=True)


def _kill_descendants(parent: Process) -> list[Process]:
    """Kill and return the children of `parent`, and theirs: Tesseract may have a wrapper script."""
    import psutil

    killed: list[Process] = []
    for child in parent.children():
        if child.pid not in _independent_pids:
            with suppress(psutil.Error):  # it has ended by itself
                child.suspend()  # so that it cannot start a child that we would miss
                killed += _kill_descendants(child)
                child.kill()
                killed.append(child)
    return killed
