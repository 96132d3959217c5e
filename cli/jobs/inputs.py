"""Any INPUT, told by its content, as a document and the pages that it was read from."""

from __future__ import annotations

import io
import re
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal

from ...ocr.api import first_puzzles
from ...ocr.options import ReadOptions
from ...ocr.source.kinds import HEAD_BYTES, sniff, unreadable
from ...solver.drawing.original import Original
from ...solver.errors import GlyphPhotoError, InputError, UsageError
from ...solver.files import decode_text, read_limited
from ...solver.formats.document import Document
from ...solver.formats.typed.parse import parse_typed
from ...solver.formats.word_list import parse_words
from ...solver.limits import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES
from ...solver.model.words import tidy_words
from ..terminal.advice import explained

if TYPE_CHECKING:
    from ...ocr.source.pages import Pages

STDIN = Path("-")
_MAX_PIPED_PICTURE_BYTES = 200_000_000
_JSON_OBJECT = re.compile(r'\s*\{\s*(?:["}]|$)')  # not a title such as {Pets}


@dataclass(frozen=True, slots=True)
class Loaded:
    document: Document
    kind: Literal["picture", "document", "typed"]  # a PDF counts as a picture
    pages: Pages | None = None  # None: draw on a rendered grid
    warnings: tuple[str, ...] = ()

    @property
    def page_number(self) -> int:
        """Among `pages`. A photo of a book's 7th page is page 1 of its own file."""
        has_several = self.pages is not None and self.pages.count > 1
        return self.document.puzzles[0].page if has_several else 1

    @property
    def original(self) -> Original | None:
        return self.pages and self.pages.original(self.page_number)


def load(source: Path | bytes, reading: ReadOptions, *, will_draw: bool = False) -> Loaded:
    """Read a path, `-` or a file's bytes. `will_draw` decodes the full-size picture meanwhile."""
    content = _content(source)
    if isinstance(content, str):
        loaded = _load_text(content, source, reading)
    else:
        loaded = _load_picture(content, reading, will_draw)
    document = _with_settings(loaded.document, reading)
    if loaded.kind == "document" and document.puzzles != loaded.document.puzzles:
        document = replace(document, edited=True)  # so that `batch` keeps the new list or mode
    return replace(loaded, document=document)


def given_words(
    words: str | None, words_file: Path | None, reading: ReadOptions
) -> tuple[str, ...] | None:
    """The list that --words and --words-file give together; None when neither is given."""
    if words is None and words_file is None:
        return None
    typed = parse_words(words or "")
    if words is not None and not typed:
        raise UsageError('--words holds no word. Give a list such as "CAT, polar bear".')
    return tidy_words((*typed, *_words_in(words_file, reading))) if words_file else typed


def _words_in(path: Path, reading: ReadOptions) -> tuple[str, ...]:
    content = _content(path)
    if isinstance(content, str):
        words = parse_words(content)
    else:
        from ...ocr.pipeline import read_list_page
        from ...ocr.source.pages import open_pages

        with open_pages(content, reading.password) as pages:
            words = read_list_page(pages.page(1), reading)
    if not words:
        raise InputError(f"{_name(path)} holds no word. Give a list with one word a line.")
    return words


def _name(source: Path | bytes) -> str:
    if isinstance(source, bytes):
        return "The file"
    return "Standard input" if source == STDIN else str(source)


def _content(source: Path | bytes) -> str | Path | bytes:
    """The decoded text; or, for a picture or PDF, its path or else its bytes."""
    name = _name(source)
    if isinstance(source, bytes):
        return _read(io.BytesIO(source), name, None)
    try:
        if source == STDIN:
            return _read(sys.stdin.buffer if sys.stdin else io.BytesIO(), name, None)
        with source.open("rb") as stream:
            # A pipe, such as <(command), can be read only once.
            return _read(stream, name, source if source.is_file() else None)
    except OSError as error:
        raise unreadable(name, error) from error


def _read(stream: BinaryIO, name: str, path: Path | None) -> str | Path | bytes:
    head = stream.read(HEAD_BYTES)
    if not head:
        raise InputError(f"{name} is empty. Give a picture, a PDF or a typed grid.")
    is_picture = sniff(head) is not None
    if is_picture and path:
        return path
    is_document = head.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{")
    limit = MAX_DOCUMENT_BYTES if is_document else MAX_TEXT_BYTES
    limit = _MAX_PIPED_PICTURE_BYTES if is_picture else limit
    data = head + (read_limited(stream, name, limit) if len(head) == HEAD_BYTES else b"")
    if is_picture:
        return data
    try:
        return decode_text(data, name)
    except InputError as error:
        raise InputError(
            f"{name} is not a picture, a PDF or text. "
            "Use JPEG, PNG, WebP, TIFF, BMP, GIF, HEIC, AVIF, PDF or plain text."
        ) from error


def _load_picture(source: Path | bytes, reading: ReadOptions, will_draw: bool) -> Loaded:
    from ...ocr.source.pages import open_pages

    with open_pages(source, reading.password) as pages:
        if not pages.is_pdf:
            _decode_meanwhile(pages, reading.page or 1, will_draw)
        puzzles = first_puzzles(pages, reading)
    path = source if isinstance(source, Path) else None
    return Loaded(Document(tuple(puzzles), path), "picture", pages)


def _decode_meanwhile(pages: Pages, number: int, will_draw: bool) -> None:
    """The small copy while OpenCV loads, and the full size while the puzzle is read."""

    def decode() -> None:
        with suppress(GlyphPhotoError):  # the reader meets the same fault, and reports it
            pages.page(number)
            if will_draw:
                pages.picture(number)

    threading.Thread(target=decode, daemon=True).start()


def _load_text(text: str, source: Path | bytes, reading: ReadOptions) -> Loaded:
    warnings = tuple(
        f"--{option} is for reading a picture, and is not used."
        for option in ("page", "rotate", "crop", "corners", "debug")
        if getattr(reading, option) is not None
    )
    if not _JSON_OBJECT.match(text):
        return Loaded(Document((parse_typed(text),)), "typed", warnings=warnings)

    folder = source.parent if isinstance(source, Path) else None
    document = Document.from_json(text, folder, _name(source))
    loaded = Loaded(document, "document", warnings=warnings)
    if document.source is None:
        return loaded
    try:
        return _with_its_picture(loaded, reading.password)
    except (InputError, UsageError) as error:
        warning = f"{explained(error)} Without the picture, the words are drawn on a rendered grid."
        return replace(loaded, warnings=(*warnings, warning))


def _with_its_picture(loaded: Loaded, password: str | None) -> Loaded:
    from ...ocr.source.pages import open_pages

    source = loaded.document.picture
    if source is None:
        raise InputError(f"{loaded.document.source} is gone, or does not fit the document.")
    with open_pages(source, password) as pages:
        loaded = replace(loaded, pages=pages)
        pages.check_number(loaded.page_number)
    return loaded


def _with_settings(document: Document, reading: ReadOptions) -> Document:
    return replace(
        document,
        puzzles=tuple(map(reading.applied_to, document.puzzles)),
        dictionary=reading.dictionary or (None if reading.words else document.dictionary),
        min_length=reading.min_length or document.min_length,
    )
