"""Finding the text around the grids, and cutting each piece out straight and clean."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import field, replace

import cv2
import numpy as np

from ...solver.records import record
from ..grid.grid import Grid
from ..imaging.geometry import Array
from ..imaging.ink import FAINTEST_INK, View
from ..models.glyph_classes import CROP_SIDE
from ..models.glyph_network import classify
from .cleaning import (
    CUT_HEIGHT,
    CUT_ROWS,
    DEEPEST_SHADOW,
    MARGIN,
    cleaned,
    clutter,
    evenly_lit,
    stroke_width,
)
from .runs import SMALLEST_LETTER, runs_of_blobs
from .straightening import Straightened

FAINTEST = 0.55  # of the contrast of a grid's cells, for a stroke to count as ink
SHADOW_SIDE = 11  # pixels, at an eighth of the size, over which the light is judged
PLAIN = 0.05  # the clutter around a line, below which it is surely text
GLANCES = 5  # places along any other line where the network looks for a letter
SHORTEST_WORD = 1.2  # letter heights, such as "if"
SMALL_PRINT = 14  # pixels of the page to a letter's height
MOST_TEXT = 1800  # capital heights of text, end to end, that are read
BASELINE = 0.4  # quantile of the letters' feet, short of any descender
TALL_LETTERS = 7  # one letter in so many is taken to reach full height
WORTHLESS = 0.6  # clutter at which a line counts for nothing, however long
SOME_LETTERS = 0.15  # mean probability of a letter at those glances
FEWEST_TO_PART = 4  # blobs
JUT = 0.3  # of the usual blob's height
ROUND = 0.7  # the least width of a mark over its height; a bracket juts too
UNLIKE = 1.6  # the ratio of two heights; a word of short letters is two thirds of another
FURTHER = 0.45  # letter heights by which a second cut must reach beyond the first


@record
class TextLine:
    """A word or a run of words. Lengths are in pixels of the straightened page."""

    start: complex  # the middle of its left end
    end: complex
    height: float  # of its tall letters
    view: View = field(default_factory=View)
    stroke: float = 0  # the width of its strokes, where that is known

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    @property
    def direction(self) -> complex:
        return (self.end - self.start) / self.length

    def at(self, distance: float) -> complex:
        return complex(self.start + self.direction * distance)

    def along(self, point: complex) -> float:
        return ((point - self.start) / self.direction).real

    def between(self, left: float, right: float) -> TextLine:
        return replace(self, start=self.at(left), end=self.at(right))


def find_text(
    page: Straightened, grids: list[Grid], foretell: Callable[[dict[TextLine, Array]], None]
) -> dict[TextLine, Array]:
    """Each line, the nearest to a grid first, with its image: clean, level and dark on light.

    `foretell` is given the plain lines in the grids' own ink, before the rest are sought.
    """
    faintest = max(FAINTEST_INK, FAINTEST * min((grid.style.contrast for grid in grids), default=0))

    def lines_in(view: View) -> dict[TextLine, Array]:
        runs = runs_of_blobs(
            ~page.grey if view.light_ink else _without_shadows(page.grey), faintest
        )
        pieces = (piece for boxes in runs for piece in _between_marks(boxes))
        cuts = filter(None, (_cut_line(page, boxes, view) for boxes in pieces))
        # A blanked grid's border may pass for a line, whose cut-out is then a row of the grid.
        return {line: image for line, image in cuts if not page.in_a_grid(line.middle)}

    own_ink = View(light_ink=any(grid.style.view.light_ink for grid in grids))
    images = lines_in(own_ink)
    plain = {line: image for line, image in images.items() if clutter(image) < PLAIN}
    foretell({line: plain[line] for line in _best_apart(plain)})
    images |= lines_in(own_ink.inverted())
    centers = [page.on_pyramid.back(grid.frames.centers) for grid in grids] or [np.zeros(1)]
    distances = {t: min(np.abs(own - t.middle).min() for own in centers) for t in images}
    lines = sorted(_best_apart(images), key=lambda line: distances[line])
    lengths = np.cumsum([line.length / line.height + 2 for line in lines])
    return {line: images[line] for line in lines[: np.searchsorted(lengths, MOST_TEXT)]}


def _without_shadows(grey: Array) -> Array:
    """Ink in a shadow is as much fainter as its paper is darker."""
    small = cv2.resize(grey, None, fx=1 / 8, fy=1 / 8) if min(grey.shape) > 16 else grey
    light = np.maximum(cv2.medianBlur(small, SHADOW_SIDE), 1)
    shade: Array = np.clip(light / np.median(light), DEEPEST_SHADOW, 1) * 255
    return cv2.divide(grey, cv2.resize(shade.astype(np.uint8), grey.shape[::-1]), scale=255)


def cut_out(page: Straightened, line: TextLine, sharpest: bool = False) -> Array:
    """Level, grey and dark on light. `sharpest`: from the source, if that has more to show."""
    step = line.direction * line.height / CUT_HEIGHT
    corner = line.start - step * complex(MARGIN - 0.5, CUT_ROWS / 2 - 0.5)
    size = round(line.length / abs(step)) + 2 * MARGIN, CUT_ROWS
    first, beside, below = (page.on_pyramid.of(corner + step * way) for way in (0, 1, 1j))
    is_small = line.height / page.zoom < SMALL_PRINT
    pyramid = page.pyramid.sharper if sharpest and is_small else page.pyramid
    rgb = pyramid.strip(first, beside, below, size)
    channels = line.view.channels() if page.pyramid.has_colour else [line.view]
    grey = max((view.of(rgb) for view in channels), key=lambda own: cv2.meanStdDev(own)[1].item())
    return grey if line.view.light_ink else evenly_lit(grey)


def _between_marks(boxes: Array) -> list[Array]:
    """A run, parted at what juts out both above its letters and below, as a chip's tick does."""
    if len(boxes) < FEWEST_TO_PART:
        return [boxes]
    boxes = boxes[np.argsort(boxes[:, 0])]
    left, top, width, height = boxes.T
    x = left + width / 2
    top = top - _slope(x, top, top + height) * x
    upper, lower = (np.sort(edge)[len(x) // 2] for edge in (top, top + height))
    juts = np.minimum(upper - top, top + height - lower) > JUT * (lower - upper)
    marks = np.flatnonzero(juts & (width > ROUND * height))
    on_marks = (np.abs(x - x[marks, None]) < width[marks, None] / 2).any(axis=0)
    pieces = np.cumsum(on_marks)[~on_marks]
    return [boxes[~on_marks][pieces == piece] for piece in np.unique(pieces)]


def _cut_line(page: Straightened, boxes: Array, view: View) -> tuple[TextLine, Array] | None:
    left, top, width, height = boxes.T
    x = left + width / 2
    slope = _slope(x, top, top + height)
    upper = np.sort(top - slope * x)[len(x) // TALL_LETTERS]
    lower = np.sort(top + height - slope * x)[int(len(x) * BASELINE)]
    tall = float((lower - upper) / np.hypot(1, slope))
    if tall < SMALLEST_LETTER:
        return None
    ends = left.min(), (left + width).max()
    start, end = (complex(edge, (upper + lower) / 2 + slope * edge) for edge in ends)
    line = TextLine(start, end, tall, view)
    if line.length < SHORTEST_WORD * tall or (image := cleaned(cut_out(page, line))) is None:
        return None
    return replace(line, stroke=stroke_width(image) * tall / CUT_HEIGHT), image


def _slope(x: Array, tops: Array, bottoms: Array) -> float:
    """By the median over pairs of letters, which ascenders and descenders do not sway."""
    run = x[:, None] - x
    apart = run > (bottoms - tops).mean() / 2
    if apart.sum() < 3:
        return 0
    slopes = np.sort([(y[:, None] - y)[apart] / run[apart] for y in (tops, bottoms)], axis=None)
    return float(slopes[len(slopes) // 2 - 1 :][:2].mean())


def _best_apart(images: dict[TextLine, Array]) -> list[TextLine]:
    """Those that hold letters, not art or grain; of two that overlap, the longer and cleaner."""
    clutters = {line: clutter(image) for line, image in images.items()}
    plain = [line for line in images if clutters[line] < PLAIN]
    kept: list[TextLine] = []
    for line in sorted(images, key=lambda line: line.length * (clutters[line] - WORTHLESS)):
        if any(_overlap(line, other) for other in kept):
            continue
        is_part = clutters[line] >= PLAIN and any(_within(line, other) for other in plain)
        if clutters[line] < PLAIN or (not is_part and _has_letters(images[line])):
            kept.append(line)
    return kept


def _within(line: TextLine, other: TextLine) -> bool:
    """Such as the gaps in the letters of the other, or the tops of them."""
    middle = (line.middle - other.start) / other.direction
    inside = 0 < middle.real < other.length and abs(middle.imag) < other.height / 2
    return inside and line.height < 0.5 * other.height and line.length < other.length


def _has_letters(image: Array) -> bool:
    size = round(max(1, image.shape[1] / CUT_ROWS) * CROP_SIDE), CROP_SIDE
    strip = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    places = [(size[0] - CROP_SIDE) * glance // (GLANCES - 1) for glance in range(GLANCES)]
    crops = np.stack([strip[:, x : x + CROP_SIDE] for x in places])
    return bool(classify(crops).upright.sum(axis=1).mean() > SOME_LETTERS)


def _overlap(line: TextLine, other: TextLine) -> bool:
    length = other.end - other.start
    middle = ((line.start + line.end) / 2 - other.start) / length
    lower, taller = sorted((line.height, other.height))
    level = taller < UNLIKE * lower and abs(middle.imag * length) < taller / 2
    # At a small size short letters are lost, so what reaches further is read too.
    beyond = max((gap / length).real for gap in (line.end - other.end, other.start - line.start))
    return level and 0 < middle.real < 1 and beyond * other.length < FURTHER * taller
