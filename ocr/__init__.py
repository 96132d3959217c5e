"""Picture to puzzles."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..solver.errors import NoPuzzleError, UsageError
from ..solver.formats.word_list import parse_words
from ..solver.model.puzzle import Mode, Puzzle
from ..solver.model.words import tidy_words
from .options import ReadOptions

if TYPE_CHECKING:
    from .source.pages import Source

__all__ = ["read"]


def read(
    source: Source,
    *,
    page: int | None = None,
    password: str | None = None,
    lang: str = "en",
    mode: Mode = "auto",
    words: Iterable[str] | None = None,
    rotate: int | None = None,
    crop: tuple[float, float, float, float] | None = None,
    debug: str | os.PathLike[str] | None = None,
) -> list[Puzzle]:
    """The puzzles of one page of a path, a file's bytes, a Pillow image or an RGB array.

    With no `page`, the first page that has a puzzle. `words` replaces the printed list.
    Raises NoPuzzleError when there is none.
    """
    # Late, as OpenCV is slow to import and a typed grid has no use for it.
    from .pipeline import read_page
    from .source.pages import open_pages

    if rotate not in (None, 0, 90, 180, 270):
        raise UsageError(f"Cannot rotate by {rotate}. Give 0, 90, 180 or 270.")
    if words is not None:
        words = parse_words(words) if isinstance(words, str) else tidy_words(words)
    options = ReadOptions(lang, mode, words, rotate, crop, None if debug is None else Path(debug))
    with open_pages(source, password) as pages:
        for number in range(1, pages.count + 1) if page is None else [page]:
            if puzzles := read_page(pages.page(number), pages, options):
                return puzzles
        where = pages.name if page is None or pages.count == 1 else f"{pages.name}, page {page}"
    overrides = [
        name for name, value in (("--rotate", rotate), ("--crop", crop)) if value is not None
    ]
    if overrides:
        raise NoPuzzleError(f"No puzzle found in {where}. Check {' and '.join(overrides)}.")
    raise NoPuzzleError(
        f"No puzzle found in {where}. Try a sharper picture of the whole grid, or --crop to it."
    )
