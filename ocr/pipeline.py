"""One page to its puzzles: from its text layer or its pixels, and with a list from next door."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..solver.errors import UnreadableGridError
from ..solver.model.puzzle import Puzzle
from ..solver.records import record
from .layered import corrected_by, layer_of, puzzles_of
from .locate import locate
from .options import ReadOptions
from .recognition import observe, observe_text
from .source.page import Page
from .source.pages import Pages

if TYPE_CHECKING:
    from .neighbouring_lists import Neighbours


@record
class PageReading:
    puzzles: list[Puzzle]
    lacked_a_list: bool  # so that it depends on the neighbouring pages
    lists_from: tuple[int, ...]  # the steps to those that had one for it
    is_all_text: bool  # so that no picture on it matters


def read_page(page: Page, pages: Pages, options: ReadOptions) -> list[Puzzle]:
    """The puzzles of one of the pages, in reading order; none when it has none.

    Raises UnreadableGridError when its only grids cannot be read.
    """

    def beside(step: int) -> tuple[Pages, int]:
        return pages, page.number + step

    steps = (step for step in (1, -1) if 1 <= page.number + step <= pages.count)
    return read_among(page, pages, {step: partial(beside, step) for step in steps}, options).puzzles


def read_among(
    page: Page, pages: Pages, neighbours: Neighbours, options: ReadOptions
) -> PageReading:
    """As `read_page`, for a book whose pages may lie in several files."""
    layer = layer_of(page, pages, options)
    puzzles = [] if layer else _from_pixels(page, pages, options)
    from .neighbouring_lists import FacingLists  # what it needs has loaded while Tesseract read

    facing, is_all_text = FacingLists(page, neighbours, options), False
    if layer:
        exact = facing.complete(puzzles_of(layer, options))
        # A block of letters with no list may be no puzzle, which only the grid search can tell.
        proven = [puzzle for puzzle in exact if facing.is_accounted_for(puzzle, len(exact))]
        if is_all_text := bool(layer.is_whole and proven and proven == exact):
            puzzles = exact
        else:
            try:
                puzzles = _from_pixels(page, pages, options)
            except UnreadableGridError:
                if not proven:
                    raise
            puzzles = corrected_by(layer, puzzles, proven, options)
    if not is_all_text:
        puzzles = facing.complete(puzzles)
    puzzles = list(map(options.applied_to, puzzles))
    return PageReading(puzzles, facing.was_asked, facing.steps, is_all_text)


def _from_pixels(page: Page, pages: Pages, options: ReadOptions) -> list[Puzzle]:
    located = locate(page, pages, options)
    if not located.grids:
        return []
    seen = observe(located, page.number, options)
    from .reconcile import reconcile  # it loads while Tesseract reads

    puzzles = reconcile(seen, options)
    if not any(puzzle.words for puzzle in puzzles) and (fine := seen.text.fine_print()):
        return reconcile(observe(located, page.number, options, fine), options)
    return puzzles


def read_list_page(page: Page, options: ReadOptions) -> tuple[str, ...]:
    """The entries of a picture that holds a list and no grid, column by column."""
    from .reconcile import lone_list

    return lone_list(observe_text(page, options))
