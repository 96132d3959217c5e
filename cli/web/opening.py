"""Open a file, a page or a typed grid for the editor. This is slow, and changes no state."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ...ocr.options import ReadOptions
from ...ocr.source.pages import open_pages
from ...solver.editing.history import History
from ...solver.errors import NoPuzzleError, UnreadableGridError
from ...solver.formats.document import Document
from ...solver.formats.word_list import is_from_encrypted_file
from ...solver.model.concerns import concern
from ...solver.model.puzzle import Puzzle
from ..batch.review import NO_PUZZLE
from ..jobs.inputs import load
from .open_file import OpenFile
from .picture import Picture
from .review_queue import ReviewPage
from .saving import Saver, stem_of


def open_source(source: Path | bytes, name: str, read_options: ReadOptions) -> OpenFile:
    """Open any input. A picture with no puzzle is opened too, so that its grid can be placed."""
    stem, upload = stem_of(name), source if isinstance(source, bytes) else None
    try:
        loaded = load(source, read_options, name=name if upload is not None else None)
    except NoPuzzleError as error:
        picture, saver = _picture(source, name, read_options), Saver(stem, upload=upload)
        return _preloaded(
            OpenFile(name, saver, error, read_options, picture, read_options.page or 1)
        )
    document = loaded.document
    if loaded.kind == "picture":
        saver, shown = Saver(stem, upload=upload), (name, source)
    else:
        in_place = source if loaded.kind == "document" and isinstance(source, Path) else None
        saver = Saver(stem, in_place)
        shown = document.source and (document.source.name, document.source)
    picture = Picture(*shown, loaded.pages) if shown and loaded.pages else None
    file = OpenFile(name, saver, History(document), read_options, picture, loaded.page_number)
    file.book_page = document.puzzles[0].page
    file.warnings, file.picture_problem = loaded.warnings, loaded.picture_problem
    if loaded.code_page:
        file.warnings += (concern("code-page", name=name, code_page=loaded.code_page),)
    if upload and loaded.kind == "document" and file.fits:
        file.warnings += ("To see a document on its picture, name it after glyph-photo serve.",)
    return _preloaded(file)


def open_other_page(picture: Picture, number: int, read_options: ReadOptions) -> OpenFile:
    """Read another page of the same file, as a document of its own."""
    picture.pages.check_number(number)
    content: History[Document] | NoPuzzleError
    try:
        puzzles = picture.read(number, read_options)
        content = History(
            Document(puzzles, picture.path, read_options.dictionary, read_options.min_length)
        )
    except NoPuzzleError as error:
        content = error
    saver = Saver(stem_of(picture.name), upload=picture.upload, page=f".page-{number}")
    return _preloaded(OpenFile(picture.name, saver, content, read_options, picture, number))


def open_unread(page: ReviewPage, read_options: ReadOptions) -> OpenFile:
    """Open a page of a book on which `batch` read no grid."""
    unread = page.unread
    assert unread
    picture = _picture(unread.source, unread.source.name, read_options)
    kind = NoPuzzleError if unread.code == NO_PUZZLE else UnreadableGridError
    error = kind(unread.cause, code=unread.code)
    saver = Saver(page.document.stem, page.document)
    return _preloaded(
        OpenFile(
            picture.name,
            saver,
            error,
            read_options,
            picture,
            unread.page_in_file,
            unread.page_in_book,
        )
    )


def open_typed(puzzle: Puzzle, read_options: ReadOptions) -> OpenFile:
    dictionary = None if puzzle.words else read_options.dictionary
    document = Document((puzzle,), None, dictionary, read_options.min_length, edited=True)
    return _preloaded(OpenFile("Typed grid", Saver("typed"), History(document)))


def on_picture_of(file: OpenFile, other: OpenFile) -> OpenFile:
    """Give a document whose picture is gone the copy of that picture that `other` has."""
    if file.picture or not other.picture or not file.fits:
        return file
    saver = Saver(stem_of(other.picture.name), file.saver.path, other.picture.upload)
    history = History(replace(file.document, source=other.picture.path))
    moved = replace(file, saver=saver, content=history, picture_problem=None)
    return replace(moved, picture=other.picture, number=other.number)


def _picture(source: Path | bytes, name: str, read_options: ReadOptions) -> Picture:
    pages = open_pages(source, read_options.password)
    pages.name = name
    return Picture(name, source, pages)


def _preloaded(file: OpenFile) -> OpenFile:
    """Solve the puzzles and decode the picture now, so that any error comes before it is shown."""
    file.has_encrypted_list = is_from_encrypted_file(file.read_options.words)
    if not file.unread:
        _ = file.document.solutions
    if file.picture:
        file.picture.preview(file.number)
    return file
