"""Fit and grow a lattice. A lattice is a 2-D array of points, with NaN where none is known.

Each site is predicted from the points near it alone. That follows perspective and the curl of a
page without any model of the page.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from ..imaging.geometry import EPSILON, Array, cross, in_basis
from ..imaging.ink import Blobs, connected_components

LARGEST_SIDE = 110  # cells
SNAP_DISTANCE = 0.33  # pitches that a blob may lie from its predicted site
SIZE_RANGE = (0.55, 1.75)  # the sizes of a lattice's blobs, as shares of the median
SIDE_FACE_SHARE = 0.4  # solid blobs in the lines between dice, per solid blob in the dice's lines
SAMPLE_SIZE = 24  # cells that are enough to judge a lattice's print
_STRAY_LINES = 4  # that a lattice may take in from a title or a list
_FIT_WEIGHTS = np.exp(-np.abs(np.arange(-7.0, 8.0)))  # by distance in cells


@dataclass(frozen=True, eq=False)
class Frames:
    """The centres of some sites, each with its steps to the next column and the next row."""

    centers: Array
    across: Array
    down: Array

    def __getitem__(self, index: int | Array | tuple[Array | slice, ...]) -> Frames:
        return Frames(self.centers[index], self.across[index], self.down[index])

    @property
    def pitch(self) -> Array:
        return np.sqrt(np.abs(cross(self.across, self.down)))


def fit_frames(points: Array, wanted: Array | None = None) -> Frames:
    """Fit a weighted affine map around each site, or around those that `wanted` marks."""
    known = ~np.isnan(points)
    rows, columns = np.indices(points.shape, dtype=float)
    x, y = np.nan_to_num(np.real(points)), np.nan_to_num(np.imag(points))
    terms = np.stack([np.ones(points.shape), columns, rows], axis=-1)
    values = np.concatenate([terms, x[..., None], y[..., None]], axis=-1)
    products = terms[..., None] * values[..., None, :] * known[..., None, None]
    moments = products.reshape(*points.shape, -1)
    local: Array = cv2.sepFilter2D(
        moments, -1, _FIT_WEIGHTS, _FIT_WEIGHTS, borderType=cv2.BORDER_CONSTANT
    )
    # A trace of the whole lattice keeps the fit steady where a shape is one cell wide.
    local = local.reshape(moments.shape) + 1e-5 * moments.sum(axis=(0, 1)) / known.sum()
    if wanted is not None:
        local, terms = local[wanted], terms[wanted]
    local = local.reshape(*local.shape[:-1], 3, 5)
    solved: Array = np.linalg.solve(local[..., :3] + 1e-12 * np.eye(3), local[..., 3:])
    plane = solved[..., 0] + 1j * solved[..., 1]
    return Frames((plane * terms).sum(axis=-1), plane[..., 1], plane[..., 2])


def spans_rows_and_columns(points: Array) -> bool:
    """Return whether a lattice has enough known points for `fit_frames`: not all in one line."""
    known = np.argwhere(~np.isnan(points))
    return len(known) > 2 and np.linalg.matrix_rank(known - known[0]) == 2


def grow_lattice(seed: Array, blob_size: float, blobs: Blobs) -> Array:
    """Grow a lattice ring by ring over the blobs at its next sites. `blob_size` is in pitches."""
    points = seed
    while max(points.shape) <= LARGEST_SIDE + _STRAY_LINES:
        points = padded(points, 1)
        frontier = border_of(~np.isnan(points))
        found = snap_to_blobs(fit_frames(points, frontier), blob_size, blobs)
        found[np.isin(found, points)] = np.nan
        points[frontier] = found
        points = points[extent(~np.isnan(points))]
        if np.isnan(found).all():
            break
    return points


def snap_to_blobs(frames: Frames, blob_size: float, blobs: Blobs) -> Array:
    """Return the centre of the blob of about that size at each site, or NaN if there is none."""
    near = blobs.nearest(frames.centers, 3)
    offsets = blobs.centers[near] - frames.centers[:, None]
    errors = np.abs(in_basis(offsets, frames.across[:, None], frames.down[:, None]))
    ratio = blobs.sizes[near] / (blob_size * frames.pitch[:, None] + EPSILON)
    errors[(ratio < SIZE_RANGE[0]) | (ratio > SIZE_RANGE[1]) | (errors >= SNAP_DISTANCE)] = np.inf
    choice = (errors + SNAP_DISTANCE * blobs.is_thin[near]).argmin(axis=1)
    best = near[np.arange(len(near)), choice]
    return np.where(np.isfinite(errors.min(axis=1)), blobs.centers[best], np.nan)


def drop_side_faces(points: Array, blob_size: float, blobs: Blobs) -> tuple[Array, float]:
    """Drop every other row or column if it holds the thin side faces of dice.

    Return the lattice, and the size of its blobs in the new pitches.
    """
    known = ~np.isnan(points)
    solid = np.zeros(points.shape, bool)
    solid[known] = ~blobs.is_thin[blobs.nearest(points[known], 1)[:, 0]]
    even, odd = np.s_[::2], np.s_[1::2]
    for tops, sides in ((even, odd), (odd, even)):
        for kept, dropped in ((tops, sides), (np.s_[:, tops], np.s_[:, sides])):
            is_mostly_thin = solid[dropped].sum() < SIDE_FACE_SHARE * solid[kept].sum()
            if is_mostly_thin and min(known[kept].shape) > 2:
                return points[kept], blob_size / 2**0.5
    return points, blob_size


def recount_rows(points: Array, blob_size: float, blobs: Blobs) -> Array | None:
    """Number the columns by counting along each row. Return None unless that mends the lattice.

    In proportional type the columns drift, and a lattice that is grown slips from one to the next.
    """
    frames = fit_frames(points)
    across, down = frames.across.mean(), frames.down.mean()
    ratio = blobs.sizes / (blob_size * frames.pitch.mean())
    centers = blobs.centers[(ratio > SIZE_RANGE[0]) & (ratio < SIZE_RANGE[1])]
    rows: list[Array] = []
    for row in points:
        known = row[~np.isnan(row)]
        if len(known) < 3:
            return None
        offsets = in_basis(centers - known.mean(), np.array(known[-1] - known[0]), down)
        in_row = centers[np.abs(np.imag(offsets)) < SNAP_DISTANCE]
        if len(in_row) < 3:
            return None
        in_row = in_row[np.argsort(np.real(np.asarray(in_row / across)))]
        # A letter whose hairlines are broken consists of several blobs.
        starts = np.flatnonzero(np.real(np.diff(in_row) / across) > SNAP_DISTANCE) + 1
        in_row = np.array([parts.mean() for parts in np.split(in_row, starts)])
        steps = np.real(np.diff(in_row) / across)
        runs = np.split(in_row, np.flatnonzero(np.abs(steps - 1) > 2 * SNAP_DISTANCE) + 1)
        rows.append(max(runs, key=lambda run: np.count_nonzero(np.isin(run, known))))
        if len(rows[-1]) != len(rows[0]) or len(rows[-1]) < len(known) - 1:
            return None
    counted = np.array(rows)
    if counted.shape == points.shape and np.nanmax(np.abs(counted - points)) < abs(across) / 2:
        return None
    return counted


def sample_frames(points: Array, most: int = SAMPLE_SIZE) -> Frames:
    """Return the frames of some known sites, centred on their points. The choice is repeatable."""
    known = ~np.isnan(points)
    frames = replace(fit_frames(points, known), centers=points[known])
    count = int(known.sum())
    return frames[np.array(Random(0).sample(range(count), min(count, most)))]


def padded(points: Array, width: int) -> Array:
    """Return the lattice with a margin of unknown sites."""
    return np.pad(points, width, constant_values=np.nan)


def border_of(mask: Array) -> Array:
    """Mark the sites outside a mask that touch it, if only at a corner."""
    return (cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0) & ~mask


def extent(mask: Array) -> tuple[slice, slice]:
    """Return the rows and columns of the smallest rectangle that holds a mask."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def bounding_box(mask: Array) -> Array:
    box = np.zeros_like(mask)
    box[extent(mask)] = True
    return box


def largest_part(mask: Array) -> Array:
    labels, stats = connected_components(mask)
    return labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax() if len(stats) > 1 else mask
