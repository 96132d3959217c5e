"""Link blobs of ink into runs, which may be words or whole lines of text."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from ..imaging.geometry import Array, PointIndex
from ..imaging.ink import find_blobs, group_boxes, ink_mask

SMALLEST_LETTER = 7  # pixels
LARGEST_LETTER = 45  # pixels; larger letters are found on smaller copies of the page
BACKGROUND_WINDOW = 7  # pixels, at an eighth of the size, over which the background is judged
WORD_GAP = 1.1  # letter heights; a wider gap separates two columns
WIDEST_BLOB = 16  # times its height; a wider blob is a ruled line
UNLIKE_LETTERS, UNLIKE_WORDS = 2.3, 1.7  # the ratios of heights from which two are not linked
SHORTEST_RUN = (0.85, 1.25)  # letter heights, for a run of several blobs and for a run of one
LEAST_INK = 0.04  # the share of a run's box that must be darker than its background
SAME_RUN = 0.4  # letter heights between the boxes of one run, as two sizes of the page show it
FINE_PRINT = (3, 9)  # pixels of a letter
FINE_RUNS = (5, 1000)  # the fewest that make a list, and the most that are looked at


def find_runs(grey: Array, faintest: float) -> Iterator[Array]:
    """Yield the boxes (left, top, width, height) of each run's blobs.

    The page is searched at three sizes, since grain and broken strokes vanish in the smaller ones.
    """
    half = cv2.pyrDown(grey)
    quarter = cv2.pyrDown(half)
    # The gaps between light letters are thin dark strokes too, but no darker than the background.
    # The median is of single pixels, since blurring would turn the paper among dark lines grey.
    background = cv2.medianBlur(grey[::8, ::8], BACKGROUND_WINDOW)
    is_darker: Array = cv2.subtract(cv2.resize(background, half.shape[::-1]), half) > faintest / 2
    if np.count_nonzero(is_darker) < SMALLEST_LETTER**2:
        return
    earlier = np.empty((0, 4))
    for step, picture in ((1, grey), (2, half), (4, quarter)):
        boxes = find_blobs(ink_mask(picture, faintest), 1, SMALLEST_LETTER, np.inf).boxes
        width, height = boxes[:, 2:].T
        is_letter_sized = (height >= SMALLEST_LETTER) & (height <= LARGEST_LETTER)
        boxes = step * boxes[is_letter_sized & (width < WIDEST_BLOB * height)]
        if not len(boxes):
            continue
        word_ids = _link(boxes, UNLIKE_LETTERS)
        # Small and faint letters leave gaps that are only narrow compared with the whole word.
        run_ids = _link(_bounds(boxes, word_ids), UNLIKE_WORDS)[word_ids]
        bounds, counts = _bounds(boxes, run_ids), np.bincount(run_ids)
        tallest = np.zeros(len(bounds), int)
        np.maximum.at(tallest, run_ids, boxes[:, 3])
        is_long = bounds[:, 2] > np.where(counts > 1, *SHORTEST_RUN) * tallest
        for run in np.flatnonzero(is_long).tolist():
            x, y, wide, tall = (bounds[run] // 2).tolist()
            has_ink = is_darker[y : y + tall + 1, x : x + wide + 1].mean() >= LEAST_INK
            distances = np.abs(earlier - bounds[run]).max(axis=1)
            if has_ink and not (distances < SAME_RUN * bounds[run, 3]).any():
                yield boxes[run_ids == run]
        earlier = np.vstack([earlier, bounds])


def find_fine_print(grey: Array) -> Array:
    """Return the boxes of what may be a list in print that is too small for `find_runs`."""
    boxes = find_blobs(ink_mask(grey), 1, FINE_PRINT[0], np.inf).boxes
    boxes = boxes[(boxes[:, 3] >= FINE_PRINT[0]) & (boxes[:, 3] <= FINE_PRINT[1])]
    if not len(boxes):
        return boxes
    runs = _bounds(boxes, _link(boxes, UNLIKE_LETTERS))
    runs = runs[(runs[:, 2] > 3 * runs[:, 3]) & (runs[:, 3] <= FINE_PRINT[1])][: FINE_RUNS[1]]
    left, top, width, height = runs.T
    lines_apart = np.abs(top - top[:, None]) / height
    aligned = np.minimum(*(np.abs(x - x[:, None]) for x in (left, left + width / 2))) <= 1
    in_column = runs[(aligned & (lines_apart > 1) & (lines_apart < 4)).any(axis=1)]
    return in_column if len(in_column) >= max(FINE_RUNS[0], len(runs) / 3) else runs[:0]


def _bounds(boxes: Array, groups: Array) -> Array:
    ordered = boxes[np.argsort(groups)]
    return group_boxes(ordered[:, :2], ordered[:, :2] + ordered[:, 2:], np.bincount(groups))


def _link(boxes: Array, unlike: float) -> Array:
    """Link each box to the next on its line, and return the id of each box's chain."""
    left, top, width, height = boxes.T
    right, bottom, own = left + width, top + height, np.arange(len(boxes))
    starts = left + 1j * (top + height / 2)
    near = PointIndex(starts).nearest(starts + width, 6)
    gap = left[near] - right[:, None]
    taller = np.maximum(height[near], height[:, None])
    shorter = np.minimum(height[near], height[:, None])
    overlap = np.minimum(bottom[near], bottom[:, None]) - np.maximum(top[near], top[:, None])
    follows = (left[near] > left[:, None]) & (gap > -0.5 * taller) & (gap < WORD_GAP * taller)
    follows &= (overlap > 0.5 * shorter) & (taller < unlike * shorter)

    following = near[own, np.where(follows, gap - overlap / 2, np.inf).argmin(axis=1)]
    last = np.where(follows.any(axis=1), following, own)
    while not np.array_equal(last[last], last):
        last = last[last]
    return np.unique(last, return_inverse=True)[1]
