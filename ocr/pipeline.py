"""One page, from pixels to puzzles: find its grids, observe them and their text, then reconcile."""

from __future__ import annotations

from ..solver.model.puzzle import Puzzle
from .locate import locate
from .observe import observe, observe_text
from .options import ReadOptions
from .reconcile import lone_list, reconcile
from .source.page import Page
from .source.pages import Pages


def read_page(page: Page, pages: Pages, options: ReadOptions) -> list[Puzzle]:
    """The puzzles of one of the pages, in reading order; none when it has none.

    Raises UnreadableGridError when its only grids cannot be read.
    """
    located = locate(page, pages, options)
    if not located.grids:
        return []
    puzzles = reconcile(observe(located, page.number, options), options)
    return [options.applied_to(puzzle) for puzzle in puzzles]


def read_list_page(page: Page, options: ReadOptions) -> tuple[str, ...]:
    """The entries of a picture that holds a list and no grid, column by column."""
    return lone_list(observe_text(page, options))
