"""Telling ink from paper, and the connected blobs of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from ...solver.records import record
from .geometry import Array, PointIndex

Channel = Literal["grey", "lightest", "darkest"]
WIDEST_STROKE = 15  # pixels of a level; anything wider is paper of another shade
FAINTEST_INK = 10  # grey levels
INK_SHARE = 0.45  # of the darkest ink nearby
THIN = 0.45  # of a blob's longer side, that its shorter is under


@dataclass(frozen=True, slots=True)
class View:
    """A way to turn colour into dark ink on light paper.

    The lightest channel loses a highlighter; the darkest keeps pale coloured letters.
    """

    channel: Channel = "grey"
    light_ink: bool = False

    def of(self, rgb: Array) -> Array:
        if self.channel == "grey" and rgb.size:
            flat = cv2.cvtColor(rgb.reshape(-1, rgb.shape[-2], 3), cv2.COLOR_RGB2GRAY)
            grey: Array = flat.reshape(rgb.shape[:-1])
        else:
            pick = np.maximum if self.channel == "lightest" else np.minimum
            grey = pick(pick(rgb[..., 0], rgb[..., 1]), rgb[..., 2])
        return ~grey if self.light_ink else grey

    def channels(self) -> list[View]:
        return [View(channel, self.light_ink) for channel in ("grey", "lightest", "darkest")]

    def inverted(self) -> View:
        return View(self.channel, not self.light_ink)


@record
class Blobs:
    centers: Array  # of the boxes, in pixels of the page
    sizes: Array  # the longer side of each box, in pixels of the page
    boxes: Array  # left, top, width, height in pixels of the mask
    ids: Array  # of each one's contour
    contours: Sequence[Array]
    zoom: float

    def __len__(self) -> int:
        return len(self.centers)

    @cached_property
    def thin(self) -> Array:
        """An I, but more often a rule, an underline or the foreshortened side of a die."""
        return self.boxes[:, 2:].min(axis=1) < THIN * self.boxes[:, 2:].max(axis=1)

    def only(self, keep: Array) -> Blobs:
        centers, sizes, boxes, ids = (
            a[keep] for a in (self.centers, self.sizes, self.boxes, self.ids)
        )
        return Blobs(centers, sizes, boxes, ids, self.contours, self.zoom)

    def outline(self, index: int) -> Array:
        """The points around one blob, in pixels of the page."""
        corners = self.contours[int(self.ids[index])].reshape(-1, 2)
        return (corners @ [1, 1j] + (0.5 + 0.5j)) / self.zoom

    def nearest(self, points: Array, count: int) -> Array:
        return self._index.nearest(points, count)

    @cached_property
    def _index(self) -> PointIndex:
        return PointIndex(self.centers)


def saturation(rgb: Array) -> Array:
    """In grey levels, from each pixel's darkest channel to its lightest."""
    return View("lightest").of(rgb) - View("darkest").of(rgb)


def ink_mask(grey: Array, faintest: float = FAINTEST_INK) -> Array:
    """Thin dark strokes, judged against their own surroundings so that shadows do not matter."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0.7)
    window = np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8)
    darkness = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, window)
    darkest = cv2.dilate(darkness, window)
    # Grain darkens paper everywhere, so the threshold starts from the usual darkness.
    grain = float(np.median(darkness[::7, ::7]))
    limit = cv2.convertScaleAbs(darkest, alpha=INK_SHARE, beta=grain * (1 - INK_SHARE))
    return cv2.compare(darkness, np.maximum(limit, min(255, int(faintest + grain))), cv2.CMP_GT)


def components(mask: Array, corners: bool = True) -> tuple[Array, Array]:
    """A picture of labels, 0 for the ground, and each label's left, top, width, height and area.

    With `corners`, pixels that touch only there are joined too.
    """
    pixels = np.ascontiguousarray(mask).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(pixels, connectivity=8 if corners else 4)
    return labels, stats


def bounds_of(lows: Array, highs: Array, counts: Array) -> Array:
    """Left, top, width and height around each group of so many corners, one group after another."""
    firsts = np.cumsum(counts) - counts
    low, high = np.minimum.reduceat(lows, firsts), np.maximum.reduceat(highs, firsts)
    return np.hstack([low, high - low]).astype(int)


def find_blobs(mask: Array, zoom: float, smallest: float, largest: float) -> Blobs:
    """The blobs whose size, in pixels of the mask, is in the range."""
    # Tracing outlines is several times as fast as labelling every pixel of a page.
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    ids = np.flatnonzero(tree[0, :, 3] < 0) if contours else np.empty(0, int)  # not the holes
    outlines = [contours[i] for i in ids.tolist()]
    points = np.concatenate(outlines or [np.empty((0, 1, 2), int)])[:, 0]
    boxes = bounds_of(points, points + 1, np.fromiter(map(len, outlines), int))
    sizes = boxes[:, 2:].max(axis=1)
    centers = boxes[:, 0] + boxes[:, 2] / 2 + 1j * (boxes[:, 1] + boxes[:, 3] / 2)
    blobs = Blobs(centers / zoom, sizes / zoom, boxes, ids, contours, zoom)
    return blobs.only((sizes >= smallest) & (sizes <= largest))
