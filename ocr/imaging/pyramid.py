"""An image pyramid: a page at several sizes, so that each crop is cut from the size that suits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from ..source.page import Page
from .geometry import Array
from .ink import saturation

WORKING_SIDE = 1800  # pixels; a smaller picture is enlarged towards this
LARGEST_ENLARGEMENT = 3
WORTH_ZOOMING = 1.25  # a smaller gain in resolution is not worth its time
SMALLEST_LEVEL = 200  # pixels along its longer side
NARROWEST_LEVEL = 16  # pixels along its shorter side
GREY_SATURATION = 4  # grey levels that a grey picture may gain by being saved in colour
SUFFICIENT_ZOOM = 0.9  # a level serves if it has this share of the wanted resolution


@dataclass(frozen=True, eq=False)
class Level:
    rgb: Array
    zoom: float  # its pixels per pixel of the page

    def from_page(self, points: Array) -> Array:
        return points * self.zoom - (0.5 + 0.5j)  # OpenCV counts from a pixel's middle

    def warp_matrix(self, first: complex, right: complex, down: complex) -> Array:
        """Return the affine map for a picture that starts at `first` and has these pixel steps."""
        columns = np.array([right * self.zoom, down * self.zoom, self.from_page(np.array(first))])
        return np.stack([np.real(columns), np.imag(columns)])


@dataclass(frozen=True, eq=False)
class Pyramid:
    """A page, or a window of one. Its own pixels are what "pixels of the page" means."""

    levels: tuple[Level, ...]  # each is half the size of the one before
    width: int
    height: int
    origin: complex  # where its top left lies on the whole page
    scale: float  # units of the document per pixel across
    stretch: float = 1  # how much its rows were stretched to make a fax's pixels square
    decode_doubled: Callable[[], Array] | None = None  # gives it at twice the resolution

    @staticmethod
    def of(page: Page, origin: complex = 0j) -> Pyramid:
        rgb = _with_square_pixels(page.pixels, page.stretch)
        stretch = len(rgb) / len(page.pixels)
        height, width = rgb.shape[:2]
        zoom = min(WORKING_SIDE / max(height, width), LARGEST_ENLARGEMENT)
        levels = [_resized(Level(rgb, 1), zoom) if zoom > WORTH_ZOOMING else Level(rgb, 1)]
        while _can_halve(levels[-1]):
            levels.append(_resized(levels[-1], 0.5))
        origin = complex(origin.real, origin.imag * stretch)
        return Pyramid(tuple(levels), width, height, origin, page.scale, stretch)

    @cached_property
    def sharper(self) -> Pyramid:
        """The pyramid with a finer level, if the source has the pixels. This decodes the file."""
        if self.decode_doubled is None or self.levels[0].zoom > 1:
            return self
        finer = Level(_with_square_pixels(self.decode_doubled(), self.stretch), 2)
        return replace(self, levels=(finer, *self.levels), decode_doubled=None)

    @cached_property
    def has_colour(self) -> bool:
        return bool(saturation(self.levels[-1].rgb).max() > GREY_SATURATION)

    def to_document(self, points: Array) -> Array:
        whole = (points + self.origin) * self.scale
        return np.real(whole) + 1j * np.imag(whole) / self.stretch

    def from_document(self, points: Array) -> Array:
        return (np.real(points) + 1j * np.imag(points) * self.stretch) / self.scale - self.origin

    def level_for(self, zoom: float) -> Level:
        """Return the smallest level that can be sampled at `zoom` with no loss of detail."""
        sufficient = (lv for lv in reversed(self.levels) if lv.zoom >= SUFFICIENT_ZOOM * zoom)
        return next(sufficient, self.levels[0])

    def contains(self, points: Array) -> Array:
        x, y = np.real(points), np.imag(points)
        return (x >= 0) & (y >= 0) & (x < self.width) & (y < self.height)

    def cut_squares(self, centers: Array, right: Array, down: Array, side: int) -> Array:
        """Cut RGB crops, (n, side, side, 3). `right` and `down` are the steps of their pixels."""
        if not len(centers):
            return np.empty((0, side, side, 3), np.uint8)
        level = self.level_for(1 / float(np.median(np.abs(down))))
        steps = ((np.arange(side) - (side - 1) / 2) * level.zoom).astype(np.float32)
        middle, right, down = (
            points.astype(np.complex64)[:, None, None]
            for points in (level.from_page(centers), right, down)
        )
        samples = (middle + right * steps + down * steps[:, None]).reshape(len(centers), -1)
        x, y = samples.real.copy(), samples.imag.copy()
        crops = cv2.remap(level.rgb, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return crops.reshape(-1, side, side, 3)

    def cut_strip(
        self, first: complex, right: complex, down: complex, size: tuple[int, int]
    ) -> Array:
        """Cut one RGB strip that starts at `first`. `right` and `down` are one pixel's steps."""
        level = self.level_for(1 / abs(down))
        matrix = level.warp_matrix(first, right, down)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level.rgb, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _can_halve(level: Level) -> bool:
    size = level.rgb.shape[:2]
    return max(size) >= 2 * SMALLEST_LEVEL and min(size) > NARROWEST_LEVEL


def _resized(level: Level, factor: float) -> Level:
    method = cv2.INTER_CUBIC if factor > 1 else cv2.INTER_AREA
    rgb = cv2.resize(level.rgb, None, fx=factor, fy=factor, interpolation=method)
    return Level(rgb, level.zoom * factor)


def _with_square_pixels(rgb: Array, stretch: float) -> Array:
    size = rgb.shape[1], max(1, round(len(rgb) * stretch))
    return rgb if stretch == 1 else cv2.resize(rgb, size, interpolation=cv2.INTER_CUBIC)
