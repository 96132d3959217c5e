"""Which places of a lattice belong to the puzzle, and not to its title, list or border."""

from __future__ import annotations

import cv2
import numpy as np

from .arrays import Array, in_steps
from .lattice import extent, fit, largest_part
from .survey import Evidence

NEARLY_FULL = 0.93  # of a rectangle's places
OFF_LINE = 0.17  # row pitches between an edge row and where the other rows put it
_SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.float32)


def outline(evidence: Evidence) -> Array:
    """A mask of the puzzle's cells."""
    cells = largest_part(evidence.letterness > 0.5)
    while cells.any():
        before = cells
        cells = largest_part(cells & ~_hangers_on(cells, evidence))
        for _ in range(4):
            cells = np.rot90(_without_false_top_row(cells, evidence))
            evidence = evidence.turned()
        if np.array_equal(cells, before):
            return _filled(_without_fringe(cells), evidence)
    return cells


def _neighbours(cells: Array) -> Array:
    return cv2.filter2D(cells.astype(np.float32), -1, _SIDES, borderType=cv2.BORDER_CONSTANT)


def _hangers_on(cells: Array, evidence: Evidence) -> Array:
    """Loosely attached cells that are not plainly a lone letter."""
    neighbours = _neighbours(cells)
    doubtful = evidence.crowded | (np.isnan(evidence.anchors) & (evidence.letterness < 0.9))
    return (neighbours == 0) | ((neighbours == 1) & doubtful)


def _without_false_top_row(cells: Array, evidence: Evidence) -> Array:
    rows = np.flatnonzero(cells.any(axis=1))
    if len(rows) <= 3:
        return cells
    top, rest = rows[0], cells.copy()
    rest[top] = False
    anchored = ~np.isnan(evidence.anchors)
    if np.count_nonzero(rest & anchored) < 6:
        return cells

    tried = cells[top] | (rest[top + 1] & (anchored[top] | evidence.crowded[top]))
    plain = cells & ~evidence.crowded
    if plain[top][tried].mean() < 0.62 * plain[rest].mean():
        return rest
    if cells[top].sum() > 0.85 * rest[top + 1].sum():
        return cells
    row = cells & ~rest & anchored
    if not row.any():
        return rest if anchored[rest].mean() > 0.9 else cells
    frames = fit(np.where(rest, evidence.anchors, np.nan), row)
    offsets = in_steps(evidence.anchors[row] - frames.centers, frames.across, frames.down)
    return rest if np.median(np.abs(offsets.imag)) > OFF_LINE and rest.sum() > 30 else cells


def _without_fringe(cells: Array) -> Array:
    """A few letters outside a full rectangle are there by chance."""
    rows, columns = cells.sum(axis=1), cells.sum(axis=0)
    core = cells & np.outer(rows > 0.55 * rows.max(), columns > 0.55 * columns.max())
    if core.any() and core[extent(core)].mean() > NEARLY_FULL and core.sum() > 0.88 * cells.sum():
        inside = np.zeros_like(cells)
        inside[extent(core)] = True
        return cells & inside
    return cells


def _filled(cells: Array, evidence: Evidence) -> Array:
    """Ink among the letters is a letter, however badly it reads."""
    expected = (_neighbours(cells) >= 3) & (evidence.letterness > 0.03)
    if cells[extent(cells)].mean() > 0.85:
        inside = np.zeros_like(cells)
        inside[extent(cells)] = True
        if (cells | evidence.inked)[inside].mean() > 0.98:
            expected = inside
    return cells | (expected & evidence.inked)
