"""Which places of a lattice belong to the puzzle, and not to its title, list or border."""

from __future__ import annotations

import cv2
import numpy as np

from ..arrays import Array, in_steps
from .lattice import beside, extent, fit, largest_part
from .survey import Evidence

OFF_LINE = 0.17  # pitches between a row's letters and where the other rows put them
_SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.float32)


def outline(evidence: Evidence, square: bool) -> Array:
    """A mask of the puzzle's cells. A tray of dice is known to be `square`."""
    cells = largest_part(evidence.letterness > 0.5)
    while cells.any():
        before = cells
        cells = largest_part(cells & ~_hangers_on(cells, evidence), corners=False)
        for _ in range(4):
            cells = np.rot90(_without_false_top_row(cells, evidence, square))
            evidence = evidence.turned()
        if cells.any() and np.array_equal(cells, before):
            return _filled(_without_fringe(cells, evidence), evidence, square)
    return cells


def _neighbours(cells: Array) -> Array:
    return cv2.filter2D(cells.astype(np.float32), -1, _SIDES, borderType=cv2.BORDER_CONSTANT)


def _hangers_on(cells: Array, evidence: Evidence) -> Array:
    """Loosely attached cells that are not plainly a lone letter."""
    neighbours = _neighbours(cells)
    doubtful = evidence.crowded | (np.isnan(evidence.anchors) & (evidence.letterness < 0.9))
    return (neighbours == 0) | ((neighbours == 1) & doubtful)


def _without_false_top_row(cells: Array, evidence: Evidence, square: bool) -> Array:
    rows = np.flatnonzero(cells.any(axis=1))
    if len(rows) <= 3:
        return cells
    top, rest = rows[0], cells.copy()
    rest[top] = False
    run = evidence.shapes[top][cells[top]]
    if len(run) > 4 and max((np.diff(run) == way).mean() for way in (1, -1)) > 0.76:
        return rest  # the alphabet, which names the columns
    # A row that is as long as the next has that in its favour.
    is_full = cells[top].sum() > 0.85 * rest[top + 1].sum()
    oddities = _oddities(cells & ~rest, rest, evidence)
    if square and len(rows) > cells.any(axis=0).sum():
        top_worth, bottom_worth = (cells * evidence.letterness)[[top, rows[-1]]].sum(axis=1)
        return rest if top_worth < bottom_worth - 0.3 * (not oddities) else cells
    return rest if oddities > is_full else cells


def _oddities(part: Array, rest: Array, evidence: Evidence) -> int:
    """In how many ways a part is set unlike the rest."""
    anchored = ~np.isnan(evidence.anchors)
    own, others = part & anchored, rest & anchored
    if others.sum() < 6:
        return 0
    if not own.any():
        return int(anchored[rest].mean() > 0.9) + int(evidence.letterness[part].mean() < 0.9)
    frames = fit(np.where(rest, evidence.anchors, np.nan), own)
    offsets = in_steps(evidence.anchors[own] - frames.centers, frames.across, frames.down)
    size = np.percentile(evidence.sizes[own], 75)
    short, tall = np.percentile(evidence.sizes[others], (25, 75))  # they differ in lower case
    return (
        int(evidence.crowded[part].mean() > evidence.crowded[rest].mean() + 0.5)
        + int(others.sum() > 30 and np.median(np.abs(np.imag(offsets))) > OFF_LINE)
        + int(evidence.letterness[part].mean() < evidence.letterness[rest].mean() - 0.15)
        + int(own.sum() > 2 and not 0.8 * short < size < 1.33 * tall)
    )


def _without_fringe(cells: Array, evidence: Evidence) -> Array:
    """Letters outside a full rectangle are there by chance if few, barely attached or odd."""
    core = _core(cells)
    inside, outside = cells & core, cells & ~core
    if not outside.any() or inside.sum() < max(0.93 * core.sum(), outside.sum()):
        return cells
    # A round grid has a few cells outside its core too, but that core has empty corners.
    corners = (cells | evidence.inked)[extent(core)][np.ix_([0, -1], [0, -1])]
    few = outside.sum() < 0.12 * cells.sum() and corners.sum() > 1
    barely_attached = (beside(core) & cells).sum() < 0.15 * outside.sum()
    return inside if few or barely_attached or _oddities(outside, inside, evidence) else cells


def _core(cells: Array) -> Array:
    """The longest run of well-filled rows, crossed with that of columns."""
    counts = cells.sum(axis=1), cells.sum(axis=0)
    rows, columns = (
        largest_part(count[None] > 0.55 * np.percentile(count[count > 0], 75))[0]
        for count in counts
    )
    return np.outer(rows, columns)


def _filled(cells: Array, evidence: Evidence, square: bool) -> Array:
    """Among the letters there is a letter, however badly it reads: better flagged than lost."""
    inside = np.zeros_like(cells)
    inside[extent(cells)] = True
    anchored, neighbours = ~np.isnan(evidence.anchors), _neighbours(cells)
    if square:  # an empty place in a tray is a missing die
        return cells | (inside & evidence.inked & (evidence.letterness > 0.15))
    if cells[inside].mean() > 0.85 and (cells | evidence.inked)[inside].mean() > 0.98:
        return cells | (inside & (evidence.inked | (neighbours > 2)))

    # A shape has an outline, and bits of that read as letters too. They make no blob of their own.
    if anchored[cells].mean() > 0.9:
        cells = cells & (anchored | (neighbours == 4) | (evidence.letterness > 0.95))
    lone_blob = anchored & ~evidence.crowded & (neighbours >= 2)
    return cells | ((lone_blob | (neighbours == 4)) & evidence.inked & (evidence.letterness > 0.03))
