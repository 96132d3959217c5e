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
from .books import Book, BookPage
from .folder import OutFolder
from .store.manifest import file_hash
from .store.readings import READING_VERSION, CacheKey, SavedReading
from .tasks import ReadTask


class ReadingCache:
    """Compares each page's saved reading with its file and with the options of this run."""

    def __init__(
        self, out: OutFolder, books: Sequence[Book], options: ReadOptions, force: bool
    ) -> None:
        self._out, self._options = out, options
        self._pages = {(page.solved_pdf_name, page.number): page for book in books for page in book}
        # The options that are left out do not change a reading. Every run solves the pages again.
        relevant = replace(options, password=None, dictionary=None, min_length=None, encoding=None)
        repeats = getattr(options.words, "twice", ())
        description = ascii((relevant, repeats, READING_VERSION, metadata.version("glyph-photo")))
        self._options_hash = hashlib.sha256(description.encode()).hexdigest()
        self._file_digest = functools.cache(file_hash)
        self._forced = ""
        if force:
            # An interrupted --force reuses its mark, so the pages that it read are not read again.
            self._forced = out.load_state("force").get("mark") or os.urandom(8).hex()
            out.save_state("force", {"mark": self._forced})

    def tasks_for_stale_pages(self, book_pages: Sequence[BookPage]) -> list[ReadTask]:
        """Return a task for each page whose saved reading or pictures are missing or stale."""
        tasks: list[ReadTask] = []
        for book_page in book_pages:
            places = {
                step: (book_page.solved_pdf_name, book_page.number + step) for step in (1, -1)
            }
            neighbours = {step: self._pages[at] for step, at in places.items() if at in self._pages}
            key = self._key_of(book_page, neighbours)
            old = SavedReading.load(self._out.readings / book_page.name, with_puzzles=False)
            old = old if old and self._is_reusable(old, key) else None
            same_file = old and key.file and old.stamp.file == key.file
            if not (same_file and all(map(Path.exists, self._out.pictures(book_page.name)))):
                tasks.append(ReadTask(book_page, neighbours, self._options, key, old))
        return tasks

    def earlier_reading_with_new_key(self, task: ReadTask) -> SavedReading | None:
        """Return the earlier reading with the new key, for a page whose pixels are the same."""
        old = SavedReading.load(self._out.readings / task.book_page.name)
        return old and replace(old, stamp=task.key, successor="")

    def finish(self) -> None:
        """Record that the run is complete, so that the next --force starts afresh."""
        self._out.save_state("force", {})

    def _is_reusable(self, old: SavedReading, now: CacheKey) -> bool:
        """Return whether the old reading is still valid, provided the pixels are the same."""
        if old.lacked_a_list and old.stamp.neighbours != now.neighbours:
            return False
        return old.stamp.options == now.options and now.forced in ("", old.stamp.forced)

    def _key_of(self, book_page: BookPage, neighbours: dict[int, BookPage]) -> CacheKey:
        around = " ".join(f"{s}:{self._file_digest(n.file.path)}" for s, n in neighbours.items())
        return CacheKey(
            self._file_digest(book_page.file.path), self._options_hash, self._forced, around
        )
