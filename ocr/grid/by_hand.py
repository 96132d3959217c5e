"""A grid that a person placed by its corners."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ...solver.errors import UsageError
from ..arrays import Array, pairs
from ..source.ink import View
from ..source.pyramid import Pyramid
from .appearance import study_placed
from .found import Grid
from .glyphs import examine
from .lattice import LARGEST_SIDE, fit

SMALLEST_PITCH = 4  # pixels
STRIPS = 6  # counted apart, since a curled page puts them out of step
_SAMPLES = 1024  # from corner to corner


def place_grid(pyramid: Pyramid, corners: Sequence[complex], size: Sequence[int] | None) -> Grid:
    """`corners` are the corner cells' centres, from the first cell round by the end of its row."""
    quad = np.array(corners)
    if not pyramid.contains(quad).all():
        advice = "Give the centres of the grid's four corner cells."
        raise UsageError("A corner lies outside the picture.", advice, "corners")
    first, right, far, below = quad.tolist()
    lengths = max(abs(below - first), abs(far - right)), max(abs(right - first), abs(far - below))
    most = [int(length / SMALLEST_PITCH) + 1 for length in lengths]
    rows, columns = size or _count(pyramid, quad, most)
    if rows > most[0] or columns > most[1]:
        cause = f"Those corners are too close together for {rows} x {columns} cells."
        raise UsageError(cause, "Check them, and the size.", "corners")
    places = _between(quad, np.linspace(0, 1, rows), np.linspace(0, 1, columns))
    places, anchors, style = study_placed(pyramid, places)
    cells = np.ones(places.shape, bool)
    frames = fit(places, cells)
    glyphs = examine(pyramid, frames, anchors[cells], style)
    return Grid(cells, frames, anchors[cells], glyphs, style)


def _between(quad: Array, down: Array, across: Array) -> Array:
    """The points at these shares of the way from corner to corner, in perspective."""
    matrix = cv2.getPerspectiveTransform(pairs(np.array([0, 1, 1 + 1j, 1j])), pairs(quad))
    return cv2.perspectiveTransform(pairs(across + 1j * down[:, None]), matrix) @ [1, 1j]


def _count(pyramid: Pyramid, quad: Array, most: Sequence[int]) -> tuple[int, int]:
    shares = np.linspace(0, 1, _SAMPLES)
    level = pyramid.level_for(_SAMPLES / float(np.abs(quad - np.roll(quad, 1)).max()))
    spots = pairs(level.from_page(_between(quad, shares, shares)))
    rgb = cv2.remap(level.rgb, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR)
    grey = cv2.GaussianBlur(View().of(rgb).astype(np.float32), (0, 0), 1)
    return _count_rows(grey, most[0]), _count_rows(grey.T, most[1])


def _count_rows(grey: Array, most: int) -> int:
    """The rhythm of the upright strokes, which no ruled line between the rows adds to."""
    strokes = np.abs(np.diff(grey, axis=1))
    profiles = np.stack([part.mean(axis=1) for part in np.array_split(strokes, STRIPS, axis=1)])
    profiles -= profiles.mean(axis=1, keepdims=True)
    counts = np.arange(2, max(2, min(most, LARGEST_SIDE)) + 1)
    beats = profiles @ np.exp(2j * np.pi * np.linspace(0, 1, len(grey))[:, None] * (counts - 1))
    strength = (np.abs(beats) + np.real(beats)).sum(axis=0)
    best = int(counts[strength.argmax()])
    # Small letters, and those with bars at top and bottom, beat as strongly in overtones.
    for overtone in (3, 2):
        fewer, rest = divmod(best - 1, overtone)
        if fewer > 1 and not rest and strength[fewer - 1] > strength.max() / 2:
            return fewer + 1
    return best
