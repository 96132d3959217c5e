"""How the letters of one grid are printed, and how to cut them out for the glyph network."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..imaging.geometry import Array, in_basis
from ..imaging.ink import Blobs, GrayscaleMode
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import CAPITAL_HEIGHT, CROP_SIDE, SHAPES, likeliest_letter_probability
from ..models.glyph_network import classify
from .lattice import SAMPLE_SIZE, SNAP_DISTANCE, Frames, sample_frames
from .seeds import TIGHT_PITCH

TEXT_LEADING = 1.4  # rows that are this much further apart than columns are like lines of text
CAPITAL_PERCENTILE = 77  # of the blobs' sizes; it is the height of a capital or of an ascender
ASCENDER_HEIGHT = 1.25  # times the size of a short letter such as a or n
CROP_MIDDLE = slice(CROP_SIDE // 4, -CROP_SIDE // 4)


@dataclass(frozen=True)
class GlyphStyle:
    mode: GrayscaleMode
    across: float  # a capital's height, in column pitches
    down: float  # a capital's height, in row pitches
    dice: bool = False  # each letter may lie any way up
    contrast: float = 0.0  # of the median cell, in grey levels
    crease: int | None = None  # 0 if a fold runs along the rows, and 1 if along the columns

    @property
    def is_set_like_text(self) -> bool:
        """Whether the letters stand as close as in a word, with wider gaps between the rows."""
        return self.across * TIGHT_PITCH > 1 and self.across / self.down > TEXT_LEADING

    def scaled(self, factor: float) -> GlyphStyle:
        return replace(self, across=self.across * factor, down=self.down * factor)

    def colour_crops(self, pyramid: Pyramid, frames: Frames) -> Array:
        """Cut a crop at each frame, upright and at the size that the glyph network expects."""
        right = frames.across * self.across / CAPITAL_HEIGHT
        down = frames.down * self.down / CAPITAL_HEIGHT
        crops = pyramid.cut_squares(frames.centers, right, down, CROP_SIDE)
        if self.crease is None or self.mode.light_ink or not len(crops):
            return crops
        return _remove_crease(crops, self.crease)

    def grey_crops(self, pyramid: Pyramid, frames: Frames) -> Array:
        return self.mode.convert(self.colour_crops(pyramid, frames))


def measure_style(points: Array, blobs: Blobs, blob_size: float, mode: GrayscaleMode) -> GlyphStyle:
    """Measure the letters of a lattice. `blob_size` tells a letter from the tile around it."""
    frames = sample_frames(points, 3 * SAMPLE_SIZE)
    across, down = float(np.median(np.abs(frames.across))), float(np.median(np.abs(frames.down)))
    near = blobs.nearest(frames.centers, 2)
    size_error = np.abs(np.log(blobs.sizes[near] / (blob_size * frames.pitch[:, None])))
    distance = np.abs(blobs.centers[near] - frames.centers[:, None])
    size_error[distance > SNAP_DISTANCE * frames.pitch[:, None]] = np.inf
    sizes: list[float] = []
    for index, blob in enumerate(near[np.arange(len(near)), size_error.argmin(axis=1)]):
        outline = in_basis(blobs.outline(blob), frames.across[index], frames.down[index])
        width, height = np.ptp(np.real(outline)) * across, np.ptp(np.imag(outline)) * down
        sizes.append(max(width, height) + 0.5 / blobs.zoom)
    capital = float(np.percentile(sizes, CAPITAL_PERCENTILE))
    return GlyphStyle(mode, capital / across, capital / down)


def with_ascender_height(pyramid: Pyramid, points: Array, style: GlyphStyle) -> GlyphStyle:
    """Return a taller style for a grid of small letters, if they read much better with it.

    If few of them have ascenders, `measure_style` gives the height of an a and not of a b.
    """

    def shapes_with(candidate: GlyphStyle) -> Array:
        return classify(candidate.grey_crops(pyramid, sample_frames(points))).upright_shapes

    shapes, taller = shapes_with(style), style.scaled(ASCENDER_HEIGHT)
    if small_letter_share(shapes) < 0.5:
        return style
    own_error, taller_error = (
        1 - likeliest_letter_probability(read).mean() for read in (shapes, shapes_with(taller))
    )
    return taller if taller_error < own_error / 2 else style


def small_letter_share(shapes: Array) -> float:
    """Return the mean probability of a lower-case shape, given each crop's shape probabilities."""
    return float(shapes[:, [shape.islower() for shape in SHAPES]].sum(axis=1).mean())


def contrast_of(crops: Array) -> Array:
    """Return the standard deviation of grey in the middle of each crop."""
    return crops[:, CROP_MIDDLE, CROP_MIDDLE].std(axis=(1, 2))


def _remove_crease(crops: Array, axis: int) -> Array:
    """Divide out the shade of a crease, which unlike any stroke runs right across a crop."""
    lines = np.ascontiguousarray(crops.swapaxes(1, 2) if axis else crops)
    flat = lines.reshape(-1, *lines.shape[2:])
    kernel = np.ones((1, flat.shape[1] * 3 // 4 | 1), np.uint8)
    shade = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, kernel)
    even = cv2.divide(flat, shade, scale=float(np.median(shade))).reshape(lines.shape)
    return np.ascontiguousarray(even.swapaxes(1, 2)) if axis else even
