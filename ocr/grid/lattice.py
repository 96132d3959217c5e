"""Rows and columns of points. Each place is predicted from the nearby points alone, which follows
perspective and page curl with no model of the page."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from ...solver.records import record
from ..imaging.geometry import Array, cross, in_steps
from ..imaging.ink import Blobs, components

LARGEST_SIDE = 110  # cells
REACH = 0.33  # pitches that a blob may lie from its predicted place
LIKE_SIZED = (0.55, 1.75)  # of the usual blob
SIDE_FACES = 0.4  # solid blobs in the lines between, for each in the lines of dice
SAMPLE = 24  # cells
_CLINGING = 4  # places of a title or a list that a lattice may take in
_WEIGHTS = np.exp(-np.abs(np.arange(-7, 8)) / 1.0)  # by distance in cells, for the local fit


@record
class Frames:
    """Centres, with the steps to the next column and row."""

    centers: Array
    across: Array
    down: Array

    def __getitem__(self, index: int | Array | tuple[Array | slice, ...]) -> Frames:
        return Frames(self.centers[index], self.across[index], self.down[index])

    @property
    def pitch(self) -> Array:
        return np.sqrt(np.abs(cross(self.across, self.down)))


def fit(points: Array, wanted: Array | None = None) -> Frames:
    """A weighted affine fit around each wanted place; `points` is NaN where nothing is known."""
    known = ~np.isnan(points)
    rows, columns = np.indices(points.shape, dtype=float)
    x, y = np.nan_to_num(np.real(points)), np.nan_to_num(np.imag(points))
    terms = np.stack([np.ones(points.shape), columns, rows], axis=-1)
    values = np.concatenate([terms, x[..., None], y[..., None]], axis=-1)
    moments = (terms[..., None] * values[..., None, :] * known[..., None, None]).reshape(
        *points.shape, -1
    )
    local: Array = cv2.sepFilter2D(moments, -1, _WEIGHTS, _WEIGHTS, borderType=cv2.BORDER_CONSTANT)
    # A trace of the whole lattice holds the fit steady where a shape is one cell wide.
    local = local.reshape(moments.shape) + 1e-5 * moments.sum(axis=(0, 1)) / known.sum()
    if wanted is not None:
        local, terms = local[wanted], terms[wanted]
    local = local.reshape(*local.shape[:-1], 3, 5)
    solved: Array = np.linalg.solve(local[..., :3] + 1e-12 * np.eye(3), local[..., 3:])
    plane = solved[..., 0] + 1j * solved[..., 1]
    return Frames((plane * terms).sum(axis=-1), plane[..., 1], plane[..., 2])


def grow(seed: Array, size_in_pitches: float, blobs: Blobs) -> Array:
    """Spread from a seed, ring by ring, over the like-sized blobs that lie where they should."""
    points = seed
    while max(points.shape) <= LARGEST_SIDE + _CLINGING:
        points = np.pad(points, 1, constant_values=np.nan)
        frontier = beside(~np.isnan(points))
        frames = fit(points, frontier)
        found = snap(frames, size_in_pitches, blobs)
        found[np.isin(found, points)] = np.nan
        points[frontier] = found
        points = points[extent(~np.isnan(points))]
        if np.isnan(found).all():
            break
    return points


def snap(frames: Frames, size_in_pitches: float, blobs: Blobs) -> Array:
    """The centre of the like-sized blob at each place, or NaN."""
    near = blobs.nearest(frames.centers, 3)
    offsets = blobs.centers[near] - frames.centers[:, None]
    misses = np.abs(in_steps(offsets, frames.across[:, None], frames.down[:, None]))
    ratio = blobs.sizes[near] / (size_in_pitches * frames.pitch[:, None] + 1e-9)
    misses[(ratio < LIKE_SIZED[0]) | (ratio > LIKE_SIZED[1])] = np.inf
    misses[misses >= REACH] = np.inf
    best = near[np.arange(len(near)), (misses + REACH * blobs.thin[near]).argmin(axis=1)]
    return np.where(misses.min(axis=1) < REACH, blobs.centers[best], np.nan)


def without_sides(points: Array, size: float, blobs: Blobs) -> tuple[Array, float]:
    """Without every other line, if those are the thin side faces of dice; and the blobs' size."""
    known = ~np.isnan(points)
    solid = np.zeros(points.shape, bool)
    solid[known] = ~blobs.thin[blobs.nearest(points[known], 1)[:, 0]]
    even, odd = np.s_[::2], np.s_[1::2]
    for faces, sides in ((even, odd), (odd, even)):
        for own, others in ((faces, sides), (np.s_[:, faces], np.s_[:, sides])):
            if solid[others].sum() < SIDE_FACES * solid[own].sum() and min(known[own].shape) > 2:
                return points[own], size / 2**0.5
    return points, size


def sample(points: Array, most: int = SAMPLE) -> Frames:
    """The frames of some known places, centred on their points; always the same ones."""
    known = ~np.isnan(points)
    frames = replace(fit(points, known), centers=points[known])
    return frames[np.array(Random(0).sample(range(count := int(known.sum())), min(count, most)))]


def beside(mask: Array) -> Array:
    """The places that touch the mask, corners included."""
    return (cv2.dilate(mask.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0) & ~mask


def extent(mask: Array) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def bounding_box(mask: Array) -> Array:
    box = np.zeros_like(mask)
    box[extent(mask)] = True
    return box


def largest_part(mask: Array, corners: bool = True) -> Array:
    labels, stats = components(mask, corners)
    return labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax() if len(stats) > 1 else mask
