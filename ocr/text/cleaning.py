"""Cut out a line of text, and make it black on white, without background, neighbours or strike."""

from __future__ import annotations

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import connected_components
from .straightening import StraightPage
from .text_line import TextLine

# These are in pixels of a cut-out line.
CUT_HEIGHT = 30  # of a capital
CUT_ROWS = 54
MARGIN = 15  # at each end
NARROWEST_SHADOW = 3 * CUT_HEIGHT + 1  # a narrower dark patch is an icon, such as a tick's disc
_HEADROOM = (CUT_ROWS - CUT_HEIGHT) // 2  # above the capitals, and below the baseline
_BODY = np.s_[_HEADROOM:-_HEADROOM, MARGIN:-MARGIN]
_RIMS = np.s_[_HEADROOM - 5 : _HEADROOM - 3], np.s_[3 - _HEADROOM : 5 - _HEADROOM]
_WIDER_THAN_A_STROKE = np.ones((19, 19), np.uint8)

SMALL_PRINT = 14  # pixels of the page; smaller letters are cut from a sharper copy when read again
SHADOW = 0.6  # the share of the light below which part of a line is in shadow
DEEPEST_SHADOW = 0.3  # the share of the light down to which a shadow is lifted
SHADE_AND_LIGHT = 0.1, 0.9  # quantiles of the paper along a line
INK_AND_PAPER = 0.04, 0.92  # quantiles of a line's grey
FULL_INK = 0.98  # the quantile of a line's darkness that becomes black
LIGHT_RIMS = 0.6  # the rows above and below a line must be this far from ink towards paper
LEAST_CONTRAST = 12  # grey levels
MOST_CLUTTER = 0.3
INKED = 0.35  # the share of full ink from which a pixel is part of a stroke
STRUCK = 0.4  # the share of full ink from which a pixel is part of a strike
STRIKE_LENGTH = 0.97  # the share of a line's length that a strike covers
STROKE_PITCH = 13  # pixels from one upright stroke to the next, in condensed print
MOST_CONDENSED = 0.55  # the share of its width that a line keeps at least


def cut_line(page: StraightPage, line: TextLine, sharpest: bool = False) -> Array:
    """Return a line's pixels, level and dark on light. `sharpest` may decode the file again."""
    step = line.direction * line.height / CUT_HEIGHT
    corner = line.start - step * complex(MARGIN - 0.5, CUT_ROWS / 2 - 0.5)
    size = round(line.length / abs(step)) + 2 * MARGIN, CUT_ROWS
    first, beside, below = (page.to_pyramid.apply(corner + step * way) for way in (0, 1, 1j))
    is_small = line.height / page.zoom < SMALL_PRINT
    pyramid = page.pyramid.sharper if sharpest and is_small else page.pyramid
    rgb = pyramid.cut_strip(first, beside - first, below - first, size)
    modes = line.mode.in_each_channel() if page.pyramid.has_colour else [line.mode]
    grey = max((mode.convert(rgb) for mode in modes), key=lambda own: cv2.meanStdDev(own)[1].item())
    return grey if line.mode.light_ink else _remove_shadow_edge(grey)


def clean_line(grey: Array) -> Array | None:
    """Return a cut-out line as black on white, or None if it is no text in dark ink."""
    dark, light = _quantiles(grey[_BODY], *INK_AND_PAPER)
    (rim,) = _quantiles(np.vstack([grey[rows] for rows in _RIMS]), 0.5)
    if rim - dark < LIGHT_RIMS * (light - dark) or light - dark < LEAST_CONTRAST:
        return None
    grey = cv2.GaussianBlur(grey, (3, 3), 0.8)
    paper = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _WIDER_THAN_A_STROKE), (9, 9))
    ink: Array = paper.astype(np.float32) - grey
    (grain,) = _quantiles(np.vstack([ink[rows] for rows in _RIMS]), 0.5)
    (full,) = _quantiles(ink[_BODY], FULL_INK)
    ink = np.clip((ink - grain) / max(full - grain, 1), 0, 1)
    _erase_strike(ink)
    if clutter(1 - ink, paper=1) > MOST_CLUTTER:
        return None
    ink[_intruding_ink(ink)] = 0
    return 255 - (255 * ink).astype(np.uint8)


def clutter(image: Array, paper: float = 255) -> float:
    """Return the ink just above and below a line over the ink in it. It is near 1 for artwork."""
    around = paper - max(cv2.mean(image[rows])[0] for rows in _RIMS)
    return float(around / (paper - cv2.mean(image[_BODY])[0] + 1e-6))


def stroke_width(image: Array) -> float:
    """Estimate the stroke width of a clean line, as twice its ink over the ink's perimeter."""
    ink = image < 128
    perimeter = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return float(2 * np.count_nonzero(ink) / max(perimeter, 1))


def condensed(image: Array) -> Array:
    """Narrow a clean line of wide print, by the number of strokes that each of its rows crosses."""
    ink = image[_BODY][4:-4] < 128  # the bars of E and T lie in the rows that are left out
    strokes = np.count_nonzero(ink[:, 1:] & ~ink[:, :-1]) / len(ink)
    share = float(np.clip(STROKE_PITCH * strokes / ink.shape[1], MOST_CONDENSED, 1))
    return cv2.resize(image, None, fx=share, fy=1, interpolation=cv2.INTER_AREA)


def _remove_shadow_edge(grey: Array) -> Array:
    above, below = (grey[rows].max(axis=0) for rows in _RIMS)
    rim: Array = np.maximum(above, below)
    width = NARROWEST_SHADOW
    wide = np.pad(cv2.medianBlur(rim[None, :], 5), ((0, 0), (width, width)), "edge")
    paper = cv2.morphologyEx(wide, cv2.MORPH_CLOSE, np.ones((1, width), np.uint8))[:, width:-width]
    shaded, lit = _quantiles(paper[:, MARGIN:-MARGIN], *SHADE_AND_LIGHT)
    if shaded >= SHADOW * lit:
        return grey
    return np.minimum(grey / np.clip(paper / lit, DEEPEST_SHADOW, 1), 255).astype(np.uint8)


def _quantiles(values: Array, *shares: float) -> list[float]:
    kind = "stable" if values.dtype == np.uint8 else None  # for bytes, that is a fast radix sort
    ordered = np.sort(values[:, ::2], axis=None, kind=kind)
    return [float(ordered[int(share * len(ordered))]) for share in shares]


def _erase_strike(ink: Array) -> None:
    """Erase a line through or under the whole text, but keep the strokes that cross it."""
    struck = np.flatnonzero((ink[:, MARGIN:-MARGIN] > STRUCK).mean(axis=1) > STRIKE_LENGTH)
    for rows in np.split(struck, np.flatnonzero(np.diff(struck) > 1) + 1):
        if 0 < len(rows) < CUT_HEIGHT / 4:
            above, below = max(rows[0] - 2, 0), min(rows[-1] + 2, len(ink) - 1)
            ink[above:below] = np.minimum(ink[above], ink[below])


def _intruding_ink(ink: Array) -> Array:
    """Mark what reaches in from the lines above and below, and from borders."""
    labels, stats = connected_components(ink > INKED)
    left, top, width, height = stats[:, :4].T
    right, bottom = left + width, top + height
    intrudes: Array = ((top == 0) & (bottom < _HEADROOM)) | (top > CUT_ROWS - _HEADROOM + 5)
    in_margin = (right < MARGIN) | (left > ink.shape[1] - MARGIN)
    intrudes |= in_margin & ((left == 0) | (right == ink.shape[1]))
    intrudes[0] = False
    return cv2.dilate(intrudes[labels].astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
