"""A page at several sizes, and cutting from the size that suits."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from .arrays import Array
from .glyph_classes import CAPITAL_HEIGHT, CROP_SIDE

WORKING_SIDE = 1800  # pixels that a small picture is enlarged towards
LARGEST_ENLARGEMENT = 3
SMALLEST_SIDE = 200  # pixels, of the last level


@dataclass(frozen=True, eq=False)
class Level:
    rgb: Array
    zoom: float  # its pixels per pixel of the page

    def from_page(self, points: Array) -> Array:
        return points * self.zoom - (0.5 + 0.5j)  # OpenCV counts from a pixel's middle


@dataclass(frozen=True)
class Sheet:
    levels: tuple[Level, ...]  # each half the size of the one before
    width: int
    height: int

    @staticmethod
    def of(rgb: Array) -> Sheet:
        height, width = rgb.shape[:2]
        zoom = min(WORKING_SIDE / max(height, width), LARGEST_ENLARGEMENT)
        levels = [_resized(Level(rgb, 1), zoom) if zoom > 1.25 else Level(rgb, 1)]
        while max(size := levels[-1].rgb.shape[:2]) >= 2 * SMALLEST_SIDE and min(size) > 16:
            levels.append(_resized(levels[-1], 0.5))
        return Sheet(tuple(levels), width, height)

    def level_for(self, zoom: float) -> Level:
        """The smallest level that can be sampled at `zoom` with no loss of detail."""
        return next((lv for lv in reversed(self.levels) if lv.zoom >= 0.9 * zoom), self.levels[0])

    def contains(self, points: Array) -> Array:
        x, y = points.real, points.imag
        return (x >= 0) & (y >= 0) & (x < self.width) & (y < self.height)

    def cut(self, centers: Array, right: Array, down: Array, side: int = CROP_SIDE) -> Array:
        """RGB crops, (n, side, side, 3). `right` and `down` are each one capital's height long."""
        if not len(centers):
            return np.empty((0, side, side, 3), np.uint8)
        capital = CAPITAL_HEIGHT * side / CROP_SIDE
        level = self.level_for(capital / float(np.median(np.abs(down))))
        steps = ((np.arange(side) - (side - 1) / 2) * level.zoom / capital).astype(np.float32)
        middle, right, down = (
            points.astype(np.complex64)[:, None, None]
            for points in (level.from_page(centers), right, down)
        )
        places = (middle + right * steps + down * steps[:, None]).reshape(len(centers), -1)
        x, y = places.real.copy(), places.imag.copy()
        crops = cv2.remap(level.rgb, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return crops.reshape(-1, side, side, 3)


def _resized(level: Level, factor: float) -> Level:
    method = cv2.INTER_CUBIC if factor > 1 else cv2.INTER_AREA
    rgb = cv2.resize(level.rgb, None, fx=factor, fy=factor, interpolation=method)
    return Level(rgb, level.zoom * factor)
