"""The documents in the current folder, which the start screen lists."""

from __future__ import annotations

import functools
import hashlib
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from ...ocr.source.pages import open_pages
from ...solver.errors import GlyphPhotoError
from ...solver.formats.document import FORMAT, Document, file_digest
from ...solver.wording import counted
from .open_file import SECOND_COPY, OpenFile

_HEAD_BYTES = 200  # of a JSON file, which tell a document from any other
_THUMBNAIL_SIDE = 240  # pixels


@dataclass(frozen=True, slots=True)
class Saved:
    path: Path
    modified: float
    detail: str
    picture: Path | None
    digest: str | None  # of the picture that it was read from
    page: int
    may_hold_user_edits: bool
    is_second_copy: bool  # it was begun while earlier corrections to its picture were on offer

    @property
    def key(self) -> str:
        """What a browser calls it, since no address takes a path."""
        return hashlib.sha256(os.fsencode(self.path)).hexdigest()[:12]


def saved_documents() -> Iterator[Saved]:
    """Yield the saved documents, newest first. Each is opened only when it is reached."""
    found: list[tuple[float, int, Path]] = []
    with suppress(OSError):
        for path in Path().glob("[!.]*.json"):
            with suppress(OSError):
                if path.is_file():
                    found.append((path.stat().st_mtime, path.stat().st_size, path.absolute()))
    for stamp in sorted(found, reverse=True):
        if saved := _look_into(*stamp):
            yield saved


def earlier_work(file: OpenFile, number: int) -> list[Saved]:
    """Return the documents with corrections to a page of this file's picture, the newest first.

    A second copy comes after the others, since it lacks the corrections that were made before it.
    """
    if file.picture is None:
        return []
    corrected = (
        saved
        for saved in saved_documents()
        if saved.may_hold_user_edits and saved.digest == file.picture.digest
        if file.page_count == 1 or saved.page == number
    )
    return sorted(corrected, key=lambda saved: saved.is_second_copy)


def detail(document: Document) -> str:
    first, *others = document.puzzles
    if others:
        return counted(len(document.puzzles), "puzzle")
    rows, columns = first.shape
    return f"{rows} by {columns}" + f", {counted(len(first.words), 'word')}" * bool(first.words)


def find(key: str) -> Saved | None:
    return next((saved for saved in saved_documents() if saved.key == key), None)


def thumbnail(key: str, kept: Iterable[OpenFile]) -> bytes | None:
    """Return a small JPEG of a file that is still in memory, or else of a saved document."""
    file = next((file for file in kept if file.key == key), None)
    if file and file.picture:
        source, number = file.picture.pages, file.number
    elif (saved := find(key)) and saved.picture:
        source, number = saved.picture, saved.page
    else:
        return None
    pages = open_pages(source)
    page = pages.page(number if pages.count > 1 else 1, _THUMBNAIL_SIDE)
    buffer = io.BytesIO()
    Image.fromarray(page.pixels).save(buffer, "JPEG", quality=80)
    return buffer.getvalue()


@functools.lru_cache(maxsize=2000)
def _look_into(modified: float, _size: int, path: Path) -> Saved | None:
    try:
        with path.open("rb") as stream:
            if FORMAT.encode() not in stream.read(_HEAD_BYTES):
                return None
        document = Document.load(path)
    except (OSError, GlyphPhotoError):
        return None
    picture, page = document.picture, document.puzzles[0].page
    digest = document.source_digest or (picture and file_digest(picture))
    name, is_second_copy = Path(path.name), document.extra.get(SECOND_COPY) is True
    return Saved(
        name,
        modified,
        detail(document),
        picture,
        digest,
        page,
        document.may_hold_work,
        is_second_copy,
    )
