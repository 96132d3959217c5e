"""The pages' documents, which batch writes and people correct. No correction is ever dropped."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ....solver.errors import InputError
from ....solver.files import write_atomic
from ....solver.formats.document import Document
from ....solver.formats.dropped_fields import drops_fields, only_adds
from ....solver.formats.safe_save import DocumentWriter, backup_notice, may_hold_user_edits
from ....solver.model.puzzle import Puzzle
from ..books import BookPage
from ..folder import SET_ASIDE_SUFFIX, OutFolder, unused_path, writing
from .manifest import Manifest
from .merge import carry_over, record_decisions, with_decisions_of
from .readings import SavedReading


@dataclass(frozen=True, slots=True)
class _UnmatchedCorrection:
    """A corrected document that belongs to no page of this run, until a page has its puzzle."""

    document: Document
    reading: SavedReading | None  # the reading that it corrects


class Documents:
    """Loads and saves the documents of one run. A `page` is a page's name in the folder."""

    def __init__(self, out: OutFolder, manifest: Manifest) -> None:
        self._out, self._manifest = out, manifest
        self.notices: list[str] = []  # for the user, about backups that were made
        self._unmatched: dict[Path, _UnmatchedCorrection] = {}
        for path in self.kept_files():
            self._add_unmatched(path, self._kept_reading(path))

    def kept_files(self) -> list[Path]:
        return sorted(self._out.kept.glob(f"*{SET_ASIDE_SUFFIX}"))

    def corrections_of_other_books(self) -> list[Path]:
        """Return the corrected documents of earlier inputs that no page of this run has taken."""
        return [path for path in self._unmatched if path.parent == self._out.pages]

    def corrected(self, page: str) -> Document | None:
        """Return the page's document if a person changed it. A damaged one is moved to kept/."""
        path = self._out.document(page)
        if not may_hold_user_edits(path):
            return None
        try:
            return replace(Document.load(path), edited=True)
        except InputError:
            self._move_to_kept(page)
            return None

    def save_reading(self, page: str, new: SavedReading) -> None:
        """Save a page's new reading, after carrying its corrections over from the old one."""
        path = self._out.readings / page
        if document := self.corrected(page):
            old = SavedReading.load(path)
            # Compare the document with the old reading only once. If the run is killed below, the
            # document already has the new reading's words, which would look like corrections.
            if old and old.successor != repr(new.stamp):
                old = replace(record_decisions(document.puzzles, old), successor=repr(new.stamp))
                old.save(path)
            if puzzles := carry_over(document.puzzles, old, new):
                new = with_decisions_of(old, new) if old else new
                self.write(page, _with_puzzles(document, puzzles, document.puzzles[0].page))
            else:
                self._move_to_kept(page)
        new.save(path)

    def current(self, book_page: BookPage, reading: SavedReading) -> Document:
        """Return the page's puzzles with any corrections, in which case it is `edited`."""
        document = self.corrected(book_page.name) or self._adopt_unmatched(book_page, reading)
        if document is None:
            return Document(reading.puzzles)
        puzzles = carry_over(document.puzzles, reading, reading) or ()
        return _with_puzzles(document, puzzles, book_page.number)

    def write(self, page: str, document: Document) -> None:
        path = self._out.document(page)
        text = document.to_json(path.parent)
        new_hash = hashlib.sha256(text.encode()).hexdigest()
        if may_hold_user_edits(path):
            # The new document has the corrections, but not hand edits to settings or results.
            self._back_up_if_changed(path, text.encode())
            self._manifest.record(path, new_hash)
        else:
            self._manifest.prepare_to_write(path, new_hash)
        if backup := DocumentWriter().write(path, text, document.loaded_digest):
            self.notices.append(backup_notice(path, backup))

    def _back_up_if_changed(self, path: Path, successor: bytes) -> None:
        """Copy a document that batch did not write, unless its successor only adds to it."""
        with writing(path.parent):
            if not (self._manifest.is_unchanged(path) or only_adds(path.read_bytes(), successor)):
                self._manifest.copy_to_backups(path)

    def remove_unless_corrected(self, page: str) -> None:
        if not self.corrected(page):
            self._manifest.delete(self._out.document(page))

    def remove_documents_of_other_pages(
        self, book_pages: Sequence[BookPage], chosen: Collection[str]
    ) -> None:
        """Clear away the documents of earlier runs whose pages are not among those `chosen`.

        Corrections to a page that is in none of this run's books wait for a page with their puzzle.
        """
        names = {book_page.name for book_page in book_pages}
        sources = {file.path.resolve() for file in {book_page.file for book_page in book_pages}}
        for page in sorted(path.name for path in self._out.readings.iterdir()):
            if page in chosen:
                continue
            self.remove_unless_corrected(page)
            if page not in names and (document := self.corrected(page)):
                source = document.source
                if source and os.path.lexists(source) and source.resolve() not in sources:
                    # Its book still exists, so it stays where a run of that book will find it.
                    self._add_unmatched(self._out.document(page), self._out.readings / page)
                else:
                    self._move_to_kept(page)

    def _adopt_unmatched(self, book_page: BookPage, reading: SavedReading) -> Document | None:
        """Move to this page the corrections that were made to its puzzle on another page."""
        for path, unmatched in self._unmatched.items():
            document, old = unmatched.document, unmatched.reading
            if old and _has_list(old) and not _has_list(reading):
                continue  # an answer key has the puzzle's grid too, but no list
            if puzzles := carry_over(document.puzzles, old, reading):
                if old:
                    decided = with_decisions_of(record_decisions(document.puzzles, old), reading)
                    decided.save(self._out.readings / book_page.name)
                self.write(book_page.name, _with_puzzles(document, puzzles, book_page.number))
                self._remove_unmatched(path, self._out.document(book_page.name))
                return self.corrected(book_page.name)
        return None

    def _add_unmatched(self, path: Path, reading: Path) -> None:
        with suppress(InputError):  # a damaged one stays in kept/ for its owner to mend
            self._unmatched[path] = _UnmatchedCorrection(
                Document.load(path), SavedReading.load(reading)
            )

    def _remove_unmatched(self, path: Path, successor: Path) -> None:
        """Delete an adopted document, or back it up if it holds more than its `successor`."""
        adopted = self._unmatched.pop(path).document
        with writing(path.parent):
            was_changed_meanwhile = Document.load(path).loaded_digest != adopted.loaded_digest
            if was_changed_meanwhile or drops_fields(path.read_bytes(), successor.read_bytes()):
                self._manifest.move_to_backups(path)
            else:
                self._back_up_if_changed(path, successor.read_bytes())
                path.unlink()
            if path.parent == self._out.kept:
                self._kept_reading(path).unlink(missing_ok=True)

    def _move_to_kept(self, page: str) -> None:
        path = unused_path(self._out.kept / f"{page}{SET_ASIDE_SUFFIX}")
        reading, kept_reading = self._out.readings / page, self._kept_reading(path)
        with writing(self._out.kept):
            self._out.kept.mkdir(exist_ok=True)
            write_atomic(kept_reading, reading.read_bytes() if reading.exists() else b"")
            self._out.document(page).rename(path)
        self._add_unmatched(path, kept_reading)

    def _kept_reading(self, kept: Path) -> Path:
        """Return the path of the reading that a document in kept/ corrects."""
        return self._out.state / f"{kept.stem}.kept"


def _has_list(reading: SavedReading) -> bool:
    return any(puzzle.words for puzzle in reading.puzzles)


def _with_puzzles(document: Document, puzzles: Sequence[Puzzle], number: int) -> Document:
    """Return the document with these puzzles, numbered as page `number` of their book."""
    return replace(document, puzzles=tuple(replace(p, page=number) for p in puzzles), edited=True)
