"""Finding a page's grids, in as many of its pixels as that takes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..solver.errors import UnreadableGridError
from ..solver.model.concerns import Concern, concern
from ..solver.records import record
from . import debug
from .grid.from_corners import place_grid
from .grid.grid import Grid
from .grid.search import Findings, find_grids
from .imaging.fine_print import fine_print
from .imaging.geometry import Array
from .imaging.pyramid import Pyramid
from .options import ReadOptions
from .source.page import Page
from .source.pages import Pages
from .source.window import Window

SMALL_PRINT = 13  # pixels of a capital, below which a sharper copy is worth its time
GOOD_PRINT = 24  # the same, that such a copy aims for
WORTH_ZOOMING = 1.25  # times
AS_GOOD = 0.8  # of the first reading's merit, from which the closer one is taken
LONG_PAGE = 3000  # pixels; most of such a page has nothing to do with its grid
SURROUNDINGS = 3  # grid sizes, within which its list lies
SCROLL_SURROUNDINGS = 1.5  # the same, in widths of a long page
UNREADABLE = {
    "blurred": ("the picture is blurred", "Take it again, in focus and in good light."),
    "too-small": ("its letters are too small", "Take a closer or larger picture."),
    "unknown-script": ("its script is not one that can be read", "Type the grid instead."),
    "too-large": ("it has too many rows or columns", "Read a part of it at a time."),
}


@record
class Located:
    pyramid: Pyramid
    grids: list[Grid]
    concerns: tuple[Concern, ...] = ()  # about the whole page


def locate(page: Page, pages: Pages, options: ReadOptions) -> Located:
    pyramid, found = _Search(page, pages, options).search()
    if options.debug:
        debug.check_folder(options.debug, [pages.path])
        debug.draw_grid_stages(options.debug, pyramid, found.grids)
    concerns = (unread_grid(code, is_alone=not found.grids) for code in found.unread[:1])
    return Located(pyramid, found.grids, tuple(concerns))


def unread_grid(code: str, is_alone: bool) -> Concern:
    """A concern of the page's other grids; with no other, it raises UnreadableGridError."""
    cause, advice = UNREADABLE[code]
    if is_alone:
        raise UnreadableGridError(f"There is a grid, but it cannot be read: {cause}.", advice, code)
    return concern("unread-grid", cause=cause)


def _merit(found: Findings) -> float:
    return sum(grid.merit for grid in found.grids)


class _Search:
    def __init__(self, page: Page, pages: Pages, options: ReadOptions) -> None:
        self._page, self._pages, self._options = page, pages, options
        self._is_pdf = pages.pdf_page(page.number) is not None
        whole = Window.of(page)
        self._window = whole.cropped(options.crop) if options.crop else whole

    def search(self) -> tuple[Pyramid, Findings]:
        """At the usual size; then closer, around small grids or around print too fine to tell."""
        window, options = self._window, self._options
        if options.corners:
            return self._placed(np.array(options.corners).view(complex))
        scale = self._possible(window, window.usual_scale)
        is_enough = not options.crop and self._page.scale < WORTH_ZOOMING * scale
        pyramid = self._pyramid(window, None if is_enough else scale)
        turn = None if options.rotate is None else options.rotate // 90
        found = find_grids(pyramid, turn, SMALL_PRINT * self._has_more(pyramid))
        if "too-large" not in found.unread and (closer := self._closer(pyramid, found)):
            better = find_grids(closer, turn)
            if _merit(better) >= AS_GOOD * _merit(found) and (better.grids or better.unread):
                return closer, better
        return pyramid, find_grids(pyramid, turn) if found.was_put_off else found

    def _has_more(self, pyramid: Pyramid) -> bool:
        return self._is_pdf or pyramid.scale > WORTH_ZOOMING

    def _closer(self, pyramid: Pyramid, found: Findings) -> Pyramid | None:
        grids = [] if found.was_put_off else found.grids
        is_long = max(pyramid.width, pyramid.height) > LONG_PAGE
        if not (self._has_more(pyramid) or (is_long and grids)):
            return None
        if grids:
            height = min(grid.letter_height for grid in grids)
            places = np.concatenate([grid.frames.centers for grid in grids])
            zoom = GOOD_PRINT / height if height < SMALL_PRINT else 1
        else:
            places = np.array(fine_print(pyramid)) if found.glimpsed is None else found.glimpsed
            zoom = 3
        if not len(places) or (zoom == 1 and not is_long):
            return None
        window = self._around(pyramid.in_document(places), SURROUNDINGS if grids else 1)
        scale = self._possible(window, min(pyramid.scale / zoom, window.usual_scale))
        is_better = scale * WORTH_ZOOMING < pyramid.scale or (is_long and window != self._window)
        return self._pyramid(window, scale) if is_better else None

    def _placed(self, corners: Array) -> tuple[Pyramid, Findings]:
        window = self._around(corners, SURROUNDINGS)
        if min(window.size) <= 0:
            window = self._window  # placing the grid will say that it lies outside
        pyramid = self._pyramid(window, self._possible(window, window.usual_scale))
        grid = place_grid(pyramid, pyramid.from_document(corners).tolist(), self._options.size)
        return pyramid, Findings([grid])

    def _around(self, places: Array, sizes: float) -> Window:
        whole, size = self._window, max(np.ptp(np.real(places)), np.ptp(np.imag(places)))
        margin = min(sizes * float(size), SCROLL_SURROUNDINGS * min(whole.size))
        return whole.around(places.tolist(), margin)

    def _possible(self, window: Window, scale: float) -> float:
        """A picture has no more than its pixels, and a PDF has as many as are asked for."""
        return max(scale, window.finest_scale, 0 if self._is_pdf else 1)

    def _pyramid(self, window: Window, scale: float | None) -> Pyramid:
        """Of the window at so many units per pixel; with None, of the page as it was given."""
        page, number = self._page, self._page.number
        if scale is not None:
            columns, rows = (max(1, round(side / scale)) for side in window.size)
            window = replace(
                window, right=window.left + columns * scale, bottom=window.top + rows * scale
            )
            page = replace(
                page, pixels=self._pages.part(number, window, (columns, rows)), scale=scale
            )
        pyramid = Pyramid.of(page, complex(window.left, window.top) / page.scale)
        if self._possible(window, page.scale / 2) * WORTH_ZOOMING > page.scale:
            return pyramid
        doubled = 2 * page.pixels.shape[1], 2 * page.pixels.shape[0]
        return replace(pyramid, doubled=lambda: self._pages.part(number, window, doubled))
