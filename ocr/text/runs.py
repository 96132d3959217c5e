"""Linking blobs of ink into runs that may be words."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from ..imaging.geometry import Array, PointIndex
from ..imaging.ink import bounds_of, find_blobs, ink_mask

SMALLEST_LETTER = 7  # pixels
LARGEST_LETTER = 45  # pixels; larger ones are found on smaller copies of the page
GROUND = 13  # pixels, at a quarter of the size, over which the ground's shade is judged
WORD_GAP = 1.1  # letter heights; a wider gap parts two columns
FINE_PRINT = (3, 9)  # pixels of a letter
FEWEST_FINE_RUNS, MOST_FINE_RUNS = 5, 1000
WIDEST_BLOB = 16  # times its height; a wider one is a rule
UNLIKE_LETTERS, UNLIKE_WORDS = 2.3, 1.7  # the ratio of two heights, from which they do not link
SHORTEST_RUN = (0.85, 1.25)  # letter heights: of several blobs, and of one
LEAST_INK = 0.04  # of a run's box, that is darker than its ground
SAME_RUN = 0.4  # heights between the boxes of one run, seen at two sizes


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
                (height >= SMALLEST_LETTER)
                & (height <= LARGEST_LETTER)
                & (width < WIDEST_BLOB * height)
            ]
        )
        if not len(boxes):
            continue
        in_word = _chains(boxes, UNLIKE_LETTERS)
        # Again, as small letters and faint ones leave gaps that are narrow for the whole word.
        in_run = _chains(_bounds(boxes, in_word), UNLIKE_WORDS)[in_word]
        bounds, counts = _bounds(boxes, in_run), np.bincount(in_run)
        tallest = np.zeros(len(bounds), int)
        np.maximum.at(tallest, in_run, boxes[:, 3])
        is_long = bounds[:, 2] > np.where(counts > 1, *SHORTEST_RUN) * tallest
        for number in np.flatnonzero(is_long).tolist():
            x, y, wide, tall = (bounds[number] // 2).tolist()
            ink = darker[y : y + tall + 1, x : x + wide + 1]
            if np.count_nonzero(ink) < LEAST_INK * ink.size:
                continue
            if not (np.abs(seen - bounds[number]).max(axis=1) < SAME_RUN * bounds[number, 3]).any():
                yield boxes[in_run == number]
        seen = np.vstack([seen, bounds])


def fine_runs(grey: Array) -> Array:
    """The boxes of what may be a list in print too small for `runs_of_blobs`."""
    boxes = find_blobs(ink_mask(grey), 1, FINE_PRINT[0], np.inf).boxes
    boxes = boxes[(boxes[:, 3] >= FINE_PRINT[0]) & (boxes[:, 3] <= FINE_PRINT[1])]
    if not len(boxes):
        return boxes
    runs = _bounds(boxes, _chains(boxes, UNLIKE_LETTERS))
    runs = runs[(runs[:, 2] > 3 * runs[:, 3]) & (runs[:, 3] <= FINE_PRINT[1])][:MOST_FINE_RUNS]
    left, top, width, height = runs.T
    drops = np.abs(top - top[:, None]) / height
    aligned = np.minimum(*(np.abs(x - x[:, None]) for x in (left, left + width / 2))) <= 1
    listed = runs[(aligned & (drops > 1) & (drops < 4)).any(axis=1)]
    return listed if len(listed) >= max(FEWEST_FINE_RUNS, len(runs) / 3) else runs[:0]


def _bounds(boxes: Array, groups: Array) -> Array:
    ordered = boxes[np.argsort(groups)]
    return bounds_of(ordered[:, :2], ordered[:, :2] + ordered[:, 2:], np.bincount(groups))


def _chains(boxes: Array, unlike: float) -> Array:
    """The number of each box's chain. It links to the next on its line, if not so `unlike`."""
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
    return np.unique(last, return_inverse=True)[1]
