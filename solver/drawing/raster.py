"""Draw shapes on a picture."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np
from PIL import Image

from ..model.frames import Frame
from .shapes import Blend, Figure, Shape, Sweep, Text, radius
from .stencils import Stencil, figure_stencil, text_stencil
from .style import WHITE, Colour
from .sweeps import sweep_masks

_PIGMENT = 0.2  # the share of a tint that covers the ink, and so shows on any paper
_DARK_PAPER = 100  # grey level
_FAINTEST_INK = 25  # grey levels


def paint(image: Image.Image, shapes: Iterable[Shape], scale: float = 1.0) -> None:
    """Draw on an RGB image, in place. `scale` is document units per pixel."""
    for given in shapes:
        shape = given if scale == 1 else _enlarged(given, 1 / scale)
        if isinstance(shape, Text):
            _put(image, text_stencil(shape, image.size), shape.colour, "normal")
        elif isinstance(shape, Figure):
            for part in shape.parts:
                _put(image, figure_stencil(shape, part, image.size), shape.colour, shape.blend)
        else:
            for box, mask, casing in sweep_masks(shape, image.size):
                if casing:
                    image.paste(WHITE, box, casing)
                _put(image, (box[0], box[1], mask), shape.colour, shape.blend)


def is_on_dark_paper(image: Image.Image, scale: float, frame: Frame) -> bool:
    """Return whether the picture around this frame has light ink on a dark background."""
    x, y, reach = frame.center[0] / scale, frame.center[1] / scale, 1.4 * radius(frame) / scale + 1
    box = (x - reach, y - reach, x + reach, y + reach)
    levels = sorted(image.transform((16, 16), Image.Transform.EXTENT, box).convert("L").tobytes())
    darkest, paper, lightest = levels[0], levels[len(levels) // 2], levels[-1]
    # White paper in dim light is dark too, but its ink is darker still.
    return paper < _DARK_PAPER and paper - darkest < max(lightest - paper, _FAINTEST_INK)


def _put(image: Image.Image, stencil: Stencil | None, colour: Colour, blend: Blend) -> None:
    if stencil:
        left, top, mask = stencil
        box = left, top, left + mask.width, top + mask.height
        if blend == "normal":
            image.paste(colour, box, mask)
        else:
            image.paste(image.crop(box).point(_tint(colour, blend)), box, mask)


@cache
def _tint(colour: Colour, blend: Blend) -> list[int]:
    """Return an RGB look-up table that tints the paper and leaves the ink legible."""
    level, dye = np.arange(256), np.array(colour)[:, None]
    dyed = 255 - (255 - level) * (255 - dye) / 255 if blend == "screen" else level * dye / 255
    return np.rint(dyed + _PIGMENT * (dye - dyed)).astype(int).ravel().tolist()


def _enlarged(shape: Shape, by: float) -> Shape:
    def frame(old: Frame) -> Frame:
        (x, y), (ax, ay), (dx, dy) = old.center, old.across, old.down
        return Frame((x * by, y * by), (ax * by, ay * by), (dx * by, dy * by))

    if isinstance(shape, Text):
        return Text(shape.text, frame(shape.frame), shape.colour, shape.bold)
    if isinstance(shape, Sweep):
        nibs = [frame(nib) for nib in shape.nibs]
        return shape._replace(nibs=nibs, rim=shape.rim * by, casing=shape.casing * by)
    parts = [[(x * by, y * by) for x, y in part] for part in shape.parts]
    return shape._replace(parts=parts, width=shape.width * by, rounding=shape.rounding * by)
