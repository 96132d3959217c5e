"""Linking blobs of ink into runs that may be words."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from ..arrays import Array, PointIndex
from ..source.ink import find_blobs, ink_mask

SMALLEST_LETTER = 7  # pixels
LARGEST_LETTER = 45  # pixels; larger ones are found on smaller copies of the page
GROUND = 13  # pixels, at a quarter of the size, over which the ground's shade is judged
WORD_GAP = 1.1  # letter heights; a wider gap parts two columns


def runs_of_blobs(grey: Array, faintest: float) -> Iterator[Array]:
    """The boxes (left, top, width, height) of each run. At smaller sizes, grain falls away."""
    half = cv2.pyrDown(grey)
    quarter = cv2.pyrDown(half)
    # The gaps between light letters are thin dark strokes too, but no darker than their ground.
    ground = cv2.resize(cv2.medianBlur(quarter, GROUND), half.shape[::-1])
    darker: Array = cv2.subtract(ground, half) > faintest / 2
    if np.count_nonzero(darker) < SMALLEST_LETTER**2:
        return
    seen = np.empty((0, 4))
    for step, picture in ((1, grey), (2, half), (4, quarter)):
        boxes = find_blobs(ink_mask(picture, faintest), 1, SMALLEST_LETTER, np.inf).boxes
        width, height = boxes[:, 2:].T
        boxes = (
            step
            * boxes[
                (height >= SMALLEST_LETTER) & (height <= LARGEST_LETTER) & (width < 16 * height)
            ]
        )
        words = [boxes[chain] for chain in _chains(boxes, 2.3)]
        # Again, as small letters and faint ones leave gaps that are narrow for the whole word.
        runs = [
            np.concatenate([words[int(i)] for i in chain]) for chain in _chains(_bounds(words), 1.7)
        ]
        bounds = _bounds(runs)
        for run, box in zip(runs, bounds, strict=True):
            x, y, wide, tall = box // 2
            if darker[y : y + tall + 1, x : x + wide + 1].mean() < 0.04:
                continue
            if (
                box[2] > (0.85 if len(run) > 1 else 1.25) * run[:, 3].max()
                and not (np.abs(seen - box).max(axis=1) < box[3] / 2.5).any()
            ):
                yield run
        seen = np.vstack([seen, bounds])


def _bounds(runs: list[Array]) -> Array:
    corners = [(run[:, :2].min(axis=0), (run[:, :2] + run[:, 2:]).max(axis=0)) for run in runs]
    return np.array([[*low, *(high - low)] for low, high in corners]).reshape(-1, 4)


def _chains(boxes: Array, unlike: float) -> list[Array]:
    """Link each box to the one that follows it on the line, if no more `unlike` in height."""
    if not len(boxes):
        return []
    left, top, width, height = boxes.T
    starts, own = left + 1j * (top + height / 2), np.arange(len(boxes))
    near = PointIndex(starts).nearest(starts + width, 6)
    gap = left[near] - (left + width)[:, None]
    taller, shorter = (
        np.maximum(height[near], height[:, None]),
        np.minimum(height[near], height[:, None]),
    )
    overlap = np.minimum((top + height)[near], (top + height)[:, None]) - np.maximum(
        top[near], top[:, None]
    )
    follows = (left[near] > left[:, None]) & (gap > -0.5 * taller) & (gap < WORD_GAP * taller)
    follows &= (overlap > 0.5 * shorter) & (taller < unlike * shorter)

    following = near[own, np.where(follows, gap - overlap / 2, np.inf).argmin(axis=1)]
    last = np.where(follows.any(axis=1), following, own)
    while not np.array_equal(last[last], last):
        last = last[last]
    order = np.argsort(last, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(last[order])) + 1)
