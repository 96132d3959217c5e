"""The library's `read` and `read_book`. Importing them does not load OpenCV."""

from __future__ import annotations

import inspect
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..solver.errors import NoPuzzleError, UnreadableGridError, UsageError
from ..solver.formats.word_list import as_words
from ..solver.languages import AUTO
from ..solver.model.puzzle import Mode, Puzzle
from .options import ReadOptions

if TYPE_CHECKING:
    from ..solver.drawing.original import Original
    from .source.pages import Source


@dataclass(frozen=True, slots=True)
class PuzzlePage:
    """One page of a book."""

    number: int  # from 1
    puzzles: list[Puzzle]
    picture: Original  # for `draw` and `save`
    problem: str | None = None  # why a grid that was seen could not be read


def read(
    source: Source,
    *,
    page: int | None = None,
    password: str | None = None,
    lang: str = AUTO,
    mode: Mode = "auto",
    words: Iterable[str] | None = None,
    game: str | None = None,
    diagonals: bool = True,
    wrap: bool = False,
    rotate: int | None = None,
    crop: Sequence[float] | None = None,
    corners: Sequence[float] | Sequence[Sequence[float]] | None = None,
    size: Sequence[int] | None = None,
    debug: str | os.PathLike[str] | None = None,
) -> list[Puzzle]:
    """The puzzles of one page of a path, an open file, bytes, a Pillow image or an RGB array.

    With no `page`, the first page that has a puzzle. `words` replaces the printed list.
    Raises NoPuzzleError when there is none.
    """
    keywords = {name: value for name, value in locals().items() if name != "source"}
    return first_puzzles(source, _options(keywords))


def read_book(
    source: Source, pages: Iterable[int] | None = None, **keywords: Any
) -> Iterator[PuzzlePage]:
    """Each page in turn, or those numbered in `pages`. The other keywords are those of `read`."""
    # These load OpenCV, NumPy and Pillow, which `--help` and typed puzzles do without.
    from .page_reading import read_page
    from .source.pages import open_pages

    options = _options(keywords)
    if isinstance(pages, int | str) or options.page is not None:
        raise UsageError("Give `pages` as page numbers, such as [3] or range(5, 85).")
    book = open_pages(source, options.password)
    for number in range(1, book.count + 1) if pages is None else pages:
        try:
            puzzles, problem = read_page(book.page(number), book, options), None
        except UnreadableGridError as error:
            puzzles, problem = [], str(error)
        yield PuzzlePage(number, puzzles, book.original(number), problem)


def first_puzzles(source: Source, options: ReadOptions) -> list[Puzzle]:
    """Return the puzzles of the page that the options name, or of the first page that has any."""
    from .page_reading import read_page
    from .source.pages import open_pages

    unreadable: UnreadableGridError | None = None
    pages = open_pages(source, options.password)
    for number in range(1, pages.count + 1) if options.page is None else [int(options.page)]:
        try:
            if puzzles := read_page(pages.page(number), pages, options):
                return puzzles
        except UnreadableGridError as error:
            unreadable = unreadable or error
    if unreadable:
        raise unreadable
    is_one_of_several = options.page is not None and pages.count > 1
    place = f"{pages.name}, page {options.page}" if is_one_of_several else pages.name
    cause = f"No puzzle found in {place}."
    if options.rotate is not None or options.crop is not None:
        raise NoPuzzleError(cause, "Check the rotation and the crop.", "no-puzzle-as-framed")
    advice = "Try a sharper picture of the whole grid, or place the grid by its corners."
    raise NoPuzzleError(cause, advice, "no-puzzle")


def _options(keywords: dict[str, Any]) -> ReadOptions:
    if unknown := keywords.keys() - inspect.signature(read).parameters.keys():
        raise UsageError(f"There is no keyword {min(unknown)}. Give those that `read` takes.")
    for name, convert in (("words", as_words), ("debug", Path)):
        if keywords.get(name) is not None:
            keywords[name] = convert(keywords[name])
    return ReadOptions(**keywords)
