"""The turn that makes a page's puzzle read upright."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from ..model.solution import Solution
from .shapes import Size, signed_area

# As SVG and PDF write it: (x, y) goes to (ax + cy + e, bx + dy + f).
Matrix = tuple[float, float, float, float, float, float]

_SLIGHT_TILT = 15  # degrees; less is left as it is, which spares the pixels a resampling


@dataclass(frozen=True, slots=True)
class Turn:
    """First a flip from left to right, if it is mirrored, and then a turn clockwise."""

    mirrored: bool = False
    quarters: int = 0
    tilt: float = 0  # degrees more

    def placing(self, size: Size) -> tuple[Matrix, Size]:
        """Return the matrix that turns a page of this size, and the size of the result."""
        angle = math.radians(90 * self.quarters + self.tilt)
        cos, sin = round(math.cos(angle), 9), round(math.sin(angle), 9)
        flip = -1 if self.mirrored else 1
        a, b, c, d = flip * cos, flip * sin, -sin, cos
        width, height = size
        left = min(0, a * width) + min(0, c * height)
        top = min(0, b * width) + min(0, d * height)
        held = abs(a) * width + abs(c) * height, abs(b) * width + abs(d) * height
        return (a, b, c, d, -left, -top), held

    def applied_to(self, image: Image.Image) -> Image.Image:
        if self.mirrored:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if angle := 90 * self.quarters + self.tilt:
            image = image.rotate(-angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
        return image


def turn_of(solutions: Sequence[Solution]) -> Turn:
    """Return the turn that makes the first puzzle of the page read upright."""
    cells = (cell for solution in solutions[:1] for _, cell in solution.puzzle.placed_cells())
    frames = [cell.frame for cell in cells if cell.frame]
    mirrored = sum(map(signed_area, frames)) < 0
    x, y = sum(frame.across[0] for frame in frames), sum(frame.across[1] for frame in frames)
    angle = -math.degrees(math.atan2(y, -x if mirrored else x))
    tilt = math.remainder(angle, 90)
    return Turn(mirrored, round((angle - tilt) / 90) % 4, tilt if abs(tilt) > _SLIGHT_TILT else 0)
