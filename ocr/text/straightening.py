"""Make a level copy of the page for its text: turned and sheared like its grid, with no grids."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..grid.grid import Grid
from ..imaging.geometry import Array, in_basis, to_xy
from ..imaging.ink import GrayscaleMode
from ..imaging.pyramid import LARGEST_ENLARGEMENT, Pyramid
from ..source.window import Window
from .direction import estimate_text_direction
from .runs import find_fine_print

GRID_LETTER = 22  # pixels that a grid's capitals have in the copy
FINE_LETTER = 15  # pixels that a list in very fine print is enlarged to
SMALLEST_SIDE = 1250  # pixels, for the small list of a grid in large print
MOST_PIXELS = 4e6  # that a page is enlarged to
NEAR_GRID = 1.5  # grid sizes; of a page that would be larger, only this much is read
NEAR_FINE_PRINT = 0.3  # grid sizes that are read around the grids and the fine print
CELL_RADIUS = 0.6  # pitches from a cell's centre, which takes in the grid's border


@dataclass(frozen=True)
class AffineMap:
    """The map from the pixels of a straightened page to another picture."""

    corner: complex = 0  # where its top left lies
    right: complex = 1  # the step to its next pixel
    down: complex = 1j

    def apply(self, point: complex) -> complex:
        return self.corner + point.real * self.right + point.imag * self.down

    def invert(self, points: Array) -> Array:
        return in_basis(points - self.corner, np.array(self.right), np.array(self.down))


@dataclass(frozen=True, eq=False)
class StraightPage:
    grey: Array
    pyramid: Pyramid
    to_pyramid: AffineMap
    grids: Sequence[Grid] = ()

    @property
    def zoom(self) -> float:
        return 1 / abs(self.to_pyramid.right)

    @property
    def to_document(self) -> AffineMap:
        points = np.array([self.to_pyramid.apply(point) for point in (0, 1, 1j)])
        corner, right, down = self.pyramid.to_document(points).tolist()
        return AffineMap(corner, right - corner, down - corner)

    def is_in_a_grid(self, point: complex) -> bool:
        where = self.to_pyramid.apply(point)
        frames = (grid.frames for grid in self.grids)
        offsets = (in_basis(where - own.centers, own.across, own.down) for own in frames)
        return any(np.abs(to_xy(own)).max(axis=1).min() < CELL_RADIUS for own in offsets)

    def shows(self, *points: complex) -> bool:
        """Return whether all the points lie inside the original picture."""
        on_pyramid = np.array([self.to_pyramid.apply(point) for point in points])
        return bool(self.pyramid.contains(on_pyramid).all())


def straighten(pyramid: Pyramid, grids: list[Grid]) -> StraightPage:
    """Return the page at a size that suits its grids' letters, or larger if it has fine print."""
    whole = Window(0, 0, pyramid.width, pyramid.height)
    if not grids:
        right = estimate_text_direction(pyramid) / pyramid.levels[0].zoom
        return _warp(pyramid, grids, whole, right, 1j * right)
    frames = max(grids, key=lambda grid: len(grid.glyphs)).frames
    right, down = (complex(np.exp(1j * np.angle(s.mean()))) for s in (frames.across, frames.down))
    centers: list[complex] = np.concatenate([grid.frames.centers for grid in grids]).tolist()
    size = float(np.ptp(to_xy(np.array(centers)), axis=0).max())

    def warped(wanted_zoom: float, points: list[complex], margin: float) -> StraightPage:
        zoom = min(wanted_zoom, LARGEST_ENLARGEMENT)
        is_too_large = math.prod(whole.size) * zoom**2 > MOST_PIXELS
        window = whole.around(points, margin * size) if is_too_large else whole
        zoom = min(
            zoom, max(pyramid.levels[0].zoom, math.sqrt(MOST_PIXELS / math.prod(window.size)))
        )
        return _warp(pyramid, grids, window, right / zoom, down / zoom)

    smallest_letter = min(grid.letter_height for grid in grids)
    page = warped(
        max(GRID_LETTER / smallest_letter, SMALLEST_SIDE / max(whole.size)), centers, NEAR_GRID
    )
    if len(boxes := find_fine_print(page.grey)):
        corners: list[complex] = (
            np.vstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]) @ [1, 1j]
        ).tolist()
        zoom = page.zoom * FINE_LETTER / float(np.median(boxes[:, 3]))
        return warped(zoom, [*centers, *map(page.to_pyramid.apply, corners)], NEAR_FINE_PRINT)
    return page


def _warp(
    pyramid: Pyramid, grids: list[Grid], window: Window, right: complex, down: complex
) -> StraightPage:
    """Resample a window with these pixel steps, and paint the grids over with their paper."""
    axes, zoom = (np.array(right), np.array(down)), 1 / abs(right)
    outline = to_xy(in_basis(np.array(window.corners), *axes))
    (left, top), (width, height) = outline.min(axis=0), np.ptp(outline, axis=0).astype(int) + 1
    corner = complex(left * right + top * down)
    level = pyramid.level_for(zoom)
    antialiasing = max(0.5 * level.zoom / zoom - 0.25, 0.25)
    source = cv2.GaussianBlur(GrayscaleMode().convert(level.rgb), (3, 3), antialiasing)
    papers = {grid: _paper_shade(pyramid, grid) for grid in grids}
    main = max(grids, key=lambda grid: len(grid.glyphs), default=None)
    grey = cv2.warpAffine(
        source,
        level.warp_matrix(corner + (right + down) / 2, right, down),
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=(papers[main] if main else float(np.median(source[::8, ::8])),),
    )
    for grid, paper in papers.items():
        for cell in to_xy(in_basis(grid.corners - corner, *axes)).astype(np.int32):
            cv2.fillConvexPoly(grey, cell, (paper,))
    return StraightPage(grey, pyramid, AffineMap(corner, right, down), grids)


def _paper_shade(pyramid: Pyramid, grid: Grid) -> float:
    crops = grid.style.colour_crops(pyramid, grid.frames[np.arange(4)])
    return float(np.median(GrayscaleMode().convert(crops)))
