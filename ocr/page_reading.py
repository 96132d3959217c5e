"""Read one page of a file: from a PDF's own text or from its pixels, with its neighbours' lists."""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace
from functools import partial

from ..solver.errors import UnreadableGridError
from ..solver.model.puzzle import Puzzle
from .neighbouring_lists import NeighbouringLists, Neighbours
from .options import ReadOptions
from .pdf_text.puzzles import merge_with_text_layer, puzzles_in_text_layer, text_layer_of
from .pipeline import read_pixels
from .source.page import Page
from .source.pages import Pages
from .source.window import Window

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageReading:
    puzzles: list[Puzzle]
    lacked_a_list: bool  # or a part of one, so that the result depends on the neighbouring pages
    lists_from: tuple[int, ...]  # the offsets, 1 or -1, of the pages that supplied a list
    is_all_text: bool  # it came from a PDF's text alone, so no picture on the page matters


def read_page(page: Page, pages: Pages, options: ReadOptions) -> list[Puzzle]:
    """Return the puzzles of one of the pages, in reading order, or none if it has no grid.

    Raises UnreadableGridError if it has grids and none of them can be read.
    """

    def neighbour(offset: int) -> tuple[Pages, int]:
        return pages, page.number + offset

    offsets = (offset for offset in (1, -1) if 1 <= page.number + offset <= pages.count)
    neighbours = {offset: partial(neighbour, offset) for offset in offsets}
    return read_page_with_neighbours(page, pages, neighbours, options).puzzles


def read_page_with_neighbours(
    page: Page, pages: Pages, neighbours: Neighbours, options: ReadOptions
) -> PageReading:
    """Read a page of a book whose neighbouring pages may lie in other files."""
    lists = NeighbouringLists(page, neighbours, options)
    layer = text_layer_of(page, pages, options)
    text_puzzles = lists.complete(puzzles_in_text_layer(layer, options)) if layer else []
    # A block of letters with no list may be no puzzle, which only the grid search can tell.
    certain_puzzles = [
        puzzle for puzzle in text_puzzles if lists.needs_no_list(puzzle, len(text_puzzles))
    ]
    is_all_text = bool(
        layer and layer.is_whole and certain_puzzles and certain_puzzles == text_puzzles
    )
    log.debug("Page %d is read from its %s", page.number, "text" if is_all_text else "pixels")
    puzzles = text_puzzles
    if not is_all_text:
        try:
            puzzles = read_pixels(page, pages, options)
        except UnreadableGridError:
            if not certain_puzzles:
                raise
            puzzles = []
        if layer:
            puzzles = merge_with_text_layer(layer, puzzles, certain_puzzles, options)
        puzzles = lists.complete(puzzles)
    puzzles = [replace(options.applied_to(p), page_size=Window.of(page).size) for p in puzzles]
    return PageReading(puzzles, lists.needed_neighbours, lists.page_offsets, is_all_text)
