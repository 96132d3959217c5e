"""A cut-out line of text as black on white, rid of its ground, its neighbours and any strike."""

from __future__ import annotations

import cv2
import numpy as np

from ..imaging.geometry import Array
from ..imaging.ink import components

# In pixels of a cut-out line.
CUT_HEIGHT = 30  # of a capital
CUT_ROWS = 54
MARGIN = 15  # at each end
BLOT = 3 * CUT_HEIGHT + 1  # a narrower patch of dark, such as a tick's disc, is no shadow
_HEAD = (CUT_ROWS - CUT_HEIGHT) // 2  # above the capitals, and below the baseline

_INK_AND_PAPER = 0.04, 0.92  # quantiles of a line's grey
_SHADE_AND_LIGHT = 0.1, 0.9  # the same, of the paper along it
SHADOW = 0.6  # of the light, below which part of a line is in shadow
DEEPEST_SHADOW = 0.3  # the same, down to which a shadow is lifted
FULL_INK = 0.98  # quantile of its darkness
BUSIEST = 0.3  # clutter
LIGHT_RIMS = 0.6  # of the way from ink to paper, that its surroundings must be
LEAST_CONTRAST = 12  # grey levels
STRIKE = 0.97  # of a line's length, that a strike covers
INKED = 0.35  # of full ink
STRUCK = 0.4  # the same, for a strike
_BODY = np.s_[_HEAD:-_HEAD, MARGIN:-MARGIN]
_RIMS = np.s_[_HEAD - 5 : _HEAD - 3], np.s_[3 - _HEAD : 5 - _HEAD]
_WIDER_THAN_A_STROKE = np.ones((19, 19), np.uint8)


def evenly_lit(grey: Array) -> Array:
    """Without a shadow whose edge crosses the line."""
    above, below = (grey[rows].max(axis=0) for rows in _RIMS)
    rim: Array = np.maximum(above, below)
    wide = np.pad(cv2.medianBlur(rim[None, :], 5), ((0, 0), (BLOT, BLOT)), "edge")
    paper = cv2.morphologyEx(wide, cv2.MORPH_CLOSE, np.ones((1, BLOT), np.uint8))[:, BLOT:-BLOT]
    shaded, lit = _quantiles(paper[:, MARGIN:-MARGIN], *_SHADE_AND_LIGHT)
    if shaded >= SHADOW * lit:
        return grey
    return np.minimum(grey / np.clip(paper / lit, DEEPEST_SHADOW, 1), 255).astype(np.uint8)


def cleaned(grey: Array) -> Array | None:
    """None if it is no text in dark ink."""
    dark, light = _quantiles(grey[_BODY], *_INK_AND_PAPER)
    (rim,) = _quantiles(np.vstack([grey[rows] for rows in _RIMS]), 0.5)
    if rim - dark < LIGHT_RIMS * (light - dark) or light - dark < LEAST_CONTRAST:
        return None
    grey = cv2.GaussianBlur(grey, (3, 3), 0.8)
    paper = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _WIDER_THAN_A_STROKE), (9, 9))
    ink: Array = paper.astype(np.float32) - grey
    (faint,) = _quantiles(np.vstack([ink[rows] for rows in _RIMS]), 0.5)
    (full,) = _quantiles(ink[_BODY], FULL_INK)
    ink = np.clip((ink - faint) / max(full - faint, 1), 0, 1)
    _unstrike(ink)
    if clutter(1 - ink, paper=1) > BUSIEST:
        return None
    ink[_foreign(ink)] = 0
    return 255 - (255 * ink).astype(np.uint8)


def clutter(image: Array, paper: float = 255) -> float:
    """Ink around a line against ink in it. Grain and artwork are as busy around as within."""
    around = paper - max(cv2.mean(image[rows])[0] for rows in _RIMS)
    return float(around / (paper - cv2.mean(image[_BODY])[0] + 1e-6))


def stroke_width(image: Array) -> float:
    """Of a cleaned line: twice its ink over the length of the ink's outline."""
    ink = image < 128
    outline = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return float(2 * np.count_nonzero(ink) / max(outline, 1))


def _quantiles(values: Array, *shares: float) -> list[float]:
    kind = "stable" if values.dtype == np.uint8 else None  # which is a radix sort
    ordered = np.sort(values[:, ::2], axis=None, kind=kind)
    return [float(ordered[int(share * len(ordered))]) for share in shares]


def _unstrike(ink: Array) -> None:
    """Rub out a line through or under the whole text, keeping the strokes that cross it."""
    struck = np.flatnonzero((ink[:, MARGIN:-MARGIN] > STRUCK).mean(axis=1) > STRIKE)
    for rows in np.split(struck, np.flatnonzero(np.diff(struck) > 1) + 1):
        if 0 < len(rows) < CUT_HEIGHT / 4:
            above, below = max(rows[0] - 2, 0), min(rows[-1] + 2, len(ink) - 1)
            ink[above:below] = np.minimum(ink[above], ink[below])


def _foreign(ink: Array) -> Array:
    """A mask of what reaches in from the lines above and below, and from borders."""
    labels, stats = components(ink > INKED)
    left, top, width, height = stats[:, :4].T
    right, bottom = left + width, top + height
    foreign: Array = ((top == 0) & (bottom < _HEAD)) | (top > CUT_ROWS - _HEAD + 5)
    in_margin = (right < MARGIN) | (left > ink.shape[1] - MARGIN)
    foreign |= in_margin & ((left == 0) | (right == ink.shape[1]))
    foreign[0] = False
    return cv2.dilate(foreign[labels].astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
