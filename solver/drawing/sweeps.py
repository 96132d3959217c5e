"""Rasterise a Sweep, which is the area that a pen covers along a word.

A sweep is worked out as a coarse field of distances to its edge. Enlarging the field, and not
the shape, keeps the edge sharp and anti-aliased at any size, for little more than the cost of
blending the pixels that it covers.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..model.frames import Frame
from . import style
from .shapes import Sweep, bounding_box, largest_extent, radius

PixelBox = tuple[int, int, int, int]

_SAMPLES_PER_RADIUS = 8
_BAND = 160  # pixels enlarged at a time, so that a diagonal skips its empty corners
_THINNEST = 0.05  # pixels of radius


def sweep_masks(
    sweep: Sweep, size: tuple[int, int]
) -> Iterator[tuple[PixelBox, Image.Image, Image.Image | None]]:
    """Yield boxes of the picture, each with a mask for the colour and one for the casing."""
    nibs = sweep.nibs
    radii = [radius(nib) for nib in nibs]
    if not _THINNEST < min(radii) <= max(radii) < max(size):
        return  # too thin to see, or from frames that do not belong to this picture
    samples = _SAMPLES_PER_RADIUS if sweep.rim else _SAMPLES_PER_RADIUS / 3
    step = max(1, int(min(radii) / samples))  # pixels per sample
    rim, casing = round(sweep.rim, 1), round(sweep.casing, 1)
    outside, inside = casing + 1.5 * step + 1, rim + 1.5 * step + 1  # distances worth telling apart
    left, top, right, bottom = _bounds(nibs, outside + step)
    left, top = max(left, -step), max(top, -step)
    right, bottom = min(right, size[0] + step), min(bottom, size[1] + step)
    if left >= right or top >= bottom:
        return
    xs = np.arange(left + step / 2, right + step, step, dtype=np.float32)
    ys = np.arange(top + step / 2, bottom + step, step, dtype=np.float32)
    depth = _depth_field(nibs, xs, ys, outside + step)
    depth += outside
    depth *= 255 / (outside + inside)
    levels = (depth + 0.5).clip(0, 255).astype(np.uint8)
    paint, white = _opacities(outside, inside, rim, casing, sweep.opacity)
    rows = max(1, _BAND // step)
    for first in range(0, len(ys), rows):
        last = min(first + rows, len(ys))
        above = max(0, first - 1)  # enlarging needs a row to either side
        near = levels[above : last + 1]
        for start, end in _spans(near.any(axis=0)):
            band = Image.fromarray(near[:, start:end])
            band = band.resize(
                ((end - start) * step, (last - first) * step),
                Image.Resampling.BILINEAR,
                (0, first - above, end - start, last - above),
            )
            box = (left + start * step, top + first * step, left + end * step, top + last * step)
            yield box, _apply_table(band, paint), _apply_table(band, white) if casing else None


def _spans(touched: NDArray[np.bool_] | np.bool_) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each run of true values."""
    flags, end = touched.tobytes() + b"\0", 0
    while (start := flags.find(1, end)) >= 0:
        end = flags.find(0, start)
        yield start, end


def _apply_table(band: Image.Image, table: bytes) -> Image.Image:
    """Apply a look-up table. On a small picture this is several times faster than `point`."""
    return Image.frombytes("L", band.size, band.tobytes().translate(table))


def _bounds(nibs: Sequence[Frame], margin: float) -> PixelBox:
    left, top, right, bottom = bounding_box(
        [nib.center for nib in nibs], margin + largest_extent(nibs)
    )
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)


def _depth_field(
    nibs: Sequence[Frame], xs: NDArray[np.float32], ys: NDArray[np.float32], margin: float
) -> NDArray[np.float32]:
    """Return the signed distance to the shape's edge at each sample, positive inside."""
    if len(nibs) == 1:
        u, v = _in_nib(nibs[0], xs[None, :], ys[:, None])
        return ((1 - np.sqrt(u * u + v * v)) * radius(nibs[0])).astype(np.float32, copy=False)
    depth = np.full((len(ys), len(xs)), -margin, np.float32)
    for a, b in pairwise(nibs):
        left, top, right, bottom = _bounds((a, b), margin)
        columns = slice(*xs.searchsorted((left, right)))
        rows = slice(*ys.searchsorted((top, bottom)))
        x, y = xs[None, columns], ys[rows, None]
        # In each end's own nib coordinates, where its pen is the unit circle.
        (au, av), (bu, bv) = _in_nib(a, x, y), _in_nib(b, x, y)
        du, dv = bu - au, bv - av
        along = (-(au * du + av * dv) / (du * du + dv * dv + 1e-9)).clip(0, 1)
        u, v = au + along * du, av + along * dv
        inward = (1 - np.sqrt(u * u + v * v)) * ((radius(a) + radius(b)) / 2)
        np.maximum(depth[rows, columns], inward, out=depth[rows, columns])
    return depth


def _in_nib(
    nib: Frame, x: NDArray[np.float32], y: NDArray[np.float32]
) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Convert points to coordinates in which the nib is the unit circle."""
    (ax, ay), (dx, dy) = nib.across, nib.down
    area = ax * dy - ay * dx
    east, south = (x - nib.center[0]) / area, (y - nib.center[1]) / area
    return east * dy - south * dx, south * ax - east * ay


@lru_cache(maxsize=256)
def _opacities(
    outside: float, inside: float, rim: float, casing: float, fill: float
) -> tuple[bytes, bytes]:
    """Return look-up tables from the field's levels to the colour's and the casing's opacity."""
    depths = np.linspace(-outside, inside, 256)
    cased, covered, past_rim = ((depths - edge + 0.5).clip(0, 1) for edge in (-casing, 0, rim))
    paint = (covered - past_rim) * style.RIM_OPACITY + past_rim * fill
    white = (cased - covered) * style.CASING_OPACITY
    colour, casing_table = (np.rint(255 * table).astype(np.uint8) for table in (paint, white))
    return colour.tobytes(), casing_table.tobytes()
