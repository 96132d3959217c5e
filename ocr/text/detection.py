"""Find the lines of text around the grids, and cut each one out level and clean."""

from __future__ import annotations

import logging
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..grid.grid import Grid
from ..grid.quality import faintest_print
from ..imaging.geometry import Array
from ..imaging.ink import FAINTEST_INK, GrayscaleMode
from ..imaging.pyramid import Pyramid
from ..models.glyph_classes import CROP_SIDE
from ..models.glyph_network import classify
from .cleaning import (
    CUT_HEIGHT,
    CUT_ROWS,
    DEEPEST_SHADOW,
    clean_line,
    clutter,
    cut_line,
    stroke_width,
)
from .runs import SMALLEST_LETTER, find_runs
from .straightening import StraightPage, straighten
from .text_line import TextLine

FAINTEST_TEXT = 0.55  # as a share of the contrast of a grid's cells
SHADOW_WINDOW = 11  # pixels, at an eighth of the size, over which the light is judged
SHORTEST_WORD = 1.2  # letter heights, such as "if"
MOST_TEXT = 1800  # letter heights of text, end to end, that are read on one page
BASELINE = 0.4  # the quantile of the letters' feet that leaves out the descenders
TALL_LETTERS = 7  # one letter in so many is taken to reach the full height
SURELY_TEXT = 0.05  # the clutter below which a line needs no further check
WORTHLESS = 0.6  # the clutter at which a line counts for nothing, however long it is
GLYPH_SAMPLES = 5  # places along a cluttered line where the glyph network looks for a letter
SOME_LETTERS = 0.15  # the mean probability of a letter there
NEW_REACH = 0.45  # letter heights by which a line must outreach another to be kept beside it
ICON_OVERHANG = 0.3  # letter heights by which a tick or an icon juts out above and below a line
ICON_GAP = 0.25  # letter heights from such an icon to a letter
CAPITAL_OVERHANG = 0.45  # the most that Q or Д juts out from the small letters right beside it
ICON_ASPECT = 0.7  # the least width of such an icon over its height; a bracket juts out too

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class DetectedText:
    page: StraightPage
    images: dict[TextLine, Array]  # dark on light; the line nearest to a grid comes first


def find_text_lines(pyramid: Pyramid, grids: list[Grid]) -> DetectedText:
    """Find the lines in dark ink and in light ink, outside the grids."""
    page = straighten(pyramid, grids)
    faintest = max(FAINTEST_INK, _faintest_text(pyramid, grids))
    images: dict[TextLine, Array] = {}
    grids_own = GrayscaleMode(light_ink=any(grid.style.mode.light_ink for grid in grids))
    for mode in (grids_own, grids_own.inverted()):
        grey = ~page.grey if mode.light_ink else _lift_shadows(page.grey)
        for boxes in (piece for run in find_runs(grey, faintest) for piece in _split_at_icons(run)):
            line = _fit_line(boxes, mode)
            # The border of a painted-over grid may pass for a line, and would show one of its rows.
            if line and not page.is_in_a_grid(line.middle):
                image = clean_line(cut_line(page, line))
                if image is not None:
                    stroke = stroke_width(image) * line.height / CUT_HEIGHT
                    images[replace(line, stroke=stroke)] = image

    centers = [page.to_pyramid.invert(grid.frames.centers) for grid in grids] or [np.zeros(1)]
    cells = np.concatenate(centers)
    lines = sorted(_without_artwork(images), key=lambda line: np.abs(cells - line.middle).min())
    lengths = np.cumsum([line.length / line.height + 2 for line in lines])
    lines = lines[: np.searchsorted(lengths, MOST_TEXT)]
    log.debug("Found %d lines of text", len(lines))
    return DetectedText(page, {line: images[line] for line in lines})


def _faintest_text(pyramid: Pyramid, grids: list[Grid]) -> float:
    """Return the contrast below which text is taken for show-through from the other side."""
    if not grids:
        return faintest_print(pyramid, GrayscaleMode())
    return FAINTEST_TEXT * min(grid.style.contrast for grid in grids)


def _lift_shadows(grey: Array) -> Array:
    """Brighten shadows, in which ink is as much fainter as its paper is darker."""
    small = cv2.resize(grey, None, fx=1 / 8, fy=1 / 8) if min(grey.shape) > 16 else grey
    light = np.maximum(cv2.medianBlur(small, SHADOW_WINDOW), 1)
    shade: Array = np.clip(light / np.median(light), DEEPEST_SHADOW, 1) * 255
    return cv2.divide(grey, cv2.resize(shade.astype(np.uint8), grey.shape[::-1]), scale=255)


def _split_at_icons(boxes: Array) -> list[Array]:
    """Split a run at anything that juts out both above and below it, as an app's tick does."""
    boxes = boxes[np.argsort(boxes[:, 0])]
    left, top, width, height = boxes.T
    x = left + width / 2
    if len(boxes) > 3:  # among fewer, an icon would decide the slope
        top = top - _slope(x, top, top + height) * x
    upper, lower = np.sort(top)[len(x) // 2], np.sort(top + height)[(len(x) - 1) // 2]
    overhangs = np.minimum(upper - top, top + height - lower) / max(lower - upper, 1)
    gaps = np.where(x > (left + width)[:, None], left - (left + width)[:, None], np.inf).min(axis=1)
    is_apart = gaps > ICON_GAP * (lower - upper)
    juts = overhangs > np.where(is_apart, ICON_OVERHANG, CAPITAL_OVERHANG)
    icons = np.flatnonzero(juts & (width > ICON_ASPECT * height))
    on_icon = (np.abs(x - x[icons, None]) < width[icons, None] / 2).any(axis=0)
    pieces = np.cumsum(on_icon)[~on_icon]
    return [boxes[~on_icon][pieces == piece] for piece in np.unique(pieces)]


def _fit_line(boxes: Array, mode: GrayscaleMode) -> TextLine | None:
    """Fit a line to the boxes of a run. Return None if it is too small to be a word."""
    left, top, width, height = boxes.T
    x = left + width / 2
    slope = _slope(x, top, top + height)
    upper = np.sort(top - slope * x)[len(x) // TALL_LETTERS]
    lower = np.sort(top + height - slope * x)[int(len(x) * BASELINE)]
    tall = float((lower - upper) / np.hypot(1, slope))
    ends = left.min(), (left + width).max()
    start, end = (complex(edge, (upper + lower) / 2 + slope * edge) for edge in ends)
    line = TextLine(start, end, tall, mode)
    return line if tall >= SMALLEST_LETTER and line.length >= SHORTEST_WORD * tall else None


def _slope(x: Array, tops: Array, bottoms: Array) -> float:
    """Return the median slope between pairs of letters, which descenders do not disturb."""
    run = x[:, None] - x
    apart = run > (bottoms - tops).mean() / 2
    if apart.sum() < 3:
        return 0
    slopes = np.sort([(y[:, None] - y)[apart] / run[apart] for y in (tops, bottoms)], axis=None)
    return float(slopes[len(slopes) // 2 - 1 :][:2].mean())


def _without_artwork(images: dict[TextLine, Array]) -> list[TextLine]:
    """Keep the lines that hold letters. Of two that overlap, keep the longer and cleaner."""
    clutters = {line: clutter(image) for line, image in images.items()}
    kept: list[TextLine] = []
    for line in sorted(images, key=lambda line: line.length * (clutters[line] - WORTHLESS)):
        is_new = not any(_repeats(line, other) for other in kept)
        if is_new and (clutters[line] < SURELY_TEXT or _has_letters(images[line])):
            kept.append(line)
    return kept


def _has_letters(image: Array) -> bool:
    width = round(max(1, image.shape[1] / CUT_ROWS) * CROP_SIDE)
    strip = cv2.resize(image, (width, CROP_SIDE), interpolation=cv2.INTER_AREA)
    lefts = [(width - CROP_SIDE) * i // (GLYPH_SAMPLES - 1) for i in range(GLYPH_SAMPLES)]
    crops = np.stack([strip[:, left : left + CROP_SIDE] for left in lefts])
    return bool(classify(crops).upright_shapes.sum(axis=1).mean() > SOME_LETTERS)


def _repeats(line: TextLine, other: TextLine) -> bool:
    """Return whether a line lies on another and adds nothing to it."""
    middle = (line.middle - other.start) / other.direction
    taller = max(line.height, other.height)
    is_level = line.has_height_like(other.height) and abs(middle.imag) < taller / 2
    # Short letters are lost in a smaller copy of the page, so a line that reaches further is new.
    overhangs = line.end - other.end, other.start - line.start
    reach = max((overhang / other.direction).real for overhang in overhangs)
    return is_level and 0 < middle.real < other.length and reach < NEW_REACH * taller
