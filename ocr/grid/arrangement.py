"""Compare the grids of one page with each other, and put them in reading order."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import in_basis
from .folds import FOLD_REACH
from .grid import RECTANGULAR, Grid

WATERMARK_CONTRAST = 0.25  # as a share of the strongest grid's
THUMBNAIL = 0.4  # a board whose letters are this much smaller than another's only pictures a game
HALVES_ASPECT = 1.6  # two grids may be halves of one if together they are less oblong than this


def arrange_grids(grids: list[Grid]) -> list[Grid]:
    """Drop what only accompanies a real grid, sort the rest, and doubt the edges between them."""
    strongest = max((grid.style.contrast for grid in grids), default=0)
    grids = [grid for grid in grids if grid.style.contrast > WATERMARK_CONTRAST * strongest]
    tallest = max((grid.letter_height for grid in grids), default=0)
    grids = [
        grid
        for grid in grids
        if len(grid.glyphs) > SMALL_BOARD or grid.letter_height > THUMBNAIL * tallest
    ]
    grids = _in_reading_order([grid for grid in grids if not _is_set_like_list(grid)] or grids)
    return [_doubt_sides_that_may_go_on(grid, grids) for grid in grids]


def _is_set_like_list(grid: Grid) -> bool:
    is_flush_left = grid.cells[:, 0].mean() > RECTANGULAR and not grid.is_rectangular
    return grid.style.is_set_like_text or bool(is_flush_left)


def _in_reading_order(grids: list[Grid]) -> list[Grid]:
    if not grids:
        return []
    right, down = grids[0].frames.across.mean(), grids[0].frames.down.mean()
    upright = {grid: in_basis(grid.frames.centers, right, down) for grid in grids}
    remaining: list[Grid] = sorted(grids, key=lambda grid: float(np.imag(upright[grid]).min()))
    ordered: list[Grid] = []
    while remaining:
        middle = float(np.imag(upright[remaining[0]]).mean())
        row: list[Grid] = [grid for grid in remaining if np.imag(upright[grid]).min() <= middle]
        ordered += sorted(row, key=lambda grid: float(np.real(upright[grid]).min()))
        remaining = [grid for grid in remaining if grid not in row]
    return ordered


def _doubt_sides_that_may_go_on(grid: Grid, grids: list[Grid]) -> Grid:
    """Doubt each side that faces stray cells, or a grid that may be this one's other half.

    A pale pen, glare, or a fold that was not followed may lie between them.
    """
    sides = list(grid.doubtful_sides)
    for side, point in grid.lines_beyond:
        if not any(other.covers(np.array([point])).all() for other in grids):
            sides.append(side)
    rows, columns = grid.cells.shape
    across, down = grid.frames.across.mean(), grid.frames.down.mean()
    for other in (other for other in grids if other is not grid):
        offset = other.frames.centers.mean() - grid.frames.centers.mean()
        step = complex(in_basis(offset, across, down))
        other_rows, other_columns = other.cells.shape
        for distance, length, width, other_width, names in (
            (step.imag, rows + other_rows, columns, other_columns, ("top", "bottom")),
            (step.real, columns + other_columns, rows, other_rows, ("left", "right")),
        ):
            adjoins = abs(step) < length / 2 + FOLD_REACH and abs(step) - abs(distance) < 1
            if adjoins and width == other_width and length < HALVES_ASPECT * width:
                sides.append(names[distance > 0])
    return replace(grid, doubtful_sides=tuple(dict.fromkeys(sides)))
