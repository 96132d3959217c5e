"""Print that a text layer does not account for: pictures of text, and letters drawn as outlines."""

from __future__ import annotations

import cv2
import numpy as np

from ..arrays import Array
from .verification import FAINTEST

_HEIGHTS = (0.003, 0.12)  # of a letter, as shares of the page's longer side
_NEIGHBOUR = 3.5  # letter heights from a letter to the next in a word or a row
_MOST_SPOTS = 1500  # more are a picture of text, or else a texture that may hide some


def pictured_print(pixels: Array, explained: Array) -> Array:
    """The centres, in pixels, of marks that stand side by side as letters do, outside the boxes."""
    grey = cv2.resize(
        cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
    )
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    mask = cv2.threshold(edges, FAINTEST, 1, cv2.THRESH_BINARY)[1]
    for left, top, right, bottom in (explained // 2).tolist():
        mask[max(0, top - 1) : bottom + 2, max(0, left - 1) : right + 2] = 0
    if not cv2.countNonZero(mask):
        return np.empty(0, complex)
    _, _, stats, middles = cv2.connectedComponentsWithStats(mask)
    widths, heights = stats[1:, cv2.CC_STAT_WIDTH], stats[1:, cv2.CC_STAT_HEIGHT]
    low, high = (share * max(mask.shape) for share in _HEIGHTS)
    shorter = np.minimum(widths, heights)
    is_spot = (shorter >= low) & (shorter < high)
    spots, sizes = middles[1:][is_spot] @ np.array([1, 1j]), shorter[is_spot]
    if len(spots) <= _MOST_SPOTS:
        is_long = np.maximum(widths, heights)[is_spot] > 2 * sizes  # a word whose letters touch
        near = np.abs(spots[:, None] - spots) < _NEIGHBOUR * sizes
        spots = spots[(near.sum(axis=1) > 1) | (is_long & (sizes < high / 5))]
    return 2 * spots
