"""The list that a person gives in place of the printed one."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...ocr.options import ReadOptions
from ...ocr.source.pages import Pages, open_pages
from ...solver.errors import InputError, NoPuzzleError, UsageError
from ...solver.files import DecodedText
from ...solver.formats.word_list import WordList, as_words, parse_words
from ..terminal import console
from ..terminal.advice import code_page_note
from .content import content_of, name_of


def given_words(
    words: str | None, file: Path | None, page: int | None, read_options: ReadOptions
) -> tuple[str, ...] | None:
    """Return the list that --words and --words-file give together, or None if neither is given."""
    if page is not None and file is None:
        raise UsageError("--list-page is a page of the --words-file. Give that too.")
    if words is None and file is None:
        return None
    typed = parse_words(words or "")
    if words is not None and not typed:
        raise UsageError('--words holds no word. Give a list such as "CAT, polar bear".')
    if file is None:
        return typed
    listed = words_in(file, read_options, page=page)
    for text in listed.texts:
        if isinstance(text, DecodedText) and text.code_page:
            console.note(code_page_note(name_of(file), text.code_page))
    return parse_words(words, *(listed.texts or ["\n".join(listed)])) if words else listed


def words_in(
    source: Path | bytes,
    read_options: ReadOptions,
    name: str | None = None,
    page: int | None = None,
) -> WordList:
    """Read the list in a text file, a picture, or one page of a file with several."""
    name = name or name_of(source)
    content = content_of(source, name, read_options)
    if isinstance(content, str):
        words = parse_words(content)
    else:
        pages = open_pages(content, read_options.password)
        if page is None and pages.count > 1:
            raise InputError(
                f"{name} has {pages.count} pages, and any of them may hold the list.",
                "Give a picture of that page alone.",
                "which-list-page",
            )
        words = as_words(_printed_list(pages, page or 1, read_options))
    if not words:
        raise InputError(f"{name} holds no word. Give a list with one word a line.")
    return words


def _printed_list(pages: Pages, number: int, read_options: ReadOptions) -> tuple[str, ...]:
    """Read the list on a page. If it also has a grid, the grid's rows are left out."""
    # A typed list must not load OpenCV.
    from ...ocr.page_reading import read_page
    from ...ocr.pipeline import read_list_page

    page, language = pages.page(number), ReadOptions(lang=read_options.lang)
    if pages.pdf_page(number) or pages.count > 1:
        with suppress(NoPuzzleError):
            if words := [word for p in read_page(page, pages, language) for word in p.words]:
                return tuple(words)
    return read_list_page(page, pages, language)
