"""Find print that is missing from the text layer: images of text, and letters drawn as paths."""

from __future__ import annotations

import cv2
import numpy as np

from ..imaging.geometry import Array
from .verification import MIN_CONTRAST

_MIN_LETTER_SIZE, _MAX_LETTER_SIZE = 0.003, 0.12  # as shares of the page's longer side
_MAX_LETTER_SPACING = 3.5  # letter sizes from one letter to the next, in a word or a grid row
_MAX_BLOBS = 1500  # more are too slow to compare in pairs, and all count as print


def find_graphic_text(pixels: Array, text_boxes: Array) -> Array:
    """Return the centres, in pixels, of blobs outside `text_boxes` that look like print.

    A blob looks like print if it has the size of a letter, and either has another blob close by
    or is as long as a word. The search runs at half size.
    """
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    mask = cv2.threshold(edges, MIN_CONTRAST, 1, cv2.THRESH_BINARY)[1]
    for left, top, right, bottom in (text_boxes // 2).tolist():
        mask[max(0, top - 1) : bottom + 2, max(0, left - 1) : right + 2] = 0
    if not cv2.countNonZero(mask):
        return np.empty(0, complex)
    _, _, stats, centroids = cv2.connectedComponentsWithStats(mask)
    widths, heights = stats[1:, cv2.CC_STAT_WIDTH], stats[1:, cv2.CC_STAT_HEIGHT]
    min_size, max_size = _MIN_LETTER_SIZE * max(mask.shape), _MAX_LETTER_SIZE * max(mask.shape)
    sizes = np.minimum(widths, heights)
    is_letter_sized = (sizes >= min_size) & (sizes < max_size)
    blobs, sizes = centroids[1:][is_letter_sized] @ np.array([1, 1j]), sizes[is_letter_sized]
    if len(blobs) <= _MAX_BLOBS:
        # At this resolution the letters of a small word merge into one long blob.
        lengths = np.maximum(widths, heights)[is_letter_sized]
        is_word = (lengths > 2 * sizes) & (sizes < max_size / 5)
        is_near = np.abs(blobs[:, None] - blobs) < _MAX_LETTER_SPACING * sizes
        blobs = blobs[(is_near.sum(axis=1) > 1) | is_word]
    return 2 * blobs
