"""Draws strokes and marks on a picture.

A shape is worked out as a coarse field of distances to its edge. Enlarging the field, and not
the shape, keeps the edge sharp and anti-aliased at any size, for little more than the cost of
blending the pixels that it covers.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageStat

from ..model.frames import Frame, Point
from .strokes import DOUBT_COLOUR, OUTLINE_COLOUR, Colour, Drawing, Stroke, Style, brackets, radius

_SAMPLES_PER_RADIUS = 8
_BAND_SAMPLES = 24  # rows of the field enlarged at a time, so a diagonal skips its empty corners
_RIM = 0.11  # radii
_RIM_OPACITY = 0.95
_FILL_OPACITY = 0.36
_FILL_OPACITY_ON_DARK = 0.3
_PIGMENT = 0.2  # the share of a tint that covers the ink, and so shows on any paper
_PATH_PIGMENT = 0.45  # a path must also show in the dark gaps between dice
_START_OPACITY = 0.22  # on top of the fill
_THINNEST = 0.05  # pixels of radius
_DARK_PAPER = 100  # grey level
_FAINTEST_INK = 25  # grey levels


@dataclass(frozen=True, slots=True)
class _Paint:
    colour: Colour
    fill: float  # opacity
    rim: float  # pixels wide
    tint: list[int] | None = None  # an RGB table: what each pixel turns towards, if not `colour`


def draw_overlay(
    image: Image.Image, drawing: Drawing, style: Style = "fill", scale: float = 1.0
) -> None:
    """Draw on an RGB image, in place. `scale` is document units per pixel."""
    for stroke in (*drawing.strokes, *drawing.hints):
        _draw_stroke(image, stroke, style, scale)
    for corners in drawing.doubts:
        _draw_doubt(image, [(x / scale, y / scale) for x, y in corners])


def _draw_stroke(image: Image.Image, stroke: Stroke, style: Style, scale: float) -> None:
    nibs = [_scaled(nib, 1 / scale) for nib in stroke.nibs]
    first = _scaled(stroke.ring or stroke.nibs[0], 1 / scale)
    rim = max(1.0, _RIM * math.sqrt(radius(first) * radius(nibs[0])))
    is_dark = _is_on_dark_paper(image, first)
    if style == "outline":
        ink = (255, 255, 255) if is_dark else OUTLINE_COLOUR
        body, start = _Paint(ink, 0, rim), _Paint(ink, 0, 1.9 * rim)
    else:
        colour = _lighter(stroke.colour) if is_dark else stroke.colour
        tint = _tint(colour, is_dark, _PATH_PIGMENT if stroke.ring else _PIGMENT)
        body = _Paint(colour, _FILL_OPACITY_ON_DARK if is_dark else _FILL_OPACITY, rim, tint)
        start = _Paint(colour, _START_OPACITY, 1.6 * rim, tint)
    _draw_shape(image, nibs, body)
    _draw_shape(image, [first], start)


def _draw_doubt(image: Image.Image, corners: list[Point]) -> None:
    for points, width in brackets(corners):
        half = max(0.8, width / 2)
        nibs = [Frame(point, (half, 0), (0, half)) for point in points]
        _draw_shape(image, nibs, _Paint(DOUBT_COLOUR, 1, 0))


def _scaled(nib: Frame, by: float) -> Frame:
    (x, y), (ax, ay), (dx, dy) = nib.center, nib.across, nib.down
    return Frame((x * by, y * by), (ax * by, ay * by), (dx * by, dy * by))


def _lighter(colour: Colour) -> Colour:
    red, green, blue = (round(level + 0.25 * (255 - level)) for level in colour)
    return red, green, blue


@cache
def _tint(colour: Colour, is_dark: bool, pigment: float) -> list[int]:
    """Like a highlighter: it colours the paper and leaves the ink, however many words cross."""
    level, dye = np.arange(256), np.array(colour)[:, None]
    dyed = 255 - (255 - level) * (255 - dye) / 255 if is_dark else level * dye / 255
    return np.rint(dyed + pigment * (dye - dyed)).astype(int).ravel().tolist()


def _is_on_dark_paper(image: Image.Image, nib: Frame) -> bool:
    (x, y), reach = nib.center, 1.4 * radius(nib) + 1
    box = (x - reach, y - reach, x + reach, y + reach)
    patch = image.transform((16, 16), Image.Transform.EXTENT, box).convert("L")
    stat = ImageStat.Stat(patch)
    paper, (darkest, lightest) = stat.median[0], stat.extrema[0]
    # White paper in dim light is dark too, but its ink is darker still.
    return paper < _DARK_PAPER and paper - darkest < max(lightest - paper, _FAINTEST_INK)


def _draw_shape(image: Image.Image, nibs: Sequence[Frame], paint: _Paint) -> None:
    """Paint the area that a pen sweeps through these nibs."""
    radii = [radius(nib) for nib in nibs]
    if not _THINNEST < min(radii) <= max(radii) < max(image.size):
        return  # too thin to see, or from frames that do not belong to this picture
    step = max(1, int(min(radii) / _SAMPLES_PER_RADIUS))  # pixels per sample
    outside, inside = 1.5 * step + 1, paint.rim + 1.5 * step + 1  # distances worth telling apart
    left, top, right, bottom = _bounds(nibs, outside + step)
    left, top = max(left, -step), max(top, -step)
    right, bottom = min(right, image.width + step), min(bottom, image.height + step)
    if left >= right or top >= bottom:
        return
    xs = np.arange(left + step / 2, right + step, step, dtype=np.float32)
    ys = np.arange(top + step / 2, bottom + step, step, dtype=np.float32)
    depth = _depth_field(nibs, xs, ys, outside + step)
    levels = (np.clip((depth + outside) / (outside + inside), 0, 1) * 255 + 0.5).astype(np.uint8)
    opacities = _opacity_table(np.linspace(-outside, inside, 256), paint)
    field = Image.fromarray(levels)
    for first in range(0, len(ys), _BAND_SAMPLES):
        last = min(first + _BAND_SAMPLES, len(ys))
        touched = np.flatnonzero(levels[first:last].any(axis=0))
        if len(touched):
            start, end = int(touched[0]), int(touched[-1]) + 1
            size = ((end - start) * step, (last - first) * step)
            band = field.resize(size, Image.Resampling.BILINEAR, (start, first, end, last))
            box = (left + start * step, top + first * step, left + end * step, top + last * step)
            painted = image.crop(box).point(paint.tint) if paint.tint else paint.colour
            image.paste(painted, box, band.point(opacities))


def _bounds(nibs: Sequence[Frame], margin: float) -> tuple[int, int, int, int]:
    reach = margin + max(math.hypot(nib.across[i], nib.down[i]) for nib in nibs for i in (0, 1))
    xs, ys = [nib.center[0] for nib in nibs], [nib.center[1] for nib in nibs]
    return (
        math.floor(min(xs) - reach),
        math.floor(min(ys) - reach),
        math.ceil(max(xs) + reach),
        math.ceil(max(ys) + reach),
    )


def _depth_field(
    nibs: Sequence[Frame], xs: NDArray[np.float32], ys: NDArray[np.float32], margin: float
) -> NDArray[np.float32]:
    """How many pixels inside the shape each sample lies; negative outside."""
    depth = np.full((len(ys), len(xs)), -margin, np.float32)
    for a, b in pairwise(nibs if len(nibs) > 1 else [nibs[0], nibs[0]]):
        left, top, right, bottom = _bounds((a, b), margin)
        columns = slice(*xs.searchsorted((left, right)))
        rows = slice(*ys.searchsorted((top, bottom)))
        x, y = xs[None, columns], ys[rows, None]
        # In each end's own nib coordinates, where its pen is the unit circle.
        (au, av), (bu, bv) = _in_nib(a, x, y), _in_nib(b, x, y)
        du, dv = bu - au, bv - av
        along = np.clip(-(au * du + av * dv) / (du * du + dv * dv + 1e-9), 0, 1)
        u, v = au + along * du, av + along * dv
        inward = (1 - np.sqrt(u * u + v * v)) * ((radius(a) + radius(b)) / 2)
        np.maximum(depth[rows, columns], inward, out=depth[rows, columns])
    return depth


def _in_nib(
    nib: Frame, x: NDArray[np.float32], y: NDArray[np.float32]
) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    (ax, ay), (dx, dy) = nib.across, nib.down
    area = ax * dy - ay * dx
    east, south = (x - nib.center[0]) / area, (y - nib.center[1]) / area
    return east * dy - south * dx, south * ax - east * ay


def _opacity_table(depths: NDArray[np.float64], paint: _Paint) -> list[int]:
    covered = np.clip(depths + 0.5, 0, 1)
    past_rim = np.clip(depths - paint.rim + 0.5, 0, 1)
    opacity = (covered - past_rim) * _RIM_OPACITY + past_rim * paint.fill
    return np.rint(255 * opacity).astype(int).tolist()
