"""The pixels of one cell or one printed word, in block characters."""

from __future__ import annotations

import math
import sys

from PIL import Image, ImageOps, ImageStat

from ...solver.model.frames import Frame
from ...solver.model.puzzle import PrintedEntry
from . import console
from .console import Line, Span

SIDE = 24  # pixels; a character shows two, one above the other
_REACH = 0.95  # pitches
_WORD_HEIGHT = 14  # pixels at most
_WORD_MARGIN = 0.1  # of its height, on every side
_OVERSAMPLING = 4
_FIRST_GREY, _GREYS = 232, 24  # of the 256-colour palette
_BLOCKS, _ASCII_BLOCKS = " ▄▀█", ' ."#'


def cell_lines(picture: Image.Image, scale: float, frame: Frame) -> list[Line]:
    """Draw a cell upright, in greys if the terminal has colour. `scale` is units per pixel."""
    return _lines(_upright(picture, scale, frame, (_REACH, _REACH), (SIDE, SIDE)))


def word_lines(picture: Image.Image, scale: float, entry: PrintedEntry, room: int) -> list[Line]:
    """Draw a printed list entry in the same way, in at most `room` columns."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = entry.corners
    frame = Frame(((ax + cx) / 2, (ay + cy) / 2), (bx - ax, by - ay), (dx - ax, dy - ay))
    length, height = math.hypot(*frame.across), math.hypot(*frame.down)
    if not length or not height:
        return []
    reach = 1 + 2 * _WORD_MARGIN * height / length, 1 + 2 * _WORD_MARGIN
    aspect = length * reach[0] / (height * reach[1])
    width = max(1, min(room, round(_WORD_HEIGHT * aspect)))
    lines = min(_WORD_HEIGHT // 2, max(4, math.ceil(width / aspect / 2)))
    return _lines(_upright(picture, scale, frame, reach, (width, 2 * lines)))


def _lines(grey: Image.Image) -> list[Line]:
    width, height = grey.size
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
        [character(levels[at], levels[at + width]) for at in range(start, start + width)]
        for start in range(0, width * height, 2 * width)
    ]


def _upright(
    picture: Image.Image,
    scale: float,
    frame: Frame,
    reach: tuple[float, float],
    size: tuple[int, int],
) -> Image.Image:
    """Cut out and straighten the area round the frame's centre that is `reach` steps in size."""
    width, height = (side * _OVERSAMPLING for side in size)
    ax, ay = (part * reach[0] / width / scale for part in frame.across)
    dx, dy = (part * reach[1] / height / scale for part in frame.down)
    left = frame.center[0] / scale - (ax * width + dx * height) / 2
    top = frame.center[1] / scale - (ay * width + dy * height) / 2
    crop = picture.transform(
        (width, height),
        Image.Transform.AFFINE,
        (ax, dx, left, ay, dy, top),
        Image.Resampling.BICUBIC,
        fillcolor="white",
    )
    return ImageOps.autocontrast(crop.convert("L").reduce(_OVERSAMPLING), cutoff=1)
