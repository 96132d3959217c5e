"""Write and delete the results of a run without ever losing a file that batch did not write.

The manifest holds the SHA-256 of each result. A file that differs from it belongs to the user,
whatever its name: it is never deleted, and it moves to backups/ when a result needs its name.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import stat
import tempfile
from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ....solver.errors import OutputError
from ....solver.files import atomic_output, write_atomic
from ..folder import PAGES, SET_ASIDE_SUFFIX, OutFolder, unused_path, writing


class Manifest:
    """The results that batch has written in one folder. Use it while the folder is locked.

    On disk it is a journal with one JSON line for each write, and a file's last line counts.
    """

    def __init__(self, out: OutFolder) -> None:
        self._out = out
        self._hashes: dict[str, Sequence[str]] = {}  # by each file's path within the folder
        self.moved: list[tuple[Path, Path]] = []  # the user's files, each with its new path
        self.copied: list[Path] = []  # backups of corrected documents that were then rewritten
        self.not_deleted: list[Path] = []  # outdated results that the user may have changed
        with writing(out.root), suppress(FileNotFoundError):
            for line in out.manifest.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # a killed run may leave half a line
                    name, hashes = json.loads(line)
                    self._hashes[str(name)] = list(hashes)

    def __contains__(self, path: Path) -> bool:
        """Return whether batch has written this path. The file may have changed since."""
        return self._name(path) in self._hashes

    def top_level_files(self) -> list[Path]:
        """Return the results that lie directly in the folder: the PDFs, report and summary."""
        return [path for path in self._out.root.iterdir() if path in self]

    def write(self, path: Path, data: bytes) -> None:
        if self.prepare_to_write(path, hashlib.sha256(data).hexdigest()):
            write_atomic(path, data)

    @contextmanager
    def output(self, path: Path) -> Generator[BinaryIO]:
        """Yield a stream for a large result, which is saved if the block ends without an error."""
        try:
            # Its hash must be known before it takes its place, so it goes to a draft first.
            with tempfile.TemporaryFile(dir=self._out.scratch) as draft:
                yield draft
                draft.seek(0)
                if self.prepare_to_write(path, hashlib.file_digest(draft, "sha256").hexdigest()):
                    draft.seek(0)
                    with atomic_output(path) as stream:
                        shutil.copyfileobj(draft, stream)
        except OSError as error:
            raise OutputError(
                f"Cannot write {path}: {error.strerror or error}. Check that the disk has room."
            ) from error

    def prepare_to_write(self, path: Path, new_hash: str) -> bool:
        """Record a file's next content, and move a user's file out of its way.

        Returns False if the file already has that content.
        """
        old_hash = file_hash(path)
        if os.path.lexists(path) and old_hash != new_hash and not self.is_unchanged(path):
            self.move_to_backups(path)
        self.record(path, new_hash)
        return old_hash != new_hash

    def is_unchanged(self, path: Path) -> bool:
        """Return whether the file is exactly as batch wrote it."""
        return file_hash(path) in self._hashes.get(self._name(path), ())

    def record(self, path: Path, new_hash: str) -> None:
        """Note the content that a file is about to get."""
        name, old_hash = self._name(path), file_hash(path)
        # The old hash stays valid too, because the run may be killed before the file is replaced.
        is_ours = old_hash in self._hashes.get(name, ())
        self._hashes[name] = sorted({new_hash, old_hash}) if is_ours else [new_hash]
        with writing(self._out.root), self._out.manifest.open("a", encoding="ascii") as journal:
            journal.write(_journal_line(name, self._hashes[name]))

    def delete(self, path: Path) -> None:
        """Delete an outdated result, unless the user has changed it or made it read-only."""
        if self.is_unchanged(path) and path.stat().st_mode & stat.S_IWUSR:
            with writing(path.parent):
                path.unlink()
        elif path in self and os.path.lexists(path):
            self.not_deleted.append(path)

    def move_to_backups(self, path: Path) -> None:
        backup = unused_path(self._out.backups / self._name(path))
        with writing(self._out.backups):
            backup.parent.mkdir(parents=True, exist_ok=True)
            path.rename(backup)
        self.moved.append((path, backup))

    def copy_to_backups(self, document: Path) -> None:
        self.copied.append(copy_document_to_backups(self._out, document))

    def compact(self) -> None:
        """Rewrite the journal with one line for each file that still exists."""
        root = self._out.root
        existing = {root / n: h for n, h in self._hashes.items() if os.path.lexists(root / n)}
        save_manifest(self._out, existing)

    def _name(self, path: Path) -> str:
        return path.relative_to(self._out.root).as_posix()


def copy_document_to_backups(out: OutFolder, document: Path) -> Path:
    """Copy a document that is about to be replaced, unless a backup already has its bytes."""
    folder, content_hash = out.backups / PAGES, file_hash(document)
    with writing(out.backups):
        folder.mkdir(parents=True, exist_ok=True)
        earlier = folder.glob(f"{document.stem}.*")
        if same := next((path for path in earlier if file_hash(path) == content_hash), None):
            return same
        backup = unused_path(folder / f"{document.stem}{SET_ASIDE_SUFFIX}")
        write_atomic(backup, document.read_bytes(), private=True)
        shutil.copymode(document, backup)
    return backup


def save_manifest(out: OutFolder, hashes: Mapping[Path, Sequence[str]]) -> None:
    names = {path: path.relative_to(out.root).as_posix() for path in hashes}
    write_atomic(out.manifest, "".join(_journal_line(names[p], hashes[p]) for p in hashes))


def file_hash(path: Path) -> str:
    """Return the SHA-256 of a file, or "" if it is not a regular file that can be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def _journal_line(name: str, hashes: Sequence[str]) -> str:
    # The line break comes first, so that a line which was cut short cannot spoil the next one.
    return "\n" + json.dumps([name, hashes])
