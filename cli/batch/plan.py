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
from .store.readings import READING_VERSION, SavedReading, Stamp
from .tasks import ReadTask


class Plan:
    def __init__(
        self, out: OutFolder, books: Sequence[Book], options: ReadOptions, force: bool
    ) -> None:
        self._out, self._options = out, options
        self._pages = {(page.pdf, page.number): page for book in books for page in book}
        # The rest of the options count only in solving, which every run does again.
        counting = replace(options, password=None, dictionary=None, min_length=None, encoding=None)
        repeats = getattr(options.words, "twice", ())
        how = ascii((counting, repeats, READING_VERSION, metadata.version("glyph-photo")))
        self._how = hashlib.sha256(how.encode()).hexdigest()
        self._file_digest = functools.cache(_digest)
        self._forced = ""
        if force:
            # An unfinished --force goes on under its own mark, so that it resumes too.
            self._forced = out.load_state("force").get("mark") or os.urandom(8).hex()
            out.save_state("force", {"mark": self._forced})

    def tasks(self, book_pages: Sequence[BookPage]) -> list[ReadTask]:
        tasks: list[ReadTask] = []
        for book_page in book_pages:
            places = {step: (book_page.pdf, book_page.number + step) for step in (1, -1)}
            neighbours = {step: self._pages[at] for step, at in places.items() if at in self._pages}
            stamp = self._stamp(book_page, neighbours)
            old = SavedReading.load(self._out.readings / book_page.name, with_puzzles=False)
            old = old if old and self._still_holds(old, stamp) else None
            same_file = old and stamp.file and old.stamp.file == stamp.file
            if not (same_file and all(map(Path.exists, self._out.pictures(book_page.name)))):
                tasks.append(ReadTask(book_page, neighbours, self._options, stamp, old))
        return tasks

    def renewed(self, task: ReadTask) -> SavedReading | None:
        """The earlier reading of a page whose pixels proved the same. None if it is now gone."""
        old = SavedReading.load(self._out.readings / task.book_page.name)
        return old and replace(old, stamp=task.stamp, successor="")

    def finish(self) -> None:
        self._out.save_state("force", {})

    def _still_holds(self, old: SavedReading, now: Stamp) -> bool:
        """Whether the same pixels may keep their reading."""
        if old.lacked_a_list and old.stamp.neighbours != now.neighbours:
            return False
        return old.stamp.options == now.options and now.forced in ("", old.stamp.forced)

    def _stamp(self, book_page: BookPage, neighbours: dict[int, BookPage]) -> Stamp:
        around = " ".join(f"{s}:{self._file_digest(n.file.path)}" for s, n in neighbours.items())
        return Stamp(self._file_digest(book_page.file.path), self._how, self._forced, around)


def _digest(path: Path) -> str:
    """Of the content: copying changes a file's time, and some edits keep it."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""  # its worker will say what is wrong
