"""What a solver, or the printer of an answer key, draws over the words."""

from __future__ import annotations

import math
from random import Random
from typing import Literal

import cv2
import numpy as np
from PIL import Image, ImageChops

from .scene import Answer, Colour, Point, Points

Marks = Literal["highlighter", "pencil", "key"]

_HIGHLIGHTERS = [(255, 244, 100), (255, 175, 210), (165, 245, 150), (150, 220, 255)]
_PENCIL = (120, 120, 128)
_SUBPIXEL_BITS = 4


def mark_words(
    image: Image.Image, answer: Answer, marks: Marks, ink: Colour, rng: Random
) -> Image.Image:
    """A key rings every word; a person has found about two in three."""
    pitch = answer.pitch
    highlighter = rng.choice(_HIGHLIGHTERS)
    layer = np.zeros((image.height, image.width), np.uint8)
    lines = list(answer.placements.values())
    for line in lines if marks == "key" else rng.sample(lines, math.ceil(len(lines) * 2 / 3)):
        start, end = (answer.centers[r][c] or (0, 0) for r, c in (line[0], line[-1]))
        if marks == "highlighter":
            path, width = _wobble(np.linspace(start, end, 20), pitch * 0.06, rng), pitch * 0.66
        elif marks == "pencil":
            path, width = _wobble(_loop(start, end, pitch * 0.42), pitch * 0.08, rng), pitch * 0.04
        else:
            path, width = _loop(start, end, pitch * 0.42), pitch * 0.03
        points = np.round((path - 0.5) * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.polylines(layer, [points], False, 255, max(1, int(width)), cv2.LINE_AA, _SUBPIXEL_BITS)

    colour = {"highlighter": highlighter, "pencil": _PENCIL, "key": ink}[marks]
    paint = Image.new("RGB", image.size, colour)
    if marks == "highlighter":
        paint = ImageChops.multiply(paint, image)
    return Image.composite(paint, image, Image.fromarray(layer))


def _loop(start: Point, end: Point, radius: float) -> Points:
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    angles = heading + np.linspace(-math.pi / 2, math.pi / 2, 12)
    cap = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    far: Points = np.array(end) + cap
    near: Points = np.array(start) - cap
    along = np.linspace(0, 1, 8)[:, None]
    out, back = far[-1] + along * (near[0] - far[-1]), near[-1] + along * (far[0] - near[-1])
    return np.vstack([far, out, near, back])


def _wobble(path: Points, reach: float, rng: Random) -> Points:
    along = np.linspace(0, 1, len(path))[:, None]
    speeds = np.array([rng.uniform(4, 16), rng.uniform(4, 16)])
    phases = np.array([rng.uniform(0, 7), rng.uniform(0, 7)])
    return path + reach * np.sin(along * speeds + phases)
