"""Separate ink from paper, and find the connected blobs of ink."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from .geometry import Array, PointIndex

Channel = Literal["grey", "lightest", "darkest"]

WIDEST_STROKE = 15  # pixels; a wider dark patch is paper of another shade
FAINTEST_INK = 10  # grey levels below the paper
INK_SHARE = 0.45  # a pixel is ink if it is this dark, as a share of the darkest ink nearby
THIN_ASPECT = 0.45  # a blob is thin if its sides are in a smaller ratio than this


@dataclass(frozen=True, slots=True)
class GrayscaleMode:
    """A way to turn a colour picture into dark ink on light paper.

    Taking each pixel's lightest channel removes a highlighter. Taking its darkest keeps pale
    coloured letters.
    """

    channel: Channel = "grey"
    light_ink: bool = False

    def convert(self, rgb: Array) -> Array:
        if self.channel == "grey" and rgb.size:
            flat = cv2.cvtColor(rgb.reshape(-1, rgb.shape[-2], 3), cv2.COLOR_RGB2GRAY)
            grey: Array = flat.reshape(rgb.shape[:-1])
        else:
            pick = np.maximum if self.channel == "lightest" else np.minimum
            grey = pick(pick(rgb[..., 0], rgb[..., 1]), rgb[..., 2])
        return ~grey if self.light_ink else grey

    def in_each_channel(self) -> list[GrayscaleMode]:
        channels: tuple[Channel, ...] = ("grey", "lightest", "darkest")
        return [GrayscaleMode(channel, self.light_ink) for channel in channels]

    def inverted(self) -> GrayscaleMode:
        return GrayscaleMode(self.channel, not self.light_ink)


@dataclass(frozen=True, eq=False)
class Blobs:
    """The connected patches of ink in one mask."""

    centers: Array  # of their boxes, in pixels of the page
    sizes: Array  # the longer side of each box, in pixels of the page
    boxes: Array  # left, top, width and height, in pixels of the mask
    contour_ids: Array
    contours: Sequence[Array]
    zoom: float  # pixels of the mask per pixel of the page

    def __len__(self) -> int:
        return len(self.centers)

    @cached_property
    def is_thin(self) -> Array:
        """A thin blob may be an I, but is more often a rule, an underline or the side of a die."""
        return self.boxes[:, 2:].min(axis=1) < THIN_ASPECT * self.boxes[:, 2:].max(axis=1)

    def only(self, keep: Array) -> Blobs:
        centers, sizes, boxes = self.centers[keep], self.sizes[keep], self.boxes[keep]
        return Blobs(centers, sizes, boxes, self.contour_ids[keep], self.contours, self.zoom)

    def outline(self, index: int) -> Array:
        """Return the points around one blob, in pixels of the page."""
        corners = self.contours[int(self.contour_ids[index])].reshape(-1, 2)
        return (corners @ [1, 1j] + (0.5 + 0.5j)) / self.zoom

    def nearest(self, points: Array, count: int) -> Array:
        """Return the indices of the blobs nearest to each point: (points, count)."""
        return self._index.nearest(points, count)

    @cached_property
    def _index(self) -> PointIndex:
        return PointIndex(self.centers)


def saturation(rgb: Array) -> Array:
    """Return the grey levels between each pixel's darkest channel and its lightest."""
    return GrayscaleMode("lightest").convert(rgb) - GrayscaleMode("darkest").convert(rgb)


def ink_mask(grey: Array, faintest: float = FAINTEST_INK) -> Array:
    """Mark the thin dark strokes. Each is compared with its surroundings, so shadows do no harm."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0.7)
    window = np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8)
    darkness = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, window)
    darkest = cv2.dilate(darkness, window)
    # Grain darkens the paper everywhere, so the threshold starts from the median darkness.
    grain = float(np.median(darkness[::7, ::7]))
    limit = cv2.convertScaleAbs(darkest, alpha=INK_SHARE, beta=grain * (1 - INK_SHARE))
    return cv2.compare(darkness, cv2.max(limit, min(255, int(faintest + grain))), cv2.CMP_GT)


def connected_components(mask: Array, diagonals: bool = True) -> tuple[Array, Array]:
    """Return a picture of labels, 0 for the background, and each label's box and area."""
    pixels = np.ascontiguousarray(mask).view(np.uint8)
    connectivity = 8 if diagonals else 4
    _, labels, stats, _ = cv2.connectedComponentsWithStats(pixels, connectivity=connectivity)
    return labels, stats


def group_boxes(lows: Array, highs: Array, counts: Array) -> Array:
    """Return left, top, width and height around each group of `counts` consecutive boxes."""
    firsts = np.cumsum(counts) - counts
    low, high = np.minimum.reduceat(lows, firsts), np.maximum.reduceat(highs, firsts)
    return np.hstack([low, high - low]).astype(int)


def find_blobs(mask: Array, zoom: float, smallest: float, largest: float) -> Blobs:
    """Return the blobs whose longer side, in pixels of the mask, is within the given range."""
    # Tracing outlines is several times as fast as labelling every pixel of a page.
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    ids = np.flatnonzero(tree[0, :, 3] < 0) if contours else np.empty(0, int)  # without the holes
    outlines = [contours[i] for i in ids.tolist()]
    points = np.concatenate(outlines or [np.empty((0, 1, 2), int)])[:, 0]
    boxes = group_boxes(points, points + 1, np.fromiter(map(len, outlines), int))
    sizes = boxes[:, 2:].max(axis=1)
    centers = boxes[:, 0] + boxes[:, 2] / 2 + 1j * (boxes[:, 1] + boxes[:, 3] / 2)
    blobs = Blobs(centers / zoom, sizes / zoom, boxes, ids, contours, zoom)
    return blobs.only((sizes >= smallest) & (sizes <= largest))
