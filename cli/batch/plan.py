"""Work out which pages must be read, and which an earlier run has read already."""

from __future__ import annotations

import functools
import hashlib
import os
from collections.abc import Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from ...ocr.options import ReadOptions
from .books import BookPage
from .folder import OutFolder
from .store.readings import SavedReading, Stamp
from .tasks import PageRead, ReadTask


class Plan:
    def __init__(
        self, out: OutFolder, options: ReadOptions, password: str | None, force: bool
    ) -> None:
        self._out, self._options, self._password = out, options, password
        how = ascii((options.lang, options.mode, options.words, metadata.version("glyph-photo")))
        self._how = hashlib.sha256(how.encode()).hexdigest()
        self._file_digest = functools.cache(_digest)
        self._forced = ""
        if force:
            # An unfinished --force goes on under its own mark, so that it resumes too.
            self._forced = out.recall("force").get("mark") or os.urandom(8).hex()
            out.note("force", {"mark": self._forced})

    def tasks(self, book_pages: Sequence[BookPage]) -> list[ReadTask]:
        tasks: list[ReadTask] = []
        for book_page in book_pages:
            stamp = self._stamp(book_page)
            old = SavedReading.load(self._out.readings / book_page.name, with_puzzles=False)
            old = old if old and self._still_holds(old.stamp) else None
            same_file = old and stamp.file and old.stamp.file == stamp.file
            if not (same_file and self._out.thumbnail(book_page.name).exists()):
                tasks.append(
                    ReadTask(book_page, self._password, self._options, old and old.picture)
                )
        return tasks

    def reading(self, book_page: BookPage, read: PageRead) -> SavedReading | None:
        """What to save of a task's result. None if it points to a reading that is now gone."""
        if read.puzzles is not None:
            return SavedReading(self._stamp(book_page), read.picture, read.size, read.puzzles)
        old = SavedReading.load(self._out.readings / book_page.name)
        return old and replace(old, stamp=self._stamp(book_page), successor="")

    def finish(self) -> None:
        self._out.note("force", {})

    def _still_holds(self, old: Stamp) -> bool:
        """Whether the same pixels may keep their reading."""
        return old.options == self._how and (not self._forced or old.forced == self._forced)

    def _stamp(self, book_page: BookPage) -> Stamp:
        return Stamp(self._file_digest(book_page.file.path), self._how, self._forced)


def _digest(path: Path) -> str:
    """Of the content: copying changes a file's time, and some edits keep it."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""  # its worker will say what is wrong
