"""Finding the text around the grids, and cutting each piece out straight and clean."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array
from ..engines.glyph_classes import CROP_SIDE
from ..engines.glyph_network import classify
from ..grid.found import Grid
from ..source.ink import FAINTEST_INK, View
from ..source.pyramid import Pyramid
from .cleaning import CUT_HEIGHT, CUT_ROWS, MARGIN, bullet_width, cleaned, clutter
from .runs import SMALLEST_LETTER, runs_of_blobs
from .straightening import Straightened

FAINTEST = 0.55  # of the contrast of a grid's cells, for a stroke to count as ink
PLAIN = 0.05  # the clutter around a line, below which it is surely text
GLANCES = 5  # places along any other line where the network looks for a letter
MOST_TEXT = 1800  # capital heights of text, end to end, that are read


@dataclass(frozen=True, eq=False)
class TextLine:
    """A word or a run of words. Lengths are in pixels of the straightened page."""

    start: complex  # the middle of its left end
    end: complex
    height: float  # of its tall letters
    image: Array  # grey, dark on light, level
    sharpness: float  # pixels of the picture to that height
    at_edge: bool  # it runs to the edge of the picture

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def on_page(self, x: float) -> complex:
        """Where a column of the image lies."""
        return self.start + (self.end - self.start) * (x - MARGIN) / (
            self.image.shape[1] - 2 * MARGIN
        )


def find_text(pyramid: Pyramid, grids: list[Grid], page: Straightened) -> list[TextLine]:
    faintest = max(FAINTEST_INK, FAINTEST * min((grid.style.contrast for grid in grids), default=0))
    lines = [
        line
        for view in (View(), View(light_ink=True))
        for boxes in runs_of_blobs(~page.grey if view.light_ink else page.grey, faintest)
        if (line := _cut_line(pyramid, page, boxes, view))
    ]
    # Where there is too much to read, a list is the text nearest to a grid.
    centers = np.concatenate(page.grids) if grids else np.zeros(1)

    def distance(line: TextLine) -> float:
        return float(np.abs(centers - (line.start + line.end) / 2).min())

    # A blanked grid's border may pass for a line, whose cut-out is then a row of the grid.
    half_cell = min((float(g.frames.pitch.min()) for g in grids), default=0) * page.zoom / 2
    lines = [t for t in lines if not grids or distance(t) > max(half_cell, 0.6 * t.height)]
    lines = sorted(_best_apart(lines), key=distance)
    lengths = np.cumsum([line.length / line.height + 2 for line in lines])
    return lines[: np.searchsorted(lengths, MOST_TEXT)]


def _cut_line(pyramid: Pyramid, page: Straightened, boxes: Array, view: View) -> TextLine | None:
    left, top, width, height = boxes.T
    x = left + width / 2
    slope = _slope(x, top, top + height)
    upper = np.sort(top - slope * x)[len(x) // 7]
    lower = np.sort(top + height - slope * x)[int(len(x) * 0.4)]
    tall = float((lower - upper) / np.hypot(1, slope))
    if tall < SMALLEST_LETTER:
        return None
    ends = left.min(), (left + width).max()
    start, end = (complex(edge, (upper + lower) / 2 + slope * edge) for edge in ends)

    step = (end - start) / abs(end - start) * tall / CUT_HEIGHT
    corner = start - step * complex(MARGIN - 0.5, CUT_ROWS / 2 - 0.5)
    size = round(abs(end - start) / abs(step)) + 2 * MARGIN, CUT_ROWS
    first, beside, below = (page.on_source(corner + step * way) for way in (0, 1, 1j))
    rgb = pyramid.strip(first, beside, below, size)
    channels = view.channels() if pyramid.has_colour else [view]
    image = cleaned(max((other.of(rgb) for other in channels), key=lambda g: g[::3, ::3].std()))
    if image is None:
        return None
    skip = bullet_width(image)
    beyond = np.array([page.on_source(start - 0.25 * tall), page.on_source(end + 0.25 * tall)])
    at_edge = not pyramid.contains(beyond).all()
    return TextLine(start + skip * step, end, tall, image[:, skip:], tall / page.zoom, at_edge)


def _slope(x: Array, tops: Array, bottoms: Array) -> float:
    """By the median over pairs of letters, which ascenders and descenders do not sway."""
    run = x[:, None] - x
    apart = run > (bottoms - tops).mean() / 2
    if apart.sum() < 3:
        return 0
    slopes = np.sort([(y[:, None] - y)[apart] / run[apart] for y in (tops, bottoms)], axis=None)
    return float(slopes[len(slopes) // 2 - 1 :][:2].mean())


def _best_apart(lines: list[TextLine]) -> list[TextLine]:
    """Those that hold letters, not art or grain; of two that overlap, the longer and cleaner."""
    kept: list[TextLine] = []
    for line in sorted(lines, key=lambda line: line.length * (clutter(line.image) - 0.6)):
        is_new = not any(_overlap(line, other) for other in kept)
        if is_new and (clutter(line.image) < PLAIN or _has_letters(line.image)):
            kept.append(line)
    return kept


def _has_letters(image: Array) -> bool:
    size = round(max(1, image.shape[1] / CUT_ROWS) * CROP_SIDE), CROP_SIDE
    strip = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    places = [(size[0] - CROP_SIDE) * glance // (GLANCES - 1) for glance in range(GLANCES)]
    crops = np.stack([strip[:, x : x + CROP_SIDE] for x in places])
    return bool(classify(crops).upright.sum(axis=1).mean() > 0.15)


def _overlap(line: TextLine, other: TextLine) -> bool:
    length = other.end - other.start
    middle = ((line.start + line.end) / 2 - other.start) / length
    lower, taller = sorted((line.height, other.height))
    level = taller < 1.6 * lower and abs(middle.imag * length) < taller / 2
    # At a small size short letters are lost, so what reaches further is read too.
    beyond = max((gap / length).real for gap in (line.end - other.end, other.start - line.start))
    return level and 0 < middle.real < 1 and beyond * other.length < 0.45 * taller
