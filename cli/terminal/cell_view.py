"""One cell's own pixels, in block characters."""

from __future__ import annotations

import sys

from PIL import Image, ImageOps, ImageStat

from ...solver.model.frames import Frame
from . import console
from .console import Line, Span

SIDE = 24  # pixels; a character shows two, one above the other
_REACH = 0.95  # pitches
_OVERSAMPLING = 4
_FIRST_GREY, _GREYS = 232, 24  # of the 256-colour palette
_BLOCKS, _ASCII_BLOCKS = " ▄▀█", ' ."#'


def cell_lines(picture: Image.Image, scale: float, frame: Frame) -> list[Line]:
    """The cell upright, in greys or, without colour, as ink alone. `scale` is units per pixel."""
    grey = _upright(picture, scale, frame)
    has_blocks = console.can_print(_BLOCKS)
    in_greys = has_blocks and console.has_colour(sys.stderr)
    if not in_greys and ImageStat.Stat(grey).median[0] < 128:
        grey = ImageOps.invert(grey)
    blocks, levels = _BLOCKS if has_blocks else _ASCII_BLOCKS, grey.tobytes()

    def character(upper: int, lower: int) -> str | Span:
        if in_greys:
            return Span(
                "▀", _FIRST_GREY + upper * _GREYS // 256, _FIRST_GREY + lower * _GREYS // 256
            )
        return blocks[2 * (upper < 128) + (lower < 128)]

    return [
        [character(levels[at], levels[at + SIDE]) for at in range(start, start + SIDE)]
        for start in range(0, SIDE * SIDE, 2 * SIDE)
    ]


def _upright(picture: Image.Image, scale: float, frame: Frame) -> Image.Image:
    side = SIDE * _OVERSAMPLING
    (x, y), step = frame.center, _REACH / side / scale
    (ax, ay), (dx, dy) = ((u * step, v * step) for u, v in (frame.across, frame.down))
    left, top = x / scale - (ax + dx) * side / 2, y / scale - (ay + dy) * side / 2
    crop = picture.transform(
        (side, side),
        Image.Transform.AFFINE,
        (ax, dx, left, ay, dy, top),
        Image.Resampling.BICUBIC,
        fillcolor="white",
    )
    return ImageOps.autocontrast(crop.convert("L").reduce(_OVERSAMPLING), cutoff=1)
