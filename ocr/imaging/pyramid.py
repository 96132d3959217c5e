"""A page at several sizes, and cutting from the size that suits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from ...solver.records import record
from ..models.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE
from ..source.page import Page
from .geometry import Array
from .ink import saturation

WORKING_SIDE = 1800  # pixels that a small picture is enlarged towards
LARGEST_ENLARGEMENT = 3
GREY = 4  # levels of saturation, that a grey picture may get from being saved in colour
SMALLEST_SIDE = 200  # pixels, of the last level
NARROWEST = 16  # pixels of a level that is still halved
WORTH_ENLARGING = 1.25  # times
NO_LOSS = 0.9  # of the wanted zoom, that a level must have


@record
class Level:
    rgb: Array
    zoom: float  # its pixels per pixel of the page

    def from_page(self, points: Array) -> Array:
        return points * self.zoom - (0.5 + 0.5j)  # OpenCV counts from a pixel's middle

    def matrix(self, first: complex, right: complex, down: complex) -> Array:
        """For a warp whose first pixel is centred on `first` and whose pixels step as given."""
        columns = np.array([right * self.zoom, down * self.zoom, self.from_page(np.array(first))])
        return np.stack([np.real(columns), np.imag(columns)])


@record
class Pyramid:
    levels: tuple[Level, ...]  # each half the size of the one before
    width: int
    height: int
    origin: complex  # where its top left lies on the whole page, when it is a part
    scale: float  # units of the document per pixel across
    stretch: float = 1  # its rows to each row of the page, which makes its pixels square
    doubled: Callable[[], Array] | None = None  # it again at twice the size, from the source

    @staticmethod
    def of(page: Page, origin: complex = 0j) -> Pyramid:
        """`origin` is in pixels of `page`."""
        rgb = _squared(page.pixels, page.stretch)
        stretch = len(rgb) / len(page.pixels)
        height, width = rgb.shape[:2]
        zoom = min(WORKING_SIDE / max(height, width), LARGEST_ENLARGEMENT)
        levels = [_resized(Level(rgb, 1), zoom) if zoom > WORTH_ENLARGING else Level(rgb, 1)]
        while max(size := levels[-1].rgb.shape[:2]) >= 2 * SMALLEST_SIDE and min(size) > NARROWEST:
            levels.append(_resized(levels[-1], 0.5))
        origin = complex(origin.real, origin.imag * stretch)
        return Pyramid(tuple(levels), width, height, origin, page.scale, stretch)

    @cached_property
    def sharper(self) -> Pyramid:
        """With a finer level, where the source has the pixels for one. It takes a decoding."""
        if self.doubled is None or self.levels[0].zoom > 1:
            return self
        finer = Level(_squared(self.doubled(), self.stretch), 2)
        return replace(self, levels=(finer, *self.levels), doubled=None)

    def in_document(self, points: Array) -> Array:
        whole = (points + self.origin) * self.scale
        return np.real(whole) + 1j * np.imag(whole) / self.stretch

    def from_document(self, points: Array) -> Array:
        return (np.real(points) + 1j * np.imag(points) * self.stretch) / self.scale - self.origin

    @cached_property
    def has_colour(self) -> bool:
        return bool(saturation(self.levels[-1].rgb).max() > GREY)

    def level_for(self, zoom: float) -> Level:
        """The smallest level that can be sampled at `zoom` with no loss of detail."""
        return next(
            (lv for lv in reversed(self.levels) if lv.zoom >= NO_LOSS * zoom), self.levels[0]
        )

    def contains(self, points: Array) -> Array:
        x, y = np.real(points), np.imag(points)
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

    def strip(
        self, first: complex, beside: complex, below: complex, size: tuple[int, int]
    ) -> Array:
        """An RGB cut-out, given where its first pixel and that pixel's two neighbours lie."""
        level = self.level_for(1 / abs(below - first))
        matrix = level.matrix(first, beside - first, below - first)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level.rgb, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _resized(level: Level, factor: float) -> Level:
    method = cv2.INTER_CUBIC if factor > 1 else cv2.INTER_AREA
    rgb = cv2.resize(level.rgb, None, fx=factor, fy=factor, interpolation=method)
    return Level(rgb, level.zoom * factor)


def _squared(rgb: Array, stretch: float) -> Array:
    size = rgb.shape[1], max(1, round(len(rgb) * stretch))
    return rgb if stretch == 1 else cv2.resize(rgb, size, interpolation=cv2.INTER_CUBIC)
