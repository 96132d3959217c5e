"""A rectangular part of a page, and the resolution at which to read it."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ...solver.errors import UsageError
from .page import Page

DEFAULT_SIDE = 2000  # pixels along the longer side of a page
_DEFAULT_PIXELS = 3_500_000  # in all, for a page too long and narrow for the default side
_MAX_PIXELS = 13_000_000
_MAX_SIDE = 30_000  # pixels; OpenCV cannot resample a picture that is much longer


@dataclass(frozen=True, slots=True)
class Window:
    """A rectangle on a page, in document units (see `Page`). Points are written as x + yj."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def of(page: Page) -> Window:
        """Return the window that covers the whole page."""
        rows, columns = page.pixels.shape[:2]
        return Window(0, 0, columns * page.scale, rows * page.scale)

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top

    @property
    def corners(self) -> list[complex]:
        return [complex(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]

    @property
    def usual_scale(self) -> float:
        """The document units per pixel at which the window is read by default.

        A long, narrow page is scaled by its area, so that a scrolling screenshot stays legible.
        """
        by_area = math.sqrt(math.prod(self.size) / _DEFAULT_PIXELS)
        return max(min(max(self.size) / DEFAULT_SIDE, by_area), self.finest_scale)

    @property
    def finest_scale(self) -> float:
        """The document units per pixel at the highest resolution that memory allows."""
        return max(math.sqrt(math.prod(self.size) / _MAX_PIXELS), max(self.size) / _MAX_SIDE)

    def around(self, points: list[complex], margin: float) -> Window:
        """Return the points' bounding box, grown by `margin` and clipped to this window."""
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return Window(
            max(self.left, math.floor(min(xs) - margin)),
            max(self.top, math.floor(min(ys) - margin)),
            min(self.right, math.ceil(max(xs) + margin)),
            min(self.bottom, math.ceil(max(ys) + margin)),
        )

    def cropped(self, crop: tuple[float, ...]) -> Window:
        """Return the part of this window inside the user's crop: x, y, width and height."""
        x, y, width, height = crop
        part = self.around([complex(x, y), complex(x + width, y + height)], 0)
        if min(part.size) <= 0:
            limits = f"{self.right:.0f} x {self.bottom:.0f}"
            raise UsageError(f"The crop lies outside the picture. Give one within {limits}.")
        return part
