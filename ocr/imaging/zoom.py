"""Cut a window of a page from its file, at whatever resolution the reader needs."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..source.page import Page
from ..source.pages import Pages
from ..source.window import Window
from .geometry import Array
from .pyramid import WORTH_ZOOMING, Pyramid

LONG_PAGE_MARGIN = 1.5  # page widths that are kept around a grid in a scrolling screenshot


@dataclass(frozen=True, eq=False)
class ZoomablePage:
    """A page together with its file. A scale is in units of the document per pixel."""

    page: Page
    pages: Pages
    bounds: Window  # the whole page, or the part that the user cropped it to

    @staticmethod
    def of(page: Page, pages: Pages, crop: tuple[float, ...] | None) -> ZoomablePage:
        whole = Window.of(page)
        return ZoomablePage(page, pages, whole.cropped(crop) if crop else whole)

    def overview(self) -> Pyramid:
        """Return all of the page at the usual resolution."""
        scale = self.possible_scale(self.bounds, self.bounds.usual_scale)
        if self.bounds == Window.of(self.page) and self.page.scale < WORTH_ZOOMING * scale:
            return self._pyramid(self.page, self.bounds)  # the pixels at hand will do
        return self.zoomed(self.bounds, scale)

    def zoomed(self, window: Window, scale: float) -> Pyramid:
        """Return a window of the page at this scale, or as near to it as the file allows."""
        scale = self.possible_scale(window, scale)
        columns, rows = (max(1, round(side / scale)) for side in window.size)
        window = replace(
            window, right=window.left + columns * scale, bottom=window.top + rows * scale
        )
        pixels = self.pages.part(self.page.number, window, (columns, rows))
        return self._pyramid(replace(self.page, pixels=pixels, scale=scale), window)

    def window_around(self, points: Array, sizes: float) -> Window:
        """Return a window around some document points. Its margin is `sizes` times their span."""
        span = float(max(np.ptp(np.real(points)), np.ptp(np.imag(points))))
        margin = min(sizes * span, LONG_PAGE_MARGIN * min(self.bounds.size))
        return self.bounds.around(points.tolist(), margin)

    def has_more_pixels_than(self, pyramid: Pyramid) -> bool:
        return self._is_pdf or pyramid.scale > WORTH_ZOOMING

    def possible_scale(self, window: Window, scale: float) -> float:
        """Limit a scale by memory and by a picture's own pixels. A PDF renders at any scale."""
        return max(scale, window.finest_scale, 0 if self._is_pdf else 1)

    @property
    def _is_pdf(self) -> bool:
        return self.pages.pdf_page(self.page.number) is not None

    def _pyramid(self, page: Page, window: Window) -> Pyramid:
        pyramid = Pyramid.of(page, complex(window.left, window.top) / page.scale)
        if self.possible_scale(window, page.scale / 2) * WORTH_ZOOMING > page.scale:
            return pyramid
        doubled = 2 * page.pixels.shape[1], 2 * page.pixels.shape[0]
        return replace(
            pyramid, decode_doubled=partial(self.pages.part, page.number, window, doubled)
        )
