"""Places where a grid may be: blobs with a regular 3x3 neighbourhood of like-sized blobs."""

from __future__ import annotations

import numpy as np

from ...solver.records import record
from ..imaging.geometry import Array, cross, in_steps
from ..imaging.ink import Blobs

NEIGHBOURS = 16
AXIS_CANDIDATES = 8
TOLERANCE = 0.27  # pitches
TIGHT = 1.2  # glyph sizes to a step, below which letters are set like text
WIDEST_CELL = 2.6  # times as wide as it is tall, or the other way
LONGEST_STEP = 7  # glyph sizes
TIGHT_TOLERANCE = TOLERANCE / 2.5  # the same, for the usual blob of a tight seed
LOPSIDED = 0.36  # of a step, by which the steps forth and back may differ
WELL_APART = 0.75  # the least sine of the angle between the axes
AROUND = np.array([c + 1j * r for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c])


@record
class Seeds:
    points: Array  # (n, 3, 3) blob centres, NaN for a gap; the likeliest seed first
    sizes: Array  # the usual blob size of each
    support: Array  # how many of its eight neighbours are seeds too
    pitches: Array  # in pixels


_NONE = Seeds(np.empty((0, 3, 3), complex), np.empty(0), np.empty(0), np.empty(0))


def find_seeds(blobs: Blobs) -> Seeds:
    if len(blobs) < len(AROUND):
        return _NONE
    near = blobs.nearest(blobs.centers, NEIGHBOURS + 1)[:, 1:]
    offsets = (blobs.centers[near] - blobs.centers[:, None]).astype(np.complex64)
    across, down, has_axes = _axes(offsets, blobs.sizes)
    middle = np.flatnonzero(has_axes)
    near, offsets = near[middle], offsets[middle]

    steps = in_steps(offsets, across[middle, None], down[middle, None])
    misses = np.abs(steps[:, None, :] - AROUND[:, None])
    members, misses = np.take_along_axis(near, misses.argmin(axis=2), 1), misses.min(axis=2)
    present = misses < TOLERANCE
    regular = present.sum(axis=1) >= len(AROUND) - 1
    # In running text some letter is always near a given place, so tight seeds must be exact.
    tight = np.minimum(np.abs(across), np.abs(down))[middle] < TIGHT * blobs.sizes[middle]
    regular &= ~tight | (np.median(misses, axis=1) < TIGHT_TOLERANCE)
    middle, members, present = middle[regular], members[regular], present[regular]

    if not len(middle):
        return _NONE

    # A seed among other seeds lies well inside a grid.
    support = (np.isin(members, middle) & present).sum(axis=1)
    order = np.argsort(4 * misses[regular].mean(axis=1) - support, kind="stable")
    points = np.where(present, blobs.centers[members], np.nan)
    points = np.insert(points, 4, blobs.centers[middle], axis=1).reshape(-1, 3, 3)
    sizes, pitches = np.median(blobs.sizes[members], axis=1), np.sqrt(cross(across, down)[middle])
    return Seeds(points[order], sizes[order], support[order], pitches[order])


def _axes(offsets: Array, sizes: Array) -> tuple[Array, Array, Array]:
    """The two shortest steps, well apart in angle, that reach a neighbour both ways."""
    forth = offsets[:, :AXIS_CANDIDATES]
    misses = np.abs(forth[:, :, None] + offsets[:, None, :])
    steps = (forth - np.take_along_axis(offsets, misses.argmin(axis=2), 1)) / 2
    lengths = np.abs(steps) + 1e-6
    both_ways = misses.min(axis=2) < LOPSIDED * lengths
    both_ways &= lengths < LONGEST_STEP * sizes[:, None]
    rows = np.arange(len(offsets))
    first = steps[rows, np.where(both_ways, lengths, np.inf).argmin(axis=1)]
    apart = both_ways & (
        np.abs(cross(first[:, None], steps)) > WELL_APART * lengths * np.abs(first)[:, None]
    )
    second = steps[rows, np.where(apart, lengths, np.inf).argmin(axis=1)]

    level = np.abs(first.real) * np.abs(second) >= np.abs(second.real) * np.abs(first)
    across, down = np.where(level, first, second), np.where(level, second, first)
    across = np.where(np.real(across) < 0, -across, across)
    has_axes = apart.any(axis=1) & (np.abs(second) < WIDEST_CELL * np.abs(first))
    return across, np.where(cross(across, down) < 0, -down, down), has_axes
