"""Read a grid whose corners the user gave. Every site is a cell, and nothing is rejected."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ...solver.errors import UsageError
from ..imaging.geometry import Array, to_xy
from ..imaging.ink import GrayscaleMode
from ..imaging.pyramid import Pyramid
from ..imaging.zoom import ZoomablePage
from .closer_look import LIST_DISTANCE
from .known_sites import read_at_sites
from .lattice import LARGEST_SIDE
from .search import GridSearch

SMALLEST_PITCH = 4  # pixels
STRIPS = 6  # in which rows are counted apart, since a curled page puts them out of step
_SAMPLES = 1024  # pixels from corner to corner while rows are counted


def grid_from_corners(
    page: ZoomablePage, corners: tuple[float, ...], size: Sequence[int] | None
) -> GridSearch:
    """Read the grid between the centres of four corner cells, in the document's units.

    The corners start at the first cell and go on to the end of its row. Without `size`, the rows
    and columns are counted.
    """
    points = np.array(corners).view(complex)
    window = page.window_around(points, LIST_DISTANCE)
    window = window if min(window.size) > 0 else page.bounds
    pyramid = page.zoomed(window, window.usual_scale)
    sites = _lay_out_sites(pyramid, pyramid.from_document(points), size)
    return GridSearch(pyramid, [read_at_sites(pyramid, sites)])


def _lay_out_sites(pyramid: Pyramid, corners: Array, size: Sequence[int] | None) -> Array:
    if not pyramid.contains(corners).all():
        advice = "Give the centres of the grid's four corner cells."
        raise UsageError("A corner lies outside the picture.", advice, "corners")
    first, right, far, below = corners.tolist()
    lengths = max(abs(below - first), abs(far - right)), max(abs(right - first), abs(far - below))
    most = [int(length / SMALLEST_PITCH) + 1 for length in lengths]
    rows, columns = size or _count_rows_and_columns(pyramid, corners, most)
    if max(rows, columns) > LARGEST_SIDE:
        cause = f"A grid of over {LARGEST_SIDE} rows or columns cannot be read from a picture."
        raise UsageError(cause, "Place a part of it at a time.", "size")
    if rows > most[0] or columns > most[1]:
        cause = f"Those corners are too close together for {rows} x {columns} cells."
        raise UsageError(cause, "Check them, and the size.", "corners")
    return _in_perspective(corners, np.linspace(0, 1, rows), np.linspace(0, 1, columns))


def _in_perspective(corners: Array, down: Array, across: Array) -> Array:
    """Return the points at these shares of the way from corner to corner."""
    matrix = cv2.getPerspectiveTransform(to_xy(np.array([0, 1, 1 + 1j, 1j])), to_xy(corners))
    return cv2.perspectiveTransform(to_xy(across + 1j * down[:, None]), matrix) @ [1, 1j]


def _count_rows_and_columns(
    pyramid: Pyramid, corners: Array, most: Sequence[int]
) -> tuple[int, int]:
    shares = np.linspace(0, 1, _SAMPLES)
    level = pyramid.level_for(_SAMPLES / float(np.abs(corners - np.roll(corners, 1)).max()))
    samples = to_xy(level.from_page(_in_perspective(corners, shares, shares)))
    rgb = cv2.remap(level.rgb, samples[..., 0], samples[..., 1], cv2.INTER_LINEAR)
    grey = cv2.GaussianBlur(GrayscaleMode().convert(rgb).astype(np.float32), (0, 0), 1)
    return _count_rows(grey, most[0]), _count_rows(grey.T, most[1])


def _count_rows(grey: Array, most: int) -> int:
    """Count rows by the strongest frequency of upright strokes, which ruled lines do not affect."""
    strokes = np.abs(np.diff(grey, axis=1))
    profiles = np.stack([part.mean(axis=1) for part in np.array_split(strokes, STRIPS, axis=1)])
    profiles -= profiles.mean(axis=1, keepdims=True)
    counts = np.arange(2, max(2, min(most, LARGEST_SIDE)) + 1)
    spectrum = profiles @ np.exp(2j * np.pi * np.linspace(0, 1, len(grey))[:, None] * (counts - 1))
    strength = (np.abs(spectrum) + np.real(spectrum)).sum(axis=0)
    best = int(counts[strength.argmax()])
    # Small letters, and letters with bars at top and bottom, have harmonics that are as strong.
    for harmonic in (3, 2):
        steps, rest = divmod(best - 1, harmonic)
        if steps > 1 and not rest and strength[steps - 1] > strength.max() / 2:
            return steps + 1
    return best
