"""Check the outer lines of a grid: drop its labels, and doubt the sides of an oblong tray."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..imaging.geometry import Array
from .grid import SIDES, Grid
from .lattice import extent
from .plausibility import check_outline, digit_share, is_line_of_labels

_EDGES = dict(zip(SIDES, (np.s_[0], np.s_[:, -1], np.s_[-1], np.s_[:, 0]), strict=True))


def without_labels(grid: Grid) -> Grid:
    """Drop the outer lines that name the rows or columns. They may be set just like the cells."""
    texts, keep = np.array([list(row) for row in grid.rows]), grid.cells.copy()
    label_sides: list[str] = []
    for side, edge in _EDGES.items():
        if is_line_of_labels(line := "".join(texts[edge][grid.cells[edge]])):
            keep[edge] = False
            # Numbers beside a grid of letters cannot be its cells, so they need no mention.
            if digit_share(line) < 0.5 or digit_share("".join(grid.rows)) > 0.5:
                label_sides.append(side)
    return replace(_only(grid, keep), label_sides=tuple(label_sides))


def with_oblong_tray_doubted(grid: Grid) -> Grid:
    """Doubt the long sides of a tray that is not square, since it has probably lost a line."""
    rows, columns = grid.cells.shape
    if not grid.style.dice or rows == columns:
        return grid
    long_sides = ("left", "right") if rows > columns else ("top", "bottom")
    doubtful = (side for side in SIDES if side in long_sides or side in grid.doubtful_sides)
    return replace(grid, doubtful_sides=tuple(doubtful))


def _only(grid: Grid, keep: Array) -> Grid:
    if np.array_equal(keep, grid.cells):
        return grid
    check_outline(keep)
    kept = keep[grid.cells]
    return replace(
        grid,
        cells=keep[extent(keep)],
        frames=grid.frames[kept],
        anchors=grid.anchors[kept],
        glyphs=grid.glyphs[kept],
        covered=grid.covered[kept],
    )
