"""Say what may be wrong with a grid as a whole: its edges, its gaps, or its being no puzzle."""

from __future__ import annotations

import numpy as np

from ...solver.model.concerns import Concern, concern
from ...solver.wording import name_position
from ..imaging.geometry import Array
from ..imaging.ink import connected_components
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from .glyphs import BLANK
from .grid import SIDES, Grid
from .lattice import Frames, fit_frames, padded
from .plausibility import rows_are_words
from .style import contrast_of

LETTER_RADIUS = 0.45  # capital heights from a letter's centre to its edge
GAP_WIDTH = 0.2  # the width that is sampled between two sites, as a share of a letter's


def grid_concerns(grid: Grid, pyramid: Pyramid) -> list[Concern]:
    concerns: list[Concern] = []
    if edges := _sides_cut_by_picture(grid, pyramid):
        concerns.append(concern("grid-cut-off", edges=" and ".join(edges)))
    elif grid.doubtful_sides:
        concerns.append(concern("doubtful-edge", edges=" and ".join(grid.doubtful_sides)))
    if grid.label_sides:
        concerns.append(concern("labels-dropped", edges=" and ".join(grid.label_sides)))
    if grid.covered.any():
        concerns.append(concern("covered"))
    if grid.has_stray_gaps and not grid.style.dice and not _gaps_are_spaces(grid, pyramid):
        row, column = np.argwhere(~grid.cells)[0].tolist()
        concerns.append(concern("gaps", place=name_position((row, column))))
    if rows_are_words(grid):
        concerns.append(concern("rows-are-words"))
    return concerns


def _gaps_are_spaces(grid: Grid, pyramid: Pyramid) -> bool:
    """Return whether each gap is one cell of blank paper, as between the words of a phrase."""
    gaps = ~grid.cells
    crops = grid.style.grey_crops(pyramid, _frames_with_margin(grid)[1:-1, 1:-1][gaps])
    is_blank = contrast_of(crops).max() < BLANK * grid.style.contrast
    _, stats = connected_components(gaps, diagonals=False)
    return bool(is_blank and stats[1:, -1].max() == 1)


def _frames_with_margin(grid: Grid) -> Frames:
    """Return the frames of all the grid's sites, and of one more line on each side."""
    points = np.full(grid.cells.shape, np.nan, complex)
    points[grid.cells] = grid.frames.centers
    return fit_frames(padded(points, 1))


def _sides_cut_by_picture(grid: Grid, pyramid: Pyramid) -> list[str]:
    """Return the sides where the picture's edge cuts the last line of letters, or the next."""
    frames, style = _frames_with_margin(grid), grid.style
    up, right = -frames.down * style.down, frames.across * style.across
    sides: list[str] = []
    for turn, (side, outwards) in enumerate(zip(SIDES, (up, right, -up, -right), strict=True)):
        next_line, last_line = np.rot90(frames.centers, turn)[:2, 1:-1]
        radius = np.rot90(outwards, turn)[1, 1:-1] * LETTER_RADIUS
        cuts_last = not pyramid.contains(last_line + radius).all()
        cuts_next = pyramid.contains(next_line - radius) & ~pyramid.contains(next_line + radius)
        if cuts_last or (
            cuts_next.mean() > 0.5 and _has_cut_letters(pyramid, grid, next_line, radius)
        ):
            sides.append(side)
    return sides


def _has_cut_letters(pyramid: Pyramid, grid: Grid, centers: Array, radius: Array) -> bool:
    """Return whether there is ink at these sites but not between them, unlike along a border."""
    inner = centers - radius / 2
    between = (inner[1:] + inner[:-1]) / 2
    step = radius[1:] / CAPITAL_HEIGHT
    darkest: list[Array] = []
    for points, width in ((inner[1:], 1.0), (between, GAP_WIDTH)):
        crops = pyramid.cut_squares(points, 1j * width * step, step / 3, CROP_SIDE)
        darkest.append(grid.style.mode.convert(crops).min(axis=(1, 2)).astype(float))
    return bool(np.median(darkest[1] - darkest[0]) > grid.style.contrast)
