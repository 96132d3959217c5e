"""Where a page has print too fine to be made out at the size that it was searched at."""

from __future__ import annotations

import cv2
import numpy as np

from .ink import View, components, find_blobs, ink_mask
from .pyramid import Pyramid

_TILE = 48  # pixels
_FINE = (2, 9)  # pixels of a blob's longer side; from there on the grid search sees it
_LEAST_IN_TILE = 6  # blobs
_LEAST_TILES = 4


def fine_print(pyramid: Pyramid) -> list[complex]:
    """Two corners of the largest patch in which most ink is specks; none if there is none."""
    level = pyramid.levels[0]
    shape = np.array(level.rgb.shape[:2]) // _TILE + 1
    specks = np.zeros(shape, int)
    for view in (View(), View(light_ink=True)):
        blobs = find_blobs(ink_mask(view.of(level.rgb)), 1, _FINE[0], _TILE)
        tiles = tuple(
            (part // _TILE).astype(int) for part in (np.imag(blobs.centers), np.real(blobs.centers))
        )
        # Larger letters bring specks with them: dots, commas and, in reverse, their counters.
        np.add.at(specks, tiles, np.where(blobs.sizes < _FINE[1], 1, -2))
    _, patches = components(specks >= _LEAST_IN_TILE)
    if patches[1:, cv2.CC_STAT_AREA].max(initial=0) < _LEAST_TILES:
        return []
    left, top, width, height, _ = patches[1 + patches[1:, cv2.CC_STAT_AREA].argmax()].tolist()
    return [
        complex(x, y) * _TILE / level.zoom for x, y in ((left, top), (left + width, top + height))
    ]
