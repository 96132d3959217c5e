"""A grid that a person placed by its corners."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

import cv2
import numpy as np

from ...solver.errors import UsageError
from ...solver.model.puzzle import SMALL_BOARD
from ..imaging.geometry import Array, pairs
from ..imaging.ink import View, find_blobs, ink_mask
from ..imaging.pyramid import Pyramid
from ..models.glyph_network import classify
from .glyphs import Print, contrast_of, examine
from .grid import Grid
from .lattice import LARGEST_SIDE, Frames, fit, sample, snap
from .orientation import measure
from .proposals import GREY
from .sites import MARGIN, look, with_margin

SEARCH_PITCH = 36  # pixels, at which blobs are sought
BLOB_SIZES = (0.18, 1.1)  # pitches
USUAL_HEIGHT = 0.5  # pitches, of a capital that makes no blob
SETTLINGS = 3  # of the places onto their blobs
MOSTLY = 0.6
DARK_INK = 0.1  # of sureness, in favour of the commonest print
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
    if max(rows, columns) > LARGEST_SIDE:
        cause = f"A grid of over {LARGEST_SIDE} rows or columns cannot be read from a picture."
        raise UsageError(cause, "Place a part of it at a time.", "size")
    if rows > most[0] or columns > most[1]:
        cause = f"Those corners are too close together for {rows} x {columns} cells."
        raise UsageError(cause, "Check them, and the size.", "corners")
    places = _between(quad, np.linspace(0, 1, rows), np.linspace(0, 1, columns))
    views = (*GREY, View("darkest")) if pyramid.has_colour else GREY
    _, frames, anchors, style = max(
        (_settled(pyramid, places, v) for v in views), key=itemgetter(0)
    )
    seen = look(pyramid, with_margin(frames.centers), style.view)
    covered = seen.hidden[MARGIN:-MARGIN, MARGIN:-MARGIN].ravel()
    cells = np.ones(places.shape, bool)
    glyphs = examine(pyramid, frames[cells], anchors[cells], style)
    return Grid(cells, frames[cells], anchors[cells], glyphs, style, covered)


def _settled(pyramid: Pyramid, places: Array, view: View) -> tuple[float, Frames, Array, Print]:
    """How well the letters read in this view, the places moved onto them, their blobs and print."""
    frames = fit(places)
    pitch = float(np.median(frames.pitch))
    level = pyramid.level_for(SEARCH_PITCH / pitch)
    sizes = (share * pitch * level.zoom for share in BLOB_SIZES)
    blobs = find_blobs(ink_mask(view.of(level.rgb)), level.zoom, *sizes)
    anchors = np.full(places.shape, np.nan, complex)
    across, down = (float(np.median(np.abs(step))) for step in (frames.across, frames.down))
    style = Print(view, USUAL_HEIGHT * pitch / across, USUAL_HEIGHT * pitch / down)
    for _ in range(SETTLINGS if len(blobs) else 0):
        size = float(np.median(blobs.sizes[blobs.nearest(frames.centers.ravel(), 1)])) / pitch
        found = snap(frames[np.ones(places.shape, bool)], size, blobs).reshape(places.shape)
        if np.isnan(found).mean() > MOSTLY:
            break
        anchors, frames = found, fit(np.where(np.isnan(found), frames.centers, found))
        style = measure(anchors, blobs, size, view)
    crops = view.of(style.cut(pyramid, sample(np.where(np.isnan(anchors), places, anchors))))
    guesses = classify(crops)
    is_jumbled = guesses.turned[:, 0].sum() < 0.5 * guesses.letterness.sum()
    dice = bool(places.size <= SMALL_BOARD and is_jumbled and guesses.sureness > MOSTLY)
    style = replace(style, dice=dice, contrast=float(np.median(contrast_of(crops))))
    return guesses.sureness + DARK_INK * (view == View()), frames, anchors, style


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
