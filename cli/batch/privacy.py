"""Keep the results of a password-protected book from the computer's other users."""

from __future__ import annotations

import os
import stat
from collections.abc import Generator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .folder import OutFolder


@contextmanager
def private_new_files() -> Generator[None]:
    """Make each file and folder that is created in the block readable by its owner only."""
    previous = os.umask(0o077)
    try:
        yield
    finally:
        os.umask(previous)


def make_results_private(out: OutFolder, top_level_files: Sequence[Path]) -> None:
    """Do the same for what earlier runs wrote, since a replaced file keeps its permissions."""
    subfolders = [out.pages, out.thumbnails, out.kept, out.backups, out.state]
    results = [*top_level_files, *subfolders]
    # A folder that has other uses, such as the home folder, keeps its own permissions.
    if set(out.root.iterdir()) <= set(results):
        results.append(out.root.resolve())
    for subfolder in subfolders:
        results += subfolder.rglob("*")
    for path in results:
        with suppress(OSError):  # it does not exist, or its file system has no permissions
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & stat.S_IRWXU)
