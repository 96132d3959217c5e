"""A part of a page, and the size that it is best read at."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ...solver.errors import UsageError
from .page import Page

USUAL_SIDE = 2000  # pixels
_USUAL_PIXELS = 3_500_000  # which a long page gets in place of the usual side
_MOST_PIXELS = 13_000_000
_LONGEST_SIDE = 30_000  # pixels; OpenCV samples from nothing much longer


@dataclass(frozen=True, slots=True)
class Window:
    """In the document's units."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def of(page: Page) -> Window:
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
        """Units per pixel. A scrolling screenshot is not shrunk for being long."""
        by_area = math.sqrt(math.prod(self.size) / _USUAL_PIXELS)
        return max(min(max(self.size) / USUAL_SIDE, by_area), self.finest_scale)

    @property
    def finest_scale(self) -> float:
        """The fewest units per pixel that memory allows."""
        return max(math.sqrt(math.prod(self.size) / _MOST_PIXELS), max(self.size) / _LONGEST_SIDE)

    def around(self, points: list[complex], margin: float) -> Window:
        """The part of this window that is within `margin` of the points' box."""
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return Window(
            max(self.left, math.floor(min(xs) - margin)),
            max(self.top, math.floor(min(ys) - margin)),
            min(self.right, math.ceil(max(xs) + margin)),
            min(self.bottom, math.ceil(max(ys) + margin)),
        )

    def cropped(self, crop: tuple[float, ...]) -> Window:
        x, y, width, height = crop
        part = self.around([complex(x, y), complex(x + width, y + height)], 0)
        if min(part.size) <= 0:
            limits = f"{self.right:.0f} x {self.bottom:.0f}"
            raise UsageError(f"The crop lies outside the picture. Give one within {limits}.")
        return part
