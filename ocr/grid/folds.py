"""Following a grid across a fold, where rows crowd together and their letters are squashed.

Everything is written for a fold along the rows. One along the columns is its transpose.
"""

from __future__ import annotations

from dataclasses import astuple, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..imaging.geometry import Array, in_steps
from ..imaging.ink import Blobs
from ..imaging.pyramid import Pyramid
from .glyphs import Print
from .grid import Grid
from .lattice import REACH, Frames, extent, fit, grow, snap
from .sites import Places, look, seen_through, with_margin

LEAPS = np.arange(0.5, 2, 0.1)  # rows from an edge at which the grid may go on
LANDED = 0.6  # of the columns, that must find a blob there
ON_THE_SPOT = 0.17  # pitches from its place that such a blob may lie
LOST_ROW = 1.3  # of the steps beside it: a step that may have passed over a row
SQUEEZED = 0.87  # of the usual length of two steps
KEPT = 0.9  # of the places near a fold, that must be cells
NEAR = 2  # rows on each side of a fold whose letters are measured one by one
SQUASHED = (0.65, 1.1)  # the least and most of a letter's height, over what its steps suggest
CLEAR_OF_RULES = 0.15  # of a place's width on each side
INK = 0.3  # of a letter's strongest edge
HALVES = 1.6  # times as long as wide that two grids together are, if they may be one
_SIDE = 32  # pixels of a place, for measuring


def follow_fold(
    pyramid: Pyramid, places: Places, blobs: Blobs, size: float, style: Print
) -> tuple[Places, Print]:
    """Unchanged unless there is a fold. `size` is that of the usual blob, in pitches."""
    cells = places.cells
    known = np.where(cells, places.anchors, np.nan)[extent(cells)]
    for axis in (0, 1):
        points = known.T if axis else known
        for _ in range(2):
            points = _leap(points, blobs, size)[::-1]
        points = with_margin(_with_lost_rows(points))
        frames = fit(points)
        near = _near_fold(points, frames)
        if not near.any():
            continue
        frames = _onto_letters(pyramid, points, frames, near, style, axis)
        if axis:
            points, near = points.T, near.T
            frames = Frames(frames.centers.T, frames.down.T, frames.across.T)
        seen = look(pyramid, points, style.view, frames)
        if seen.cells[near].mean() > KEPT:
            anchors = np.where(near, frames.centers, points)
            return replace(seen, anchors=anchors), replace(style, crease=axis)
    return places, style


def with_doubt_towards(grid: Grid, others: list[Grid]) -> Grid:
    """Two flat grids that all but join up may be one, with a fold that was not followed.

    So may a grid and a line of cells that is no other's, with a pale pen or glare between them.
    """
    rows, columns = grid.cells.shape
    middle, across, down = (p.mean() for p in astuple(grid.frames))
    sides = list(grid.doubtful_sides)
    for side, point in grid.lines_beyond:
        if not any(other.covers(np.array([point])).all() for other in others):
            sides.append(side)
    for other in (other for other in others if other is not grid):
        step = complex(in_steps(other.frames.centers.mean() - middle, across, down))
        more_rows, more_columns = other.cells.shape
        for apart, length, width, other_width, names in (
            (step.imag, rows + more_rows, columns, more_columns, ("top", "bottom")),
            (step.real, columns + more_columns, rows, more_rows, ("left", "right")),
        ):
            is_close = abs(step) < length / 2 + NEAR and abs(apart) > length / 2 - NEAR
            if is_close and width == other_width and length < HALVES * width:
                sides.append(names[apart > 0])
    return replace(grid, doubtful_sides=tuple(dict.fromkeys(sides)))


def _leap(points: Array, blobs: Blobs, size: float) -> Array:
    """With the rows below that line up with its columns, at whatever distance."""
    for _ in range(2 * NEAR):
        edge = fit(points)[-1]
        ahead = Frames(
            (edge.centers + LEAPS[:, None] * edge.down).ravel(),
            *(np.tile(step, len(LEAPS)) for step in (edge.across, edge.down)),
        )
        found = snap(ahead, size, blobs)
        found[np.isin(found, points)] = np.nan
        misses = np.abs(in_steps(found - ahead.centers, ahead.across, ahead.down))
        landed = (misses < ON_THE_SPOT).reshape(len(LEAPS), -1).mean(axis=1) > LANDED
        if not landed.any():
            break
        row = found.reshape(len(LEAPS), -1)[landed.argmax()]
        points = grow(_with_lost_rows(np.vstack([points, row])), size, blobs)
    return points


def _with_lost_rows(points: Array) -> Array:
    """Letters that touch the crease make no blobs, so a lattice may step over their row."""
    steps = _median(np.abs(np.diff(points, axis=0)))
    beside = np.pad(steps, 1, constant_values=np.nan)
    lost = np.flatnonzero(steps > LOST_ROW * np.fmax(beside[:-2], beside[2:]))
    return np.insert(points, lost + 1, np.nan, axis=0)


def _near_fold(points: Array, frames: Frames) -> Array:
    """In each column, the places round its shortest step, if most columns have a short one."""
    known, near = ~np.isnan(points), np.zeros(points.shape, bool)
    rows, columns = extent(known)
    steps = np.abs(np.diff(np.where(known, points, frames.centers)[rows, columns], axis=0))
    steps = _along_rows(steps)
    usual = _along_rows(steps.T, reach=2 * NEAR).T
    ratios = (steps / usual)[1:-1]  # a short step at an edge is to a border or a caption
    # One row that is merely out of line makes a long step beside the short one.
    pairs = (ratios[1:] + ratios[:-1]) / 2
    if len(pairs) > NEAR and np.median(pairs.min(axis=0)) < SQUEEZED:
        fold = _along_rows(ratios.argmin(axis=0)[None] + 1.5)
        near[rows, columns] = np.abs(np.arange(len(steps) + 1)[:, None] - fold) <= NEAR
    return near


def _onto_letters(
    pyramid: Pyramid, points: Array, frames: Frames, near: Array, style: Print, axis: int
) -> Frames:
    """Each frame near the fold, moved and squashed to fit the upright strokes of its letter."""
    frames = replace(frames, centers=np.where(near & ~np.isnan(points), points, frames.centers))
    grey = seen_through(pyramid, frames, style.view, _SIDE).astype(np.float32)
    edges = np.abs(np.gradient(grey, axis=1)) / (grey.mean(axis=1, keepdims=True) + 1)
    margin = round(_SIDE * max(0.5 - max(style.across, style.down) / 2, CLEAR_OF_RULES))
    strokes = edges.reshape(len(grey), -1, _SIDE)[:, :, margin:-margin].max(axis=2)
    tops, bottoms = np.full((2, *near.shape), np.nan)
    for row, column in np.argwhere(near).tolist():
        profile = strokes[(row - 1) * _SIDE : (row + 2) * _SIDE, column]
        inked = profile > INK * profile[_SIDE : 2 * _SIDE].max()
        ends = np.flatnonzero(np.diff(inked, prepend=False, append=False)) / _SIDE - 1.5
        if len(ends):
            runs = ends.reshape(-1, 2)
            inside = np.minimum(runs[:, 1], REACH) - np.maximum(runs[:, 0], -REACH)
            tops[row, column], bottoms[row, column] = runs[inside.argmax()]
    # The warp is linear between centres, so these shares of a step are read off the same way.
    tops, bottoms = (_at(frames.centers, np.nan_to_num(_along_rows(v))) for v in (tops, bottoms))
    middles = (tops + bottoms) / 2
    own = np.abs(bottoms - tops) / (style.across if axis else style.down)
    steps = np.abs(_at(frames.centers, 0.5) - _at(frames.centers, -0.5))
    lengths = steps if axis else steps * np.clip(own / steps, *SQUASHED)  # widths vary by letter
    down = frames.down * np.where(near, lengths / np.abs(frames.down), 1)
    return Frames(np.where(near, middles, frames.centers), frames.across, down)


def _at(centers: Array, rows: Array | float) -> Array:
    """The points that many rows below each centre."""
    above, below = np.roll(centers, 1, axis=0), np.roll(centers, -1, axis=0)
    return centers + rows * np.where(np.less(rows, 0), centers - above, below - centers)


def _along_rows(values: Array, reach: int = 2) -> Array:
    """Each value's median with its neighbours in the row."""
    padded = np.pad(values, ((0, 0), (reach, reach)), constant_values=np.nan)
    return _median(sliding_window_view(padded, 2 * reach + 1, axis=1))


def _median(values: Array) -> Array:
    """Along the last axis, of what is not NaN. NumPy's own warns where there is nothing."""
    counts = np.count_nonzero(~np.isnan(values), axis=-1, keepdims=True)
    return np.take_along_axis(np.sort(values), counts // 2, axis=-1)[..., 0]
