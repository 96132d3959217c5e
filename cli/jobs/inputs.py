"""Load any INPUT as a document, with the pages that it was read from."""

from __future__ import annotations

import re
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from ...ocr.api import first_puzzles
from ...ocr.options import ReadOptions
from ...ocr.source.pages import Pages, open_pages
from ...solver.drawing.original import Original
from ...solver.errors import GlyphPhotoError, InputError, UsageError
from ...solver.formats.document import Document
from ...solver.formats.typed.parse import parse_typed
from .content import content_of, name_of
from .encryption import needs_password, private_debug_folder

_JSON_OBJECT = re.compile(r'\s*\{\s*(?:["}]|$)')  # not a title such as {Pets}


@dataclass(frozen=True)
class Loaded:
    """An input that has been read, and what the later steps need to know about it."""

    document: Document
    kind: Literal["picture", "document", "typed"]  # a PDF counts as a picture
    pages: Pages | None = None  # None: draw on a rendered grid
    warnings: tuple[str, ...] = ()
    picture_problem: GlyphPhotoError | None = None  # why a document came without its picture
    code_page: str | None = None  # of text that was not Unicode
    is_encrypted: bool = False  # then everything made from it is for its owner only
    piped_picture: bytes | None = field(default=None, repr=False)

    @property
    def page_number(self) -> int:
        """The page's number in `pages`. A photo of a book's 7th page is page 1 of its own file."""
        has_several = self.pages is not None and self.pages.count > 1
        return self.document.puzzles[0].page if has_several else 1

    @property
    def original(self) -> Original | None:
        return self.pages and self.pages.original(self.page_number)


def load(source: Path | bytes, read_options: ReadOptions, *, name: str | None = None) -> Loaded:
    """Read a path, `-` for standard input, or the bytes of a file."""
    name = name or name_of(source)
    content = content_of(source, name, read_options)
    if isinstance(content, str):
        loaded = _load_text(content, source, name, read_options.lang)
        loaded = _with_its_picture(
            replace(loaded, code_page=content.code_page), read_options.password
        )
    else:
        loaded = _load_picture(content, name, read_options)
    document = _with_settings(loaded.document, read_options)
    if loaded.kind == "document" and document.puzzles != loaded.document.puzzles:
        # A person's choice, which `batch` must keep. It overrules any that the file holds.
        document = replace(document, edited=True, loaded_digest=None)
    return replace(loaded, document=document)


def _load_picture(source: Path | bytes, name: str, read_options: ReadOptions) -> Loaded:
    is_encrypted = bool(read_options.password) and needs_password(source)
    pages = open_pages(source, read_options.password, name)
    with ExitStack() as stack:
        if is_encrypted and read_options.debug:
            folder = stack.enter_context(private_debug_folder(read_options.debug))
            read_options = replace(read_options, debug=folder)
        puzzles = tuple(first_puzzles(pages, read_options))
    path, piped = (source, None) if isinstance(source, Path) else (None, source)
    document = Document(puzzles, path)
    return Loaded(document, "picture", pages, is_encrypted=is_encrypted, piped_picture=piped)


def _load_text(text: str, source: Path | bytes, name: str, lang: str) -> Loaded:
    if not _JSON_OBJECT.match(text):
        return Loaded(Document((parse_typed(text, lang),)), "typed")
    folder = source.parent if isinstance(source, Path) else None
    return Loaded(Document.from_json(text, folder, name), "document")


def _with_its_picture(loaded: Loaded, password: str | None) -> Loaded:
    """Open the picture that a document names, or record why it cannot be opened."""
    document = loaded.document
    if document.source is None:
        return loaded
    try:
        if document.picture is None:
            raise InputError(f"{document.source} is gone, or does not fit the document.")
        loaded = replace(loaded, is_encrypted=needs_password(document.picture))
        pages = open_pages(document.picture, password)
        pages.check_number(replace(loaded, pages=pages).page_number)
    except (InputError, UsageError) as error:
        return replace(loaded, picture_problem=error)
    if document.is_picture_replaced:
        warning = (
            f"{document.source} has been changed or replaced since this document was read from "
            "it, so the rings may not fit. If it is another puzzle, open the picture itself."
        )
        loaded = replace(loaded, warnings=(*loaded.warnings, warning))
    return replace(loaded, pages=pages)


def _with_settings(document: Document, read_options: ReadOptions) -> Document:
    """Apply the command's options to the document."""
    return replace(
        document,
        puzzles=tuple(map(read_options.applied_to, document.puzzles)),
        dictionary=read_options.dictionary or (None if read_options.words else document.dictionary),
        encoding=read_options.encoding or document.encoding,
        min_length=read_options.min_length or document.min_length,
    )
