"""What may be wrong with the extent of a grid."""

from __future__ import annotations

import numpy as np

from ...solver.model.concerns import Concern, concern
from ...solver.wording import name_position
from ..imaging.geometry import Array
from ..imaging.ink import components
from ..imaging.pyramid import Pyramid
from .glyphs import BLANK, contrast_of
from .grid import Grid
from .lattice import Frames, fit
from .outline import SIDES
from .plausibility import rows_are_words
from .sites import with_margin

TOUCHING = 0.45  # capital heights from a letter's centre to its edge
GAP_WIDTH = 0.2  # of a letter's width, that is looked at between two places


def grid_concerns(grid: Grid, pyramid: Pyramid) -> list[Concern]:
    concerns: list[Concern] = []
    if edges := _cut_edges(grid, pyramid):
        concerns.append(concern("grid-cut-off", edges=" and ".join(edges)))
    elif grid.doubtful_sides:
        concerns.append(concern("doubtful-edge", edges=" and ".join(grid.doubtful_sides)))
    if grid.covered.any():
        concerns.append(concern("covered"))
    if grid.has_stray_gaps and not grid.style.dice and not _gaps_are_spaces(grid, pyramid):
        row, column = np.argwhere(~grid.cells)[0].tolist()
        concerns.append(concern("gaps", place=name_position((row, column))))
    if rows_are_words(grid):
        concerns.append(concern("rows-are-words"))
    return concerns


def _gaps_are_spaces(grid: Grid, pyramid: Pyramid) -> bool:
    """Single cells of blank paper, as between the words of a phrase."""
    gaps = ~grid.cells
    crops = grid.style.view.of(grid.style.cut(pyramid, _lattice(grid)[1:-1, 1:-1][gaps]))
    is_blank = contrast_of(crops).max() < BLANK * grid.style.contrast
    return bool(is_blank and components(gaps, corners=False)[1][1:, -1].max() == 1)


def _lattice(grid: Grid) -> Frames:
    """Of every place, with one more on each side."""
    points = np.full(grid.cells.shape, np.nan, complex)
    points[grid.cells] = grid.frames.centers
    return fit(with_margin(points, 1))


def _cut_edges(grid: Grid, pyramid: Pyramid) -> list[str]:
    """The sides where the frame runs through letters: the last ones read, or the next."""
    frames, style, edges = _lattice(grid), grid.style, list[str]()
    up, right = -frames.down * style.down, frames.across * style.across
    for turn, (side, outwards) in enumerate(zip(SIDES, (up, right, -up, -right), strict=True)):
        centers, reach = (
            np.rot90(a, turn)[:2, 1:-1] for a in (frames.centers, outwards * TOUCHING)
        )
        touches = not pyramid.contains((centers + reach)[1]).all()
        sliced = pyramid.contains((centers - reach)[0]) & ~pyramid.contains((centers + reach)[0])
        if touches or (sliced.mean() > 0.5 and _has_slivers(pyramid, grid, centers[0], reach[0])):
            edges.append(side)
    return edges


def _has_slivers(pyramid: Pyramid, grid: Grid, centers: Array, reach: Array) -> bool:
    """Whether there is ink at most of these places and none between them, as a border has."""
    inner = centers - reach / 2
    between = (inner[1:] + inner[:-1]) / 2
    depths: list[Array] = []
    for spots, width in ((inner[1:], 1.0), (between, GAP_WIDTH)):
        crops = grid.style.view.of(pyramid.cut(spots, 1j * width * reach[1:], reach[1:] / 3))
        depths.append(crops.min(axis=(1, 2)).astype(float))
    return bool(np.median(depths[1] - depths[0]) > grid.style.contrast)
