"""Follow a grid across a fold, where its rows crowd together and their letters are squashed.

The code is written for a fold along the rows. A fold along the columns is its transpose.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..imaging.geometry import Array, in_basis
from ..imaging.ink import Blobs
from ..imaging.pyramid import Pyramid
from .lattice import SNAP_DISTANCE, Frames, extent, fit_frames, grow_lattice, padded, snap_to_blobs
from .sites import MARGIN, Sites, rectify, score_sites
from .style import GlyphStyle

JUMPS = np.arange(0.5, 2, 0.1)  # the distances, in rows, at which a grid may go on beyond a fold
JUMP_TOLERANCE = 0.17  # pitches that a blob may lie from where a jump lands
JUMP_SUPPORT = 0.6  # the share of the columns that must find a blob there
SKIPPING_STEP = 1.3  # a step that is this much longer than its neighbours has skipped a row
SQUEEZED_STEP = 0.87  # two steps that are this much shorter than usual cross a fold
LEAST_KEPT = 0.75  # the share of the sites near a fold that must still be cells
FOLD_REACH = 2  # rows on each side of a fold whose letters are measured one by one
SQUASH_RANGE = (0.65, 1.1)  # a letter's height there, over the height that its row's steps suggest
RULE_MARGIN = 0.15  # the share of a site's width, on each side, where a ruled line may be
STROKE_SHARE = 0.3  # of a letter's strongest edge
_SITE_SIDE = 32  # pixels of a site while its letter is measured


def follow_fold(
    pyramid: Pyramid, sites: Sites, blobs: Blobs, blob_size: float, style: GlyphStyle
) -> tuple[Sites, GlyphStyle]:
    """Return the sites and the style corrected for a fold, or unchanged if there is none."""
    cells = sites.cells
    known = np.where(cells, sites.anchors, np.nan)[extent(cells)]
    for axis in (0, 1):
        points = known.T if axis else known
        for _ in ("downwards", "upwards"):
            points = _jump_downwards(points, blobs, blob_size)[::-1]
        points = padded(_insert_skipped_rows(points), MARGIN)
        frames = fit_frames(points)
        near = _sites_near_fold(points, frames)
        if not near.any():
            continue
        frames = _fit_frames_to_letters(pyramid, points, frames, near, style, axis)
        if axis:
            points, near = points.T, near.T
            frames = Frames(frames.centers.T, frames.down.T, frames.across.T)
        folded = score_sites(pyramid, points, style.mode, frames)
        if folded.cells[near].mean() > LEAST_KEPT and folded.cells.sum() >= cells.sum():
            anchors = np.where(near, frames.centers, points)
            return replace(folded, anchors=anchors), replace(style, crease=axis)
    return sites, style


def _jump_downwards(points: Array, blobs: Blobs, blob_size: float) -> Array:
    """Add the rows below the lattice that line up with its columns, at whatever distance."""
    for _ in range(2 * FOLD_REACH):
        last_row = np.zeros(points.shape, bool)
        last_row[-1] = True
        edge = fit_frames(points, last_row)
        ahead = Frames(
            (edge.centers + JUMPS[:, None] * edge.down).ravel(),
            np.tile(edge.across, len(JUMPS)),
            np.tile(edge.down, len(JUMPS)),
        )
        found = snap_to_blobs(ahead, blob_size, blobs)
        found[np.isin(found, points)] = np.nan
        errors = np.abs(in_basis(found - ahead.centers, ahead.across, ahead.down))
        lands = (errors < JUMP_TOLERANCE).reshape(len(JUMPS), -1).mean(axis=1) > JUMP_SUPPORT
        if not lands.any():
            break
        row = found.reshape(len(JUMPS), -1)[lands.argmax()]
        points = grow_lattice(_insert_skipped_rows(np.vstack([points, row])), blob_size, blobs)
    return points


def _insert_skipped_rows(points: Array) -> Array:
    """Insert empty rows in long steps. Letters that touch the crease make no blobs of their own."""
    steps = _median(np.abs(np.diff(points, axis=0)))
    neighbours = np.pad(steps, 1, constant_values=np.nan)
    skipping = np.flatnonzero(steps > SKIPPING_STEP * np.fmax(neighbours[:-2], neighbours[2:]))
    return np.insert(points, skipping + 1, np.nan, axis=0)


def _sites_near_fold(points: Array, frames: Frames) -> Array:
    """Mark the sites around each column's shortest step, if most columns have a short one."""
    known, near = ~np.isnan(points), np.zeros(points.shape, bool)
    rows, columns = extent(known)
    centers = np.where(known, points, frames.centers)[rows, columns]
    steps = _smooth_along_rows(np.abs(np.diff(centers, axis=0)))
    usual = _smooth_along_rows(steps.T, reach=2 * FOLD_REACH).T
    ratios = (steps / usual)[1:-1]  # a short step at an edge leads to a border or a caption
    # A row that is merely out of line makes a long step beside the short one.
    pairs = (ratios[1:] + ratios[:-1]) / 2
    if len(pairs) > FOLD_REACH and np.median(pairs.min(axis=0)) < SQUEEZED_STEP:
        fold = _smooth_along_rows(ratios.argmin(axis=0)[None] + 1.5)
        near[rows, columns] = np.abs(np.arange(len(steps) + 1)[:, None] - fold) <= FOLD_REACH
    return near


def _fit_frames_to_letters(
    pyramid: Pyramid, points: Array, frames: Frames, near: Array, style: GlyphStyle, axis: int
) -> Frames:
    """Move and squash each frame near the fold to fit the upright strokes of its letter."""
    side = _SITE_SIDE
    frames = replace(frames, centers=np.where(near & ~np.isnan(points), points, frames.centers))
    grey = rectify(pyramid, frames, style.mode, side).astype(np.float32)
    edges = np.abs(np.gradient(grey, axis=1)) / (grey.mean(axis=1, keepdims=True) + 1)
    margin = round(side * max(0.5 - max(style.across, style.down) / 2, RULE_MARGIN))
    strokes = edges.reshape(len(grey), -1, side)[:, :, margin:-margin].max(axis=2)
    tops, bottoms = np.full((2, *near.shape), np.nan)  # in rows from each site's centre
    for row, column in np.argwhere(near).tolist():
        profile = strokes[(row - 1) * side : (row + 2) * side, column]
        inked = profile > STROKE_SHARE * profile[side : 2 * side].max()
        ends = np.flatnonzero(np.diff(inked, prepend=False, append=False)) / side - 1.5
        if len(ends):
            runs = ends.reshape(-1, 2)
            inside = np.minimum(runs[:, 1], SNAP_DISTANCE) - np.maximum(runs[:, 0], -SNAP_DISTANCE)
            tops[row, column], bottoms[row, column] = runs[inside.argmax()]
    tops, bottoms = (
        _points_below(frames.centers, np.nan_to_num(_smooth_along_rows(rows)))
        for rows in (tops, bottoms)
    )
    measured = np.abs(bottoms - tops) / (style.across if axis else style.down)
    steps = np.abs(_points_below(frames.centers, 0.5) - _points_below(frames.centers, -0.5))
    # Letters differ in width, so only their heights can show how much they are squashed.
    lengths = steps if axis else steps * np.clip(measured / steps, *SQUASH_RANGE)
    down = frames.down * np.where(near, lengths / np.abs(frames.down), 1)
    return Frames(np.where(near, (tops + bottoms) / 2, frames.centers), frames.across, down)


def _points_below(centers: Array, rows: Array | float) -> Array:
    """Return the points so many rows below each centre, interpolated as `rectify` does."""
    above, below = np.roll(centers, 1, axis=0), np.roll(centers, -1, axis=0)
    return centers + rows * np.where(np.less(rows, 0), centers - above, below - centers)


def _smooth_along_rows(values: Array, reach: int = 2) -> Array:
    """Replace each value by the median of it and its neighbours in the row."""
    wider = np.pad(values, ((0, 0), (reach, reach)), constant_values=np.nan)
    return _median(sliding_window_view(wider, 2 * reach + 1, axis=1))


def _median(values: Array) -> Array:
    """Return the median of the last axis, ignoring NaN. `np.nanmedian` warns if all are NaN."""
    counts = np.count_nonzero(~np.isnan(values), axis=-1, keepdims=True)
    return np.take_along_axis(np.sort(values), counts // 2, axis=-1)[..., 0]
