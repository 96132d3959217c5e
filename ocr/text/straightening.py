"""The page without its grids, turned and sheared so that the largest of them would stand square."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ...solver.records import record
from ..grid.grid import Grid
from ..imaging.geometry import Array, in_steps, pairs
from ..imaging.ink import View
from ..imaging.pyramid import LARGEST_ENLARGEMENT, Pyramid
from ..source.window import Window

GRID_LETTER = 22  # pixels that a grid's capitals would have
FINE_LETTER = 15  # the same for fine print, once it is known to be there
MOST_PIXELS = 4e6  # that a page is enlarged to, for its small print
NEAR = 1.5  # grid sizes; of a page too large for that, only so much around the grids is read
NEAR_FINE_PRINT = 0.3  # the same, around the grids and the print that is to be enlarged
CELL_REACH = 0.6  # pitches from its centre
SMALLEST_SIDE = 1250  # pixels, for the small list of a grid in large print


@record
class Placing:
    """Where a straightened page lies on another."""

    corner: complex = 0  # its top left
    right: complex = 1  # one of its pixels
    down: complex = 1j

    def of(self, point: complex) -> complex:
        return self.corner + point.real * self.right + point.imag * self.down

    def back(self, points: Array) -> Array:
        return in_steps(points - self.corner, np.array(self.right), np.array(self.down))


@record
class Straightened:
    grey: Array
    pyramid: Pyramid
    on_pyramid: Placing
    grids: Sequence[Grid] = ()

    @property
    def zoom(self) -> float:
        return 1 / abs(self.on_pyramid.right)

    @property
    def in_document(self) -> Placing:
        points = np.array([self.on_pyramid.of(point) for point in (0, 1, 1j)])
        corner, right, down = self.pyramid.in_document(points).tolist()
        return Placing(corner, right - corner, down - corner)

    def in_a_grid(self, point: complex) -> bool:
        """Whether it lies in a cell, or on the border around them."""
        where = self.on_pyramid.of(point)
        steps = (
            in_steps(where - g.frames.centers, g.frames.across, g.frames.down) for g in self.grids
        )
        return any(np.abs(pairs(own)).max(axis=1).min() < CELL_REACH for own in steps)

    def shows(self, *points: complex) -> bool:
        """Whether they all lie in the picture."""
        return bool(self.pyramid.contains(np.array([self.on_pyramid.of(p) for p in points])).all())


class FinePrint(NamedTuple):
    """Text to be enlarged. In pixels of the pyramid's page."""

    places: list[complex]
    height: float


def straighten(pyramid: Pyramid, grids: list[Grid], fine: FinePrint | None = None) -> Straightened:
    finest = pyramid.levels[0]
    if not grids:
        placing = Placing(0, 1 / finest.zoom, 1j / finest.zoom)
        return Straightened(View().of(finest.rgb), pyramid, placing)
    main = max(grids, key=lambda grid: len(grid.glyphs))
    window, zoom = _framing(pyramid, grids, fine)
    right, down = (
        np.exp(1j * np.angle(s.mean())) / zoom for s in (main.frames.across, main.frames.down)
    )
    outline = pairs(in_steps(np.array(window.corners), right, down))
    (left, top), (width, height) = outline.min(axis=0), np.ptp(outline, axis=0).astype(int) + 1
    corner = complex(left * right + top * down)

    level = pyramid.level_for(zoom)
    source = cv2.GaussianBlur(
        View().of(level.rgb), (3, 3), max(0.5 * level.zoom / zoom - 0.25, 0.25)
    )
    grey = cv2.warpAffine(
        source,
        level.matrix(corner + (right + down) / 2, right, down),
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=_paper(pyramid, main),
    )
    for grid in grids:
        paper = _paper(pyramid, grid)
        for cell in pairs(in_steps(grid.corners - corner, right, down)).astype(np.int32):
            cv2.fillConvexPoly(grey, cell, paper)
    return Straightened(grey, pyramid, Placing(corner, complex(right), complex(down)), grids)


def _framing(pyramid: Pyramid, grids: list[Grid], fine: FinePrint | None) -> tuple[Window, float]:
    """The part of the page to read, and the zoom."""
    wanted = max(
        GRID_LETTER / min(grid.letter_height for grid in grids),
        SMALLEST_SIDE / max(pyramid.width, pyramid.height),
        FINE_LETTER / fine.height if fine else 0,
    )
    wanted, window = min(wanted, LARGEST_ENLARGEMENT), Window(0, 0, pyramid.width, pyramid.height)
    if math.prod(window.size) * wanted**2 > MOST_PIXELS:
        centers = np.concatenate([grid.frames.centers for grid in grids])
        size = float(np.ptp(pairs(centers), axis=0).max())
        places, margin = (fine.places, NEAR_FINE_PRINT) if fine else ([], NEAR)
        window = window.around([*centers.tolist(), *places], margin * size)
    allowed = max(pyramid.levels[0].zoom, math.sqrt(MOST_PIXELS / math.prod(window.size)))
    return window, min(wanted, allowed)


def _paper(pyramid: Pyramid, grid: Grid) -> tuple[float]:
    return (float(np.median(View().of(grid.style.cut(pyramid, grid.frames[np.arange(4)])))),)
