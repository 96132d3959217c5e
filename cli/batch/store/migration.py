"""Bring a folder of an earlier release up to date. No other batch module knows about old folders.

Releases up to 0.2.0 (commits 87681c9 and 418fdeb) kept no manifest. Their saved readings need no
migration, because every field that was added since has a default.
"""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from ....solver.errors import InputError
from ....solver.files import write_atomic
from ....solver.formats.document import Document
from ....solver.formats.dropped_fields import drops_fields
from ....solver.formats.safe_save import may_hold_user_edits
from ....solver.model.frames import Point
from ....solver.model.puzzle import Puzzle
from ..folder import REPORT, SUMMARY, OutFolder
from .manifest import copy_document_to_backups, file_hash, save_manifest
from .readings import SavedReading

# How 87681c9 wrote a page's document: its checksum, and the fields that it had.
_CHECKSUM = "batch_checksum"
_EXTRA_FIELDS = {"answer_key_to", _CHECKSUM}
_PUZZLE_FIELDS = {
    *("page", "mode", "grid", "centers", "uncertain", "words", "matches", "missing", "leftover"),
    *("score", "near_misses", "unused_words", "auto_mode", "lang", "repairs", "warnings", "cells"),
}


def migrate_folder(out: OutFolder) -> None:
    """Give the folder a manifest if it has none. An interrupted migration can be run again."""
    if out.manifest.exists():
        return
    hashes: dict[Path, list[str]] = {}
    pages = [reading.name for reading in out.readings.iterdir()]
    for page in pages:
        document = out.document(page)
        _seal_if_unchanged(out, page)
        if not may_hold_user_edits(document) and (unchanged := file_hash(document)):
            hashes[document] = [unchanged]
    if pages:
        # Nothing shows whether the user changed these. With no hash they count as changed.
        pdfs = (Path(name).name for name in out.load_state("pdfs"))
        hashes |= {out.root / name: [] for name in (REPORT, SUMMARY, *pdfs)}
    save_manifest(out, hashes)


def _seal_if_unchanged(out: OutFolder, page: str) -> None:
    """Rewrite an unchanged document of 87681c9, which would otherwise count as corrected."""
    path = out.document(page)
    if not may_hold_user_edits(path):
        return
    try:
        document, old_text = Document.load(path), path.read_bytes()
        if document.edited or document.extra.get(_CHECKSUM) != _checksum(document):
            return
        extra = {name: value for name, value in document.extra.items() if name != _CHECKSUM}
        has_added_fields = (
            document.extra.keys() - _EXTRA_FIELDS
            or any(puzzle.keys() - _PUZZLE_FIELDS for puzzle in json.loads(old_text)["puzzles"])
            or drops_fields(old_text, document.to_json(path.parent).encode())
        )
        if not has_added_fields and _is_as_read(document, SavedReading.load(out.readings / page)):
            # Nothing shows whether its settings or results were edited, so it is backed up too.
            copy_document_to_backups(out, path)
            sealed = replace(document, extra=extra, is_edited_flag_reliable=True)
            write_atomic(path, sealed.to_json(path.parent))
    except (InputError, ValueError):
        return  # the run deals with a damaged document


def _is_as_read(document: Document, reading: SavedReading | None) -> bool:
    """Compare with the saved reading what a person can correct and the checksum leaves out."""

    def language_and_centers(puzzle: Puzzle) -> tuple[str, list[Point | None]]:
        return puzzle.lang, [cell.frame and cell.frame.center for _, cell in puzzle.placed_cells()]

    saved = list(map(language_and_centers, document.puzzles))
    return reading is not None and saved == list(map(language_and_centers, reading.puzzles))


def _checksum(document: Document) -> str:
    content = [(p.grid, p.words, p.uncertain, p.mode) for p in document.puzzles]
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]
