"""Find seeds: blobs whose eight neighbours form a regular 3x3 block. Lattices grow from them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..imaging.geometry import Array, cross, in_basis
from ..imaging.ink import Blobs

NEIGHBOURS = 16  # nearest blobs that are considered
TOLERANCE = 0.27  # pitches that a neighbour may lie from its site
TIGHT_PITCH = 1.2  # blob sizes; letters that stand closer than this are set like text
TIGHT_TOLERANCE = TOLERANCE / 2.5  # the median error that is allowed among such letters
WIDEST_CELL = 2.6  # the largest ratio of a cell's sides
LONGEST_STEP = 7  # blob sizes
STEP_ASYMMETRY = 0.36  # the share by which the steps to opposite neighbours may differ
LEAST_AXIS_SINE = 0.75  # of the angle between rows and columns
AROUND = np.array([c + 1j * r for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c])


@dataclass(frozen=True, eq=False)
class Seeds:
    """The seeds among some blobs, the most promising first."""

    points: Array  # (n, 3, 3) centres of blobs, with NaN for a gap
    sizes: Array  # the median size of each seed's blobs
    support: Array  # how many of its eight neighbours are seeds too
    pitches: Array  # in pixels

    def __len__(self) -> int:
        return len(self.points)


_NO_SEEDS = Seeds(np.empty((0, 3, 3), complex), np.empty(0), np.empty(0), np.empty(0))


def find_seeds(blobs: Blobs) -> Seeds:
    if len(blobs) < len(AROUND):
        return _NO_SEEDS
    near = blobs.nearest(blobs.centers, NEIGHBOURS + 1)[:, 1:]
    offsets = (blobs.centers[near] - blobs.centers[:, None]).astype(np.complex64)
    across, down, has_axes = _estimate_axes(offsets, blobs.sizes)
    middle = np.flatnonzero(has_axes)
    near, offsets = near[middle], offsets[middle]

    steps = in_basis(offsets, across[middle, None], down[middle, None])
    errors = np.abs(steps[:, None, :] - AROUND[:, None])
    members, errors = np.take_along_axis(near, errors.argmin(axis=2), 1), errors.min(axis=2)
    present = errors < TOLERANCE
    regular = present.sum(axis=1) >= len(AROUND) - 1
    # In running text some letter is near any given point, so tight seeds must be more exact.
    tight = np.minimum(np.abs(across), np.abs(down))[middle] < TIGHT_PITCH * blobs.sizes[middle]
    regular &= ~tight | (np.median(errors, axis=1) < TIGHT_TOLERANCE)
    middle, members, present = middle[regular], members[regular], present[regular]
    if not len(middle):
        return _NO_SEEDS

    # A seed among other seeds lies well inside a grid.
    support = (np.isin(members, middle) & present).sum(axis=1)
    order = np.argsort(4 * errors[regular].mean(axis=1) - support, kind="stable")
    points = np.where(present, blobs.centers[members], np.nan)
    points = np.insert(points, 4, blobs.centers[middle], axis=1).reshape(-1, 3, 3)
    sizes, pitches = np.median(blobs.sizes[members], axis=1), np.sqrt(cross(across, down)[middle])
    return Seeds(points[order], sizes[order], support[order], pitches[order])


def _estimate_axes(offsets: Array, sizes: Array) -> tuple[Array, Array, Array]:
    """Return each blob's steps to the next column and the next row, and whether it has both.

    They are its two shortest steps that are far apart in angle and reach a neighbour both ways.
    """
    forwards = offsets[:, : len(AROUND)]
    errors = np.abs(forwards[:, :, None] + offsets[:, None, :])
    steps = (forwards - np.take_along_axis(offsets, errors.argmin(axis=2), 1)) / 2
    lengths = np.abs(steps) + 1e-6
    both_ways = errors.min(axis=2) < STEP_ASYMMETRY * lengths
    both_ways &= lengths < LONGEST_STEP * sizes[:, None]
    rows = np.arange(len(offsets))
    first = steps[rows, np.where(both_ways, lengths, np.inf).argmin(axis=1)]
    areas = np.abs(cross(first[:, None], steps))
    crosswise = both_ways & (areas > LEAST_AXIS_SINE * lengths * np.abs(first)[:, None])
    second = steps[rows, np.where(crosswise, lengths, np.inf).argmin(axis=1)]

    first_is_level = np.abs(first.real) * np.abs(second) >= np.abs(second.real) * np.abs(first)
    across, down = np.where(first_is_level, first, second), np.where(first_is_level, second, first)
    across = np.where(np.real(across) < 0, -across, across)
    has_axes = crosswise.any(axis=1) & (np.abs(second) < WIDEST_CELL * np.abs(first))
    return across, np.where(cross(across, down) < 0, -down, down), has_axes
