"""The pages' documents, which batch writes and people correct. No correction is ever dropped."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from ....solver.errors import InputError
from ....solver.files import write_atomic
from ....solver.formats.document import Document
from ....solver.formats.safe_save import backup_notice, holds_work
from ....solver.model.puzzle import Puzzle
from ..books import BookPage
from ..folder import OutFolder, writing
from .merge import carry_over, settled_words
from .readings import SavedReading

_CHECKSUM = "batch_checksum"  # how the first release told a document that nobody had changed
_KEPT_SUFFIX = ".txt"  # not .json, or it would pass for a page's document


class Documents:
    def __init__(self, out: OutFolder) -> None:
        self._out = out
        self.notices: list[str] = []  # of backups that were made
        # Each document in kept/ that opens, with the reading that it corrects.
        self._kept: dict[Path, tuple[Document, SavedReading | None]] = {}
        for path in self.kept_files():
            self._remember(path)

    def kept_files(self) -> list[Path]:
        return sorted(self._out.kept.glob(f"*{_KEPT_SUFFIX}"))

    def corrected(self, page: str) -> Document | None:
        """The page's document, if a person changed it. One that will not open is set aside."""
        path = self._out.document(page)
        if not holds_work(path):
            return None
        try:
            document = Document.load(path)
        except InputError:
            self._move_to_kept(page)
            return None
        if not document.edited and document.extra.get(_CHECKSUM) == _checksum(document.puzzles):
            return None
        return replace(document, edited=True)

    def save_reading(self, page: str, new: SavedReading) -> None:
        """Save a page's new reading. Its corrections move first, while the old one is there."""
        path = self._out.readings / page
        if document := self.corrected(page):
            old = SavedReading.load(path)
            # Once only: after a kill below, the new list's changes would pass for a person's.
            if old and old.successor != repr(new.stamp):
                settled = settled_words(document.puzzles, old)
                old = replace(old, settled_words=settled, successor=repr(new.stamp))
                old.save(path)
            if puzzles := carry_over(document.puzzles, old, new):
                new = replace(new, settled_words=old.settled_words if old else ())
                self.write(page, _with_puzzles(document, puzzles))
            else:
                self._move_to_kept(page)
        new.save(path)

    def current(self, page: str, reading: SavedReading) -> Document:
        """The page's puzzles as they now stand. It is `edited` if a person corrected them."""
        document = self.corrected(page) or self._adopt(page, reading)
        if document is None:
            return Document(reading.puzzles)
        return _with_puzzles(document, carry_over(document.puzzles, reading, reading) or ())

    def write(self, page: str, document: Document) -> None:
        path = self._out.document(page)
        if holds_work(path):  # as one that the first release wrote seems to
            self.remove_unless_corrected(page)
        if backup := document.save(path):
            self.notices.append(backup_notice(path, backup))

    def remove_unless_corrected(self, page: str) -> None:
        """Remove a document that no longer describes its page, unless a person corrected it."""
        if not self.corrected(page):
            with writing(self._out.pages):
                self._out.document(page).unlink(missing_ok=True)

    def clear_others(self, book_pages: Sequence[BookPage], chosen: Collection[str]) -> None:
        """Deal with the pages of earlier runs that are not `chosen` from the pages of this."""
        names = {book_page.name for book_page in book_pages}
        sources = {file.path.resolve() for file in {book_page.file for book_page in book_pages}}
        for page in sorted(path.name for path in self._out.readings.iterdir()):
            if page in chosen:
                continue
            self.remove_unless_corrected(page)
            if page not in names and (document := self.corrected(page)):
                source = document.source
                if not source or not os.path.lexists(source) or source.resolve() in sources:
                    self._move_to_kept(page)  # its page is gone, but may turn up as another

    def _adopt(self, page: str, reading: SavedReading) -> Document | None:
        """Take back corrections whose puzzle has moved to this page."""
        for path, (document, old) in self._kept.items():
            # An answer key has the grid too, but no list.
            if old and _has_list(old) and not _has_list(reading):
                continue
            if puzzles := carry_over(document.puzzles, old, reading):
                self.write(page, _with_puzzles(document, puzzles))
                with writing(self._out.kept):
                    path.unlink()
                    self._old_reading(path).unlink(missing_ok=True)
                del self._kept[path]
                return self.corrected(page)
        return None

    def _move_to_kept(self, page: str) -> None:
        names = (page if n == 1 else f"{page}.{n}" for n in count(1))
        paths = (self._out.kept / f"{name}{_KEPT_SUFFIX}" for name in names)
        path = next(path for path in paths if not os.path.lexists(path))
        reading = self._out.readings / page
        with writing(self._out.kept):
            self._out.kept.mkdir(exist_ok=True)
            write_atomic(self._old_reading(path), reading.read_bytes() if reading.exists() else b"")
            self._out.document(page).rename(path)
        self._remember(path)

    def _remember(self, path: Path) -> None:
        try:
            self._kept[path] = Document.load(path), SavedReading.load(self._old_reading(path))
        except InputError:
            return  # it stays in kept/ for its owner to mend

    def _old_reading(self, kept: Path) -> Path:
        return self._out.state / f"{kept.stem}.kept"


def _has_list(reading: SavedReading) -> bool:
    return any(puzzle.words for puzzle in reading.puzzles)


def _with_puzzles(document: Document, puzzles: Sequence[Puzzle]) -> Document:
    """A reading numbers its page within its own file, and a document within its book."""
    number = document.puzzles[0].page
    return replace(document, puzzles=tuple(replace(p, page=number) for p in puzzles), edited=True)


def _checksum(puzzles: Iterable[Puzzle]) -> str:
    content = [(puzzle.grid, puzzle.words, puzzle.uncertain, puzzle.mode) for puzzle in puzzles]
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]
