"""Drop the outer lines of a grid that look like cells and are none: labels, and sides of dice."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..imaging.geometry import Array
from .glyphs import UNCLEAR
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


def without_sides_of_dice(grid: Grid) -> Grid:
    """Make a tray square if its one extra line is illegible, as the sides of the front dice are.

    Any other oblong tray has probably lost a line, so its long sides are doubted.
    """
    rows, columns = grid.cells.shape
    if not grid.style.dice or rows == columns:
        return grid
    legibility, keep = np.zeros(grid.cells.shape), grid.cells.copy()
    legibility[grid.cells] = grid.glyphs.legibility * grid.glyphs.in_known_script
    ends = ("top", "bottom") if rows > columns else ("left", "right")
    worst = min((_EDGES[side] for side in ends), key=lambda edge: legibility[edge].mean())
    if abs(rows - columns) == 1 and legibility[worst].mean() < UNCLEAR:
        keep[worst] = False
        return _only(grid, keep)
    doubtful = (side for side in SIDES if side not in ends or side in grid.doubtful_sides)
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
