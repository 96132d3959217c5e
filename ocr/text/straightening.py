"""The page without its grids, turned and sheared so that the largest of them would stand square."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array, in_steps, pairs
from ..grid.found import Grid
from ..source.ink import View
from ..source.pyramid import Pyramid

GRID_LETTER = 22  # pixels that a grid's capitals would have
SMALLEST_SIDE = 1250  # pixels, for the small list of a grid in large print


@dataclass(frozen=True)
class Straightened:
    grey: Array
    zoom: float
    grids: list[Array]  # the cell centres of each grid
    corner: complex  # where its top left lies on the pyramid
    right: complex  # one of its pixels, on the pyramid
    down: complex

    def on_source(self, point: complex) -> complex:
        return self.corner + point.real * self.right + point.imag * self.down


def straighten(pyramid: Pyramid, grids: list[Grid]) -> Straightened:
    finest = pyramid.levels[0]
    if not grids:
        return Straightened(
            View().of(finest.rgb), finest.zoom, [], 0, 1 / finest.zoom, 1j / finest.zoom
        )
    main = max(grids, key=lambda grid: len(grid.glyphs))
    wanted = GRID_LETTER / min(grid.letter_height for grid in grids)
    zoom = min(finest.zoom, max(wanted, SMALLEST_SIDE / max(pyramid.width, pyramid.height)))
    right, down = (
        np.exp(1j * np.angle(s.mean())) / zoom for s in (main.frames.across, main.frames.down)
    )
    outline = np.array([0, pyramid.width, 1j * pyramid.height, pyramid.width + 1j * pyramid.height])
    outline = pairs(in_steps(outline, right, down))
    (left, top), (width, height) = outline.min(axis=0), np.ptp(outline, axis=0).astype(int) + 1
    corner = complex(left * right + top * down)

    level = pyramid.level_for(zoom)
    source = cv2.GaussianBlur(View().of(level.rgb), (3, 3), 0.5 * level.zoom / zoom - 0.25)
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
    centers = [in_steps(grid.frames.centers - corner, right, down) for grid in grids]
    return Straightened(grey, zoom, centers, corner, complex(right), complex(down))


def _paper(pyramid: Pyramid, grid: Grid) -> tuple[float]:
    return (float(np.median(View().of(grid.style.cut(pyramid, grid.frames[np.arange(8)])))),)
