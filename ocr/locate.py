"""Finding a page's grids, in as many of its pixels as that takes."""

from __future__ import annotations

from dataclasses import dataclass

from ..solver.errors import UnreadableGridError
from ..solver.model.concerns import Concern, concern
from . import debug
from .grid.by_hand import place_grid
from .grid.found import Grid
from .grid.search import Findings, find_grids
from .options import ReadOptions
from .source.page import Page
from .source.pages import Pages
from .source.pyramid import Pyramid

SMALL_PRINT = 11  # pixels of a capital, below which a sharper copy of the page is worth its time
SHARPER_SIDE = 4000  # pixels
UNREADABLE = {
    "blurred": ("the picture is blurred", "Take it again, in focus and in good light."),
    "too-small": ("its letters are too small", "Take a closer or larger picture."),
    "unknown-script": ("its script is not one that can be read", "Type the grid instead."),
    "too-large": ("it has too many rows or columns", "Read a part of it at a time."),
}


@dataclass(frozen=True)
class Located:
    pyramid: Pyramid
    grids: list[Grid]
    concerns: tuple[Concern, ...] = ()  # about the whole page


def locate(page: Page, pages: Pages, options: ReadOptions) -> Located:
    pyramid, found = _search(page, pages, options)
    if options.debug:
        debug.draw_grid_stages(options.debug, pyramid, found.grids)
    if not found.unread:
        return Located(pyramid, found.grids)
    cause, advice = UNREADABLE[found.unread[0]]
    if not found.grids:
        sentence = f"There is a grid, but it cannot be read: {cause}."
        raise UnreadableGridError(sentence, advice, found.unread[0])
    return Located(pyramid, found.grids, (concern("unread-grid", cause=cause),))


def _search(page: Page, pages: Pages, options: ReadOptions) -> tuple[Pyramid, Findings]:
    pyramid = Pyramid.of(page, options.crop)
    if options.corners:
        xs, ys = options.corners[::2], options.corners[1::2]
        corners = [
            complex(x, y) / pyramid.scale - pyramid.origin for x, y in zip(xs, ys, strict=True)
        ]
        return pyramid, Findings([place_grid(pyramid, corners, options.size)])
    turn = None if options.rotate is None else options.rotate // 90
    found = find_grids(pyramid, turn)
    grids = found.grids
    # Most pages of a book that seem to have no grid have none, and must not cost double.
    wanted = any(grid.letter_height < SMALL_PRINT for grid in grids) if grids else pages.count == 1
    if wanted and (pages.is_pdf or page.scale > 1.3):
        sharper = Pyramid.of(pages.page(page.number, SHARPER_SIDE), options.crop)
        if len((better := find_grids(sharper, turn)).grids) >= len(grids):
            return sharper, better
    return pyramid, found
