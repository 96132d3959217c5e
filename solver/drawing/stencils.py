"""Figures and text as anti-aliased masks. A grid repeats a few, so each is made once."""

# uharfbuzz has no type annotations.
# pyright: basic

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import uharfbuzz as hb
from PIL import Image, ImageDraw

from ..model.frames import Point
from .fonts import load_font
from .lettering import shape_text
from .outlines import figure_outline
from .shapes import Figure, Text, bounding_box

Stencil = tuple[int, int, Image.Image]  # the left and top of a mask

# Pillow does not anti-alias shapes, so they are drawn so many times as large.
_ZOOMS = ((900, 4), (2_000, 3), (math.inf, 2))  # by their area in pixels
_CURVE = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in (0.25, 0.5, 0.75, 1)
]


def figure_stencil(figure: Figure, part: Sequence[Point], size: tuple[int, int]) -> Stencil | None:
    """Return the mask of one part of a figure, or None if it is outside a picture this size."""
    left, top, right, bottom = bounding_box(part, figure.width / 2 + 1)
    is_off = right < 0 or bottom < 0 or left > size[0] or top > size[1]
    if is_off or max(right - left, bottom - top) > 2 * max(size):
        return None
    x, y = math.floor(left), math.floor(top)
    points = tuple((round(8 * (u - x)) / 8, round(8 * (v - y)) / 8) for u, v in part)
    return x, y, _figure_mask(points, figure.width, figure.rounding, figure.opacity)


def text_stencil(text: Text, size: tuple[int, int]) -> Stencil | None:
    frame = text.frame
    if not 1 < abs(frame.down[0]) + abs(frame.down[1]) < max(size):
        return None
    (x, east), (y, south) = (divmod(round(2 * at), 2) for at in frame.center)
    made = _text_mask(text.text, text.bold, frame.across, frame.down, east / 2, south / 2)
    return made and (x + made[0], y + made[1], made[2])


@lru_cache(maxsize=16)
def _figure_mask(
    points: Sequence[Point], width: float, rounding: float, opacity: float
) -> Image.Image:
    _, _, right, bottom = bounding_box(points, width / 2 + 1)
    zoom = next(zoom for area, zoom in _ZOOMS if right * bottom < area)
    mask = Image.new("L", (math.ceil(right) * zoom, math.ceil(bottom) * zoom))
    if rounding:
        points = _flattened(Figure([points], (0, 0, 0), rounding=rounding))
    large, level = [(x * zoom, y * zoom) for x, y in points], round(255 * opacity)
    draw = ImageDraw.Draw(mask)
    if width:
        draw.line(large, level, round(width * zoom))
        for x, y in large:  # round ends and joins
            draw.circle((x, y), max(0, width * zoom / 2 - 0.5), level)
    else:
        draw.polygon(large, level)
    return mask.reduce(zoom)


def _flattened(figure: Figure) -> list[Point]:
    points: list[Point] = []
    for kind, through in figure_outline(figure):
        if kind == "C":
            (ax, ay), (bx, by), (cx, cy), (dx, dy) = points[-1], *through
            points += (
                (a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy)
                for a, b, c, d in _CURVE
            )
        else:
            points += through or points[:1]
    return points


@lru_cache(maxsize=512)
def _text_mask(
    text: str, bold: bool, across: Point, down: Point, east: float, south: float
) -> Stencil | None:
    (ax, ay), (dx, dy) = across, down
    pen = hb.RasterDraw()  # pyright: ignore
    for run in shape_text(text, bold).runs:
        font = load_font(run.font)
        em = font.face.upem
        for number, u, v in run.glyphs:
            x, y = east + u * ax + v * dx, south + u * ay + v * dy
            pen.transform = ax / em, ay / em, -dx / em, -dy / em, x, y
            pen.draw_glyph(font, number)
    drawn = pen.render()
    if not drawn or not (box := drawn.extents).width or not box.height:
        return None
    mask = Image.frombytes("L", (box.width, box.height), drawn.buffer, "raw", "L", box.stride)
    return box.x_origin, box.y_origin, mask
